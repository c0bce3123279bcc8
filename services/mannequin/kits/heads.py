"""A head with a jaw, eyes that shut, and brows and lips that move. It is modelled in the reference head's centimetres.

Every head has the same cranium, so any hair fits any of them.
"""

from collections.abc import Sequence
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from stickstage.formats.model.gltf.posed_model import RestSkeleton
from stickstage.formats.picture.color import read_color
from stickstage.kinematics.geometry.curves import smoothstep
from stickstage.kinematics.geometry.space import ACROSS
from stickstage.protocol.codec import Floats, Mask
from stickstage.protocol.records.solids import Mesh
from stickstage.protocol.schemas import Color
from stickstage.services.mannequin.anatomy import Body
from stickstage.services.mannequin.anatomy.forms.blobs import Blob, cast, model, spaced
from stickstage.services.mannequin.anatomy.forms.surface import Surface, circle, ellipsoid, tube, units
from stickstage.services.mannequin.anatomy.head import CORE_CM, EAR_CM, MOUTH_CM, onto_head, skull_blobs
from stickstage.services.mannequin.kits.body import neck_rings
from stickstage.services.mannequin.kits.face_motion import FACE_BONES
from stickstage.services.mannequin.kits.faces import HeadTraits
from stickstage.services.mannequin.kits.sleeves import Material, grid_mesh
from stickstage.services.mannequin.meshes.skinning import JAW_HINGE_CM, Binding

BONES = ("head", *FACE_BONES)
CRANIUM = skull_blobs(0.5, 0.0)[:2]
EYE_CM = (3.25, 11.3)
BROW_CM, LIP_CM = (3.35, 13.2), 2.4  # the middle of a brow, and how far out a corner of the mouth is
LIP_SHARE = 0.5  # of its bone at a corner of the mouth, where the rest is the jaw's
FRONT_CM = 9.0  # about where the face is, for aiming at it
RISES = spaced((-90, 0), (-58, 2), (-36, 4), (-20, 3), (30, 5), (90, 4))
ANGLES = spaced((0, 0), (60, 5), (100, 3), (180, 4))
STUB_RINGS = (
    (-0.024, 0.93),
    (-0.012, 1.01),
    (0.015, 1.01),
    (0.055, 1.0),
    (0.1, 0.9),
)  # m from the socket, and the share of the neck's girth

Feature = Literal["eyes", "brow", "lip"]

WHITE: Material = ("eye", (0.97, 0.96, 0.94, 1.0))
LASH: Material = ("lash", (0.12, 0.08, 0.07, 1.0))
MOUTH: Material = ("mouth", (0.25, 0.06, 0.07, 1.0))


def head_armature(body: Body) -> RestSkeleton:
    pairs = [(side * x, y, FRONT_CM) for x, y in (BROW_CM, (LIP_CM, MOUTH_CM)) for side in (1, -1)]
    pivots = onto_head(body.build, np.array((JAW_HINGE_CM, (0, EYE_CM[1] - 0.35, FRONT_CM - 0.6), *pairs)))
    return RestSkeleton(BONES, (-1, *[0] * len(FACE_BONES)), np.vstack((np.zeros(3), pivots)))


def head_mesh(
    body: Body,
    material: Material,
    grid: Floats,
    jaw: ArrayLike = 0.0,
    *,
    feature: Feature | None = None,
    kept: Mask | None = None,
) -> Mesh:
    """From centimetres to metres from the socket. `jaw` is each point's share of that bone."""
    surface = Surface(onto_head(body.build, grid))
    binding = _binding(grid[..., 0].ravel(), np.broadcast_to(jaw, grid.shape[:2]).ravel(), feature)
    normals = units(grid - CORE_CM) if len(grid) == 2 else surface.normals()  # a patch is lit as the face is
    return grid_mesh(material, surface.grid, normals, binding, kept)


def _binding(x: Floats, jaw: Floats, feature: Feature | None) -> Binding:
    """Of points that are `x` centimetres to the left, to the head, the jaw and the feature's bone on their side."""
    bones, own = np.tile((0, 1, 0), (len(x), 1)), np.full(len(x), float(feature is not None))
    if feature == "eyes":
        bones[:, 2] = BONES.index("eyes")
    elif feature:
        bones[:, 2] = np.where(x > 0, BONES.index(f"left_{feature}"), BONES.index(f"right_{feature}"))
    if feature == "lip":
        own = LIP_SHARE * np.minimum((x / LIP_CM) ** 2, 1)
    jaw = np.minimum(jaw, 1 - own)
    return Binding(bones, np.column_stack((1 - own - jaw, jaw, own)))


class HeadSculpt:
    """Builds the meshes of one head."""

    def __init__(self, body: Body, face: HeadTraits) -> None:
        self._body, self._face = body, face
        self._lumps: Sequence[Blob] = (*CRANIUM, *skull_blobs(face.male, face.plump)[2:])
        self._skin: Material = ("skin", read_color(face.colors["skin"], ()))
        self._hair: Material = ("hair", read_color(face.colors["hair"], ()))

    def meshes(self) -> list[Mesh]:
        skull = model(self._lumps, CORE_CM, RISES, ANGLES)
        ear = ellipsoid(np.add(EAR_CM, (0.3 * self._face.plump - 0.1, 0.3, 0)), (0.9, 2.7, 1.6), around=6).grid
        return [
            self._mesh(self._skin, skull.grid, _jaw_share(skull.grid)),
            *self._twins(self._skin, ear),
            self._nose(),
            *self._eyes(),
            *self._mouth(),
            *self._beard(skull),
            self._stub(),
        ]

    def _mesh(
        self,
        material: Material,
        grid: Floats,
        jaw: ArrayLike = 0.0,
        *,
        feature: Feature | None = None,
        kept: Mask | None = None,
    ) -> Mesh:
        """Gives it the face's own outline."""
        x, y, z = np.moveaxis(grid, -1, 0)
        below = np.maximum(EYE_CM[1] - y, 0)
        x, y = x * (1 + (self._face.jaw - 1) * smoothstep(below / 7)), y - below * (self._face.length - 1)
        return head_mesh(self._body, material, np.stack((x, y, z), axis=-1), jaw, feature=feature, kept=kept)

    def _twins(self, material: Material, grid: Floats, *, feature: Feature | None = None) -> list[Mesh]:
        return [self._mesh(material, own, feature=feature) for own in (grid, grid[:, ::-1] * ACROSS)]

    def _on_face(self, x: ArrayLike, y: ArrayLike, proud: ArrayLike) -> Floats:
        xs, ys, prouds = np.broadcast_arrays(x, y, proud)
        rays = units(np.stack((np.abs(xs), ys, FRONT_CM - 0.045 * xs**2), axis=-1) - CORE_CM)
        points: Floats = cast(self._lumps, CORE_CM, rays) + rays * prouds[..., None]
        points[..., 0] *= np.sign(xs)
        return points

    def _spot(self, x: float, y: float, radii: tuple[float, float], proud: float) -> Floats:
        """A disc that lies on the face."""
        out, angles = np.array((1.0, 0.0))[:, None], circle(10)
        return self._on_face(x + radii[0] * out * np.cos(angles), y + radii[1] * out * np.sin(angles), proud)

    def _band(
        self,
        material: Material,
        x: ArrayLike,
        low: ArrayLike,
        high: ArrayLike,
        proud: float,
        jaw: ArrayLike = 0.0,
        feature: Feature | None = None,
    ) -> Mesh:
        """A strip that lies on the face, from left to right as it is seen."""
        grid = self._on_face(np.asarray(x), np.array(np.broadcast_arrays(low, high, x)[:2]), proud)
        return self._mesh(
            material,
            grid,
            jaw,
            feature=feature,
            kept=np.broadcast_to(np.arange(grid.shape[1]) < grid.shape[1] - 1, grid.shape[:2]),
        )

    def _eyes(self) -> list[Mesh]:
        (x, y), male = EYE_CM, self._face.male
        iris: Material = ("iris", read_color(self._face.colors["iris"], ()))
        meshes = [
            *self._twins(LASH, self._spot(x + 0.1, y + 0.14, (1.75, 1.05 - 0.14 * male), 0.14), feature="eyes"),
            *self._twins(WHITE, self._spot(x, y - 0.08, (1.5, 0.84 - 0.08 * male), 0.2), feature="eyes"),
            *self._twins(iris, self._spot(x - 0.05, y, (0.72, 0.8), 0.27), feature="eyes"),
        ]
        along, thick = np.array((1.3, 2.6, 4.1, 5.4)), 0.42 + 0.3 * male
        brow = y + 1.75 + np.array((-self._face.brow, 0.3, 0.35, -0.1)) - 0.2 * male
        high = brow + thick * np.array((0.9, 1, 1, 0.4))
        dark: Material = ("brow", _shade(self._hair[1], (0.72, 0.7, 0.68)))
        return [
            *meshes,
            *(
                self._band(dark, side * along[::side], brow[::side], high[::side], 0.3, feature="brow")
                for side in (1, -1)
            ),
        ]

    def _nose(self) -> Mesh:
        size = self._face.nose
        path = self._on_face(0.0, np.array((7.7, 8.5, 11.8)), np.array((0.75 * size, 0.9 * size, -0.35)))
        radii = size * np.array(((1.45, 1.1), (1.2, 1.25), (0.6, 0.55)))
        return self._mesh(self._skin, Surface.facing_out(tube(path, radii, around=8, cap=1).grid).grid)

    def _mouth(self) -> list[Mesh]:
        """Its dark inside is stretched between the lips."""
        x, full = np.linspace(-LIP_CM, LIP_CM, 7), 0.6 - 0.25 * self._face.male
        bow = 1 - (x / LIP_CM) ** 2
        line, opens = MOUTH_CM + 0.3 * (1 - bow), 0.5 + 0.5 * np.sqrt(bow)
        lips: Material = (
            "skin_lips",
            _shade(self._skin[1], (0.88, 0.6 + 0.14 * self._face.male, 0.66 + 0.1 * self._face.male)),
        )
        return [
            self._band(lips, x, line + 0.07, line + 0.1 + full * bow, 0.3, 1 - opens, "lip"),
            self._band(MOUTH, x, line - 0.07, line + 0.07, 0.3, np.array((opens, 1 - opens)), "lip"),
            self._band(lips, x, line - 0.1 - 1.2 * full * bow, line - 0.07, 0.3, opens, "lip"),
        ]

    def _beard(self, skull: Surface) -> list[Mesh]:
        if not self._face.beard:
            return []
        x = np.linspace(-3.2, 3.2, 7)
        droop = (x / 3.2) ** 2
        meshes = [self._band(self._hair, x, MOUTH_CM + 0.55 - 0.9 * droop, MOUTH_CM + 2 - 1.7 * droop, 0.6)]
        if self._face.beard == "full":
            x, y, z = np.moveaxis(skull.grid, -1, 0)
            grown = (y < np.interp(np.abs(x), (2.5, 6.5), (3.3, 9.5))) & (z > 0)
            grid = skull.grid + skull.normals() * np.where(grown, np.interp(y, (0, 8), (1.7, 0.4)), -0.2)[..., None]
            near = grown | np.roll(grown, -1, axis=0)
            meshes.append(self._mesh(self._hair, grid, _jaw_share(skull.grid), kept=near | np.roll(near, -1, axis=1)))
        return meshes

    def _stub(self) -> Mesh:
        """Once the head is scaled to its size, this sleeves the top of the body's neck."""
        heights, girths = np.array(STUB_RINGS).T
        rings = neck_rings(self._body, heights) - self._body.at("head")
        grid = rings * np.column_stack((girths, np.ones(len(girths)), girths))[:, None] / self._face.size
        whole = Binding(np.zeros((grid[..., 0].size, 1), int), np.ones((grid[..., 0].size, 1)))
        return grid_mesh(self._skin, grid, units(rings * (1, 0, 1)), whole)


def _jaw_share(grid: Floats) -> Floats:
    y, z = grid[..., 1] - MOUTH_CM, grid[..., 2]
    return smoothstep(0.5 - y / np.interp(z, (2, 9), (4, 0.8)) / 2) * smoothstep((z + 1) / 4)


def _shade(color: Color, shares: tuple[float, float, float]) -> Color:
    return color[0] * shares[0], color[1] * shares[1], color[2] * shares[2], 1.0
