"""The pose presets, as keys of a clip, which any figure on the stage can take."""

import math

import numpy as np

from stickstage.formats.motion.clip_keys import ClipPose, Foot, Hand
from stickstage.formats.studio.reading import read_studio
from stickstage.kinematics.clips import USUAL_STANCE
from stickstage.kinematics.geometry.space import euler, euler_angles, norm, unit
from stickstage.protocol.codec import Floats
from stickstage.protocol.columns import HandShape
from stickstage.services.mannequin.anatomy import Body
from stickstage.services.mannequin.posing.fingers import hand_joints
from stickstage.services.mannequin.skeleton import SIDES, Posed
from stickstage.services.mannequin.solving import solve
from stickstage.services.mannequin.stage.hands import left_hand_shapes

DECIMALS = 3
TOUCHING = 0.02  # of a leg: a foot that is this near the floor stands on it


def stance_of(preset: str) -> ClipPose:
    [figure] = solve(read_studio({"figures": [{"params": "androgynous", "pose": preset}]})).figures
    body, posed, at = figure.body, figure.posed, figure.posed.at
    leg = float(norm(body.at("hipL") - body.at("ankleL")))
    # The spine and the neck curve even at rest, where a stick figure's are upright.
    trunk, crown = (
        unit(unit(at(upper) - at(lower)) - unit(body.at(upper) - body.at(lower)) * (1, 0, 1))
        for lower, upper in (("pelvis", "neck"), ("neck", "crown"))
    )
    pelvis, chest, head = (euler_angles(posed.frame(joint)) for joint in ("pelvis", "chest2", "head"))
    lean, tilt = math.atan2(trunk[2], trunk[1]), math.asin(trunk[0])
    torso, head_turn = euler(lean, -tilt, chest[2]), head[2] - chest[2]
    crown = crown @ torso @ euler(0, 0, head_turn)
    return ClipPose(
        hip=_place((at("pelvis") - body.at("pelvis")) / leg + (0, 1, 0), "L"),
        lean=_degrees(lean),
        tilt=_degrees(tilt),
        twist=_degrees(chest[2]),
        hip_turn=_degrees(pelvis[2]),
        hip_tilt=_degrees(-pelvis[1] - tilt),
        nod=_degrees(math.atan2(crown[2], crown[1])),
        head_turn=_degrees(head_turn),
        head_tilt=_degrees(math.asin(crown[0])),
        left_shoulder=_shoulder(body, posed, "L"),
        right_shoulder=_shoulder(body, posed, "R"),
        left_hand=_hand(body, posed, "L", torso),
        right_hand=_hand(body, posed, "R", torso),
        left_foot=_foot(body, posed, "L", leg),
        right_foot=_foot(body, posed, "R", leg),
    )


def _shoulder(body: Body, posed: Posed, side: str) -> tuple[float, float]:
    """How far the shoulder has gone ahead and up from where the chest alone would have it, as seen from the spine."""
    rest = body.at(f"shoulder{side}") - body.at("chest2")
    _, up, ahead = (posed.at(f"shoulder{side}") - posed.at("chest2")) @ posed.frame("chest2") - rest
    return _degrees(math.atan2(ahead, abs(rest[0]))), _degrees(math.atan2(up, abs(rest[0])))


def _hand(body: Body, posed: Posed, side: str, torso: Floats) -> Hand:
    shoulder, wrist = f"shoulder{side}", f"wrist{side}"
    fingers = (posed.positions[hand_joints(side)] - posed.at(wrist)) @ posed.frame(wrist) * (SIDES[side], 1, 1)
    misfits = [norm(fingers - places).sum() for _, places in left_hand_shapes(body)]
    return Hand(
        at=_place((posed.at(wrist) - posed.at(shoulder)) @ torso / norm(body.at(wrist) - body.at(shoulder)), side),
        elbow=_place(-posed.frame(shoulder)[:, 2] @ torso, side),
        palm=_place(-SIDES[side] * posed.frame(wrist)[:, 0] @ torso, side),
        fingers=_place(-posed.frame(wrist)[:, 1] @ torso, side),
        shape=HandShape(int(np.argmin(misfits))),
    )


def _foot(body: Body, posed: Posed, side: str, length: float) -> Foot:
    ankle, foot = f"ankle{side}", posed.frame(f"ankle{side}")
    x, _, z = (posed.at(ankle) - body.at(ankle)) / length
    sole = [body.at(joint + side) * (1, 0, 1) - body.at(ankle) for joint in ("heel", "toes")]
    lift = min(posed.at(ankle)[1] + foot[1] @ point for point in sole) / length
    heading = math.atan2(-foot[2, 0], foot[0, 0])  # of its axis from side to side, which stays level on tiptoe
    pitch = math.atan2(foot[1, 2], foot[1, 1])
    # A key says where the foot would be if it were flat, and rolling it on its heel or its ball moves the ankle.
    _, below, ahead = (body.at(("heel" if pitch > 0 else "toes") + side) * (1, 0, 1) - body.at(ankle)) / length
    rolled = ahead * (1 - math.cos(pitch)) + below * math.sin(pitch)
    x, z = x - rolled * math.sin(heading), z - rolled * math.cos(heading)
    return Foot(
        at=_place(np.array((x + SIDES[side] * USUAL_STANCE, lift if lift > TOUCHING else 0.0, z)), side),
        turn=_degrees(SIDES[side] * heading),
        pitch=_degrees(pitch),
    )


def _degrees(angle: float) -> float:
    return round(math.degrees(angle), 1) + 0.0


def _place(vector: Floats, side: str) -> list[float]:
    """From the body's (left, up, ahead) to a clip's [ahead, up, out]."""
    left, up, ahead = vector.tolist()
    return [round(part, DECIMALS) + 0.0 for part in (ahead, up, SIDES[side] * left)]
