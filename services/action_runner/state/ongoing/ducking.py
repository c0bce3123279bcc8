"""Has an actor stoop for as long as it is under a low ceiling or about to be, whatever it is doing."""

import numpy as np

from stickstage.kinematics.terrain import NEAR_IN_DEPTH_M, terrain_of
from stickstage.protocol import columns as c
from stickstage.protocol.codec import Floats, Mask
from stickstage.protocol.columns import Column
from stickstage.protocol.records.styles import STYLE
from stickstage.protocol.tables import TERRAIN
from stickstage.protocol.world import World
from stickstage.services.action_runner.routes import tuning
from stickstage.services.action_runner.routes.passages import overhangs
from stickstage.services.action_runner.state import styles
from stickstage.services.action_runner.state.blackboard import Blackboard

DUCKING = Column("ducking")  # 1 while a ceiling has given it its style

# In the actor's heights, from the ceiling's end: where one who stands ducks, and where one who has ducked straightens.
DUCKS_WITHIN, STRAIGHTENS_BEYOND = 0.12, 0.4
LEADS_BY_S = 0.5  # a walker ducks so long before it is that near
LOWEST = tuning.DUCKS_DOWN_TO - 0.1  # of a ceiling over the root, which may be on a slope that leads under it


def duck(board: Blackboard) -> None:
    """Called in every tick, after the actions."""
    was_ducking = board[DUCKING] > 0
    if not (len(board.world) and (len(board.world.derived(_overhangs, TERRAIN)) or was_ducking.any())):
        return
    height, speed, x = board[c.HEIGHT], board[c.GOAL_SPEED], board[c.ROOT][:, 0]
    margin = np.where(was_ducking, STRAIGHTENS_BEYOND, DUCKS_WITHIN) * height
    lead = np.where(speed > 0, STRAIGHTENS_BEYOND * height + LEADS_BY_S * speed, 0)
    ahead = x + np.clip(board[c.GOAL][:, 0] - x, -lead, lead)
    must_duck = _has_low_ceiling(board, np.minimum(x, ahead) - margin, np.maximum(x, ahead) + margin, slice(None))
    for row in np.flatnonzero(was_ducking & ~must_duck).tolist():
        styles.end(board, row)
    for row in np.flatnonzero(must_duck & ~(was_ducking & (board[STYLE][:, 0] == board.world[STYLE][:, 0]))).tolist():
        styles.stoop(board, row)
    if (must_duck != was_ducking).any():
        board.edit(DUCKING)[:] = must_duck


def is_ceiling_before(board: Blackboard, row: int, x: float) -> bool:
    """Whether the actor is ducking, or would have to on its way to x."""
    if board[DUCKING][row]:
        return True
    if not len(board.world.derived(_overhangs, TERRAIN)):
        return False
    left, right = np.sort([[board[c.ROOT][row, 0]], [x]], axis=0)
    return bool(_has_low_ceiling(board, left, right, slice(row, row + 1))[0])


def _has_low_ceiling(board: Blackboard, least_x: Floats, most_x: Floats, rows: slice) -> Mask:
    solids, heads = board.world.derived(_overhangs, TERRAIN), board[c.ROOT][rows, 1] + board[c.HEIGHT][rows]
    is_near = (solids[:, 0] < most_x.max()) & (least_x.min() < solids[:, 1]) & (solids[:, 2] < heads.max())
    left, right, underside, depth = solids[is_near].T
    headroom = (underside - board[c.ROOT][rows, 1:]) / board[c.HEIGHT][rows, None]
    is_over = (left < most_x[:, None]) & (least_x[:, None] < right) & (headroom > LOWEST) & (headroom < 1 - 1e-6)
    is_elsewhere = np.abs(depth - board[c.DEPTH][rows, None]) >= NEAR_IN_DEPTH_M
    return np.asarray((is_over & ~is_elsewhere).any(axis=1))


def _overhangs(world: World) -> Floats:
    return overhangs(terrain_of(world))
