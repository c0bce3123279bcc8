"""Sharing out the top of a prop among those that are put on it. Lengths are in metres, and a span is two values of x.

Things stand side by side, wholly on the top if they can, or else with their middles over it. What is left over goes on
top of the others.
"""

from itertools import accumulate

import numpy as np

from stickstage.protocol.codec import Floats, Ints
from stickstage.protocol.scene.values import Point

GAP_M = 0.05  # between neighbours, where there is room for it
RESTING_M = 0.02  # a thing that is this near above another stands on it
_SLACK_M = 1e-9

Span = tuple[float, float]


def lay_out(top: Span, sizes: Floats, given: list[float | None]) -> Floats:
    """For things of these widths and heights, the x of each one's middle and how far its underside is above the top.

    Those whose x is `given` stay there. The others stand in their order, in the middle of the room that is left.
    """
    (widths, heights), placed = sizes.T, np.array([x is not None for x in given])
    places = np.column_stack([[x or 0.0 for x in given], np.zeros(len(given))])
    taken = [(x - width / 2, x + width / 2) for x, width in zip(given, widths.tolist(), strict=True) if x is not None]
    while not placed.all():
        for index, x in _row(top, taken, np.flatnonzero(~placed), widths).items():
            under = placed & (np.abs(places[:, 0] - x) < (widths + widths[index]) / 2 - _SLACK_M)
            places[index], placed[index] = (x, (places[:, 1] + heights)[under].max(initial=0)), True
        taken = []
    return places


def nearest_room(top: Span, level: float, size: Point, near: float, others: Floats) -> Point:
    """Where one more thing goes on a top at the height `level`: the middle of its underside, as near as can be to x.

    `others` holds the left, bottom, right and top of whatever may be standing there already.
    """
    (low, high), half = top, size[0] / 2
    others = others[(others[:, 1] > level - RESTING_M) & (others[:, 0] < high + half) & (others[:, 2] > low - half)]
    beside = [side for gap in (GAP_M, 0) for side in (others[:, 0] - half - gap, others[:, 2] + half + gap)]
    x = np.concatenate([[near], *beside])
    crowded = np.arange(len(x)) > 2 * len(others)  # those that leave no gap
    y = np.full(len(x), level)
    for left, bottom, right, over in others[others[:, 1].argsort(kind="stable")].tolist():
        stands_here = (x + half > left + _SLACK_M) & (x - half < right - _SLACK_M) & (bottom < y + RESTING_M)
        y = np.where(stands_here, np.maximum(y, over), y)
    off_centre = np.abs(x - (low + high) / 2)
    falls_off = off_centre > (high - low) / 2 + _SLACK_M
    overhangs = off_centre > max((high - low) / 2 - half, 0) + _SLACK_M
    best = np.lexsort((np.abs(x - near), crowded, overhangs, y, falls_off))[0]  # by the last of these first
    return float(x[best]), float(y[best])


def _row(top: Span, taken: list[Span], waiting: Ints, widths: Floats) -> dict[int, float]:
    """The x of each of the first few that are waiting: as many as go side by side, and one if nothing is `taken`."""
    row = _fill(_free_spans(top, taken), waiting, widths)
    if len(row) < len(waiting):
        overhang = float(widths[waiting].min()) / 2
        wider = _fill(_free_spans((top[0] - overhang, top[1] + overhang), taken), waiting, widths)
        row = max(row, wider, key=len)
    return row or ({} if taken else {int(waiting[0]): (top[0] + top[1]) / 2})


def _free_spans(top: Span, taken: list[Span]) -> list[Span]:
    """The widest first."""
    taken = sorted(taken)
    starts = accumulate([top[0], *(end for _, end in taken)], max)
    ends = [*(min(start, top[1]) for start, _ in taken), top[1]]
    return sorted(zip(starts, ends, strict=True), key=lambda span: span[0] - span[1])


def _fill(spans: list[Span], waiting: Ints, widths: Floats) -> dict[int, float]:
    row: dict[int, float] = {}
    for low, high in spans:
        fitting = waiting[widths[waiting] <= high - low + _SLACK_M]
        fitting = fitting[widths[fitting].cumsum() <= high - low + _SLACK_M]
        if not len(fitting):
            break
        spare = high - low - widths[fitting].sum()
        gap = min(GAP_M, spare / (len(fitting) + 1))
        ends = (widths[fitting] + gap).cumsum() - gap
        middles = (low + high - ends[-1]) / 2 + ends - widths[fitting] / 2
        row |= zip(fitting.tolist(), middles.tolist(), strict=True)
        waiting = waiting[~np.isin(waiting, fitting)]
    return row
