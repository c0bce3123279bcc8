"""Every person's figure in use, as arrays by figure, with the meshes of its parts."""

import math
from collections.abc import Mapping
from functools import partial
from typing import NamedTuple

import numpy as np

from stickstage.kinematics.body.layout import Layout
from stickstage.kinematics.mounting import partners, silhouette
from stickstage.kinematics.mounting.hands import draw_hand
from stickstage.kinematics.mounting.outline import Outline, upright
from stickstage.kinematics.mounting.turning import Aspect, Turning
from stickstage.protocol import codec
from stickstage.protocol.codec import Floats
from stickstage.protocol.columns import HandShape
from stickstage.protocol.figure import Binding, BoneFace, BonePart, BoneShape, Figure
from stickstage.protocol.records.skeletons import Skeleton
from stickstage.services.renderer.gl import mesh
from stickstage.services.renderer.gl.painter import MeshStore
from stickstage.services.renderer.gl.pliant import Cuts
from stickstage.services.renderer.state import slots
from stickstage.services.renderer.state.part_meshes import Shelf, Source, tessellate
from stickstage.services.renderer.state.ribbons import Ribbons

# The columns of FigureMeshes.face. A figure without a face has a size of 0, and one without a colour for it has NaN.
EYES, MOUTH, SPACING, SIZE, SHIFT, FACE_COLOR = slice(0, 2), slice(2, 4), 4, 5, 6, slice(7, 11)
RIM = slice(11, 20)  # how far ahead the skin reaches at the brows, eyes and mouth: from the front, side and back
HAS_SIDE = 20  # 1 if the head is drawn from the side too
FACE_WIDTH = HAS_SIDE + 1
# In eye radii: the highest that a brow is over its eye, and how far a brow, an eye and the mouth reach aside.
BROW_HEIGHT, FEATURE_REACH = 3.0, np.array([1.5, 1.7, 2.3])
SIDE_SPACING = 0.76  # what is left of the eyes' spacing in a side view

UNSET = (np.nan,) * 4
NO_FACE = BoneFace(eyes=(0.0, 0.0), mouth=(0.0, 0.0), spacing=0.0, size=0.0, shift=0.0, color=None)
NO_PART = BonePart([])

LEAST_RADIUS = 1e-3
BULK = 0.6  # of a part's half width: what is narrower, such as a neck, does not round off its end
ROUNDED = 0.6  # of its half width, that a part must reach past a joint to need no help in covering it
CURVE_PX = 4.0  # a length of n * n of these is cut in n, which keeps a bend of a radian true to half a pixel
MOST_CUTS = 12


class Girth(NamedTuple):
    """A part's half width from the front and from the side, and how far its bulk reaches past each joint."""

    front: float
    side: float
    before: float
    after: float


class FigureMeshes:
    """Lengths are in heights. Arrays are by figure, and then by the slots and landmarks of `slots`."""

    def __init__(self, source: tuple[list[Figure], Mapping[str, Skeleton]]) -> None:
        figures, skeletons = source
        layouts, count = [Layout(skeletons[figure.skeleton]) for figure in figures], len(figures)
        self._sources: list[Source] = []
        self._numbers: dict[bytes, int] = {}
        self._shelves: dict[int, tuple[MeshStore, Shelf]] = {}

        self.landmarks = np.array([slots.landmark_rows(layout) for layout in layouts], np.intp)
        self.turners = np.array([slots.rotation_rows(layout) for layout in layouts], np.intp)
        self.rest = np.array([figure.rest[rows] for figure, rows in zip(figures, self.landmarks, strict=True)])
        self.widths = np.array([(f.shoulders, f.shoulders, f.hips, f.hips) for f in figures])
        self.spine, self.bow = _spines(figures, layouts)

        skulls = [_skull(figure) for figure in figures]
        self.skull = np.array(skulls).reshape(count, 3)  # its centre, and its radius
        self.face = np.array([_face_row(figure) for figure in figures]).reshape(-1, FACE_WIDTH)
        # The centre of the head part, and half its size.
        heads = np.array([_head_box(figure) for figure in figures]).reshape(-1, 2, 2)
        self.head = np.column_stack([heads.mean(axis=1), np.ptp(heads, axis=1) / 2])

        self.length = np.zeros((count, len(slots.NAMES)))
        self.girth = np.zeros((count, len(slots.NAMES), len(Girth._fields)))
        self.part = np.zeros((count, len(slots.NAMES), len(HandShape)), np.intp)  # among the sources
        # An arm that is drawn only once is mirrored with the body, however it twists.
        self.follows_torso = np.zeros((count, len(slots.NAMES)), bool)
        self.draws_hand = np.zeros((count, 2), bool)
        for number, figure in enumerate(figures):
            self._add_parts(number, figure)
        self.ribbons = Ribbons(figures, layouts)
        self.reach = np.array([_reach(figure) for figure in figures])  # from the nearest joint, of anything drawn

    def shelf(self, level: int) -> tuple[MeshStore, Shelf]:
        """With all the detail that shows on an actor so many pixels tall."""
        if level not in self._shelves:
            store, sources = MeshStore(mesh.join([])), self._sources
            shelf = Shelf(len(sources), lambda part, phase: tessellate(sources[part], phase, level), store.keep)
            self._shelves[level] = store, shelf
        return self._shelves[level]

    def _add_parts(self, number: int, figure: Figure) -> None:
        rest, lengths = self.rest[number], self.length[number]
        lengths[:] = np.linalg.norm(rest[slots.STOPS] - rest[slots.STARTS], axis=1)
        lengths[slots.TORSO] = np.linalg.norm(np.diff(figure.rest[self.spine[number]], axis=0), axis=1).sum()
        lengths[slots.HEAD], lengths[slots.FEET] = self.skull[number, 0], 0.0
        ball = float(rest[slots.BALLS, 2][0] - rest[slots.ANKLES, 2][0])
        for slot, (name, length) in enumerate(zip(slots.NAMES, lengths.tolist(), strict=True)):
            part = figure.parts.get(name, NO_PART)
            radius = max(float(self.skull[number, 2]), LEAST_RADIUS)
            girth = Girth(radius, radius, radius, radius) if slot == slots.HEAD else _girth(part, length)
            self.girth[number, slot], self.follows_torso[number, slot] = girth, name.endswith("arm") and not part.side
            self.part[number, slot] = self._number(part, name, length, girth, ball)
            if figure.hands and name.endswith("hand") and not part.front:
                self.draws_hand[number, slot - slots.HANDS.start] = True
                hands = [draw_hand(figure.hands, shape, length) for shape in HandShape]
                self.part[number, slot] = [self._number(hand, "drawn_hand", length, girth, ball) for hand in hands]

    def _number(self, part: BonePart, name: str, length: float, girth: Girth, ball: float) -> int:
        """Parts that are alike, as a left and a right one often are, share their meshes."""
        kind = name.removeprefix("left_").removeprefix("right_")
        key = codec.encode((part, kind, length, ball))
        if key not in self._numbers:
            self._numbers[key] = len(self._sources)
            turning = Turning(part, -1.0 if name in ("torso", "head") else 1.0, solid=kind != "drawn_hand")
            self._sources.append(Source(turning, partial(_cuts, part, kind, length, girth, ball)))
        return self._numbers[key]


def _cuts(part: BonePart, kind: str, length: float, girth: Girth, ball: float, level: int) -> Cuts:
    def spaced(start: float, end: float) -> list[float]:
        pieces = min(int(math.sqrt(abs(end - start) * level / CURVE_PX)), MOST_CUTS)
        return list(np.linspace(start, end, pieces + 1).tolist()) if pieces > 1 else []

    radius, bindings = max(girth.front, girth.side), {shape.binding for shape in part.front}
    if kind == "torso":
        return Cuts(spaced(0, length), spaced(-radius, radius)[1:-1:2])
    if kind == "head":
        return Cuts(y=spaced(-radius, radius)[1:-1])
    if kind.endswith("hand"):
        return Cuts()
    along = spaced(0, radius) if girth.before < ROUNDED * radius and kind != "foot" else []
    if kind != "foot" and (girth.after < ROUNDED * radius or Binding.BOTH in bindings):
        along += spaced(length - 2.5 * radius, length)
    has_toes = kind.endswith(("leg", "foot")) and bindings - {Binding.BONE} and ball * level > 2 * CURVE_PX
    across = [side * ball * share for side in (-1, 1) for share in (0.75, 1.0)] if has_toes else []
    return Cuts(along, [*across, 0.0] if along and kind != "foot" else across)


def _girth(part: BonePart, length: float) -> Girth:
    if not part.front:
        return Girth(*[LEAST_RADIUS] * 4)
    front, side = (silhouette.typical_half_width(upright(view)) for view in (part.front, part.side or part.front))
    levels, _, half_widths = silhouette.slices(upright(part.front))
    bulk = levels[half_widths >= BULK * front]
    before, after = np.maximum([-bulk[0], bulk[-1] - length], 0) / math.sqrt(1 - BULK**2)
    return Girth(max(front, LEAST_RADIUS), max(side, LEAST_RADIUS), before, after)


def _skull(figure: Figure) -> tuple[float, float, float]:
    if "head" not in figure.parts:
        return 0.0, 0.0, 0.0
    (across, along), radius = silhouette.inner_circle(upright(figure.parts["head"].front))
    return max(along, 0.0), across, radius


def _spines(figures: list[Figure], layouts: list[Layout]) -> tuple[np.ndarray, Floats]:
    """Each one's rows, padded with its last, and the weights of those joints in the `bow` that passes nearest them."""
    most = max((len(layout.spine) for layout in layouts), default=0)
    rows = np.array([layout.spine + layout.spine[-1:] * (most - len(layout.spine)) for layout in layouts], np.intp)
    weights = np.zeros((len(figures), 2, most))
    for number, figure in enumerate(figures):
        along = np.linalg.norm(np.diff(figure.rest[rows[number]], axis=0, prepend=figure.rest[:1]), axis=1).cumsum()
        share = along / along[-1]
        from_chord = np.eye(most)
        from_chord[:, 0] -= 1 - share
        from_chord[:, -1] -= share
        basis = np.column_stack([share * (1 - share) ** 2, share**2 * (1 - share)])
        weights[number] = np.linalg.pinv(basis, rcond=1e-6) @ from_chord
    return rows, weights


def _box(shapes: list[BoneShape]) -> Floats:
    corners = np.concatenate([partners.box(shape) for shape in shapes]) if shapes else np.zeros((1, 2))
    return np.array([corners.min(axis=0), corners.max(axis=0)])


def _head_box(figure: Figure) -> Floats:
    """It takes in what springs from the top, such as the point of a hat, but not hair that hangs."""
    box = _box(figure.parts.get("head", NO_PART).front)
    tops = [_box(spring.part.front)[1, 0] for spring in figure.springs if spring.host == "head"]
    box[1, 0] = max([box[1, 0], *tops])
    return box


def _reach(figure: Figure) -> float:
    parts = [*figure.parts.values(), *(spring.part for spring in figure.springs)]
    boxes = [_box([*part.front, *(part.side or ()), *(part.back or ())]) for part in parts]
    return max((float(np.hypot(*np.abs(box).max(axis=0))) for box in boxes), default=0.0)


def _face_row(figure: Figure) -> list[float]:
    face, head = figure.face or NO_FACE, figure.parts.get("head", NO_PART)
    rim, has_side = _rim(head, face).ravel().tolist(), head.side is not None
    return [*face.eyes, *face.mouth, face.spacing, face.size, face.shift, *(face.color or UNSET), *rim, has_side]


def _rim(head: BonePart, face: BoneFace) -> Floats:
    """The skin is what lies under the face. A head without a side view keeps all its face in profile."""
    broad = [shape for shape in head.front if np.ptp(partners.box(shape)[:, 1]) > face.spacing]
    spots, turning = ((face.eyes[1] + face.spacing / 2, face.eyes[0]), face.mouth[::-1]), Turning(head, -1.0)
    under = [[shape.color for shape in broad if silhouette.covers(upright([shape])[0], spot)] for spot in spots]
    skin = {colors[-1] for colors in under if colors}
    levels, rim = np.array([face.eyes[0] + BROW_HEIGHT * face.size, face.eyes[0], face.mouth[0]]), []
    for aspect in (Aspect.FRONT, Aspect.RIGHT, Aspect.BACK):
        shapes = turning.view(aspect)
        centre, half_width = Outline([shape for shape in shapes if shape.color in skin] or shapes).at(levels)
        rim.append(half_width - centre)
    reach = FEATURE_REACH * face.size - np.array([face.eyes[1], face.eyes[1], face.mouth[1]])
    apart = np.array([1, 1, 0]) * face.spacing / 2
    in_profile = (reach + SIDE_SPACING * apart + face.shift) * (head.side is None)
    return np.maximum(rim, [reach + apart, in_profile, np.zeros(3)])
