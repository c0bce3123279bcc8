"""The wings: where the picture ends, and how one who is off the stage gets to its entrance.

It is floated there, quickly but smoothly and over whatever is in the way, so that no body ever jumps in the trace.
"""

import math

import numpy as np
from msgspec import Struct

from stickstage.kinematics.geometry.curves import lerp, smoothstep
from stickstage.kinematics.geometry.perspective import Perspective
from stickstage.kinematics.skeleton import ANKLES, Joint
from stickstage.kinematics.terrain import terrain_of
from stickstage.protocol import columns as c
from stickstage.protocol.records.perches import PERCHES, Perch, Tread
from stickstage.protocol.records.solids import Vector
from stickstage.protocol.tables import CAMERA
from stickstage.services.action_runner.actions.base import ActionContext
from stickstage.services.action_runner.actions.doors import tuning
from stickstage.services.action_runner.actions.doors.reach import Stance
from stickstage.services.action_runner.actions.going import travel
from stickstage.services.action_runner.actions.outcomes import NEXT_TICK, UNTIL_SETTLED, Running
from stickstage.services.action_runner.state import hands, headings
from stickstage.services.action_runner.state.ongoing import perches

TERRAIN_SAMPLES = 200
PEAK_OF_SMOOTHSTEP = 6  # its greatest acceleration, over a unit of way in a unit of time


class Transfer(Struct, kw_only=True):
    """The root goes through the `places`, each an x, a y and a depth, at the `ticks`. Yaws are in quarter turns."""

    places: list[Vector]
    ticks: list[int]
    yaws: tuple[float, float]
    hip_above: float  # the root, in metres
    ankles_above: float
    has_arrived: bool = False


def edge_of_picture(ctx: ActionContext, side: float, depth: float) -> float:
    """Its x at that depth. `side` is -1 for the left one."""
    camera = ctx.world.record(CAMERA)
    edge = (camera.centre[0] + side * camera.size[0] / 2, camera.centre[1])
    return float(Perspective.of(camera.centre, camera.size).unproject(edge, depth)[0])


def beyond_edge(ctx: ActionContext, side: float) -> float:
    """How far the actor's root is outside the picture on that side, in its heights."""
    return side * (ctx.root[0] - edge_of_picture(ctx, side, ctx[c.DEPTH])) / ctx[c.HEIGHT]


def out_of_sight(ctx: ActionContext) -> float:
    """How far outside the picture the actor's root must be for it to be unseen, with what it holds. In its heights."""
    held = hands.contents(ctx.board, ctx.task.actor).values()
    beyond_root = max((max(prop.size) for prop in held), default=0.0) + ctx.size.nose
    return tuning.OUT_OF_SIGHT + beyond_root / ctx[c.HEIGHT]


def plan_transfer(ctx: ActionContext, stance: Stance, ground: float) -> Transfer | Running:
    """From where the actor is, once it has come to rest there."""
    travel.halt(ctx)
    if ctx.board.get(PERCHES, ctx.task.actor):
        return NEXT_TICK
    if not ctx.is_at_rest():
        return UNTIL_SETTLED
    (x, y), joints = ctx.root, ctx.board[c.JOINTS][ctx.row]
    tops = terrain_of(ctx.world).surface(np.linspace(x, stance.x, TERRAIN_SAMPLES), np.inf)
    over = max(y, ground, float(tops.max()))
    places = [(x, y, ctx.depth), (x, over, ctx.depth), (stance.x, over, stance.depth), (stance.x, ground, stance.depth)]
    ticks = [ctx.world.tick + round(tuning.LIFT_OFF_S * c.TICK_RATE)]
    for leg, metres in enumerate(np.linalg.norm(np.diff(places, axis=0), axis=1).tolist()):
        needed = math.ceil(math.sqrt(PEAK_OF_SMOOTHSTEP * metres / (tuning.ACCELERATION * ctx[c.HEIGHT])))
        ticks.append(ticks[-1] + (max(needed, tuning.LEAST_LEG_TICKS) if leg == 1 else needed))
    yaw = ctx[c.YAW] / headings.QUARTER_TURN
    return Transfer(
        places=places,
        ticks=ticks,
        yaws=(yaw, yaw + headings.turn_between(yaw, stance.yaw)),
        hip_above=float(joints[Joint.HIP, 1]) - y,
        ankles_above=float(joints[ANKLES, 1].min()) - y,
    )


def advance(ctx: ActionContext, transfer: Transfer) -> Running | None:
    """Returns None once the actor stands at the end."""
    board, actor, tick = ctx.board, ctx.task.actor, ctx.world.tick
    if transfer.has_arrived:
        return NEXT_TICK if board.get(PERCHES, actor) else None
    shares = smoothstep((tick - np.array(transfer.ticks[:-1])) / np.maximum(np.diff(transfer.ticks), 1))
    x, y, depth = (transfer.places[0] + shares @ np.diff(transfer.places, axis=0)).tolist()
    yaw = float(lerp(*transfer.yaws, shares[1]))
    perches.take(board, actor, _afloat(ctx, transfer, (x, y, -depth), yaw), tuning.LIFT_OFF_S)
    if tick > transfer.ticks[-1]:
        transfer.has_arrived = True
        perches.leave(board, actor, x, y, depth, headings.tidy(headings.turn_between(0, yaw)), tuning.LIFT_OFF_S)
    return NEXT_TICK


def abandon(ctx: ActionContext, transfer: Transfer) -> None:
    """Sets the actor down on whatever is under it."""
    if (perch := ctx.board.get(PERCHES, ctx.task.actor)) and not transfer.has_arrived:
        x, y, z = perch.hip
        ground = float(terrain_of(ctx.world).at_depth(-z).floor(np.array(x), y))
        place = (x, ground, -z) if math.isfinite(ground) else transfer.places[0]
        if perch.is_aloft(ctx.world.tick):
            perches.stand_gait(ctx.board, ctx.task.actor, place[:2], place[2], perch.yaw / headings.QUARTER_TURN)
        perches.let_go(ctx.board, ctx.task.actor, tuning.LET_GO_S)


def _afloat(ctx: ActionContext, transfer: Transfer, root: Vector, quarter_turns: float) -> Perch:
    lift, out = tuning.FLOATS * ctx[c.HEIGHT], tuning.HALF_STANCE * ctx[c.HEIGHT]
    left, right = (Tread(ankle=(side * out, transfer.ankles_above + lift, 0.0)) for side in (1, -1))
    upright = Perch(hip=(0.0, transfer.hip_above + lift / 2, 0.0), feet=(left, right))
    return upright.on_stage(root, quarter_turns * headings.QUARTER_TURN)
