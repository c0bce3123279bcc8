"""Redraws the picture of a prop or a set with a pen. An SVG is rewritten shape by shape, so it stays sharp."""

import copy
import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate, groupby
from operator import itemgetter
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageOps

from stickstage.formats.picture.reading import Picture
from stickstage.formats.picture.svg.markup import restyled
from stickstage.formats.picture.svg.properties import rgba
from stickstage.kinematics.geometry.curves import lerp
from stickstage.protocol.codec import Floats
from stickstage.protocol.schemas import Color
from stickstage.services.renderer.gl.palette import is_dark
from stickstage.services.renderer.gl.pen import SHADING_BELOW_ALPHA, Pen, as_color
from stickstage.services.renderer.text.glyphs import thickened
from stickstage.services.renderer.themed.hand import WAVER_M
from stickstage.services.renderer.themed.svg_shapes import Group, Shape, shapes_of
from stickstage.services.renderer.themed.wavering import wavering_shapes_of

WIDEST_LINE = 0.075  # of a drawing's longer side
FINEST_LINE_PX = 1.6
FINEST_DOTS_PX = 6.5  # apart. Finer ones are spread out to this, or if they are under half of it become a flat tone.

# In line widths.
OUTER_LINE, INNER_LINE = 0.85, 0.5  # round the whole drawing, and round each shape in it
SOLID_BELOW = 0.9  # a shape that is thinner than this is a line, with no room for a fill

FAR_LINE = 0.58  # of the way from the paper to a line's colour, in a set
SHADOW_HINT = 0.5  # of its own opacity
FAR_WIDTH = 1.15  # of a set's lines, which have no heavier one round them all
FAR_FILL = 0.6  # of a faint fill, likewise
DOT_TONE, DOT_GAIN = 0.33, 1.35  # as in mesh.frag.glsl
ROUNDED_FROM_DOTS = 5.0  # across a shape, for it to be shaded on the side away from the light
ROUNDING, ROUNDING_ALPHA = 0.2, 0.11  # the share of it that is, and how darkly

_ROUND = {"stroke-linejoin": "round", "stroke-linecap": "round"}


class _Hand(NamedTuple):
    """Redraws one drawing. Lengths are in its units. A set `is_far`, and is as wide as `span`."""

    pen: Pen
    line: float
    dots: float
    chosen: Color | None
    is_far: bool
    span: float
    definitions: dict[str, str]  # by id, those that it has added

    def silhouette(self, group: Group) -> Iterator[str]:
        for child in group.children:
            if isinstance(child, Group):
                yield child.written(self.silhouette)
            elif isinstance(child, Shape) and self._role(child)[0] == "area":
                yield self._outline(child, OUTER_LINE)

    def shapes(self, group: Group) -> Iterator[str]:
        """Areas of one colour with only shading between, as a tree's leaves are, have one line round them all."""
        roles = [self._role(child) for child in group.children]
        runs = accumulate(roles, _unless_shading)
        for _, run in groupby(zip(runs, group.children, roles, strict=True), itemgetter(0)):
            children = [(child, role) for _, child, (role, _) in run]
            areas = [child for child, role in children if isinstance(child, Shape) and role == "area"]
            yield from (self._outline(shape, INNER_LINE) for shape in areas)
            for child, role in children:
                if isinstance(child, Shape):
                    yield self._painted(child, role)
                else:
                    yield child.written(self.shapes) if isinstance(child, Group) else child
            yield self._rounding(areas, group.scale)

    def _role(self, child: Group | Shape | str) -> tuple[str, object]:
        if not isinstance(child, Shape) or not (color := child.fill or child.stroke):
            return "other", None
        if max(own[3] for own in (child.fill, child.stroke) if own) < SHADING_BELOW_ALPHA:
            return "shading", None
        if self.is_far and child.fill and child.size[0] >= self.span and child.size[1] > self.span / 6:
            return "sky", None
        thickness = min(child.size) * bool(child.fill) + child.stroke_width * bool(child.stroke)
        return ("line", None) if thickness < SOLID_BELOW * self.line else ("area", color[:3])

    def _outline(self, shape: Shape, weight: float) -> str:
        color = shape.fill or shape.stroke or self.pen.ink
        width = 2 * weight * self.line + (shape.stroke_width if shape.stroke else 0)
        ink = self._far(self.pen.outline(color, chosen=self._is_chosen(color)), FAR_LINE)
        stroke = {"stroke": _opaque(ink), "stroke-opacity": "1", "stroke-width": str(width / shape.scale)}
        return shape.written({"fill": "none", "stroke-linejoin": "round"} | stroke | (_ROUND if shape.fill else {}))

    def _painted(self, shape: Shape, role: str) -> str:
        paints = {"fill": shape.fill, "stroke": shape.stroke}
        if role == "other" or (role != "shading" and self.pen.strength == 1):
            return shape.written({})
        if role == "sky" and self.pen.is_washed:
            return ""
        if role == "shading":
            return shape.written({name: self._shading(own, shape, name) for name, own in paints.items() if own})
        changes = {}
        for name, color in paints.items():
            if color:
                is_line = role == "line" or (name == "stroke" and shape.fill and shape.stroke_width < self.line)
                own = (self.pen.line if is_line else self.pen.fill)(color, chosen=self._is_chosen(color))
                changes[name] = rgba(self._far(own, FAR_LINE if is_line else FAR_FILL))
        return shape.written(changes)

    def _shading(self, color: Color, shape: Shape, paint: str) -> str:
        """Dots if there is halftone. On a faint fill, a shadow is a hint of the ink, and a highlight is left out."""
        is_grey, is_crease = np.ptp(color[:3]) < 0.2, paint == "stroke" and shape.stroke_width < self.line
        if self.pen.is_washed and is_grey:
            hint = 1.0 if is_crease else SHADOW_HINT * (max(color[:3]) < 0.5) * (not self.is_far)
            return rgba((*self.pen.ink[:3], hint * color[3]))
        if self.dots and not (is_crease or shape.has_gradient):
            return self._dots(color, shape.scale)
        return rgba(color)

    def _dots(self, color: Color, scale: float) -> str:
        tone, side = max(DOT_TONE, DOT_GAIN * color[3]), self.dots / scale
        paint = rgba((*color[:3], min(color[3] * DOT_GAIN / tone, 1)))
        radius = side * math.sqrt(tone / math.pi)
        dot = f'<circle cx="{side / 2}" cy="{side / 2}" r="{radius}" fill="{paint}" stroke="none"/>'
        box = f'width="{side}" height="{side}" patternUnits="userSpaceOnUse" patternTransform="rotate(45)"'
        return self._defined("pattern", box, dot)

    def _rounding(self, areas: list[Shape], scale: float) -> str:
        """Dots along the lower right of some areas: wherever a copy that is moved to the upper left leaves bare."""
        areas = [shape for shape in areas if shape.fill]
        if not (self.dots and any(min(shape.size) > ROUNDED_FROM_DOTS * self.dots for shape in areas)):
            return ""
        white, black = (
            "".join(own.written({"fill": fill, "stroke": "none"}) for own in areas) for fill in ("#fff", "#000")
        )
        shift = -ROUNDING * min(max(min(shape.size) for shape in areas), 12 * self.dots / ROUNDING) / scale
        mask = self._defined("mask", "", f'{white}<g transform="translate({shift} {shift})">{black}</g>')
        shade = (*self.pen.ink[:3], ROUNDING_ALPHA * (FAR_LINE if self.is_far else 1))
        dotted = (own.written({"fill": self._dots(shade, own.scale), "stroke": "none"}) for own in areas)
        return f'<g mask="{mask}">{"".join(dotted)}</g>'

    def _defined(self, tag: str, attributes: str, content: str) -> str:
        """The link to a definition, which is added unless there is one like it."""
        name = self.definitions.setdefault(f"<{tag} {attributes}>{content}</{tag}>", f"pen-{len(self.definitions)}")
        return f"url(#{name})"

    def _is_chosen(self, color: Color) -> bool:
        return self.chosen is not None and np.allclose(color[:3], self.chosen[:3], atol=1e-3)

    def _far(self, color: Floats, share: float) -> Color:
        """A set is drawn more faintly than those who stand before it."""
        faded = lerp(np.array((*self.pen.paper[:3], color[3])), color, np.array(share))
        return as_color(faded if self.is_far else color)


def _spill_px(pen: Pen, size: tuple[int, int], px_per_m: float) -> int:
    """How far beyond each side of its picture a prop's lines may reach."""
    return math.ceil(OUTER_LINE * _line_px(pen, size, px_per_m) + min(WAVER_M * px_per_m, WIDEST_LINE * max(size)))


def redrawn_prop(
    picture: Picture, size: tuple[int, int], px_per_m: float, pen: Pen, color: Color | None, *, is_chosen: bool
) -> Image.Image:
    """The picture at a size in pixels, with premultiplied alpha, and with room on each side for its lines.

    `color` is an SVG's currentColor, which keeps its hue if the scene has chosen it.
    """
    spill = _spill_px(pen, size, px_per_m)
    if picture.markup is None:
        return _as_sticker(ImageOps.expand(picture.drawn(size), spill), OUTER_LINE * _line_px(pen, size, px_per_m), pen)
    margins = np.divide(picture.size, size) * spill
    colored = replace(picture, markup=restyled(picture.markup, color, is_dark(pen.paper) and not pen.is_washed))
    grown = _rewritten(colored, size, px_per_m, pen, color if is_chosen else None, margins, is_far=False)
    return grown.drawn((size[0] + 2 * spill, size[1] + 2 * spill))


def redrawn_set(picture: Picture, size: tuple[int, int], width_m: float, pen: Pen) -> Image.Image:
    """It loses a sliver at each side, so that no line shows where it repeats."""
    sliver = pen.line_width / width_m * picture.size[0] / 4
    bolder = pen._replace(line_width=pen.line_width * FAR_WIDTH)
    return _rewritten(picture, size, size[0] / width_m, bolder, None, np.array([-sliver, 0]), is_far=True).drawn(size)


def _rewritten(
    picture: Picture,
    size: tuple[int, int],
    px_per_m: float,
    pen: Pen,
    chosen: Color | None,
    margins: Floats,
    *,
    is_far: bool,
) -> Picture:
    assert picture.markup
    definitions, drawn = (
        wavering_shapes_of(picture.markup, picture.size, pen.wobble)
        if is_far
        else shapes_of(picture.markup, picture.size)
    )
    unit_px, dots_px = math.sqrt(math.prod(size) / math.prod(picture.size)), pen.halftone * px_per_m
    line = _line_px(pen, size, px_per_m) / unit_px
    dots = max(dots_px, FINEST_DOTS_PX) / unit_px if 2 * dots_px > FINEST_DOTS_PX else 0.0
    hand = _Hand(pen, line, dots, chosen, is_far, picture.size[0], {})
    content = ("" if is_far else drawn.written(hand.silhouette)) + drawn.written(hand.shapes)
    added = (own.replace(" ", f' id="{name}" ', 1) for own, name in hand.definitions.items())

    rewritten = copy.copy(picture.markup)
    rewritten.content = f"<defs>{definitions}{''.join(added)}</defs>{content}"
    box = np.array(picture.view_box.split(), float) + np.concatenate([-margins, 2 * margins])
    return replace(picture, markup=rewritten, view_box=" ".join(map(str, box.tolist())))


def _unless_shading(last: tuple[str, object], role: tuple[str, object]) -> tuple[str, object]:
    return last if role[0] == "shading" else role


def _line_px(pen: Pen, size: tuple[int, int], px_per_m: float) -> float:
    return max(min(pen.line_width * px_per_m, WIDEST_LINE * max(size)), FINEST_LINE_PX) if pen.line_width else 0.0


def _as_sticker(image: Image.Image, line_px: float, pen: Pen) -> Image.Image:
    """A photograph or a logo keeps its own colours, and has a line round it."""
    lined = Image.new("RGBA", image.size, tuple(round(255 * channel) for channel in pen.ink))
    lined.putalpha(thickened(image.getchannel("a"), line_px))
    return Image.alpha_composite(lined, image.convert("RGBA")).convert("RGBa")


def _opaque(color: Color) -> str:
    return rgba((*color[:3], 1.0))
