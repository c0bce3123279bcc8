"""The top and the sides of the terrain as they recede. A stage on which nothing has a depth has no floor."""

from typing import NamedTuple

import numpy as np

from stickstage.kinematics.geometry.curves import clamp, lerp
from stickstage.kinematics.geometry.noise import noise
from stickstage.kinematics.geometry.plane import length, quarter_turn, vector
from stickstage.kinematics.terrain import Terrain
from stickstage.protocol.codec import Floats, Ints, Mask
from stickstage.protocol.columns import DEPTH
from stickstage.services.renderer.flat.scenery.ground import Window, edges_in, line_radius
from stickstage.services.renderer.gl import mesh
from stickstage.services.renderer.gl.painter import Painter
from stickstage.services.renderer.gl.palette import WHITE, Palette, blend
from stickstage.services.renderer.state.moment import Moment
from stickstage.services.renderer.state.view import View

BEFORE_M, BEHIND_M = 0.55, 1.1  # how far it reaches past the nearest depth that is planned, and the deepest
CLEARANCE_M = 0.3  # and past whatever goes further than that
GROWTH = 4.0  # those margins are at most this many times the depth in use, so that a floor grows from nothing
NEAREST_SHARE = 0.6  # of the way to the eye, that it may come
LIGHTENING = 0.09  # of a level top
CORNER_RADIANS = 0.4

MARK_CELL_M = np.array([0.9, 0.55])  # across, and in depth
MARK_CHANCE = 0.4
MARK_LENGTH_M, MARK_RADIUS_M = (0.04, 0.2), 0.007
MOST_MARKS = 4000


class Floor(NamedTuple):
    """The depths of its front edge and its back edge."""

    front: float
    back: float

    @classmethod
    def of(cls, moment: Moment, view: View) -> "Floor":
        """It has room for all that the scene plans, so that it keeps still, and for all that is on the stage now."""
        actors = np.delete(moment[DEPTH], [*moment.off_stage, *moment.within])
        props = moment.props.back_to_front[moment.prop_poses.holder[moment.props.back_to_front] < 0]
        present = np.concatenate([[0.0], actors, moment.prop_poses.depth[props]])
        planned = cls._around(*moment.settings.depths, BEFORE_M, BEHIND_M)
        needed = cls._around(float(present.min()), float(present.max()), CLEARANCE_M, CLEARANCE_M)
        front = max(min(planned.front, needed.front), -NEAREST_SHARE * view.perspective.distance)
        return cls(front, max(planned.back, needed.back))

    @classmethod
    def _around(cls, least: float, greatest: float, before: float, behind: float) -> "Floor":
        margin = GROWTH * (greatest - least)
        return cls(least - min(margin, before), greatest + min(margin, behind))

    @property
    def recedes(self) -> bool:
        return self.back > self.front


def draw_floor(painter: Painter, terrain: Terrain, floor: Floor, view: View, palette: Palette) -> None:
    """Before the ground's cut face, which covers it. Faces far from the vanishing point go first, being furthest."""
    edges, eye = edges_in(terrain, Window.around(view.at_depth(floor.back))), view.perspective.vanishing_point
    outward = -quarter_turn(edges[:, 1] - edges[:, 0])
    corners = np.concatenate([view.to_px(edges, floor.front), view.to_px(edges[:, ::-1], floor.back)], axis=1)
    seen = (corners.max(axis=1) > 0).all(axis=1) & (corners.min(axis=1) < view.size).all(axis=1)
    faces_eye = np.vecdot(outward, eye - edges[:, 0]) > 0
    (faces,) = (seen & faces_eye).nonzero()
    faces = faces[np.argsort(-_distances(edges[faces], eye), kind="stable")]

    level = clamp(outward[faces, 1] / length(outward[faces]), 0, 1)[:, None] ** 2
    strength = palette.theme.fill if palette.is_outlined else 1.0
    colors = lerp(
        np.array(blend(palette.topsoil, palette.surface, 0.3 * strength)),
        np.array(blend(palette.ground, WHITE, LIGHTENING * strength)),
        level,
    )
    quads, radius_px = corners[faces], line_radius(palette) * float(view.px_per_m_at(floor.back)) / 2
    halves = [mesh.fill(quads[:, corners], None) for corners in ([0, 1, 2], [0, 2, 3])]
    sides = [mesh.strokes(quads[:, start], quads[:, end], 0.0, None) for start, end in ((1, 2), (3, 0))]
    for primitives in (*halves, *sides):
        primitives[:, mesh.COLOR], primitives[:, mesh.TINTED], primitives[:, mesh.STARTS_SHAPE] = colors, 0, 1
    # Where the next face is turned away, a line sets this one off from the floor beyond it.
    line, hidden = blend(palette.ground, palette.surface, 0.8 if palette.is_outlined else 0.55), edges[~faces_eye]
    for side, own, theirs in zip(sides, (1, 0), (0, 1), strict=True):
        is_brink = np.isin(edges[faces, own] @ (1, 1j), hidden[:, theirs] @ (1, 1j))
        if palette.is_outlined:  # every corner has one
            is_brink |= _is_a_corner(edges, faces, own)
        side[is_brink, mesh.COLOR], side[is_brink, mesh.RADIUS] = line, radius_px
    back_edge = mesh.strokes(quads[:, 2], quads[:, 3], radius_px, line)
    surfaces = np.stack([*halves, *sides, back_edge], axis=1).reshape(-1, mesh.WIDTH)
    painter.paint_once(mesh.join([surfaces, _marks(terrain, floor, view, palette)]))


def _is_a_corner(edges: Floats, faces: Ints, end: int) -> Mask:
    """Whether the ground turns sharply at that end of each of the `faces`."""
    ways = np.diff(edges, axis=1)[:, 0] @ (1, 1j)
    meeting = dict(zip((edges[:, 1 - end] @ (1, 1j)).tolist(), ways.tolist(), strict=True))
    others = np.array([meeting[point] for point in (edges[faces, end] @ (1, 1j)).tolist()], complex)
    is_sharp: Mask = np.abs(np.angle(others * ways[faces].conj())) > CORNER_RADIANS
    return is_sharp


def _distances(edges: Floats, point: Floats) -> Floats:
    along, offset = edges[:, 1] - edges[:, 0], point - edges[:, 0]
    share = clamp(np.vecdot(offset, along) / np.vecdot(along, along), 0, 1)
    return length(offset - along * share[:, None])


def _marks(terrain: Terrain, floor: Floor, view: View, palette: Palette) -> Floats:
    """Scuffs on the lowest level, which show how it recedes as the camera moves."""
    furthest = view.at_depth(floor.back)
    left, right = furthest.centre[0] + furthest.half_extent_m[0] * np.array([-1, 1])
    low, high = np.floor(np.array([(left, floor.front), (right, floor.back)]) / MARK_CELL_M).astype(int)
    if not palette.pebbles or (high - low + 1).prod() > MOST_MARKS:
        return mesh.join([])
    cells = np.mgrid[low[0] : high[0] + 1, low[1] : high[1] + 1].reshape(2, -1).T
    chance, across, back, size = noise(*cells.T, np.arange(4, 8)[:, None])
    x, depth = ((cells + np.column_stack([across, back])) * MARK_CELL_M).T
    ends = x[:, None] + np.outer(lerp(*MARK_LENGTH_M, size**2), (-0.5, 0.5))
    # What is between a mark and the eye must be as low as the mark, or it might be hidden.
    between = lerp(
        ends,
        view.perspective.vanishing_point[0],
        (depth - floor.front)[:, None] / (view.perspective.distance + depth[:, None]),
    )
    is_open = (terrain.surface(np.hstack([ends, between]), np.array(np.inf)) == terrain.lowest).all(axis=1)
    kept = (chance < MARK_CHANCE) & is_open & (depth > floor.front) & (depth < floor.back - MARK_CELL_M[1] / 4)
    points = view.to_px(vector(ends[kept], terrain.lowest), depth[kept, None])
    return mesh.strokes(points[:, 0], points[:, 1], MARK_RADIUS_M * view.px_per_m_at(depth[kept]), palette.pebble)
