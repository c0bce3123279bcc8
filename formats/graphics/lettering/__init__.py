"""From what users write to marks of lettering.

`markup` cuts a text into styled spans, and `typesetting` sets those in rows. `numbers` and `clocks` spell amounts and
times. `latex` sets a formula.
"""
