"""The slices of a pie, clockwise from the top, and their labels: beside it, or in a narrow chart under it."""

import math
from functools import lru_cache
from typing import NamedTuple

from stickstage.formats.graphics import panels, paths
from stickstage.formats.graphics.charts.blending import Datum, Phase, data_in, paper_of, value_text
from stickstage.formats.graphics.charts.headings import heading_of, legend_of
from stickstage.formats.graphics.drawing import Mark, Shape, faded, moved
from stickstage.formats.graphics.lettering.typesetting import Paragraph, Setting, shortened, typeset
from stickstage.formats.text.fonts.typefaces import Typeface
from stickstage.formats.text.wrapping import LEADING
from stickstage.protocol.easing import progress_of
from stickstage.protocol.scene.graphics import Align, ChartData, ChartGraphic
from stickstage.protocol.scene.values import Point

LEADER_EM = 1.0  # between the pie and a label
LABEL_SHARE = 0.25  # of the width, the most that a label takes
LEAST_RADIUS_SHARE = 0.15  # of the shorter side
MOST_NAME_ROWS = 2
STACKED_UP_TO = 8  # slices. With more, a label's number goes beside its name and not under it.
SEAM_WIDTHS = 1.2
MOST_IN_A_LEGEND = 6  # slices, since a theme may have no more colours
LEGEND_GAP_EM = 0.5
LEGEND_GAIN = 1.3  # the labels go in a legend only if that makes the pie this much larger


class Slice(NamedTuple):
    """From `start` it turns clockwise by `sweep`, in radians. It is that `share` of the whole."""

    datum: Datum
    start: float
    sweep: float
    share: float

    def point(self, disc: "Disc", radii: float) -> Point:
        """On the line through its middle."""
        angle, reach = self.start - self.sweep / 2, radii * disc.radius
        return disc.centre[0] + reach * math.cos(angle), disc.centre[1] + reach * math.sin(angle)


class Disc(NamedTuple):
    """With `has_legend`, the labels are under it."""

    centre: Point
    radius: float
    has_legend: bool = False


class _Label(NamedTuple):
    piece: Slice
    name: Paragraph
    number: Paragraph
    height: float


def slices_of(chart: ChartGraphic, phase: Phase) -> list[Slice]:
    data = sorted(data_in(chart, phase), key=lambda datum: datum.x)
    total, turn = sum(datum.value for datum in data) or 1.0, math.tau * progress_of("smooth", phase.grown)
    slices, start = [], math.pi / 2
    for datum in data:
        slices.append(Slice(datum, start, turn * datum.value / total, datum.value / total))
        start -= slices[-1].sweep
    return slices


def disc_of(chart: ChartGraphic, phase: Phase, typeface: Typeface) -> Disc:
    old, new = (_disc(chart, data, typeface) for data in phase[:2])
    return Disc(paths.between(old.centre, new.centre, phase.share), phase.mix(old.radius, new.radius), new.has_legend)


def pie_marks(chart: ChartGraphic, phase: Phase, typeface: Typeface) -> list[Mark]:
    (centre, radius, has_legend), slices = (disc := disc_of(chart, phase, typeface)), slices_of(chart, phase)
    marks, seams = list[Mark](), []
    for piece in (piece for piece in slices if piece.sweep > 0):
        pen = paths.Pen() if piece.sweep > math.tau - 1e-9 else paths.Pen().move_to(centre)
        marks.append(Shape(pen.arc(centre, radius, piece.start, -piece.sweep).close().contours, fill=piece.datum.paint))
        if piece.sweep * radius > 3 * SEAM_WIDTHS * chart.line_width:
            seams.append(paths.polyline([centre, piece._replace(sweep=0).point(disc, 1)]))
    if len(seams) > 1:
        marks.append(Shape(tuple(seams), stroke=paper_of(chart), width=SEAM_WIDTHS * chart.line_width))
    if has_legend:
        data = phase.after if phase.share > 0.5 else phase.before
        legend, height = _legend(chart, data, typeface)
        shown = moved(legend, (0, heading_of(chart, data, typeface).room[1] + height))
        return marks + faded(shown, phase.grown * abs(2 * phase.share - 1))
    # The labels wait in their places while the pie is swept out.
    labels = [_label(chart, phase.after, piece, typeface) for piece in slices_of(chart, phase._replace(grown=1.0))]
    for way in (1, -1):
        side = [own for own in labels if (own.piece.point(disc, 1)[0] >= centre[0]) == (way > 0) and own.piece.share]
        marks += _beside(chart, side, way, disc, phase, typeface)
    return marks


@lru_cache(maxsize=64)
def _disc(chart: ChartGraphic, data: ChartData, typeface: Typeface) -> Disc:
    """As large as leaves room for the labels."""
    (left, bottom, right, top), em = heading_of(chart, data, typeface).room, chart.style.font_size
    labels = (_label(chart, data, piece, typeface) for piece in slices_of(chart, Phase(data, data)))
    widest = max((_width_em(chart, data, own) for own in labels), default=0.0)
    radius = min((right - left) / 2 - (widest + LEADER_EM) * em, (top - bottom) / 2 - 0.2 * em)
    if len(data.labels) <= max(len(chart.colors), MOST_IN_A_LEGEND):
        legend_top = bottom + _legend(chart, data, typeface)[1] + LEGEND_GAP_EM * em
        if (over_legend := min(right - left, top - legend_top) / 2) > LEGEND_GAIN * radius:
            return Disc((0.0, (top + legend_top) / 2), over_legend, has_legend=True)
    return Disc((0.0, (top + bottom) / 2), max(radius, LEAST_RADIUS_SHARE * min(chart.size)))


@lru_cache(maxsize=64)
def _legend(chart: ChartGraphic, data: ChartData, typeface: Typeface) -> tuple[list[Mark], float]:
    left, _, right, _ = heading_of(chart, data, typeface).room
    slices = slices_of(chart, Phase(data, data))
    keys = [(f"{own.datum.label} {_number(chart, data, own)}", own.datum.paint) for own in slices]
    return legend_of(chart, keys, right - left, typeface)


def _number(chart: ChartGraphic, data: ChartData, piece: Slice) -> str:
    """Its percentage, or with a format its value."""
    if not chart.values:
        return ""
    percentage = "<1%" if 0 < piece.share < 0.005 else f"{piece.share:.0%}"
    return value_text(chart, data, piece.datum.value) if chart.format else percentage


def _is_stacked(data: ChartData) -> bool:
    return len(data.labels) <= STACKED_UP_TO


def _width_em(chart: ChartGraphic, data: ChartData, label: _Label) -> float:
    widths = label.name.width_em, label.number.width_em
    return max(widths) if _is_stacked(data) else sum(widths) + 0.3 * chart.values


def _label(chart: ChartGraphic, data: ChartData, piece: Slice, typeface: Typeface) -> _Label:
    em, setting = chart.style.font_size, Setting(typeface)
    number = typeset(_number(chart, data, piece), Setting(typeface, tabular=True))
    limit_em = max(LABEL_SHARE * chart.size[0] / em, 3)
    if not _is_stacked(data):
        return _Label(piece, shortened(piece.datum.label, setting, max(limit_em - 1.5, 3)), number, LEADING * em)
    longest_word = max((typeset(word, setting).width_em for word in piece.datum.label.split()), default=0.0)
    name = typeset(piece.datum.label, setting, min(max(limit_em, longest_word + 0.01), 1.3 * limit_em))
    name = name if len(name.rows) <= MOST_NAME_ROWS else shortened(piece.datum.label, setting, limit_em)
    return _Label(piece, name, number, (name.height_em + number.height_em + 0.1) * em)


def _beside(
    chart: ChartGraphic, labels: list[_Label], way: int, disc: Disc, phase: Phase, typeface: Typeface
) -> list[Mark]:
    """The labels on the right, or for a `way` of -1 the left, each with a line to its slice, as room allows."""
    (_, bottom, _, top), em = heading_of(chart, phase.after, typeface).room, chart.style.font_size
    labels = sorted(labels, key=lambda own: -own.piece.share)
    while sum(own.height for own in labels) > top - bottom:
        labels.pop()
    labels.sort(key=lambda own: -own.piece.point(disc, 1)[1])
    reach = disc.radius + LEADER_EM * em
    ys = _spread(
        [own.piece.point(disc, reach / disc.radius)[1] for own in labels], [own.height for own in labels], bottom, top
    )
    leaders, words, ink = list[Mark](), list[Mark](), panels.inks_on(chart.fill).ink
    for label, y in zip(labels, ys, strict=True):
        nearest_y = max(abs(y - disc.centre[1]) - label.height / 2, 0)  # of its edges, to the pie's middle
        clear = max(math.sqrt(max(reach**2 - nearest_y**2, 0)), abs(label.piece.point(disc, 1)[0]) + LEADER_EM * em / 2)
        x, swept = way * clear, progress_of("smooth", phase.grown) * math.tau
        passed = swept - (math.pi / 2 - label.piece.start + label.piece.sweep / 2)
        presence = label.piece.datum.presence**2 * (min(passed / (label.piece.sweep / 2), 1) if phase.grown < 1 else 1)
        leader = paths.polyline([label.piece.point(disc, 1 + 0.2 * em / disc.radius), (x - way * 0.25 * em, y)])
        leaders += faded([Shape((leader,), stroke="muted", width=0.5 * chart.line_width)], presence)
        name_at, number_at = _places(label, (x, y), way, em, stacked=_is_stacked(phase.after))
        align: Align = "left" if way > 0 else "right"
        words += faded(label.name.marks(name_at, em, ink, align=align), presence)
        words += faded(label.number.marks(number_at, em, "muted", align=align), presence)
    return leaders + words


def _places(label: _Label, at: Point, way: int, em: float, *, stacked: bool) -> tuple[Point, Point]:
    """Of its name and its number, whose ends nearest the pie are aligned on these."""
    x, y = at
    if stacked:
        return (x, y + label.number.height_em * em / 2), (x, y - label.name.height_em * em / 2)
    if way > 0:
        return at, (x + (label.name.width_em + 0.3) * em, y)
    return (x - (label.number.width_em + 0.3) * em, y), at


def _spread(wanted: list[float], heights: list[float], bottom: float, top: float) -> list[float]:
    """The middles of boxes that are stacked downwards without overlapping, as near as may be to those `wanted`."""
    ys, ceiling = [], top
    for y, height in zip(wanted, heights, strict=True):
        ys.append(min(y, ceiling - height / 2))
        ceiling = ys[-1] - height / 2
    floor = bottom
    for index in reversed(range(len(ys))):
        ys[index] = max(ys[index], floor + heights[index] / 2)
        floor = ys[index] + heights[index] / 2
    return ys
