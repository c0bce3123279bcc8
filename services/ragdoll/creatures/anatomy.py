"""A creature as a ragdoll: a segment for each bone that can turn, with whatever is rigid on that."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from stickstage.kinematics.body.flesh import mass_shares, weight_of
from stickstage.kinematics.body.layout import Layout
from stickstage.kinematics.compiling.records import Many, rows
from stickstage.kinematics.creature.physique import Part, Physique
from stickstage.kinematics.creature.sizes import Size, size_of
from stickstage.kinematics.geometry import space
from stickstage.kinematics.geometry.arcs import GRAVITY_M_S2
from stickstage.kinematics.geometry.space import norm, unit
from stickstage.protocol.codec import Floats, Ints
from stickstage.services.ragdoll import tuning as peoples_tuning
from stickstage.services.ragdoll.creatures import tuning
from stickstage.services.ragdoll.creatures.limits import joint_axes, joint_limits
from stickstage.services.ragdoll.creatures.lying import lying_turns
from stickstage.services.ragdoll.creatures.records import Link

_SOFT = (Part.EAR, Part.JAW, Part.WING)  # a ragdoll has no capsules on them, or it would lie propped on one


@dataclass(frozen=True, eq=False)
class Anatomy:
    """Of one figure at one height, in metres and kilograms. `bone_radii` is the figure's, in heights.

    The first segment is the pelvis, with the trunk's first bone.
    """

    layout: Layout
    physique: Physique
    height: float
    bone_radii: Floats

    @cached_property
    def size(self) -> Size:
        return size_of(self.layout, self.height)

    @cached_property
    def weight(self) -> float:
        return weight_of(self.layout, self.height)

    @cached_property
    def offsets(self) -> Floats:
        """Of each joint from its parent, at rest."""
        return np.array((self.layout.rest - self.layout.rest[self.layout.parents]) * self.height)

    @cached_property
    def reach(self) -> float:
        """The farthest that any part can be from the hip."""
        return float((self._ancestry @ norm(self.offsets) + self.radii).max())

    @cached_property
    def length(self) -> float:
        """Along its trunk and its neck."""
        return float(norm(self.offsets[self.layout.spine + self.layout.neck[1:]]).sum())

    @cached_property
    def back_end(self) -> int:
        """The row at which its back ends: the spine's, or with only one joint in that, the neck's."""
        return self.layout.spine[-1] or self.layout.neck[-1]

    @cached_property
    def long_axis(self) -> Floats:
        """The direction of its back, at rest."""
        return unit((self.layout.rest[self.back_end] - self.layout.rest[0]) * (0, 1, 1), space.Z)

    @cached_property
    def roll(self) -> float:
        """The radians through which it keels over."""
        if not (count := self.physique.leg_count):
            return 0.0
        sprawls = sum(self.physique.legs[index].sprawl for index in range(count)) / count > tuning.SPRAWLS_FROM
        return tuning.ONTO_ITS_BACK if sprawls else tuning.ONTO_ITS_SIDE

    @cached_property
    def keeling_s(self) -> float:
        return float(
            np.clip(tuning.KEELING_TIME * math.sqrt(2 * self.size.leg / GRAVITY_M_S2), *tuning.KEELING_RANGE_S)
        )

    @cached_property
    def limits(self) -> Floats:
        """By joint, as `joint_limits` gives them."""
        return joint_limits(self.layout, self.physique)

    @cached_property
    def leads(self) -> Ints:
        """The row of each segment's own bone."""
        first = (self.layout.spine + self.layout.neck[1:])[1]
        return np.array([first, *(row for row in np.flatnonzero(self.limits.any(axis=(1, 2))) if row != first)])

    @cached_property
    def segments(self) -> Ints:
        """The one that each joint's bone is in."""
        segments = np.zeros(len(self.offsets), np.intp)
        segments[self.leads] = np.arange(len(self.leads))
        for row, parent in enumerate(self.layout.parents):
            segments[row] = segments[row] or segments[parent]
        return segments

    @cached_property
    def masses(self) -> Floats:
        """By segment."""
        shares = np.bincount(self.segments, mass_shares(self.layout), len(self.leads))
        shares = np.maximum(shares, tuning.LIGHTEST_SEGMENT * shares.max())
        return np.array(shares / shares.sum() * np.clip(self.weight, *tuning.MASS_RANGE_KG))

    @cached_property
    def moments(self) -> Floats:
        extent = np.hypot(norm(self.offsets) + 2 * self.radii, 2 * self.radii)[self.leads]
        gyration = np.maximum(
            extent * math.sqrt(peoples_tuning.MOMENT_FACTOR / 12), tuning.LEAST_GYRATION * self.length
        )
        return np.array(self.masses * gyration**2)

    @cached_property
    def radii(self) -> Floats:
        """By joint."""
        return np.array(np.maximum(self.bone_radii, tuning.THINNEST_RADIUS) * self.height)

    @cached_property
    def solid(self) -> Ints:
        """The rows of the bones that have capsules in a ragdoll."""
        parts = [self.physique.bones[row].part for row in range(len(self.offsets))]
        return np.flatnonzero(self.offsets.any(axis=1) & ~np.isin(parts, _SOFT))

    @cached_property
    def links(self) -> Many[Link]:
        count, on_its_back = len(self.offsets), self.roll == tuning.ONTO_ITS_BACK
        lying = [
            lying_turns(self.layout, self.physique, self.long_axis, side, on_its_back=on_its_back) for side in (1, -1)
        ]
        values = {
            "parent": self.layout.parents,
            "offset": self.offsets,
            "segment": self.segments,
            "is_hinged": np.isin(np.arange(count), self.leads[1:]),
            "mass": np.bincount(self.leads, self.masses / self.masses.sum(), count),
            "axes": joint_axes(self.layout, self.physique).reshape(count, -1),
            "limits": self.limits.reshape(count, -1),
            "lying": np.hstack(lying),
        }
        numbers = np.zeros((count, Link.width))
        for name, value in values.items():
            Link.field_in(numbers, name)[:] = value
        return rows(numbers, Link)

    def positions(self, hip: Floats, rotations: Floats) -> Floats:
        """Every joint of a body with that hip, whose bones have those quaternions."""
        return np.array(hip + self._ancestry @ np.matvec(space.rotation_of(rotations), self.offsets))

    def middles(self, positions: Floats) -> Floats:
        """Each segment's centre of mass, in the plane. It does the same for velocities."""
        return np.array((positions[self.leads, :2] + positions[self.layout.parents[self.leads], :2]) / 2)

    def mean(self, values: Floats) -> Floats:
        """By mass, of a vector for each segment."""
        return np.array(self.masses @ values / self.masses.sum())

    def cores(self, positions: Floats, bones: Ints, radii: Floats) -> Floats:
        """(bone, end, xy): the capsules of those bones. One that stands on the ground ends at its joint."""
        starts, ends = positions[self.layout.parents[bones]], positions[bones]
        too_low = np.maximum(radii - self.layout.rest[bones, 1] * self.height, 0)
        short = np.minimum(too_low / norm(self.offsets[bones]), 1)[:, None]
        return np.stack([starts, ends + (starts - ends) * short], axis=1)[..., :2]

    @cached_property
    def _ancestry(self) -> Floats:
        """1 where the second joint is the first, or is between that and the root."""
        ancestry = np.eye(len(self.offsets))
        for row, parent in enumerate(self.layout.parents):
            ancestry[row] = np.maximum(ancestry[row], ancestry[parent])
        return ancestry
