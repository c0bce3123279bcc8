"""Walks an SVG as a browser would, and collects flat shapes for each part in the root's user units."""

import math
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field, replace

import numpy as np

from stickstage.formats.figure.svg import names, outline, region
from stickstage.formats.figure.svg.ink import ACTOR_BLUE, InkReader, read_opacity
from stickstage.formats.figure.svg.outline import Contour
from stickstage.formats.picture.color import read_color
from stickstage.formats.picture.svg.properties import MARKERS
from stickstage.formats.picture.svg.style import ComputedStyle, StyleSheet
from stickstage.formats.picture.svg.tree import Element, SvgTree
from stickstage.kinematics.mounting.drawing import PART_NAMES, Shape
from stickstage.kinematics.skeleton import BONE_NAMES
from stickstage.protocol import limits
from stickstage.protocol.codec import Floats
from stickstage.protocol.errors import InputError
from stickstage.protocol.scene.values import Point
from stickstage.protocol.schemas import Color

DEFAULT_CANVAS_PX = 1000.0
# How far a flattened curve may stray, as a share of the canvas: under half a pixel when it fills a 4K frame.
CURVE_TOLERANCE = 1 / 5000
# In user units. Within these, whatever is imported can be saved as a .stk file.
SMALLEST_CANVAS = 0.1
FARTHEST = 1e6

_GROUPS = frozenset({"svg", "g", "a", "switch"})
_NOT_DRAWN = {
    "text": "text is not drawn; convert it to paths",
    "flowRoot": "text is not drawn; convert it to paths",
    "image": "an <image> is not drawn; trace it to paths",
    "foreignObject": "a <foreignObject> is not drawn",
}
_IGNORED_EFFECTS = {
    "mask": "a mask is ignored",
    "filter": "a filter is ignored",
    "mix-blend-mode": "a blend mode is ignored",
    "stroke-dasharray": "a dashed line is drawn solid",
    **dict.fromkeys(MARKERS, "a line's markers are not drawn"),
}


# Inside a limb's layer, a group with one of these names is just some of that limb's shapes.
_LIMB_ENDS = (frozenset(PART_NAMES) - frozenset(BONE_NAMES)) | names.PALM_MARKS.keys()


@dataclass
class SpringLayer:
    """One view of a springy chain. `joints` is (n, 2), and `line` is where its group starts in the file."""

    part: str
    line: int
    joints: Floats = field(default_factory=lambda: np.empty((0, 2)))
    settings: names.ChainSettings = field(default_factory=names.ChainSettings)
    shapes: list[Shape] = field(default_factory=list)


@dataclass
class ViewLayers:
    """All that is drawn for the front, the side or the back: `shapes` by part, and `marks` and `springs` by name."""

    shapes: dict[str, list[Shape]] = field(default_factory=dict)
    marks: dict[str, Shape] = field(default_factory=dict)
    springs: dict[str, SpringLayer] = field(default_factory=dict)


@dataclass(frozen=True)
class Inherited:
    """What an element gets from its ancestors. `role` is the part or mark that the nearest named one stands for."""

    matrix: Floats
    style: ComputedStyle
    view: ViewLayers
    role: str | None = None
    spring: SpringLayer | None = None
    opacity: float = 1.0
    displayed: bool = True
    clip: region.Region | None = None

    @property
    def visible(self) -> bool:
        return self.displayed and self.opacity > 0 and self.style.get("visibility") not in ("hidden", "collapse")


class SvgLayers:
    """An SVG's content as polygons and lines: `views` by names.FRONT, SIDE and BACK, and each warning's lines."""

    def __init__(self, tree: SvgTree) -> None:
        self.views = {view: ViewLayers() for view in names.VIEWS.values()}
        self.warnings: dict[str, list[int]] = defaultdict(list)
        self.canvas = _canvas(tree.root)
        self.tolerance = max(self.canvas) * CURVE_TOLERANCE

        self._tree = tree
        # A colour on the root only says how currentColor looks in an editor.
        self._sheet = StyleSheet(tree.root, self._warn, color=read_color(ACTOR_BLUE))
        self._inks = InkReader(tree, self._sheet, self._warn)
        self._points = 0

        style = self._sheet.style_in_place(tree.root)
        with np.errstate(over="raise", invalid="raise"):
            for child in tree.root.children:
                self._visit(child, Inherited(np.eye(3), style, self.views[names.FRONT]))
        for line in self._sheet.mixes_of_color:
            self._warn("a colour that is mixed from currentColor does not follow the actor's", line)

    def _warn(self, warning: str, line: int) -> None:
        self.warnings[warning].append(line)

    def _visit(self, element: Element, around: Inherited, user: Element | None = None) -> None:
        """`user` is the <use> that copies `element`, if one does."""
        is_group = element.tag in _GROUPS or (element.tag == "symbol" and user is not None)
        if not (is_group or element.tag in outline.SHAPE_TAGS or element.tag in _NOT_DRAWN or element.tag == "use"):
            return
        try:
            context = self._enter(element, around, user)
            if is_group:
                for child in _rendered_children(element):
                    self._visit(child, context)
            elif element.tag == "use" and (original := self._tree.find(element.href)):
                self._visit(original, context, element)
            else:
                self._leaf(element, context)
        except (ValueError, FloatingPointError):
            self._warn(f"a <{element.tag}> whose geometry cannot be read is not drawn", element.line)

    def _enter(self, element: Element, around: Inherited, user: Element | None) -> Inherited:
        style = self._sheet.style(element, around.style)
        matrix = around.matrix @ outline.transform(element.get("transform"))
        if element.tag in ("use", "svg"):
            matrix = matrix @ outline.shift(element, self.canvas)
        if element.tag in ("symbol", "svg"):
            matrix = matrix @ outline.viewport(element, user or element, self.canvas)

        context = replace(
            self._named(element, around, is_copy=user is not None),
            matrix=matrix,
            style=style,
            opacity=around.opacity * read_opacity(style.get("opacity")),
            displayed=around.displayed and style.get("display") != "none",
        )

        if context.visible and context.role != names.GUIDE:
            effects = [name for name in _IGNORED_EFFECTS if style.own.get(name, "none") not in ("none", "normal")]
            for warning in dict.fromkeys(_IGNORED_EFFECTS[name] for name in effects):
                self._warn(warning, element.line)
            if clip_path := self._tree.find(style.get("clip-path", "")):
                return self._clipped(context, clip_path)
        return context

    def _named(self, element: Element, around: Inherited, *, is_copy: bool) -> Inherited:
        """`around`, with the view, the role or the spring that the element's name gives."""
        role, in_part = names.role(element), around.role in PART_NAMES
        if role in names.VIEWS:
            return around if around.role else replace(around, view=self.views[names.VIEWS[role]])
        # The right arm may be a copy of the left, and the guide labels parts without being any.
        if role in PART_NAMES and (around.role == names.GUIDE or (is_copy and around.role)):
            return around
        if role and not (in_part and role in _LIMB_ENDS):
            return replace(around, role=role, spring=None)
        if around.role and in_part and (name := names.spring_name(element)):
            return replace(around, spring=around.view.springs.setdefault(name, SpringLayer(around.role, element.line)))
        return around

    def _clipped(self, context: Inherited, clip_path: Element) -> Inherited:
        if clip_path.get("clipPathUnits") == "objectBoundingBox":
            self._warn("a clip path in objectBoundingBox units is ignored", clip_path.line)
            return context
        style = self._sheet.style_in_place(clip_path)
        pieces = []
        for child in clip_path.children:
            matrix = context.matrix @ outline.transform(f"{clip_path.get('transform')} {child.get('transform')}")
            shape = child
            if child.tag == "use" and (original := self._tree.find(child.href)):
                shape = original
                matrix = matrix @ outline.shift(child, self.canvas) @ outline.transform(shape.get("transform"))
            if shape.tag in outline.SHAPE_TAGS:
                rule = self._sheet.style(child, style).get("clip-rule", "")
                pieces.append(region.filled(self._contours(shape, matrix), rule))
        clip = region.union(pieces)
        return replace(context, clip=clip if context.clip is None else region.intersection(clip, context.clip))

    def _leaf(self, element: Element, context: Inherited) -> None:
        """Adds an element without children to the marks, a spring or a part, or warns that it is left out."""
        role, view, spring = context.role, context.view, context.spring
        # Joints count even when hidden, since hiding the guide is the last step of drawing over it.
        is_joint = role in names.JOINT_MARKS or role in names.POSE_MARKS
        is_feature = role in names.FACE_MARKS or role in names.PALM_MARKS
        if role and (is_joint or (is_feature and context.visible)):
            if element.tag in outline.SHAPE_TAGS and (contours := self._contours(element, context.matrix)):
                ink = self._inks.ink(element, context.style, "fill", 1.0)
                view.marks[role] = Shape(points=contours[0].points, closed=True, color=ink.color if ink else None)
        elif spring and (settings := names.chain_settings(element)):
            if element.tag in outline.SHAPE_TAGS and (contours := self._contours(element, context.matrix)):
                spring.joints, spring.settings = contours[0].points, settings
        else:
            self._draw(element, context, is_in_part=role in PART_NAMES)

    def _draw(self, element: Element, context: Inherited, *, is_in_part: bool) -> None:
        role, view, spring = context.role, context.view, context.spring
        if role == names.GUIDE or not context.visible:
            return
        if role is None or not is_in_part:
            self._warn("what lies outside the bones' layers is not drawn", element.line)
        elif element.tag in outline.SHAPE_TAGS:
            if painted := self._paint(element, context):
                (spring.shapes if spring else view.shapes.setdefault(role, [])).extend(painted)
        else:
            self._warn(_NOT_DRAWN.get(element.tag, "a <use> of what is not in this file is not drawn"), element.line)

    def _paint(self, element: Element, context: Inherited) -> list[Shape]:
        contours = self._contours(element, context.matrix)
        fills: list[Shape] = []
        strokes: list[Shape] = []
        if ink := self._inks.ink(element, context.style, "fill", context.opacity):
            fills = _fill(contours, context, ink.color)
        if ink := self._inks.ink(element, context.style, "stroke", context.opacity):
            width = outline.length(context.style.get("stroke-width", "1"), outline.diagonal(self.canvas))
            width *= math.sqrt(abs(np.linalg.det(context.matrix)))
            if 0 < width < FARTHEST:
                strokes = [shape for contour in contours for shape in _stroke(contour, width, context, ink.color)]
        order = context.style.get("paint-order", "").replace("markers", "").split()
        return strokes + fills if order[:1] == ["stroke"] else fills + strokes

    def _contours(self, element: Element, matrix: Floats) -> list[Contour]:
        contours = []
        for contour in outline.contours(element, matrix, self.canvas, self.tolerance):
            if not np.abs(contour.points).max() < FARTHEST:
                raise ValueError("far off the canvas")
            self._points += len(contour.points)
            if self._points > limits.FIGURE_POINTS:
                cause = f"the curves make more than a figure's limit of {limits.FIGURE_POINTS:,} points"
                raise InputError(cause, line=element.line)
            contours.append(contour)
        return contours


def _canvas(root: Element) -> Point:
    """The drawing's width and height in user units, or a default where it gives none that can be used."""
    with suppress(ValueError):
        sides = (outline.length(root.get(side), DEFAULT_CANVAS_PX) for side in ("width", "height"))
        width, height = box[2:] if (box := outline.view_box(root)) else sides
        if all(SMALLEST_CANVAS <= side <= FARTHEST for side in (width, height)):
            return width, height
    return DEFAULT_CANVAS_PX, DEFAULT_CANVAS_PX


def _rendered_children(group: Element) -> list[Element]:
    """A <switch> shows its first child that can be drawn. Illustrator and draw.io put a <foreignObject> before it."""
    if group.tag != "switch":
        return group.children
    plain = [child for child in group.children if child.tag != "foreignObject" and not child.get("requiredExtensions")]
    return (plain or group.children)[:1]


def _fill(contours: list[Contour], context: Inherited, color: Color | None) -> list[Shape]:
    contours = [contour for contour in contours if len(contour.points) > 2]
    rule = context.style.get("fill-rule", "nonzero")
    if len(contours) == 1 and rule != "evenodd" and context.clip is None:
        return [Shape(points=contours[0].points, closed=True, color=color)]
    areas = (region.filled(cluster, rule) for cluster in region.clusters(contours))
    return [shape for area in areas for shape in _polygons(area, context, color)]


def _stroke(contour: Contour, width: float, context: Inherited, color: Color | None) -> list[Shape]:
    """The stroke as one line, or where a clip path cuts it, as the polygons that are left."""
    if context.clip is not None and not region.lies_within(area := region.stroked(contour, width), context.clip):
        return _polygons(area, context, color)
    points = np.concatenate([contour.points, contour.points[:1]]) if contour.closed else contour.points
    return [Shape(points=points, color=color, width=width)]


def _polygons(area: region.Region, context: Inherited, color: Color | None) -> list[Shape]:
    if context.clip is not None:
        area = region.intersection(area, context.clip)
    return [Shape(points=points, closed=True, color=color, holes=holes) for points, holes in region.polygons(area)]
