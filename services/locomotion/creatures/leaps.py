"""Leaps and falls. Each girdle flies its own arc, the fore a little ahead, so the body rears up and then dives."""

import math

from stickstage.kinematics.compiling.jit import compiled
from stickstage.kinematics.geometry.arcs import FALL_OUT_M, GRAVITY_M_S2
from stickstage.kinematics.solver.ground import floor, surface
from stickstage.kinematics.solver.scalars import TINY, arch, clamp, hermite, lerp, share_of, smoothstep
from stickstage.kinematics.solver.vectors import UP, ZERO, Vec3, ahead_of, at_height, length, mix
from stickstage.services.locomotion.creatures import feet, stance, surroundings, tuning
from stickstage.services.locomotion.creatures.state import (
    FORE,
    HIND,
    TICK_S,
    Creature,
    Girdle,
    Hold,
    Mode,
    Room,
    Spring,
)
from stickstage.services.locomotion.state import NO_LEAP, Leap

LINED_UP = math.cos(math.radians(25))
RUNNING_FROM = 0.5  # the speed from which a leap is taken in stride
GATHER_S, RECOVER_S = 1.7, 1.5
DEEPEST_CROUCH = 0.36
DIP = 4 / 27  # how low a cubic goes that starts at rest and ends at the same height, over its last tangent
PUSH_OFF, LANDING_REACH = 0.45, 0.3  # how far the hip is beyond the feet at take-off, and short of them at touchdown
RUN_UP_REACH, LAST_STANCE = 1.4, 0.9  # in stride: how far it goes as it gathers, and how much of that on its hind feet
REARS_FOR = 0.3  # of the gathering
REARS, DIVES = 0.6, 0.36  # the most, as the sine of its pitch
FASTEST_FROM_A_STAND = 1.9
TRIES, HIGHER, FURTHER = 8, 0.09, 0.22  # for an arc that the long body clears
ARC_SAMPLES = 14
BRUSHES = 0.12  # how far below the ground a girdle's level may pass, as its feet are drawn up
FEET_LEAVE_S = 0.8
TUCK = (0.34, 0.5)  # of the hind feet, and of the fore
TRAIL, REACH = 0.7, 0.5


@compiled
def is_running_up(creature: Creature) -> bool:
    """Whether it is to leap from its goal, the way that it is going, and can still do so in stride."""
    motor, orders = creature.motor, creature.orders
    way = math.copysign(1.0, orders.vault.x - orders.goal.x)
    is_lined_up = ahead_of(motor.yaw).x * way > LINED_UP and (orders.goal.x - motor.place.x) * way > 0
    is_ordered = orders.speed > 0 and orders.vault.clearance > 0 and creature.physique.leg_count > 0
    if not (is_ordered and is_lined_up):
        return False
    return motor.velocity.x * way > RUNNING_FROM * creature.unit or to_take_off(creature) > creature.size.leg


@compiled
def to_take_off(creature: Creature) -> float:
    """Metres to where it starts to gather, so that its hind feet leave the ground short of the goal."""
    size = creature.size
    lead = RUN_UP_REACH * size.leg + size.fore_feet / 2
    room = creature.motor.rooms[1 if creature.orders.vault.x > creature.motor.place.x else 0]
    to_goal = abs(creature.orders.goal.x - creature.motor.place.x) - lead
    return min(to_goal, abs(room.end - creature.motor.place.x) - size.ahead - 2 * size.leg if room.is_wall else to_goal)


@compiled
def to_last_footfall(creature: Creature) -> float:
    """Metres to where its hind feet should land, to push off."""
    return to_take_off(creature) + (RUN_UP_REACH - LAST_STANCE) * creature.size.leg


@compiled
def run_up_speed(creature: Creature) -> float:
    orders = creature.orders
    across = abs(orders.vault.x - orders.goal.x) + creature.size.fore_feet
    return across / _flight_s(orders.vault.y - orders.goal.y, orders.vault.clearance)


@compiled
def _flight_s(rise: float, clearance: float) -> float:
    up = max(rise, 0.0) + clearance
    return math.sqrt(2 * up / GRAVITY_M_S2) + math.sqrt(2 * (up - rise) / GRAVITY_M_S2)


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
            total, weights = total + weight * _landing_hold(creature, index, y).at.y, weights + weight
        motor.girdles[end].level_to = total / weights


@compiled
def _landing_hold(creature: Creature, index: int, y: float) -> Hold:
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
    arc.flight_s = hind.flight_s = _flight_s(hind.level_to - hind.level, clearance)
    arc.gather_s = min(GATHER_S * creature.tempo, DEEPEST_CROUCH * leg / (DIP * _launch_m_s(hind)))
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
    rearing = min(REARS_FOR * GATHER_S * creature.tempo, REARS * back / _launch_m_s(hind), 0.4 * arc.gather_s)
    diving = min(rearing, DIVES * back / landing_speed(creature), LANDING_REACH * leg / (abs(arc.speed) + TINY))
    hind.lead_s, fore.lead_s, fore.flight_s = 0.0, rearing, arc.flight_s + rearing - diving


@compiled
def _launch_m_s(girdle: Girdle) -> float:
    return (girdle.level_to - girdle.level_from) / girdle.flight_s + GRAVITY_M_S2 * girdle.flight_s / 2


@compiled
def _level_at(girdle: Girdle, flown_s: float) -> float:
    flown_s = clamp(flown_s, 0.0, girdle.flight_s)
    return girdle.level_from + (_launch_m_s(girdle) - GRAVITY_M_S2 / 2 * flown_s) * flown_s


@compiled
def _is_clear(creature: Creature) -> bool:
    """Whether the hind feet, the forefeet and the nose all pass over the ground."""
    motor, arc, size = creature.motor, creature.motor.arc, creature.size
    way = ahead_of(motor.yaw).x
    for sample in range(1, ARC_SAMPLES):
        flown_s = arc.flight_s * sample / ARC_SAMPLES
        x = arc.take_off + arc.speed * flown_s
        hind = _level_at(motor.girdles[HIND], flown_s) + BRUSHES * size.leg
        fore = _level_at(motor.girdles[FORE], flown_s + motor.girdles[FORE].lead_s) + BRUSHES * size.leg
        rump = -size.behind - TRAIL * size.leg / 2
        for along, y in ((rump, hind + TUCK[HIND] * size.leg), (size.hind_feet, hind), (size.fore_feet, fore)):
            if surface(creature.ground, x + way * along, y + size.leg).y > y:
                return False
        if surface(creature.ground, x + way * size.ahead, fore + size.leg).y > fore + size.leg:
            return False
    return True


@compiled
def follow(creature: Creature) -> float:
    """Moves a leap on by a tick. Returns the m/s at which it has met the ground, if it first has in this tick."""
    motor, arc, impact = creature.motor, creature.motor.arc, 0.0
    was_aloft = is_aloft(creature)
    arc.seconds += TICK_S
    motor.phase = (motor.phase + motor.frequency * TICK_S) % 1
    x = _x_at(creature, arc.seconds)
    motor.velocity = Vec3((x - motor.place.x) / TICK_S, 0.0, 0.0)
    for end in range(2):
        impact = max(impact, _follow_girdle(creature, motor.girdles[end]))
    level = stance.hip_level(creature, motor.girdles[HIND].level, motor.girdles[FORE].level)
    motor.place = Vec3(x, level, motor.place.z)
    for index in range(creature.physique.leg_count):
        _follow_foot(creature, index)

    landed_s = arc.seconds - arc.gather_s - arc.flight_s
    onward = (creature.orders.goal.x - arc.end) * math.copysign(1.0, arc.speed)
    runs_on = creature.orders.speed > 0 and onward > creature.size.leg and abs(arc.speed) > RUNNING_FROM * creature.unit
    if landed_s >= arc.recover_s or (landed_s >= 0 and runs_on):
        _end(creature, arc.speed if landed_s < TICK_S else motor.velocity.x if landed_s < arc.recover_s else 0.0)
    return impact if was_aloft else 0.0


@compiled
def is_aloft(creature: Creature) -> bool:
    """Whether it is in a leap, with neither end on the ground."""
    motor = creature.motor
    return motor.mode == Mode.LEAPING and motor.arc.seconds >= motor.arc.gather_s and seconds_to_land(creature) > 0


@compiled
def seconds_to_land(creature: Creature) -> float:
    arc, hind, fore = creature.motor.arc, creature.motor.girdles[HIND], creature.motor.girdles[FORE]
    return arc.gather_s + min(hind.flight_s, fore.flight_s - fore.lead_s) - arc.seconds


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
def landing_speed(creature: Creature) -> float:
    """The m/s at which it will meet the ground."""
    hind = creature.motor.girdles[HIND]
    return GRAVITY_M_S2 * hind.flight_s - _launch_m_s(hind)


@compiled
def _x_at(creature: Creature, seconds: float) -> float:
    """It gathers speed, and loses it, by a power of the time that gives the right distance and the right speed."""
    arc = creature.motor.arc
    if seconds < arc.gather_s:
        pushed = arc.take_off - arc.start - arc.speed_before * arc.gather_s
        power = max(abs((arc.speed - arc.speed_before) * arc.gather_s) / (abs(pushed) + TINY), 1.5)
        return arc.start + arc.speed_before * seconds + pushed * (seconds / arc.gather_s) ** power
    flown_s = seconds - arc.gather_s
    if flown_s < arc.flight_s:
        return lerp(arc.take_off, arc.touchdown, flown_s / arc.flight_s)
    power = max(abs(arc.speed * arc.recover_s) / (abs(arc.end - arc.touchdown) + TINY), 1.5)
    return lerp(arc.end, arc.touchdown, max(1 - (flown_s - arc.flight_s) / arc.recover_s, 0.0) ** power)


@compiled
def _follow_girdle(creature: Creature, girdle: Girdle) -> float:
    """Returns the m/s at which it lands, if it does in this tick."""
    arc = creature.motor.arc
    gather_s = arc.gather_s - girdle.lead_s
    flown_s = arc.seconds - gather_s
    if flown_s < 0:
        girdle.level = girdle.level_from + hermite(
            0.0, 0.0, 0.0, _launch_m_s(girdle) * gather_s, arc.seconds / gather_s
        )
        return 0.0
    girdle.level = _level_at(girdle, flown_s)
    if not 0 <= flown_s - girdle.flight_s < TICK_S:
        return 0.0
    impact = GRAVITY_M_S2 * girdle.flight_s - _launch_m_s(girdle)
    give(creature, girdle, impact)
    return max(impact, TINY)


@compiled
def give(creature: Creature, girdle: Girdle, m_s: float) -> None:
    """Has a girdle's legs take up that speed, or as much of it as they can."""
    most = tuning.DEEPEST_LANDING * math.e * tuning.LANDING_STIFFNESS * creature.unit
    girdle.give = Spring(girdle.give.value, -min(m_s, most))


@compiled
def _follow_foot(creature: Creature, index: int) -> None:
    motor, arc, foot = creature.motor, creature.motor.arc, creature.feet[index]
    end = FORE if creature.physique.legs[index].fore > 0.5 else HIND
    girdle = motor.girdles[end]
    flown_s = arc.seconds - arc.gather_s + girdle.lead_s
    if flown_s < 0:
        if foot.is_up:
            feet.swing(creature, index)
        return
    if flown_s < TICK_S or not (foot.is_up or flown_s >= girdle.flight_s) or arc.seconds <= TICK_S:
        foot.start, foot.end = (
            Hold(foot.at + foot.velocity * (TICK_S - flown_s), 0.0),
            _landing_hold(creature, index, girdle.level_to),
        )
        foot.is_up, foot.level_slack, foot.slack = True, 0.0, ZERO
    if flown_s >= girdle.flight_s:
        stance.plant(foot, foot.end)
        return
    share, blend_s = flown_s / girdle.flight_s, min(FEET_LEAVE_S * creature.tempo, girdle.flight_s / 2)
    carried = stance.home(creature, index, motor.place, motor.yaw) + _in_the_air(creature, end, share)
    leaving, arriving = smoothstep(flown_s / blend_s), smoothstep(1 - (girdle.flight_s - flown_s) / blend_s)
    foot.at = mix(
        mix(foot.start.at + foot.velocity * flown_s, carried, leaving if arc.gather_s else 1.0), foot.end.at, arriving
    )
    foot.progress, foot.yaw = share, motor.yaw
    foot.curl = max(foot.curl * (1 - leaving), smoothstep(share / 0.35) * smoothstep(share_of(share, 0.85, 0.45)))


@compiled
def _in_the_air(creature: Creature, end: int, share: float) -> Vec3:
    """From a foot's home. The forefeet tuck and then reach, and the hind ones trail and then come under."""
    motor, leg = creature.motor, creature.size.leg
    zest = min(motor.arc.flight_s / (2 * creature.tempo), 1.0) * (1.0 if motor.arc.gather_s else 0.4)
    stretch = min(length(motor.velocity) / creature.unit, 1.0) * (1.0 if stance.back_length(creature) else 0.3)
    if end == FORE:
        ahead, tuck = REACH * stretch * smoothstep(share / 0.8) + 0.15 * arch(share), arch(share**0.7)
    else:
        ahead, tuck = lerp(-TRAIL, 0.25, smoothstep(share_of(share, 0.25, 0.9))) * stretch, arch(share)
    return ahead_of(motor.yaw) * (ahead * leg) + UP * (TUCK[end] * tuck * zest * leg)


@compiled
def _end(creature: Creature, m_s: float) -> None:
    """Hands the legs back to the cycle, as the hind feet land."""
    motor = creature.motor
    motor.mode, motor.arc.leap, motor.velocity = Mode.AFOOT, NO_LEAP, Vec3(m_s, 0.0, 0.0)
    motor.is_moving, motor.is_stepping, motor.rhythm = m_s != 0, True, 0.0
    motor.rooms[0], motor.rooms[1] = motor.arc.rooms[0], motor.arc.rooms[1]
    levels = motor.girdles[HIND].level, motor.girdles[FORE].level
    for index in range(creature.physique.leg_count):
        stance.plant(creature.feet[index], creature.feet[index].end)
        creature.feet[index].is_tidy = True
        motor.phase = creature.feet[index].falls_at % 1
    stance.rest_on_feet(creature)
    for end in range(2):
        girdle = motor.girdles[end]
        girdle.give = Spring(girdle.give.value + levels[end] - girdle.level, girdle.give.rate)
