"""Where on the stage each kind of handhold is, in this tick."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from stickstage.kinematics.body.layout import Layout
from stickstage.kinematics.compiling.records import rows
from stickstage.kinematics.geometry.curves import lerp, smoothstep
from stickstage.kinematics.geometry.space import TINY, Y, about_z, norm, rejected, rotation_of, square_to, unit
from stickstage.kinematics.skeleton import Bone
from stickstage.kinematics.solver.build import BUILD, Build
from stickstage.protocol import columns as c
from stickstage.protocol.codec import Floats
from stickstage.protocol.columns import Column
from stickstage.protocol.records.acting import PropPoses
from stickstage.protocol.records.holds import AtMouth, AtPlace, Clasp, Handhold, OnBody, OnProp
from stickstage.protocol.tables import PROPS
from stickstage.protocol.world import World
from stickstage.services.rig.builds import Riggings
from stickstage.services.rig.gripping import PALM
from stickstage.services.rig.retargeting.laden import held_span

CLASPING_REACH = 0.985  # of an arm: two hands meet where neither elbow is locked
SLIDING_PASSES = 6
SLIDES_FROM = 0.92  # of an arm, for a hand on a body
STRETCHES_WITHIN = 0.1  # of their two arms: hands that have less than this to spare point at each other
HANGING_SAG = 0.6  # of an arm, from midway between the palms
MOUTH = np.array([0.0, -0.45, 0.8])  # from the head's middle, in its radii, as it faces the viewer


class Target(NamedTuple):
    """Where a palm goes, and the way that the fingers are to point, which is zero if they are left as they are."""

    palm: Floats
    fingers: Floats


class Arm(NamedTuple):
    """As it has been solved, before any hold moves it."""

    shoulder: Floats
    palm: Floats
    fingers: Floats
    length: float  # from the shoulder to the wrist
    to_palm: float  # and on from there

    def within(self, point: Floats, metres: float) -> Floats:
        """The nearest place to a point that is no further than that from the shoulder."""
        return _within(point, self.shoulder, metres)

    def on_way_to(self, point: Floats, share: float) -> Floats:
        """Where the palm is, so far on its way to a point. It goes round the shoulder, and not through it."""
        start, end, part = self.palm - self.shoulder, point - self.shoulder, np.array(share)
        return self.shoulder + unit(lerp(start, end, part)) * lerp(norm(start), norm(end), part)


@dataclass
class Targets:
    """`columns` are those that have just been solved, and `pose_props` gives PROP_POSES for them."""

    world: World
    columns: Mapping[Column, Floats]
    riggings: Riggings
    pose_props: Callable[[], Floats]

    def arm(self, row: int, side: int) -> Arm:
        shoulder, _, wrist, tip = self.columns[c.BODY][row, self.riggings.arms[row, side]]
        build = self._build(row)
        return Arm(shoulder, lerp(wrist, tip, np.array(PALM)), unit(tip - wrist), build.arm, PALM * build.hand)

    def find(self, row: int, side: int, handhold: Handhold) -> Target:
        """For that hand of the actor in that row."""
        match handhold:
            case Clasp():
                hands = sorted([(row, side), (self.world.rows[handhold.other], handhold.hand)])
                return _meeting([self.arm(*hand) for hand in hands], hang=handhold.hang)[hands.index((row, side))]
            case AtMouth():
                palm = self._at_mouth(row, side, handhold)
            case OnBody():
                palm = self._on_body(handhold, self.arm(row, side))
            case OnProp():
                palm = self._on_prop(handhold) + self._aside(row, side, handhold.span)
            case AtPlace():
                palm = handhold.place + self._aside(row, side, handhold.span)
        return Target(palm, np.zeros(3))

    @cached_property
    def _props(self) -> PropPoses:
        return PropPoses(self.pose_props())

    def _build(self, row: int) -> Build:
        return rows(self.world[BUILD], Build)[row]

    def _aside(self, row: int, side: int, span: float) -> Floats:
        """From the middle between two hands that are so far apart, to the one on that side."""
        build, yaw = self._build(row), self.columns[c.YAW][row]
        leftward = np.array([np.cos(yaw), 0.0, -np.sin(yaw)])
        aside: Floats = leftward * (0.5 - side) * held_span(span, build.half_shoulders, build.arm)
        return aside

    def _on_prop(self, handhold: OnProp) -> Floats:
        index = list(self.world.records(PROPS)).index(handhold.other)
        middle = np.array([*self._props.middle[index], -self._props.depth[index]])
        point: Floats = middle + about_z(self._props.angle[index]) @ (*handhold.point, 0.0)
        return point

    def _at_mouth(self, row: int, side: int, handhold: AtMouth) -> Floats:
        """A held prop is as near to the viewer as the palm is."""
        build, (neck, crown) = self._build(row), self.columns[c.BODY][row, self.riggings.head[row]]
        head = rotation_of(self.columns[c.ROTATIONS][row, self.riggings.head[row, 1]])
        mouth = neck + unit(crown - neck) * build.head_centre + head @ MOUTH * build.head_radius
        palm, bite = self.arm(row, side).palm, self._on_prop(OnProp(handhold.other, (0.0, handhold.up)))
        return np.array([*(palm + mouth - bite)[:2], palm[2]])

    def _radius(self, row: int, bone: Bone) -> float:
        return float(self.world[c.BONE_RADIUS][row, bone])

    def _part(self, row: int, layout: Layout, handhold: OnBody) -> tuple[Sequence[int], float]:
        """The joints along it, and half its thickness."""
        match handhold.part:
            case "arm":
                return layout.arms[handhold.side][:3], self._build(row).arm_radius
            case "leg":
                return layout.legs[handhold.side][:3], self._build(row).knee_radius
            case "neck":
                return layout.neck, self._radius(row, Bone.HEAD)
        return layout.spine if len(layout.spine) > 1 else layout.neck, self._radius(row, Bone.TORSO)

    def _on_body(self, handhold: OnBody, arm: Arm) -> Floats:
        """A hand that cannot reach its place slides along the spine, or along that bone of a limb, until it can."""
        row = self.world.rows[handhold.other]
        layout = self.riggings.layouts[self.riggings.of_actors[row]]
        if handhold.part == "head":
            head: Floats = self.columns[c.BODY][row, layout.neck[-1]]
            return head + unit(np.array(handhold.towards)) * self._radius(row, Bone.HEAD)
        chain, radius = self._part(row, layout, handhold)
        joints, bones = self.columns[c.BODY][row, list(chain)], len(chain) - 1
        place = handhold.share * bones
        first = min(int(place), bones - 1)
        ends = (0, bones) if handhold.part == "spine" else (first, first + 1)
        for _ in range(SLIDING_PASSES):
            index = min(int(place), ends[1] - 1)
            bone = joints[index + 1] - joints[index]
            outward = unit(rejected(np.array(handhold.towards), unit(bone)), np.zeros(3))
            skin: Floats = joints[index] + bone * (place - index) + outward * radius
            if not (slide := (arm.within(skin, SLIDES_FROM * arm.length) - skin) @ bone / (bone @ bone)):
                break
            place = min(max(place + slide, ends[0]), ends[1])
        return skin


def _meeting(arms: list[Arm], *, hang: bool) -> list[Target]:
    """For each of two arms: midway between their palms, or as near to that as both reach.

    The two hands point one way, unless they meet only if each is stretched out along its own arm.
    """
    shared = -Y if hang else unit(arms[0].fingers + arms[1].fingers, -Y)
    wanted = (arms[0].palm + arms[1].palm - Y * hang * HANGING_SAG * (arms[0].length + arms[1].length)) / 2
    between = arms[1].shoulder - arms[0].shoulder
    spare = CLASPING_REACH * (arms[0].length + arms[1].length) - norm(between)
    stretch = smoothstep(1 - spare / (STRETCHES_WITHIN * (arms[0].length + arms[1].length)))
    fingers = [unit(lerp(shared, unit(way * between), stretch)) for way in (1, -1)]
    centres = [arm.shoulder + way * arm.to_palm for arm, way in zip(arms, fingers, strict=True)]
    palm = _in_both_balls(wanted, centres, [CLASPING_REACH * arm.length for arm in arms])
    return [Target(palm, own) for own in fingers]


def _in_both_balls(point: Floats, centres: list[Floats], radii: list[float]) -> Floats:
    """The nearest place to a point that is in two balls. If they do not meet, it is between them."""
    for own in range(2):
        nearest = _within(point, centres[own], radii[own])
        if norm(nearest - centres[1 - own]) <= radii[1 - own]:
            return nearest
    axis, distance = unit(centres[1] - centres[0]), max(float(norm(centres[1] - centres[0])), TINY)
    along = (distance**2 + radii[0] ** 2 - radii[1] ** 2) / (2 * distance)
    rim = math.sqrt(max(radii[0] ** 2 - along**2, 0.0))
    return centres[0] + axis * along + square_to(point - centres[0], axis) * rim


def _within(point: Floats, centre: Floats, radius: float) -> Floats:
    offset = point - centre
    return centre + offset * (radius / max(float(norm(offset)), radius))
