"""A whole chart's drawing, where its parts are, and what of a solid one can be stood on."""

from collections.abc import Mapping
from functools import lru_cache
from itertools import pairwise

import numpy as np

from stickstage.formats.graphics.charts import bars, lines, pies, plots
from stickstage.formats.graphics.charts.blending import Phase, data_in, phase_of, places_of
from stickstage.formats.graphics.charts.headings import heading_of
from stickstage.formats.graphics.drawing import Drawing, faded
from stickstage.formats.text.fonts.typefaces import Typeface, typeface_or_usual
from stickstage.protocol.scene.graphics import PART_SEPARATOR, Change, ChartGraphic
from stickstage.protocol.scene.values import Box, Point

SLICE_MIDDLE, SLICE_HALF = 0.62, 0.12  # in radii: where a slice is pointed at, and the box round that
POINT_HALF_EM = 0.3
TREAD_M = 0.25  # a solid line is a flight of steps, each about so long


@lru_cache(maxsize=64)
def chart_drawing(chart: ChartGraphic, phase: Phase, typeface: Typeface) -> Drawing:
    old, new = (heading_of(chart, data, typeface).marks for data in phase[:2])
    marks = [mark for mark in new if mark in old]
    marks += faded([mark for mark in old if mark not in new], 1 - 2 * phase.share)
    marks += faded([mark for mark in new if mark not in old], 2 * phase.share - 1)
    if chart.kind == "pie":
        return Drawing((*marks, *pies.pie_marks(chart, phase, typeface)), main=0)
    plot = plots.plot_of(chart, phase, typeface)
    grid, labels = plots.grid_marks(chart, phase, typeface), plots.label_marks(chart, phase, typeface)
    if chart.kind == "bar":
        return Drawing((*marks, *grid, *bars.bar_marks(chart, phase, plot, typeface), *labels), main=0)
    return Drawing((*marks, *grid, *labels, *lines.line_marks(chart, phase, plot, typeface)), main=0)


@lru_cache(maxsize=64)
def part_boxes(chart: ChartGraphic, phase: Phase, typeface: Typeface) -> dict[str, Box]:
    """A bar, a point or the middle of a slice, by its label. Of several series, also each one, as in March.2024.

    A label that has no value is its empty place on the axis.
    """
    if chart.kind == "pie":
        disc, slices = pies.disc_of(chart, phase, typeface), pies.slices_of(chart, phase._replace(grown=1.0))
        placed = [(own.datum, _about(own.point(disc, SLICE_MIDDLE), SLICE_HALF * disc.radius)) for own in slices]
    elif chart.kind == "bar":
        plot = plots.plot_of(chart, phase, typeface)
        placed = [(datum, bars.bar_box(chart, datum, phase, plot)) for datum in data_in(chart, phase)]
    else:
        points = lines.points_of(chart, phase, plots.plot_of(chart, phase, typeface))
        placed = [(datum, _about(at, POINT_HALF_EM * chart.style.font_size)) for own in points for datum, at in own]
    boxes: dict[str, Box] = {}
    for datum, box in placed:
        left, bottom, right, top = boxes.get(datum.label, box)
        boxes[datum.label] = min(left, box[0]), min(bottom, box[1]), max(right, box[2]), max(top, box[3])
        if datum.series:
            boxes[f"{datum.label}{PART_SEPARATOR}{datum.series}"] = box
    return boxes if chart.kind == "pie" else _empty_places(chart, phase, typeface) | boxes


def _empty_places(chart: ChartGraphic, phase: Phase, typeface: Typeface) -> dict[str, Box]:
    plot, half = plots.plot_of(chart, phase, typeface), 0.5 / len(phase.after.labels)
    places, bottom = zip(phase.after.labels, places_of(chart, phase.after), strict=True), plot.box[1]
    return {label: (plot.x(x - half), bottom, plot.x(x + half), bottom) for label, x in places}


def solid_boxes(chart: ChartGraphic, change: Change | None, tick: float, assets: Mapping[str, bytes]) -> dict[str, Box]:
    """The blocks that stand in the terrain for it, each by a key that stays with it as the data changes.

    They reach down to its floor, and meet side by side, so that no foot goes between two.
    """
    phase, font = phase_of(chart, change, tick), typeface_or_usual(chart.style.font, assets)
    if chart.kind == "pie":
        return {"": _about(*pies.disc_of(chart, phase, font)[:2])}
    plot = plots.plot_of(chart, phase, font)
    left, bottom, right, _ = plot.box
    boxes = {"": (left, plot.floor, right, bottom)}
    if chart.kind == "line":
        xs, ys = zip(*(point for _, point in lines.points_of(chart, phase, plot)[0]), strict=True)
        edges = np.linspace(
            xs[0] - TREAD_M / 2, xs[-1] + TREAD_M / 2, max(round(chart.size[0] / TREAD_M), 2) + 1
        ).tolist()
        for number, (start, end) in enumerate(pairwise(edges)):
            boxes[str(number)] = start, plot.floor, end, float(np.interp((start + end) / 2, xs, ys))
        return boxes
    for datum in data_in(chart, phase):
        start, end = (round(plot.x(datum.x + datum.width * (share - 0.5)), 9) for share in datum.lane)
        key = f"{datum.label}{PART_SEPARATOR}{datum.series}" if len(phase.after.series) > 1 else datum.label
        boxes[f"{PART_SEPARATOR}{key}"] = start, plot.floor, end, bars.bar_box(chart, datum, phase, plot)[3]
    return boxes


def _about(point: Point, half: float) -> Box:
    return point[0] - half, point[1] - half, point[0] + half, point[1] + half
