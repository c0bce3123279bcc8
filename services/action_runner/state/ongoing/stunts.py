"""Starts the stunts that `stunts/` plans, and sees each to its end."""

import math

from msgspec import structs

from stickstage.protocol import columns as c
from stickstage.protocol.records.acting import FOR_EVER, PLAYING, SET_OUT, ClipSource, Layer, Playing
from stickstage.protocol.records.stunts import STUNTS, Stunt
from stickstage.services.action_runner.state import headings
from stickstage.services.action_runner.state.blackboard import Blackboard
from stickstage.services.action_runner.state.layers import Layers

BLEND_S, MOVING_BLEND_S = 0.24, 0.15  # into one: over before a hand has to be on its hold


def stunt_of(board: Blackboard, actor: str) -> Stunt | None:
    """The one that the actor is in the middle of, or is holding."""
    stunt = board.get(STUNTS, actor)
    is_up = stunt and board[c.STATE][board.world.rows[actor]] == c.State.ANIMATED
    return stunt if stunt and is_up and not stunt.is_over(board.world.tick) else None


def begin(board: Blackboard, actor: str, stunt: Stunt) -> float:
    """Its first pose is that of the last tick. Returns the seconds until it ends, or has taken its hold."""
    row, opening = board.world.rows[actor], stunt.fit.opening
    board.put(STUNTS, actor, structs.replace(stunt, start=board.world.tick - 1))
    Layers(board, row).play(
        Layer.BODY,
        ClipSource(fit=stunt.fit),
        cycles=FOR_EVER if stunt.way_out else 1,
        origin=stunt.origin,
        blend_s=MOVING_BLEND_S if opening and opening.is_moving else BLEND_S,
    )
    Playing(board.edit(PLAYING)[row, Layer.BODY, None]).start = board.world.tick - 1
    board.edit(SET_OUT)[row] = stunt.depth, stunt.heading
    board.edit(c.GOAL_SPEED)[row], board.edit(c.GOAL_DEPTH)[row] = 0, stunt.depth
    board.edit(c.GOAL_FACING)[row] = headings.tidy(math.remainder(stunt.yaw, math.tau) / headings.QUARTER_TURN)
    return seconds_left(board, actor)


def seconds_left(board: Blackboard, actor: str) -> float:
    """Until its stunt ends or has taken its hold, or 0."""
    stunt = stunt_of(board, actor)
    return max(stunt.start + stunt.ticks - board.world.tick, 0) / c.TICK_RATE if stunt else 0.0


def finish(board: Blackboard, actor: str) -> float:
    """Has one who is holding on begin its way out. Returns the seconds to wait before asking again, or 0."""
    stunt, left = stunt_of(board, actor), seconds_left(board, actor)
    return begin(board, actor, stunt.way_out) if stunt and stunt.way_out and not left else left


def see_through(board: Blackboard) -> None:
    """Forgets those that have ended, or whose actors have fallen. No other clip may take the body from the rest."""
    world = board.world
    for actor, stunt in board.records(STUNTS).items():
        row = world.rows[actor]
        if board[c.STATE][row] != c.State.ANIMATED or stunt.is_over(world.tick - 1):
            board.put(STUNTS, actor, None)
        elif stunt.start < world.tick - 1 and not stunt.is_over(world.tick):
            for column, place in ((PLAYING, (row, Layer.BODY)), (SET_OUT, (row,))):
                if (board[column][place] != world[column][place]).any():
                    board.edit(column)[place] = world[column][place]
