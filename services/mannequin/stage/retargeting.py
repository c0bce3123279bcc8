"""Has a kit's body do as the mannequin does. The mannequin is first given that body's lengths."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from msgspec import structs

from stickstage.formats.model.kit.anatomy import Landmark, landmarks
from stickstage.formats.model.kit.figure import KitFigure
from stickstage.formats.studio.bodies import BODY_PRESETS
from stickstage.kinematics.armature import Armature
from stickstage.kinematics.geometry import space
from stickstage.kinematics.geometry.space import IDENTITY, Y, norm
from stickstage.kinematics.skeleton import Bone
from stickstage.protocol.codec import Floats
from stickstage.protocol.records.bodies import Proportions
from stickstage.protocol.records.landmarks import Landmarks
from stickstage.services.mannequin.anatomy import build_body
from stickstage.services.mannequin.landmarks import BODY_JOINTS, LANDMARK_JOINTS
from stickstage.services.mannequin.posing.fingers import hand_joints
from stickstage.services.mannequin.skeleton import DIGITS, INDEX, PARENTS, SIDES, Posed
from stickstage.services.mannequin.stage.digits import finger_bones, toe_bones
from stickstage.services.mannequin.stage.following import SPINE, Follower
from stickstage.services.mannequin.stage.proportions import proportions

WORDS = {"L": "left", "R": "right"}
CHAINS = (("shoulder", "elbow", "wrist"), ("hip", "knee", "ankle"))
LEAST = 0.004  # of the stature, for any length
THICKEST_TRUNK = 0.2  # likewise, for its radius
SHOULDERS = [INDEX[f"shoulder{side}"] for side in SIDES]
BALL_SHARES = (0.3, 0.9)  # of the way from the ankle to the toe
SOLE = ("heelL", "toesL", "toeTipL")
MODEL = build_body(BODY_PRESETS["androgynous"])


class _Stiff(NamedTuple):
    """A limb of one bone, which points at its end and is squashed to reach no further."""

    bone: int
    root: int  # this and the next are the mannequin's joints
    end: int
    length: float


class Retarget:
    def __init__(self, figure: KitFigure) -> None:
        self.scale = MODEL.height / figure.height  # from the kit's units to the mannequin's
        self._armature = armature = figure.body.armature
        marks = {name: mark._replace(at=mark.at * self.scale) for name, mark in landmarks(figure).items()}
        self._rest = np.diag((*[self.scale] * 3, 1)) @ armature.at_rest
        self._hips = (marks["left_hip"].at + marks["right_hip"].at) / 2
        points = figure.bare_points(figure.at_rest) * self.scale
        digits = _digit_joints(armature, marks)
        balls = [self._rest[bone, 2, 3] for bone, joint in digits.items() if joint == "toesL"]
        body = replace(MODEL, rest=_fitted(marks, _sole(points, marks["left_ankle"].at, balls)))
        self.follower = Follower(body, _with_trunk_depth(proportions(body), points, marks))

        joints = _trunk_joints(armature, marks) | digits
        joints |= {bone: name for bone, name in enumerate(armature.names) if name in INDEX}
        self._pelvis = next(bone for bone, name in joints.items() if name == "pelvis")
        hanging: dict[int, Floats] = {}  # what turns a bone from how it was modelled to how the mannequin rests
        self._stiff: list[_Stiff] = []
        for side, word in WORDS.items():
            for chain in CHAINS:
                root, middle, end = (marks[f"{word}_{joint}"] for joint in chain)
                upper = space.arc(middle.at - root.at, -Y)
                lower = space.arc(upper @ (end.at - middle.at), -Y) @ upper
                turns = (upper, lower, lower if chain[0] == "shoulder" else IDENTITY)
                for joint, mark, turn in zip(chain, (root, middle, end), turns, strict=True):
                    if mark.bone is not None:
                        joints[mark.bone], hanging[mark.bone] = joint + side, turn
                if root.bone is not None and middle.bone is None:
                    ends = (INDEX[chain[0] + side], INDEX[chain[2] + side])
                    self._stiff.append(_Stiff(root.bone, *ends, math.dist(end.at, root.at)))
        self._lay_out(joints, hanging)
        self._find_back(marks)
        self.landmarks = self._keypoints(figure, {INDEX[joint]: bone for bone, joint in joints.items()})

    def world(self, posed: Posed) -> Floats:
        """The kit's armature, in the mannequin's metres."""
        turns = posed.rotations[self._joints]
        for bone, root, end, length in self._stiff:
            reach = posed.positions[end] - posed.positions[root]
            aimed = space.arc(-turns[bone, :, 1], reach) @ turns[bone] * (1, norm(reach) / length, 1)
            turns[self._joints == root] = aimed
        turns = turns @ self._hanging
        # However few bones its back has, they swing together to put its shoulders where the mannequin's are.
        places, shrugs = self._places(turns, posed), self._shrugs(posed)
        wanted = (posed.positions[SHOULDERS] - shrugs).mean(axis=0) + posed.frame("chest2") @ self._shoulders_aside
        base = places[self._back[0]]
        turns[self._back] = space.arc(places[self._shoulders].mean(axis=0) - base, wanted - base) @ turns[self._back]
        world = self._rest.copy()
        world[:, :3, :3], world[:, :3, 3] = turns @ world[:, :3, :3], self._places(turns, posed)
        world[:, :3, 3] += self._paths[:, self._shoulders] @ shrugs
        return world

    def _shrugs(self, posed: Posed) -> Floats:
        """How far each of the mannequin's shoulders is from where its chest alone would carry it."""
        rest, chest = self.follower.body.rest, INDEX["chest2"]
        carried = posed.positions[chest] + np.matvec(posed.frame("chest2"), rest[SHOULDERS] - rest[chest])
        shrugs: Floats = posed.positions[SHOULDERS] - carried
        return shrugs

    def _places(self, turns: Floats, posed: Posed) -> Floats:
        hips = posed.positions[0] + turns[self._pelvis] @ (self._rest[self._pelvis, :3, 3] - self._hips)
        places: Floats = hips + self._paths @ np.matvec(turns[self._parents], self._offsets)
        return places

    def _find_back(self, marks: dict[str, Landmark]) -> None:
        """Its bones are those on the way from the pelvis to the shoulders, or else the pelvis itself."""
        self._shoulders = [marks[f"{word}_shoulder"].bone or 0 for word in WORDS.values()]
        ways = {bone for shoulder in self._shoulders for bone in self._armature.line(shoulder)[:-1]}
        self._back = sorted(ways - set(self._armature.line(self._pelvis))) or [self._pelvis]
        rest = self.follower.body.rest
        own = self._rest[self._shoulders, :3, 3].mean(axis=0) - self._hips
        self._shoulders_aside = own - (rest[SHOULDERS].mean(axis=0) - rest[0])

    def _keypoints(self, figure: KitFigure, bones: dict[int, int]) -> Landmarks:
        """Each rides on the nearest joint that has one of `bones`. A hand has points only if it has fingers."""
        rest, points, carriers = self.follower.body.rest, [], []
        for point in LANDMARK_JOINTS.tolist():
            joint = point
            while joint not in bones:
                joint = PARENTS[joint]
            bone = bones[joint]
            at = self._rest[bone, :3, 3] + (rest[point] - rest[joint]) @ self._hanging[bone]
            carriers.append(figure.carrier_of(bone))
            points.append(np.linalg.solve(figure.at_rest[carriers[-1]], (*at / self.scale, 1))[:3])
        found = np.array(points)
        if not all(INDEX[f"{digit}1{side}"] in bones for digit in DIGITS for side in SIDES):
            found[len(BODY_JOINTS) :] = np.nan
        return Landmarks(found, carriers)

    def _lay_out(self, joints: dict[int, str], hanging: dict[int, Floats]) -> None:
        """A bone that the mannequin has no joint for goes with its parent."""
        armature, count = self._armature, len(self._rest)
        lines = [armature.line(bone) for bone in range(count)]
        self._joints = np.array(
            [INDEX[next((joints[own] for own in line[::-1] if own in joints), "pelvis")] for line in lines]
        )
        self._hanging = np.array(
            [next((hanging[own] for own in line[::-1] if own in hanging), IDENTITY) for line in lines]
        )
        self._parents = np.maximum(armature.parents, 0)
        places = self._rest[:, :3, 3]
        self._offsets = places - np.where((np.array(armature.parents) < 0)[:, None], 0, places[self._parents])
        paths = np.array([np.isin(np.arange(count), line) for line in lines], float)
        self._paths = paths - paths[self._pelvis]


def _with_trunk_depth(usual: Proportions, points: Floats, marks: dict[str, Landmark]) -> Proportions:
    """The trunk lies on its back or its front, so its radius is half the depth of the kit's own."""
    (x, y, z), hip, shoulder = points.T, marks["left_hip"].at, marks["left_shoulder"].at
    radii = usual.bone_radius.copy()
    if (trunk := (y > hip[1]) & (y < shoulder[1]) & (np.abs(x) < abs(shoulder[0]))).any():
        radii[Bone.TORSO] = np.clip(np.ptp(z[trunk]) / 2 / MODEL.height, radii[Bone.TORSO], THICKEST_TRUNK)
    return structs.replace(usual, bone_radius=radii)


def _sole(points: Floats, ankle: Floats, balls: list[float]) -> Floats:
    """How far ahead of the ankle the heel, the ball and the toe are, going by what is below it.

    `balls` are the z of the joints of its toes, if it has any.
    """
    usual = np.array([MODEL.at(joint)[2] for joint in SOLE])
    foot = points[(points[:, 1] < ankle[1]) & (points[:, 0] * ankle[0] > 0), 2] - ankle[2]
    if not len(foot):
        return usual
    least = LEAST * MODEL.height
    heel, toe = min(foot.min(), -least), max(foot.max(), least)
    share = np.clip((max(balls) - ankle[2]) / toe, *BALL_SHARES) if balls else usual[1] / usual[2]
    return np.array((heel, share * toe, toe))


def _digit_joints(armature: Armature, marks: dict[str, Landmark]) -> dict[int, str]:
    return {
        bone: joint + side
        for side, word in WORDS.items()
        for end, find in (("wrist", finger_bones), ("ankle", toe_bones))
        if (carrier := marks[f"{word}_{end}"].bone) is not None
        for bone, joint in find(armature, carrier).items()
    }


def _trunk_joints(armature: Armature, marks: dict[str, Landmark]) -> dict[int, str]:
    def fork(joint: str) -> list[int]:
        left, right = (armature.line(marks[f"{word}_{joint}"].bone or 0) for word in WORDS.values())
        return [bone for bone in left if bone in right] or left[:1]

    hips, chest, head = fork("hip"), fork("shoulder"), armature.line(marks["head"].bone or 0)
    pelvis = ([bone for bone in hips if bone in chest] or hips)[-1]
    spine = [bone for bone in chest if bone not in hips]
    joints = {bone: SPINE[round((at + 1) / len(spine) * (len(SPINE) - 1))] for at, bone in enumerate(spine)}
    neck = [bone for bone in head if bone not in chest]
    return joints | dict.fromkeys(neck, "neck") | dict.fromkeys(neck[-1:], "head") | {pelvis: "pelvis"}


def _fitted(marks: dict[str, Landmark], sole: Floats) -> Floats:
    """The mannequin's joints at rest, moved to these."""

    def span(upper: str, lower: str) -> float:
        return max(math.dist(marks[f"left_{upper}"].at, marks[f"left_{lower}"].at), LEAST * MODEL.height)

    ankle, hip, shoulder = (marks[f"left_{joint}"].at for joint in ("ankle", "hip", "shoulder"))
    head = marks["head"].at[1]
    rises = (
        ankle[1],
        span("knee", "ankle"),
        span("hip", "knee"),
        shoulder[1] - hip[1],
        head - shoulder[1],
        MODEL.height - head,
    )
    before = [0, *(MODEL.at(joint)[1] for joint in ("ankleL", "kneeL", "hipL", "shoulderL", "head", "crown"))]
    after = np.cumsum([0, *np.maximum(rises, LEAST * MODEL.height)])
    rest = MODEL.rest.copy()
    rest[:, 1] = np.interp(rest[:, 1], before, after)
    for side, sign in SIDES.items():
        leg = [INDEX[joint + side] for joint in ("hip", "knee", "ankle", "heel", "toes", "toeTip")]
        rest[leg[-len(SOLE) :], 2] = sole
        rest[leg, 0] += sign * (abs(hip[0]) - MODEL.at("hipL")[0])
        rest[INDEX[f"shoulder{side}"], 0] = sign * abs(shoulder[0])
        for joint, length in (("elbow", span("shoulder", "elbow")), ("forearm", 0), ("wrist", span("elbow", "wrist"))):
            rest[INDEX[joint + side]] = rest[PARENTS[INDEX[joint + side]]] - length * Y
        wrist = INDEX[f"wrist{side}"]
        rest[hand_joints(side)] = MODEL.rest[hand_joints(side)] - MODEL.rest[wrist] + rest[wrist]
    return rest
