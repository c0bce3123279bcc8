"""Where a load is taken."""

import math
from typing import NamedTuple

from stickstage.protocol import columns as c
from stickstage.protocol.tables import PROPS
from stickstage.services.action_runner.actions.arguments import Named, Target, name_in
from stickstage.services.action_runner.actions.base import ActionContext
from stickstage.services.action_runner.actions.going.travel import in_words
from stickstage.services.action_runner.actions.going.turning import way_to
from stickstage.services.action_runner.actions.handling import tuning
from stickstage.services.action_runner.actions.outcomes import Failed
from stickstage.services.action_runner.state.locations import locate


class Destination(NamedTuple):
    """The middle of the load's underside."""

    x: float
    y: float
    depth: float


def on_the_ground(
    ctx: ActionContext, to: Target, depth: float | None, half_width: float, start: float | None = None
) -> Destination | Failed:
    """At a place, or beside an actor or a prop: on the side towards the x `start`, which is by default the actor's."""
    (x, y), depth = ctx.place_of(to), ctx.depth_of(to, depth)
    if isinstance(to, Named | str):
        way = way_to(ctx, x) if start is None else math.copysign(1.0, x - start)
        left, right = locate(ctx.world, name_in(to)).span
        room = 0.0 if name_in(to) in ctx.world.records(PROPS) else tuning.BEFORE_FEET * ctx[c.HEIGHT]
        x = (left if way > 0 else right) - way * (room + half_width)
    route = ctx.board.nav_graph(ctx.row, depth).route(ctx.root, x, y)
    if route is None:
        return Failed("unreachable", f"there is no way from x = {ctx.root[0]:.2f} to {in_words(x, y)}")
    return Destination(*route.end, depth)
