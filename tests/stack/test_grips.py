"""Held props ride on the hands, and each action takes the hand that a person would."""

import json
from itertools import product

import numpy as np
import pytest

FIGURES = {"stick": 1.8, "child": 1.1, "heavy": 1.9}
SIDES = ("left", "right")


def palm(track, side):
    return 0.55 * track.at(f"{side}_wrist") + 0.45 * track.at(f"{side}_hand")


def tilt(take, name):
    return np.array([frame["props"][name]["angle"] for frame in take.frames])


def hand_on(take, actor, name, tick=-1):
    """Of an actor who faces the viewer."""
    return min(SIDES, key=lambda side: np.linalg.norm(palm(take[actor], side)[tick, :2] - take.prop(name)[tick]))


def test_both_palms_stay_on_a_large_prop_while_walking_turning_and_seated(play):
    actors, props = {}, {}
    for index, (figure, way) in enumerate(product(FIGURES, ("stands", "walks", "sits"))):
        name, x = f"{figure}_{way}", 6 * index
        actors[name] = {"figure": figure, "height": FIGURES[figure], "at": x, "facing": "forward"}
        props[f"{name}_box"] = {"type": "box", "size": 0.4, "held_by": name}
        if way == "walks":
            actors[name]["do"] = [{"walk_to": x + 1}, {"walk_to": x}]
        elif way == "sits":
            actors[name] |= {"facing": "right", "posture": {"sit": {"on": f"{name}_chair"}}}
            props[f"{name}_chair"] = {"type": "chair", "at": x}
    take = play({"duration": 3, "actors": actors, "props": props})
    for name in actors:
        left, right = (palm(take[name], side)[1:] for side in SIDES)
        box = take.prop(f"{name}_box")[1:]
        assert np.linalg.norm(left - right, axis=1) == pytest.approx(0.4, abs=0.02), name
        assert (np.abs((left + right)[:, :2] / 2 - box) < (0.18, 0.04)).all(), name
        if name.endswith("stands"):
            assert left[:, 0] - box[:, 0] == pytest.approx(0.2, abs=0.02), name


def test_the_wrist_aims_a_prop_and_a_cup_tips_only_when_it_should(play, tmp_path):
    pour = {"version": 2, "keys": [{"time": 0, "right_hand": {"at": [0.7, -0.4], "wag": -50}}]}
    (path := tmp_path / "pour.json").write_text(json.dumps(pour))
    cast = {
        "carries": ("cup", {"walk_to": 3}),
        "drinks": ("cup", "drink"),
        "pours": ("cup", {"play": {"clip": str(path), "duration": 2}}),
        "thrusts": ("sword", {"point_at": [90, 1.4]}),
        "swings": ("briefcase", {"walk_to": 24}),
    }
    actors = {name: {"at": 5 * index, "do": do} for index, (name, (_, do)) in enumerate(cast.items())}
    props = {f"{name}_prop": {"type": kind, "held_by": name} for name, (kind, _) in cast.items()}
    take = play({"duration": 2.2, "actors": actors, "props": props})
    tilts = {name: tilt(take, f"{name}_prop") for name in cast}
    assert np.abs(tilts["carries"]).max() < 3
    assert 35 < tilts["drinks"][72] < 90
    assert tilts["pours"][72] == pytest.approx(-50, abs=3)
    assert tilts["thrusts"][60] == pytest.approx(-90, abs=15)
    assert 8 < np.ptp(tilts["swings"][60:]) < 50


def test_a_gesture_takes_the_empty_hand_unless_the_prop_is_its_point(play):
    cast = {
        "waves": ("wave", {"right": "cup"}, "left"),
        "insists": ({"wave": {"hand": "right"}}, {"right": "cup"}, "right"),
        "drinks": ("drink", {"right": "phone", "left": "cup"}, "left"),
        "calls": ("phone", {"right": "phone", "left": "cup"}, "right"),
        "mimes": ("phone", {"right": "briefcase"}, "left"),
    }
    actors = {name: {"facing": "forward", "do": do} for name, (do, *_) in cast.items()}
    props = {
        f"{name}_{kind}": {"type": kind, "held_by": name, "hand": hand}
        for name, (_, held, _) in cast.items()
        for hand, kind in held.items()
    }
    take = play({"duration": 1.1, "actors": actors, "props": props})
    for name, (_, held, raised) in cast.items():
        assert max(SIDES, key=lambda side: palm(take[name], side)[60, 1]) == raised, name
        assert {hand_on(take, name, f"{name}_{kind}", 1): kind for kind in held.values()} == held
    assert np.ptp(take.prop("waves_cup")[:, 1]) < 0.1


def test_either_hand_takes_and_lets_go(play):
    actors = {
        "ann": {"at": 0, "do": [{"pick_up": {"target": "cup", "hand": "left"}}, {"face": "forward"}]},
        "bob": {"at": 5, "do": [{"drop": {"hand": "right"}}, {"throw": {"hand": "right"}}]},
        "cy": {"at": 9, "do": {"pick_up": {"target": "book", "hand": "right"}}},
    }
    props = {"cup": {"type": "cup", "at": 0.45}, "book": {"type": "book", "at": 10}}
    props |= {name: {"type": "apple", "held_by": "bob", "hand": name} for name in SIDES}
    props["bag"] = {"type": "bag", "held_by": "cy"}
    take = play({"actors": actors, "props": props})
    assert hand_on(take, "ann", "cup") == "left"
    assert [event["other"] for event in take.events("dropped")] == ["right"]
    failures = {event["actor"]: event["reason"] for event in take.events("action_failed")}
    assert failures == {"bob": "not_holding", "cy": "hands_full"}
