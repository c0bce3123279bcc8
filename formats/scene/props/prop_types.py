"""Reads the built-in props and sets. A prop is one SVG in library/props, in centimetres, which says what it is for.

The root's viewBox is its usual size, its `color` its usual colour, and its <desc> what users are told. Points in the
root's attributes are in the drawing's own coordinates, for a prop that faces right:

data-carry      how it is held: hanging, upright, raised, wielded or by default hugged
data-grip       x y: where a hand holds it. One that is hugged is held by its sides at that height, unless it has a
                data-second-grip for the other hand.
data-handle     degrees clockwise from up: the way that the thumb's side of the fist points
data-seat       x y: the point under a sitter's hip
data-top        left right y: the surface that things are put down on
data-footprint  left right depth: the floor that it takes up, which people go round. Its depth is centred on the prop's.
data-lettering  x y width height: where its `text` goes
data-bar        x y: the middle of the part to hang from
data-rungs      for a ladder: how many the drawing has. A longer or shorter one has more or fewer, and is as wide.
data-kg         its mass at its usual size
data-shape      round, for what rolls

`moving_parts` explains the attributes of what opens, and `rideables` those of what is ridden.
`provisions` has the attributes of what is eaten or poured from.

A set is one in library/sets: a strip that repeats, stands on the ground, and has the stage's x = 0 in its middle.

data-sky        the colour above it
data-ground     the terrain's colour
data-drift      1 for a wall just behind the actors, and less for what is further off
data-pebbles    present for rough ground
"""

import math
from functools import cache
from typing import Literal

from msgspec import Struct

from stickstage.formats.document.values import coerce
from stickstage.formats.picture.color import read_color
from stickstage.formats.picture.reading import Picture, read_picture
from stickstage.formats.picture.svg.tree import Element, SvgTree
from stickstage.formats.scene.props.grips import Grip, grip_in
from stickstage.library import catalog
from stickstage.protocol.errors import InputError
from stickstage.protocol.scene.values import Box, Point
from stickstage.protocol.schemas import Color

CM_PER_M = 100


class PropType(Struct, frozen=True, kw_only=True):
    """Its points are in shares of its width and height, from its middle with y up, so that they suit any size."""

    summary: str = ""
    size: tuple[float, float]
    mass: float
    color: Color | None = None
    shape: Literal["plain", "round"] = "plain"
    grip: Grip = Grip()
    seat: Point | None = None
    top: tuple[float, float, float] | None = None
    lettering: Box | None = None
    footprint: tuple[float, float, float] | None = None  # its depth is in widths
    bar: Point | None = None
    rungs: int = 0


class Set(Struct, frozen=True):
    summary: str
    sky: Color
    ground: Color
    drift: float
    pebbles: bool


@cache
def set_named(name: str) -> Set:
    root = SvgTree(catalog.path_of("sets", name).read_text("utf-8")).root
    sky, ground = (read_color(root.get(f"data-{key}")) for key in ("sky", "ground"))
    return Set(_summary(root), sky, ground, float(root.get("data-drift")), "data-pebbles" in root.attributes)


@cache
def drawing(folder: Literal["props", "sets"], name: str) -> Picture:
    return read_picture(catalog.path_of(folder, name).read_bytes(), f"{name}.svg")


def _summary(root: Element) -> str:
    return next("".join(child.text) for child in root.children if child.tag == "desc")


def footprint_in(written: str, left: float, width: float) -> tuple[float, float, float] | None:
    """A `data-footprint` as PropType has it, for a drawing whose viewBox starts at `left` and is so wide."""
    if not written.strip():
        return None
    try:
        start, end, depth = (float(number) / width for number in written.replace(",", " ").split())
    except ValueError:
        start = end = depth = 0.0
    if not (start < end and depth > 0 and math.isfinite(end - start + depth)):
        raise InputError(f'data-footprint must be a left, a right and a depth, as in "0 130 70", not "{written}"')
    return start - left / width - 0.5, end - left / width - 0.5, depth


@cache
def prop_type(name: str) -> PropType:
    root = SvgTree(catalog.path_of("props", name).read_text("utf-8")).root

    def numbers(attribute: str) -> list[float]:
        return [float(number) for number in root.get(attribute).split()]

    left, upper, width, height = numbers("viewBox")

    def point(x: float, y: float) -> Point:
        return (x - left) / width - 0.5, 0.5 - (y - upper) / height

    seat, top, text = (numbers(f"data-{key}") for key in ("seat", "top", "lettering"))
    return PropType(
        summary=_summary(root),
        size=(width / CM_PER_M, height / CM_PER_M),
        mass=float(root.get("data-kg")),
        color=read_color(root.get("color")) if root.get("color") else None,
        shape=coerce(root.get("data-shape", "plain"), Literal["plain", "round"]),
        grip=grip_in({"data-carry": "hugged", **root.attributes}, (left, upper, width, height)),
        seat=point(*seat) if seat else None,
        bar=point(*numbers("data-bar")) if root.get("data-bar") else None,
        rungs=int(root.get("data-rungs", "0")),
        top=(point(top[0], 0)[0], *point(*top[1:])) if top else None,
        lettering=(*point(text[0], text[1] + text[3]), *point(text[0] + text[2], text[1])) if text else None,
        footprint=footprint_in(root.get("data-footprint"), left, width),
    )
