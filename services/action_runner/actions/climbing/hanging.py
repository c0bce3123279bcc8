"""The `hang` action."""

from collections.abc import Iterator
from typing import ClassVar

import numpy as np
from msgspec import Struct

from stickstage.kinematics.ledges import Ledge, ledge_within
from stickstage.kinematics.steering.inputs import Aim
from stickstage.kinematics.terrain import is_near
from stickstage.protocol import columns as c
from stickstage.protocol.records.stunts import Stunt
from stickstage.protocol.scene.values import Point, Seconds
from stickstage.protocol.tables import PROPS
from stickstage.services.action_runner.actions.arguments import Named, Target, name_in
from stickstage.services.action_runner.actions.base import Action, ActionContext, StandUp
from stickstage.services.action_runner.actions.climbing import finding
from stickstage.services.action_runner.actions.going import passing, travel
from stickstage.services.action_runner.actions.going.moving import Chase, WalkTo
from stickstage.services.action_runner.actions.going.travel import Pace, Travel
from stickstage.services.action_runner.actions.outcomes import Failed, Outcome, Running, done_in
from stickstage.services.action_runner.routes import tuning as sizes
from stickstage.services.action_runner.state.ladders import is_in_place
from stickstage.services.action_runner.state.locations import depth_of, exists, pose_of
from stickstage.services.action_runner.state.ongoing import stunts
from stickstage.services.action_runner.stunts import moves, tuning
from stickstage.services.action_runner.stunts.routine import Routine, keyed_mark
from stickstage.services.action_runner.tuning import ARRIVED_M

HIGHEST_HANG = 1.55  # in heights: what a jump reaches, though it could not climb that from the ground
BELOW_THE_TOP = 0.02  # in metres: where one holds a prop that names no bar


class Grip(Struct):
    """What it hangs from, and where it stands to get there."""

    at: Point
    yaw: float  # in quarter turns
    start: Point
    depth: float
    kind: str  # "bar", "ledge", or "brink" for a ledge that it lowers itself over


class Hang(Action):
    """Hangs by its hands from the nearest ledge or bar, or from a prop or the ledge at a place. After `duration` it
    lets go, or pulls itself back up if it came from above. Without one it stays until told to `climb`, stand or walk.
    """

    target: Target | None = None
    duration: Seconds | None = None
    needs_legs: ClassVar[bool] = True
    stands_first: ClassVar[bool] = False

    class Memory(Struct):
        grip: Grip | None = None
        held_from: float | None = None  # in the task's seconds

    def least_seconds(self) -> float:
        return self.duration or 0.0

    def step(self, ctx: ActionContext) -> Outcome:
        memory, stunt = ctx.memory(self.Memory), stunts.stunt_of(ctx.board, ctx.task.actor)
        if memory.held_from is None and self.target is None and stunt and stunt.hold in ("ledge", "bar"):
            memory.held_from = ctx.elapsed
        if memory.held_from is None:
            outcome = self._take_hold(ctx, memory)
            if outcome:
                return outcome
        left = stunts.seconds_left(ctx.board, ctx.task.actor)
        if self.duration is None or memory.held_from is None:
            return done_in(left)
        if stunt and stunt.way_out and (left := ctx.time_left(memory.held_from + self.duration)):
            return Running(left)
        return done_in(stunts.finish(ctx.board, ctx.task.actor))

    def stop(self, ctx: ActionContext) -> None:
        travel.halt(ctx)

    def _take_hold(self, ctx: ActionContext, memory: Memory) -> Running | Failed:
        if outcome := ctx.ensure(StandUp()):
            return outcome
        if failure := passing.hindrance(ctx, "hang"):
            return failure
        grip = memory.grip or self._find(ctx)
        if isinstance(grip, Failed):
            return grip
        memory.grip, name = grip, next(self.names(), "")
        if outcome := ctx.ensure(Travel(Pace.of(ctx), *grip.start, grip.yaw, grip.depth, name, Aim.EXACT)):
            return outcome
        stunt = _hanging(ctx, passing.routine_from(ctx, ctx.root, grip.yaw), grip)
        memory.held_from = ctx.elapsed + (stunt.ticks - 1) / c.TICK_RATE
        return passing.start(ctx, stunt)

    def _find(self, ctx: ActionContext) -> Grip | Failed:
        if isinstance(self.target, Named | str):
            return _grip_on_prop(ctx, name_in(self.target))
        x, y = (None, None) if self.target is None else ctx.place_of(self.target)
        options = [*_grips_on_ledges(ctx, x, y), *_grips_on_bars(ctx, x)]
        if not options:
            where = "here" if x is None else travel.in_words(x, y)
            return Failed("nothing_to_hang_from", f"there is no ledge or bar near {where}")
        # One that it can hold comes before a nearer one that it cannot.
        _, best = min(options, key=lambda own: (isinstance(own[1], Failed), finding.farness(ctx, own[0], x)))
        return best


def _grips_on_ledges(ctx: ActionContext, x: float | None, y: float | None) -> Iterator[tuple[float, Grip | Failed]]:
    """Each that is near that place, or else the actor, with its x."""
    for kind, ledges in (("ledge", finding.ledges_above(ctx, x)), ("brink", finding.ledges_underfoot(ctx, x))):
        for ledge in ledges:
            if y is None or abs(ledge.y - y) < ctx[c.HEIGHT] / 2:
                yield ledge.x, _grip_on_ledge(ctx, ledge, ctx.depth, kind)


def _grips_on_bars(ctx: ActionContext, x: float | None) -> Iterator[tuple[float, Grip | Failed]]:
    """Likewise."""
    left, right = finding.span_searched(ctx, x)
    for name in (name for name, prop in ctx.world.records(PROPS).items() if prop.bar):
        middle = pose_of(ctx.world, name)[0]
        if left <= middle <= right and is_near(depth_of(ctx.world, name), ctx.depth):
            yield middle, _grip_on_prop(ctx, name)


def _grip_on_prop(ctx: ActionContext, name: str) -> Grip | Failed:
    prop = ctx.world.records(PROPS).get(name)
    if prop is None or not is_in_place(ctx.world, name):
        return Failed("nothing_to_hang_from", f"{name} is not a fixed prop, and would not bear its weight")
    (x, y, _, side), depth = pose_of(ctx.world, name), depth_of(ctx.world, name)
    if prop.solid:
        ledges = finding.ledges_of_prop(ctx, (x, y), prop.size[0], depth)
        is_on_it = ledges and abs(ledges[0].y - ctx.root[1]) < finding.SAME_LEVEL * ctx[c.HEIGHT]
        if not ledges:
            return Failed("nothing_to_hang_from", f"{name} has no free edge")
        return _grip_on_ledge(ctx, ledges[0], depth, "brink" if is_on_it else "ledge")
    across, up = prop.bar or (0.0, prop.size[1] / 2 - BELOW_THE_TOP)
    at = x + side * across, y + up
    floor = float(ctx.terrain.at_depth(depth).floor(np.array(at[0]), at[1]))
    return _check_height(ctx, name, at[1] - floor) or Grip(at, 0.0, (at[0], floor), depth, "bar")


def _grip_on_ledge(ctx: ActionContext, ledge: Ledge, depth: float, kind: str) -> Grip | Failed:
    leg, is_over = passing.build_of(ctx).leg, kind == "brink"
    if failure := _check_height(ctx, f"the ledge at x = {ledge.x:.2f}", ledge.drop, from_above=is_over):
        return failure
    offset = (
        tuning.ON_TOP * leg
        if is_over
        else -max(keyed_mark("hang_reach", "edge") * leg, sizes.CLIMBS_FROM[0] * ctx[c.HEIGHT])
    )
    start = ledge.x + ledge.way * offset, ledge.y if is_over else ledge.floor
    return Grip((ledge.x, ledge.y), ledge.way, start, depth, kind)


def _check_height(ctx: ActionContext, what: str, metres: float, *, from_above: bool = False) -> Failed | None:
    build = passing.build_of(ctx)
    least = tuning.LOWEST_HANG * (build.ankle_height + build.leg + build.torso + build.arm)
    if metres < least:
        return Failed("too_low", f"{what} is {metres:.2f} m up, and it needs {least:.2f} m to hang")
    if metres > HIGHEST_HANG * build.height and not from_above:
        return Failed("too_high", f"{what} is {metres:.2f} m up, and it reaches {HIGHEST_HANG * build.height:.2f} m")
    return None


def _top_if_bound_there(ctx: ActionContext, grip: Grip) -> Point | None:
    """The place on top of its ledge, if its next action is a walk that goes on from there."""
    walk, ledge = travel.action_after(ctx), ledge_within(ctx.terrain, grip.at, ARRIVED_M)
    if not (grip.kind == "ledge" and ledge and isinstance(walk, WalkTo | Chase)):
        return None
    if not all(exists(ctx.world, name) for name in walk.names()) or not (top := finding.top_of(ctx, ledge)):
        return None
    x, y = ctx.place_of(walk.target)
    from_top, from_below = (ctx.nav_graph.route(start, x, y, agile=True) for start in (top, ctx.root))
    return top if from_top and (not from_below or len(from_top.leaps) < len(from_below.leaps)) else None


def _hanging(ctx: ActionContext, routine: Routine, grip: Grip) -> Stunt:
    """The way in and the hold, with the way out."""
    site, way_out = routine.site, routine.blank()
    marks = {"edge": grip.at, "plumb": grip.at} if grip.kind == "bar" else moves.hanging_marks(routine, grip.at)
    if grip.kind == "brink":
        moves.get_up(way_out, moves.pull_up(way_out, grip.at, site.origin), runs_on=False)
        routine.add_backwards(way_out)
    elif top := _top_if_bound_there(ctx, grip):
        routine.add("hang_reach", marks)
        moves.get_up(way_out, moves.pull_up(way_out, grip.at, top), runs_on=False)
    elif grip.kind == "ledge":
        routine.add("hang_reach", marks)
        moves.let_go(way_out, grip.at, site.origin[1])
    else:
        routine.add("hang_reach", marks)
        moves.get_up(way_out.add("hang_drop", marks | {"end": site.origin}), site.origin, runs_on=False)
    opening, hold = passing.opening_of(ctx, routine), "bar" if grip.kind == "bar" else "ledge"
    return routine.add("hang", marks).planned(opening, way_out.planned(None), hold)
