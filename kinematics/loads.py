"""Where two hands are on a load that is held in front."""

import numpy as np

from stickstage.protocol.codec import Floats

HUGGED_AHEAD = 0.68  # of an arm: about how far before the spine the palms are, round a load


def overhang(width: Floats | float, arm: Floats | float, torso_radius: Floats | float) -> Floats:
    """How far the middle of a load is beyond the hands. One that is too wide for the arms would be in the body."""
    beyond: Floats = np.maximum(width / 2 - (HUGGED_AHEAD * arm - torso_radius), 0)
    return beyond
