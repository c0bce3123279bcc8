"""Reads what opens on a prop, from its drawing. Points are in the coordinates of the root's viewBox.

An element with a `data-part`, which is its name, opens if it has a `data-grip` for the hand and one of these:

data-swings  x degrees: a door's leaf, which comes round towards the viewer about an upright hinge
data-turns   x y degrees: a lid, which turns clockwise about that point
data-slides  dx dy: a drawer, or a sliding door

A part with `data-lettered` carries the prop's `text`. The root's `data-doorway`, as x y width height, is the gap that
people can go through.
"""

import math
from collections.abc import Mapping

from stickstage.formats.document.keys import lookup
from stickstage.formats.picture.layers import layers_of
from stickstage.formats.picture.reading import Picture
from stickstage.formats.scene.props.grips import numbers_in
from stickstage.protocol.errors import InputError, KeyPath, unknown
from stickstage.protocol.scene.moving_parts import MovingPart
from stickstage.protocol.scene.values import Box, Point

WIDEST_DEGREES = 180
_MOTIONS = {
    "swings": (2, 'the x of a hinge and degrees, as in "7 70"'),
    "turns": (3, 'the x and y of a hinge and degrees, as in "0 0 -95"'),
    "slides": (2, 'how far to the right and how far down, as in "30 0"'),
}


class DrawingScale:
    """From a drawing's coordinates to metres from the middle of a prop of that size."""

    def __init__(self, picture: Picture, size: tuple[float, float]) -> None:
        left, upper, width, height = [float(number) for number in picture.view_box.split()] or (0, 0, *picture.size)
        self._middle, self._metres = (left + width / 2, upper + height / 2), (size[0] / width, -size[1] / height)

    def shift(self, across: float, down: float) -> Point:
        return across * self._metres[0], down * self._metres[1]

    def point(self, x: float, y: float) -> Point:
        return self.shift(x - self._middle[0], y - self._middle[1])


def moving_parts(picture: Picture, size: tuple[float, float]) -> tuple[MovingPart, ...]:
    """Those of a prop of that size. Raises InputError for one that is not as it should be."""
    parts: dict[str, MovingPart] = {}
    for name, attributes, _ in layers_of(picture):
        try:
            if part := _part(name, attributes, DrawingScale(picture, size)):
                if name in parts:
                    raise InputError("another part has the same name")
                parts[name] = part
        except InputError as error:
            raise InputError(f'in the part "{name}", {error}') from None
    return tuple(parts.values())


def doorway(picture: Picture, size: tuple[float, float]) -> Box | None:
    wanted = 'an x, a y, a width and a height, as in "7 7 82 201"'
    if not (numbers := numbers_in(picture.attributes, "data-doorway", 4, wanted)):
        return None
    (x, y, width, height), scale = numbers, DrawingScale(picture, size)
    if min(width, height) <= 0:
        raise InputError("data-doorway must have a width and a height above 0")
    return *scale.point(x, y + height), *scale.point(x + width, y)


def open_at_first(written: bool | str, parts: tuple[MovingPart, ...], kind: str, path: KeyPath) -> bool | str:
    """A prop's `open` key, with any name in it spelt as its part's is."""
    names = [part.name for part in parts]
    if written and not names:
        raise InputError(f"a {kind} has nothing to open", path)
    if isinstance(written, bool) or not written:
        return bool(written)
    if name := lookup(written, names):
        return name
    raise InputError(unknown("part", written, names), path)


def _part(name: str, attributes: Mapping[str, str], scale: DrawingScale) -> MovingPart | None:
    written = {motion: numbers_in(attributes, f"data-{motion}", *form) for motion, form in _MOTIONS.items()}
    if not (given := [motion for motion, numbers in written.items() if numbers]):
        return None
    if len(given) > 1:
        raise InputError(f"there is both data-{given[0]} and data-{given[1]}; a part moves in one way")
    if not (place := numbers_in(attributes, "data-grip", 2, 'an x and a y, as in "80 102"')):
        raise InputError('say where a hand holds it, as in data-grip="80 102"')
    grip, numbers = scale.point(*place), written[given[0]]
    if given == ["slides"]:
        return MovingPart(name=name, motion="slides", grip=grip, shift=scale.shift(*numbers))
    least, angle = 0 if given == ["swings"] else -WIDEST_DEGREES, math.radians(numbers[-1])
    if not least <= numbers[-1] <= WIDEST_DEGREES:
        raise InputError(f"the angle of data-{given[0]} must be from {least} to {WIDEST_DEGREES} degrees")
    if given == ["swings"]:
        return MovingPart(name=name, motion="swings", grip=grip, hinge=scale.point(numbers[0], 0), angle=angle)
    return MovingPart(name=name, motion="turns", grip=grip, hinge=scale.point(*numbers[:2]), angle=-angle)
