"""Joins a clip's curves into one track of Keys for a figure and a strength, and samples that with the clip's lags."""

from functools import lru_cache

import numpy as np

from stickstage.kinematics.clips import BodyClip, Clip, FlatClip, Track
from stickstage.kinematics.compiling.records import rows
from stickstage.kinematics.solver.rigging import LEFT, RIGHT
from stickstage.kinematics.solver.vectors import Vec3
from stickstage.protocol.codec import Floats, Ints
from stickstage.services.rig.posing.keys import Keys
from stickstage.services.rig.retargeting.body import body_curves
from stickstage.services.rig.retargeting.fitted import follow_paths
from stickstage.services.rig.retargeting.flat import flat_curves
from stickstage.services.rig.retargeting.shape import Curves, Shape

KEPT = 1024
MILDEST_POINT = np.radians(80)  # by which a pointing elbow is bent further, at a strength of 0
LEAST_RAISED = 0.3  # the square of a change in an arm's quaternion, below which that elbow bends less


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
_FREE_ARM = _channels(*((part, LEFT, name) for part in ("arms", "hands") for name in ("line", "fold")))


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
    keeps_aim = clip.points and isinstance(clip, BodyClip)
    if keeps_aim:
        keys.strength = 1.0
    if isinstance(clip, BodyClip):
        curves = body_curves(clip, shape, keys)
    else:
        assert isinstance(clip, FlatClip)
        curves = flat_curves(clip, shape, keys)
    if hip := curves.get(("hip",)):
        keys.moves_hip, keys.lowest_hip = True, Vec3(*hip.values[hip.values[:, 1].argmin()])
    track = _joined(curves, fixed)
    if strength == 1:
        return track
    return _scaled(_softened(track, clip, strength) if keeps_aim else track, clip, strength)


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


def _softened(track: Track, clip: Clip, strength: float) -> Track:
    """A milder point goes the same way, with a bent elbow, and the other arm does less."""
    line = _channels(("arms", RIGHT, "line"))
    rest = track.values[0]
    raised = track.sample(np.array([clip.cycle[0] if clip.loop else clip.duration / 2]))[0, line] - rest[line]
    # Each channel's change from the first key becomes a sum of such changes, and so does its rate.
    mixing = np.eye(Keys.width)
    mixing[_FREE_ARM, _FREE_ARM] = min(strength, 1.0)
    bend = MILDEST_POINT * max(1 - strength, 0.0) * raised / max(raised @ raised, LEAST_RAISED)
    mixing[line, _channels(("arms", RIGHT, "fold"))] = bend
    mixing[line, _channels(("hands", RIGHT, "fold"))] = bend
    mixing[line, _channels(("hands", RIGHT, "wag"))] = -bend / 2  # the finger stays on its line
    return Track(track.times, rest + (track.values - rest) @ mixing, track.rates_in @ mixing, track.rates_out @ mixing)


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
