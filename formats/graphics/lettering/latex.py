"""Sets a formula. ziamath lays it out, and its glyphs are then drawn as any others are, in STIX Two Math."""

import re
import warnings
from collections.abc import Iterator
from functools import cache, lru_cache
from importlib.resources import files
from itertools import groupby
from typing import Any, NamedTuple
from xml.etree import ElementTree

import uharfbuzz as hb

from stickstage.formats.document.scalars import AS_TYPED, show
from stickstage.formats.graphics import paths
from stickstage.formats.graphics.drawing import GlyphRun, Lettering, Mark, Shape, bounds, moved
from stickstage.formats.graphics.inks import Paint
from stickstage.formats.picture.color import read_color
from stickstage.formats.text.fonts.faces import NOT_DEFINED, FontFace
from stickstage.formats.text.shaping import Glyph
from stickstage.protocol.errors import InputError
from stickstage.protocol.scene.values import Point

LAID_OUT_PT = 24.0  # the size at which ziamath's lengths are taken
THICKENED_EM = 0.012  # a font for print has lines that are too thin for video

_DELIMITED = re.compile(r"\$\$(.*)\$\$|\$(.*)\$|\\\[(.*)\\\]|\\\((.*)\\\)", re.DOTALL)
_BRACE = re.compile(r"\\.|[{}]", re.DOTALL)
_COMMAND = re.compile(r"\\[A-Za-z]+")
# What double quotes make of the usual commands that start with \t, \r or \n. The reader refuses those of other escapes.
_UNESCAPED = re.compile(r"\t(?:imes|heta|ext|au|an|o|ilde)|\r(?:ho|ight|angle|floor|ceil)|\n(?:abla|eq|ot|u\b)")
_NUMBER = re.compile(r"-?[\d.]+(?:e-?\d+)?")
_ARGUMENTS = {"mfrac": 2, "mroot": 2, "msub": 2, "msup": 2, "msubsup": 3, "mover": 2, "munder": 2, "msqrt": 1}
# What latex2mathml's errors mean, by their names.
_CAUSES = {
    "ExtraLeftOrMissingRightError": r"a \left has no \right, or a \right no \left",
    "MissingSuperScriptOrSubscriptError": "nothing follows a ^ or a _",
    "DoubleSubscriptsError": "two subscripts follow each other; group them with braces",
    "DoubleSuperscriptsError": "two superscripts follow each other; group them with braces",
    "MissingEndError": r"a \begin has no \end",
    "NoAvailableTokensError": "it ends where more is needed",
}


class Formula(NamedTuple):
    """Marks at a font size of 1, with their middle at the origin."""

    marks: tuple[Mark, ...]
    size_em: Point


class _PlacedGlyph(NamedTuple):
    number: int
    character: str
    at: Point
    em: float
    paint: Paint


@lru_cache(maxsize=256)
def set_formula(latex: str) -> Formula:
    """Takes LaTeX, with or without dollar signs round it. Raises InputError for what does not parse."""
    marks: list[Mark] = []
    for look, pieces in groupby(_pieces(_laid_out(latex), 0.0, 0.0), _look):
        own = list(pieces)
        if look:
            marks.append(_lettering([piece for piece in own if isinstance(piece, _PlacedGlyph)]))
        else:
            marks += [piece for piece in own if isinstance(piece, Shape)]
    left, bottom, right, top = bounds(marks)
    if right <= left:
        raise InputError("this formula shows nothing")
    return Formula(tuple(moved(marks, (-(left + right) / 2, -(bottom + top) / 2))), (right - left, top - bottom))


def _laid_out(latex: str) -> Any:
    """ziamath's tree of nodes."""
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):  # of the way that it finds its font
        from ziamath import tex, zmath  # slow to load

    if lost := _UNESCAPED.search(latex):
        raise InputError(f"{repr(lost[0])[1:-1]} has been read as a tab or a new line, and letters; {AS_TYPED}")
    if delimited := _DELIMITED.fullmatch(latex.strip()):
        latex = next(inside for inside in delimited.groups() if inside is not None)
    _check_braces(latex)
    try:
        mathml = ElementTree.fromstring(tex.tex2mml(re.sub(r"(?<!\\)%", r"\\%", latex)))
        _check_commands(mathml)
        return zmath.Math(mathml, size=LAID_OUT_PT).node
    except InputError:
        raise
    except Exception as error:  # the two libraries raise a dozen kinds, with no base of their own
        cause = _CAUSES.get(type(error).__name__, "a command lacks an argument, or is used in a way that is not known")
        raise InputError(f"this formula does not parse: {cause}") from None


def _check_braces(latex: str) -> None:
    opened: list[int] = []
    for found in _BRACE.finditer(latex):
        if found[0] == "{":
            opened.append(found.start())
        elif found[0] == "}" and not opened:
            raise InputError(
                f"this formula does not parse: the }} after {show(latex[: found.start()][-20:])} closes nothing"
            )
        elif found[0] == "}":
            opened.pop()
    if opened:
        raise InputError(f"this formula does not parse: the brace of {show(latex[opened[-1] :][:20])} is never closed")


def _check_commands(mathml: ElementTree.Element) -> None:
    """latex2mathml lets an unknown command through as text, and one with too few arguments as it is."""
    for element in mathml.iter():
        tag = element.tag.rpartition("}")[2]
        if command := _COMMAND.search(element.text or ""):
            raise InputError(f"this formula has the unknown command {command[0]}")
        if len(element) < _ARGUMENTS.get(tag, 0):
            raise InputError("this formula does not parse: a fraction, a root or a script lacks one of its parts")


def _pieces(node: Any, x: float, y: float) -> Iterator[_PlacedGlyph | Shape]:
    """All that a node draws, in ems with y up. `x` and `y` are its place in ziamath's points, with y down."""
    if hasattr(node, "nodexy"):
        for (across, down), child in zip(node.nodexy, node.nodes, strict=False):
            yield from _pieces(child, x + across, y + down)
    elif node.phantom:
        return
    elif hasattr(node, "glyph"):
        yield from _glyphs(node, x / LAID_OUT_PT, -y / LAID_OUT_PT)
    else:
        node.draw(x, y, drawn := ElementTree.Element("svg"))
        yield from (_rule(element, _paint(node)) for element in drawn if element.tag in ("rect", "ellipse", "path"))


def _glyphs(node: Any, x: float, y: float) -> Iterator[_PlacedGlyph]:
    """One glyph, or the parts from which a long bracket or arrow is assembled."""
    glyph, em = node.glyph, node.size / LAID_OUT_PT
    if glyph.index == NOT_DEFINED:
        raise InputError(f"the font for formulas has no {show(node.char)}; put such words in a text beside it")
    for part, offset in zip(getattr(glyph, "glyphs", [glyph]), getattr(glyph, "offsets", [0]), strict=True):
        shift = offset * em / _math_face().units_per_em
        at = (x, y + shift) if getattr(glyph, "vert", False) else (x + shift, y)
        yield _PlacedGlyph(part.index, node.char, at, em, _paint(node))


def _rule(element: ElementTree.Element, paint: Paint) -> Shape:
    """A fraction's bar, a box or a stroke, from the SVG that ziamath writes for it."""

    def ems(*names: str) -> list[float]:
        return [float(element.get(name, 0)) / LAID_OUT_PT for name in names]

    (line_width,) = ems("stroke-width")
    if element.tag == "path":
        x0, y0, x1, y1 = (float(number) / LAID_OUT_PT for number in _NUMBER.findall(element.get("d", "")))
        contour = paths.polyline([(x0, -y0), (x1, -y1)])
    elif element.tag == "ellipse":
        x, y, across, up = ems("cx", "cy", "rx", "ry")
        contour = paths.ellipse((x, -y), across, up)
    else:
        x, y, width, height, radius = ems("x", "y", "width", "height", "rx")
        if not line_width:  # a bar, which a pen draws as one line
            inset, line_width = min(width, height) / 2, min(width, height)
            contour = paths.polyline([(x + inset, -y - inset), (x + width - inset, -y - height + inset)])
        else:
            contour = paths.rectangle((x, -y - height, x + width, -y), radius, radius)
    return Shape((contour,), stroke=paint, width=line_width + THICKENED_EM)


def _paint(node: Any) -> Paint:
    color = node.style.mathcolor
    return read_color(color) if color and color != "black" else "main"


def _look(piece: _PlacedGlyph | Shape) -> tuple[float, Paint] | None:
    """What the glyphs of one run share."""
    return (piece.em, piece.paint) if isinstance(piece, _PlacedGlyph) else None


def _lettering(placed: list[_PlacedGlyph]) -> Lettering:
    (x, y), em = placed[0].at, placed[0].em
    glyphs = (
        Glyph(_math_face(), own.number, (own.at[0] - x) / em, (own.at[1] - y) / em, cluster)
        for cluster, own in enumerate(placed)
    )
    return Lettering(GlyphRun(tuple(glyphs), "".join(own.character for own in placed)), (x, y), em, placed[0].paint)


@cache
def _math_face() -> FontFace:
    face = FontFace(hb.Face((files("ziamath") / "fonts" / "STIXTwoMath-Regular.ttf").read_bytes()))
    face.font.synthetic_bold = THICKENED_EM, THICKENED_EM, True
    return face
