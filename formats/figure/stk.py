"""Reads the `.stk` figure file. docs/figures.md describes it, and `stk_writer` writes it."""

import json
from collections.abc import Collection
from contextlib import suppress
from difflib import get_close_matches
from typing import Annotated, Any, TypeVar

import numpy as np
from msgspec import Meta, Struct
from msgspec.structs import replace

from stickstage.formats.document.decoding import decode
from stickstage.formats.document.keys import duplicate, fold
from stickstage.formats.document.scalars import is_empty, show
from stickstage.formats.document.tree import Document, parse_document
from stickstage.formats.document.values import coerce
from stickstage.formats.figure.creature.entries import CreatureFile
from stickstage.formats.figure.creature.mounting import mount_creature
from stickstage.formats.figure.creature.paints import ACTOR_COLOR
from stickstage.formats.figure.creature.stk import VERSION, is_creature, read_creature
from stickstage.formats.figure.skeletons import built_in_skeleton, checked
from stickstage.formats.picture.color import read_color
from stickstage.kinematics.mounting.drawing import (
    BLACK,
    DEFAULT_LINE_WIDTH_PX,
    DEFAULT_STIFFNESS,
    OPTIONAL_PROPORTIONS,
    PART_NAMES,
    Drawing,
    DrawnFace,
    DrawnHands,
    DrawnSpring,
    Part,
    Shape,
    SpringView,
    tails_of,
)
from stickstage.kinematics.skeleton import BONE_NAMES, DEFAULT_PROPORTIONS_PX, MARKER_NAMES
from stickstage.protocol import limits
from stickstage.protocol.codec import Floats
from stickstage.protocol.errors import InputError, KeyPath, format_path, locating, unknown
from stickstage.protocol.records.skeletons import PERSON, Skeleton
from stickstage.protocol.scene.values import Point
from stickstage.protocol.schemas import Color

# Far beyond any drawing, and small enough that no product of them overflows.
FARTHEST_PX = 1e7
LARGEST_SCALE = 1e4
SHORTEST_BONE_PX = 0.001

MISSPELLING_LIKENESS = 0.8
KEYS_SPELLCHECKED = 100

Px = Annotated[float, Meta(ge=-FARTHEST_PX, le=FARTHEST_PX)]
Size = Annotated[float, Meta(ge=0, le=FARTHEST_PX)]
Factor = Annotated[float, Meta(ge=-LARGEST_SCALE, le=LARGEST_SCALE)]
BoneLength = Annotated[float, Meta(ge=SHORTEST_BONE_PX, le=FARTHEST_PX, description="a bone's length in px")]

# What version 2 added. In a file of version 1 these are unknown keys like any other.
_SINCE_VERSION_2 = {"hands", "springs", "skeleton", "side", "back", *OPTIONAL_PROPORTIONS}

_PAIR = tuple[Px, Px]

S = TypeVar("S", bound=Struct)


# The file's maps as written. A field typed Any is read by a method below, which notes the unknown keys within it.
class _FileEntries(Struct):
    version: Any = None
    name: str | None = None
    proportions: Any = None
    pose: Any = None
    face: Any = None
    parts: Any = None
    hands: Any = None
    springs: Any = None
    skeleton: Any = None


class _StkVersion(Struct):
    version: Annotated[float, Meta(ge=1)] | None = None


class _ViewEntries(Struct):
    shapes: Any = None
    rotation: float = 0.0
    scale: Any = None
    anchor: Any = None
    tip: Any = None


class _PartEntries(_ViewEntries):
    side: Any = None
    back: Any = None


class _SpringViewEntries(Struct):
    points: Any
    shapes: Any = None


class _SpringEntries(_SpringViewEntries, kw_only=True):
    part: str
    side: Any = None
    back: Any = None
    stiffness: Annotated[float, Meta(ge=0, le=1)] = DEFAULT_STIFFNESS
    wraps: bool = False


class _HandsEntries(Struct):
    color: Any = None
    thickness: Annotated[float, Meta(ge=0.25, le=4)] = 1.0


class _ShapeEntries(Struct):
    points: Any
    closed: bool = False
    color: Any = None
    width: Size = DEFAULT_LINE_WIDTH_PX
    holes: Any = None


class _FaceEntries(Struct):
    eyes: Any = None
    mouth: Any = None
    spacing: Size | None = None
    size: Size | None = None
    shift: Px | None = None
    color: Any = None


class _PointEntries(Struct):
    x: Px
    y: Px


class _ScaleEntries(Struct):
    x: Factor = 1.0
    y: Factor = 1.0


class _TorsoEntries(Struct):
    x: Px = 0.0
    y: Px = 0.0
    lean: float | None = None


def read_stk(data: bytes, label: str) -> tuple[Drawing | CreatureFile, list[str]]:
    """The drawing, named `label` unless it has a name, and a warning for each key that looks misspelt."""
    document = _parse(data, label)
    reader = _StkReader()
    with locating(document.locate):
        tree = document.tree
        if isinstance(tree, dict) and is_creature(tree) and _version(tree, unsaid=VERSION) > 1:
            creature, warnings = read_creature(tree)
            mount_creature(creature, label)  # for its errors, while their lines are known
            return creature, warnings
        drawing = reader.drawing(document.tree, label)
        if drawing.extras:
            # A document keeps 1.10 as text, but in a key that is only carried through it has to stay a number.
            with suppress(ValueError):
                drawing = _StkReader().drawing(json.loads(decode(data)), label)
    return drawing, reader.warnings


def _parse(data: bytes, label: str) -> Document:
    try:
        return parse_document(data, label, "file")
    except InputError as error:
        text = decode(data).rstrip()
        if text.count("{") > text.count("}") and error.line == text.count("\n") + 1:
            raise InputError(f"the file looks cut short: {error.cause}", line=error.line) from None
        raise


class _StkReader:
    """Makes a Drawing of a document's tree, keeping unknown keys as `extras` and collecting `warnings`."""

    def __init__(self) -> None:
        self.warnings: list[str] = []
        self._extras: dict[KeyPath, Any] = {}
        self._spellchecked: set[str] = set()
        self._points = 0
        self._version = VERSION

    def drawing(self, tree: object, label: str) -> Drawing:
        self._version = _version(tree)
        top = self._record(tree, _FileEntries, ())
        skeleton = None if is_empty(top.skeleton) else _skeleton(top.skeleton)
        part_names = BONE_NAMES if self._version == 1 else (*PART_NAMES, *tails_of(skeleton))
        parts = {
            name: self._part(part, ("parts", name))
            for name, part in self._entries(top.parts, part_names, ("parts",)).items()
        }
        pose, lean = self._pose(top.pose)
        face = None if is_empty(top.face) else self._face(top.face)
        return Drawing(
            name=top.name or label,
            proportions=self._proportions(top.proportions),
            parts=parts,
            pose=pose,
            lean=lean,
            face=face,
            hands=None if is_empty(top.hands) else self._hands(top.hands),
            springs=self._springs(top.springs, [name for name, part in parts.items() if not part.is_empty]),
            skeleton=skeleton,
            extras=self._extras,
        )

    def _proportions(self, value: object) -> dict[str, float]:
        given = self._entries(value, (*DEFAULT_PROPORTIONS_PX, *OPTIONAL_PROPORTIONS), ("proportions",))
        proportions = DEFAULT_PROPORTIONS_PX | {
            name: coerce(length, BoneLength, ("proportions", name)) for name, length in given.items()
        }
        if proportions.get("ball", 0) >= proportions.get("toe", np.inf):
            raise InputError("the ball of the foot must be nearer the ankle than the toe is", ("proportions", "ball"))
        return proportions

    def _part(self, value: object, path: KeyPath) -> Part:
        part = self._record(value, _PartEntries, path)
        side, back = (
            None if is_empty(view) else self._view(self._record(view, _ViewEntries, (*path, name)), (*path, name))
            for name, view in (("side", part.side), ("back", part.back))
        )
        return replace(self._view(part, path), side=side, back=back)

    def _view(self, view: _ViewEntries, path: KeyPath) -> Part:
        return Part(
            shapes=self._shapes(view.shapes, (*path, "shapes")),
            rotation=view.rotation,
            scale=self._scale(view.scale, (*path, "scale")),
            anchor=self._optional_point(view.anchor, (*path, "anchor")),
            tip=self._optional_point(view.tip, (*path, "tip")),
        )

    def _hands(self, value: object) -> DrawnHands:
        hands = self._record(value, _HandsEntries, ("hands",))
        color = None if is_empty(hands.color) else _color(hands.color, ("hands", "color"))
        return DrawnHands(color=color, thickness=hands.thickness)

    def _springs(self, value: object, parts: Collection[str]) -> dict[str, DrawnSpring]:
        springs = {} if is_empty(value) else coerce(value, dict[str, Any], ("springs",))
        if len(springs) > limits.FIGURE_SPRINGS:
            raise InputError(f"a figure has a limit of {limits.FIGURE_SPRINGS} springs", ("springs",))
        return {name: self._spring(spring, parts, ("springs", name)) for name, spring in springs.items()}

    def _spring(self, value: object, parts: Collection[str], path: KeyPath) -> DrawnSpring:
        spring = self._record(value, _SpringEntries, path)
        if spring.part not in parts:
            cause = f"a spring hangs from a part that is drawn: {unknown('part', spring.part, parts)}"
            raise InputError(cause, (*path, "part"))
        front, others = self._spring_view(spring, path), {}
        for name, given in (("side", spring.side), ("back", spring.back)):
            if not is_empty(given):
                place = (*path, name)
                others[name] = self._spring_view(self._record(given, _SpringViewEntries, place), place)
                if len(others[name].points) != len(front.points):
                    raise InputError(f"this view needs {len(front.points)} points, like the front", (*place, "points"))
        return DrawnSpring(part=spring.part, front=front, stiffness=spring.stiffness, wraps=spring.wraps, **others)

    def _spring_view(self, view: _SpringViewEntries, path: KeyPath) -> SpringView:
        points = self._point_list(view.points, (*path, "points"))
        if not 2 <= len(points) <= limits.SPRING_POINTS:
            raise InputError(f"a spring has 2 to {limits.SPRING_POINTS} points, not {len(points)}", (*path, "points"))
        return SpringView(points=points, shapes=self._shapes(view.shapes, (*path, "shapes")))

    def _shapes(self, value: object, path: KeyPath) -> list[Shape]:
        return [self._shape(shape, (*path, index)) for index, shape in enumerate(_list(value, path))]

    def _shape(self, value: object, path: KeyPath) -> Shape:
        shape = self._record(value, _ShapeEntries, path)
        holes = _list(shape.holes, (*path, "holes"))
        return Shape(
            points=self._point_list(shape.points, (*path, "points")),
            closed=shape.closed,
            color=BLACK if is_empty(shape.color) else _color(shape.color, (*path, "color")),
            width=shape.width,
            holes=[self._point_list(hole, (*path, "holes", index)) for index, hole in enumerate(holes)],
        )

    def _point_list(self, value: object, path: KeyPath) -> Floats:
        points = _list(value, path)
        self._points += len(points)
        if self._points > limits.FIGURE_POINTS:
            raise InputError(f"a figure has a limit of {limits.FIGURE_POINTS:,} points", path)
        return np.array([self._point(point, (*path, index)) for index, point in enumerate(points)]).reshape(-1, 2)

    def _point(self, value: object, path: KeyPath) -> Point:
        if isinstance(value, dict):
            point = self._record(value, _PointEntries, path)
            return point.x, point.y
        x, y = coerce(value, _PAIR, path)
        return x, y

    def _optional_point(self, value: object, path: KeyPath) -> Point | None:
        return None if is_empty(value) else self._point(value, path)

    def _scale(self, value: object, path: KeyPath) -> Point:
        if is_empty(value) or isinstance(value, dict):
            scale = self._record(value, _ScaleEntries, path)
            return scale.x, scale.y
        factors = coerce(value, Factor | tuple[Factor, Factor], path)
        return factors if isinstance(factors, tuple) else (factors, factors)

    def _pose(self, value: object) -> tuple[dict[str, Point], float | None]:
        """The markers by name, and the lean, which may stand beside them or within the torso's map."""
        markers = self._entries(value, (*MARKER_NAMES, "lean"), ("pose",))
        lean = coerce(markers.pop("lean", None), float | None, ("pose", "lean"))
        if isinstance(markers.get("torso"), dict):
            torso = self._record(markers["torso"], _TorsoEntries, ("pose", "torso"))
            markers["torso"] = [torso.x, torso.y]
            lean = lean if torso.lean is None else torso.lean
        return {marker: self._point(point, ("pose", marker)) for marker, point in markers.items()}, lean

    def _face(self, value: object) -> DrawnFace:
        face = self._record(value, _FaceEntries, ("face",))
        return DrawnFace(
            eyes=self._optional_point(face.eyes, ("face", "eyes")),
            mouth=self._optional_point(face.mouth, ("face", "mouth")),
            spacing=face.spacing,
            size=face.size,
            shift=face.shift,
            color=None if is_empty(face.color) else read_color(face.color, ("face", "color")),
        )

    def _record(self, value: object, kind: type[S], path: KeyPath) -> S:
        return coerce(self._entries(value, kind.__struct_fields__, path), kind, path)

    def _entries(self, value: object, known: Collection[str], path: KeyPath) -> dict[str, Any]:
        """A map's entries under their proper keys, less the empty ones. Unknown keys are set aside."""
        if is_empty(value):
            return {}
        newer = _SINCE_VERSION_2.intersection(known) if self._version == 1 else set()
        known = [name for name in known if name not in newer]
        if not isinstance(value, dict):
            raise InputError(f"expected a map ({', '.join(known)}), not {show(value)}", path)
        written: dict[str, str] = {}
        for key, entry in value.items():
            name = key if key in known else next((name for name in known if fold(name) == fold(key)), None)
            if name is None:
                self._extras[*path, key] = entry
                if key in newer or (path == ("parts",) and key in PART_NAMES):
                    self.warnings.append(f'{format_path((*path, key))}: this key is not used without "version": 2')
                else:
                    self._spellcheck(key, [name for name in known if name not in value], path)
            elif written.setdefault(name, key) != key:
                raise duplicate(key, written[name], path)
        return {name: value[key] for name, key in written.items() if not is_empty(value[key])}

    def _spellcheck(self, key: str, absent: list[str], path: KeyPath) -> None:
        """Warns of an unknown key that is like one of the `absent` ones, and of any unknown key under `parts`."""
        if key in self._spellchecked or len(self._spellchecked) >= KEYS_SPELLCHECKED:
            return
        self._spellchecked.add(key)
        if path == ("parts",):
            self.warnings.append(f"parts: {unknown('bone', key, absent or BONE_NAMES)}")
        elif nearest := get_close_matches(key[:100].casefold(), absent, 1, MISSPELLING_LIKENESS):
            self.warnings.append(f'{format_path((*path, key))}: this key is not used; did you mean "{nearest[0]}"?')


def _version(tree: object, unsaid: int = 1) -> int:
    """Refuses a newer format. This comes first, since such a file may break any of this version's rules."""
    version = (coerce(tree, _StkVersion, extra="ignore").version if isinstance(tree, dict) else None) or unsaid
    if version > VERSION:
        cause = f"this figure is format version {version:g}, and this Stickstage reads up to {VERSION}; upgrade it"
        raise InputError(cause, ("version",))
    return int(version)


def _skeleton(value: object) -> Skeleton:
    if isinstance(value, str):
        return built_in_skeleton(PERSON)  # any other name makes it a creature's file
    skeleton = checked(coerce(value, Skeleton, ("skeleton",)), ("skeleton",))
    if skeleton.name == PERSON and skeleton != built_in_skeleton(PERSON):
        raise InputError(f'"{PERSON}" is the built-in skeleton; give this one another name', ("skeleton", "name"))
    return skeleton


def _list(value: object, path: KeyPath) -> list[Any]:
    if isinstance(value, list):
        return value
    if is_empty(value):
        return []
    raise InputError(f"expected a list, not {show(value)}", path)


def _color(value: object, path: KeyPath) -> Color | None:
    return None if isinstance(value, str) and fold(value) == fold(ACTOR_COLOR) else read_color(value, path)
