"""Charts: bars, lines and pies.

`data` makes and checks what they show, with an axis from `axes`. `blending` finds each value on its way from old data
to new. `headings` lays out the title and the legend, and `plots` the axes with their `labels`, in which `bars` and
`lines` draw. `pies` needs no axes. `drawings` puts it all together, and says where the parts are.
"""
