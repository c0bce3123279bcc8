"""Reads a clip file of any version, and builds the clip that a version 2 file describes."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any, TypeVar

import numpy as np
from msgspec import Meta, Struct, structs

from stickstage.formats.document.keys import lookup
from stickstage.formats.document.tree import Document, read_document
from stickstage.formats.document.values import coerce
from stickstage.formats.motion.clip_keys import CLIP_VERSION, ClipFile, ClipKey, ClipPose, Direction, Foot, Hand, Place
from stickstage.formats.motion.clip_marks import check_marks, with_level_directions, with_limbs_on_marks
from stickstage.formats.motion.clip_timing import check_timing, clip_timing
from stickstage.formats.motion.flat_clip import FlatFile, build_flat_clip
from stickstage.formats.motion.joint_keys import with_joint_keys
from stickstage.kinematics.clip_editing import shifted
from stickstage.kinematics.clips import STILL_S, USUAL_STANCE, BodyClip, Clip, FootKey, HandKey, Lag, NumberKey, Origin
from stickstage.kinematics.skeleton import Marker
from stickstage.library import catalog
from stickstage.protocol.errors import InputError, KeyPath, locating, unknown
from stickstage.protocol.records.solids import Vector

__all__ = ["ClipFile", "ClipKey", "ClipPose", "Foot", "Hand", "build_clip", "clip_from_document", "read_clip"]

Limb = TypeVar("Limb", Hand, Foot)

LYING_BEYOND = math.radians(60)  # from upright

_SIDES = ("left", "right")
_ANGLES = ("yaw", "lean", "tilt", "twist", "curl", "bend", "hip_turn", "hip_tilt", "nod", "head_turn", "head_tilt")
_FACE = ("mouth", "eyes_shut", "brows", "smile")
_HAND_ANGLES = ("elbow", "roll", "wrist", "wag", "open", "close")
_FOOT_ANGLES = ("knee", "pitch", "turn", "roll")
_WAYS = {"ahead": [1, 0], "back": [-1, 0], "up": [0, 1], "down": [0, -1], "out": [0, 0, 1], "in": [0, 0, -1]}
# Where a limb gives the first of these, it takes none of the rest from another key or from the other side.
_GOES_WITH = {
    "at": ("origin", "on", "ankle"),
    "ankle": ("origin", "on", "at"),
    "roll": ("palm",),
    "palm": ("roll",),
    "wrist": ("fingers",),
    "wag": ("fingers",),
    "fingers": ("wrist", "wag"),
}


class _Versioned(Struct):
    version: Annotated[int, Meta(ge=1)] = 1


def read_clip(path: Path) -> Clip:
    return clip_from_document(read_document(path, "clip"))


def clip_from_document(document: Document) -> Clip:
    """The clip in a parsed file. An error names the file and the line."""
    with locating(document.locate):
        if document.tree == {}:
            raise InputError("the clip is empty: it has no keys")
        version = coerce(document.tree, _Versioned, extra="ignore").version
        if version > CLIP_VERSION:
            raise InputError(f"this clip is version {version}, and only up to {CLIP_VERSION} is known", ("version",))
        if version == 1:
            return build_flat_clip(_flat_file(document.tree))
        return build_clip(coerce(document.tree, ClipFile), document.locate)


def _flat_file(tree: object) -> FlatFile:
    """A version 1 file. One that is right only as version 2 is told so."""
    try:
        return coerce(tree, FlatFile)
    except InputError as error:
        try:
            coerce(tree, ClipFile)
        except InputError:
            raise error from None
        raise InputError(f"{error.cause}; it is right for a version 2 clip, so write version: 2", error.path) from None


def build_clip(file: ClipFile, locate: Callable[[InputError], InputError] = lambda error: error) -> BodyClip:
    """Checks the keys, and sorts them by the part of the body that they move.

    `locate` gives an error its file and its line, for the names that can only be checked against a figure.
    """
    check_timing(file, file.keys)
    keys, numbers = _spelt_out(file.keys), defaultdict[str, list[NumberKey]](list)
    for index, key in enumerate(keys):
        _check(key, ("keys", index))
        check_marks(key, file.marks, ("keys", index))
        for name, value in _numbers(key):
            numbers[name].append(NumberKey(key.time, key.ease, value, key.on or ""))
    hands = _hand_keys(keys, "left_hand"), _hand_keys(keys, "right_hand")
    feet = _foot_keys(keys, "left_foot"), _foot_keys(keys, "right_foot")
    for name, placed in zip(("left_hand", "right_hand", "left_foot", "right_foot"), (*hands, *feet), strict=True):
        if not placed and any(own.startswith(f"{name}.") for own in numbers):
            first = next(index for index, key in enumerate(keys) if getattr(key, name))
            raise InputError(f'no key says where {name} is; give it an "at"', ("keys", first))
    shapes = {
        marker: {key.time: hand.shape for key, hand in _limbs(keys, f"{side}_hand", Hand) if hand.shape is not None}
        for side, marker in zip(_SIDES, (Marker.LEFT_HAND, Marker.RIGHT_HAND), strict=True)
    }
    clip = BodyClip(
        duration=keys[-1].time or STILL_S,
        numbers=dict(numbers),
        hands=hands,
        feet=feet,
        shapes={marker: held for marker, held in shapes.items() if held},
        lag=Lag(file.lag.head, file.lag.arms, file.lag.hands),
        seen_from=file.seen_from,
        spares=file.spares,
        props=_prop_types(file.props),
        marks={name: _vector(place) for name, place in file.marks.items()},
        **clip_timing(file),
    )
    clip = with_level_directions(shifted(clip, clip.marks)) if clip.marks else clip
    lean, tilt = (clip.number_at(name, np.array(clip.cycle[:1]))[0] for name in ("lean", "tilt"))
    clip = replace(clip, reclines=file.posture and math.cos(lean) * math.cos(tilt) < math.cos(LYING_BEYOND))
    return with_joint_keys(clip, file, locate)


def _prop_types(names: tuple[str, ...]) -> tuple[str, ...]:
    known, types = catalog.names("props"), []
    for index, name in enumerate(names):
        if (found := lookup(name, known)) is None:
            raise InputError(unknown("prop", name, known), ("props", index))
        types.append(found)
    return tuple(types)


def _spelt_out(keys: list[ClipKey]) -> list[ClipKey]:
    """The keys with each limb in full under its own side's name, and filled in from the keys that they are `like`."""
    done: dict[float, ClipKey] = {}
    for key in map(with_limbs_on_marks, keys):
        model = ClipKey(time=0.0) if key.like is None else done[key.like]
        fields = {name: _first(getattr(key, name), getattr(model, name)) for name in (*_ANGLES, *_FACE, "hip")}
        fields["on"] = key.on if key.hip else model.on
        for side in _SIDES:
            shoulder, hand, foot = f"{side}_shoulder", f"{side}_hand", f"{side}_foot"
            fields[shoulder] = getattr(key, shoulder) or key.shoulders or getattr(model, shoulder)
            fields[hand] = _merged(Hand, getattr(key, hand), key.hands, getattr(model, hand))
            fields[foot] = _merged(Foot, getattr(key, foot), key.feet, getattr(model, foot))
        done[key.time] = structs.replace(key, **fields)
    return list(done.values())


def _first(value: object, otherwise: object) -> object:
    return otherwise if value is None else value


def _merged(kind: type[Limb], *given: Limb | Place | None) -> Limb | None:
    """One limb with each field from the first of those that gives it."""
    limbs = [kind(at=limb) if isinstance(limb, list) else limb for limb in given if limb is not None]
    fields, settled = dict[str, Any](), set[str]()
    for limb in limbs:
        own = {name: value for name, value in structs.asdict(limb).items() if value is not None and name not in settled}
        fields |= own
        settled |= own.keys() | {other for name in own for other in _GOES_WITH.get(name, ())}
    return kind(**fields) if limbs else None


def _check(key: ClipKey, path: KeyPath) -> None:
    for name in ("left_hand", "right_hand", "left_foot", "right_foot"):
        if (limb := getattr(key, name)) is None:
            continue
        given = {field: value for field, value in structs.asdict(limb).items() if value is not None}
        alternatives = given.keys() - {"origin", "on"}
        for field, value in given.items():
            written = "from" if field == "origin" else field
            if clash := next((other for other in _GOES_WITH.get(field, ()) if other in alternatives), ""):
                raise InputError(f'{name} has both "{field}" and "{clash}"; give only one of them', path)
            if field in ("at", "ankle") or not isinstance(value, list | str):
                continue
            if given.keys().isdisjoint(("at", "ankle")):
                raise InputError(f'{name} has a "{written}" that goes with a place, so this key needs its "at"', path)
            if not any(value):
                raise InputError(f'the "{written}" of {name} is a direction, so it cannot be all zeros', path)
    if all(isinstance(hand, Hand) and hand.origin == "other_hand" for hand in (key.left_hand, key.right_hand)):
        raise InputError("only one hand at a time can be measured from the other", path)


def _numbers(key: ClipKey) -> Iterator[tuple[str, float]]:
    """The name and the value of each of `BodyClip.numbers` that a key sets."""
    angles = {name: getattr(key, name) for name in _ANGLES}
    for side in _SIDES:
        hunch, shrug = getattr(key, f"{side}_shoulder") or (None, None)
        angles |= {f"{side}_shoulder.ahead": hunch, f"{side}_shoulder.up": shrug}
        for limb, names in ((f"{side}_hand", _HAND_ANGLES), (f"{side}_foot", _FOOT_ANGLES)):
            angles |= {f"{limb}.{name}": getattr(getattr(key, limb), name, None) for name in names}
    yield from ((name, math.radians(value)) for name, value in angles.items() if isinstance(value, float | int))
    yield from ((name, value) for name in _FACE if (value := getattr(key, name)) is not None)
    if key.hip:
        yield from zip(("hip.left", "hip.up", "hip.ahead"), _vector(key.hip), strict=True)


def _limbs(keys: list[ClipKey], name: str, kind: type[Limb]) -> list[tuple[ClipKey, Limb]]:
    return [(key, limb) for key in keys if isinstance(limb := getattr(key, name), kind)]


def _hand_keys(keys: list[ClipKey], name: str) -> list[HandKey]:
    placed = []
    for key, hand in _limbs(keys, name, Hand):
        if hand.at:
            origin = Origin[(hand.origin or "shoulder").upper()]
            ways = _direction(hand.elbow), _direction(hand.palm), _direction(hand.fingers)
            placed.append(HandKey(key.time, key.ease, _vector(hand.at), origin, *ways, hand.on or ""))
    return placed


def _foot_keys(keys: list[ClipKey], name: str) -> list[FootKey]:
    placed = []
    for key, foot in _limbs(keys, name, Foot):
        if place := foot.at or foot.ankle:
            origin, vector = Origin[(foot.origin or "ground").upper()], _vector(place, USUAL_STANCE)
            rolls, knee = foot.at is not None, _direction(foot.knee)
            placed.append(FootKey(key.time, key.ease, vector, origin, rolls, knee, foot.on or ""))
    return placed


def _vector(place: Place, usual_out: float = 0.0) -> Vector:
    """From a file's [ahead, up, out] to a body's own (out, up, ahead)."""
    return float(place[2] if len(place) == 3 else usual_out), float(place[1]), float(place[0])


def _direction(way: float | Direction | None) -> Vector | None:
    if isinstance(way, str):
        return _vector([float(part) for part in _WAYS[way]])
    return _vector(way) if isinstance(way, list) else None
