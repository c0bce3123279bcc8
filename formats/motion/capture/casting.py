"""Finds the person in a capture: which joints are whose, which way is up, and how the trunk and the feet are turned."""

import math
from collections.abc import Mapping
from dataclasses import replace
from itertools import pairwise

import numpy as np

from stickstage.formats.humanoid.mapping import PARTS, find_extras, find_parts
from stickstage.formats.humanoid.names import ARM, LEG, SIDES
from stickstage.formats.motion.capture.performer import Performer
from stickstage.formats.motion.capture.recording import Capture
from stickstage.kinematics.geometry import space
from stickstage.kinematics.geometry.space import X, Y, Z, cross, dot, norm, unit
from stickstage.protocol.codec import Floats
from stickstage.protocol.errors import InputError

# Lengths are in legs.
SAMPLED_FRAMES = 200  # enough to tell which joints are the limbs
T_POSE_JUMP = 0.15  # a first frame that is further than this from the second, and far more than is usual, is a T-pose
STANDING = 0.8  # the cosine between the legs and the trunk, above which a rest pose stands
ON_THE_FLOOR = (-0.08, 0.2)  # the height of the lowest joint, in a file whose floor is at zero
MOST_ASKEW = math.radians(60)  # a bone that is further than this from the body on average was not built standing
MOST_SOLE_ERROR = math.radians(35)  # by which a foot at rest may be tipped from one that stands flat
RIGID = 0.9  # the mean cosine between a shin and where its joint's rotation points it, if the rotations are real
FLAT_FOOT_SPEED, FLAT_FOOT_HEIGHT = 0.25, 0.04  # an ankle this slow, and this near its lowest, is on a flat foot
HEEL = 0.06  # behind the ankle
USUAL_BALL = (0.0, -0.08, 0.15)  # from the ankle
LEAST_BALL, MOST_BALL = (0.0, -0.15, 0.08), (0.0, -0.04, 0.25)
HAND = 0.12  # its length, in a skeleton that ends at the wrist
MOST_SET_BACK = 0.045  # of the shoulders, beyond which it is a pose and not a way of building a skeleton
HIGHEST_ANKLE = 0.25  # at rest, in a file whose floor is at zero


def find_performer(capture: Capture, joints: Mapping[str, str]) -> tuple[Performer, float | None]:
    """The person in a capture, upright and a leg long, and the height of the floor if the file says where that is.

    `joints` maps parts to the file's joint names, where the user has given any. See `staging` for the rest.
    """
    capture, found = _mapped(capture, joints)
    for side in SIDES:
        for start, end in (*pairwise(ARM), *pairwise(LEG)):
            one, other = found[f"{side}_{start}"], found[f"{side}_{end}"]
            if not np.median(norm(capture.positions[:, one] - capture.positions[:, other])) > space.TINY:
                names = f'"{capture.names[one]}" and "{capture.names[other]}"'
                raise InputError(f"the {side}_{start} and the {side}_{end} are in one place: they are {names}")
    body = _Body(capture, found)
    return body.performer(), body.floor()


def _mapped(capture: Capture, joints: Mapping[str, str]) -> tuple[Capture, dict[str, int]]:
    """The capture, with knees and elbows if its limbs have only one bone, and where a person's joints are in it."""
    step, errors = max(len(capture.positions) // SAMPLED_FRAMES, 1), []
    for change in (replace, Capture.with_jointed_tips):
        tried = change(capture)
        skeleton = tried.names, tried.parents, tried.positions[::step]
        try:
            parts = find_parts(*skeleton, joints)
        except InputError as error:
            errors.append(error)
        else:
            return tried, parts | find_extras(*skeleton, parts)
    raise errors[0]


class _Body:
    """A capture's joints by a person's names, in legs, and turned so that y is up."""

    def __init__(self, capture: Capture, found: Mapping[str, int]) -> None:
        self._capture, self._found = capture, found
        limbs = [found[part] for part in PARTS]
        rest = {name: capture.rest[index] for name, index in found.items()}
        paths = {name: capture.positions[:, index] for name, index in found.items()}
        leg = _leg_length(paths)
        self._frames = slice(int(_opens_with_t_pose(capture.positions[:, limbs] / leg)), None)
        paths = {name: path[self._frames] / leg for name, path in paths.items()}
        self._rest = {name: point / max(_leg_length(rest), space.TINY) for name, point in rest.items()}
        self._rest_axes = _standing_axes(self._rest)
        self._upright = space.IDENTITY if capture.is_staged else space.arc(_up_axis(paths, self._rest_axes), Y)
        self._paths = {name: path @ self._upright.T for name, path in paths.items()}
        shins = np.vecmat(unit(self._paths["left_ankle"] - self._paths["left_knee"]), self._turns("left_knee"))
        self._has_rotations = bool(np.ptp(capture.rotations[:, limbs], axis=0).any() and norm(shins.mean(0)) > RIGID)

    def performer(self) -> Performer:
        paths = self._paths
        up = _between(paths, "shoulder") - _between(paths, "hip")
        pelvis, chest = (space.frame(up, cross(_across(paths, joint), up)) for joint in ("hip", "shoulder"))
        parts, curls = {name: paths[name] for name in PARTS}, dict[str, Floats]()
        axes = {"pelvis": self._axes("pelvis", pelvis), "chest": self._axes("chest", chest), "head": self._head(chest)}
        for side in SIDES:
            ankle, wrist = paths[f"{side}_ankle"], paths[f"{side}_wrist"]
            axes[f"{side}_foot"] = foot = self._foot(side, pelvis)
            ball = self._ball(side, foot)
            parts[f"{side}_ball"], parts[f"{side}_heel"] = ankle + foot @ ball, ankle + foot @ (0, ball[1], -HEEL)
            parts[f"{side}_hand"] = paths.get(f"{side}_hand", wrist + HAND * unit(wrist - paths[f"{side}_elbow"]))
            if self._has_rotations and self._rest_axes is not None:  # skeletons are built with their thumbs ahead
                thumb = self._turns(f"{side}_wrist") @ self._rest_axes[:, 2]
                axes[f"{side}_hand"] = space.frame(wrist - parts[f"{side}_hand"], thumb)
            fingers = (f"{side}_{finger}" for finger in ("index", "middle"))
            curls |= {name: self._curl(name, f"{side}_wrist") for name in fingers if name in self._found}
        set_back = axes["chest"][..., 2] * self._shoulders_behind()
        for name in (f"{side}_{joint}" for side in SIDES for joint in (*ARM, "hand")):
            parts[name] = parts[name] + set_back
        return Performer(parts, axes, curls, self._capture.frame_s)

    def floor(self) -> float | None:
        """The height of the performer's soles when they are as they were built, on a set whose floor is at zero."""
        if not self._capture.is_staged or self._rest_axes is None:
            return None
        ankle = float(_between(self._rest, "ankle") @ self._rest_axes[:, 1])
        ball = self._rest.get("left_ball")
        drop = USUAL_BALL[1] if ball is None else (ball - self._rest["left_ankle"]) @ self._rest_axes[:, 1]
        return ankle + float(np.clip(drop, LEAST_BALL[1], MOST_BALL[1])) if 0 <= ankle < HIGHEST_ANKLE else None

    def _shoulders_behind(self) -> float:
        """How far behind the hips the skeleton has its shoulders at rest. Ours has them straight above."""
        if self._rest_axes is None:
            return 0.0
        behind = (_between(self._rest, "hip") - _between(self._rest, "shoulder")) @ self._rest_axes[:, 2]
        return float(np.clip(behind, -MOST_SET_BACK, MOST_SET_BACK))

    def _turns(self, joint: str | int) -> Floats:
        index = self._found[joint] if isinstance(joint, str) else joint
        return self._upright @ self._capture.rotations[self._frames, index]

    def _axes(self, joint: str | int, roughly: Floats) -> Floats:
        """The axes of what a joint carries. `roughly` is what the joints' positions alone make of them.

        They are square to the body in the rest pose. Where that is not a standing one, they are so on average.
        """
        if not self._has_rotations or (isinstance(joint, str) and joint not in self._found):
            return roughly
        turns = self._turns(joint)
        mean = (turns.swapaxes(1, 2) @ roughly).mean(axis=0)
        usual, built = space.frame(mean[:, 1], mean[:, 2]), self._rest_axes
        if built is None or (not self._capture.is_staged and norm(space.turn_of(built.T @ usual)) > MOST_ASKEW):
            return turns @ usual
        return turns @ built

    def _head(self, chest: Floats) -> Floats:
        """One bone stands for the neck and the head, so it points between the two, and faces as the head does."""
        head = self._found["head"]
        skull, neck = self._axes(head, chest), self._axes(max(self._capture.parents[head], 0), chest)
        has_neck = self._capture.parents[head] not in (-1, self._found.get("chest"), self._found.get("pelvis"))
        return space.frame(2 * skull[..., 1] + has_neck * neck[..., 1], skull[..., 2])

    def _foot(self, side: str, pelvis: Floats) -> Floats:
        """Its sole is level where the performer stands flat, and its z is along the foot."""
        ankle, ball = self._paths[f"{side}_ankle"], self._paths.get(f"{side}_ball")
        shin = unit(self._paths[f"{side}_knee"] - ankle)
        foot = self._axes(f"{side}_ankle", space.frame(shin, cross(pelvis[..., 0], shin)))
        if not self._has_rotations and ball is not None:
            left = cross(Y, unit(ball - ankle)) + pelvis[..., 0] / 10
            foot = space.frame(cross(ball - ankle, left), ball - ankle)
        sole, toes = Y, Z if ball is None else np.median(np.vecmat(ball - ankle, foot), axis=0)
        steps = norm(np.diff(ankle, axis=0, append=ankle[-2:][:1]))
        is_flat = (steps < FLAT_FOOT_SPEED * self._capture.frame_s) & (foot[:, 1, 1] > math.cos(MOST_SOLE_ERROR))
        is_flat &= ankle[:, 1] < np.percentile(ankle[:, 1], 5) + FLAT_FOOT_HEIGHT
        if is_flat.any() and not self._capture.is_staged:
            sole = unit(np.median(foot[is_flat, 1], axis=0))
        return foot @ space.frame(sole, toes if toes[2] > LEAST_BALL[2] / 2 else Z)

    def _ball(self, side: str, foot: Floats) -> Floats:
        """From the ankle to the point that the foot rolls over, in the foot's axes."""
        if (ball := self._paths.get(f"{side}_ball")) is None:
            return np.array(USUAL_BALL)
        own = np.median(np.vecmat(ball - self._paths[f"{side}_ankle"], foot), axis=0)
        within_reason: Floats = np.clip(own, LEAST_BALL, MOST_BALL)
        return within_reason

    def _curl(self, finger: str, wrist: str) -> Floats:
        """The sum of the bends along a finger."""
        parents, chain = self._capture.parents, [self._found[wrist], self._found[finger]]
        while chain[-1] in parents:
            chain.append(parents.index(chain[-1]))
        bones = unit(np.diff(self._capture.positions[self._frames, chain], axis=1))
        bends: Floats = np.arccos(np.clip(dot(bones[:, 1:], bones[:, :-1]), -1, 1)).sum(axis=1)
        return bends


def _between(points: Mapping[str, Floats], joint: str) -> Floats:
    return (points[f"left_{joint}"] + points[f"right_{joint}"]) / 2


def _across(points: Mapping[str, Floats], joint: str) -> Floats:
    return points[f"left_{joint}"] - points[f"right_{joint}"]


def _leg_length(points: Mapping[str, Floats]) -> float:
    bones = (points[f"{side}_{end}"] - points[f"{side}_{start}"] for side in SIDES for start, end in pairwise(LEG))
    return sum(float(np.median(norm(bone))) for bone in bones) / 2


def _opens_with_t_pose(points: Floats) -> bool:
    steps = norm(np.diff(points[:21], axis=0)).max(axis=1)
    return bool(len(steps) > 2 and steps[0] > max(T_POSE_JUMP, 5 * steps[1:].max()))


def _standing_axes(rest: Mapping[str, Floats]) -> Floats | None:
    """The left, up and forward of a rest pose, as columns, or None if it is not that of someone standing."""
    legs = unit(_between(rest, "hip") - _between(rest, "ankle"), X)
    trunk = unit(_between(rest, "shoulder") - _between(rest, "hip"), Z)
    left = _across(rest, "hip") + _across(rest, "shoulder")
    if dot(legs, trunk) < STANDING or norm(cross(left, trunk)) < space.TINY:
        return None
    up = _nearest_axis(legs + trunk)
    return space.frame(up, cross(left, up))


def _up_axis(paths: Mapping[str, Floats], rest_axes: Floats | None) -> Floats:
    """Whichever of the file's axes the body most lies along, unless it lies on the floor of another."""
    along = _nearest_axis((_between(paths, "shoulder") - _between(paths, "ankle")).mean(axis=0))
    points = np.stack([paths[part] for part in PARTS], axis=1)
    for axis in (along, Y if rest_axes is None else rest_axes[:, 1]):
        lowest = np.percentile((points @ axis).min(axis=1), (10, 60))
        if ON_THE_FLOOR[0] < lowest[0] and lowest[1] < ON_THE_FLOOR[1]:
            return axis
    return along


def _nearest_axis(direction: Floats) -> Floats:
    index = int(np.abs(direction).argmax())
    axis: Floats = space.IDENTITY[index] * (np.sign(direction[index]) or 1)
    return axis
