"""Where a fighter can go: clear of edges, furniture and other bodies, and with each foot on one tread of any stairs."""

import math
from typing import Protocol, Self, TypeVar

import numpy as np
from msgspec import structs

from stickstage.kinematics.skeleton import Joint
from stickstage.kinematics.solver.build import Build
from stickstage.kinematics.terrain import is_near, terrain_of
from stickstage.protocol import columns as c
from stickstage.protocol.codec import Floats
from stickstage.protocol.records.acting import Lunge
from stickstage.protocol.records.doors import rows_off_stage
from stickstage.protocol.scene.values import Point
from stickstage.protocol.tables import CAST, PROPS
from stickstage.services.action_runner.actions.fighting import tuning
from stickstage.services.action_runner.routes.crossings import Spot
from stickstage.services.action_runner.state.blackboard import Blackboard
from stickstage.services.action_runner.state.footprints import furniture_at

_FRONT, _BACK = range(2)


class Footed(Protocol):
    """As much of a `Fighter` as says where it stands."""

    board: Blackboard
    name: str
    row: int
    build: Build
    height: float
    leg: float

    @property
    def root(self) -> Point: ...
    @property
    def way(self) -> float: ...
    def other(self, name: str) -> Self: ...
    def spot(self) -> Spot: ...
    def resting_spot(self) -> Spot: ...
    def half_width(self) -> float: ...
    def floor_at(self, x: float) -> float: ...
    def foot_shifts(self, start: Spot, way: float) -> tuple[float, float]: ...


_Footed = TypeVar("_Footed", bound=Footed)


def room_on_ground(fighter: Footed, start: Spot, across: float, deeper: float = 0.0, *, skids: bool = False) -> float:
    """The share of a step in metres that keeps both feet on the ground, and clear of furniture.

    Feet that are lifted get up or down a stair, and those that skid do not.
    """
    world, length = fighter.board.world, math.hypot(across, deeper)
    terrain = terrain_of(world).at_depth(start.depth + deeper)
    if not length or (terrain.level is not None and not world.records(PROPS)):
        return 1.0
    margin, spacing = tuning.STANCE_LEGS * fighter.leg * abs(across) / length, tuning.FOOTING_SAMPLE * fighter.height
    gone = np.arange(0.0, length + margin + spacing, spacing)
    xs, depths = start.x + gone * across / length, start.depth + gone * deeper / length
    floor = fighter.floor_at(start.x)
    ys = terrain.surface(xs, floor + fighter.height + tuning.STEEPEST_FOOTING * gone).clip(-1e9, 1e9)
    stair = 0.0 if skids else tuning.HIGHEST_STAIR * fighter.height
    is_barred = np.abs(np.diff(ys, prepend=floor)) > max(tuning.STEEPEST_FOOTING * spacing, stair)
    is_barred |= np.abs(ys - floor) > tuning.STEEPEST_FOOTING * (gone + spacing) + stair
    if world.records(PROPS) and not furniture_at(world, (start.x, floor), start.depth, 0.0, ""):
        places = zip(xs.tolist(), ys.tolist(), depths.tolist(), strict=True)
        is_barred |= [bool(furniture_at(world, (x, y), depth, 0.0, "")) for x, y, depth in places]
    clear = float(gone[is_barred.argmax()]) - spacing - margin if is_barred.any() else length
    return min(max(clear, 0.0) / length, 1.0)


def neighbours(fighter: _Footed, within: float) -> list[_Footed]:
    """The others who are on their feet at about its level, and whose bodies come within so many metres of its own."""
    board, world = fighter.board, fighter.board.world
    heights, apart = (board[c.HEIGHT] + fighter.height) / 2, np.abs(board[c.ROOT] - fighter.root)
    is_close = (apart[:, 0] < within + heights) & (apart[:, 1] < heights) & (board[c.STATE] == float(c.State.ANIMATED))
    is_close &= np.abs(board[c.DEPTH] - board[c.DEPTH][fighter.row]) < within + heights
    is_close[[fighter.row, *rows_off_stage(world)]] = False
    names = (world.names[row] for row in np.flatnonzero(is_close).tolist())
    return [fighter.other(name) for name in names if not world.records(CAST)[name].scenery]


def room_among_others(fighter: Footed, start: Spot, across: float, deeper: float = 0.0, towards: str = "") -> float:
    """The share of a step in metres that stops short of where the others are, and of where their moves will end.

    It may go as near as it likes to the one that it goes `towards`, and away from one who is too near already.
    """
    share = 1.0
    for other in neighbours(fighter, math.hypot(across, deeper)) if across or deeper else []:
        if other.name == towards:
            continue
        width = fighter.half_width() + other.half_width()
        depth = tuning.BODY_DEPTH * (fighter.height + other.height) / 2
        for spot in (other.spot(), other.resting_spot()):
            offset = complex((start.x - spot.x) / width, (start.depth - spot.depth) / depth)
            share = min(share, _share_outside_circle(offset, complex(across / width, deeper / depth)))
    return share


def is_strewn(fighter: Footed, xs: tuple[float, float], depth: float) -> bool:
    """Whether a fallen body lies between those two x at that depth, or is flying that way."""
    board = fighter.board
    is_there = (board[c.STATE] != float(c.State.ANIMATED)) & is_near(board[c.DEPTH], depth)
    now = board[c.JOINTS][is_there, Joint.HIP, 0]
    later = now + board[c.JOINT_VELOCITY][is_there, Joint.HIP, 0] * tuning.FLIES_FOR_S
    sprawl = tuning.SPRAWL * board[c.HEIGHT][is_there] + fighter.half_width()
    return bool(((np.minimum(now, later) - sprawl < max(xs)) & (np.maximum(now, later) + sprawl > min(xs))).any())


def _share_outside_circle(start: complex, step: complex) -> float:
    """How much of a step is taken before it goes into the unit circle, or further into it."""
    along = start * step.conjugate() / abs(step)  # in axes in which the step goes along the real one
    if along.real >= 0 or abs(along.imag) >= 1:
        return 1.0
    return min(max(-along.real - math.sqrt(1 - along.imag**2), 0.0) / abs(step), 1.0)


def is_on_stairs(fighter: Footed) -> bool:
    """Whether there is a riser that one move could bring a foot to."""
    return bool(len(_risers(fighter, fighter.spot())))


def room_on_treads(fighter: Footed, start: Spot, across: float) -> float:
    """The share of a lunge in metres that can be made with each foot staying on its tread. A step leaves them."""
    if not across or not len(risers := _risers(fighter, start)):
        return 1.0
    way, course, room = fighter.way, math.copysign(1.0, across), abs(across)
    for foot, x in enumerate(_footholds(fighter, risers, start.x, way, fighter.foot_shifts(start, way))):
        end = _on_same_tread(fighter, risers, x, x + across * 2 + course * fighter.leg, way)
        is_leading = (foot == _FRONT) == (course == way)
        give = (tuning.NARROWEST_STANCE_LEGS if is_leading else tuning.WIDEST_STANCE_LEGS) * fighter.leg
        room = min(room, course * (end - _usual_place(fighter, start.x, way, foot)) + give)
    return max(room, 0.0) / abs(across)


def on_treads(fighter: Footed, start: Spot, way: float, lunge: Lunge, *, climbs: bool) -> Lunge:
    """The lunge with each foot moved to where it is flat on a tread. Only one that `climbs` takes them to others."""
    if not len(risers := _risers(fighter, start)):
        return lunge
    end_x, leg = start.x + way * lunge.ahead * fighter.leg, fighter.leg
    starts = _footholds(fighter, risers, start.x, way, fighter.foot_shifts(start, way))
    usual = [[_usual_place(fighter, x, way, foot) for foot in range(2)] for x in (start.x, end_x)]
    if climbs:
        ends = _footholds(fighter, risers, end_x, way, (0.0, 0.0))
    elif lunge.ahead:
        ends = [_on_same_tread(fighter, risers, x, goal, way) for x, goal in zip(starts, usual[1], strict=True)]
    else:
        ends = starts
    before, after = (way * (np.array([starts, ends]) - usual) / leg).tolist()
    front, back = (
        bool(((risers[:, 0] - x) * (risers[:, 0] - to) < 0).any()) for x, to in zip(starts, ends, strict=True)
    )
    return structs.replace(lunge, shifts=(tuple(before), tuple(after)), climbing=(front, back))


def _risers(fighter: Footed, spot: Spot) -> Floats:
    """The x of each near that spot, and by how much the ground rises there towards +x."""
    terrain = terrain_of(fighter.board.world).at_depth(spot.depth)
    faces, (_, y) = terrain.faces, fighter.root
    is_close = np.abs(faces[:, 0] - spot.x) < tuning.MINDS_STAIRS_WITHIN * fighter.height
    xs = np.unique(faces[is_close & (np.abs(faces[:, 2] - y) < fighter.height), 0]).tolist()
    rises = [fighter.floor_at(x + tuning.BESIDE_A_RISER_M) - fighter.floor_at(x - tuning.BESIDE_A_RISER_M) for x in xs]
    risers: Floats = np.column_stack([xs, rises])
    return risers[np.abs(risers[:, 1]) > tuning.LOWEST_RISER_M]


def _usual_place(fighter: Footed, x: float, way: float, foot: int) -> float:
    """Of an ankle, in a stance at x."""
    return x + way * tuning.FEET_LEGS[foot] * fighter.leg


def _barred(fighter: Footed, risers: Floats, way: float) -> tuple[Floats, Floats]:
    """From and to which x an ankle cannot be, about each riser: the foot would be in it, or over its edge."""
    spare, edge = tuning.RISER_ROOM_LEGS * fighter.leg, tuning.EDGE_ROOM_LEGS * fighter.leg
    to_right, to_left = (fighter.build.toe + spare, fighter.build.heel + spare)[:: int(way)]
    xs, goes_up = risers[:, 0], risers[:, 1] > 0
    return xs - np.where(goes_up, to_right, edge), xs + np.where(goes_up, edge, to_left)


def _footholds(fighter: Footed, risers: Floats, x: float, way: float, shifts: tuple[float, float]) -> list[float]:
    """The x of each ankle in a stance at x, so many legs ahead of its usual place, or as near there as it can be."""
    lows, highs = _barred(fighter, risers, way)
    holds = []
    for foot, shift in enumerate(shifts):
        usual = _usual_place(fighter, x, way, foot)
        wanted = usual + way * shift * fighter.leg
        places = np.concatenate([[wanted], lows, highs, (highs[:-1] + lows[1:]) / 2])
        intrusion = np.minimum(places[:, None] - lows, highs - places[:, None]).max(axis=1).clip(0.0)
        widening = (np.abs(places - x) - max(abs(usual - x), abs(wanted - x))).clip(0.0)
        holds.append(float(places[(np.abs(places - wanted) + widening + tuning.INTRUSION_COST * intrusion).argmin()]))
    return holds


def _on_same_tread(fighter: Footed, risers: Floats, x: float, goal: float, way: float) -> float:
    """As near to its goal as an ankle at x gets without leaving its tread."""
    (lows, highs), is_to_right = _barred(fighter, risers, way), risers[:, 0] > x
    least, most = highs[~is_to_right].max(initial=-math.inf), lows[is_to_right].min(initial=math.inf)
    return float(min(max(goal, min(least, x)), max(most, x)))
