"""Joins the action runner to the bus."""

from typing import Any

from msgspec import structs

from stickstage.kinematics.steering.inputs import FOOTPRINTS
from stickstage.protocol import codec
from stickstage.protocol import columns as c
from stickstage.protocol import tables as t
from stickstage.protocol.bus import Answer, Changes, Event
from stickstage.protocol.client.ops import SaveScript
from stickstage.protocol.errors import ErrorList
from stickstage.protocol.plugin import Service
from stickstage.protocol.records.acting import (
    PLAYING,
)
from stickstage.protocol.records.creatures import FLIGHTS
from stickstage.protocol.records.sound import NARRATION
from stickstage.protocol.records.stunts import STUNTS
from stickstage.protocol.records.styles import STYLE
from stickstage.protocol.tasks import RULES, TASKS
from stickstage.protocol.world import World
from stickstage.services.action_runner.actions import attention, falling, registry, speech
from stickstage.services.action_runner.actions.base import ActionContext
from stickstage.services.action_runner.actions.clips.gestures import Gesture
from stickstage.services.action_runner.actions.creatures import mounting, mouthing
from stickstage.services.action_runner.actions.fighting import contacts
from stickstage.services.action_runner.actions.going import boarding
from stickstage.services.action_runner.actions.going.turning import YAW_IS_SET
from stickstage.services.action_runner.actions.registry import action_of
from stickstage.services.action_runner.actions.riding import advancing
from stickstage.services.action_runner.camera.filming import move_camera
from stickstage.services.action_runner.manifest import BY_PERFORMER, MANIFEST
from stickstage.services.action_runner.platforms import gliding
from stickstage.services.action_runner.queues import (
    commands,
    conversation,
    cue_words,
    cut_speech,
    endings,
    glances,
    length,
    presence,
    rules,
    upkeep,
)
from stickstage.services.action_runner.queues.director import TASK_WATCH, Director, TaskWatch
from stickstage.services.action_runner.queues.saving import saved_script
from stickstage.services.action_runner.queues.script import Resolver
from stickstage.services.action_runner.state import graphics, prop_orders, sounds
from stickstage.services.action_runner.state.blackboard import Blackboard
from stickstage.services.action_runner.state.footprints import changed_footprints
from stickstage.services.action_runner.state.locations import any_prop_moving
from stickstage.services.action_runner.state.ongoing import doors, ducking, flights, perches, stunts
from stickstage.services.action_runner.state.ongoing.mounts import MOUNTS
from stickstage.services.action_runner.state.roles import role_of
from stickstage.services.action_runner.state.tasks import RUNNER_STATE, Queues, RunnerState

_SHARED_EVENTS = ("collided", "staggered")  # the ragdoll raises them too, without an `action`


class ActionRunner(Service):
    manifest = MANIFEST

    def prepare(self, world: World) -> Changes:
        board, errors = Blackboard(world), ErrorList()
        if world.records(RUNNER_STATE):
            _dismiss_departed(board)
        else:
            _take_script(board)
        board.edit(c.GOAL_SPEED)[:] = board.edit(c.GOAL_KEEPS_YAW)[:] = board.edit(TASK_WATCH)[:] = 0
        for name, actor in world.arrivals.items():
            board.edit(c.GOAL_FACING)[world.rows[name]] = actor.quarter_turns
            board.edit(YAW_IS_SET)[world.rows[name]] = actor.yaw is not None
            board.edit(c.GOAL_DEPTH)[world.rows[name]] = board.edit(c.GAZE_DEPTH)[world.rows[name]] = actor.depth
            board.edit(c.RISE)[world.rows[name]] = falling.usual_rise(actor)
            board.edit(PLAYING)[world.rows[name]] = board.edit(STYLE)[world.rows[name]] = 0
            if name in world.records(STUNTS):
                board.put(STUNTS, name, None)
            if name in world.records(FLIGHTS):
                flights.order(board, name, None)
            if actor.posture is not None:
                with errors.catching():
                    _take_posture(board, name, actor.posture)
        with errors.catching():
            mouthing.check_held_by(world)
        errors.raise_any()
        prop_orders.follow_recast(board)
        if world.stage_mode.mode != "play":
            move_camera(board)
        return board.changes

    def tick(self, world: World) -> Changes:
        # Its own events come back with everyone else's, and it has dealt with them already.
        board = Blackboard(world, (event for event in world.events if not self._is_own(event)))
        queues = world.derived(_queues, TASKS)
        directing, firing = Director(board, queues), rules.Firing(board, queues)
        if world.record(RUNNER_STATE).recast:
            _follow_recast(board, directing)
        under_way = _advance_what_is_under_way(board, queues)
        _direct(board, directing, firing)
        is_keeping_up = upkeep.keep_up(board, queues) or bool(world.records(MOUNTS))
        _warn_of_failures(board, queues, directing, firing)
        _act_unasked(board, queues)
        camera_moves = move_camera(board)

        to_come = under_way + rules.still_to_come(world) + sounds.is_narrating(world) + perches.end_spent_perches(board)
        if _must_end(world) and queues.count and not to_come:
            endings.check_deadlock(board, queues, directing.alarms.values())
            endings.check_endless_rules(board, queues)
            endings.check_repeating_rules(board, queues, firing.fired)
        props_move = gliding.move_platforms(board) or any_prop_moving(world)
        actors_move = ((board[c.SETTLED] == 0) & (TaskWatch(board[TASK_WATCH]).lost == 0)).any()
        changes = board.changes
        changes.done, changes.left = world.record(RUNNER_STATE).tasks_made - queues.count, queues.count + to_come
        changes.busy = bool(
            changes.left or is_keeping_up or camera_moves or props_move or graphics.any_changing(board) or actors_move
        )
        return changes

    def _is_own(self, event: Event) -> bool:
        return event["event"] in self.manifest.events and (event["event"] not in _SHARED_EVENTS or "action" in event)

    def call(self, op: str, args: dict[str, Any], world: World) -> Answer:
        if op == "save_script":
            saved, warnings = saved_script(codec.convert(args, SaveScript))
            return Answer(saved, warnings=warnings)
        return commands.Commands(Blackboard(world), world.derived(_queues, TASKS)).answer(op, args)


def _take_script(board: Blackboard) -> None:
    sounds.open_scene(board)
    doors.open_scene(board)
    script = Resolver(board.world).script(board.world.record(t.SCRIPT))
    if _must_end(board.world) and board.world.record(t.REEL).open_ended:
        length.check_length(board, script)
    tasks = script.tasks()
    cue_words.find_speakers(board.world, [*tasks, *(task for rule in script.rules for task in rule.do)])
    for task in tasks:
        board.put(TASKS, str(task.id), task)
    board.put(RULES, t.ONLY, script.rules)
    board.put(RUNNER_STATE, t.ONLY, RunnerState(tasks_made=len(tasks), recast=True))


def _take_posture(board: Blackboard, actor: str, written: object) -> None:
    task = Resolver(board.world).posture(actor, written)
    posture = action_of(task)
    assert isinstance(posture, Gesture)
    posture.start_in(ActionContext(board, Queues([]), task, registry))


def _dismiss_departed(board: Blackboard) -> None:
    """Drops the tasks and records of actors who have been removed."""
    world, state = board.world, board.runner_state()
    queues = world.derived(_queues, TASKS)
    for actor in sorted(name for name in queues.actors() if not role_of(world, name)):
        Director(board, queues).dismiss(actor)
    for table in BY_PERFORMER:
        for actor in [name for name in world.records(table) if not role_of(world, name) and name != NARRATION]:
            board.put(table, actor, None)
    state.signals_taken = {name: taken for name, taken in state.signals_taken.items() if role_of(world, name)}
    state.recast = True


def _follow_recast(board: Blackboard, directing: Director) -> None:
    """On the tick after a change of cast, updates those who stayed: `prepare` may write only the arrivals' rows."""
    board.runner_state().recast = False
    attention.find_watched_again(board)
    glances.forget_glances(board)
    if board.world.tick:
        directing.wake_after_recast()
    else:
        directing.wake_crew()


def _advance_what_is_under_way(board: Blackboard, queues: Queues) -> int:
    """Moves on what earlier actions have set going. Returns how many things of those the scene must wait for."""
    if not board.world.tick:
        presence.clear_the_stage(board, queues)
        presence.clear_the_page(board, queues)
        graphics.open_scene(board)
    presence.release_from_doors(board, queues)
    speech.count_down_talking(board)
    if board.world.records(FLIGHTS):
        flights.keep_up_flights(board)
    mounts = mounting.advance_mounts(board) if board.world.records(MOUNTS) else 0
    return mounts + advancing.advance_rides(board) + contacts.advance_moves(board, queues)


def _direct(board: Blackboard, directing: Director, firing: rules.Firing) -> None:
    """Runs rules and queues in turn until no event is new, so that an event has its effect in the same tick."""
    directing.wake(*firing.on_stage())
    directing.wake_due()
    directing.wake(*boarding.due_to_look_again(board.world))
    heard = 0
    while True:
        news, heard = board.events[heard:], len(board.events)
        directing.wake(*firing.on_events(news))
        directing.hear(news)
        directing.direct()
        if heard == len(board.events):
            return


def _warn_of_failures(board: Blackboard, queues: Queues, directing: Director, firing: rules.Firing) -> None:
    """An action's failure is a fault unless a rule has dealt with it. So is a line that the scene's end cuts off."""
    for task_id, failure in directing.failures.items():
        board.changes.warnings.append(structs.replace(failure, fault=task_id not in firing.handled))
    if board.world.tick + 1 == board.world.record(t.REEL).stops_at:
        board.changes.warnings += cut_speech.lines_cut_off(board, queues)


def _act_unasked(board: Blackboard, queues: Queues) -> None:
    """What actors do of themselves, after this tick's orders: finish a stunt, duck, attend, and mind their way."""
    stunts.see_through(board)
    ducking.duck(board)
    conversation.open_conversations(board, queues)
    glances.glance_at_speakers(board)
    attention.follow_gazes(board)
    if board[c.GOAL_SPEED].any() and (footprints := changed_footprints(board.world)) is not None:
        board.put(FOOTPRINTS, t.ONLY, footprints)


def _must_end(world: World) -> bool:
    """Whether only its own work can end the scene."""
    has_duration = world.record(t.SETTINGS).duration is not None or world.record(t.REEL).stops_at is not None
    return not (has_duration or world.stage_mode.live)


def _queues(world: World) -> Queues:
    return Queues(world.records(TASKS).values())
