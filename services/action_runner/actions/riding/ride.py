"""The `ride` action."""

import math
from typing import Annotated, ClassVar

from msgspec import Meta, Struct

from stickstage.kinematics.steering.inputs import Aim
from stickstage.protocol import columns as c
from stickstage.protocol.records.vehicles import Vehicle
from stickstage.protocol.scene.actors import DEFAULT_HEIGHT_M
from stickstage.protocol.tables import PROPS
from stickstage.protocol.world import World
from stickstage.services.action_runner.actions import needs
from stickstage.services.action_runner.actions.arguments import Named, Target, TargetDepth, name_in
from stickstage.services.action_runner.actions.base import Action, ActionContext, StandUp
from stickstage.services.action_runner.actions.going import boarding, travel
from stickstage.services.action_runner.actions.going.travel import Pace, Travel
from stickstage.services.action_runner.actions.outcomes import NEXT_TICK, Done, Failed, Outcome, Running
from stickstage.services.action_runner.actions.riding import advancing, driving, fitting, hindrances, planning, tuning
from stickstage.services.action_runner.actions.together import parts_of
from stickstage.services.action_runner.state import headings, prop_orders
from stickstage.services.action_runner.state.creatures import creature_of
from stickstage.services.action_runner.state.locations import locate
from stickstage.services.action_runner.state.ongoing import rides
from stickstage.services.action_runner.state.ongoing.rides import RIDES, Ride

Speed = Annotated[float, Meta(ge=0.3, le=tuning.FASTEST_M_S, description="in metres a second")]
_WATCHING = Running(0.1)


class RideTo(Action):
    """Gets on a bicycle or a horse, or into a car, rides it `to` a place, an actor or a prop, and gets off. Without
    `to`, or with `stay`, it stays on until told to stand or walk.
    """

    target: Named | str
    to: Target | None = None
    speed: Speed | None = None
    depth: TargetDepth = None
    stay: bool = False
    needs_legs: ClassVar[bool] = True
    stands_first: ClassVar[bool] = False
    name_fields: ClassVar[dict[str, str]] = {"target": "thing", "to": "thing"}
    whole_fields: ClassVar[tuple[str, ...]] = ("target",)

    class Memory(Struct):
        lane: float | None = None  # the depth at which the vehicle was found
        end: float | None = None  # the x that its path leads to, while it has one
        held_since: float | None = None  # in the task's seconds
        has_arrived: bool = False

    def check_body(self, world: World, actor: str, name: str) -> None:
        super().check_body(world, actor, name)
        other = name_in(self.target)
        if not (creature := creature_of(world, other)) or actor not in world.rows:
            return
        needs.require(world, other, ("legs",), "bear a rider")
        back, least = float(creature.seat[1]), tuning.LOWEST_BACK * float(world[c.HEIGHT][world.rows[actor]])
        if back < least:
            sizes = f"its back is {back:.2f} m high, and must be {least:.2f}"
            remedy = f"give it a `height` of {math.ceil(10 * creature.height * least / back) / 10:g} or more"
            raise needs.Unable(f"{other} is too small for {actor} to ride: {sizes}; {remedy}")

    def step(self, ctx: ActionContext) -> Outcome:
        name, memory = name_in(self.target), ctx.memory(self.Memory)
        if memory.has_arrived:
            return Done() if self.stays_on(ctx) else ctx.ensure(StandUp()) or Done()
        if failure := _refusal(ctx, name):
            return failure
        ride, vehicle = advancing.take_over(ctx.board, name)
        if memory.lane is None:
            memory.lane = -vehicle.base[2]
        if ride.rider != ctx.task.actor:
            memory.end = None
            if outcome := self._take_it(ctx, name, ride, vehicle):
                return outcome
        ride.wants_rider, ride.is_still = True, False
        ctx.board.put(RIDES, name, ride)
        if ride.boarded < 1:
            return NEXT_TICK if ride.boarded else _WATCHING
        if self.to is None:
            return Done()
        if outcome := self._go(ctx, name, ride, vehicle):
            return outcome
        memory.has_arrived = True
        ctx.emit("arrived", **({"other": name_in(self.to)} if isinstance(self.to, Named | str) else {}))
        return self.step(ctx)

    def stop(self, ctx: ActionContext) -> None:
        """One who is under way pulls up, and stays on."""
        memory = ctx.memory(self.Memory)
        memory.end = memory.held_since = None
        if found := rides.ridden_by(ctx.board, ctx.task.actor):
            name, ride = found
            ride.stops_short = True
            ctx.board.put(RIDES, name, ride)

    def stays_on(self, ctx: ActionContext) -> bool:
        """It does so too if the next thing that it is to do on its legs is to ride the same prop."""
        later = [task for task in ctx.queues.of(ctx.task.actor) if task.id != ctx.task.id]
        actions = (ctx.registry.action_of(part) for task in later[: tuning.ACTIONS_FORESEEN] for part in parts_of(task))
        following = next(
            (own for own in actions if isinstance(own, RideTo) or (own.stands_first and own.needs_legs)), None
        )
        return self.stay or (isinstance(following, RideTo) and following.target == self.target)

    def _take_it(self, ctx: ActionContext, name: str, ride: Ride, vehicle: Vehicle) -> Running | Failed | None:
        """Returns None once the actor stands beside the vehicle, and is its rider."""
        actor, prop = ctx.task.actor, ctx.world.records(PROPS)[name]
        if ride.rider:
            return Failed("occupied", f"{ride.rider} is riding {name}") if ride.wants_rider else _WATCHING
        assert prop.rideable
        fit = fitting.fit(prop.rideable, advancing.build_of(ctx.world, actor))
        if isinstance(fit, str):
            return Failed("does_not_fit", f"{actor} is too {fit} for {name}; give that another size")
        if outcome := ctx.ensure(StandUp()):
            return outcome
        if ride.m_s or vehicle.serial != prop_orders.order_of(ctx.board, name).serial:
            travel.halt(ctx)
            return _WATCHING
        rider = advancing.rider_of(ctx.world, actor, name, ride, fit, vehicle)
        x, y, z = advancing.POSES[prop.rideable.straddle].standing_place(rider).tolist()
        yaw = headings.tidy(math.remainder(vehicle.yaw, math.tau) / headings.QUARTER_TURN)
        if outcome := ctx.ensure(Travel(Pace.of(ctx), round(x, 2), y, yaw, round(-z, 2), name, Aim.EXACT)):
            return outcome
        travel.halt(ctx)
        ride.rider, ride.fit = actor, fit
        return None

    def _go(self, ctx: ActionContext, name: str, ride: Ride, vehicle: Vehicle) -> Running | Failed | None:
        """Returns None once the vehicle stands at its goal."""
        memory, world, prop = ctx.memory(self.Memory), ctx.world, ctx.world.records(PROPS)[name]
        is_stuck = ride.is_held_up and not ride.m_s
        if ride.path and not (is_stuck and memory.end is not None and not driving.is_cornering(ride)):
            return self._wait(ctx, "somebody has got in the way") if is_stuck else _WATCHING
        if vehicle.serial != prop_orders.order_of(ctx.board, name).serial:
            return _WATCHING
        x, depth = self._goal(ctx, vehicle, prop.size[0])
        if memory.end is not None and abs(vehicle.base[0] - memory.end) < tuning.THERE_M:
            x = x if abs(x - memory.end) > prop.size[0] else vehicle.base[0]  # one whom it went to may have moved on
        traveller = advancing.traveller_of(world, name, ride, vehicle)
        things = hindrances.obstacles(world, name, ride.rider, 0.0 if is_stuck else None)
        plan = planning.plan(world, traveller, things, driving.place_of(vehicle), x, -depth)
        if isinstance(plan, planning.NoWay):
            ride.path = []
            cause = f"{name} cannot get to x = {x:.2f}: {plan.cause}"
            return (
                self._wait(ctx, cause)
                if plan.may_clear or boarding.is_any_moving(ctx)
                else Failed("unreachable", cause)
            )
        if not plan.path:
            return None
        assert prop.rideable
        ride.path, ride.bumps, ride.stops_short = plan.path, plan.bumps, False
        ride.cruise_m_s, memory.end = self.speed or prop.rideable.m_s, x
        memory.held_since = memory.held_since if is_stuck else None
        return self._wait(ctx, "somebody has got in the way") if is_stuck else _WATCHING

    def _goal(self, ctx: ActionContext, vehicle: Vehicle, length: float) -> tuple[float, float]:
        """The x and the depth for the vehicle's middle. It pulls up short of an actor or a prop."""
        assert self.to is not None
        lane = ctx.memory(self.Memory).lane or 0.0
        if not isinstance(self.to, Named | str):
            return ctx.place_of(self.to)[0], lane if self.depth is None else self.depth
        other, here = locate(ctx.world, name_in(self.to)), vehicle.base[0]
        room = length / 2 + tuning.STOPS_BEFORE_M * ctx[c.HEIGHT] / DEFAULT_HEIGHT_M
        x = min(max(here, other.span[0] - room), other.span[1] + room)
        return x, other.depth if self.depth is None else self.depth

    def _wait(self, ctx: ActionContext, cause: str) -> Running | Failed:
        memory = ctx.memory(self.Memory)
        if memory.held_since is None:
            memory.held_since = ctx.elapsed
        is_patient = ctx.elapsed - memory.held_since < tuning.PATIENCE_S or boarding.is_any_moving(ctx)
        return Running(tuning.REPLAN_S) if is_patient else Failed("unreachable", cause)


def _refusal(ctx: ActionContext, name: str) -> Failed | None:
    prop = ctx.world.records(PROPS).get(name)
    if prop is None or prop.rideable is None:
        return Failed("not_rideable", f"{name} is not something to ride, as a bicycle or a horse is")
    if prop.solid or prop.screen:
        return Failed(
            "not_rideable", f"{name} is {'solid, and so part of the terrain' if prop.solid else 'on the screen'}"
        )
    order = prop_orders.order_of(ctx.board, name)
    if order.hidden or order.holder:
        return Failed("unreachable", f"{name} is hidden" if order.hidden else f"{order.holder} is holding {name}")
    held = (ctx.world.records(PROPS)[own] for own in prop_orders.held_by(ctx.board, ctx.task.actor))
    if prop.rideable.handholds and sum(2 if own.carry == "hugged" else 1 for own in held) > 1:
        return Failed("hands_full", f"{ctx.task.actor} has no hand to steer with")
    return None
