"""Transitions that show two scenes at once: the last picture of one, which is held, and the first ones of the next."""

import math
from collections.abc import Callable

import numpy as np
from PIL import Image

from stickstage.kinematics.geometry.curves import smoothstep
from stickstage.protocol.scene.settings import Transition
from stickstage.services.renderer.gl.pixels import Pixels

ZOOM = 2.6  # times its size, by when the old picture has gone
ZOOM_FADES_FROM = 0.25  # of the transition

# Quarter turns of a picture, anticlockwise, after which that direction is to the right.
_TURNS = {"right": 0, "down": 1, "left": 2, "up": 3}


def between(old: Pixels, new: Pixels, transition: Transition, progress: float) -> Pixels:
    """The picture at a `progress` from 0, which is `old`, to 1, which is `new`. It may be written over `new`."""
    return _KINDS[transition.type](old, new, transition.direction, float(smoothstep(np.array(progress))))


def _wipe(old: Pixels, new: Pixels, direction: str | None, share: float) -> Pixels:
    """An edge crosses the picture, and leaves the new one behind it."""
    before, after = (np.rot90(_packed(own), _TURNS[direction or "right"]) for own in (old, new))
    edge = round(share * after.shape[1])
    after[:, edge:] = before[:, edge:]
    return new


def _slide(old: Pixels, new: Pixels, direction: str | None, share: float) -> Pixels:
    """The new picture pushes the old one out."""
    both = np.empty_like(new)
    before, after, shown = (np.rot90(_packed(own), _TURNS[direction or "left"]) for own in (old, new, both))
    width = shown.shape[1]
    edge = round(share * width)
    shown[:, :edge], shown[:, edge:] = after[:, width - edge :], before[:, : width - edge]
    return both


def _zoom(old: Pixels, new: Pixels, _: str | None, share: float) -> Pixels:
    """The viewer flies into the middle of the old picture, which dissolves."""
    height, width = old.shape[:2]
    inset = (1 - ZOOM**-share) / 2
    box = inset * width, inset * height, (1 - inset) * width, (1 - inset) * height
    # As four plain channels, since they are premultiplied already.
    before, after = (Image.frombuffer("CMYK", (width, height), own, "raw", "CMYK", 0, 1) for own in (old, new))
    closer = before.resize((width, height), Image.Resampling.BILINEAR, box)
    return np.array(Image.blend(closer, after, max(share - ZOOM_FADES_FROM, 0) / (1 - ZOOM_FADES_FROM)))


def _iris(old: Pixels, new: Pixels, _: str | None, share: float) -> Pixels:
    """A circle opens from the middle, with the new picture in it."""
    height, width = old.shape[:2]
    radius = share * (math.hypot(width, height) / 2 + 1) - 0.5
    down, across = (np.arange(side, dtype=np.float32) + (1 - side) / 2 for side in (height, width))
    inside_px = radius - np.sqrt(down[:, None] ** 2 + across**2)
    rim = np.nonzero(np.abs(inside_px) < 0.5)
    covered = inside_px[rim][:, None] + 0.5
    new[rim] = np.round(new[rim] * covered + old[rim] * (1 - covered))
    np.copyto(_packed(new), _packed(old), where=inside_px <= -0.5)
    return new


def _packed(pixels: Pixels) -> np.ndarray:
    """A view with a pixel to an element, which numpy copies far sooner."""
    return pixels.view(np.uint32)[..., 0]


_KINDS: dict[str, Callable[[Pixels, Pixels, str | None, float], Pixels]] = {
    "wipe": _wipe,
    "slide": _slide,
    "zoom": _zoom,
    "iris": _iris,
}
