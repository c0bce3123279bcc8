"""Aims the camera at whoever is acting."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cache

import numpy as np
from msgspec import Struct

from stickstage.kinematics.geometry.curves import smoothstep, spring
from stickstage.kinematics.geometry.perspective import LOOK_DOWN, Perspective
from stickstage.kinematics.terrain import Terrain
from stickstage.protocol.codec import Floats, Mask
from stickstage.protocol.tables import Camera
from stickstage.services.action_runner import tuning

FLAT = Perspective(np.zeros(2), math.inf)  # in which depth makes no difference


class CameraState(Struct, frozen=True):
    """The camera's state. A triple is the x of the picture's middle, the y of its ground line, and its log height.

    It follows the shot through two springs in a row, so that even its acceleration builds up gently.
    """

    aim: tuple[float, ...]
    place: tuple[float, ...]
    rate: tuple[float, ...]
    urgency: float = 1.0


@dataclass(frozen=True)
class FilmedActors:
    """What the camera knows of the actors, a row for each."""

    feet: Floats  # the point under them
    velocity: Floats  # of that point
    depth: Floats
    height: Floats
    sprawl: Floats  # how many heights wider to either side it may be than one who stands
    subjects: Mask  # those who must be in the picture
    features: Floats  # the lower left and upper right corners of the props that are there to be read
    feature_depths: Floats
    # Which features are shown whole as soon as any of them is near, however large they are.
    graphics: Mask = field(default_factory=lambda: np.empty(0, bool))
    ceiling: float = 1.0  # the share of the picture's height that all must stay below

    def among(self, rows: Mask) -> "FilmedActors":
        own = (self.feet, self.velocity, self.depth, self.height, self.sprawl)
        feet, velocity, depth, height, sprawl = (values[rows] for values in own)
        subjects = self.subjects[rows]
        return replace(self, feet=feet, velocity=velocity, depth=depth, height=height, sprawl=sprawl, subjects=subjects)

    def only(self, row: int) -> "FilmedActors":
        feet, velocity, depth = self.feet[[row]], self.velocity[[row]], self.depth[[row]]
        height, sprawl, subjects = self.height[[row]], self.sprawl[[row]], np.ones(1, bool)
        no_features = self.features[:0], self.feature_depths[:0], self.graphics[:0]
        return FilmedActors(feet, velocity, depth, height, sprawl, subjects, *no_features, self.ceiling)


@cache
def ground_line(aspect: float) -> float:
    return float(np.interp(aspect, *tuning.GROUND_LINE))


def follow(
    state: CameraState | None, actors: FilmedActors, aspect: float, seconds: float, may_cut: bool
) -> CameraState:
    nearness = math.inf if state is None else _edge_nearness(state, actors, aspect)
    urgency = 1 + tuning.URGENCY * float(smoothstep(np.array((nearness - 0.85) / 0.6)))
    cuts = may_cut and nearness > 1 + 2 * tuning.CUT_BEYOND
    is_deep = bool(actors.depth.any() or actors.feature_depths.any())
    if is_deep and state and not cuts:  # its perspective and its shot come to agree as it moves
        shot = framing(actors, aspect, perspective_of(state.aim, aspect))
    else:
        shot = in_perspective(lambda view: framing(actors, aspect, view), aspect, is_deep)
    return towards(None if cuts else state, shot, seconds, urgency)


def in_perspective(frame: Callable[[Perspective], Floats], aspect: float, is_deep: bool) -> Floats:
    """The shot that `frame` gives when it is told that shot's own perspective."""
    shot = frame(FLAT)
    for _ in range(tuning.PERSPECTIVE_PASSES * is_deep):
        shot = frame(perspective_of(tuple(shot.tolist()), aspect))
    return shot


def perspective_of(place: tuple[float, ...], aspect: float) -> Perspective:
    camera = picture(place, aspect)
    return Perspective.of(camera.centre, camera.size)


def as_seen(boxes: Floats, depths: Floats, view: Perspective) -> Floats:
    """Where a view shows boxes, each a lower left and an upper right corner.

    Each also keeps the levels that it would have on the front line. So the camera neither tilts nor closes in on one
    who walks away, who is seen to get smaller and to go up the floor.
    """
    if view is FLAT:
        return boxes
    seen = view.project(boxes, depths[:, None])
    seen[:, 0, 1], seen[:, 1, 1] = np.minimum(seen[:, 0, 1], boxes[:, 0, 1]), np.maximum(seen[:, 1, 1], boxes[:, 1, 1])
    return seen


def _seen_corners(boxes: Floats, depths: Floats, view: Perspective) -> Floats:
    """`as_seen`, for boxes whose last axis is the box."""
    return np.ascontiguousarray(as_seen(boxes.transpose(2, 0, 1), depths, view).transpose(1, 2, 0))


def towards(state: CameraState | None, shot: Floats, seconds: float, urgency: float = 1.0) -> CameraState:
    """The camera after moving towards a shot for `seconds`. Without a state, it is there at once."""
    if state is None:
        return CameraState(tuple(shot.tolist()), tuple(shot.tolist()), (0.0, 0.0, 0.0))
    if np.abs([shot - state.place, shot - state.aim, np.array(state.rate)]).max() < tuning.CAMERA_AT_REST:
        return state  # exactly, so that the renderer can keep the scenery
    urgency += (state.urgency - urgency) * math.exp(-seconds / tuning.URGENCY_S)
    frequency = np.array([tuning.PAN_RAD_S, tuning.PAN_RAD_S, tuning.ZOOM_RAD_S]) * urgency
    aim = state.aim + (shot - state.aim) * -np.expm1(-2.5 * frequency * seconds)
    place, rate = spring(np.array(state.place), np.array(state.rate), aim, frequency, 1.0, seconds)
    return CameraState(tuple(aim.tolist()), tuple(place.tolist()), tuple(rate.tolist()), urgency)


def picture(place: tuple[float, ...], aspect: float) -> Camera:
    x, ground, height = place[0], place[1], math.exp(place[2])
    return Camera((x, ground + (0.5 - ground_line(aspect)) * height), (height * aspect, height))


def centred(point: Floats, depth: float, least: Floats, aspect: float, from_bottom: float = 0.5) -> Floats:
    """The shot that has a point at that depth so far up its middle, and shows at least that width and height there."""

    def frame(view: Perspective) -> Floats:
        height = max(least[0] / aspect, least[1])
        if view is FLAT:
            return np.array([point[0], point[1] - (from_bottom - ground_line(aspect)) * height, math.log(height)])
        # The camera looks down, so to have what is deeper in its middle it rises.
        y = point[1] - (from_bottom - 0.5) * height + depth * math.tan(LOOK_DOWN)
        height *= float(view.scale(depth))
        return np.array([point[0], y - (0.5 - ground_line(aspect)) * height, math.log(height)])

    return in_perspective(frame, aspect, bool(depth))


def fixed(terrain: Terrain, span: tuple[float, float], roots: Floats, aspect: float) -> Floats:
    """Shows exactly that span of x, with the lowest ground or actor in it on the ground line."""
    low, high = sorted(span)
    inside = roots[(roots[:, 0] >= low) & (roots[:, 0] <= high), 1]
    levels = np.concatenate([terrain.floor(np.linspace(low, high, 64), np.inf), inside])
    ground = float(levels[np.isfinite(levels)].min(initial=np.inf))
    return np.array([(low + high) / 2, ground if math.isfinite(ground) else 0.0, math.log((high - low) / aspect)])


def framing(actors: FilmedActors, aspect: float, view: Perspective = FLAT) -> Floats:
    """The shot that shows the subjects and where they are heading, widened to take in whoever stands near."""
    (x, y), side = actors.feet.T, (tuning.SIDE_ROOM * min(aspect, 1) + actors.sprawl) * actors.height
    head_room = tuning.HEAD_ROOM if actors.ceiling == 1 else tuning.HEAD_ROOM_UNDER_GRAPHICS
    boxes = np.array([[x - side, y], [x + side, y + (1 + head_room) * actors.height]])
    # By corner, axis and thing, since numpy is slow to reduce along any axis but the last.
    boxes = np.concatenate([boxes, actors.features.transpose(1, 2, 0)], axis=2)
    low, high = _seen_corners(boxes, np.concatenate([actors.depth, actors.feature_depths]), view)
    subjects = np.flatnonzero(actors.subjects)
    ahead = actors.velocity.T.take(subjects, axis=1) * tuning.LOOK_AHEAD_S
    corner = (low.take(subjects, axis=1) + np.minimum(ahead, 0)).min(axis=1)
    far_corner = (high.take(subjects, axis=1) + np.maximum(ahead, 0)).max(axis=1)
    tallest = float(actors.height[subjects].max())

    if len(subjects) < low.shape[1]:
        to_low, to_high = np.maximum(corner[:, None] - low, 0), np.maximum(high - far_corner[:, None], 0)
        near, far = np.multiply(tuning.BYSTANDER_RANGE, tallest * min(aspect / tuning.WIDE_ASPECT, 1))
        distance = np.maximum(to_low, to_high).max(axis=0)
        if actors.graphics.any():
            gap = np.maximum(low - far_corner[:, None], corner[:, None] - high).max(axis=0)
            own = len(actors.feet) + np.flatnonzero(actors.graphics)
            distance[own] = np.minimum(distance[own], gap[own] + near - tuning.GRAPHIC_RANGE * tallest)
        weight = 1 - smoothstep((distance - near) / (far - near))
        corner, far_corner = corner - (weight * to_low).max(axis=1), far_corner + (weight * to_high).max(axis=1)

    width, above = far_corner - corner
    least = tuning.SHOT_HEIGHT * tallest * np.interp(aspect, tuning.GROUND_LINE[0][:2], (tuning.TALL_SHOT, 1))
    size, rise = under_ceiling(above, max(least, width / aspect), actors.ceiling, aspect)
    # Aim ahead by what the springs will lag, so that a steady walker keeps its place in the picture.
    lead = float(actors.velocity[:, 0][subjects].mean()) * tuning.LAG_S
    return np.array([(corner[0] + far_corner[0]) / 2 + lead, corner[1] + rise, math.log(size)])


def under_ceiling(above: float, least: float, ceiling: float, aspect: float) -> tuple[float, float]:
    """The height of a shot, at `least` so many metres, that has all `above` the ground below a share of the picture.

    Under a ceiling the ground goes down the picture before anything shrinks. The second number is the metres by which
    the camera rises for that.
    """
    usual = ground_line(aspect)
    line = min(max(ceiling - above / least, tuning.LOWEST_GROUND_LINE), usual) if ceiling < 1 else usual
    size = max(least, above / (ceiling - line))
    return size, (usual - line) * size


def _edge_nearness(state: CameraState, actors: FilmedActors, aspect: float) -> float:
    """How far out in the picture the outermost subject is, or soon will be: 1 at its edge."""
    view, (x, y), height = picture(state.place, aspect), actors.feet.T, actors.height
    drift = (actors.velocity[:, 0] - state.rate[0]) * tuning.FORESIGHT_S
    middles = np.array([x + drift, y + height / 2]).T  # so that each axis lies together, which numpy is quick on
    halves = np.array([height * (0.25 + actors.sprawl), height / 2])
    if actors.depth.any():
        perspective = Perspective.of(view.centre, view.size)
        middles, halves = perspective.project(middles, actors.depth), halves * perspective.scale(actors.depth)
    reaches = (np.abs(middles - view.centre).T + halves) / np.array(view.size)[:, None]
    return float(reaches.max(axis=0)[actors.subjects].max() * 2)
