"""The floor that is taken up by furniture, by solid props, and by those who sit or lie. Steering goes round it."""

from typing import NamedTuple

import numpy as np

from stickstage.kinematics.skeleton import Joint
from stickstage.kinematics.steering.inputs import FOOTPRINTS, NOTHING, Footprint, Obstacle
from stickstage.kinematics.terrain import NEAR_IN_DEPTH_M, terrain_of
from stickstage.protocol import columns as c
from stickstage.protocol.codec import Floats, Ints
from stickstage.protocol.records.acting import PROP_ORDERS, PROP_POSES, PropPoses
from stickstage.protocol.records.doors import rows_off_stage
from stickstage.protocol.records.perches import rows_on_others
from stickstage.protocol.records.stunts import rows_in_stride
from stickstage.protocol.scene.values import Point
from stickstage.protocol.tables import ONLY, PROPS, TERRAIN
from stickstage.protocol.world import World
from stickstage.services.action_runner import tuning
from stickstage.services.action_runner.state.locations import prop_rows

_TRUNK_AND_LEGS = [Joint.HIP, Joint.HEAD, Joint.LEFT_KNEE, Joint.RIGHT_KNEE, Joint.LEFT_ANKLE, Joint.RIGHT_ANKLE]
_NONE = np.zeros((0, Footprint.width))


class _Furniture(NamedTuple):
    """The props that have a footprint, and are neither solid nor loose."""

    names: list[str]
    rows: Ints
    shapes: Floats  # as Prop.base has them
    heights: Floats


class Plan(NamedTuple):
    """A footprint's least and greatest x, and its least and greatest depth."""

    left: float
    right: float
    near: float
    far: float


def thing_named(world: World, name: str) -> int:
    """The number by which steering knows an actor or a prop."""
    if name in world.rows:
        return world.rows[name]
    return len(world) + prop_rows(world)[name] if name in prop_rows(world) else NOTHING


def furniture_at(world: World, place: Point, depth: float, margin: float, other_than: str) -> Plan | None:
    """The widest piece that is within `margin` of one who stands at that place."""
    x, y = place
    left, right, back, front, bottom, top, things, _ = furniture(world).T
    covers = (left - margin < x) & (x < right + margin) & (back < -depth) & (-depth < front)
    covers &= (bottom - top < y - bottom) & (y < top) & (things != thing_named(world, other_than))
    if not covers.any():
        return None
    widest = np.where(covers, right - left, 0).argmax()
    return Plan(float(left[widest]), float(right[widest]), float(-front[widest]), float(-back[widest]))


def changed_footprints(world: World) -> Floats | None:
    """The record for the table FOOTPRINTS, if it is no longer the one that the table has."""
    footprints = np.concatenate([furniture(world), world.derived(_solids, TERRAIN), _bodies(world)])
    return None if np.array_equal(footprints, world.records(FOOTPRINTS).get(ONLY, _NONE)) else footprints


def furniture(world: World) -> Floats:
    """A Footprint for each piece that stands on the ground, and is not hidden, held or left to physics."""
    pieces = world.derived(_furniture, PROPS)
    if not pieces.names or (all_poses := world.records(PROP_POSES).get(ONLY)) is None:
        return _NONE
    poses, orders = PropPoses(all_poses[pieces.rows]), world.records(PROP_ORDERS)
    (x, y), half_depth = poses.middle.T, pieces.shapes[:, 2] / 2
    left, right = np.sort(x[:, None] + pieces.shapes[:, :2] * np.copysign(1, poses.side)[:, None]).T
    bottom, top = y - pieces.heights / 2, y + pieces.heights / 2
    ground = terrain_of(world).floor(np.stack([left, x, right]), y).max(axis=0)
    stands = (poses.presence > 0) & (poses.holder < 0) & (bottom - ground < tuning.HANGS_ABOVE_M)
    stands[[index for index, name in enumerate(pieces.names) if name in orders and orders[name].free]] = False
    sides = (left, right, -poses.depth - half_depth, -poses.depth + half_depth, bottom, top)
    footprints: Floats = _footprints(sides, len(world) + pieces.rows, Obstacle.FURNITURE)[stands]
    return footprints


def _furniture(world: World) -> _Furniture:
    props = world.records(PROPS)
    rows = {name: row for row, (name, own) in enumerate(props.items()) if own.base and not (own.solid or own.loose)}
    shapes, heights = [props[name].base for name in rows], [props[name].size[1] for name in rows]
    return _Furniture(list(rows), np.array(list(rows.values()), np.intp), np.array(shapes), np.array(heights))


def _solids(world: World) -> Floats:
    """As deep as the band in which they are terrain. Routes see to whether one is a target, so they are no `thing`."""
    left, bottom, right, top, depth = terrain_of(world).prop_boxes.T
    sides = (left, right, -depth - NEAR_IN_DEPTH_M, -depth + NEAR_IN_DEPTH_M, bottom, top)
    return _footprints(sides, np.full(len(left), np.iinfo(np.int32).max), Obstacle.SOLID)


def _bodies(world: World) -> Floats:
    """Of those who are down, or whose legs a clip has. They are rounded, so that breathing does not change them."""
    is_posed = (world[c.POSED] > 0) & (world[c.GOAL_SPEED] == 0)
    is_posed[rows_on_others(world) + rows_off_stage(world) + rows_in_stride(world)] = False
    rows = np.flatnonzero(is_posed | (world[c.STATE] != float(c.State.ANIMATED)))
    if not len(rows):
        return _NONE
    joints, height = world[c.JOINTS][rows][:, _TRUNK_AND_LEGS], world[c.HEIGHT][rows]
    (left, bottom), (right, top) = joints.min(axis=1).T, joints.max(axis=1).T
    # The side view does not show how far a body reaches in depth. What it lacks of its height is taken to lie that way.
    lengthwise = np.maximum(height - (top - bottom), 0) * np.abs(np.cos(world[c.YAW][rows]))
    flesh, z = tuning.HALF_BODY * height, -world[c.DEPTH][rows]
    half_depth = np.maximum(flesh, lengthwise * tuning.SPRAWL_IN_DEPTH)
    sides = np.array([left - flesh / 2, right + flesh / 2, z - half_depth, z + half_depth, bottom, top])
    return _footprints(tuple(np.round(sides / tuning.BODY_GRID_M) * tuning.BODY_GRID_M), rows, Obstacle.BODY)


def _footprints(sides: tuple[Floats, ...], things: Ints, kind: Obstacle) -> Floats:
    """`sides` are the first six fields of Footprint."""
    return np.column_stack([*sides, things, np.full(len(things), float(kind))])
