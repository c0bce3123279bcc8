"""Joins a clip's curves into one track of Keys for a figure and a strength, and samples that with the clip's lags."""

from functools import lru_cache

import numpy as np

from stickstage.kinematics.clips import BodyClip, Clip, FlatClip, Track
from stickstage.kinematics.compiling.records import rows
from stickstage.kinematics.solver.vectors import Vec3
from stickstage.protocol.codec import Floats, Ints
from stickstage.services.rig.posing.keys import Keys
from stickstage.services.rig.retargeting.body import body_curves
from stickstage.services.rig.retargeting.fitted import follow_paths
from stickstage.services.rig.retargeting.flat import flat_curves
from stickstage.services.rig.retargeting.shape import Curves, Shape

KEPT = 1024


def _channels(*paths: tuple[str | int, ...]) -> Ints:
    """Where those fields' numbers are among all of Keys'."""
    places = np.arange(Keys.width, dtype=float)
    return np.concatenate([np.ravel(Keys.field_in(places, *path)) for path in paths]).astype(np.intp)


_HEAD, _ARMS, _HANDS = _channels(("head",)), _channels(("arms",), ("shrugs",), ("hunches",)), _channels(("hands",))
_EXPRESSIVE = _channels(
    *(("head", name) for name in ("look", "nod", "cock")),
    *((name,) for name in ("shrugs", "hunches", "face_turn", "face_tip", "mouth")),
)
_TRUNK = _channels(
    *(("head", name) for name in ("lean", "tilt", "turn")),
    *((name,) for name in ("lean", "tilt", "curl", "bend", "hip_tilt", "hip_turn", "chest_turn")),
)
_LEGS = _channels(("hip",), *(("feet", side, name) for side in (0, 1) for name in ("place", "carried_place", "pitch")))


def sample_keys(clip: Clip, shape: Shape, strength: float, played: Floats, cycles: Floats) -> Floats:
    """A row of Keys for each performance that has `played` so many of the clip's seconds, of so many `cycles`."""
    track, lag = retarget(clip, shape, strength), clip.lag
    keys = track.sample(clip.time_at(played, cycles))
    for channels, late in ((_HEAD, lag.head), (_ARMS, lag.arms), (_HANDS, lag.arms + lag.hands)):
        if late:
            keys[:, channels] = track.sample(clip.time_at(played - late, cycles))[:, channels]
    if isinstance(clip, BodyClip) and clip.paths is not None:
        follow_paths(keys, clip.paths, clip.time_at(played, cycles))
    return keys


@lru_cache(maxsize=KEPT)
def retarget(clip: Clip, shape: Shape, strength: float) -> Track:
    fixed = np.zeros((1, Keys.width))
    keys = rows(fixed, Keys)[0]
    keys.is_playing, keys.needs_legs, keys.points, keys.strength = True, clip.needs_legs, clip.points, strength
    keys.reclines = clip.reclines
    if isinstance(clip, BodyClip):
        curves = body_curves(clip, shape, keys)
    else:
        assert isinstance(clip, FlatClip)
        curves = flat_curves(clip, shape, keys)
    if hip := curves.get(("hip",)):
        keys.moves_hip, keys.lowest_hip = True, Vec3(*hip.values[hip.values[:, 1].argmin()])
    track = _joined(curves, fixed)
    return track if strength == 1 else _scaled(track, clip, strength)


def _joined(curves: Curves, fixed: Floats) -> Track:
    """One track of Keys, which has the `fixed` row wherever no curve says otherwise."""
    if not curves:
        return Track.through(np.zeros(1), fixed)
    joined = Track.joined(list(curves.values()))
    channels = np.concatenate([_channels(path)[0] + np.arange(own.values.shape[1]) for path, own in curves.items()])
    values, (rates_in, rates_out) = fixed.repeat(len(joined.times), 0), np.zeros((2, len(joined.times), Keys.width))
    values[:, channels] = joined.values
    rates_in[:, channels], rates_out[:, channels] = joined.rates_in, joined.rates_out
    return Track(joined.times, values, rates_in, rates_out)


def _scaled(track: Track, clip: Clip, strength: float) -> Track:
    """Angles grow from upright, and the hip and feet from the first key. What holds the body up is left as it is."""
    gains, centres = np.ones(Keys.width), np.zeros(Keys.width)
    gains[_EXPRESSIVE] = strength
    if not (clip.is_posture or clip.rests_on_hands):
        gains[_TRUNK] = strength
    if not (clip.is_posture or clip.rests_on_hands or clip.travels):
        gains[_LEGS], centres[_LEGS] = strength, track.values[0, _LEGS]
    values = centres + (track.values - centres) * gains
    return Track(track.times, values, track.rates_in * gains, track.rates_out * gains)
