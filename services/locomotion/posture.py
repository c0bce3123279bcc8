"""The upper body. Each part has a target, set by what the legs are doing, and a spring that follows it."""

import numpy as np

from stickstage.kinematics.compiling.jit import compiled
from stickstage.kinematics.compiling.records import numbers_of
from stickstage.kinematics.solver.scalars import arcsin, clamp
from stickstage.kinematics.solver.vectors import ahead_of
from stickstage.protocol.columns import TICK_RATE
from stickstage.services.locomotion import tuning
from stickstage.services.locomotion.leaping import posture as leaping
from stickstage.services.locomotion.running import posture as running
from stickstage.services.locomotion.state import Activity, Posture, Springs, Walker
from stickstage.services.locomotion.walking import posture as walking


def _spring_table() -> tuple[tuning.Spring, ...]:
    """The spring of each of a Posture's numbers."""
    table = np.zeros((2, Posture.width))
    for name in Posture.fields:
        Posture.field_in(table, name).T[...] = tuning.SPRINGS[name]
    return tuple(tuning.Spring(*spring) for spring in table.T.tolist())


_SPRINGS = _spring_table()


@compiled
def settle(springs: Springs, target: Posture, tempo: float) -> None:
    """One tick of each damped spring. The trapezoidal rule is stable at any stiffness, and adds no damping."""
    values, rates, targets = numbers_of(springs.posture), numbers_of(springs.rate), numbers_of(target)
    most_change = tuning.HARDEST_SWING_RAD_S2 / TICK_RATE
    for index in range(len(values)):
        frequency = _SPRINGS[index].rad_s / tempo
        half = frequency / TICK_RATE / 2
        drag = half * (2 * _SPRINGS[index].damping + half)
        rate = (rates[index] * (1 - drag) + 2 * half * frequency * (targets[index] - values[index])) / (1 + drag)
        rate = clamp(rate, rates[index] - most_change, rates[index] + most_change)
        values[index] += (rates[index] + rate) / TICK_RATE / 2
        rates[index] = rate


@compiled
def follow_legs(walker: Walker, target: Posture) -> None:
    """Fills in `target` with what the legs' move asks of the rest of the body."""
    for index in range(len(numbers_of(target))):
        numbers_of(target)[index] = 0.0
    activity = walker.gait.move.activity
    is_leaping = activity >= Activity.CROUCH
    is_running = activity == Activity.RUN or activity == Activity.BOUND or activity == Activity.SKID
    target.effort = 1.0 if is_running or (is_leaping and walker.gait.pace > 0) else 0.0
    target.at_ease = target.stillness = 1.0 if activity == Activity.STAND or activity == Activity.TURN else 0.0
    if target.effort:
        running.follow_legs(walker, target)
    else:
        walking.follow_legs(walker, target)
    if is_leaping:
        leaping.follow_legs(walker, target)
    _lead_the_turn(walker, target)


@compiled
def lean_clear_of_walls(walker: Walker, target: Posture) -> None:
    gait, build, way = walker.gait, walker.build, ahead_of(walker.gait.yaw).x
    for index in range(2):
        wall, towards = gait.walls[index], (2 * index - 1) * way
        if wall.y >= gait.hip.y and target.lean * towards > 0:
            room = abs(wall.x - gait.hip.x) - tuning.HEAD_MARGIN * build.leg
            most = arcsin(max(room, 0.0) / ((build.torso + build.head_centre) * abs(way)))
            target.lean = clamp(target.lean, -most, most)


@compiled
def _lead_the_turn(walker: Walker, target: Posture) -> None:
    """The head goes round first, and the chest after it."""
    to_come = walker.gait.move.yaw_to + walker.gait.move.turn_left - walker.gait.yaw
    lead = clamp(to_come, -tuning.LONGEST_TURN_LEAD, tuning.LONGEST_TURN_LEAD)
    target.head_turn += tuning.HEAD_LEADS_TURN * lead
    target.chest_turn += tuning.CHEST_LEADS_TURN * lead
