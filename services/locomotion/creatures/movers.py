"""The way in to the creatures' compiled code: placing them, and moving them all on by a tick."""

import math
from typing import NamedTuple

from stickstage.kinematics.compiling.jit import compiled, kernel
from stickstage.kinematics.compiling.records import Many, numbers_of
from stickstage.kinematics.creature.herd import Member
from stickstage.kinematics.creature.physique import Physique
from stickstage.kinematics.creature.pose import Body, Pose, Poses, blend, pose_at
from stickstage.kinematics.geometry.arcs import FALL_OUT_M, GRAVITY_M_S2, HARD_LANDING_M_S
from stickstage.kinematics.solver.ground import Ground, at_depth, floor
from stickstage.kinematics.solver.rotations import Quat, about_y
from stickstage.kinematics.solver.scalars import lerp, wrap
from stickstage.kinematics.solver.vectors import ZERO, Vec3, at_height, mix
from stickstage.services.locomotion.creatures.aloft import arcs, flying, leaps
from stickstage.services.locomotion.creatures.carriage import bearing, ducking, trunk, wings
from stickstage.services.locomotion.creatures.carriage.idling import idle
from stickstage.services.locomotion.creatures.repertoire import Library
from stickstage.services.locomotion.creatures.reporting import report
from stickstage.services.locomotion.creatures.state import (
    FORE,
    HIND,
    TICK_S,
    Creature,
    Errand,
    Foot,
    Manner,
    Mode,
    Motor,
    Spring,
)
from stickstage.services.locomotion.creatures.stepping import cadence, feet, run_ups, stance, travel
from stickstage.services.locomotion.state import Clock, Leap
from stickstage.services.locomotion.walkers import Cue, Placing, Touchdown, Walkers


class Stable(NamedTuple):
    """`motors` and `feet` are by slot, `errands` by actor, and `physiques` by kind."""

    motors: Many[Motor]
    feet: Many[Many[Foot]]
    errands: Many[Errand]
    poses: Poses
    physiques: Many[Physique]


class Setting(NamedTuple):
    """What all the creatures share in a tick."""

    library: Library
    ground: Ground
    is_level: bool
    clock: Clock
    time_passes: bool


class Scratch(NamedTuple):
    """Room for one creature's joints, and for one manner."""

    positions: Many[Vec3]
    rotations: Many[Quat]
    manners: Many[Manner]


@kernel
def move_herd(members: Many[Member], walkers: Walkers, stable: Stable, setting: Setting, scratch: Scratch) -> None:
    """Places those who have that cue, moves the animated on by a tick, and states and reports every one."""
    for index in range(len(members)):
        member = members[index]
        row, cue = member.row, walkers.cues[member.row]
        creature, pose = _creature_of(member, walkers, stable, setting), pose_at(stable.poses, row)
        motor, is_live = creature.motor, cue.is_animated and setting.time_passes
        _carry(creature, walkers.gaits[row].leap)
        is_placed = _obey_cue(creature, cue)
        if is_live and motor.mode != Mode.LOST:
            walkers.reports[row].touchdown, walkers.reports[row].impact_speed = _advance(creature)
        life = idle(creature, setting.clock)
        if is_live and not is_placed:
            bearing.feel(creature, setting.library.manners, scratch.manners[0])
            bearing.follow(creature, scratch.manners[0], life, pose.trunk.hip, setting.clock)
        body = Body(creature.physique, member.height, scratch.positions, scratch.rotations)
        ticks = math.inf if is_placed else 1.0 if is_live else 0.0
        bearing.state(creature, pose, trunk.state(creature, body, pose, life.sway, ticks))
        if not creature.is_level:
            ducking.lift_clear(creature, body, pose, is_live)
        wings.state(creature, pose)
        if is_placed:
            motor.bearing.hip_y = Spring(pose.trunk.hip.y, 0.0)
        report(creature, pose.trunk, walkers, row, cue.is_animated)
        _lay_over(creature, pose)


@compiled
def _creature_of(member: Member, walkers: Walkers, stable: Stable, setting: Setting) -> Creature:
    row, cue, leg = member.row, walkers.cues[member.row], member.size.leg
    z = stable.motors[member.slot].place.z if cue.placing == Placing.STAYS else cue.root.z
    return Creature(
        motor=stable.motors[member.slot],
        feet=stable.feet[member.slot],
        orders=walkers.orders[row],
        errand=stable.errands[row],
        physique=stable.physiques[member.kind],
        repertoire=setting.library.repertoires[int(setting.library.of_members[row])],
        size=member.size,
        highest_step=member.highest_step,
        seed=member.seed,
        ground=at_depth(setting.ground, -z),
        is_level=setting.is_level,
        tempo=math.sqrt(leg / GRAVITY_M_S2),
        unit=math.sqrt(leg * GRAVITY_M_S2),
    )


@compiled
def _carry(creature: Creature, leap: Leap) -> None:
    """Takes it along with a platform that it stands on, or its landing with one that it leaps to."""
    motor, arc, step = creature.motor, creature.motor.arc, creature.errand.carried
    if motor.mode == Mode.LEAPING and arc.leap.clearance > 0:
        landing = Vec3(leap.x - arc.leap.x, leap.y - arc.leap.y, 0.0)
        arcs.shift(creature, step, landing if leap.clearance > 0 else ZERO)
    if motor.mode != Mode.FLYING and motor.mode != Mode.PERCHED:
        motor.place += step
        motor.girdles[HIND].level += step.y
        motor.girdles[FORE].level += step.y
        feet.carry(creature, step)


@compiled
def _obey_cue(creature: Creature, cue: Cue) -> bool:
    """Returns whether it has been stood up afresh. So is one who has fallen or is borne, on the ground below."""
    motor, errand = creature.motor, creature.errand
    root, yaw = cue.root, cue.yaw + (motor.yaw if cue.placing == Placing.RELOCATES else 0.0)
    if cue.placing == Placing.STAYS:
        is_interrupted = not cue.is_animated and (motor.mode != Mode.AFOOT or motor.is_stepping)
        if not (is_interrupted or errand.borne == 1):
            return False
        root, yaw = (errand.borne_hip, errand.borne_yaw) if cue.is_animated else (motor.place, motor.yaw)
        ground = floor(creature.ground, root.x, root.y + creature.highest_step)
        root = at_height(root, ground if math.isfinite(ground) else motor.place.y)
    kept = numbers_of(motor)
    is_new = cue.placing == Placing.SPAWNS or cue.placing == Placing.SPAWNS_ALOFT
    for index in range(len(kept) - (0 if is_new else len(numbers_of(motor.bearing)))):
        kept[index] = 0.0
    motor.place, motor.yaw, motor.frequency, motor.is_supported = root, yaw, 1.0, True
    cadence.begin(creature)
    if cue.placing == Placing.SPAWNS_ALOFT:
        arcs.hang(creature)
    else:
        stance.stand(creature)
        if motor.bank:
            motor.bearing.roll = Spring(motor.bank, 0.0)
    return True


@compiled
def _advance(creature: Creature) -> tuple[Touchdown, float]:
    """Returns how its flight has ended in this tick, if it has, and at how many m/s."""
    motor, orders, impact = creature.motor, creature.orders, 0.0
    if (motor.mode == Mode.AFOOT or motor.mode == Mode.PERCHED) and flying.must_take_off(creature):
        flying.take_off(creature)
    if motor.mode == Mode.AFOOT:
        is_in_stride = run_ups.is_running_up(creature) and run_ups.to_take_off(creature) <= 0
        if is_in_stride or (orders.leap.clearance > 0 and not motor.is_moving):
            arcs.leap(creature, orders.vault if is_in_stride else orders.leap)

    cadence.warm(creature)
    if motor.mode == Mode.AFOOT:
        _walk(creature)
        if travel.has_gone_over(creature):
            return Touchdown.TOPPLED, 0.0
    elif motor.mode == Mode.LEAPING:
        ending, impact = _leap(creature)
        if ending != Touchdown.NONE:
            return ending, impact
    elif motor.mode == Mode.FLYING:
        impact = flying.fly(creature)
    else:
        flying.perch(creature)
    if motor.mode != Mode.FLYING:
        flying.fold(creature)
    return Touchdown.LANDED if impact else Touchdown.NONE, impact


@compiled
def _walk(creature: Creature) -> None:
    motor, lost = creature.motor, 0
    travel.go(creature)
    for index in range(0 if motor.is_stepping or creature.is_level else creature.physique.leg_count):
        lost += feet.has_lost_footing(creature, creature.feet[index])
    if (
        lost
        and floor(creature.ground, motor.place.x, motor.place.y + creature.size.leg) < motor.place.y - creature.size.leg
    ):
        arcs.hang(creature)
        return
    if not motor.is_stepping and (motor.is_moving or lost):
        cadence.begin(creature)
        motor.is_stepping = True
    cadence.keep_time(creature)
    if motor.is_stepping:
        feet.step(creature)
        stance.rest_on_feet(creature)


@compiled
def _leap(creature: Creature) -> tuple[Touchdown, float]:
    """A crash is called a tick early, so that the ragdoll meets the ground with all of its speed."""
    motor, arc, speed = creature.motor, creature.motor.arc, arcs.landing_speed(creature)
    is_bottomless = motor.girdles[HIND].level_to <= creature.ground.lowest - FALL_OUT_M / 2
    impact = leaps.follow(creature)
    if is_bottomless and impact:
        motor.mode = Mode.LOST
        return Touchdown.LOST, 0.0
    is_about_to = leaps.is_aloft(creature) and leaps.seconds_to_land(creature) < 2 * TICK_S
    if is_about_to and speed > HARD_LANDING_M_S and not is_bottomless and arc.leap.clearance == 0:
        return Touchdown.CRASHED, speed
    return Touchdown.NONE, impact


@compiled
def _lay_over(creature: Creature, pose: Pose) -> None:
    """Gives the pose over to whatever bears it: a Perch, or the actor that it roosts on."""
    errand, own = creature.errand, pose.trunk
    own.roost, own.roosting = errand.to, flying.roosting(creature)
    own.care = cadence.care(creature)
    if errand.borne > 0:
        moved = (errand.borne_hip - own.hip) * errand.borne
        own.hip, own.is_posed = mix(own.hip, errand.borne_hip, errand.borne), True
        own.yaw = lerp(own.yaw, wrap(errand.borne_yaw, own.yaw), errand.borne)
        own.rotation = blend(own.rotation, about_y(errand.borne_yaw), errand.borne)
        for index in range(creature.physique.leg_count):
            pose.paws[index].at += moved
            pose.paws[index].weight = 1 - errand.borne
    else:
        own.is_posed = False
