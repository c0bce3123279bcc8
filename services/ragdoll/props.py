"""Loose props in the physics space."""

from collections.abc import Mapping

import numpy as np
import pymunk
from msgspec.structs import replace

from stickstage.kinematics.geometry.plane import length
from stickstage.protocol.codec import Floats
from stickstage.protocol.records.acting import PropOrder
from stickstage.protocol.scene.props import Prop
from stickstage.services.ragdoll import tuning
from stickstage.services.ragdoll.contacts import Kind, Owner
from stickstage.services.ragdoll.space import ANGLE, POSITION, SPIN, VELOCITY, Space, Thing, place


def first_states(props: Mapping[str, Prop]) -> Floats:
    states = [(*prop.at, np.radians(prop.angle), *prop.velocity, 0.0) for prop in props.values()]
    return np.array(states).reshape(len(props), SPIN + 1)


class Props:
    """`states` has a row for every prop, loose or not."""

    def __init__(self, space: Space, props: Mapping[str, Prop], states: Floats, lost_below: float) -> None:
        self.names = list(props)
        self.masses = np.array([prop.mass for prop in props.values()])
        self.radii = np.array([np.hypot(*prop.size) / 2 for prop in props.values()])
        self._outlines = np.array([(*np.divide(prop.size, 2), _rounding(prop)) for prop in props.values()]).reshape(
            -1, 3
        )
        self._space, self._lost_below = space, lost_below
        for row, prop in enumerate(props.values()):
            if prop.loose and states[row, 1] > lost_below:
                space.add(Owner(Kind.PROP, row), _thing(space, prop, states[row]))

    @property
    def loose(self) -> list[int]:
        return list(self._space.things[Kind.PROP])

    def obstacles(self, states: Floats) -> Floats:
        """A row for each loose one, with the numbers of an Obstacle."""
        loose = self.loose
        depths = [self._space.contacts.depths.of(Owner(Kind.PROP, row)) for row in loose]
        return np.column_stack([states[loose, POSITION], states[loose, ANGLE], self._outlines[loose], depths])

    def read(self, states: Floats) -> Floats:
        """The states after a step. A prop that has fallen out of the world stops there."""
        states, loose = states.copy(), self.loose
        if loose:
            states[loose] = self._space.read(Kind.PROP)[:, 0]
        for row in np.flatnonzero((states[:, POSITION][:, 1] <= self._lost_below) & states[:, VELOCITY].any(axis=1)):
            self._space.remove(Owner(Kind.PROP, int(row)))
            states[row, VELOCITY] = states[row, SPIN] = 0
        return states


def as_ordered(props: Mapping[str, Prop], orders: Mapping[str, PropOrder]) -> dict[str, Prop]:
    """Only those that physics has just now are loose: not one that is held or hidden, but one that was dropped."""

    def is_loose(prop: Prop, order: PropOrder | None) -> bool:
        return (order.free and not order.hidden) if order else (prop.loose and not prop.hidden)

    return {name: replace(prop, loose=is_loose(prop, orders.get(name))) for name, prop in props.items()}


def obey(states: Floats, names: list[str], orders: Mapping[str, PropOrder]) -> Floats:
    states = states.copy()
    for row, name in enumerate(names):
        if order := orders.get(name):
            states[row] = *(order.was if order.free else order.at)[:3], *order.velocity
    return states


class PropDepths:
    """The depth of each prop at any tick, under these orders."""

    def __init__(self, props: Mapping[str, Prop], orders: Mapping[str, PropOrder]) -> None:
        self._final = [orders.get(name, prop).depth for name, prop in props.items()]
        self._drifting = {
            row: orders[name] for row, name in enumerate(props) if name in orders and orders[name].drift_s
        }

    def at(self, tick: int) -> list[float]:
        depths = self._final.copy()
        for row, order in self._drifting.items():
            depths[row] = order.depth_at(tick)
        return depths


def speeds(states: Floats) -> Floats:
    return length(states[:, VELOCITY])


def _rounding(prop: Prop) -> float:
    """The radius of its corners. Sharp ones would catch on the seams between pieces of terrain."""
    return min(prop.size) / 2 * (1.0 if prop.round else tuning.BOX_ROUNDING)


def _thing(space: Space, prop: Prop, state: Floats) -> Thing:
    radius, material = min(prop.size) / 2, tuning.MATERIALS["ball" if prop.round else "box"]
    shape: pymunk.Shape
    if prop.round:
        body = pymunk.Body(prop.mass, pymunk.moment_for_circle(prop.mass, 0, radius))
        shape = pymunk.Circle(body, radius)
    else:
        body = pymunk.Body(prop.mass, pymunk.moment_for_box(prop.mass, prop.size))
        rounding = _rounding(prop)
        shape = pymunk.Poly.create_box(body, (prop.size[0] - 2 * rounding, prop.size[1] - 2 * rounding), rounding)
    shape.friction, shape.elasticity = material.friction, material.elasticity
    rolling = pymunk.SimpleMotor(space.engine.static_body, body, 0)
    rolling.max_force = material.rolling_drag_m_s2 * prop.mass * radius
    return Thing([place(body, state)], [shape], [rolling] if rolling.max_force else [])
