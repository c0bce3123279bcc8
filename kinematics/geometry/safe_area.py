"""The part of a picture that no player's own buttons and titles cover."""

import numpy as np

from stickstage.protocol.codec import Floats

# Shares of the width and the height: the lower left corner, and the upper right.
WIDE = np.array([(0.05, 0.06), (0.95, 0.94)])
TALL = np.array([(0.11, 0.22), (0.89, 0.87)])  # the apps for short videos put a column of buttons and text over it
TALL_BELOW_ASPECT = 0.8


def of(size: tuple[int, int]) -> Floats:
    """Its two corners, in pixels."""
    corners: Floats = (TALL if size[0] < TALL_BELOW_ASPECT * size[1] else WIDE) * size
    return corners
