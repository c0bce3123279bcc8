"""Swaps the runs that draw some figures for runs that draw them with a theme's pen."""

from collections.abc import Iterator
from weakref import WeakKeyDictionary

import numpy as np

from stickstage.kinematics.geometry.curves import clamp
from stickstage.protocol.codec import Floats, Ints
from stickstage.services.renderer.flat.runs import Runs
from stickstage.services.renderer.gl import mesh
from stickstage.services.renderer.gl.bending import PLACEMENT
from stickstage.services.renderer.gl.device import Singles
from stickstage.services.renderer.gl.painter import MeshStore
from stickstage.services.renderer.gl.pen import Pen
from stickstage.services.renderer.themed.lumps import lined
from stickstage.services.renderer.themed.outlines import face_in_ink, outlined

PENS_KEPT = 4


class _Twin:
    """The outlined parts of one store, in a store of their own."""

    def __init__(self, pen: Pen) -> None:
        self.store, self._pen = MeshStore(mesh.join([])), pen
        self._found: dict[tuple[int, int], tuple[int, int, int, int]] = {}

    def find(self, original: MeshStore, first: Ints, size: Ints) -> Ints:
        """For each of the original's runs: the first and the size of what goes under, and then of what goes over."""
        keys, which = np.unique(np.column_stack([first, size]), axis=0, return_inverse=True)
        places = np.array([self._place(original, *key) for key in keys.tolist()], np.intp).reshape(-1, 4)
        return places.take(which, axis=0)

    def _place(self, original: MeshStore, first: int, size: int) -> tuple[int, int, int, int]:
        if (first, size) not in self._found:
            under, over = outlined(original.primitives(first, size), self._pen)
            self._found[first, size] = self.store.keep(under), len(under), self.store.keep(over), len(over)
        return self._found[first, size]


_twins: WeakKeyDictionary[MeshStore, dict[Pen, _Twin]] = WeakKeyDictionary()


def with_outlines(pen: Pen, store: MeshStore, all_runs: list[Runs]) -> tuple[MeshStore, list[Runs]]:
    """The new runs, and the store that keeps their primitives."""
    twins = _twins.setdefault(store, {})
    if pen not in twins:
        if len(twins) == PENS_KEPT:
            del twins[next(iter(twins))]
        twins[pen] = _Twin(pen)
    return twins[pen].store, [new for runs in all_runs for new in _redrawn(runs, pen, store, twins[pen])]


def _redrawn(runs: Runs, pen: Pen, store: MeshStore, twin: _Twin) -> Iterator[Runs]:
    if runs.is_face and runs.primitives is not None:
        yield runs._replace(primitives=face_in_ink(runs.primitives, pen))
        return
    runs, beneath = runs._replace(placements=_with_two_colors(runs.placements, pen)), np.full(len(runs.rank), -np.inf)
    if runs.primitives is None:
        under_first, under_size, first, size = twin.find(store, runs.first, runs.size).T
        yield runs._replace(rank=beneath, first=under_first, size=under_size)
        yield runs._replace(first=first, size=size)
    elif runs.lumps and len(runs.primitives):
        own = lined(runs.primitives, runs.size, runs.rank, runs.lumps, pen)
        yield _passing(runs, beneath, own.under, own.under_sizes)
        yield _passing(runs, own.line_ranks, own.lines, own.line_sizes)
        yield runs._replace(primitives=own.fills)
    elif len(runs.primitives):
        parts = [outlined(own.astype(float), pen) for own in np.split(runs.primitives, runs.first[1:])]
        for ranks, meshes in zip((beneath, runs.rank), zip(*parts, strict=True), strict=True):
            yield _passing(runs, ranks, mesh.join(meshes), np.array([len(own) for own in meshes]))


def _passing(runs: Runs, ranks: Floats, primitives: Floats, sizes: Ints) -> Runs:
    return runs._replace(rank=ranks, first=sizes.cumsum() - sizes, size=sizes, primitives=primitives)


def _with_two_colors(placements: Singles, pen: Pen) -> Singles:
    """The tint becomes the fill for the actor's colour, and the colour of its lines is packed into the shade."""
    copy = placements.copy()
    placed = copy.view(PLACEMENT)[:, 0]
    tints = placed["tint"].astype(float)
    lines = pen.outline(tints, chosen=True) if pen.outlines_in_color else pen.line(tints, chosen=True)
    placed["shade"] = -1 - np.round(255 * clamp(lines[:, :3], 0, 1)) @ (65536, 256, 1)
    placed["tint"] = pen.fill(tints, chosen=True)
    return copy
