"""The font that a scene or a theme names: a built-in one, an installed family or a file, in each of its styles."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from importlib import import_module

import uharfbuzz as hb

from stickstage.formats.text.fonts import faces, families
from stickstage.formats.text.fonts.faces import BOLD, REGULAR, FontFace
from stickstage.protocol.errors import InputError, unknown
from stickstage.protocol.scene.graphics import BUILT_IN_FONTS

_PACKAGES = {
    "kalam": "fontpkg_kalam",
    "permanent marker": "fontpkg_permanent_marker",
    "lilita one": "fontpkg_lilita_one",
    "anton": "fontpkg_anton",
}
MADE_BOLD_EM = 0.022  # how much thicker a font that has no bold is made
MADE_SLANT = 0.2  # and how far one that has no italic leans, across for each unit up
USUAL_CAP_HEIGHT_EM = 0.7


class Typeface:
    """A family of fonts, from which `face` picks or makes the one for a style."""

    def __init__(self, family: Sequence[FontFace]) -> None:
        self._family = family
        self._styled: dict[tuple[bool, bool, bool], FontFace] = {}

    def face(self, *, bold: bool = True, italic: bool = False, stands_out: bool = False) -> FontFace:
        """The nearest face that the family has. If that is upright and italics are asked for, it is slanted.

        A bold one that `stands_out` from the regular one is thickened, if the family has only one weight.
        """
        if (style := (bold, italic, stands_out)) not in self._styled:
            self._styled[style] = self._made(bold, italic, stands_out)
        return self._styled[style]

    @property
    def cap_height_em(self) -> float:
        """How tall its capitals are."""
        face = self.face()
        box = face.font.get_glyph_extents(number) if (number := face.font.get_nominal_glyph(ord("H"))) else None
        return float(box.y_bearing / face.units_per_em) if box and box.y_bearing > 0 else USUAL_CAP_HEIGHT_EM

    def _made(self, bold: bool, italic: bool, stands_out: bool) -> FontFace:
        weight = BOLD if bold else REGULAR
        nearest = families.nearest(self._family, weight, italic)
        is_variable = any(axis.tag == "wght" for axis in nearest.font.face.axis_infos)
        needs_slant = italic and not nearest.is_italic
        needs_weight = (
            bold and stands_out and not is_variable and nearest is families.nearest(self._family, REGULAR, italic)
        )
        if not (needs_slant or needs_weight or (is_variable and not bold)):
            return nearest
        made = FontFace(nearest.font.face, nearest.file, varied_to=weight)
        if needs_slant:
            made.font.synthetic_slant = MADE_SLANT
        if needs_weight:
            made.font.synthetic_bold = MADE_BOLD_EM, MADE_BOLD_EM, False
        return made


def typeface(name: str, assets: Mapping[str, bytes]) -> Typeface:
    """The typeface of a built-in name, an installed family, or a file among a stage's `assets`. Raises InputError."""
    if name in assets:
        return _in_file(assets[name], name)
    if name.lower().endswith((*faces.EXTENSIONS, ".woff", ".woff2")):
        raise InputError(f'the stage has no font "{name}"; a file must exist, and be uploaded by a client')
    return _by_name(name.strip())


def typeface_or_usual(name: str, assets: Mapping[str, bytes]) -> Typeface:
    """For a name that has been checked. A live stage's client may have removed or spoilt its file since."""
    try:
        return typeface(name, assets)
    except InputError:
        return _by_name("sans")


@lru_cache(maxsize=16)
def _in_file(data: bytes, name: str) -> Typeface:
    if data.startswith((b"wOFF", b"wOF2")):
        raise InputError(f"{name} is a web font, which cannot be read; use its .ttf or .otf file")
    if not (family := faces.faces_of(hb.Blob(data))):
        raise InputError(f"{name} is not a TrueType or OpenType font, or is damaged")
    return Typeface([face for face in family if face.family == family[0].family])


@lru_cache(maxsize=64)
def _by_name(name: str) -> Typeface:
    family_name = BUILT_IN_FONTS.get(name.casefold(), name).casefold()
    if package := _PACKAGES.get(family_name):
        files = sorted(import_module(package).ROOT.rglob("*.ttf"))
        return Typeface([face for file in files for face in faces.faces_in(file)])
    if family := families.family_named(family_name):
        return Typeface(family)
    known = [*BUILT_IN_FONTS, *BUILT_IN_FONTS.values(), *families.installed_names()]
    advice = f"built in are {', '.join(BUILT_IN_FONTS)}; or name an installed family, or a .ttf or .otf file"
    raise InputError(f"{unknown('font', name, known)} ({advice})")
