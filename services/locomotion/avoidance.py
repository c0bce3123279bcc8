"""Has `kinematics.steering` change the orders of walkers who have something in their way."""

from functools import lru_cache

import numpy as np

from stickstage.kinematics.compiling.records import Record, blanks, rows
from stickstage.kinematics.steering.crowd import steer_all
from stickstage.kinematics.steering.inputs import DISPLACED_BY, FOOTPRINTS, LEEWAY, NOTHING, Footprint, Leeway
from stickstage.kinematics.steering.state import STEERING, Crowd, Forecast, Mode, Pedestrian, Steering, Surroundings
from stickstage.protocol import columns as c
from stickstage.protocol.codec import Floats, Ints, Mask
from stickstage.protocol.columns import Column, Motion, State
from stickstage.protocol.records.creatures import creature_rows
from stickstage.protocol.records.doors import rows_off_stage
from stickstage.protocol.records.perches import rows_on_others
from stickstage.protocol.records.stunts import rows_in_stride
from stickstage.protocol.tables import CAST, ONLY
from stickstage.protocol.world import World
from stickstage.services.locomotion.state import GAIT, Gait, Orders

READS = (LEEWAY, c.HEIGHT, c.TALKING)
WRITES = (STEERING, DISPLACED_BY)
_NO_FOOTPRINTS = np.zeros((0, Footprint.width))


def _places(kind: type[Record], *paths: str) -> Ints:
    """Where the numbers of these fields are in a record. A path has dots between its names."""
    indices = np.arange(kind.width, dtype=float)
    return np.hstack([kind.field_in(indices, *path.split(".")) for path in paths]).astype(np.intp)


# The first fields of a Pedestrian, and then the tick and the length of the move.
_FROM_GAIT = _places(Gait, "hip", "move.hip_to", "move.velocity_to", "yaw", "move.tick", "move.ticks")
_MODE, _DECIDED_AT = _places(Steering, "mode", "decided_at")
_DECISION, _ORDERS = _places(Steering, "aim_x", "aim_z", "speed"), _places(Orders, "goal", "speed")[[0, 2, 3]]


class _Workspace:
    """The arrays that the kernel works in, for so many actors. Making them afresh would cost as much as steering."""

    def __init__(self, count: int) -> None:
        self.numbers = np.zeros((count, Pedestrian.width))
        self.fields = {name: Pedestrian.field_in(self.numbers, name) for name in Pedestrian.fields}
        self.people, self.forecasts = rows(self.numbers, Pedestrian), blanks(Forecast, count)
        self.claimants, self.surroundings = blanks(float, count), blanks(Surroundings)


_workspace = lru_cache(maxsize=1)(_Workspace)


def steer(world: World) -> dict[Column, Floats]:
    """Returns those of the columns in WRITES that this tick changes."""
    is_going = (world[c.GOAL_SPEED] > 0) & (world[c.STATE] == float(State.ANIMATED))
    is_on_foot = is_going & (world[c.MOTION] <= float(Motion.TURNING))
    has_ended = ~is_on_foot & (world[STEERING][:, _DECIDED_AT] > 0)
    footprints, gaits = world.records(FOOTPRINTS).get(ONLY, _NO_FOOTPRINTS), world[GAIT].take(_FROM_GAIT, axis=1)
    is_due = is_on_foot & (gaits[:, -2] >= gaits[:, -1])
    any_due, any_ended = is_due.any() and (len(world) > 1 or len(footprints)), has_ended.any()
    if not (any_due or any_ended):
        return {}
    steerings, displaced_by = world[STEERING].copy(), world[DISPLACED_BY].copy()
    if any_ended:
        steerings[has_ended], displaced_by[has_ended] = 0, NOTHING
    if any_due:
        space = _workspace(len(world))
        _describe(world, space, gaits, is_going, is_due)
        if creature_rows(world):
            footprints = np.concatenate([footprints, _describe_creatures(world, space)])
        from_left = space.fields["hip"][:, 0].argsort(kind="stable")
        crowd = Crowd(
            people=space.people,
            leeways=rows(world[LEEWAY], Leeway),
            steerings=rows(steerings, Steering),
            displaced_by=rows(displaced_by, float),
            from_left=rows(from_left.astype(float), float),
            sorted_x=rows(space.fields["hip"][from_left, 0], float),
            footprints=rows(footprints, Footprint),
            forecasts=space.forecasts,
            claimants=space.claimants,
        )
        steer_all(crowd, world.tick / c.TICK_RATE, space.surroundings)
    is_same = (displaced_by == world[DISPLACED_BY]).all()
    return {STEERING: steerings} if is_same else {STEERING: steerings, DISPLACED_BY: displaced_by}


def redirect(world: World, orders: Floats, steerings: Floats, gaits: Floats) -> Mask:
    """Writes what steering has decided over the `orders`. Returns who is still on the way, even if standing."""
    mode = steerings[:, _MODE]
    if len(steered := np.flatnonzero(mode)):
        orders[steered[:, None], _ORDERS] = steerings[steered[:, None], _DECISION] * (1, -1, 1)  # z to depth
        Orders.field_in(orders, "vault")[steered] = 0
        if own := creature_rows(world):
            from stickstage.services.locomotion.creatures import outlines  # people need not load it

            ends_there = np.isin(mode[own], (Mode.ARRIVING, Mode.GIVING_UP))
            Orders.field_in(orders, "goal")[own] -= (
                outlines.to_middles_at_goals(world) * (1, 0, -1) * ends_there[:, None]
            )
        if len(waiting := np.flatnonzero(mode == float(Mode.WAITING))):
            Orders.field_in(orders, "quarter_turns")[waiting] = Gait.field_in(gaits, "yaw")[waiting] / (np.pi / 2)
    is_hindered: Mask = mode >= float(Mode.DIVERTED)
    return is_hindered


def _describe(world: World, space: _Workspace, gaits: Floats, is_going: Mask, is_due: Mask) -> None:
    """Fills in the workspace's Pedestrians. `gaits` has the numbers in _FROM_GAIT."""
    space.numbers[:, : len(_FROM_GAIT) - 2] = gaits[:, :-2]
    space.fields["goal"][:, 0], space.fields["goal"][:, 2] = world[c.GOAL][:, 0], -world[c.GOAL_DEPTH]
    others = {
        "step_s": (gaits[:, -1] - gaits[:, -2]) / c.TICK_RATE,
        "speed": world[c.GOAL_SPEED] * is_going,
        "ground": world[c.ROOT][:, 1],
        "height": world[c.HEIGHT],
        "is_due": is_due,
        "is_animated": world[c.STATE] == float(State.ANIMATED),
        "is_solid": world.derived(_solid, CAST),
        "is_talking": world[c.TALKING] > 0,
        "vaults": world[c.GOAL_LEAP][:, 2] > 0,
    }
    for name, values in others.items():
        space.fields[name][:] = values
    space.fields["is_animated"][rows_on_others(world) + rows_off_stage(world) + rows_in_stride(world)] = False


def _describe_creatures(world: World, space: _Workspace) -> Floats:
    """Makes the creatures' Pedestrians the middles of their bodies. Returns the footprints of those who stand."""
    from stickstage.services.locomotion.creatures import outlines  # people need not load it

    fields, own = space.fields, outlines.outlines_of(world)
    yaws = fields["yaw"][own.rows]
    for name in ("hip", "step_end"):
        fields[name][own.rows] += outlines.to_middles(own, yaws)
    fields["goal"][own.rows] += outlines.to_middles_at_goals(world)
    fields["height"][own.rows] = own.as_tall_as
    fields["is_animated"][outlines.rows_on_the_wing(world)] = False
    return outlines.footprints(world, fields["hip"][own.rows], yaws, fields["is_animated"][own.rows])


def _solid(world: World) -> Mask:
    cast = world.records(CAST)
    return np.array([cast[name].solid for name in world.names], bool)
