"""Has `kinematics.steering` change the orders of walkers who have something in their way."""

import numpy as np

from stickstage.kinematics.compiling.records import blanks, rows
from stickstage.kinematics.steering.crowd import steer_all
from stickstage.kinematics.steering.inputs import DISPLACED_BY, FOOTPRINTS, LEEWAY, NOTHING, Footprint, Leeway
from stickstage.kinematics.steering.state import STEERING, Crowd, Forecast, Mode, Pedestrian, Steering, Surroundings
from stickstage.protocol import columns as c
from stickstage.protocol.codec import Floats, Mask
from stickstage.protocol.columns import Column, Motion, State
from stickstage.protocol.tables import CAST, ONLY
from stickstage.protocol.world import World
from stickstage.services.locomotion.state import GAIT, Gait, Orders

READS = (LEEWAY, c.HEIGHT, c.TALKING)
WRITES = (STEERING, DISPLACED_BY)
_NO_FOOTPRINTS = np.zeros((0, Footprint.width))


def steer(world: World) -> dict[Column, Floats]:
    """Returns those of the columns in WRITES that this tick changes."""
    footprints = world.records(FOOTPRINTS).get(ONLY, _NO_FOOTPRINTS)
    is_going = (world[c.GOAL_SPEED] > 0) & (world[c.STATE] == float(State.ANIMATED))
    is_on_foot = is_going & (world[c.MOTION] <= float(Motion.TURNING))
    has_ended = ~is_on_foot & (Steering.field_in(world[STEERING], "decided_at") > 0)
    ticks_left = Gait.field_in(world[GAIT], "move", "ticks") - Gait.field_in(world[GAIT], "move", "tick")
    is_due = is_on_foot & (ticks_left <= 0) & bool(len(world) > 1 or len(footprints))
    if not (is_due.any() or has_ended.any()):
        return {}
    steerings, displaced_by = world[STEERING].copy(), world[DISPLACED_BY].copy()
    steerings[has_ended], displaced_by[has_ended] = 0, NOTHING
    if is_due.any():
        people = _pedestrians(world, is_going, is_due, ticks_left)
        crowd = Crowd(
            people=rows(people, Pedestrian),
            leeways=rows(world[LEEWAY], Leeway),
            steerings=rows(steerings, Steering),
            displaced_by=rows(displaced_by, float),
            from_left=rows(Pedestrian.field_in(people, "hip")[:, 0].argsort(kind="stable"), float),
            footprints=rows(footprints, Footprint),
            forecasts=blanks(Forecast, len(world)),
            claimants=blanks(float, len(world)),
        )
        steer_all(crowd, world.tick / c.TICK_RATE, blanks(Surroundings))
    is_same = np.array_equal(displaced_by, world[DISPLACED_BY])
    return {STEERING: steerings} if is_same else {STEERING: steerings, DISPLACED_BY: displaced_by}


def redirect(orders: Floats, steerings: Floats, gaits: Floats) -> Mask:
    """Writes what steering has decided over the `orders`. Returns who is still on the way, even if standing."""
    mode = Steering.field_in(steerings, "mode")
    steered = np.flatnonzero(mode)
    if len(steered):
        goal = Orders.field_in(orders, "goal")
        goal[steered, 0] = Steering.field_in(steerings, "aim_x")[steered]
        goal[steered, 2] = -Steering.field_in(steerings, "aim_z")[steered]
        Orders.field_in(orders, "speed")[steered] = Steering.field_in(steerings, "speed")[steered]
        Orders.field_in(orders, "vault")[steered] = 0
        waiting = np.flatnonzero(mode == float(Mode.WAITING))
        Orders.field_in(orders, "quarter_turns")[waiting] = Gait.field_in(gaits, "yaw")[waiting] / (np.pi / 2)
    is_hindered: Mask = mode >= float(Mode.DIVERTED)
    return is_hindered


def _pedestrians(world: World, is_going: Mask, is_due: Mask, ticks_left: Floats) -> Floats:
    gaits, people = world[GAIT], np.empty((len(world), Pedestrian.width))
    fields = {
        "hip": Gait.field_in(gaits, "hip"),
        "step_end": Gait.field_in(gaits, "move", "hip_to"),
        "velocity": Gait.field_in(gaits, "move", "velocity_to"),
        "step_s": ticks_left / c.TICK_RATE,
        "yaw": Gait.field_in(gaits, "yaw"),
        "speed": world[c.GOAL_SPEED] * is_going,
        "ground": world[c.ROOT][:, 1],
        "height": world[c.HEIGHT],
        "is_due": is_due,
        "is_animated": world[c.STATE] == float(State.ANIMATED),
        "is_solid": world.derived(_solid, CAST),
        "is_talking": world[c.TALKING] > 0,
        "vaults": world[c.GOAL_LEAP][:, 2] > 0,
    }
    for name, values in fields.items():
        Pedestrian.field_in(people, name)[:] = values
    goal = Pedestrian.field_in(people, "goal")
    goal[:, :2], goal[:, 2] = world[c.GOAL], -world[c.GOAL_DEPTH]
    return people


def _solid(world: World) -> Mask:
    cast = world.records(CAST)
    return np.array([cast[name].solid for name in world.names], bool)
