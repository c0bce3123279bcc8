"""Fits a clip to one figure's proportions, as one track whose samples are `posing.keys.Keys`.

`baking` makes and samples that track, for a `shape`. Its curves come from `body`, which has `reaching` resolve the
hands, or for a version 1 clip from `flat`.
"""
