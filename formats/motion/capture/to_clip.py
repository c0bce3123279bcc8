"""Flattens a capture into a clip, from the side or the front."""

from itertools import accumulate, groupby

import numpy as np

from stickstage.formats.humanoid.names import ARM, SIDES
from stickstage.formats.motion.capture.performer import Performer
from stickstage.kinematics.clips import STILL_S, Clip, FlatClip, Front, Track
from stickstage.kinematics.geometry.curves import smoothstep
from stickstage.kinematics.geometry.plane import TINY, length, quarter_turn, rising, tilt_of, vector
from stickstage.kinematics.skeleton import Marker
from stickstage.protocol.codec import Floats, Mask

KEYS_PER_S = 30
SMOOTHING_S = 0.03

# A foot is planted while it is this low and this slow. Lengths are in legs.
PLANTED_BELOW, PLANTED_UNDER_PER_S, SHORTEST_PLANT_S, RELEASE_S = 0.11, 0.6, 0.08, 0.12
TIGHTEST_ARM = 0.3
FASTEST_ARM_RAD_S = 11.0
ELBOW_DEAD_ZONE = 0.14  # in arms. An elbow that is nearer than this to the line of its arm keeps its side.
SHORTEST_FLAT_LEG = 0.6


def capture_clip(performer: Performer, view: str) -> Clip:
    """The clip of a performer, seen from the side unless `view` is "front"."""
    floor = np.percentile(np.minimum(*(performer.parts[f"{side}_ankle"][:, 1] for side in SIDES)), 10)
    times, performer = _resampled(performer.shifted(np.array([0, -floor, 0])))
    axes = [0, 1] if view == "front" else [2, 1]

    def projected(points: Floats) -> Floats:
        return points[:, axes]

    hip, neck = projected(performer.between("hip")), projected(performer.between("shoulder"))
    head = projected(performer.axes["head"][..., 1])
    upright = length(head)[:, None] < 0.05
    values = {Marker.TORSO: hip, Marker.HEAD: np.where(upright | (head[:, 1:] < -0.2), neck - hip, head)}
    flipped = {}
    for side, hand, foot in zip(
        SIDES, (Marker.LEFT_HAND, Marker.RIGHT_HAND), (Marker.LEFT_FOOT, Marker.RIGHT_FOOT), strict=True
    ):
        angle, fold = _arm(performer, side, from_front=view == "front")
        values[hand], flipped[hand] = -rising(angle) * np.cos(fold / 2)[:, None], frozenset(times[fold < 0].tolist())
        ankle, socket = performer.parts[f"{side}_ankle"], performer.parts[f"{side}_hip"]
        values[foot] = _planted(projected(ankle) - _away_from_hip(projected(socket - ankle), socket - ankle), ankle)
    return FlatClip(
        duration=float(times[-1]),
        markers={marker: Track.through(times, own) for marker, own in values.items()},
        lean=Track.through(times, np.unwrap(tilt_of(neck - hip))[:, None]),
        flipped=flipped,
        front=Front.SAME if view == "front" else Front.OUTWARD,
        travels=True,
    )


def _away_from_hip(flat: Floats, leg: Floats) -> Floats:
    """How far to lower a foot that is only near its hip in the picture, since its knee would whip round.

    `leg` runs from the ankle to the hip, and `flat` is its projection.
    """
    wanted = np.minimum(np.linalg.norm(leg, axis=1), SHORTEST_FLAT_LEG)
    return vector(0.0, np.maximum(wanted - length(flat), 0))


def _resampled(performer: Performer) -> tuple[Floats, Performer]:
    """The times of KEYS_PER_S frames a second, and the performer at those, smoothed to remove the markers' jitter."""
    own = np.arange(len(performer)) * performer.frame_s
    seconds = own[-1] if len(performer) > 1 else STILL_S
    times = np.linspace(0, seconds, max(round(seconds * KEYS_PER_S), 1) + 1)
    return times, performer.smoothed(SMOOTHING_S / 2).resampled(0, seconds, len(times))


def _arm(performer: Performer, side: str, *, from_front: bool) -> tuple[Floats, Floats]:
    """An arm's angle from hanging, and its elbow's bend, which is negative with the elbow anticlockwise. In radians.

    A stick figure's arm cannot be foreshortened. One that points at the viewer opens sideways instead: from the
    side, the left one ahead and the right one behind.
    """
    reach = np.linalg.norm([performer.bone(side, *ARM[:2])[0], performer.bone(side, *ARM[1:])[0]], axis=1).sum()
    shoulder, elbow, wrist = (performer.parts[f"{side}_{joint}"] / reach for joint in ARM)
    outward, span = 1 if side == "left" else -1, np.linalg.norm(wrist - shoulder, axis=1)

    def flat(offset: Floats) -> Floats:
        across, depth = (offset[:, 0], np.abs(offset[:, 2])) if from_front else (offset[:, 2], offset[:, 0] * outward)
        return vector(across + outward * np.maximum(depth, 0) ** 3 / (np.vecdot(offset, offset) + TINY), offset[:, 1])

    hand = flat(wrist - shoulder)
    aside = np.vecdot(quarter_turn(hand) / (length(hand)[:, None] + TINY), flat(elbow - shoulder))
    flipped = _sign_with_hysteresis(aside, ELBOW_DEAD_ZONE, from_front and side == "left")
    fold = 2 * np.arccos(np.clip(span, TIGHTEST_ARM, 1))
    return _rate_limited(np.unwrap(tilt_of(-hand))), _rate_limited(np.where(flipped, -fold, fold))


def _rate_limited(angles: Floats) -> Floats:
    """Spreads any turn that is faster than an arm can make over the frames on both sides of it."""
    most = FASTEST_ARM_RAD_S / KEYS_PER_S

    def followed(targets: Floats) -> Floats:
        return np.array(list(accumulate(targets.tolist(), lambda now, to: now + max(min(to - now, most), -most))))

    both = (followed(angles) + followed(angles[::-1])[::-1]) / 2
    return np.convolve(np.pad(both, 1, mode="edge"), (0.25, 0.5, 0.25), mode="valid")


def _sign_with_hysteresis(value: Floats, dead_zone: float, first: bool) -> Mask:
    """Whether each value is positive. One within the dead zone keeps the answer before it, starting from `first`."""
    clear = np.abs(value) > dead_zone
    latest = np.maximum.accumulate(np.where(clear, np.arange(len(value)), -1))
    return np.where(latest < 0, first, value[latest] > 0)


def _planted(foot: Floats, ankle: Floats) -> Floats:
    """Pins the foot for each spell in which the capture's is all but still on the floor, and eases in and out of it."""
    speed = np.linalg.norm(np.gradient(ankle, axis=0), axis=1) * KEYS_PER_S
    down, frames = (ankle[:, 1] < PLANTED_BELOW) & (speed < PLANTED_UNDER_PER_S), np.arange(len(foot))
    spells = [list(own) for is_down, own in groupby(frames.tolist(), down.__getitem__) if is_down]
    spells = [spell for spell in spells if len(spell) >= min(SHORTEST_PLANT_S * KEYS_PER_S, len(foot))]
    if not spells:
        return foot
    pinned = np.concatenate(spells)
    errors = np.concatenate([(np.median(foot[spell, 0]), 0) - foot[spell] for spell in spells])
    following = np.minimum(np.searchsorted(pinned, frames), len(pinned) - 1)
    away = np.minimum(np.abs(pinned[following] - frames), np.abs(pinned[np.maximum(following - 1, 0)] - frames))
    weight = 1 - smoothstep(away / (RELEASE_S * KEYS_PER_S) / 2)
    corrected: Floats = foot + np.column_stack([np.interp(frames, pinned, axis) for axis in errors.T]) * weight[:, None]
    return corrected
