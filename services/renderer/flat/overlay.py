"""The debug overlay: the skeleton, and what poses it, drawn over the figures."""

from collections.abc import Callable

import numpy as np

from stickstage.kinematics.geometry.plane import TINY, length, vector
from stickstage.kinematics.skeleton import BONE_END, BONE_START, Bone, Joint
from stickstage.protocol.client.recording import Layer
from stickstage.protocol.codec import Floats, Ints
from stickstage.protocol.columns import (
    BODY,
    BONE_RADIUS,
    DEPTH,
    HEAD_CENTRE,
    JOINTS,
    MARKERS,
    PROBES,
    PROXIED,
    ROOT,
    STATE,
    State,
)
from stickstage.protocol.schemas import Color
from stickstage.services.renderer.flat.trails import trail
from stickstage.services.renderer.gl import mesh
from stickstage.services.renderer.gl.painter import Painter
from stickstage.services.renderer.gl.palette import INK, WHITE
from stickstage.services.renderer.state.moment import Moment
from stickstage.services.renderer.state.view import View
from stickstage.services.renderer.text import Block
from stickstage.services.renderer.text.panels import Panels, PanelStyle

BONE_COLOR: Color = (0.0, 0.9, 1.0, 1.0)
JOINT_COLOR: Color = WHITE
MARKER_COLOR: Color = (1.0, 0.1, 0.75, 1.0)
ROOT_COLOR: Color = (0.2, 0.9, 0.2, 1.0)
CAPSULE_COLOR: Color = (1.0, 0.8, 0.0, 0.5)
PROXY_COLOR: Color = (0.6, 0.3, 1.0, 0.5)
PROBE_COLOR: Color = (1.0, 0.45, 0.0, 1.0)
ROUTE_COLOR: Color = (0.15, 0.4, 1.0, 1.0)
STATE_STYLE = PanelStyle(fill=(0.1, 0.11, 0.15, 0.85), ink=WHITE, padding=(0.4, 0.1), corner=0.25)

# In pens. A pen is this share of the picture's short side, and at least a pixel.
PEN_OF_SHORT_SIDE = 1 / 720
BONE_PENS = 1.25
JOINT_PENS = 2.25
MARKER_ARM_PENS = 5.0
ROOT_ARM_PENS = 7.0
PROBE_PENS, PROBE_END_PENS = 0.6, 2.25
ROUTE_PENS, WAYPOINT_PENS = 1.5, 4.0
STATE_EM_PENS = 15.0


def draw_overlay(
    painter: Painter, panels: Panels, moment: Moment, view: View, rows: Ints, layers: tuple[Layer, ...]
) -> None:
    pen = max(PEN_OF_SHORT_SIDE * view.short_side_px, 1.0)
    meshes = [build(moment, view, rows, pen) for layer, build in _MESHES.items() if layer in layers]
    painter.paint_once(mesh.join(part.reshape(-1, mesh.WIDTH) for part in meshes))
    if "state" in layers:
        em_px = STATE_EM_PENS * pen
        names = [Block.plain(state.name.lower(), em_px) for state in State]
        blocks = [names[state] for state in moment[STATE][rows].astype(int).tolist()]
        panels.draw(
            STATE_STYLE,
            blocks,
            _at_depth(moment, view, rows, moment[ROOT][rows]) - (0, 1.6 * em_px),
            np.ones(len(rows)),
        )


def _routes(moment: Moment, view: View, rows: Ints, pen: float) -> Floats:
    """Of every actor, since a route may lead into the picture from outside it."""
    pieces = np.concatenate([np.empty((0, 2, 3)), *(trail(moment.terrain, tuple(route)) for route in moment.routes)])
    pieces = view.perspective.project(pieces[..., :2], pieces[..., 2])
    pieces = view.to_px(pieces[view.sees(pieces.min(axis=1), pieces.max(axis=1))])
    waypoints = np.array([point for route in moment.routes for point in route]).reshape(-1, 4)
    stops = view.to_px(waypoints[:, :2], waypoints[:, 3])
    line = mesh.strokes(pieces[:, 0], pieces[:, 1], ROUTE_PENS * pen, ROUTE_COLOR)
    return mesh.join([line, *_cased(stops, stops, WAYPOINT_PENS * pen, ROUTE_COLOR, pen)])


def _probes(moment: Moment, view: View, rows: Ints, pen: float) -> Floats:
    rows = rows[moment[STATE][rows] == State.ANIMATED]
    ends = moment[PROBES][rows]
    starts, ends = (
        _at_depth(moment, view, rows, points)
        for points in (vector(ends[..., 0], moment[JOINTS][rows, Joint.HIP, 1:]), ends)
    )
    rays = mesh.strokes(starts, ends, PROBE_PENS * pen, PROBE_COLOR)
    return np.stack([rays, mesh.strokes(ends, ends, PROBE_END_PENS * pen, PROBE_COLOR)])


def _proxies(moment: Moment, view: View, rows: Ints, pen: float) -> Floats:
    return _collision_shapes(moment, view, rows[moment[PROXIED][rows] > 0], PROXY_COLOR)


def _capsules(moment: Moment, view: View, rows: Ints, pen: float) -> Floats:
    return _collision_shapes(moment, view, rows[moment[STATE][rows] == State.RAGDOLL], CAPSULE_COLOR)


def _collision_shapes(moment: Moment, view: View, rows: Ints, color: Color) -> Floats:
    joints = moment[JOINTS][rows]
    start, end = joints[:, BONE_START], joints[:, BONE_END]
    head = joints[:, Joint.HEAD] - joints[:, Joint.NECK]
    along = moment[HEAD_CENTRE][rows] / np.maximum(length(head), TINY)
    start[:, Bone.HEAD] = end[:, Bone.HEAD] = joints[:, Joint.NECK] + head * along[:, None]
    radius_px = moment[BONE_RADIUS][rows] * view.px_per_m_at(moment[DEPTH][rows, None])
    return mesh.strokes(_at_depth(moment, view, rows, start), _at_depth(moment, view, rows, end), radius_px, color)


def _skeletons(moment: Moment, view: View, rows: Ints) -> tuple[Floats, Floats]:
    """Every joint of those actors, and the parent of each, in pixels. A hip is its own."""
    parents = moment.cast.parents[rows]
    joints = _at_depth(moment, view, rows, moment[BODY][rows, : parents.shape[1], :2])
    actor, joint = (parents >= 0).nonzero()
    return joints[actor, joint], joints[actor, parents[actor, joint]]


def _bones(moment: Moment, view: View, rows: Ints, pen: float) -> Floats:
    joints, parents = _skeletons(moment, view, rows)
    return _cased(parents, joints, BONE_PENS * pen, BONE_COLOR, pen)


def _joints(moment: Moment, view: View, rows: Ints, pen: float) -> Floats:
    joints, _ = _skeletons(moment, view, rows)
    return _cased(joints, joints, JOINT_PENS * pen, JOINT_COLOR, pen)


def _markers(moment: Moment, view: View, rows: Ints, pen: float) -> Floats:
    markers = _at_depth(moment, view, rows, moment[MARKERS][rows])[:, :, None]
    arms = np.array([(1, 1), (1, -1)]) * MARKER_ARM_PENS * pen
    return _cased(markers - arms, markers + arms, BONE_PENS * pen, MARKER_COLOR, pen)


def _root(moment: Moment, view: View, rows: Ints, pen: float) -> Floats:
    roots = _at_depth(moment, view, rows, moment[ROOT][rows])[:, None]
    arms = np.eye(2) * ROOT_ARM_PENS * pen
    return _cased(roots - arms, roots + arms, BONE_PENS * pen, ROOT_COLOR, pen)


def _at_depth(moment: Moment, view: View, rows: Ints, points: Floats) -> Floats:
    """In pixels, for points whose first axis goes with `rows`."""
    return view.to_px(points, np.expand_dims(moment[DEPTH][rows], tuple(range(1, points.ndim - 1))))


def _cased(a: Floats, b: Floats, radius: float, color: Color, pen: float) -> Floats:
    """With a dark edge, to show on any colour."""
    return np.stack([mesh.strokes(a, b, radius + pen, INK), mesh.strokes(a, b, radius, color)])


# Back to front.
_MESHES: dict[Layer, Callable[[Moment, View, Ints, float], Floats]] = {
    "routes": _routes,
    "probes": _probes,
    "proxies": _proxies,
    "capsules": _capsules,
    "bones": _bones,
    "root": _root,
    "markers": _markers,
    "joints": _joints,
}
