"""Decides what each actor does next, whenever its last move has ended."""

from collections.abc import Iterator

import numpy as np

from stickstage.kinematics.terrain import Terrain
from stickstage.protocol.codec import Mask
from stickstage.services.locomotion import flight, moves, senses, stands, strides, tuning, vaults
from stickstage.services.locomotion.body import Body
from stickstage.services.locomotion.state import Activity, Gait, Orders


def due(gait: Gait, orders: Orders) -> Mask:
    """Who needs a plan: those whose move is over, but for any that stand as they were told to."""
    content = gait.doing(Activity.STAND) & ~_going(gait, orders) & (gait.facing == orders.facing)
    stirred = (orders.leap[:, 2] != 0) | (gait.stagger != 0)
    wanting: Mask = (~content | stirred) & ~gait.doing(Activity.LOST)
    return wanting & (gait.tick >= gait.ticks)


def plan(terrain: Terrain, gait: Gait, body: Body, orders: Orders) -> None:
    leaping = gait.doing(Activity.STAND) & (orders.leap[:, 2] > 0)
    launching, landing = gait.doing(Activity.CROUCH), gait.doing(Activity.FLY) & (gait.pace == 0)
    if (springing := gait.doing(Activity.RUN)).any():
        springing &= vaults.is_due(gait, body, orders)
    _finish(gait)
    moves.begin(gait)
    senses.look_around(terrain, gait, body)

    for part in _rows(gait, springing):
        vaults.spring(terrain, part, body[springing], orders[springing])
    for part in _rows(gait, leaping):
        flight.crouch(terrain, part, body[leaping], orders.leap[leaping])
    for part in _rows(gait, launching):
        flight.launch(terrain, part, body[launching])
        vaults.choose_landing(terrain, part, body[launching], orders[launching])
    for part in _rows(gait, landing):
        flight.land(part, body[landing])

    afoot = ~(springing | leaping | launching | landing)
    for part in _rows(gait, afoot):
        _plan_step(terrain, part, body[afoot], orders[afoot])
    gait.stagger, gait.leap[afoot] = 0, 0


def _plan_step(terrain: Terrain, gait: Gait, body: Body, orders: Orders) -> None:
    moving = gait.pace > 0
    to_go = orders.goal[:, 0] - gait.hip[:, 0]
    far = (orders.speed > 0) & (np.abs(to_go) > tuning.SHUFFLE * body.leg)
    far &= moving | (gait.stagger == 0)
    facing = np.where(moving, gait.facing, np.where(far, np.sign(to_go), orders.facing))
    _lead_with_front_foot(gait, ~moving & far & (facing == gait.facing))

    has_room = strides.room_ahead(gait, body, orders) > tuning.CLOSING_SLACK[1] * body.leg
    striding = np.where(moving, has_room | strides.too_fast_to_stop(gait, body), far & (facing == gait.facing))
    if striding.any():
        attempt = gait[striding]
        found = strides.stride(terrain, attempt, body[striding], orders[striding])
        striding[striding] = found
        gait[striding] = attempt[found]

    for part in _rows(gait, ~striding):
        stands.step_home(terrain, part, body[~striding], orders[~striding], facing[~striding])


def _finish(gait: Gait) -> None:
    """Takes the exact end of the last move in place of differences between ticks."""
    gait.velocity = gait.velocity_to
    in_the_air = (gait.toe_off[:, None] < 1) & (gait.swings == 0)
    gait.foot_velocity *= in_the_air[..., None]


def _lead_with_front_foot(gait: Gait, rows: Mask) -> None:
    """A walk starts with the rear foot. With the feet together, as after a turn, the one that stepped last stands."""
    apart = (gait.feet[:, 0, 0] - gait.feet[:, 1, 0]) * gait.facing
    gait.lead = np.where(rows & (np.abs(apart) > 0.02), np.sign(apart), gait.lead)


def _going(gait: Gait, orders: Orders) -> Mask:
    return (orders.speed > 0) & (np.abs(orders.goal[:, 0] - gait.hip[:, 0]) > tuning.ARRIVED_M)


def _rows(gait: Gait, rows: Mask) -> Iterator[Gait]:
    """Yields those rows once, if there are any, and writes them back afterwards."""
    if rows.any():
        part = gait[rows]
        yield part
        gait[rows] = part
