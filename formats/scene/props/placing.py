"""Where props stand as a scene starts, and which way those face that were not told."""

import math
from collections.abc import Iterable, Mapping
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from stickstage.kinematics.geometry.shelving import Span, lay_out
from stickstage.kinematics.ledges import ledges_between
from stickstage.kinematics.terrain import Terrain, is_near
from stickstage.protocol.columns import Facing
from stickstage.protocol.errors import ErrorList, InputError, KeyPath, unknown
from stickstage.protocol.scene.actors import Actor
from stickstage.protocol.scene.props import Prop
from stickstage.protocol.scene.terrain import Solid
from stickstage.protocol.scene.values import Point

AWAY = (0.0, 1e4)  # where one that is in a hand or on the screen starts, clear of any terrain
NEIGHBOURS_WITHIN_M = 1.6  # a chair and its desk
LADDER_OFF_WALL_M = 0.1
UNDERSIDE_PROBES = 41
FEET_BEFORE_SEAT = 0.2  # of the sitter's height


class Placing(NamedTuple):
    """A prop, and what its entry says of its place."""

    prop: Prop
    at: float | Point | None
    on: str | None
    facing: Facing | None
    path: KeyPath
    floats_m: float = 0.0  # above the ground, if it is given only an x


def arrange(placings: Mapping[str, Placing], solids: list[Solid], actors: Mapping[str, Actor]) -> dict[str, Prop]:
    """The props by name, each with its middle and its facing."""
    if not placings:
        return {}
    terrain, errors, props = Terrain(solids), ErrorList(), {}
    for name, placing in placings.items():
        with errors.catching():
            if placing.on is None:
                props[name] = replace(placing.prop, at=_middle(placing, terrain), facing=placing.facing or Facing.RIGHT)
            elif placing.on not in placings:
                raise InputError(unknown("prop", placing.on, placings), (*placing.path, "on"))
            elif isinstance(placing.at, tuple):
                raise InputError("a prop that is `on` another takes only an x", (*placing.path, "at"))
    errors.raise_any()
    desks = [prop for prop in props.values() if prop.top and not prop.seat]
    for name, prop in props.items():
        if prop.seat and placings[name].facing is None:
            props[name] = replace(prop, facing=_seat_facing(prop, desks, actors.values()))
    seats = [prop for prop in props.values() if prop.seat]
    loads = _loads(placings)
    piles = _pile_sizes(placings, loads)
    for under, names in loads.items():
        props |= _put_on(props[under], {name: placings[name] for name in names}, piles, seats)
    return {name: props[name] for name in placings}


def seated(actors: Mapping[str, Actor], props: Mapping[str, Prop]) -> dict[str, Actor]:
    """One who starts on a seat faces as it does, at its depth and with its feet in front of it."""

    def on_seat(actor: Actor) -> Actor:
        written = next(iter(actor.posture.values()), None) if isinstance(actor.posture, dict) else None
        if isinstance(written, dict):
            written = written.get("on")
        if not (isinstance(written, str) and (prop := props.get(written.strip()))):
            return actor
        facing, (x, _) = prop.facing if prop.seat else actor.facing or Facing.RIGHT, prop.place(prop.seat or (0, 0))
        x += facing * FEET_BEFORE_SEAT * actor.height
        return replace(actor, x=x, facing=facing, yaw=None, depth=prop.depth)

    return {name: on_seat(actor) for name, actor in actors.items()}


def _middle(placing: Placing, terrain: Terrain) -> Point:
    """`at` is the middle of the prop's underside. With only x, the prop is lowered until it touches the terrain."""
    prop, at, path = placing.prop, placing.at or 0.0, (*placing.path, "at")
    width, height = prop.size
    if prop.rungs and not (prop.loose or prop.held_by or prop.screen):
        at = _clear_of_walls(at, prop.size, terrain.at_depth(prop.depth))
    if isinstance(at, tuple):
        x, y = at[0], at[1] + height / 2
        if prop.loose and terrain.contains(np.array([x, y])):
            raise InputError("this is inside the terrain; give only x to put the prop on top of it", path)
        return x, y
    (width, height), across = prop.extent, np.linspace(-1, 1, UNDERSIDE_PROBES)
    underside = height / 2 * (np.sqrt(1 - across**2) if prop.round else 1)
    y = float((terrain.floor(at + across * width / 2, np.inf) + underside).max())
    if math.isinf(y):
        raise InputError(f"there is no terrain under x = {at:g}", path)
    return at, y + placing.floats_m


def _clear_of_walls(at: float | Point, size: Point, terrain: Terrain) -> float | Point:
    """Where a ladder stands. One that is put on a wall's face, or partly in it, is moved out to stand beside it."""
    x, room = at[0] if isinstance(at, tuple) else at, size[0] / 2 + LADDER_OFF_WALL_M
    for ledge in ledges_between(terrain, x - room, x + room):
        bottom = at[1] if isinstance(at, tuple) else ledge.floor
        if ledge.y - size[1] * 2 < bottom < ledge.y - size[0]:
            return ledge.x - ledge.way * room, bottom
    return at


def _seat_facing(seat: Prop, desks: Iterable[Prop], actors: Iterable[Actor]) -> Facing:
    """As whoever starts in it, or else towards the desk beside it, or else towards the middle of the stage."""
    x = seat.at[0]
    for actor in actors:
        if actor.facing and abs(actor.x - x) < seat.size[0] / 2 and is_near(actor.depth, seat.depth):
            return actor.facing
    desk = _beside(x, seat.depth, desks)
    return Facing.LEFT if (desk.at[0] if desk else 0.0) < x else Facing.RIGHT


def top_of(prop: Prop) -> Span:
    """The ends of the part of it that others can stand on, from its middle and as if it faced right."""
    if prop.top:
        return prop.top[0], prop.top[1]
    x = prop.resting_place()[0]
    half = prop.size[0] / 2 - abs(x)
    return x - half, x + half


def _loads(placings: Mapping[str, Placing]) -> dict[str, list[str]]:
    """What is `on` each prop that has anything on it. One that is itself on another comes after that other."""
    carried: dict[str, list[str]] = {name: [] for name in placings}
    for name, placing in placings.items():
        if placing.on is not None:
            carried[placing.on].append(name)
    upwards = [name for name, placing in placings.items() if placing.on is None]
    for name in upwards:  # which grows meanwhile
        upwards += carried[name]
    if unsupported := placings.keys() - upwards:
        last = next(name for name in reversed(list(placings)) if name in unsupported and carried[name])
        raise InputError("these props are each on the other", (*placings[last].path, "on"))
    return {name: carried[name] for name in upwards if carried[name]}


def _pile_sizes(placings: Mapping[str, Placing], loads: Mapping[str, list[str]]) -> dict[str, Point]:
    """The width and height that each prop takes up, with all that is on it."""
    sizes = {name: placing.prop.size for name, placing in placings.items()}
    for under, names in reversed(list(loads.items())):
        prop, own = placings[under].prop, np.array([sizes[name] for name in names])
        places = lay_out(top_of(prop), own, [None] * len(names))
        width = 2 * (np.abs(places[:, 0]) + own[:, 0] / 2).max()
        height = prop.size[1] / 2 + prop.resting_place()[1] + (places[:, 1] + own[:, 1]).max()
        sizes[under] = max(prop.size[0], float(width)), max(prop.size[1], float(height))
    return sizes


def _put_on(under: Prop, load: Mapping[str, Placing], piles: Mapping[str, Point], seats: list[Prop]) -> dict[str, Prop]:
    """Shares out one prop's top. Each thing on it faces whoever sits there, as a laptop must."""
    given = [(own.at - under.at[0]) * under.facing if isinstance(own.at, float) else None for own in load.values()]
    places = lay_out(top_of(under), np.array([piles[name] for name in load]), given)
    props = {}
    for (name, placing), (across, up) in zip(load.items(), places.tolist(), strict=True):
        x, y = under.place((across, under.resting_place()[1] + up))
        x = placing.at if isinstance(placing.at, float) else x
        seat = _beside(x, under.depth, seats) if placing.prop.turns else None
        facing = placing.facing or (seat.facing if seat else Facing.RIGHT)
        props[name] = replace(placing.prop, at=(x, y + placing.prop.extent[1] / 2), facing=facing, depth=under.depth)
    return props


def _beside(x: float, depth: float, props: Iterable[Prop]) -> Prop | None:
    near = (prop for prop in props if abs(prop.at[0] - x) < NEIGHBOURS_WITHIN_M and is_near(prop.depth, depth))
    return min(near, key=lambda prop: abs(prop.at[0] - x), default=None)
