"""Notes what the renderer needs for effects, so that any frame can be drawn from its own tick alone.

`impacts` finds where blows land and bodies come down, `smears` follows the limbs that strike, and `noting` keeps the
tables. None of it is read by anything that moves the stage.
"""
