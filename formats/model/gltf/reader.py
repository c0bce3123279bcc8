"""A glTF file as meshes on one armature. Textures become a colour for each vertex."""

import io
import math
from collections.abc import Mapping

import numpy as np
import pygltflib as gltf

from stickstage.formats.model.gltf.asset import GltfAsset
from stickstage.formats.model.gltf.colors import linear, srgb
from stickstage.formats.model.gltf.container import GltfFile, errors_about, item
from stickstage.formats.model.gltf.nodes import FARTHEST, SceneNodes
from stickstage.formats.picture.raster import MOST_PIXELS, RASTER_FORMATS
from stickstage.kinematics.armature import Animation
from stickstage.protocol.codec import Floats, Ints
from stickstage.protocol.errors import InputError
from stickstage.protocol.records.solids import Mesh

MOST_VERTICES = 1_000_000
KNOWN_EXTENSIONS = {"KHR_texture_transform", "KHR_mesh_quantization", "KHR_materials_unlit"}


def read_gltf(name: str, files: Mapping[str, bytes]) -> GltfAsset:
    """The file called `name` among `files`, which also hold any buffers and images that it points to."""
    with errors_about(name):
        scene = SceneNodes(GltfFile(name, files))
        reader = _MeshReader(scene)
        meshes = reader.meshes()

    def animation(index: int) -> Animation:
        with errors_about(name):
            return scene.animation(index)

    carriers, binds = zip(*reader.skin_bones.values(), strict=True)
    clips = [clip.name or "" for clip in scene.tree.animations]
    return GltfAsset(name, scene.armature, meshes, np.array(carriers), np.array(binds), clips, animation)


class _MeshReader:
    """Reads the meshes of a scene against its bones."""

    def __init__(self, scene: SceneNodes) -> None:
        self._scene, self.file, self.tree = scene, scene.file, scene.tree
        self.file.refuse_extensions(set(self.tree.extensionsRequired) - KNOWN_EXTENSIONS)
        self._images = self.file.images()
        self.skin_bones: dict[tuple[int, bytes], tuple[int, Floats]] = {}
        self._textures: dict[int, Floats] = {}

    def meshes(self) -> list[Mesh]:
        meshes, vertices = [], 0
        for bone, node in enumerate(self._scene.nodes):
            for primitive in () if node.mesh is None else item(self.tree.meshes, node.mesh, "mesh").primitives:
                if primitive.mode == gltf.TRIANGLES and primitive.attributes.POSITION is not None:
                    meshes.append(self._mesh(primitive, bone, node.skin))
                    if (vertices := vertices + len(meshes[-1].points)) > MOST_VERTICES:
                        raise InputError(f"it is over the limit of {MOST_VERTICES:,} vertices")
        if not meshes:
            raise InputError("there are no triangles in its scene")
        return meshes

    def _mesh(self, primitive: gltf.Primitive, bone: int, skin: int | None) -> Mesh:
        points = self.file.array(primitive.attributes.POSITION, 3)

        def attribute(name: str, *widths: int) -> Floats | None:
            accessor = getattr(primitive.attributes, name, None)
            values = None if accessor is None else self.file.array(accessor, *widths)
            if values is not None and len(values) != len(points):
                raise InputError(f"a mesh has {len(points)} points, and {len(values)} of {name}")
            return values

        corners = np.arange(len(points)) if primitive.indices is None else self.file.array(primitive.indices, 1)
        if len(corners) % 3 or not 0 <= corners.min() <= corners.max() < len(points) or np.abs(points).max() > FARTHEST:
            raise InputError("a mesh's triangles do not match its points")
        triangles, normals = corners.astype(np.intp).reshape(-1, 3), attribute("NORMAL", 3)
        joints, weights = attribute("JOINTS_0", 4), attribute("WEIGHTS_0", 4)
        if skin is None or joints is None or weights is None:
            bones, weights = np.full((len(points), 1), self._skin_bone(bone, np.eye(4))), np.ones((len(points), 1))
        else:
            bones = self._skinned(item(self.tree.skins, skin, "skin"), np.where(weights > 0, joints, 0).astype(np.intp))
        material = (
            gltf.Material() if primitive.material is None else item(self.tree.materials, primitive.material, "material")
        )
        surface, tints = material.pbrMetallicRoughness or gltf.PbrMetallicRoughness(), attribute("COLOR_0", 3, 4)
        color = np.tile(np.reshape(surface.baseColorFactor, 4), (len(points), 1))
        color[:, :3] *= 1 if tints is None else tints[:, :3]
        if (use := surface.baseColorTexture) and (uv := attribute(f"TEXCOORD_{use.texCoord}", 2)) is not None:
            color[:, :3] *= self._texels(use, uv)
        return Mesh(
            name=material.name or "",
            region="torso",
            points=points,
            normals=_normals(points, triangles) if normals is None else normals,
            triangles=triangles,
            color=srgb(color),
            bones=bones,
            weights=weights,
        )

    def _skinned(self, skin: gltf.Skin, joints: Ints) -> Ints:
        """Each vertex's joints in `skin` as indices into `skin_bones`."""
        binds, bone_of = self._scene.inverse_binds(skin), self._scene.bone_of
        used, places = np.unique(joints, return_inverse=True)
        if used[0] < 0 or used[-1] >= min(len(skin.joints), len(binds)) or not bone_of.keys() >= set(skin.joints):
            raise InputError("a mesh is bound to a joint that its skin or its scene does not have")
        return np.array([self._skin_bone(bone_of[skin.joints[joint]], binds[joint]) for joint in used])[places]

    def _skin_bone(self, bone: int, bind: Floats) -> int:
        """The index in `skin_bones` of this bone with this inverse bind matrix, which is added if it is new."""
        self.skin_bones.setdefault(key := (bone, bind.tobytes()), (bone, bind))
        return list(self.skin_bones).index(key)

    def _texels(self, use: gltf.TextureInfo, uv: Floats) -> Floats:
        """The linear colour of the texture's nearest pixel to each of `uv`."""
        if (source := item(self.tree.textures, use.index, "texture").source) is None:
            return np.ones((len(uv), 3))
        if source not in self._textures:
            self._textures[source] = _decode_image(item(self._images, source, "image"), source)
        if change := use.extensions.get("KHR_texture_transform"):
            cos, sin = math.cos(change.get("rotation", 0)), math.sin(change.get("rotation", 0))
            uv = (uv * change.get("scale", 1)) @ np.array(((cos, -sin), (sin, cos))) + change.get("offset", 0)
        height, width, _ = self._textures[source].shape
        columns, rows = (np.nan_to_num(uv) % 1 * (width, height)).astype(np.intp).T
        return linear(self._textures[source][rows % height, columns % width] / 255)


def _decode_image(data: memoryview, index: int) -> Floats:
    from PIL import Image

    try:
        with Image.open(io.BytesIO(data), formats=RASTER_FORMATS) as image:
            if math.prod(image.size) > MOST_PIXELS:
                raise ValueError("it is too large")
            return np.asarray(image.convert("RGB"))
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        raise InputError(f"image {index} is not a PNG, JPEG or WebP, is damaged, or is too large") from error


def _normals(points: Floats, triangles: Ints) -> Floats:
    a, b, c = points[triangles.T]
    sums = np.zeros_like(points)
    np.add.at(sums, triangles, np.cross(b - a, c - a)[:, None])
    normals: Floats = sums / np.maximum(np.linalg.norm(sums, axis=1, keepdims=True), 1e-30)
    return normals
