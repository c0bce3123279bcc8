"""What figures are drawn from: runs of primitives, each under one placement, which are sorted and painted together."""

from typing import NamedTuple

import numpy as np

from stickstage.protocol.codec import Floats, Ints
from stickstage.services.renderer.gl import mesh
from stickstage.services.renderer.gl.bending import PLACEMENT
from stickstage.services.renderer.gl.device import Singles
from stickstage.services.renderer.gl.painter import MeshStore
from stickstage.services.renderer.themed.lumps import Lumps


class Runs(NamedTuple):
    """By run. They are painted by `actor`, which is a place among those who are drawn together, and then by `rank`.

    `placements` are in pixels. A run has `size` primitives from its `first`, which counts among its own `primitives`
    if it has any, and otherwise among those that a store keeps. The last two say how a theme is to outline them.
    """

    actor: Ints
    placements: Singles
    rank: Floats
    first: Ints
    size: Ints
    primitives: Floats | None = None
    is_face: bool = False
    lumps: Lumps | None = None

    @classmethod
    def passing(cls, actor: Ints, placed: np.ndarray, rank: Floats | Ints, primitives: Floats, count: Ints) -> "Runs":
        """Of primitives that are made afresh in every frame, and lie one run after another."""
        return cls(actor, numbers(placed), np.asarray(rank, float), count.cumsum() - count, count, primitives)


def in_order(runs: list[Runs], store: MeshStore) -> Runs:
    """All as one, from back to front and without those that are empty. The store is given their own primitives."""
    own = [run.primitives for run in runs if run.primitives is not None]
    start, firsts = store.add_passing(np.concatenate([np.empty((0, mesh.WIDTH), np.float32), *own])), []
    for run in runs:
        firsts.append(run.first if run.primitives is None else run.first + start)
        start += 0 if run.primitives is None else len(run.primitives)
    actor, placements, rank, _, count = (np.concatenate(values) for values in zip(*(r[:5] for r in runs), strict=True))
    (shown,) = count.nonzero()
    order = shown[np.lexsort((rank[shown], actor[shown]))]
    return Runs(actor[order], placements.take(order, axis=0), rank[order], np.concatenate(firsts)[order], count[order])


def numbers(placed: np.ndarray) -> Singles:
    """A row for each placement, which numpy copies many times as fast as it does their fields."""
    return placed.view(np.float32).reshape(placed.size, PLACEMENT.itemsize // 4)


def unbent(tints: Floats) -> np.ndarray:
    placed = np.zeros(len(tints), PLACEMENT)
    placed["along"], placed["radius"], placed["tint"] = 1, 1, tints
    return placed
