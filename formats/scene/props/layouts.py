"""Where the members of a row, a column or a grid go. Sizes are (member, width and height), and y is up."""

import math

import numpy as np

from stickstage.protocol.codec import Floats

GAP = 0.3  # of the members' usual shorter side
WIDEST_GAP_M, WIDEST_GAP_ON_SCREEN = 0.35, 0.05  # the second in the picture's shorter sides
MOST_COLUMNS_TRIED = 100
ALIGNMENTS = {"left": -1.0, "center": 0.0, "right": 1.0}


def usual_gap(sizes: Floats, *, on_screen: bool) -> float:
    return min(GAP * float(np.median(sizes.min(axis=1))), WIDEST_GAP_ON_SCREEN if on_screen else WIDEST_GAP_M)


def in_cells(sizes: Floats, columns: int, gap: float, align: tuple[float, float]) -> Floats:
    """The members' middles, filling rows from the top left. Each column and row is as large as its largest.

    `align` is where each is in its cell, from -1 at the left or the bottom to 1.
    """
    row, column = np.divmod(np.arange(len(sizes)), columns)
    widths, heights = np.zeros(columns), np.zeros(row[-1] + 1)
    np.maximum.at(widths, column, sizes[:, 0])
    np.maximum.at(heights, row, sizes[:, 1])
    across, down = ((sides + gap).cumsum() - gap - sides / 2 for sides in (widths, heights))
    spare = np.column_stack([widths[column], heights[row]]) - sizes
    middles: Floats = np.column_stack([across[column], -down[row]]) + spare / 2 * align
    return middles


def best_columns(sizes: Floats, gap: float, frame: tuple[int, int]) -> int:
    """So many that a grid can be shown the largest in a picture of those proportions."""
    count, cell = len(sizes), sizes.max(axis=0) + gap

    def zoom(columns: int) -> float:
        return float(min(frame[0] / (columns * cell[0]), frame[1] / (math.ceil(count / columns) * cell[1])))

    fewest, most = (2, math.ceil(count / 2)) if count > 2 else (1, count)  # or it would be a column, or a row
    return max(range(fewest, min(most, MOST_COLUMNS_TRIED) + 1), key=zoom)


def box_around(middles: Floats, sizes: Floats) -> tuple[Floats, Floats]:
    """The middle and the size of the box that just holds them all."""
    low, high = (middles - sizes / 2).min(axis=0), (middles + sizes / 2).max(axis=0)
    return (low + high) / 2, high - low
