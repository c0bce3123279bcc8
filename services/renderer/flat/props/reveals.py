"""Draws a picture that is being drawn on or typed.

Line work is sketched by `sketching`. For anything else, a second texture says when each of its pixels appears.
"""

import math
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace
from PIL import Image, ImageChops, ImageDraw, ImageOps

from stickstage.formats.picture.reading import Picture
from stickstage.formats.scene.props.pen_paths import FILLING_SHARE, PenPath, pen_path
from stickstage.formats.scene.props.sketches import line_work_of
from stickstage.formats.text.direction import is_right_to_left
from stickstage.protocol.codec import Floats, Mask
from stickstage.protocol.records.tweens import Entrance
from stickstage.services.renderer.flat.props.sketching import sketched
from stickstage.services.renderer.flat.sprites import PropLook, Quad, Sprites
from stickstage.services.renderer.state.props import PAINTED

PEN_STEPS = 400  # into which a pen's path is cut, at the least
FILLED_BY = 0.65  # of the filling's time. In the rest, the sketch fades away.
BOARD_FADE_SHARE = 0.15  # of the time, in which a sign appears under its first letters
INKED_FROM = 24  # of 255
KEY_WIDTH = 0.12  # of its longer side: how much of a picture that has no gaps is typed at once
TIME_LEVELS = 65535  # that two bytes hold


class _PenTimes(NamedTuple):
    """For a picture that is scribbled in."""

    picture: Picture
    is_mirrored: bool

    def drawn(self, size: tuple[int, int]) -> Image.Image:
        image = _as_bytes(_first_visits(pen_path(self.picture), size))
        return ImageOps.mirror(image) if self.is_mirrored else image


class _KeyTimes(NamedTuple):
    """For the letters that `look` has over its `blank` board, or for all of a picture that has no such letters."""

    look: PropLook
    blank: PropLook | None

    def drawn(self, size: tuple[int, int]) -> Image.Image:
        image = self.look.drawn(size)
        ink = ImageChops.difference(image, self.blank.drawn(size)) if self.blank else image
        is_inked = np.asarray(ink).max(axis=2) >= INKED_FROM
        return _as_bytes(_keystrokes(is_inked, backwards=is_right_to_left(self.look.prop.text)))


def filled_share(look: PropLook, effect: Entrance, share: float) -> float:
    """The opacity of the prop's ordinary picture, which goes under what `draw_reveal` draws."""
    if effect is Entrance.TYPE or pen_path(line_work_of(look.prop, look.picture)).is_scribble:
        return share if effect is Entrance.TYPE and _has_own_painter(look) else 0.0
    return min(max(_filling(share) / FILLED_BY, 0.0), 1.0)


def draw_reveal(sprites: Sprites, look: PropLook, effect: Entrance, share: float, quad: Quad) -> None:
    """As much as has been drawn on or typed, which is that `share`."""
    prop = look.prop
    if effect is Entrance.TYPE:
        blank = look._replace(prop=replace(prop, text="")) if prop.text else None
        if blank:
            with sprites.faded(min(share / BOARD_FADE_SHARE, 1)):
                sprites.draw(blank, *quad)
        if not _has_own_painter(look):
            sprites.draw_partly(look, _KeyTimes(look, blank), share, quad)
        return
    picture, is_mirrored = line_work_of(prop, look.picture), not prop.turns and prop.facing < 0
    if pen_path(picture).is_scribble:
        sprites.draw_partly(look, _PenTimes(picture, is_mirrored), share, quad)
        return
    quad = quad._replace(half=quad.half * (-1 if is_mirrored else 1, 1))
    with sprites.faded(min((1 - _filling(share)) / (1 - FILLED_BY), 1)):
        sprites.draw_strokes(sketched(pen_path(picture), look, share, quad))


def _has_own_painter(look: PropLook) -> bool:
    return look.prop.kind in PAINTED


def _filling(share: float) -> float:
    """Up to 1 as line work is filled in, and below 0 until then."""
    return 1 - (1 - share) / FILLING_SHARE


def _first_visits(path: PenPath, size: tuple[int, int]) -> Floats:
    """(row, column): when the pen first covers each pixel. One that it never covers waits until the very end."""
    times = np.union1d(path.times, np.linspace(0, path.times[-1], PEN_STEPS))
    x, y = (np.interp(times, path.times, along) for along in path.points.T)
    points = (np.column_stack([x, -y]) * size + np.divide(size, 2) - 0.5).tolist()
    lines = np.searchsorted(path.times, times, side="left").clip(0, len(path.times) - 1)
    widths = path.widths[lines] * math.hypot(*size)
    image = Image.new("F", size, 1.0)
    canvas = ImageDraw.Draw(image)
    for step in reversed(np.flatnonzero(widths[1:]).tolist()):  # so that the earliest is left
        radius, time = widths[step + 1] / 2, float(times[step + 1])
        canvas.line([*points[step], *points[step + 1]], fill=time, width=math.ceil(2 * radius))
        for end in points[step : step + 2]:
            canvas.circle(end, radius, fill=time)
    return np.asarray(image, float)


def _keystrokes(is_inked: Mask, *, backwards: bool) -> Floats:
    """(row, column): when each pixel is typed. Lines are bands of ink, and letters the runs of ink within one."""
    height, width = is_inked.shape
    keys, count, widest = np.zeros((height, width)), 0, KEY_WIDTH * max(height, width)
    for top, bottom in pairwise(_partings(np.asarray(is_inked.any(axis=1)), height)):
        edges = _partings(np.asarray(is_inked[top:bottom].any(axis=0)), widest)
        letters = list(pairwise(edges))
        for left, right in reversed(letters) if backwards else letters:
            keys[top:bottom, left:right], count = count, count + 1
    return (keys + 0.5) / max(count, 1)


def _partings(is_inked: Mask, widest: float) -> list[int]:
    """Cuts from end to end: in the middle of each gap in the ink, and within any run of it that is over `widest`."""
    starts, ends = np.flatnonzero(np.diff(is_inked, prepend=False, append=False)).reshape(-1, 2).T
    cuts = set(((ends[:-1] + starts[1:]) // 2).tolist())
    for start, end in zip(starts.tolist(), ends.tolist(), strict=True):
        cuts |= set(np.linspace(start, end, math.ceil((end - start) / widest) + 1)[1:-1].astype(int).tolist())
    return [0, *sorted(cuts), len(is_inked)]


def _as_bytes(times: Floats) -> Image.Image:
    """With the high byte of each time in red, and the low one in green."""
    high, low = np.divmod(np.round(times.clip(0, 1) * TIME_LEVELS).astype(np.uint16), 256)
    return Image.fromarray(np.stack([high, low, high, high], axis=-1).astype(np.uint8))
