"""A climber's way from hanging to squatting on top, as it is seen from the side. Places are in legs from the corner."""

from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from stickstage.kinematics import clip_editing
from stickstage.kinematics.clips import USUAL_ANKLE, BodyClip, Origin, Track
from stickstage.services.ragdoll.hanging import tuning

CLIPS = ("pull_up", "mantle_side")


class Limbs(NamedTuple):
    """Those of one side. Places are complex numbers, with x real."""

    ankle: complex
    pitch: float
    holds: float  # from 0 to 1: how far the hand is on the ledge
    wrist: complex  # once it is not: in arms from the shoulder, along the torso's axes


class Keyed(NamedTuple):
    hip: complex
    lean: float
    curl: float
    nod: float
    sides: tuple[Limbs, ...]


def duration() -> float:
    return _clip().duration


@lru_cache(maxsize=2)
def at(time: float) -> Keyed:
    values = _track().sample(np.array(time)).tolist()
    sides = (values[start : start + 6] for start in (5, 11))
    limbs = tuple(Limbs(complex(x, y), pitch, holds, complex(*wrist)) for x, y, pitch, holds, *wrist in sides)
    return Keyed(complex(*values[:2]), values[2], values[3], values[4], limbs)


@cache
def _clip() -> BodyClip:
    from stickstage.formats.motion.lookup import built_in_clip  # it is slow to load, and most scenes have no falls

    parts = []
    for clip in map(built_in_clip, CLIPS):
        assert isinstance(clip, BodyClip)
        shifts = dict.fromkeys(clip.marks, clip.marks["edge"])
        if plumb := clip.marks.get("plumb"):
            shifts["plumb"] = (plumb[0], plumb[1], plumb[2] + tuning.PLUMB)
        parts.append(clip_editing.shifted(clip, shifts, -1.0))
    return clip_editing.joined(*parts)


@cache
def _track() -> Track:
    """Its channels are in the order of Keyed's numbers."""
    clip = _clip()
    tracks = [clip.tracks[name] for name in ("hip.ahead", "hip.up", "lean", "curl", "nod")]
    for side, feet, hands in zip(("left", "right"), clip.feet, clip.hands, strict=True):
        ankles = [(key.place[2], key.place[1] + USUAL_ANKLE * key.rolls) for key in feet]
        holds = [[float(key.origin is Origin.GROUND)] for key in hands]
        free = [key for key in hands if key.origin is not Origin.GROUND]
        tracks += [clip.curve(feet, np.array(ankles)), clip.tracks[f"{side}_foot.pitch"]]
        tracks += [clip.curve(hands, np.array(holds)), clip.curve(free, np.array([key.place[:0:-1] for key in free]))]
    return Track.joined(tracks)
