"""Reads blows, and the other moves of a fight. Each is a clip with a few more keys; docs/fights.md describes them."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, field, structs

from stickstage.formats.document.keys import lookup, respelt
from stickstage.formats.document.tree import Document, parse_document, read_document
from stickstage.formats.document.values import coerce
from stickstage.formats.motion.clip import build_clip
from stickstage.formats.motion.clip_keys import CLIP_VERSION, ClipFile, ClipKey, ClipPose
from stickstage.formats.motion.clip_timing import Time
from stickstage.kinematics.clips import BodyClip, FootKey, HandKey, Origin
from stickstage.kinematics.skeleton import Limb
from stickstage.library import catalog
from stickstage.protocol.errors import InputError, locating, unknown
from stickstage.protocol.records.acting import LungeGait

BlowAction = Literal["punch", "kick", "swing", "push"]
Part = Literal["head", "chest", "belly", "legs"]

GUARD = "stance"  # every move begins in this one's first key
FILES_KEPT = 64
LANDS_FOR_S = 0.08  # after its moment, unless a blow says otherwise
SHORTEST_LUNGE_S = 0.05

_Legs = Annotated[float, Meta(ge=-5, le=5)]
_Speed = Annotated[float, Meta(ge=-20, le=20)]


class LungeKeys(Struct, frozen=True, kw_only=True):
    """When the move covers ground, and how much it may. Lengths are in legs, ahead."""

    start: Time = field(default=0.0, name="from")
    end: Time | None = field(default=None, name="to")
    least: _Legs = -0.45
    usual: _Legs = 0.0
    most: _Legs = 0.8
    gait: LungeGait = "step"


class MoveFile(ClipFile, kw_only=True):
    until: Time | None = None
    link: Time | None = None
    chain: Time | None = None
    lunge: LungeKeys = LungeKeys()


class BlowFile(MoveFile, kw_only=True):
    action: BlowAction
    aims_at: Part = "head"
    push: tuple[_Speed, _Speed] = (0.9, 0.4)
    rise: Annotated[float, Meta(ge=-90, le=90)] = 0.0
    speed: Annotated[float, Meta(ge=0.25, le=2)] = 1.0


@dataclass(frozen=True, eq=False, kw_only=True)
class Move:
    """It does its work from its clip's moment `until` then, and another may follow from its `link`.

    In the flurries of a `fight`, one with another limb may follow from its `chain`.
    """

    clip: BodyClip
    until: float
    link: float
    chain: float
    lunge: LungeKeys
    lunge_s: tuple[float, float]


@dataclass(frozen=True, eq=False, kw_only=True)
class Blow(Move):
    """`limbs` are those that strike, and `key` has the last of them at the moment. `rise` is in radians."""

    action: BlowAction
    limbs: tuple[Limb, ...]
    key: HandKey | FootKey
    aims_at: Part
    push: tuple[float, float]
    rise: float
    speed: float


def find_move(name: str, assets: Mapping[str, bytes]) -> Move:
    """An uploaded blow, or any move of the library."""
    return _uploaded_blow(assets[name], name) if name in assets else _built_in(name)


def blow_name(style: str, action: str, own: Mapping[str, str], assets: Mapping[str, bytes]) -> str:
    """The name for `find_move` of an action's style: one of a scene's `own`, an uploaded file or a built-in blow."""
    name = own[found] if (found := lookup(style, own)) else style.strip()
    if name not in assets and "." in name:
        raise InputError(f'the stage has no blow "{name}"; a file must exist, and be uploaded by a client')
    known = name if name in assets else lookup(name, catalog.names("blows"))
    if known is None:
        raise InputError(unknown(f"style of {action}", name, [*own, *styles_of(action)]))
    blow = find_move(known, assets)
    assert isinstance(blow, Blow)
    if blow.action != action:
        raise InputError(f'"{style}" is a style of {blow.action}; those of {action} are {", ".join(styles_of(action))}')
    return known


def styles_of(action: str) -> list[str]:
    """The names of the built-in blows that it takes."""
    return [name for name in catalog.names("blows") if _library_file("blows", name).get("action") == action]


@cache
def _built_in(name: str) -> Move:
    if name in catalog.names("blows"):
        return _build_blow(coerce(_library_file("blows", name), BlowFile))
    return _build_move(coerce(_library_file("sparring", name), MoveFile))


@cache
def _library_file(kind: Literal["blows", "sparring"], name: str) -> dict[str, Any]:
    return _keys_of(read_document(catalog.path_of(kind, name), "blow"))


@lru_cache(maxsize=FILES_KEPT)
def _uploaded_blow(data: bytes, name: str) -> Blow:
    """An error names the file and the line."""
    document = parse_document(data, name, "blow")
    with locating(document.locate):
        given = _keys_of(document)
        if (like := given.pop("like", None)) is not None:
            if not (found := lookup(str(like), catalog.names("blows"))):
                raise InputError(unknown("blow", str(like), catalog.names("blows")), ("like",))
            liked = {key: value for key, value in _library_file("blows", found).items() if key != "chain"}
            given = liked | given
        return _build_blow(coerce(given, BlowFile))


def _keys_of(document: Document) -> dict[str, Any]:
    if not (isinstance(document.tree, dict) and document.tree):
        raise InputError("a blow is a map of keys, as in {like: hook, push: [3, 1]}")
    return respelt(document.tree, ["like", *BlowFile.__struct_encode_fields__])


def _build_move(file: MoveFile) -> Move:
    if file.version != CLIP_VERSION:
        raise InputError(f"a blow is a clip of version {CLIP_VERSION}", ("version",))
    if len(file.keys) < 2 or file.keys[0].time:
        raise InputError("the first key is the guard, as in {time: 0}, and others must follow it", ("keys",))
    keys = [_in_guard(file.keys[0]), *file.keys[1:]]
    clip = build_clip(structs.replace(file, keys=keys, travels=True, spares=file.spares or "both"))
    until = min(file.moment + LANDS_FOR_S, clip.duration) if file.until is None else file.until
    link = (until + clip.duration) / 2 if file.link is None else file.link
    chain = link if file.chain is None else file.chain
    for name, time, earliest in (("until", until, file.moment), ("link", link, until), ("chain", chain, file.moment)):
        if not earliest <= time <= clip.duration:
            raise InputError(f"must be from {earliest:g} to the last key's {clip.duration:g}", (name,))
    lunge = file.lunge
    end = max(file.moment, SHORTEST_LUNGE_S) if lunge.end is None else lunge.end
    if not lunge.start + SHORTEST_LUNGE_S <= end <= clip.duration:
        raise InputError(f"must last for {SHORTEST_LUNGE_S:g} s or more, and end by the last key", ("lunge",))
    if not lunge.least <= lunge.usual <= lunge.most:
        raise InputError('"usual" must be from "least" to "most"', ("lunge",))
    return Move(clip=clip, until=until, link=link, chain=chain, lunge=lunge, lunge_s=(lunge.start, end))


def _build_blow(file: BlowFile) -> Blow:
    if file.loop or file.posture:
        raise InputError("a blow is played once", ("loop" if file.loop else "posture",))
    move = _build_move(file)
    aimed = _aimed_at_moment(move.clip)
    if not (aimed and file.moment):
        raise InputError('give the time of a key that has a hand or a foot "from: target"', ("moment",))
    if move.lunge_s[0] + SHORTEST_LUNGE_S > file.moment:
        raise InputError("must begin before the blow's moment", ("lunge",))
    limb = max(aimed)
    if (limb >= Limb.LEFT_LEG) != (file.action == "kick"):
        raise InputError(f"a {file.action} strikes with a {'foot' if file.action == 'kick' else 'hand'}", ("action",))
    # A hand that only guards goes on carrying what it holds.
    spared: dict[tuple[bool, bool], Literal["left", "right", "both"]]
    spared = {(False, False): "both", (True, False): "right", (False, True): "left"}
    clip = replace(move.clip, spares=spared.get((Limb.LEFT_ARM in aimed, Limb.RIGHT_ARM in aimed)))
    return Blow(
        **vars(replace(move, clip=clip)),
        action=file.action,
        limbs=tuple(aimed),
        key=aimed[limb],
        aims_at=file.aims_at,
        push=file.push,
        rise=math.radians(file.rise),
        speed=file.speed,
    )


def _aimed_at_moment(clip: BodyClip) -> dict[Limb, HandKey | FootKey]:
    """The latest key up to the clip's moment of each limb that is at the target then."""
    aimed: dict[Limb, HandKey | FootKey] = {}
    limbs: list[Sequence[HandKey | FootKey]] = [*clip.hands, *clip.feet]
    for limb, keys in zip(Limb, limbs, strict=True):
        latest = [key for key in keys if key.time <= clip.moment][-1:]
        if latest and latest[0].origin is Origin.TARGET:
            aimed[limb] = latest[0]
    return aimed


def _in_guard(key: ClipKey) -> ClipKey:
    """A move's first key, with the guard for whatever it leaves out."""
    guard = coerce(_library_file("sparring", GUARD)["keys"][0], ClipKey)
    both_sides = {"hand": key.hands, "foot": key.feet, "shoulder": key.shoulders}
    left_out = [name for name in ClipPose.__struct_fields__ if getattr(key, name) is None]
    taken = {name: getattr(guard, name) for name in left_out if not both_sides.get(name.partition("_")[2])}
    return structs.replace(key, **taken)
