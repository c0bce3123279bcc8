"""All the primitives that a creature may need at one size, as indices of the points that a frame poses."""

import math
from enum import IntEnum
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from stickstage.kinematics.mounting.lumps import along_segments
from stickstage.protocol.codec import Floats, Ints
from stickstage.protocol.creature_looks import Lump, Paint
from stickstage.services.renderer.gl.mesh import PrimitiveKind
from stickstage.services.renderer.gl.thinning import thinned
from stickstage.services.renderer.state.creatures.binding import Binder
from stickstage.services.renderer.state.creatures.patches import Patch, marking_patch, sheet_patch
from stickstage.services.renderer.state.part_meshes import CROWD_HEIGHT_PX

# Each for one who is large in the picture, and for one of a crowd.
EVEN_WITHIN_PX = (0.4, 1.3)  # a link whose radii differ by less is drawn as a line of one width
STRAIGHT_WITHIN_PX = (0.25, 0.8)

CURVE_PX = 5.0  # a link of n * n of these is cut in n, on a part that is supple
SMOOTH_RIMS_FROM_PX = 128  # of a creature's height: below this a marking's edge is left hard where it goes round
MOST_CUTS = 8
EDGE_RADIUS = 0.034  # in heights: of the line along each side of a thick taper, at least
CLEAR_OF_ENDS = 0.08  # a link is cut at a joint only if that is this share of the way along it, or more
ALWAYS, NEVER = -2, -1  # in the place of a triangle: one that is always drawn, and one that never is


class Among(IntEnum):
    """The runs of a posed creature's points, in their order."""

    BALLS = 0
    CORNERS = 1  # of patches
    LEFT_START = 2  # for each taper: the ends of the lines along its sides, from its narrow end to its wide one
    LEFT_END = 3
    RIGHT_START = 4
    RIGHT_END = 5


Ref = tuple[Among, int]


class Slot(NamedTuple):
    """A primitive. It is drawn if the triangle `needs` is, and the triangle `unless` is not."""

    kind: PrimitiveKind
    a: Ref
    b: Ref
    c: Ref  # a fringe points away from it
    radius: float = 0.0
    needs: int = ALWAYS
    unless: int = NEVER


class CreatureMesh:
    """For a creature `level` pixels tall. A shape is a lump, or a marking on one. Arrays by slot are in drawing order.

    `matrix` has rows for the balls, then for the centres under the patches' corners, and then for their normals.
    """

    def __init__(self, bound: list[tuple[Lump, Binder]], level: int) -> None:
        self._level = level
        self._rows: tuple[list[Floats], list[Floats], list[Floats]] = [], [], []
        self._radii: tuple[list[float], list[float]] = [], []
        self._tapers: list[tuple[int, int, float]] = []  # the narrow ball, the wide one, and its sides' radius
        self._triangles: list[Ints] = []
        self._shapes: list[tuple[int, Paint, range, list[Slot]]] = []  # its lump, paint, corners if a marking, slots
        for number, (lump, binder) in enumerate(bound):
            self._add_lump(number, lump, binder)

        # In single precision, which halves a frame's arithmetic.
        self.matrix: NDArray[Any] = np.concatenate([rows for run in self._rows for rows in run]).astype(np.float32)
        self.ball_radii: NDArray[Any] = np.array(self._radii[0], np.float32)
        self.corner_radii: NDArray[Any] = np.array(self._radii[1], np.float32)
        tapers = np.array(self._tapers).reshape(-1, 3).T
        (self.narrow, self.wide), self.side_radii = tapers[:2].astype(np.intp), tapers[2].astype(np.float32)
        self.triangles = np.concatenate([np.empty((0, 3), np.intp), *self._triangles])

        lumps, paints, corners, slots = zip(*self._shapes, strict=True)
        self.shape_lump = np.array(lumps, np.intp)
        self.color = np.array([paint.color or (np.nan,) * 4 for paint in paints])
        self.shade = np.array([paint.shade for paint in paints])
        self.markings = np.flatnonzero([len(own) for own in corners])
        self.marking_corners = np.array([(own.start, own.stop) for own in corners if own], np.intp).reshape(-1, 2)

        self.shape = np.arange(len(slots)).repeat([len(own) for own in slots])
        kind, a, b, c, radius, needs, unless = zip(*(slot for own in slots for slot in own), strict=True)
        starts = np.cumsum([0, len(self.ball_radii), len(self.corner_radii), *[len(self.narrow)] * 3])
        self.a, self.b, self.c = (starts[among] + index for among, index in np.array([a, b, c]).transpose(0, 2, 1))
        self.kind, self.radius = np.array(kind, np.intp), np.array(radius, np.float32)
        self.needs, self.unless = np.array(needs, np.intp), np.array(unless, np.intp)

    def _add_lump(self, number: int, lump: Lump, binder: Binder) -> None:
        balls, links = _subdivided(lump, binder, self._level)
        first = len(self._radii[0])
        self._rows[0].append(binder.points(balls[:, :3]))
        self._radii[0].extend(balls[:, 3].tolist())
        slots = self._link_slots([(first + one, first + other) for one, other in links])
        if lump.sheet:
            slots += self._patch_slots(sheet_patch(lump.sheet, self._level, bends=binder.bends), binder, is_sheet=True)
        if self._level > CROWD_HEIGHT_PX and len(slots) > 1:  # so that their edges are not smoothed twice
            strokes = [slot for slot in slots if slot.kind == PrimitiveKind.STROKE]
            slots = [slot._replace(kind=PrimitiveKind.STENCIL) for slot in strokes] + slots
        self._shapes.append((number, lump.paint, range(0), slots))
        for marking in lump.markings:
            start = len(self._radii[1])
            if slots := self._patch_slots(marking_patch(lump, marking, self._level), binder, is_sheet=False):
                self._shapes.append((number, marking.paint, range(start, len(self._radii[1])), slots))

    def _link_slots(self, links: list[tuple[int, int]]) -> list[Slot]:
        """A taper is a line along each side, whatever fills the gap between those, and a disc at the wide end."""
        radii, slots, wide_ends, capped = self._radii[0], [], set[int](), set[int]()
        for link in links:
            narrow, wide = sorted(link, key=radii.__getitem__)
            start, end, flare = (Among.BALLS, narrow), (Among.BALLS, wide), radii[wide] - radii[narrow]
            capped.add(narrow)
            if flare * self._level < _by_size(EVEN_WITHIN_PX, self._level):
                slots.append(Slot(PrimitiveKind.STROKE, start, end, end, radii[narrow] + flare / 2))
                continue
            edge = max(flare, EDGE_RADIUS)
            if self._level > CROWD_HEIGHT_PX and 2 * edge < radii[narrow]:  # thin sides have fewer pixels to shade
                slots.append(Slot(PrimitiveKind.STROKE, start, end, end, radii[narrow]))
            else:
                edge = radii[narrow]
            left_start, left, right_start, right = (
                (side, len(self._tapers)) for side in list(Among)[Among.LEFT_START :]
            )
            self._tapers.append((narrow, wide, edge))
            slots += [Slot(PrimitiveKind.STROKE, a, b, b, edge) for a, b in ((left_start, left), (right_start, right))]
            if flare > radii[narrow] - 1 / self._level:
                slots.append(Slot(PrimitiveKind.FILL, start, left, right))
            wide_ends.add(wide)
        discs = [(Among.BALLS, ball) for ball in sorted(wide_ends - capped)]
        return slots + [Slot(PrimitiveKind.STROKE, ball, ball, ball, radii[ball[1]]) for ball in discs]

    def _patch_slots(self, patch: Patch, binder: Binder, *, is_sheet: bool) -> list[Slot]:
        """A triangle's edge is smoothed wherever the triangle across it is not drawn."""
        surface, first_triangle = patch.surface, sum(map(len, self._triangles))
        triangles = patch.triangles + len(self._radii[1])
        self._rows[1].append(binder.points(surface.centres))
        self._rows[2].append(binder.directions(surface.normals, surface.centres))
        self._radii[1].extend(surface.radii.tolist())
        self._triangles.append(triangles)
        fills, fringes = [], []
        for number, (triangle, across) in enumerate(zip(triangles.tolist(), patch.neighbours().tolist(), strict=True)):
            corners = [(Among.CORNERS, corner) for corner in triangle]
            needs = ALWAYS if is_sheet else first_triangle + number
            fills.append(Slot(PrimitiveKind.FILL, corners[0], corners[1], corners[2], needs=needs))
            for turn, other in enumerate(across):
                if other < 0 or (not is_sheet and self._level >= SMOOTH_RIMS_FROM_PX):
                    a, b, c = corners[turn:] + corners[:turn]
                    unless = NEVER if other < 0 else first_triangle + other
                    fringes.append(Slot(PrimitiveKind.FRINGE, a, b, c, needs=needs, unless=unless))
        return fills + fringes


def _by_size(values: tuple[float, float], level: int) -> float:
    return values[level <= CROWD_HEIGHT_PX]


def _subdivided(lump: Lump, binder: Binder, level: int) -> tuple[Floats, list[tuple[int, int]]]:
    """Its balls and links, less those too slight to see, and with more wherever a link has to bend."""
    kept, pairs = lump.balls, lump.links
    if len(pairs) > 1 and pairs == list(pairwise(range(len(kept)))):
        kept = thinned(kept, _by_size(STRAIGHT_WITHIN_PX, level) / level, always_kept=2)
        pairs = list(pairwise(range(len(kept))))
    balls, links = list(kept), list[tuple[int, int]]()
    for one, other in pairs:
        start, end = kept[one], kept[other]
        shares: list[float] = []
        if binder.is_jointed:
            at_joints = along_segments(binder.joints, start[None, :3], end[None, :3])[0].ravel().tolist()
            shares = sorted(share for share in at_joints if CLEAR_OF_ENDS < share < 1 - CLEAR_OF_ENDS)
        elif binder.bends:
            pieces = min(int(math.sqrt(math.dist(start[:3], end[:3]) * level / CURVE_PX)), MOST_CUTS)
            shares = [piece / pieces for piece in range(1, pieces)]
        links += pairwise([one, *range(len(balls), len(balls) + len(shares)), other])
        balls += [start + (end - start) * share for share in shares]
    return np.array(balls).reshape(-1, 4), links
