"""Climbs, vaults, crawls, rolls and flips, played on a real stack."""

import random
from pathlib import Path

import numpy as np
import pytest
from live import kill, up
from obstacles import Course, holds, ticks_on, touches
from shell import Shell

SIDES = ("left", "right")
TWO_CM = 0.02
LEDGES = {"low": 0.8, "high": 1.3, "child": 1.1, "runner": 1.2, "springer": 0.8}


@pytest.fixture(scope="module")
def routes(play):
    course = Course()
    course.lane("low").block(0, 0, 4, 0.8).goes((-0.5,), (0.5, 0.8))
    course.lane("high", 2.2, -1).block(0, 0, 4, 1.3).goes((-0.5,), (0.5, 1.3))
    course.lane("child", 1.2, figure="child").block(0, 0, 4, 1.1).goes((-0.5,), (0.5, 1.1))
    course.lane("runner").block(0, 0, 4, 1.2).goes((-2.5,), (2.5, 1.2), "run_to")
    course.lane("springer", way=-1).block(0, 0, 4, 0.8).goes((-2.5,), (2.5, 0.8), "run_to")
    course.lane("up").block(0, 0, 4, 1.5).prop("ladder", -0.2, size=3).goes((-0.6,), (0.3, 1.5))
    course.lane("down", way=-1).block(0, 0, 4, 1.4).prop("ladder", -0.2, size=2.5).goes((0.14, 1.4), (-0.4,))
    course.lane("vaulter").block(0, 0, 0.2, 0.52).goes((-2.5,), (4,), "run_to")
    course.lane("crate", way=-1).prop("box", 0.25, size=0.9, solid=True).goes((-0.5,), (1.2,))
    course.lane("ducker").block(0, 0.82, 0.6, 2).goes((-1,), (1.4,))
    course.lane("crawler").block(0, 0.6, 0.2, 2).goes((-1,), (0.5,))
    course.lane("worm", way=-1).block(0, 0.32, 0.1, 2).goes((-1,), (0.4,))
    course.lane("slider").block(0, 0.5, 0.4, 2).goes((-3,), (4,), "run_to")
    course.lane("dropper").block(-4, 0, 4, 1.5).goes((-2, 1.5), (5,), "run_to")
    return course.lanes, play(course.scene)


def test_every_route_gets_there_within_the_limits(routes):
    lanes, take = routes
    assert (take.faults, take.warnings) == ([], [])
    for name, lane in lanes.items():
        assert take[name].root[-1] == pytest.approx(lane.goal, abs=TWO_CM), name


@pytest.mark.parametrize("name", LEDGES)
def test_a_climber_is_posed_and_both_hands_stay_on_the_ledge(routes, name):
    lanes, take = routes
    track, corner = take[name], lanes[name].at(0, LEDGES[name])
    assert min(ticks_on(track, f"{side}_wrist", corner) for side in SIDES) > 30
    assert set(track.motion[(track.root[:, 1] > 0.01) & (track.root[:, 1] < corner[1] - 0.01)]) == {"posed"}


def test_feet_walk_up_a_high_wall(routes):
    _, take = routes
    track = take["high"]
    for side in SIDES:
        is_on_wall = (
            touches(take, track, f"{side}_toe")
            & (track.at(f"{side}_toe")[:, 1] > 0.2)
            & (track.at(f"{side}_toe")[:, 1] < 2.6)
        )
        assert is_on_wall.sum() >= 6


@pytest.mark.parametrize(("name", "length"), [("up", 3), ("down", 2.5)])
def test_hands_and_feet_are_on_a_ladders_rungs(routes, name, length):
    _, take = routes
    x, rungs = take.prop(f"{name}_ladder")[0, 0], np.arange(0.125, length, 0.25)
    for joint in (f"{side}_{limb}" for side in SIDES for limb in ("wrist", "ball")):
        places = [place for place, _ in holds(take[name], joint) if abs(place[0] - x) < 0.25 and place[1] > 0.05]
        assert len(places) >= 2, joint
        assert all(np.abs(rungs - y).min() < TWO_CM and abs(z) < TWO_CM for _, y, z in places), joint


@pytest.mark.parametrize(
    ("name", "start", "end"), [("vaulter", -1, 2.5), ("slider", -1.5, 2.5), ("dropper", -0.5, 3.5)]
)
def test_a_runner_never_stops(routes, name, start, end):
    lanes, take = routes
    x = take[name].hip[:, 0]
    through = (lanes[name].at(start)[0] < x) & (x < lanes[name].at(end)[0])
    assert "posed" in take[name].motion[through]
    assert np.diff(x[through]).min() * 60 > 1.0


def test_a_vault_puts_both_hands_on_the_top(routes):
    _, take = routes
    for name in ("vaulter", "crate"):
        track = take[name]
        assert all((touches(take, track, f"{side}_wrist") & track.is_doing("posed")).sum() >= 5 for side in SIDES)


def test_a_high_drop_ends_in_a_roll(routes):
    track = routes[1]["dropper"]
    assert (track.head[:, 1] < track.hip[:, 1] - 0.3).any()


def test_a_ducked_walk_is_crouched_and_a_crawl_is_posed(routes):
    lanes, take = routes
    ducker, crawler = take["ducker"], take["crawler"]
    under = (ducker.hip[:, 0] > lanes["ducker"].at(0)[0]) & (ducker.hip[:, 0] < lanes["ducker"].at(0.6)[0])
    assert (set(ducker.style[under]), set(ducker.motion[under]), ducker.style[-1]) == ({"crouched"}, {"walking"}, None)
    assert set(crawler.motion[np.abs(crawler.hip[:, 0] - lanes["crawler"].at(0.1)[0]) < 0.3]) == {"posed"}


@pytest.fixture(scope="module")
def actions(play):
    course = Course()
    for name in ("roll", "flip"):
        course.lane(f"{name}_front").does((0,), name)
        course.lane(f"{name}_back", way=-1).does((0,), {name: "back"})
        lane = course.lane(f"{name}_running")
        lane.does((-2,), {"run_to": lane.at(0)[0]}, name, {"run_to": lane.at(4.5)[0]})
    course.lane("climb").block(0, 0, 4, 0.6).does((-0.5,), "climb")
    course.lane("onto").prop("box", 0.5, size=1.5, solid=True).does((-0.5,), {"climb": "onto_box"})
    course.lane("hang").block(0, 0, 4, 1.4).does((-0.2,), {"hang": {"duration": 1}})
    course.lane("pull_up", way=-1).block(0, 0, 4, 1.45).does((-0.2,), "hang", "climb")
    lane = course.lane("walks_on").block(0, 0, 4, 1.45)
    lane.does((-0.2,), "hang", {"walk_to": lane.at(0.3)[0]})
    course.lane("bar").prop("bar", 0).does((0,), {"hang": "bar_bar"})
    course.lane("lookout").prop("ladder", 0.2).does((0,), {"climb": "lookout_ladder"})
    return course.lanes, play(course.scene)


def test_the_actions_are_within_the_limits(actions):
    _, take = actions
    assert (take.faults, take.warnings) == ([], [])


@pytest.mark.parametrize("action", ["roll", "flip"])
@pytest.mark.parametrize("kind", ["front", "back", "running"])
def test_a_tumble_is_one_whole_turn(actions, action, kind):
    _, take = actions
    track = take[f"{action}_{kind}"]
    clockwise = np.unwrap(np.arctan2(*(track.neck - track.hip).T))
    assert (clockwise[-1] - clockwise[0]) / (2 * np.pi) == pytest.approx(1, abs=0.05)  # those who go back face left
    is_in_the_air = (track.body[..., 1].min(axis=1) > 0.3).any()
    assert is_in_the_air == (action == "flip")
    assert kind != "running" or track.spells("motion")[1:4] == ["running", "posed", "running"]


def test_climb_ends_on_top(actions):
    _, take = actions
    heights = {name: take[name].root[-1, 1] for name in ("climb", "onto", "pull_up", "walks_on")}
    assert heights == pytest.approx({"climb": 0.6 * 1.8, "onto": 1.5, "pull_up": 1.45 * 1.8, "walks_on": 1.45 * 1.8})
    assert take["lookout"].motion[-1] == "posed"
    assert take["lookout"].left_wrist[-1, 1] == pytest.approx(2.875, abs=TWO_CM)


def test_one_who_hangs_is_off_the_ground_with_both_hands_on_its_hold(actions):
    lanes, take = actions
    hanger, on_bar = take["hang"], take["bar"]
    assert min(ticks_on(hanger, f"{side}_wrist", lanes["hang"].at(0, 1.4)) for side in SIDES) > 90
    assert (hanger.motion[-1], hanger.root[-1, 1]) == ("standing", 0)
    assert on_bar.body[-1, :, 1].min() > 0.1
    assert [on_bar.at(f"{side}_wrist")[-1, 1] for side in SIDES] == pytest.approx([2.4, 2.4], abs=TWO_CM)


def test_what_cannot_be_done_fails_with_its_reason(play):
    course = Course()
    course.lane("too high").block(0, 0, 4, 1.4).does((-0.5,), "climb")
    course.lane("no ledge or ladder").does((0,), "climb")
    course.lane("neither a ladder").prop("table", 1).does((0,), {"climb": "neither a ladder_table"})
    course.lane("no ledge or bar").does((0,), "hang")
    course.lane("to hang").block(0, 0, 4, 0.8).does((-0.5,), "hang")
    course.lane("it reaches").prop("bar", 0, size=4).does((0,), "hang")
    course.lane("too low to crawl").block(0, 0.2, 1, 3).goes((-1,), (2,))
    course.lane("no room to flip").block(-1, 1.1, 2, 3).does((0,), "flip")
    course.lane("no room to roll").block(0.5, 0, 1, 3).does((0,), "roll")
    course.lane("both arms").block(0, 0, 4, 1).prop("box", 0, held_by="both arms").goes((-1,), (1, 1))
    take = play(course.scene)
    details = {event["actor"]: event["detail"] for event in take.events("action_failed")}
    assert [name for name in course.lanes if name not in details.get(name, "")] == []
    assert all(take[name].spells("motion") == ["standing"] for name in course.lanes)


@pytest.mark.rotating
def test_a_climb_survives_being_interrupted_or_pushed_halfway(play):
    course = Course()
    for name, action in {"waves": "wave", "turns": {"face": "left"}, "nudged": {"stumble": [-0.9, 0]}}.items():
        course.lane(name).block(0, 0, 4, 1.2).goes((-0.3,), (0.4, 1.2)).interrupted(1.0, action)
    course.lane("felled").block(0, 0, 4, 1.2).goes((-0.3,), (0.4, 1.2)).interrupted(1.0, {"ragdoll": [-3, 0]})
    course.lane("stoops").block(0, 0.82, 1, 2).goes((-0.6,), (1.6,)).interrupted(1.6, {"wait": 1})
    take = play(course.scene)
    assert take.faults == []
    assert "ragdoll" in take["felled"].state
    for name, lane in course.lanes.items():
        assert take[name].root[-1] == pytest.approx(lane.goal, abs=TWO_CM), name
    for name in ("waves", "turns", "nudged"):
        assert min(ticks_on(take[name], f"{side}_wrist", course.lanes[name].at(0, 1.2)) for side in SIDES) > 45


@pytest.mark.long
def test_the_rooftop_chase_is_within_the_limits(play):
    take = play(Path(__file__).parents[2] / "examples" / "rooftops.yaml")
    assert (take.faults, take.warnings) == ([], [])
    assert [take[name].root[-1, 1] for name in ("thief", "officer")] == pytest.approx([2.8, 2.8])


@pytest.mark.long
def test_a_chaser_follows_up_a_ladder_and_waits_its_turn(play):
    course = Course()
    lane = course.lane("thief").block(0, 0, 6, 2).prop("ladder", -0.2, size=4).goes((-0.6,), (3, 2), "run_to")
    course.actors["officer"] = {"at": lane.at(-3)[0], "do": {"chase": "thief"}}
    take = play(course.scene)
    assert (take.faults, take.story("officer")) == ([], ["chase started", "chase done"])
    assert take["officer"].root[-1, 1] == pytest.approx(3.6)
    both_climb = take["thief"].is_doing("posed") & take["officer"].is_doing("posed")
    assert np.linalg.norm(take["thief"].hip - take["officer"].hip, axis=1)[both_climb].min(initial=9) > 1


@pytest.mark.long
@pytest.mark.parametrize("seed", range(2))
def test_any_figure_of_any_height_gets_past_any_obstacle_either_way(play, seed):
    course, dice = Course(), random.Random(seed)
    for index in range(20):
        figure = dice.choice(("stick", "child", "heavy", "robot", "athlete"))
        lane = course.lane(f"a{index}", dice.uniform(1, 2.6), dice.choice((-1, 1)), figure)
        top, width = dice.uniform(0.74, 1.3), dice.uniform(0.05, 0.6)
        box = ((0, 6, top), (0, width, dice.uniform(0.38, 0.7)), (dice.uniform(0.3, 0.99), width, 3))[index % 3]
        lane.block(0, *box).goes((-2,), (2.5, top if index % 3 == 0 else 0), dice.choice(("walk_to", "run_to")))
    take = play(course.scene)
    assert (take.faults, take.warnings) == ([], [])
    assert all(take[name].root[-1] == pytest.approx(lane.goal, abs=TWO_CM) for name, lane in course.lanes.items())


@pytest.mark.long
def test_a_climb_goes_on_exactly_when_its_services_are_killed(play, tmp_path):
    course = Course()
    course.lane("runner").block(0, 0, 6, 1.2).goes((-2.5,), (4, 1.2), "run_to")
    course.lane("hanger").block(0, 0, 4, 1.4).does((-0.2,), {"hang": {"duration": 0.5}}, {"wait": 2})
    scene = course.scene | {"size": [96, 64]}
    with Shell(tmp_path) as shell, up(shell, "--clock=manual", "--data=data") as stage:
        stage.load(scene)
        stage.play()
        stage.step(60)
        for name in ("action_runner", "locomotion", "rig", "action_runner"):
            stage.step(30)
            kill(stage, name)
        stage.step(50)
        seen = stage.frame()
    assert seen["actors"] == play(scene).frames[seen["tick"]]["actors"]
