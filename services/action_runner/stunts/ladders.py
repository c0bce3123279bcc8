"""Adds to a routine the moves up a ladder, with the climber's back to the viewer. Played backwards, they go down."""

import math
from typing import NamedTuple

import numpy as np

from stickstage.protocol.scene.values import Point
from stickstage.services.action_runner.routes.ladders import Ladder
from stickstage.services.action_runner.stunts import tuning
from stickstage.services.action_runner.stunts.routine import Routine


class _Rungs(NamedTuple):
    """The heights that a climber uses, from the ground up. Its lower hand is `reach` of them above its higher foot."""

    x: float
    heights: list[float]
    reach: int

    def __call__(self, index: int) -> Point:
        return self.x, self.heights[min(max(index, 0), len(self.heights) - 1)]

    def nearest(self, y: float) -> int:
        return int(np.abs(np.subtract(self.heights, y)).argmin())


def to_ledge(routine: Routine, ladder: Ladder, foot: Point, edge: Point, top: Point) -> Point:
    """From a stand at the ladder's `foot` to a squat on the ledge beside it."""
    leg, rungs = routine.site.build.leg, _rungs(routine, ladder, foot)
    last = rungs.nearest(edge[1] - tuning.LAST_STEP_BELOW * leg)
    _go_up(routine, ladder, foot, rungs, last)
    marks = {
        "below": rungs(last - 1),
        "step": rungs(last),
        "next": rungs(max(rungs.nearest(edge[1] - tuning.PUSHES_FROM_BELOW * leg), last + 1)),
        "grip": rungs(last + rungs.reach),
    }
    routine.add("ladder_off", marks, deeper=ladder.depth - routine.site.depth)
    routine.parts[-1].marks["edge"] = routine.site.place_of(edge)
    routine.add("mantle", {"edge": edge, "end": top})
    return top


def to_top(routine: Routine, ladder: Ladder, foot: Point) -> Routine:
    """From a stand at its `foot`, until a hand is on its last rung."""
    rungs = _rungs(routine, ladder, foot)
    return _go_up(routine, ladder, foot, rungs, max(len(rungs.heights) - 1 - rungs.reach, 1))


def _rungs(routine: Routine, ladder: Ladder, foot: Point) -> _Rungs:
    leg = routine.site.build.leg
    at_a_time = max(round(tuning.RUNGS_APART * leg / ladder.spacing), 1)
    apart = at_a_time * ladder.spacing
    heights = [foot[1], *[y for y in ladder.rungs if y > foot[1] + apart / 3][::at_a_time]]
    return _Rungs(ladder.x, heights, max(round(tuning.GRIPS_ABOVE_FEET * leg / apart), 1))


def _go_up(routine: Routine, ladder: Ladder, foot: Point, rungs: _Rungs, last: int) -> Routine:
    """Until the right foot is on the rung `last`, and the left hand is the higher."""
    deeper = ladder.depth - routine.site.depth
    routine.add("ladder_on", {"foot": rungs(0), "grip": rungs(rungs.reach)}, deeper=deeper)
    routine.parts[-1].marks["start"] = routine.site.place_of(foot)
    for step in range(last):
        grip = step + rungs.reach
        marks = {"below": rungs(step - 1), "step": rungs(step), "next": rungs(step + 1)}
        marks |= {"low_grip": rungs(grip - 1), "grip": rungs(grip), "next_grip": rungs(grip + 1)}
        routine.add("ladder_step", marks, mirrored=bool((last - step) % 2), turn=math.pi / 2, deeper=deeper)
    return routine
