"""The nodes of a glTF file's scene as an armature, and the file's animations of them."""

import numpy as np
import pygltflib as gltf

from stickstage.formats.model.gltf.container import GltfFile, item
from stickstage.kinematics.armature import ROTATION, SCALE, TRANSLATION, Animation, Armature
from stickstage.kinematics.geometry.curves import hermite
from stickstage.protocol.codec import Floats
from stickstage.protocol.errors import InputError

MOST_NODES = 2000
MOST_SAMPLES = 2_000_000  # of an animation: its steps times the file's nodes
STEPS_PER_S = 60
FARTHEST = 1e6
_PATHS = {"translation": TRANSLATION, "rotation": ROTATION, "scale": SCALE}


class SceneNodes:
    """Makes a bone of every node in the file's scene. `nodes` is by bone, and `bone_of` by the file's index."""

    def __init__(self, file: GltfFile) -> None:
        self.file, self.tree = file, file.tree
        self.bone_of, parents = self._hierarchy()
        self.nodes = nodes = [self.tree.nodes[index] for index in self.bone_of]
        fixed = np.array([np.reshape(node.matrix, (4, 4)).T if node.matrix else np.eye(4) for node in nodes])
        rest = np.array([_rest_pose(node) for node in nodes])
        self.armature = Armature([node.name or "" for node in nodes], parents, rest, fixed)
        with np.errstate(all="ignore"):
            world = self.armature.at_rest
            if not (np.abs(world).max() < FARTHEST and np.abs(np.linalg.det(world)).min() > 1e-30):
                raise InputError("one of its nodes is scaled to nothing, or is too far away")

    def animation(self, index: int) -> Animation:
        written, tracks = self.tree.animations[index], []
        for channel in written.channels:
            if channel.target.node in self.bone_of and (part := _PATHS.get(channel.target.path)):
                sampler = item(written.samplers, channel.sampler, "sampler")
                times = self.file.array(sampler.input, 1)[:, 0]
                values = self.file.array(sampler.output, part.stop - part.start)
                if len(values) != len(times) * (3 if sampler.interpolation == "CUBICSPLINE" else 1):
                    raise InputError(f"animation {index} has not a value for each of its times")
                if np.abs(values).max() > FARTHEST or (np.diff(times, prepend=0) < 0).any():
                    raise InputError(f"animation {index} goes too far away, or its times are out of order")
                tracks.append((self.bone_of[channel.target.node or 0], part, times, values, sampler.interpolation))
        duration = max((float(track[2][-1]) for track in tracks), default=0.0)
        if duration * STEPS_PER_S * len(self.nodes) > MOST_SAMPLES:
            raise InputError(f"animation {index} is too long, at {duration:g} s")
        steps = np.linspace(0, duration, round(duration * STEPS_PER_S) + 1)
        poses = np.tile(self.armature.rest, (len(steps), 1, 1))
        for bone, part, times, values, interpolation in tracks:
            poses[:, bone, part] = _interpolate(times, values, interpolation, steps)
        return Animation(duration, poses)

    def inverse_binds(self, skin: gltf.Skin) -> Floats:
        """(joint, 4, 4): from a mesh's points to the space of each of a skin's joints."""
        if skin.inverseBindMatrices is None:
            return np.tile(np.eye(4), (len(skin.joints), 1, 1))
        return self.file.array(skin.inverseBindMatrices, 16).reshape(-1, 4, 4).transpose(0, 2, 1)

    def _hierarchy(self) -> tuple[dict[int, int], list[int]]:
        """For each node of the scene its bone, and for each bone its parent."""
        tree = self.tree
        if len(tree.nodes) > MOST_NODES:
            raise InputError(f"it is over the limit of {MOST_NODES:,} nodes")
        orphans = sorted(set(range(len(tree.nodes))) - {child for node in tree.nodes for child in node.children})
        waiting = [
            (root, -1) for root in (item(tree.scenes, tree.scene or 0, "scene").nodes if tree.scenes else orphans)
        ]
        bones: dict[int, int] = {}
        for node, _ in waiting:
            if node in bones:
                raise InputError(f"node {node} has two parents, or is its own ancestor")
            bones[node] = len(bones)
            waiting += [(child, bones[node]) for child in item(tree.nodes, node, "node").children]
        if not bones:
            raise InputError("its scene is empty")
        return bones, [parent for _, parent in waiting]


def _rest_pose(node: gltf.Node) -> tuple[float, ...]:
    """The translation, the rotation as a quaternion and the scale, in one row."""
    parts = node.translation or (0, 0, 0), node.rotation or (0, 0, 0, 1), node.scale or (1, 1, 1)
    if tuple(map(len, parts)) != (3, 4, 3):
        raise InputError("this is not valid glTF: a node's translation, rotation or scale is of the wrong length")
    return tuple(number for part in parts for number in part)


def _interpolate(times: Floats, values: Floats, interpolation: str, steps: Floats) -> Floats:
    """A sampler's value at each of the times `steps`."""
    before = np.clip(np.searchsorted(times, steps + 1e-6) - 1, 0, len(times) - 1)
    after = np.minimum(before + 1, len(times) - 1)
    span = (times[after] - times[before])[:, None]
    share = np.clip((steps - times[before])[:, None] / np.maximum(span, 1e-9), 0, 1)
    if interpolation == "CUBICSPLINE":
        arriving, keys, leaving = values.reshape(len(times), 3, -1).swapaxes(0, 1)
        return hermite(keys[before], leaving[before] * span, keys[after], arriving[after] * span, share)
    start, end = values[before], values[after]
    if values.shape[1] == 4:  # a quaternion goes the short way round
        end = end * np.where(np.vecdot(start, end) < 0, -1.0, 1.0)[:, None]
    sampled: Floats = start + (end - start) * share * (interpolation == "LINEAR")
    return sampled
