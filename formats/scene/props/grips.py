"""Reads how a prop is held: from the attributes of an SVG's root, from its size, and from a scene's keys."""

import math
from collections.abc import Mapping
from typing import get_args

from msgspec import Struct

from stickstage.formats.document.keys import lookup
from stickstage.protocol.errors import InputError, unknown
from stickstage.protocol.scene.props import Carry, PropEntry
from stickstage.protocol.scene.values import Point

HUGGED_ABOVE_M = 0.45
SLENDER = 3.0  # times as tall as it is wide: such a picture is a stick of some kind
WIELDED_UP_TO_M = 1.3
USUAL_HANDLES: dict[Carry, float] = {"hanging": 90.0, "wielded": -30.0}  # degrees; the rest have 0
USUAL_PLACES: dict[Carry, Point] = {"hanging": (0.0, 0.48), "wielded": (0.0, -0.37), "raised": (0.0, -0.42)}
LOW_DOWN = (0.0, -0.3)


class Grip(Struct, frozen=True, kw_only=True):
    """What a drawing says of how it is held. Places are in shares of its width and height, from its middle."""

    carry: Carry | None = None
    place: Point | None = None
    second: Point | None = None
    handle: float | None = None


class Hold(Struct, frozen=True):
    """The fields of Prop that have these names."""

    carry: Carry
    grip: Point
    span: float
    handle: float


def grip_in(attributes: Mapping[str, str], view_box: tuple[float, float, float, float]) -> Grip:
    """From the `data-` attributes of an SVG's root. Raises InputError for one that is not as it should be."""
    left, upper, width, height = view_box

    def place(name: str) -> Point | None:
        xy = numbers_in(attributes, name, 2, 'an x and a y, as in "10 82"')
        return ((xy[0] - left) / width - 0.5, 0.5 - (xy[1] - upper) / height) if xy else None

    written = attributes.get("data-carry", "").strip()
    carries: dict[str | None, Carry] = {name: name for name in get_args(Carry)}
    carry = carries.get(lookup(written, get_args(Carry)))
    if written and not carry:
        raise InputError(unknown("data-carry", written, get_args(Carry)))
    handle = numbers_in(attributes, "data-handle", 1, 'an angle in degrees, as in "90"')
    return Grip(
        carry=carry, place=place("data-grip"), second=place("data-second-grip"), handle=handle[0] if handle else None
    )


def hold_of(entry: PropEntry, drawn: Grip, size: tuple[float, float]) -> Hold:
    """The entry's keys come before what is `drawn`, and that before what suits a prop of that size."""
    first, second = (own and (own[0] - 0.5, own[1] - 0.5) for own in (entry.grip, entry.second_grip))
    carry = entry.carry or ("hugged" if second else drawn.carry)
    carry = carry or ("hugged" if drawn.second else _carry_for(size, has_handle=bool(first or drawn.place)))
    if second and carry != "hugged":
        raise InputError(f"a second_grip is for a prop that is hugged, and this one is {carry}")
    usual = drawn if drawn.carry in (None, carry) else Grip()
    (x, y), (width, height) = first or usual.place or USUAL_PLACES.get(carry, LOW_DOWN), size
    if carry != "hugged":
        handle = next(own for own in (entry.handle, usual.handle, USUAL_HANDLES.get(carry, 0.0)) if own is not None)
        return Hold(carry, (x * width, y * height), 0.0, handle)
    if other := second or usual.second:
        return Hold(carry, ((x + other[0]) / 2 * width, (y + other[1]) / 2 * height), abs(x - other[0]) * width, 0.0)
    return Hold(carry, (0.0, y * height if first or usual.place else 0.0), width, 0.0)


def _carry_for(size: tuple[float, float], *, has_handle: bool) -> Carry:
    width, height = size
    if max(size) <= HUGGED_ABOVE_M:
        return "upright"
    if height >= SLENDER * width:
        return "wielded" if height <= WIELDED_UP_TO_M else "upright"
    return "upright" if has_handle else "hugged"


def numbers_in(attributes: Mapping[str, str], name: str, count: int, wanted: str) -> list[float]:
    """None at all, if the attribute is not there."""
    written = attributes.get(name, "")
    try:
        numbers = [float(number) for number in written.replace(",", " ").split()]
    except ValueError:
        numbers = [math.nan]
    if numbers and (len(numbers) != count or not math.isfinite(sum(numbers))):
        raise InputError(f'{name} must be {wanted}, not "{written}"')
    return numbers
