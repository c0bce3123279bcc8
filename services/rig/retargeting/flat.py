"""Fits a version 1 clip to a figure, so that a hand meets that head and that floor, and swings on arcs between keys."""

import math
from itertools import groupby

import numpy as np

from stickstage.kinematics.clips import FlatClip, Front, Marks, Track
from stickstage.kinematics.geometry.plane import length, quarter_turn, rising, tilt_of, wrap
from stickstage.kinematics.skeleton import Marker
from stickstage.protocol.codec import Floats, Mask
from stickstage.services.rig.posing.flat_arms import RAISED_BY_WAY_OF
from stickstage.services.rig.posing.keys import BY_GROUND, BY_HEAD, BY_TARGET, ArmKeys, Frontal, Keys
from stickstage.services.rig.retargeting.shape import Curves, Shape

TRAILING = 0.1  # of an arm
LEAST_FLIPPED_FOLD = 1e-3  # radians, so that an arm that is straight at a key keeps its elbow's side
PRONE = math.radians(50)  # beyond this lean, planted hands carry the chest

_HANDS, _FEET = (Marker.LEFT_HAND, Marker.RIGHT_HAND), (Marker.LEFT_FOOT, Marker.RIGHT_FOOT)
_FRONTAL = {Front.OUTWARD: Frontal.OUTWARD, Front.INWARD: Frontal.INWARD, Front.SAME: Frontal.SAME}


def flat_curves(clip: FlatClip, shape: Shape, keys: Keys) -> Curves:
    """The tracks of what changes. What does not is put in `keys`."""
    keys.frontal = _FRONTAL[clip.front]
    lean, head, torso = _lean(clip, shape), clip.markers.get(Marker.HEAD), clip.markers.get(Marker.TORSO)
    head = head.with_values(np.unwrap(-tilt_of(head.values))[:, None], clip.loop) if head else lean
    curves: dict[tuple[str | int, ...], Track | None] = {
        ("hip",): torso and torso.with_values(_in_space(torso.values), clip.loop),
        ("lean",): lean,
        ("head", "lean"): head,
        ("face_turn",): clip.face,
    }
    for side, (hand, foot) in enumerate(zip(_HANDS, _FEET, strict=True)):
        if hand in clip.markers:
            arm = _arm(clip, shape, hand, (lean, head), keys.arms[side])
            curves |= {("arms", side, *path): track for path, track in arm.items()}
        if track := clip.markers.get(foot):
            keys.feet[side].is_keyed = True
            aimed = _marked(clip.aimed, foot, track.times)[:, None].astype(float)
            curves["feet", side, "place"] = track.with_values(_in_space(track.values), clip.loop)
            curves["feet", side, "aimed"] = track.with_values(aimed, clip.loop)
    return {path: track for path, track in curves.items() if track}


def _in_space(places: Floats) -> Floats:
    """From (ahead, up) to (out, up, ahead)."""
    return np.column_stack([np.zeros(len(places)), places[:, 1], places[:, 0]])


def _lean(clip: FlatClip, shape: Shape) -> Track | None:
    """Forward. Where the chest rests on a hand, it is as high as that arm makes it, however long the arm is."""
    if not clip.lean:
        return None
    times, leans = clip.lean.times, -clip.lean.values[:, 0]
    for hand in _HANDS:
        if (resting := _marked(clip.planted, hand, times) & (np.abs(leans) > PRONE)).any():
            neck = shape.arm_radius - clip.markers[hand].sample(times)[:, 1] * shape.arm
            rise = np.clip((neck - _hips(clip, shape, times)[:, 1]) / shape.torso, -1, 1)
            leans = np.where(resting, np.copysign(np.arccos(rise), leans), leans)
    return clip.lean.with_values(leans[:, None], clip.loop)


def _arm(clip: FlatClip, shape: Shape, hand: Marker, leans: tuple[Track | None, Track | None], keys: ArmKeys) -> Curves:
    """`leans` are the torso's and the head's."""
    track = clip.markers[hand]
    times, offsets = track.times, track.values.copy()
    on_head, planted, aimed, flipped = (
        _marked(marks, hand, times) for marks in (clip.on_head, clip.planted, clip.aimed, clip.flipped)
    )
    spine, up = (rising(-lean.sample(times)[:, 0] if lean else np.zeros(len(times))) for lean in leans)
    beside = up * shape.head_centre + (up * offsets[:, 1:] - quarter_turn(up) * offsets[:, :1]) * shape.head_radius
    offsets[on_head] = beside[on_head] / shape.arm

    necks = _hips(clip, shape, times) + spine * shape.torso
    spots = necks + offsets * shape.arm
    for run in (list(run) for is_planted, run in groupby(range(len(times)), planted.__getitem__) if is_planted):
        spots[run] = spots[run, 0].mean(), shape.arm_radius
        offsets[run] = (spots - necks)[run] / shape.arm
    astray = (offsets - offsets[aimed.argmax()]) * aimed[:, None]
    known = on_head if on_head.any() else ~on_head  # a hand on its way to the head aims for its place there
    by_head = np.column_stack([np.interp(times, times[known], axis[known]) for axis in track.values.T])

    swing, fold = tilt_of(-offsets), 2 * np.arccos(np.minimum(length(offsets), 1))
    fold = np.where(flipped, -np.maximum(fold, LEAST_FLIPPED_FOLD), fold)
    way_up = RAISED_BY_WAY_OF * np.where(flipped & (not clip.travels), -1, 1)
    swing = np.unwrap(wrap(swing, way_up)) if clip.travels else wrap(swing, way_up)
    keys.is_keyed, keys.trails = True, bool(offsets[:, 0].mean() < TRAILING and offsets[:, 1].max() < 0)
    values = {
        ("swing",): swing[:, None],
        ("fold",): fold[:, None],
        ("anchors", BY_HEAD): np.column_stack([on_head, _in_space(by_head)]),
        ("anchors", BY_GROUND): np.column_stack([planted, _in_space(spots)]),
        ("anchors", BY_TARGET): np.column_stack([aimed, _in_space(astray)]),
    }
    return {path: track.with_values(own, clip.loop) for path, own in values.items()}


def _hips(clip: FlatClip, shape: Shape, times: Floats) -> Floats:
    torso = clip.markers.get(Marker.TORSO)
    hips = torso.sample(times) if torso else np.tile((0.0, 1.0), (len(times), 1))
    hips[:, 1] = np.maximum(hips[:, 1] + shape.ankle_height, shape.torso_radius)
    return hips


def _marked(marks: Marks, marker: Marker, times: Floats) -> Mask:
    return np.isin(times, list(marks.get(marker, ())))
