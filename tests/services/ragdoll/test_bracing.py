import numpy as np
import pytest
from pushes import head_speed_near_the_ground

from stickstage.kinematics.geometry.plane import tilt_of

ROUND_TRIP = ["animated", "ragdoll", "recovering", "animated"]


def at_time(seconds, name, action):
    return {"when": {"time": seconds}, "do": {name: action}}


def after_a_moment(action, **actor):
    return {"facing": "right", "do": [{"wait": 0.1}, action], **actor}


def in_a_row(**actors):
    return {name: {"at": 30 * index, **actor} for index, (name, actor) in enumerate(actors.items())}


def turns_made(actor):
    return np.ptp(np.unwrap(tilt_of(actor.neck - actor.hip))) / (2 * np.pi)


@pytest.fixture(scope="module")
def falls(play):
    cast = in_a_row(
        limp=after_a_moment({"ragdoll": [-5, 0]}),
        braced=after_a_moment({"stumble": [-5, 0]}),
        nudged=after_a_moment({"stumble": [0.2, 0]}),
        shoved=after_a_moment({"stumble": [-1, 0]}),
        rolled=after_a_moment({"stumble": [7, 1]}),
        thrown=after_a_moment({"stumble": [-4, 8]}),
        dropped=after_a_moment({"stumble": [-4, 8]}),
        stays=after_a_moment({"stumble": [5, 0]}, stay_down=True),
        tripped={"do": {"run_to": 249}},
    )
    rules = [at_time(1.3, "tripped", "trip"), at_time(0.3, "dropped", "ragdoll")]
    return play({"actors": cast, "rules": rules})


def test_none_of_these_falls_has_a_fault(falls):
    assert falls.faults == []


def test_the_ragdoll_action_stays_limp(falls):
    assert head_speed_near_the_ground(falls["limp"]) > 3 > 2.5 > head_speed_near_the_ground(falls["braced"])


def test_a_small_push_only_bends_it_and_a_larger_one_staggers_it(falls):
    assert [event["actor"] for event in falls.events("staggered")] == ["shoved"]
    assert falls["nudged"].spells("state") == falls["shoved"].spells("state") == ["animated"]
    assert np.ptp(falls["nudged"].neck[:40, 0]) > 0.03
    assert falls["shoved"].root[-1, 0] < falls["shoved"].root[0, 0] - 0.2
    assert falls.story("shoved")[-1] == "stumble done"


def test_with_speed_it_rolls(falls):
    assert turns_made(falls["rolled"]) > 0.8


def test_in_a_long_fall_it_lands_feet_first_unless_it_has_gone_limp(falls):
    def lean_on_landing(actor):
        lowest = actor.body[..., 1].min(axis=1)
        tick = 40 + np.flatnonzero(lowest[40:] < 0.05)[0]
        return abs(np.degrees(tilt_of(actor.neck - actor.hip)[tick]))

    assert lean_on_landing(falls["thrown"]) < 25 < lean_on_landing(falls["dropped"])


def test_one_who_stays_down_goes_limp_once_it_has_stopped(falls):
    assert falls["stays"].state[-1] == "ragdoll"
    assert falls["stays"].neck[-1, 1] < 0.3


def test_a_trip_holds_a_foot_back_and_the_runner_goes_on_afterwards(falls):
    runner, fell = falls["tripped"], falls.ticks("state_changed", actor="tripped")[0]
    ankles = np.array([runner.left_ankle[:, 0], runner.right_ankle[:, 0]])
    swinging = ankles[np.argmax(ankles[:, fell - 1] - ankles[:, fell - 2])]
    assert swinging[fell + 12] - swinging[fell] < 0.7 * (runner.hip[fell + 12, 0] - runner.hip[fell, 0])
    assert runner.spells("state") == ROUND_TRIP
    assert runner.root[-1, 0] == pytest.approx(249, abs=0.02)
