"""Joins locomotion to the bus."""

import numpy as np

from stickstage.kinematics import balance
from stickstage.kinematics.compiling.records import blanks, rows
from stickstage.kinematics.compiling.threads import share_rows
from stickstage.kinematics.solver.build import BUILD, Build
from stickstage.kinematics.solver.controls import DRIVE, Drive
from stickstage.kinematics.solver.ground import ground_of
from stickstage.kinematics.steering.inputs import FOOTPRINTS
from stickstage.kinematics.steering.state import STEERING
from stickstage.kinematics.terrain import terrain_of
from stickstage.protocol import columns as c
from stickstage.protocol.bus import Changes, Records, SetFacing, SetState
from stickstage.protocol.codec import Floats
from stickstage.protocol.columns import Facing, State
from stickstage.protocol.manifest import Manifest, Phase, claims
from stickstage.protocol.plugin import Service
from stickstage.protocol.records import creatures
from stickstage.protocol.records.doors import PRESENCES
from stickstage.protocol.records.perches import PERCHES
from stickstage.protocol.records.platforms import CARRIED, PLATFORMS
from stickstage.protocol.records.stunts import STUNTS
from stickstage.protocol.records.styles import LOADS, SHOWN_STYLE, STYLE, STYLES
from stickstage.protocol.tables import REEL, TERRAIN
from stickstage.protocol.world import World
from stickstage.services.locomotion import avoidance, conveying, stunts
from stickstage.services.locomotion.balancing.grabs import grab_at_ledges
from stickstage.services.locomotion.balancing.state import BALANCE, Balance, upset_balances
from stickstage.services.locomotion.placing import place
from stickstage.services.locomotion.state import GAIT, SPRINGS, Clock, Gait, Orders, Posture, Springs
from stickstage.services.locomotion.styling.table import styles_of
from stickstage.services.locomotion.walkers import Cue, Placing, Report, Touchdown, Walkers, move_all

_GOALS = (c.GOAL, c.GOAL_DEPTH, c.GOAL_SPEED, c.GOAL_RUN, c.GOAL_LEAP, c.GOAL_FACING, c.GOAL_KEEPS_YAW, c.TWIST)
_MANNER = (c.MOOD, c.MOOD_BEFORE, c.MOOD_STRENGTH, c.GAZE, c.GAZE_DEPTH, c.GAZING, c.GAZE_BY_EYES, STYLE, LOADS)
ORDERS = (*_GOALS, c.LEAP, *_MANNER, c.POSED)


class Locomotion(Service):
    manifest = Manifest(
        name="locomotion",
        phase=Phase.MOVE,
        required=True,
        reads=(c.STATE, c.FACING, c.SEED, BUILD, CARRIED, *avoidance.READS, *ORDERS),
        writes=(
            *claims(c.ROOT, c.SETTLED, states=(State.ANIMATED,)),
            *claims(DRIVE, c.DEPTH, c.MOTION, c.LEAPING, c.FOOTFALL, c.PROBES, SHOWN_STYLE, GAIT, SPRINGS, BALANCE),
            *claims(*avoidance.WRITES, creatures.TRUNKS),
        ),
        inputs=(c.LEAP, c.JOLT, c.FLINCH, c.RELOCATE, c.REALIGN),
        reads_tables=(TERRAIN.name, REEL.name, STYLES.name, FOOTPRINTS.name, *(own.name for own in creatures.TABLES)),
        optional_tables=(
            PERCHES.name,
            PLATFORMS.name,
            PRESENCES.name,
            STUNTS.name,
            creatures.FLIGHTS.name,
            creatures.ROOSTS.name,
        ),
        writes_tables=tuple(own.name for own in (creatures.TURNS, creatures.PAWS, creatures.MOTORS, creatures.FEET)),
        wakes_on=(c.STATE,),
        events={
            "landed": "An actor has come down on the ground, at `speed` m/s",
            "fell_out": "An actor has fallen far below the terrain, and is frozen there",
        },
    )
    late_imports = ("stickstage.services.locomotion.creatures.herding",)

    def prepare(self, world: World) -> Changes:
        cues, actors = _blank_cues(world), world.arrivals.values()
        arriving = [world.rows[name] for name in world.arrivals]
        roots, airborne, warnings = place(terrain_of(world), world.arrivals)
        Cue.field_in(cues, "placing")[arriving] = np.where(airborne, Placing.SPAWNS_ALOFT, Placing.SPAWNS)
        Cue.field_in(cues, "root")[arriving] = np.column_stack([roots, [-actor.depth for actor in actors]])
        Cue.field_in(cues, "yaw")[arriving] = [actor.quarter_turns * np.pi / 2 for actor in actors]
        changes = _move(world, cues, Clock(0.0, 0.0), time_passes=False)
        changes.warnings = warnings
        return changes

    def tick(self, world: World) -> Changes:
        cues, relocation = _blank_cues(world), world[c.RELOCATE]
        if world.has_any(c.RELOCATE):
            deeper, turn = world[c.REALIGN].T
            Cue.field_in(cues, "placing")[:] = np.where(relocation[:, 0], Placing.RELOCATES, Placing.STAYS)
            Cue.field_in(cues, "root")[:] = np.column_stack([relocation[:, 1:], -world[c.DEPTH] - deeper])
            Cue.field_in(cues, "yaw")[:] = turn
        clock = Clock(world.tick / c.TICK_RATE, world.record(REEL).loop_ticks / c.TICK_RATE)
        return _move(world, cues, clock, time_passes=world.seconds > 0)


def _blank_cues(world: World) -> Floats:
    cues = np.zeros((len(world), Cue.width))
    Cue.field_in(cues, "is_animated")[:] = world[c.STATE] == float(State.ANIMATED)
    if own := creatures.creature_rows(world):
        Cue.field_in(cues, "is_creature")[own] = 1
    return cues


def _move(world: World, cues: Floats, clock: Clock, *, time_passes: bool) -> Changes:
    gaits, springs = world[GAIT].copy(), world[SPRINGS].copy()
    if time_passes:
        conveying.follow_platforms(world, gaits, cues)
    drives, reports = np.zeros((len(world), Drive.width)), np.zeros((len(world), Report.width))
    orders = world.side_by_side(ORDERS)
    upset = upset_balances(world)
    steered = avoidance.steer(world) if time_passes else {}
    steerings = steered.get(STEERING, world[STEERING])
    is_hindered = avoidance.redirect(world, orders, steerings, gaits)
    stunts.direct(world, cues, orders, gaits, upset.get(BALANCE))
    may_settle = time_passes & ~is_hindered  # orders are read only as time passes
    walkers = Walkers(
        builds=rows(world[BUILD], Build),
        orders=rows(orders, Orders),
        cues=rows(cues, Cue),
        gaits=rows(gaits, Gait),
        springs=rows(springs, Springs),
        balances=rows(upset.get(BALANCE, world[BALANCE]), Balance),
        drives=rows(drives, Drive),
        reports=rows(reports, Report),
    )
    styles, ground = styles_of(world), ground_of(terrain_of(world))
    share_rows(lambda some: move_all(some, styles.with_room(), ground, clock, time_passes, blanks(Posture)), walkers)
    herded: dict[c.Column, Floats] = {}
    records: Records = {}
    if creatures.creature_rows(world):
        from stickstage.services.locomotion.creatures.herding import Tick, move_creatures  # people need not load it

        herded[creatures.TRUNKS], records = move_creatures(world, Tick(walkers, drives, steerings, clock, time_passes))
    conveying.follow_perches(world, gaits, drives, reports)

    landings = stunts.report(world, reports)
    animated = Cue.field_in(cues, "is_animated")
    seldom_changed = {
        c.DEPTH: Report.field_in(reports, "depth"),
        c.MOTION: Report.field_in(reports, "motion"),
        SHOWN_STYLE: Report.field_in(reports, "style"),
        c.SETTLED: Report.field_in(reports, "is_standing") * may_settle,
        c.LEAPING: Gait.field_in(gaits, "leap") * animated[:, None],
    }
    columns = {
        c.ROOT: Report.field_in(reports, "root"),
        c.FOOTFALL: Report.field_in(reports, "footfall"),
        c.PROBES: Gait.field_in(gaits, "probes").reshape(-1, *c.PROBES.shape),
        DRIVE: drives,
        GAIT: gaits,
        SPRINGS: springs,
        **steered,
        **upset,
        **herded,
        **(world.changed(seldom_changed) if time_passes else seldom_changed),
    }
    changes = Changes(
        columns={column.name: values for column, values in columns.items()},
        records=records,
        events=landings,
        busy=bool(animated.any()),
        left=int(Report.field_in(reports, "is_busy").sum()),
    )
    facings = Report.field_in(reports, "facing")
    for row in np.flatnonzero((facings != world[c.FACING]) * animated).tolist():
        changes.asks.append(SetFacing(world.names[row], Facing(int(facings[row]))))
    for row in np.flatnonzero(Report.field_in(reports, "touchdown")).tolist():
        _announce(changes, world, row, walkers.reports[row])
    if time_passes:
        grab_at_ledges(changes, world, gaits, Report.field_in(reports, "motion"))
    return changes


def _announce(changes: Changes, world: World, row: int, report: Report) -> None:
    actor = world.names[row]
    if report.touchdown == Touchdown.TOPPLED:
        balance.deal(changes, world, row, np.zeros(2), balance.Upset.FALL)
        return
    if report.touchdown == Touchdown.LOST:
        changes.events.append({"event": "fell_out", "actor": actor})
        return
    changes.events.append({"event": "landed", "actor": actor, "speed": round(report.impact_speed, 3)})
    if report.touchdown == Touchdown.CRASHED:
        changes.asks.append(SetState(actor, State.RAGDOLL))
