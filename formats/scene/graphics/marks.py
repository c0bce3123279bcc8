"""The records of a `shape`, a `connector` and an `angle`."""

from msgspec.structs import replace

from stickstage.formats.document.values import coerce
from stickstage.formats.graphics.lettering.numbers import read_format
from stickstage.formats.scene.graphics import ends, sizing
from stickstage.formats.scene.graphics.keys import KINDS
from stickstage.formats.scene.graphics.source import Source, within
from stickstage.protocol.errors import InputError
from stickstage.protocol.scene import graphics as g
from stickstage.protocol.scene.actors import DEFAULT_HEIGHT_M
from stickstage.protocol.scene.props import PropEntry

# By default.
INNER_FONT_M, LABEL_FONT_M, ANGLE_FONT_M = 0.28, 0.24, 0.19
ANGLE_DIAMETER_M = 0.36
SHAPE_SIZES_M = {"circle": (1.2, 1.2), "box": (1.7, 1.0), "line": (2.0, 0.1), "brace": (2.0, 0.26)}
MARK_SIZE_M = (0.6, 0.6)  # of a tick and a cross
SHAPE_LINE, CONNECTOR_LINE = 1.7, 1.4  # in the theme's lines
MARK_LINE_SHARE = 0.18  # of its size
LEAST_ANGLE_FONT = 0.7  # of the usual one, for a small actor


def read_shape(source: Source) -> g.Graphic:
    entry, style = source.entry, source.style
    if entry.kind is None:
        raise InputError(f"say which, as in kind: circle; there are {', '.join(KINDS['shape'])}")
    kind: g.ShapeKind = coerce(entry.kind, g.ShapeKind)
    if entry.fill and kind not in ("circle", "box"):
        raise InputError("only a circle and a box can be filled", ("fill",))
    if entry.tip and kind != "brace":
        raise InputError("only a brace has a tip", ("tip",))
    unit, size = sizing.unit_of(entry), sizing.sized(entry, SHAPE_SIZES_M.get(kind, MARK_SIZE_M))
    if kind in ("line", "brace") and not isinstance(entry.size, tuple):  # a longer one is no deeper
        size = size[0], min(SHAPE_SIZES_M[kind][1] * unit, size[0] / 4)
    tip = entry.tip or ("right" if size[1] > size[0] else "down")
    if kind == "brace" and (tip in ("left", "right")) != (size[1] > size[0]):
        size = size[1], size[0]
    usual_line = (
        SHAPE_LINE * source.settings.theme.line_width * unit if kind in SHAPE_SIZES_M else MARK_LINE_SHARE * min(size)
    )
    return g.ShapeGraphic(
        size=size,
        text=entry.text.strip(),
        style=replace(
            style, font_size=entry.font_size or (INNER_FONT_M if kind in ("circle", "box") else LABEL_FONT_M) * unit
        ),
        fill=entry.fill,
        line_width=entry.line_width or usual_line,
        kind=kind,
        dashed=entry.dashed,
        is_flipped=tip in ("up", "left"),
    )


def read_connector(source: Source) -> g.Graphic:
    entry, style = source.entry, source.style
    if entry.start is None or entry.to is None:
        raise InputError("say what it joins, as in from: ann, to: sales.March")
    start, end = (
        ends.read_end(own, {**source.actors, **source.entries}, (key,))
        for own, key in ((entry.start, "from"), (entry.to, "to"))
    )
    if start == end:
        raise InputError("it must end somewhere other than it starts", ("to",))
    is_on_screen = all(own.name in source.entries and source.entries[own.name].screen for own in (start, end))
    unit = sizing.SCREEN_PER_M if is_on_screen else 1.0
    return g.ConnectorGraphic(
        size=(1, 1),
        text=_label(entry),
        style=replace(style, font_size=entry.font_size or LABEL_FONT_M * unit),
        line_width=entry.line_width or CONNECTOR_LINE * source.settings.theme.line_width * unit,
        start=start,
        end=end,
        arrow=entry.arrow or "end",
        bend=entry.bend,
        dashed=entry.dashed,
    )


def read_angle(source: Source) -> g.Graphic:
    entry, style = source.entry, source.style
    example = f"{next(iter(source.actors), 'ann')}.left_knee"
    found = ends.split_name(entry.joint, source.actors)
    if found is None and len(source.actors) == 1 and g.PART_SEPARATOR not in entry.joint:
        found = next(iter(source.actors)), entry.joint.strip()
    if not (found and found[1]):
        raise InputError(f"say which joint of which actor, as in joint: {example}", ("joint",) * bool(entry.joint))
    joint = g.End(*found)
    with within(("format",)):
        read_format(entry.format)
    scale = source.actors[joint.name].height / DEFAULT_HEIGHT_M
    diameter = max(sizing.sized(entry, (ANGLE_DIAMETER_M * scale,) * 2))
    return g.AngleGraphic(
        size=(diameter, diameter),
        text=_label(entry),
        style=replace(style, font_size=entry.font_size or ANGLE_FONT_M * max(scale, LEAST_ANGLE_FONT)),
        line_width=entry.line_width or source.settings.theme.line_width * scale,
        joint=joint,
        format=entry.format,
    )


def _label(entry: PropEntry) -> str:
    if entry.label and entry.text:
        raise InputError("`label` and `text` are the same here; give only one", ("text",))
    return (entry.label or entry.text).strip()
