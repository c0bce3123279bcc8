"""The primitives of posed creatures' lumps and markings. Points on the picture are complex numbers."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from stickstage.kinematics.geometry.curves import smoothstep
from stickstage.protocol.codec import Floats, Ints, Mask
from stickstage.services.renderer.flat.creatures.pose import CreaturePose
from stickstage.services.renderer.flat.parts.pose import Complexes
from stickstage.services.renderer.flat.parts.shading import TOO_DARK
from stickstage.services.renderer.gl import mesh
from stickstage.services.renderer.gl.mesh import PrimitiveKind
from stickstage.services.renderer.state.creatures.mesh import CreatureMesh

GRAZING = (0.1, 0.35)  # a marking fades in as the most that any of it faces the viewer goes from the one to the other
DARK_COAT_LIGHTENING = 0.6  # of a shade, on a coat that is too dark to darken
TINY = 1e-9


def primitives(pose: CreaturePose, own: CreatureMesh, coats: Floats) -> tuple[Floats, Ints]:
    """All of them, by actor and then by lump, and (actor, lump): how many each has."""
    x, y, z = pose.moved(own.matrix)
    balls, corners = len(own.ball_radii), len(own.corner_radii)
    centres, normals, facing = (x + 1j * y)[:, : balls + corners], (x + 1j * y)[:, -corners:], z[:, balls + corners :]
    if corners:
        centres[:, balls:] += _from_centres(normals, facing, own.corner_radii)
    points = np.concatenate([centres, *_taper_sides(own, centres)], axis=1)

    colors, is_tinted = _colors(own, coats)
    colors[:, own.markings, 3] *= _markings_shown(own, facing)
    actor, slot = (_is_drawn(own, facing) & (colors[..., 3] > 0)[:, own.shape]).nonzero()
    shape, kind, first = own.shape[slot], own.kind[slot], actor * points.shape[1]
    a, b, c = (points.take(first + corner[slot]) for corner in (own.a, own.b, own.c))

    drawn: NDArray[Any] = np.zeros((len(slot), mesh.WIDTH), np.float32)
    pairs, number = drawn.view(np.complex64), actor * len(own.shade) + shape
    pairs[:, 0], pairs[:, 1] = a, b
    pairs[:, 2] = np.where(kind == PrimitiveKind.FILL, c, own.radius[slot])
    (fringes,) = (kind == PrimitiveKind.FRINGE).nonzero()
    pairs[fringes, 2] = pairs[fringes, 3] = _outwards(a[fringes], b[fringes], c[fringes])
    drawn[:, mesh.COLOR] = colors.reshape(-1, 4).take(number, axis=0)
    drawn[:, mesh.KIND], drawn[:, mesh.TINTED] = kind, is_tinted[shape]
    drawn[:, mesh.STARTS_SHAPE] = np.diff(number, prepend=-1) > 0
    lumps = len(pose.model.group)
    counts = np.bincount(actor * lumps + own.shape_lump[shape], minlength=len(pose.rows) * lumps)
    return drawn, counts.reshape(-1, lumps)


def _from_centres(normals: Complexes, facing: Floats, radii: Floats) -> Complexes:
    """A corner that has gone round the back waits at the rim, so that a marking is cut off there."""
    offsets: Complexes = normals * radii / np.where(facing < 0, np.abs(normals) + TINY, 1)
    return offsets


def _taper_sides(own: CreatureMesh, centres: Complexes) -> list[Complexes]:
    """In the order of `Among`."""
    ends = [(centres[:, balls], own.ball_radii[balls] - own.side_radii) for balls in (own.narrow, own.wide)]
    (narrow, narrow_reach), (wide, wide_reach) = ends
    length = np.abs(narrow - wide) + TINY
    along, sine = (narrow - wide) / length, np.minimum((wide_reach - narrow_reach) / length, 1)
    outwards = [along * (sine + side * 1j * np.sqrt(1 - sine**2)) for side in (1, -1)]
    return [centre + outward * reach for outward in outwards for centre, reach in ends]


def _markings_shown(own: CreatureMesh, facing: Floats) -> Floats:
    """(actor, marking). One that is seen only edge on might lie behind a wider stretch of its own lump."""
    most = np.maximum.reduceat(np.pad(facing, ((0, 0), (0, 1))), own.marking_corners.ravel(), axis=1)[:, ::2]
    return smoothstep((most - GRAZING[0]) / (GRAZING[1] - GRAZING[0]))


def _is_drawn(own: CreatureMesh, facing: Floats) -> Mask:
    """(actor, slot)"""
    one, other, third = ((facing > 0)[:, corner] for corner in own.triangles.T)
    is_seen = np.concatenate([one | other | third, np.tile([True, False], (len(facing), 1))], axis=1)
    drawn: Mask = is_seen[:, own.needs] & ~is_seen[:, own.unless]
    return drawn


def _outwards(a: Complexes, b: Complexes, inside: Complexes) -> Complexes:
    normal = 1j * (b - a) / (np.abs(b - a) + TINY)
    return np.where(((inside - a) * normal.conj()).real > 0, -normal, normal)


def _colors(own: CreatureMesh, coats: Floats) -> tuple[Floats, Mask]:
    """(actor, shape, colour), and which shapes leave theirs to the placement's tint."""
    is_coat = np.isnan(own.color[:, 0])
    colors = np.where(is_coat[:, None], coats[:, None], own.color)
    is_too_dark = is_coat & (coats[:, :3].max(axis=1, keepdims=True) < TOO_DARK)
    shade = np.where(is_too_dark & (own.shade > 0), -DARK_COAT_LIGHTENING * own.shade, own.shade)[..., None]
    colors[..., :3] += ((shade < 0) - colors[..., :3]) * np.abs(shade)
    is_tinted = is_coat & (own.shade == 0)
    colors[:, is_tinted] = 1
    return colors, is_tinted
