"""Text in any script: its `words` and `syllables`, the `direction` in which it runs, and the `fonts` that draw it.

`wrapping` cuts a text into rows, and `shaping` turns a row into placed glyphs.
"""
