"""How long a prop takes to draw or to type, where the pen is meanwhile, and where its ink is."""

import math
from typing import TYPE_CHECKING

import numpy as np

from stickstage.formats.graphics.props.contents import graphic_of
from stickstage.formats.picture.reading import Picture, read_picture
from stickstage.formats.scene.props.pen_paths import PenPath, pen_path
from stickstage.formats.scene.props.prop_types import drawing
from stickstage.formats.scene.props.resizing import as_given
from stickstage.formats.scene.props.sketches import line_work_of
from stickstage.kinematics.geometry.plane import direction, quarter_turn
from stickstage.protocol.codec import Floats, Mask
from stickstage.protocol.scene.values import Point
from stickstage.protocol.tables import ASSETS, PROPS
from stickstage.protocol.world import World
from stickstage.services.action_runner.state.blackboard import Blackboard
from stickstage.services.action_runner.state.locations import pose_of, size_of, whole_of

if TYPE_CHECKING:
    from stickstage.services.action_runner.actions.props.graphic_pens import GraphicPen

DIAGONALS_PER_S = 3.5  # the pace of a pen, in the sizes of what it draws
DRAWING_S = (1.2, 4.0)  # the least and the most, unless a duration is given
LETTERS_PER_S, TYPING_S = 16.0, (0.6, 8.0)
INK_PX = 96  # each side of the picture in which its ink is looked for


def picture_of(board: Blackboard, name: str) -> Picture:
    kind, assets = board.world.records(PROPS)[name].kind, board.world.records(ASSETS)
    return read_picture(assets[kind], kind) if kind in assets else drawing("props", kind)


def seconds_to_draw(board: Blackboard, name: str) -> float:
    if pen := _pen_on_graphic(board, name):
        return _within(pen.length_in_diagonals / DIAGONALS_PER_S, DRAWING_S)
    return _within(_path_of(board, name).length / DIAGONALS_PER_S, DRAWING_S)


def metres_to_draw(board: Blackboard, name: str) -> float:
    pen = _pen_on_graphic(board, name)
    return (pen.length_in_diagonals if pen else _path_of(board, name).length) * math.hypot(
        *board.world.records(PROPS)[name].size
    )


def seconds_to_type(board: Blackboard, name: str) -> float:
    pen = _pen_on_graphic(board, name)
    letters = pen.letters if pen else len(board.world.records(PROPS)[name].text)
    return _within(letters / LETTERS_PER_S, TYPING_S)


def tip_of(board: Blackboard, name: str, share: float) -> Point:
    """Where the pen is when so much has been drawn: in shares of the width and height, as if the prop faced right."""
    return (_pen_on_graphic(board, name) or _path_of(board, name)).tip_at(share)


def _pen_on_graphic(board: Blackboard, name: str) -> "GraphicPen | None":
    if (graphic := graphic_of(board.world.records(PROPS)[name])) is None:
        return None
    from stickstage.services.action_runner.actions.props.graphic_pens import GraphicPen  # which loads the fonts

    return GraphicPen.of(board, name, graphic)


def on_stage(world: World, name: str, shares: Floats) -> Floats:
    """Where points of a prop are, from shares of its width and height as `tip_of` gives them."""
    prop, (x, y, angle, side) = world.records(PROPS)[name], pose_of(world, name)
    own, across = shares * size_of(world, name) * (side if prop.turns else prop.facing, 1), direction(np.array(angle))
    points: Floats = (x, y) + across * own[..., :1] + quarter_turn(across) * own[..., 1:]
    return points


def ink_of(board: Blackboard, name: str) -> Floats:
    """Points all over what is painted of a prop, of its part or of a group's members, as they are on the stage."""
    if whole_of(board.world, name) != name:
        return pose_of(board.world, name)[:2] + _shares_of(np.ones((INK_PX, INK_PX), bool)) * size_of(board.world, name)
    prop = board.world.records(PROPS)[name]
    if prop.members:
        return np.concatenate([ink_of(board, member) for member in prop.members])
    if pen := _pen_on_graphic(board, name):
        return on_stage(board.world, name, pen.outlines())
    picture = line_work_of(as_given(prop), picture_of(board, name))
    is_inked = np.asarray(picture.drawn((INK_PX, INK_PX), prop.color))[..., 3] > 127
    return on_stage(board.world, name, _shares_of(is_inked))


def _shares_of(is_inked: Mask) -> Floats:
    """The middles of a picture's inked pixels."""
    down, across = (np.array(is_inked.nonzero()) + 0.5) / INK_PX
    return np.column_stack([across - 0.5, 0.5 - down])


def _path_of(board: Blackboard, name: str) -> PenPath:
    return pen_path(line_work_of(as_given(board.world.records(PROPS)[name]), picture_of(board, name)))


def _within(seconds: float, limits: tuple[float, float]) -> float:
    return min(max(seconds, limits[0]), limits[1])
