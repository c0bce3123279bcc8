"""Makes solid the shapes that a creature's file draws from the side, and paints its markings on them."""

import numpy as np
from msgspec.structs import replace

from stickstage.formats.figure.creature.bones import Bones
from stickstage.formats.figure.creature.entries import PaintedFrom, PartEntry, ShapeEntry
from stickstage.formats.figure.creature.outlines import Outline, outline_of
from stickstage.formats.figure.creature.paints import read_paint
from stickstage.formats.figure.creature.sides import PREFIXES
from stickstage.kinematics.mounting.inflating import inflated
from stickstage.kinematics.mounting.lumps import along_segments
from stickstage.protocol.codec import Floats
from stickstage.protocol.creature_looks import BodyPart, Lump, Marking, Paint
from stickstage.protocol.errors import InputError, KeyPath, unknown

BODY = "body"  # the part that bends along the spine and the neck together
MOST_SHAPES, MOST_POINTS_IN_ALL = 200, 20_000
X, Y, Z = range(3)
SIDE_VIEW = np.array([(0.0, 1.0), (-1.0, 0.0)])  # takes a drawn point to (y, z)

# For each way of painting: the axis, the ends of it, and what takes a drawn point to the other two axes.
_PROJECTIONS: dict[PaintedFrom, tuple[int, tuple[int, ...], Floats]] = {
    "side": (X, (1, -1), SIDE_VIEW),
    "front": (Z, (1,), np.diag([1.0, -1.0])),
    "back": (Z, (-1,), np.diag([-1.0, -1.0])),
    "above": (Y, (1,), np.array([(0.0, 1.0), (-1.0, 0.0)])),
    "below": (Y, (-1,), np.array([(0.0, 1.0), (1.0, 0.0)])),
}


def drawn_parts(bones: Bones, entries: dict[str, PartEntry]) -> list[BodyPart]:
    """In the file's order and unit. A part whose name lacks a side is drawn on the left and on the right."""
    if sum(len(entry.shapes) for entry in entries.values()) > MOST_SHAPES:
        raise InputError(f"a creature has a limit of {MOST_SHAPES} shapes", ("parts",))
    if sum(len(shape.points) for entry in entries.values() for shape in entry.shapes) > MOST_POINTS_IN_ALL:
        raise InputError(f"a creature has a limit of {MOST_POINTS_IN_ALL:,} points", ("parts",))
    parts = []
    for name, entry in entries.items():
        path = ("parts", name, "shapes")
        outlines = [outline_of(shape, bones.size, (*path, index)) for index, shape in enumerate(entry.shapes)]
        shapes = _Shapes(entry.shapes, outlines, path)
        for rows in _bones_named(bones, name, entries):
            if lumps := shapes.lumps(_Seat(bones, rows)):
                parts.append(BodyPart(bones=rows, lumps=lumps))
    return parts


def part_names(bones: Bones) -> dict[str, list[int]]:
    """The bones that a part of each name is on. A chain's name comes before a joint's."""
    layout = bones.layout
    names = {name: [row] for name, row in layout.rows.items() if row}
    names |= {name: rows for name, chain in layout.skeleton.chains.items() if (rows := bones.of_chain(chain))}
    if (layout.rest[head := layout.rows["head"]] == layout.rest[layout.parents[head]]).all():
        names["head"] = layout.neck[-1:]
    return {BODY: layout.spine[1:] + layout.neck[1:-1] or layout.neck[1:]} | names


def _bones_named(bones: Bones, name: str, entries: dict[str, PartEntry]) -> list[list[int]]:
    names = part_names(bones)
    if name in names:
        return [names[name]]
    if not (sided := [prefix + name for prefix in PREFIXES.values() if prefix + name in names]):
        raise InputError(f"a part is named after a chain or a joint: {unknown('part', name, names)}", ("parts", name))
    return [names[own] for own in sided if own not in entries]


class _Seat:
    """Puts what is drawn from the side onto some bones. A wing is drawn raised, and lies spread."""

    def __init__(self, bones: Bones, rows: list[int]) -> None:
        layout = bones.layout
        ends = layout.rest[np.array([layout.parents[rows], rows])]
        self.side = -1 if ends[..., X].sum() < 0 else 1
        wing = next((chain for chain in layout.chains("wing") if rows[0] in chain[1:]), None)
        self._wing_root = None if wing is None else layout.rest[wing[0]]
        self._ends = self._raised(ends)

    @property
    def is_wing(self) -> bool:
        return self._wing_root is not None

    def place(self, points: Floats, aside: Floats) -> Floats:
        """(point, xyz). Each is level with the nearest point of the bones, and then `aside` further out."""
        flat, (starts, stops) = points @ SIDE_VIEW, self._ends
        shares, distances = along_segments(flat, starts[:, 1:], stops[:, 1:])
        bone = distances.argmin(axis=1)
        level = starts[bone, X] + shares[np.arange(len(flat)), bone] * (stops - starts)[bone, X]
        return self._spread(np.column_stack([level + self.side * aside, flat]))

    def marking(self, outline: Outline, painted_from: PaintedFrom, paint: Paint) -> list[Marking]:
        axis, ends, projection = _PROJECTIONS.get(painted_from, _PROJECTIONS["side"])
        ends = {"left": ends[:1], "right": ends[1:]}.get(painted_from, ends)
        rings = [ring @ projection for ring in (outline.points, *outline.holes)]
        if axis != X:
            rings = [ring * (self.side, 1) for ring in rings]
        elif self.is_wing:
            axis, rings = Y, [self._spread(np.insert(ring, X, 0.0, axis=1))[:, [X, Z]] for ring in rings]
        radii = [] if outline.closed else outline.radii.tolist()
        return [Marking(axis=axis, end=end, points=rings[0], radii=radii, holes=rings[1:], paint=paint) for end in ends]

    def _raised(self, points: Floats) -> Floats:
        return points if self._wing_root is None else _turned_about(self._wing_root, points, self.side)

    def _spread(self, points: Floats) -> Floats:
        return points if self._wing_root is None else _turned_about(self._wing_root, points, -self.side)


def _turned_about(root: Floats, points: Floats, way: int) -> Floats:
    """By a quarter turn about the body's length."""
    x, y, z = np.moveaxis(points - root, -1, 0)
    turned: Floats = np.stack([-way * y, way * x, z], axis=-1) + root
    return turned


class _Shapes:
    """A part's shapes, each of them a solid or a marking on an earlier solid."""

    def __init__(self, entries: list[ShapeEntry], outlines: list[Outline], path: KeyPath) -> None:
        self._entries, self._outlines = entries, outlines
        self._paints = [read_paint(own.color, own.shade, (*path, index, "color")) for index, own in enumerate(entries)]
        self._hosts: list[int | None] = []
        for index, entry in enumerate(entries):
            solids = [earlier for earlier in range(index) if self._hosts[earlier] is None]
            if entry.paint and not solids:
                raise InputError("a marking comes after the solid shape that it is painted on", (*path, index, "paint"))
            may_lie_on = not (entry.solid or entry.flat or entry.mirror) and entry.aside is None
            under = (own for own in reversed(solids) if may_lie_on and outlines[own].covers(outlines[index]))
            self._hosts.append(solids[-1] if entry.paint else next(under, None))
        self._circles: dict[int, tuple[Floats, list[tuple[int, int]]]] = {}

    def lumps(self, seat: _Seat) -> list[Lump]:
        lumps = []
        for index in (index for index, host in enumerate(self._hosts) if host is None):
            markings = [
                own for other, host in enumerate(self._hosts) if host == index for own in self._mark(other, seat)
            ]
            lumps.append(replace(self._solid(index, seat), markings=markings))
            lumps += [_mirrored(lumps[-1])] if self._entries[index].mirror else []
        return [lump for lump in lumps if lump.sheet or lump.balls[:, 3].any()]

    def _mark(self, index: int, seat: _Seat) -> list[Marking]:
        entry = self._entries[index]
        markings = seat.marking(self._outlines[index], entry.paint or "side", self._paints[index])
        return markings + [_mirrored_marking(own) for own in markings if entry.mirror]

    def _solid(self, index: int, seat: _Seat) -> Lump:
        outline, paint = self._outlines[index], self._paints[index]
        if not outline.closed:
            balls = np.column_stack([seat.place(outline.points, outline.aside), outline.radii])
            links = [(point, point + 1) for point in range(len(balls) - 1)] or [(0, 0)]
            return Lump(balls=balls, links=links, paint=paint)
        aside = outline.aside.mean(keepdims=True)
        sheet = [seat.place(outline.points, outline.aside), *(seat.place(hole, aside) for hole in outline.holes)]
        if self._entries[index].flat or (seat.is_wing and not self._entries[index].solid):
            return Lump(balls=np.empty((0, 4)), sheet=sheet, paint=paint)
        if index not in self._circles:
            self._circles[index] = inflated(outline.coarse_rings)
        circles, links = self._circles[index]
        balls = np.column_stack([seat.place(circles[:, :2], aside), circles[:, 2]])
        return Lump(balls=balls, links=links, sheet=sheet, paint=paint)


def _mirrored(lump: Lump) -> Lump:
    sheet, markings = [ring * (-1, 1, 1) for ring in lump.sheet], [_mirrored_marking(own) for own in lump.markings]
    return replace(lump, balls=lump.balls * (-1, 1, 1, 1), sheet=sheet, markings=markings)


def _mirrored_marking(marking: Marking) -> Marking:
    if marking.axis == X:
        return replace(marking, end=-marking.end)
    return replace(marking, points=marking.points * (-1, 1), holes=[hole * (-1, 1) for hole in marking.holes])
