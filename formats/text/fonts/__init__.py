"""Fonts, for all text that is drawn.

`faces` finds and opens them, and `families` picks one by name and style. `fallback` chooses one for each letter, and
`advice` says what to install if none has it. `typefaces` has the font that a scene or a theme names.
"""
