"""Takes bites out of the picture of a prop that is being eaten."""

import numpy as np
from PIL import Image, ImageChops

TEETH = 3  # the scallops across its width
SCALLOP = 0.13  # their depth, in its height
SLANT = 0.3  # how much more of its height is gone at the left, which is towards the eater, than at the right


def bitten(image: Image.Image, left: float) -> Image.Image:
    """The picture, with premultiplied alpha, eaten from the top down until about that share of it is `left`."""
    width, height = image.size
    across, down = (np.arange(width) + 0.5) / width, np.arange(height)[:, None] + 0.5
    scallops = np.sqrt(1 - (2 * (across * TEETH % 1) - 1) ** 2)
    edge = (1 - left + SLANT * min(2 * left, 1) * (0.5 - across) + SCALLOP * (scallops - 0.75)) * height
    kept = np.clip(down - edge + 0.5, 0, 1) * (left > 0)
    mask = Image.fromarray(np.round(255 * kept).astype(np.uint8))
    return Image.merge(image.mode, [ImageChops.multiply(band, mask) for band in image.split()])
