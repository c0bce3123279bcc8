"""The terrain as one mass, with a surface line, a band of topsoil and pebbles that show the camera moving.

Only a patch around the camera is tessellated, about its own centre. That keeps float32 exact far from the origin, and
makes the cost of a frame independent of the terrain's size.
"""

import math
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from stickstage.kinematics.geometry.noise import noise
from stickstage.kinematics.terrain import Terrain
from stickstage.protocol.codec import Floats, Ints
from stickstage.protocol.scene.terrain import Solid
from stickstage.services.renderer.gl import mesh
from stickstage.services.renderer.gl.painter import MeshStore, Painter, upright
from stickstage.services.renderer.gl.palette import Palette
from stickstage.services.renderer.gl.polygons import MOST_POINTS, Region, UntangleError, without_repeats
from stickstage.services.renderer.gl.thinning import thinned
from stickstage.services.renderer.state.view import View

SURFACE_RADIUS_M = 0.009
TOPSOIL_M = 0.11

# How far the drawn surface may stray, as a share of the window's half side. The first is under a fifth of a pixel at
# 1080p. The others are for ground so rough that it would leave too many points.
TOLERANCES = (5e-5, 2e-4, 8e-4, 3e-3)

PEBBLE_CELL_M = np.array([0.8, 0.3])
PEBBLE_CHANCE = 0.5
PEBBLE_SCATTER = 0.7  # the share of its cell that one may lie in
PEBBLE_RADIUS_M = 0.014
PEBBLE_LONGEST_M = 0.16
PEBBLE_CLEARANCE_M = 0.2
PEBBLES_FADE_AT_SPAN_M = (20.0, 32.0)


class Window(NamedTuple):
    """A square on a fixed grid, so that a frame is the same whichever frames were drawn before it."""

    x: float
    y: float
    half_side: float

    @classmethod
    def around(cls, view: View) -> "Window":
        span = 2.0 ** math.ceil(math.log2(max(2 * view.half_extent_m.max(), 1.0)))
        x, y = (round(at / (span / 2)) * (span / 2) for at in view.centre.tolist())
        return cls(x, y, span)


class Patch:
    def __init__(self, terrain: Terrain, window: Window, palette: Palette) -> None:
        self.made_from = terrain, window, palette
        self.centre = np.array([window.x, window.y])
        outlines = _outlines([solid for solid in terrain.solids if not solid.is_prop], window)
        mass, topsoil = _regions(outlines)
        edges = [(ring, np.roll(ring, -1, axis=0)) for ring in mass.rings]
        radius = line_radius(palette)
        layers = [
            mesh.fill(mass.triangles, palette.ground),
            mesh.fill(topsoil.triangles, palette.topsoil),
            _pebbles(outlines, window) if palette.pebbles else mesh.join([]),
            mesh.fringes([] if is_blank(palette) else topsoil.rings, palette.topsoil),
            mesh.merged(mesh.join(mesh.strokes(a, b, radius, palette.surface) for a, b in edges)),
        ]
        primitives = mesh.join(layers)
        self.store = MeshStore(primitives)
        self.first_detail, self.first_edge = sum(map(len, layers[:2])), len(primitives) - len(layers[-1])
        self.low, self.high = (corner + self.centre for corner in mesh.bounds(primitives))
        self.low[self.first_edge :, 1] -= TOPSOIL_M  # an edge counts as seen if the topsoil under it is


class Survey(NamedTuple):
    """The ground in one view."""

    patch: Patch
    seen: Ints  # its primitives
    bedrock_px: int  # up to here it fills the picture's whole width


class Ground:
    def __init__(self, painter: Painter) -> None:
        self._painter = painter
        self._patch: Patch | None = None

    def survey(self, terrain: Terrain, view: View, palette: Palette) -> Survey:
        window = Window.around(view)
        if self._patch is None or self._patch.made_from != (terrain, window, palette):
            self._patch = Patch(terrain, window, palette)
        patch = self._patch
        seen = view.sees(patch.low, patch.high).nonzero()[0]
        # Below the lowest edge in view, the picture is all ground or all air.
        lowest_m = patch.low[seen[seen >= patch.first_edge], 1].min(initial=np.inf)
        top_px = min(max((lowest_m - view.centre[1]) * view.px_per_m + view.size[1] / 2, 0), view.size[1])
        solid = terrain.contains(view.centre - view.half_extent_m)
        return Survey(patch, seen, int(top_px) if solid else 0)

    def draw(self, survey: Survey, view: View, palette: Palette, *, filled: bool = True) -> None:
        patch, seen, bedrock_px = survey
        opacity = float(np.interp(2 * view.half_extent_m.max(), PEBBLES_FADE_AT_SPAN_M, (1, 0)))
        placement = upright(view.to_px(patch.centre), view.px_per_m, tint=(*palette.pebble[:3], opacity))
        if filled:
            self._painter.fill_rows(palette.ground, 0, bedrock_px)
            self._painter.flood(patch.store, placement, seen[seen < patch.first_detail], above_px=bedrock_px)
        self._painter.paint(patch.store, placement, seen[seen >= patch.first_detail])


def line_radius(palette: Palette) -> float:
    """Of the line along the surface, in metres."""
    return palette.theme.line_width / 2 if palette.is_outlined else SURFACE_RADIUS_M


def is_blank(palette: Palette) -> bool:
    """Whether the ground is only lines on the page, which need not be filled in unless something is behind it."""
    return palette.is_outlined and math.dist(palette.ground, palette.paper) < 1e-6


@lru_cache(maxsize=1)
def edges_in(terrain: Terrain, window: Window) -> Floats:
    """(edge, end, xy) of the mass, on the stage. Each has the inside on its left."""
    mass, _ = _regions(_outlines([solid for solid in terrain.solids if not solid.is_prop], window))
    edges = [np.stack([ring, np.roll(ring, -1, axis=0)], axis=1) for ring in mass.rings]
    on_stage: Floats = np.concatenate([np.empty((0, 2, 2)), *edges]) + np.array([window.x, window.y])
    return on_stage


def _outlines(solids: list[Solid], window: Window) -> list[Floats]:
    """Each solid's top from left to right, then its two lower corners, from the window's centre."""
    clipped = [outline for solid in solids if (outline := _clip(solid, window)) is not None]
    for tolerance in TOLERANCES:
        outlines = [np.concatenate([thinned(ring[:-2], tolerance * window.half_side), ring[-2:]]) for ring in clipped]
        if sum(map(len, outlines)) <= MOST_POINTS:
            break
    return outlines


def _regions(outlines: list[Floats]) -> tuple[Region, Region]:
    """The whole mass, and the topsoil."""
    if sum(map(len, outlines)) <= MOST_POINTS:
        with suppress(UntangleError):
            lowered = [ring - (0, TOPSOIL_M) for ring in outlines]
            return Region.enclosed(outlines), Region.enclosed(outlines, less=lowered)
    # Each solid on its own, which shows where they overlap.
    return Region.of([without_repeats(ring[::-1]) for ring in outlines]), Region.of([])


def _clip(solid: Solid, window: Window) -> Floats | None:
    (left, _), (right, _), reach = solid.top[0], solid.top[-1], window.half_side
    if left >= window.x + reach or right <= window.x - reach or solid.bottom >= window.y + reach:
        return None
    x, y = (np.array(solid.top) - (window.x, window.y)).T
    ends = np.array([-reach, reach])
    cuts, inside = np.column_stack([ends, np.interp(ends, x, y)]), np.abs(x) <= reach
    top = np.concatenate([cuts[:1][x[:1] < -reach], np.column_stack([x, y])[inside], cuts[1:][x[-1:] > reach]])
    if top[:, 1].max() <= -reach:
        return None
    bottom = max(solid.bottom - window.y, min(-reach, top[:, 1].min() - 1))
    return np.concatenate([top, [(top[-1, 0], bottom), (top[0, 0], bottom)]])


def _pebbles(outlines: list[Floats], window: Window) -> Floats:
    if window.half_side > PEBBLES_FADE_AT_SPAN_M[1]:
        return mesh.join([])
    centre = np.array([window.x, window.y])
    low, high = np.floor((centre + np.array([[-1], [1]]) * window.half_side) / PEBBLE_CELL_M).astype(int)
    cells = np.mgrid[low[0] : high[0], low[1] : high[1]].reshape(2, -1).T
    chance, across, up, length = noise(*cells.T, np.arange(4)[:, None])
    points = (cells + np.column_stack([across, up]) * PEBBLE_SCATTER) * PEBBLE_CELL_M - centre
    chosen = np.flatnonzero(chance < PEBBLE_CHANCE)
    chosen = chosen[np.argsort(points[chosen, 0])]
    points, length = points[chosen], length[chosen]

    buried = np.zeros(len(points), bool)
    for outline in outlines:
        (x, y), bottom = outline[:-2].T, outline[-1, 1]
        span = slice(*np.searchsorted(points[:, 0], [x[0] + PEBBLE_CLEARANCE_M, x[-1] - PEBBLE_CLEARANCE_M]))
        surface = np.interp(points[span, :1] + np.array([-1, 0, 1]) * PEBBLE_CLEARANCE_M, x, y).min(axis=1)
        buried[span] |= (points[span, 1] < surface - PEBBLE_CLEARANCE_M) & (points[span, 1] > bottom + TOPSOIL_M)
    half = np.outer(length[buried] ** 2 * PEBBLE_LONGEST_M / 2, (1, 0))
    return mesh.strokes(points[buried] - half, points[buried] + half, PEBBLE_RADIUS_M, None)
