"""Finds a font by what CSS says of it: a list of families, a weight and a slant."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache

import fontpkg_noto_serif

from stickstage.formats.text.fonts import faces
from stickstage.formats.text.fonts.faces import FontFace

SANS, SERIF, MONO = "firago", "noto serif", "cascadia mono"  # those that come with Stickstage
GENERIC = {
    **dict.fromkeys(("sans-serif", "system-ui", "ui-sans-serif"), SANS),
    **dict.fromkeys(("serif", "ui-serif", "math"), SERIF),
    **dict.fromkeys(("monospace", "ui-monospace"), MONO),
}
NORMAL_WIDTH = 100  # per cent

_CODES = {SANS: ("figo", "figit", "figbo", "figbi"), MONO: ("cascadia", "cascadiai", "cascadiab", "cascadiabi")}
# What stands in for a family that is not installed, by its name.
_LOOKALIKES = (
    (re.compile("mono(?!type)|courier|consol|menlo|monaco|code|typewriter"), MONO),
    (re.compile("sans|gothic"), SANS),
    (re.compile("serif|times|roman|georgia|garamond|palatino|cambria|baskerville|bodoni|caslon|didot|minion"), SERIF),
    (re.compile("century|antiqua|bookman|charter|stix|cmr|merriweather|playfair|lora|slab|mincho|song"), SERIF),
)


@lru_cache(maxsize=256)
def family_for(names: str, italic: bool) -> Sequence[FontFace]:
    """The first family in a `font-family` that is here, with italics if need be; or else one that is like it."""
    listed = [name.strip(" \t\n'\"").casefold() for name in names.split(",")]
    for name in listed:
        family = _named(GENERIC.get(name, name))
        if any(not face.is_color and (face.is_italic or not italic) for face in family):
            return family
    return _named(next((like for name in listed for pattern, like in _LOOKALIKES if pattern.search(name)), SANS))


def family_named(name: str) -> Sequence[FontFace]:
    """The faces of a family that is built in or installed, in any case, or none."""
    return _named(GENERIC.get(name.casefold(), name.casefold()))


def installed_names() -> list[str]:
    """The names of the system's families."""
    return [family[0].family for family in _installed().values()]


def family_of(face: FontFace) -> Sequence[FontFace]:
    """The face with its bold and italic relatives."""
    family = _named(face.family.casefold())
    return family if face in family else [face]


def nearest(family: Sequence[FontFace], weight: float, italic: bool) -> FontFace:
    """The face of a family that best fits a style."""
    return min(
        family, key=lambda face: (abs(face.width - NORMAL_WIDTH), face.is_italic != italic, abs(face.weight - weight))
    )


@cache
def _named(name: str) -> Sequence[FontFace]:
    if name in _CODES:
        return [faces.bundled(code) for code in _CODES[name]]
    if name == SERIF:
        return [face for file in sorted(fontpkg_noto_serif.ROOT.rglob("*.ttf")) for face in faces.faces_in(file)]
    return _installed().get(name, [])


@cache
def _installed() -> dict[str, list[FontFace]]:
    by_name = defaultdict(list)
    for face in faces.installed():
        if face.family:
            by_name[face.family.casefold()].append(face)
    return dict(by_name)
