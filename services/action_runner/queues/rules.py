"""Fires a scene's rules, which put reactive actions at the front of queues."""

import math
import re
from collections import Counter
from typing import Any, NamedTuple

from msgspec import Struct, structs

from stickstage.formats.document.values import coerce
from stickstage.formats.scene.entries import PLACEHOLDERS
from stickstage.protocol import columns as c
from stickstage.protocol import limits
from stickstage.protocol.bus import Event
from stickstage.protocol.errors import InputError, Problem
from stickstage.protocol.records.doors import rows_off_stage
from stickstage.protocol.scene.script import Trigger
from stickstage.protocol.tables import Table
from stickstage.protocol.tasks import RULES, TASKS, Task
from stickstage.protocol.world import World
from stickstage.services.action_runner import tuning
from stickstage.services.action_runner.actions.registry import action_of
from stickstage.services.action_runner.actions.timing import matches
from stickstage.services.action_runner.actions.together import parts_of
from stickstage.services.action_runner.state.blackboard import Blackboard
from stickstage.services.action_runner.state.locations import exists, goal_depth_of, locate
from stickstage.services.action_runner.state.roles import role_of
from stickstage.services.action_runner.state.tasks import Queues

PARTED = 1.2  # two that were near have parted at this many times the distance, so that one approach fires once

Roles = dict[str, str | None]


class _Occasion(NamedTuple):
    """What may fire the rule of that index: an `event`, or else a time or an approach."""

    rule: int
    roles: Roles
    event: Event | None = None


_PLACEHOLDER = re.compile("|".join(map(re.escape, PLACEHOLDERS)))


class RuleState(Struct, frozen=True):
    fired_at: int | None = None
    near: bool = False
    retired: bool = False


RULE_STATES: Table[RuleState] = Table("rule_states", RuleState)  # by the rule's index


class Firing:
    """One tick's worth. Of rules that fire together, the first written acts first."""

    def __init__(self, board: Blackboard, queues: Queues) -> None:
        self._board, self._queues, self._rules = board, queues, board.world.record(RULES)
        self._triggers = triggers(board.world)
        self._states = dict(board.world.records(RULE_STATES))
        self._counts: Counter[str] = Counter()
        self.fired: list[int] = []  # the rules' indices
        self.handled: set[int] = set()  # the ids of the tasks whose failure a rule has answered

    def on_stage(self) -> list[str]:
        """Fires the rules on time and nearness, and returns the actors who have something new to do."""
        occasions: list[_Occasion] = []
        for index, when in enumerate(self._triggers):
            if when.near and self._approached(index, *when.near, when.within):
                occasions.append(_Occasion(index, dict(zip(PLACEHOLDERS, when.near, strict=True))))
            elif _tick_of(when) == self._board.world.tick:
                occasions.append(_Occasion(index, {}))
        return self._fire(occasions)

    def on_events(self, events: list[Event]) -> list[str]:
        return self._fire(
            [
                _Occasion(index, {"$actor": event.get("actor"), "$other": event.get("other")}, event)
                for index, when in enumerate(self._triggers)
                if when.event or when.signal
                for event in events
                if matches(when, event)
            ]
        )

    def _approached(self, index: int, one: str, other: str, within: float) -> bool:
        state, world = self._state(index), self._board.world
        near = exists(world, one) and exists(world, other)
        near = near and {world.rows.get(one), world.rows.get(other)}.isdisjoint(rows_off_stage(world))
        near = near and _distance(world, one, other) <= within * (PARTED if state.near else 1)
        if near != state.near:
            self._change(index, near=near)
        return near and not state.near

    def _fire(self, occasions: list[_Occasion]) -> list[str]:
        tick, firings = self._board.world.tick, []
        for index, roles, event in occasions:
            rule, state = self._rules[index], self._state(index)
            spent = state.fired_at is not None and (rule.once or tick - state.fired_at < rule.cooldown * c.TICK_RATE)
            if not (spent or state.retired):
                self._change(index, fired_at=tick)
                tasks = [task for pattern in rule.do if (task := _cast(self._board, pattern, roles))]
                firings.append((index, tasks))
                self.fired.append(index)
                if event and event["event"] == "action_failed" and (tasks or not rule.do):
                    self.handled.add(event["id"])
        for index, tasks in reversed(firings):
            _queue(self._board, self._queues, tasks)
            for actor in dict.fromkeys(task.actor for task in tasks):
                self._count(actor, index)
        return [task.actor for _, tasks in firings for task in tasks]

    def _count(self, actor: str, index: int) -> None:
        """A loop ends a scene. A live stage, which others are using, loses only the rule."""
        self._counts[actor] += 1
        if self._counts[actor] > limits.RULE_FIRINGS:
            limit = f"{limits.RULE_FIRINGS} firings in one tick"
        elif self._queues.size(actor) > limits.QUEUED_ACTIONS:
            limit = f"{limits.QUEUED_ACTIONS:,} queued actions"
        else:
            return
        error = InputError(f"the rules are in a loop: {actor} is over the limit of {limit}", self._rules[index].path)
        if not self._board.world.stage_mode.live:
            raise error
        if not self._state(index).retired:
            self._change(index, retired=True)
            self._board.changes.warnings.append(Problem("rule_loop", f"{error}; this rule is now off"))

    def _state(self, index: int) -> RuleState:
        return self._states.get(str(index), RuleState())

    def _change(self, index: int, **fields: object) -> None:
        self._states[str(index)] = state = structs.replace(self._state(index), **fields)
        self._board.put(RULE_STATES, str(index), state)


def _distance(world: World, one: str, other: str) -> float:
    """Those who only step aside for each other count as being at the depths that they are making for."""
    here, there = locate(world, one), locate(world, other)
    deeper = abs(here.depth - there.depth)
    if deeper < tuning.SIDESTEP_M:
        deeper = min(deeper, abs(goal_depth_of(world, one) - goal_depth_of(world, other)))
    return math.hypot(math.dist(here.base, there.base), deeper)


def triggers(world: World) -> list[Trigger]:
    return world.derived(_read_triggers, RULES)


def _read_triggers(world: World) -> list[Trigger]:
    return [coerce(rule.when, Trigger) for rule in world.record(RULES)]


def still_to_come(world: World) -> int:
    return sum(_tick_of(when) > world.tick for when in triggers(world))


def _tick_of(when: Trigger) -> int:
    return -1 if when.time is None else round(when.time * c.TICK_RATE)


def _cast(board: Blackboard, pattern: Task, roles: Roles) -> Task | None:
    """A task with real names for $actor and $other, or None if the event has nobody for a part that it needs."""
    actor = roles.get(pattern.actor, pattern.actor)
    mentions = [roles.get(name, name) for name in pattern.mentions]
    if actor is None or role_of(board.world, actor) != pattern.role or None in mentions:
        return None
    task = structs.replace(pattern, actor=actor, args=_filled(pattern.args, roles), children={})
    for action in map(action_of, parts_of(task)):
        for field, name in action.named():
            if name == actor or action.name_fields[field] not in ("thing", role_of(board.world, name) or "thing"):
                return None
    return structs.replace(task, mentions=tuple(map(str, mentions)))


def _filled(args: Any, roles: Roles, key: str = "") -> Any:
    if isinstance(args, dict):
        return {inner: _filled(value, roles, inner) for inner, value in args.items()}
    if isinstance(args, list):
        return [_filled(value, roles) for value in args]
    if key == "text":
        return _PLACEHOLDER.sub(lambda found: roles.get(found[0]) or found[0], args)
    return (roles.get(args) or args) if key == "actor" else args


def _queue(board: Blackboard, queues: Queues, tasks: list[Task]) -> None:
    state = board.runner_state()
    state.firings += 1
    for task in tasks:
        task.id, task.rank = state.tasks_made, -state.firings
        state.tasks_made += 1
        board.put(TASKS, str(task.id), task)
    queues.put_in_front(tasks)
