"""Edit, direct and play, and the clock."""

import pytest
from shell import PATIENCE_S, wait_until

import stickstage

SCENE = {
    "props": {"ball": {"type": "ball", "at": [-3, 1], "loose": True, "velocity": [6, 2]}},
    "actors": {"ann": {"at": 0, "do": [{"speak": "Hi"}, {"walk_to": 3}]}, "bob": {"at": 2, "figure": "robot"}},
    "script": [{"bob": {"ragdoll": {"push": [-3, 2]}}}],
    "rules": [{"when": {"time": 0.5}, "do": {"ann": {"wait": 30}}}],
}


@pytest.fixture(scope="module")
def launched():
    with stickstage.launch(clock="manual", timeout=PATIENCE_S) as stage:
        yield stage


@pytest.fixture
def stage(launched):
    launched.load(SCENE)
    return launched


def pose(stage):
    """To the bit, which a line of the trace is not."""
    frame = next(stage.frames())
    return [array.tobytes() for array in (frame.joints, frame.markers, frame.root, frame.state, frame.prop_poses)]


def test_an_edit_is_solved_before_it_is_acknowledged(stage):
    ann = stage.actor("ann")
    ann.set_marker("right_hand", (0.4, 1.7))
    assert ann.state()["joints"]["right_wrist"] == pytest.approx([0.4, 1.7], abs=0.005)
    ann.set_marker("torso", lean=30)
    joints = ann.state()["joints"]
    assert joints["neck"][0] - joints["hip"][0] == pytest.approx((joints["neck"][1] - joints["hip"][1]) / 3**0.5, 1e-3)


def test_edit_and_direct_are_one_frozen_world(stage):
    stage.actor("ann").set_marker("left_foot", (0.4, 0.4))
    before = pose(stage)
    for mode in ("direct", "direct", "edit", "edit"):
        stage.set_mode(mode)
        assert pose(stage) == before


@pytest.mark.rotating
@pytest.mark.parametrize("mode", ["edit", "direct"])
def test_leaving_play_brings_back_the_spawn_pose_and_playing_again_gives_the_same_run(stage, mode):
    ann = stage.actor("ann")
    ann.set_marker("right_hand", (0.4, 1.7))
    spawned, authored, picture = pose(stage), ann.queue(), stage.screenshot(size=(160, 90))

    def run():
        stage.play()
        return [(stage.step(20), stage.frame()) for _ in range(6)]

    first = run()
    ann.speak("Sent during play")
    assert stage.actor("bob").state()["state"] != "animated"
    assert any(entry.reactive for entry in ann.queue())
    stage.set_mode(mode)
    assert (pose(stage), ann.queue(), stage.screenshot(size=(160, 90))) == (spawned, authored, picture)
    assert run() == first


def test_play_starts_from_the_pose_as_edited(stage):
    bob = stage.spawn("cy", at=6)
    bob.set_marker("right_hand", (6.4, 1.7))
    stage.play()
    assert bob.state()["joints"]["right_wrist"] == pytest.approx([6.4, 1.7], abs=0.01)


def test_asking_for_play_again_does_not_restart_it(stage):
    stage.play()
    stage.step(30)
    stage.play()
    assert stage.status().tick == 30


def test_an_actor_spawned_during_play_stays_after_a_rewind(stage):
    stage.play()
    stage.spawn("cy", at=6).walk_to(9)
    stage.step(90)
    stage.edit()
    assert stage.actor("cy").state()["root"] == [6, 0]
    assert stage.actor("cy").queue() == []


def test_a_real_clock_can_be_paused_stepped_and_resumed():
    with stickstage.launch(timeout=PATIENCE_S) as stage:
        stage.play()
        wait_until(lambda: stage.status().tick > 5)
        with pytest.raises(stickstage.InputError, match="pause"):
            stage.step()
        stage.pause()
        tick = stage.status().tick
        assert stage.step(7) == tick + 7 == stage.status().tick
        stage.resume()
        wait_until(lambda: stage.status().tick > tick + 10)


def test_save_answers_typed_values_in_their_usual_spelling(stage):
    ball = {"Type": "ball", "loose": "yes"}
    stage.load({"Actors": {"ann": {"AT": "-4", "label": 7, "do": {"Walk To": "2.5"}}}, "props": {"ball": ball}})
    saved = stage.save()
    assert saved["actors"] == {"ann": {"at": -4, "label": "7", "do": [{"walk_to": {"target": 2.5}}]}}
    assert saved["props"] == {"ball": {"type": "ball", "loose": True}}


def test_a_refused_scene_comes_back_with_its_other_errors_and_their_lines(stage, tmp_path):
    (file := tmp_path / "a.yaml").write_text("fps: fast\nactors:\n  ann: {height: tall}\nscript:\n  - ann: wlak\n")
    with pytest.raises(stickstage.InputError) as caught:
        stage.load(file)
    assert [error.line for error in caught.value.each()] == [1, 3, 5]
