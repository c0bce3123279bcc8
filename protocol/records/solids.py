"""Things in three dimensions, as the renderer draws them.

Metres, with y up and the floor at y = 0. A `Mesh` is made once, at rest. Any number of them pack into a `Model`, which
crosses the bus, and a `Thing` puts a model into a `Shot` with a matrix for each of its bones.
"""

import hashlib
import math
from collections.abc import Iterable
from typing import Literal

import numpy as np
from msgspec import Struct

from stickstage.protocol.codec import Floats, Ints
from stickstage.protocol.limits import COORDINATE_M
from stickstage.protocol.scene.actors import DEFAULT_HEIGHT_M
from stickstage.protocol.schemas import Color

Vector = tuple[float, float, float]

Pass = Literal["color", "depth", "normal", "openpose"]

Region = Literal["head", "neck", "torso", "arm", "hand", "leg", "foot", "prop"]
Side = Literal["", "L", "R"]

MOST_BONES = 256
SHORTEST_SIGHT_M = 1e-6

VERTEX = np.dtype(
    [("point", "<f4", 3), ("normal", "<i2", 4), ("color", "u1", 4), ("bones", "u1", 4), ("weights", "u1", 4)]
)
"""Normals, colours and weights run over their whole integer range. A normal's fourth number only pads it."""

INDEX = np.dtype("<u4")


class Mesh(Struct, frozen=True, kw_only=True, eq=False):
    """A surface at rest. It need not be closed, but is lit and drawn only from outside."""

    name: str
    region: Region
    side: Side = ""
    points: Floats  # (vertex, xyz)
    normals: Floats  # (vertex, xyz), unit and outward
    triangles: Ints  # (triangle, 3), anticlockwise from outside
    color: Color | Floats  # one for all, or (vertex, RGBA)
    bones: int | Ints = 0  # the one that carries it rigidly, or (vertex, up to 4)
    weights: Floats | None = None  # of the same shape as `bones`; each row sums to 1
    edges: Ints | None = None  # (line, 2): pairs of vertices between which a dark line is always drawn
    contours: Ints | None = None  # the same, for the lines that show a form's cross-sections when they are asked for


class Model(Struct, frozen=True, kw_only=True, eq=False):
    """Meshes packed for the GPU. `digest` is the same for the same bytes, so whoever has drawn one can keep it."""

    digest: str
    vertices: bytes  # VERTEX
    triangles: bytes  # INDEX, three at a time
    edges: bytes  # INDEX, two at a time
    contours: bytes

    @classmethod
    def of(cls, meshes: Iterable[Mesh]) -> "Model":
        vertices, triangles, edges, contours = (bytearray() for _ in range(4))
        for mesh in meshes:
            first = len(vertices) // VERTEX.itemsize
            vertices += _packed(mesh).tobytes()
            for packed, indices in ((triangles, mesh.triangles), (edges, mesh.edges), (contours, mesh.contours)):
                if indices is not None:
                    packed += (indices + first).astype(INDEX).tobytes()
        digest = hashlib.blake2b(b"|".join((vertices, triangles, edges, contours)), digest_size=12).hexdigest()
        return cls(
            digest=digest,
            vertices=bytes(vertices),
            triangles=bytes(triangles),
            edges=bytes(edges),
            contours=bytes(contours),
        )


class Thing(Struct, frozen=True, kw_only=True, eq=False):
    model: int  # in the list that comes with the shot
    bones: Floats  # (bone, 4, 4): each takes a column vector from rest to the world, and may scale it evenly
    paint: Color | None = None  # laid over its own colours, as thickly as its alpha says
    opacity: float = 1.0  # below 1, its nearest surface is a veil over all that is solid, and shades only the floor
    contours: bool = False
    outline: bool = False  # a dark line round its silhouette
    person: int | None = None  # which of the shot's people it is a part of


class Camera3D(Struct, frozen=True, kw_only=True):
    """`fov` is in degrees, from the top of the picture to the bottom.

    An orthographic camera shows as much as a perspective one does at the distance of `look_at`.
    """

    position: Vector
    look_at: Vector
    fov: float = 30.0
    orthographic: bool = False

    def fault(self) -> str | None:
        """Why nothing could be seen through it."""
        if not all(abs(part) <= COORDINATE_M for part in (*self.position, *self.look_at)):
            return f"the camera must be within {COORDINATE_M / 1000:g} km of the origin"
        if math.dist(self.position, self.look_at) < SHORTEST_SIGHT_M:
            return "the camera cannot look at its own position"
        return None if 1 <= self.fov <= 150 else "the camera's fov must be from 1 to 150 degrees"


class Lines(Struct, frozen=True, kw_only=True, eq=False):
    """Strokes with round caps, so that one of no length is a dot."""

    ends: Floats  # (line, 2, xyz)
    color: Color
    width_px: float = 1.5  # in a picture whose shorter side is 1,000 px
    on_top: bool = False  # nothing hides it


class Label(Struct, frozen=True, kw_only=True):
    text: str
    at: Vector
    color: Color
    align: float = 0.5  # 0 starts at the point, and 1 ends at it


class Keypoints(Struct, frozen=True, eq=False):
    """One person, in OpenPose's order. A point that is missing is NaN."""

    body: Floats  # (18, xyz)
    hands: Floats  # (left and right, 21, xyz)
    name: str = ""
    height: float = DEFAULT_HEIGHT_M


class Shot(Struct, frozen=True, kw_only=True, eq=False):
    """One picture. Lines and labels are only in the colour pass, and people only in pose data."""

    size: tuple[int, int]
    camera: Camera3D
    things: list[Thing]
    floor: bool = True  # that catches shadows; only the colour pass shows it
    grid: bool = False
    lines: list[Lines] = []
    labels: list[Label] = []
    people: list[Keypoints] = []
    depth_span: tuple[float, float] | None = None  # m from the camera to the depth pass's ends; None fits the scene


def _packed(mesh: Mesh) -> np.ndarray[tuple[int], np.dtype[np.void]]:
    vertices = np.zeros(len(mesh.points), VERTEX)
    vertices["point"] = mesh.points
    vertices["normal"][:, :3] = np.round(np.clip(mesh.normals, -1, 1) * np.iinfo(np.int16).max)
    vertices["color"] = np.round(np.clip(mesh.color, 0, 1) * 255)
    if mesh.weights is None:
        vertices["bones"][:, 0], vertices["weights"][:, 0] = np.reshape(mesh.bones, -1), 255
    else:
        # Rounding the running sum keeps the total exact, so that a figure far from the origin does not come apart.
        steps = np.round(255 * mesh.weights.cumsum(axis=1) / mesh.weights.sum(axis=1, keepdims=True))
        used = mesh.weights.shape[1]
        vertices["bones"][:, :used], vertices["weights"][:, :used] = mesh.bones, np.diff(steps, prepend=0)
    return vertices
