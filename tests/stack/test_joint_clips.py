"""Clips that key joints and chains, played by creatures, by figures with no legs, and by a person with a tail."""

import io
import json

import motion_rules
import msgspec
import numpy as np
import pytest
from own_creatures import write_figures
from PIL import Image

import stickstage
from stickstage.clients.python.clip_preview import Preview, preview_on
from stickstage.clients.python.stack.warm import WarmStack
from stickstage.formats.figure.skeletons import built_in_skeleton
from stickstage.kinematics.skeleton import BONE_NAMES

HELD = 45  # a tick at which each of these is held
CLIPS = {
    "swish": ("chains: {tail: {sway: 0}}", "chains: {tail: {sway: 50}}"),
    "tail_up": ("chains: {tail: {toward: rest}}", "chains: {tail: {toward: [0, 1]}}"),
    "dip": ("chest: 1", "chest: 0.6"),
    "flop": ("hip: [0, 1]", "hip: [0, 0]"),
    "paw": ("chains: {left_foreleg: {at: [0, 0]}}", "chains: {left_foreleg: {at: [0.3, 0.3]}}"),
    "buck": (
        "chains: {right_hind_leg: {free: 0, toward: rest}}",
        "chains: {right_hind_leg: {free: 1, toward: [-1, 0]}}",
    ),
    "nose_down": ("reach: {ground: 0}", "reach: {ground: 1}"),
    "peer": ("joints: {joint_2: 0}", "joints: {joint_2: -40}"),
    "tail_tip": ("joints: {tail_end: 0}", "joints: {tail_end: 60}"),
}
CASES = {
    "swisher": ("dog", "swish"),
    "left_swisher": ("dog", {"swish": {"hand": "left"}}),
    "mild_swisher": ("dog", {"swish": {"strength": 0.5}}),
    "dog_tail": ("dog", "tail_up"),
    "horse_tail": ("horse", "tail_up"),
    "dog_bow": ("dog", "dip"),
    "goat_bow": ("goat", "dip"),
    "flopper": ("horse", "flop"),
    "pawer": ("hexapod", "paw"),
    "kicker": ("horse", "buck"),
    "sniffer": ("tabby", "nose_down"),
    "lamp": ("lamp", "peer"),
    "snake": ("snake", "peer"),
    "tailed": ("tailed", "tail_tip"),
}


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("joint_clips")
    for name, (rest, held) in CLIPS.items():
        keys = f"[{{time: 0, {rest}}}, {{time: 0.5, {held}}}, {{time: 1, like: 0.5}}, {{time: 1.5, like: 0}}]"
        (folder / f"{name}.yaml").write_text(f"version: 2\nkeys: {keys}")
    person = msgspec.to_builtins(built_in_skeleton("person")) | {"name": "tailed"}
    person["joints"] |= {"tail_middle": {"parent": "hip", "at": [0, 0.5, -0.15]}}
    person["joints"] |= {"tail_end": {"parent": "tail_middle", "at": [0, 0.5, -0.3]}}
    parts = {key: {"shapes": [{"width": 10, "points": [[0, 0], [0, 50]]}]} for key in BONE_NAMES}
    (folder / "tailed.stk").write_text(json.dumps({"version": 2, "skeleton": person, "parts": parts}))
    figures = write_figures(folder) | {"tailed": str(folder / "tailed.stk")}
    return figures, {name: str(folder / f"{name}.yaml") for name in CLIPS}


@pytest.fixture(scope="module")
def take(play, files):
    figures, gestures = files
    actors = {
        name: {"figure": figures.get(figure, figure), "at": 5 * index, "facing": "right", "do": action}
        for index, (name, (figure, action)) in enumerate(CASES.items())
    }
    walk = {"walk_to": {"target": -18, "speed": 0.7}}
    actors["walker"] = {"figure": "dog", "at": -20, "facing": "right", "do": {"together": [walk, "swish"]}}
    actors["cut_short"] = {"figure": "horse", "at": -30, "facing": "right", "do": "buck"}
    rules = [{"when": {"time": 0.7}, "do": {"cut_short": {"wait": 2}}}]
    return play({"gestures": gestures, "actors": actors, "rules": rules, "duration": 2.2})


def soles(track):
    return track.body[:, track.rows(joint for sole in track.skeleton["soles"] for joint in sole)]


def direction(track, start, end, tick=HELD):
    bone = (track.at(end) - track.at(start))[tick]
    return bone / np.linalg.norm(bone)


def aside(track):
    """How far the tail's tip is to the left of its base."""
    return (track.at("tail_base") - track.at("tail_end"))[HELD, 2]


def test_every_one_keeps_the_rules_of_motion_even_when_it_is_cut_short(take):
    assert take.warnings == []
    assert {name: faults for name, track in take.tracks.items() if (faults := motion_rules.faults(track))} == {}


def test_side_and_strength_apply_to_a_chain(take):
    usual, left, mild = (aside(take[name]) for name in ("swisher", "left_swisher", "mild_swisher"))
    assert usual > 0.1
    assert (left, mild) == pytest.approx((-usual, usual / 2), abs=0.04)


def test_a_chain_is_turned_over_a_walk(take):
    assert take["walker"].motion[HELD] == "walking"
    assert aside(take["walker"]) > 0.07


@pytest.mark.parametrize("name", ["dog_tail", "horse_tail"])
def test_toward_points_a_chain_whatever_its_rest(take, name):
    assert direction(take[name], "tail_base", "tail_end")[1] > 0.99


@pytest.mark.parametrize(("name", "withers"), [("dog_bow", "withers"), ("goat_bow", "back_1")])
def test_the_chest_comes_down_by_its_share_on_any_build_over_planted_feet(take, name, withers):
    track = take[name]
    assert track.at(withers)[HELD, 1] == pytest.approx(0.6 * track.at(withers)[0, 1], abs=0.03)
    assert track.hip[HELD, 1] == pytest.approx(track.hip[0, 1], abs=0.01)
    assert np.ptp(soles(track), axis=0).max() < 0.002


def test_a_trunk_that_is_keyed_into_the_ground_lies_on_it(take):
    assert 0.1 < take["flopper"].hip[HELD, 1] < 0.4


def test_one_foot_is_placed_and_the_others_stay(take):
    feet, leg = soles(take["pawer"]), take["pawer"].hip[0, 1]
    assert feet[HELD, 0] - feet[0, 0] == pytest.approx((0.3 * leg, 0.3 * leg, 0), abs=0.02)
    assert np.ptp(feet[:, 1:], axis=0).max() < 0.002
    assert take["pawer"].motion[HELD] == "posed"


def test_a_free_leg_leaves_the_ground(take):
    assert direction(take["kicker"], "right_hip", "right_hind_foot")[0] < -0.99


def test_the_mouth_reaches_the_ground(take):
    assert take["sniffer"].jaw[HELD, 1] < 0.03


@pytest.mark.parametrize("name", ["lamp", "snake"])
def test_a_figure_with_no_legs_is_posed_by_its_joints(take, name):
    def bend(tick):
        before, own = (direction(take[name], *bone, tick) for bone in (("joint_0", "joint_1"), ("joint_1", "joint_2")))
        return np.degrees(np.arctan2(before[1], before[0]) - np.arctan2(own[1], own[0]))

    assert bend(HELD) - bend(0) == pytest.approx(-40, abs=3)


def test_a_persons_own_joint_is_turned(take):
    assert np.degrees(np.arcsin(direction(take["tailed"], "tail_middle", "tail_end")[1])) == pytest.approx(60, abs=5)


@pytest.mark.rotating
def test_a_joint_that_the_figure_lacks_is_an_error_at_check(files):
    checked = stickstage.check({"actors": {"rex": {"figure": "dog", "do": {"play": files[1]["peer"]}}}})
    assert not checked.ok
    assert 'peer.yaml:2: keys[0].joints.joint_2: for rex, unknown joint "joint_2"' in checked.findings[0].text


@pytest.mark.rotating
def test_a_preview_has_the_path_of_a_creatures_tail(files):
    with WarmStack() as stack:
        png = preview_on(stack, Preview(files[1]["tail_up"], figure="horse", yaws=[90], skins=2))
    pixels = np.asarray(Image.open(io.BytesIO(png)).convert("RGB"))[40:]
    rows, _ = (pixels == (0xD6, 0x33, 0x2B)).all(axis=2).nonzero()
    assert np.ptp(rows) > 0.3 * len(pixels)
