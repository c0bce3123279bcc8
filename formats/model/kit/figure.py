"""A body, a head, hair and clothes, put together."""

import colorsys
from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np
from msgspec import structs

from stickstage.formats.document.keys import fold
from stickstage.formats.model.gltf.asset import GltfAsset
from stickstage.formats.model.kit.covering import uncovered
from stickstage.formats.model.kit.kit import Kit
from stickstage.formats.model.kit.manifest import DEATH, IDLE, MANIFEST, SOCKET
from stickstage.kinematics.armature import blend
from stickstage.kinematics.geometry.space import IDENTITY, affine
from stickstage.kinematics.skinning import posed_points
from stickstage.protocol.codec import Floats
from stickstage.protocol.errors import InputError, unknown
from stickstage.protocol.records.bodies import Outfit
from stickstage.protocol.records.solids import MOST_BONES, Mesh, Model
from stickstage.protocol.schemas import Color

NONE = "none"
SKIN, OWN_COLOR = "skin", "shirt"  # materials: the one that takes `tint`, and the one that takes the actor's `color`
TINT_TONE = 0.55  # how far a tint's brightness replaces the skin's own
SPELLINGS = {"armor": "armour", "pants": "trousers"}


class KitFigure:
    """One figure of a kit, in the kit's own units, at the origin and facing +z.

    Body and head always play the same clip at the same time. The matrices that pose `meshes` come from `bones` for the
    current clip, or from `skinning_matrices` for any pose.
    """

    def __init__(self, kit: Kit, face: str, outfit: Outfit = Outfit()) -> None:  # noqa: B008 (it is frozen)
        self.kit, self.body, self.head = kit, kit.body, kit.head(face)
        self.clip, self.time, self.playing = IDLE, 0.0, False
        usual, neck = kit.manifest.heads.get(face), kit.manifest.neck
        self._neck, self._socket, self.head_scale = 0, np.eye(4), 1.0
        if neck:
            if (bone := kit.bone(self.body, neck.bone)) is None:
                raise InputError(unknown("bone", neck.bone, self.body.armature.names), ("neck", "bone"), MANIFEST)
            rest = self.body.armature.at_rest[bone]
            self._neck, self._socket = bone, np.linalg.inv(rest) @ affine(IDENTITY, (rest @ (*neck.offset, 1))[:3])
            self.head_scale = neck.size / usual.neck_size if usual else 1.0

        hair = _chosen("hair", [outfit.hair or (usual and usual.hair) or NONE], kit.manifest.hair)
        wear = _chosen("wear", (usual.wear if usual else ()) if outfit.wear is None else outfit.wear, kit.manifest.wear)
        self._wear = tuple(kit.asset(file).name for file in wear)
        self._carriers: list[int] = []  # in the body's armature, and on from there in the head's
        self._binds: list[Floats] = []
        self.parts = {
            asset.name: self._attach(asset, on_head)
            for asset, on_head in (
                (self.body, False),
                *([(self.head, True)] if self.head else ()),
                *((kit.asset(file), self.head is not None) for file in hair),
                *((kit.asset(file), False) for file in wear),
            )
        }
        meshes = [mesh for part in self.parts.values() for mesh in part]
        colors = kit.colors.get(face, {}) | ({OWN_COLOR: outfit.color} if outfit.color else {})
        all_skin = not any(mesh.name.startswith(SKIN) for mesh in meshes)
        self.meshes = [
            _painted(mesh, colors, outfit.tint if all_skin or mesh.name.startswith(SKIN) else None) for mesh in meshes
        ]

    def play(self, clip: str) -> None:
        """Starts a clip from its beginning. Every clip but DEATH loops."""
        self.hold(clip, 0.0)
        self.playing = True

    def hold(self, clip: str, time: float) -> None:
        """Stops at `time` seconds into a clip."""
        if self.kit.animation(self.body, clip) is None:
            raise InputError(unknown("clip", clip, self.body.clips), file=self.body.name)
        self.clip, self.time, self.playing = clip, time, False

    def advance(self, seconds: float) -> None:
        self.time += seconds * self.playing

    def duration(self, clip: str) -> float | None:
        """A clip's length in seconds, or None if the body does not have it."""
        return animation.duration if (animation := self.kit.animation(self.body, clip)) else None

    def bones(self) -> Floats:
        """The skinning matrices for the current clip and time."""
        return self.skinning_matrices(*self.world_matrices({(self.clip, self.time): 1.0}, looped=self.playing))

    def world_matrices(
        self, moments: Mapping[tuple[str, float], float], *, looped: bool = False
    ) -> tuple[Floats, Floats]:
        """The world matrices of the body's bones and of the head's. `moments` gives a weight by (clip, time)."""

        def world(asset: GltfAsset) -> Floats:
            pose, total = asset.armature.rest, 0.0
            for (clip, time), weight in moments.items():
                if weight and (animation := self.kit.animation(asset, clip)):
                    own, total = (animation.looped if looped and clip != DEATH else animation.at)(time), total + weight
                    pose = blend(pose, own, weight / total)
            return asset.armature.world(pose)

        return world(self.body), world(self.head) if self.head else np.empty((0, 4, 4))

    def sockets(self, body: Floats) -> dict[str, Floats]:
        """Each socket's matrix, by name, for the body's world matrices. At rest its axes are the figure's."""
        return {SOCKET: body[self._neck] @ self._socket}

    def skinning_matrices(self, body: Floats, head: Floats) -> Floats:
        """The matrix for each bone that the meshes name, from the two results of `world_matrices`."""
        socket = self.sockets(body)[SOCKET] * (*[self.head_scale] * 3, 1)
        bones: Floats = np.concatenate((body, socket @ head))[self._carriers] @ self._bind_array
        return bones

    def carrier_of(self, bone: int) -> int:
        """Which skinning matrix moves with that bone of the body, or with the nearest before it. It is the same in any
        outfit.
        """
        skinned = self.body.carriers.tolist()
        own = [own for own in self.body.armature.line(bone) if own in skinned] or skinned
        return self._carriers.index(own[-1])

    def points(self, bones: Floats) -> Floats:
        """Every vertex, posed by these skinning matrices."""
        return np.concatenate([posed_points(mesh, bones) for mesh in self.meshes])

    def bare_points(self, bones: Floats) -> Floats:
        """The same, for the body and the head without hair or clothes."""
        own = [mesh for asset in (self.body, self.head) if asset for mesh in self.parts[asset.name]]
        return np.concatenate([posed_points(mesh, bones) for mesh in own])

    @cached_property
    def at_rest(self) -> Floats:
        return self.skinning_matrices(*self.world_matrices({}))

    @cached_property
    def height(self) -> float:
        return self.kit.manifest.height_with_head or max(float(self.bare_points(self.at_rest)[:, 1].max()), 1e-6)

    @cached_property
    def fallen_middle(self) -> Floats:
        """The centre of the bounding box at the end of DEATH."""
        points = self.bare_points(self.skinning_matrices(*self.world_matrices({(DEATH, np.inf): 1.0})))
        middle: Floats = (points.min(axis=0) + points.max(axis=0)) / 2
        return middle

    @property
    def fallen_back(self) -> float:
        """How far behind the origin the middle of the fallen body lies."""
        return -float(self.fallen_middle[2]) if self.kit.manifest.fallen_back is None else self.kit.manifest.fallen_back

    @cached_property
    def model(self) -> Model:
        """The meshes for drawing, without the skin that the clothes hide."""
        if not self._wear:
            return Model.of(self.meshes)
        skin, cloth = self.parts[self.body.name], [mesh for name in self._wear for mesh in self.parts[name]]
        if self._wear not in self.kit.uncovered:
            self.kit.uncovered[self._wear] = [uncovered(mesh, cloth, self.at_rest, self.height) for mesh in skin]
        bare = zip(self.meshes, self.kit.uncovered[self._wear], strict=False)  # the body's come first
        return Model.of(
            [*(structs.replace(own, triangles=own.triangles[kept]) for own, kept in bare), *self.meshes[len(skin) :]]
        )

    @cached_property
    def _bind_array(self) -> Floats:
        return np.array(self._binds)

    def _attach(self, asset: GltfAsset, on_head: bool) -> list[Mesh]:
        """An asset's meshes, bound to the figure's bones. Hair and clothes follow the bones of the same names."""
        host = self.head if on_head and self.head else self.body
        places = []
        for carrier, bind in zip(asset.carriers.tolist(), asset.binds, strict=True):
            if asset is not host:
                name = asset.armature.names[carrier]
                if name not in host.armature.names:
                    raise InputError(f'it is bound to "{name}", which {host.name} does not have', file=asset.name)
                carrier = host.armature.names.index(name)
            carrier += len(self.body.armature.names) * (host is not self.body)
            twins = (
                at for at, own in enumerate(self._carriers) if own == carrier and np.allclose(self._binds[at], bind)
            )
            places.append(next(twins, len(self._carriers)))
            if places[-1] == len(self._carriers):
                self._carriers.append(carrier)
                self._binds.append(bind)
        if len(self._carriers) > MOST_BONES:
            raise InputError(f"the figure is over the limit of {MOST_BONES} bones", file=asset.name)
        return [structs.replace(mesh, bones=np.array(places)[mesh.bones]) for mesh in asset.meshes]


def load_figure(kit: Kit | None, face: str, outfit: Outfit) -> KitFigure | None:
    """The kit's figure with that face, or None if there is no kit or no such face."""
    return KitFigure(kit, own, outfit) if kit and (own := kit.face_named(face)) else None


def _chosen(key: str, names: Sequence[str], files: Mapping[str, str]) -> list[str]:
    """The files of the hair styles or garments that are named under `key`."""
    known, chosen = {fold(name): file for name, file in files.items()}, []
    for name in (name for name in names if fold(name) != NONE):
        if not (file := known.get(fold(name)) or known.get(SPELLINGS.get(fold(name), ""))):
            raise InputError(unknown("hair style" if key == "hair" else "garment", name, [*files, NONE]), (key,))
        chosen.append(file)
    return chosen


def _painted(mesh: Mesh, colors: Mapping[str, Color], tint: Color | None) -> Mesh:
    """The mesh with a colour for each vertex: that of its material in `colors` if any, and then tinted."""
    color = np.array(np.broadcast_to(colors.get(mesh.name, mesh.color), (len(mesh.points), 4)))
    if tint:
        # The tint's own hue, at a brightness between its own and the skin's. Multiplied, violet would come out brown.
        hue, saturation, value = colorsys.rgb_to_hsv(*tint[:3])
        own = color[:, :3].max(axis=1, keepdims=True)
        tinted = np.array(colorsys.hsv_to_rgb(hue, saturation, 1)) * (own + (value - own) * TINT_TONE)
        color[:, :3] += (tinted - color[:, :3]) * tint[3]
    return structs.replace(mesh, color=color)
