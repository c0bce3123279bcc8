"""Hit-stop: those whom a blow joins are drawn still for a few frames, and then catch up with where they truly are."""

from dataclasses import replace

import numpy as np

from stickstage.kinematics.geometry.curves import lerp
from stickstage.kinematics.geometry.plane import wrap
from stickstage.protocol.codec import Floats
from stickstage.protocol.columns import ROTATIONS, YAW
from stickstage.protocol.records.acting import PropPoses
from stickstage.protocol.records.effects import (
    CATCH_UP_TICKS,
    HIT_STOPS,
    IMPACTS,
    SMEARS,
    STOPPED_COLUMNS,
    STOPPED_SKINS,
)
from stickstage.protocol.world import World
from stickstage.services.renderer.state.moment import Moment


def with_effects(world: World) -> Moment:
    """The world's moment as a picture shows it, unless its scene has turned effects off."""
    moment = Moment.of(world)
    if not moment.settings.effects:
        return moment
    moment = replace(moment, impacts=list(world.records(IMPACTS).values()), smears=list(world.records(SMEARS).values()))
    return _stopped(moment, world) if world.records(HIT_STOPS) else moment


def _stopped(moment: Moment, world: World) -> Moment:
    columns = {column.name: moment[column].copy() for column in STOPPED_COLUMNS}
    skins, props = dict(moment.skin_poses), PropPoses(moment.prop_poses.array.copy())
    for actor, stop in world.records(HIT_STOPS).items():
        # In the film's time, so that slow motion does not draw it out.
        since_end = moment.slow_motion.film_ticks(stop.tick, moment.tick) + 1 - stop.ticks
        if since_end >= CATCH_UP_TICKS:
            continue
        row, caught_up = world.rows[actor], np.array(1 - (1 - max(since_end, 0) / CATCH_UP_TICKS) ** 2)
        for name, values in columns.items():
            values[row] = lerp(_beside(name, stop.columns[name][0], values[row]), values[row], caught_up)
        if row in skins and actor in world.records(STOPPED_SKINS):
            skins[row] = lerp(world.records(STOPPED_SKINS)[actor], skins[row], caught_up)
        for name, pose in stop.props.items():
            _hold_back(props, moment.props.names.index(name), PropPoses(pose), caught_up)
    return replace(moment, columns=moment.columns | columns, skin_poses=skins, prop_poses=props)


def _beside(column: str, stopped: Floats, true: Floats) -> Floats:
    """The `stopped` values, written so that a blend from them to the `true` ones takes the short way round."""
    if column == ROTATIONS.name:
        return np.where(np.vecdot(stopped, true)[:, None] < 0, -stopped, stopped)
    return wrap(stopped, true) if column == YAW.name else stopped


def _hold_back(props: PropPoses, row: int, stopped: PropPoses, caught_up: Floats) -> None:
    props.angle[row] = lerp(wrap(stopped.angle[0], props.angle[row]), props.angle[row], caught_up)
    for was, now in (
        (stopped.middle, props.middle),
        (stopped.side, props.side),
        (stopped.shortening, props.shortening),
    ):
        now[row] = lerp(was[0], now[row], caught_up)
