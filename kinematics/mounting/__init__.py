"""From a figure as it was drawn to one that is ready for the stage.

`drawing` is what a file holds. `placement` fits a part to its bone, `extremities` measures hands and feet, and `mount`
puts a whole `Figure` together. `turning` gives a mounted part from any angle: `partners` pairs the shapes of two views,
and `morphs` takes each to its partner, over the solid that `outline` finds. `hands` draws the nine shapes of a hand.

A creature is made of solid `lumps` instead. `inflating` makes one of a polygon, and `creatures` measures the whole.
"""
