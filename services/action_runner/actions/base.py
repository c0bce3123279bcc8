"""What an action is, and what it has to work with: its performer, its memory and its child tasks."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import ClassVar, Protocol, Self, TypeVar

import msgspec
import numpy as np
from msgspec import Struct

from stickstage.formats.scene.to_tree import as_tree
from stickstage.kinematics.terrain import Terrain, terrain_of
from stickstage.protocol import columns as c
from stickstage.protocol.records.acting import Layer
from stickstage.protocol.scene.values import Point
from stickstage.protocol.tasks import Task, TaskStatus
from stickstage.protocol.world import World
from stickstage.services.action_runner.actions import needs
from stickstage.services.action_runner.actions.arguments import Named, Target, name_in
from stickstage.services.action_runner.actions.needs import ANY_BODY, Needs
from stickstage.services.action_runner.actions.outcomes import (
    NEXT_TICK,
    Done,
    Failed,
    Outcome,
    Running,
    done_in,
    in_whole_ticks,
)
from stickstage.services.action_runner.routes.nav_graph import NavGraph
from stickstage.services.action_runner.routes.sizes import Size
from stickstage.services.action_runner.state.blackboard import Blackboard
from stickstage.services.action_runner.state.creatures import Creature, creature_of, creatures_layouts, size_of
from stickstage.services.action_runner.state.headings import side_of
from stickstage.services.action_runner.state.layers import Layers
from stickstage.services.action_runner.state.locations import depth_of, locate
from stickstage.services.action_runner.state.ongoing import stunts
from stickstage.services.action_runner.state.ongoing.mounts import dismount
from stickstage.services.action_runner.state.ongoing.rides import get_off
from stickstage.services.action_runner.state.tasks import Queues

M = TypeVar("M", bound=Struct)

ROUNDING = 1e-9  # by which a goal that a platform has taken along may differ from the same one worked out afresh


class Action(Struct):
    """An action's fields are its arguments, the main one first, and its docstring is what users are told of it.

    It is built afresh for each step, so it keeps what it must remember in a struct that it gets from `ctx.memory`.
    """

    needs: ClassVar[Needs] = ("hand",)  # of its actor's body; without them it is an error at `check`
    is_for_people: ClassVar[bool] = False  # an actor who is its target must be built as a person is
    needs_legs: ClassVar[bool] = False  # then it waits while the actor is down, and is cancelled if it stays down
    runs: ClassVar[bool] = False  # it goes somewhere at a run, so a running jump before it lands without stopping
    stands_first: ClassVar[bool] = True  # if it needs legs, the actor leaves any posture before each step
    name_fields: ClassVar[dict[str, str]] = {"target": "thing"}  # those that name an actor, a prop or either
    moves_props: ClassVar[bool] = False  # then it is refused for a solid prop
    takes_parts: ClassVar[bool] = True  # a target such as sales.March; otherwise that stands for the whole prop
    whole_fields: ClassVar[tuple[str, ...]] = ()  # likewise, for only these arguments
    main: ClassVar[str | None] = None  # the main argument, if it is not the first
    attracts_camera: ClassVar[bool] = True  # the camera frames the actor while it runs
    words: ClassVar[tuple[str, ...]] = ()  # the targets that are not names, such as "left"

    def step(self, ctx: "ActionContext") -> Outcome:
        """Called to start, to resume, and whenever what it waits for may have come. It must bear being called early."""
        raise NotImplementedError

    def stop(self, ctx: "ActionContext") -> None:
        """Undoes whatever it has set going, when it ends or is paused. Its child tasks have been stopped already."""

    def check(self, world: World, name: str) -> None:
        """Raises InputError for arguments that are wrong in a way that their types cannot say."""

    def check_body(self, world: World, actor: str, name: str) -> None:
        """Raises Unable if that actor's body, or its target's, is not made for the action of that name."""
        needs.require(world, actor, self.needs, name)
        for other in self.names() if self.is_for_people else ():
            needs.require_person(world, actor, other, name)

    def normalised(self) -> Self:
        """A copy in which a main argument that stands for another, as in `sit: chair`, is moved to its own field."""
        return self

    def resolved(self, world: World, actor: str, find_actor: Callable[[str], str]) -> Self:
        """A copy with any names settled that `name_fields` cannot describe. It may raise InputError."""
        return self

    def takes_legs(self, ctx: "ActionContext") -> bool:
        """Whether, in a `together`, it must take turns with others that do."""
        return self.needs_legs

    def follows_in_stride(self, ctx: "ActionContext", start: Point, way: float) -> bool:
        """Whether a run that ends at `start`, going that way along x, need not brake before this action."""
        return False

    def takes_part(self, argument: str) -> bool:
        """Whether an argument may be a part of a prop. One that can only be a prop is for the whole of it."""
        return self.takes_parts and self.name_fields[argument] == "thing" and argument not in self.whole_fields

    def least_seconds(self) -> float:
        """How long it is sure to last."""
        return 0.0

    def names(self) -> Iterator[str]:
        """The actors and props that it names."""
        return (name for _, name in self.named())

    def named(self) -> Iterator[tuple[str, str]]:
        """The fields that hold a name, and those names."""
        for field in self.name_fields:
            value = getattr(self, field, None)
            if isinstance(value, Named) or (isinstance(value, str) and self.word() is None):
                yield field, name_in(value)

    def word(self) -> str | None:
        """Its `target`, if that is one of its `words`."""
        target = getattr(self, "target", None)
        return word if isinstance(target, str) and (word := target.strip().casefold()) in self.words else None


class ActionNames(Protocol):
    """Turns tasks into actions and back. The `registry` module is one, and is passed in since it imports them all."""

    def action_of(self, task: Task) -> Action: ...
    def name_of(self, kind: type[Action]) -> str: ...

    def with_creatures(self, action: Action, world: World, actor: str) -> Action: ...


@dataclass
class ActionContext:
    """What an action is given for one step of its task. `ctx[column]` is the actor's own value in that column."""

    board: Blackboard
    queues: Queues
    task: Task
    registry: ActionNames
    accompanied: bool = False  # another part of the same `together` still has work to do

    @property
    def world(self) -> World:
        return self.board.world

    @property
    def row(self) -> int:
        """The actor's row in the columns. Other performers have none."""
        return self.world.rows[self.task.actor]

    def __getitem__(self, column: c.Column) -> float:
        return float(self.board[column][self.row])

    def __setitem__(self, column: c.Column, value: float | Point) -> None:
        self.board.edit(column)[self.row] = value

    @property
    def root(self) -> Point:
        x, y = self.board[c.ROOT][self.row].tolist()
        return x, y

    @property
    def depth(self) -> float:
        return depth_of(self.world, self.task.actor)

    @property
    def side(self) -> float:
        """-1 if the actor is turned at all to the screen's left, or is turning there, and otherwise 1."""
        return side_of(self[c.GOAL_FACING])

    @property
    def terrain(self) -> Terrain:
        """As it is at the performer's depth."""
        return terrain_of(self.world).at_depth(self.depth)

    @property
    def nav_graph(self) -> NavGraph:
        """For the actor's size and depth."""
        return self.board.nav_graph(self.row, self.depth)

    @property
    def size(self) -> Size:
        return size_of(self.world, self.row)

    @property
    def creature(self) -> Creature | None:
        """None for a person."""
        return creature_of(self.world, self.task.actor)

    @property
    def layers(self) -> Layers:
        return Layers(self.board, self.row)

    @property
    def elapsed(self) -> float:
        """The seconds for which the action has run, less any for which it was paused."""
        return (self.task.ran + self.world.tick - self.task.since) / c.TICK_RATE

    def time_left(self, duration: float) -> float:
        """The seconds until the action has run for `duration`, in whole ticks."""
        return in_whole_ticks(duration - self.elapsed)

    def is_at_rest(self) -> bool:
        """Whether the actor has come to rest, and has had no new orders in this tick, nor a push to step from."""
        orders, row = (c.GOAL, c.GOAL_DEPTH, c.GOAL_SPEED, c.GOAL_FACING), self.row
        changes = (np.abs(self.board[own][row] - self.world[own][row]).max() for own in orders)
        if not (self[c.SETTLED] and all(change < ROUNDING for change in changes)):
            return False
        return not any(own["event"] == "staggered" and own["actor"] == self.task.actor for own in self.board.events)

    def place_of(self, target: Target) -> tuple[float, float | None]:
        """A target's x, and its y if it has one."""
        if isinstance(target, Named | str):
            return locate(self.world, name_in(target)).base
        return target if isinstance(target, tuple) else (target, None)

    def depth_of(self, target: Target | None, asked: float | None = None) -> float:
        """The depth that was `asked` for, or else the target's. A place is at the performer's own."""
        if asked is not None:
            return asked
        return depth_of(self.world, name_in(target)) if isinstance(target, Named | str) else self.depth

    def emit(self, event: str, **fields: object) -> None:
        """Raises an event whose `actor` is the performer."""
        self.board.emit(event, actor=self.task.actor, **fields)

    def memory(self, kind: type[M]) -> M:
        """The task's memory, to change in place. It starts at the struct's defaults, and is kept in the journal."""
        if not isinstance(self.task.memory, kind):
            self.task.memory = msgspec.convert(self.task.memory or {}, kind, from_attributes=True)
        memory: M = self.task.memory
        return memory

    def forget(self) -> None:
        """Drops the task's memory and its children, so that its next step starts it again."""
        self.task.memory, self.task.children, self.task.idle = None, {}, False

    def do(self, key: str, action: Action) -> Running | Failed | None:
        """Does an action once, as the child task of that key. Returns None once it is done, so calls chain:

        return ctx.do("fetch", PickUp("cup")) or ctx.do("serve", Give("bob")) or Done()
        """
        if key not in self.task.children:
            name = self.registry.name_of(type(action)).removeprefix(f"{self.task.role}.")
            self.task.children[key] = self.task.new_child(name, as_tree(action))
        child = self.within(self.task.children[key])
        if child.task.status is TaskStatus.FINISHED:
            return None
        if child.task.status is not TaskStatus.RUNNING:
            child.task.start(self.world.tick)
        outcome = child.step(action)
        if not isinstance(outcome, Done):
            return outcome
        child.stop(action)
        child.task.status = TaskStatus.FINISHED
        return None

    def ensure(self, goal: Action) -> Running | Failed | None:
        """Works towards a goal, such as StandUp, as a child task. Returns None while it is met.

        Unlike `do`, it checks again at every call, with the arguments given then. The goal shares this task's clock.
        """
        child = self.goal(type(goal))
        child.task.status, child.task.since, child.task.ran = TaskStatus.RUNNING, self.task.since, self.task.ran
        outcome = child.step(goal)
        if not isinstance(outcome, Done):
            child.task.args = as_tree(goal)
            return outcome
        child.task.status = TaskStatus.FINISHED
        if child.task.memory is None and not child.task.children:
            del self.task.children[child.task.action]
        return None

    def goal(self, kind: type[Action]) -> "ActionContext":
        """The context of the child task that `ensure` keeps for that kind of goal."""
        name = self.registry.name_of(kind)
        if name not in self.task.children:
            self.task.children[name] = self.task.new_child(name, {})
        return self.within(self.task.children[name])

    def within(self, child: Task) -> "ActionContext":
        """The context of one of this task's children."""
        return ActionContext(self.board, self.queues, child, self.registry, self.accompanied)

    def step(self, action: Action) -> Outcome:
        """Takes a step of this task, whose action that is."""
        # A rule may have cast anybody, and a figure may have been changed since the action began.
        if self.task.since == self.world.tick or creatures_layouts(self.world):
            try:
                action.check_body(self.world, self.task.actor, self.task.action)
            except needs.Unable as error:
                return Failed("unable", str(error))
        action = self._as_it_is_done(action)
        if action.needs_legs and action.stands_first and (outcome := self.ensure(StandUp())):
            return outcome
        return action.step(self)

    def stop(self, action: Action) -> None:
        """Stops this task's running children, and then its action."""
        for child in self.task.children.values():
            if child.status is TaskStatus.RUNNING:
                self.within(child).stop(self.registry.action_of(child))
                child.pause(self.world.tick)
        self._as_it_is_done(action).stop(self)

    def _as_it_is_done(self, action: Action) -> Action:
        """The action, or the one that takes its place when a creature does it or is its target."""
        if not creatures_layouts(self.world):
            return action
        return self.registry.with_creatures(action, self.world, self.task.actor)


class StandUp(Action):
    """The goal of having ended any stunt, got off whatever it rides, and left any posture as its clip leaves it."""

    needs: ClassVar[Needs] = ANY_BODY

    def step(self, ctx: ActionContext) -> Outcome:
        if get_off(ctx.board, ctx.task.actor) or dismount(ctx.board, ctx.task.actor):
            return NEXT_TICK
        if seconds := stunts.finish(ctx.board, ctx.task.actor):
            return Running(seconds)
        if ctx.layers.clip(Layer.BODY):
            ctx.layers.leave_loop(Layer.BODY)
        return done_in(ctx.layers.seconds_left(Layer.BODY))
