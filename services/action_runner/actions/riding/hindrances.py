"""What keeps a vehicle from following a path: the lie of the land, or somebody or something that stands on it."""

import math
from typing import NamedTuple

import numpy as np

from stickstage.kinematics.geometry.plane import TINY
from stickstage.kinematics.terrain import NEAR_IN_DEPTH_M, Terrain, terrain_of
from stickstage.protocol import columns as c
from stickstage.protocol.codec import Floats
from stickstage.protocol.records.doors import rows_off_stage
from stickstage.protocol.scene.props import Prop
from stickstage.protocol.tables import PROPS
from stickstage.protocol.world import World
from stickstage.services.action_runner.actions.riding import tuning
from stickstage.services.action_runner.actions.riding.paths import Place
from stickstage.services.action_runner.actions.riding.wheels import outer_wheels, rideable_of
from stickstage.services.action_runner.state.footprints import furniture, thing_named

NO_THING = -1


class Traveller(NamedTuple):
    """A vehicle and its rider: the prop, the height of its base, and the headroom that the two need."""

    prop: Prop
    level: float
    headroom: float

    @property
    def kerb(self) -> float:
        return tuning.KERB * min(wheel.radius for wheel in outer_wheels(self.prop))

    @property
    def half_width(self) -> float:
        """With the handlebars, and so the rider."""
        rideable = rideable_of(self.prop)
        return max(rideable.width, rideable.handholds.apart if rideable.handholds else 0.0) / 2


class Survey(NamedTuple):
    """The ground under a path: its `y` at each `x`, which ascend, and the x of each kerb."""

    x: Floats
    y: Floats
    bumps: list[float]


def survey(world: World, traveller: Traveller, places: list[Place]) -> Survey | str:
    """Follows the ground from under the vehicle to either end of the path. A text says what is wrong with it."""
    (x, z, yaw), half = np.array(places).T, traveller.prop.size[0] / 2
    terrain = terrain_of(world).at_depth(-z.min(), -z.max())
    reach = half * np.abs(np.sin(yaw))
    sides = [_follow(terrain, traveller, x[0], end, reach[0]) for end in ((x - reach).min(), (x + reach).max())]
    back, on = sides
    if isinstance(back, str) or isinstance(on, str):
        return back if isinstance(back, str) else on
    return Survey(np.append(back.x[::-1], on.x), np.append(back.y[::-1], on.y), back.bumps + on.bumps)


def level_ground(traveller: Traveller) -> Survey:
    """What stands in for a survey where there is none."""
    return Survey(np.zeros(1), np.full(1, traveller.level), [])


def _follow(terrain: Terrain, traveller: Traveller, start: float, end: float, own_m: float) -> Survey | str:
    """What is within `own_m` is under the vehicle already, and so is no hindrance."""
    if terrain.level is not None:
        return Survey(np.array([start, end]), np.full(2, terrain.level), [])
    x = np.linspace(start, end, math.ceil(abs(end - start) / tuning.GROUND_SAMPLE_M) + 2)
    steepest = tuning.MANNERS[rideable_of(traveller.prop).straddle].steepest
    most_rise, kerb = abs(x[1] - x[0]) * math.tan(steepest) + 1e-9, traveller.kerb
    level, levels, bumps, climbed = traveller.level, [], [], 0.0
    for at, bottoms, tops in zip(x.tolist(), *(side.tolist() for side in terrain.spans(x)), strict=True):
        spans = list(zip(bottoms, tops, strict=True))
        ground = max((top for bottom, top in spans if bottom < level + traveller.headroom / 2), default=-math.inf)
        is_steep = abs(ground - level) > most_rise
        climbed = climbed + abs(ground - level) if is_steep else 0.0
        if abs(at - start) <= own_m + tuning.THERE_M / 10:
            ground, climbed = ground if abs(ground - level) < traveller.headroom / 2 else level, 0.0
        elif climbed > max(kerb, most_rise):
            return f"{_in_words(ground - level, kerb)} at x = {at:.2f}"
        elif any(ground < top and bottom < ground + traveller.headroom for bottom, top in spans):
            return f"there is no headroom at x = {at:.2f}"
        elif is_steep:
            bumps.append(at)
        levels.append(level := ground)
    return Survey(x, np.array(levels), bumps)


def _in_words(rise: float, kerb: float) -> str:
    if abs(rise) <= kerb:
        return "the ground is too steep"
    return "there is a step or a wall" if rise > 0 else "the ground drops away"


def obstacles(world: World, name: str, rider: str | None, foresight_s: float | None) -> Floats:
    """A row for each: its left, right, back, front, bottom and top, and the number of the thing that it is.

    Those who are on the move cover all that they will in `foresight_s`. Without that they do not count.
    """
    joints, z, half = world[c.JOINTS], -world[c.DEPTH], tuning.HALF_PERSON * world[c.HEIGHT]
    x, is_upright = world[c.ROOT][:, 0], (world[c.STATE] == c.State.ANIMATED) & (world[c.POSED] == 0)
    left, right = (np.where(is_upright, x, end) for end in (joints[..., 0].min(axis=1), joints[..., 0].max(axis=1)))
    heights = joints[..., 1].min(axis=1), joints[..., 1].max(axis=1) + half
    people = np.column_stack([left - half, right + half, z - half, z + half, *heights, np.arange(len(world))])
    ways = np.column_stack([world[c.GOAL][:, 0] - x, -world[c.GOAL_DEPTH] - z])
    ways *= np.minimum(world[c.GOAL_SPEED] * (foresight_s or 0.0) / (np.hypot(*ways.T) + TINY), 1)[:, None]
    people[:, [0, 2]] += np.minimum(ways, 0)
    people[:, [1, 3]] += np.maximum(ways, 0)
    boxes = terrain_of(world).prop_boxes
    depths = -boxes[:, 4] - NEAR_IN_DEPTH_M, -boxes[:, 4] + NEAR_IN_DEPTH_M
    solids = np.column_stack(
        [boxes[:, 0], boxes[:, 2], *depths, boxes[:, 1], boxes[:, 3], np.full(len(boxes), NO_THING)]
    )
    counts = (foresight_s is not None) | (world[c.GOAL_SPEED] == 0)
    counts[rows_off_stage(world)] = False
    found = np.vstack([people[counts], furniture(world)[:, :7], solids])
    others: Floats = found[~np.isin(found[:, 6], [thing_named(world, own) for own in (name, rider) if own])]
    return others


def first_met(traveller: Traveller, places: list[Place], ground: Survey, things: Floats, room: float) -> Floats | None:
    """The first of the `obstacles` that the vehicle would come within so many metres of, and nearer than it is now."""
    (x, z, yaw), radius = np.array(places).T, traveller.half_width
    half = max(traveller.prop.size[0] / 2 - radius, 0.0)
    offsets = np.linspace(-half, half, math.ceil(2 * half / radius) + 1)
    discs_x, discs_z = x[:, None] + np.sin(yaw)[:, None] * offsets, z[:, None] + np.cos(yaw)[:, None] * offsets
    reach = radius + room
    is_near = (things[:, 0] < discs_x.max() + reach) & (things[:, 1] > discs_x.min() - reach)
    is_near &= (things[:, 2] < discs_z.max() + reach) & (things[:, 3] > discs_z.min() - reach)
    met, first = None, len(places)
    for thing in things[is_near]:
        left, right, back, front, bottom, top, _ = thing.tolist()
        gaps = np.hypot(discs_x - discs_x.clip(left, right), discs_z - discs_z.clip(back, front)).min(axis=1)
        level = float(np.interp((left + right) / 2, ground.x, ground.y))
        is_level = bottom < level + traveller.headroom and top > level + traveller.kerb
        hits = np.flatnonzero(gaps[:first] < min(reach, gaps[0] - tuning.THERE_M / 2))
        if is_level and len(hits):
            met, first = thing, int(hits[0])
    return met


def people_under(world: World, traveller: Traveller, place: Place, rider: str | None) -> list[int]:
    """The rows of those who are on their feet where the vehicle is."""
    across, nearer = world[c.ROOT][:, 0] - place.x, -world[c.DEPTH] - place.z
    sine, cosine = math.sin(place.yaw), math.cos(place.yaw)
    is_under = np.abs(across * sine + nearer * cosine) < traveller.prop.size[0] / 2
    is_under &= np.abs(across * cosine - nearer * sine) < traveller.half_width
    is_under &= np.abs(world[c.ROOT][:, 1] - traveller.level) < traveller.headroom / 2
    is_under &= world[c.STATE] == c.State.ANIMATED
    is_under[rows_off_stage(world)] = False
    return [row for row in np.flatnonzero(is_under).tolist() if world.names[row] != rider]


def name_of(world: World, thing: Floats) -> str:
    """Of one of the `obstacles`."""
    return "a solid prop" if thing[6] == NO_THING else [*world.names, *world.records(PROPS)][int(thing[6])]
