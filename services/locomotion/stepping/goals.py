"""How far an actor has left to go, and whether it stops there or leaps on."""

import math

from stickstage.kinematics.compiling.jit import compiled
from stickstage.kinematics.solver.vectors import ahead_of, dot
from stickstage.kinematics.stance import STAGGER
from stickstage.services.locomotion import moves
from stickstage.services.locomotion.state import Walker, point_at


@compiled
def room_ahead(walker: Walker) -> float:
    """How far the front foot is from where it will stand at the goal; negative if it is past that, or has no goal."""
    gait = walker.gait
    if walker.orders.speed <= 0:
        return -math.inf
    room = dot(point_at(walker.orders.goal) - gait.feet[gait.lead].hold.ankle, moves.course(gait))
    return room if leaps_on(walker) else room + STAGGER * walker.build.leg


@compiled
def leaps_on(walker: Walker) -> bool:
    """Whether it is to leap from the goal, the way that it is going."""
    orders = walker.orders
    return orders.vault.clearance > 0 and (orders.vault.x - orders.goal.x) * ahead_of(walker.gait.move.yaw_to).x > 0
