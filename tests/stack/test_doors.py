"""Opening and closing, and going off the stage and on."""

import json

import numpy as np
import pytest
import takes
from PIL import Image

from stickstage.clients.python.checking import check_on
from stickstage.clients.python.exporting import Framing, export_on
from stickstage.clients.python.films import render_on
from stickstage.clients.python.stack.player import open_scene
from stickstage.clients.python.stack.warm import WarmStack

APART_M = 7
PALM = 0.45
SLIDING_DOOR = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 210" data-doorway="5 5 90 205">
  <rect width="100" height="210" fill="grey"/>
  <g><g data-part="panel" data-slides="-80 0" data-grip="85 110"><rect x="5" y="5" width="90" height="205"/></g></g>
</svg>"""


@pytest.fixture(scope="module")
def stack():
    with WarmStack() as stack:
        yield stack


@pytest.fixture(scope="module")
def play(stack):
    def play(scene):
        with stack.using() as services:
            return takes.record(services, scene)

    return play


def in_a_row(cases, **keys):
    """Each case is a prop's keys, an actor's, and its actions, in which IT names that prop."""
    props, actors = {}, {}
    for number, (prop, actor, actions) in enumerate(cases):
        x, do = APART_M * number, json.loads(json.dumps(actions).replace("IT", f"p{number}"))
        props[f"p{number}"] = {"at": x, **prop}
        actors[f"a{number}"] = {"facing": "left", **actor, "at": x + actor.get("at", 1), "do": do}
    return {"props": props, "actors": actors, **keys}


def amounts(take, prop):
    parts = [frame["props"][prop].get("parts", {}) for frame in take.frames]
    return np.array([sum(part["open"] for part in own.values()) for own in parts])


def worst_gap(take, actor, prop):
    """From the nearer palm to the nearest grip, in metres, over the ticks in which a part moves."""
    track, moving = take[actor], np.flatnonzero(np.diff(amounts(take, prop))) + 1
    moving = moving[~track.struck[moving] & (track.state[moving] == "animated")]
    palms = [track.at(f"{side}_wrist") * (1 - PALM) + track.at(f"{side}_hand") * PALM for side in ("left", "right")]
    grips = [[part["grip"] for part in take.frames[tick]["props"][prop]["parts"].values()] for tick in moving]
    gaps = np.linalg.norm(np.array(palms)[:, moving, None] - grips, axis=-1)
    return gaps.min(axis=(0, 2)).max()


def off_stage(take, actor):
    return np.array([frame["actors"][actor].get("off_stage", False) for frame in take.frames])


def check_opens_and_closes(take):
    assert (take.faults, take.warnings) == ([], [])
    for actor in take.tracks:
        prop = actor.replace("a", "p")
        assert amounts(take, prop).max() > 0.4, actor
        assert amounts(take, prop)[-1] == 0, actor
        assert np.abs(np.diff(amounts(take, prop))[1:]).max() < 0.1, actor
        assert worst_gap(take, actor, prop) < 0.02, actor


OPEN_AND_CLOSE = [{"open": "IT"}, {"close": "IT"}]
OUT_AND_IN = [{"exit": "IT"}, {"enter": "IT"}]


def test_a_hand_stays_on_the_handle_of_a_door_a_lid_and_a_drawer(play):
    bottom = [{"open": {"target": "IT", "part": "Bottom"}}, {"close": "IT"}]
    cases = [
        ({"type": "door"}, {"height": 1.2, "at": 0.6}, OUT_AND_IN),
        (
            {"type": "door", "facing": "left", "depth": 0.5},
            {"height": 2.3, "at": -1, "facing": "right"},
            OPEN_AND_CLOSE,
        ),
        ({"type": "box"}, {}, OPEN_AND_CLOSE),
        ({"type": "dresser"}, {"figure": "heavy"}, bottom),
        ({"type": "dresser", "open": "middle"}, {}, [{"close": "IT"}]),
    ]
    scene = in_a_row([*cases, ({"type": "gift", "on": "table"}, {}, OPEN_AND_CLOSE)])
    scene["props"]["table"] = {"type": "table", "at": APART_M * len(cases)}
    take = play(scene)
    check_opens_and_closes(take)
    assert [event["part"] for event in take.events("closed", other="p3")] == ["bottom"]
    assert amounts(take, "p4")[0] == 1


@pytest.mark.long
@pytest.mark.parametrize("height", [1.0, 1.4, 1.8, 2.4])
def test_at_any_height_and_from_either_side(play, tmp_path, height):
    (sliding := tmp_path / "sliding.svg").write_text(SLIDING_DOOR)
    props = [{"type": kind} for kind in ("door", "box", "gift", "dresser", "desk")]
    doors = [{"type": "door"}, {"type": str(sliding), "size": 2.1}, {"type": "door", "open": True}]
    cases = [(prop, OPEN_AND_CLOSE) for prop in props] + [(door, OUT_AND_IN) for door in doors]
    cases = [
        (prop | {"facing": way}, {"height": height, "at": 1.5}, do) for prop, do in cases for way in ("left", "right")
    ]
    check_opens_and_closes(play(in_a_row(cases)))


@pytest.mark.long
@pytest.mark.parametrize("mishap", [{"ragdoll": {"push": [2, 0]}}, {"stumble": [-0.9, 0]}, "wave", {"step": "back"}])
@pytest.mark.parametrize(("kind", "actions"), [("door", OUT_AND_IN), ("box", OPEN_AND_CLOSE)])
def test_it_goes_on_after_being_interrupted_at_any_moment(play, mishap, kind, actions):
    times = np.arange(0.6, 7.5 if kind == "door" else 4.5, 0.45).round(2).tolist()
    rules = [{"when": {"time": time}, "do": {f"a{number}": mishap}} for number, time in enumerate(times)]
    take = play(in_a_row([({"type": kind}, {}, actions)] * len(times), rules=rules))
    assert take.faults == []
    assert all(event["reason"] == "off_stage" for event in take.events("action_failed"))
    for number in range(len(times)):
        assert len(take.events("action_done", actor=f"a{number}", action=next(iter(actions[1])))) == 1
        assert amounts(take, f"p{number}")[-1] == 0
        assert worst_gap(take, f"a{number}", f"p{number}") < 0.02, number


@pytest.mark.long
def test_two_take_turns_at_a_door_and_one_comes_back_by_the_edge(play):
    actors = {
        "ann": {"at": 0.8, "facing": "left", "do": [{"exit": "door"}, {"enter": {"target": "left", "to": -1}}]},
        "bob": {"at": 1.7, "facing": "left", "do": [{"exit": {"target": "door", "close": False}}]},
    }
    take = play({"camera": {"fixed": [-3, 3]}, "props": {"door": {"type": "door"}}, "actors": actors})
    assert (take.faults, take.warnings) == ([], [])
    [gone], [back] = take.ticks("exited", actor="ann"), take.ticks("entered", actor="ann")
    assert gone < take.ticks("opened", actor="bob")[0]
    assert np.array_equal(np.flatnonzero(off_stage(take, "ann")), range(gone, back))
    assert take["ann"].depth[gone] > 0
    assert take["ann"].body[back, :, 0].max() < -3
    assert take["ann"].root[-1, 0] == pytest.approx(-1, abs=0.02)
    assert (off_stage(take, "bob")[-1], amounts(take, "door")[-1]) == (True, 1)


def test_one_who_is_off_the_stage_is_not_avoided_hit_or_reached(play):
    actors = {
        "ghost": {"at": 1, "do": [{"wait": 9}, "enter"]},
        "ann": {"at": -0.5, "do": [{"punch": "ghost"}, {"walk_to": 2}]},
    }
    props = {"ball": {"type": "ball", "at": [0.2, 1.2], "loose": True, "velocity": [9, 0]}}
    take = play(
        {"actors": actors, "props": props, "duration": 2.5, "script": [{"everyone": {"step": "back"}, "ann": []}]}
    )
    assert off_stage(take, "ghost").all()
    assert [event["reason"] for event in take.events("action_failed")] == ["off_stage"]
    assert not take.events("collided")
    assert np.abs(take["ann"].depth).max() < 0.01


def test_what_cannot_be_done_fails_with_its_reason(play):
    cases = [
        ({"type": "chair"}, {}, {"open": "IT"}),
        ({"type": "dresser"}, {}, {"close": {"target": "IT", "part": "lid"}}),
        ({"type": "door"}, {"height": 0.6}, {"open": "IT"}),
        ({"type": "door"}, {"height": 3}, {"exit": "IT"}),
        ({"type": "box"}, {}, {"exit": "IT"}),
        ({"type": "box"}, {}, {"open": "IT"}),
        ({"type": "door"}, {}, {"open": "IT"}),
    ]
    scene = in_a_row(cases, duration=0.1)
    scene["props"] |= {"cup": {"type": "cup", "on": "p5"}, "load": {"type": "box", "held_by": "a6"}}
    reasons = [event["reason"] for event in play(scene).events("action_failed")]
    assert reasons == [
        "nothing_to_open",
        "nothing_to_close",
        "unreachable",
        "too_tall",
        "no_doorway",
        "blocked",
        "hands_full",
    ]


@pytest.mark.parametrize(
    ("old", "new", "keys", "message"),
    [
        (' data-grip="85 110"', "", {}, 'in the part "panel", say where a hand holds it'),
        ("-80 0", "far", {}, "data-slides must be how far to the right"),
        ("data-grip", 'data-swings="5 70" data-grip', {}, "a part moves in one way"),
        ("90 205", "0 205", {}, "data-doorway must have a width"),
        ("", "", {"open": "hatch"}, 'unknown part "hatch"'),
        ("", "", {"type": "chair", "open": True}, "a chair has nothing to open"),
    ],
)
def test_a_part_that_is_not_as_it_should_be_is_an_error(stack, tmp_path, old, new, keys, message):
    (file := tmp_path / "own.svg").write_text(SLIDING_DOOR.replace(old, new))
    [finding] = check_on(stack, {"props": {"own": {"type": str(file), **keys}}}).findings
    assert message in finding.message
    assert finding.path.startswith("props.own.")


def test_past_the_frame_it_is_seen_only_in_the_doorway_and_then_not_at_all(stack, play, tmp_path):
    exits = {"exit": {"target": "door", "close": False, "speed": 1.6}}
    actors = {"ann": {"at": 0, "depth": -0.4, "yaw": 180, "color": "lime", "do": exits}}
    props = {"door": {"type": "door", "open": True}}
    scene = {"size": [200, 200], "camera": {"fixed": [-2, 2]}, "props": props, "actors": actors}
    take = play(scene)
    gone = take.ticks("exited")[0]
    at_the_jamb = np.flatnonzero((take["ann"].root[:, 0] < -0.3) & (take["ann"].depth > 0))[0]

    def seen(tick):
        render_on(stack.playing(scene), tmp_path / "still.png", at=tick / 60)
        red, green, *_ = np.array(Image.open(tmp_path / "still.png"), int).T
        return np.flatnonzero((green - red > 100).any(axis=1))

    assert 100 - 0.41 * 50 <= seen(at_the_jamb).min() < seen(at_the_jamb).max() < 100 + 0.41 * 50
    assert not len(seen(gone - 1))
    [points] = export_on(stack, open_scene(scene), tmp_path / "points", "openpose", Framing(at=gone / 60))
    assert json.loads(points.read_bytes())["people"] == []


@pytest.mark.long
def test_the_camera_lets_an_actor_leave_and_waits_for_one_who_has_yet_to_come(stack, play, tmp_path):
    hurry = {"target": "right", "speed": 4}
    alone = {"size": [96, 54], "actors": {"ann": {"do": [{"exit": hurry}]}}}
    take = play(alone)
    assert off_stage(take, "ann")[-1]
    assert 2 < take["ann"].root[take.ticks("exited")[0], 0] < 6

    def opening_shot(scene):
        render_on(stack.playing(scene), tmp_path / "still.png", at=0)
        return np.array(Image.open(tmp_path / "still.png"))

    with_another = alone | {"actors": alone["actors"] | {"bob": {"at": 4, "do": "enter"}}}
    assert np.array_equal(opening_shot(with_another), opening_shot(alone))
