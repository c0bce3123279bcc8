"""Proxies for the animated actors that something might hit, and what a hit does to them."""

from collections.abc import Callable
from dataclasses import dataclass, fields
from typing import NamedTuple

import numpy as np

from stickstage.kinematics.balance import Upset
from stickstage.kinematics.geometry.plane import TINY, length
from stickstage.kinematics.skeleton import Joint
from stickstage.protocol.codec import Floats, Mask
from stickstage.protocol.columns import BodyPart
from stickstage.protocol.scene.actors import DEFAULT_HEIGHT_M
from stickstage.services.ragdoll import tuning
from stickstage.services.ragdoll.contacts import Kind, Owner
from stickstage.services.ragdoll.space import Space, Thing

_PARTS = {
    BodyPart.HEAD: [Joint.HEAD],
    BodyPart.TRUNK: [Joint.HIP, Joint.NECK, Joint.NECK],
    BodyPart.BELLY: [Joint.HIP],
    BodyPart.LEGS: [Joint.LEFT_KNEE],
}


@dataclass(frozen=True)
class Movers:
    """The ragdolls that are on the move and the loose props, each as a disc."""

    owners: list[Owner]
    centres: Floats
    velocities: Floats
    radii: Floats
    masses: Floats

    def joined(self, others: "Movers") -> "Movers":
        arrays = (np.concatenate([getattr(own, field.name) for own in (self, others)]) for field in fields(self)[1:])
        return Movers(self.owners + others.owners, *arrays)


@dataclass(frozen=True)
class Targets:
    """Every actor, as of the last tick. `afoot` is those who are animated, and `still` those who stand.

    One who is `rising` has proxies only to shove loose props aside. `reach` is how far from its hip any part can be.
    `proxy_on` puts a row's proxy on its bones, and `judge` says what a jolt does to a row's actor.
    """

    joints: Floats
    joint_velocity: Floats
    reach: Floats
    mass: Floats
    afoot: Mask
    rising: Mask
    still: Mask
    proxy_on: Callable[[int], Thing]
    judge: Callable[[int, Floats], Upset]


class Blow(NamedTuple):
    """`jolt` is the velocity that the actor would take on if it and what struck it went on as one."""

    row: int
    by: Owner
    speed: float
    jolt: Floats
    part: BodyPart
    upset: Upset

    @property
    def fells(self) -> bool:
        return self.upset is Upset.FALL

    @property
    def rebounds(self) -> bool:
        """Nothing can push a proxy aside, so one that trapped a jointed body against the ground would burst it."""
        return self.by.kind is Kind.PROP and not self.fells


def actor_mass(height: Floats) -> Floats:
    """A person's, as it counts in a collision. People's weights go more nearly by height squared than cubed."""
    return tuning.COLLIDING_MASS_KG * (height / DEFAULT_HEIGHT_M) ** 2


def at_risk(targets: Targets, movers: Movers) -> Mask:
    """The actors who are within a moment of a mover, unless both are still."""
    speed, hips = length(movers.velocities), targets.joints[:, Joint.HIP]
    reach = targets.reach[:, None] + movers.radii + tuning.PROXY_LEAD_S * speed
    near = length(hips[:, None] - movers.centres) < reach
    stirring = ~targets.still[:, None] | (speed > tuning.REST_M_S)
    is_prop = np.array([owner.kind is Kind.PROP for owner in movers.owners], bool)
    struck: Mask = targets.afoot & (near & stirring).any(axis=1)
    shoving: Mask = targets.rising & (near & is_prop).any(axis=1)
    return struck | shoving


def carry_proxies(space: Space, wanted: Mask, targets: Targets) -> None:
    """Each starts the tick on its bones, and moves as they last did."""
    things = space.things[Kind.PROXY]
    for row in [row for row in things if not wanted[row]]:
        space.remove(Owner(Kind.PROXY, row))
    for row in np.flatnonzero(wanted).tolist():
        proxy = targets.proxy_on(row)
        if row not in things:
            space.add(Owner(Kind.PROXY, row), proxy, may_be_leant_on=targets.rising[row])


class Referee:
    """Judges each hit of one tick as it begins."""

    def __init__(self, targets: Targets, movers: Movers) -> None:
        self.blows: list[Blow] = []
        self._targets, self._movers = targets, movers
        self._index = {owner: index for index, owner in enumerate(movers.owners)}

    def judge(self, row: int, other: Owner) -> bool:
        """Whether the proxy is to stop the other. Ragdolls at rest are not even noticed."""
        if other not in self._index:
            return False
        if self._targets.rising[row]:
            return other.kind is Kind.PROP
        mass, velocity = self._movers.masses[self._index[other]], self._movers.velocities[self._index[other]]
        if other.kind is not Kind.PROP and self._is_flying_off(row, other):
            return False
        closing = velocity - self._targets.joint_velocity[row, Joint.HIP]
        # Only the other's own motion hurts, so that walking into a box does not count as being hit by one.
        speed = float(length(velocity))
        own = velocity * np.clip(closing @ velocity / max(speed**2, TINY), 0, tuning.HEAD_ON_FACTOR)
        jolt = own * mass / (mass + self._targets.mass[row])
        part = _part_at(self._targets.joints[row], self._movers.centres[self._index[other]])
        blow = Blow(row, other, float(length(closing)), jolt, part, self._targets.judge(row, jolt))
        self.blows.append(blow)
        return blow.rebounds

    def _is_flying_off(self, row: int, other: Owner) -> bool:
        """Whether a body is going away from the actor, and so only brushes it, as one that it has just struck does."""
        index = self._index[other]
        (across, up), away = (
            self._movers.velocities[index],
            self._movers.centres[index] - self._targets.joints[row, Joint.HIP],
        )
        return bool(across * away[0] > 0 and abs(across) > max(-up, tuning.REST_M_S))


def _part_at(joints: Floats, point: Floats) -> BodyPart:
    """The part of a body that is nearest to a point."""
    return min(_PARTS, key=lambda part: float(length(joints[_PARTS[part]].mean(axis=0) - point)))
