"""The drawing of a `list`: a heading, and items with their bullets, which come in one by one."""

import math
from functools import lru_cache
from typing import NamedTuple

from stickstage.formats.graphics import panels, paths
from stickstage.formats.graphics.drawing import Drawing, Mark, Shape, faded, moved
from stickstage.formats.graphics.lettering.markup import styled
from stickstage.formats.graphics.lettering.typesetting import ACROSS, Paragraph, Setting, typeset
from stickstage.formats.text.direction import is_right_to_left
from stickstage.formats.text.fonts.typefaces import Typeface
from stickstage.formats.text.wrapping import LEADING
from stickstage.protocol.easing import progress_of
from stickstage.protocol.scene.graphics import Align, Bullet, ListGraphic
from stickstage.protocol.scene.values import Box, Point

# In ems.
INDENT: dict[Bullet, float] = {"dot": 0.95, "number": 1.65, "tick": 1.35, "dash": 1.1, "none": 0.0}
ITEM_GAP, HEADING_GAP = 0.5, 0.55
HEADING_SIZE = 1.3
DOT_RADIUS, BADGE_RADIUS = 0.17, 0.6
BADGE_DIGITS = 0.78  # the font size of one digit. More are smaller.
BULLET_LINE = 0.14
TICK = ((-0.36, -0.02), (-0.1, -0.28), (0.38, 0.3))
DASH = ((-0.24, 0.0), (0.24, 0.0))
SLIDE = 0.8  # how far an item comes in from
CARD_MARGIN = 0.35  # above and below, besides a panel's own padding


class _Item(NamedTuple):
    marks: list[Mark]
    box: Box


class ListLayout(NamedTuple):
    """In ems, from the middle of the whole list. `way` is -1 if it is read from the right."""

    heading: list[Mark]
    items: list[_Item]
    size: Point
    way: int


@lru_cache(maxsize=256)
def laid_out(graphic: ListGraphic, typeface: Typeface) -> ListLayout:
    style, halo, indent = graphic.style, panels.inks_on(graphic.fill).halo, INDENT[graphic.bullet]
    limit = max(style.width / style.font_size, indent + 2) if style.width else math.inf
    setting = Setting.of(style, typeface)
    reads_leftwards = is_right_to_left(" ".join(styled(item, style.markup).text for item in graphic.items))
    align: Align = style.align or ("right" if reads_leftwards else "left")
    way = -1 if reads_leftwards or align == "right" else 1

    heading = typeset(graphic.text, setting, limit / HEADING_SIZE, evenly=align == "center")
    paragraphs = [typeset(item, setting.among(*graphic.items), limit - indent, evenly=False) for item in graphic.items]
    heights = [max(paragraph.height_em, LEADING) for paragraph in paragraphs]
    width = max(heading.width_em * HEADING_SIZE, *(indent + paragraph.width_em for paragraph in paragraphs))
    heading_height = heading.height_em * HEADING_SIZE + HEADING_GAP if heading.rows else 0.0
    top = (heading_height + sum(heights) + ITEM_GAP * (len(heights) - 1)) / 2
    size = width, 2 * top + 2 * CARD_MARGIN * bool(graphic.fill)

    title = heading.marks(((ACROSS[align] - 0.5) * width, top), HEADING_SIZE, align=align, down=0, halo=halo)
    top, items = top - heading_height, []
    for number, (paragraph, height) in enumerate(zip(paragraphs, heights, strict=True), 1):
        own_width = indent + paragraph.width_em
        left = -width / 2 + ACROSS[align] * (width - own_width)
        start = left if way > 0 else left + own_width
        bullet = _bullet(graphic.bullet, number, Setting(typeface))
        bullet_x = start + way * (BADGE_RADIUS if graphic.bullet == "number" else 0.35 * indent)
        words = _words(paragraph, (start + way * indent, top), way, panels.TextInks("main", halo))
        marks = [*moved(bullet, (bullet_x, top - LEADING / 2)), *words]
        items.append(_Item(marks, (left, top - height, left + own_width, top)))
        top -= height + ITEM_GAP
    return ListLayout(list(title), items, size, way)


@lru_cache(maxsize=256)
def list_drawing(graphic: ListGraphic, shown: float, typeface: Typeface) -> Drawing:
    """With so many of its items. The last is that far on its way in, if the number is not whole."""
    layout, em = laid_out(graphic, typeface), graphic.style.font_size
    marks = list(layout.heading)
    for number, item in enumerate(layout.items[: math.ceil(shown)]):
        arrived = progress_of("out", shown - number)
        marks += faded(moved(item.marks, (layout.way * SLIDE * (1 - arrived), 0)), arrived)
    panel = panels.panel(graphic.size, em, graphic.fill)
    return Drawing((*panel, *moved(marks, _origin(graphic, layout), em)), panels.inks_on(graphic.fill).ink)


def item_box(graphic: ListGraphic, index: int, typeface: Typeface) -> Box:
    """Where an item is with its bullet, or will be once it is shown."""
    layout, em = laid_out(graphic, typeface), graphic.style.font_size
    (left, bottom, right, top), (x, y) = layout.items[index].box, _origin(graphic, layout)
    return x + left * em, y + bottom * em, x + right * em, y + top * em


def _origin(graphic: ListGraphic, layout: ListLayout) -> Point:
    """Of the layout in its prop. In a box that is larger than it needs, it keeps to the top and to its own side."""
    em = graphic.style.font_size
    width, height = panels.padded(graphic.size, em, graphic.fill, -1)
    side = 0 if graphic.style.align == "center" else -layout.way
    return side * (width - layout.size[0] * em) / 2, max(height - layout.size[1] * em, 0) / 2


def _words(paragraph: Paragraph, at: Point, way: int, inks: panels.TextInks) -> list[Mark]:
    return list(paragraph.marks(at, 1.0, inks.ink, align="left" if way > 0 else "right", down=0, halo=inks.halo))


def _bullet(bullet: Bullet, number: int, setting: Setting) -> list[Mark]:
    """About the origin, in the theme's first accent."""
    if bullet == "number":
        digits = typeset(str(number), setting).marks((0, 0), BADGE_DIGITS * 0.82 ** (len(str(number)) - 1), "paper")
        return [Shape((paths.ellipse((0, 0), BADGE_RADIUS, BADGE_RADIUS),), fill=0, keeps_fill=True), *digits]
    if bullet == "dot":
        return [Shape((paths.polyline([(0, 0)]),), stroke=0, width=2 * DOT_RADIUS)]
    line = {"tick": TICK, "dash": DASH}.get(bullet)
    return [Shape((paths.polyline(line),), stroke=0, width=BULLET_LINE)] if line else []
