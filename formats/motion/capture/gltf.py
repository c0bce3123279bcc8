"""From an animation in a glTF file to where each joint is in each frame."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import lru_cache

import numpy as np

from stickstage.formats.document.keys import fold
from stickstage.formats.humanoid.names import without_namespace
from stickstage.formats.model.gltf.container import GltfFile, errors_about, item
from stickstage.formats.model.gltf.nodes import SceneNodes
from stickstage.formats.motion.capture.recording import Capture, tip_name
from stickstage.kinematics.geometry import space
from stickstage.kinematics.skinning import reach_of
from stickstage.protocol.codec import Floats
from stickstage.protocol.errors import InputError, unknown

FILES_KEPT = 2  # one library of animations is often asked for many
MOST_NAMES_LISTED = 200
TIP_SHARE = 0.9  # of the way along the flesh of a last bone, which is where a wrist or an ankle would be


def read_animation(data: bytes, name: str, animation: str, buffers: Mapping[str, bytes]) -> Capture:
    """The `animation` of that name in a file, which need not be given if there is only one.

    `buffers` has any files that it points to, by their names from its folder.
    """
    with errors_about(name):
        scene = _scene(data, tuple(buffers.items()))
        index = _index_of(animation, [own.name or str(number) for number, own in enumerate(scene.tree.animations, 1)])
        sampled, (bones, rest) = scene.animation(index), _skeleton(scene, index)
        world = scene.armature.world(sampled.poses)[:, bones]
        names = [scene.armature.names[bone] for bone in bones]
        parents = [bones.index(parent) if (parent := scene.armature.parents[bone]) >= 0 else -1 for bone in bones]
        tips = _tips(scene, [bone for joint, bone in enumerate(bones) if joint not in parents])
        carriers = [bones.index(bone) for bone in tips]

        def with_tips(matrices: Floats) -> Floats:
            ends = np.matvec(matrices[..., carriers, :3, :], np.reshape([(*tip, 1) for tip in tips.values()], (-1, 4)))
            return np.concatenate([matrices[..., :3, 3], ends], axis=-2)

        rotations = _without_scale(world) @ _without_scale(rest).swapaxes(-1, -2)
        return Capture(
            names=names + [tip_name(names[joint]) for joint in carriers],
            parents=parents + carriers,
            rest=with_tips(rest),
            frame_s=sampled.duration / max(len(world) - 1, 1) or 1.0,
            positions=with_tips(world),
            rotations=np.concatenate([rotations, rotations[:, carriers]], axis=1),
            is_staged=True,
        )


@lru_cache(maxsize=FILES_KEPT)
def _scene(data: bytes, buffers: tuple[tuple[str, bytes], ...]) -> SceneNodes:
    return SceneNodes(GltfFile("", {"": data, **dict(buffers)}))


def _index_of(wanted: str, names: list[str]) -> int:
    """A name may be typed in any case, and without the "Armature|" that Blender puts before it."""
    if not names:
        raise InputError("it has no animations")
    if not wanted and len(names) == 1:
        return 0
    for spelling in (str, fold, lambda name: fold(without_namespace(name))):
        if wanted and spelling(wanted) in (spelt := [spelling(name) for name in names]):
            return spelt.index(spelling(wanted))
    listed = ", ".join(name[:80] for name in names[:MOST_NAMES_LISTED]) + "…" * (len(names) > MOST_NAMES_LISTED)
    if not wanted:
        raise InputError(f"it has {len(names)} animations, so give the name of one: {listed}")
    complaint = unknown("animation", wanted, names).partition("; expected")[0]
    raise InputError(f"{complaint}{' It' if complaint.endswith('?') else '; it'} has: {listed}")


def _skeleton(scene: SceneNodes, animation: int) -> tuple[list[int], Floats]:
    """The bones that an animation is about, and their matrices at rest.

    They are the joints of the skins that it moves, as those were bound, with whatever they hang from. If it moves no
    skin, they are all the nodes.
    """
    moved = {channel.target.node for channel in scene.tree.animations[animation].channels}
    rest, bones = scene.armature.at_rest.copy(), set[int]()
    for skin in scene.tree.skins:
        if moved & set(skin.joints):
            for node, inverse in zip(skin.joints, scene.inverse_binds(skin), strict=False):
                if node in scene.bone_of:
                    bones.update(scene.armature.line(scene.bone_of[node]))
                    if skin.inverseBindMatrices is not None:
                        rest[scene.bone_of[node]] = np.linalg.inv(inverse)
    chosen = sorted(bones or range(len(rest)))
    return chosen, rest[chosen]


def _tips(scene: SceneNodes, last_bones: list[int]) -> dict[int, Floats]:
    """Where each of these bones ends, in its own space. glTF does not say, so it is found from the flesh, if any."""
    flesh = defaultdict[int, list[Floats]](list)
    with suppress(InputError):  # the motion is of use even where the meshes are packed or damaged
        for bone, points in _flesh(scene):
            flesh[bone].append(points)
    return {bone: TIP_SHARE * reach_of(np.concatenate(flesh[bone])) for bone in last_bones if bone in flesh}


def _flesh(scene: SceneNodes) -> Iterator[tuple[int, Floats]]:
    """Bones, each with some of the vertices that follow it most, in its own space."""
    for bone, node in enumerate(scene.nodes):
        for primitive in () if node.mesh is None else item(scene.tree.meshes, node.mesh, "mesh").primitives:
            points = scene.file.array(primitive.attributes.POSITION, 3)
            if node.skin is None:
                yield bone, points
                continue
            skin = item(scene.tree.skins, node.skin, "skin")
            joints = scene.file.array(primitive.attributes.JOINTS_0, 4)
            weights = scene.file.array(primitive.attributes.WEIGHTS_0, 4)
            chief = np.take_along_axis(joints, weights.argmax(axis=1)[:, None], axis=1)[:, 0]
            for joint, (own, inverse) in enumerate(zip(skin.joints, scene.inverse_binds(skin), strict=False)):
                if own in scene.bone_of and (chief == joint).any():
                    yield scene.bone_of[own], points[chief == joint] @ inverse[:3, :3].T + inverse[:3, 3]


def _without_scale(matrices: Floats) -> Floats:
    return space.frame(matrices[..., :3, 1], matrices[..., :3, 2])
