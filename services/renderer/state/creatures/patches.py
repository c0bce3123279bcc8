"""Cuts markings and sheets into triangles that are small enough to follow a curved or a bending surface."""

import math
from collections.abc import Callable
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from stickstage.kinematics.mounting import lumps
from stickstage.kinematics.mounting.lumps import Surface
from stickstage.protocol.codec import Floats, Ints, Mask
from stickstage.protocol.creature_looks import Lump, Marking
from stickstage.services.renderer.gl.polygons import Region, UntangleError, anticlockwise, area, is_tangle
from stickstage.services.renderer.gl.thinning import thinned

TOLERANCE_PX = 0.45  # by which a triangle's edge may leave the surface
OUTLINE_TOLERANCE_PX = 0.25
SHORTEST_EDGE_PX = 1.5
THINNEST_PX = 0.5  # a marking that is finer is left out
LONGEST_EDGE = 1.5  # in radii of the lump
BENDING_EDGE_PX = 3.0  # an edge of n * n of these is cut in n, on a part that bends
ROUNDS = 7  # of halving
MOST_TRIANGLES = 1500  # after which a patch is refined no further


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
    outlines = _line_outlines(marking, level) if marking.radii else [marking.points]
    corners, triangles = _triangulated(outlines, marking.holes, level)
    longest = LONGEST_EDGE * lump.balls[:, 3].max() if len(lump.balls) else _bending_edge(corners, level)

    def is_coarse(starts: Floats, ends: Floats) -> Mask:
        on_surface = lumps.cast_onto(
            lump, np.concatenate([starts, ends, (starts + ends) / 2]), marking.axis, marking.end
        )
        start, end, middle = np.split(on_surface.points, 3)
        chord = np.maximum(np.linalg.norm(end - start, axis=1), lumps.TINY)
        sag = np.linalg.norm(np.cross(middle - start, end - start), axis=1) / chord
        coarse: Mask = (sag * level > TOLERANCE_PX) | (chord > longest)
        return coarse & (chord * level > SHORTEST_EDGE_PX)

    corners, triangles = _refined(corners, triangles, is_coarse)
    return Patch(lumps.cast_onto(lump, corners, marking.axis, marking.end), triangles)


def sheet_patch(sheet: list[Floats], level: int, *, bends: bool) -> Patch:
    axis = lumps.thinnest_axis(sheet[0])
    outline, *holes = (np.delete(ring, axis, axis=1) for ring in sheet)
    corners, triangles = _triangulated([outline], holes, level)
    nearest = np.linalg.norm(corners[:, None] - outline, axis=2).argmin(axis=1)
    corners = np.insert(corners, axis, sheet[0][nearest, axis], axis=1)
    if bends:
        longest = _bending_edge(corners, level)
        corners, triangles = _refined(corners, triangles, lambda a, b: np.linalg.norm(b - a, axis=1) > longest)
    return Patch(Surface(corners, np.zeros(len(corners)), np.zeros_like(corners)), triangles)


def _bending_edge(corners: Floats, level: int) -> float:
    size = float(np.ptp(corners, axis=0).max()) if len(corners) else 0.0
    return math.sqrt(size * BENDING_EDGE_PX / level) * 2


def _line_outlines(marking: Marking, level: int) -> list[Floats]:
    """One round each stretch of a line, from the circle at one of its points to that at the next."""
    sides = max(math.ceil(math.pi * math.sqrt(max(marking.radii) * level / OUTLINE_TOLERANCE_PX / 2)), 4)
    angles = np.arange(sides) * (2 * math.pi / sides)
    ways, circles = np.column_stack([np.cos(angles), np.sin(angles)]), np.column_stack([marking.points, marking.radii])
    outlines = []
    for one, other in pairwise(circles if len(circles) > 1 else circles[[0, 0]]):
        is_further = ways @ other[:2] + other[2] > ways @ one[:2] + one[2]
        # Where the outline passes from one circle to the other, it has a point on both.
        owners = np.where(np.column_stack([np.roll(is_further, 1), is_further])[..., None], other, one)
        outlines.append((owners[..., :2] + owners[..., 2:] * ways[:, None]).reshape(-1, 2))
    return outlines


def _triangulated(outlines: list[Floats], holes: list[Floats], level: int) -> tuple[Floats, Ints]:
    """The corners, and triangles that all run anticlockwise. There are none for what is too fine or too tangled."""
    outlines, holes = (
        [anticlockwise(thinned(ring, OUTLINE_TOLERANCE_PX / level)) for ring in rings] for rings in (outlines, holes)
    )
    triangles = np.empty((0, 3, 2))
    with suppress(UntangleError):
        rings = [] if is_tangle([*outlines, *holes]) else Region.enclosed(outlines, holes).rings
        rings = [ring for own in rings if len(ring := thinned(own, OUTLINE_TOLERANCE_PX / level)) > 2]
        if rings and sum(map(area, rings)) * level > THINNEST_PX * np.ptp(np.concatenate(rings), axis=0).max():
            triangles = Region.of(rings).triangles
    triangles = np.array([anticlockwise(triangle) for triangle in triangles]).reshape(-1, 2)
    corners, indices = np.unique(triangles, axis=0, return_inverse=True)
    return corners, indices.reshape(-1, 3)


def _refined(corners: Floats, triangles: Ints, is_coarse: Callable[[Floats, Floats], Mask]) -> tuple[Floats, Ints]:
    """Halves each edge that is too coarse, in both of its triangles, until none is."""
    judged: set[tuple[int, int]] = set()
    faces: list[list[int]] = triangles.tolist()
    for _ in range(ROUNDS):
        edges = sorted({(min(a, b), max(a, b)) for face in faces for a, b in pairwise([*face, face[0]])} - judged)
        if not edges or len(faces) > MOST_TRIANGLES:
            break
        judged.update(edges)
        starts, ends = corners[np.array(edges).T]
        (coarse,) = is_coarse(starts, ends).nonzero()
        coarse = coarse[np.argsort(-np.linalg.norm(ends - starts, axis=1)[coarse], kind="stable")]
        middles = {edges[edge]: len(corners) + number for number, edge in enumerate(coarse.tolist())}
        corners = np.concatenate([corners, (starts + ends)[coarse] / 2])
        faces = [piece for face in faces for piece in _split(face, middles)]
    return corners, np.array(faces, np.intp).reshape(-1, 3)


def _split(face: list[int], middles: dict[tuple[int, int], int]) -> list[list[int]]:
    """At each of its edges that has a middle, the lowest numbered first."""
    turns = [face[turn:] + face[:turn] for turn in range(3)]
    cuts = [(middles[key], a, b, c) for a, b, c in turns if (key := (min(a, b), max(a, b))) in middles]
    if not cuts:
        return [face]
    middle, a, b, c = min(cuts)
    return _split([a, middle, c], middles) + _split([middle, b, c], middles)
