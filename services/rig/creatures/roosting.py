"""Keeps a flier on the actor that it lands on. It is done last, once every body is where it will be seen."""

import numpy as np

from stickstage.kinematics.creature.pose import Trunk
from stickstage.kinematics.solver.vectors import UP, Vec3, ahead_of, left_of
from stickstage.protocol import columns as c
from stickstage.protocol.bus import Records
from stickstage.protocol.codec import Floats
from stickstage.protocol.columns import Column
from stickstage.protocol.records.creatures import FLIGHTS, ROOSTS, TRUNKS, Flight, Roost
from stickstage.protocol.records.skeletons import ACTORS_SKELETONS, SKELETONS
from stickstage.protocol.world import World


def keep_on_roosts(world: World, columns: dict[Column, Floats]) -> Records:
    """Moves each flier in `columns` by as much as locomotion has misjudged its roost. Returns where those are."""
    before = world.records(ROOSTS)
    roosts: dict[str, Roost | None] = dict.fromkeys(before)
    for name, flight in world.records(FLIGHTS).items():
        if name not in world.rows or flight.on not in world.rows:
            continue
        row, (at, yaw), last = world.rows[name], _place_of(world, columns, flight), before.get(name)
        step = at - Vec3(*last.at) if last and last.on == flight.on and world.seconds else Vec3(0.0, 0.0, 0.0)
        roosts[name] = Roost(flight.on, tuple(at), tuple(step), yaw)  # type: ignore[arg-type]
        trunk = world[TRUNKS][row]
        if world[c.STATE][row] == c.State.ANIMATED:
            _move(
                world, columns, row, (np.array(at) - Trunk.field_in(trunk, "roost")) * Trunk.field_in(trunk, "roosting")
            )
    return {ROOSTS.name: roosts} if roosts else {}


def _place_of(world: World, columns: dict[Column, Floats], flight: Flight) -> tuple[Vec3, float]:
    """On the stage, and the bearer's yaw."""
    row, joints = (
        world.rows[flight.on],
        list(world.records(SKELETONS)[world.records(ACTORS_SKELETONS)[flight.on]].joints),
    )
    joint = Vec3(*columns[c.BODY][row, joints.index(flight.joint) if flight.joint in joints else 0].tolist())
    yaw, (left, up, ahead) = float(columns[c.YAW][row]), flight.to
    return joint + left_of(yaw) * left + UP * up + ahead_of(yaw) * ahead, yaw


def _move(world: World, columns: dict[Column, Floats], row: int, by: Floats) -> None:
    columns[c.BODY][row] += by
    columns[c.JOINTS][row] += by[:2]
    columns[c.MARKERS][row] += by[:2]
    if world.seconds:
        columns[c.JOINT_VELOCITY][row] += by[:2] / world.seconds
