"""What a theme does to a picture, beyond choosing its `Palette`. None of it knows a theme by name.

A theme with outlines redraws each shape as a line round a fill, in the colours that a `Pen` gives it. `outlines` does
that to people's parts, `lumps` to creatures, `effects` to sparks and dust, and `drawings` to graphics. `artwork` does
it to the shapes that `svg_shapes` finds in a set or a prop, and `props` sees to the props that are special.

`hand` makes the brush by which shaders waver and print halftone, and `wavering` puts the same waver into a set's paths.
`page` paints what is behind everything, and `finish` lays grain and glow over it.
"""
