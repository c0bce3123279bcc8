"""The stage as the renderer needs it.

`inputs` lists what is read from the world. A `Moment` holds that for one instant, with the `Cast` and the `Props`,
which are rebuilt only when their tables change. A `View` takes it from metres to pixels. `hit_stop` gives the
Moment that pictures show, which has effects, and `in_betweens` those that a live stage shows in slow motion.
"""
