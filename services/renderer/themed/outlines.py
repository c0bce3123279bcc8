"""Redraws one part of a figure, given as primitives, with a line round each of its shapes.

A line stops short of the joint that its part hangs from, as a cartoonist leaves a shoulder open. What is left out there
is drawn under the whole figure instead, where it shows only if it is part of the silhouette.
"""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

import numpy as np

from stickstage.protocol.codec import Floats, Mask
from stickstage.protocol.scene.actors import DEFAULT_HEIGHT_M
from stickstage.services.renderer.gl import mesh
from stickstage.services.renderer.gl.mesh import PrimitiveKind
from stickstage.services.renderer.gl.pen import SHADING_BELOW_ALPHA, Pen

ALPHA, RGB = mesh.COLOR.stop - 1, slice(mesh.COLOR.start, mesh.COLOR.stop - 1)
ACTORS_FILL, ACTORS_LINE = 1.0, 0.0  # the colour of a tinted primitive, which picks one of its placement's two

# In heights.
FULL_LINE_FROM = 0.075  # the root of a shape's area. A smaller one has a finer line.
THICKEST_WIRE = 0.03  # the radius of a stroke that can be a stick figure's limb
WIDEST_JOINT = 0.055  # the radius of a part's round end
SHORTEST_TRUNK = 0.1  # a shape round a joint that goes no further is a join, as a neck or the seat of trousers is

FIGURE_LINE = 0.85  # of the theme's line width, round a shape
FINEST_LINE = 0.45  # of that
WIRE_LINE = 1.2  # of the theme's, for a limb that is only a line
WIRE_LENGTH = 3.5  # in its radii, at least
DETAIL_RADIUS = 0.32  # in line widths: a finer stroke is a line already
OPEN_WITHIN = 1.5  # in the radii of a round end, from its joint
CREASE_ALPHA = 0.6
FACE_GREY_BELOW = 0.12  # in chroma


class Outlined(NamedTuple):
    under: Floats  # goes under the whole figure
    over: Floats  # goes in the part's own place


class _Shape:
    """The primitives of one shape: a stroke, or else an area."""

    def __init__(self, primitives: Floats) -> None:
        self.primitives, kinds = primitives, primitives[:, mesh.KIND]
        self.is_stroke = bool((kinds >= PrimitiveKind.STROKE).all())
        self.edges = primitives[kinds == (PrimitiveKind.STROKE if self.is_stroke else PrimitiveKind.FRINGE)]
        self.color, self.is_tinted = primitives[0, mesh.COLOR], bool(primitives[0, mesh.TINTED] % 2)
        self.opacity = float(self.color[3] + max(primitives[0, mesh.FADE], 0))
        (a, b), self.radius = self.edges[:, :4].copy().view(complex).T, 0.0
        self.length = float(np.abs(b - a).sum())
        area = abs((a.conj() * b).imag.sum()) / 2
        if self.is_stroke:
            self.radius = float(self.edges[:, mesh.RADIUS].max(initial=0.0))
            area = self.radius * (2 * self.length + np.pi * self.radius)
        self.size = float(np.sqrt(area))

    @property
    def is_wire(self) -> bool:
        return self.is_stroke and WIRE_LENGTH * self.radius <= self.length and self.radius <= THICKEST_WIRE


def outlined(primitives: Floats, pen: Pen) -> Outlined:
    """`primitives` are in heights, from the joint that they hang from and with x along their bone."""
    starts = np.flatnonzero(primitives[1:, mesh.STARTS_SHAPE]) + 1
    shapes = [_Shape(own) for own in np.split(primitives, starts)] if len(primitives) else []
    shading_below = SHADING_BELOW_ALPHA * max((shape.opacity for shape in shapes), default=1.0)
    solid = [shape for shape in shapes if shape.opacity >= shading_below]
    width = pen.line_width / DEFAULT_HEIGHT_M
    is_wiry = pen.thin_limbs and _is_one_line(solid)

    def role(shape: _Shape) -> tuple[str, object]:
        """How a shape is redrawn. Thick strokes of one colour, as a hand's are, have one line round them all."""
        if shape.opacity < shading_below:
            return "shading", None
        if shape.is_stroke and (shape.radius < DETAIL_RADIUS * width or (is_wiry and shape.is_wire)):
            return "line", None
        return "area", (shape.is_tinted, *shape.color[:3]) if shape.is_stroke else shape

    under, over = [], []
    for (kind, _), group in groupby(shapes, role):
        if kind == "area":
            beneath, drawn = _area(list(group), pen, FIGURE_LINE * width)
            under.append(beneath)
            over.append(drawn)
        else:
            over += _shading(group, pen) if kind == "shading" else (_line(shape, pen, width) for shape in group)
    return Outlined(mesh.join(under), mesh.join(over))


def face_in_ink(primitives: Floats, pen: Pen) -> Floats:
    """On a faint fill, a face's black or white lines take the ink, and its white areas, such as teeth, the paper."""
    if not pen.is_washed:
        return primitives
    face, is_line = primitives.copy(), primitives[:, [mesh.RADIUS]] > 0
    is_grey = np.ptp(face[:, RGB], axis=1, keepdims=True) < FACE_GREY_BELOW
    face[:, RGB] = np.where(is_grey, np.where(is_line, pen.ink[:3], pen.paper[:3]), face[:, RGB])
    return face


def _is_one_line(shapes: list[_Shape]) -> bool:
    """Whether a part is a stick figure's limb: only strokes, of which the thickest is long, as a palm is not."""
    thickest = max(shapes, key=lambda shape: shape.radius, default=None)
    return thickest is not None and thickest.is_wire and all(shape.is_stroke for shape in shapes)


def _shading(shapes: Iterator[_Shape], pen: Pen) -> Iterator[Floats]:
    """On a faint fill, shadows and highlights are left out, and a dark crease becomes a line."""
    for shape in shapes:
        is_grey = np.ptp(shape.color[:3]) < 0.2
        if not pen.is_washed or not is_grey:
            yield shape.primitives
        elif shape.is_stroke and shape.color[:3].max() < 0.5:
            crease = _painted(shape.primitives, np.array(pen.ink))
            crease[:, [ALPHA, mesh.FADE]] *= CREASE_ALPHA / shape.opacity
            yield crease


def _line(shape: _Shape, pen: Pen, width: float) -> Floats:
    line = _painted(shape.primitives, ACTORS_LINE if shape.is_tinted else pen.line(shape.color))
    if shape.radius >= DETAIL_RADIUS * width:
        line[:, mesh.RADIUS], line[:, mesh.RADIUS_CHANGE] = WIRE_LINE * width / 2, 0
    return line


def _area(shapes: list[_Shape], pen: Pen, width: float) -> Outlined:
    first = shapes[0]
    half = width / 2 * float(np.clip(max(shape.size for shape in shapes) / FULL_LINE_FROM, FINEST_LINE, 1))
    is_in_color = pen.outlines_in_color or (pen.thin_limbs and pen.is_washed and first.is_stroke)
    ink = ACTORS_LINE if first.is_tinted and is_in_color else pen.outline(first.color)
    fill = _painted(
        mesh.join(own.primitives for own in shapes), ACTORS_FILL if first.is_tinted else pen.fill(first.color)
    )
    lines = _painted(mesh.join(shape.edges for shape in shapes), ink)
    lines[:, mesh.KIND], lines[:, mesh.STARTS_SHAPE] = PrimitiveKind.STROKE, 1
    if not first.is_stroke:
        lines[:, mesh.DETAIL] = half, 0, 0, 0
        is_open = _at_the_joint(lines)
        if pen.is_washed or not pen.wobble:  # the line hides a hard edge, and so the fringe there is not needed
            is_needed = fill[:, mesh.KIND] != PrimitiveKind.FRINGE
            is_needed[~is_needed] = is_open
            fill = fill[is_needed]
        return Outlined(lines[is_open], mesh.join([fill, lines[~is_open]]))
    # A stroke's line is a thicker stroke beneath it. A thin one keeps its whole width inside that.
    inset = np.minimum(half, fill[:, mesh.RADIUS] / 6)
    fill[:, mesh.RADIUS] -= inset
    lines[:, mesh.RADIUS] += 2 * half - np.minimum(half, lines[:, mesh.RADIUS] / 6)
    under, over = _drawn_back(lines, 2 * half)
    return Outlined(under, mesh.join([over, fill]))


def _at_the_joint(edges: Floats) -> Mask:
    """Which edges of an area make a round end about the origin."""
    a, b = edges[:, :4].copy().view(complex).T
    is_open = np.zeros(len(edges), bool)
    if abs(np.angle(b * a.conj()).sum()) < np.pi:  # they do not wind round it
        return is_open
    radius, behind, ahead, middles = np.abs(a).min(), -a.real.min(), a.real.max(), (a + b).real / 2
    if ahead < SHORTEST_TRUNK and behind > ahead / 4:
        is_open |= middles < 0
    elif radius < WIDEST_JOINT and ahead > 2 * radius:
        is_near = np.maximum(np.abs(a), np.abs(b)) < OPEN_WITHIN * radius
        is_open |= (middles < 0) | (is_near & (middles < radius / 2))
    return is_open


def _drawn_back(lines: Floats, width: float) -> Outlined:
    """Those of the thick strokes that reach round the origin, and all of them drawn back from it."""
    ends, radius = lines[:, :4].copy().view(complex), lines[:, mesh.RADIUS, None]
    back = np.minimum(radius, 2.5 * width)
    is_open = (np.abs(ends) < back) & (radius < WIDEST_JOINT) & (ends.real.max(initial=0.0) > 2 * radius)
    shortened = lines.copy()
    shortened[:, :4] = np.where(is_open, back + 1j * ends.imag, ends).view(float)
    return Outlined(lines[is_open.any(axis=1)], shortened)


def _painted(primitives: Floats, color: Floats | float) -> Floats:
    """A copy in a colour of its own, or in one of the actor's two. Its alpha stays as it is."""
    copy = primitives.copy()
    copy[:, RGB] = color if isinstance(color, float) else color[:3]
    copy[:, mesh.TINTED] += isinstance(color, float) - copy[:, mesh.TINTED] % 2
    return copy
