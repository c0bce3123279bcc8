"""As much of a drawing as has been drawn on, or typed. Each `share` runs from 0, for nothing, to 1, for all of it."""

import math
from bisect import bisect_right
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from msgspec.structs import replace

from stickstage.formats.graphics.drawing import Drawing, GlyphRun, Lettering, Mark, PlacedPicture, Shape, bounds, faded
from stickstage.formats.graphics.outlines import placed_outline
from stickstage.formats.graphics.paths import Contour, length_of, trimmed
from stickstage.protocol.scene.values import Point

FILLING_SHARE = 0.2  # of the time, at its end, in which shapes are filled
GLYPH_LENGTH_EM = 1.6  # a letter takes as long as a line of this length
GLYPH_OUTLINE_EM = 0.035
SKETCH_WIDTH = 0.008  # of the drawing's diagonal: the line round a shape that has none of its own, until it is filled
TYPED_FADE_SHARE = 0.2  # of the time, at its start, in which what is not lettering fades in


class _Plan(NamedTuple):
    starts: list[float]  # how far the pen has gone at the start of each mark, and at the end of the last
    filling_share: float
    sketch_width: float


def drawn_on(drawing: Drawing, share: float) -> Drawing:
    """The marks are stroked one by one, at an even pace, and then all are filled. Each letter is filled at once."""
    if share >= 1:
        return drawing
    plan = _plan(drawing)
    travelled = _travelled(plan, share)
    filled = max(1 - (1 - share) / plan.filling_share, 0.0) if plan.filling_share else 0.0
    marks: list[Mark] = []
    for mark, start in zip(drawing.marks, plan.starts, strict=False):
        if isinstance(mark, PlacedPicture):
            marks += faded([mark], filled)
        elif travelled > start and isinstance(mark, Lettering):
            marks += _written(mark, (travelled - start) / (GLYPH_LENGTH_EM * mark.em))
        elif travelled > start and isinstance(mark, Shape):
            marks.append(_sketched(mark, travelled - start, filled, plan.sketch_width))
    return replace(drawing, marks=tuple(marks))


def pen_at(drawing: Drawing, share: float) -> Point:
    """Where the tip of the pen is. While the shapes are filled, it stays where the last stroke ended."""
    plan = _plan(drawing)
    if not plan.starts[-1]:
        return 0.0, 0.0
    travelled = min(_travelled(plan, share), plan.starts[-1] * (1 - 1e-9))
    number = bisect_right(plan.starts, travelled) - 1
    mark, along = drawing.marks[number], travelled - plan.starts[number]
    if isinstance(mark, Shape):
        return _first_part(mark.contours, along)[-1].points[-1]
    assert isinstance(mark, Lettering)  # a picture has no length
    part, whole = math.modf(along / (GLYPH_LENGTH_EM * mark.em))
    glyph = mark.run.glyphs[min(int(whole), len(mark.run.glyphs) - 1)]
    if contours := placed_outline(mark, glyph):
        return _first_part(contours, part * sum(map(length_of, contours)))[-1].points[-1]
    return mark.place((glyph.x_em, glyph.y_em))


def pen_length(drawing: Drawing) -> float:
    """How far a pen goes to draw it, in the drawing's unit."""
    return _plan(drawing).starts[-1]


def typed(drawing: Drawing, share: float) -> Drawing:
    """The letters appear one by one, each where it will stay. Any other mark fades in when the typing reaches it."""
    if share >= 1:
        return drawing
    total, marks = letter_count(drawing), list[Mark]()
    left = share * total
    for mark in drawing.marks:
        if not isinstance(mark, Lettering):
            since = left / total if total else share
            marks += faded([mark], max(since / TYPED_FADE_SHARE, since / (since + 1 - share)) if since > 0 else 0)
            continue
        clusters = _clusters(mark.run)
        if shown := set(clusters[: max(math.ceil(left), 0)]):
            glyphs = tuple(glyph for glyph in mark.run.glyphs if glyph.cluster in shown)
            marks.append(mark if len(shown) == len(clusters) else replace(mark, run=GlyphRun(glyphs)))
        left -= len(clusters)
    return replace(drawing, marks=tuple(marks))


def letter_count(drawing: Drawing) -> int:
    """How many keys it takes to type."""
    return sum(len(_clusters(mark.run)) for mark in drawing.marks if isinstance(mark, Lettering))


def _clusters(run: GlyphRun) -> list[int]:
    return list(dict.fromkeys(glyph.cluster for glyph in run.glyphs))


@lru_cache(maxsize=256)
def _plan(drawing: Drawing) -> _Plan:
    def length(mark: Mark) -> float:
        if isinstance(mark, Lettering):
            return len(mark.run.glyphs) * GLYPH_LENGTH_EM * mark.em
        return sum(map(length_of, mark.contours)) + mark.width if isinstance(mark, Shape) else 0.0

    starts = list(accumulate(map(length, drawing.marks), initial=0.0))
    has_fills = any(
        isinstance(mark, PlacedPicture) or (isinstance(mark, Shape) and mark.fill is not None) for mark in drawing.marks
    )
    box = bounds(drawing.marks)
    filling_share = (FILLING_SHARE if starts[-1] else 1.0) if has_fills else 0.0
    return _Plan(starts, filling_share, SKETCH_WIDTH * math.dist(box[:2], box[2:]))


def _travelled(plan: _Plan, share: float) -> float:
    return plan.starts[-1] * max(share, 0.0) / max(1 - plan.filling_share, 1e-9)


def _sketched(shape: Shape, length: float, filled: float, sketch_width: float) -> Shape:
    """A shape with so much of its stroke, and of its fill's opacity. One without a stroke is lent one meanwhile."""
    if shape.stroke is None or not shape.width:
        lent_width = sketch_width * (1 - filled)
        shape = replace(shape, stroke=shape.fill, width=lent_width, stroke_opacity=shape.fill_opacity * (1 - filled))
    contours = _first_part(shape.contours, length)
    return replace(
        shape, contours=contours, fill=shape.fill if filled else None, fill_opacity=shape.fill_opacity * filled
    )


def _written(lettering: Lettering, count: float) -> list[Mark]:
    """So many of its glyphs. The last is traced, and filled as the pen comes round."""
    glyphs, whole = lettering.run.glyphs, int(count)
    if whole >= len(glyphs):
        return [lettering]
    marks: list[Mark] = [replace(lettering, run=GlyphRun(glyphs[:whole]))] if whole else []
    part = count - whole
    if contours := placed_outline(lettering, glyphs[whole]):
        traced = _first_part(contours, part * sum(map(length_of, contours)))
        width = GLYPH_OUTLINE_EM * lettering.em * min(3 * (1 - part), 1)
        marks.append(Shape(traced, stroke=lettering.ink, width=width, stroke_opacity=lettering.opacity))
    return marks + faded([replace(lettering, run=GlyphRun(glyphs[whole : whole + 1]), halo=None)], 2 * part - 1)


def _first_part(contours: tuple[Contour, ...], length: float) -> tuple[Contour, ...]:
    """As much of the contours, one after another, as is so long. There is always at least a dot."""
    kept = []
    for contour in contours:
        kept.append(trimmed(contour, length))
        length -= length_of(contour)
        if length <= 0:
            break
    return tuple(kept)
