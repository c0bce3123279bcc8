"""The `fly_to` action."""

import math
from typing import Annotated, ClassVar

import numpy as np
from msgspec import Meta, Struct

from stickstage.kinematics.creature.sizes import FLIGHT_FROUDE
from stickstage.kinematics.skeleton import Bone, Joint
from stickstage.kinematics.terrain import is_near
from stickstage.protocol import columns as c
from stickstage.protocol.records.creatures import FLIGHTS, Flight
from stickstage.protocol.records.solids import Vector
from stickstage.protocol.tables import PROPS
from stickstage.services.action_runner.actions.arguments import Target, TargetDepth
from stickstage.services.action_runner.actions.base import Action, ActionContext
from stickstage.services.action_runner.actions.creatures.mouthing import creature_in
from stickstage.services.action_runner.actions.going import travel
from stickstage.services.action_runner.actions.going.turning import way_to
from stickstage.services.action_runner.actions.handling import loads
from stickstage.services.action_runner.actions.needs import Needs
from stickstage.services.action_runner.actions.outcomes import Done, Failed, Outcome, Running
from stickstage.services.action_runner.state import headings, prop_orders
from stickstage.services.action_runner.state.creatures import creature_of, skeleton_of
from stickstage.services.action_runner.state.locations import depth_of, pose_of, size_of, whole_of
from stickstage.services.action_runner.state.ongoing import flights
from stickstage.services.action_runner.state.ongoing.flights import FOOTHOLDS, Foothold

FASTEST_M_S = 30.0
WATCH_S = 0.05
PASSES_WITHIN_S = 0.15  # of a point in the air, it makes for the next one
ON_THE_GROUND = 0.3  # of its height: a point that is no higher than this is on the ground
BESIDE_HEAD = 0.8  # of the head's radius, from the midline to one who perches on a shoulder
BEHIND_FACE = 0.7  # and back from the shoulder's joint, so that the face is seen
SPACING = 1.4  # of its length, between two on one prop
HEAVIEST_BORNE = 0.25  # in the bearer's weights

Speed = Annotated[float, Meta(ge=0.2, le=FASTEST_M_S, description="in metres a second")]


class FlyTo(Action):
    """Flies to a place, a prop or someone's shoulder, and lands there. It stays on a perch as that moves, and hovers
    at a point in the air, until it is told to fly or walk.
    """

    target: Target
    speed: Speed | None = None
    depth: TargetDepth = None
    needs: ClassVar[Needs] = ("wings",)
    needs_legs: ClassVar[bool] = True

    class Memory(Struct):
        ordered_at: int | None = None  # a tick
        has_arrived: bool = False

    def step(self, ctx: ActionContext) -> Outcome:
        memory, other = ctx.memory(self.Memory), next(self.names(), None)
        if memory.ordered_at is None:
            return self._set_out(ctx, other) or Running(WATCH_S)
        if (flight := ctx.board.get(FLIGHTS, ctx.task.actor)) is None:
            return Failed("missed", f"{other or 'that'} is no longer there to perch on")
        if not ((ctx[c.SETTLED] and memory.ordered_at < ctx.world.tick) or self._flies_on(ctx, flight)):
            return Running(WATCH_S, settled=True)
        memory.has_arrived = True
        if not (flight.perches or flight.hovers):
            flights.order(ctx.board, ctx.task.actor, None)
        ctx.emit("arrived", **({"other": other} if other else {}))
        return Done()

    def stop(self, ctx: ActionContext) -> None:
        """One who is stopped on the way comes down where it is, and sets out afresh if it resumes."""
        memory = ctx.memory(self.Memory)
        if memory.ordered_at is not None and not memory.has_arrived and travel.is_airborne(ctx):
            flights.come_down(ctx.board, ctx.task.actor)
        ctx.forget()

    def _set_out(self, ctx: ActionContext, other: str | None) -> Failed | None:
        m_s, way = (
            self.speed or creature_in(ctx).measures.speed_at(FLIGHT_FROUDE),
            way_to(ctx, ctx.place_of(self.target)[0]),
        )
        foothold = None if other in ctx.world.rows else _foothold_on(ctx, other) if other else self._foothold_at(ctx)
        if isinstance(foothold, Failed):
            return foothold
        if foothold:
            flight: Flight | Failed = Flight(
                to=foothold.place(ctx.world), m_s=m_s, perches=True, yaw=way * headings.QUARTER_TURN
            )
        else:
            flight = _onto_actor(ctx, other, m_s) if other else self._to_place(ctx, m_s, way)
        if isinstance(flight, Failed):
            return flight
        travel.halt(ctx)
        ctx[c.GOAL_FACING], ctx[c.GOAL_DEPTH] = way, ctx.depth_of(other) if flight.on else -flight.to[2]
        flights.order(ctx.board, ctx.task.actor, flight, foothold)
        ctx.memory(self.Memory).ordered_at = ctx.world.tick
        return None

    def _to_place(self, ctx: ActionContext, m_s: float, way: float) -> Flight | Failed:
        """The highest ground at an x, the ground at a point, or else the air there."""
        (x, y), depth = ctx.place_of(self.target), ctx.depth_of(self.target, self.depth)
        graph, yaw = ctx.board.nav_graph(ctx.row, depth), way * headings.QUARTER_TURN
        ground = max(graph.ground_at(x, y).values(), key=lambda place: place[1], default=None)
        if ground and (y is None or y - ground[1] < ON_THE_GROUND * ctx[c.HEIGHT]):
            return Flight(to=(*graph.facing(ground, way), -depth), m_s=m_s, yaw=yaw)
        if y is None or ctx.terrain.at_depth(depth).contains(np.array([x, y])):
            return Failed("unreachable", f"there is nothing to land on at {travel.in_words(x, y)}")
        return Flight(to=(x, y, -depth), m_s=m_s, hovers=True, yaw=yaw)

    def _foothold_at(self, ctx: ActionContext) -> Foothold | None:
        """For a point that is on a prop, such as a branch of a tree."""
        (x, y), depth = ctx.place_of(self.target), ctx.depth_of(self.target, self.depth)
        if y is None or y - ctx.terrain.floor(np.array(x), y) < (margin := ON_THE_GROUND * ctx[c.HEIGHT]):
            return None
        for name, prop in ctx.world.records(PROPS).items():
            middle_x, middle_y, angle, _ = pose_of(ctx.world, name)
            covers = abs(x - middle_x) <= prop.size[0] / 2 and abs(y - middle_y) <= prop.size[1] / 2 + margin
            if covers and is_near(depth_of(ctx.world, name), depth) and not _hindrance(ctx, name):
                return Foothold(name, (x - middle_x, y - middle_y), angle)
        return None

    def _flies_on(self, ctx: ActionContext, flight: Flight) -> bool:
        """Whether it is nearly at a point in the air, from which its next action is to fly on."""
        if not (flight.hovers and isinstance(travel.action_after(ctx), FlyTo)):
            return False
        hip = (*ctx.board[c.JOINTS][ctx.row, Joint.HIP], -ctx.depth)
        return math.dist(hip, flight.to) < max(PASSES_WITHIN_S * flight.m_s, ctx[c.HEIGHT])


def _hindrance(ctx: ActionContext, name: str) -> str:
    """Why a prop is no perch. It is empty for one that is."""
    order = prop_orders.order_of(ctx.board, name)
    if order.holder == ctx.task.actor:
        return "in its own beak"
    return "hidden" if order.hidden else "on the screen" if ctx.world.records(PROPS)[name].screen else ""


def _foothold_on(ctx: ActionContext, name: str) -> Foothold | Failed:
    """On top of a prop or of a chart's bar, beside any who are there already."""
    if hindrance := _hindrance(ctx, whole_of(ctx.world, name)):
        return Failed("unreachable", f"{name} is {hindrance}")
    prop, (width, height) = ctx.world.records(PROPS).get(name), size_of(ctx.world, name)
    (across, up), (_, _, angle, side) = prop.resting_place() if prop else (0.0, height / 2), pose_of(ctx.world, name)
    others = (own for actor, own in ctx.board.records(FOOTHOLDS).items() if actor != ctx.task.actor)
    taken, length = [own.point[0] for own in others if own.prop == name], ctx.size.nose + ctx.size.rump
    for count in sorted(range(-len(taken), len(taken) + 1), key=abs):
        x = math.copysign(1, side) * across + count * SPACING * length
        if abs(x) <= width / 2 and all(abs(x - own) > length for own in taken):
            return Foothold(name, (x, up), angle)
    return Failed("occupied", f"there is no more room on {name}")


def _onto_actor(ctx: ActionContext, name: str, m_s: float) -> Flight | Failed:
    board, actor = ctx.board, ctx.task.actor
    if board[c.STATE][ctx.world.rows[name]] != c.State.ANIMATED:
        return Failed("unreachable", f"{name} is down")
    if loads.kilograms(board, actor) > HEAVIEST_BORNE * loads.kilograms(board, name):
        return Failed("too_heavy", f"{actor} is too heavy to perch on {name}")
    others = (flight for flier, flight in board.records(FLIGHTS).items() if flier != actor and flight.on == name)
    taken = {flight.joint for flight in others}
    for joint, offset in _roosts_on(ctx, name):
        if joint not in taken:
            return Flight(to=offset, m_s=m_s, perches=True, on=name, joint=joint)
    return Failed("occupied", f"there is no more room on {name}")


def _roosts_on(ctx: ActionContext, name: str) -> list[tuple[str, Vector]]:
    """Joints, each with the place on its skin: a person's shoulders, the nearer first, or along a creature's back."""
    row, skeleton = ctx.world.rows[name], skeleton_of(ctx.world, name)
    assert skeleton is not None
    radii, height = ctx.board[c.BONE_RADIUS][row].tolist(), float(ctx.board[c.HEIGHT][row])
    if creature_of(ctx.world, name):
        spine = skeleton.chains_of("spine")[0].joints
        return [(joint, (0.0, radii[Bone.TORSO], 0.0)) for joint in (*spine[1:], spine[0])]
    roosts: list[tuple[str, Vector]] = []
    for outward, arm in zip((1, -1), skeleton.chains_of("arm"), strict=True):
        out = max(BESIDE_HEAD * radii[Bone.HEAD] - abs(skeleton.joints[arm.joints[0]].at[0]) * height, 0.0)
        roosts.append((arm.joints[0], (outward * out, radii[Bone.LEFT_UPPER_ARM], -BEHIND_FACE * radii[Bone.HEAD])))
    return roosts[::-1] if headings.side_of(ctx.board[c.GOAL_FACING][row]) > 0 else roosts
