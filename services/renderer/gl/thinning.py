"""Drops the points of a line that are too slight to see."""

import numpy as np

from stickstage.protocol.codec import Floats

ALWAYS_KEPT = 5  # spread along the line, so that a small ring still has an inside
MOST_ROUNDS = 24  # a zigzag gives up one point a round, so what is unsettled after these is kept whole


def thinned(points: Floats, tolerance: float, always_kept: int = ALWAYS_KEPT) -> Floats:
    """Douglas and Peucker's method, splitting every span in the same round. No point strays beyond `tolerance`."""
    if len(points) <= always_kept:
        return points
    keep = np.zeros(len(points), bool)
    keep[np.linspace(0, len(points) - 1, always_kept).astype(int)] = True
    for _ in range(MOST_ROUNDS):
        kept = np.flatnonzero(keep)
        span = np.cumsum(keep[:-1]) - 1
        start = points[kept[span]]
        chord, offset = points[kept[span + 1]] - start, points[:-1] - start
        share = np.clip(np.vecdot(offset, chord) / np.maximum(np.vecdot(chord, chord), 1e-300), 0, 1)
        error = np.linalg.norm(offset - chord * share[:, None], axis=1)
        worst = np.maximum.reduceat(error, kept[:-1])[span]
        if worst.max() <= tolerance:
            return points[keep]
        keep[:-1] |= (error == worst) & (worst > tolerance)
    keep[:-1] |= worst > tolerance
    return points[keep]
