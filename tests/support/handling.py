"""Many small scenes side by side on one stage, and measures of how near a palm is to what it touches."""

from dataclasses import dataclass

import numpy as np

APART_M = 30
WITHIN_M = 0.02
SIDES = ("left", "right")
SPINE = ("hip", "waist", "chest", "neck")


@dataclass(frozen=True)
class Lane:
    """One small scene. Its names end in its `index`, and it is mirrored if `way` is -1."""

    index: int
    way: int = 1
    figure: str = "stick"
    height: float = 1.8

    def __call__(self, name):
        return f"{name}{self.index}"

    def x(self, metres):
        return APART_M * self.index + self.way * metres

    def actor(self, at, *do, turned=False, **keys):
        facing = "left" if (self.way < 0) != turned else "right"
        own = {"figure": self.figure, "height": self.height, "at": self.x(at), "facing": facing, "do": list(do)}
        return own | keys


def lanes(*bodies):
    """For each figure and height, a lane in each direction."""
    cases = [(way, figure, height) for figure, height in bodies for way in (1, -1)]
    return [Lane(index, *case) for index, case in enumerate(cases)]


def staged(own_lanes, scene_of, **keys):
    """One scene from the actors, props and rules that `scene_of` gives for each lane."""
    scene = {"actors": {}, "props": {}, "rules": [], **keys}
    for lane in own_lanes:
        own = scene_of(lane)
        for part in ("actors", "props"):
            scene[part] |= {lane(name): entry for name, entry in own.get(part, {}).items()}
        scene["rules"] += own.get("rules", [])
    return scene


def failures(take):
    return {event["actor"]: event["reason"] for event in take.events("action_failed")}


def palm(track, side):
    return 0.55 * track.at(f"{side}_wrist") + 0.45 * track.at(f"{side}_hand")


def prop_values(take, name, key, otherwise=None):
    return np.array([frame["props"][name].get(key, otherwise) for frame in take.frames])


def from_prop(take, name, size, points):
    """The metres from each tick's point to the prop's box as it is seen, and 0 inside that."""
    offset = (points[:, :2] - take.prop(name)) @ (1, 1j) * np.exp(-1j * np.radians(prop_values(take, name, "angle")))
    outside = np.abs(np.column_stack([offset.real, offset.imag])) - np.divide(size, 2)
    return np.linalg.norm(np.maximum(outside, 0), axis=1)


def from_bones(track, joints, points):
    """The metres from each tick's point to the nearest bone of a chain."""
    chain = np.stack([track.at(joint) for joint in joints], axis=1)
    starts, bones = chain[:, :-1], np.diff(chain, axis=1)
    shares = np.clip(np.vecdot(points[:, None] - starts, bones) / np.vecdot(bones, bones), 0, 1)
    return np.linalg.norm(points[:, None] - starts - shares[..., None] * bones, axis=2).min(axis=1)


def from_body(track, points):
    """Likewise, to the nearest bone of the spine or of a limb."""
    limbs = (("shoulder", "elbow", "wrist"), ("hip", "knee", "ankle"))
    chains = [SPINE, *([f"{side}_{joint}" for joint in limb] for limb in limbs for side in SIDES)]
    return np.min([from_bones(track, chain, points) for chain in chains], axis=0)


def between_palms(one, other):
    """In each tick, the metres between the two nearest palms of two actors."""
    return np.min([np.linalg.norm(palm(one, a) - palm(other, b), axis=1) for a in SIDES for b in SIDES], axis=0)
