"""Draws along the ragdolls that are dragged or carried, and lets through what an actor is about to take hold of."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
import pymunk

from stickstage.kinematics.geometry.arcs import GRAVITY_M_S2
from stickstage.protocol import columns as c
from stickstage.protocol.codec import Floats
from stickstage.protocol.records.holds import HOLDS, TETHERS, Tie
from stickstage.protocol.tables import PROPS
from stickstage.protocol.world import World
from stickstage.services.ragdoll.body.anatomy import PARENTS
from stickstage.services.ragdoll.contacts import Kind, Owner
from stickstage.services.ragdoll.simulation import Simulation
from stickstage.services.ragdoll.state import Fall

STRENGTH = 2.5  # of one tie, in the body's weights
ERROR_KEPT_PER_S = 0.7**c.TICK_RATE
FASTEST_M_S = 5.0


@contextmanager
def pulling(world: World, simulation: Simulation, fall: Fall) -> Iterator[None]:
    """For one step of the space. The ties are made anew for each, so that there is nothing of them to rebuild."""
    joints, dolls = [], simulation.space.things[Kind.RAGDOLL]
    for name, tether in sorted(world.records(TETHERS).items()):
        if tether.ties and (row := world.rows.get(name)) in dolls and row in simulation.falls.down:
            fall.grounded_s[row] = 0  # or it would stiffen, as one that has lain for long does
            joints += [_joint(simulation, row, tie, float(fall.way[row])) for tie in tether.ties]
    simulation.expected = _expected(world)
    simulation.space.engine.add(*joints)
    yield
    simulation.space.engine.remove(*joints)


def rises(world: World) -> Floats:
    """The column RISE, but that nobody with a tether gets up."""
    tethered = [world.rows[name] for name in world.records(TETHERS) if name in world.rows]
    if not tethered:
        return world[c.RISE]
    return np.where(np.isin(np.arange(len(world)), tethered), float(c.Rise.NEVER), world[c.RISE])


def _joint(simulation: Simulation, row: int, tie: Tie, way: float) -> pymunk.Constraint:
    """It is on the segment before the one that it names, since a hand or a foot alone is too light to pull by."""
    anatomy, parent = simulation.anatomy_of(row), PARENTS[tie.segment]
    x, y = (anatomy.anchors[tie.segment] - anatomy.centres[parent]).tolist()
    body = simulation.space.things[Kind.RAGDOLL][row].bodies[parent]
    joint = pymunk.PivotJoint(simulation.space.engine.static_body, body, tie.to, (x * way, y))
    joint.max_force = STRENGTH * GRAVITY_M_S2 * float(anatomy.masses.sum())
    joint.error_bias, joint.max_bias = ERROR_KEPT_PER_S, FASTEST_M_S
    return joint


def _expected(world: World) -> set[tuple[int, Owner]]:
    """Each actor's row with what it holds on to or is reaching for, which does not strike it."""
    pairs = [(actor, hold.target.other) for actor, pair in world.records(HOLDS).items() for hold in pair if hold]
    pairs += [(tether.holder, name) for name, tether in world.records(TETHERS).items()]
    if not pairs:
        return set()
    owners = {name: Owner(Kind.PROP, row) for row, name in enumerate(world.records(PROPS))}
    owners |= {name: Owner(Kind.RAGDOLL, world.rows[name]) for _, name in pairs if name in world.rows}
    return {(world.rows[actor], owners[other]) for actor, other in pairs if actor in world.rows and other in owners}
