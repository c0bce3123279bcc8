"""Graphics as vector drawings, which know nothing of how they will be painted or exported.

A `drawing` is a list of marks: shapes made of `paths`, runs of lettering, and pictures. Its colours may be roles, which
`inks` turns into a theme's colours. `outlines` turns lettering into shapes, and `reveal` gives as much of a drawing as
has been drawn on or typed. `lettering` sets text, and `panels` is the card behind it. `props` and `charts` make the
drawing of each type of prop.
"""
