"""Takes a creature with wings off the ground, through the air over whatever is between, and down onto its place."""

import math

from stickstage.kinematics.compiling.jit import compiled
from stickstage.kinematics.geometry.arcs import GRAVITY_M_S2
from stickstage.kinematics.solver.ground import floor, surface
from stickstage.kinematics.solver.scalars import TINY, arch, clamp, share_of, smoothstep, wrap
from stickstage.kinematics.solver.vectors import (
    UP,
    ZERO,
    Vec3,
    ahead_of,
    at_height,
    length,
    level,
    mix,
    unit,
    yaw_towards,
)
from stickstage.services.locomotion.creatures.aloft import leaps
from stickstage.services.locomotion.creatures.carriage import wings
from stickstage.services.locomotion.creatures.easing import limited, settle, stopping_speed, toward
from stickstage.services.locomotion.creatures.state import FORE, HIND, TICK_S, Creature, Hold, Mode, Spring
from stickstage.services.locomotion.creatures.stepping import cadence, stance, travel

# Lengths here are in heights.
CROUCH_S, CROUCH = 1.7, 0.3  # the second in legs
SPRING = 1.3  # the speed at which its legs throw it up
OPENS_S, FOLDS_S = 2.4, 4.2
BEAT_HZ = 2.4  # for one that is a metre tall. It goes with the inverse root of that.
MOST_BEAT_HZ = 5.0
THRUST, BRAKING, CLIMBING = 1.1, 0.4, 0.7
DOWNWARD_SPEED = 2.2  # of one who has nowhere to go but down
GLIDE_SLOPE = 0.4  # rise over run
CRUISES_AT = 3.0  # above the higher of its goal and the ground
CLEARS, SAMPLES = 0.7, 24
CLIMB_SHARE = 0.6  # of its speed
HOLDS_HEIGHT = 0.7  # in each tempo, of how far it is from the height that it wants
FLARES_WITHIN = 2.6
LANDS_WITHIN, HOVERS_WITHIN = 0.03, 0.2
LEFT_BEHIND = 1.0  # a perch that moves so far in a tick is another one
BOUTS = (9.0, 0.62)  # the beats in which it flaps and then glides once, and the share of them that it flaps for
FLARE_PITCH, CLIMB_PITCH = math.radians(48), 0.55
BANK = 0.8
HEAVE = 0.035
TUCK, TRAIL = 0.55, 0.6  # of the feet, in legs


@compiled
def must_take_off(creature: Creature) -> bool:
    """Whether one who stands or is perched has a new place to fly to, or has been told to leave its perch."""
    motor, errand, own = creature.motor, creature.errand, creature.motor.wings
    if errand.waits:
        return motor.mode == Mode.PERCHED or (creature.physique.has_wings and not motor.is_stepping)
    if motor.mode == Mode.PERCHED:
        return (
            not (errand.flies and errand.perches)
            or errand.hovers
            or length(errand.to - own.perch) > LEFT_BEHIND * creature.size.height
        )
    own.has_landed &= errand.flies
    is_there = own.has_landed and length(errand.to - own.landed_at) < creature.size.leg
    return errand.flies and creature.physique.has_wings and not is_there and not motor.is_stepping


@compiled
def take_off(creature: Creature) -> None:
    motor = creature.motor
    motor.mode, motor.wings.seconds, motor.wings.has_landed, motor.wings.beat = Mode.FLYING, 0.0, False, -0.4
    motor.wings.perch, motor.is_moving = motor.place, False


@compiled
def is_aloft(creature: Creature) -> bool:
    return creature.motor.mode == Mode.FLYING and creature.motor.wings.seconds >= CROUCH_S * creature.tempo


@compiled
def fly(creature: Creature) -> float:
    """Moves a flight on by a tick. Returns the m/s at which it has landed, if it does in this tick."""
    motor, errand, own, height = creature.motor, creature.errand, creature.motor.wings, creature.size.height
    was_aloft, goal = is_aloft(creature), _goal(creature)
    own.seconds += TICK_S
    own.spread = toward(own.spread, 1.0, TICK_S / (OPENS_S * creature.tempo))
    own.beat += min(BEAT_HZ / math.sqrt(height), MOST_BEAT_HZ) * TICK_S
    if not is_aloft(creature):
        dip = CROUCH * creature.size.leg * arch(own.seconds / (CROUCH_S * creature.tempo))
        motor.girdles[HIND].give = motor.girdles[FORE].give = Spring(-dip, 0.0)
        own.effort = max(own.effort, own.spread**2)
        return 0.0
    if not was_aloft:
        motor.velocity += (UP + ahead_of(motor.yaw) * 0.5) * (SPRING * creature.unit)

    goal_velocity = errand.to_velocity if errand.flies else ZERO
    way = goal - goal_velocity * TICK_S - motor.place
    motor.wanted = goal_velocity + _course(creature, goal, way)
    change = limited(motor.wanted - motor.velocity, THRUST * GRAVITY_M_S2 * TICK_S)
    motor.velocity += change
    motor.place += motor.velocity * TICK_S
    under = floor(creature.ground, motor.place.x, motor.place.y + creature.size.leg)
    motor.place = at_height(motor.place, max(motor.place.y, under))
    nearness = share_of(length(way), FLARES_WITHIN * height, 0.4 * height) * smoothstep(
        own.seconds / (6 * creature.tempo)
    )
    _turn(creature, way, nearness)
    _hold_itself(creature, nearness)
    _carry_feet(creature, 0.0 if errand.hovers else nearness)
    closing = length(motor.velocity - goal_velocity)
    if length(goal - motor.place) > LANDS_WITHIN * height or closing > creature.unit or errand.hovers:
        return 0.0
    _alight(creature, goal)
    return max(closing, TINY)


@compiled
def _goal(creature: Creature) -> Vec3:
    """Where it was told to land. Otherwise the ground a little ahead, or below, or where it took off."""
    motor, size = creature.motor, creature.size
    if creature.errand.flies:
        motor.wings.has_landed = False
        return motor.place + UP * size.height if creature.errand.waits else creature.errand.to
    if not motor.wings.has_landed:
        motor.wings.has_landed, motor.wings.landed_at = True, motor.wings.perch
        for share in (0.0, 0.5, 1.0):
            spot = motor.place + ahead_of(motor.yaw) * (share * FLARES_WITHIN * size.height)
            ground = floor(creature.ground, spot.x, spot.y + size.leg)
            motor.wings.landed_at = at_height(spot, ground) if math.isfinite(ground) else motor.wings.landed_at
    return motor.wings.landed_at


@compiled
def _course(creature: Creature, goal: Vec3, way: Vec3) -> Vec3:
    """The velocity that it wants: up to a height that clears the ground between, along, and down a glide slope."""
    motor, height, distance = creature.motor, creature.size.height, length(level(way))
    cruise = creature.errand.m_s if creature.errand.flies else DOWNWARD_SPEED * creature.unit
    speed = min(cruise, stopping_speed(distance, BRAKING * GRAVITY_M_S2))
    glide_slope = 0.0 if creature.errand.hovers else GLIDE_SLOPE
    above_goal = min(glide_slope * distance, CRUISES_AT * height)
    wanted_y, climb = goal.y + above_goal, CLIMB_SHARE * cruise
    for sample in range(0 if creature.is_level else SAMPLES):
        share = (sample / SAMPLES) ** 2
        x, clears = motor.place.x + way.x * share, CLEARS * min(height, distance * (1 - share))
        top = surface(creature.ground, x, max(motor.place.y, goal.y) + height).y + clears
        wanted_y = max(wanted_y, top - GLIDE_SLOPE * max(distance * share - CRUISES_AT * height, 0.0))
        if top - clears / 2 > motor.place.y:  # it must not get there before it is high enough
            room = max(distance * share - creature.size.ahead - height / 2, 0.0)
            speed = min(speed, room * climb / (top - motor.place.y) / 2 + 0.02 * cruise)
    short = wanted_y - motor.place.y
    if short > 0 and goal.y > motor.place.y:
        speed = min(speed, distance * climb / short)
    elif short > 0 and wanted_y == goal.y + above_goal:  # nothing calls for a steep climb
        climb = min(climb, GLIDE_SLOPE * (length(level(motor.velocity)) + creature.unit))
    rise = min(climb, stopping_speed(abs(short), CLIMBING * GRAVITY_M_S2), HOLDS_HEIGHT / creature.tempo * abs(short))
    sinking = glide_slope * speed if wanted_y == goal.y + above_goal and above_goal < CRUISES_AT * height else 0.0
    facing = clamp(1.2 * math.cos(wrap(yaw_towards(way) - motor.yaw, 0.0)), 0.15, 1.0) if distance > 2 * height else 1.0
    return unit(level(way), ZERO) * (speed * facing) + UP * (math.copysign(rise, short) - sinking * facing)


@compiled
def _turn(creature: Creature, way: Vec3, nearness: float) -> None:
    """It faces the way that it goes, and at the last the way that it is to stand."""
    motor, errand = creature.motor, creature.errand
    if nearness > 0.6 and errand.flies and math.isfinite(errand.yaw):
        angle = travel.turn_to(motor.yaw, errand.yaw)
    else:
        angle = travel.turn_to(motor.yaw, yaw_towards(way)) if length(level(way)) > creature.size.height else 0.0
    travel.turn(creature, angle, 1.0)


@compiled
def _hold_itself(creature: Creature, nearness: float) -> None:
    """It beats hard to climb and to brake, glides down, and in level flight does each by turns."""
    motor, own, bearing = creature.motor, creature.motor.wings, creature.motor.bearing
    speed = length(level(motor.velocity))
    slope = math.atan2(motor.velocity.y, speed + creature.unit)
    is_slow = speed < 1.2 * creature.unit
    flaps = nearness > 0.1 or is_slow or slope > 0.06 or (slope > -0.1 and own.beat / BOUTS[0] % 1 < BOUTS[1])
    own.effort = toward(own.effort, 1.0 if flaps else 0.0, TICK_S / (OPENS_S * creature.tempo))
    own.flare = toward(own.flare, max(nearness, 0.6 * is_slow), TICK_S / creature.tempo)
    pitch = wings.flying_pitch(creature) - CLIMB_PITCH * slope * (1 - own.flare) - FLARE_PITCH * own.flare
    bearing.pitch = settle(bearing.pitch, pitch, 1.6 / creature.tempo)
    bank = -BANK * math.atan(speed * motor.spin / GRAVITY_M_S2)
    bearing.roll = settle(bearing.roll, bank, 1.6 / creature.tempo)
    heave = -HEAVE * creature.size.height * own.effort * (1 - nearness) * math.cos(math.tau * own.beat)
    for end in range(2):
        motor.girdles[end].level = motor.place.y + heave


@compiled
def _carry_feet(creature: Creature, nearness: float) -> None:
    """They are drawn up under the tail, and swung forward for the landing."""
    motor, leg = creature.motor, creature.size.leg
    since = motor.wings.seconds / creature.tempo - CROUCH_S
    tucked = smoothstep(since / 3) * (1 - smoothstep(2 * nearness))
    reaching = arch(clamp(nearness, 0.0, 1.0)) * 0.4
    for index in range(creature.physique.leg_count):
        foot = creature.feet[index]
        offset = ahead_of(motor.yaw) * (reaching - TRAIL * tucked) + UP * (TUCK * tucked + reaching / 3)
        carried = stance.home(creature, index, motor.place, motor.yaw) + offset * leg
        foot.at = mix(foot.end.at, carried, smoothstep(since / 0.6))
        foot.is_up, foot.progress, foot.curl, foot.yaw = True, 0.5, tucked, motor.yaw


@compiled
def _alight(creature: Creature, goal: Vec3) -> None:
    motor, errand = creature.motor, creature.errand
    motor.wings.has_landed, motor.wings.landed_at, motor.wings.perch = errand.flies, goal, goal
    motor.velocity = motor.wanted = ZERO
    if errand.flies and errand.perches:
        motor.mode = Mode.PERCHED
        perch(creature)
    else:
        motor.mode, motor.place, motor.spin, motor.to_turn = Mode.AFOOT, goal, 0.0, 0.0
        stance.stand(creature)
        cadence.begin(creature)
    for end in range(2):
        leaps.give(creature, motor.girdles[end], creature.unit)


@compiled
def perch(creature: Creature) -> None:
    """Keeps one who is perched on its place, wherever that goes."""
    motor, errand = creature.motor, creature.errand
    motor.place, motor.velocity, motor.wings.perch = errand.to, errand.to_velocity, errand.to
    wanted = errand.yaw if math.isfinite(errand.yaw) else creature.orders.quarter_turns * math.pi / 2
    travel.turn(creature, travel.turn_to(motor.yaw, wanted), 1.0)
    motor.girdles[HIND].level = motor.girdles[FORE].level = motor.place.y
    for index in range(creature.physique.leg_count):
        stance.plant(creature.feet[index], Hold(stance.home(creature, index, motor.place, motor.yaw), 0.0))
        creature.feet[index].yaw = motor.yaw


@compiled
def fold(creature: Creature) -> None:
    """Moves the wings of one who is not flying on by a tick. They open for a fall or a stagger."""
    motor, own = creature.motor, creature.motor.wings
    is_off_balance = motor.shove != 0 or leaps.is_aloft(creature)
    own.effort = toward(own.effort, 0.5 * is_off_balance, TICK_S / (OPENS_S * creature.tempo))
    own.spread = toward(own.spread, 0.75 * is_off_balance, TICK_S / (FOLDS_S * creature.tempo))
    own.beat += min(BEAT_HZ / math.sqrt(creature.size.height), MOST_BEAT_HZ) * TICK_S * (own.effort > 0)


@compiled
def roosting(creature: Creature) -> float:
    """From 0 to 1: how far it goes along with an actor that it lands on."""
    motor, errand = creature.motor, creature.errand
    if not errand.roosts or not (motor.mode == Mode.PERCHED or is_aloft(creature)):
        return 0.0
    return smoothstep(1 - length(errand.to - motor.place) / creature.size.height)


@compiled
def is_hovering(creature: Creature) -> bool:
    """Whether it has come to a place in the air that it is to stay at."""
    is_there = length(creature.errand.to - creature.motor.place) < HOVERS_WITHIN * creature.size.height
    return creature.errand.hovers and is_aloft(creature) and is_there
