"""Takes a drawing apart, so that some of it can move: each `<g data-part="NAME">` is a layer of its own."""

import copy
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from stickstage.formats.picture.reading import PICTURES_KEPT, Picture
from stickstage.formats.picture.svg.markup import GRAPHICS, PlainSvg
from stickstage.formats.picture.svg.tree import Element, SvgTree
from stickstage.protocol.errors import InputError

PART = "data-part"
MOST_PARTS = 32


class Layer(NamedTuple):
    """A part with its `attributes`, or with no `name`, what lies between two parts. It has the drawing's size."""

    name: str
    attributes: Mapping[str, str]
    picture: Picture


@lru_cache(maxsize=PICTURES_KEPT)
def layers_of(picture: Picture) -> tuple[Layer, ...]:
    """Back to front. A picture without parts is its own only layer."""
    if picture.markup is None or PART not in picture.markup.content:
        return (Layer("", {}, picture),)
    tree = picture.markup.tree
    pieces = list(_pieces(tree.root))
    if sum(bool(_name(piece)) for piece in pieces) > MOST_PARTS:
        raise InputError(f"over the limit of {MOST_PARTS} elements with {PART}")
    layers = []
    for part, run in groupby(pieces, lambda piece: piece if _name(piece) else None):
        alone = replace(picture, markup=PlainSvg(_without(tree, set(pieces) - set(run))))
        layers.append(Layer(_name(part), part.attributes, alone) if part else Layer("", {}, alone))
    return tuple(layers)


def _name(element: Element) -> str:
    return element.get(PART).strip()


def _pieces(group: Element) -> Iterator[Element]:
    """The parts, and the largest things that are drawn and have none in them, in the order in which they are drawn."""
    for child in group.children:
        if child.tag not in GRAPHICS:
            continue
        if not _name(child) and any(map(_name, child.walk())):
            yield from _pieces(child)
        else:
            yield child


def _without(tree: SvgTree, hidden: set[Element]) -> SvgTree:
    """They stay in their places, so that a style sheet finds the others as before."""

    def cloned(element: Element, parent: Element | None) -> Element:
        clone = replace(element, parent=parent)
        if element in hidden:
            clone.attributes = element.attributes | {"style": "display:none !important"}
        clone.children = [cloned(child, clone) for child in element.children]
        return clone

    pruned = copy.copy(tree)
    pruned.root = cloned(tree.root, None)
    return pruned
