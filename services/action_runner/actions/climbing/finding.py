"""Finds the ledge or the ladder that `climb` and `hang` mean."""

import math
from collections.abc import Iterable

from stickstage.kinematics.ledges import Ledge, ledges_between
from stickstage.kinematics.terrain import terrain_of
from stickstage.protocol import columns as c
from stickstage.protocol.scene import Point
from stickstage.services.action_runner.actions.base import ActionContext
from stickstage.services.action_runner.routes import tuning

LOOKS_WITHIN = 6.0  # heights, for an action that is given no target
BEHIND_COUNTS = 2.0  # times as far as what is ahead
SAME_LEVEL = 0.25  # heights


def farness(ctx: ActionContext, x: float) -> float:
    """How far off something seems to one who looks for the nearest. What is ahead comes first."""
    ahead = (x - ctx.root[0]) * ctx.side
    return ahead if ahead >= 0 else -ahead * BEHIND_COUNTS


def ledges_above(ctx: ActionContext, around: float | None = None) -> list[Ledge]:
    """Those whose foot the actor can walk to, but for mere steps. The nearest to it, or to `around`, is first."""
    height, graph = ctx[c.HEIGHT], ctx.nav_graph

    def is_above(ledge: Ledge) -> bool:
        foot = graph.beside(ctx.root, ledge.x - ledge.way * tuning.CLIMBS_FROM[1] * height - ctx.root[0])
        is_there = foot and 0 < (ledge.x - foot[0]) * ledge.way <= tuning.CLIMBS_FROM[2] * height
        return bool(foot and is_there and abs(foot[1] - ledge.floor) < SAME_LEVEL * height < ledge.drop)

    return _nearest_first(ctx, filter(is_above, _ledges_near(ctx, around)), around)


def ledges_underfoot(ctx: ActionContext, around: float | None = None) -> list[Ledge]:
    """Those at the ends of the ground that it is on. The nearest is first."""

    def is_underfoot(ledge: Ledge) -> bool:
        top = ctx.nav_graph.beside(ctx.root, ledge.x - ctx.root[0])
        return top is not None and math.dist(top, (ledge.x, ledge.y)) < SAME_LEVEL * ctx[c.HEIGHT] < ledge.drop

    return _nearest_first(ctx, filter(is_underfoot, _ledges_near(ctx, around)), around)


def ledges_of_prop(ctx: ActionContext, middle: Point, width: float, depth: float) -> list[Ledge]:
    """The two of a solid prop's top, less any that something else covers. The nearer is first."""
    half, terrain = width / 2 + 1e-3, terrain_of(ctx.world).at_depth(depth)
    ledges = [own for own in ledges_between(terrain, middle[0] - half, middle[0] + half) if own.y > middle[1] - half]
    ends = (own for own in ledges if abs(own.x + own.way * width / 2 - middle[0]) < 2e-3)
    return sorted(ends, key=lambda own: (abs(own.x - ctx.root[0]), abs(own.y - middle[1])))


def _ledges_near(ctx: ActionContext, around: float | None) -> tuple[Ledge, ...]:
    x, reach = ctx.root[0] if around is None else around, ctx[c.HEIGHT] * (LOOKS_WITHIN if around is None else 1)
    return ledges_between(ctx.terrain, x - reach, x + reach)


def _nearest_first(ctx: ActionContext, ledges: Iterable[Ledge], around: float | None) -> list[Ledge]:
    return sorted(ledges, key=lambda own: (farness(ctx, own.x) if around is None else abs(own.x - around), own.y))
