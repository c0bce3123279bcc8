"""A skeleton, as data: its joints, and what its chains of joints are for."""

from collections import Counter
from typing import Annotated, Literal

from msgspec import Meta, Struct

from stickstage.protocol.records.gaits import MOST_GAITS, Gait
from stickstage.protocol.tables import Table

MOST_JOINTS = 128
PERSON = "person"

HIP, HEAD = "hip", "head"  # the joints that every checked skeleton has

Role = Literal["spine", "neck", "arm", "leg", "wing", "tail", "ear", "jaw"]
Degrees = Annotated[float, Meta(ge=-180, le=180)]


class Joint(Struct, frozen=True, kw_only=True):
    """A joint, and the bone that runs to it from its `parent`. The root has no parent.

    `at` is where it is at rest, in heights from the ground under the hip: x to the body's left, y up and z ahead.
    `mass` is the bone's share of the body's. `bend` is how far the bone may turn from rest against the bone before it,
    in degrees about x: positive leans an upright bone forward and swings a hanging one back. `sway` is how far it may
    turn to either side.
    """

    parent: str | None = None
    at: tuple[float, float, float]
    mass: Annotated[float, Meta(ge=0)] = 0.0
    bend: tuple[Degrees, Degrees] = (0.0, 0.0)
    sway: Degrees = 0.0


class Chain(Struct, frozen=True, kw_only=True):
    """Joints that move together, each the parent of the next.

    A spine runs from the root, and a neck from the spine's end to the head. Any other chain runs outwards from the
    joint about which it swings. A leg's `sole` is the joints that lie on the ground.

    A person's arm is a shoulder, an elbow, a wrist and the end of the hand. Its leg is a hip, a knee and an ankle,
    with a sole of the heel, the ball and the toe.
    """

    role: Role
    joints: tuple[str, ...]
    sole: tuple[str, ...] = ()


class Skeleton(Struct, frozen=True, kw_only=True):
    """`joints` are in the order of the rows of an actor's BODY, in which each comes after its parent.

    Once it has been checked, the `chains` of one role run in pairs from the front to the back, the left one first.
    A creature's `gaits` are tables, or names in the library. Without any it has those that suit its legs.
    """

    name: str
    joints: dict[str, Joint]
    chains: dict[str, Chain] = {}
    gaits: Annotated[tuple[str | Gait, ...], Meta(max_length=MOST_GAITS)] = ()

    @property
    def is_humanoid(self) -> bool:
        """Whether it is built as a person is, and so has a person's gait and gestures. Any other is a creature's."""
        shapes = Counter((chain.role, len(chain.joints), len(chain.sole)) for chain in self.chains.values())
        limbs = sum(chain.role in ("arm", "leg") for chain in self.chains.values())
        return (shapes["arm", 4, 0], shapes["leg", 3, 3], limbs) == (2, 2, 4)

    def chains_of(self, role: Role) -> list[Chain]:
        return [chain for chain in self.chains.values() if chain.role == role]

    def outline(self) -> "SkeletonOutline":
        bones = [(joint.parent, name) for name, joint in self.joints.items() if joint.parent is not None]
        return SkeletonOutline(list(self.joints), bones, [leg.sole for leg in self.chains_of("leg")])


class SkeletonOutline(Struct, frozen=True):
    """What a trace or a frame says of a skeleton. A bone is its two joints, and a sole those of one foot."""

    joints: list[str]
    bones: list[tuple[str, str]]
    soles: list[tuple[str, ...]]


SKELETONS: Table[Skeleton] = Table("skeletons", Skeleton)  # the rig's: those in use, by name
ACTORS_SKELETONS: Table[str] = Table("actors_skeletons", str)  # and the name of each actor's
