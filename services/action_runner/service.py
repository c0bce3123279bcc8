"""Joins the action runner to the bus."""

from typing import Any

from msgspec import structs

from stickstage.kinematics import balance
from stickstage.kinematics.solver.build import BUILD
from stickstage.kinematics.steering.inputs import DISPLACED_BY, FOOTPRINTS, LEEWAY
from stickstage.protocol import codec
from stickstage.protocol import columns as c
from stickstage.protocol import tables as t
from stickstage.protocol.bus import Answer, Changes, Event
from stickstage.protocol.client.ops import SaveScript
from stickstage.protocol.errors import ErrorList
from stickstage.protocol.film_time import SLOW_MOTION
from stickstage.protocol.manifest import EVERY_EVENT, Manifest, Phase, claims
from stickstage.protocol.plugin import Service
from stickstage.protocol.records.acting import (
    AIM_DEPTH,
    ASKED_SHAPES,
    BLEND_S,
    CLIPS,
    PLAYING,
    PROP_ORDERS,
    PROP_POSES,
    SET_OUT,
)
from stickstage.protocol.records.doors import OPENINGS, PRESENCES
from stickstage.protocol.records.perches import PERCHES
from stickstage.protocol.records.platforms import CARRIED, PLATFORMS
from stickstage.protocol.records.sound import LINES, NARRATION, SOUNDS, VOICED
from stickstage.protocol.records.stunts import STUNTS
from stickstage.protocol.records.styles import LOADS, STYLE, STYLES
from stickstage.protocol.records.vehicles import VEHICLES
from stickstage.protocol.tasks import ERRANDS, RULES, TASKS
from stickstage.protocol.world import World
from stickstage.services.action_runner.actions import attention, falling, registry, speech
from stickstage.services.action_runner.actions.base import ActionContext
from stickstage.services.action_runner.actions.clips.gestures import Gesture
from stickstage.services.action_runner.actions.contact import searching
from stickstage.services.action_runner.actions.fighting import bout, contacts, fighter, impacts
from stickstage.services.action_runner.actions.going import boarding
from stickstage.services.action_runner.actions.going.turning import YAW_IS_SET
from stickstage.services.action_runner.actions.registry import action_of, offers
from stickstage.services.action_runner.actions.riding import advancing
from stickstage.services.action_runner.camera.filming import CAMERA_STATE, SUBJECT, move_camera
from stickstage.services.action_runner.platforms import gliding
from stickstage.services.action_runner.queues import (
    commands,
    conversation,
    cut_speech,
    director,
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
from stickstage.services.action_runner.state import doors, ducking, perches, prop_orders, sounds, stunts
from stickstage.services.action_runner.state.blackboard import Blackboard
from stickstage.services.action_runner.state.footprints import changed_footprints
from stickstage.services.action_runner.state.locations import any_prop_moving
from stickstage.services.action_runner.state.rides import RIDES
from stickstage.services.action_runner.state.roles import ALARMS, role_of
from stickstage.services.action_runner.state.shots import SHAKE, SHOT, VIEWPOINT
from stickstage.services.action_runner.state.tasks import RUNNER_STATE, Queues, RunnerState

_GOALS = (c.GOAL, c.GOAL_DEPTH, c.GOAL_SPEED, c.GOAL_RUN, c.GOAL_LEAP, c.GOAL_FACING, c.GOAL_KEEPS_YAW, c.TWIST)
_MOODS = (c.MOOD, c.MOOD_BEFORE, c.MOOD_STRENGTH)
_ORDERS = (*_GOALS, *_MOODS, c.RISE, c.GAZE, c.GAZE_DEPTH, c.GAZING, c.GAZE_BY_EYES, c.TALKING)
_ATTENTION = (attention.WATCHING, attention.LOOKS_AHEAD, attention.GLANCE)
_ACTING = (PLAYING, SET_OUT, AIM_DEPTH, BLEND_S, ASKED_SHAPES, STYLE, LOADS, CARRIED, ducking.DUCKING)
_BODY = (c.HEIGHT, c.SEED, c.BONE_LENGTH, c.BONE_RADIUS, BUILD)
_PLACE = (c.ROOT, c.DEPTH, c.YAW, DISPLACED_BY)
_MOTION = (c.STATE, c.MOTION, c.LEAPING, c.FOOTFALL, c.SETTLED, c.POSED, c.JOINTS, c.JOINT_VELOCITY)
_SCENE: tuple[t.Table[Any], ...] = (t.SETTINGS, t.TERRAIN, t.CAST, t.PROPS, t.SCRIPT, t.ASSETS, t.REEL)
_READ = (*_SCENE, t.STAGE_MODE, t.EVENTS, t.ACTIONS, t.PROP_STATES, PROP_POSES)
_BY_ACTOR: tuple[t.Table[Any], ...] = (
    t.SPEECH,
    t.ROUTES,
    ERRANDS,
    attention.WATCHED,
    searching.ITEMS,
    PERCHES,
    STUNTS,
    PRESENCES,
)
_FILMING: tuple[t.Table[Any], ...] = (t.CAMERA, CAMERA_STATE, SHOT, SHAKE, VIEWPOINT, SLOW_MOTION, LINES, SOUNDS)
_WRITTEN = (*_BY_ACTOR, *_FILMING, TASKS, RULES, RUNNER_STATE, ALARMS, rules.RULE_STATES, CLIPS, STYLES, PROP_ORDERS)
_WRITTEN += (fighter.STINTS, bout.BOUTS)
_SHARED_EVENTS = ("collided", "staggered")  # the ragdoll raises them too, without an `action`


class ActionRunner(Service):
    manifest = Manifest(
        name="action_runner",
        phase=Phase.DIRECT,
        required=True,
        reads=(*_BODY, *_PLACE, *_MOTION),
        writes=claims(*_ORDERS, *_ACTING, YAW_IS_SET, TASK_WATCH, SUBJECT, *_ATTENTION, LEEWAY),
        reads_tables=tuple(table.name for table in (*_READ, *upkeep.READ)),
        optional_tables=(VOICED.name,),
        writes_tables=tuple(
            table.name for table in (*_WRITTEN, *upkeep.WRITTEN, FOOTPRINTS, PLATFORMS, RIDES, VEHICLES, OPENINGS)
        ),
        hears=(EVERY_EVENT,),
        ops=commands.OPS,
        actions=offers(),
        events={
            **director.EVENTS,
            **balance.EVENTS,
            **advancing.EVENTS,
            **impacts.EVENTS,
            "arrived": "An actor has reached a place, or the `other` that it was going to",
            "spoke": "An actor has finished saying a `text`",
            "signal": "An actor has raised a `signal`",
            "picked_up": "An actor has taken the `other`, a prop",
            "gave": "An actor has handed the `other` a `prop`",
            "dropped": "An actor has let go of the `other`, a prop",
            "searched": "An actor has taken the `items` of the `other`",
            "opened": "An actor has opened a `part` of the `other`, a prop",
            "closed": "An actor has closed a `part` of the `other`, a prop",
            "exited": "An actor has gone off the stage, by any door that is the `other`",
            "entered": "An actor has come on the stage, by any door that is the `other`",
            "threw": "An actor has thrown the `other`, a prop",
            "collided": "An actor and the `other` have met at `speed` m/s: a prop, a ragdoll, or a blow's `action`",
        },
    )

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
            if actor.posture is not None:
                with errors.catching():
                    _take_posture(board, name, actor.posture)
        errors.raise_any()
        prop_orders.follow_recast(board)
        if world.stage_mode.mode != "play":
            move_camera(board)
        return board.changes

    def tick(self, world: World) -> Changes:
        # Its own events come back with everyone else's, and it has dealt with them already.
        board = Blackboard(world, (event for event in world.events if not self._is_own(event)))
        queues = world.derived(_queues, TASKS)
        directing = Director(board, queues)
        if world.record(RUNNER_STATE).recast:
            _follow_recast(board, directing)
        if not world.tick:
            presence.clear_the_stage(board, queues)
        presence.release_from_doors(board, queues)
        speech.count_down_talking(board)
        vehicles_moving = advancing.advance_rides(board)
        in_guard = contacts.advance_moves(board, queues)
        firing = rules.Firing(board, queues)
        _direct(board, directing, firing)
        is_keeping_up = upkeep.keep_up(board, queues)
        for task_id, failure in directing.failures.items():
            board.changes.warnings.append(structs.replace(failure, fault=task_id not in firing.handled))
        if world.tick + 1 == world.record(t.REEL).stops_at:
            board.changes.warnings += cut_speech.lines_cut_off(board, queues)
        stunts.see_through(board)
        ducking.duck(board)
        conversation.open_conversations(board, queues)
        glances.glance_at_speakers(board)
        attention.follow_gazes(board)
        if board[c.GOAL_SPEED].any() and (footprints := changed_footprints(world)) is not None:
            board.put(FOOTPRINTS, t.ONLY, footprints)
        camera_moves = move_camera(board)

        to_come = (
            vehicles_moving + rules.still_to_come(world) + sounds.is_narrating(world) + perches.end_spent_perches(board)
        )
        to_come += in_guard
        if _must_end(world) and queues.count and not to_come:
            endings.check_deadlock(board, queues, directing.alarms.values())
            endings.check_endless_rules(board, queues)
            endings.check_repeating_rules(board, queues, firing.fired)
        platforms_move = gliding.move_platforms(board)
        changes = board.changes
        changes.done, changes.left = world.record(RUNNER_STATE).tasks_made - queues.count, queues.count + to_come
        moving = (board[c.SETTLED] == 0) & (TaskWatch(board[TASK_WATCH]).lost == 0)
        changes.busy = bool(changes.left or camera_moves or platforms_move or moving.any() or any_prop_moving(world))
        changes.busy |= is_keeping_up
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
    for table in _BY_ACTOR:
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


def _must_end(world: World) -> bool:
    """Whether only its own work can end the scene."""
    has_duration = world.record(t.SETTINGS).duration is not None or world.record(t.REEL).stops_at is not None
    return not (has_duration or world.stage_mode.live)


def _queues(world: World) -> Queues:
    return Queues(world.records(TASKS).values())
