"""How closely an actor in a trace follows a capture.

The files are read here too, with their joints named by table, so that no mistake in the product can hide itself.
"""

import json
from functools import cache
from typing import NamedTuple

import numpy as np
from walker import about

SIDES = ("left", "right")
JOINTS = ("shoulder", "elbow", "wrist", "hip", "knee", "ankle", "ball")
BONES = (("shoulder", "elbow"), ("elbow", "wrist"), ("hip", "knee"), ("knee", "ankle"))
TICK_S = 1 / 60
STILL_PER_S, LOW = 0.15, 0.04  # in legs: an ankle or a ball that is so slow, and so near its lowest, is planted


class Likeness(NamedTuple):
    limbs: float  # degrees from the source's, as the mean over the ticks and the eight bones
    worst_limb: float  # the mean of the worst bone
    trunk: float  # likewise, of the line from the hips to the shoulders
    slide: float  # centimetres that the stillest point of a sole goes in one plant, at worst
    hover: float  # centimetres under a planted foot, at worst
    sink: float  # centimetres of any joint below the ground
    planted_share: float  # of the ticks, those in which the source has a foot planted


def compare(track, times, source, first_tick=0):
    """`source` has each joint's path at those `times`, with y up. It is turned about y to fit the whole take."""
    count = min(int(times[-1] / TICK_S + 1e-3) or 30, len(track.frames) - first_tick)
    ticks = np.arange(count) * TICK_S
    theirs = {name: np.column_stack([np.interp(ticks, times, own) for own in path.T]) for name, path in source.items()}
    ours = {name: track.at(name)[first_tick:][:count] for name in track.skeleton["joints"]}
    mine, other = _directions(ours), _directions(theirs)
    turn = np.angle(((mine[..., 2] + 1j * mine[..., 0]) * (other[..., 2] - 1j * other[..., 0])).sum())
    angles = np.degrees(np.arccos(np.clip(np.vecdot(mine, other @ about(np.eye(3)[1], turn).T), -1, 1))).mean(axis=1)

    leg = leg_length(theirs.get)
    slides, hovers, ever = [0], [0], np.zeros(count - 1, bool)
    for side in SIDES:
        sole = np.array([ours[f"{side}_{point}"] for point in ("heel", "ball", "toe")])
        steps = np.linalg.norm(np.diff(sole, axis=1), axis=2).min(axis=0)
        is_planted = _is_planted(theirs, side, leg)
        ever |= is_planted
        for plant in np.split(np.arange(count - 1), np.flatnonzero(np.diff(is_planted)) + 1):
            if is_planted[plant[0]] and len(plant) > 3:
                slides.append(steps[plant].sum())
                hovers.append(np.median(sole[:, plant, 1].min(axis=0)))
    sink = -min(0, *(path[:, 1].min() for path in ours.values()))
    in_cm = (100 * max(slides), 100 * max(hovers), 100 * sink)
    return Likeness(angles[:-1].mean(), angles[:-1].max(), angles[-1], *in_cm, ever.mean())


def leg_length(path_of):
    return sum(np.linalg.norm(path_of(f"left_{a}") - path_of(f"left_{b}"), axis=1).mean() for a, b in BONES[2:])


def _directions(joints):
    bones = [joints[f"{side}_{end}"] - joints[f"{side}_{start}"] for side in SIDES for start, end in BONES]
    bones.append(sum(joints[f"{side}_shoulder"] - joints[f"{side}_hip"] for side in SIDES))
    return bones / np.linalg.norm(bones, axis=2, keepdims=True)


def _is_planted(joints, side, leg):
    """For each step from one tick to the next."""
    found, lowest = False, np.percentile(np.min([path[:, 1] for path in joints.values()], axis=0), 25)
    for joint, above_the_rest in (("ankle", 0.15), ("ball", LOW)):
        path = joints[f"{side}_{joint}"]
        floor = min(
            *(np.percentile(joints[f"{own}_{joint}"][:, 1], 15) for own in SIDES), lowest + above_the_rest * leg
        )
        is_still = np.linalg.norm(np.diff(path, axis=0), axis=1) < STILL_PER_S * leg * TICK_S
        found = found | (is_still & (path[1:, 1] < floor + LOW * leg))
    return found


def by_our_names(paths, names):
    """`names` has theirs for JOINTS, with {S} or {Side} for the side."""
    return {
        f"{side}_{joint}": paths[name.format(S=side[0].upper(), Side=side.title())]
        for side in SIDES
        for joint, name in zip(JOINTS, names.split(), strict=True)
    }


def bvh_paths(file, *, z_up=False, adds=False, skip=0):
    """The frames' times, and each joint's path by name. Position channels replace the offset, unless it `adds` them."""
    head, _, motion = file.read_text().partition("MOTION")
    words, numbers = head.split(), motion.split()
    width = sum(int(words[at + 1]) for at, word in enumerate(words) if word == "CHANNELS")
    values = np.array(numbers[5:], float).reshape(-1, width)[skip:]
    columns, paths = iter(values.T), {}
    line = [("", np.zeros((len(values), 3)), np.eye(3))]
    for at, word in enumerate(words):
        if word == "{":
            parent, start, turn = line[-1]
            name = f"{parent}_end" if words[at - 1] == "Site" else words[at - 1]
            shift, own = np.tile(np.array(words[at + 2 : at + 5], float), (len(values), 1)), turn
            for channel in words[at + 7 :][: int(words[at + 6])] if words[at + 5] == "CHANNELS" else ():
                axis = "XYZ".index(channel[0])
                if channel.endswith("position"):
                    shift[:, axis] = next(columns) + shift[:, axis] * adds
                else:
                    own = own @ about(np.eye(3)[axis], np.radians(next(columns)))
            line.append((name, start + np.matvec(turn, shift), own))
            paths[name] = line[-1][1][:, (1, 2, 0)] if z_up else line[-1][1]
        elif word == "}":
            line.pop()
    return np.arange(len(values)) * float(numbers[4]), paths


@cache
def gltf_parts(file):
    data = file.read_bytes()
    if file.suffix == ".gltf":
        return json.loads(data), file.with_suffix(".bin").read_bytes()
    end = 20 + int.from_bytes(data[12:16], "little")
    return json.loads(data[20:end]), data[end + 8 :]


def gltf_paths(file, name=None):
    """As `bvh_paths`, of the animation of that name. Its samplers must be linear, or steps that change nothing."""
    tree, blob = gltf_parts(file)

    def array(index):
        own = tree["accessors"][index]
        start = tree["bufferViews"][own["bufferView"]].get("byteOffset", 0) + own.get("byteOffset", 0)
        width = {"SCALAR": 1, "VEC3": 3, "VEC4": 4}[own["type"]]
        return np.frombuffer(blob, "<f4", own["count"] * width, start).reshape(-1, width).astype(float)

    [animation] = (own for own in tree["animations"] if own.get("name") == name)
    times = np.arange(0, max(array(own["input"])[-1, 0] for own in animation["samplers"]) + 1e-4, TICK_S)
    nodes, paths = [dict(node) for node in tree["nodes"]], {}
    for channel in animation["channels"]:
        sampler = animation["samplers"][channel["sampler"]]
        keys, values = array(sampler["input"])[:, 0], array(sampler["output"])
        if channel["target"]["path"] == "rotation":
            values[1:] *= np.cumprod(np.sign(np.vecdot(values[1:], values[:-1])))[:, None]
        sampled = np.column_stack([np.interp(times, keys, own) for own in values.T])
        nodes[channel["target"]["node"]][channel["target"]["path"]] = sampled

    def visit(node, start, turn):
        quaternion = np.array(node.get("rotation", (0, 0, 0, 1)), float)
        sine = np.linalg.norm(quaternion[..., :3], axis=-1, keepdims=True)
        skew = np.cross(np.eye(3), (quaternion[..., :3] / np.maximum(sine, 1e-12))[..., None, :])
        angle = 2 * np.arctan2(sine, quaternion[..., 3:])[..., None]
        own = np.eye(3) + np.sin(angle) * skew + (1 - np.cos(angle)) * skew @ skew
        fixed = np.reshape(node.get("matrix", np.eye(4)), (4, 4)).T[:3, :3]
        paths[node["name"]] = place = start + np.matvec(turn, np.array(node.get("translation", (0, 0, 0)), float))
        for child in node.get("children", ()):
            visit(nodes[child], place, turn @ fixed @ own)

    visit(nodes[tree["scenes"][0]["nodes"][0]], np.zeros((len(times), 3)), np.eye(3))
    return times, paths
