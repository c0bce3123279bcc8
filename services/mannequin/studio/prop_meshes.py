"""Props as plain blocks with edges."""

import math
from functools import lru_cache

import numpy as np

from stickstage.formats.studio.records import StudioProp
from stickstage.kinematics.geometry.space import TINY, about_y, affine
from stickstage.protocol.codec import Floats, Ints
from stickstage.protocol.records.solids import Mesh, Model
from stickstage.protocol.schemas import Color

PLASTER: Color = (0.74, 0.75, 0.77, 1.0)
ROUND_SIDES = 64


def prop_mesh(kind: str, size: tuple[float, ...]) -> Mesh:
    """About its own centre. Either kind is an upright prism, and a box's corners are only the ones that are sharp."""
    if kind == "box":
        width, height, depth = size
        corners = np.array([(1, 1), (1, -1), (-1, -1), (-1, 1)]) * (width / 2, depth / 2)
        outward = np.array([(1, 0), (0, -1), (-1, 0), (0, 1)])
        normals = np.stack([outward, outward], axis=1)
    else:
        radius, height = size
        angles = np.linspace(0, 2 * math.pi, ROUND_SIDES, endpoint=False)
        outward = np.column_stack([np.sin(angles), np.cos(angles)])
        corners, normals = radius * outward, _to_next(outward)
    return _prism(kind, _to_next(corners), normals, height)


@lru_cache(maxsize=256)
def prop_model(kind: str, size: tuple[float, ...]) -> Model:
    return Model.of([prop_mesh(kind, size)])


def prop_placing(prop: StudioProp) -> Floats:
    """The 4 × 4 matrix that puts a prop's mesh in the world."""
    return affine(about_y(math.radians(prop.yaw)), prop.position)


def hides(prop: StudioProp, points: Floats, way: Floats) -> bool:
    """Whether its bounding box is in the path of a ray along `way` from every one of the points."""
    turn = about_y(math.radians(prop.yaw))
    half = np.divide(prop.size, 2) if prop.type == "box" else np.array(prop.size)[[0, 1, 0]] * (1, 0.5, 1)
    starts, along = (points - prop.position) @ turn, way @ turn
    crossings = (np.stack([-half, half])[:, None] - starts) / np.where(np.abs(along) < TINY, TINY, along)
    enters, leaves = crossings.min(axis=0).max(axis=1), crossings.max(axis=0).min(axis=1)
    return bool((np.maximum(enters, 0) < leaves).all())


def _to_next(ring: Floats) -> Floats:
    return np.stack([ring, np.roll(ring, -1, axis=0)], axis=1)


def _prism(kind: str, sides: Floats, normals: Floats, height: float) -> Mesh:
    """`sides` and their `normals` are (side, end, xz), anticlockwise from above."""
    # Each side has ten vertices: four for its wall, and three each for its slices of the top and of the bottom.
    start, end, middle = sides[:, 0], sides[:, 1], np.zeros_like(sides[:, 0])
    plan = np.stack([start, end, start, end, start, end, middle, end, start, middle], axis=1)
    points = np.insert(plan, 1, np.array([-1, -1, 1, 1, 1, 1, 1, -1, -1, -1]) * height / 2, axis=2)
    facing = np.zeros_like(points)
    facing[:, :4, ::2], facing[:, 4:7, 1], facing[:, 7:, 1] = np.tile(normals, (1, 2, 1)), 1, -1

    def for_each_side(*indices: tuple[int, ...]) -> Ints:
        return (10 * np.arange(len(sides))[:, None, None] + indices).reshape(-1, len(indices[0]))

    return Mesh(
        name=kind,
        region="prop",
        points=points.reshape(-1, 3),
        normals=facing.reshape(-1, 3),
        triangles=for_each_side((0, 1, 3), (0, 3, 2), (4, 5, 6), (7, 8, 9)),
        color=PLASTER,
        edges=for_each_side((0, 1), (2, 3), *([(0, 2)] if kind == "box" else [])),
    )
