"""Refines a flat triangulation until it follows a surface, keeping its triangles plump as they lie on that surface."""

import math
from collections.abc import Callable

import numpy as np

from stickstage.protocol.codec import Floats, Ints

ROUNDS = 20  # of cutting edges in two
MOST_TRIANGLES = 1200  # after which there are no more rounds
FLIP_GAIN = 0.9  # an edge is swapped for the other diagonal if that is shorter than this share of it
# Where along an edge it may be cut. Towards its rim a ball rises steeply, so the middle of its surface is near one end.
CUT_SHARES = np.array([0.08, 0.27, 0.5, 0.73, 0.92])

Edge = tuple[int, int]


def refined(
    corners: Floats, triangles: Ints, lift: Callable[[Floats], Floats], tolerance: float, lengths: tuple[float, float]
) -> tuple[Floats, Ints]:
    """More corners and triangles over the same area. All run anticlockwise.

    `lift` takes flat points to the surface. There an edge is cut if it is over the longer of the `lengths`, or is
    over the shorter and strays by more than `tolerance`.
    """
    net, judged = _Net(corners, lift(corners), triangles), set[Edge]()
    for _ in range(ROUNDS):
        net.flip_long_edges()
        edges = sorted({(min(edge), max(edge)) for edge in net.apex} - judged)
        # The outline comes first, since a narrow shape then needs no corners inside it.
        edges = [edge for edge in edges if not (edge in net.apex and edge[::-1] in net.apex)] or edges
        if not edges or len(net.apex) > 3 * MOST_TRIANGLES:
            break
        (flat_start, flat_end), (start, end) = (np.array(own)[np.array(edges).T] for own in (net.flat, net.lifted))
        stops = flat_start[:, None] + CUT_SHARES[:, None] * (flat_end - flat_start)[:, None]
        lifted, chord = lift(stops.reshape(-1, 2)).reshape(len(edges), -1, 3), (end - start)[:, None]
        length = np.maximum(np.linalg.norm(chord, axis=2), 1e-12)
        sag = (np.linalg.norm(np.cross(lifted - start[:, None], chord), axis=2) / length).max(axis=1)
        middle = np.linalg.norm(lifted - ((start + end) / 2)[:, None], axis=2).argmin(axis=1)
        is_coarse = length[:, 0] > np.where(sag > tolerance, *lengths)
        judged.update(edge for edge, coarse in zip(edges, is_coarse.tolist(), strict=True) if not coarse)
        corners_before = len(net.flat)
        for index in np.argsort(-length[:, 0] * is_coarse, kind="stable")[: is_coarse.sum()].tolist():
            # An edge beside a new corner waits, as it may be flipped away.
            apexes = [net.apex.get(edge) for edge in (edges[index], edges[index][::-1])]
            if None in apexes or max(filter(None, apexes), default=0) < corners_before:
                net.cut(edges[index], stops[index, middle[index]].tolist(), lifted[index, middle[index]].tolist())
    faces = sorted((a, b, c) for (a, b), c in net.apex.items() if a < b and a < c)
    return np.array(net.flat).reshape(-1, 2), np.array(faces, np.intp).reshape(-1, 3)


class _Net:
    """Triangles, as the corner that lies to the left of each directed edge."""

    def __init__(self, flat: Floats, lifted: Floats, triangles: Ints) -> None:
        self.flat: list[list[float]] = flat.tolist()
        self.lifted: list[list[float]] = lifted.tolist()
        self.apex: dict[Edge, int] = {}
        self._changed: list[Edge] = []
        for a, b, c in triangles.tolist():
            self._add(a, b, c)

    def cut(self, edge: Edge, flat: list[float], lifted: list[float]) -> None:
        middle = len(self.flat)
        self.flat.append(flat)
        self.lifted.append(lifted)
        for a, b in (edge, edge[::-1]):
            if (c := self.apex.pop((a, b), None)) is not None:
                self._add(a, middle, c)
                self._add(middle, b, c)

    def flip_long_edges(self) -> None:
        """Each flip shortens an edge, so this comes to an end."""
        while self._changed:
            a, b = self._changed.pop()
            c, d = self.apex.get((a, b)), self.apex.get((b, a))
            if c is None or d is None or (c, d) in self.apex:
                continue
            is_shorter = math.dist(self.lifted[c], self.lifted[d]) < FLIP_GAIN * math.dist(
                self.lifted[a], self.lifted[b]
            )
            if is_shorter and self._is_anticlockwise(a, d, c) and self._is_anticlockwise(d, b, c):
                del self.apex[a, b], self.apex[b, a]
                self._add(a, d, c)
                self._add(d, b, c)

    def _add(self, a: int, b: int, c: int) -> None:
        self.apex[a, b], self.apex[b, c], self.apex[c, a] = c, a, b
        self._changed += [(a, b), (b, c), (c, a)]

    def _is_anticlockwise(self, a: int, b: int, c: int) -> bool:
        (ax, ay), (bx, by), (cx, cy) = self.flat[a], self.flat[b], self.flat[c]
        return (bx - ax) * (cy - ay) > (by - ay) * (cx - ax)
