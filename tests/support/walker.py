"""A made-up performer whose every joint is known, and files of that motion on skeletons of any convention.

The performer walks along +z on planted feet, round a half circle to the left, and back, swinging the arms and bowing.
"""

import base64
import json

import numpy as np

FRAME_S, STEP_S, STEPS, SPEED = 1 / 30, 0.5, 10, 0.9
THIGH, SHIN, ANKLE = 0.44, 0.42, 0.08
X, Y, Z = np.eye(3)

# By joint: its parent, and its offset from that in a T-pose.
TRUNK = {
    "hips": (None, (0, 0, 0)),
    "spine": ("hips", (0, 0.2, 0)),
    "chest": ("spine", (0, 0.2, 0)),
    "neck": ("chest", (0, 0.15, 0)),
    "head": ("neck", (0, 0.1, 0)),
}
LEFT = {
    "collar": ("chest", (0.03, 0.1, 0)),
    "shoulder": ("collar", (0.15, 0, 0)),
    "elbow": ("shoulder", (0.3, 0, 0)),
    "wrist": ("elbow", (0.26, 0, 0)),
    "hip": ("hips", (0.09, 0, 0)),
    "knee": ("hip", (0, -THIGH, 0)),
    "ankle": ("knee", (0, -SHIN, 0)),
    "ball": ("ankle", (0, -0.07, 0.13)),
}
TIPS = {"head": (0, 0.18, 0), "wrist": (0.1, 0, 0), "ball": (0, 0, 0.06)}
SIDES = {"left": np.array([1, 1, 1]), "right": np.array([-1, 1, 1])}
BONES = TRUNK | {
    f"{side}_{joint}": (parent if parent in TRUNK else f"{side}_{parent}", mirror * offset)
    for side, mirror in SIDES.items()
    for joint, (parent, offset) in LEFT.items()
}

# The names of TRUNK and then of LEFT, with {s}, {S}, {side} or {Side} for the side. What is before a ";" is on all.
CONVENTIONS = {
    "mixamo": "mixamorig:{};Hips Spine Spine2 Neck Head {Side}Shoulder {Side}Arm {Side}ForeArm "
    "{Side}Hand {Side}UpLeg {Side}Leg {Side}Foot {Side}ToeBase",
    "cmu": "{};root lowerback thorax lowerneck head {s}clavicle {s}humerus {s}radius "
    "{s}wrist {s}femur {s}tibia {s}foot {s}toes",
    "xsens": "{};Hips Chest Chest4 Neck Head {Side}Collar {Side}Shoulder {Side}Elbow "
    "{Side}Wrist {Side}Hip {Side}Knee {Side}Ankle {Side}Toe",
    "rokoko": "Actor1_{};Hips Spine1 Spine4 Neck Head {Side}Shoulder {Side}Arm {Side}ForeArm "
    "{Side}Hand {Side}Thigh {Side}Shin {Side}Foot {Side}Toe",
    "unreal": "{};pelvis spine_01 spine_03 neck_01 head clavicle_{s} upperarm_{s} lowerarm_{s} "
    "hand_{s} thigh_{s} calf_{s} foot_{s} ball_{s}",
    "unity": "{};hips spine upperChest neck head {side}Shoulder {side}UpperArm {side}LowerArm "
    "{side}Hand {side}UpperLeg {side}LowerLeg {side}Foot {side}Toes",
    "vroid": "J_Bip_{};C_Hips C_Spine C_Chest C_Neck C_Head {S}_Shoulder {S}_UpperArm {S}_LowerArm "
    "{S}_Hand {S}_UpperLeg {S}_LowerLeg {S}_Foot {S}_ToeBase",
    "rigify": "DEF-{};hips spine.001 spine.003 neck head shoulder.{S} upper_arm.{S} forearm.{S} "
    "hand.{S} thigh.{S} shin.{S} foot.{S} toe.{S}",
    "biped": "Bip01+{};Pelvis Spine Spine2 Neck Head {S}+Clavicle {S}+UpperArm {S}+Forearm "
    "{S}+Hand {S}+Thigh {S}+Calf {S}+Foot {S}+Toe0",
    "poser": "{};hip abdomen chest neck head {s}Collar {s}Shldr {s}ForeArm {s}Hand {s}Thigh {s}Shin {s}Foot {s}Toe",
    "daz": "{};hip abdomenLower chestUpper neckLower head {s}Collar {s}ShldrBend {s}ForearmBend "
    "{s}Hand {s}ThighBend {s}Shin {s}Foot {s}Toe",
    "makehuman": "{};root spine03 spine01 neck01 head shoulder01.{S} upperarm01.{S} lowerarm01.{S} "
    "wrist.{S} upperleg01.{S} lowerleg01.{S} foot.{S} toe1-1.{S}",
    "smpl": "m_avg_{};Pelvis Spine1 Spine3 Neck Head {S}_Collar {S}_Shoulder {S}_Elbow "
    "{S}_Wrist {S}_Hip {S}_Knee {S}_Ankle {S}_Foot",
    "kinect": "{};SpineBase SpineMid SpineShoulder Neck Head Clavicle{Side} Shoulder{Side} Elbow{Side} "
    "Wrist{Side} Hip{Side} Knee{Side} Ankle{Side} Foot{Side}",
    "reallusion": "CC_Base_{};Hip Waist Spine02 NeckTwist01 Head {S}_Clavicle {S}_Upperarm {S}_Forearm "
    "{S}_Hand {S}_Thigh {S}_Calf {S}_Foot {S}_ToeBase",
    "arkit": "{}_joint;hips spine_1 spine_7 neck_1 head {side}_shoulder_1 {side}_arm {side}_forearm "
    "{side}_hand {side}_upLeg {side}_leg {side}_foot {side}_toes",
    "shouting": "{};HIPS SPINE CHEST NECK HEAD {S}COLLAR {S}UPARM {S}LOWARM {S}HAND {S}UPLEG {S}LOWLEG {S}FOOT {S}TOE",
}
NAMELESS = "{};a b c d e {s}_f {s}_g {s}_h {s}_i {s}_k {s}_n {s}_o {s}_p"


def names_in(convention):
    """What each of BONES is called."""
    around, _, listed = CONVENTIONS.get(convention, convention).partition(";")
    own = dict(zip([*TRUNK, *LEFT], listed.split(), strict=True))
    names = {joint: own[joint] for joint in TRUNK}
    for side in SIDES:
        words = {"s": side[0], "S": side[0].upper(), "side": side, "Side": side.title()}
        names |= {f"{side}_{joint}": own[joint].format(**words) for joint in LEFT}
    return {joint: around.format(name).replace("+", " ") for joint, name in names.items()}


def about(axis, angle):
    skew, angle = np.cross(np.eye(3), axis), np.asarray(angle)[..., None, None]
    return np.eye(3) + np.sin(angle) * skew + (1 - np.cos(angle)) * skew @ skew


def path(time, turn):
    """The place on the floor and the heading at each time."""
    fine = np.linspace(-1, STEPS * STEP_S + 1, 2000)
    heading = turn * np.clip((fine - 1.5) / 2, 0, 1)
    places = np.cumsum(about(Y, heading) @ Z, axis=0) * SPEED * (fine[1] - fine[0])
    at = np.column_stack([np.interp(time, fine, axis) - np.interp(0, fine, axis) for axis in places.T])
    return at, np.interp(time, fine, heading)


def perform(turn=np.pi, *, on_the_spot=False):
    """By joint, its positions and its rotations in the world, and by side the frames in which the foot is down."""
    time = np.arange(round(STEPS * STEP_S / FRAME_S) + 1) * FRAME_S
    floor, heading = path(time, turn)
    body, swing = about(Y, heading), np.cos(np.pi * time / STEP_S)
    chest = body @ about(X, 0.25 * (1 - np.cos(2 * np.pi * time / time[-1]))) @ about(Y, 0.15 * swing)
    at, down = {"hips": floor + Y * (ANKLE + 0.79)}, {}
    turned = {"hips": body, "spine": body, "chest": chest, "neck": chest, "head": chest @ about(Y, 0.5 * np.sin(time))}
    for (side, mirror), phase in zip(SIDES.items(), (0, 0.5), strict=True):
        out, cycle = mirror[0], time / (2 * STEP_S) + phase
        share = np.clip((cycle % 1 - 0.6) / 0.4, 0, 1)
        spot, yaw = path((cycle // 1 + (1 - np.cos(np.pi * share)) / 2 + 0.3 - phase) * 2 * STEP_S, turn)
        ankle = spot + about(Y, yaw) @ X * 0.09 * out + np.outer(ANKLE + 0.1 * np.sin(np.pi * share) ** 2, Y)
        thigh, shin = _leg(at["hips"] + body @ X * 0.09 * out, ankle, about(Y, yaw) @ X)
        arm = chest @ about(X, 0.5 * out * swing) @ about(Z, -1.3 * out)
        forearm = arm @ about(Y, -0.7 * out)
        own = chest, arm, forearm, forearm, thigh, shin, about(Y, yaw), about(Y, yaw)
        turned |= {f"{side}_{joint}": rotation for joint, rotation in zip(LEFT, own, strict=True)}
        down[side] = share == 0
    at["hips"] -= floor * on_the_spot
    for joint, (parent, offset) in list(BONES.items())[1:]:
        at[joint] = at[parent] + turned[parent] @ offset
    return at, turned, down


def tumble(axis, turns, leap=0.0):
    """The walk's first pose, turned about an axis as a whole: on the left foot's ball, or else in a leap so high."""
    at, turned, _ = perform()
    share = (1 - np.cos(np.pi * np.clip(np.arange(-4, 41) / 36, 0, 1))) / 2
    spin, pivot = about(axis, 2 * np.pi * turns * share), at["hips" if leap else "left_ball"][0]
    lift = np.outer(leap * np.sin(np.pi * share) ** 0.8, Y)
    moved = {joint: pivot + spin @ (path[0] - pivot) + lift for joint, path in at.items()}
    return moved, {joint: spin @ own[0] for joint, own in turned.items()}, None


def _leg(hip, ankle, left):
    span = np.linalg.norm(ankle - hip, axis=1)
    up = (hip - ankle) / span[:, None]
    ahead = np.cross(left, up) / np.linalg.norm(np.cross(left, up), axis=1)[:, None]
    line = np.stack([np.cross(up, ahead), up, ahead], axis=-1)
    at_hip, at_ankle = (
        np.arccos((a * a + span**2 - b * b) / (2 * a * span)) for a, b in ((THIGH, SHIN), (SHIN, THIGH))
    )
    return line @ about(X, -at_hip), line @ about(X, at_ankle)


def _parents(one_root):
    hung = {"head", *(f"{side}_{joint}" for side in SIDES for joint in ("shoulder", "hip"))} if one_root else ()
    return {joint: "hips" if joint in hung else parent for joint, (parent, _) in BONES.items()}


def _rest(joint):
    parent, offset = BONES[joint]
    return np.array(offset) + (_rest(parent) if parent else Y * (THIGH + SHIN + ANKLE))


def _locals(motion, parents):
    at, turned, _ = motion
    return {
        joint: (np.vecmat(at[joint] - at[parent], turned[parent]), turned[parent].swapaxes(1, 2) @ turned[joint])
        if parent
        else (at[joint], turned[joint])
        for joint, parent in parents.items()
    }


def bvh(motion, convention="mixamo", *, one_root=False, only_positions=False, world=np.eye(3)):  # noqa: B008
    """`world` turns the whole motion, but not the rest pose."""
    names, parents, lines, columns = names_in(convention), _parents(one_root), ["HIERARCHY"], []
    at = {joint: own @ world.T for joint, own in motion[0].items()}
    turned = {joint: own * 0 + np.eye(3) if only_positions else world @ own for joint, own in motion[1].items()}
    local = _locals((at, turned, None), parents)

    def write(joint):
        parent, (shift, turn) = parents[joint], local[joint]
        offset = 100 * (_rest(joint) - _rest(parent)) if parent else np.zeros(3)
        lines.extend([f"{'JOINT' if parent else 'ROOT'} {names[joint]}", "{", "OFFSET {} {} {}".format(*offset)])
        lines.append("CHANNELS 6 Xposition Yposition Zposition Yrotation Xrotation Zrotation")
        y, z = np.arctan2(turn[:, 0, 2], turn[:, 2, 2]), np.arctan2(turn[:, 1, 0], turn[:, 1, 1])
        columns.extend([*100 * shift.T, *np.degrees([y, np.arcsin(np.clip(-turn[:, 1, 2], -1, 1)), z])])
        for child in (child for child in parents if parents[child] == joint):
            write(child)
        side, _, kind = joint.rpartition("_")
        if kind in TIPS and not only_positions:
            lines.extend(["End Site", "{", "OFFSET {} {} {}".format(*100 * SIDES[side or "left"] * TIPS[kind]), "}"])
        lines.append("}")

    write("hips")
    lines += ["MOTION", f"Frames: {len(columns[0])}", f"Frame Time: {FRAME_S:.7f}"]
    return "\n".join(lines + [" ".join(f"{value:.3f}" for value in row) for row in zip(*columns, strict=True)]).encode()


def gltf(motions, convention="rigify", buffer=None):
    """A .gltf with these animations by name, and its buffer, which is inside it unless that is given a file's name."""
    names, parents, order, blob = names_in(convention), _parents(False), list(BONES), bytearray()
    tree = {"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "accessors": [], "bufferViews": []}
    tree["nodes"] = [
        {"name": names[joint], "translation": list(_rest(joint) - (_rest(parent) if parent else 0))}
        | {"children": [order.index(child) for child in order if parents[child] == joint]}
        for joint, parent in parents.items()
    ]

    def accessor(values, kind):
        tree["bufferViews"].append({"buffer": 0, "byteOffset": len(blob), "byteLength": 4 * values.size})
        blob.extend(values.astype("<f4").tobytes())
        own = {"bufferView": len(tree["accessors"]), "componentType": 5126, "count": len(values), "type": kind}
        tree["accessors"].append(own)
        return own["bufferView"]

    def animation(name, motion):
        local = _locals(motion, parents)
        times = accessor(np.arange(len(local["hips"][0])) * FRAME_S, "SCALAR")
        tracks = [(node, "rotation", accessor(_quaternions(local[own][1]), "VEC4")) for node, own in enumerate(order)]
        tracks.append((0, "translation", accessor(local["hips"][0], "VEC3")))
        channels = [{"sampler": at, "target": {"node": own[0], "path": own[1]}} for at, own in enumerate(tracks)]
        return {"name": name, "channels": channels, "samplers": [{"input": times, "output": own[2]} for own in tracks]}

    tree["animations"] = [animation(name, motion) for name, motion in motions.items()]
    inside = f"data:application/octet-stream;base64,{base64.b64encode(blob).decode()}"
    tree["buffers"] = [{"byteLength": len(blob), "uri": buffer or inside}]
    return json.dumps(tree).encode(), bytes(blob)


def _quaternions(turns):
    """Each is the leading eigenvector of Davenport's matrix, which holds for half turns too."""
    trace, skew = np.trace(turns, axis1=1, axis2=2), (turns - turns.swapaxes(1, 2))[:, (2, 0, 1), (1, 2, 0)]
    matrix = np.zeros((len(turns), 4, 4))
    matrix[:, :3, :3] = turns + turns.swapaxes(1, 2) - trace[:, None, None] * np.eye(3)
    matrix[:, 3, :3], matrix[:, :3, 3], matrix[:, 3, 3] = skew, skew, trace
    return np.linalg.eigh(matrix)[1][..., -1]
