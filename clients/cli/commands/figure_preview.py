"""A figure in five poses. They are one moment of a small scene, so the picture shows what a video would."""

import io
import json
import warnings
from contextlib import suppress
from pathlib import Path
from typing import Any

from stickstage.clients.cli.commands.figure_creature_preview import render_creature
from stickstage.clients.python.films import render, simulate
from stickstage.formats.figure.creature.entries import CreatureFile
from stickstage.formats.figure.lookup import creature_named
from stickstage.formats.scene.cast import names_a_file
from stickstage.protocol.errors import InputError, StageWarning
from stickstage.protocol.limits import FILE_BYTES

SIZE_PX = (1600, 600)
VIEW_M = (-3.8, 3.8)
COLOR = "#3f7fd1"

# Long enough to be up to speed, and then to take a whole step.
STRIDE_SEARCH_S = (1.2, 2.2)
FALLING_FOR_S = 0.35
WALK = {"walk_to": 20}


def render_preview(figure: str, output: Path) -> None:
    """`figure` is a file's path or a built-in's name."""
    try:
        if creature := _creature(figure):
            render_creature(figure, creature, output)
            return
        moment, walked = _widest_stride(figure)
        poses = {
            "side": {"at": -3.1},
            "front": {"at": -1.8, "facing": "forward"},
            # In front of the others, or it would step round them on its way.
            "walking": {"at": -0.4 - walked, "depth": -0.7, "do": WALK},
            "talking": {"at": 1.1, "facing": "left", "do": {"speak": {"text": "Hello there!", "duration": 4}}},
            "falling": {
                "at": 2.0,
                "facing": "left",
                "do": [{"wait": moment - FALLING_FOR_S}, {"ragdoll": {"push": [2, 2]}}],
            },
        }
        render(_scene(figure, poses) | {"size": SIZE_PX, "camera": {"fixed": VIEW_M}}, output, at=moment)
    except InputError as error:
        if error.path[:1] != ("actors",):
            raise
        raise InputError(error.cause) from None  # The user never saw the scene that the path leads through.


def _creature(figure: str) -> CreatureFile | None:
    """A file that cannot be read is left for the render to report."""
    files = {}
    if names_a_file(figure):
        with suppress(OSError), Path(figure).open("rb") as file:
            files[figure] = file.read(FILE_BYTES + 1)
    return creature_named(figure, files)


def _widest_stride(figure: str) -> tuple[float, float]:
    """When the feet are farthest apart, and how far it has walked by then. Both depend on the length of its legs."""
    earliest, latest = STRIDE_SEARCH_S
    trace = io.BytesIO()
    with warnings.catch_warnings(action="ignore", category=StageWarning):  # The render repeats them.
        simulate(_scene(figure, {"walking": {"at": 0, "do": WALK}}) | {"duration": latest}, trace)

    def stride(tick: Any) -> float:
        joints = tick["actors"]["walking"]["joints"]
        return float(abs(joints["left_ankle"][0] - joints["right_ankle"][0]))

    ticks = map(json.loads, trace.getvalue().splitlines()[1:])
    widest = max((tick for tick in ticks if tick["time"] >= earliest), key=stride)
    return widest["time"], widest["actors"]["walking"]["root"][0]


def _scene(figure: str, poses: dict[str, Any]) -> dict[str, Any]:
    return {"actors": {name: {"figure": figure, "color": COLOR, **keys} for name, keys in poses.items()}}
