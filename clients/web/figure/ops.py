"""The ops that the gateway answers for the figure editor. A `figure` is the tree of a .stk file."""

import asyncio
import json
from collections.abc import Callable
from functools import partial
from pathlib import PureWindowsPath
from typing import Any

import numpy as np
from aiohttp import web
from msgspec import Struct, structs

from stickstage.clients.web.figure import creature_previews, previews
from stickstage.clients.web.gateway import GATEWAY
from stickstage.clients.web.preview_stack import PREVIEW_STACK
from stickstage.formats.figure.creature.entries import CreatureFile
from stickstage.formats.figure.reading import read_figure
from stickstage.formats.figure.skeletons import built_in_skeleton
from stickstage.formats.figure.stk import read_stk
from stickstage.formats.figure.stk_writer import write_stk
from stickstage.kinematics.mounting.drawing import OPTIONAL_PROPORTIONS, Drawing
from stickstage.kinematics.mounting.mount import DARK_FEATURES, drawn_face
from stickstage.kinematics.skeleton import DEFAULT_PROPORTIONS_PX
from stickstage.library import catalog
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

# By what a preview shows.
PERSON_SHOTS: dict[str, Callable[[Drawing], previews.Shot]] = {"walk": previews.walking, "turn": previews.turning}
CREATURE_SHOTS: dict[str, Callable[[CreatureFile], previews.Shot]] = {
    "walk": partial(creature_previews.going, "walk_to"),
    "run": partial(creature_previews.going, "run_to"),
    "fall": creature_previews.falling,
    "turn": creature_previews.turning,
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
        **{f"figure_{shown}": partial(_preview, app, shown) for shown in CREATURE_SHOTS},
    }


def _skeleton() -> Args:
    """A person's skeleton, the parts on its chains and what a figure may say of its body; and the animals'."""
    return {
        "skeleton": built_in_skeleton(PERSON),
        "animals": {name: built_in_skeleton(name) for name in catalog.names("skeletons") if name != PERSON},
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
    if isinstance(drawing, CreatureFile) and not drawing.name:
        drawing = structs.replace(drawing, name=PureWindowsPath(file.name).stem)
    return {"figure": json.loads(write_stk(drawing)), "warnings": warnings}


def _write(args: Args) -> str:
    return write_stk(_drawing(args)).decode()


def _check(args: Args) -> Args:
    """Raises what is wrong with the figure, or gives a person's face with whatever it leaves open worked out."""
    drawing = _drawing(args)
    if isinstance(drawing, CreatureFile) or not (face := drawn_face(drawing)):
        return {"face": None}
    color = np.round(255 * np.array(face.color or DARK_FEATURES)).astype(np.uint8)
    sizes = {"spacing": face.spacing, "size": face.size, "shift": face.shift}
    return {"face": {"eyes": face.eyes, "mouth": face.mouth, **sizes, "color": f"#{color.tobytes().hex()}"}}


async def _preview(app: web.Application, shown: str, args: Args) -> Struct:
    shot = await asyncio.to_thread(_shot, shown, args)
    try:
        return await app[PREVIEW_STACK].play(shot.scene, shot.draw)
    except InputError as error:
        raise InputError(error.cause) from None  # nobody has seen the scene that its path leads through


def _shot(shown: str, args: Args) -> previews.Shot:
    drawing = _drawing(args)
    if isinstance(drawing, CreatureFile):
        return CREATURE_SHOTS[shown](drawing)
    if shown not in PERSON_SHOTS:
        raise InputError(f"only a creature has a preview of its {shown}")
    return PERSON_SHOTS[shown](drawing)


def _drawing(args: Args) -> Drawing | CreatureFile:
    edited: _Edited = codec.convert(args, _Edited)
    try:
        return read_stk(json.dumps(edited.figure).encode(), "figure")[0]
    except InputError as error:
        raise InputError(error.cause, error.path) from None
    except TypeError:
        raise InputError("a figure cannot hold bytes") from None
