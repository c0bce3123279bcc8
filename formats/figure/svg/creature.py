"""Reads an SVG that marks a creature's bones, as the entries of a creature's file."""

import math
from dataclasses import replace

import numpy as np
from msgspec import structs

from stickstage.formats.figure.creature.bones import read_bones
from stickstage.formats.figure.creature.entries import CreatureFile, FaceEntry, PartEntry, ShapeEntry, SkeletonEntry
from stickstage.formats.figure.creature.mounting import mount_creature
from stickstage.formats.figure.creature.outlines import outline_of
from stickstage.formats.figure.creature.parts import BODY, part_names
from stickstage.formats.figure.creature.sides import PREFIXES
from stickstage.formats.figure.stk_writer import color_text
from stickstage.formats.figure.svg import creature_marks as marks
from stickstage.formats.figure.svg import names, outline, region
from stickstage.formats.figure.svg.layers import Inherited, SvgLayers
from stickstage.formats.figure.svg.template import FEATURE_INK
from stickstage.formats.picture.color import read_color
from stickstage.formats.picture.svg.tree import Element, SvgTree
from stickstage.kinematics.mounting.drawing import Shape
from stickstage.protocol.codec import Floats
from stickstage.protocol.errors import InputError

FLAT = "flat"  # in the name of a shape or a group: it is given no thickness
HEIGHTS_M = (0.1, 100.0)


def marks_a_creature(tree: SvgTree) -> bool:
    """Whether it has a line for bones. A person's drawing may have such a name by chance, but has a torso too."""
    elements = list(tree.root.walk())
    lines = {_mark_of(element, marks.BONES) for element in elements if element.tag in outline.SHAPE_TAGS} - {""}
    return not lines.isdisjoint(marks.TRUNK_NAMES) or (bool(lines) and "torso" not in map(names.role, elements))


def read_creature_svg(tree: SvgTree, label: str) -> tuple[CreatureFile, dict[str, list[int]]]:
    """Its entries, and the lines of each warning. It is walked twice, since its marks say what its parts may be."""
    found = _CreatureLayers(tree, {})
    decimals = max(1 - math.floor(math.log10(found.tolerance)), 1)
    lines = {name: line._replace(points=line.points.round(decimals)) for name, line in found.lines.items()}
    if not lines:
        raise InputError(f'no line that is named "{marks.BONES}_…" can be read')
    skeleton = marks.marked_skeleton(lines, {name: _centre(dot) for name, dot in found.dots.items()})
    layers = _CreatureLayers(tree, _layer_names(skeleton, label, has_neck="neck" in lines))
    parts = {name: PartEntry(_entries(shapes, layers.flat, decimals)) for name, shapes in layers.parts.items()}
    file = CreatureFile(
        name=label,
        height=_height(tree),
        width=0.0 if parts else None,
        face=_face(layers.features, decimals),
        skeleton=skeleton,
        parts=parts,
    )
    mount_creature(file, label)  # for its errors
    return file, layers.warnings


class _CreatureLayers(SvgLayers):
    """The marks, and the shapes of the layers that have one of the `known` names, by the part that each stands for."""

    def __init__(self, tree: SvgTree, known: dict[str, str]) -> None:
        self.lines: dict[str, marks.BoneLine] = {}
        self.dots: dict[str, Shape] = {}
        self.features: dict[str, Shape] = {}
        self.flat: set[int] = set()  # the ids of shapes
        self._known = known
        super().__init__(tree)

    @property
    def parts(self) -> dict[str, list[Shape]]:
        return self.views[names.FRONT].shapes

    def _named(self, element: Element, around: Inherited, *, is_copy: bool) -> Inherited:
        if around.role == names.GUIDE or (is_copy and around.role):
            return around
        written = [marks.chain_name(own) for own in names.in_words(element)]
        # An editor numbers a name that it has seen before.
        spellings = (own for name in written for own in (name, name.rstrip("_0123456789")))
        role = next((self._known[own] for own in spellings if own in self._known), around.role)
        return replace(around, role=names.GUIDE if names.role(element) == names.GUIDE else role)

    def _leaf(self, element: Element, context: Inherited) -> None:
        kind = next((kind for kind in (marks.BONES, marks.JOINT, marks.FACE) if _mark_of(element, kind)), None)
        if kind and element.tag in outline.SHAPE_TAGS and (contours := self._contours(element, context.matrix)):
            name, points = _mark_of(element, kind), contours[0].points
            if kind == marks.BONES:
                if name in self.lines:
                    raise InputError(f'there are two lines named "{marks.BONES}_{name}"', line=element.line)
                self.lines[name] = marks.BoneLine(points, element.line)
            elif kind == marks.JOINT:
                self.dots[name] = Shape(points=points)
            elif context.visible:
                ink = self._inks.ink(element, context.style, "fill", 1.0)
                self.features[name] = Shape(points=points, color=ink.color if ink else None)
        elif marks.marked_height(element) is None:
            before = len(self.parts.get(context.role or "", ()))
            self._draw(element, context, is_in_part=context.role is not None)
            if any(FLAT in own.split("_") for outer in _lineage(element) for own in names.in_words(outer)):
                self.flat.update(map(id, self.parts.get(context.role or "", [])[before:]))


def _lineage(element: Element) -> list[Element]:
    return [element, *_lineage(element.parent)] if element.parent else []


def _mark_of(element: Element, kind: str) -> str:
    """Editors often give a shape's name to a group that has only it."""
    wrapper = element.parent if element.parent and len(element.parent.children) == 1 else element
    return marks.mark_name(element, kind) or marks.mark_name(wrapper, kind) or ""


def _layer_names(skeleton: SkeletonEntry, label: str, *, has_neck: bool) -> dict[str, str]:
    """The part that a layer of each name is."""
    bones = read_bones(skeleton, label)
    # A joint that is only numbered has no layer, since an editor gives such numbers to a name that it has seen before.
    parts = [name for name in part_names(bones) if name in bones.layout.skeleton.chains or not name[-1].isdigit()]
    both_sides = [name.removeprefix(prefix) for name in parts for prefix in PREFIXES.values()]
    return {name: name for name in (*both_sides, *parts)} | ({} if has_neck else {"spine": BODY})


def _entries(shapes: list[Shape], flat: set[int], decimals: int) -> list[ShapeEntry]:
    """A filled shape with a line round it becomes a solid inside a larger one, so the line is there from every side."""
    entries: list[ShapeEntry] = []
    for before, shape in zip([None, *shapes], shapes, strict=False):
        if before is None or not _is_outline_of(before, shape) or id(shape) in flat:
            entries.append(_entry(shape, decimals, flat=id(shape) in flat and shape.closed))
            continue
        *earlier, fill = (outline_of(own, 1.0, ()) for own in entries)
        if any(own.covers(fill) for own in earlier):
            entries.append(_entry(shape, decimals))
            continue
        area = region.filled([outline.Contour(before.points, True)], "nonzero")
        line = region.stroked(outline.Contour(before.points, True), shape.width)
        entries[-1:] = [
            _entry(structs.replace(before, points=points, holes=holes, color=color), decimals, solid=True)
            for own, color in ((region.union([area, line]), shape.color), (region.difference(area, line), before.color))
            for points, holes in region.polygons(own)
        ]
    return entries


def _is_outline_of(fill: Shape, line: Shape) -> bool:
    return fill.closed and not fill.holes and not line.closed and np.array_equal(fill.points, line.points[:-1])


def _entry(shape: Shape, decimals: int, *, flat: bool = False, solid: bool = False) -> ShapeEntry:
    points, *holes = ([(x, y) for x, y in ring.round(decimals).tolist()] for ring in (shape.points, *shape.holes))
    return ShapeEntry(
        color=shape.color and color_text(shape.color),
        solid=solid,
        flat=flat,
        closed=shape.closed,
        width=None if shape.closed else round(shape.width, decimals),
        points=points,
        holes=holes,
    )


def _face(features: dict[str, Shape], decimals: int) -> FaceEntry | None:
    eye, mouth = (next((own for name, own in features.items() if part in name), None) for part in ("eye", "mouth"))
    if eye is None and mouth is None:
        return None
    eye_at, mouth_at = (None if own is None else tuple(_centre(own).round(decimals).tolist()) for own in (eye, mouth))
    size = round(float(np.ptp(eye.points, axis=0).mean()) / 2, decimals) or None if eye else None
    color = color_text(eye.color) if eye and eye.color and eye.color != read_color(FEATURE_INK) else None
    return FaceEntry(eye=eye_at, mouth=mouth_at, size=size, color=color)


def _height(tree: SvgTree) -> float | None:
    for element in tree.root.walk():
        if (height := marks.marked_height(element)) is not None:
            if not HEIGHTS_M[0] <= height <= HEIGHTS_M[1]:
                raise InputError(f"a height is from {HEIGHTS_M[0]:g} to {HEIGHTS_M[1]:g} m", line=element.line)
            return height
    return None


def _centre(mark: Shape) -> Floats:
    centre: Floats = (mark.points.min(axis=0) + mark.points.max(axis=0)) / 2
    return centre
