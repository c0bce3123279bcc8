"""Reads the part of a version 2 clip that keys a skeleton's own joints and chains, and a creature's chest and mouth."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, fields
from typing import Any

from msgspec import structs

from stickstage.formats.document.keys import lookup
from stickstage.formats.motion.clip_keys import ChainPose, ClipFile, ClipKey, JointTurn, Place
from stickstage.kinematics.clips import BodyClip, NumberKey
from stickstage.kinematics.joint_clips import (
    GROUPS,
    JointClip,
    Mention,
    PartKeys,
    PlaceKey,
    SpreadKey,
    TowardKey,
)
from stickstage.protocol.errors import InputError, KeyPath
from stickstage.protocol.records.solids import Vector

Locate = Callable[[InputError], InputError]
_Fields = dict[str, Any]

_WITH_A_PLACE = {"origin": "ground", "turn": 0.0}  # what a key that gives an `at` takes from no other key


@dataclass
class _Spelt:
    """All that one key sets, with what it takes from the key that it is `like`. A part is by its section and name."""

    numbers: dict[str, float] = field(default_factory=dict)
    parts: dict[tuple[str, str], _Fields] = field(default_factory=dict)


def with_joint_keys(clip: BodyClip, file: ClipFile, locate: Locate) -> BodyClip:
    """The clip as a JointClip, if its file has any of those keys, and else as it is."""
    is_keyed = any(key.joints or key.chains or key.reach or key.chest is not None for key in file.keys)
    if not (is_keyed or file.needs or file.legs is not None):
        return clip
    numbers, spelt = dict(clip.numbers), dict[float, _Spelt]()
    parts: dict[str, dict[str, PartKeys]] = {"joints": {}, "chains": {}}
    for index, key in enumerate(file.keys):
        own = spelt[key.time] = _Spelt() if key.like is None else _copy(spelt[key.like])
        own.numbers |= _numbers(key)
        for section, name, given, path in _parts(key, ("keys", index)):
            if name not in parts[section]:
                parts[section][name] = PartKeys(mention=_mention(path, locate))
            inherited = own.parts.get((section, name), {})
            own.parts[section, name] = inherited | (_WITH_A_PLACE if "at" in given else {}) | given
        for name, value in own.numbers.items():
            numbers.setdefault(name, []).append(NumberKey(key.time, key.ease, value))
        for (section, name), given in own.parts.items():
            _add_keys(parts[section][name], key, given)
    needs = {_word(word): _mention(("needs", index), locate) for index, word in enumerate(file.needs)}
    shared: _Fields = {own.name: getattr(clip, own.name) for own in fields(clip)} | {"numbers": numbers}
    return JointClip(
        **shared, joints=parts["joints"], chains=parts["chains"], needs=needs, legs=file.legs, tips_lag=file.lag.tips
    )


def _copy(model: _Spelt) -> _Spelt:
    return _Spelt(dict(model.numbers), dict(model.parts))


def _word(written: str) -> str:
    """A group's word in its usual spelling. Anything else is a chain's own name."""
    return lookup(written, GROUPS) or written


def _mention(path: KeyPath, locate: Locate) -> Mention:
    located = locate(InputError("", path))
    return Mention(located.path, located.file, located.line)


def _numbers(key: ClipKey) -> dict[str, float]:
    ground, target = (key.reach.ground, key.reach.target) if key.reach else (None, None)
    given = {"chest": key.chest, "reach.ground": ground, "reach.target": target}
    return {name: value for name, value in given.items() if value is not None}


def _parts(key: ClipKey, path: KeyPath) -> Iterator[tuple[str, str, _Fields, KeyPath]]:
    """The section, the name, the given fields and the path of each joint and chain that a key names."""
    for name, turn in (key.joints or {}).items():
        given = _given(turn) if isinstance(turn, JointTurn) else {"bend": turn}
        yield "joints", name, given, (*path, "joints", name)
    for name, pose in (key.chains or {}).items():
        word, place = _word(name), (*path, "chains", name)
        yield "chains", word, _chain_fields(word, pose, place), place


def _given(pose: JointTurn | ChainPose) -> _Fields:
    return {name: value for name, value in structs.asdict(pose).items() if value is not None}


def _chain_fields(word: str, pose: ChainPose, path: KeyPath) -> _Fields:
    given = _given(pose)
    if not pose.at and (pose.origin or pose.turn is not None):
        written = "from" if pose.origin else "turn"
        raise InputError(f'{word} has a "{written}" that goes with a place, so this key needs its "at"', path)
    if pose.at and word in GROUPS and GROUPS[word].role != "leg":
        raise InputError('only a leg has a foot to place; point any other chain with "toward"', (*path, "at"))
    if pose.toward is not None:
        given["toward"] = () if isinstance(pose.toward, str) else _directions(pose.toward, (*path, "toward"))
    return given


def _directions(written: list[float | Place], path: KeyPath) -> tuple[Vector, ...]:
    """One direction, or a list of them."""
    numbers, ways = (
        [own for own in written if not isinstance(own, list)],
        [own for own in written if isinstance(own, list)],
    )
    if numbers and (ways or len(numbers) not in (2, 3)):
        raise InputError('expected a direction [ahead, up, out], a list of them, or "rest"', path)
    if not all(any(way) for way in ways or [numbers]):
        raise InputError("a direction cannot be all zeros", path)
    return tuple(_vector(way) for way in ways or [numbers])


def _vector(place: Place) -> Vector:
    """From a file's [ahead, up, out] to a body's own (out, up, ahead)."""
    return float(place[2]) if len(place) == 3 else 0.0, float(place[1]), float(place[0])


def _add_keys(part: PartKeys, key: ClipKey, given: _Fields) -> None:
    for name, keys in (("bend", part.bend), ("sway", part.sway), ("twist", part.twist)):
        if name in given:
            degrees = given[name] if isinstance(given[name], list) else [given[name]]
            keys.append(SpreadKey(key.time, key.ease, tuple(map(math.radians, degrees))))
    if "free" in given:
        part.free.append(SpreadKey(key.time, key.ease, (given["free"],)))
    if "toward" in given:
        part.toward.append(TowardKey(key.time, key.ease, given["toward"]))
    if "at" in given:
        offset, turn = _vector(given["at"]), math.radians(given["turn"])
        part.places.append(PlaceKey(key.time, key.ease, offset, given["origin"], turn))
