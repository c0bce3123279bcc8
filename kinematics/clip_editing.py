"""Edits of a version 2 clip, each of which returns a new one: as an animator moves, mirrors, retimes and joins keys."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import TypeVar

import numpy as np

from stickstage.kinematics.clips import BodyClip, FootKey, HandKey, NumberKey, Origin
from stickstage.kinematics.skeleton import Marker
from stickstage.protocol.records.solids import Vector

Key = TypeVar("Key", NumberKey, HandKey, FootKey)
Limb = TypeVar("Limb", HandKey, FootKey)
Move = Callable[[Vector, str], Vector]
"""Takes a place as (left, up, ahead), and the name of its mark, to its new place."""

HIP = ("hip.left", "hip.up", "hip.ahead")
WHOLE_TURNS = ("lean", "left_foot.pitch", "right_foot.pitch")  # what a roll or a flip leaves a whole turn round
_TO_THE_LEFT = {"hip.left", "yaw", "tilt", "twist", "bend", "hip_turn", "hip_tilt", "head_turn", "head_tilt"}
_OTHER_SIDE = {"left": "right", "right": "left"}
_OTHER_HAND = {Marker.LEFT_HAND: Marker.RIGHT_HAND, Marker.RIGHT_HAND: Marker.LEFT_HAND}
_OUTWARD = (1.0, -1.0)  # of the left side and of the right, along the clip's left


def moved(clip: BodyClip, move: Move) -> BodyClip:
    """The clip with each place moved that is measured from the ground: the hip's, the feet's and the hands'."""

    def limb(keys: list[Limb], out: float) -> list[Limb]:
        return [moved_key(key, out) if key.origin is Origin.GROUND else key for key in keys]

    def moved_key(key: Limb, out: float) -> Limb:
        left, up, ahead = move((key.place[0] * out, key.place[1], key.place[2]), key.mark)
        return key._replace(place=(left * out, up, ahead))

    numbers = dict(clip.numbers)
    if HIP[0] in numbers:
        hips = zip(*(numbers[name] for name in HIP), strict=True)
        places = [move((left.value, up.value, ahead.value), up.mark) for left, up, ahead in hips]
        for axis, name in enumerate(HIP):
            numbers[name] = [key._replace(value=own[axis]) for key, own in zip(numbers[name], places, strict=True)]
    hands = limb(clip.hands[0], _OUTWARD[0]), limb(clip.hands[1], _OUTWARD[1])
    feet = limb(clip.feet[0], _OUTWARD[0]), limb(clip.feet[1], _OUTWARD[1])
    return replace(clip, numbers=numbers, hands=hands, feet=feet)


def shifted(clip: BodyClip, shifts: Mapping[str, Vector], sign: float = 1.0) -> BodyClip:
    """The clip with the places on each of those marks moved by so much, or with a `sign` of -1 moved back."""

    def move(place: Vector, mark: str) -> Vector:
        left, up, ahead = shifts.get(mark, (0.0, 0.0, 0.0))
        return place[0] + sign * left, place[1] + sign * up, place[2] + sign * ahead

    return moved(clip, move)


def turned(clip: BodyClip, angle: float) -> BodyClip:
    """The clip played so many radians to its left."""
    sine, cosine = math.sin(angle), math.cos(angle)
    clip = moved(clip, lambda at, _: (at[0] * cosine + at[2] * sine, at[1], at[2] * cosine - at[0] * sine))
    return with_number(clip, "yaw", lambda key: key.value + angle)


def sloped(clip: BodyClip, slope: float) -> BodyClip:
    """The clip on ground that rises by so much for each 1 ahead. The nearer a torso is to lying, the more it tips."""
    angle = math.atan(slope)
    clip = moved(clip, lambda at, _: (at[0], at[1] + slope * at[2], at[2]))
    clip = with_number(clip, "lean", lambda key: key.value - angle * math.sin(key.value) ** 2)
    for side in _OTHER_SIDE:
        clip = with_number(clip, f"{side}_foot.pitch", lambda key: key.value + angle)
    return clip


def with_number(clip: BodyClip, name: str, value_of: Callable[[NumberKey], float]) -> BodyClip:
    """The clip with new values at the keys of one of its `numbers`."""
    if name not in clip.numbers:
        return clip
    keys = [key._replace(value=value_of(key)) for key in clip.numbers[name]]
    return replace(clip, numbers=clip.numbers | {name: keys})


def mirrored(clip: BodyClip) -> BodyClip:
    """The clip with its left and right exchanged."""
    numbers = {}
    for name, keys in clip.numbers.items():
        side, _, rest = name.partition("_")
        if side in _OTHER_SIDE:
            numbers[f"{_OTHER_SIDE[side]}_{rest}"] = keys
        else:
            numbers[name] = [key._replace(value=-key.value) for key in keys] if name in _TO_THE_LEFT else keys
    shapes = {_OTHER_HAND[hand]: changes for hand, changes in clip.shapes.items()}
    hands, feet = (clip.hands[1], clip.hands[0]), (clip.feet[1], clip.feet[0])
    return replace(clip, numbers=numbers, hands=hands, feet=feet, shapes=shapes)


def retimed(clip: BodyClip, old: Sequence[float], new: Sequence[float]) -> BodyClip:
    """The clip with each of the `old` times at the `new` one, and evenly between. `new` may run backwards."""

    @cache
    def when(time: float) -> float:
        return float(np.interp(time, old, new))

    def keys_of(keys: list[Key]) -> list[Key]:
        return sorted((key._replace(time=when(key.time)) for key in keys), key=lambda key: key.time)

    shapes = {}
    for hand, changes in clip.shapes.items():
        starts, ends = list(changes), [*list(changes)[1:], clip.duration]
        held = zip(starts, ends, changes.values(), strict=True)
        shapes[hand] = dict(sorted((min(when(start), when(end)), shape) for start, end, shape in held))
    return replace(
        clip,
        duration=max(new),
        loop=clip.loop and (min(map(when, clip.loop)), max(map(when, clip.loop))),
        numbers={name: keys_of(keys) for name, keys in clip.numbers.items()},
        hands=(keys_of(clip.hands[0]), keys_of(clip.hands[1])),
        feet=(keys_of(clip.feet[0]), keys_of(clip.feet[1])),
        shapes=shapes,
    )


def joined(first: BodyClip, second: BodyClip) -> BodyClip:
    """One clip after the other. The last keys of the first stand in for the first keys of the second."""
    later = retimed(second, (0.0, second.duration), (first.duration, first.duration + second.duration))

    def both(before: list[Key], after: list[Key]) -> list[Key]:
        return before + [key for key in after if not before or key.time > first.duration]

    for name in WHOLE_TURNS:
        if name in first.numbers and name in later.numbers:
            turns = round((first.numbers[name][-1].value - later.numbers[name][0].value) / math.tau)
            later.numbers[name] = [key._replace(value=key.value + turns * math.tau) for key in later.numbers[name]]
    names = first.numbers | later.numbers
    return replace(
        later,
        numbers={name: both(first.numbers.get(name, []), later.numbers.get(name, [])) for name in names},
        hands=(both(first.hands[0], later.hands[0]), both(first.hands[1], later.hands[1])),
        feet=(both(first.feet[0], later.feet[0]), both(first.feet[1], later.feet[1])),
        shapes={hand: first.shapes.get(hand, {}) | later.shapes.get(hand, {}) for hand in first.shapes | later.shapes},
    )
