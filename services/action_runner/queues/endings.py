"""Notices a scene without a `duration` that can never end."""

import hashlib
from collections.abc import Collection

import numpy as np

from stickstage.protocol import columns as c
from stickstage.protocol.errors import InputError
from stickstage.protocol.tasks import RULES
from stickstage.services.action_runner.actions.registry import action_of
from stickstage.services.action_runner.actions.timing import WaitFor
from stickstage.services.action_runner.actions.together import unfinished_parts
from stickstage.services.action_runner.queues.director import TASK_WATCH, TaskWatch
from stickstage.services.action_runner.queues.rules import RULE_STATES
from stickstage.services.action_runner.state.blackboard import Blackboard
from stickstage.services.action_runner.state.locations import any_prop_moving
from stickstage.services.action_runner.state.roles import Alarm
from stickstage.services.action_runner.state.tasks import RUNNER_STATE, LoopSample, Queues

RULES_ALONE_S = 120
NAMED_WAITERS = 5
REPEATS_OF_A_LOOP = 3
SAME_PLACE_M = 0.01
MOST_SIGHTINGS = 64
REMEDY = "give the rule `once: true`, or the scene a `duration`"


def check_deadlock(board: Blackboard, queues: Queues, alarms: Collection[Alarm]) -> None:
    """Raises InputError if all who have work are waiting for events, and nothing is going on that could raise one."""
    watch = TaskWatch(board[TASK_WATCH])
    listening = watch.listens.any() or any(alarm.listens for alarm in alarms)
    if not listening or board.events or any(alarm.at_tick is not None for alarm in alarms):
        return
    moving = (board[c.SETTLED] == 0) & (watch.lost == 0)
    if moving.any() or any_prop_moving(board.world) or watch.when_settled.any() or np.isfinite(watch.at_tick).any():
        return
    parts = [part for task in queues.running.values() for part in unfinished_parts(task)]
    waits = [(part, str(action.what)) for part in parts if isinstance(action := action_of(part), WaitFor)]
    fronts = filter(None, map(queues.front, queues.actors()))
    cued = (task for task in (*parts, *fronts) if task.awaits_word)
    waits += [(task, f'the word "{task.cue.written.at_word}"') for task in cued if task.cue]
    if not waits:
        return
    who = "; ".join(f"{task.actor} waits for {what}" for task, what in waits[:NAMED_WAITERS])
    raise InputError(f"the scene can never finish: {who}, and nothing is left that could raise it", waits[0][0].path)


def check_endless_rules(board: Blackboard, queues: Queues) -> None:
    """Once a second, raises InputError if only rules have kept the scene going for RULES_ALONE_S."""
    tick = board.world.tick
    if tick % c.TICK_RATE:
        return
    if _follows_the_script(queues):
        board.runner_state().last_authored_tick = tick
    elif tick - board.world.record(RUNNER_STATE).last_authored_tick > RULES_ALONE_S * c.TICK_RATE:
        for task in queues.running.values():
            if task.reactive and tick - task.since < RULES_ALONE_S * c.TICK_RATE / 2:
                cause = f"the scene does not finish: rules alone have kept it going for {RULES_ALONE_S} s; {REMEDY}"
                raise InputError(cause, task.path[:2])


def check_repeating_rules(board: Blackboard, queues: Queues, fired: list[int]) -> None:
    """Raises InputError if the rules that have just `fired` keep doing so with everything as it was the time before.

    Ticks are deterministic, so such a scene would go round for ever. This finds it within a few rounds.
    """
    world = board.world
    if not fired or _follows_the_script(queues) or any_prop_moving(world):
        return
    state, key = board.runner_state(), _arrangement(board, queues, fired)
    queued = {actor: queues.size(actor) for actor in queues.actors()}
    last = state.sightings.pop(key, None)
    repeats = last.repeats + 1 if last and _has_gone_round(board, queues, last, queued) else 0
    if repeats >= REPEATS_OF_A_LOOP:
        cause = f"the scene does not finish: this rule sets itself off again and again; {REMEDY}"
        raise InputError(cause, world.record(RULES)[fired[0]].path)
    recent = list(state.sightings.items())[-MOST_SIGHTINGS:]
    state.sightings = dict(recent) | {key: LoopSample(world.tick, queued, repeats)}


def _follows_the_script(queues: Queues) -> bool:
    """Whether anyone is doing something that no rule has made, other than waiting."""
    return any(not task.reactive and task.action != "wait_for" for task in queues.running.values())


def _arrangement(board: Blackboard, queues: Queues, fired: list[int]) -> str:
    """A digest of those rules, of where and how everyone stands, and of how far the script has come."""
    places = np.round(np.column_stack([board[c.ROOT], board[c.DEPTH]]) / SAME_PLACE_M).astype(int).tolist()
    scripted = [task.id for actor in sorted(queues.actors()) for task in queues.of(actor) if not task.reactive]
    values = (fired, places, board[c.GOAL_FACING].tolist(), board[c.STATE].tolist(), scripted)
    return hashlib.blake2b(repr(values).encode(), digest_size=8).hexdigest()


def _has_gone_round(board: Blackboard, queues: Queues, last: LoopSample, queued: dict[str, int]) -> bool:
    """Whether nothing has come nearer to its end since then: no queue, no long action and no rule's cooldown."""
    rules, states = board.world.record(RULES), board.records(RULE_STATES)
    is_resting = any(
        state.fired_at is not None
        and state.fired_at < last.tick < state.fired_at + rules[int(index)].cooldown * c.TICK_RATE
        for index, state in states.items()
    )
    has_shrunk = any(queued.get(actor, 0) < size for actor, size in last.queued.items())
    has_lasted = any(task.reactive and task.since <= last.tick for task in queues.running.values())
    return not (is_resting or has_shrunk or has_lasted)
