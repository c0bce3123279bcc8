"""Gives a flat polygon a thickness, by filling it with the largest circles that fit and taking each for a ball."""

import numpy as np

from stickstage.kinematics.geometry.plane import length, quarter_turn
from stickstage.kinematics.mounting.lumps import TINY, along_segments
from stickstage.protocol.codec import Floats, Mask

RIM_POINTS = 160
MOST_BALLS = 16
CLOSE_ENOUGH = 0.1  # of the largest radius: a circle that reaches no further past the others adds nothing
BULGE = 0.02  # likewise: how far the cone between two circles may pass the outline
STOPS = np.linspace(0, 1, 9)[:, None]  # along a link, at which it is checked


def inflated(rings: list[Floats]) -> tuple[Floats, list[tuple[int, int]]]:
    """Circles, as (circle, xy and radius), and the pairs of them between which the polygon is filled.

    `rings` are its outline and its holes. There are no circles in one that has no area.
    """
    rim = np.concatenate([_evenly(ring, RIM_POINTS // len(rings) + 3) for ring in rings])
    circles = _touching(rings, rim)
    if not len(circles):
        return circles, []
    chosen, links = [circles[circles[:, 2].argmax()]], list[tuple[int, int]]()
    largest, covered = chosen[0][2], chosen[0][None]
    fits = [_fits(chosen[0], circles, rings, rim, BULGE * largest)]
    while len(chosen) < MOST_BALLS:
        gain = (length(circles[:, None, :2] - covered[:, :2]) - covered[:, 2]).min(axis=1) + circles[:, 2]
        worth = np.where(gain >= CLOSE_ENOUGH * largest, gain * circles[:, 2], 0)  # about the area that it adds
        if not worth.any():
            break
        linkable = worth * np.any(fits, axis=0)
        can_link = bool(linkable.any())
        best = int((linkable if can_link else worth).argmax())
        distances = np.where(np.array(fits)[:, best], length(np.array(chosen)[:, :2] - circles[best, :2]), np.inf)
        chosen.append(circles[best])
        links.append((int(distances.argmin()) if can_link else len(chosen) - 1, len(chosen) - 1))
        covered = np.concatenate([covered, chosen[links[-1][0]] * (1 - STOPS) + chosen[-1] * STOPS])
        fits.append(_fits(chosen[-1], circles, rings, rim, BULGE * largest))
    return np.array(chosen), links if links and links[0][0] == 0 else [(0, 0), *links]


def is_inside(rings: list[Floats], points: Floats) -> Mask:
    """By the even-odd rule."""
    starts, ends = np.concatenate(rings), np.concatenate([np.roll(ring, -1, axis=0) for ring in rings])
    a, b = starts - points[:, None], ends - points[:, None]
    straddles = (a[..., 1] > 0) != (b[..., 1] > 0)
    to_the_right = (a[..., 0] * b[..., 1] > a[..., 1] * b[..., 0]) == (b[..., 1] > a[..., 1])
    inside: Mask = np.count_nonzero(straddles & to_the_right, axis=1) % 2 == 1
    return inside


def _evenly(ring: Floats, count: int) -> Floats:
    closed = np.vstack([ring, ring[:1]])
    along = np.concatenate([[0], length(np.diff(closed, axis=0)).cumsum()])
    stops = (np.arange(count) + 0.5) * along[-1] / count
    return np.column_stack([np.interp(stops, along, values) for values in closed.T])


def _touching(rings: list[Floats], rim: Floats) -> Floats:
    """For each point of the rim, the largest circle inside that touches there, with its radius to the true outline."""
    tangents = np.roll(rim, -1, axis=0) - np.roll(rim, 1, axis=0)
    normals = quarter_turn(tangents) / np.maximum(length(tangents), TINY)[:, None]
    chords, centres = rim - rim[:, None], []
    for inward in (normals, -normals):
        depth = np.vecdot(chords, inward[:, None])
        radii = np.where(depth > TINY, np.vecdot(chords, chords) / np.maximum(2 * depth, TINY), np.inf).min(axis=1)
        centres.append((rim + inward * np.where(np.isfinite(radii), radii, 0)[:, None])[np.isfinite(radii)])
    middles = np.concatenate(centres)
    middles = middles[is_inside(rings, middles)]
    starts, ends = np.concatenate(rings), np.concatenate([np.roll(ring, -1, axis=0) for ring in rings])
    return np.column_stack([middles, along_segments(middles, starts, ends)[1].min(axis=1)])


def _fits(circle: Floats, others: Floats, rings: list[Floats], rim: Floats, slack: float) -> Mask:
    """Whether the cone from one circle to each of the others stays inside."""
    between = circle * (1 - STOPS[:, None]) + others * STOPS[:, None]
    room = np.abs((between[..., :2] @ (1, 1j))[..., None] - rim @ (1, 1j)).min(axis=2)
    fits: Mask = (room + np.minimum(slack, between[..., 2] / 2) >= between[..., 2]).all(axis=0)
    fits[fits] = is_inside(rings, between[:, fits, :2].reshape(-1, 2)).reshape(len(STOPS), -1).all(axis=0)
    return fits
