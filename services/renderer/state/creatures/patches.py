"""Cuts markings and sheets into triangles that are small enough to follow a curved or a bending surface."""

import math
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from stickstage.kinematics.mounting import lumps
from stickstage.kinematics.mounting.lumps import Surface
from stickstage.protocol.codec import Floats, Ints
from stickstage.protocol.creature_looks import Lump, Marking
from stickstage.services.renderer.gl.polygons import Region, UntangleError, anticlockwise, area, is_tangle
from stickstage.services.renderer.gl.thinning import thinned
from stickstage.services.renderer.state.creatures.triangles import refined
from stickstage.services.renderer.state.part_meshes import CROWD_HEIGHT_PX

TOLERANCE_PX = 0.7  # by which a triangle's edge may leave the surface
TOLERANCE_RADII = 0.006  # or this, on a lump that is large in the picture
OUTLINE_TOLERANCE_PX = 0.25
THINNEST_PX = 0.5  # a marking that is finer is left out
LONGEST_EDGE = 2.0  # in radii of the lump
SHORTEST_EDGE_PX = 3.0
CREASE_EDGE = 0.9  # of the edge that suits its lump. None is cut shorter, even across a crease.
CROWD_COARSENESS = 2.0  # times every tolerance, for one of a crowd
BENDING_EDGE_PX = 12.0  # a sheet of n * n of these across has edges of an nth of that, on a part that bends


class Patch(NamedTuple):
    """`triangles` is (triangle, corner), among the points of the `surface`."""

    surface: Surface
    triangles: Ints

    def neighbours(self) -> Ints:
        """(triangle, corner): the one across the edge from that corner to the next, or -1."""
        edges = [edge for a, b, c in self.triangles.tolist() for edge in ((a, b), (b, c), (c, a))]
        owners = {edge: index // 3 for index, edge in enumerate(edges)}
        return np.array([owners.get((b, a), -1) for a, b in edges], np.intp).reshape(-1, 3)


def marking_patch(lump: Lump, marking: Marking, level: int) -> Patch:
    """For a creature that is `level` pixels tall."""
    pixel, radius = _pixel_at(level), float(np.median(lump.balls[:, 3])) if lump.links else 0.0
    outlines = [marking.points]
    if marking.radii:
        circles = thinned(np.column_stack([marking.points, marking.radii]), OUTLINE_TOLERANCE_PX * pixel)
        outlines = _round_links(circles, list(pairwise(range(len(circles)))) or [(0, 0)], pixel)
    corners, triangles = _triangulated(outlines, marking.holes, pixel, _silhouette(lump, marking, pixel))

    def lift(points: Floats) -> Floats:
        return lumps.cast_onto(lump, points, marking.axis, marking.end).points

    tolerance = max(TOLERANCE_PX * pixel, TOLERANCE_RADII * radius)
    if len(triangles):
        longest = max(LONGEST_EDGE * radius or _bending_edge(corners, pixel), SHORTEST_EDGE_PX * pixel)
        on_a_ball = math.sqrt(8 * radius * tolerance)  # the chord that strays by the tolerance
        shortest = min(max(CREASE_EDGE * on_a_ball, SHORTEST_EDGE_PX * pixel), longest)
        corners, triangles = refined(corners, triangles, lift, tolerance, (shortest, longest))
    surface = lumps.cast_onto(lump, corners, marking.axis, marking.end)
    # The corners stand a little proud, so that no edge sinks far enough to show the lump along its rim.
    return Patch(surface._replace(radii=surface.radii + tolerance / 2 * (surface.radii > 0)), triangles)


def sheet_patch(sheet: list[Floats], level: int, *, bends: bool) -> Patch:
    axis = lumps.thinnest_axis(sheet[0])
    outline, *holes = (np.delete(ring, axis, axis=1) for ring in sheet)
    corners, triangles = _triangulated([outline], holes, _pixel_at(level), [])

    def lift(points: Floats) -> Floats:
        """Between the points of its outline, a sheet is stretched like a membrane."""
        weights = 1 / (np.linalg.norm(points[:, None] - outline, axis=2) ** 2 + lumps.TINY)
        return np.insert(points, axis, weights @ sheet[0][:, axis] / weights.sum(axis=1), axis=1)

    if bends and len(triangles):
        longest = _bending_edge(corners, _pixel_at(level))
        corners, triangles = refined(corners, triangles, lift, longest / 4, (longest / 2, longest))
    return Patch(Surface(lift(corners), np.zeros(len(corners)), np.zeros((len(corners), 3))), triangles)


def _pixel_at(level: int) -> float:
    return (CROWD_COARSENESS if level <= CROWD_HEIGHT_PX else 1.0) / level


def _bending_edge(corners: Floats, pixel: float) -> float:
    return math.sqrt(float(np.ptp(corners, axis=0).max()) * BENDING_EDGE_PX * pixel)


def _silhouette(lump: Lump, marking: Marking, pixel: float) -> list[Floats]:
    """Outlines that lie just outside the lump, as it is seen from where the marking is cast."""
    circles = lump.balls[:, [*marking.plane, 3]] + (0, 0, 3 * OUTLINE_TOLERANCE_PX * pixel)
    return _round_links(circles, lump.links, pixel) + [ring[:, marking.plane] for ring in lump.sheet[:1]]


def _round_links(circles: Floats, links: list[tuple[int, int]], pixel: float) -> list[Floats]:
    """An outline round each pair of circles, which are (circle, xy and radius)."""
    sides = max(math.ceil(math.pi * math.sqrt(circles[:, 2].max(initial=0) / pixel / OUTLINE_TOLERANCE_PX / 2)), 6)
    angles = np.arange(sides) * (2 * math.pi / sides)
    ways, outlines = np.column_stack([np.cos(angles), np.sin(angles)]), []
    for one, other in (circles[list(link)] for link in links):
        is_further = ways @ other[:2] + other[2] > ways @ one[:2] + one[2]
        # Where the outline passes from one circle to the other, it has a point on both.
        owners = np.where(np.column_stack([np.roll(is_further, 1), is_further])[..., None], other, one)
        outlines.append((owners[..., :2] + owners[..., 2:] * ways[:, None]).reshape(-1, 2))
    return outlines


def _triangulated(
    outlines: list[Floats], holes: list[Floats], pixel: float, within: list[Floats]
) -> tuple[Floats, Ints]:
    """The corners, and triangles that all run anticlockwise. There are none for what is too fine or too tangled.

    With any outlines `within`, what lies outside them all is cut off.
    """
    tolerance, triangles = OUTLINE_TOLERANCE_PX * pixel, np.empty((0, 3, 2))
    outlines, holes = ([anticlockwise(thinned(ring, tolerance)) for ring in rings] for rings in (outlines, holes))
    with suppress(UntangleError):
        rings = [] if is_tangle([*outlines, *holes]) else Region.enclosed(outlines, holes, within).rings
        rings = [ring for own in rings if len(ring := thinned(own, tolerance)) > 2]
        if rings and sum(map(area, rings)) > THINNEST_PX * pixel * np.ptp(np.concatenate(rings), axis=0).max():
            triangles = Region.of(rings).triangles
    repeated = np.array([anticlockwise(triangle) for triangle in triangles]).reshape(-1, 2)
    corners, indices = np.unique(repeated, axis=0, return_inverse=True)
    return corners, indices.reshape(-1, 3)
