"""Plays a leap or a fall that `arcs` has planned, from the crouch to the landing."""

import math

from stickstage.kinematics.compiling.jit import compiled
from stickstage.kinematics.geometry.arcs import GRAVITY_M_S2
from stickstage.kinematics.solver.scalars import TINY, arch, hermite, lerp, share_of, smoothstep
from stickstage.kinematics.solver.vectors import UP, ZERO, Vec3, ahead_of, length, mix
from stickstage.services.locomotion.creatures import tuning
from stickstage.services.locomotion.creatures.aloft.arcs import TRAIL, TUCK, landing_hold, launch_m_s, level_at
from stickstage.services.locomotion.creatures.state import (
    FORE,
    HIND,
    TICK_S,
    Creature,
    Girdle,
    Hold,
    Mode,
    Spring,
)
from stickstage.services.locomotion.creatures.stepping import feet, stance
from stickstage.services.locomotion.creatures.stepping.run_ups import RUNNING_FROM
from stickstage.services.locomotion.state import NO_LEAP

FEET_LEAVE_S = 0.8
REACH = 0.5  # of the forefeet, for the landing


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
def _x_at(creature: Creature, seconds: float) -> float:
    """It gathers speed, and loses it, by a power of the time that gives the right distance and the right speed."""
    arc = creature.motor.arc
    if seconds < arc.gather_s:
        pushed = arc.take_off - arc.start - arc.speed_before * arc.gather_s
        power = max(abs((arc.speed - arc.speed_before) * arc.gather_s) / (abs(pushed) + TINY), 1.5)
        return arc.start + arc.speed_before * seconds + pushed * math.pow(seconds / arc.gather_s, power)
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
        girdle.level = girdle.level_from + hermite(0.0, 0.0, 0.0, launch_m_s(girdle) * gather_s, arc.seconds / gather_s)
        return 0.0
    girdle.level = level_at(girdle, flown_s)
    if not 0 <= flown_s - girdle.flight_s < TICK_S:
        return 0.0
    impact = GRAVITY_M_S2 * girdle.flight_s - launch_m_s(girdle)
    give(creature, girdle, impact)
    still_falling_s = TICK_S - (flown_s - girdle.flight_s)  # the legs give only for the rest of this tick
    girdle.give = Spring(girdle.give.value - girdle.give.rate * still_falling_s, girdle.give.rate)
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
            landing_hold(creature, index, girdle.level_to),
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
    for _ in range(stance.SETTLING_PASSES):
        stance.rest_on_feet(creature)
    for end in range(2):
        girdle = motor.girdles[end]
        girdle.give = Spring(girdle.give.value + levels[end] - girdle.level, girdle.give.rate)
