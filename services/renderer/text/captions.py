"""Burnt-in captions: a few words at a time, at the foot of the safe area."""

from bisect import bisect_right
from functools import lru_cache

import numpy as np

from stickstage.formats.speech.phrases import Phrase, phrases
from stickstage.kinematics.geometry import safe_area
from stickstage.protocol.codec import Floats
from stickstage.protocol.columns import TICK_RATE
from stickstage.protocol.tables import Speech
from stickstage.services.renderer.gl.palette import INK, WHITE
from stickstage.services.renderer.state.moment import Moment
from stickstage.services.renderer.text import Block, Halo, rows_of, width_em, wrap
from stickstage.services.renderer.text.panels import Panels, PanelStyle

CLEAR = (0.0, 0.0, 0.0, 0.0)
STYLE = PanelStyle(fill=CLEAR, ink=WHITE, padding=(0.3, 0.2), corner=0.0, halo=Halo(INK, 0.11))

# In a wide picture, then in a tall one.
EM_OF_SHORT_SIDE = (0.062, 0.078)
COLUMNS = (32, 18)
LEAST_EM_PX = 8.0
MOST_AT_ONCE = 3
POP_S, POP_FROM = 0.1, 0.88


def captions(moment: Moment, size: tuple[int, int]) -> tuple[list[Block], Floats, Floats]:
    """The captions' blocks, boxes in pixels and scales. A narrator who cannot be heard has them in any case."""
    asked, is_tall = moment.settings.captions, size[0] < size[1]
    lines = [line for line in moment.narration if asked or not line.heard]
    lines += [line for line in moment.speech.values() if asked and not line.thought]
    showing = [(line, phrase) for line in lines if (phrase := _phrase(line, moment.tick, COLUMNS[is_tall]))]
    shown = sorted(showing, key=lambda pair: pair[1].start)[:MOST_AT_ONCE]
    (left, bottom), (right, _) = safe_area.of(size).tolist()
    em_px = max(EM_OF_SHORT_SIDE[is_tall] * min(size), LEAST_EM_PX)
    blocks = [_typeset(phrase, line.text, em_px, right - left) for line, phrase in shown]
    half = STYLE.half_size_px(blocks)
    centres = np.column_stack([np.full(len(half), size[0] / 2), bottom + 2 * half[:, 1].cumsum() - half[:, 1]])
    ages = [(moment.tick - phrase.start) / TICK_RATE + POP_S * (phrase.start <= 0) for _, phrase in shown]
    return blocks, np.stack([centres - half, centres + half], axis=1), np.interp(ages, (0, POP_S), (POP_FROM, 1))


def draw_captions(panels: Panels, blocks: list[Block], boxes: Floats, scales: Floats) -> None:
    panels.draw(STYLE, blocks, boxes.mean(axis=1), scales)


def _phrase(line: Speech, tick: float, columns: int) -> Phrase | None:
    cut = _phrases(line, columns)
    index = bisect_right(cut, tick, key=lambda phrase: phrase.start) - 1
    return cut[index] if index >= 0 and tick < cut[index].end else None


_phrases = lru_cache(maxsize=64)(phrases)


@lru_cache(maxsize=64)
def _typeset(phrase: Phrase, whole_text: str, em_px: float, room_px: float) -> Block:
    """A phrase's block, in the direction of the whole text. It shrinks if a word that cannot be broken needs that."""
    room_em = max(room_px / em_px - 2 * STYLE.padding[0], 1)
    lines = wrap(" ".join(phrase.text.split()), room_em) or [""]
    shrink = room_em / max(room_em, *map(width_em, lines))
    return Block.of(rows_of(lines, whole_text, phrase.words[0].first), em_px * shrink)
