"""Starts, pauses, resumes and ends tasks. It attends only to actors to whom something has happened."""

from collections import deque

import numpy as np

from stickstage.protocol import columns as c
from stickstage.protocol.bus import Event
from stickstage.protocol.codec import Mask
from stickstage.protocol.columns import Packed, Part, Rise, State
from stickstage.protocol.errors import Problem
from stickstage.protocol.records.acting import Layer
from stickstage.protocol.tables import CAST
from stickstage.protocol.tasks import TASKS, Lane, Task, TaskStatus
from stickstage.services.action_runner.actions import registry
from stickstage.services.action_runner.actions.base import Action, ActionContext
from stickstage.services.action_runner.actions.cues import until_cued
from stickstage.services.action_runner.actions.falling import usual_rise
from stickstage.services.action_runner.actions.going.turning import untwist
from stickstage.services.action_runner.actions.outcomes import Done, Failed, Running
from stickstage.services.action_runner.actions.registry import action_of, needs_legs
from stickstage.services.action_runner.actions.timing import Wait
from stickstage.services.action_runner.queues import presence
from stickstage.services.action_runner.state import prop_orders
from stickstage.services.action_runner.state.blackboard import Blackboard
from stickstage.services.action_runner.state.layers import Layers
from stickstage.services.action_runner.state.locations import exists
from stickstage.services.action_runner.state.roles import ALARMS, Alarm
from stickstage.services.action_runner.state.tasks import Queues

EVENTS = {
    "action_started": "An actor has begun an action",
    "action_paused": "Something more urgent, or a fall, has interrupted an action",
    "action_resumed": "An interrupted action goes on",
    "action_done": "An action has ended as it should",
    "action_failed": "An action could not be done, for a `reason`, which `detail` explains",
    "action_cancelled": "An action has been dropped",
}


class TaskWatch(Packed):
    """For each actor, when its task is next to be stepped, and what the camera should know of it."""

    at_tick = Part()
    when_settled = Part()
    listens = Part()
    lost = Part()  # it has fallen out of the world
    acting = Part()
    aimed_at = Part()  # the row of the actor that it acts on, or -1


TASK_WATCH = TaskWatch.column("attention")


class Director:
    """Runs the queues for one tick. A performer is first woken, and `direct` then steps all who are."""

    def __init__(self, board: Blackboard, queues: Queues) -> None:
        self._board, self._queues, self._world = board, queues, board.world
        self._awake: deque[str] = deque()
        self.failures: dict[int, Problem] = {}  # this tick's, by the task's id
        self.alarms = dict(board.world.records(ALARMS))

    def wake(self, *actors: str) -> None:
        self._awake.extend(actors)

    def wake_due(self) -> None:
        """Wakes those whose time has come, or who have come to rest."""
        watch = TaskWatch(self._board[TASK_WATCH])
        self._wake_rows((watch.at_tick <= self._world.tick) | (watch.when_settled * self._board[c.SETTLED] > 0))
        tick, alarms = self._world.tick, self.alarms.items()
        self.wake(*sorted(name for name, alarm in alarms if alarm.at_tick is not None and alarm.at_tick <= tick))

    def wake_after_recast(self) -> None:
        """Wakes those whose target may have gone or changed its row, and a beat that no longer waits for anyone."""
        self.wake(*sorted(actor for actor, task in self._queues.running.items() if task.mentions))
        self.wake(*self._queues.actors_in_beat())

    def wake_crew(self) -> None:
        """Wakes the first beat's other performers as the scene opens. An actor is due from its arrival."""
        self.wake(*(name for name in self._queues.actors_in_beat() if name not in self._world.rows))

    def defer(self) -> None:
        """Between ticks: has those who were woken wait for the next tick."""
        while self._awake:
            if (name := self._awake.pop()) in self._world.rows:
                self._edit_watch().at_tick[self._world.rows[name]] = 0
            else:
                self._set_alarm(name, Alarm(at_tick=0, listens=False))

    def cancel(self, tasks: list[Task]) -> None:
        for task in tasks:
            self._end(task, "action_cancelled")
            self.wake(task.actor)

    def dismiss(self, actor: str) -> None:
        """Ends the tasks of one who has left the stage."""
        for task in self._queues.close(actor):
            self._board.put(TASKS, str(task.id), None)
            self._emit(task, "action_cancelled")

    def hear(self, events: list[Event]) -> None:
        for event in events:
            if event["event"] == "fell_out" and event.get("actor") in self._world.rows:
                self._edit_watch().lost[self._world.rows[event["actor"]]] = 1
                self.wake(event["actor"])
            elif event["event"] == "state_changed":
                Layers(self._board, self._world.rows[event["actor"]]).stop(Layer.BODY)
                untwist(self._board, self._world.rows[event["actor"]])
                prop_orders.let_fall(self._board, event["actor"])
                if event["state"] == "animated":
                    rise = usual_rise(self._world.records(CAST)[event["actor"]])
                    self._board.edit(c.RISE)[self._world.rows[event["actor"]]] = rise
                self.wake(event["actor"])
            elif event["event"] == "staggered" and not event.get("in_guard"):
                self._free_legs(event["actor"])
        if events:
            self._wake_rows(TaskWatch(self._board[TASK_WATCH]).listens > 0)
            self.wake(*sorted(name for name, alarm in self.alarms.items() if alarm.listens))

    def direct(self) -> None:
        """Runs the queues of all who have been woken."""
        self._awake = deque(dict.fromkeys(self._awake))
        # An actor's own queue waits until it is clear that no beat is about to need the actor.
        idle: dict[str, None] = {}
        while self._awake or idle:
            if self._awake:
                actor = self._awake.popleft()
                if not self._run_queue(actor, start_own=False):
                    idle[actor] = None
            else:
                self._run_queue(actor := next(iter(idle)), start_own=True)
                del idle[actor]

    def _free_legs(self, actor: str) -> None:
        """Breaks off a clip that has the legs of one who must step. The action that was playing it begins it again."""
        layers = Layers(self._board, self._world.rows[actor])
        if layers.clip(Layer.BODY):
            if (running := self._queues.running.get(actor)) and needs_legs(running):
                self._pause(running)
            layers.stop(Layer.BODY)
            self.wake(actor)

    def _wake_rows(self, rows: Mask) -> None:
        self._awake.extend(self._world.names[row] for row in np.flatnonzero(rows))

    def _run_queue(self, actor: str, start_own: bool) -> bool:
        """Runs the actor's tasks until one has to wait. False if it stopped short of its own queue."""
        row = self._world.rows.get(actor)
        while task := self._queues.front(actor):
            if (running := self._queues.running.get(actor)) and running is not task:
                self._pause(running)
            if task.lane is Lane.OWN and task.status is not TaskStatus.RUNNING and not start_own:
                return False
            if row is not None and self._can_never_run(task, row):
                self._end(task, "action_cancelled")
            elif task.cue and self._waits_for_cue(task):
                return True
            elif row is not None and needs_legs(task) and self._board[c.STATE][row] != State.ANIMATED:
                if task.status is TaskStatus.RUNNING:
                    self._pause(task)
                break
            elif self._step(task):
                return True
        self._wait_as(actor, Running(), None)
        return True

    def _waits_for_cue(self, task: Task) -> bool:
        if wait := until_cued(self._context(task)):
            self._wait_as(task.actor, wait, Wait(0.0))
        self._board.put(TASKS, str(task.id), task)
        return wait is not None

    def _can_never_run(self, task: Task, row: int) -> bool:
        if TaskWatch(self._board[TASK_WATCH]).lost[row]:
            return needs_legs(task) or task.action in ("ragdoll", "stumble", "trip", "recover")
        stays_down = self._board[c.STATE][row] == State.RAGDOLL and self._board[c.RISE][row] == Rise.NEVER
        return bool(stays_down) and (needs_legs(task) or (task.status is TaskStatus.PAUSED and task.action == "speak"))

    def _step(self, task: Task) -> bool:
        """Starts or resumes a task if need be, and steps it. Returns whether it goes on."""
        if task.status is not TaskStatus.RUNNING:
            self._emit(task, "action_resumed" if task.status is TaskStatus.PAUSED else "action_started")
            task.start(self._world.tick)
            self._queues.running[task.actor] = task
        action = action_of(task)
        gone = next((name for name in task.mentions if not exists(self._world, name)), None)
        refusal = Failed("target_gone", f"{gone} has been removed") if gone else presence.refusal(self._board, task)
        outcome = refusal or self._context(task).step(action)
        match outcome:
            case Running():
                self._wait_as(task.actor, outcome, action)
                self._board.put(TASKS, str(task.id), task)
            case Done():
                self._end(task, "action_done")
                for other in outcome.cancel:
                    self._end(other, "action_cancelled")
            case Failed():
                self._end(task, "action_failed", reason=outcome.reason, detail=outcome.detail)
                message = f"{task.actor}'s {task.action} failed as {outcome.reason}: {outcome.detail}"
                self.failures[task.id] = Problem(outcome.reason, message, task.path)
        return isinstance(outcome, Running)

    def _pause(self, task: Task) -> None:
        self._stop(task)
        task.pause(self._world.tick)
        self._board.put(TASKS, str(task.id), task)
        self._emit(task, "action_paused")

    def _end(self, task: Task, event: str, **fields: str) -> None:
        if task.status is TaskStatus.RUNNING:
            self._stop(task)
        beat = self._queues.beat
        self._queues.remove(task)
        self._board.put(TASKS, str(task.id), None)
        self._emit(task, event, **fields)
        if self._queues.beat != beat:
            self._awake.extend(self._queues.actors_in_beat())

    def _stop(self, task: Task) -> None:
        self._context(task).stop(action_of(task))
        del self._queues.running[task.actor]

    def _wait_as(self, name: str, wait: Running, action: Action | None) -> None:
        at_tick = None if wait.seconds is None else self._world.tick + max(1, round(wait.seconds * c.TICK_RATE))
        if (row := self._world.rows.get(name)) is None:
            self._set_alarm(name, None if action is None else Alarm(at_tick, wait.listens))
            return
        watch = self._edit_watch()
        watch.at_tick[row] = np.inf if at_tick is None else at_tick
        watch.when_settled[row], watch.listens[row] = wait.settled, wait.listens
        watch.acting[row] = action is not None and action.attracts_camera
        watch.aimed_at[row] = self._world.rows.get(next(action.names(), "") if action else "", -1)

    def _set_alarm(self, name: str, alarm: Alarm | None) -> None:
        self._board.put(ALARMS, name, alarm)
        if alarm:
            self.alarms[name] = alarm
        else:
            self.alarms.pop(name, None)

    def _edit_watch(self) -> TaskWatch:
        return TaskWatch(self._board.edit(TASK_WATCH))

    def _context(self, task: Task) -> ActionContext:
        return ActionContext(self._board, self._queues, task, registry)

    def _emit(self, task: Task, event: str, **fields: str) -> None:
        marks = {"reactive": True} if task.reactive else {}
        self._board.emit(event, actor=task.actor, action=task.action, id=task.id, **marks, **fields)
