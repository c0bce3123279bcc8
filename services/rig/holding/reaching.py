"""Moves palms of solved bodies, by bending their arms."""

import math
from typing import NamedTuple

from stickstage.kinematics.body.layout import ArmRows
from stickstage.kinematics.compiling.jit import compiled, kernel
from stickstage.kinematics.compiling.records import Many, Pair, Record
from stickstage.kinematics.solver.build import Build
from stickstage.kinematics.solver.controls import Controls
from stickstage.kinematics.solver.ground import Ground, at_depth, way_out
from stickstage.kinematics.solver.rigging import Body, Rigging, place
from stickstage.kinematics.solver.rotations import Quat, arc, inverse, rotate
from stickstage.kinematics.solver.scalars import arccos
from stickstage.kinematics.solver.side_view import Shown
from stickstage.kinematics.solver.solve import reach_for, set_arm_line
from stickstage.kinematics.solver.vectors import DOWN, Vec3, length, mix, unit
from stickstage.services.rig.gripping import PALM
from stickstage.services.rig.posing.inertia import Inertia, follow_with_arms, is_catching_up

PASSES = 3
SNAP = 0.2  # a little more than the rig allows an arm, so that what it has let pass is not held back here


class HandAdjustment(Record):
    """As in a Reach."""

    shift: Vec3
    fingers: Vec3


class Adjustment(Record):
    """Of one actor. Its arms have an `inertia` of their own here, since the rig's is spent before holds move them."""

    row: int
    rigging: int
    hands: Pair[HandAdjustment]
    inertia: Inertia
    is_catching_up: bool


class Bodies(NamedTuple):
    """A row of each for every actor."""

    builds: Many[Build]
    shown: Many[Shown]
    positions: Many[Many[Vec3]]
    rotations: Many[Many[Quat]]


@kernel
def adjust_all(adjustments: Many[Adjustment], bodies: Bodies, riggings: Many[Rigging], ground: Ground) -> None:
    for index in range(len(adjustments)):
        own = adjustments[index]
        build = bodies.builds[own.row]
        body = Body(riggings[own.rigging], build.height, bodies.positions[own.row], bodies.rotations[own.row], 0.0)
        own_ground = at_depth(ground, -body.positions[0].z)
        for side in range(2):
            if length(own.hands[side].shift) + length(own.hands[side].fingers) > 0:
                _adjust(body, side, own.hands[side], build.elbow_flags[side], own_ground)
        follow_with_arms(body, own_ground, own.inertia, SNAP)
        shown = bodies.shown[own.row]
        for side in range(0 if shown.is_down else 2):  # a fall starts from this pose, and ends in it
            _restate_arm(body, build, shown.latest, side)
        own.is_catching_up = is_catching_up(own.inertia)


@compiled
def _adjust(body: Body, side: int, adjustment: HandAdjustment, flag: float, ground: Ground) -> None:
    """The hand first goes round with its forearm. It is then turned as asked, and out of the ground."""
    arm, at = body.rigging.arms[side], body.positions
    palm = mix(at[arm.wrist], at[arm.hand], PALM) + adjustment.shift
    on_forearm = inverse(body.rotations[arm.wrist]) * body.rotations[arm.hand]
    for _ in range(PASSES):
        _put_palm(body, arm, palm, flag)
        place(body, arm.hand, body.rotations[arm.wrist] * on_forearm)

    _turn_hand(body, arm, _fingers(body, arm) * (1 - length(adjustment.fingers)) + adjustment.fingers)
    _put_palm(body, arm, palm, flag)
    for _ in range(PASSES):
        _turn_hand(body, arm, at[arm.hand] - at[arm.wrist] + way_out(ground, at[arm.hand], at[arm.wrist]) * 2.0)
        _put_palm(body, arm, palm, flag)


@compiled
def _put_palm(body: Body, arm: ArmRows, palm: Vec3, flag: float) -> None:
    """As near as the arm reaches, without turning the hand. The whole arm swings first, so its elbow cannot flip."""
    at = body.positions
    wrist, shoulder = palm - (at[arm.hand] - at[arm.wrist]) * PALM, at[arm.shoulder]
    swing = arc(unit(at[arm.wrist] - shoulder, DOWN), unit(wrist - shoulder, DOWN))
    place(body, arm.elbow, swing * body.rotations[arm.elbow])
    reach_for(body, arm.elbow, arm.wrist, wrist, flag)
    place(body, arm.hand, body.rotations[arm.hand])


@compiled
def _restate_arm(body: Body, build: Build, controls: Controls, side: int) -> None:
    """Gives `controls` that arm as the body now has it."""
    arm = body.rigging.arms[side]
    to_wrist = body.positions[arm.wrist] - body.positions[arm.shoulder]
    upper = body.rotations[arm.elbow] * inverse(body.rigging.bones[arm.elbow].hanging)
    set_arm_line(controls, side, arc(rotate(upper, DOWN), unit(to_wrist, DOWN)) * upper)
    controls.arms[side].fold = math.copysign(2 * arccos(length(to_wrist) / build.arm), controls.arms[side].fold)


@compiled
def _fingers(body: Body, arm: ArmRows) -> Vec3:
    return unit(body.positions[arm.hand] - body.positions[arm.wrist], DOWN)


@compiled
def _turn_hand(body: Body, arm: ArmRows, towards: Vec3) -> None:
    fingers = _fingers(body, arm)
    place(body, arm.hand, arc(fingers, unit(towards, fingers)) * body.rotations[arm.hand])
