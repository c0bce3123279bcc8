"""Marks: the named places, such as a ledge's corner, that a clip's keys may be measured from.

A clip that is played as it is has its marks where its file says. A stunt moves them to the real terrain.
"""

import math
from collections.abc import Mapping
from dataclasses import replace

import numpy as np
from msgspec import structs

from stickstage.formats.motion.clip_keys import ClipKey, Foot, Hand, Place
from stickstage.kinematics.clips import BodyClip, HandKey
from stickstage.protocol.errors import InputError, KeyPath, unknown
from stickstage.protocol.records.solids import Vector

START = "start"  # where the clip begins, which needs no entry
_HANDS, _FEET = ("hands", "left_hand", "right_hand"), ("feet", "left_foot", "right_foot")


def with_limbs_on_marks(key: ClipKey) -> ClipKey:
    """The key with its own `on` given to each foot that it places, and to each hand that it places on the ground."""
    limbs: dict[str, Hand | Foot] = {}
    for name in _FEET:
        foot = getattr(key, name)
        foot = Foot(at=foot) if isinstance(foot, list) else foot
        if foot and key.on and not foot.on and (foot.at or foot.ankle) and foot.origin in (None, "ground"):
            limbs[name] = structs.replace(foot, on=key.on)
    for name in _HANDS:
        hand = getattr(key, name)
        if isinstance(hand, Hand) and hand.at and (hand.on or hand.origin == "ground"):
            limbs[name] = structs.replace(hand, on=hand.on or key.on, origin=hand.origin or "ground")
    return structs.replace(key, **limbs)


def check_marks(key: ClipKey, marks: Mapping[str, Place], path: KeyPath) -> None:
    """Raises InputError for a mark that the clip does not have, or for a limb that cannot be on one."""
    limbs = {name: limb for name in (*_HANDS, *_FEET) if isinstance(limb := getattr(key, name), Hand | Foot)}
    for name, limb in limbs.items():
        if limb.on and limb.origin not in (None, "ground"):
            raise InputError(f'{name} has both "on" and "from"; give only one of them', path)
    for mark in (key.on, *(limb.on for limb in limbs.values())):
        if mark and mark != START and mark not in marks:
            raise InputError(unknown("mark", mark, [START, *marks]), path)


def with_level_directions(clip: BodyClip) -> BodyClip:
    """The clip with the `palm` and `fingers` of each hand on a mark turned from level axes into the torso's."""

    def turned(key: HandKey) -> HandKey:
        lean = float(clip.number_at("lean", np.array([key.time]))[0])
        return key._replace(palm=_leant(key.palm, lean), fingers=_leant(key.fingers, lean))

    left, right = ([turned(key) if key.mark else key for key in keys] for keys in clip.hands)
    return replace(clip, hands=(left, right))


def _leant(way: Vector | None, lean: float) -> Vector | None:
    if way is None:
        return None
    out, up, ahead = way
    return out, up * math.cos(lean) + ahead * math.sin(lean), ahead * math.cos(lean) - up * math.sin(lean)
