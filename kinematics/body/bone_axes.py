"""The axes about which each bone of a skeleton bends, sways and twists, and which bone mirrors it."""

import numpy as np

from stickstage.kinematics.body.layout import Layout
from stickstage.kinematics.geometry.space import ACROSS, X, Y, Z, cross, norm, unit
from stickstage.protocol.codec import Floats, Ints

SIDEWAYS_FROM = 0.45  # of a limb's span: one whose tip is further out than this bends up and down, as a wing does
MIRRORED_WITHIN = 0.02  # heights


def bone_axes(layout: Layout) -> Floats:
    """(joint, 3, xyz): for the bone that ends at each joint, the axes of its bend, its sway and its twist, at rest.

    A bend is about the body's left, so that it lowers a bone that points ahead. It lowers a sideways limb too. A sway
    takes the tip to the left, or for one of a pair outward, or for a sideways limb back. Pairs turn as mirror images.
    """
    rest = layout.rest
    bones = rest - rest[layout.parents]
    spans, leftness, is_wing = bones.copy(), rest[:, 0].copy(), np.zeros(len(rest), bool)
    for chain in layout.skeleton.chains.values():
        base, *rows = (layout.rows[name] for name in chain.joints)
        if rows:
            spans[rows], leftness[rows] = rest[rows[-1]] - rest[base], rest[rows[-1], 0] + rest[base, 0]
            is_wing[rows] = chain.role == "wing"
    is_sideways = is_wing | (np.abs(spans[:, 0]) > SIDEWAYS_FROM * norm(spans))
    sides, along = np.where(leftness < 0, -1.0, 1.0)[:, None], unit(bones, Z)
    bends = np.where(is_sideways[:, None], unit(cross(Y, spans), X), X)
    return np.stack([bends, unit(cross(along, bends * sides), Y), along * sides], axis=1)


def mirror_rows(layout: Layout) -> Ints:
    """For each joint, the one in its place on the other side. One on the midline, or with no such twin, is its own."""
    gaps = norm(layout.rest[:, None] * ACROSS - layout.rest)
    own, nearest = np.arange(len(gaps)), gaps.argmin(axis=1)
    has_twin = (gaps.min(axis=1) < MIRRORED_WITHIN) & (layout.rest[:, 0] != 0) & (nearest[nearest] == own)
    return np.where(has_twin, nearest, own)
