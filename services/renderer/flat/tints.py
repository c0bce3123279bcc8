"""Recolours a picture that has no colour of a prop's in it, such as a photograph."""

import numpy as np
from PIL import Image

from stickstage.protocol.schemas import Color
from stickstage.services.renderer.gl.palette import luma


def tinted(image: Image.Image, tint: Color) -> Image.Image:
    """The picture, with premultiplied alpha, in shades of one colour, as far as that colour's alpha says.

    What is lighter or darker than the picture's mean stays so. A picture of one colour takes exactly the new one.
    """
    pixels = np.asarray(image, float)
    alpha, light = pixels[..., 3:], luma(pixels)[..., None]
    shading = light - alpha * light.sum() / max(float(alpha.sum()), 1.0)
    shades = np.clip(alpha * tint[:3] + shading, 0, alpha)
    colors = pixels[..., :3] + (shades - pixels[..., :3]) * tint[3]
    return Image.frombytes(image.mode, image.size, np.dstack([colors, alpha]).round().astype(np.uint8).tobytes())
