"""A creature in five poses, as far as its body can take them, at one moment of a small scene."""

import io
import json
import warnings
from pathlib import Path
from typing import Any

import numpy as np

from stickstage.clients.python.films import render, simulate
from stickstage.formats.figure.creature.entries import CreatureFile
from stickstage.formats.figure.creature.mounting import mount_creature
from stickstage.formats.figure.lookup import CREATURE_HEIGHT_M
from stickstage.kinematics.mounting import lumps
from stickstage.protocol.errors import StageWarning

WIDTH_PX, HEIGHTS_PX = 2000, (400, 900)
COLOR = "#3f7fd1"  # of one that has no coat of its own
MOMENT_S, FALLING_FOR_S = 1.6, 0.3
PUSH_M_S = (1.0, 2.5)  # for one that is a metre tall
# In its heights.
GAP, ROOM_ABOVE, WALKS_IN_FRONT, WALKS_FOR = 0.35, 2.1, 1.2, 30.0


def render_creature(figure: str, file: CreatureFile, output: Path) -> None:
    """From the side, half turned and from the front; and then walking and falling, or with no legs, from behind."""
    mounted, height = mount_creature(file, figure), file.height or CREATURE_HEIGHT_M
    parts = mounted.figure.creature.parts if mounted.figure.creature else []
    corners = np.concatenate([lumps.box(lump) for part in parts for lump in part.lumps]) * height
    length, middle = float(np.ptp(corners[:, 2])), float(corners[:, 2].max() + corners[:, 2].min()) / 2
    cell, keys = max(length, height) + GAP * height, {"figure": figure, "color": None if file.color else COLOR}

    def standing(place: int, yaw: float) -> dict[str, Any]:
        return keys | {"at": place * cell - middle * float(np.sin(np.radians(yaw))), "yaw": yaw}

    actors = {"side": standing(0, 90), "turned": standing(1, 40), "front": standing(2, 0)}
    if mounted.layout.soles:
        walking = keys | {"depth": -min(WALKS_IN_FRONT * height, 1.0), "do": {"walk_to": WALKS_FOR * height + 5 * cell}}
        actors["walking"] = walking | {"at": 3 * cell - middle - _walked(walking)}
        push = (np.array(PUSH_M_S) * np.sqrt(height)).tolist()
        actors["falling"] = standing(4, -90) | {"do": [{"wait": MOMENT_S - FALLING_FOR_S}, {"ragdoll": {"push": push}}]}
    else:
        actors |= {"behind": standing(3, 180), "left": standing(4, -90)}
    size = WIDTH_PX, int(np.clip(WIDTH_PX * ROOM_ABOVE * height / (5.5 * cell), *HEIGHTS_PX)) // 2 * 2
    render({"actors": actors, "size": size, "camera": {"fixed": [-0.6 * cell, 4.9 * cell]}}, output, at=MOMENT_S)


def _walked(walker: dict[str, Any]) -> float:
    """How far it has got by the moment of the picture."""
    trace = io.BytesIO()
    with warnings.catch_warnings(action="ignore", category=StageWarning):  # The render repeats them.
        simulate({"actors": {"walking": walker | {"at": 0}}, "duration": MOMENT_S}, trace)
    return float(json.loads(trace.getvalue().splitlines()[-1])["actors"]["walking"]["root"][0])
