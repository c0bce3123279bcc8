"""Draws bones as they are in Pivot: each a line with round ends, or a circle."""

import math
from collections.abc import Collection

import numpy as np

from stickstage.formats.figure.anatomy import LIMBS
from stickstage.formats.figure.creature.bones import Bones
from stickstage.formats.figure.creature.entries import JointEntry
from stickstage.formats.figure.creature.paints import read_paint
from stickstage.kinematics.body.layout import Layout
from stickstage.kinematics.mounting.lumps import sampled
from stickstage.protocol.creature_looks import BodyPart, Lump

USUAL_WIDTH = 0.06  # of the skeleton's size
SAMPLES = 9  # balls along each link of a lump

_PLAIN = JointEntry(at=[0.0, 0.0])


def stroked_parts(bones: Bones, width: float | None, covered: Collection[int]) -> list[BodyPart]:
    """A part for each bone. One that is `covered` by another part is drawn only if it has a width of its own."""
    layout, parts = bones.layout, []
    usual = USUAL_WIDTH * bones.size if width is None else width
    soles = [row for sole in layout.soles for row in sole]
    for name, row in layout.rows.items():
        style, rows = bones.styles.get(name, _PLAIN), [int(layout.parents[row]), row]
        ends = layout.rest[rows]
        if (ends[0] == ends[1]).all() or (row in covered and style.width is None and not style.circle):
            continue
        if style.circle:
            balls = np.array([[*ends.mean(axis=0), np.linalg.norm(ends[1] - ends[0]) / 2]])
        else:
            balls = np.column_stack([ends, np.broadcast_to(usual if style.width is None else style.width, 2) / 2])
            balls[:, 1] += balls[:, 3] * np.isin(rows, soles)  # so that it stands on the ground, and not in it
        if balls[:, 3].any():
            paint = read_paint(style.color, 0.0, ("skeleton", "joints", name, "color"))
            parts.append(BodyPart(bones=[row], lumps=[Lump(balls=balls, links=[(0, len(balls) - 1)], paint=paint)]))
    return parts


def bridges(layout: Layout, parts: list[BodyPart]) -> list[BodyPart]:
    """Joins to the trunk each limb that touches it as they are drawn, but stands clear of it at its own side."""
    found = []
    for root, first, *_ in (rows for role in LIMBS for rows in layout.chains(role)):
        limb, trunk = (
            [lump for part in parts if set(part.bones) & rows for lump in part.lumps if lump.links]
            for rows in ({first}, {*layout.spine, *layout.neck, root})
        )
        if not (root and limb and trunk):
            continue
        own, others = (np.concatenate([sampled(lump, SAMPLES) for lump in some]) for some in (limb, trunk))
        top = own[np.linalg.norm(own[:, :3] - layout.rest[root], axis=1).argmin()]
        base = others[(np.linalg.norm(others[:, :3] - top[:3], axis=1) - others[:, 3]).argmin()]
        if math.dist(top[1:3], base[1:3]) < top[3] + base[3] < math.dist(top[:3], base[:3]) + min(top[3], base[3]):
            balls = np.array([top, (*base[:3], min(top[3], base[3]))])
            found.append(BodyPart(bones=[root], lumps=[Lump(balls=balls, links=[(0, 1)], paint=limb[0].paint)]))
    return found
