"""Keeps the feet where a clip has left them, if the gait sets off before they have stepped back.

A blend steps the feet to the gait's by the clock. The gait takes no notice of that, and would stand on a foot that the
blend is moving. So the blend hands each foot's gap to a lock, which holds it until the gait lifts that foot.
"""

import math

from stickstage.kinematics.compiling.jit import compiled
from stickstage.kinematics.compiling.records import Record
from stickstage.kinematics.solver.controls import Foot
from stickstage.kinematics.solver.feet import roll_shift, sole_offset
from stickstage.kinematics.solver.footing import hip_ceiling
from stickstage.kinematics.solver.ground import floor
from stickstage.kinematics.solver.rigging import outward
from stickstage.kinematics.solver.rotations import about_y, rotate
from stickstage.kinematics.solver.scalars import arch, clamp, smoothstep
from stickstage.kinematics.solver.solve import to_left_hip
from stickstage.kinematics.solver.vectors import UP, Vec3, at_height, length, level
from stickstage.services.rig.posing.keys import Performer

FURTHEST = 0.4  # of a leg, from the gait's foot. One that is further off, or higher, is not standing anywhere.
HIGHEST = 0.15  # of a leg, above the ground
ALOFT_M = 0.002
STILL = 0.002  # of a leg: a foot that has so little to settle does not slide
SETTLING_S = 0.15
RELEASE_S = 0.13  # less than the quickest swing of a foot
OWN_STEP_S = 0.24
OWN_STEP_LIFT = 0.3  # of how far the foot goes
STRAIGHT_LEG = 0.985  # of its length


class FootLock(Record):
    """How a foot differs from the gait's. It is turned about one fixed point, so whatever is still stays still."""

    is_on: bool
    pivot: Vec3
    turn: float
    shift: Vec3
    unsettled: Foot  # what it has besides, such as a raised heel, which it gives up at once
    settled: float  # from 0 to 1
    released: float  # likewise
    steps_itself: bool  # the gait has come to a stand without lifting it


@compiled
def can_lock(actor: Performer, side: int, gap: Foot) -> bool:
    """Whether a foot that has this gap from the actor's is near to that, and to the ground."""
    shift, leg = _along_the_ground(actor, actor.controls.feet[side], gap), actor.build.leg
    return length(shift) < FURTHEST * leg and abs(gap.ankle.y - shift.y) < HIGHEST * leg


@compiled
def lock(actor: Performer, side: int, own: FootLock) -> None:
    """Turns on a lock whose `unsettled` is the foot's whole gap."""
    foot, gap = actor.controls.feet[side], own.unsettled
    own.pivot, own.turn, own.shift = foot.ankle, gap.yaw, _along_the_ground(actor, foot, gap)
    gap.ankle, gap.yaw = gap.ankle - own.shift, 0.0
    own.is_on, own.settled, own.released, own.steps_itself = True, 0.0, 0.0, False


@compiled
def advance(actor: Performer, side: int, own: FootLock, may_step: bool, seconds: float) -> None:
    """Once the actor's controls are the gait's. A foot that `may_step` does not wait to be lifted."""
    if own.released == 0:
        own.steps_itself = may_step
    if own.released > 0 or may_step or _is_aloft(actor, actor.controls.feet[side]):
        own.released += seconds / (OWN_STEP_S if own.steps_itself else RELEASE_S)
    own.settled += seconds / SETTLING_S
    own.is_on = own.released < 1 or own.settled < 1


@compiled
def apply(actor: Performer, side: int, own: FootLock) -> None:
    """Moves the foot to where its lock has it, and lowers the hip as far as that leg then needs."""
    controls, leg = actor.controls, actor.build.leg
    foot, held, left = controls.feet[side], 1 - smoothstep(own.released), 1 - smoothstep(own.settled)
    ankle = own.pivot + rotate(about_y(own.turn * held), foot.ankle - own.pivot) + own.shift * held
    if own.steps_itself:
        ankle += UP * (OWN_STEP_LIFT * length(own.shift) * arch(min(own.released, 1.0)))
    ankle += own.unsettled.ankle * left

    joint = controls.hip + to_left_hip(actor.build, controls) * outward(side)
    reach = max(length(foot.ankle - joint), STRAIGHT_LEG * leg)
    controls.hip -= UP * clamp(joint.y - hip_ceiling(joint, ankle, reach), 0.0, length(ankle - foot.ankle))
    foot.ankle, foot.yaw = ankle, foot.yaw + own.turn * held
    foot.pitch += own.unsettled.pitch * left
    foot.twist += own.unsettled.twist * left
    foot.knee += own.unsettled.knee * left


@compiled
def is_moving(own: FootLock, leg: float) -> bool:
    """Whether the foot is settling or stepping, and so is not yet left to the gait."""
    is_settling = own.settled < 1 and length(own.unsettled.ankle) > STILL * leg
    return own.is_on and (is_settling or own.steps_itself)


@compiled
def _along_the_ground(actor: Performer, foot: Foot, gap: Foot) -> Vec3:
    """From a foot to where the one with that gap would stand, once it had rolled as flat."""
    shift = level(gap.ankle - roll_shift(actor.build, foot.yaw + gap.yaw, foot.pitch, gap.pitch))
    shown = foot.ankle + gap.ankle
    rise = floor(actor.ground, foot.ankle.x + shift.x, shown.y) - floor(actor.ground, foot.ankle.x, foot.ankle.y)
    return at_height(shift, rise)


@compiled
def _is_aloft(actor: Performer, foot: Foot) -> bool:
    clearance = math.inf
    for ahead in (-actor.build.heel, actor.build.ball):
        point = foot.ankle + sole_offset(actor.build, foot.yaw, foot.pitch, ahead)
        clearance = min(clearance, point.y - floor(actor.ground, point.x, point.y + actor.build.ankle_height))
    return clearance > ALOFT_M
