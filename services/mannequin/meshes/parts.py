"""From surfaces to meshes: tinted, bound to bones, and mirrored."""

from collections.abc import Iterable, Sequence

import numpy as np
from msgspec.structs import replace

from stickstage.kinematics.geometry.space import ACROSS
from stickstage.protocol.codec import Floats, Ints
from stickstage.protocol.records.solids import Mesh, Region
from stickstage.protocol.schemas import Color
from stickstage.services.mannequin.anatomy.forms.surface import Surface, grid_triangles
from stickstage.services.mannequin.meshes.skinning import BONE, OTHER_SIDE, Binding

CONTOUR_SPACING_M = 0.035
SHORTEST_EDGE_M = 1e-6


def surface_mesh(
    name: str,
    region: Region,
    surface: Surface,
    color: Color | Floats,
    binding: str | Binding,
    *,
    rings: slice = slice(None),
    contours: bool = False,
) -> Mesh:
    """A mesh of a surface, or of some of its `rings`, shaded as a part of the whole."""
    grid = surface.grid[rings]
    return Mesh(
        name=name,
        region=region,
        points=grid.reshape(-1, 3),
        normals=surface.normals()[rings].reshape(-1, 3),
        triangles=with_area(grid_triangles(*grid.shape[:2]), grid.reshape(-1, 3)),
        color=color,
        bones=BONE[binding] if isinstance(binding, str) else binding.bones,
        weights=None if isinstance(binding, str) else binding.weights,
        contours=_contours(grid) if contours else None,
    )


def joined_mesh(
    name: str, region: Region, surfaces: Sequence[Surface], color: Color | Floats, binding: str | Binding
) -> Mesh:
    """One mesh of several surfaces."""
    firsts = np.cumsum([0, *(len(surface.points) for surface in surfaces[:-1])])
    points = np.concatenate([surface.points for surface in surfaces])
    triangles = np.concatenate([surface.triangles + first for surface, first in zip(surfaces, firsts, strict=True)])
    return Mesh(
        name=name,
        region=region,
        points=points,
        normals=np.concatenate([surface.normals().reshape(-1, 3) for surface in surfaces]),
        triangles=with_area(triangles, points),
        color=color,
        bones=BONE[binding] if isinstance(binding, str) else binding.bones,
        weights=None if isinstance(binding, str) else binding.weights,
    )


def both_sides(left: Iterable[Mesh]) -> list[Mesh]:
    """Each mesh of the left side, and its mirror image, with L and R added to their names."""
    meshes: list[Mesh] = []
    for mesh in left:
        twin = replace(
            mesh,
            name=f"{mesh.name}R",
            side="R",
            points=mesh.points * ACROSS,
            normals=mesh.normals * ACROSS,
            triangles=mesh.triangles[:, ::-1],
            bones=int(OTHER_SIDE[mesh.bones]) if isinstance(mesh.bones, int) else OTHER_SIDE[mesh.bones],
        )
        meshes += (replace(mesh, name=f"{mesh.name}L", side="L"), twin)
    return meshes


def with_area(triangles: Ints, points: Floats) -> Ints:
    """The triangles, without those that have shrunk to a line at a pole."""
    corners = points[triangles]
    kept: Ints = triangles[np.abs(corners - corners[:, (1, 2, 0)]).max(axis=2).min(axis=1) > SHORTEST_EDGE_M]
    return kept


def _contours(grid: Floats) -> Ints:
    """A ring every few centimetres, and the lines down the front, the back and both sides."""
    index = np.arange(grid[..., 0].size).reshape(grid.shape[:2])
    middles = grid.mean(axis=1)
    travelled = np.linalg.norm(np.diff(middles, axis=0, prepend=middles[:1]), axis=1).cumsum()
    marks = np.arange(CONTOUR_SPACING_M / 2, travelled[-1], CONTOUR_SPACING_M)
    rings = index[np.unique(np.abs(travelled - marks[:, None]).argmin(axis=1))]
    widest = grid[np.ptp(grid, axis=1).sum(axis=1).argmax()]
    side = int(np.abs(widest[: len(widest) // 2, 0] - widest[0, 0]).argmax())
    lines = index[:, [0, side, len(widest) // 2, -side]]
    around, down = np.stack((rings, np.roll(rings, 1, axis=1)), axis=-1), np.stack((lines[:-1], lines[1:]), axis=-1)
    return np.concatenate((around.reshape(-1, 2), down.reshape(-1, 2)))
