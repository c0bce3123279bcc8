"""The pymunk space. It is a cache: the state of its bodies is kept in the facade, and it can be built again."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import pymunk
import pymunk.batch

from stickstage.kinematics.geometry.arcs import GRAVITY_M_S2
from stickstage.protocol.codec import Floats, Ints
from stickstage.protocol.scene.terrain import Solid
from stickstage.services.ragdoll import tuning
from stickstage.services.ragdoll.contacts import SOLID_PROP, Contacts, Kind, Owner

# The parts of a rigid body's state. Its position is that of its centre of mass.
POSITION, ANGLE, VELOCITY, SPIN = slice(0, 2), 2, slice(3, 5), 5

_FIELDS = pymunk.batch.BodyFields
# Read one at a time, since pymunk does not lay several out in the order that it documents.
_STATE_FIELDS = (_FIELDS.POSITION, _FIELDS.ANGLE, _FIELDS.VELOCITY, _FIELDS.ANGULAR_VELOCITY)
_TERRAIN = 1 << len(Kind) + 1


@dataclass
class Thing:
    """What one owner has in the space."""

    bodies: list[pymunk.Body]
    shapes: list[pymunk.Shape]
    joints: Sequence[pymunk.Constraint] = ()


class Space:
    def __init__(self, terrain: list[Solid]) -> None:
        self.engine = engine = pymunk.Space()
        engine.gravity = (0, -GRAVITY_M_S2)
        engine.iterations = tuning.ITERATIONS
        engine.collision_slop = tuning.COLLISION_SLOP_M
        engine.collision_bias = tuning.OVERLAP_KEPT_PER_S
        engine.sleep_time_threshold = tuning.SLEEP_AFTER_S
        engine.idle_speed_threshold = tuning.SLEEP_BELOW_M_S
        self.contacts = Contacts(engine)
        for solid in terrain:
            for piece in _convex_pieces(engine.static_body, solid):
                if solid.is_prop:
                    piece.collision_type, self.contacts.solid_props[piece] = SOLID_PROP, solid.depth
                engine.add(piece)
        self.things: dict[Kind, dict[int, Thing]] = {kind: {} for kind in Kind}
        self._ids: dict[Kind, Ints] = {}
        self._buffer = pymunk.batch.Buffer()

    def add(self, owner: Owner, thing: Thing, may_be_leant_on: bool = False) -> None:
        # The shapes of one owner pass through each other, and proxies meet only what physics moves.
        mask = pymunk.ShapeFilter.ALL_MASKS() & ~(_TERRAIN | 1 << Kind.PROXY if owner.kind is Kind.PROXY else 0)
        group = owner.row * (len(Kind) + 1) + owner.kind
        for shape in thing.shapes:
            shape.collision_type, shape.filter = owner.kind, pymunk.ShapeFilter(group, 1 << owner.kind, mask)
        self.engine.add(*thing.bodies, *thing.shapes, *thing.joints)
        self.contacts.introduce(owner, thing.bodies, thing.shapes, may_be_leant_on)
        self.things[owner.kind][owner.row] = thing
        self._ids.pop(owner.kind, None)

    def remove(self, owner: Owner) -> None:
        thing = self.things[owner.kind].pop(owner.row)
        thing.bodies[0].activate()  # and with it whatever lies on it
        self.engine.remove(*thing.joints, *thing.shapes, *thing.bodies)
        self.contacts.forget(owner, thing.shapes)
        self._ids.pop(owner.kind, None)

    def set_velocities(self, owner: Owner, states: Floats) -> None:
        for body, state in zip(self.things[owner.kind][owner.row].bodies, states.tolist(), strict=True):
            body.velocity, body.angular_velocity = state[VELOCITY], state[SPIN]

    def step(self, seconds: float, fastest_m_s: float) -> None:
        needed = math.ceil(fastest_m_s * seconds / tuning.SUBSTEP_TRAVEL_M)
        substeps = min(max(needed, tuning.SUBSTEPS), tuning.MOST_SUBSTEPS)
        self.engine.step(seconds / substeps)
        self.contacts.end_introductions()
        for _ in range(substeps - 1):
            self.engine.step(seconds / substeps)
        self.contacts.end_tick()

    def read(self, kind: Kind, rows: Ints | None = None) -> Floats:
        """The state of each body of each thing of this kind, in the order of their rows. All must have as many.

        `rows` picks some of them, and must stay the same until a thing of the kind is added or removed.
        """
        if kind not in self._ids:
            things = self.things[kind]
            wanted = sorted(things) if rows is None else rows.tolist()
            self._ids[kind] = np.array([[body.id for body in things[row].bodies] for row in wanted])
        return self._states_of(self._ids[kind])

    def read_each(self, things: Sequence[Thing]) -> list[Floats]:
        """The states of each one's bodies, however many it has."""
        if not things:
            return []
        states = self._states_of(np.array([body.id for thing in things for body in thing.bodies]))
        return np.split(states, np.cumsum([len(thing.bodies) for thing in things])[:-1])

    def _states_of(self, wanted: Ints) -> Floats:
        ids = np.frombuffer(self._fetch(_FIELDS.BODY_ID).int_buf(), dtype=np.intp).copy()
        fields = [np.frombuffer(self._fetch(field).float_buf()).reshape(len(ids), -1).copy() for field in _STATE_FIELDS]
        order = ids.argsort()
        return np.hstack(fields)[order[np.searchsorted(ids, wanted, sorter=order)]]

    def _fetch(self, field: pymunk.batch.BodyFields) -> pymunk.batch.Buffer:
        self._buffer.clear()
        pymunk.batch.get_space_bodies(self.engine, field, self._buffer)
        return self._buffer


def place(body: pymunk.Body, state: Floats) -> pymunk.Body:
    values = state.tolist()
    body.position, body.angle = values[POSITION], values[ANGLE]
    body.velocity, body.angular_velocity = values[VELOCITY], values[SPIN]
    return body


def capsule(
    body: pymunk.Body, core: list[list[float]], radius: float, friction: float, elasticity: float
) -> pymunk.Shape:
    """One about the two points of `core`, or a ball if they are the same."""
    start, end = ((x, y) for x, y in core)
    shape = pymunk.Circle(body, radius, end) if start == end else pymunk.Segment(body, start, end, radius)
    shape.friction, shape.elasticity = friction, elasticity
    return shape


def _convex_pieces(body: pymunk.Body, solid: Solid) -> Iterator[pymunk.Shape]:
    for (x0, y0), (x1, y1) in pairwise(solid.top):
        if x1 > x0:
            piece = pymunk.Poly(body, [(x0, y0), (x0, solid.bottom), (x1, solid.bottom), (x1, y1)])
            piece.friction = piece.elasticity = 1.0  # pymunk multiplies these by those of what touches it
            piece.filter = pymunk.ShapeFilter(categories=_TERRAIN)
            yield piece
