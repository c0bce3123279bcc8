"""Carrying, dragging, catching, eating and pouring, on several figures and in both directions."""

import io
import json

import numpy as np
import pytest
from handling import (
    SIDES,
    WITHIN_M,
    Lane,
    failures,
    from_body,
    from_prop,
    lanes,
    palm,
    prop_values,
    staged,
)
from live import kill, up
from shares import share_of
from shell import Shell

import stickstage
from stickstage.protocol.errors import StageWarning

PAIRS = [
    [Lane(0, 1), Lane(1, -1, "child", 1.15)],
    [Lane(0, -1), Lane(1, 1, "heavy", 1.95)],
    [Lane(0, -1, "suit", 1.65), Lane(1, 1, "child", 1.15)],
    [Lane(0, 1, "suit", 1.65), Lane(1, -1, "heavy", 1.95)],
]
STICK_RADIUS = 0.025  # of its trunk and its limbs, in its height


def scale(lane):
    return lane.height / 1.8


def falling(lane, forward):
    return {"ragdoll": {"push": [lane.way * (1.5 if forward else -1.5), 0], "stay": True}}


def held_ticks(take, actor):
    return slice(take.ticks("picked_up", actor=actor)[0], take.ticks("dropped", actor=actor)[0])


def lean(track):
    """Degrees forward."""
    across, up = (track.neck - track.hip).T
    return np.degrees(np.arctan2(across, up)) * np.sign(np.sin(np.radians(track.yaw)))


@pytest.mark.parametrize("pair", share_of(PAIRS, 1))
def test_a_heavy_prop_is_lifted_from_the_knees_or_dragged_and_ends_at_its_place(play, pair):
    def scene_of(lane):
        box = {"type": "box", "size": 0.5 * scale(lane), "loose": bool(lane.index)}
        return {
            "actors": {
                "carrier": lane.actor(-0.6, {"carry": {"target": lane("box"), "to": lane.x(1)}}),
                "hauler": lane.actor(9, {"drag": {"target": lane("crate"), "to": lane.x(9)}}),
            },
            "props": {
                "box": box | {"at": lane.x(0), "mass": 30 * scale(lane) ** 3},
                "crate": box | {"at": lane.x(10), "mass": 120 * scale(lane) ** 3},
            },
        }

    take = play(staged(pair, scene_of))
    assert (take.faults, failures(take)) == ([], {})
    for lane in pair:
        carrier, hauler, size = take[lane("carrier")], take[lane("hauler")], [0.5 * scale(lane)] * 2
        held, dragging = held_ticks(take, lane("carrier")), hauler.style == "laden"
        for side in SIDES:
            assert from_prop(take, lane("box"), size, palm(carrier, side))[held].max() < WITHIN_M
            moves = np.abs(np.gradient(take.prop(lane("crate"))[:, 0])) > 1e-3
            assert from_prop(take, lane("crate"), size, palm(hauler, side))[moves & dragging].max() < WITHIN_M
        assert carrier.knee_bend("left")[held.start] > 90
        laden = carrier.style == "laden"
        assert laden.sum() > 30
        assert np.median(lean(carrier)[laden]) < -5
        assert np.median(lane.way * (hauler.root[:, 0] - hauler.hip[:, 0])[dragging]) > 0.05 * lane.height
        for name, x in (("box", 1), ("crate", 9)):
            assert take.prop(lane(name))[-1] == pytest.approx((lane.x(x), size[1] / 2), abs=0.03)


@pytest.mark.parametrize("pair", share_of(PAIRS, 1))
def test_a_person_is_carried_awake_or_limp_or_dragged(play, pair):
    def scene_of(lane):
        load = {"figure": "stick", "height": 0.95 * lane.height}
        return {
            "actors": {
                "groom": lane.actor(-10.5, {"carry": {"target": lane("bride"), "to": lane.x(-9)}}),
                "bride": lane.actor(-10, **load),
                "medic": lane.actor(-1, {"carry": {"target": lane("fallen"), "to": lane.x(1)}}),
                "fallen": lane.actor(0, **load, dead=True),
                "hauler": lane.actor(8, {"wait": 1}, {"drag": {"target": lane("felled"), "to": lane.x(8.5)}}),
                "felled": lane.actor(10, falling(lane, lane.index), **load),
            }
        }

    take = play(staged(pair, scene_of))
    assert (take.faults, failures(take)) == ([], {})
    for lane in pair:
        skin = STICK_RADIUS * lane.height
        for bearer, load, x in (("groom", "bride", -9), ("medic", "fallen", 1)):
            held, body = held_ticks(take, lane(bearer)), take[lane(load)]
            for side in SIDES:
                assert from_body(body, palm(take[lane(bearer)], side))[held].max() < skin + WITHIN_M
            assert (
                body.body[held, :, 1].min(axis=1).max() > 0.1 * lane.height
            )  # even what dangles is clear of the ground
            assert body.hip[-1, 0] == pytest.approx(lane.x(x), abs=0.4)
        assert (take[lane("bride")].motion[-1], take[lane("fallen")].state[-1]) == ("standing", "ragdoll")

        hauler, felled = take[lane("hauler")], take[lane("felled")]
        walking = np.flatnonzero((hauler.style == "laden") & (np.abs(np.gradient(hauler.root[:, 0])) > 1e-3))
        assert max(from_body(felled, palm(hauler, side))[walking].max() for side in SIDES) < WITHIN_M
        assert felled.hip[-1, 0] == pytest.approx(lane.x(8.5), abs=0.2)


@pytest.mark.parametrize("pair", share_of(PAIRS, 1))
def test_a_catcher_goes_to_meet_the_throw_and_misses_what_it_cannot_get_to(play, pair):
    throws = {"straight": (0.3, 6), "short": (-1.2, 3), "long": (2.2, 3), "wild": (9, 14)}

    def scene_of(lane):
        actors, props = {}, {}
        for depth, (name, (x, speed)) in enumerate(throws.items()):
            throw = {"throw": {"target": lane.x(x), "speed": speed}}
            actors[f"{name}_thrower"] = lane.actor(-4, throw, depth=2 * depth)
            actors[name] = lane.actor(0, {"catch": lane(f"{name}_ball")}, turned=True, depth=2 * depth)
            props[f"{name}_ball"] = {"type": "ball", "held_by": lane(f"{name}_thrower")}
        return {"actors": actors, "props": props}

    take = play(staged(pair, scene_of, duration=3.6))
    assert (take.faults, failures(take)) == ([], {lane("wild"): "missed" for lane in pair})
    for lane in pair:
        for name in ("straight", "short", "long"):
            catcher, ball, (tick,) = take[lane(name)], lane(f"{name}_ball"), take.ticks("picked_up", actor=lane(name))
            gaps = [np.linalg.norm(palm(catcher, side)[:, :2] - take.prop(ball), axis=1) for side in SIDES]
            assert np.min(gaps, axis=0)[tick - 1 :].max() < 0.15 + WITHIN_M
            assert prop_values(take, ball, "held_by")[-1] == lane(name)
            assert not take.events("collided", actor=lane(name))
        assert lane.way * (take[lane("short")].root[-1, 0] - lane.x(0)) < -0.3


@pytest.mark.parametrize("pair", share_of(PAIRS, 1))
def test_food_dwindles_at_the_mouth_and_a_vessel_tips_over_its_target(play, pair):
    def scene_of(lane):
        return {
            "actors": {"eater": lane.actor(10, "eat"), "host": lane.actor(-0.8, {"pour": lane("cup")})},
            "props": {
                "apple": {"type": "apple", "held_by": lane("eater")},
                "pot": {"type": "teapot", "held_by": lane("host")},
                "stool": {"type": "stool", "at": lane.x(0)},
                "cup": {"type": "cup", "on": lane("stool")},
            },
        }

    take = play(staged(pair, scene_of))
    assert (take.faults, failures(take)) == ([], {})
    for lane in pair:
        left = prop_values(take, lane("apple"), "left", 1)
        bites = np.flatnonzero(np.diff(left))
        assert left[bites + 1].tolist() == [0.75, 0.5, 0.25, 0]
        from_head = np.linalg.norm(take.prop(lane("apple")) - take[lane("eater")].head, axis=1)
        assert (from_head[bites] < 0.14 * lane.height).all()
        assert (from_head[bites[:-1] + 40] > from_head[bites[:-1]] + 0.05).all()
        assert take.frames[-1]["props"][lane("apple")].keys() >= {"hidden"}
        assert "held_by" not in take.frames[-1]["props"][lane("apple")]

        angles = prop_values(take, lane("pot"), "angle")
        tipped = np.abs(lane.way * angles + 42) < 0.01
        assert tipped.sum() == pytest.approx(90, abs=3)
        spout = take.prop(lane("pot")) @ (1, 1j) + complex(lane.way * 0.155, 0.055) * np.exp(1j * np.radians(angles))
        above_cup = (spout - take.prop(lane("cup")) @ (1, 1j))[tipped]
        assert np.abs(above_cup.real).max() < 0.14
        assert above_cup.imag.min() > 0.12
        assert abs(angles[-1]) < 10


def test_what_cannot_be_done_fails_with_its_reason(play):
    cases = {
        "too_heavy": [{"carry": "rock"}, {"drag": "car"}, {"carry": "giant"}],
        "not_holding": ["eat", "pour"],
        "unsuitable": [{"eat": "rock"}, {"pour": {"prop": "rock"}}],
        "not_down": [{"drag": "giant"}],
        "missed": [{"catch": {"target": "cup", "wait": 0.2}}],
        "unreachable": [{"carry": "ghost"}, {"carry": "block"}],
    }
    actors = {reason: {"at": -1 - index, "depth": index, "do": do} for index, (reason, do) in enumerate(cases.items())}
    actors["hands_full"] = {"at": -9, "do": [{"carry": "giant"}, {"drag": "rock"}]}
    props = {
        "rock": {"type": "rock", "at": 0},
        "car": {"type": "car", "at": 9},
        "ghost": {"type": "box", "at": 4, "hidden": True},
        "block": {"type": "box", "at": 14, "solid": True},
        "cup": {"type": "cup", "held_by": "hands_full"},
    }
    take = play({"actors": actors | {"giant": {"at": 3, "height": 2.3, "depth": 2}}, "props": props})
    for reason, actor in actors.items():
        assert [event["reason"] for event in take.events("action_failed", actor=reason)] == [reason] * len(actor["do"])
    assert np.ptp(take.prop("rock"), axis=0).max() == 0
    assert take.faults == []


@pytest.mark.long
def test_a_load_is_kept_from_one_action_to_the_next(play):
    take = play(
        {
            "actors": {
                "ann": {"at": -0.4, "do": [{"carry": "bob"}, {"pick_up": "cup"}, {"walk_to": 0.6}, "drop"]},
                "bob": {"at": 0, "height": 1.5},
                "cat": {"at": 9.5, "do": [{"carry": "box"}, {"carry": {"target": "box", "to": "table"}}]},
                "dan": {"at": 19.4, "do": [{"carry": "eve"}]},
                "eve": {"at": 20, "height": 1.5, "do": [{"wait": 5}, {"walk_to": 21.5}]},
            },
            "props": {
                "cup": {"type": "cup", "at": -3},
                "box": {"type": "box", "at": 10},
                "table": {"type": "table", "at": 11.5},
            },
        }
    )
    assert (take.faults, failures(take)) == ([], {"ann": "hands_full"})
    assert take["bob"].root[-1, 0] == pytest.approx(0.6, abs=0.05)
    assert take.prop("box")[-1, 1] == pytest.approx(0.74 + 0.25, abs=0.01)
    assert take.ticks("dropped", actor="dan") == [300]
    assert take["eve"].root[-1, 0] == pytest.approx(21.5, abs=0.02)


def _mishap(lane, who, at_s):
    """`who` is knocked down, or with a capital, only made to wave."""
    action = {"wave": {"duration": 0.5}} if who.isupper() else {"ragdoll": {"push": [lane.way * 2, 0.5]}}
    return [{"when": {"time": at_s}, "do": {lane(who.lower()): action}}]


def _interrupted(action, lane, who, at_s):
    small = {"figure": "stick", "height": 0.9 * lane.height}
    crate = {"type": "box", "at": lane.x(0), "size": 0.5 * scale(lane), "mass": 20 * scale(lane) ** 3}
    carry, drag = ({verb: {"target": lane("b"), "to": lane.x(-1.2)}} for verb in ("carry", "drag"))
    do, other, prop = {
        "carry a prop": (carry, None, crate),
        "drag a prop": (drag, None, crate),
        "carry a person": (carry, lane.actor(0, **small), None),
        "carry a body": (carry, lane.actor(0.3, posture="lie", **small), None),
        "drag a body": (drag, lane.actor(0.6, dead=True, **small), None),
        "eat": ({"eat": {"target": lane("b"), "bites": 2}}, None, {"type": "apple", "at": lane.x(0)}),
        "pour": ({"pour": {"target": lane.x(1), "prop": lane("b")}}, None, {"type": "teapot", "at": lane.x(0)}),
    }[action]
    return {
        "actors": {"a": lane.actor(-0.7, do)} | ({"b": other} if other else {}),
        "props": {"b": prop} if prop else {},
        "rules": _mishap(lane, who, at_s),
    }


MISHAPS = [
    (action, who)
    for action in ("carry a prop", "drag a prop", "carry a person", "carry a body", "drag a body", "eat", "pour")
    for who in ("a", "A", *("b" * (action == "carry a person")))
]


@pytest.mark.long
@pytest.mark.parametrize("mishap", MISHAPS, ids=" ".join)
def test_each_survives_an_interruption_or_a_fall_at_any_stage(play, mishap):
    (action, who), own = mishap, lanes(("stick", 1.8), ("suit", 1.6))
    take = play(staged(own, lambda lane: _interrupted(action, lane, who, 1.4 + 1.1 * lane.index)))
    assert take.faults == []
    assert set(failures(take).values()) <= ({"not_holding", "unreachable"} if who == "b" else set())
    for lane in own:
        assert take[lane("a")].motion[-1] == "standing"
        if action.endswith("prop"):
            assert take.prop(lane("b"))[-1, 0] == pytest.approx(lane.x(-1.2), abs=0.05)
        if action.endswith("person"):
            assert take[lane("b")].motion[-1] == "standing"


@pytest.mark.long
@pytest.mark.parametrize("ground", ["slope", "steps"])
def test_loads_go_over_uneven_ground(play, ground):
    actions = ("carry a prop", "drag a prop", "carry a person", "carry a body", "drag a body")
    own = [Lane(index, (1, -1)[index % 2]) for index in range(len(actions))]
    rise = {"slope": [(-2.5, 0.5), (-1, 0)], "steps": [(-1.9, 0.3), (-1.9, 0.15), (-1.5, 0.15), (-1.5, 0)]}[ground]
    outline = [(-9, rise[0][1]), *rise, (9, 0)]

    def scene_of(lane):
        scene = _interrupted(actions[lane.index], lane, "a", 0) | {"rules": []}
        next(iter(scene["actors"]["a"]["do"][0].values()))["to"] = lane.x(-3.2)
        return scene

    terrain = [{"ground": [[lane.x(x), y] for x, y in outline]} for lane in own]
    take = play(staged(own, scene_of, terrain=terrain))
    assert (take.faults, failures(take)) == ([], {})
    for lane, action in zip(own, actions, strict=True):
        x, y = take.prop(lane("b"))[-1] if action.endswith("prop") else take[lane("b")].hip[-1]
        assert x == pytest.approx(lane.x(-3.2), abs=0.4)
        assert y > rise[0][1]


@pytest.mark.long
def test_services_may_be_killed_and_either_party_removed_meanwhile(tmp_path):
    actions = ("carry a prop", "drag a prop", "carry a person", "carry a body", "drag a body", "pour")
    own = [Lane(index) for index in range(len(actions))]
    scene = staged(own, lambda lane: _interrupted(actions[lane.index], lane, "a", 0) | {"rules": []}, size=[96, 64])
    scene["actors"] |= {
        "ann": {"at": -20, "do": [{"hold_hands": "bob"}, {"walk_to": -15}]},
        "bob": {"at": -19.2},
        "cat": {"at": -30, "do": [{"hug": {"target": "dan", "duration": 9}}]},
        "dan": {"at": -29},
    }
    with Shell(tmp_path) as shell, up(shell, "--clock=manual", "--data=data") as stage:
        stage.load(scene)
        stage.play()
        seen = []
        for ticks, name in ((200, "action_runner"), (10, "rig"), (10, "ragdoll"), (90, "action_runner")):
            stage.step(ticks)
            kill(stage, name)
            seen.append(stage.frame())
        for name in ("a1", "a2", "b3", "a4", "bob", "cat"):
            stage.actor(name).remove()
        stage.step(90)
        seen.append(stage.frame())
    assert seen[-1]["actors"]["b2"]["state"] != "animated"
    assert seen[-1]["props"]["b1"]["angle"] == 0
    assert seen[-1]["actors"]["dan"]["motion"] == "standing"

    trace = io.BytesIO()
    with pytest.warns(StageWarning, match="has been removed|no longer carrying"):
        stickstage.replay(shell.folder / "data", trace)
    again = [json.loads(line) for line in trace.getvalue().splitlines()[1:]]
    assert [again[frame["tick"]]["actors"] for frame in seen] == [frame["actors"] for frame in seen]
