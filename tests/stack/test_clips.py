"""Version 2 clips on the stage, measured in the trace, and the ways in which any clip can be played."""

import itertools
import random

import numpy as np
import pytest
from PIL import Image

from stickstage.clients.python.clip_preview import Preview, preview_on
from stickstage.clients.python.stack.warm import WarmStack
from stickstage.library import catalog

HELD = {
    "arms": "right_hand: {at: [-0.6, -0.1, 0.2], elbow: up}, left_hand: {at: [0, 0, 0.8], elbow: down}",
    "knee": "hip: [0, 0.9], feet: [0, 0], left_foot: {at: [0, 0.5], knee: out, turn: 40}",
    "shrug": "left_shoulder: [0, 30], right_shoulder: [30, 0]",
    "touch": "lean: 30, curl: 40, left_hand: {at: [0.5, -0.2, 0], from: neck},"
    " right_hand: {at: [0, 0.1], from: other_hand}",
    "floor": "hip: [-0.2, 0.4], lean: 55, feet: [0, 0], hands: {at: [0.45, 0, 0.25], from: ground}",
    "inside": "left_hand: {at: [0.3, 0.3, 0.4], from: head}, right_hand: {at: [0.05, 0.3, 0.03], from: hip}",
    "overhead": "hands: [0, 1, -0.1]",
}
SPIN = """\
version: 2
travels: true
keys:
  - {time: 0, hip: [0, 1], yaw: 0, feet: {at: [0, 0], from: hip}}
  - {time: 2.5, hip: [1, 1, 0.5], yaw: 450, feet: {at: [0, 0], from: hip}}
"""


def cast(*actors):
    return {f"a{index}": {"at": 3 * index, **actor} for index, actor in enumerate(actors)}


def staged(actors, **keys):
    return {"terrain": [{"ground": [[-10, 0], [3 * len(actors) + 10, 0]]}], "actors": actors, **keys}


def degrees_between(a, b):
    return np.degrees(np.arccos(np.dot(a, b) / np.linalg.norm(a) / np.linalg.norm(b)))


def elbow_of(at, base, middle, end):
    """The way that a limb's middle joint points."""
    line, upper = at(end) - at(base), at(middle) - at(base)
    return upper - line * (upper @ line) / (line @ line)


@pytest.mark.parametrize("figure", ["child", "heavy"])
def test_limbs_go_where_their_keys_say_and_stay_out_of_the_body(play, tmp_path, figure):
    actors = {}
    for index, (name, key) in enumerate(HELD.items()):
        (file := tmp_path / f"{name}.yaml").write_text(f"version: 2\nkeys:\n  - {{time: 1.2, {key}}}")
        actors[name] = {"figure": figure, "height": 1.6, "at": 3 * index, "yaw": 0, "do": {"play": str(file)}}
    take = play(staged(actors, duration=1.1))
    arms, knee, shrug, touch, floor, inside, overhead = (lambda joint, n=name: take[n].at(joint)[-1] for name in HELD)

    assert degrees_between(arms("right_wrist") - arms("right_shoulder"), (-0.2, -0.1, -0.6)) < 4
    assert degrees_between(elbow_of(arms, "left_shoulder", "left_elbow", "left_wrist"), (0, -1, 0)) < 4
    assert degrees_between(elbow_of(knee, "left_hip", "left_knee", "left_ankle"), (1, 0, 0)) < 8
    assert degrees_between(shrug("left_shoulder") - shrug("neck"), (np.sqrt(3), 1, 0)) < 12
    assert (shrug("right_shoulder") - shrug("left_shoulder"))[2] > 0.04
    palms = [(touch(f"{side}_wrist") + touch(f"{side}_hand")) / 2 for side in ("left", "right")]
    assert np.linalg.norm(palms[0] - palms[1]) < 0.08
    assert max(floor("left_wrist")[1], floor("right_wrist")[1]) < 0.07
    assert np.linalg.norm(inside("left_hand") - inside("head")) > 0.08
    assert np.linalg.norm((inside("right_wrist") - inside("hip"))[::2]) > 0.08
    assert (overhead("left_elbow") - overhead("head"))[0] > 0.1


def test_a_clip_that_travels_leaves_the_actor_at_its_place_depth_and_yaw(play, tmp_path):
    (file := tmp_path / "spin.yaml").write_text(SPIN)
    actors = cast(*({"do": [{"play": {"clip": str(file), "hand": hand}}, {"wait": 0.6}]} for hand in ("right", "left")))
    take = play(staged(actors))
    assert take.faults == []
    for track, way in ((take["a0"], 1), (take["a1"], -1)):
        assert np.unwrap(track.yaw, period=360)[-1] == pytest.approx(90 + 450 * way, abs=0.5)
        assert track.root[-1, 0] - track.root[0, 0] == pytest.approx(0.87, abs=0.06)
        assert track.depth[-1] == pytest.approx(0.44 * way, abs=0.04)


def test_speed_strength_and_hand_change_a_gesture_as_they_say(play):
    ways = [{}, {"speed": 2}, {"strength": 0.5}, {"strength": 2}, {"hand": "left"}]
    take = play(staged(cast(*({"yaw": 0, "do": {"wave": way}} for way in ways))))
    usual, _, weak, strong, left = (take[f"a{index}"] for index in range(len(ways)))
    [ends], [ends_sooner] = take.ticks("action_done", actor="a0"), take.ticks("action_done", actor="a1")
    assert ends_sooner == pytest.approx(ends / 2, abs=1)
    assert weak.right_wrist[:, 1].max() + 0.2 < usual.right_wrist[:, 1].max() < strong.right_wrist[:, 1].max()
    assert (left.left_wrist - left.neck)[60] == pytest.approx((usual.right_wrist - usual.neck)[60] * (-1, 1), abs=0.04)


@pytest.mark.parametrize("gesture", ["point", "point_up"])
def test_a_milder_point_goes_the_same_way_with_a_softer_elbow(play, gesture):
    take = play(staged(cast(*({"do": {gesture: {"strength": strength}}} for strength in (1, 0.5, 2))), duration=1.1))
    usual, mild, strong = ((own.at("right_wrist") - own.at("right_shoulder"))[-1] for own in take.tracks.values())
    fingers = [(take[name].at("right_hand") - take[name].at("right_wrist"))[-1] for name in ("a0", "a1")]
    assert degrees_between(mild, usual) < 12
    assert degrees_between(strong, usual) < 22
    assert degrees_between(*fingers) < 12
    assert np.linalg.norm(mild) < 0.95 * np.linalg.norm(usual)


def test_one_who_starts_in_a_posture_that_is_seen_from_the_front_faces_that_way(play):
    ways = {"posture": "meditate"}, {"posture": "meditate", "yaw": 40}, {"posture": "sit", "facing": "forward"}
    take = play(staged(cast(*ways, {"posture": {"pose": "arms-folded"}}), duration=0.2))
    assert [set(track.yaw.round()) for track in take.tracks.values()] == [{0}, {40}, {0}, {90}]


def test_the_scenes_that_once_popped_are_smooth(play):
    actors = cast(
        {"do": ["lie", {"wait": 0.5}, "stand"]},
        {"do": {"together": [{"walk_to": 1}, "wave"]}},
        {"posture": "sit", "do": [{"facepalm": {"duration": 1.5}}, "scratch_head"]},
    )
    assert play(staged(actors, duration=3.5, rules=[{"when": {"time": 2.7}, "do": {"a0": "shrug"}}])).faults == []


@pytest.mark.parametrize(
    ("seed", "count"), [(0, 12), *(pytest.param(n, 60, marks=pytest.mark.long) for n in (1, 2, 3))]
)
def test_any_gesture_can_interrupt_any_other(play, seed, count):
    chance, names, actors, rules = random.Random(seed), sorted(catalog.gesture_summaries()), {}, []
    for index in range(count):
        first, second, third = ({name: {"hand": chance.choice(["left", "right"])}} for name in chance.sample(names, 3))
        own = {"figure": chance.choice(["stick", "child", "heavy"]), "yaw": chance.choice([90, 45, 0, -70])}
        actors[f"a{index}"] = own | {"at": 3 * index, "do": first} | ({} if index % 4 else {"posture": "sit"})
        times = itertools.accumulate([chance.uniform(0.2, 1.3), chance.uniform(0.05, 0.8)])
        rules += [{"when": {"time": t}, "do": {f"a{index}": do}} for t, do in zip(times, (second, third), strict=True)]
    faults = play(staged(actors, duration=3, rules=rules)).faults
    assert faults == []


@pytest.mark.rotating
def test_a_preview_shows_each_view_with_the_paths_of_the_hands(tmp_path):
    with WarmStack() as stack:
        (tmp_path / "p.png").write_bytes(preview_on(stack, Preview("wave", yaws=[0], skins=3)))
    pixels = np.asarray(Image.open(tmp_path / "p.png").convert("RGB"))[40:]
    rows, _ = (pixels == (0xD6, 0x33, 0x2B)).all(axis=2).nonzero()
    assert np.ptp(rows) > 0.3 * len(pixels)
