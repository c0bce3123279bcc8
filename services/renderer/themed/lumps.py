"""Redraws creatures with lines. Their lumps are posed afresh in every frame, so all are done at once.

A lump's line is a swollen copy of it, which is drawn just beneath it.
"""

from typing import NamedTuple

import numpy as np

from stickstage.kinematics.geometry.curves import clamp
from stickstage.protocol.codec import Floats, Ints, Mask
from stickstage.protocol.scene.actors import DEFAULT_HEIGHT_M
from stickstage.services.renderer.gl import mesh
from stickstage.services.renderer.gl.mesh import PrimitiveKind
from stickstage.services.renderer.gl.pen import Pen
from stickstage.services.renderer.themed.outlines import (
    ACTORS_LINE,
    FIGURE_LINE,
    FINEST_LINE,
    RGB,
    THICKEST_WIRE,
    WIRE_LINE,
)

WIDEST_LINE = 0.024  # in a creature's heights
FULL_LINE_FROM = 2.5  # line widths, of a lump's radius
UNDER_ITS_LUMP = 0.1  # in ranks


class Lumps(NamedTuple):
    """By run, each of which is a lump and its markings. Points are complex numbers, in heights from the hip."""

    host: Ints  # the run of the largest lump in the same limb, head or trunk
    root: np.ndarray  # the joint that its limb hangs from, or NaN
    height_m: Floats


class Lined(NamedTuple):
    """Each array of primitives has its own sizes, by run. `under` goes beneath the whole creature."""

    fills: Floats
    lines: Floats
    line_sizes: Ints
    line_ranks: Floats
    under: Floats
    under_sizes: Ints


def lined(primitives: Floats, sizes: Ints, ranks: Floats, lumps: Lumps, pen: Pen) -> Lined:
    """The lumps of a limb that are of one colour have one line round them all, which is open where the limb joins."""
    run, starts = np.arange(len(sizes)).repeat(sizes), np.minimum(sizes.cumsum() - sizes, len(primitives) - 1)
    shape, kinds = primitives[:, mesh.STARTS_SHAPE].cumsum(), primitives[:, mesh.KIND]
    is_edge = (shape == shape[starts][run]) & ((kinds == PrimitiveKind.STROKE) | (kinds == PrimitiveKind.FRINGE))
    colors, is_tinted = primitives[:, mesh.COLOR], primitives[:, mesh.TINTED] > 0
    thickest, is_wire = _measured(primitives[is_edge], run[is_edge], lumps.height_m)
    usual_width = np.minimum(FIGURE_LINE * pen.line_width / lumps.height_m, WIDEST_LINE)
    width = usual_width * clamp(thickest / (FULL_LINE_FROM * usual_width), FINEST_LINE, 1)

    fills, wires = (
        primitives.astype(float),
        (is_wire & is_wire[lumps.host] & pen.thin_limbs)[run] & (kinds >= PrimitiveKind.STROKE),
    )
    fills[~is_tinted, mesh.COLOR] = pen.fill(colors[~is_tinted])
    fills[wires, RGB] = np.where(is_tinted[wires, None], ACTORS_LINE, pen.line(colors[wires])[:, :3])
    fills[wires, mesh.RADIUS] = np.minimum(thickest, WIRE_LINE * pen.line_width / lumps.height_m / 2)[run[wires]]

    (edges,) = (is_edge & ~wires).nonzero()
    lines = fills[edges]
    lines[kinds[edges] == PrimitiveKind.FRINGE, mesh.DETAIL] = 0
    lines[:, mesh.RADIUS] += width[run[edges]]
    lines[:, mesh.KIND], lines[:, mesh.STARTS_SHAPE] = PrimitiveKind.STROKE, 1
    lines[:, mesh.TINTED] = is_tinted[edges] & pen.outlines_in_color
    lines[:, RGB] = np.where(lines[:, [mesh.TINTED]], ACTORS_LINE, pen.outline(colors[edges])[:, :3])

    a, b = lines[:, :4].copy().view(complex).T
    is_open = (a == b) & (np.abs(a - lumps.root[run[edges]]) < lines[:, mesh.RADIUS])
    joined = np.where((colors[starts] == colors[starts][lumps.host]).all(axis=1), lumps.host, np.arange(len(sizes)))
    lowest = np.full(len(sizes), np.inf)
    np.minimum.at(lowest, joined, ranks)
    line_sizes, under_sizes = (np.bincount(run[edges[own]], minlength=len(sizes)) for own in (~is_open, is_open))
    return Lined(fills, lines[~is_open], line_sizes, lowest[joined] - UNDER_ITS_LUMP, lines[is_open], under_sizes)


def _measured(edges: Floats, run: Ints, height_m: Floats) -> tuple[Floats, Mask]:
    """Each lump's greatest radius, and whether it is a stick figure's limb: a thin line of one thickness."""
    radii = np.where(edges[:, mesh.KIND] == PrimitiveKind.STROKE, edges[:, mesh.RADIUS], np.inf)
    thickest, thinnest = np.zeros(len(height_m)), np.full(len(height_m), np.inf)
    np.maximum.at(thickest, run, radii)
    np.minimum.at(thinnest, run, radii)
    is_even = (thickest == thinnest) & (thickest * height_m <= THICKEST_WIRE * DEFAULT_HEIGHT_M)
    has_ends = np.bincount(run, (edges[:, mesh.A] != edges[:, mesh.B]).any(axis=1), len(height_m)) > 0
    return thickest, is_even & has_ends
