"""Begins the stunt for a passage of a route, from a stand or in stride, and the roll after a drop."""

import math

import numpy as np

from stickstage.kinematics.compiling.records import rows
from stickstage.kinematics.geometry import arcs
from stickstage.kinematics.skeleton import ANKLES, Joint
from stickstage.kinematics.solver.build import BUILD, Build
from stickstage.protocol import columns as c
from stickstage.protocol.records.perches import PERCHES
from stickstage.protocol.records.stunts import STUNTS, Opening, Stunt
from stickstage.protocol.records.styles import LOADS, Load
from stickstage.protocol.scene.actors import DEFAULT_HEIGHT_M
from stickstage.protocol.scene.values import Point
from stickstage.services.action_runner.actions.base import ActionContext
from stickstage.services.action_runner.actions.outcomes import Failed, Running
from stickstage.services.action_runner.routes import tuning as sizes
from stickstage.services.action_runner.routes.leaps import Leap
from stickstage.services.action_runner.routes.passages import Manner, Passage, headroom_at
from stickstage.services.action_runner.state.ongoing import stunts
from stickstage.services.action_runner.stunts import ladders, moves, tuning
from stickstage.services.action_runner.stunts.routine import Routine
from stickstage.services.action_runner.stunts.site import Site

CUE_CLEARANCE_M = 0.02
CUE_PUSH_S = 0.17  # for which a runner's foot is down, before a leap and after it together
LEAST_RUN_UP = 2.0  # in legs, before a runner's take-off
ROLLS_FROM_M_S = 6.3  # of a landing, for an actor of the default height: a drop of about 2 m
ROLL_HEADROOM = 0.75  # in heights
FOLLOWS_BY = 1.1  # in heights: how far ahead another must be on the same passage
SAME_PASSAGE = 1.5  # in heights, from its start or its end


def hindrance(ctx: ActionContext, verb: str) -> Failed | None:
    """Why the actor can do no stunt just now, if it cannot."""
    if ctx.board[LOADS][ctx.row, Load.BOTH_ARMS]:
        return Failed("hands_full", f"it cannot {verb} with something in both arms")
    if (perch := ctx.board.get(PERCHES, ctx.task.actor)) and perch.left_at is None:
        return Failed("hands_full", f"it cannot {verb} while it is holding on to something")
    return None


def is_agile(ctx: ActionContext) -> bool:
    """Whether its routes may vault, climb and crawl, as only a person's do."""
    return not ctx.creature and hindrance(ctx, "") is None


def build_of(ctx: ActionContext) -> Build:
    return rows(ctx.board[BUILD], Build)[ctx.row]


def routine_from(ctx: ActionContext, origin: Point, yaw: float, m_s: float = 0.0) -> Routine:
    """An empty one that suits the actor's feet. `yaw` is in quarter turns, and `m_s` is a runner's speed."""
    site = Site(ctx.terrain, build_of(ctx), origin, ctx.depth, yaw * math.pi / 2)
    hurry = float(
        np.clip(m_s / tuning.KEYED_RUN_M_S / math.sqrt(ctx[c.HEIGHT] / DEFAULT_HEIGHT_M), *tuning.HURRY_RANGE)
    )
    left, right = ctx.board[c.JOINTS][ctx.row, ANKLES, 0] * site.way
    return Routine(site, is_mirrored=bool(right > left + 1e-6), hurry=hurry)


def routine_in_stride(ctx: ActionContext, way: float, m_s: float) -> Routine:
    """For a runner who `has_sprung`. Its origin is under the foot that is down."""
    ankles, speeds = ctx.board[c.JOINTS][ctx.row, ANKLES], ctx.board[c.JOINT_VELOCITY][ctx.row, ANKLES]
    side = int(np.hypot(*speeds.T).argmin())
    x, y = ankles[side].tolist()
    routine = routine_from(ctx, (x, float(ctx.terrain.floor(np.array(x), y))), way, m_s)
    routine.is_mirrored = bool(side)
    return routine


def opening_of(ctx: ActionContext, routine: Routine, *, is_moving: bool = False) -> Opening:
    """Where the actor's hip and feet are, for that routine."""
    site, joints = routine.site, ctx.board[c.JOINTS][ctx.row] - (0, routine.site.build.ankle_height)
    hip, left, right = (
        site.place_of(tuple(joints[joint].tolist())) for joint in (Joint.HIP, Joint.LEFT_ANKLE, Joint.RIGHT_ANKLE)
    )
    moved = (site.origin + velocity for velocity in ctx.board[c.JOINT_VELOCITY][ctx.row, ANKLES])
    left_velocity, right_velocity = (site.place_of(tuple(own.tolist())) for own in moved)
    return Opening(hip=hip, feet=(left, right), foot_velocities=(left_velocity, right_velocity), is_moving=is_moving)


def perform(ctx: ActionContext, routine: Routine, *, is_moving: bool = False) -> Running:
    return start(ctx, routine.planned(opening_of(ctx, routine, is_moving=is_moving)))


def start(ctx: ActionContext, stunt: Stunt) -> Running:
    return Running(stunts.begin(ctx.board, ctx.task.actor, stunt), settled=True)


def cue_leap(start: Point, way: float, m_s: float) -> Leap:
    """A low leap that has a runner's foot come down on `start` at that speed. A stunt then takes its place."""
    seconds = arcs.flight_time(np.array(0.0), CUE_CLEARANCE_M) + CUE_PUSH_S
    return Leap(start, (start[0] + way * m_s * float(seconds), start[1]), CUE_CLEARANCE_M)


def has_sprung(ctx: ActionContext) -> bool:
    """Whether its foot has just come down for a `cue_leap`."""
    return bool(ctx.world[c.LEAPING][ctx.row, 2] == CUE_CLEARANCE_M and ctx[c.MOTION] != c.Motion.AIRBORNE)


def take_off_for(ctx: ActionContext, passage: Passage, onward: Point) -> Point | None:
    """Where a runner leaves the ground, if it can take the passage in stride. `onward` is where it goes next."""
    leg, height, way = build_of(ctx).leg, ctx[c.HEIGHT], passage.way
    if passage.manner is Manner.CLIMB and passage.ledge:
        wall, before = passage.ledge.x, tuning.WALL_RUN_TAKE_OFF
        if passage.ledge.y - passage.start[1] > tuning.HIGHEST_HOP * leg and not moves.has_wall(passage.ledge):
            return None
    elif passage.manner is Manner.VAULT and _has_room_to_run(ctx, _landing(ctx, passage), way, onward):
        higher = max((passage.near[1] - passage.start[1]) / leg - tuning.KEYED_VAULT, 0)
        wall, before = passage.near[0], tuning.RUNNING_TAKE_OFF + tuning.EARLIER_IF_HIGHER * higher
    elif passage.manner is Manner.CRAWL and passage.headroom >= sizes.SLIDES_DOWN_TO * height:
        wall, before = passage.near[0], tuning.SLIDING_TAKE_OFF
        squat = _landing(ctx, passage)
        if abs(passage.far[0] - wall) > sizes.LONGEST_SLIDE * height or not squat or (onward[0] - squat[0]) * way < 0:
            return None
    else:
        return None
    place = ctx.nav_graph.evenly_along(passage.start, wall - way * before * leg - passage.start[0])
    is_on_its_way = place and ctx.world[c.GOAL_SPEED][ctx.row] and ctx.world[c.GOAL][ctx.row, 0] == place[0]
    if place and ((is_on_its_way and not ctx[c.SETTLED]) or (place[0] - ctx.root[0]) * way > LEAST_RUN_UP * leg):
        return place
    return None


def pass_in_stride(ctx: ActionContext, passage: Passage, m_s: float, onward: Point) -> Running:
    """For a runner who `has_sprung` from the place that `take_off_for` gave."""
    routine, landing = routine_in_stride(ctx, passage.way, m_s), _landing(ctx, passage) or passage.end
    if passage.manner is Manner.VAULT:
        return perform(ctx, moves.vault(routine, passage, landing), is_moving=True)
    if passage.ledge:
        squat = moves.climb(routine, passage.ledge, passage.end, at_a_run=True)
    else:
        squat = moves.slide(routine, passage, landing)
    runs_on = _has_room_to_run(ctx, squat, passage.way, onward)
    return perform(ctx, moves.get_up(routine, squat, runs_on=runs_on), is_moving=True)


def pass_from_a_stand(ctx: ActionContext, passage: Passage, m_s: float = 0.0, onward: Point | None = None) -> Running:
    """For one who stands at its start. One with a runner's `m_s` is quicker, and runs on if `onward` is far."""
    routine, ledge = routine_from(ctx, ctx.root, passage.way, m_s), passage.ledge
    if passage.ladder and ledge:
        routine.is_mirrored = passage.way < 0  # so that the ladder is behind it either way
        routine.hurry = tuning.HURRY_RANGE[bool(m_s)]
        if passage.manner is Manner.LADDER_DOWN:
            up = routine.blank()
            squat = ladders.to_ledge(up, passage.ladder, passage.end, (ledge.x, ledge.y), ctx.root)
            return perform(ctx, routine.add_backwards(moves.get_up(up, squat, runs_on=False)))
        squat = ladders.to_ledge(routine, passage.ladder, ctx.root, (ledge.x, ledge.y), passage.end)
    elif ledge:
        squat = moves.climb(routine, ledge, passage.end, at_a_run=False)
    elif passage.manner is Manner.VAULT:
        squat = moves.vault_from_a_stand(routine, passage)
    else:
        is_prone = passage.headroom < sizes.ON_KNEES_DOWN_TO * ctx[c.HEIGHT]
        return perform(ctx, moves.crawl(routine, passage, is_prone=is_prone))
    runs_on = bool(m_s and onward and _has_room_to_run(ctx, squat, passage.way, onward))
    return perform(ctx, moves.get_up(routine, squat, runs_on=runs_on))


def is_taken(ctx: ActionContext, passage: Passage) -> bool:
    """Whether another is on it: coming the other way, or going the same way and not yet well ahead."""
    height, world = ctx[c.HEIGHT], ctx.world
    for name, stunt in ctx.board.records(STUNTS).items():
        if name == ctx.task.actor or stunt.is_over(world.tick) or abs(stunt.depth - ctx.depth) > height / 4:
            continue
        root, near = tuple(world[c.ROOT][world.rows[name]].tolist()), SAME_PASSAGE * height
        begun, ending = stunt.roots[0], stunt.roots[-1]
        from_start, from_end = math.dist(begun, passage.start), math.dist(begun, passage.end)
        is_oncoming = from_end < min(from_start, near) and math.dist(ending, passage.start) < near
        is_just_ahead = from_start < near and math.dist(root, passage.start) < FOLLOWS_BY * height
        if not stunt.way_out and (is_oncoming or is_just_ahead):
            return True
    return False


def has_landed_hard(ctx: ActionContext) -> bool:
    """Whether it has just come down from a leap so fast that it had better roll."""
    least = ROLLS_FROM_M_S * math.sqrt(ctx[c.HEIGHT] / DEFAULT_HEIGHT_M)
    landings = (event for event in ctx.board.events if event["event"] == "landed" and event["actor"] == ctx.task.actor)
    return any(event["speed"] >= least for event in landings)


def roll_on(ctx: ActionContext, m_s: float, onward: Point) -> Running | None:
    """Rolls out of a landing, if there is room before `onward`. `m_s` is a runner's speed, or else 0."""
    way, x = ctx.side, float(ctx.board[c.JOINTS][ctx.row, ANKLES, 0].mean())
    routine = routine_from(ctx, (x, ctx.root[1]), way, m_s)
    length = moves.roll_length("roll_landing") * routine.site.build.leg
    if (onward[0] - x) * way < length or not has_room(ctx, routine.site.origin, way * length, ROLL_HEADROOM):
        return None
    squat = moves.roll(routine, "roll_landing")
    runs_on = bool(m_s) and _has_room_to_run(ctx, squat, way, onward)
    return perform(ctx, moves.get_up(routine, squat, runs_on=runs_on), is_moving=True)


def has_room(ctx: ActionContext, start: Point, metres: float, headroom: float) -> bool:
    """Whether the ground is even for so far along x, with so many heights of air over it."""
    if not (end := ctx.nav_graph.evenly_along(start, metres)):
        return False
    x, y = np.linspace(start, end, math.ceil(abs(metres) / (sizes.SAMPLE_SPACING * ctx[c.HEIGHT])) + 2).T
    return bool(headroom_at(ctx.terrain, x, y + ctx[c.HEIGHT] / 4).min() >= (headroom - 1 / 4) * ctx[c.HEIGHT])


def _landing(ctx: ActionContext, passage: Passage) -> Point | None:
    """Where a runner comes out of a vault or a slide, if the ground is even there."""
    legs = tuning.RUNNING_LANDING if passage.manner is Manner.VAULT else tuning.SLIDING_LANDING
    return ctx.nav_graph.evenly_along(
        passage.end, passage.far[0] + passage.way * legs * build_of(ctx).leg - passage.end[0]
    )


def _has_room_to_run(ctx: ActionContext, start: Point | None, way: float, onward: Point) -> bool:
    metres = tuning.ROOM_TO_RUN_ON * build_of(ctx).leg
    return start is not None and (onward[0] - start[0]) * way >= metres and has_room(ctx, start, way * metres, 1.0)
