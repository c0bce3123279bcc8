"""Plays a stunt, whose hip and feet follow the paths that the action runner has fitted to the terrain."""

import numpy as np

from stickstage.kinematics.geometry.plane import wrap
from stickstage.kinematics.solver.rigging import outward
from stickstage.protocol.codec import Floats
from stickstage.protocol.columns import TICK_RATE
from stickstage.services.rig.posing.keys import BODY_LAYER, Keys, Performance

_TRUNK = ("lean", "tilt", "curl", "bend", "hip_tilt", "hip_turn", "chest_turn", "shrugs", "hunches")


def follow_paths(keys: Floats, paths: Floats, times: Floats) -> None:
    """Changes rows of Keys, which are of those times in the clip. `paths` is as in BodyClip."""
    ticks = np.clip(times * TICK_RATE, 0, len(paths) - 1)
    before = np.minimum(ticks.astype(np.intp), len(paths) - 2)
    places = paths[before] + (paths[before + 1] - paths[before]) * (ticks - before)[:, None, None]
    Keys.field_in(keys, "is_fitted")[:] = 1
    Keys.field_in(keys, "hip")[:] = places[:, 0]
    for side in range(2):
        Keys.field_in(keys, "feet", side, "place")[:] = places[:, 1 + side] * (outward(side), 1, 1)
        Keys.field_in(keys, "feet", side, "rolls")[:] = 0
        pitch = Keys.field_in(keys, "feet", side, "pitch")
        pitch[:] = wrap(pitch)


def leave_only_the_head(performances: Floats) -> None:
    """Takes the trunk and the hands from any gesture that plays over a stunt. `performances` is (actor, layer)."""
    is_fitted = Performance.field_in(performances, "keys", "is_fitted")[:, BODY_LAYER] > 0
    if not is_fitted.any():
        return
    gestures = is_fitted, slice(BODY_LAYER + 1, None)
    for name in _TRUNK:
        Performance.field_in(performances, "keys", name)[gestures] = 0
    Performance.field_in(performances, "shapes")[gestures] = 0
    for side in range(2):
        Performance.field_in(performances, "keys", "arms", side)[gestures] = 0
