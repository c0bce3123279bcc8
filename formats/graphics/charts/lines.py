"""The lines of a chart, their points, and the values at those."""

import math
from itertools import groupby, pairwise

from stickstage.formats.graphics import panels, paths
from stickstage.formats.graphics.charts.blending import Datum, Phase, data_in
from stickstage.formats.graphics.charts.plots import Plot, value_of
from stickstage.formats.graphics.drawing import Mark, Shape, faded
from stickstage.formats.text.fonts.typefaces import Typeface
from stickstage.protocol.easing import progress_of
from stickstage.protocol.scene.graphics import ChartGraphic
from stickstage.protocol.scene.values import Point

LINE_WIDTHS, DOT_WIDTHS = 2.0, 5.0  # of the chart's own line
LEAST_DOT_SPACING = 2.2  # in dots. Closer points have none, but for the last.
AREA_OPACITY = 0.14
APPEARS_WITHIN = 0.06  # of the plot's width: how far the line has run past a point when that is fully there
VALUE_GAP_EM = 0.3


def points_of(chart: ChartGraphic, phase: Phase, plot: Plot) -> list[list[tuple[Datum, Point]]]:
    """For each series, its points from left to right. One that is coming or going slides out of its neighbour."""
    lines = []
    is_single = len(phase.after.series) == len(phase.before.series) == 1
    data = sorted(data_in(chart, phase), key=lambda datum: (not is_single and datum.series, datum.x))
    for _, own in groupby(data, lambda datum: not is_single and datum.series):
        placed = [(datum, (plot.x(datum.x), plot.y(datum.value))) for datum in own]
        staying = [point for datum, point in placed if datum.presence == 1]
        for number, (datum, point) in enumerate(placed):
            if staying and datum.presence < 1:
                nearest = min(staying, key=lambda other: abs(other[0] - point[0]))
                placed[number] = datum, paths.between(nearest, point, datum.presence)
        lines.append(placed)
    return sorted(lines, key=lambda placed: placed[0][0].lane)


def line_marks(chart: ChartGraphic, phase: Phase, plot: Plot, typeface: Typeface) -> list[Mark]:
    """They are drawn from the left as the chart grows in. A line is broken where its series has no value."""
    lines, width = points_of(chart, phase, plot), LINE_WIDTHS * chart.line_width
    reached = plot.x(progress_of("smooth", phase.grown) * (1 + APPEARS_WITHIN)) if phase.grown < 1 else math.inf
    dot, slot = DOT_WIDTHS * chart.line_width, (plot.box[2] - plot.box[0]) / len(phase.after.labels)
    marks, values = list[Mark](), list[Mark]()
    for placed in lines:
        paint, own = placed[0][0].paint, list[Mark]()
        for stretch in filter(None, (_up_to(stretch, reached) for stretch in _unbroken(phase, placed))):
            if len(lines) == 1 and len(stretch) > 1:
                area = paths.polyline([(stretch[0][0], plot.y(0)), *stretch, (stretch[-1][0], plot.y(0))], closed=True)
                own.append(Shape((area,), fill=paint, fill_opacity=AREA_OPACITY, keeps_fill=True))
            own.append(Shape((paths.polyline(stretch),), stroke=paint, width=width))
        presence = max(datum.presence for datum, _ in placed)
        for number, (datum, point) in enumerate(placed):
            arrived = min((reached - point[0]) / (plot.x(APPEARS_WITHIN) - plot.box[0]), 1) * datum.presence
            is_last = number == len(placed) - 1
            if arrived > 0 and (is_last or slot >= LEAST_DOT_SPACING * dot):
                own.append(Shape((paths.polyline([point]),), stroke=paint, width=dot * arrived))
            if plot.value_em or (is_last and chart.values and len(lines) == 1):
                values += faded(_value(chart, placed, number, phase, plot, typeface), arrived**2 if arrived > 0 else 0)
        marks += faded(own, presence)
    return marks + values


def _unbroken(phase: Phase, placed: list[tuple[Datum, Point]]) -> list[list[Point]]:
    order = {label: number for number, label in enumerate(phase.after.labels)}
    stretches = [[placed[0][1]]]
    for (before, _), (datum, point) in pairwise(placed):
        if before.label in order and order.get(datum.label, 0) > order[before.label] + 1:
            stretches.append([])
        stretches[-1].append(point)
    return stretches


def _up_to(points: list[Point], x: float) -> list[Point]:
    kept = [point for point in points if point[0] <= x]
    if not kept or len(kept) == len(points):
        return kept
    last, following = kept[-1], points[len(kept)]
    return [*kept, paths.between(last, following, (x - last[0]) / (following[0] - last[0]))]


def _value(
    chart: ChartGraphic, placed: list[tuple[Datum, Point]], index: int, phase: Phase, plot: Plot, typeface: Typeface
) -> list[Mark]:
    """Over its point and away from a steep line, or under a point that is the bottom of a valley."""
    (datum, (x, y)), em = placed[index], plot.value_em or chart.style.font_size
    number, (ink, halo) = value_of(chart, phase.after, datum.value, typeface), panels.inks_on(chart.fill)
    half, gap = number.width_em * em / 2, VALUE_GAP_EM * em
    # How far the line rises within the label's width, to the left and to the right.
    neighbours = placed[max(index - 1, 0)][1], placed[min(index + 1, len(placed) - 1)][1]
    left, right = ((own[1] - y) * min(half / max(abs(own[0] - x), 1e-9), 1) for own in neighbours)
    if min(left, right) > gap / 2 and y - plot.box[1] > 1.6 * em:
        return list(number.marks((x, y - gap), em, ink, down=0, halo=halo))
    shift = min(max((max(left, 0) - max(right, 0)) / em, -0.8), 0.8) * half
    x = min(max(x + shift, plot.box[0] + half), plot.box[2] - half)
    return list(number.marks((x, y + gap), em, ink, down=1, halo=halo))
