"""A name tag over the head of each actor who has one."""

from functools import lru_cache

import numpy as np

from stickstage.formats.text.fonts.faces import FontFace
from stickstage.kinematics.geometry.plane import vector
from stickstage.protocol.codec import Floats, Ints
from stickstage.protocol.columns import DEPTH, HEIGHT
from stickstage.services.renderer.gl.palette import WHITE, Palette
from stickstage.services.renderer.state.moment import Moment
from stickstage.services.renderer.state.view import View
from stickstage.services.renderer.text import Block, rows_of, wrap
from stickstage.services.renderer.text.fonts import face_of
from stickstage.services.renderer.text.panels import Panels, PanelStyle

STYLE = PanelStyle(fill=(0.2, 0.23, 0.3, 0.9), ink=WHITE, padding=(0.55, 0.1), corner=0.72)

EM_OF_SHORT_SIDE = 0.028
LINE_EM = 14.0
MOST_LINES = 2
GAP_EM = 0.35
OUTLINE_EM = 0.09

# A tag shrinks with its actor, whose height is given here as a share of the picture's short side, and then goes.
SCALE_BY_HEIGHT = ((0.02, 0.04, 0.2), (0.0, 0.55, 1.0))


def draw_labels(panels: Panels, moment: Moment, view: View, palette: Palette, heads: Floats, rows: Ints) -> Floats:
    """Draws the tags of the actors in `rows`. Returns the boxes of `heads`, grown to take in the tags."""
    boxes = heads.copy()
    rows, scales = shown(moment, view, rows)
    if len(rows):
        em_px, face = EM_OF_SHORT_SIDE * view.short_side_px, face_of(moment)
        blocks = [_typeset(moment.cast.actors[row].label, em_px, face) for row in rows.tolist()]
        half_height = STYLE.half_size_px(blocks)[:, 1] * scales
        centres = vector(heads[rows, :, 0].mean(axis=1), heads[rows, 1, 1] + GAP_EM * em_px * scales + half_height)
        panels.draw(_panel(palette), blocks, centres, scales)
        boxes[rows, 1, 1] = centres[:, 1] + half_height
    return boxes


def _panel(palette: Palette) -> PanelStyle:
    """A tag is drawn round with a line if all else is, and otherwise filled with the theme's ink if there is one."""
    if palette.is_outlined:
        return STYLE._replace(fill=palette.paper, ink=palette.ink, outline=palette.ink, outline_width=OUTLINE_EM)
    return STYLE._replace(fill=palette.ink, ink=palette.paper) if palette.theme.ink else STYLE


def shown(moment: Moment, view: View, rows: Ints) -> tuple[Ints, Floats]:
    """Those of the rows whose actors have a tag that is large enough to draw, and the scale of each tag."""
    rows = np.intersect1d(rows, moment.cast.labelled, assume_unique=True)
    height_px = moment[HEIGHT][rows] * view.px_per_m_at(moment[DEPTH][rows])
    scales = np.interp(height_px / view.short_side_px, *SCALE_BY_HEIGHT)
    return rows[scales > 0], scales[scales > 0]


def lines_of(label: str, face: FontFace | None) -> list[str]:
    """As much of a label as its tag has room for."""
    lines = wrap(label, LINE_EM, face) or [""]
    if len(lines) > MOST_LINES:
        lines[MOST_LINES - 1 :] = [f"{lines[MOST_LINES - 1]}…"]
    return lines


@lru_cache(maxsize=4096)
def _typeset(label: str, em_px: float, face: FontFace | None) -> Block:
    lines = lines_of(label, face)
    return Block.of(rows_of(lines, " ".join(lines)), em_px, face)
