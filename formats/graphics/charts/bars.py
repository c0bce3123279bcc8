"""The bars of a chart, and the values at their ends."""

from stickstage.formats.graphics import panels, paths
from stickstage.formats.graphics.charts.blending import Datum, Phase, data_in, grown, paper_of
from stickstage.formats.graphics.charts.plots import Plot, value_of
from stickstage.formats.graphics.drawing import Mark, Shape, faded
from stickstage.formats.text.fonts.typefaces import Typeface
from stickstage.formats.text.wrapping import LEADING
from stickstage.protocol.scene.graphics import ChartGraphic
from stickstage.protocol.scene.values import Box

# Of a label's place, what its bars take up together. Those of a solid chart nearly meet, to be stepped across.
FILLED, FILLED_BY_SEVERAL, FILLED_IF_SOLID = 0.66, 0.8, 0.96
LANE_FILLED = 0.92  # by one of several
WIDEST_EM = 5.0
CORNER_EM, CORNER_WIDTHS = 0.22, 0.2
VALUE_GAP_EM = 0.08


def bar_box(chart: ChartGraphic, datum: Datum, phase: Phase, plot: Plot) -> Box:
    """From the line of zero to its value, as far as it has grown."""
    place, lane = datum.width * (plot.box[2] - plot.box[0]), datum.lane[1] - datum.lane[0]
    if chart.solid:
        whole, width = place, FILLED_IF_SOLID * place * lane
    else:
        whole = min((FILLED if lane == 1 else FILLED_BY_SEVERAL) * place, WIDEST_EM * chart.style.font_size / lane)
        width = whole * lane * (1 if lane == 1 else LANE_FILLED)
    x = plot.x(datum.x) + whole * (sum(datum.lane) - 1) / 2
    zero = plot.y(0)
    end = zero + (plot.y(datum.value) - zero) * grown(datum, phase)
    return x - width / 2, min(zero, end), x + width / 2, max(zero, end)


def bar_marks(chart: ChartGraphic, phase: Phase, plot: Plot, typeface: Typeface) -> list[Mark]:
    bars, values = list[Mark](), list[Mark]()
    for datum in data_in(chart, phase):
        left, bottom, right, top = box = bar_box(chart, datum, phase, plot)
        corner = min(CORNER_EM * chart.style.font_size, CORNER_WIDTHS * (right - left)) * (0.3 if chart.solid else 1)
        if top > bottom:
            outline = paths.rectangle(box, *((corner, 0) if datum.value > 0 else (0, corner)))
            bars.append(Shape((outline,), fill=datum.paint))
        if plot.value_em:
            share = grown(datum, phase)
            values += faded(
                _value(chart, datum._replace(value=datum.value * share), box, phase, plot, typeface),
                min(3 * share, 1) * datum.presence**2,
            )
    return bars + values


def _value(chart: ChartGraphic, datum: Datum, box: Box, phase: Phase, plot: Plot, typeface: Typeface) -> list[Mark]:
    """Beyond the bar's end. On a solid chart it is within the bar as far as it can be, where no feet cover it."""
    (left, bottom, right, top), em = box, plot.value_em
    number, x = value_of(chart, phase.after, datum.value, typeface), (left + right) / 2
    ink, halo = panels.inks_on(chart.fill).ink, paper_of(chart)  # which breaks a grid line behind it
    if datum.value < 0:
        return list(number.marks((x, bottom - VALUE_GAP_EM * em), em, ink, down=0, halo=halo))
    if chart.solid and top - bottom > (LEADING + 0.3) * em:
        return list(number.marks((x, top - 0.15 * em), em, "paper", down=0, halo=datum.paint))
    return list(number.marks((x, top + VALUE_GAP_EM * em), em, ink, down=1, halo=halo))
