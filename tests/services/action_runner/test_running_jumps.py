import numpy as np
import pytest
from obstacles import Course
from terrains import read_terrain

from stickstage.kinematics.terrain import Terrain
from stickstage.services.action_runner.routes.nav_graph import NavGraph
from stickstage.services.action_runner.routes.sizes import Size

GAP = [{"ground": [[-40, 0], [20, 0]]}, {"ground": [[23.4, 0], [40, 0]]}]
CAST = {
    "after": {"at": -6, "do": [{"run_to": 0}, {"jump": 4}]},
    "onward": {"at": -6, "do": [{"run_to": 0}, {"jump": 3.5}, {"run_to": 10}]},
    "sprinter": {"at": -14, "do": [{"run_to": {"target": 0, "speed": 8}}, {"jump": 5.8}]},
    "for_joy": {"at": -6, "do": [{"run_to": 0}, "jump"]},
    "between": {"at": -6, "do": [{"run_to": 0}, "jump", {"run_to": 10}]},
    "and_back": {"at": -6, "do": [{"run_to": 0}, "jump", {"run_to": -3}]},
    "too_far": {"at": -6, "do": [{"run_to": 0}, {"jump": 6}]},
    "standing": {"at": 0, "do": {"jump": 4}},
    "during": {"at": -6, "do": {"run_to": 10}},
    "during_to": {"at": -6, "do": {"run_to": 10}},
    "gap": {"at": 12, "do": {"run_to": 28}},
    "brink": {"at": 19.5, "do": {"run_to": 28}},
    "walker": {"at": 18, "do": {"walk_to": 28}},
}


@pytest.fixture(scope="module")
def take(play):
    cast = {name: actor | {"depth": 2 * index} for index, (name, actor) in enumerate(CAST.items())}
    rule = {"when": {"time": 1.5}, "do": {"during": "jump", "during_to": {"jump": 3.5}}}
    return play({"terrain": GAP, "actors": cast, "rules": [rule]})


def slowest(take, name, start, end):
    x = take[name].hip[:, 0]
    return np.diff(x)[(x[1:] > start) & (x[1:] < end)].min() * 60


def test_all_of_it_is_within_the_limits(take):
    assert take.faults == []


@pytest.mark.parametrize(("name", "end", "speed"), [("after", 4, 4), ("sprinter", 5.8, 8)])
def test_a_jump_straight_after_a_run_keeps_its_speed_and_outreaches_a_standing_one(take, name, end, speed):
    assert take.story(name) == ["run_to started", "run_to done", "jump started", "jump done"]
    assert len(take.events("arrived", actor=name)) == len(take.events("landed", actor=name)) == 1
    assert slowest(take, name, -2, end - 0.7) > 0.85 * speed
    assert take[name].root[-1, 0] == pytest.approx(end, abs=0.02)
    assert take.story("standing")[-1] == "jump failed"


@pytest.mark.parametrize("name", ["onward", "between", "during", "during_to"])
def test_a_jump_in_the_middle_of_a_run_lands_running(take, name):
    assert "jump done" in take.story(name)
    assert len(take.events("landed", actor=name)) == 1
    assert take[name].spells("motion")[-5:] == ["posed", "airborne", "running", "walking", "standing"]
    assert slowest(take, name, -2, 7) > 3.2
    assert take[name].root[-1, 0] == pytest.approx(10, abs=0.02)


def test_a_run_ends_at_its_place_before_a_jump_on_the_spot_or_one_out_of_range(take):
    names = ("for_joy", "and_back", "too_far")
    assert [take.story(name)[3] for name in names] == ["jump done", "jump done", "jump failed"]
    assert [take[name].root[:, 0].max() for name in names] == pytest.approx([0, 0, 0], abs=0.05)


def test_a_runner_clears_a_gap_that_a_walker_cannot_and_goes_back_for_a_run_up(take):
    assert [take.story(name)[-1] for name in ("gap", "brink", "walker")] == [*["run_to done"] * 2, "walk_to failed"]
    assert take["brink"].root[:, 0].min() < 18
    assert min(slowest(take, name, 19.8, 25) for name in ("gap", "brink")) > 3.2


@pytest.mark.parametrize(("run_up", "speed", "has_route"), [(6, 4, True), (6, 2, False), (2, 4, False), (2, 8, False)])
def test_a_long_leap_takes_both_speed_and_room(run_up, speed, has_route):
    pieces = [{"ground": [[-run_up, 0], [0, 0]]}, {"ground": [[3.5, 0], [9, 0]]}]
    route = NavGraph(Terrain(read_terrain(pieces)), Size.of_person(1.8)).route((-1, 0), 6, None, speed)
    assert (route is not None) == has_route


def test_one_who_jumps_on_the_spot_first_steps_back_from_a_wall_without_turning(play):
    course = Course()
    course.lane("wall").block(0, 0, 1, 2).does((-0.12,), "jump")
    course.lane("kerb", way=-1, figure="child").block(0, 0, 1, 0.25).does((-0.12,), "jump")
    take = play(course.scene)
    assert take.faults == []
    for name, lane in course.lanes.items():
        assert take.events("landed", actor=name)
        assert set(take[name].yaw) == {90 * lane.way}
