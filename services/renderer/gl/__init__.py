"""OpenGL, and shapes in the form that its shaders draw.

`polygons` and `mesh` cut outlines into primitives, and `painter` draws them on the one `device`.
`palette` has a picture's colours, `pen` those in which its theme redraws shapes, and `brush` what that adds to shaders.
"""
