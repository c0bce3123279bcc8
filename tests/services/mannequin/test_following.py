"""A skin is where the body is. The skin's joints come from its keypoints, and the body's from the trace."""

import json

import numpy as np
import pytest
import takes
from PIL import Image
from shares import share_of

from stickstage.clients.python.exporting import Framing, export_on, open_either
from stickstage.clients.python.films import render_on
from stickstage.clients.python.stack.warm import WarmStack
from stickstage.formats.keypoints.points import BODY_POINTS
from stickstage.formats.motion.pose_presets import pose_presets
from stickstage.formats.studio.names import HAND_SHAPES, POSE_PRESETS
from stickstage.formats.studio.reading import read_studio
from stickstage.protocol.columns import HandShape
from stickstage.services.mannequin.solving import solve
from stickstage.services.mannequin.stage.stances import stance_of

FIGURES = ["mannequin/male-heavy", "mannequin/female-athletic", "human/02"]
LIMB_JOINTS = {
    part + side[0].upper(): f"{side}_{part}"
    for part in ("shoulder", "elbow", "wrist", "hip", "knee", "ankle")
    for side in ("left", "right")
}
PX_PER_M = 100
TIPS = [4, 8, 12, 16, 20]  # among a hand's points


@pytest.fixture(scope="module")
def stack(human):
    with WarmStack() as stack:
        yield stack


def scene(seconds, **actors):
    picture = {"size": [800, 400], "background": "transparent", "camera": {"fixed": [-4, 4]}}
    return picture | {"fps": 60, "duration": seconds, "actors": actors}


def keypoints(stack, source, folder, **framing):
    """By name: (frame, the body's 18 and then each hand's 21, xy), in metres with y up."""
    found = {}
    for file in export_on(stack, open_either(source), folder / "out", "openpose", Framing.of(**framing), images=False):
        for own in json.loads(file.read_text())["people"]:
            flat = [number for key in ("pose", "hand_left", "hand_right") for number in own[f"{key}_keypoints_2d"]]
            found.setdefault(own["name"], []).append(np.reshape(flat, (-1, 3))[:, :2] * (1, -1) / PX_PER_M)
    return {name: np.array(own) for name, own in found.items()}


def traced(stack, source):
    with stack.using() as services:
        return takes.record(services, source)


@pytest.mark.parametrize("figure", share_of(FIGURES, 1))
def test_its_limbs_are_the_bodys_whatever_it_does(stack, tmp_path, figure):
    busy = scene(
        3,
        walker={"figure": figure, "at": -3, "do": [{"run_to": -1.5}, "wave"]},
        bender={"figure": figure, "at": -0.5, "yaw": 140, "do": "toe_touch"},
        faller={"figure": figure, "at": 1, "yaw": 20, "height": 1.4, "do": {"ragdoll": {"push": [1, 1]}}},
    )
    take, found = traced(stack, busy), keypoints(stack, busy, tmp_path)
    for name, points in found.items():
        skin = points[:, [BODY_POINTS.index(point) for point in LIMB_JOINTS]]
        body = np.stack([take[name].at(joint)[: len(skin), :2] for joint in LIMB_JOINTS.values()], axis=1)
        apart = skin - body
        assert np.abs(apart - np.median(apart, axis=(0, 1))).max() < 0.005, name


@pytest.mark.rotating
@pytest.mark.parametrize("figure", FIGURES)
def test_its_soles_stay_on_the_ground_through_a_walk(stack, tmp_path, figure):
    walk = scene(1.6, ann={"figure": figure, "at": -1, "color": "red", "do": {"walk_to": 2}})
    walk |= {"fps": 10, "size": [1600, 800]}
    render_on(stack.playing(walk), tmp_path / "f%02d.png")
    lowest = []
    for file in sorted(tmp_path.glob("f*.png")):
        with Image.open(file) as picture:
            lowest.append(np.flatnonzero((np.array(picture)[..., 3] > 250).any(axis=1))[-1])
    assert np.ptp(lowest) / (2 * PX_PER_M) <= 0.01


@pytest.mark.rotating
@pytest.mark.parametrize("figure", FIGURES[1:])
def test_fingers_take_each_shape_without_a_jump(stack, tmp_path, figure):
    names = [shape.name.lower() for shape in HandShape]
    assert names == [name.replace("-", "_") for name in HAND_SHAPES]
    keys = [
        {"time": 1 + at / 2, "left_hand": [0.7, 0.3], "shapes": {"left_hand": name}} for at, name in enumerate(names)
    ]
    (tmp_path / "signs.json").write_text(json.dumps({"keys": [*keys, {"time": 6, "like": 1}]}))
    signing = scene(5.5, ann={"figure": figure, "yaw": 0, "do": {"play": "signs.json"}})
    (tmp_path / "scene.json").write_text(json.dumps(signing))
    hand = keypoints(stack, tmp_path / "scene.json", tmp_path)["ann"][60:, 18:39]
    reach = np.linalg.norm(hand[:, TIPS] - hand[:, :1], axis=2)
    held = dict(zip(names, reach[25::30], strict=True))
    straight = {name: (own[1:] > 0.9 * held["flat"][1:]).tolist() for name, own in held.items()}
    assert straight["fist"] == straight["thumbs_up"] == [False] * 4
    assert straight["point"] == [True, False, False, False]
    assert straight["peace"] == [True, True, False, False]
    assert len({own.round(2).tobytes() for own in (hand[:, TIPS] - hand[:, :1])[25::30]}) == len(names)
    assert np.abs(np.diff(reach, axis=0)).max() < 0.4 * np.ptp(reach[:, 2])


@pytest.mark.long
def test_hands_lie_on_the_ground_and_on_the_face_and_not_in_them(stack, tmp_path):
    touching = scene(
        3, low={"figure": FIGURES[1], "at": -2, "do": "plank"}, high={"figure": FIGURES[1], "at": 2, "do": "facepalm"}
    )
    found = keypoints(stack, touching, tmp_path)
    ground = found["low"][0, BODY_POINTS.index("ankleL"), 1] - traced(stack, touching)["low"].at("left_ankle")[0, 1]
    above = found["low"][-1, 18:, 1] - ground
    assert above.min() > -0.012
    assert above.max() < 0.06
    ear, hands = found["high"][:, BODY_POINTS.index("earR"), None], found["high"][:, 18:]
    fingers = np.delete(hands, np.r_[1:5, 22:26], axis=1)  # a thumb may lie along the cheek
    assert np.linalg.norm(fingers - ear, axis=2).min() > 0.06


@pytest.mark.long
def test_a_hand_that_slips_on_and_off_the_head_does_not_snap(stack, tmp_path):
    names = ("phone", "facepalm", "scratch_head")
    actors = {name: {"figure": FIGURES[1], "at": 2 * at - 2, "yaw": 70, "do": name} for at, name in enumerate(names)}
    for name, points in keypoints(stack, scene(3.5, **actors), tmp_path).items():
        hands = points[:, 18:].reshape(len(points), 2, -1, 2)
        knuckles = hands[:, :, [5, 17]] - hands[:, :, :1]
        assert np.linalg.norm(np.diff(knuckles, axis=0), axis=-1).max() < 0.04, name


def test_the_library_has_the_presets_as_the_studio_solves_them():
    """If this fails, run scripts/bake-poses."""
    assert pose_presets() == {name: stance_of(name) for name in POSE_PRESETS}


def test_a_preset_on_the_stage_is_the_studios(stack):
    figure = {"figure": "mannequin/androgynous", "height": 1.7, "yaw": 0}
    actors = {name: figure | {"at": 3 * at, "do": {"pose": name}} for at, name in enumerate(POSE_PRESETS)}
    take = traced(stack, {"duration": 1, "actors": actors})
    for name, actor in actors.items():
        [studio] = solve(read_studio({"figures": [{"params": "androgynous", "pose": name}]})).figures
        for side, word in (("L", "left"), ("R", "right")):
            for joint in ("ankle", "heel", "wrist"):
                miss = take[name].at(f"{word}_{joint}")[-1] - (actor["at"], 0, 0) - studio.posed.at(joint + side)
                assert np.linalg.norm(miss) < 0.035, (name, word, joint)


@pytest.mark.rotating
@pytest.mark.parametrize("figure", ["stick", "heavy", "human"])
def test_both_feet_touch_the_ground_in_every_preset_and_it_is_mirrored(stack, figure):
    def posing(way):
        own = {"figure": figure, "yaw": 90 * way}
        actors = {name: own | {"at": 3 * at * way, "do": {"pose": name}} for at, name in enumerate(POSE_PRESETS)}
        return traced(stack, {"duration": 1, "actors": actors})

    right, left = posing(1), posing(-1)
    for name in POSE_PRESETS:
        for side in ("left", "right"):
            lowest = min(right[name].at(f"{side}_{point}")[-1, 1] for point in ("heel", "ball", "toe"))
            assert lowest == pytest.approx(0, abs=0.012), (name, side)
        assert np.sort(left[name].body[-1, :, 0]) == pytest.approx(np.sort(-right[name].body[-1, :, 0]), abs=0.002)
