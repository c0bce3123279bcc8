"""How long a prop takes to draw or to type, and where the pen is meanwhile."""

from typing import TYPE_CHECKING

from stickstage.formats.graphics.props.contents import graphic_of
from stickstage.formats.picture.reading import Picture, read_picture
from stickstage.formats.scene.props.pen_paths import PenPath, pen_path
from stickstage.formats.scene.props.prop_types import drawing
from stickstage.formats.scene.props.resizing import as_given
from stickstage.formats.scene.props.sketches import line_work_of
from stickstage.protocol.scene import Point
from stickstage.protocol.tables import ASSETS, PROPS
from stickstage.services.action_runner.state.blackboard import Blackboard

if TYPE_CHECKING:
    from stickstage.services.action_runner.actions.props.graphic_pens import GraphicPen

DIAGONALS_PER_S = 3.5  # the pace of a pen, in the sizes of what it draws
DRAWING_S = (1.2, 4.0)  # the least and the most, unless a duration is given
LETTERS_PER_S, TYPING_S = 16.0, (0.6, 8.0)


def picture_of(board: Blackboard, name: str) -> Picture:
    kind, assets = board.world.records(PROPS)[name].kind, board.world.records(ASSETS)
    return read_picture(assets[kind], kind) if kind in assets else drawing("props", kind)


def seconds_to_draw(board: Blackboard, name: str) -> float:
    if pen := _pen_on_graphic(board, name):
        return _within(pen.length_in_diagonals / DIAGONALS_PER_S, DRAWING_S)
    return _within(_path_of(board, name).length / DIAGONALS_PER_S, DRAWING_S)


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


def _path_of(board: Blackboard, name: str) -> PenPath:
    return pen_path(line_work_of(as_given(board.world.records(PROPS)[name]), picture_of(board, name)))


def _within(seconds: float, limits: tuple[float, float]) -> float:
    return min(max(seconds, limits[0]), limits[1])
