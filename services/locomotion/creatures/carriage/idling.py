"""What keeps a creature alive while it stands: it breathes, shifts its weight, looks about, and flicks its tail."""

import math
from typing import NamedTuple

from stickstage.kinematics.compiling.jit import compiled
from stickstage.kinematics.solver.scalars import arch, smoothstep
from stickstage.kinematics.solver.vectors import ZERO, Vec3, ahead_of
from stickstage.protocol.columns import Mood
from stickstage.services.locomotion.creatures.state import Creature, Mode
from stickstage.services.locomotion.state import Clock

# Periods are in tempos, but no shorter than the first, in seconds.
SHORTEST_S = 1.3
BREATH_S, SHIFT_S, GLANCE_S, FLICK_S = 11.0, 37.0, 13.0, 17.0
BREATH, SHIFT = 0.008, 0.025
GLANCE, GLANCE_DOWN = math.radians(38), math.radians(14)
GLANCES = 0.55  # the share of the time for which it looks elsewhere than ahead
TAIL_DRIFT, TAIL_FLICK, EAR_FLICK = math.radians(5), math.radians(24), math.radians(30)
FLICK = 0.22  # of its period
FADES_IN_S = 1.0  # in seconds: at the start of a scene, and out again before the seam of a loop
SETTLES_S = 1.0  # and how long before that seam it has faded

_ASLEEP = int(Mood.ASLEEP)


class Idle(NamedTuple):
    """What is added to the targets of the springs of these names. `sway` is added to the hip."""

    look: float
    down: float
    crouch: float
    tail: float
    ears: float
    sway: Vec3


@compiled
def idle(creature: Creature, clock: Clock) -> Idle:
    """A function of the time and the seed alone. One who has no legs stays as it was drawn."""
    motor, seconds = creature.motor, clock.seconds
    life = smoothstep(seconds / FADES_IN_S) * (1 - motor.vigour)
    if clock.loop_s:
        life *= smoothstep((clock.loop_s - seconds - SETTLES_S) / FADES_IN_S)
    if life == 0 or not creature.physique.leg_count or (motor.mode != Mode.AFOOT and motor.mode != Mode.PERCHED):
        return Idle(0.0, 0.0, 0.0, 0.0, 0.0, ZERO)
    breath = BREATH * life * (1 + math.sin(math.tau * _cycles(creature, seconds, BREATH_S)))
    if creature.orders.mood == _ASLEEP:
        return Idle(0.0, 0.0, 2 * breath, 0.0, 0.0, ZERO)
    shift = math.sin(math.tau * _cycles(creature, seconds, SHIFT_S))
    glance, flick = _cycles(creature, seconds, GLANCE_S), _cycles(creature, seconds, FLICK_S)
    glancing = life * (_luck(creature, glance, 0) < GLANCES and not creature.orders.is_posed)
    flicking = life * arch(min(flick % 1 / FLICK, 1.0))
    return Idle(
        look=glancing * GLANCE * (2 * _luck(creature, glance, 1) - 1),
        down=glancing * GLANCE_DOWN * (2 * _luck(creature, glance, 2) - 1),
        crouch=breath,
        tail=life * TAIL_DRIFT * math.sin(math.tau * glance)
        + flicking * TAIL_FLICK * (2 * _luck(creature, flick, 3) - 1),
        ears=flicking * EAR_FLICK * (_luck(creature, flick, 4) < 0.5),
        sway=ahead_of(motor.yaw) * (life * shift * SHIFT * creature.size.leg),
    )


@compiled
def _cycles(creature: Creature, seconds: float, period: float) -> float:
    """How many of that period have passed. Each creature has its own pace, and its own start."""
    return seconds / (max(period * creature.tempo, SHORTEST_S) * (0.85 + 0.3 * creature.seed)) + period * creature.seed


@compiled
def _luck(creature: Creature, cycles: float, throw: int) -> float:
    """From 0 to 1, and the same throughout a cycle."""
    return math.sin(12.9898 * math.floor(cycles) + 78.233 * throw + 311.7 * creature.seed) * 43758.5453 % 1
