"""Joins locomotion to the bus."""

import numpy as np

from stickstage.kinematics.terrain import terrain_of
from stickstage.protocol import columns as c
from stickstage.protocol.bus import Changes, SetFacing, SetState
from stickstage.protocol.codec import Mask
from stickstage.protocol.columns import Facing, Motion, State
from stickstage.protocol.manifest import Manifest, Phase, claims
from stickstage.protocol.plugin import Service
from stickstage.protocol.tables import CAST, REEL, TERRAIN
from stickstage.protocol.world import World
from stickstage.services.locomotion.body import Body, measure
from stickstage.services.locomotion.placing import place
from stickstage.services.locomotion.state import GAIT, POSTURE, POSTURE_RATE, Activity, Gait, Orders, Posture
from stickstage.services.locomotion.walkers import Touchdowns, Walkers

# In the order of the parts of Orders.
_GOALS = (c.GOAL, c.GOAL_SPEED, c.GOAL_RUN, c.GOAL_LEAP, c.GOAL_FACING)
_ORDERS = (*_GOALS, c.LEAP, c.JOLT, c.MOOD, c.MOOD_BEFORE, c.GAZE, c.GAZING)
_MEASURES = (c.BONE_LENGTH, c.BONE_RADIUS, c.FOOT_OFFSET, c.SEED, c.SPAWN_POSE, c.SPAWN_LEAN)


class Locomotion(Service):
    manifest = Manifest(
        name="locomotion",
        phase=Phase.MOVE,
        required=True,
        reads=(c.STATE, c.FACING, c.JOINTS, *_MEASURES, *_ORDERS),
        writes=(
            *claims(c.ROOT, c.MARKERS, c.LEAN, c.SWIVEL, c.PROFILE, c.SETTLED, states=(State.ANIMATED,)),
            *claims(c.MOTION, c.LEAPING, c.PROBES, GAIT, POSTURE, POSTURE_RATE),
        ),
        inputs=(c.LEAP, c.JOLT, c.RELOCATE),
        reads_tables=(TERRAIN.name, CAST.name, REEL.name),
        hears=("state_changed",),
        events={
            "landed": "An actor has come down on the ground, at `speed` m/s",
            "fell_out": "An actor has fallen far below the terrain, and is frozen there",
        },
    )

    def prepare(self, world: World) -> Changes:
        walkers, rows = _walkers(world), np.array([world.rows[name] for name in world.arrivals], np.intp)
        roots, airborne, warnings = place(walkers.terrain, world.arrivals)
        walkers.place(rows, roots, world[c.FACING][rows], airborne)
        changes = _changes(world, walkers, world[c.STATE] == State.ANIMATED)
        changes.warnings = warnings
        return changes

    def tick(self, world: World) -> Changes:
        walkers, animated = _walkers(world), world[c.STATE] == State.ANIMATED
        if risen := [world.rows[event["actor"]] for event in world.events if event["state"] == "animated"]:
            walkers.take_over(np.isin(np.arange(len(world)), risen), world[c.JOINTS], world[c.LEAN], world[c.FACING])

        if len(moved := np.flatnonzero(world[c.RELOCATE][:, 0])):
            walkers.place(moved, world[c.RELOCATE][moved, 1:], world[c.FACING][moved], np.zeros(len(moved), bool))

        orders = Orders(np.column_stack([world[column] for column in _ORDERS]))
        if not world.seconds:
            return _changes(world, walkers, animated)
        touchdowns = walkers.advance(
            animated, orders, world.tick / c.TICK_RATE, world.record(REEL).loop_ticks / c.TICK_RATE
        )
        changes = _changes(world, walkers, animated)
        _report(changes, world, walkers, touchdowns)
        return changes


def _walkers(world: World) -> Walkers:
    state = Gait.copy_of(world[GAIT]), Posture.copy_of(world[POSTURE]), Posture.copy_of(world[POSTURE_RATE])
    return Walkers(terrain_of(world), world.derived(_measure, CAST), *state)


def _measure(world: World) -> Body:
    return measure(*(world[column] for column in _MEASURES))


def _changes(world: World, walkers: Walkers, animated: Mask) -> Changes:
    gait, heading = walkers.gait, walkers.heading
    standing = gait.doing(Activity.STAND)
    columns = {
        c.ROOT: walkers.roots(),
        c.MARKERS: walkers.markers(),
        c.LEAN: walkers.posture.lean,
        c.SWIVEL: heading.swivel,
        c.PROFILE: heading.side,
        c.MOTION: np.where(animated, walkers.motions(), Motion.STANDING),
        c.SETTLED: (animated & standing & (world.seconds > 0)).astype(float),  # orders are read only as time passes
        c.LEAPING: gait.leap * animated[:, None],
        c.PROBES: gait.probes,
        GAIT: gait.array,
        POSTURE: walkers.posture.array,
        POSTURE_RATE: walkers.rate.array,
    }
    turned = np.flatnonzero(animated & (heading.facing != world[c.FACING]))
    return Changes(
        columns={column.name: values for column, values in columns.items()},
        asks=[SetFacing(world.names[row], Facing(int(heading.facing[row]))) for row in turned],
        busy=bool(animated.any()),
        left=int((animated & ~gait.doing(Activity.STAND, Activity.LOST)).sum()),
    )


def _report(changes: Changes, world: World, walkers: Walkers, touchdowns: Touchdowns) -> None:
    for row in np.flatnonzero(touchdowns.landed | touchdowns.crashed):
        speed = round(float(walkers.impact_speeds()[row]), 3)
        changes.events.append({"event": "landed", "actor": world.names[row], "speed": speed})
    for row in np.flatnonzero(touchdowns.crashed):
        changes.asks.append(SetState(world.names[row], State.RAGDOLL))
    for row in np.flatnonzero(touchdowns.lost):
        changes.events.append({"event": "fell_out", "actor": world.names[row]})
