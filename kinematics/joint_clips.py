"""Clips that key a skeleton's own joints and chains, and how their names are found in a skeleton."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple, get_args

from stickstage.kinematics.clips import BodyClip, KeyEase
from stickstage.protocol.errors import KeyPath
from stickstage.protocol.records.skeletons import Role, Skeleton
from stickstage.protocol.records.solids import Vector

Side = Literal["left", "right", "both"]
Girdle = Literal["fore", "middle", "hind", "all"]
FootOrigin = Literal["ground", "body", "target"]

CREATURES_NUMBERS = ("chest", "reach.ground", "reach.target")  # among a clip's `numbers`


class Group(NamedTuple):
    """The chains that a word such as `tail` or `left_foreleg` stands for, in any skeleton."""

    role: Role
    side: Side = "both"
    girdle: Girdle = "all"

    @property
    def narrowness(self) -> int:
        """Where two groups key one chain, the narrower wins."""
        return (self.side != "both") + 2 * (self.girdle != "all")


def _groups() -> dict[str, Group]:
    pairs = {"ear": Group("ear"), "wing": Group("wing"), "arm": Group("arm"), "leg": Group("leg")}
    pairs |= {"foreleg": Group("leg", girdle="fore"), "hind_leg": Group("leg", girdle="hind")}
    pairs["middle_leg"] = Group("leg", girdle="middle")
    groups = {role: Group(role) for role in get_args(Role) if role not in pairs}
    for word, group in pairs.items():
        groups[f"{word}s"] = group
        groups |= {f"left_{word}{end}": group._replace(side="left") for end in ("", "s")}
        groups |= {f"right_{word}{end}": group._replace(side="right") for end in ("", "s")}
    return groups


GROUPS = _groups()


class Mention(NamedTuple):
    """Where a clip's file first names something."""

    path: KeyPath = ()
    file: str | None = None
    line: int | None = None


class SpreadKey(NamedTuple):
    """Radians, each for an equal share of a chain's bones, from its base to its tip."""

    time: float
    ease: KeyEase
    values: tuple[float, ...]


class TowardKey(NamedTuple):
    """Directions as (out, up, ahead), each for an equal share of a chain's length. With none, it lies as at rest."""

    time: float
    ease: KeyEase
    ways: tuple[Vector, ...]


class PlaceKey(NamedTuple):
    """A foot's offset from where it stands, as (out, up, ahead) in legs."""

    time: float
    ease: KeyEase
    offset: Vector
    origin: FootOrigin


@dataclass(frozen=True, kw_only=True)
class PartKeys:
    """The keys of one joint, or of the chains that one word stands for. `free` has one value at each key."""

    mention: Mention
    bend: list[SpreadKey] = field(default_factory=list)
    sway: list[SpreadKey] = field(default_factory=list)
    twist: list[SpreadKey] = field(default_factory=list)
    toward: list[TowardKey] = field(default_factory=list)
    free: list[SpreadKey] = field(default_factory=list)
    places: list[PlaceKey] = field(default_factory=list)


@dataclass(frozen=True, eq=False, kw_only=True)
class JointClip(BodyClip):
    """A version 2 clip that also keys `joints` by name, and `chains` by name or by one of GROUPS.

    A figure must have each chain that it `needs`, and so many `legs`, if that is given. A chain's tip trails its base
    by `tips_lag` seconds.
    """

    joints: dict[str, PartKeys]
    chains: dict[str, PartKeys]
    needs: dict[str, Mention]
    legs: int | None = None
    tips_lag: float = 0.0

    @cached_property
    def keys_legs(self) -> bool:
        by_role = (word in GROUPS and GROUPS[word].role == "leg" for word in self.chains)
        return any(by_role) or any(part.places for part in self.chains.values())

    @property
    def needs_legs(self) -> bool:
        return super().needs_legs or self.keys_legs

    @cached_property
    def is_aimed(self) -> bool:
        by_foot = any(key.origin == "target" for part in self.chains.values() for key in part.places)
        return by_foot or "reach.target" in self.numbers or super().is_aimed


def chains_named(skeleton: Skeleton, word: str) -> list[str]:
    """The names of the skeleton's chains that a clip's word stands for: one of GROUPS, or a chain's own name."""
    if word not in GROUPS:
        return [word] if word in skeleton.chains else []
    role, side, girdle = GROUPS[word]
    names = [name for name, chain in skeleton.chains.items() if chain.role == role]
    for_side = {"left": (1,), "right": (-1,), "both": (-1, 0, 1)}[side]
    found = [name for name in _of_girdle(skeleton, names, girdle) if side_of(skeleton, name) in for_side]
    return found or ([word] if word in skeleton.chains else [])


def side_of(skeleton: Skeleton, chain: str) -> int:
    """1 for a chain on the body's left, -1 for one on its right, and 0 for one on the midline."""
    joints = skeleton.chains[chain].joints
    leftness = skeleton.joints[joints[0]].at[0] + skeleton.joints[joints[-1]].at[0]
    return (leftness > 0) - (leftness < 0)


def _of_girdle(skeleton: Skeleton, legs: list[str], girdle: Girdle) -> list[str]:
    """The last leg of each side is a hind leg. The first is a foreleg, unless it is also the last."""
    if girdle == "all":
        return legs
    found: list[str] = []
    for side in (1, -1, 0):
        own = [name for name in legs if side_of(skeleton, name) == side]
        found += {"fore": own[:-1][:1], "middle": own[1:-1], "hind": own[-1:]}[girdle]
    return found
