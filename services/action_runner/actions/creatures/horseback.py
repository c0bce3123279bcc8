"""`ride`, for a creature. The rider's action gives the creature its way, unless that has orders of its own."""

import math

from msgspec import Struct, structs

from stickstage.formats.scene.to_tree import as_tree
from stickstage.kinematics.creature.sizes import WALK_FROUDE
from stickstage.kinematics.steering.inputs import Aim
from stickstage.protocol import columns as c
from stickstage.protocol.tables import CAST
from stickstage.protocol.tasks import Task
from stickstage.services.action_runner import tuning
from stickstage.services.action_runner.actions.arguments import Named, name_in
from stickstage.services.action_runner.actions.base import ActionContext, StandUp
from stickstage.services.action_runner.actions.contact.positioning import have_stand, is_occupied, wait_until_free
from stickstage.services.action_runner.actions.creatures import mounting
from stickstage.services.action_runner.actions.going import travel
from stickstage.services.action_runner.actions.going.moving import RunTo, WalkTo
from stickstage.services.action_runner.actions.going.travel import Pace, Travel
from stickstage.services.action_runner.actions.handling.burdens import BURDENS
from stickstage.services.action_runner.actions.outcomes import NEXT_TICK, Done, Failed, Outcome, Running
from stickstage.services.action_runner.actions.riding import ride
from stickstage.services.action_runner.state import hands, headings
from stickstage.services.action_runner.state.creatures import Creature, creature_of
from stickstage.services.action_runner.state.ongoing import flights, mounts
from stickstage.services.action_runner.state.ongoing.mounts import MOUNTS, Mount

TROT_FROUDE, RUNS_FROM_FROUDE = 0.95, 0.5
TROTS_FROM = 2.0  # the length of the way, in the creature's own lengths

_WATCHING = Running(tuning.LEAP_WATCH_S / 2)


class RideCreature(ride.RideTo):
    class Memory(Struct):
        going: Task | None = None  # the creature's walk or run, while the rider has it go
        has_arrived: bool = False

    def step(self, ctx: ActionContext) -> Outcome:
        name, memory = name_in(self.target), ctx.memory(self.Memory)
        if memory.has_arrived:
            return Done() if self.stays_on(ctx) else ctx.ensure(StandUp()) or Done()
        mount = ctx.board.get(MOUNTS, ctx.task.actor)
        if mount is None or mount.on != name:
            return self._get_beside(ctx, name)
        mount.wants_on = True
        ctx.board.put(MOUNTS, ctx.task.actor, mount)
        if mount.boarded < 1:
            return NEXT_TICK
        if self.to is None:
            return Done()
        if outcome := self._drive(ctx, name):
            return outcome
        memory.has_arrived = True
        ctx.emit("arrived", **({"other": name_in(self.to)} if isinstance(self.to, Named | str) else {}))
        return self.step(ctx)

    def stop(self, ctx: ActionContext) -> None:
        """One who is under way pulls up, and stays on."""
        memory, name = ctx.memory(self.Memory), name_in(self.target)
        if memory.going and name in ctx.world.rows and not is_occupied(ctx.board, ctx.queues, ctx.registry, name):
            ctx.within(memory.going).stop(ctx.registry.action_of(memory.going))
        memory.going = None

    def _get_beside(self, ctx: ActionContext, name: str) -> Running | Failed:
        """Has the creature stand side-on, goes to its flank, and begins to get on."""
        board, actor, row = ctx.board, ctx.task.actor, ctx.world.rows[name]
        if outcome := self._refusal(ctx, name) or ctx.ensure(StandUp()) or wait_until_free(ctx, name):
            return outcome
        if board[c.STATE][row] != c.State.ANIMATED or flights.come_down(board, name) or not board[c.SETTLED][row]:
            travel.halt(ctx)
            return Running(tuning.REAIM_S)
        if outcome := have_stand(ctx, name, way := headings.side_of(board[c.GOAL_FACING][row])):
            return outcome
        mount = Mount(on=name, outward=mounting.near_side(board, name))
        x, y, depth = mounting.standing_place(board, mounting.rider_on(board, actor, mount))
        if outcome := ctx.ensure(Travel(Pace.of(ctx), round(x, 2), y, way, round(depth, 2), name, Aim.EXACT)):
            return Running(tuning.REAIM_S, settled=True) if isinstance(outcome, Running) else outcome
        travel.halt(ctx)
        board.put(MOUNTS, actor, mount)
        return NEXT_TICK

    def _refusal(self, ctx: ActionContext, name: str) -> Running | Failed | None:
        board, row = ctx.board, ctx.world.rows[name]
        if rider := mounts.rider_of(board, name):
            is_leaving = not board.records(MOUNTS)[rider].wants_on
            return Running(tuning.REAIM_S) if is_leaving else Failed("occupied", f"{rider} is riding {name}")
        if board[c.STATE][row] == c.State.RAGDOLL and board[c.RISE][row] == c.Rise.NEVER:
            return Failed("unreachable", f"{name} is down")
        if (record := ctx.world.records(CAST)[name]).dead or record.scenery:
            return Failed("not_rideable", f"{name} is {'dead' if record.dead else 'scenery'}")
        if not hands.empty(board, ctx.task.actor) or ctx.task.actor in board.records(BURDENS):
            return Failed("hands_full", f"{ctx.task.actor} has no hand to hold on with")
        return None

    def _drive(self, ctx: ActionContext, name: str) -> Running | Failed | None:
        """Returns None once the creature stands at its goal."""
        memory, creature = ctx.memory(self.Memory), creature_of(ctx.world, name)
        assert creature is not None
        if is_occupied(ctx.board, ctx.queues, ctx.registry, name):
            memory.going = None
            return Running(tuning.REAIM_S)
        if memory.going is None:
            walk = self._walk(ctx, name, creature)
            memory.going = structs.replace(
                ctx.task.new_child(ctx.registry.name_of(type(walk)), as_tree(walk)), actor=name
            )
            memory.going.start(ctx.world.tick)
        outcome = ctx.within(memory.going).step(ctx.registry.action_of(memory.going))
        if isinstance(outcome, Running):
            return _WATCHING
        self.stop(ctx)
        return outcome if isinstance(outcome, Failed) else None

    def _walk(self, ctx: ActionContext, name: str, creature: Creature) -> WalkTo:
        """Without a speed, it trots unless the way is short. An x is where the rider is to be."""
        assert self.to is not None
        (x, y), here = ctx.place_of(self.to), ctx.place_of(name)[0]
        is_far = abs(x - here) > TROTS_FROM * (creature.nose + creature.rump)
        m_s = self.speed or creature.measures.speed_at(TROT_FROUDE if is_far else WALK_FROUDE)
        kind = RunTo if m_s > creature.measures.speed_at(RUNS_FROM_FROUDE) else WalkTo
        x -= math.copysign(creature.seat[2], x - ctx.root[0])
        to = self.to if isinstance(self.to, Named | str) else x if y is None else (x, y)
        return kind(to, min(m_s, tuning.FASTEST_M_S), self.depth)
