"""Plans leaps and falls. Each girdle has its own arc, the fore a little ahead, so the body rears up and then dives."""

import math

from stickstage.kinematics.compiling.jit import compiled
from stickstage.kinematics.geometry.arcs import FALL_OUT_M, GRAVITY_M_S2
from stickstage.kinematics.solver.ground import floor, surface
from stickstage.kinematics.solver.scalars import TINY, clamp, lerp
from stickstage.kinematics.solver.vectors import ZERO, Vec3, ahead_of, at_height, length
from stickstage.services.locomotion.creatures.state import (
    FORE,
    HIND,
    TICK_S,
    Creature,
    Girdle,
    Hold,
    Mode,
    Room,
)
from stickstage.services.locomotion.creatures.stepping import stance, surroundings
from stickstage.services.locomotion.creatures.stepping.run_ups import RUN_UP_REACH, RUNNING_FROM, flight_time
from stickstage.services.locomotion.state import NO_LEAP, Leap

GATHER_S, RECOVER_S = 1.7, 1.5
DEEPEST_CROUCH = 0.36
DIP = 4 / 27  # how low a cubic goes that starts at rest and ends at the same height, over its last tangent
PUSH_OFF, LANDING_REACH = 0.45, 0.3  # how far the hip is beyond the feet at take-off, and short of them at touchdown
REARS_FOR = 0.3  # of the gathering
REARS, DIVES = 0.6, 0.36  # the most, as the sine of its pitch
FASTEST_FROM_A_STAND = 1.9
TRIES, HIGHER, FURTHER = 8, 0.09, 0.22  # for an arc that the long body clears
ARC_SAMPLES = 14
BRUSHES = 0.12  # how far below the ground a girdle's level may pass, as its feet are drawn up
TUCK = (0.34, 0.5)  # how far the hind feet are drawn up, and the fore
TRAIL = 0.7  # how far behind the hind feet are left


@compiled
def leap(creature: Creature, ordered: Leap) -> None:
    """Plans it. Where the body would not clear the ground, it goes higher, and in a drop further, than ordered."""
    motor, arc, leg = creature.motor, creature.motor.arc, creature.size.leg
    arc.leap, arc.seconds, arc.start, arc.speed_before = ordered, 0.0, motor.place.x, motor.velocity.x
    onward = math.copysign(FURTHER * leg, ordered.x - arc.start) if ordered.y < motor.place.y - leg / 2 else 0.0
    fastest = max(1.15 * abs(arc.speed_before), FASTEST_FROM_A_STAND * creature.unit)
    for attempt in range(TRIES):
        _choose_landing(creature, ordered.x, ordered.y, onward * attempt)
        _time_the_arc(creature, ordered.clearance + HIGHER * leg * attempt * (0.4 if onward else 1.0))
        if abs(arc.speed) <= fastest and _is_clear(creature):
            break
    motor.mode, motor.spin, motor.shove = Mode.LEAPING, 0.0, 0.0


@compiled
def hang(creature: Creature) -> None:
    """Hangs it in the air at its place, to fall straight down from rest."""
    motor, arc = creature.motor, creature.motor.arc
    motor.girdles[HIND].level = motor.girdles[FORE].level = motor.place.y
    for index in range(creature.physique.leg_count):
        stance.plant(creature.feet[index], Hold(stance.home(creature, index, motor.place, motor.yaw), 0.0))
        creature.feet[index].yaw = motor.yaw
    below = max(floor(creature.ground, motor.place.x, motor.place.y), creature.ground.lowest - FALL_OUT_M)
    _choose_landing(creature, motor.place.x, below, 0.0)
    arc.leap, arc.seconds, arc.gather_s, arc.recover_s = NO_LEAP, 0.0, 0.0, RECOVER_S * creature.tempo
    arc.start = arc.take_off = motor.place.x
    arc.speed_before = arc.speed = arc.flight_s = 0.0
    for end in range(2):
        girdle = motor.girdles[end]
        girdle.lead_s, girdle.level_from = 0.0, girdle.level
        girdle.flight_s = max(math.sqrt(2 * max(girdle.level - girdle.level_to, 0.0) / GRAVITY_M_S2), TICK_S)
        arc.flight_s = max(arc.flight_s, girdle.flight_s)
    arc.touchdown, motor.mode, motor.velocity = arc.end, Mode.LEAPING, ZERO


@compiled
def shift(creature: Creature, whole: Vec3, landing: Vec3) -> None:
    """Moves the plan of a leap with a platform that bears the creature, or its end with one that it will land on."""
    motor, arc = creature.motor, creature.motor.arc
    onto = whole if length(whole) > 0 and arc.seconds >= arc.gather_s else landing
    arc.leap = Leap(arc.leap.x + landing.x, arc.leap.y + landing.y, arc.leap.clearance)
    arc.start, arc.take_off = arc.start + whole.x, arc.take_off + whole.x
    arc.touchdown, arc.end = arc.touchdown + onto.x, arc.end + onto.x
    for end in range(2):
        motor.girdles[end].level_from += whole.y
        motor.girdles[end].level_to += onto.y
        room = arc.rooms[end]
        arc.rooms[end] = Room(room.end + onto.x, room.is_wall, room.pace, room.steepness)
    for index in range(creature.physique.leg_count if arc.seconds >= arc.gather_s else 0):
        foot = creature.feet[index]
        foot.end = Hold(foot.end.at + onto - whole, foot.end.slope)


@compiled
def _choose_landing(creature: Creature, x: float, y: float, further: float) -> None:
    """Finds where the body fits, and the level of each girdle there."""
    motor, size = creature.motor, creature.size
    for side in range(2):
        sight = abs(further) + 2 * (max(size.ahead, size.behind) + size.leg)
        motor.arc.rooms[side] = surroundings.look(creature, x, y, 2.0 * side - 1, sight)
    motor.arc.end = surroundings.fitted(creature, x + further, motor.yaw, motor.arc.rooms[0], motor.arc.rooms[1])
    for end in range(2):
        total, weights = TINY * y, TINY
        for index in range(creature.physique.leg_count):
            fore = creature.physique.legs[index].fore
            weight = (fore if end == FORE else 1 - fore) ** 2 if stance.back_length(creature) else 1.0
            total, weights = total + weight * landing_hold(creature, index, y).at.y, weights + weight
        motor.girdles[end].level_to = total / weights


@compiled
def landing_hold(creature: Creature, index: int, y: float) -> Hold:
    motor = creature.motor
    spot = stance.home(creature, index, Vec3(motor.arc.end, y, motor.place.z), motor.yaw)
    if y <= creature.ground.lowest - FALL_OUT_M:
        return Hold(at_height(spot, y), 0.0)
    return surroundings.foothold(creature, at_height(spot, y), motor.arc.rooms[0], motor.arc.rooms[1])


@compiled
def _time_the_arc(creature: Creature, clearance: float) -> None:
    motor, arc, leg = creature.motor, creature.motor.arc, creature.size.leg
    hind, fore = motor.girdles[HIND], motor.girdles[FORE]
    hind.level_from, fore.level_from = hind.level, fore.level
    arc.flight_s = hind.flight_s = flight_time(hind.level_to - hind.level, clearance)
    arc.gather_s = min(GATHER_S * creature.tempo, DEEPEST_CROUCH * leg / (DIP * launch_m_s(hind)))
    if abs(arc.speed_before) > RUNNING_FROM * creature.unit:
        arc.gather_s = min(arc.gather_s, RUN_UP_REACH * leg / abs(arc.speed_before))
    arc.recover_s, arc.speed = RECOVER_S * creature.tempo, (arc.end - arc.start) / (arc.flight_s + arc.gather_s)
    for _ in range(4):  # the speed depends on how far it goes with its feet down, and that on the speed
        pushed = clamp((arc.speed - arc.speed_before) * arc.gather_s / 2, -PUSH_OFF * leg, PUSH_OFF * leg)
        arc.take_off = arc.start + arc.speed_before * arc.gather_s + pushed
        arc.touchdown = arc.end - clamp(arc.speed * arc.recover_s / 2, -LANDING_REACH * leg, LANDING_REACH * leg)
        arc.speed = lerp(arc.speed, (arc.touchdown - arc.take_off) / arc.flight_s, 0.7)
    arc.speed = (arc.touchdown - arc.take_off) / arc.flight_s
    back = stance.back_length(creature)
    rearing = min(REARS_FOR * GATHER_S * creature.tempo, REARS * back / launch_m_s(hind), 0.4 * arc.gather_s)
    diving = min(rearing, DIVES * back / landing_speed(creature), LANDING_REACH * leg / (abs(arc.speed) + TINY))
    hind.lead_s, fore.lead_s, fore.flight_s = 0.0, rearing, arc.flight_s + rearing - diving


@compiled
def launch_m_s(girdle: Girdle) -> float:
    return (girdle.level_to - girdle.level_from) / girdle.flight_s + GRAVITY_M_S2 * girdle.flight_s / 2


@compiled
def landing_speed(creature: Creature) -> float:
    """The m/s at which it will meet the ground."""
    hind = creature.motor.girdles[HIND]
    return GRAVITY_M_S2 * hind.flight_s - launch_m_s(hind)


@compiled
def level_at(girdle: Girdle, flown_s: float) -> float:
    flown_s = clamp(flown_s, 0.0, girdle.flight_s)
    return girdle.level_from + (launch_m_s(girdle) - GRAVITY_M_S2 / 2 * flown_s) * flown_s


@compiled
def _is_clear(creature: Creature) -> bool:
    """Whether the hind feet, the forefeet and the nose all pass over the ground."""
    motor, arc, size = creature.motor, creature.motor.arc, creature.size
    way = ahead_of(motor.yaw).x
    for sample in range(1, ARC_SAMPLES):
        flown_s = arc.flight_s * sample / ARC_SAMPLES
        x = arc.take_off + arc.speed * flown_s
        hind = level_at(motor.girdles[HIND], flown_s) + BRUSHES * size.leg
        fore = level_at(motor.girdles[FORE], flown_s + motor.girdles[FORE].lead_s) + BRUSHES * size.leg
        rump = -size.behind - TRAIL * size.leg / 2
        for along, y in ((rump, hind + TUCK[HIND] * size.leg), (size.hind_feet, hind), (size.fore_feet, fore)):
            if surface(creature.ground, x + way * along, y + size.leg).y > y:
                return False
        if surface(creature.ground, x + way * size.ahead, fore + size.leg).y > fore + size.leg:
            return False
    return True
