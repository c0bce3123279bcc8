"""Stepping in any direction without a turn."""

import math
from typing import Annotated, Literal

from msgspec import Meta, Struct

from stickstage.protocol import columns as c
from stickstage.protocol import limits
from stickstage.services.action_runner import tuning
from stickstage.services.action_runner.actions.base import ActionContext
from stickstage.services.action_runner.actions.going.moving import InStyle, Speed, StyleChoice
from stickstage.services.action_runner.actions.going.travel import Pace, Travel
from stickstage.services.action_runner.actions.outcomes import UNTIL_SETTLED, Done, Failed, Outcome
from stickstage.services.action_runner.state import headings

DIRECTIONS = {"forward": 0.0, "left": 90.0, "right": -90.0, "back": 180.0, "backward": 180.0, "backwards": 180.0}

Direction = (
    Literal["back", "forward", "left", "right", "backward", "backwards"]
    | Annotated[float, Meta(ge=-360, le=360, description="in degrees to its own left from straight ahead")]
)
Distance = Annotated[float, Meta(gt=0, le=100, description="in metres")]


class Step(InStyle):
    """Steps back, forward, or to its own left or right, without turning: by one short step, or by a `distance`."""

    direction: Direction = "back"
    distance: Distance | None = None
    speed: Speed | None = None
    style: StyleChoice = None

    class Memory(Struct):
        x: float | None = None  # where it ends
        depth: float = 0.0
        yaw: float = 0.0  # in quarter turns

    def go(self, ctx: ActionContext) -> Outcome:
        memory = ctx.memory(self.Memory)
        if memory.x is None:
            if ctx.world.tick and not ctx.is_at_rest():
                return UNTIL_SETTLED
            memory.x, memory.depth = self._end(ctx)
            memory.yaw = ctx[c.GOAL_FACING]
        route = ctx.nav_graph.route(ctx.root, memory.x, None)
        if not route or route.leaps or not -limits.NEAREST_DEPTH_M <= memory.depth <= limits.FURTHEST_DEPTH_M:
            return Failed("unreachable", "there is no room to step that way")
        ctx[c.GOAL_KEEPS_YAW] = True
        pace = Pace.of(ctx, self.speed, tuning.STEP_M_S)
        return ctx.ensure(Travel(pace, *route.end, memory.yaw, memory.depth)) or Done()

    def stop(self, ctx: ActionContext) -> None:
        super().stop(ctx)
        ctx[c.GOAL_KEEPS_YAW] = False

    def _end(self, ctx: ActionContext) -> tuple[float, float]:
        """The x and the depth that the step leads to."""
        degrees = DIRECTIONS[self.direction] if isinstance(self.direction, str) else self.direction
        way = ctx[c.GOAL_FACING] * headings.QUARTER_TURN + math.radians(degrees)
        metres = self.distance or tuning.ONE_STEP * ctx[c.HEIGHT]
        # Rounding keeps a step along x exactly at its depth, and one in depth exactly at its x.
        return ctx.root[0] + metres * round(math.sin(way), 9), ctx.depth - metres * round(math.cos(way), 9)
