"""The faults that make animation look wrong, each with its limit. They are measured from a trace's `body` alone.

Nothing here comes from the simulation's own geometry, so that a mistake there cannot hide itself.
"""

from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

import numpy as np

SIDES = ("left", "right")
JOINTS = (
    "hip",
    "neck",
    "head",
    *(f"{side}_{joint}" for limb in (("elbow", "wrist"), ("knee", "ankle")) for side in SIDES for joint in limb),
)
UPPER_BODY = JOINTS[1:7]
QUICK_AS_M = 1.8  # a creature that is smaller may move its paws as quickly as one of this height
IMPACTS = ("landed", "collided", "caught", "fell_out")


@dataclass
class Track:
    """One actor, tick by tick. `track.state` is that key's values, and `track.left_knee` a joint's path on the screen.

    `skeleton` is as the trace gives it.
    """

    frames: list
    skeleton: dict

    @cached_property
    def joints(self):
        return np.array([[frame["joints"][name] for name in JOINTS] for frame in self.frames])

    @cached_property
    def body(self):
        return np.array([list(frame["body"].values()) for frame in self.frames])

    @cached_property
    def clearance(self):
        """Of each joint, from the terrain as it is at each tick."""
        spells = [list(ticks) for _, ticks in groupby(range(len(self.frames)), lambda at: self.frames[at]["terrain"])]
        return np.vstack([clearance(self.body[own, :, :2], self.frames[own[0]]["terrain"]) for own in spells])

    def __getattr__(self, name):
        is_joint = name in self.skeleton["joints"]
        values = self.at(name)[:, :2] if is_joint else np.array([own[name] for own in self.frames])
        return self.__dict__.setdefault(name, values)

    def rows(self, names):
        return [self.skeleton["joints"].index(name) for name in names]

    def at(self, joint):
        """Its path in space."""
        return self.body[:, self.skeleton["joints"].index(joint)]

    def knee_bend(self, side):
        """In degrees, and negative if the shin folds to the side on which the toes are."""
        hip, knee, ankle, heel, ball = (self.at(f"{side}_{name}") for name in ("hip", "knee", "ankle", "heel", "ball"))
        thigh, shin = knee - hip, ankle - knee
        hinge = np.cross(thigh, shin)
        angle = np.degrees(np.arctan2(np.linalg.norm(hinge, axis=1), (thigh * shin).sum(axis=1)))
        return np.where((hinge * np.cross(ball - heel, shin)).sum(axis=1) >= 0, angle, -angle)

    def spells(self, key):
        """The values that a key takes, in order, each once for as long as it lasts."""
        values = [frame[key] for frame in self.frames]
        return [value for index, value in enumerate(values) if not index or value != values[index - 1]]

    def is_doing(self, *motions):
        return np.array([motion in motions for motion in self.motion])


def clearance(points, terrain):
    """From the nearest solid, and negative inside one."""
    z, nearest = (np.asarray(points) @ (1, 1j))[..., None], np.inf
    for polygon in terrain:
        start = np.array(polygon) @ (1, 1j)
        end = np.roll(start, -1)
        run = end - start
        share = np.clip(((z - start) * run.conj()).real / np.maximum(np.abs(run) ** 2, 1e-30), 0, 1)
        straddles = (start.imag > z.imag) != (end.imag > z.imag)
        crossings = (straddles & (((z - start) * run.conj()).imag * run.imag > 0)).sum(axis=-1)
        nearest = np.minimum(nearest, np.abs(z - start - share * run).min(axis=-1) * (1 - 2 * (crossings % 2)))
    return nearest


def faults(track):
    """Each as in "pop 6.15 > 3 at tick 85". A creature is held to those that are not about a person's knees."""
    if not np.isfinite(track.body).all():
        return ["a joint is not a number"]
    found = []
    for name, limit, values in (*_footing(track), *_anatomy(track), *_jerks(track)):
        if np.size(values) and np.max(values) > limit:
            found.append(f"{name} {np.max(values):.2f} > {limit:g} at tick {track.tick[np.argmax(values)]}")
    return found


def _footing(track):
    """Each measure's name, limit and values. Shares are in per cent, distances in centimetres and angles in degrees."""
    soles = track.rows(joint for sole in track.skeleton["soles"] for joint in sole)
    steps, clear = np.linalg.norm(np.diff(track.body, axis=0), axis=2), track.clearance
    yield "sink", 1, -100 * clear.min(axis=1) / np.where(track.state == "ragdoll", 2, 1)
    if not soles:
        return
    stillest = steps[:, soles].min(axis=1)
    stepping, running = _throughout(track, "standing", "walking", "turning"), _throughout(track, "running")
    if (walked := steps[stepping, 0].sum()) > 0.5:
        yield "slide", 1, 100 * stillest[stepping].sum() / walked
    if running.sum() > 30:
        yield "run_unplanted", 70, 100 * (stillest[running] > 0.001).mean()
    yield "hover", 1, 100 * clear[:, soles].min(axis=1) * track.is_doing("walking", "standing")


def _anatomy(track):
    height = track.height[0]
    starts, ends = (track.rows(joints) for joints in zip(*track.skeleton["bones"], strict=True))
    bones = np.linalg.norm(track.body[:, ends] - track.body[:, starts], axis=2)
    yield "stretch", 1, 100 * np.abs(bones - bones[0]).max(axis=1) / height
    if not _is_person(track):
        return
    bends = np.array([track.knee_bend(side) for side in SIDES])
    level = _throughout(track, "standing", "walking") & (np.abs(np.diff(track.root[:, 1])) < 1e-4)
    level &= np.array([not frame.get("style") for frame in track.frames[1:]])
    if level.sum() > 60:
        yield "crouch", 20, np.median(bends.min(axis=0)[1:][level])
    yield "wrong_knee", 5, np.maximum(-bends, bends - np.where(track.is_doing("posed"), 170, 150)).max(axis=0)
    yield "lost_pose", 1, 100 * _lost_poses(track) / height


def _is_person(track):
    return "left_heel" in track.skeleton["joints"]


def _throughout(track, *motions):
    """For each step from one tick to the next, on ground that is still."""
    own = track.is_doing(*motions) & ~track.carried
    return own[1:] & own[:-1]


def _jerks(track):
    """Over each four ticks in a row, but for impacts and free ragdolls. A push moves all joints alike."""
    if len(track.frames) < 4:
        return
    ticks, limp = np.arange(len(track.frames) - 3)[:, None] + np.arange(4), track.state == "ragdoll"
    counts = ~track.struck[ticks].any(axis=1) & ~limp[ticks[:, 1:3]].all(axis=1)
    paths = track.body[ticks]
    paths -= paths[:, :, :1] * limp[ticks[:, 2:]].any(axis=1)[:, None, None, None]
    height = track.height[0] if _is_person(track) else max(track.height[0], QUICK_AS_M)
    steps = 100 * np.diff(paths, axis=1) / height
    for name, limit, usual in (("pop", 3, np.median(steps, axis=1)), ("lurch", 7, steps[:, 0])):
        yield name, limit, np.pad(np.linalg.norm(steps[:, 1] - usual, axis=2).max(axis=1) * counts, (2, 1))


def _lost_poses(track):
    """How far the upper body is, once up, from how it stood or walked before the fall."""
    poses, lost, before = (track.body - track.body[:, :1])[:, track.rows(UPPER_BODY)], np.zeros(len(track.frames)), None
    for tick in np.flatnonzero(track.state[1:] != track.state[:-1]):
        if track.state[tick] == "animated":
            before = poses[tick] if track.motion[tick] in ("standing", "walking") else None
        elif track.state[tick + 1] == "animated" and before is not None:
            lost[tick + 1] = np.linalg.norm(poses[tick : tick + 2] - before, axis=2).max(axis=1).min()
    return lost
