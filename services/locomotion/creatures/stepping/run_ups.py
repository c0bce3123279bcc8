"""The run-up to a leap that is taken in stride: where it ends, and at what speed."""

import math

from stickstage.kinematics.compiling.jit import compiled
from stickstage.kinematics.geometry.arcs import GRAVITY_M_S2
from stickstage.kinematics.solver.vectors import ahead_of
from stickstage.services.locomotion.creatures.state import (
    Creature,
)

LINED_UP = math.cos(math.radians(25))
RUNNING_FROM = 0.5  # the speed from which a leap is taken in stride
RUN_UP_REACH, LAST_STANCE = 1.4, 0.9  # how far it goes as it gathers, and how much of that on its hind feet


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
    return across / flight_time(orders.vault.y - orders.goal.y, orders.vault.clearance)


@compiled
def flight_time(rise: float, clearance: float) -> float:
    """The seconds of an arc that ends so much higher, and peaks so far above its higher end."""
    up = max(rise, 0.0) + clearance
    return math.sqrt(2 * up / GRAVITY_M_S2) + math.sqrt(2 * (up - rise) / GRAVITY_M_S2)
