"""Burnt-in captions: a few words at a time, by default at the foot of the safe area."""

import math
from bisect import bisect_right
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from stickstage.formats.speech.phrases import Phrase, phrases
from stickstage.formats.text.fonts.faces import FontFace
from stickstage.kinematics.geometry import safe_area
from stickstage.protocol.codec import Floats
from stickstage.protocol.columns import TICK_RATE
from stickstage.protocol.scene.theme import CaptionStyle
from stickstage.protocol.tables import Speech
from stickstage.services.renderer.gl.palette import INK, WHITE, Palette, is_dark
from stickstage.services.renderer.gl.pen import Pen
from stickstage.services.renderer.state.moment import Moment
from stickstage.services.renderer.text import Block, Halo, rows_of, width_em, wrap
from stickstage.services.renderer.text.fonts import face_of
from stickstage.services.renderer.text.panels import Panels, PanelStyle
from stickstage.services.renderer.text.spoken import following, in_capitals, printed_count

CLEAR = (0.0, 0.0, 0.0, 0.0)
YELLOW = (1.0, 0.86, 0.16, 1.0)
PADDING_EM, BOX_PADDING_EM, BOX_CORNER_EM, HALO_EM = (0.3, 0.2), (0.45, 0.2), 0.25, 0.11
BOX_OPACITY, BOX_OUTLINE_EM = 0.86, 0.07

# In a wide picture, then in a tall one.
EM_OF_SHORT_SIDE = (0.062, 0.078)
COLUMNS = (32, 18)
LEAST_EM_PX = 8.0
MOST_AT_ONCE = 3
POP_S, POP_FROM = 0.1, 0.88


class Captions(NamedTuple):
    """A frame's captions: the line and the phrase that each shows, its block, its box in pixels and its scale."""

    shown: list[tuple[Speech, Phrase]]
    blocks: list[Block]
    boxes: Floats
    scales: Floats


NO_CAPTIONS = Captions([], [], np.empty((0, 2, 2)), np.empty(0))


def captions(moment: Moment, size: tuple[int, int]) -> Captions:
    """Lays them out. A narrator who cannot be heard has them in any case."""
    asked, style, is_tall = moment.settings.captions, moment.settings.theme.captions, size[0] < size[1]
    lines = [line for line in moment.narration if asked or not line.heard]
    lines += [line for line in moment.speech.values() if asked and not line.thought]
    columns = round(COLUMNS[is_tall] / (style.size or 1))
    showing = [found for line in lines if (found := _phrase(line, moment.tick, columns, style))]
    if not (shown := sorted(showing, key=lambda pair: pair[1].start)[:MOST_AT_ONCE]):
        return NO_CAPTIONS
    (left, bottom), (right, top) = safe_area.of(size).tolist()
    em_px, panel = max(EM_OF_SHORT_SIDE[is_tall] * min(size) * (style.size or 1), LEAST_EM_PX), _panel(style, None)
    room_em, face = max((right - left) / em_px - 2 * panel.padding[0], 1), face_of(moment, style)
    blocks = [_typeset(phrase, line.text, em_px, room_em, face) for line, phrase in shown]

    half = panel.half_size_px(blocks)
    height = 2 * half[:, 1].sum()
    foot = {"top": top - height, "center": (size[1] - height) / 2, "bottom": bottom}[style.position or "bottom"]
    centres = np.column_stack([np.full(len(half), size[0] / 2), foot + 2 * half[:, 1].cumsum() - half[:, 1]])
    ages = [(moment.tick - phrase.start) / TICK_RATE + POP_S * (phrase.start <= 0) for _, phrase in shown]
    scales = np.interp(ages, (0, POP_S), (POP_FROM, 1))
    return Captions(shown, blocks, np.stack([centres - half, centres + half], axis=1), scales)


def draw_captions(panels: Panels, moment: Moment, palette: Palette, laid_out: Captions) -> None:
    style = palette.theme.captions
    pen = Pen.of(palette)
    panel = _panel(style, pen)
    lit = style.highlight or (palette.accents[0] if is_dark(panel.ink) or (pen and pen.is_washed) else YELLOW)
    blocks = [
        following(block, line, printed_count(line.text[: phrase.words[0].first]), moment.tick, style.style, lit)
        for (line, phrase), block in zip(laid_out.shown, laid_out.blocks, strict=True)
    ]
    panels.draw(panel, blocks, laid_out.boxes.mean(axis=1), laid_out.scales)


@lru_cache(maxsize=8)
def _panel(style: CaptionStyle, pen: Pen | None) -> PanelStyle:
    """Letters are set off by an outline, or else by a box. Any colour that is left open suits those that are given."""
    usual, other = (pen.ink, pen.paper) if pen and pen.is_washed else (WHITE, INK)
    behind = style.fill or style.outline
    ink = style.color or (other if behind and behind[3] and is_dark(behind) == is_dark(usual) else usual)
    outline = style.outline or (usual if is_dark(ink) == is_dark(other) else other)
    if style.style == "box" or (style.fill and style.fill[3]):
        box = PanelStyle(style.fill or (*outline[:3], BOX_OPACITY), ink, BOX_PADDING_EM, BOX_CORNER_EM)
        return box._replace(outline=pen.ink, outline_width=BOX_OUTLINE_EM) if pen else box
    return PanelStyle(CLEAR, ink, PADDING_EM, corner=0.0, halo=Halo(outline, HALO_EM) if outline[3] else None)


def _phrase(line: Speech, tick: float, columns: int, style: CaptionStyle) -> tuple[Speech, Phrase] | None:
    """The line as it is lettered, and the phrase of it that is up."""
    line, cut = _phrases(line, columns, style.words, bool(style.uppercase))
    index = bisect_right(cut, tick, key=lambda phrase: phrase.start) - 1
    return (line, cut[index]) if index >= 0 and tick < cut[index].end else None


@lru_cache(maxsize=64)
def _phrases(line: Speech, columns: int, most_words: int | None, uppercase: bool) -> tuple[Speech, list[Phrase]]:
    line = in_capitals(line) if uppercase else line
    cut = phrases(line, columns)
    return line, [piece for phrase in cut for piece in _pieces(line, phrase, most_words)] if most_words else cut


def _pieces(line: Speech, phrase: Phrase, most_words: int) -> list[Phrase]:
    """A phrase in as few and as even pieces as have no more than so many words."""
    count, words = math.ceil(len(phrase.words) / most_words), phrase.words
    groups = [words[len(words) * number // count : len(words) * (number + 1) // count] for number in range(count)]
    ticks = [phrase.start, *(line.start + group[0].start for group in groups[1:]), phrase.end]
    spans = zip(groups, pairwise(ticks), strict=True)
    return [Phrase(group, line.text[group[0].first : group[-1].after], *span) for group, span in spans]


@lru_cache(maxsize=64)
def _typeset(phrase: Phrase, whole_text: str, em_px: float, room_em: float, face: FontFace | None) -> Block:
    """A phrase's block, in the direction of the whole text. It shrinks if a word that cannot be broken needs that."""
    lines = wrap(" ".join(phrase.text.split()), room_em, face) or [""]
    shrink = room_em / max(room_em, *(width_em(line, face) for line in lines))
    return Block.of(rows_of(lines, whole_text, phrase.words[0].first), em_px * shrink, face)
