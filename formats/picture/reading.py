"""A user's PNG, JPEG, WebP or SVG, as a prop or a backdrop. Nothing that an SVG links to is ever opened."""

import io
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import TYPE_CHECKING

from stickstage.formats.document.decoding import decode
from stickstage.formats.picture.raster import read_raster
from stickstage.formats.picture.svg.lengths import PX_PER_INCH, length_px
from stickstage.formats.picture.svg.markup import PlainSvg, restyled
from stickstage.formats.picture.svg.tree import Element, SvgTree
from stickstage.protocol import limits
from stickstage.protocol.errors import InputError, KeyPath, Problem, in_file
from stickstage.protocol.schemas import Color

if TYPE_CHECKING:
    from PIL import Image

PICTURES_KEPT = 64
RASTER_SIGNATURES = (b"\x89PNG", b"RIFF", b"\xff\xd8")


@dataclass(frozen=True, eq=False)
class Picture:
    """It has the `data` of a PNG, JPEG or WebP file, or else the `markup` of an SVG and that one's `view_box`."""

    size: tuple[float, float]
    data: bytes = b""
    markup: PlainSvg | None = None
    view_box: str = ""
    warnings: tuple[str, ...] = ()
    attributes: dict[str, str] = field(default_factory=dict)  # of an SVG's root, as they are written

    def drawn(self, size: tuple[int, int], color: Color | None = None, dark: bool = False) -> "Image.Image":
        """The picture stretched to a size in pixels, with premultiplied alpha.

        `color` is an SVG's currentColor, and `dark` gives it the colours that it has for a dark background.
        """
        from PIL import Image

        if self.markup is None:
            return read_raster(self.data).image.convert("RGBa").resize(size, Image.Resampling.LANCZOS)

        root = {"width": str(size[0]), "height": str(size[1]), "viewBox": self.view_box, "preserveAspectRatio": "none"}
        svg = restyled(self.markup, color, dark).document(root)
        try:
            png = _png(svg)
        except ValueError as error:
            raise InputError(f"this SVG cannot be drawn: {error}") from error
        return Image.open(io.BytesIO(png)).convert("RGBA").convert("RGBa")

    def missing_letters(self) -> list[Problem]:
        """The faults and warnings for letters in an SVG that the fonts cannot draw as written."""
        if self.markup is None or "<text" not in self.markup.content:
            return []
        from stickstage.formats.picture.svg.text import TypesetSvg

        return TypesetSvg(self.markup.document({})).font_problems()


@lru_cache(maxsize=PICTURES_KEPT)
def read_picture(data: bytes, name: str) -> Picture:
    """Reads a picture's file, by its content. `name` is the file's, for errors and warnings."""
    may_be_svg = name.lower().endswith(".svg") or b"<svg" in data[:4096]
    with in_file(name):
        if data.startswith(RASTER_SIGNATURES) or not may_be_svg:
            raster = read_raster(data)
            return Picture(raster.image.size, data, warnings=tuple(f"{name}: {each}" for each in raster.warnings))
        if len(data) > limits.FILE_BYTES:
            raise InputError(f"over the limit of {limits.FILE_BYTES // limits.MIB} MiB for an SVG")
        return _vector(SvgTree(decode(data)), name)


def uploaded_picture(name: str, assets: Mapping[str, bytes], path: KeyPath) -> Picture:
    """The picture of that name among a stage's `assets`. An error is placed at `path` in the scene."""
    if name not in assets:
        raise InputError(f'the stage has no picture "{name}"; a file must exist, and be uploaded by a client', path)
    try:
        return read_picture(assets[name], name)
    except InputError as error:
        raise InputError(str(error), path) from None


def _vector(tree: SvgTree, name: str) -> Picture:
    box, markup = _view_box(tree.root), PlainSvg(tree)
    warnings = restyled(markup, None, True).warnings | markup.warnings  # what it will be seen against is not known yet
    return Picture(
        size=(box[2], box[3]),
        markup=markup,
        view_box=" ".join(map(str, box)),
        warnings=tuple(f"{name}:{line}: {warning}" for warning, line in warnings.items()),
        attributes=dict(tree.root.attributes),
    )


def _view_box(root: Element) -> list[float]:
    """The x, y, width and height of what the drawing shows."""
    try:
        box = [float(number) for number in root.get("viewBox").replace(",", " ").split()]
    except ValueError:
        box = []
    if len(box) != 4:
        box = [0, 0, *(length_px(root.get(side), em_px=0, otherwise=0) for side in ("width", "height"))]
    if not all(1e-6 < side < 1e9 for side in box[2:]):
        raise InputError("the drawing has no size; give its <svg> a viewBox, or a width and a height", line=root.line)
    return box


def _png(svg: str) -> bytes:
    import resvg_py

    if "<text" not in svg:
        return bytes(resvg_py.svg_to_bytes(svg, skip_system_fonts=True, dpi=PX_PER_INCH))
    from stickstage.formats.picture.svg.text import TypesetSvg  # slow to load

    return TypesetSvg(svg).png()
