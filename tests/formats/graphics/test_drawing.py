"""The display list: paths, and drawings as they are drawn on or typed."""

import math

import numpy as np
import pytest

from stickstage.formats.graphics import paths, reveal
from stickstage.formats.graphics.drawing import Drawing, Lettering, Shape, bounds, faded, moved
from stickstage.formats.graphics.lettering.typesetting import Setting, typeset
from stickstage.formats.text.fonts.typefaces import typeface

SQUARE = Shape((paths.rectangle((0, 0, 1, 1)),), fill=0, stroke="ink", width=0.02)
LINE = Shape((paths.polyline([(2, 0), (6, 0)]),), stroke="ink", width=0.02)


def words(text):
    return Drawing(tuple(typeset(text, Setting(typeface("sans", {}))).marks((0, 0), 1.0)))


@pytest.mark.parametrize("tolerance", [0.01, 1e-3])
def test_a_flattened_circle_stays_within_the_tolerance(tolerance):
    points = paths.flattened(paths.ellipse((0, 0), 1, 1), tolerance)
    middles = (points[1:] + points[:-1]) / 2
    assert np.abs(np.hypot(*middles.T) - 1).max() < tolerance + 3e-4
    assert len(points) < 4 / math.sqrt(tolerance)


def test_a_trimmed_contour_is_as_long_as_was_asked():
    circle = paths.ellipse((0, 0), 1, 1)
    half = paths.trimmed(circle, paths.length_of(circle) / 2)
    assert half.points[-1] == pytest.approx((0, -1), abs=1e-6)
    assert paths.length_of(paths.trimmed(circle, 1.0)) == pytest.approx(1.0, abs=0.01)


def test_dashes_start_and_end_with_their_line():
    dashes = paths.dashed(LINE.contours[0], 0.3, 0.2)
    assert (dashes[0].points[0], dashes[-1].points[-1]) == ((2, 0), pytest.approx((6, 0)))


def test_strokes_appear_in_order_and_are_then_filled():
    drawing = Drawing((SQUARE, LINE))
    early, late, filling = (reveal.drawn_on(drawing, share).marks for share in (0.2, 0.6, 0.9))
    assert [mark.fill for mark in (*early, *late)] == [None] * 3
    assert paths.length_of(early[0].contours[0]) == pytest.approx(2, abs=0.02)
    assert late[1].contours[0].points[-1] == pytest.approx(reveal.pen_at(drawing, 0.6))
    assert filling[0].fill_opacity == pytest.approx(0.5)
    assert reveal.drawn_on(drawing, 0).marks == ()
    assert reveal.drawn_on(drawing, 1) is drawing


@pytest.mark.parametrize(("text", "way"), [("abcd", 1), ("שלום", -1)])
def test_letters_are_typed_and_written_as_they_are_read(text, way):
    drawing = words(text)
    (half,) = reveal.typed(drawing, 0.5).marks
    assert half.run.glyphs == drawing.marks[0].run.glyphs[:2]
    assert way * sum(bounds([half])[::2]) < 0
    assert way * reveal.pen_at(drawing, 0.1)[0] < 0 < way * reveal.pen_at(drawing, 0.9)[0]


def test_an_accent_is_typed_with_its_letter():
    assert reveal.letter_count(words("x\u0323y")) == 2


def test_marks_are_moved_and_faded_as_a_whole():
    marks = moved([SQUARE, *words("H").marks], (1, 2), 3)
    assert bounds(marks[:1]) == pytest.approx((0.97, 1.97, 4.03, 5.03))
    assert isinstance(marks[1], Lettering)
    assert (marks[1].em, faded(marks, 0.5)[1].opacity, faded(marks, 0)) == (3, 0.5, [])
