"""Where an actor or a prop is, for whoever goes to it, faces it or looks at it."""

import math
from typing import NamedTuple

import numpy as np

from stickstage.kinematics.skeleton import Joint
from stickstage.kinematics.terrain import terrain_of
from stickstage.protocol import columns as c
from stickstage.protocol.records.acting import PROP_POSES, Pose, PropPoses
from stickstage.protocol.scene.values import Point
from stickstage.protocol.tables import ONLY, PROP_STATES, PROPS
from stickstage.protocol.world import World
from stickstage.services.action_runner import tuning
from stickstage.services.action_runner.state import parts
from stickstage.services.action_runner.state.creatures import creature_of

_STILL_M_S = 0.02
_ABOVE_A_LINE_M = 0.5  # by which the steps of a solid line may stand over its point


class Location(NamedTuple):
    """Where an actor or a prop is, and how fast it is going."""

    base: Point  # an actor's root, or the middle of a prop's underside
    span: tuple[float, float]  # the least and greatest x that it covers
    speed: float  # along x
    height: float | None  # None for a prop
    depth: float


def locate(world: World, name: str) -> Location:
    if (row := world.rows.get(name)) is None:
        x, y, *_ = pose_of(world, name)
        speed = float(world.record(PROP_STATES)[prop_rows(world)[whole_of(world, name)], 3])
        width, height = size_of(world, name)
        return Location((x, y - height / 2), (x - width / 2, x + width / 2), speed, None, depth_of(world, name))
    x, y = world[c.ROOT][row].tolist()
    # One that is on its feet counts as it stands at rest, so that its gestures do not move those who stand by it.
    covered = (x,) if world[c.STATE][row] == c.State.ANIMATED else world[c.JOINTS][row, :, 0].tolist()
    if world[c.STATE][row] == c.State.ANIMATED and (creature := creature_of(world, name)):
        along = math.sin(world[c.YAW][row])
        covered = (x - along * creature.rump, x + along * creature.nose)
    speed = float(world[c.JOINT_VELOCITY][row, Joint.HIP, 0])
    return Location((x, y), (min(covered), max(covered)), speed, float(world[c.HEIGHT][row]), depth_of(world, name))


def depth_of(world: World, name: str) -> float:
    """An actor's or a prop's. One who has walked to a depth has exactly that one, so that errors do not add up."""
    if (row := world.rows.get(name)) is not None:
        depth, goal = float(world[c.DEPTH][row]), float(world[c.GOAL_DEPTH][row])
        return goal if abs(goal - depth) < tuning.ARRIVED_M else depth
    name = whole_of(world, name)
    if (poses := world.records(PROP_POSES).get(ONLY)) is None:
        return world.records(PROPS)[name].depth
    return float(PropPoses(poses).depth[prop_rows(world)[name]])


def goal_depth_of(world: World, name: str) -> float:
    """The depth that an actor is walking to, or else the one that it or a prop has."""
    row = world.rows.get(name)
    return float(world[c.GOAL_DEPTH][row]) if row is not None and world[c.GOAL_SPEED][row] else depth_of(world, name)


def whole_of(world: World, name: str) -> str:
    """The prop that a target is a part of, or else the target itself."""
    return part.prop if (part := parts.part_of(world, name)) else name


def top_of_part(world: World, name: str) -> Point | None:
    """Where one stands on a target that is a bar or a point of a solid chart."""
    if (part := parts.part_of(world, name)) is None or not world.records(PROPS)[part.prop].solid:
        return None
    (x, y, *_), terrain = pose_of(world, name), terrain_of(world).at_depth(depth_of(world, name))
    top = y + size_of(world, name)[1] / 2
    return x, float(terrain.floor(np.array(x), top + _ABOVE_A_LINE_M))


def pose_of(world: World, name: str) -> Pose:
    if part := parts.part_of(world, name):
        whole = pose_of(world, part.prop)
        return *parts.placed(world, part, whole, size_of(world, part.prop))[0], *whole[2:]
    if (poses := world.records(PROP_POSES).get(ONLY)) is None:  # the scene is only being prepared
        prop = world.records(PROPS)[name]
        return *prop.at, math.radians(prop.angle), float(prop.facing)
    x, y, angle, side = poses[prop_rows(world)[name], :4].tolist()
    return x, y, angle, side


def size_of(world: World, name: str) -> Point:
    """A prop's width and height as it is drawn. While it grows, its record has those that it will have."""
    if part := parts.part_of(world, name):
        return parts.placed(world, part, pose_of(world, part.prop), size_of(world, part.prop))[1]
    prop = world.records(PROPS)[name]
    if (poses := world.records(PROP_POSES).get(ONLY)) is None:
        return prop.size
    across, up = PropPoses(poses).scale[prop_rows(world)[name]].tolist()
    return prop.size[0] * (across / prop.scale[0]), prop.size[1] * (up / prop.scale[1])


def exists(world: World, name: str) -> bool:
    return name in world.rows or whole_of(world, name) in prop_rows(world)


def prop_rows(world: World) -> dict[str, int]:
    return world.derived(_prop_rows, PROPS)


def _prop_rows(world: World) -> dict[str, int]:
    return {name: row for row, name in enumerate(world.records(PROPS))}


def any_prop_moving(world: World) -> bool:
    return bool((np.abs(world.record(PROP_STATES)[:, 3:5]) > _STILL_M_S).any())
