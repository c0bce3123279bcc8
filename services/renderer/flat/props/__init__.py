"""What `prop_painting` needs for props that move on the screen, come and go with an effect, or change colour.

`placements` says where in the picture each is, and how it shows. `reveals` uncovers a picture as it is drawn on or
typed, with `sketching` for its lines. `recoloring` blends it from one colour to the next, and `highlights` and `pens`
draw those.
"""
