"""Writes a drawing as a `.stk` file that a person can read: a shape a line, and nothing that is at its default."""

import json
from typing import Any

import msgspec
from msgspec.structs import asdict

from stickstage.formats.figure.creature.entries import CreatureFile
from stickstage.formats.figure.creature.paints import ACTOR_COLOR
from stickstage.formats.figure.creature.stk import VERSION, write_creature
from stickstage.kinematics.mounting.drawing import (
    DEFAULT_LINE_WIDTH_PX,
    DEFAULT_STIFFNESS,
    Drawing,
    DrawnFace,
    DrawnHands,
    DrawnSpring,
    Part,
    Shape,
    SpringView,
)
from stickstage.kinematics.skeleton import BONE_NAMES, DEFAULT_PROPORTIONS_PX
from stickstage.protocol.errors import KeyPath
from stickstage.protocol.scene.values import Point
from stickstage.protocol.schemas import Color


def write_stk(drawing: Drawing | CreatureFile) -> bytes:
    """The file's bytes, in the oldest version that holds the drawing, with any unknown keys that it was read with."""
    if isinstance(drawing, CreatureFile):
        return write_creature(drawing)
    pose: dict[str, Any] = {marker: _point(point) for marker, point in drawing.pose.items()}
    tree = _without_none(
        version=1 if _fits_version_1(drawing) else VERSION,
        name=drawing.name or None,
        proportions=None if drawing.proportions == DEFAULT_PROPORTIONS_PX else _numbers(drawing.proportions),
        pose=pose | _without_none(lean=drawing.lean) or None,
        face=drawing.face and _face(drawing.face),
        hands=drawing.hands and _hands(drawing.hands),
        skeleton=drawing.skeleton and msgspec.json.decode(msgspec.json.encode(drawing.skeleton)),
        parts={bone: _part(part) for bone, part in drawing.parts.items()},
        springs={name: _spring(spring) for name, spring in drawing.springs.items()} or None,
    )
    for path, value in drawing.extras.items():
        _restore(tree, path, value)
    return f"{_lay_out(tree)}\n".encode()


def _fits_version_1(drawing: Drawing) -> bool:
    return (
        not (drawing.hands or drawing.springs or drawing.skeleton)
        and drawing.proportions.keys() == DEFAULT_PROPORTIONS_PX.keys()
        and all(name in BONE_NAMES and not (part.side or part.back) for name, part in drawing.parts.items())
    )


def _part(part: Part) -> dict[str, Any]:
    return _without_none(
        rotation=_number(part.rotation) or None,
        scale=None if part.scale == (1, 1) else _numbers(dict(zip("xy", part.scale, strict=True))),
        anchor=part.anchor and _point(part.anchor),
        tip=part.tip and _point(part.tip),
        shapes=[_shape(shape) for shape in part.shapes],
        side=part.side and _part(part.side),
        back=part.back and _part(part.back),
    )


def _hands(hands: DrawnHands) -> dict[str, Any]:
    return _without_none(
        color=color_text(hands.color),
        thickness=None if hands.thickness == 1 else hands.thickness,
    )


def _spring(spring: DrawnSpring) -> dict[str, Any]:
    return _without_none(
        part=spring.part,
        stiffness=None if spring.stiffness == DEFAULT_STIFFNESS else _number(spring.stiffness),
        wraps=spring.wraps or None,
        **_spring_view(spring.front),
        side=spring.side and _spring_view(spring.side),
        back=spring.back and _spring_view(spring.back),
    )


def _spring_view(view: SpringView) -> dict[str, Any]:
    return {"points": [_point(point) for point in view.points.tolist()], "shapes": list(map(_shape, view.shapes))}


def _shape(shape: Shape) -> dict[str, Any]:
    return _without_none(
        color=color_text(shape.color),
        closed=shape.closed or None,
        width=None if shape.width == DEFAULT_LINE_WIDTH_PX else _number(shape.width),
        points=[_point(point) for point in shape.points.tolist()],
        holes=[[_point(point) for point in hole.tolist()] for hole in shape.holes] or None,
    )


def _face(face: DrawnFace) -> dict[str, Any]:
    sizes = {name: value for name, value in asdict(face).items() if isinstance(value, int | float)}
    return _without_none(
        eyes=face.eyes and _point(face.eyes),
        mouth=face.mouth and _point(face.mouth),
        **_numbers(sizes),
        color=face.color and color_text(face.color),
    )


def _without_none(**entries: object) -> dict[str, Any]:
    return {key: value for key, value in entries.items() if value is not None}


def _number(value: float) -> float:
    return int(value) if value == int(value) else value


def _numbers(values: dict[str, float]) -> dict[str, float]:
    return {name: _number(value) for name, value in values.items()}


def _point(point: Point) -> list[float]:
    return [_number(value) for value in point]


def color_text(color: Color | None) -> str:
    """As a .stk file has it."""
    if color is None:
        return ACTOR_COLOR
    return "#" + bytes(round(channel * 255) for channel in (color[:3] if color[3] == 1 else color)).hex()


def _restore(tree: Any, path: KeyPath, value: object) -> None:
    """Puts an unknown key back. The map that held it may have been left out, or written as [x, y]."""
    *steps, key = path
    for step, following in zip(steps, path[1:], strict=True):
        inner = tree.setdefault(step, {}) if isinstance(step, str) else tree[step]
        if isinstance(inner, list) and isinstance(following, str):
            inner = tree[step] = dict(zip("xy", inner, strict=True))
        tree = inner
    tree[key] = value


def _lay_out(tree: dict[str, Any]) -> str:
    """Each key of the file on a line, and likewise each part, each spring and each shape."""
    lists = [key for key in ("parts", "springs") if isinstance(tree.get(key), dict)]
    lines = [f" {_inline(key)}: {_inline(value)}" for key, value in tree.items() if key not in lists]
    for key in lists:
        entries = ",\n".join(f"  {_inline(name)}: {_lay_out_view(value)}" for name, value in tree[key].items())
        lines.append(f" {_inline(key)}: {{\n{entries}\n }}")
    return "{\n" + ",\n".join(lines) + "\n}"


def _lay_out_view(view: object) -> str:
    if not (isinstance(view, dict) and isinstance(shapes := view.get("shapes"), list) and shapes):
        return _inline(view)
    others = [key for key in ("side", "back") if key in view]
    settings = "".join(f"{_inline(key)}: {_inline(view[key])}, " for key in view if key not in ("shapes", *others))
    rows = ",\n".join(f"   {_inline(shape)}" for shape in shapes)
    views = "".join(f",\n   {_inline(key)}: {_lay_out_view(view[key])}" for key in others)
    return f'{{{settings}"shapes": [\n{rows}]{views}}}'


def _inline(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)
