"""A graphic's size and its font's, from whichever of them its entry gives."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from stickstage.formats.graphics import panels
from stickstage.kinematics.geometry import safe_area
from stickstage.protocol.scene.props import PropEntry
from stickstage.protocol.scene.values import Point

SCREEN_PER_M = 0.2  # what is a metre on the stage by default is this share of the shorter side on the screen
WRAPS_AT_EM, UPRIGHT_WRAPS_AT_EM = 26.0, 15.0  # by default on the stage, in a wide picture and in an upright one
FITTING_STEPS = 16
LEAST_SIDE = 1e-3

Needs = Callable[[float, float], Point]
"""The size that a graphic needs, without any panel, at a font size and with its rows wrapped at a width."""


class Measures(NamedTuple):
    size: Point
    font_size: float
    width: float  # at which its text wraps


def unit_of(entry: PropEntry) -> float:
    """A metre of a default length, in the unit of the entry's own."""
    return SCREEN_PER_M if entry.screen else 1.0


def largest(sizes: Iterable[Point]) -> Point:
    widths, heights = zip(*sizes, strict=True)
    return max(widths), max(heights)


def measured(entry: PropEntry, usual_font_m: float, needs: Needs, frame: tuple[int, int]) -> Measures:
    """With a `font_size`, the size follows, and any `size` is the room to wrap in. With only a `size`, it fits that."""
    box = entry.size if isinstance(entry.size, tuple) else None

    def at(em: float) -> Measures:
        outer = entry.width or (box[0] if box else entry.font_size and entry.size) or _usual_width(entry, em, frame)
        assert not isinstance(outer, tuple)  # that is the box
        width = panels.padded((outer, outer), em, entry.fill, -1)[0]
        needed = panels.padded(needs(em, width), em, entry.fill)
        return Measures((max(needed[0], LEAST_SIDE), max(needed[1], LEAST_SIDE)), em, width)

    natural = at(entry.font_size or usual_font_m * unit_of(entry))
    if box and entry.font_size:
        return natural._replace(size=largest([box, natural.size]))
    if box:
        return _fitted(at, box)._replace(size=box)
    if isinstance(entry.size, float) and not entry.font_size:
        scale = entry.size / max(natural.size)
        return Measures(
            (natural.size[0] * scale, natural.size[1] * scale), natural.font_size * scale, natural.width * scale
        )
    return natural


def _fitted(at: Callable[[float], Measures], box: Point) -> Measures:
    """The largest that fits."""
    fitting, too_large = 0.0, 4 * max(box)
    for _ in range(FITTING_STEPS):
        trial = at((fitting + too_large) / 2)
        if trial.size[0] <= box[0] and trial.size[1] <= box[1]:
            fitting = trial.font_size
        else:
            too_large = trial.font_size
    return at(fitting or too_large)


def _usual_width(entry: PropEntry, em: float, frame: tuple[int, int]) -> float:
    if entry.screen:
        (left, _), (right, _) = safe_area.of(frame).tolist()
        return float((right - left) / min(frame))
    return em * (WRAPS_AT_EM if frame[0] > frame[1] else UPRIGHT_WRAPS_AT_EM)


def sized(entry: PropEntry, usual_m: Point) -> Point:
    """Its `size`, of which one number is the longer side."""
    if isinstance(entry.size, tuple):
        return entry.size
    scale = entry.size / max(usual_m) if entry.size else unit_of(entry)
    return usual_m[0] * scale, usual_m[1] * scale
