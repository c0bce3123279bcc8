"""The fonts that there are: those that pip installs with Stickstage, and the system's."""

import os
import sys
from collections.abc import Iterator
from functools import cache, cached_property
from pathlib import Path

import pymupdf_fonts
import uharfbuzz as hb

FOLDERS_VARIABLE = "STICKSTAGE_FONTS"
USER_FOLDER = "~/Library/Fonts" if sys.platform == "darwin" else "~/.local/share/fonts"
FOLDERS = (
    f"{sys.prefix}/share/fonts",  # where scripts/setup puts a font if it is not root
    *("~/.local/share/fonts", "~/.fonts", "/usr/local/share/fonts", "/usr/share/fonts"),
    *("~/Library/Fonts", "/Library/Fonts", "/System/Library/Fonts"),
)
EXTENSIONS = (".ttf", ".otf", ".ttc", ".otc")
OUTLINE_TABLES = {"glyf", "CFF ", "CFF2"}
REGULAR, BOLD = 400, 700
NOT_DEFINED = 0  # the glyph that a font gives for a character that it lacks: a box

# Words in a file's name, and how much less they make it look like FiraGO Bold.
UNLIKENESS = {"noto": -4, "sans": -8, "bold": -2, "serif": 4, "mono": 6, "italic": 8, "oblique": 8, "condensed": 4}
UNLIKENESS |= {"light": 4, "thin": 4}
# These have a labelled box or a blank for every character, which would hide that it is missing.
PLACEHOLDER_FONTS = ("lastresort", "adobeblank", "unifont_sample")


class FontFace:
    """One font. `file` is None for one that pymupdf-fonts holds in memory.

    A variable font is set to the weight `varied_to`.
    """

    def __init__(self, face: hb.Face, file: Path | None = None, varied_to: float = BOLD) -> None:
        self.file = file
        self.font = hb.Font(face)
        self.weight: float = self.font.get_style_value(hb.StyleTag.WEIGHT)
        self.width: float = self.font.get_style_value(hb.StyleTag.WIDTH)  # per cent of the normal
        self.is_italic = any(map(self.font.get_style_value, (hb.StyleTag.ITALIC, hb.StyleTag.SLANT_ANGLE)))
        self.font.set_variations({"wght": varied_to})
        self.units_per_em: int = face.upem
        self.is_color = bool(face.has_color_png or face.has_color_layers or face.has_color_paint)

    @cached_property
    def family(self) -> str:
        names = (hb.OTNameIdPredefined.TYPOGRAPHIC_FAMILY, hb.OTNameIdPredefined.FONT_FAMILY)
        return next(filter(None, map(self.font.face.get_name, names)), "")

    def has(self, text: str) -> bool:
        """Whether it draws all of the text without a box, if need be by composing or decomposing accented letters."""
        buffer = hb.Buffer()
        buffer.add_str(text)
        buffer.guess_segment_properties()
        hb.shape(self.font, buffer)
        return all(glyph.codepoint != NOT_DEFINED for glyph in buffer.glyph_infos)


@cache
def bundled(code: str) -> FontFace:
    """A font of pymupdf-fonts, by its code there."""
    return FontFace(hb.Face(bytes(pymupdf_fonts.myfont(code))))


def default_face() -> FontFace:
    """FiraGO Bold, which covers Latin, Greek, Cyrillic, Arabic, Hebrew, Devanagari, Thai and Georgian."""
    return bundled("figbo")


def installed() -> Iterator[FontFace]:
    """The system's fonts, the most like FiraGO Bold first. A file is not opened until it is reached."""
    for file in installed_files():
        yield from faces_in(file)


@cache
def installed_files() -> list[Path]:
    """The system's font files, the most like FiraGO Bold first."""

    def unlikeness(file: Path) -> tuple[int, str]:
        return sum(points for word, points in UNLIKENESS.items() if word in file.stem.lower()), file.name

    given = os.environ.get(FOLDERS_VARIABLE)
    folders = FOLDERS if given is None else filter(None, given.split(os.pathsep))
    files = (file for folder in folders for file in Path(folder).expanduser().rglob("*"))
    fonts = (file for file in files if file.suffix.lower() in EXTENSIONS)
    return sorted((file for file in fonts if not file.stem.lower().startswith(PLACEHOLDER_FONTS)), key=unlikeness)


@cache
def faces_in(file: Path) -> list[FontFace]:
    """The fonts in a file, or none if it is damaged. In a collection, that for simplified Chinese comes first."""
    try:
        blob = hb.Blob.from_file_path(file)
    except hb.HarfBuzzError:
        return []
    return faces_of(blob, file)


def faces_of(blob: hb.Blob, file: Path | None = None) -> list[FontFace]:
    """The fonts in a file's bytes that can be drawn."""
    faces = [FontFace(hb.Face(blob, number), file) for number in range(hb.Face(blob).count)]
    drawable = [face for face in faces if face.is_color or OUTLINE_TABLES.intersection(face.font.face.table_tags)]
    return sorted(drawable, key=lambda face: not face.family.endswith(" SC"))
