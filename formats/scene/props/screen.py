"""Where the props that are fixed to the screen are in a picture. Pixels count from its lower left corner."""

import numpy as np

from stickstage.kinematics.geometry import safe_area
from stickstage.protocol.codec import Floats
from stickstage.protocol.scene.props import Screen, ScreenPlace
from stickstage.protocol.scene.values import Point

GAP = 0.015  # of the shorter side, between two in one place

# Which side of the safe area each place is at, across and up.
SIDES: dict[ScreenPlace, tuple[int, int]] = {
    "top_left": (-1, 1),
    "top": (0, 1),
    "top_right": (1, 1),
    "left": (-1, 0),
    "center": (0, 0),
    "right": (1, 0),
    "bottom_left": (-1, -1),
    "bottom": (0, -1),
    "bottom_right": (1, -1),
}


def fits(halves_px: Floats, frame: tuple[int, int]) -> Floats:
    """For each half width and height, what it must be multiplied by to fit in the safe area. It is at most 1."""
    low, high = safe_area.of(frame)
    factors: Floats = ((high - low) / 2 / halves_px).min(axis=1, initial=1)
    return factors


def middles_px(screens: list[Screen], halves_px: Floats, room: Floats, frame: tuple[int, int]) -> Floats:
    """Those that share a named place are stacked, from the top down. Each takes up that share of its `room`.

    A corner's stack that would meet another along the same edge goes past that one, away from the edge.
    """
    (left, bottom), (right, top) = safe_area.of(frame)
    points = [screen if isinstance(screen, tuple) else (0, 0) for screen in screens]
    middles: Floats = np.array(points, float).reshape(-1, 2) * frame
    taken, gap = np.zeros(len(screens)), GAP * min(frame)  # how far from its edge each one's stack reaches, as yet
    ups = np.array([SIDES[screen][1] if isinstance(screen, str) else 0 for screen in screens])
    for place in sorted(SIDES.keys() & set(screens), key=lambda place: (abs(SIDES[place][0]), place)):
        own, (across, up) = [index for index, screen in enumerate(screens) if screen == place], SIDES[place]
        edge = (left, frame[0] / 2, right)[across + 1], (bottom, frame[1] / 2, top)[up + 1]
        heights = (2 * halves_px[own, 1] + gap) * room[own]
        # Each keeps its place as it appears, and only pushes the others aside.
        others = heights.cumsum() - heights - (1 - up) / 2 * (heights.sum() - heights)
        middles[own, 0] = edge[0] - across * halves_px[own, 0]
        middles[own, 1] = edge[1] - others - up * halves_px[own, 1]
        if up:
            earlier = np.flatnonzero((ups == up) & (taken > 0))
            apart = np.abs(middles[earlier, :1] - middles[own, 0]) - halves_px[earlier, :1] - halves_px[own, 0]
            meeting = (1 - apart.min(axis=1) / gap).clip(0, 1)  # gradual, for a prop that is changing its size
            inset = (taken[earlier] * meeting * room[earlier]).max(initial=0)
            middles[own, 1] -= up * inset
            taken[own] = inset + heights.sum()
    return middles


def point_of(screen: Screen, size: Point, frame: tuple[int, int]) -> Point:
    """The middle, in shares of the picture, of a prop that is alone there. Its `size` is in shorter sides."""
    half = np.array([size]) / 2 * min(frame)
    x, y = (middles_px([screen], half * fits(half, frame), np.ones(1), frame)[0] / frame).tolist()
    return x, y
