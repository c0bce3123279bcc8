"""Reads what can be eaten or poured, from the attributes of an SVG's root.

data-bites   how many it takes to eat
data-spout   x y: where it pours from
data-tip     the degrees by which it is tipped to pour
data-liquid  the colour of what it pours
"""

from collections.abc import Mapping

from msgspec import Struct

from stickstage.formats.picture.color import read_color
from stickstage.formats.picture.reading import Picture, uploaded_picture
from stickstage.formats.scene.props.grips import numbers_in
from stickstage.formats.scene.props.prop_types import drawing
from stickstage.protocol.errors import InputError
from stickstage.protocol.scene.values import Point
from stickstage.protocol.schemas import Color

MOST_BITES = 20
MOST_TIP = 180.0
WATER: Color = (0.36, 0.68, 0.93, 1.0)


class Provision(Struct, frozen=True, kw_only=True):
    """Food has `bites`, and a vessel a `spout`, in shares of its width and height from its middle."""

    bites: int = 0
    spout: Point | None = None
    tip: float = 100.0
    liquid: Color = WATER


OWN_PICTURE = Provision(bites=4, spout=(0.3, 0.5))  # one that does not say may be either


def provision_of(kind: str, assets: Mapping[str, bytes]) -> Provision:
    """For a prop of that kind, which is one of the `assets` or else built in."""
    if kind in assets:
        return provision_in(uploaded_picture(kind, assets, ())) or OWN_PICTURE
    return provision_in(drawing("props", kind)) or Provision()


def provision_in(picture: Picture) -> Provision | None:
    """None for one that says nothing of it. Raises InputError for an attribute that is not as it should be."""
    attributes = picture.attributes
    bites = numbers_in(attributes, "data-bites", 1, 'a number, as in "4"')
    spout = numbers_in(attributes, "data-spout", 2, 'an x and a y, as in "10 2"')
    tip = numbers_in(attributes, "data-tip", 1, 'an angle in degrees, as in "60"')
    if bites and bites[0] not in range(1, MOST_BITES + 1):
        raise InputError(f"data-bites must be a whole number from 1 to {MOST_BITES}, not {bites[0]:g}")
    if tip and not 0 <= tip[0] <= MOST_TIP:
        raise InputError(f"data-tip must be from 0 to {MOST_TIP:g} degrees, not {tip[0]:g}")
    if not (bites or spout):
        return None
    left, upper, width, height = [float(number) for number in picture.view_box.split()] or (0, 0, *picture.size)
    return Provision(
        bites=int(bites[0]) if bites else 0,
        spout=((spout[0] - left) / width - 0.5, 0.5 - (spout[1] - upper) / height) if spout else None,
        tip=tip[0] if tip else OWN_PICTURE.tip,
        liquid=read_color(attributes["data-liquid"]) if "data-liquid" in attributes else WATER,
    )
