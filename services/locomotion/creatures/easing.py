"""Ways for a number or a vector to follow a target, a tick at a time."""

import math

from stickstage.kinematics.compiling.jit import compiled
from stickstage.kinematics.solver.scalars import clamp
from stickstage.kinematics.solver.vectors import Vec3, length
from stickstage.services.locomotion.creatures.state import TICK_S, Spring

MOST_STIFFNESS = 45.0  # rad/s: a loose spring that is any stiffer is not stable at this tick
LOOSE_DAMPING = 0.38


@compiled
def toward(value: float, target: float, most: float) -> float:
    return value + clamp(target - value, -most, most)


@compiled
def limited(vector: Vec3, most: float) -> Vec3:
    size = length(vector)
    return vector * (most / size) if size > most else vector


@compiled
def settle(spring: Spring, target: float, stiffness: float) -> Spring:
    """A critically damped spring, a tick later. `stiffness` is in rad/s."""
    offset, decay = spring.value - target, math.exp(-stiffness * TICK_S)
    drift = (spring.rate + stiffness * offset) * TICK_S
    return Spring(target + (offset + drift) * decay, (spring.rate - stiffness * drift) * decay)


@compiled
def swing(spring: Spring, target: float, stiffness: float) -> Spring:
    """The same for a loose one, which overshoots."""
    stiffness = min(stiffness, MOST_STIFFNESS)
    rate = spring.rate + stiffness * (stiffness * (target - spring.value) - 2 * LOOSE_DAMPING * spring.rate) * TICK_S
    return Spring(spring.value + rate * TICK_S, rate)


@compiled
def stopping_speed(distance: float, braking: float) -> float:
    """The speed from which braking so hard, a tick at a time, ends just that far on."""
    half = braking * TICK_S / 2
    return min(math.sqrt(2 * braking * distance + half * half) - half, distance / TICK_S)
