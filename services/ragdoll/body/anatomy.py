"""The segments of an actor's side view, with the sizes of its figure and the masses and ranges of its skeleton."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from itertools import pairwise
from typing import NamedTuple, Self

import numpy as np

from stickstage.kinematics.body.layout import Layout
from stickstage.kinematics.geometry.plane import length, vector
from stickstage.kinematics.skeleton import Bone
from stickstage.kinematics.solver.build import Build, Offset
from stickstage.kinematics.solver.side_view import (
    BELLY,
    CHEST,
    FEET,
    FOREARMS,
    HANDS,
    HEAD,
    PELVIS,
    SEGMENTS,
    SHINS,
    THIGHS,
    UPPER_ARMS,
)
from stickstage.protocol.codec import Floats
from stickstage.protocol.scene.actors import DEFAULT_HEIGHT_M
from stickstage.services.ragdoll import tuning
from stickstage.services.ragdoll.poses.linkage import Link, Linkage, Probe
from stickstage.services.ragdoll.space import ANGLE, POSITION

SPINE = [PELVIS, BELLY, CHEST]

_LIMBS = [
    chain
    for side in range(2)
    for chain in (
        (CHEST, UPPER_ARMS[side], FOREARMS[side], HANDS[side]),
        (PELVIS, THIGHS[side], SHINS[side], FEET[side]),
    )
]
_PARENT_OF = {child: parent for chain in ((PELVIS, *SPINE, HEAD), *_LIMBS) for parent, child in pairwise(chain)}
PARENTS = np.array([_PARENT_OF[segment] for segment in range(SEGMENTS)])
"""The pelvis is its own."""

_ANCESTRY = np.eye(SEGMENTS)  # 1 where the second segment is the first, or is between that and the hip
for _segment, _parent in enumerate(PARENTS):
    _ANCESTRY[_segment] = np.maximum(_ANCESTRY[_segment], _ANCESTRY[_parent])


Sides = float | tuple[float, float]
"""One value for both sides, or the left and the right."""


def by_segment(spine: float, head: float, arm: Sequence[Sides], leg: Sequence[Sides]) -> Floats:
    """A value for each segment. A limb's three are from its base outwards."""
    values = np.zeros(SEGMENTS)
    values[SPINE], values[HEAD] = spine, head
    for segments, value in zip((UPPER_ARMS, FOREARMS, HANDS, THIGHS, SHINS, FEET), (*arm, *leg), strict=True):
        values[list(segments)] = value
    return values


_MOBILITY = by_segment(spine=2.5, head=12.0, arm=(25.0, 50.0, 150.0), leg=(8.0, 20.0, 80.0))  # as in Link


@dataclass(frozen=True)
class Anatomy:
    """By segment, in metres, kilograms and radians. Places are at rest and from the segment's start, with x ahead.

    Several are `stacked` by giving every field a first axis.
    """

    anchors: Floats  # where it starts, from its parent's start
    centres: Floats  # of mass
    cores: Floats  # the two ends of its capsule's core
    radii: Floats
    masses: Floats
    moments: Floats
    limits: Floats  # its least and greatest bend
    scale: Floats  # the actor's height over the usual
    leg: Floats
    linkage: Floats  # the numbers of a Linkage

    @classmethod
    def stacked(cls, anatomies: Sequence[Self]) -> Self:
        return cls(*(np.array([getattr(own, field.name) for own in anatomies]) for field in fields(cls)))

    def mean(self, values: Floats) -> Floats:
        """By mass, of a vector for each segment."""
        weights = self.masses / self.masses.sum(axis=-1, keepdims=True)
        mean: Floats = (weights[..., None, :] @ values)[..., 0, :]
        return mean

    def starts(self, states: Floats) -> Floats:
        """Where each segment starts."""
        return states[..., POSITION] - turned(self.centres, states[..., ANGLE])

    def slack_linkage(self) -> Floats:
        """`linkage` with the ankles of a slack ragdoll. Getting up with those, a foot could stay folded under."""
        linkage = self.linkage.copy()
        for foot in FEET:
            Linkage.field_in(linkage, "links", foot, "most")[...] += tuning.ANKLE_SLACK
        return linkage

    def widened(self, turns: Floats) -> Floats:
        """The limits, each stretched as far as takes in the pose with these turns."""
        bends = bends_of(turns)
        return np.stack([np.minimum(self.limits[..., 0], bends), np.maximum(self.limits[..., 1], bends)], axis=-1)


def turned(offsets: Floats, turns: Floats) -> Floats:
    """Offsets at rest, once their segments have those turns."""
    x, y, cosine, sine = offsets[..., 0], offsets[..., 1], np.cos(turns), np.sin(turns)
    return vector(x * cosine + y * sine, y * cosine - x * sine)


def swept(offsets: Floats, rates: Floats) -> Floats:
    """The velocities of the ends of offsets that turn at those rates."""
    return vector(offsets[..., 1] * rates, -offsets[..., 0] * rates)


def summed_outwards(vectors: Floats) -> Floats:
    """For each segment, the sum of its own vector and those of the segments between it and the hip."""
    sums: Floats = _ANCESTRY @ vectors
    return sums


def bends_of(turns: Floats) -> Floats:
    """Each segment's turn less its parent's. It does the same for rates."""
    return turns - turns[..., PARENTS]


def own_frame(states: Floats, way: Floats | float) -> Floats:
    """States on the stage as they are for a body that faces `way`, or the other way round."""
    one = np.ones_like(way)
    signs: Floats = np.stack([way, one, np.negative(way)] * 2, axis=-1)
    return states * signs[..., None, :]


class _Piece(NamedTuple):
    """One segment. `rows` are the skeleton's bones in it, the first of which has its range."""

    reach: tuple[float, float]
    radius: float
    rows: list[int]
    flag: float = 1.0  # -1 if it bends the other way


def measure(layout: Layout, build: Build, bone_radius: Floats) -> Anatomy:
    """`bone_radius` is the actor's value in that column."""
    scale, pieces = build.height / DEFAULT_HEIGHT_M, _pieces(layout, build, bone_radius)
    reaches = np.array([piece.reach for piece in pieces])
    radii = np.maximum([piece.radius for piece in pieces], tuning.THINNEST_RADIUS_M * scale)
    anchors = reaches[PARENTS]
    anchors[[PELVIS, *THIGHS]] = 0

    cores = np.stack([np.zeros_like(reaches), reaches], axis=1)
    cores[[HEAD, *HANDS], 0] = reaches[[HEAD, *HANDS]]  # balls
    for shin, foot in zip(SHINS, FEET, strict=True):  # a standing one touches the ground with its soles only
        cores[shin, 1, 1] += max(radii[shin] - build.ankle_height, 0)
        cores[foot] = vector(np.array([-build.heel, build.toe]), radii[foot] - build.ankle_height)
    centres = reaches / 2
    centres[HEAD] = reaches[HEAD]

    masses, limits = _masses(layout, pieces), _limits(layout, pieces)
    extent = np.hypot(length(cores[:, 1] - cores[:, 0]) + 2 * radii, 2 * radii)
    gyration = np.maximum(extent * np.sqrt(tuning.MOMENT_FACTOR / 12), tuning.LEAST_GYRATION_M * scale)
    linkage = _linkage(build, anchors, cores, radii, limits)
    return Anatomy(
        anchors,
        centres,
        cores,
        radii,
        masses,
        masses * gyration**2,
        limits,
        np.array(scale),
        np.array(build.leg),
        linkage,
    )


def _pieces(layout: Layout, build: Build, bone_radius: Floats) -> list[_Piece]:
    pieces = dict.fromkeys(SPINE, _Piece((0, build.torso / len(SPINE)), build.torso_radius, []))
    pieces[HEAD] = _Piece((0, build.head_centre), build.head_radius, layout.neck[1:])
    upper_arm, thigh = bone_radius[[Bone.LEFT_UPPER_ARM, Bone.LEFT_UPPER_LEG]]
    for side, (arm, leg) in enumerate(zip(layout.arms, layout.legs, strict=True)):
        elbow, knee = build.elbow_flags[side], build.knee_flags[side]
        pieces[UPPER_ARMS[side]] = _Piece((0, -build.upper_arm), upper_arm, [arm.elbow])
        pieces[FOREARMS[side]] = _Piece((0, build.upper_arm - build.arm), build.arm_radius, [arm.wrist], elbow)
        pieces[HANDS[side]] = _Piece((0, -build.hand), 0.0, [arm.hand])
        pieces[THIGHS[side]] = _Piece((0, -build.thigh), thigh, [leg.knee])
        pieces[SHINS[side]] = _Piece((0, build.thigh - build.leg), build.knee_radius, [leg.ankle], knee)
        pieces[FEET[side]] = _Piece((build.ball, -build.ankle_height), 0.0, [leg.ball, leg.heel, leg.toe])
    return [pieces[segment] for segment in range(SEGMENTS)]


def _masses(layout: Layout, pieces: list[_Piece]) -> Floats:
    own = np.array([joint.mass for joint in layout.skeleton.joints.values()])
    shares = np.array([own[piece.rows].sum() for piece in pieces])
    below = np.cumsum([0, *own[layout.spine[1:]]])
    shares[SPINE] = np.diff(np.interp(np.linspace(0, 1, len(SPINE) + 1), np.linspace(0, 1, len(below)), below))
    masses: Floats = np.clip(tuning.BODY_MASS_KG * shares / (shares.sum() or 1.0), *tuning.PART_MASS_RANGE_KG)
    return masses


def _limits(layout: Layout, pieces: list[_Piece]) -> Floats:
    own = np.radians([joint.bend for joint in layout.skeleton.joints.values()])
    limits = np.array([np.sort(own[piece.rows[:1]].sum(axis=0) * piece.flag) for piece in pieces])
    limits[HEAD] = own[layout.neck[1:]].sum(axis=0)
    limits[SPINE[1:]] = own[layout.spine[1:]].sum(axis=0) / (len(SPINE) - 1)
    return limits


def _linkage(build: Build, anchors: Floats, cores: Floats, radii: Floats, limits: Floats) -> Floats:
    numbers = np.zeros(Linkage.width)
    links = Linkage.field_in(numbers, "links").reshape(SEGMENTS, Link.width)
    values = {"parent": PARENTS, "anchor": anchors, "least": limits[:, 0], "most": limits[:, 1], "mobility": _MOBILITY}
    for name, value in values.items():
        Link.field_in(links, name)[:] = value
    links[PELVIS, Link.fields["least"].offset], links[PELVIS, Link.fields["most"].offset] = -np.inf, np.inf

    probes: list[tuple[float, ...]] = [(PELVIS, 0.0, 0.0, radii[PELVIS])]
    for segment in range(SEGMENTS):
        if segment in (*UPPER_ARMS, *FOREARMS, *THIGHS, *SHINS):  # or it could lie across a stair's edge
            probes.append((segment, *cores[segment].mean(axis=0), radii[segment]))
        if segment in FEET:
            sole = (Offset(ahead, -build.ankle_height) for ahead in (-build.heel, build.ball, build.toe))
            probes += [(segment, *point, 0.0) for point in sole]
        else:
            probes.append((segment, *cores[segment, 1], radii[segment]))
    Linkage.field_in(numbers, "probe_count")[...] = len(probes)
    Linkage.field_in(numbers, "probes").reshape(-1, Probe.width)[: len(probes)] = probes
    return numbers
