"""Solid props that move."""

import numpy as np
import pytest

from stickstage.protocol.errors import InputError

LEDGE = [{"ground": [[-9, 0], [1.5, 0], [1.5, 3], [9, 3]]}]
CHASM = [{"ground": [[-9, 0], [-1.5, 0], [-1.5, -9], [5, -9], [5, 0], [12, 0]]}]


def slab(x, y, width=3, height=0.3, **keys):
    return {"type": "box", "solid": True, "at": [x, y], "size": [width, height], **keys}


def move(target, seconds, **keys):
    return {"move_to": {"target": target, "duration": seconds, **keys}}


def seen_from(take, prop, path):
    return path - take.prop(prop)


@pytest.mark.rotating
def test_a_lift_takes_a_walker_to_a_floor_that_it_could_not_reach(play):
    ride = {"ann": {"walk_to": 4}, "lift": move([0, 2.7], 1.5), "bob": "wave"}
    actors = {"ann": {"at": -2}, "bob": {"at": -0.8}, "cat": {"at": -4}}
    script = [{"ann": {"walk_to": 0.6}}, ride, {"lift": move([0, 0], 1)}]
    take = play({"terrain": LEDGE, "props": {"lift": slab(0, 0)}, "actors": actors, "script": script})
    assert (take.faults, take.warnings) == ([], [])
    assert np.array([take[name].root[-1] for name in actors]) == pytest.approx(
        np.array([(4, 3), (-0.8, 0.3), (-4, 0)]), abs=0.02
    )

    moves = np.append(False, np.diff(take.prop("lift")[:, 1]) != 0)
    assert ["terrain" in frame for frame in take.frames] == moves.tolist()
    assert take["bob"].carried.tolist() == moves.tolist()
    assert not any("carried" in frame["actors"]["cat"] for frame in take.frames)
    tops = [max(y for _, y in frame["terrain"][-1]) for frame in take["bob"].frames]
    assert tops == pytest.approx(take.prop("lift")[:, 1] + 0.15, abs=1e-6)
    assert np.ptp(seen_from(take, "lift", take["bob"].left_heel), axis=0).max() < 0.002


@pytest.mark.rotating
def test_all_that_is_on_a_platform_goes_on_as_if_it_stood_still(play):
    props = {
        "deck": slab(0, 1, 9),
        "chair": {"type": "chair", "on": "deck", "at": -3.5},
        "table": {"type": "table", "on": "deck", "at": -2},
        "cup": {"type": "cup", "on": "table"},
        "ball": {"type": "ball", "loose": True, "at": [4.2, 1.3]},
    }
    actors = {
        "sitter": {"at": -3.5, "posture": {"sit": {"on": "chair"}}},
        "walker": {"at": -1, "do": [{"walk_to": 0.3}, "jump"]},
        "faller": {"at": 2.4, "do": [{"wait": 0.2}, "ragdoll"]},
    }
    script = [{"deck": [move([5, 3], 1.5), move([-2, 2], 5.5, depth=1)]}]
    take = play({"props": props, "actors": actors, "script": script})
    assert (take.faults, take.warnings) == ([], [])
    for path in (*map(take.prop, ("chair", "table", "cup", "ball")), take["sitter"].hip):
        assert np.ptp(seen_from(take, "deck", path), axis=0).max() < 0.02
    assert take["faller"].spells("state") == ["animated", "ragdoll", "recovering", "animated"]
    assert take.ticks("state_changed", state="recovering")[0] < take.ticks("action_done", actor="deck")[-1]
    assert seen_from(take, "deck", take["walker"].root)[-1] == pytest.approx((0.3, 0.15), abs=0.02)
    last = take.frames[-1]
    assert [own["depth"] for own in (*last["actors"].values(), *last["props"].values())] == pytest.approx([1] * 8)

    soles = take["walker"].rows(joint for sole in take["walker"].skeleton["soles"] for joint in sole)
    steps = np.linalg.norm(np.diff(take["walker"].body[:, soles, :2] - take.prop("deck")[:, None], axis=0), axis=2)
    assert steps.min(axis=1)[take["walker"].is_doing("walking", "standing")[1:]].max() < 0.002


@pytest.mark.long
def test_people_jump_on_and_off_one_that_moves_and_step_back_from_its_end(play):
    ann = {"at": -2, "do": [{"jump": "raft"}, {"wait": 1.3}, {"jump": 5.6}]}
    raft, bob = slab(0, -0.3, 2.5), {"at": 1.24, "depth": 0.4}
    scene = {"terrain": CHASM, "props": {"raft": raft}, "actors": {"ann": ann, "bob": bob}}
    take = play(scene | {"script": [{"raft": move(3.5, 4.5)}]})
    assert (take.faults, take.warnings) == ([], [])
    on, off = take.ticks("landed", actor="ann")
    assert take["ann"].carried[on]
    assert take["ann"].root[on + 40, 0] == pytest.approx(take.prop("raft")[on + 40, 0], abs=0.1)
    assert not take["ann"].carried[off - 5 :].any()
    assert take["ann"].root[-1] == pytest.approx((5.6, 0), abs=0.02)


@pytest.mark.long
def test_it_swallows_nobody(play):
    props = {
        "ram": slab(-3, 0, 1, 1.5),
        "press": slab(20, 3, 2),
        "slow": slab(40, 0, 1, 1),
        "lift": slab(60, -1, 2),
        "hoist": slab(80, 0, 2),
    }
    roof = {"block": {"at": [78, 3], "size": [4, 0.3]}}
    places = {"rammed": 0, "pressed": [20, 0], "nudged": 41.2, "lifted": 60, "hoisted": [80, 0.3]}
    beat = {"ram": move(2, 1.5), "press": move([20, 0], 1), "slow": move(41.3, 4), "lift": move([60, 1], 1)}
    scene = {"terrain": [{"ground": [[-20, 0], [90, 0]]}, roof], "props": props}
    actors = {name: {"at": at} for name, at in places.items()}
    take = play(scene | {"actors": actors, "script": [beat | {"hoist": move([80, 2.5], 1)}]})
    assert take.faults == []
    assert {event["actor"]: event["reason"] for event in take.events("action_failed")} == {
        "press": "blocked",
        "hoist": "blocked",
    }
    assert take.events("collided", actor="rammed", other="ram")
    assert take["rammed"].spells("state") == ["animated", "ragdoll", "recovering", "animated"]
    assert take["rammed"].root[-1, 0] > 2.5
    assert take["nudged"].spells("state") == ["animated"]
    assert take["nudged"].root[-1, 0] > 41.9
    assert take["lifted"].root[-1] == pytest.approx((60, 1.3), abs=0.01)


@pytest.mark.long
def test_it_carries_one_who_tumbles_and_waits_for_one_who_climbs_on(play):
    actors = {"ann": {"at": -2, "do": ["flip", "roll"]}, "bob": {"at": 18.4, "do": [{"climb": "hoist"}]}}
    beat = {"deck": move([3, 2], 4), "hoist": [{"wait": 1}, move([20, 1], 1)]}
    take = play({"props": {"deck": slab(0, 0, 8), "hoist": slab(20, 0, 2, 1.8)}, "actors": actors, "script": [beat]})
    assert (take.faults, take.warnings) == ([], [])
    assert [take[name].root[-1, 1] for name in actors] == pytest.approx([2.3, 2.8])


def test_a_solid_prop_still_cannot_be_hidden(play):
    with pytest.raises(InputError, match="only move_to can move it"):
        play({"props": {"lift": slab(0, 0)}, "actors": {"ann": {}}, "script": [{"lift": "hide"}]})
