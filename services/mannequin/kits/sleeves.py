"""Tubes of skin, and the cloth that is cut from them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from msgspec.structs import replace
from numpy.typing import ArrayLike

from stickstage.protocol.codec import Floats, Mask
from stickstage.protocol.records.solids import Mesh
from stickstage.protocol.schemas import Color
from stickstage.services.mannequin.anatomy.forms.surface import Surface, grid_triangles
from stickstage.services.mannequin.meshes.parts import both_sides, with_area
from stickstage.services.mannequin.meshes.skinning import Binding, along, shared

Material = tuple[str, Color]


@dataclass(frozen=True)
class Sleeve:
    """A tube of rings, bound to bones."""

    surface: Surface
    binding: Binding

    @classmethod
    def along(cls, grid: Floats, place: Floats, stops: Sequence[tuple[float, str]]) -> "Sleeve":
        """Each stop is a bone that alone carries the points at that `place`. They rise."""
        return cls(Surface(grid), shared(along(stops, place.ravel())))

    @property
    def heights(self) -> Floats:
        """The height of each ring."""
        heights: Floats = self.surface.grid[..., 1].mean(axis=1)
        return heights

    def mesh(self, material: Material, kept: Mask | None = None) -> Mesh:
        """The tube as a mesh. `kept` says by (ring, around) whether the quad above each point is in it."""
        return grid_mesh(material, self.surface.grid, self.surface.normals(), self.binding, kept)

    def cloth(self, material: Material, low: float, high: float, ease: ArrayLike, kept: Mask | None = None) -> Mesh:
        """The rings between those heights, `ease` metres off the skin, and hemmed. It bends just as the skin does."""
        grid, normals = self.surface.grid, self.surface.normals()
        (rings,) = ((self.heights >= low) & (self.heights <= high)).nonzero()
        rings = np.concatenate((rings[:1], rings, rings[-1:]))
        off = np.broadcast_to(ease, len(grid))[rings]
        off[[0, -1]] = 0
        rows = (rings[:, None] * grid.shape[1] + np.arange(grid.shape[1])).ravel()
        binding = Binding(self.binding.bones[rows], self.binding.weights[rows])
        cloth = grid[rings] + normals[rings] * off[:, None, None]
        return grid_mesh(material, cloth, normals[rings], binding, None if kept is None else kept[rings])


def grid_mesh(material: Material, grid: Floats, normals: Floats, binding: Binding, kept: Mask | None = None) -> Mesh:
    triangles = grid_triangles(*grid.shape[:2])
    triangles = triangles if kept is None else triangles[np.repeat(kept[:-1].ravel(), 2)]
    used, corners = np.unique(with_area(triangles, grid.reshape(-1, 3)), return_inverse=True)
    return Mesh(
        name=material[0],
        region="torso",
        points=grid.reshape(-1, 3)[used],
        normals=normals.reshape(-1, 3)[used],
        triangles=corners.reshape(-1, 3),
        color=material[1],
        bones=binding.bones[used],
        weights=binding.weights[used],
    )


def paired(*left: Mesh) -> list[Mesh]:
    return [replace(mesh, name=mesh.name[:-1]) for mesh in both_sides(left)]
