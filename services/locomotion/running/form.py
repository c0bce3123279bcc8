"""How a runner's form goes with its speed, and with a change in that."""

from typing import NamedTuple

from stickstage.kinematics.compiling.jit import compiled
from stickstage.kinematics.solver.scalars import lerp, share_of
from stickstage.kinematics.solver.vectors import length, level
from stickstage.services.locomotion import moves
from stickstage.services.locomotion.running import tuning
from stickstage.services.locomotion.state import Walker


class Form(NamedTuple):
    gear: float  # 0 in a jog, 1 in a run and 2 in a sprint
    driving: float  # from 0 to 1: how hard it gathers speed
    braking: float  # and how hard it sheds it


@compiled
def form_for(walker: Walker, pace: float, gain_m_s2: float) -> Form:
    speed, gears = pace / walker.tempo, tuning.GEARS_M_S
    gear = share_of(speed, gears[0], gears[1]) + share_of(speed, gears[1], gears[2])
    return Form(gear, share_of(gain_m_s2, 0.0, tuning.HARD_M_S2), share_of(-gain_m_s2, 0.0, tuning.HARD_M_S2))


@compiled
def form_of(walker: Walker) -> Form:
    """In the move that has been planned."""
    move = walker.gait.move
    gain = length(level(move.velocity_to)) - length(level(move.velocity_from))
    return form_for(walker, walker.gait.pace, gain / max(moves.seconds_of(move), tuning.QUICKEST_STEP_S / 2))


@compiled
def geared(values: tuple[float, float, float], gear: float) -> float:
    """Between the values for a jog, a run and a sprint."""
    return lerp(values[0], values[1], gear) if gear < 1 else lerp(values[1], values[2], gear - 1)
