"""Speech bubbles: what each shows, how it pops in and out, and where its tail points."""

import math
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, groupby
from typing import NamedTuple

import numpy as np

from stickstage.formats.text.fonts.faces import FontFace
from stickstage.kinematics.facing import mirror_sign
from stickstage.protocol.codec import Floats, Mask
from stickstage.protocol.columns import FACING, TICK_RATE, YAW
from stickstage.protocol.scene.theme import SpeechStyle
from stickstage.protocol.tables import Speech
from stickstage.services.renderer.gl.palette import CHALK, INK, SLATE, WHITE, Palette, is_dark
from stickstage.services.renderer.gl.pen import Pen
from stickstage.services.renderer.state.moment import Moment
from stickstage.services.renderer.text import LEADING, Block, layout, rows_of, wrap
from stickstage.services.renderer.text.fonts import face_of
from stickstage.services.renderer.text.panels import Panels, PanelStyle
from stickstage.services.renderer.text.spoken import FOLLOWING, following, in_capitals, printed_count, spoken_span

STYLE = PanelStyle(
    fill=WHITE,
    ink=INK,
    padding=(0.7, 0.4),
    corner=0.75,
    outline=SLATE,
    outline_width=0.085,
)
THOUGHT_CORNER_EM, BOX_CORNER_EM, PEN_OUTLINE_EM = 1.3, 0.12, 0.115
THOUGHT_OUTLINE = (0.5, 0.55, 0.64, 1.0)
THOUGHT_DOTS = ((0.62, 0.19), (1.12, 0.11))  # how far along the tail each is, and its radius in ems

EM_OF_SHORT_SIDE = 0.042
LEAST_EM_PX = 8.0
MOST_BUBBLES = 16

# In ems.
LINE_EM = 18.0
MARGIN_EM = 0.3  # kept clear around a bubble
TAIL_EM = 0.85  # the room left for it
LEAD_EM = 0.9  # of a bubble, ahead of its speaker
SHORTEST_TAIL_EM, LONGEST_TAIL_EM = 0.6, 3.0
TAIL_ROOT_EM = 0.22  # inside the bubble
TAIL_HALF_BASE_EM = 0.45
TAIL_LEAN_EM = 0.6  # from the speaker towards the bubble's middle

TAIL_SLANT = 0.9  # at most, across for each step outwards
# How many times farther beside the bubble than below it a head must be, for the tail to leave from the side.
SIDE_TAIL_BEYOND = 4.0

# A long text is set smaller and wider, and then in pages, unless they would turn too fast to read.
TEXT_HEIGHT_OF_FRAME = 0.16
TALLEST_OF_FRAME = 0.5  # however fast the pages must then turn
SHRINKING = (1.0, 0.85, 0.72, 0.6, 0.5, 0.42, 0.35)
SMALLEST_BEFORE_PAGING = 0.85
LEAST_PAGE_S = 1.5
LEAST_SCALE_FOR_HEADROOM = 0.7

POP_IN_S = 0.2
POP_OUT_S = 0.12
POP_OVERSHOOT = 1.2


class Page(NamedTuple):
    """As much of a `line` as is shown at once, after so many printed characters of it."""

    line: Speech
    skipped: int
    block: Block


@dataclass(frozen=True)
class Bubbles:
    """A frame's bubbles, back to front: each one's actor's row, its page, and the arguments of `Panels.draw`."""

    rows: list[int]
    pages: list[Page]
    thoughts: Mask
    centres: Floats
    scales: Floats
    tails: Floats

    @property
    def blocks(self) -> list[Block]:
        return [page.block for page in self.pages]

    @property
    def boxes(self) -> Floats:
        half = STYLE.half_size_px(self.blocks) * self.scales[:, None]
        return np.stack([self.centres - half, self.centres + half], axis=1)


def draw_bubbles(panels: Panels, moment: Moment, palette: Palette, shown: Bubbles) -> None:
    """Draws the bubbles. A thought is rounder, and has a trail of dots for its tail."""
    (speech, thought), style = _panels(palette), palette.theme.bubbles
    lit = style.highlight or palette.accents[0]
    for is_thought, group in groupby(range(len(shown.rows)), shown.thoughts.__getitem__):
        own = list(group)
        pages = [shown.pages[index] for index in own]
        blocks = [following(page.block, page.line, page.skipped, moment.tick, style.style, lit) for page in pages]
        centres, scales, tails = shown.centres[own], shown.scales[own], shown.tails[own]
        if not is_thought:
            panels.draw(speech, blocks, centres, scales, tails)
            continue
        panels.draw(thought, blocks, centres, scales)
        dots = [Block((), page.block.em_px, 0.0) for page in pages]
        for along, radius_em in THOUGHT_DOTS:
            places = centres + tails[:, :2] + along * (tails[:, 2:4] - tails[:, :2])
            panels.draw(thought._replace(padding=(radius_em, radius_em)), dots, places, scales)


@lru_cache(maxsize=8)
def _panels(palette: Palette) -> tuple[PanelStyle, PanelStyle]:
    """For speech, and for thoughts. Any colour that the style leaves open suits the theme, and those that are given."""
    style, pen, own_ink = palette.theme.bubbles, Pen.of(palette), palette.theme.ink and palette.ink
    fill = style.fill or (pen.paper if pen and pen.is_washed else WHITE)
    is_on_dark = is_dark(fill if fill[3] > 0.5 else palette.paper)
    legible_ink = own_ink if own_ink and is_dark(own_ink) != is_on_dark else None
    speech = STYLE._replace(
        fill=fill,
        ink=style.color or legible_ink or (CHALK if is_on_dark else INK),
        corner=BOX_CORNER_EM if style.style == "box" else STYLE.corner,
        outline=style.outline or legible_ink or STYLE.outline,
        outline_width=PEN_OUTLINE_EM if pen else STYLE.outline_width,
    )
    faint = style.outline or (palette.muted if own_ink else THOUGHT_OUTLINE)
    return speech, speech._replace(corner=THOUGHT_CORNER_EM, outline=faint)


def bubbles(moment: Moment, size: tuple[int, int], heads: Floats) -> Bubbles | None:
    """Lays out a frame's bubbles, if it has any. `heads` has a box in pixels for each actor, to keep clear of."""
    in_view = np.all((heads[:, 1] > 0) & (heads[:, 0] < size), axis=1)
    if not (rows := _speakers(moment, in_view)):
        return None
    style = moment.settings.theme.bubbles
    pages = [_page(moment.speech[row], moment.tick, size, style, face_of(moment, style)) for row in rows]
    presence, pop = np.array([_pop(moment.speech[row], moment.tick) for row in rows]).T

    em = _em_px(size, style)
    margin, speakers = MARGIN_EM * em, heads[rows]
    crowns = np.column_stack([speakers[..., 0].mean(axis=1), speakers[:, 1, 1]])
    half = STYLE.half_size_px([page.block for page in pages])
    fit = _fit(2 * half, size[1] - crowns[:, 1] - 3 * margin, np.maximum(np.array(size) - 4 * margin, 1))
    half = half * fit[:, None]

    lead = np.minimum(LEAD_EM * em, half[:, 0] / 4) * np.sin(moment[YAW][rows])
    wanted = crowns + np.column_stack([lead, half[:, 1] + margin + TAIL_EM * em]) * presence[:, None]
    frame = np.array([(0, 0), size]) + np.array([[margin], [-margin]])
    claimed = (half + margin) * presence[:, None]
    centres = layout.arrange(wanted, claimed, presence, mirror_sign(moment[FACING][rows]), heads[in_view], frame)

    tails = _tails(centres, half * pop[:, None], speakers, em * fit * pop)
    # A later bubble is farther from its speaker, so its tail passes behind the earlier ones.
    thoughts = np.array([moment.speech[row].thought for row in rows])
    return Bubbles(rows[::-1], pages[::-1], thoughts[::-1], centres[::-1], (fit * pop)[::-1], tails[::-1])


def _speakers(moment: Moment, in_view: Mask) -> list[int]:
    """The rows that get a bubble, in the order in which they began to speak. Those in view come before the rest."""
    speaking = [
        (line.start, row)
        for row, line in moment.speech.items()
        if line.start <= moment.tick < line.end and line.text.strip() and (moment.settings.bubbles or line.thought)
    ]
    chosen = sorted(speaking, key=lambda speaker: (not in_view[speaker[1]], speaker))[:MOST_BUBBLES]
    return [row for _, row in sorted(chosen)]


def _fit(sizes: Floats, headroom: Floats, room: Floats) -> Floats:
    """Each bubble's scale. It shrinks a little to stay over its speaker, and as it must to stay in the picture."""
    overhead = np.clip(headroom / sizes[:, 1], LEAST_SCALE_FOR_HEADROOM, 1)
    scales: Floats = np.minimum(overhead, (room / sizes).min(axis=1))
    return scales


def _pop(speech: Speech, tick: float) -> tuple[float, float]:
    """How much room a bubble has claimed, from 0 to 1, and the scale it is drawn at, which overshoots a little."""
    brief = (speech.end - speech.start) / 4
    arrived = min((tick + 1 - speech.start) / max(min(POP_IN_S * TICK_RATE, brief), 1), 1)
    if speech.start == 0:  # the first frame is often the poster, so a line that opens the film is already up
        arrived = 1
    left = min((speech.end - tick) / max(min(POP_OUT_S * TICK_RATE, brief), 1), 1)
    staying = left * (2 - left)
    springing = 1 + (POP_OVERSHOOT + 1) * (arrived - 1) ** 3 + POP_OVERSHOOT * (arrived - 1) ** 2
    return min(springing, 1) * staying, springing * staying


def _tails(centres: Floats, half: Floats, heads: Floats, em: Floats) -> Floats:
    """Each bubble's tail, as `Panels.draw` takes it: from the side that faces the speaker, to short of the head."""
    em, heads = em[:, None], heads - centres[:, None]
    middle = heads.mean(axis=1)
    gaps = np.maximum(heads[:, 0] - half, -half - heads[:, 1])
    sideways = gaps[:, :1] > np.maximum(gaps[:, 1:] * SIDE_TAIL_BEYOND, gaps[:, 1:])
    outward = np.hstack([sideways, ~sideways])  # picks the axis that the tail leaves along

    straight = np.maximum(half - (STYLE.corner + TAIL_HALF_BASE_EM) * em, 0)
    slide = np.clip(middle - np.clip(middle, -TAIL_LEAN_EM * em, TAIL_LEAN_EM * em), -straight, straight)
    root = np.where(outward, np.copysign(half - TAIL_ROOT_EM * em, middle), slide)
    reach = np.clip(
        gaps[outward][:, None] + (TAIL_ROOT_EM - MARGIN_EM) * em, SHORTEST_TAIL_EM * em, LONGEST_TAIL_EM * em
    )
    lean = np.clip(middle - root, -TAIL_SLANT * reach, TAIL_SLANT * reach)
    tip = root + np.where(outward, np.copysign(reach, middle), lean)
    return np.hstack([root, tip, ~outward * TAIL_HALF_BASE_EM * em])


def _em_px(size: tuple[int, int], style: SpeechStyle) -> float:
    return max(EM_OF_SHORT_SIDE * min(size) * (style.size or 1), LEAST_EM_PX)


def _page(speech: Speech, tick: float, size: tuple[int, int], style: SpeechStyle, face: FontFace | None) -> Page:
    """The page of a line that is shown at a tick. Each is up for its share of the letters.

    In a style that follows the words, it is the one with the word that is being said.
    """
    pages, turns = _pages(speech, size, style, face)
    if style.style in FOLLOWING:
        said = spoken_span(pages[0].line, tick)[0]
        return next(page for page in reversed(pages) if page.skipped <= said)
    return pages[int(np.searchsorted(turns, (tick - speech.start) / (speech.end - speech.start)))]


@lru_cache(maxsize=4 * MOST_BUBBLES)
def _pages(
    speech: Speech, size: tuple[int, int], style: SpeechStyle, face: FontFace | None
) -> tuple[list[Page], Floats]:
    """A line's pages, and the share of its time at which each is turned."""
    speech = in_capitals(speech) if style.uppercase else speech
    most_pages = max(1, (speech.end - speech.start) / TICK_RATE // LEAST_PAGE_S)
    usual_em = _em_px(size, style)
    for shrink in SHRINKING:
        em = usual_em * shrink
        widest_em = (size[0] - 4 * MARGIN_EM * usual_em) / em - 2 * STYLE.padding[0]
        lines = wrap(speech.text, max(min(LINE_EM / shrink**2, widest_em), 1), face)
        count = math.ceil(len(lines) / max(1, int(TEXT_HEIGHT_OF_FRAME * size[1] / (LEADING * em))))
        if count == 1 or (count <= most_pages and shrink <= SMALLEST_BEFORE_PAGING):
            break
    count = max(int(min(count, most_pages)), math.ceil(len(lines) * LEADING * em / (TALLEST_OF_FRAME * size[1])))
    count = min(count, len(lines))
    rows = rows_of(lines, speech.text)
    pages = [Block.of(rows[len(rows) * n // count : len(rows) * (n + 1) // count], em, face) for n in range(count)]
    # One width for all, so that the bubble keeps still as they turn.
    pages = [page._replace(width_px=max(other.width_px for other in pages)) for page in pages]
    letters = np.cumsum([sum(len(line) + 1 for line in page.lines) for page in pages])
    skipped = accumulate((printed_count("".join(page.lines)) for page in pages), initial=0)
    return [Page(speech, *pair) for pair in zip(skipped, pages, strict=False)], letters / letters[-1]
