"""Solid props that move, in the physics space.

What is aboard one has its velocity stated from the platform's, so it lies still, braces and gets up as on firm ground.
"""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
import pymunk

from stickstage.kinematics.solver.side_view import SideView
from stickstage.kinematics.terrain import is_near, terrain_of
from stickstage.protocol.bus import Changes
from stickstage.protocol.records.platforms import CARRIED, ON_TOP_M, PLATFORMS, Platform
from stickstage.protocol.world import World
from stickstage.services.ragdoll.contacts import SOLID_PROP, Kind, Owner
from stickstage.services.ragdoll.poses.records import RECOVERY, Recovery
from stickstage.services.ragdoll.space import Space
from stickstage.services.ragdoll.state import FALL, Fall, FallPhase

ABOARD_M = 2.5  # how far above a top a loose prop still goes along with it
FLIES_PAST_M_S = 2.0  # one that goes sideways faster does not

_Load = list[tuple[pymunk.Body, pymunk.Vec2d]]


class Platforms:
    """Gives each that moves a kinematic body, in place of the still piece that the space was built with."""

    def __init__(self, space: Space) -> None:
        self._space = space
        self._shapes: dict[str, pymunk.Shape] = {}

    @contextmanager
    def moving(self, world: World) -> Iterator[None]:
        """For one step of the space, during which they and all that is aboard them have their velocity on the stage."""
        load: _Load = []
        for name, platform in world.records(PLATFORMS).items():
            if platform.is_moving and name not in self._shapes:
                self._shapes[name] = self._freed(platform)
            if name in self._shapes:
                load += self._place(world, self._shapes[name], platform)
        if load:
            for row, doll in self._space.things[Kind.RAGDOLL].items():
                if (step := world[CARRIED][row, :2]).any():
                    load += [(body, pymunk.Vec2d(*step / world.seconds)) for body in doll.bodies]
        for body, velocity in load:
            body.velocity += velocity
        yield
        for body, velocity in load:
            body.velocity -= velocity

    def _place(self, world: World, shape: pymunk.Shape, platform: Platform) -> _Load:
        """Puts it where it was before this tick's step. Returns the bodies that are to take that step, with its own."""
        assert shape.body
        assert isinstance(shape, pymunk.Poly)
        if not np.allclose(np.ptp(shape.get_vertices(), axis=0), (corners := _corners(platform))[2]):  # it has grown
            shape.unsafe_set_vertices(corners)
        step = pymunk.Vec2d(*platform.step[:2]) * bool(world.seconds)
        shape.body.position = pymunk.Vec2d(*platform.box[:2]) - step
        self._space.contacts.solid_props[shape] = platform.block.depth
        if not step.length:
            return []
        return [(body, step / world.seconds) for body in (shape.body, *self._props_aboard(world, platform))]

    def _props_aboard(self, world: World, platform: Platform) -> Iterator[pymunk.Body]:
        terrain, top = terrain_of(world).at_depth(platform.block.depth), platform.box[3]
        for row, thing in self._space.things[Kind.PROP].items():
            (body,), depth = thing.bodies, self._space.contacts.depths.of(Owner(Kind.PROP, row))
            x, y = body.position + platform.step[:2]
            is_above = platform.box[0] <= x <= platform.box[2] and top < y < top + ABOARD_M
            stays = is_above and is_near(depth, platform.block.depth) and abs(body.velocity.x) < FLIES_PAST_M_S
            if stays and abs(terrain.floor(np.array(x), y) - top) < ON_TOP_M:
                yield body

    def _freed(self, platform: Platform) -> pymunk.Shape:
        engine, depths = self._space.engine, self._space.contacts.solid_props
        stills = [
            shape
            for shape in engine.bb_query(pymunk.BB(*platform.box), pymunk.ShapeFilter())
            if depths.get(shape) == platform.block.depth
            and shape.body is engine.static_body
            and np.allclose(shape.bb, platform.box)
        ]
        like = stills[0] if stills else next(iter(depths))  # a chart's new bar has none, but stands on a plinth
        shape = pymunk.Poly(body := pymunk.Body(body_type=pymunk.Body.KINEMATIC), _corners(platform))
        shape.friction, shape.elasticity, shape.filter = like.friction, like.elasticity, like.filter
        shape.collision_type, body.position = SOLID_PROP, platform.box[:2]
        for still in stills[:1]:
            engine.remove(still)
            del depths[still]
        engine.add(body, shape)
        return shape


def _corners(platform: Platform) -> list[tuple[float, float]]:
    """From its lower left one."""
    left, bottom, right, top = platform.box
    return [(0.0, 0.0), (right - left, 0.0), (right - left, top - bottom), (0.0, top - bottom)]


def carry_risers(world: World) -> None:
    """Moves the plans of those who are getting up on a platform by its step."""
    steps = world[CARRIED][:, :2] * (Fall(world[FALL]).stage == FallPhase.RISING)[:, None]
    if not (world.seconds and steps.any()):
        return
    recoveries = world[RECOVERY].copy()
    own_steps = steps * np.column_stack([Recovery.field_in(recoveries, "way"), np.ones(len(steps))])
    for path in (("fallen", "hip"), ("pose", "hip"), ("support",), ("stands_at",)):
        Recovery.field_in(recoveries, *path)[:] += own_steps
    Recovery.field_in(recoveries, "origin")[:] += own_steps[:, 0]
    Recovery.field_in(recoveries, "root_x")[:] += steps[:, 0]
    SideView.field_in(Recovery.field_in(recoveries, "side_view"), "hip")[:] += steps
    world.keep(Changes(columns={RECOVERY.name: recoveries}))
