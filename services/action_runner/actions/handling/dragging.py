"""Dragging a prop by its near edge, or a body by its wrists or its ankles. The actor walks backwards."""

import math
from typing import ClassVar

import numpy as np
from msgspec import Struct, structs

from stickstage.kinematics.skeleton import Joint
from stickstage.kinematics.solver.side_view import FEET, HANDS
from stickstage.kinematics.steering.inputs import Aim
from stickstage.kinematics.terrain import terrain_of
from stickstage.protocol import columns as c
from stickstage.protocol.codec import Floats
from stickstage.protocol.records.acting import FOR_EVER, ClipSource, Layer
from stickstage.protocol.records.holds import RAISING_S, TOWS, Handhold, OnBody, OnProp, Tie, Tow, swell
from stickstage.protocol.scene.actors import DEFAULT_HEIGHT_M
from stickstage.protocol.scene.values import Point
from stickstage.protocol.tables import PROPS
from stickstage.protocol.world import World
from stickstage.services.action_runner.actions import needs
from stickstage.services.action_runner.actions.arguments import Named, TargetDepth, name_in
from stickstage.services.action_runner.actions.base import Action, ActionContext
from stickstage.services.action_runner.actions.contact.aiming import WRISTS
from stickstage.services.action_runner.actions.going import travel
from stickstage.services.action_runner.actions.going.travel import Pace, Travel
from stickstage.services.action_runner.actions.going.turning import way_to
from stickstage.services.action_runner.actions.handling import bodies, destinations, loads, tuning
from stickstage.services.action_runner.actions.handling.carrying import Place
from stickstage.services.action_runner.actions.handling.destinations import Destination
from stickstage.services.action_runner.actions.handling.lifting import tip_off
from stickstage.services.action_runner.actions.outcomes import NEXT_TICK, Failed, Outcome, Running, done_in
from stickstage.services.action_runner.state import holds, prop_orders, styles
from stickstage.services.action_runner.state.blackboard import Blackboard
from stickstage.services.action_runner.state.layers import clip_of
from stickstage.services.action_runner.state.locations import depth_of, exists, locate, pose_of

_CLIP = ClipSource(name="haul")
_ANKLES = (Joint.LEFT_ANKLE, Joint.RIGHT_ANKLE)


class _Haul(Struct):
    """How far a drag has got. `gripped_at` and `lowered_at` are ticks."""

    end: Destination | None = None
    way: float = 0.0  # in which the load goes
    stance: float | None = None  # the x from which it is gripped
    layer: Layer | None = None
    is_pinned: bool = False  # a loose prop has been stilled, and not yet gripped
    by_ankles: bool = False
    was: tuple[Point, ...] = ()  # where those, or the wrists, lay
    stoop: Point | None = None  # what the body stoops to, with x from its root
    gripped_at: int | None = None
    goal: float | None = None  # the x at which the actor will stop
    lowered_at: int | None = None
    is_over: bool = False


class _Load:
    """What differs between a prop and a body."""

    def __init__(self, ctx: ActionContext, name: str, haul: _Haul) -> None:
        self.ctx, self.name, self.haul = ctx, name, haul

    def check(self) -> Running | Failed | None:
        """Returns None if it can be taken hold of now."""
        return None

    def pass_by(self) -> None:
        """Called while the actor is on its way round to the far side."""

    def x(self) -> float:
        """Of what is to end at the destination."""
        return locate(self.ctx.world, self.name).base[0]

    def grip(self) -> Floats:
        """Where the hands go, in the plane."""
        raise NotImplementedError

    def handholds(self) -> list[Handhold]:
        """For the left hand and the right."""
        raise NotImplementedError

    def take(self) -> None:
        raise NotImplementedError

    def pull(self) -> bool:
        """One tick of dragging. Returns whether the actor still has it."""
        raise NotImplementedError

    def leave(self) -> None:
        raise NotImplementedError


class _Prop(_Load):
    def check(self) -> Running | Failed | None:
        if holder := prop_orders.order_of(self.ctx.board, self.name).holder:
            return Failed("unreachable", f"{holder} is holding {self.name}")
        return None

    def pass_by(self) -> None:
        """Walkers do not steer round a loose prop, so it is kept from physics until it is gripped or given up."""
        board = self.ctx.board
        if (
            prop_orders.order_of(board, self.name).free
            and abs(locate(board.world, self.name).speed) < tuning.TUMBLING_M_S
        ):
            x, y, angle, _ = pose_of(board.world, self.name)
            prop_orders.put_at(board, self.name, (x, y), self.ctx.depth_of(self.name), 0.0, angle=angle)
            self.haul.is_pinned = True

    def grip(self) -> Floats:
        x, y, angle, _ = pose_of(self.ctx.world, self.name)
        across, up = self._corner()
        angle *= self.haul.gripped_at is not None
        return np.array(
            [x + across * math.cos(angle) - up * math.sin(angle), y + across * math.sin(angle) + up * math.cos(angle)]
        )

    def handholds(self) -> list[Handhold]:
        return [OnProp(self.name, self._corner(), tuning.DRAG_SPAN * self.ctx[c.HEIGHT])] * 2

    def take(self) -> None:
        ctx, (width, height) = self.ctx, loads.prop_named(self.ctx, self.name).size
        x, y, *_ = pose_of(ctx.world, self.name)
        too_low = tuning.DRAG_GRIP * ctx[c.HEIGHT] - height / 2 - self._corner()[1]
        rise = min(max(too_low, tuning.LEAST_RAISED * ctx[c.HEIGHT]), tuning.MOST_RAISED * ctx[c.HEIGHT])
        tip = 0.0 if loads.prop_named(ctx, self.name).round else min(math.atan2(rise, width), tuning.MOST_TIP)
        tip_off(ctx, self.name)
        prop_orders.put_at(ctx.board, self.name, (x, y), ctx.depth_of(self.name), 0.0)
        ctx.board.put(
            TOWS, self.name, Tow(hauler=ctx.task.actor, offset=x - ctx.root[0], tip=tip, since=ctx.world.tick)
        )

    def pull(self) -> bool:
        board = self.ctx.board
        tow, order = board.get(TOWS, self.name), prop_orders.order_of(board, self.name)
        if tow is None or order.tick != tow.since or order.holder or order.hidden:
            return False
        if tow.until != self.haul.lowered_at:
            board.put(TOWS, self.name, structs.replace(tow, until=self.haul.lowered_at))
        return True

    def leave(self) -> None:
        end_tow(self.ctx.board, self.name)

    def _corner(self) -> Point:
        """The top of its near edge, or as far up that as is comfortable."""
        prop = loads.prop_named(self.ctx, self.name)
        across, up = np.divide(prop.size, 2) * (math.sqrt(0.5) if prop.round else 1) - tuning.FINGER_DEPTH_M
        up = min(up, tuning.HIGHEST_DRAG_GRIP * self.ctx[c.HEIGHT] - prop.size[1] / 2)
        return float(self.haul.way * across), float(up)


class _Body(_Load):
    def check(self) -> Running | Failed | None:
        board = self.ctx.board
        if not bodies.is_down(board, self.name):
            return Failed("not_down", f"{self.name} is neither dead nor on the ground")
        self.haul.by_ankles = bodies.head_way(board, self.name) != self.haul.way
        return Running(tuning.WATCH_S) if bodies.is_tumbling(board, self.name) else None

    def grip(self) -> Floats:
        """The nearer of the two limbs."""
        ends = self._ends()
        nearer: Floats = ends[(self.haul.way * ends[:, 0]).argmax()]
        return nearer

    def handholds(self) -> list[Handhold]:
        """Each hand has the limb that is on its side of the stage."""
        faces_as_hauler = np.sin(self.ctx.board[c.YAW][self.ctx.world.rows[self.name]]) * self.haul.way < 0
        sides = (0, 1) if faces_as_hauler else (1, 0)
        return [OnBody(self.name, "leg" if self.haul.by_ankles else "arm", 0.97, side) for side in sides]

    def take(self) -> None:
        self.haul.was = tuple((x, y) for x, y in self._ends().tolist())
        bodies.take_hold(self.ctx.board, self.ctx.task.actor, self.name, self._ties(self._ends()))

    def pull(self) -> bool:
        ctx, haul = self.ctx, self.haul
        if haul.gripped_at is None or not bodies.is_held_by(ctx.board, self.name, ctx.task.actor):
            return False
        held = np.add(ctx.root, np.array([-haul.way * tuning.DRAG_GAP, tuning.DRAG_GRIP]) * ctx[c.HEIGHT])
        raised = swell(ctx.world.tick, haul.gripped_at, haul.lowered_at, RAISING_S)
        lying = np.array(
            haul.was if haul.lowered_at is None else [(held[0], ctx.root[1] + tuning.LET_GO_AT * ctx[c.HEIGHT])] * 2
        )
        depth = depth_of(ctx.world, self.name)
        depth += (ctx[c.DEPTH] - depth) * tuning.FOLLOWS_IN_DEPTH
        bodies.draw_along(ctx.board, self.name, self._ties(lying + (held - lying) * raised), depth)
        return True

    def leave(self) -> None:
        bodies.let_go(self.ctx.board, self.name)

    def _ends(self) -> Floats:
        return self.ctx.board[c.JOINTS][self.ctx.world.rows[self.name], _ANKLES if self.haul.by_ankles else WRISTS]

    def _ties(self, points: Floats) -> tuple[Tie, ...]:
        segments = FEET if self.haul.by_ankles else HANDS
        return tuple(Tie(segment, (x, y)) for segment, (x, y) in zip(segments, points.tolist(), strict=True))


class Drag(Action):
    """Takes hold of a prop, or of someone who is down, and walks backwards with that: `to` a place, or a few steps."""

    target: Named | str
    to: Place = None
    depth: TargetDepth = None
    needs_legs: ClassVar[bool] = True
    name_fields: ClassVar[dict[str, str]] = {"target": "thing", "to": "thing"}
    whole_fields: ClassVar[tuple[str, ...]] = ("target",)

    def check_body(self, world: World, actor: str, name: str) -> None:
        super().check_body(world, actor, name)
        needs.require_person(world, actor, name_in(self.target), name)

    def step(self, ctx: ActionContext) -> Outcome:
        haul, load = ctx.memory(_Haul), self._load(ctx)
        if haul.layer is None:
            if outcome := done_in(0) if haul.is_over else self._step_up(ctx, haul, load):
                return outcome
            self._reach(ctx, haul, load)
        assert haul.layer is not None
        if haul.is_over:
            return done_in(ctx.layers.seconds_left(haul.layer))
        ctx.layers.aim(haul.layer, self._stoops_to(ctx, haul, load), ctx.depth_of(load.name))
        if haul.gripped_at is None:
            return self._grip(ctx, haul, load) or NEXT_TICK
        short = min(holds.short_by(ctx.board, ctx.task.actor, hand) for hand in holds.BOTH)
        if not load.pull() or short > tuning.LOSES_GRIP * ctx[c.HEIGHT]:
            return Failed("unreachable", f"{ctx.task.actor} has lost hold of {load.name}")
        return self._haul(ctx, haul, load) or NEXT_TICK

    def stop(self, ctx: ActionContext) -> None:
        """The load stays where it has got to, and is taken hold of again when the action resumes."""
        haul = ctx.memory(_Haul)
        travel.halt(ctx)
        if haul.layer is not None:
            ctx.layers.stop(haul.layer)
            self._let_go(ctx, haul, self._load(ctx))
        name = name_in(self.target)
        if haul.is_pinned and exists(ctx.world, name) and not prop_orders.order_of(ctx.board, name).holder:
            prop_orders.set_free(ctx.board, name)
        ctx.forget()
        ctx.task.memory = _Haul(end=haul.end, is_over=haul.is_over or haul.lowered_at is not None)

    def _load(self, ctx: ActionContext) -> _Load:
        name = name_in(self.target)
        return (_Prop if name in ctx.world.records(PROPS) else _Body)(ctx, name, ctx.memory(_Haul))

    def _step_up(self, ctx: ActionContext, haul: _Haul, load: _Load) -> Running | Failed | None:
        """Returns None once the actor faces the load, from the side to which it is to go."""
        failure = loads.out_of_play(ctx, load.name) or loads.lacks_both_hands(ctx)
        if failure := failure or loads.too_heavy(ctx, load.name, tuning.HEAVIEST_DRAGGED, "drag"):
            return failure
        if isinstance(end := haul.end or self._destination(ctx, load), Failed):
            return end
        haul.end, haul.way = end, haul.way or math.copysign(1.0, end.x - load.x())
        if outcome := load.check():
            return outcome
        x = float(load.grip()[0]) + haul.way * tuning.DRAG_GAP * ctx[c.HEIGHT]
        if haul.stance is None or abs(x - haul.stance) > tuning.REPLAN * ctx[c.HEIGHT]:
            haul.stance = x
        is_round = haul.way * (ctx.root[0] - load.grip()[0]) > 0  # until then it steers round the load
        if not is_round:
            load.pass_by()
        towards, depth = load.name if is_round else "", ctx.depth_of(load.name)
        if outcome := ctx.ensure(Travel(Pace.of(ctx), haul.stance, None, -haul.way, depth, towards, Aim.EXACT)):
            return Running(tuning.WATCH_S, settled=True) if isinstance(outcome, Running) else outcome
        travel.halt(ctx)
        route = ctx.nav_graph.route(ctx.root, end.x + ctx.root[0] - load.x(), None)
        if route is None or route.leaps:
            return Failed("unreachable", f"{load.name} cannot be dragged to x = {end.x:.2f} without a leap")
        return None

    def _destination(self, ctx: ActionContext, load: _Load) -> Destination | Failed:
        other = locate(ctx.world, load.name)
        to = load.x() - way_to(ctx, load.x()) * tuning.USUAL_DRAG * ctx[c.HEIGHT] if self.to is None else self.to
        if isinstance(to, Named):  # it is the actor, at the near end, that stops before it
            room = (other.span[1] - other.span[0]) / 2 + (tuning.DRAG_GAP + tuning.BEFORE_FEET) * ctx[c.HEIGHT]
            return destinations.on_the_ground(ctx, to, self.depth, room, start=load.x())
        return destinations.on_the_ground(ctx, to, other.depth if self.depth is None else self.depth, 0.0)

    def _reach(self, ctx: ActionContext, haul: _Haul, load: _Load) -> None:
        haul.layer = ctx.layers.free_for_gesture()
        ctx.layers.play(haul.layer, _CLIP, cycles=FOR_EVER)
        reaching = (tuning.REACHES_FROM_S, clip_of(ctx.world, _CLIP).moment - tuning.SETTLING_S)
        for hand, handhold in enumerate(load.handholds()):
            holds.take(ctx.board, ctx.task.actor, hand, handhold, reaching)

    def _stoops_to(self, ctx: ActionContext, haul: _Haul, load: _Load) -> Floats:
        """The grip, smoothed, so that a load that bumps over a step jerks the arms and not the back."""
        grip = load.grip() - (ctx.root[0], 0.0)
        before = grip if haul.stoop is None else np.array(haul.stoop)
        is_hauling = haul.goal is not None and haul.lowered_at is None
        follows = tuning.HAULING_STOOP_FOLLOWS if is_hauling else tuning.STOOP_FOLLOWS
        x, y = (before + (grip - before) * follows).tolist()
        haul.stoop = x, y
        return np.array([ctx.root[0] + x, y])

    def _grip(self, ctx: ActionContext, haul: _Haul, load: _Load) -> Failed | None:
        """Takes hold at the clip's moment."""
        assert haul.layer is not None
        if ctx.layers.played(haul.layer) < clip_of(ctx.world, _CLIP).moment:
            return None
        if isinstance(failure := loads.out_of_play(ctx, load.name) or load.check(), Failed):
            return failure
        if (
            min(holds.short_by(ctx.board, ctx.task.actor, hand) for hand in holds.BOTH)
            > tuning.GRIP_SLACK * ctx[c.HEIGHT]
        ):
            return Failed("unreachable", f"{load.name} is out of reach")
        haul.gripped_at, haul.is_pinned = ctx.world.tick, False
        load.take()
        styles.begin_laden(ctx.board, ctx.row, "hauling")
        return None

    def _haul(self, ctx: ActionContext, haul: _Haul, load: _Load) -> Failed | None:
        """Raises its end of the load, walks, and lowers it."""
        assert haul.layer is not None
        assert haul.gripped_at is not None
        assert haul.end is not None
        tick, raising = ctx.world.tick, RAISING_S * c.TICK_RATE
        if haul.lowered_at is not None and tick >= haul.lowered_at + raising:
            self._let_go(ctx, haul, load)
            ctx.layers.leave_loop(haul.layer)
            haul.is_over = True
        elif haul.lowered_at is None and tick >= haul.gripped_at + raising:
            if isinstance(outcome := self._walk(ctx, haul, haul.end, load), Failed):
                return outcome
            if outcome is None:
                travel.halt(ctx)
                haul.lowered_at = tick
        return None

    def _walk(self, ctx: ActionContext, haul: _Haul, end: Destination, load: _Load) -> Running | Failed | None:
        """A body stretches as it is pulled, so the place to stop is found again on the way."""
        goal = end.x + ctx.root[0] - load.x()
        is_far = abs(end.x - load.x()) > tuning.LAST_STRETCH * ctx[c.HEIGHT]
        if haul.goal is None or (is_far and abs(goal - haul.goal) > tuning.REPLAN * ctx[c.HEIGHT]):
            haul.goal = goal
        m_s = float(np.interp(loads.weight(ctx, load.name), (0, tuning.HEAVIEST_DRAGGED), tuning.DRAG_M_S))
        pace = Pace(m_s * ctx[c.HEIGHT] / DEFAULT_HEIGHT_M, run=False)
        return ctx.ensure(Travel(pace, haul.goal, None, -haul.way, end.depth, load.name, Aim.EXACT))

    def _let_go(self, ctx: ActionContext, haul: _Haul, load: _Load) -> None:
        holds.let_go(ctx.board, ctx.task.actor, load.name)
        if haul.gripped_at is not None and not haul.is_over:
            styles.end(ctx.board, ctx.row)
            load.leave()


def end_tow(board: Blackboard, name: str) -> None:
    """Leaves a prop that is being towed where it is, to drop back onto the ground."""
    tow = board.get(TOWS, name)
    board.put(TOWS, name, None)
    if tow is None or name not in board.world.records(PROPS) or prop_orders.order_of(board, name).tick != tow.since:
        return
    prop, (x, y, *_) = board.world.records(PROPS)[name], pose_of(board.world, name)
    if prop.loose:
        prop_orders.set_free(board, name)
        return
    (width, height), depth = prop.size, depth_of(board.world, name)
    ground = terrain_of(board.world).at_depth(depth).floor(x + np.array([-0.5, 0.0, 0.5]) * width, y + width / 2)
    left, middle, right = np.where(ground > y - height - width, ground, y - height / 2).tolist()
    slope = math.atan2(right - left, width)
    place = x, max((left + right) / 2, middle) + height / 2 / math.cos(slope)
    prop_orders.put_at(board, name, place, depth, tuning.SETTLING_S, angle=slope)
