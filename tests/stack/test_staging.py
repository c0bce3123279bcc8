"""Clips, hands and props do what the scene says, measured in the trace."""

import json
from itertools import combinations

import numpy as np
import pytest
from captures import capture

FEET = {"left_foot": [0.1, 0], "right_foot": [-0.1, 0]}
STANDING = {"torso": [0, 1], **FEET}
ALOFT = {"torso": [0, 1.6], "left_foot": [0.1, 0.7], "right_foot": [-0.1, 0.7]}


@pytest.fixture
def clip(tmp_path):
    """Writes a clip with these keys, evenly spaced over `seconds`, and returns its path."""

    def write(name, *keys, seconds=1.0):
        times = np.linspace(0, seconds, len(keys)).tolist()
        path = tmp_path / f"{name}.json"
        path.write_text(json.dumps({"keys": [key | {"time": time} for key, time in zip(keys, times, strict=True)]}))
        return str(path)

    return write


def arm(track, side="right", tick=50):
    """From the neck to the wrist, as if the actor faced right."""
    return (getattr(track, f"{side}_wrist") - track.neck)[tick] * (-1 if track.facing[tick] == "left" else 1, 1)


def test_a_clip_without_a_loop_is_fitted_or_repeated_whole(play, clip):
    hop = clip("hop", STANDING, STANDING, ALOFT, STANDING, STANDING, seconds=0.707)
    ways = {
        "short": ({"duration": 0.45}, 1, 27),
        "long": ({"duration": 2}, 1, 120),
        "thrice": ({"repeat": 3}, 3, 126),
        "beat": ({"until": "beat"}, 3, 126),
    }
    beat = {name: {"play": {"clip": hop, **length}} for name, (length, *_) in ways.items() if name != "thrice"}
    actors = {name: {} for name in ways} | {"thrice": {"do": {"play": {"clip": hop, **ways["thrice"][0]}}}}
    take = play({"actors": actors, "script": [beat]})
    for name, (_, hops, ticks) in ways.items():
        aloft = take[name].left_ankle[:, 1] > 0.3
        assert (aloft[1:] & ~aloft[:-1]).sum() == hops, name
        assert take.ticks("action_done", actor=name) == [ticks], name
        assert take[name].left_ankle[ticks, 1] < 0.1, name


def test_a_duration_fits_a_clip_once_in_a_scene_that_loops(play, clip):
    hop = {"clip": clip("hop", STANDING, ALOFT, STANDING, seconds=0.5), "duration": 0.8}
    aloft = play({"loop": True, "duration": 2, "actors": {"ann": {"do": {"play": hop}}}})["ann"].left_ankle[:, 1] > 0.3
    assert aloft[24]
    assert not aloft[48:].any()


def test_a_duration_stretches_a_capture_and_holds_a_single_key(play, clip, tmp_path):
    (path := tmp_path / "take.bvh").write_bytes(capture())
    plays = {
        "slow": {"clip": str(path), "duration": 2},
        "quick": {"clip": str(path), "duration": 1},
        "still": {"clip": clip("up", {"right_hand": [0, 0.9]}), "duration": 2},
    }
    take = play({"actors": {name: {"do": {"play": own}} for name, own in plays.items()}})
    assert arm(take["slow"], "left", 110) == pytest.approx(arm(take["quick"], "left", 55), abs=0.02)
    assert arm(take["still"], tick=110)[1] > 0.4


def test_a_full_hand_goes_where_an_empty_one_does(play, clip):
    hands = {"right_hand": [0.4, 0.85], "left_hand": [-0.5, 0.5]}
    ways = {
        "pose": [{"pose": hands}],
        "with_feet": [{"play": clip("with_feet", hands | FEET, hands | FEET)}],
        "without": [{"play": clip("without", hands, hands)}],
    }
    loads = {"none": [], "upright": ["cup", "cup"], "wielded": ["bag", "sword"], "hugged": ["box"]}
    actors, props = {}, {}
    for way, do in ways.items():
        for index, (load, kinds) in enumerate(loads.items()):
            actors[name := f"{way}_{load}"] = {"do": do, "facing": ("right", "left")[index % 2]}
            props |= {f"{name}_{hand}": {"type": kind, "held_by": name} for hand, kind in enumerate(kinds)}
    take = play({"duration": 0.9, "actors": actors, "props": props})
    for name in actors:
        for side in ("left", "right"):
            assert arm(take[name], side) == pytest.approx(arm(take["pose_none"], side), abs=0.04), name


def test_a_hand_without_keys_goes_on_carrying_and_a_speaker_holds_it_steady(play):
    do = {"carries": {"wait": 1}, "poses": {"pose": {"left_hand": [0, 0.9]}}, "speaks": {"speak": "Well, well, well."}}
    props = {f"{name}_cup": {"type": "cup", "held_by": name} for name in do}
    take = play({"duration": 0.9, "actors": {name: {"do": own} for name, own in do.items()}, "props": props})
    for name in ("poses", "speaks"):
        assert arm(take[name]) == pytest.approx(arm(take["carries"]), abs=0.03)


@pytest.mark.parametrize("feet", [FEET, {}], ids=["with feet", "without"])
def test_a_hand_means_the_same_whichever_clip_the_lean_is_in(play, clip, feet):
    lean = {"lean": 45, **feet}
    hands = {"right_hand": [0.9, 0], "left_hand": [1.2, 0], "on_head": ["left_hand"]}
    keys = {"lean": lean, "hands": hands, "both": lean | hands}
    leans, reaches, both = ({"play": clip(name, key, key)} for name, key in keys.items())
    do = {"one": both, "under": {"together": [leans, reaches]}, "over": {"together": [reaches, leans]}}
    actors = {name: {"do": own, "facing": "left" if name == "over" else "right"} for name, own in do.items()}
    take = play({"duration": 0.9, "actors": actors})
    for name in ("under", "over"):
        for side in ("left", "right"):
            assert arm(take[name], side) == pytest.approx(arm(take["one"], side), abs=0.03), (name, side)


def test_a_gesture_turns_with_one_who_lies(play):
    ann = play({"duration": 0.9, "actors": {"ann": {"posture": "lie", "do": "point"}}})["ann"]
    assert arm(ann)[1] > 0.4


def test_props_put_on_one_table_at_once_stand_side_by_side(play):
    small = {"type": "cup", "size": [0.15, 0.13]}
    props = {
        "table": {"type": "table", "size": [1.2, 0.75]},
        "there": small | {"on": "table"},
        "anns": small | {"held_by": "ann"},
        "bobs": small | {"held_by": "bob"},
        "first": small | {"at": 3},
        "second": small | {"at": 4},
    }
    drop, glide = {"drop": {"on": "table"}}, {"move_to": "table"}
    beat = {"ann": drop, "bob": drop, "first": glide, "second": glide}
    take = play({"actors": {"ann": {"at": -1}, "bob": {"at": -1}}, "props": props, "script": [beat]})
    places = np.array([take.prop(name)[-1] for name in list(props)[1:]])
    assert take.warnings == []
    assert places[:, 1] == pytest.approx(0.75 + 0.13 / 2)
    assert np.abs(places[:, 0]).max() <= 0.6 - 0.15 / 2
    assert min(abs(one - other) for one, other in combinations(places[:, 0], 2)) >= 0.15 - 1e-6


def test_in_a_film_a_scenes_yaw_or_facing_replaces_the_shared_one(play):
    scenes = [{"duration": 0.1, "actors": {"ann": keys}} for keys in ({}, {"facing": "left"}, {"yaw": 170, "depth": 0})]
    take = play({"actors": {"ann": {"yaw": 30, "depth": 2}}, "scenes": scenes})
    seen = {frame["scene"]: frame["actors"]["ann"] for frame in take.frames}
    assert [(round(ann["yaw"]), ann["depth"]) for ann in seen.values()] == [(30, 2), (-90, 2), (170, 0)]


def test_feet_dangle_from_a_seat_that_is_too_high(play):
    heights = {"child": 1.1, "stick": 1.8}
    actors = {
        name: {"figure": name, "height": height, "posture": {"sit": {"on": f"{name}s"}}}
        for name, height in heights.items()
    }
    props = {f"{name}s": {"type": "chair", "at": 2 * index} for index, name in enumerate(heights)}
    take = play({"duration": 0.1, "actors": actors, "props": props})
    assert take["child"].left_knee[-1, 1] > 0.4
    assert take["child"].left_ankle[-1, 1] > 0.15 > take["stick"].left_ankle[-1, 1]
