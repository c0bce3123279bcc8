"""Creatures as ragdolls: their masses and limits, their falls, what strikes them, and their getting up."""

import io
import json

import motion_rules
import numpy as np
import pytest
from live import kill, up
from msgspec.structs import replace
from own_creatures import HEIGHTS, seeded_falls, write_figures
from shares import share_of
from shell import Shell

import stickstage
from stickstage.formats.figure.skeletons import built_in_skeleton
from stickstage.kinematics import balance
from stickstage.kinematics.body.flesh import mass_shares, weight_of
from stickstage.kinematics.body.layout import Layout
from stickstage.kinematics.compiling.records import blanks
from stickstage.kinematics.creature.physique import Physique, measure
from stickstage.services.ragdoll.creatures.limits import BEND, joint_limits

FIGURES = ("dog", "tabby", "horse", "bird", "spider", "hexapod", "goat", "lamp", "snake")


@pytest.fixture(scope="module")
def figures(tmp_path_factory):
    return {name: name for name in FIGURES} | write_figures(tmp_path_factory.mktemp("figures"))


@pytest.fixture(scope="module")
def limp(play, figures):
    actors = {
        name: {"figure": own, "at": 6 * index, "do": "ragdoll"} for index, (name, own) in enumerate(figures.items())
    }
    return play({"actors": {name: actor | {"facing": "left"} for name, actor in actors.items()}})


def last_lying(track):
    return np.flatnonzero(track.state == "ragdoll")[-1]


def with_joint(skeleton, name, **fields):
    return replace(skeleton, joints=skeleton.joints | {name: replace(skeleton.joints[name], **fields)})


def bend_limits(skeleton):
    layout, physique = Layout(skeleton), blanks(Physique)[0]
    measure(physique, layout)
    return dict(zip(skeleton.joints, np.degrees(joint_limits(layout, physique)[:, BEND]).tolist(), strict=True))


@pytest.mark.parametrize(("name", "least", "most"), [("dog", 10, 35), ("horse", 250, 700), ("bird", 0.1, 1)])
def test_its_weight_follows_from_its_skeleton_and_its_height(name, least, most):
    assert least < weight_of(Layout(built_in_skeleton(name)), HEIGHTS[name]) < most


def test_a_mass_or_a_limit_that_the_skeleton_gives_is_kept():
    skeleton = with_joint(built_in_skeleton("dog"), "head", mass=0.3, bend=(-5, 10))
    shares = mass_shares(layout := Layout(skeleton))
    assert (shares[layout.rows["head"]], shares.sum()) == pytest.approx((0.3, 1))
    assert bend_limits(skeleton)["head"] == pytest.approx([-5, 10])


def test_each_joint_of_a_leg_folds_only_its_own_way():
    limits = bend_limits(built_in_skeleton("horse"))
    assert limits["left_wrist"][0] < -90 < 0 < limits["left_wrist"][1] < 30  # the bone below the elbow swings forward
    assert -10 < limits["left_forefoot"][0] < 0 < 90 < limits["left_forefoot"][1]
    assert limits["left_shoulder"] == [0, 0]


def test_more_legs_and_more_size_make_it_steadier():
    bird, dog, horse = (balance.creatures_steadiness(*own, 0.0) for own in ((2, 0.12), (4, 0.43), (4, 1.4)))
    assert bird < 0 < dog < horse


@pytest.mark.parametrize("name", FIGURES)
def test_it_falls_comes_to_rest_and_stands_as_it_stood(limp, name):
    track = limp[name]
    assert (track.spells("state"), motion_rules.faults(track)) == (["ragdoll", "recovering", "animated"], [])
    assert last_lying(track) < 240
    assert track.hip[-1, 1] == pytest.approx(track.hip[0, 1], abs=0.02)


@pytest.mark.parametrize("name", ["dog", "tabby", "horse"])
def test_one_on_four_legs_lies_on_its_side_and_raises_its_chest_before_its_hips(limp, name):
    track, lying = limp[name], last_lying(limp[name])
    across = (track.at("left_hip") - track.at("right_hip"))[lying]
    assert abs(across[1]) > 0.8 * np.linalg.norm(across)
    assert track.body[lying, track.rows(["hip", "withers", "head"]), 1].max() < 0.3 * track.height[0]
    half_up = [(path[lying:, 1] > 0.65 * path[0, 1]).argmax() for path in (track.withers, track.hip)]
    assert half_up[0] < half_up[1]


@pytest.mark.rotating
def test_pushes_and_props_stagger_or_fell_it_by_its_weight(play):
    def box_at(x, y, size, speed):
        return {"type": "box", "size": size, "at": [x - 1.6, y], "loose": True, "velocity": [speed, 1]}

    actors = {
        "nudged": {"figure": "dog", "at": 0, "do": {"stumble": [0.9, 0]}},
        "shoved": {"figure": "horse", "at": 20, "do": {"stumble": [5, 0]}},
        "cat": {"figure": "tabby", "at": 40},
        "horse": {"figure": "horse", "at": 60},
        "straddler": {"figure": "horse", "at": 80, "yaw": 90},
        "kept_down": {"figure": "dog", "at": 100, "stay_down": True, "do": "ragdoll"},
        "dropped": {"figure": "dog", "at": [120, 8]},
        "dead": {"figure": "dog", "at": 140, "dead": True},
    }
    props = {"at_cat": box_at(40, 0.3, 0.4, 8), "at_horse": box_at(60, 1.4, 0.4, 8)}
    props["under"] = {"type": "ball", "size": 0.1, "at": [80.4, 0.7], "loose": True}
    take = play({"actors": {name: {"facing": "right"} | own for name, own in actors.items()}, "props": props})
    fell = {name for name, track in take.tracks.items() if "ragdoll" in track.state}
    assert fell == {"shoved", "cat", "kept_down", "dropped"}
    assert take.ticks("staggered", actor="nudged")
    assert take.ticks("collided", actor="horse", other="at_horse")
    assert not take.ticks("collided", actor="straddler")
    assert take["kept_down"].state[-1] == "ragdoll"
    assert take["dead"].body[..., 1].max() < 0.35
    assert {name: own for name in fell if (own := motion_rules.faults(take[name]))} == {}


@pytest.mark.parametrize("case", share_of([(seed, name) for seed in range(4) for name in HEIGHTS], 1))
def test_it_falls_and_gets_up_on_rough_ground_from_every_gait(play, figures, case):
    seed, name = case
    take = play(seeded_falls(10 * seed + list(HEIGHTS).index(name), figures[name], HEIGHTS[name]))
    for track in take.tracks.values():
        assert track.spells("state")[:4] == ["animated", "ragdoll", "recovering", "animated"]
    assert take.faults == []


@pytest.mark.long
def test_a_fall_repeats_to_the_bit_and_survives_the_killing_of_its_services(play, tmp_path):
    scene = seeded_falls(5, "dog", HEIGHTS["dog"]) | {"size": [96, 64]}
    assert play(scene).lines == play(scene).lines
    with Shell(tmp_path) as shell, up(shell, "--clock=manual", "--data=data") as stage:
        stage.load(scene)
        stage.play()
        seen = []
        for ticks, name in ((95, "ragdoll"), (15, "rig"), (100, "ragdoll"), (20, "rig")):
            stage.step(ticks)
            kill(stage, name)
            seen.append(stage.frame())
        stage.step(300)
        seen.append(stage.frame())
    assert {actor["state"] for actor in seen[0]["actors"].values()} == {"ragdoll"}
    assert {actor["state"] for actor in seen[-1]["actors"].values()} == {"animated"}
    stickstage.replay(shell.folder / "data", trace := io.BytesIO())
    again = [json.loads(line) for line in trace.getvalue().splitlines()[1:]]
    assert [again[frame["tick"]]["actors"] for frame in seen] == [frame["actors"] for frame in seen]
