"""The drawings of a `counter` and a `timer`. Their digits are all as wide, so that none jitters as they change."""

import math
from functools import lru_cache

from stickstage.formats.graphics import panels, paths
from stickstage.formats.graphics.drawing import Drawing, Mark, Shape
from stickstage.formats.graphics.lettering.clocks import read_clock
from stickstage.formats.graphics.lettering.numbers import read_format
from stickstage.formats.graphics.lettering.typesetting import ACROSS, Paragraph, Setting, typeset
from stickstage.formats.text.fonts.typefaces import Typeface
from stickstage.formats.text.wrapping import LEADING
from stickstage.protocol.scene.graphics import Change, CounterGraphic, TimerGraphic
from stickstage.protocol.scene.values import Point

CAPTION_SIZE = 0.42  # of the digits' font size, for the `text` under them
CAPTION_WIDTH_EM = 18.0
RING_MARGIN_EM = 0.42  # between the digits and the ring's outer edge
RING_WIDTH = 0.075  # of its diameter
TRACK_OPACITY = 0.25
STOPWATCH_TURN_S = 60.0


def counter_text(graphic: CounterGraphic, change: Change | None, value: float) -> str:
    """Where its format leaves them open, it has the decimals and the commas that suit both ends of its count."""
    ends = [end for end in (change.before, change.after) if isinstance(end, int | float)] if change else [value]
    is_at_rest = value == ends[-1]
    return read_format(graphic.format).settled([value] if is_at_rest else [*map(_tidied, ends)]).text(value)


def timer_text(graphic: TimerGraphic, seconds: float) -> str:
    return read_clock(graphic.format).text(seconds, counts_down=graphic.value > 0)


def number_size_em(graphic: CounterGraphic | TimerGraphic, text: str, typeface: Typeface) -> Point:
    """The room that it needs to show a text, with any ring and caption, but no panel."""
    width, height = _digits(graphic, text, typeface).width_em, LEADING
    if isinstance(graphic, TimerGraphic) and graphic.kind == "ring":
        width = height = math.hypot(max(width, 1.1), 0.8) + 2 * RING_MARGIN_EM
    caption = _caption(graphic, typeface)
    return max(width, caption.width_em * CAPTION_SIZE), height + caption.height_em * CAPTION_SIZE


@lru_cache(maxsize=1024)
def number_drawing(graphic: CounterGraphic | TimerGraphic, text: str, typeface: Typeface) -> Drawing:
    """The digits, over any caption."""
    style, em, (ink, halo) = graphic.style, graphic.style.font_size, panels.inks_on(graphic.fill)
    needed = _digits(graphic, text, typeface).width_em * em, 0.0
    size = max(graphic.size[0], panels.padded(needed, em, graphic.fill)[0] * bool(graphic.fill)), graphic.size[1]
    align, caption = style.align or "center", _caption(graphic, typeface)
    width, height = panels.padded(size, em, graphic.fill, -1)
    x, caption_height = (ACROSS[align] - 0.5) * width, caption.height_em * CAPTION_SIZE * em
    has_ring = isinstance(graphic, TimerGraphic) and graphic.kind == "ring"
    caption_top = caption_height - height / 2 if has_ring else (caption_height - LEADING * em) / 2
    marks = [
        *panels.panel(size, em, graphic.fill),
        *_digits(graphic, text, typeface).marks((x, caption_height / 2), em, align=align, halo=halo),
        *caption.marks((x, caption_top), CAPTION_SIZE * em, ink, align=align, down=0, halo=halo),
    ]
    return Drawing(tuple(marks), ink)


def timer_drawing(graphic: TimerGraphic, seconds: float, typeface: Typeface) -> Drawing:
    """A countdown's ring empties clockwise, and a stopwatch's fills once a minute."""
    drawing = number_drawing(graphic, timer_text(graphic, seconds), typeface)
    if graphic.kind != "ring":
        return drawing
    em = graphic.style.font_size
    caption_height = _caption(graphic, typeface).height_em * CAPTION_SIZE * em
    width, height = panels.padded(graphic.size, em, graphic.fill, -1)
    diameter, centre = min(width, height - caption_height), (0.0, caption_height / 2)
    radius, line = diameter * (1 - RING_WIDTH) / 2, diameter * RING_WIDTH
    sweep = math.tau * (min(seconds / graphic.value, 1) if graphic.value else -(seconds / STOPWATCH_TURN_S % 1))
    ring: list[Mark] = [
        Shape((paths.ellipse(centre, radius, radius),), stroke="muted", width=line, stroke_opacity=TRACK_OPACITY)
    ]
    if arc := paths.Pen().arc(centre, radius, math.pi / 2, sweep).contours:
        ring.append(Shape(arc, stroke=0, width=line))
    return Drawing((*drawing.marks, *ring), drawing.main)


def _tidied(value: float) -> float:
    """A count that was broken off starts from a number with any decimals, of which none need be shown."""
    return value if round(value, 4) == value else round(value)


def _digits(graphic: CounterGraphic | TimerGraphic, text: str, typeface: Typeface) -> Paragraph:
    return typeset(text, Setting(typeface, bold=graphic.style.bold, italic=graphic.style.italic, tabular=True))


def _caption(graphic: CounterGraphic | TimerGraphic, typeface: Typeface) -> Paragraph:
    return typeset(graphic.text, Setting.of(graphic.style, typeface), CAPTION_WIDTH_EM)
