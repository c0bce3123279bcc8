"""Moves palms of solved bodies, by bending their arms."""

from typing import NamedTuple

from stickstage.kinematics.body.layout import ArmRows
from stickstage.kinematics.compiling.jit import compiled, kernel
from stickstage.kinematics.compiling.records import Many, Record
from stickstage.kinematics.solver.build import Build
from stickstage.kinematics.solver.ground import Ground, at_depth, way_out
from stickstage.kinematics.solver.rigging import Body, Rigging, place, place_all
from stickstage.kinematics.solver.rotations import Quat, arc, inverse
from stickstage.kinematics.solver.solve import reach_for
from stickstage.kinematics.solver.vectors import DOWN, Vec3, length, mix, unit
from stickstage.services.rig.gripping import PALM

PASSES = 3


class Adjustment(Record):
    """Of one hand. `shift` and `fingers` are as in a Reach."""

    row: int
    rigging: int
    side: int
    shift: Vec3
    fingers: Vec3


class Bodies(NamedTuple):
    """A row of each for every actor."""

    builds: Many[Build]
    positions: Many[Many[Vec3]]
    rotations: Many[Many[Quat]]


@kernel
def adjust_all(adjustments: Many[Adjustment], bodies: Bodies, riggings: Many[Rigging], ground: Ground) -> None:
    for index in range(len(adjustments)):
        own = adjustments[index]
        build = bodies.builds[own.row]
        body = Body(riggings[own.rigging], build.height, bodies.positions[own.row], bodies.rotations[own.row], 0.0)
        _adjust(body, own, build.elbow_flags[own.side], at_depth(ground, -body.positions[0].z))
        place_all(body)


@compiled
def _adjust(body: Body, adjustment: Adjustment, flag: float, ground: Ground) -> None:
    """The hand first goes round with its forearm. It is then turned as asked, and out of the ground."""
    arm, at = body.rigging.arms[adjustment.side], body.positions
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
    """As near as the arm reaches, without turning the hand."""
    to_palm = (body.positions[arm.hand] - body.positions[arm.wrist]) * PALM
    reach_for(body, arm.elbow, arm.wrist, palm - to_palm, flag)
    place(body, arm.hand, body.rotations[arm.hand])


@compiled
def _fingers(body: Body, arm: ArmRows) -> Vec3:
    return unit(body.positions[arm.hand] - body.positions[arm.wrist], DOWN)


@compiled
def _turn_hand(body: Body, arm: ArmRows, towards: Vec3) -> None:
    fingers = _fingers(body, arm)
    place(body, arm.hand, arc(fingers, unit(towards, fingers)) * body.rotations[arm.hand])
