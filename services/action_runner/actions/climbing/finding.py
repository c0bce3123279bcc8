"""Finds the ledge or the ladder that `climb` and `hang` mean."""

import math
from collections.abc import Iterable

from stickstage.kinematics.ledges import Ledge, ledges_between
from stickstage.kinematics.terrain import terrain_of
from stickstage.protocol import columns as c
from stickstage.protocol.scene.values import Point
from stickstage.services.action_runner.actions.base import ActionContext
from stickstage.services.action_runner.routes import tuning
from stickstage.services.action_runner.tuning import ARRIVED_M

LOOKS_WITHIN = 6.0  # heights, for an action that is given no target
BEHIND_COUNTS = 2.0  # times as far as what is ahead
SAME_LEVEL = 0.25  # heights


def span_searched(ctx: ActionContext, around: float | None) -> tuple[float, float]:
    """The least and the greatest x at which to look: `around` a place, or else around the actor."""
    x, heights = (ctx.root[0], LOOKS_WITHIN) if around is None else (around, 1.0)
    return x - heights * ctx[c.HEIGHT], x + heights * ctx[c.HEIGHT]


def farness(ctx: ActionContext, x: float, around: float | None = None) -> float:
    """How far x is from `around`, or else how far it seems to the actor, for whom what is ahead comes first."""
    if around is not None:
        return abs(x - around)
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


def top_of(ctx: ActionContext, ledge: Ledge) -> Point | None:
    """Where one who has climbed it stands, if there is room."""
    top = ctx.nav_graph.beside((ledge.x + ledge.way * ARRIVED_M, ledge.y), 0.0)
    return top if top and abs(top[1] - ledge.y) < SAME_LEVEL * ctx[c.HEIGHT] else None


def _ledges_near(ctx: ActionContext, around: float | None) -> list[Ledge]:
    return ledges_between(ctx.terrain, *span_searched(ctx, around))


def _nearest_first(ctx: ActionContext, ledges: Iterable[Ledge], around: float | None) -> list[Ledge]:
    return sorted(ledges, key=lambda own: (farness(ctx, own.x, around), own.y))
