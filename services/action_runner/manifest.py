"""What the action runner reads, writes and offers."""

from typing import Any

from stickstage.kinematics import balance
from stickstage.kinematics.solver.build import BUILD
from stickstage.kinematics.steering.inputs import DISPLACED_BY, FOOTPRINTS, LEEWAY
from stickstage.protocol import columns as c
from stickstage.protocol import tables as t
from stickstage.protocol.film_time import SLOW_MOTION
from stickstage.protocol.manifest import EVERY_EVENT, Manifest, Offers, Phase, claims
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
from stickstage.protocol.records.creatures import FLIGHTS
from stickstage.protocol.records.doors import OPENINGS, PRESENCES
from stickstage.protocol.records.graphics import CHANGES
from stickstage.protocol.records.mounts import ASTRIDE, MOUTHS
from stickstage.protocol.records.perches import PERCHES
from stickstage.protocol.records.platforms import CARRIED, PLATFORMS
from stickstage.protocol.records.skeletons import ACTORS_SKELETONS, SKELETONS
from stickstage.protocol.records.sound import LINES, SOUNDS, VOICED
from stickstage.protocol.records.stunts import STUNTS
from stickstage.protocol.records.styles import LOADS, STYLE, STYLES
from stickstage.protocol.records.tweens import PENS, TWEENS
from stickstage.protocol.records.vehicles import VEHICLES
from stickstage.protocol.tasks import ERRANDS, RULES, TASKS
from stickstage.services.action_runner.actions import attention
from stickstage.services.action_runner.actions.contact import searching
from stickstage.services.action_runner.actions.creatures import petting
from stickstage.services.action_runner.actions.fighting import bout, fighter, impacts
from stickstage.services.action_runner.actions.going.turning import YAW_IS_SET
from stickstage.services.action_runner.actions.registry import offers
from stickstage.services.action_runner.actions.riding import advancing
from stickstage.services.action_runner.camera.filming import CAMERA_STATE, SUBJECT
from stickstage.services.action_runner.queues import (
    commands,
    director,
    rules,
    upkeep,
)
from stickstage.services.action_runner.queues.director import TASK_WATCH
from stickstage.services.action_runner.state.ongoing import ducking
from stickstage.services.action_runner.state.ongoing.flights import FOOTHOLDS
from stickstage.services.action_runner.state.ongoing.knock_outs import KNOCK_OUTS
from stickstage.services.action_runner.state.ongoing.mounts import MOUNTS
from stickstage.services.action_runner.state.ongoing.rides import RIDES
from stickstage.services.action_runner.state.roles import ALARMS
from stickstage.services.action_runner.state.shots import SHAKE, SHOT, VIEWPOINT
from stickstage.services.action_runner.state.tasks import RUNNER_STATE

_GOALS = (c.GOAL, c.GOAL_DEPTH, c.GOAL_SPEED, c.GOAL_RUN, c.GOAL_LEAP, c.GOAL_FACING, c.GOAL_KEEPS_YAW, c.TWIST)
_MOODS = (c.MOOD, c.MOOD_BEFORE, c.MOOD_STRENGTH)
_ORDERS = (*_GOALS, *_MOODS, c.RISE, c.GAZE, c.GAZE_DEPTH, c.GAZING, c.GAZE_BY_EYES, c.TALKING)
_ATTENTION = (attention.WATCHING, attention.LOOKS_AHEAD, attention.GLANCE)
_ACTING = (PLAYING, SET_OUT, AIM_DEPTH, BLEND_S, ASKED_SHAPES, STYLE, LOADS, CARRIED, ducking.DUCKING)
_BODY = (c.HEIGHT, c.SEED, c.BONE_LENGTH, c.BONE_RADIUS, BUILD)
_PLACE = (c.ROOT, c.DEPTH, c.YAW, DISPLACED_BY)
_MOTION = (c.STATE, c.MOTION, c.LEAPING, c.FOOTFALL, c.SETTLED, c.POSED, c.JOINTS, c.JOINT_VELOCITY)

_Tables = tuple[t.Table[Any], ...]

# Those whose keys are performers' names.
BY_PERFORMER: _Tables = (
    t.SPEECH,
    t.ROUTES,
    ERRANDS,
    attention.WATCHED,
    searching.ITEMS,
    PERCHES,
    STUNTS,
    PRESENCES,
    PENS,
    FLIGHTS,
    FOOTHOLDS,
    KNOCK_OUTS,
)

_SCENE: _Tables = (t.SETTINGS, t.TERRAIN, t.CAST, t.PROPS, t.SCRIPT, t.ASSETS, t.REEL, SKELETONS, ACTORS_SKELETONS)
_READ: _Tables = (*_SCENE, t.STAGE_MODE, t.EVENTS, t.ACTIONS, t.PROP_STATES, PROP_POSES, MOUTHS, *upkeep.READ)
_DIRECTING: _Tables = (TASKS, RULES, RUNNER_STATE, ALARMS, rules.RULE_STATES)
_PERFORMING: _Tables = (CLIPS, STYLES, fighter.STINTS, bout.BOUTS, MOUNTS, ASTRIDE, *upkeep.WRITTEN)
_OF_PROPS: _Tables = (PROP_ORDERS, FOOTPRINTS, PLATFORMS, RIDES, VEHICLES, OPENINGS, TWEENS, t.RESIZED, CHANGES)
_FILMING: _Tables = (t.CAMERA, CAMERA_STATE, SHOT, SHAKE, VIEWPOINT, SLOW_MOTION, LINES, SOUNDS)

_EVENTS: Offers = {
    **director.EVENTS,
    **balance.EVENTS,
    **advancing.EVENTS,
    **impacts.EVENTS,
    **petting.EVENTS,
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
}

MANIFEST = Manifest(
    name="action_runner",
    phase=Phase.DIRECT,
    required=True,
    reads=(*_BODY, *_PLACE, *_MOTION),
    writes=claims(*_ORDERS, *_ACTING, YAW_IS_SET, TASK_WATCH, SUBJECT, bout.BOUTS_BEGUN, *_ATTENTION, LEEWAY),
    reads_tables=tuple(table.name for table in _READ),
    optional_tables=(VOICED.name,),
    writes_tables=tuple(table.name for table in (*BY_PERFORMER, *_DIRECTING, *_PERFORMING, *_OF_PROPS, *_FILMING)),
    hears=(EVERY_EVENT,),
    ops=commands.OPS,
    actions=offers(),
    events=_EVENTS,
)
