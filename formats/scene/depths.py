"""How deep a scene goes, which its floor must cover from the first frame."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from stickstage.formats.document.values import coerce
from stickstage.protocol.errors import InputError
from stickstage.protocol.limits import FURTHEST_DEPTH_M
from stickstage.protocol.scene.actors import Actor
from stickstage.protocol.scene.props import Prop
from stickstage.protocol.scene.script import ActionCall, Script
from stickstage.protocol.scene.values import Coordinate, Depth, Point, Position

PASSING_ROOM_M = 0.5  # more on each side, where somebody may have to step round something
FLOOR_EACH_M2 = 2.4  # that one of a crowd needs, to stroll about
LANE_M = 1.0  # the floor that one row of people has, in depth, and beyond either end of its strip
LEAST_SPREAD_M = 0.6  # less would not make a second row
SHORT_OF_M = 0.4  # one who goes up to something stops at least this far off
TURNING_ROOM = 0.9  # in a vehicle's lengths
_GO_TO_A_PLACE = ("walk_to", "run_to", "jump", "wander")
_OPEN_DOORS = ("open", "close", "exit", "enter")
_GO_UP_TO = ("chase", "sit", "pick_up", "give", "drop", "search", "punch", "kick", "push", "handshake")
_STAND_BEFORE = ("draw", "lean_on")


class _Range(NamedTuple):
    """Where an actor may be in the course of a scene, or where a prop stands."""

    left: float
    right: float
    name: str


def depths_of(actors: dict[str, Actor], props: dict[str, Prop], script: Script) -> tuple[float, float]:
    """The least and the greatest of 0, of where things start, and of every `depth` that an action has.

    It adds room for those whose ways may cross to pass, and for wanderers to spread out.
    """
    starts = [actor.depth for actor in actors.values()] + [prop.depth for prop in props.values()]
    beats = [*script.beats, script.own, *(rule.do for rule in script.rules)]
    depths = [0.0, *starts, *_depths_in(beats)]
    calls = [(name, call) for beat in beats for name, own in beat.items() for call in _with_parts(own)]
    depths += _before_doors(props, calls)
    depths += _round_vehicles(props, calls)
    depths += _before_drawings(props, calls)
    room = PASSING_ROOM_M if _ways_cross(actors, props, calls) else 0.0
    return min(depths) - room, max([*depths, *_spreads(actors, calls)]) + room


def crowd_depth(people: int, width: float) -> float:
    """How far behind their line so many spread out, to wander on a strip of that width. It is 0 for a few."""
    depth = people * FLOOR_EACH_M2 / (width + 2 * LANE_M) - LANE_M
    return depth if depth >= LEAST_SPREAD_M else 0.0


def _with_parts(calls: Iterable[object]) -> Iterator[ActionCall]:
    for call in calls:
        if isinstance(call, ActionCall):  # a lenient reader leaves one that is wrong as it was written
            yield call
            yield from _with_parts(call.parts)


def _before_doors(props: dict[str, Prop], calls: list[tuple[str, ActionCall]]) -> Iterator[float]:
    """How far forward each door comes that is open or may be opened, and so whoever holds it."""
    used = {str(call.args.get("target")).strip() for _, call in calls if call.name in _OPEN_DOORS}
    for name, prop in props.items():
        if prop.open or name in used:
            yield from (prop.depth + float(part.moved(np.array(part.grip), 1)[2]) for part in prop.parts)


def _before_drawings(props: dict[str, Prop], calls: list[tuple[str, ActionCall]]) -> Iterator[float]:
    """Where one who draws or leans may stand, to be in front of furniture."""
    used = {str(call.args.get("target")).strip().casefold() for _, call in calls if call.name in _STAND_BEFORE}
    for target in (prop for name, prop in props.items() if name.casefold() in used):
        for prop in props.values():
            is_near = abs(prop.at[0] - target.at[0]) < (prop.size[0] + target.size[0]) / 2 + LANE_M
            if prop.base and is_near and prop is not target:
                yield prop.depth - prop.base[2] / 2 - SHORT_OF_M


def _round_vehicles(props: dict[str, Prop], calls: list[tuple[str, ActionCall]]) -> Iterator[float]:
    """Where the rider of each that is ridden gets on, and as far back as it goes to turn round."""
    ridden = {str(call.args.get("target")).strip().casefold() for _, call in calls if call.name == "ride"}
    for name, prop in props.items():
        if prop.rideable and name.casefold() in ridden:
            yield from (prop.depth - PASSING_ROOM_M, min(prop.depth + TURNING_ROOM * prop.size[0], FURTHEST_DEPTH_M))


def _spreads(actors: dict[str, Actor], calls: list[tuple[str, ActionCall]]) -> Iterator[float]:
    """The depths to which crowds will wander unasked."""
    starts = sorted(actor.x for actor in actors.values())
    for name, call in calls:
        if call.name == "wander" and call.args.get("depth") is None and (strip := _places_in(call)):
            people = bisect_right(starts, max(strip)) - bisect_left(starts, min(strip))
            own = actors[name].depth if name in actors else 0.0
            yield min(own + crowd_depth(people, max(strip) - min(strip)), FURTHEST_DEPTH_M)


def _ways_cross(actors: dict[str, Actor], props: dict[str, Prop], calls: list[tuple[str, ActionCall]]) -> bool:
    """Whether an actor may walk where another is, or furniture. Timing and depth are not looked at."""
    starts = {name: prop.at[0] for name, prop in props.items()} | {name: actor.x for name, actor in actors.items()}
    visits = {name: [actor.x] for name, actor in actors.items()}
    for performer, call in calls:
        if call.name not in _GO_TO_A_PLACE + _GO_UP_TO + _OPEN_DOORS + _STAND_BEFORE:
            continue
        things = [starts[value] for value in call.args.values() if isinstance(value, str) and value in starts]
        places = _places_in(call) if call.name in _GO_TO_A_PLACE else []
        for name in [performer] if performer in actors else actors:  # it may be `everyone`, or a rule's `$actor`
            gaps = [x - starts[name] for x in things]
            visits[name] += [starts[name] + math.copysign(max(abs(gap) - SHORT_OF_M, 0), gap) for gap in gaps] + places
    ranges = [_Range(min(own), max(own), name) for name, own in visits.items()]
    walks = [own for own in ranges if own.left < own.right]
    for name, prop in props.items():
        if prop.base and not (prop.loose or prop.solid or prop.held_by):
            ends = [prop.place((end, 0.0))[0] for end in prop.base[:2]]
            ranges.append(_Range(min(ends), max(ends), name))
    lefts, rights = sorted(own.left for own in ranges), sorted(own.right for own in ranges)
    return any(bisect_right(lefts, walk.right) - bisect_left(rights, walk.left) > 1 for walk in walks)


def _places_in(call: ActionCall) -> list[float]:
    """The values of x that an action names."""
    with suppress(InputError):
        if call.name == "wander":
            return list(coerce(call.args.get("between"), Position))
        place: float | Point = coerce(call.args.get("target"), Coordinate | Position)
        return [place[0] if isinstance(place, tuple) else place]
    return []


def _depths_in(tree: object, is_depth: bool = False) -> Iterator[float]:
    """Actions may still be as they were written. What is wrong with one is for the service that performs it to say."""
    if isinstance(tree, ActionCall):
        yield from _depths_in([tree.args, *tree.parts])
    elif isinstance(tree, dict):
        for key, value in tree.items():
            yield from _depths_in(value, str(key).casefold() == "depth")
    elif isinstance(tree, list | tuple):
        for item in tree:
            yield from _depths_in(item, is_depth)
    elif is_depth:
        with suppress(InputError):
            yield coerce(tree, Depth)
