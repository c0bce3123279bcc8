"""Clips that key a skeleton's own joints and chains, and how their names are found in a skeleton."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple, get_args

from stickstage.kinematics.body.layout import Layout
from stickstage.kinematics.clips import BodyClip, KeyEase
from stickstage.protocol.errors import KeyPath
from stickstage.protocol.records.skeletons import MOST_JOINTS, Role, Skeleton
from stickstage.protocol.records.solids import Vector

Side = Literal["left", "right", "both"]
Girdle = Literal["fore", "middle", "hind", "all"] | int  # a number counts the pairs from the front
FootOrigin = Literal["ground", "body", "target"]

CREATURES_NUMBERS = ("chest", "reach.ground", "reach.target")  # among a clip's `numbers`
MOST_PAIRS = MOST_JOINTS // 6  # of legs
_SIDE_WORDS: dict[str, Side] = {"": "both", "left_": "left", "right_": "right"}
LEGLESS_LEG = 0.5  # in heights: the unit of the hip's keys, for one who has no legs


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
    for number in range(1, MOST_PAIRS + 1):
        groups |= {f"{word}pair_{number}": Group("leg", side, number) for word, side in _SIDE_WORDS.items()}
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
    """Directions as (out, up, ahead), from a chain's base to its tip. Each stretch of it is as long as its vector.

    With none, the chain lies as it would without such keys.
    """

    time: float
    ease: KeyEase
    ways: tuple[Vector, ...]


class PlaceKey(NamedTuple):
    """A foot's offset from where it stands, as (out, up, ahead) in legs.

    That is where it would stand once the body had made a `turn` of so many radians to its left.
    """

    time: float
    ease: KeyEase
    offset: Vector
    origin: FootOrigin
    turn: float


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


def clip_leg(layout: Layout) -> float:
    """In heights, the unit of a clip's hip and feet on a creature: the height at which its hip stands."""
    hip_height = float(layout.rest[0, 1])
    return hip_height if layout.soles and hip_height > 0 else LEGLESS_LEG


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
        by_word = {"fore": own[:-1][:1], "middle": own[1:-1], "hind": own[-1:]}
        found += own[girdle - 1 : girdle] if isinstance(girdle, int) else by_word[girdle]
    return found
