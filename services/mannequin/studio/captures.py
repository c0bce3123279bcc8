"""A motion capture as a studio sequence: the trunk and arms by their angles, and the feet by where they are."""

import math
from typing import Any

import numpy as np

from stickstage.formats.motion.capture.performer import Performer
from stickstage.formats.studio.freedoms import FREEDOMS
from stickstage.formats.studio.keyframes import KEYFRAMES
from stickstage.kinematics.geometry import space
from stickstage.kinematics.geometry.space import X, Y, cross, unit
from stickstage.protocol.codec import Floats
from stickstage.services.mannequin.anatomy import Body
from stickstage.services.mannequin.plain_values import rounded
from stickstage.services.mannequin.posing.ball_joints import SWING
from stickstage.services.mannequin.posing.limbs import LIMBS

KEYS_PER_S = 15
DECIMALS = 4
STRAIGHT = 0.15  # the sine of the bend below which a limb says little about which way its hinge lies
PELVIS_TILT = 0.6  # of the trunk's lean; the spine has the rest
HIGHEST_ANKLE = 0.15  # in legs, above the floor that it stands on
WORDS = {"L": "left", "R": "right"}


def sequence_of(performer: Performer, body: Body) -> dict[str, Any]:
    """A scene with one figure of that body, whose `params` are left for the caller to give."""
    lower_ankle = np.minimum(*(performer.parts[f"{side}_ankle"][:, 1] for side in WORDS.values()))
    performer = performer.shifted(-min(float(np.percentile(lower_ankle, 10)), HIGHEST_ANKLE) * Y)
    count = min(round(performer.duration * KEYS_PER_S) + 1, len(performer), KEYFRAMES)
    frames = np.linspace(0, len(performer) - 1, count).round().astype(int).tolist()
    keys, yaw = [], 0.0
    for frame in frames:
        parts = {name: path[frame] for name, path in performer.parts.items()}
        hips = parts["left_hip"] - parts["right_hip"]
        yaw += math.remainder(math.atan2(-hips[2], hips[0]) - yaw, math.tau)
        head = space.about_y(-yaw) @ performer.axes["head"][frame]
        keys.append({"time": round(frame * performer.frame_s, 4), **_key(parts, head, body, yaw)})
    first = {name: value for name, value in keys[0].items() if name != "time"}
    return {"figures": [first]} | ({"keyframes": keys} if count > 1 else {})


def _key(world: dict[str, Floats], head: Floats, body: Body, yaw: float) -> dict[str, Any]:
    leg, ankle = float(body.at("hipL")[1] - body.at("ankleL")[1]), float(body.at("ankleL")[1])
    hip = (world["left_hip"] + world["right_hip"]) / 2
    parts = {name: (point - hip * (1, 0, 1)) @ space.about_y(yaw) * leg + ankle * Y for name, point in world.items()}
    hips, shoulders = ((parts[f"left_{joint}"] + parts[f"right_{joint}"]) / 2 for joint in ("hip", "shoulder"))
    up = unit(shoulders - hips)
    tilted = space.slerp(space.IDENTITY, space.arc(Y, up), PELVIS_TILT)[:, 1]
    pelvis = space.frame(tilted, cross(parts["left_hip"] - parts["right_hip"], tilted))
    curled = unit(up + (up - tilted))  # the chest leans further than the trunk as a whole, as the pelvis leans less
    chest = space.frame(curled, cross(parts["left_shoulder"] - parts["right_shoulder"], curled))

    pitch, roll, turn = np.degrees(space.euler_angles(pelvis)).round(1).tolist()
    pose: dict[str, Any] = {
        "root": {"pitch": pitch, "roll": -roll, "yaw": turn, "pos": rounded(hips - body.rest[0], DECIMALS)}
    }
    pose |= _shared(pelvis.T @ chest, "spine", "chest")
    pose |= _shared(chest.T @ head, "neck", "head")
    for side in WORDS:
        pose |= _arm(parts, side, chest)
    pose["ik"] = {f"foot{side}": _foot(parts, side, body) for side in WORDS}
    return {"position": rounded(hip[[0, 2]] * leg, DECIMALS), "yaw": round(math.degrees(yaw), 1), "pose": pose}


def _shared(turn: Floats, *joints: str) -> dict[str, dict[str, float]]:
    """A rotation as angles, shared equally among these joints."""
    bend, side, twist = (np.degrees(space.euler_angles(turn)) / len(joints)).tolist()
    return {joint: _within(joint, {"bend": bend, "side": -side, "twist": twist}) for joint in joints}


def _arm(parts: dict[str, Floats], side: str, chest: Floats) -> dict[str, dict[str, float]]:
    limb = LIMBS[f"hand{side}"]
    joints = np.array([parts[f"{WORDS[side]}_{joint}"] for joint in ("shoulder", "elbow", "wrist")])
    upper, lower = (unit(bone) for bone in np.diff(joints, axis=0) @ chest * limb.to_left)
    hinge = cross(lower, upper) + STRAIGHT * space.arc(-Y, upper) @ X
    swing = limb.ball_joint.nearest(space.frame(-upper, cross(hinge, -upper)))
    return {
        limb.ball: _within(limb.ball, dict(zip(SWING, swing, strict=True))),
        limb.hinge.joint: _within(limb.hinge.joint, {"bend": math.degrees(space.angle_between(upper, lower))}),
    }


def _foot(parts: dict[str, Floats], side: str, body: Body) -> dict[str, list[float]]:
    """The IK entry of a foot, which hangs square to the shin as far as the floor lets it."""
    hip, knee, ankle = (parts[f"{WORDS[side]}_{joint}"] for joint in ("hip", "knee", "ankle"))
    thigh, shin, rest = unit(knee - hip), unit(ankle - knee), body.at("ankleL")
    ahead = space.square_to(cross(cross(thigh, shin) + 2 * STRAIGHT * X, Y), Y)
    lifted, length = max(ankle[1] - rest[1], 0.0), float(body.at("toeTipL")[2] - rest[2])
    most = math.asin(min(lifted / length, 1.0))
    pitch = min(max(math.atan2(-shin @ ahead, -shin[1]), -most), most)
    toes = ahead * math.cos(pitch) - Y * math.sin(pitch)
    return {
        "target": rounded(np.maximum(ankle, (-np.inf, rest[1], -np.inf)), DECIMALS),
        "pole": rounded(cross(unit(ankle - hip), cross(Y, ahead)), DECIMALS),
        "sole": rounded(-ahead * math.sin(pitch) - Y * math.cos(pitch), DECIMALS),
        "toes": rounded(toes, DECIMALS),
    }


def _within(joint: str, angles: dict[str, float]) -> dict[str, float]:
    return {name: round(float(np.clip(angle, *FREEDOMS[joint][name])), 1) for name, angle in angles.items()}
