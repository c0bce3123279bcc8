"""Adds to a routine the moves for a ledge, a wall, a low gap or a tumble. Most end in a squat, and return its place."""

import math
from typing import Literal

from stickstage.kinematics.ledges import Ledge
from stickstage.protocol.scene.values import Point
from stickstage.services.action_runner.routes.passages import Passage
from stickstage.services.action_runner.stunts import tuning
from stickstage.services.action_runner.stunts.routine import Routine, keyed_mark

RollEntry = Literal["roll_in", "roll_dive", "roll_landing"]  # from a stand, a run or a drop

DEEPEST_LET_GO = 2.6  # in heights, from a ledge to the floor
SLOPE_OVER = 1.2  # legs ahead, over which the slope under a move is measured


def get_up(routine: Routine, squat: Point, *, runs_on: bool) -> Routine:
    """From a squat to a stand, or into a run."""
    if not runs_on:
        return routine.add("squat_rise", {"start": squat}, slope=_slope(routine, squat, 0.1))
    return routine.add(
        "squat_dash", {"start": squat, "end": routine.site.ground(squat, keyed_mark("squat_dash", "end"))}
    )


def climb(routine: Routine, ledge: Ledge, top: Point, *, at_a_run: bool) -> Point:
    """From the routine's origin onto a ledge."""
    site, edge = routine.site, (ledge.x, ledge.y)
    height = (ledge.y - site.origin[1]) / site.build.leg
    catch = {"edge": edge, "catch": (ledge.x, max(ledge.y, site.origin[1] + tuning.CATCHES_AT * site.build.leg))}
    if at_a_run and height <= tuning.HIGHEST_HOP:
        routine.add("ledge_run", {"edge": edge})
    elif at_a_run:
        routine.add("wall_run", catch)
    elif height <= tuning.HIGHEST_HOP or (not has_wall(ledge) and height < tuning.CATCHES_AT):
        routine.add("ledge_hop", {"edge": edge})
    elif has_wall(ledge):
        routine.add("ledge_scramble", catch)
    else:
        marks = hanging_marks(routine, edge)
        routine.add("hang_reach", marks).add("pull_up", marks)
    routine.add("mantle", {"edge": edge, "end": top})
    return top


def has_wall(ledge: Ledge) -> bool:
    """Whether it has a face for the feet to push on."""
    return ledge.wall_bottom - ledge.floor < ledge.drop / 4


def hanging_marks(routine: Routine, edge: Point) -> dict[str, Point]:
    return {"edge": edge, "plumb": routine.site.along(edge, -tuning.HANGS_OFF)}


def pull_up(routine: Routine, edge: Point, top: Point) -> Point:
    """From hanging."""
    routine.add("pull_up", hanging_marks(routine, edge)).add("mantle", {"edge": edge, "end": top})
    return top


def let_go(routine: Routine, edge: Point, floor: float) -> Routine:
    """From hanging on a ledge to standing on the floor under it."""
    squat = routine.site.ground((edge[0], floor), -tuning.DROPS_OFF)
    return get_up(routine.add("hang_drop", hanging_marks(routine, edge) | {"end": squat}), squat, runs_on=False)


def vault(routine: Routine, passage: Passage, landing: Point) -> Routine:
    """At a run, to the running step that lands there."""
    site, near, far = routine.site, passage.near, passage.far
    width = abs(far[0] - near[0]) / site.build.leg
    top = site.along(near, min(width / 2, tuning.RUNNERS_HANDS_ON_TOP))
    return routine.add("vault", {"near": near, "top": top, "far": far, "end": landing})


def vault_from_a_stand(routine: Routine, passage: Passage) -> Point:
    site, near, far = routine.site, passage.near, passage.far
    width = abs(far[0] - near[0]) / site.build.leg
    if width <= tuning.WIDEST_STANDING_VAULT:
        top = site.along(near, min(width / 2, tuning.HANDS_ON_TOP))
        routine.add("vault_standing", {"top": top, "far": far, "end": passage.end})
    else:
        top = site.along(near, tuning.ON_TOP)
        routine.add("ledge_hop", {"edge": near}).add("mantle", {"edge": near, "end": top})
        routine.add("hop_down", {"top": top, "edge": far, "end": passage.end})
    return passage.end


def slide(routine: Routine, passage: Passage, squat: Point) -> Point:
    routine.add("slide", {"near": passage.near, "far": passage.far, "end": squat})
    return squat


def crawl(routine: Routine, passage: Passage, *, is_prone: bool) -> Routine:
    """From a stand at the routine's origin to one at the passage's end."""
    site, clip = routine.site, "prone_crawl" if is_prone else "crawl"
    length = abs(passage.end[0] - site.origin[0]) / site.build.leg
    steps = max(round(length / keyed_mark(clip, "end")), 1)

    def go_down(own: Routine, place: Point, *, mirrored: bool) -> Routine:
        for name in ("crawl_down", "prone_down")[: 1 + is_prone]:
            own.add(name, {"start": place}, mirrored=mirrored, slope=_slope(routine, place))
        return own

    place = site.origin
    go_down(routine, place, mirrored=False)
    for step in range(steps):
        onward = site.ground(place, length / steps)
        routine.add(clip, {"start": place, "end": onward}, mirrored=bool(step % 2), slope=_slope(routine, place))
        place = onward
    return routine.add_backwards(go_down(routine.blank(), place, mirrored=bool(steps % 2)))


def roll(routine: Routine, way_in: RollEntry) -> Point:
    """Forward, from the routine's origin."""
    site = routine.site
    slope, tuck = _slope(routine, site.origin, roll_length(way_in)), site.ground(site.origin, _to_tuck(way_in))
    end = site.ground(tuck, keyed_mark("roll", "end"))
    routine.add(way_in, {"end": tuck}, slope=slope).add("roll", {"start": tuck, "end": end}, slope=slope)
    return end


def roll_back(routine: Routine) -> Point:
    """From a stand: a forward roll from a squat, and the rise after it, played backwards."""
    site, forward = routine.site, routine.blank()
    squat = site.ground(site.origin, -keyed_mark("roll", "end"))
    slope = _slope(routine, squat, keyed_mark("roll", "end"))
    forward.add("squat_tuck", {"start": squat}, slope=slope).add(
        "roll", {"start": squat, "end": site.origin}, slope=slope
    )
    routine.add_backwards(get_up(forward, site.origin, runs_on=False))
    return squat


def roll_length(way_in: RollEntry) -> float:
    """In legs."""
    return _to_tuck(way_in) + keyed_mark("roll", "end")


def _to_tuck(way_in: RollEntry) -> float:
    return 0.0 if way_in == "roll_in" else keyed_mark(way_in, "end")


def flip(routine: Routine, clip: str) -> Point:
    end = routine.site.ground(routine.site.origin, keyed_mark(clip, "end"))
    routine.add(clip, {"end": end})
    return end


def _slope(routine: Routine, place: Point, over: float = SLOPE_OVER) -> float:
    rise = routine.site.ground(place, over)[1] - place[1]
    return round(rise / (over * routine.site.build.leg), 9) if math.isfinite(rise) else 0.0
