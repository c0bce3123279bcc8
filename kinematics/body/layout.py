"""Where a skeleton's joints are among the rows of a body, by what they are for."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from stickstage.protocol.codec import Floats, Ints
from stickstage.protocol.records.skeletons import Role, Skeleton


class ArmRows(NamedTuple):
    shoulder: int
    elbow: int
    wrist: int
    hand: int


class LegRows(NamedTuple):
    hip: int
    knee: int
    ankle: int
    heel: int
    ball: int
    toe: int


@dataclass(frozen=True, eq=False)
class Layout:
    """For a skeleton that has been checked. A bone has the row of the joint at its end. Pairs are left, then right.

    `arms` and `legs` are for a humanoid. `chains` and `soles` serve any build.
    """

    skeleton: Skeleton

    @cached_property
    def rows(self) -> dict[str, int]:
        return {name: row for row, name in enumerate(self.skeleton.joints)}

    @cached_property
    def parents(self) -> Ints:
        """The root is its own."""
        return np.array([self.rows[joint.parent or name] for name, joint in self.skeleton.joints.items()])

    @cached_property
    def rest(self) -> Floats:
        """(joint, xyz), in heights."""
        return np.array([joint.at for joint in self.skeleton.joints.values()], float)

    @cached_property
    def spine(self) -> list[int]:
        """From the root to where the neck starts."""
        return self.chains("spine")[0]

    @cached_property
    def neck(self) -> list[int]:
        """From the spine's end to the head."""
        return self.chains("neck")[0]

    @cached_property
    def arms(self) -> list[ArmRows]:
        return [ArmRows(*rows) for rows in self.chains("arm")]

    @cached_property
    def legs(self) -> list[LegRows]:
        return [LegRows(*rows, *sole) for rows, sole in zip(self.chains("leg"), self.soles, strict=True)]

    @cached_property
    def soles(self) -> list[list[int]]:
        """One for each leg."""
        return [[self.rows[name] for name in leg.sole] for leg in self.skeleton.chains_of("leg")]

    @cached_property
    def side_view(self) -> list[int]:
        """The joints of `kinematics.skeleton.Joint`, in its order. The trace's `joints` are their x and y.

        A creature's wings or forelegs stand for the arms, and its hindmost legs for the legs.
        """
        if self.skeleton.is_humanoid:
            limbs = [(arm.elbow, arm.wrist) for arm in self.arms] + [(leg.knee, leg.ankle) for leg in self.legs]
        else:
            legs = self.chains("leg")
            fore = self.chains("arm") or self.chains("wing") or legs[:-2]
            limbs = _pair_of(fore[:2], self.spine[-1]) + _pair_of(legs[-2:], self.spine[0])
        return [self.spine[0], self.spine[-1], self.neck[-1], *(row for limb in limbs for row in limb)]

    def chains(self, role: Role) -> list[list[int]]:
        """The rows of each one's joints, from the body outwards."""
        return [[self.rows[name] for name in chain.joints] for chain in self.skeleton.chains_of(role)]


def _pair_of(limbs: list[list[int]], base: int) -> list[tuple[int, int]]:
    """The middle and the end of a left and a right limb. One limb serves for both, and with none `base` does."""
    ends = [(limb[len(limb) // 2], limb[-1]) for limb in limbs] or [(base, base)]
    return [ends[0], ends[-1]]
