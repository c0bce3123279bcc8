"""Boolean operations on areas, through Skia, to turn even-odd fills, subpaths and clip paths into plain polygons."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
import pathops

from stickstage.formats.figure.svg.outline import Contour
from stickstage.protocol.codec import Floats, Ints

Region = Any
"""A `pathops.Path`, which has no type stubs."""

Polygon = tuple[Floats, list[Floats]]
"""An outline and its holes."""

ROUND_CAP_TOLERANCE = 0.01


def clusters(contours: list[Contour]) -> Iterator[list[Contour]]:
    """Groups that cannot overlap. Skia's time grows with the square of the contours that it is given at once."""
    low = np.array([contour.points.min(axis=0) for contour in contours]).reshape(-1, 2)
    high = np.array([contour.points.max(axis=0) for contour in contours]).reshape(-1, 2)

    def split(members: Ints, axis: int) -> list[Ints]:
        members = members[np.argsort(low[members, axis], kind="stable")]
        gaps = low[members[1:], axis] > np.maximum.accumulate(high[members[:-1], axis])
        return np.split(members, np.flatnonzero(gaps) + 1)

    for column in split(np.arange(len(contours)), 0):
        for cell in split(column, 1):
            yield [contours[index] for index in np.sort(cell)]


def filled(contours: Iterable[Contour], rule: str) -> Region:
    region = _path(Contour(contour.points, True) for contour in contours)
    region.fillType = pathops.FillType.EVEN_ODD if rule == "evenodd" else pathops.FillType.WINDING
    return region


def stroked(contour: Contour, width: float) -> Region:
    region = _path([contour])
    region.stroke(width, pathops.LineCap.ROUND_CAP, pathops.LineJoin.ROUND_JOIN, 1)
    region.convertConicsToQuads(width * ROUND_CAP_TOLERANCE)
    return region


def union(regions: Iterable[Region]) -> Region:
    whole = pathops.Path()
    for region in regions:
        whole = _combine(whole, region, pathops.PathOp.UNION)
    return whole


def intersection(one: Region, other: Region) -> Region:
    return _combine(one, other, pathops.PathOp.INTERSECTION)


def difference(one: Region, other: Region) -> Region:
    return _combine(one, other, pathops.PathOp.DIFFERENCE)


def lies_within(region: Region, bounds: Region) -> bool:
    return not difference(region, bounds)


def polygons(region: Region) -> list[Polygon]:
    """Pieces that do not overlap, the largest first."""
    # After any operation no two contours cross, so each is a hole if the smallest one around it is not.
    contours = sorted(union([region]).contours, key=lambda contour: -contour.area)
    left, top, right, bottom = np.array([contour.bounds for contour in contours]).reshape(-1, 4).T
    pieces: dict[int, Polygon] = {}
    for index, contour in enumerate(contours):
        points = _points(contour)
        x, y = points[:2].mean(axis=0)  # A corner may touch another contour. The middle of an edge does not.
        larger = slice(index)
        near = np.flatnonzero((left[larger] <= x) & (x <= right[larger]) & (top[larger] <= y) & (y <= bottom[larger]))
        around = next((other for other in reversed(near.tolist()) if contours[other].contains((x, y))), None)
        if around in pieces:
            pieces[around][1].append(points)
        else:
            pieces[index] = points, []
    return list(pieces.values())


def _combine(one: Region, other: Region, operator: Any) -> Region:
    """Skia's two options are off, since the time of each grows with the square of the number of contours."""
    try:
        return pathops.op(one, other, operator, fix_winding=False, keep_starting_points=False)
    except pathops.PathOpsError as error:
        raise ValueError("the outline is too tangled") from error


def _path(contours: Iterable[Contour]) -> Region:
    path = pathops.Path()
    for points, closed in contours:
        first, *rest = points.tolist()
        path.moveTo(*first)
        for point in rest or [first]:
            path.lineTo(*point)
        if closed:
            path.close()
    return path


def _points(contour: Region) -> Floats:
    """The only curves are the short quadratics of a round cap or join, and their middles follow them closely enough."""
    points: list[Any] = []
    for verb, controls in contour:
        if verb == pathops.PathVerb.QUAD:
            points.append(np.average([points[-1], *controls], axis=0, weights=(1, 2, 1)))
        points += controls[-1:]
    return np.array(points[:-1] if points[0] == points[-1] else points, dtype=float)
