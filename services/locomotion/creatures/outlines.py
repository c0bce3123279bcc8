"""How steering sees a creature, which is long where a person is round.

On the move it is a walker at the middle of its body, who needs as much room as that is long. At a stand it also has a
footprint, as furniture does.
"""

from typing import NamedTuple

import numpy as np

from stickstage.kinematics.creature.herd import herd_of
from stickstage.kinematics.steering import tuning
from stickstage.kinematics.steering.inputs import Obstacle
from stickstage.protocol import columns as c
from stickstage.protocol.codec import Floats, Ints
from stickstage.protocol.records.creatures import FLIGHTS, TABLES
from stickstage.protocol.world import World

ROOM = 1.5  # times its length: the size of a person who would need as much
FLESH = 0.08  # in heights, round its joints


class Outlines(NamedTuple):
    """Each is by creature, in metres. `middle` is ahead of the hip."""

    rows: Ints
    middle: Floats
    half_length: Floats
    half_width: Floats
    as_tall_as: Floats  # the person whom steering takes it for


def outlines_of(world: World) -> Outlines:
    return world.derived(_measure, *TABLES)


def _measure(world: World) -> Outlines:
    herd = herd_of(world)
    sizes = np.array([herd.members[index].size for index in range(len(herd.rows))])
    height, _, ahead, behind, _, _, half_width = sizes.T
    room = ROOM * (ahead + behind)
    as_tall_as = np.maximum(height, np.where(room < tuning.ADULT_M, room / 2, room))
    return Outlines(herd.rows, (ahead - behind) / 2, (ahead + behind) / 2, half_width + FLESH * height, as_tall_as)


def to_middles(outlines: Outlines, yaws: Floats) -> Floats:
    """(creature, xyz): from the hip of each, if it has that yaw."""
    return np.column_stack([outlines.middle * np.sin(yaws), np.zeros(len(yaws)), outlines.middle * np.cos(yaws)])


def to_middles_at_goals(world: World) -> Floats:
    outlines = outlines_of(world)
    return to_middles(outlines, world[c.GOAL_FACING][outlines.rows] * np.pi / 2)


def rows_on_the_wing(world: World) -> list[int]:
    """Of those who fly or are perched, and so are in nobody's way."""
    flights = world.records(FLIGHTS)
    fliers = ((world.rows[name], flight) for name, flight in flights.items() if name in world.rows)
    return [row for row, flight in fliers if flight.perches or flight.on or world[c.MOTION][row] == c.Motion.AIRBORNE]


def footprints(world: World, middles: Floats, yaws: Floats, is_upright: Floats) -> Floats:
    """The Footprints of those who stand. The arguments are by creature. One whom a clip has posed has one already."""
    own = outlines_of(world)
    along_x, along_z = np.abs(np.sin(yaws)), np.abs(np.cos(yaws))
    half_x = own.half_length * along_x + own.half_width * along_z
    half_z = own.half_length * along_z + own.half_width * along_x
    (x, _, z), ground = middles.T, world[c.ROOT][own.rows, 1]
    sides = x - half_x, x + half_x, z - half_z, z + half_z, ground, ground + world[c.HEIGHT][own.rows]
    stands = (is_upright > 0) & (world[c.GOAL_SPEED][own.rows] == 0) & (world[c.POSED][own.rows] == 0)
    boxes: Floats = np.column_stack([*sides, own.rows, np.full(len(x), float(Obstacle.BODY))])[stands]
    return boxes
