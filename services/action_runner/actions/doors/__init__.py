"""Opening and closing things, and going off the stage and on.

`opening` has the actions `open` and `close`, and `passing` has `exit` and `enter`. Both work a prop's part through
`strokes`, from the places that `reach` finds. `doorways` has the way through a door, and `wings` takes
one who is off the stage to where it is to come on.
"""
