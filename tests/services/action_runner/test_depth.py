"""Going, touching, colliding and filming in depth."""

import math

import numpy as np
import pytest

from stickstage.services.action_runner.routes.crossings import Crossing, Spot, crossings, is_clear

CRATE = {"type": "box", "solid": True, "size": 0.8}


def spots(take, name):
    """The x and the depth at each tick."""
    return np.array([(frame["actors"][name]["root"][0], frame["actors"][name]["depth"]) for frame in take.frames])


def prop_depths(take, name):
    return np.array([frame["props"][name]["depth"] for frame in take.frames])


def to(x, depth):
    return {"target": x, "depth": depth}


def test_a_walk_or_a_run_goes_to_a_depth_and_any_other_keeps_it(play):
    plans = {
        "walker": [{"walk_to": to(3, 2)}, {"walk_to": 1}],
        "runner": [{"run_to": to(-4, 5)}],
        "upstage": [{"walk_to": to(0, 3)}],
        "jumper": [{"jump": to(1, -1)}],
    }
    take = play({"actors": {name: {"at": 0, "do": do} for name, do in plans.items()}})
    ends = [spots(take, name)[-1] for name in plans]
    assert take.warnings == []
    assert np.array(ends) == pytest.approx(np.array([(1, 2), (-4, 5), (0, 3), (1, -1)]), abs=0.02)
    assert [abs(take.frames[-1]["actors"][name]["yaw"]) for name in ("walker", "upstage")] == pytest.approx([90, 180])


@pytest.mark.parametrize("action", ["walk_to", "run_to"])
def test_the_depth_changes_on_the_ground_and_not_in_a_leap(play, action):
    terrain = [{"ground": [[-4, 0], [2, 0]]}, {"ground": [[3, 0], [9, 0]]}]
    take = play({"terrain": terrain, "actors": {"ann": {"at": -2, "do": {action: to(7, 2)}}}})
    path = spots(take, "ann")
    assert (take.warnings, path[-1]) == ([], pytest.approx([7, 2], abs=0.02))
    assert np.abs(path[path[:, 0] < 3, 1]).max() < 0.02


def test_a_solid_prop_is_in_the_way_only_at_its_own_depth(play):
    cast = {name: {"at": 0, "depth": depth, "do": {"walk_to": 4}} for name, depth in (("over", 2), ("past", 0))}
    cast["before"] = {"at": 2}
    take = play({"actors": cast, "props": {"crate": CRATE | {"at": 2, "depth": 2}}})
    assert [take[name].root[:, 1].max() > 0.7 for name in cast] == [True, False, False]
    assert take.warnings == []


@pytest.mark.long
def test_a_walk_into_the_stage_goes_round_a_solid_prop_and_climbs_one_from_the_side(play):
    cast = {"round": {"at": 0, "do": {"walk_to": to(0, 4)}}, "up": {"at": 10, "do": {"walk_to": to([10, 0.8], 2)}}}
    props = {"a": CRATE | {"at": 0, "depth": 2}, "b": CRATE | {"at": 10, "depth": 2}}
    take = play({"actors": cast, "props": props})
    path = spots(take, "round")
    assert (take.warnings, path[-1]) == ([], pytest.approx([0, 4], abs=0.02))
    assert np.abs(path[np.abs(path[:, 1] - 2) < 0.5, 0]).min() > 0.5
    assert take["up"].root[-1] == pytest.approx([10, 0.8], abs=0.02)
    assert np.abs(np.diff(take["up"].root[:, 1])).max() < 0.2


def test_a_crossing_is_made_where_there_is_least_to_climb():
    boxes, near, far = np.array([[1.0, 0, 2, 1, 0]]), Spot(0, 0), Spot(3, 1)
    assert not is_clear(boxes, near, far, 0.25)
    assert is_clear(boxes, Spot(-6, 0), Spot(3, 3), 0.25)
    assert crossings(boxes, near, far, 0.25)[0] == Crossing(0, 0.75)
    assert crossings(boxes, far, near, 0.25)[0] == Crossing(0.75, 0)


@pytest.mark.rotating
@pytest.mark.parametrize(
    "others",
    [
        {"bob": {"at": 3}},
        {"bob": {"at": 0.7}},
        {"bob": {"at": 6, "facing": "left", "do": {"walk_to": 0}}},
        {"bob": {"at": 8, "facing": "left", "do": {"run_to": -3}}},
        {"bob": {"at": 1.5, "do": {"walk_to": {"target": 4, "speed": 0.3}}}},
        {"bob": {"at": 3}, "cy": {"at": 3.2, "depth": 0.7}},
    ],
    ids=["standing", "close", "oncoming", "running", "slow", "two abreast"],
)
def test_a_solid_actor_steps_aside_to_pass_and_comes_back_to_its_depth(play, others):
    cast = {"ann": {"at": 0, "do": {"walk_to": 6}}} | others
    take = play({"actors": {name: keys | {"solid": True} for name, keys in cast.items()}})
    assert (take.warnings, spots(take, "ann")[-1]) == ([], pytest.approx([6, 0], abs=0.02))
    assert take.frames[-1]["actors"]["ann"]["yaw"] == pytest.approx(90)
    assert min(np.hypot(*(spots(take, "ann") - spots(take, name)).T).min() for name in others) > 0.5


def test_a_solid_actor_stops_short_of_a_place_that_is_taken(play):
    take = play({"actors": {"ann": {"at": 0, "solid": True, "do": {"walk_to": 2}}, "bob": {"at": 2, "solid": True}}})
    assert "bob is in the way" in take.warnings[0]
    assert spots(take, "ann")[-1] == pytest.approx([1.46, 0], abs=0.02)


@pytest.mark.rotating
def test_a_prop_goes_with_its_holder_and_takes_the_depth_at_which_it_is_put_down(play):
    props = {"cup": {"type": "cup", "on": "far"}, "far": {"type": "table", "at": 2, "depth": 2}}
    props["near"] = {"type": "table", "at": -1, "depth": -0.5}
    take = play({"actors": {"ann": {"at": 0, "do": [{"pick_up": "cup"}, {"drop": {"on": "near"}}]}}, "props": props})
    depths = prop_depths(take, "cup")
    assert (take.warnings, depths[0], depths[-1]) == ([], 2, -0.5)
    assert np.abs(np.diff(depths)).max() < 0.04


@pytest.mark.rotating
@pytest.mark.parametrize("action", [{"handshake": "bob"}, {"punch": "bob"}, {"give": "bob"}, {"sit": "chair"}])
def test_an_actor_goes_to_the_depth_of_what_it_touches(play, action):
    props = {"chair": {"type": "chair", "at": -1, "depth": 1.5}, "cup": {"type": "cup", "held_by": "ann"}}
    take = play({"actors": {"ann": {"at": 0, "do": action}, "bob": {"at": 0.7, "depth": 1.5}}, "props": props})
    assert (take.warnings, spots(take, "ann")[-1, 1]) == ([], pytest.approx(1.5, abs=0.02))


@pytest.mark.rotating
@pytest.mark.parametrize("x", [4, 0])
def test_a_throw_flies_to_its_targets_depth_and_passes_those_at_another(play, x):
    cast = {"ann": {"at": 0, "do": {"throw": "bob"}}, "bob": {"at": x, "depth": 3}, "cy": {"at": 3}}
    take = play({"actors": cast, "props": {"ball": {"type": "ball", "held_by": "ann"}}})
    assert {event["actor"] for event in take.events("collided")} == {"bob"}
    assert prop_depths(take, "ball")[-1] == 3


@pytest.mark.rotating
@pytest.mark.parametrize(("depth", "meet"), [(0.3, True), (1, False)])
def test_things_collide_only_if_they_are_near_in_depth(play, depth, meet):
    cast = {"ann": {"at": 0, "do": {"ragdoll": {"push": [5, 1]}}}, "bob": {"at": 1.2, "depth": depth}}
    cast["cy"] = {"at": 30.5, "do": {"ragdoll": {"push": [3, 0]}}}
    props = {
        "low": {"type": "box", "at": 10, "loose": True, "size": 0.5, "depth": depth},
        "high": {"type": "box", "at": [10, 1], "loose": True, "size": 0.5},
        "crate": CRATE | {"at": 20, "depth": depth},
        "dropped": {"type": "box", "at": [20, 1], "loose": True, "size": 0.5},
        "wall": CRATE | {"at": 32, "size": 2, "depth": depth},
    }
    take = play({"actors": cast, "props": props})
    assert bool(take.events("collided", actor="bob")) == meet
    assert [take.prop(name)[-1, 1] > 0.5 for name in ("high", "dropped")] == [meet, meet]
    assert (take["cy"].root[-1, 0] < 31, take["cy"].root[-1, 1]) == (meet, pytest.approx(0, abs=0.01))


def test_nearness_counts_depth(play):
    cast = {"ann": {"at": 0, "do": {"walk_to": 3}}, "far": {"at": 1, "depth": 2}, "near": {"at": 2, "depth": 0.2}}
    rules = [{"when": {"near": ["ann", name]}, "do": {name: {"signal": name}}} for name in ("far", "near")]
    assert [event["actor"] for event in play({"actors": cast, "rules": rules}).events("signal")] == ["near"]


def test_a_prop_glides_in_depth(play):
    scene = {"props": {"box": {"type": "box", "at": 0}}, "script": [{"box": {"move_to": to(1, 2)}}]}
    assert prop_depths(play(scene), "box")[[0, 30, -1]] == pytest.approx([0, 1, 2], abs=0.05)


@pytest.mark.rotating
@pytest.mark.parametrize("action", ["walk_to", "run_to", "handshake", "punch"])
@pytest.mark.parametrize(
    "place",
    [{"at": 2, "depth": 4}, *(pytest.param(own, marks=pytest.mark.long) for own in ({"at": 5}, {"at": 0, "depth": 3}))],
)
def test_two_who_make_for_each_other_meet_on_the_way(play, action, place):
    cast = {"ann": {"at": 0, "do": {action: "bob"}}, "bob": place | {"facing": "left", "do": {action: "ann"}}}
    take = play({"actors": cast, "duration": 8})
    ann, bob = spots(take, "ann"), spots(take, "bob")
    assert take.events("collided") if action == "punch" else len(take.events("action_done")) == 2
    assert min(math.dist(path[0], path[-1]) for path in (ann, bob)) > 0.8
    assert np.hypot(*np.diff(ann, axis=0).T).sum() < math.dist(ann[0], ann[-1]) + 1
    assert (0.4 < abs(bob[-1, 0] - ann[-1, 0]) < 1.4 + (action == "punch"), bob[-1, 1]) == (
        True,
        pytest.approx(ann[-1, 1], abs=0.12),
    )
