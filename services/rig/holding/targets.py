"""Where on the stage each kind of handhold is, in this tick."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from stickstage.kinematics.compiling.records import rows
from stickstage.kinematics.geometry.curves import lerp
from stickstage.kinematics.geometry.space import Y, about_z, norm, rejected, unit
from stickstage.kinematics.solver.build import BUILD, Build
from stickstage.protocol import columns as c
from stickstage.protocol.codec import Floats
from stickstage.protocol.columns import Column
from stickstage.protocol.records.acting import PropPoses
from stickstage.protocol.records.holds import AtPlace, Clasp, Handhold, OnBody, OnProp
from stickstage.protocol.tables import PROPS
from stickstage.protocol.world import World
from stickstage.services.rig.builds import Riggings
from stickstage.services.rig.gripping import PALM
from stickstage.services.rig.retargeting.laden import held_span

CLASPING_REACH = 0.985  # of an arm: two hands meet where neither elbow is locked
CLASP_PASSES = 6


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

    def within(self, point: Floats, metres: float) -> Floats:
        """The nearest place to a point that is no further than that from the shoulder."""
        offset = point - self.shoulder
        return self.shoulder + offset * (metres / max(float(norm(offset)), metres))


@dataclass
class Targets:
    """`columns` are those that have just been solved, and `pose_props` gives PROP_POSES for them."""

    world: World
    columns: Mapping[Column, Floats]
    riggings: Riggings
    pose_props: Callable[[], Floats]

    def arm(self, row: int, side: int) -> Arm:
        shoulder, _, wrist, tip = self.columns[c.BODY][row, self.riggings.arms[row, side]]
        return Arm(shoulder, lerp(wrist, tip, np.array(PALM)), unit(tip - wrist), self._build(row).arm)

    def find(self, row: int, side: int, handhold: Handhold) -> Target:
        """For that hand of the actor in that row."""
        match handhold:
            case Clasp():
                return _meeting(self.arm(row, side), self.arm(self.world.rows[handhold.other], handhold.hand))
            case OnBody():
                palm = self._on_body(handhold)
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
        return leftward * (0.5 - side) * held_span(span, build.half_shoulders, build.arm)

    def _on_prop(self, handhold: OnProp) -> Floats:
        index = list(self.world.records(PROPS)).index(handhold.other)
        middle = np.array([*self._props.middle[index], -self._props.depth[index]])
        return middle + about_z(self._props.angle[index]) @ (*handhold.point, 0.0)

    def _on_body(self, handhold: OnBody) -> Floats:
        row = self.world.rows[handhold.other]
        layout, build = self.riggings.layouts[self.riggings.of_actors[row]], self._build(row)
        chain, radius = {
            "spine": (layout.spine, build.torso_radius),
            "arm": (layout.arms[handhold.side][:3], build.arm_radius),
            "leg": (layout.legs[handhold.side][:3], build.knee_radius),
        }[handhold.part]
        joints, place = self.columns[c.BODY][row, list(chain)], handhold.share * (len(chain) - 1)
        bone = min(int(place), len(chain) - 2)
        start, end = joints[bone], joints[bone + 1]
        outward = unit(rejected(np.array(handhold.towards), unit(end - start)), np.zeros(3))
        return lerp(start, end, np.array(place - bone)) + outward * radius


def _meeting(one: Arm, other: Arm) -> Target:
    """Midway between two palms, or as near to that as both reach. Either of the two finds the same."""
    palm = (one.palm + other.palm) / 2
    for _ in range(CLASP_PASSES):
        palm = palm + sum(arm.within(palm, CLASPING_REACH * arm.length) - palm for arm in (one, other))
    return Target(palm, unit(one.fingers + other.fingers, -Y))
