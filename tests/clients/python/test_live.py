"""The Python client against a live stage. Most tests share one, whose clock they step."""

import asyncio
import queue
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from live import free_ports
from PIL import Image
from shell import PATIENCE_S, Shell, read_video
from walker import Y, gltf, tumble

import stickstage
from stickstage import ActionFailed, InputError, StageTimeout, StickstageError

EXAMPLES = Path(__file__).parents[3] / "examples"


@pytest.fixture(scope="module")
def launched():
    with stickstage.launch(clock="manual", timeout=PATIENCE_S) as stage:
        yield stage


@pytest.fixture
def stage(launched):
    launched.load({"size": [160, 90], "terrain": [{"ground": [[-20, 0], [20, 0]]}]})
    return launched


def test_yaw_and_depth_are_spawned_updated_and_saved(stage):
    def stands():
        return round(ann.state()["yaw"]), pytest.approx(ann.state()["depth"], abs=0.02)

    ann = stage.spawn("ann", at=0, yaw=30, depth=2)
    assert stands() == (30, 2)
    ann.update(facing="left")
    assert stands() == (-90, 2)
    ann.update(yaw=150, depth=1)
    assert stage.request("save")["actors"]["ann"] == {"at": 0, "yaw": 150, "depth": 1}
    stage.play()
    ann.walk_to(1, depth=2)
    ann.turn(-40, head=20)
    stage.step(300)
    ann.update(height=1.5)
    assert stands() == (-40, 2)
    stage.step(60)
    assert stands() == (-40, 2)


def test_a_handle_ends_when_its_actions_do(stage):
    ann = stage.spawn("ann", at=-1)
    stage.play()
    walk = ann.do({"walk_to": 1}, {"face": "left"})
    stage.step(30)
    assert not walk.done
    stage.step(240)
    walk.wait()
    assert ann.state()["root"] == pytest.approx([1, 0], abs=0.02)
    assert ann.state()["facing"] == "left"


def test_waiting_raises_if_the_action_failed_or_was_cancelled(stage):
    ann = stage.spawn("ann")
    stage.play()
    lost, dropped, kept = ann.walk_to([0, 30]), ann.wait(60), ann.wait(0.1)
    dropped.cancel()
    stage.step(20)
    for handle, reason in ((lost, "unreachable"), (dropped, "cancelled")):
        with pytest.raises(ActionFailed, match=reason) as caught:
            handle.wait()
        assert caught.value.reason == reason
    kept.wait()


def test_an_action_aimed_at_an_actor_who_is_removed_fails(stage):
    ann, left = stage.spawn("ann", at=0), stage.spawn("left", at=9)
    stage.play()
    walk = ann.walk_to(left)
    stage.step(30)
    left.remove()
    stage.step(2)
    with pytest.raises(ActionFailed, match="target_gone"):
        walk.wait()
    assert stage.status().actors == ["ann"]


def test_now_interrupts_and_replace_drops(stage):
    ann = stage.spawn("ann")
    stage.play()
    ann.wait(5)
    stage.step(2)
    ann.speak("Hi", when="now")
    stage.step(2)
    assert [(entry.action, entry.status) for entry in ann.queue()] == [("speak", "running"), ("wait", "paused")]
    ann.jump(when="replace")
    assert [entry.action for entry in ann.queue()] == ["jump"]


def test_numpy_values_are_numbers(stage):
    ann = stage.spawn("ann", at=np.float32(1.5), height=np.int64(2))
    stage.play()
    ann.walk_to(np.array([2.0, 0.0]), speed=np.float16(1))
    ann.ragdoll(push=np.array([1, 2], np.int8))
    ann.wait(np.float64(0.5))
    assert stage.step(np.int32(3)) == 3
    assert [entry.action for entry in ann.queue()] == ["walk_to", "ragdoll", "wait"]
    assert ann.state()["height"] == 2


@pytest.mark.parametrize(
    ("call", "complaint"),
    [
        (lambda stage: stage.actor("anne"), 'did you mean "ann"'),
        (lambda stage: stage.spawn("ann"), "ann"),
        (lambda stage: stage.spawn("bob", colour="red"), 'did you mean "color"'),
        (lambda stage: stage.spawn("bob", at=float("nan")), "at"),
        (lambda stage: stage.spawn("bob", figure="robbot"), 'did you mean "robot"'),
        (lambda stage: stage.actor("ann").wlak_to(3), 'did you mean "walk_to"'),
        (lambda stage: stage.actor("ann").update(height=-1), "height"),
        (lambda stage: stage.wait_for("landd"), 'did you mean "landed"'),
        (lambda stage: stage.request("spwan"), 'did you mean "spawn"'),
        (lambda stage: stage.load({"actors": {"bob": {"at": 0, "do": "fly"}}}), "fly"),
        (lambda stage: stage.step(), "set the mode to play"),
    ],
)
def test_a_mistake_is_named_and_changes_nothing(stage, call, complaint):
    stage.spawn("ann")
    before = stage.frame(), stage.save()
    with pytest.raises(InputError, match=complaint):
        call(stage)
    assert (stage.frame(), stage.save()) == before


def test_an_actor_that_exists_can_be_kept(stage):
    stage.spawn("ann", at=2)
    assert stage.spawn("ann", at=5, if_exists="keep").state()["root"] == [2, 0]


def test_a_figure_file_is_uploaded_when_it_is_named(stage):
    plain = stage.spawn("plain", at=0).state()["joints"]
    assert stage.spawn("drawn", at=0, figure=EXAMPLES / "patchwork.stk").state()["joints"] != plain


def test_an_animation_is_uploaded_with_its_buffer_and_again_when_that_changes(stage, tmp_path):
    ann = stage.spawn("ann")
    stage.play()
    for turns, yaw in ((0.5, -90), (0.25, 0)):
        data, buffer = gltf({"Spin": tumble(Y, turns)}, buffer="spin.bin")
        if not (tmp_path / "spin.gltf").exists():
            (tmp_path / "spin.gltf").write_bytes(data)
        (tmp_path / "spin.bin").write_bytes(buffer)
        ann.play(tmp_path / "spin.gltf", name="Spin")
        stage.step(120)
        assert ann.state()["yaw"] == pytest.approx(yaw, abs=1)


def test_a_style_is_uploaded_and_again_when_it_changes(stage, tmp_path):
    ann, file = stage.spawn("ann", at=0), tmp_path / "mine.yaml"
    stage.play()
    for like, yaw in (("march", 90), ("backward", -90)):
        file.write_text(f"like: {like}")
        ann.walk_to(9, style=file, when="replace")
        stage.step(120)
        assert (Path(ann.state()["style"]).name, ann.state()["yaw"]) == ("mine.yaml", yaw)


def test_callbacks_get_their_events_in_order_and_may_use_the_stage(stage):
    ann, bob, heard = stage.spawn("ann"), stage.spawn("bob"), queue.Queue()
    stop = stage.on("state_changed", lambda event: heard.put((event["state"], ann.state()["height"])), actor="ann")
    stage.play()
    bob.ragdoll()
    ann.ragdoll(push=(2, 1))
    stage.step(480)
    assert [heard.get(timeout=PATIENCE_S) for _ in range(3)] == [
        (s, 1.8) for s in ("ragdoll", "recovering", "animated")
    ]
    stop()
    assert heard.empty()


def test_events_are_numbered_without_a_gap(stage):
    events = stage.events()
    stage.spawn("ann").speak("Hi", duration=0.1)
    stage.play()
    stage.step(12)
    heard = [next(events) for _ in range(5)]
    assert [event["event"] for event in heard] == ["spawned", "mode_changed", "action_started", "spoke", "action_done"]
    assert np.diff([event["seq"] for event in heard]).tolist() == [1] * 4


def test_frames_are_arrays_of_what_the_trace_says(stage):
    stage.spawn("ann", at=1).walk_to(3)
    stage.play()
    tick = stage.step(40)
    frame = next(frame for frame in stage.frames() if frame.tick == tick)
    assert frame.actors == ["ann"]
    assert frame.joints[0] == pytest.approx(np.array([*stage.frame()["actors"]["ann"]["joints"].values()]), abs=1e-6)


def test_a_screenshot_shows_the_stage_even_in_edit(stage, tmp_path):
    stage.spawn("ann", color="#ff0000")
    stage.screenshot(tmp_path / "now.png", size=(320, 240))
    with Image.open(tmp_path / "now.png") as picture:
        assert picture.size == (320, 240)
    assert (stage.picture(size=(320, 240))[..., :3] == (255, 0, 0)).all(axis=-1).sum() > 50


def test_a_recording_has_every_frame_that_was_played(stage, tmp_path):
    stage.spawn("ann").walk_to(3)
    stage.play()
    with stage.record(tmp_path / "take.mp4", fps=30):
        stage.step(120)
    frames = read_video(tmp_path / "take.mp4")[3]
    assert len(frames) == 60
    assert (frames[0] != frames[-1]).any()


@pytest.mark.parametrize(("cause", "kept"), [(KeyboardInterrupt, "take.mp4"), (ValueError, "take.unfinished.mp4")])
def test_a_recording_that_is_broken_off_keeps_the_take_so_far(stage, tmp_path, cause, kept):
    def record():
        with stage.record(tmp_path / "take.mp4", fps=10):
            stage.step(30)
            raise cause

    stage.play()
    with pytest.raises(cause):
        record()
    assert {file.name: len(read_video(file)[3]) for file in tmp_path.iterdir()} == {kept: 5}


def test_a_screenshot_does_not_replace_a_picture_that_the_stage_was_given(stage, tmp_path):
    Image.new("RGB", (8, 8), "wheat").save(sky := tmp_path / "sky.png")
    before = sky.read_bytes()
    stage.load({"background": str(sky)})
    with pytest.raises(InputError, match="a file that the command reads"):
        stage.screenshot(sky)
    assert sky.read_bytes() == before


@pytest.mark.rotating
@pytest.mark.parametrize("name", ["saved.yaml", "saved.json"])
def test_what_is_saved_loads_and_plays_the_same(stage, tmp_path, name):
    lines = ["We are #1, Bob: really", "1.10", "No", "null", "“So”", "*sigh*\nbye"]
    ann = stage.spawn("ann", at=-1, color="#2e6fb7", label="12:30")
    ann.set_marker("right_hand", (-0.6, 1.7))
    ann.do({"walk_to": 0.5}, *({"speak": {"text": line, "duration": 0.1}} for line in lines))
    stage.set_rules([{"when": {"event": "arrived"}, "do": {"ann": "jump"}}])

    def run():
        spoken = stage.events("spoke")
        stage.play()
        stage.step(300)
        return stage.frame()["actors"], [next(spoken)["text"] for _ in lines]

    stage.save(tmp_path / name)
    first = run()
    stage.load(tmp_path / name)
    assert run() == first
    assert first[1] == lines


def test_many_clients_share_a_stage(stage):
    def join(number):
        with stickstage.connect(stage.address, timeout=PATIENCE_S) as own:
            return [id for _ in range(5) for id in own.spawn(f"a{number}", if_exists="keep").wait(1).ids]

    with ThreadPoolExecutor(8) as threads:
        ids = [id for own in threads.map(join, range(8)) for id in own]
    assert len(set(ids)) == 40
    assert [len(actor.queue()) for actor in stage.actors()] == [5] * 8


def test_the_asyncio_twin(stage):
    async def direct():
        async with stickstage.connect_async(stage.address, timeout=PATIENCE_S) as own:
            ann = await own.spawn("ann", at=[0, 1])
            landings = await own.events("landed")
            await own.play()
            walk = await ann.walk_to(1)
            await asyncio.gather(walk.wait(), own.step(240))
            return (await anext(landings))["actor"], (await ann.state())["root"]

    assert asyncio.run(direct()) == ("ann", pytest.approx([1, 0], abs=0.02))


def test_waiting_on_a_clock_that_stands_still_is_an_error_and_not_a_hang(stage):
    stage.spawn("ann")
    with stickstage.connect(stage.address, timeout=2) as hasty, pytest.raises(StageTimeout, match=r"call play\(\)"):
        hasty.actor("ann").wait(1).wait()


def test_a_stage_that_is_not_there_is_a_timeout():
    with pytest.raises(StageTimeout, match="no stage has answered"):
        stickstage.connect(f"127.0.0.1:{free_ports()}", timeout=0.3)


def test_a_closed_client_says_so(stage):
    own = stickstage.connect(stage.address)
    own.close()
    with pytest.raises(StickstageError, match="closed"):
        own.status()


def test_the_client_loads_neither_physics_nor_opengl():
    source = (
        "import stickstage, sys; stickstage.launch, stickstage.render; print({'pymunk', 'moderngl'} & {*sys.modules})"
    )
    assert subprocess.check_output([sys.executable, "-c", source], text=True) == "set()\n"


@pytest.mark.rotating
def test_the_example_runs_in_real_time_and_leaves_nothing_behind(tmp_path):
    with Shell(tmp_path) as shell:
        done = shell.run(EXAMPLES / "drive.py", program=[sys.executable])
        assert done.stdout.splitlines()[:2] == ["bob is now ragdoll", "bob is now recovering"]
        assert len(read_video(shell.folder / "drive.mp4")[3]) > 150
