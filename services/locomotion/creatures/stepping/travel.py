"""Moves and turns a creature's body towards its goal. The feet then keep up."""

import math

from stickstage.kinematics.compiling.jit import compiled
from stickstage.kinematics.geometry.arcs import GRAVITY_M_S2
from stickstage.kinematics.solver.scalars import QUARTER_TURN, TINY, clamp, lerp, share_of, wrap
from stickstage.kinematics.solver.vectors import ZERO, Vec3, ahead_of, dot, length, level, mix, unit, yaw_towards
from stickstage.protocol.scene.actors import DEFAULT_HEIGHT_M
from stickstage.services.locomotion.creatures import tuning
from stickstage.services.locomotion.creatures.easing import limited, stopping_speed, toward
from stickstage.services.locomotion.creatures.state import TICK_S, Creature
from stickstage.services.locomotion.creatures.stepping import run_ups, surroundings
from stickstage.services.locomotion.state import point_at

TOP_SPEED = 4.1
MOST_HEIGHTS_A_SECOND = 4.8  # of a person's, if that is more. Any faster, a leg would land within a tick.
SHUFFLE = 0.6  # it does not turn for a goal that is nearer
SHUFFLE_SPEED, SIDESTEP_SPEED = 0.25, 0.4
HURRY = (0.6, 2.2)  # the speeds between which it goes from the gentlest thrust to the hardest
THRUST = (0.16, tuning.BRAKING)
SPARE_BRAKING = 1.7  # times that, for a goal that is too near
TURNING_SPEED = 0.12  # with the goal behind it
VEERS = (math.radians(12), math.radians(75))  # off its course: from where it slows, to where it only turns
TURNS_FEET_AT = (0.55, 0.85)  # the speed of its outermost foot in a turn, from a gentle one to a hurried one
MOST_SPIN = 0.8  # radians a tempo
SPIN_UP_S = 0.9
CORNERING = 0.7
BY_THE_FRONT = math.radians(150)  # a turn of more than this goes through the front view
UPSTAGE = -math.sqrt(0.5)  # unless it ends facing further back than this z, as then neither way does
TURNS_ON_STEPS = 1.4  # the most speed of its feet in a turn on steep ground, against its pace there
STAGGER_BRAKING = 0.3
TOPPLES_FROM = 0.6  # the speed at which it cannot stop at an edge


@compiled
def go(creature: Creature) -> None:
    motor, orders, size = creature.motor, creature.orders, creature.size
    speed = length(motor.velocity)
    sight = speed * speed / (THRUST[1] * GRAVITY_M_S2) + speed * creature.tempo * 3 + size.ahead + size.leg
    for side in range(2):
        way = 2.0 * side - 1
        own = sight if motor.velocity.x * way > 0 else max(size.ahead, size.behind) + size.leg
        motor.rooms[side] = surroundings.look(creature, motor.place.x, motor.place.y, way, own)

    to_goal, final_yaw = _way_to_goal(creature), orders.quarter_turns * QUARTER_TURN
    motor.to_go = length(to_goal)
    hurry = share_of(max(speed, orders.speed) / creature.unit, HURRY[0], HURRY[1])
    motor.thrust = GRAVITY_M_S2 * lerp(THRUST[0], THRUST[1], hurry)
    is_on_its_way = dot(unit(to_goal, ZERO), ahead_of(motor.yaw)) > math.cos(VEERS[0])
    if orders.speed > 0 and not orders.keeps_yaw and motor.to_go > SHUFFLE * size.leg:
        _head_for(creature, to_goal, hurry)
    else:
        most = creature.unit * (SIDESTEP_SPEED if orders.keeps_yaw else SHUFFLE_SPEED)
        most = max(min(most, orders.speed) if orders.speed > 0 else most, speed if is_on_its_way else 0.0)
        motor.wanted = unit(to_goal, ZERO) * min(most, _arrival_speed(creature))
        turn(creature, turn_to(motor.yaw, final_yaw) if speed < creature.unit * HURRY[0] else 0.0, hurry)
    _move(creature, to_goal)


@compiled
def _way_to_goal(creature: Creature) -> Vec3:
    """Level, to as near to it as the body fits. One with no goal only keeps clear of walls and edges."""
    motor, orders = creature.motor, creature.orders
    goal = point_at(orders.goal) if orders.speed > 0 else motor.place
    if run_ups.is_running_up(creature):
        return level(goal - motor.place)
    x = surroundings.fitted(creature, goal.x, motor.yaw, motor.rooms[0], motor.rooms[1])
    if abs(x - motor.place.x) < SHUFFLE * creature.size.leg + creature.size.ahead:
        x = surroundings.fitted(creature, x, orders.quarter_turns * QUARTER_TURN, motor.rooms[0], motor.rooms[1])
    way = Vec3(x - motor.place.x, 0.0, goal.z - motor.place.z)
    return way if length(way) > tuning.ARRIVED_M or length(motor.velocity) > 0 else ZERO


@compiled
def _head_for(creature: Creature, to_goal: Vec3, hurry: float) -> None:
    motor, speed = creature.motor, length(creature.motor.velocity)
    angle = turn_to(motor.yaw, yaw_towards(to_goal))
    veering = share_of(abs(angle), VEERS[0], VEERS[1])
    wanted = min(creature.orders.speed, _top_speed(creature), _arrival_speed(creature))
    wanted = lerp(wanted, min(wanted, TURNING_SPEED * creature.unit), veering)
    must_brake = abs(angle) > QUARTER_TURN and speed > creature.unit * HURRY[0]
    turn(creature, 0.0 if must_brake else angle, hurry)
    motor.wanted = unit(mix(unit(to_goal, ZERO), ahead_of(motor.yaw), min(2 * veering, 1.0)), ZERO) * wanted


@compiled
def _top_speed(creature: Creature) -> float:
    """What its legs and the ground ahead allow."""
    motor, form = creature.motor, creature.repertoire.gaits[creature.repertoire.count - 1].form
    by_legs = form.sweep * creature.size.leg * tuning.MOST_HZ / form.least_duty
    by_size = MOST_HEIGHTS_A_SECOND * max(creature.size.height, DEFAULT_HEIGHT_M)
    return min(
        by_legs,
        by_size,
        surroundings.pace_before(creature, motor.steepness, 0.0),
        TOP_SPEED * creature.unit,
        motor.rooms[1 if ahead_of(motor.yaw).x > 0 else 0].pace,
    )


@compiled
def _arrival_speed(creature: Creature) -> float:
    """The fastest from which it can stop at its goal, or slow to the speed of the leap that it makes there."""
    motor = creature.motor
    if creature.errand.is_diverted:
        return stopping_speed(motor.to_go + creature.size.ahead + 2 * creature.size.leg, motor.thrust)
    stopping = stopping_speed(motor.to_go, motor.thrust)
    return math.hypot(stopping, run_ups.run_up_speed(creature)) if run_ups.is_running_up(creature) else stopping


@compiled
def turn_to(yaw: float, wanted: float) -> float:
    """The angle of the shorter turn, unless that is nearly a half turn by way of the back."""
    angle = wrap(wanted - yaw, 0.0)
    if abs(angle) > BY_THE_FRONT and ahead_of(yaw + angle / 2).z < 0 and ahead_of(wanted).z > UPSTAGE:
        return angle - math.copysign(math.tau, angle)
    return angle if abs(angle) > TINY else 0.0


@compiled
def turn(creature: Creature, angle: float, hurry: float) -> None:
    """Turns by a tick's share of that angle, as fast as its feet can step round and its speed allows."""
    motor = creature.motor
    foot_speed = lerp(TURNS_FEET_AT[0], TURNS_FEET_AT[1], hurry) * creature.unit
    foot_speed = min(foot_speed, TURNS_ON_STEPS * surroundings.pace_before(creature, motor.steepness, 0.0))
    free = min(foot_speed / (turning_radius(creature) + TINY), MOST_SPIN / creature.tempo)
    most = min(free, CORNERING * GRAVITY_M_S2 / (length(motor.velocity) + TINY))
    quickening = free / (SPIN_UP_S * creature.tempo)
    wanted = math.copysign(min(most, stopping_speed(abs(angle), quickening)), angle)
    motor.spin = toward(motor.spin, wanted, SPARE_BRAKING * quickening * TICK_S)
    motor.yaw += motor.spin * TICK_S
    motor.to_turn = angle - motor.spin * TICK_S


@compiled
def turning_radius(creature: Creature) -> float:
    size = creature.size
    return math.hypot(max(size.fore_feet, -size.hind_feet), size.half_width)


@compiled
def _move(creature: Creature, to_goal: Vec3) -> None:
    motor = creature.motor
    is_braking = length(motor.wanted) < length(motor.velocity)
    change = motor.thrust * TICK_S * (SPARE_BRAKING if is_braking else 1.0)
    motor.velocity += limited(motor.wanted - motor.velocity, change)
    if length(motor.velocity) < TINY:
        motor.velocity = ZERO
    if creature.orders.speed <= 0 and length(to_goal) == 0:
        motor.to_go = dot(motor.velocity, motor.velocity) / (2 * SPARE_BRAKING * motor.thrust)
    motor.shove = toward(motor.shove + creature.errand.jolt, 0.0, STAGGER_BRAKING * GRAVITY_M_S2 * TICK_S)
    if motor.shove:
        _brake_for_the_end(creature)
    place = motor.place + (motor.velocity + Vec3(motor.shove, 0.0, 0.0)) * TICK_S
    motor.place = Vec3(clamp(place.x, motor.rooms[0].end, motor.rooms[1].end), place.y, place.z)
    motor.is_moving = length(motor.velocity) > 0 or motor.spin != 0 or motor.shove != 0


@compiled
def _brake_for_the_end(creature: Creature) -> None:
    """One who staggers stops harder before a wall, and before an edge unless it is too fast."""
    motor, way = creature.motor, math.copysign(1.0, creature.motor.shove)
    if not motor.rooms[1 if way > 0 else 0].is_wall and abs(motor.shove) > TOPPLES_FROM * creature.unit:
        return
    furthest = surroundings.fitted(creature, motor.place.x + motor.shove, motor.yaw, motor.rooms[0], motor.rooms[1])
    most = stopping_speed(max((furthest - motor.place.x) * way, 0.0), 2 * GRAVITY_M_S2)
    motor.shove = clamp(motor.shove, -most, most)


@compiled
def has_gone_over(creature: Creature) -> bool:
    """Whether a push has taken it over an edge."""
    motor = creature.motor
    room = motor.rooms[1 if motor.shove > 0 else 0]
    middle = motor.place.x + ahead_of(motor.yaw).x * (creature.size.fore_feet + creature.size.hind_feet) / 2
    is_beyond = max((middle - room.end) * motor.shove, (motor.place.x - room.end) * motor.shove) >= 0
    return motor.shove != 0 and not room.is_wall and is_beyond
