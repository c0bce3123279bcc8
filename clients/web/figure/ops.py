"""The ops that the gateway answers for the figure editor. A `figure` is the tree of a .stk file."""

import asyncio
import json
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from aiohttp import web
from msgspec import Struct

from stickstage.clients.python.stack.player import OpenScene, Player
from stickstage.clients.web.figure import previews
from stickstage.clients.web.gateway import GATEWAY
from stickstage.clients.web.preview_stack import PREVIEW_STACK
from stickstage.formats.figure.reading import read_figure
from stickstage.formats.figure.skeletons import built_in_skeleton
from stickstage.formats.figure.stk import read_stk
from stickstage.formats.figure.stk_writer import write_stk
from stickstage.kinematics.mounting.drawing import OPTIONAL_PROPORTIONS, Drawing
from stickstage.kinematics.mounting.mount import DARK_FEATURES, drawn_face
from stickstage.kinematics.skeleton import DEFAULT_PROPORTIONS_PX
from stickstage.protocol import codec, limits
from stickstage.protocol.errors import InputError
from stickstage.protocol.records.skeletons import PERSON

Args = dict[str, Any]

# The parts along each chain of a role, from its root. The left comes first.
PARTS_BY_ROLE = {
    "spine": [["torso"]],
    "neck": [["head"]],
    "arm": [[f"{side}_upper_arm", f"{side}_lower_arm", f"{side}_hand"] for side in ("left", "right")],
    "leg": [[f"{side}_upper_leg", f"{side}_lower_leg", f"{side}_foot"] for side in ("left", "right")],
}


class _FigureFile(Struct):
    name: str
    data: bytes


class _Edited(Struct):
    figure: Args


def register(app: web.Application) -> None:
    app[GATEWAY].ops |= {
        "figure_skeleton": lambda _: asyncio.to_thread(_skeleton),
        "figure_open": lambda args: asyncio.to_thread(_open, args),
        "figure_write": lambda args: asyncio.to_thread(_write, args),
        "figure_check": lambda args: asyncio.to_thread(_check, args),
        "figure_walk": partial(_preview, app, previews.walk_scene, previews.stride),
        "figure_turn": partial(_preview, app, previews.turn_scene, previews.turnaround),
    }


def _skeleton() -> Args:
    """The skeleton of a figure that brings none, the parts on its chains, and what a figure may say of its body."""
    return {
        "skeleton": built_in_skeleton(PERSON),
        "parts": PARTS_BY_ROLE,
        "proportions": DEFAULT_PROPORTIONS_PX,
        "optional_proportions": OPTIONAL_PROPORTIONS,
        "most_springs": limits.FIGURE_SPRINGS,
        "spring_points": limits.SPRING_POINTS,
    }


def _open(args: Args) -> Args:
    """However the file spells things, the editor gets them as `write_stk` does."""
    file: _FigureFile = codec.convert(args, _FigureFile)
    drawing, warnings = read_figure(file.data, file.name)
    return {"figure": json.loads(write_stk(_person(drawing))), "warnings": warnings}


def _write(args: Args) -> str:
    return write_stk(_drawing(args)).decode()


def _check(args: Args) -> Args:
    """The face, with whatever the figure leaves open worked out."""
    if not (face := drawn_face(_drawing(args))):
        return {"face": None}
    color = np.round(255 * np.array(face.color or DARK_FEATURES)).astype(np.uint8)
    sizes = {"spacing": face.spacing, "size": face.size, "shift": face.shift}
    return {"face": {"eyes": face.eyes, "mouth": face.mouth, **sizes, "color": f"#{color.tobytes().hex()}"}}


async def _preview(
    app: web.Application, scene_of: Callable[[bytes], OpenScene], draw: Callable[[Player], Struct], args: Args
) -> Struct:
    stk = await asyncio.to_thread(_write, args)
    try:
        return await app[PREVIEW_STACK].play(scene_of(stk.encode()), draw)
    except InputError as error:
        raise InputError(error.cause) from None  # nobody has seen the scene that its path leads through


def _person(drawing: object) -> Drawing:
    if not isinstance(drawing, Drawing):
        raise InputError("this figure is a creature, and the editor opens only people")
    return drawing


def _drawing(args: Args) -> Drawing:
    edited: _Edited = codec.convert(args, _Edited)
    try:
        return _person(read_stk(json.dumps(edited.figure).encode(), "figure")[0])
    except InputError as error:
        raise InputError(error.cause, error.path) from None
    except TypeError:
        raise InputError("a figure cannot hold bytes") from None
