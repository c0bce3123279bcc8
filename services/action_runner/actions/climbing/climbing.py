"""The `climb` action."""

import math
from typing import ClassVar

import numpy as np
from msgspec import Struct

from stickstage.kinematics.ledges import Ledge, ledge_within
from stickstage.kinematics.steering.inputs import Aim
from stickstage.protocol import columns as c
from stickstage.protocol.records.stunts import Stunt
from stickstage.protocol.scene.values import Point
from stickstage.protocol.tables import PROPS
from stickstage.services.action_runner import tuning as reach
from stickstage.services.action_runner.actions.arguments import Named, Target, name_in
from stickstage.services.action_runner.actions.base import Action, ActionContext, StandUp
from stickstage.services.action_runner.actions.climbing import finding
from stickstage.services.action_runner.actions.going import passing, travel
from stickstage.services.action_runner.actions.going.travel import Pace, Travel
from stickstage.services.action_runner.actions.outcomes import Done, Failed, Outcome, Running, done_in
from stickstage.services.action_runner.routes import tuning as sizes
from stickstage.services.action_runner.routes.ladders import Ladder, ground_under, highest_clear
from stickstage.services.action_runner.routes.obstacles import too_high
from stickstage.services.action_runner.routes.passages import Manner, Passage
from stickstage.services.action_runner.state.ladders import ladder_named, ladders_near
from stickstage.services.action_runner.state.locations import depth_of, pose_of, top_of_part
from stickstage.services.action_runner.state.ongoing import stunts
from stickstage.services.action_runner.stunts import ladders, moves
from stickstage.services.action_runner.stunts.routine import Routine
from stickstage.services.action_runner.stunts.site import Site

WAITS_S = 0.2  # between two looks at a passage that another is on


class Ascent(Struct):
    """Where a climb starts and ends. Without a `start` it goes by any route, and without an `end` to a ladder's top."""

    depth: float
    start: Point | None = None
    end: Point | None = None
    way: float = 1.0
    ladder: str = ""


class Climb(Action):
    """Climbs the nearest ledge or ladder, `up` or `down`; a ladder that it names, to its other end; onto a solid prop;
    or to the highest ground at a place. One who hangs from a ledge pulls itself up.
    """

    target: Target | None = None
    needs_legs: ClassVar[bool] = True
    stands_first: ClassVar[bool] = False
    words: ClassVar[tuple[str, ...]] = ("up", "down")

    class Memory(Struct):
        ascent: Ascent | None = None
        has_begun: bool = False

    def step(self, ctx: ActionContext) -> Outcome:
        memory, stunt = ctx.memory(self.Memory), stunts.stunt_of(ctx.board, ctx.task.actor)
        if left := stunts.seconds_left(ctx.board, ctx.task.actor):
            return Running(left)
        if memory.has_begun:
            return Done()
        if stunt and (outcome := self._from_a_hold(ctx, stunt)):
            memory.has_begun = True
            return outcome
        if outcome := ctx.ensure(StandUp()):
            return outcome
        if failure := passing.hindrance(ctx, "climb"):
            return failure
        ascent = memory.ascent or self._find(ctx)
        if isinstance(ascent, Failed):
            return ascent
        memory.ascent = ascent
        return self._go(ctx, memory, ascent)

    def stop(self, ctx: ActionContext) -> None:
        """After a fall it starts again."""
        travel.halt(ctx)
        if ctx[c.STATE] != c.State.ANIMATED:
            ctx.memory(self.Memory).has_begun = False

    def _from_a_hold(self, ctx: ActionContext, stunt: Stunt) -> Outcome | None:
        """None if it has first to come down, and then to climb something else."""
        own_ladder = stunt.hold == "ladder" and any(ladder_named(ctx.world, name) for name in self.names())
        if self.word() == "down" or own_ladder or (self.target is None and stunt.hold == "ladder"):
            if stunt.hold == "ledge" and stunt.end[1] > ctx.root[1] + ctx[c.HEIGHT] / 2:
                return _let_go(ctx, stunt)
            return done_in(stunts.finish(ctx.board, ctx.task.actor))
        if self.target is not None and not self.word():
            return _pull_up(ctx, stunt) if stunt.hold == "ledge" and self._is_over(ctx, stunt) else None
        if stunt.hold == "ledge":
            return _pull_up(ctx, stunt)
        return Failed("nothing_to_climb", f"there is nothing to stand on above the {stunt.hold}")

    def _is_over(self, ctx: ActionContext, stunt: Stunt) -> bool:
        """Whether its target is the solid prop that it hangs from."""
        ledge, props = _ledge_held(ctx, stunt), ctx.world.records(PROPS)
        for name in (own for own in self.names() if own in props):
            if ledge in finding.ledges_of_prop(ctx, pose_of(ctx.world, name)[:2], props[name].size[0], ctx.depth):
                return True
        return False

    def _go(self, ctx: ActionContext, memory: Memory, ascent: Ascent) -> Outcome:
        pace, name = Pace.of(ctx), next(self.names(), ascent.ladder)
        if ascent.start is None and ascent.end:
            return ctx.ensure(Travel(pace, *ascent.end, depth=ascent.depth, towards=name)) or Done()
        assert ascent.start
        if outcome := ctx.ensure(Travel(pace, *ascent.start, ascent.way, ascent.depth, name, Aim.EXACT)):
            return outcome
        if ascent.end is None and (ladder := ladder_named(ctx.world, ascent.ladder)):
            memory.has_begun = True
            return _up_to_its_top(ctx, ladder)
        ways = ctx.nav_graph.passages_from(ascent.start)
        if not (passage := next((own for own in ways if (own.start, own.end) == (ascent.start, ascent.end)), None)):
            return Failed("nothing_to_climb", "what it was to climb has moved")
        if passing.is_taken(ctx, passage):
            return Running(WAITS_S)
        memory.has_begun = True
        return passing.pass_from_a_stand(ctx, passage)

    def _find(self, ctx: ActionContext) -> Ascent | Failed:
        if self.target is None or self.word():
            return _nearest(ctx, self.word())
        if isinstance(self.target, Named | str):
            return _onto(ctx, name_in(self.target))
        x, y = ctx.place_of(self.target)
        places = sorted(ctx.nav_graph.ground_at(x, y).values(), key=lambda place: place[1])
        if not places:
            return Failed("nothing_to_climb", f"there is nothing to stand on at {travel.in_words(x, y)}")
        return Ascent(ctx.depth, end=ctx.nav_graph.beside(places[-1], 0.0) or places[-1])


def _nearest(ctx: ActionContext, word: str | None) -> Ascent | Failed:
    """Without a word it goes up if it can, or else down a ladder."""
    within = finding.LOOKS_WITHIN * ctx[c.HEIGHT]
    ways = [own for own in ctx.nav_graph.passages_from(ctx.root) if abs(own.start[0] - ctx.root[0]) <= within]
    ways.sort(key=lambda own: (finding.farness(ctx, own.start[0]) - (ctx[c.HEIGHT] if own.ladder else 0), own.end[1]))
    down = [_by(ctx.depth, own) for own in ways if own.manner is Manner.LADDER_DOWN]
    if word == "down":
        return next(iter(down), None) or _off_a_ledge(ctx)
    if up := next((own for own in ways if own.manner in (Manner.CLIMB, Manner.LADDER_UP)), None):
        return _by(ctx.depth, up)
    if down and not word:
        return down[0]
    near = [own for own in ladders_near(ctx.world, ctx.depth) if abs(own.x - ctx.root[0]) <= within]
    near = [own for own in near if own.top > ctx.root[1] + ctx[c.HEIGHT] / 2]
    if near:
        return _up_or_down(ctx, min(near, key=lambda own: finding.farness(ctx, own.x)))
    if ledges := finding.ledges_above(ctx):
        return _without_a_passage(ctx, ledges[0], ctx.depth)
    return Failed("nothing_to_climb", f"there is no ledge or ladder within {within:.1f} m")


def _onto(ctx: ActionContext, name: str) -> Ascent | Failed:
    if ladder := ladder_named(ctx.world, name):
        return _up_or_down(ctx, ladder)
    if top := top_of_part(ctx.world, name):
        return Ascent(depth_of(ctx.world, name), end=top)
    prop = ctx.world.records(PROPS).get(name)
    if not (prop and prop.solid):
        cause = "it is loose, hidden or held" if prop and prop.rungs else "it is neither a ladder nor a solid prop"
        return Failed("nothing_to_climb", f"{name} cannot be climbed: {cause}")
    depth = depth_of(ctx.world, name)
    graph = ctx.board.nav_graph(ctx.row, depth)
    if not (ledges := finding.ledges_of_prop(ctx, pose_of(ctx.world, name)[:2], prop.size[0], depth)):
        return Failed("nothing_to_climb", f"{name} has no free edge")
    if abs(ctx.root[1] - ledges[0].y) < reach.ARRIVED_M and abs(ctx.root[0] - ledges[0].x) <= prop.size[0]:
        return Ascent(depth, end=ctx.root)
    for ledge in ledges:
        foot = ledge.x - ledge.way * sizes.CLIMBS_FROM[1] * ctx[c.HEIGHT], ledge.floor
        ways = graph.passages_from(foot) if math.isfinite(ledge.floor) else []
        if passage := next((own for own in ways if own.ledge == ledge), None):
            return _by(depth, passage)
    return _without_a_passage(ctx, ledges[0], depth)


def _without_a_passage(ctx: ActionContext, ledge: Ledge, depth: float) -> Ascent | Failed:
    """A low ledge is jumped onto, and there may be another way onto a high one."""
    graph = ctx.board.nav_graph(ctx.row, depth)
    top = graph.beside((ledge.x + ledge.way * reach.ARRIVED_M, ledge.y), 0.0)
    if top and graph.route(ctx.root, *top, agile=True):
        return Ascent(depth, end=top)
    if ledge.drop > sizes.HIGHEST_CLIMB * ctx[c.HEIGHT]:
        return Failed("unreachable", too_high(ledge.x, ledge.drop, ctx[c.HEIGHT]))
    return Failed("unreachable", f"there is no room to climb onto the ledge at x = {ledge.x:.2f}")


def _up_or_down(ctx: ActionContext, ladder: Ladder) -> Ascent | Failed:
    height = ctx[c.HEIGHT]
    graph, terrain = ctx.board.nav_graph(ctx.row, ladder.depth), ctx.terrain.at_depth(ladder.depth)
    if not ladder.suits(height):
        sized = f"{ladder.top - ladder.bottom:.2f} m long with rungs {ladder.spacing:.2f} m apart"
        return Failed("unreachable", f"{ladder.name} is {sized}, which does not suit an actor {height:g} m tall")
    floor = ground_under(terrain, ladder, height)
    if floor is None or not (foot := graph.beside((ladder.x, floor), 0.0)):
        return Failed("unreachable", f"there is nowhere to stand at the foot of {ladder.name}")
    ways = sorted((own for own in graph.passages_from(foot) if own.ladder == ladder), key=lambda own: own.end[1])
    if level := [own for own in ways if abs(own.end[1] - ctx.root[1]) < abs(floor - ctx.root[1])]:
        up = min(level, key=lambda own: math.dist(own.end, ctx.root))
        return Ascent(ladder.depth, up.end, up.start, up.way, ladder.name)
    if ways:
        return _by(ladder.depth, ways[-1])
    if highest_clear(terrain, ladder, height) < ladder.top + height / 4:
        return Failed("unreachable", f"{ladder.name} runs into the terrain; stand it beside a ledge, and not under it")
    way = math.copysign(1, ladder.x - ctx.root[0])
    return Ascent(ladder.depth, graph.beside(foot, -way * sizes.BESIDE_LADDER * height), None, way, ladder.name)


def _off_a_ledge(ctx: ActionContext) -> Ascent | Failed:
    """Down by the nearest end of the ground that it is on, as any route would."""
    for ledge in finding.ledges_underfoot(ctx):
        below = ledge.x - ledge.way * reach.LEAP_RUN_UPS[1] * ctx[c.HEIGHT], ledge.floor
        if math.isfinite(ledge.floor) and ctx.nav_graph.route(ctx.root, *below, agile=True):
            return Ascent(ctx.depth, end=below)
    return Failed("nothing_to_climb", "there is no ladder to go down, and no ledge that it could safely drop from")


def _by(depth: float, passage: Passage) -> Ascent:
    return Ascent(depth, passage.start, passage.end, passage.way, passage.ladder.name if passage.ladder else "")


def _up_to_its_top(ctx: ActionContext, ladder: Ladder) -> Running:
    """Of one that leads nowhere. It stays there, and comes down when it needs its legs."""
    routine = passing.routine_from(ctx, ctx.root, ctx.side)
    routine.is_mirrored = ctx.side < 0
    way_out = routine.blank().add_backwards(ladders.to_top(routine, ladder, ctx.root)).planned(None)
    return passing.start(ctx, routine.add("ladder_hold").planned(passing.opening_of(ctx, routine), way_out, "ladder"))


def _from_the_hang(ctx: ActionContext, stunt: Stunt) -> Routine:
    site = Site(ctx.terrain, passing.build_of(ctx), stunt.origin, stunt.depth, stunt.heading)
    return Routine(site, is_mirrored=stunt.fit.parts[-1].is_mirrored)


def _ledge_held(ctx: ActionContext, stunt: Stunt) -> Ledge | None:
    site = _from_the_hang(ctx, stunt).site
    x, y, _ = site.on_stage(np.array(stunt.fit.parts[-1].marks["edge"])).tolist()
    return ledge_within(ctx.terrain, (x - site.way * reach.ARRIVED_M, y), 2 * reach.ARRIVED_M)


def _pull_up(ctx: ActionContext, stunt: Stunt) -> Outcome:
    routine, ledge = _from_the_hang(ctx, stunt), _ledge_held(ctx, stunt)
    if not (ledge and (top := finding.top_of(ctx, ledge))):
        return Failed("unreachable", "there is no room to stand on the ledge that it hangs from")
    squat = moves.pull_up(routine, (ledge.x, ledge.y), top)
    return passing.start(ctx, moves.get_up(routine, squat, runs_on=False).planned(None))


def _let_go(ctx: ActionContext, stunt: Stunt) -> Outcome:
    """For one who has lowered itself over a ledge."""
    routine, ledge = _from_the_hang(ctx, stunt), _ledge_held(ctx, stunt)
    if not ledge or ledge.drop > moves.DEEPEST_LET_GO * ctx[c.HEIGHT]:
        return Failed("unreachable", "it is too far down to let go")
    return passing.start(ctx, moves.let_go(routine, (ledge.x, ledge.y), ledge.floor).planned(None))
