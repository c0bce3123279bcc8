"""What is kept of an actor who is off balance. It is all zeros for any other, and is then never written."""

from enum import IntEnum
from typing import Annotated

import numpy as np

from stickstage.kinematics.balance import STAGGERS_FROM_M_S
from stickstage.kinematics.compiling.records import Many, Pair, Record
from stickstage.kinematics.solver.vectors import Vec3
from stickstage.protocol import columns as c
from stickstage.protocol.codec import Floats
from stickstage.protocol.columns import BodyPart
from stickstage.protocol.records.creatures import creature_rows
from stickstage.protocol.world import World
from stickstage.services.locomotion.state import Point


class Stage(IntEnum):
    """The move that a stagger has got to."""

    STEADY = 0
    STEPPING = 1  # more steps must follow
    CATCHING = 2  # this step stops the weight
    CLOSING = 3  # the other foot comes up
    HOLDING = 4  # it leans on a wall, or teeters at an edge
    REJOINING = 5  # this step leads back into a walk or a run
    TOPPLING = 6  # this step finds no ground


class Obstacle(IntEnum):
    NONE = 0
    WALL = 1  # that a hand can be put on
    BANK = 2  # too high to step on, and no use to a hand
    EDGE = 3


class Wheel(Record):
    """How far an arm has circled its shoulder, in radians."""

    angle: float
    rate: float
    goal: float


class Knee(Record):
    """In radians from straight, as last shown."""

    bend: float
    change: float  # in the last tick
    lag: float  # behind the bend that its foot's path asks for


class Balance(Record):
    is_upset: bool  # anything below is in play
    blows: Annotated[Many[Point], len(BodyPart)]  # the m/s of those that it is flinching from
    flinch_ticks: int
    jolt: float  # the m/s along x that its feet have yet to answer

    stage: Stage
    push: float  # the m/s along x that it is staggering from
    steps_taken: int
    pace: float  # that it had before the push, and will go on at
    stopped_by: Obstacle
    alarm: float  # from 0 to 1: how far the stagger has the upper body

    knees: Pair[Knee]
    wheels: Pair[Wheel]
    on_wall: Pair[Vec3]  # where each wrist is to go
    reaching: Pair[float]  # from 0 to 1: how far it has gone there


BALANCE = Balance.column("balance")


def upset_balances(world: World) -> dict[c.Column, Floats]:
    """A copy of BALANCE with this tick's pushes in it, unless everyone is steady."""
    jolts, flinches = world[c.JOLT], world[c.FLINCH]
    is_anyone_upset = world.has_any(BALANCE) and Balance.field_in(world[BALANCE], "is_upset").any()
    if not (world.has_any(c.JOLT) or world.has_any(c.FLINCH) or is_anyone_upset):
        return {}
    balances, jolts, flinches = world[BALANCE].copy(), jolts.copy(), flinches.copy()
    jolts[creature_rows(world)] = flinches[creature_rows(world)] = 0
    lands_nowhere = ~flinches.any(axis=(1, 2))
    flinches[lands_nowhere, BodyPart.TRUNK] = jolts[lands_nowhere]
    struck = np.flatnonzero(flinches.any(axis=(1, 2)))
    Balance.field_in(balances, "blows")[struck] = flinches[struck].reshape(-1, 2 * len(BodyPart))
    Balance.field_in(balances, "flinch_ticks")[struck] = 0
    Balance.field_in(balances, "is_upset")[struck] = 1
    Balance.field_in(balances, "jolt")[:] += jolts[:, 0] * (np.abs(jolts[:, 0]) > STAGGERS_FROM_M_S)
    return {BALANCE: balances}
