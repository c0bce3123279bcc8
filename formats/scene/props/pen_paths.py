"""The way that a pen goes to draw a picture. The renderer reveals the picture by it, and an actor's pen follows it."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from stickstage.formats.picture.reading import PICTURES_KEPT, Picture
from stickstage.formats.scene.props.sketches import Stroke, strokes_of
from stickstage.protocol.codec import Floats, Ints
from stickstage.protocol.scene.values import Point

FILLING_SHARE = 0.25  # of the time, at its end, in which line work is filled in
LIFTED_PACE = 3.0  # between strokes, over that on the page
SCRIBBLES = 7  # strokes across a square picture that has no lines of its own
SCRIBBLE_SLANT = 0.3  # how far right the top of each is from its foot, in the picture's heights


class PenPath(NamedTuple):
    """`points` are as a Stroke has them, and `times` are the shares of the effect's duration at which it is at each.

    `widths` are those of the lines that end at each, in diagonals, and 0 where it has been lifted. Each point is on
    one of the `strokes`, by its number in `owners`. `length` is how far it goes, in diagonals.
    A scribble uncovers the picture itself, and so needs no filling in.
    """

    points: Floats
    times: Floats
    widths: Floats
    owners: Ints
    strokes: list[Stroke]
    length: float
    is_scribble: bool

    def tip_at(self, share: float) -> Point:
        x, y = (float(np.interp(share, self.times, along)) for along in self.points.T)
        return x, y


@lru_cache(maxsize=PICTURES_KEPT)
def pen_path(picture: Picture) -> PenPath:
    sides = np.divide(picture.size, math.hypot(*picture.size))
    own = strokes_of(picture)
    strokes = own or [_scribble(sides)]
    points = np.concatenate([stroke.points for stroke in strokes])
    widths = np.concatenate([[0.0, *[stroke.width] * (len(stroke.points) - 1)] for stroke in strokes])
    steps = np.hypot(*(np.diff(points, axis=0, prepend=points[:1]) * sides).T)
    travelled = np.where(widths > 0, steps, steps / LIFTED_PACE).cumsum()
    times = travelled / max(travelled[-1], 1e-9) * (1 - FILLING_SHARE * bool(own))
    owners = np.arange(len(strokes)).repeat([len(stroke.points) for stroke in strokes])
    return PenPath(points, times, widths, owners, strokes, float(travelled[-1]), is_scribble=not own)


def _scribble(sides: Floats) -> Stroke:
    """Up and down, from the left to the right, with a pen so broad that it leaves no gaps."""
    width, height = sides.tolist()
    spacing, slant = math.sqrt(width * height) / SCRIBBLES, SCRIBBLE_SLANT * min(width, height)
    count = math.ceil(2 * (width + slant) / spacing) + 1
    is_top = np.arange(count) % 2 == 1
    across = np.linspace(-slant, width, count) + is_top * slant
    return Stroke(np.column_stack([(across / width).clip(0, 1), is_top]) - 0.5, 1.3 * spacing)
