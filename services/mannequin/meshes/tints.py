"""The colour of each region. It has one hue at every level of detail: pale on flesh and bone, and bright on blocks."""

from colorsys import hsv_to_rgb

from stickstage.library import catalog
from stickstage.protocol.schemas import Color

HUES: dict[str, float] = catalog.table("mannequin", "tints")
JOINT: Color = (0.7, 0.68, 0.66, 1.0)
CARTILAGE: Color = (0.8, 0.88, 0.92, 1.0)
TEETH: Color = (0.98, 0.97, 0.93, 1.0)


def pale(mass: str) -> Color:
    return (*hsv_to_rgb(HUES[mass] / 360, 0.3, 0.9), 1.0)


def bright(mass: str) -> Color:
    return (*hsv_to_rgb(HUES[mass] / 360, 0.66, 0.96), 1.0)
