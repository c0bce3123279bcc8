"""Where there is ground and room for an actor who has something to do beside a prop."""

import math

import numpy as np

from stickstage.kinematics.terrain import terrain_of
from stickstage.protocol import columns as c
from stickstage.services.action_runner import tuning
from stickstage.services.action_runner.actions.base import ActionContext
from stickstage.services.action_runner.state.footprints import furniture_at
from stickstage.services.action_runner.state.locations import depth_of, locate

CLEAR_BY = 0.2  # of an actor's height


def floor_under(ctx: ActionContext, name: str, x: float) -> float | None:
    """The ground at x that is about level with a prop's underside, or below it. None if there is none."""
    place = locate(ctx.world, name)
    ceiling = place.base[1] + tuning.HALF_BODY * ctx[c.HEIGHT]
    floor = float(terrain_of(ctx.world).at_depth(place.depth).floor(np.array(x), ceiling))
    return floor if math.isfinite(floor) else None


def clear_depth(ctx: ActionContext, name: str, x: float) -> float:
    """The prop's depth, or one just in front of any furniture that is there at x."""
    depth = depth_of(ctx.world, name)
    margin, floor = tuning.HALF_BODY * ctx[c.HEIGHT], floor_under(ctx, name, x)
    piece = furniture_at(ctx.world, (x, ctx.root[1] if floor is None else floor), depth, margin, name)
    return piece.near - margin if piece else depth


def beside(ctx: ActionContext, name: str) -> float | None:
    """The nearest x at which the actor has ground and does not hide a prop. None if it does not hide it now."""
    place, room, (x, y) = locate(ctx.world, name), CLEAR_BY * ctx[c.HEIGHT], ctx.root
    left, right = place.span[0] - room, place.span[1] + room
    if not (left + tuning.ARRIVED_M < x < right - tuning.ARRIVED_M and place.base[1] < y + ctx[c.HEIGHT]):
        return None
    ends = (end for end in (left, right) if floor_under(ctx, name, end) is not None)
    return min(ends, key=lambda end: abs(end - x), default=None)
