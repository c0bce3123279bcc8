"""Tells the rest of locomotion about a creature, in the records that it has for people."""

import math

from stickstage.kinematics.compiling.jit import compiled
from stickstage.kinematics.creature.pose import Trunk
from stickstage.kinematics.solver.ground import surface
from stickstage.kinematics.solver.scalars import clamp, lerp
from stickstage.kinematics.solver.vectors import ahead_of, length, level
from stickstage.protocol.columns import Motion
from stickstage.services.locomotion.creatures.aloft import flying, leaps
from stickstage.services.locomotion.creatures.state import TICK_S, Creature, Mode
from stickstage.services.locomotion.state import Activity, Gait, Point
from stickstage.services.locomotion.walkers import Footfall, Walkers

STEERS_EVERY = 15  # ticks
TURNING_BELOW = 0.2  # the speed under which one who turns counts as turning, and not as walking
PROBED = 2.0  # to either side


@compiled
def report(creature: Creature, trunk: Trunk, walkers: Walkers, row: int, is_animated: bool) -> None:
    motor, own, ahead = creature.motor, walkers.reports[row], ahead_of(creature.motor.yaw)
    motion = _motion(creature) if is_animated else Motion.STANDING
    own.root, own.depth, own.motion = Point(motor.place.x, motor.place.y), -motor.place.z, motion.value
    own.is_standing = is_animated and _is_at_rest(creature)
    own.is_busy = is_animated and not own.is_standing and motor.mode != Mode.LOST
    speed = length(motor.velocity)
    runs = motion == Motion.RUNNING and speed > 0
    own.footfall = (
        Footfall(motor.place.x + ahead.x * (creature.size.fore_feet + creature.size.leg), speed)
        if runs
        else Footfall(0.0, 0.0)
    )
    if abs(motor.to_turn) < math.pi / 4 or not is_animated or motor.mode != Mode.AFOOT:
        motor.facing = 0.0 if ahead.z > abs(ahead.x) else math.copysign(1.0, ahead.x)
    own.facing = motor.facing
    controls = walkers.drives[row].controls
    controls.hip, controls.yaw = trunk.hip, motor.yaw
    _show_to_steering(creature, trunk, walkers.gaits[row])


@compiled
def _is_at_rest(creature: Creature) -> bool:
    motor = creature.motor
    is_down = motor.mode == Mode.PERCHED or (motor.mode == Mode.AFOOT and not motor.is_stepping)
    return (is_down and not flying.must_take_off(creature)) or flying.is_hovering(creature)


@compiled
def _motion(creature: Creature) -> Motion:
    motor = creature.motor
    if motor.mode == Mode.LOST or leaps.is_aloft(creature) or flying.is_aloft(creature):
        return Motion.AIRBORNE
    if motor.mode == Mode.LEAPING and motor.arc.seconds >= motor.arc.gather_s:
        return Motion.LANDING
    if motor.mode != Mode.AFOOT or motor.shove != 0:
        return Motion.POSED
    if not motor.is_stepping:
        return Motion.STANDING
    if creature.repertoire.gaits[motor.gait].runs or not motor.is_supported:
        return Motion.RUNNING
    is_turning = motor.spin != 0 and length(motor.velocity) < TURNING_BELOW * creature.unit
    return Motion.TURNING if is_turning else Motion.WALKING


@compiled
def _show_to_steering(creature: Creature, trunk: Trunk, gait: Gait) -> None:
    """As a person's move that ends now and then, at which steering decides afresh. One who stands is always due."""
    motor, move = creature.motor, gait.move
    move.tick = STEERS_EVERY if not motor.is_stepping else move.tick % STEERS_EVERY + 1
    move.ticks, move.activity, move.velocity_to = STEERS_EVERY, Activity.STAND, level(motor.velocity)
    gait.hip, gait.yaw, gait.leap = trunk.hip, motor.yaw, motor.arc.leap
    move.hip_to = trunk.hip + move.velocity_to * ((move.ticks - move.tick) * TICK_S)
    reach = PROBED * creature.size.leg
    for index in range(len(gait.probes) if move.tick == STEERS_EVERY else 0):
        x = motor.place.x + lerp(-reach, reach, index / (len(gait.probes) - 1))
        ground = surface(creature.ground, x, motor.place.y + reach).y
        gait.probes[index] = Point(x, clamp(ground, motor.place.y - reach, motor.place.y + reach))
