"""Draws a prop that has been ridden, a layer at a time, each where it lies in space.

A layer's `data-part` says how it moves and where it is across the vehicle. Seen from the side that is only an order.
As the vehicle turns, its sides come apart, its `core` fills the space between them, and its ends come into view.
"""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from PIL import Image

from stickstage.formats.picture.layers import Layer, layers_of
from stickstage.formats.picture.reading import PICTURES_KEPT, Picture
from stickstage.formats.scene.props.resizing import resized
from stickstage.formats.scene.props.rideables import end_view
from stickstage.protocol.codec import Floats
from stickstage.protocol.columns import DEPTH
from stickstage.protocol.records.vehicles import Cover, Vehicle
from stickstage.protocol.scene.rideables import Rideable
from stickstage.protocol.scene.values import Point
from stickstage.protocol.schemas import Color
from stickstage.services.renderer.flat.sprites import PropLook, Sprites
from stickstage.services.renderer.gl.palette import DARK_BELOW_LUMA, luma
from stickstage.services.renderer.gl.pen import Pen
from stickstage.services.renderer.state.moment import Moment
from stickstage.services.renderer.state.view import View

MEASURED_PX = 192  # the width at which a layer is drawn, to find the part of the canvas that it covers
SIDE_ON = 0.01  # the cosine of the yaw within which nothing but the near side and the middle is seen
CORE_PLIES, FRAME_PLIES = 28, 3  # a layer that is drawn several times over, side by side, looks solid from its end
FRAME_THICKNESS = 0.14  # of the width
DOOR_PERSPECTIVE = 0.6  # the share that is shown of how far a door comes towards the viewer
THINNEST = {
    "wheel": 0.1,
    "crank": 0.15,
    "pedal": 0.8,
    "saddle": 0.45,
    "core": 0.07,
    "side": 0.07,
    "door": 0.07,
}  # of its length, when it is seen end on
USUAL_THINNEST, THINNEST_TYRE_INSIDE = 0.045, 0.36


class _Cutting(NamedTuple):
    """A layer's picture, cut down to what it covers: it has that `middle`, from the drawing's, with y up.

    A view from one end has its middle from the vehicle's midline, and stands so far `ahead`. All are in its units.
    """

    name: str
    picture: Picture
    middle: tuple[float, float]
    ahead: float | None


class _CuttingLook(NamedTuple):
    picture: Picture
    color: Color | None
    paper: Color
    pen: Pen | None
    kind: str
    size_m: Point

    def drawn(self, size: tuple[int, int]) -> Image.Image:
        if self.pen:
            from stickstage.services.renderer.themed.props import redrawn_piece  # slow to load

            return redrawn_piece(self.kind, self.color, self.picture, size, self.size_m, self.pen)
        return self.picture.drawn(size, self.color, dark=bool(luma(np.array(self.paper)) < DARK_BELOW_LUMA))


class _Panel(NamedTuple):
    """One drawing of a cutting: so far to the vehicle's left, and in front of the rider from that `cover` on."""

    cutting: _Cutting
    left: float
    cover: Cover | None
    half_turn: bool = False  # as the left crank is from the right


def riders_of(moment: Moment) -> dict[int, int]:
    """The rows of those who are partly behind what they ride, by the row of that."""
    covering = ((row, own.rider) for row, own in moment.vehicles.items() if own.cover)
    return {row: moment.cast.rows[rider] for row, rider in covering if rider in moment.cast.rows}


def draw_vehicle(
    sprites: Sprites, moment: Moment, view: View, look: PropLook, row: int, *, in_front: bool | None = None
) -> None:
    """All of it, or only what is `in_front` of its rider, or only what is not."""
    across, up = moment.prop_poses.scale[row].tolist()
    look = look._replace(prop=resized(look.prop, (across, up)))
    vehicle, prop = moment.vehicles[row], look.prop
    assert prop.rideable
    depth = -vehicle.base[2]
    if vehicle.rider in moment.cast.rows:  # who is drawn at a single depth, and must stay on the saddle
        depth += (moment[DEPTH][moment.cast.rows[vehicle.rider]] - depth) * vehicle.seated**2
    for panel in _panels(_cuttings(look.picture), prop.rideable, vehicle):
        if in_front is None or in_front == (panel.cover is not None and panel.cover <= vehicle.cover):
            _draw_panel(sprites, view, look, vehicle, depth, panel)


def _panels(cuttings: tuple[_Cutting, ...], rideable: Rideable, vehicle: Vehicle) -> Iterator[_Panel]:
    """From the back to the front."""
    near, towards_viewer = -vehicle.way, math.cos(vehicle.yaw)
    is_turned, is_inside = abs(towards_viewer) > SIDE_ON, rideable.straddle == "inside"
    half, pedals = near * rideable.width / 2, near * rideable.footrests.apart / 2

    def named(*names: str) -> list[_Cutting]:
        return [cutting for name in names for cutting in cuttings if cutting.name == name]

    sides = ("side", "door", "wheel") if is_inside else ("side", "door")
    apart = (*sides, "lining", "core", "end", "crank", "pedal")
    ends = [(own, own.ahead * towards_viewer > 0) for own in cuttings if own.ahead is not None and is_turned]
    frame = np.linspace(-1, 1, FRAME_PLIES) * FRAME_THICKNESS * half if is_turned and not is_inside else np.zeros(1)
    core = np.linspace(-half, half, 2 + round(CORE_PLIES * abs(towards_viewer))) if is_turned else np.zeros(0)

    yield from (_Panel(own, 0.0, None) for own, is_near in ends if not (is_near or is_inside))
    yield from (_Panel(own, -half, None) for own in named("wheel") if is_turned and is_inside)
    yield from (_Panel(own, -half, None) for own in named("lining", *(("side", "door") if is_turned else ())))
    yield from (_Panel(own, -pedals, None, half_turn=near < 0) for own in named("pedal", "crank"))
    yield from (_Panel(own, left, None) for left in frame.tolist() for own in cuttings if own.name not in apart)
    yield from (_Panel(own, pedals, None, half_turn=near > 0) for own in named("crank", "pedal"))
    yield from (_Panel(own, left, Cover.NEAR_SIDE) for left in core.tolist() for own in named("core"))
    yield from (_Panel(own, half, Cover.DOOR if own.name == "door" else Cover.NEAR_SIDE) for own in named(*sides))
    yield from (_Panel(own, 0.0, Cover.NEAR_SIDE) for own, is_near in ends if is_near)


def _draw_panel(sprites: Sprites, view: View, look: PropLook, vehicle: Vehicle, depth: float, panel: _Panel) -> None:
    prop, cutting = look.prop, panel.cutting
    assert prop.rideable
    rideable, metres = prop.rideable, np.divide(prop.size, look.picture.size)
    middle, half = metres * cutting.middle, metres * cutting.picture.size / 2
    ahead, up, left = vehicle.axes(sprung=cutting.name != "wheel")
    seen_ahead = np.array([vehicle.way * max(abs(ahead[0]), _thinnest(cutting.name, rideable)), ahead[1], 0.0])

    def place(shares: Floats) -> Floats:
        x, y, nearer = _moved(middle + shares * half, panel, rideable, vehicle).T[..., None]
        if cutting.ahead is None:
            offsets = x.mean() * ahead + (x - x.mean()) * seen_ahead + y * up + panel.left * left
        else:
            offsets = cutting.ahead * metres[0] * ahead + y * up + x * left
        depths = depth - nearer[:, 0] * DOOR_PERSPECTIVE
        pixels = view.to_px((vehicle.middle(prop.size[1]) + offsets)[:, :2], depths)
        return np.column_stack([pixels, view.perspective.scale(depths)])

    usual_px = 2 * half * view.px_per_m_at(depth)
    if cutting.ahead is None:  # a texture that is squeezed to less than half would sparkle
        squeeze = 2.0 ** math.ceil(math.log2(abs(seen_ahead[0])))
        usual_px *= math.sqrt(squeeze) if cutting.name == "wheel" else np.array([squeeze, 1.0])
    pen = look.pen._replace(line_width=0.0) if look.pen and cutting.name == "core" else look.pen  # it is many plies
    own = _CuttingLook(cutting.picture, prop.color, look.paper, pen, prop.kind, (2 * half[0], 2 * half[1]))
    sprites.draw_quad(own, usual_px, place)


def _thinnest(name: str, rideable: Rideable) -> float:
    is_tyre = name == "wheel" and rideable.straddle == "inside"
    return THINNEST_TYRE_INSIDE if is_tyre else THINNEST.get(name, USUAL_THINNEST)


def _moved(points: Floats, panel: _Panel, rideable: Rideable, vehicle: Vehicle) -> Floats:
    """Points of a layer, in metres from the middle, once it has moved, each with how far it has swung out."""
    turned, out = vehicle.crank + math.pi * panel.half_turn, np.zeros(len(points))
    match panel.cutting.name:
        case "wheel" if rideable.wheels:
            wheel = min(rideable.wheels, key=lambda own: math.dist(own.at, points.mean(axis=0)))
            points = _turned(points, wheel.at, vehicle.rolled / wheel.radius)
        case "crank":
            points = _turned(points, rideable.footrests.at, turned)
        case "pedal":
            points = points + rideable.crank * np.array([math.cos(turned) - 1, -math.sin(turned)])
        case "saddle":
            points = points + vehicle.saddle
        case "door" if rideable.door and panel.cover is not None:
            arms = points[:, 0] - rideable.door.hinge
            points = np.column_stack([rideable.door.hinge + arms * math.cos(vehicle.door), points[:, 1]])
            out = np.abs(arms) * math.sin(vehicle.door)
    return np.column_stack([points, out])


def _turned(points: Floats, about: tuple[float, float], clockwise: float) -> Floats:
    sine, cosine = math.sin(clockwise), math.cos(clockwise)
    turned: Floats = (points - about) @ np.array([[cosine, -sine], [sine, cosine]]) + about
    return turned


@lru_cache(maxsize=PICTURES_KEPT)
def _cuttings(picture: Picture) -> tuple[_Cutting, ...]:
    """Most layers cover little of the canvas, and filling pixels is what drawing costs."""
    return tuple(filter(None, map(_cut, layers_of(picture))))


def _cut(layer: Layer) -> _Cutting | None:
    left, upper, width, height = (float(number) for number in layer.picture.view_box.split())
    ahead = None
    if numbers := end_view(layer.attributes):
        ahead, left = numbers[0] - left - width / 2, numbers[1] - width / 2
    size = MEASURED_PX, min(max(round(MEASURED_PX * height / width), 1), 4 * MEASURED_PX)
    if not (box := _seen_through(layer.picture, (left, upper, width, height)).drawn(size).getbbox()):
        return None
    units = np.array([width, height]) / size
    low, high = np.subtract(box[:2], 1) * units, np.add(box[2:], 1) * units
    x, y = np.add(low, (left, upper)).tolist()
    across, down = (high - low).tolist()
    middle = x - left + (across - width) / 2, upper - y + (height - down) / 2
    return _Cutting(layer.name, _seen_through(layer.picture, (x, y, across, down)), middle, ahead)


def _seen_through(picture: Picture, window: tuple[float, float, float, float]) -> Picture:
    return replace(picture, size=window[2:], view_box=" ".join(map(str, window)))
