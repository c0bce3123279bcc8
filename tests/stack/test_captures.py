"""Captures and glTF animations on the stage, and as imported clips. The performer is made up, so all of it is known."""

import numpy as np
import pytest
from likeness import compare
from walker import FRAME_S, X, Y, Z, bvh, gltf, perform, tumble

import stickstage
from stickstage import InputError

MOTIONS = {
    "round": perform(),
    "straight": perform(0),
    "spin": tumble(Y, 2.25),
    "somersault": tumble(X, 1, leap=0.7),
    "cartwheel": tumble(Z, 1, leap=0.7),
}
END = 300  # the tick at which the walks do


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("captures")
    (folder / "round.bvh").write_bytes(bvh(MOTIONS["round"], "unreal", one_root=True))
    library, buffer = gltf(MOTIONS | {"spot": perform(0, on_the_spot=True)}, buffer="numbers/all.bin")
    (folder / "all.gltf").write_bytes(library)
    (folder / "numbers").mkdir()
    (folder / "numbers/all.bin").write_bytes(buffer)
    return folder


@pytest.fixture(scope="module")
def take(play, folder):
    def animation(name, **more):
        return {"do": {"play": {"clip": str(folder / "all.gltf"), "name": name, **more}}}

    stickstage.import_clip(folder / "round.bvh", folder / "round.yaml")
    capture = {"do": {"play": str(folder / "round.bvh")}}
    actors = {
        "stick": capture,
        "child": capture | {"figure": "child", "height": 0.9, "facing": "left"},
        "heavy": animation("round") | {"figure": "heavy", "height": 2.6, "yaw": 40},
        "imported": {"do": {"play": str(folder / "round.yaml")}},
        "front": animation("straight") | {"facing": "forward"},
        "viewed": animation("spin", view="front"),
        "spot": animation("spot"),
        "held": animation("straight", in_place=True),
        **{name: animation(name) for name in ("spin", "somersault", "cartwheel")},
    }
    return play({"actors": {name: own | {"at": 10 * index} for index, (name, own) in enumerate(actors.items())}})


def likeness(take, actor, motion):
    paths = MOTIONS[motion][0]
    return compare(take[actor], np.arange(len(paths["hips"])) * FRAME_S, paths)


@pytest.mark.rotating
@pytest.mark.parametrize("actor", ["stick", "child", "heavy", "imported"])
def test_any_figure_follows_a_walk_on_planted_feet(take, actor):
    found = likeness(take, actor, "round")
    assert found.worst_limb < 6
    assert found.trunk < 4
    assert found.planted_share > 0.9
    assert max(found.slide, found.hover, found.sink) < 1
    assert [fault for fault in take.faults if fault.startswith(actor)] == []


def test_one_who_turns_round_walks_back_forwards_and_stays_where_that_ends(take):
    stick = take["stick"]
    assert stick.yaw[[0, END, -1]] == pytest.approx([90, -90, -90], abs=3)
    assert stick.hip[END, 0] < stick.hip[END - 30, 0] - 0.3
    assert (stick.left_toe - stick.left_heel)[END, 0] < -0.1
    assert stick.depth[-1] == pytest.approx(2 * 0.9 * 2 / np.pi, rel=0.1)  # across the half circle
    assert stick.at("hip")[-1] == pytest.approx(stick.at("hip")[END], abs=0.1)


def test_a_walk_from_the_front_comes_nearer_and_is_not_bow_legged(take):
    front = take["front"]
    assert front.at("hip")[END // 2, 2] > 2
    for side in ("left", "right"):
        assert np.abs(front.at(f"{side}_knee") - front.at(f"{side}_hip"))[: END // 2, 0].max() < 0.02


@pytest.mark.parametrize("motion", ["spin", "somersault", "cartwheel"])
def test_whole_turns_about_any_axis_are_kept(take, motion):
    found = likeness(take, motion, motion)
    assert max(found.limbs, found.trunk) < 5
    assert found.sink < 1


def test_a_spin_is_on_one_spot_and_leaves_the_actor_turned(take):
    assert np.unwrap(take["spin"].yaw, period=360)[-1] == pytest.approx(90 + 2.25 * 360)
    assert np.ptp(take["spin"].at("left_ball")[:88], axis=0).max() < 0.03


def test_a_view_turns_the_actor_first(take):
    assert np.unwrap(take["viewed"].yaw, period=360)[-1] == pytest.approx(2.25 * 360)


def test_a_walk_on_the_spot_travels_unless_it_is_held(take):
    assert take["spot"].hip[END, 0] - take["spot"].hip[0, 0] == pytest.approx(4.5, rel=0.1)
    assert np.ptp(take["held"].hip[:, 0]) < 0.1 < 0.4 < np.ptp(take["held"].left_ankle[:, 0])


def test_a_missing_name_is_refused_where_the_scene_plays_it(play, folder):
    with pytest.raises(InputError, match=r"actors.ann.do.*all.gltf.*give the name of one: round, straight"):
        play({"actors": {"ann": {"do": {"play": str(folder / "all.gltf")}}}})
