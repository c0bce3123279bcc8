"""What must hold of any push, from a nudge to one that nobody survives."""

from typing import NamedTuple

import numpy as np
import pushes
import pytest
from live import kill, up
from shell import Shell

ROUND_TRIP = ["animated", "ragdoll", "recovering", "animated"]


class Outcome(NamedTuple):
    share_who_fall: float
    head_speeds: list  # of those who do


def outcome_of(play, m_s, phases):
    """It asserts that nobody has a fault, and that all end as they should."""
    scene = pushes.scene(m_s, phases, seed=round(m_s))
    take = play(scene)
    assert take.faults == []
    fallen = [name for name in scene["actors"] if "ragdoll" in take[name].state]
    for name, given in scene["actors"].items():
        actor = take[name]
        if name in fallen and given["stay_down"]:
            assert (actor.state[-1], actor.neck[-1, 1] < 0.25 * actor.height[0]) == ("ragdoll", True), name
            continue
        assert actor.spells("state") == (ROUND_TRIP if name in fallen else ["animated"]), name
        assert actor.motion[-1] == "standing", name
        assert name in fallen or (take.events("staggered", actor=name) and "posed" in actor.motion), name
        for goal in (x for action in given["do"] for x in action.values()):
            assert actor.root[-1, 0] == pytest.approx(goal, abs=0.02), name
    speeds = [pushes.head_speed_near_the_ground(take[name]) for name in fallen]
    return Outcome(len(fallen) / len(scene["actors"]), speeds)


@pytest.mark.parametrize(
    ("speeds", "phases"),
    [((1, 3, 5), [5]), pytest.param((1, 2, 3, 4, 5, 6), range(pushes.PHASES), marks=pytest.mark.long)],
    ids=["a share", "all"],
)
def test_falls_get_steadily_likelier_from_1_to_5_m_s_and_spare_the_head(play, speeds, phases):
    outcomes = {m_s: outcome_of(play, m_s, phases) for m_s in speeds}
    shares = [outcome.share_who_fall for m_s, outcome in outcomes.items() if m_s <= 5]
    assert (shares[0], shares[-1], outcomes[speeds[-1]].share_who_fall) == (0, 1, 1)
    assert np.diff(shares).min() > 0.1
    head_speeds = np.concatenate([outcome.head_speeds for m_s, outcome in outcomes.items() if m_s >= 3])
    assert (head_speeds < 2.5).mean() >= 0.95


BY_A_CLIFF = {
    "size": [96, 64],
    "terrain": [{"ground": [[-30, 0], [0, 0], [0, -5], [9, -5]]}],
    "actors": {
        "falls": {"at": -20, "do": {"stumble": [5.5, 0]}},
        "staggers": {"at": -10, "do": {"stumble": [-1, 0]}},
        "hangs": {"at": [0.5, 0.5]},
    },
}


def test_a_run_repeats_to_the_bit(play):
    assert play(BY_A_CLIFF).lines == play(BY_A_CLIFF).lines


def test_staggers_falls_and_hangs_survive_kills_of_the_ragdoll_and_of_locomotion(play, tmp_path):
    undisturbed = play(BY_A_CLIFF).frames
    with Shell(tmp_path) as shell, up(shell, "--clock=manual") as stage:
        stage.load(BY_A_CLIFF)
        stage.play()
        for ticks, name in ((10, "locomotion"), (25, "ragdoll"), (110, "ragdoll")):
            stage.step(ticks)
            kill(stage, name)
        stage.step(40)
        seen = stage.frame()
        stage.step(400)
        last = stage.frame()["actors"]
    # pymunk forgets its contacts, so only what is outside its space goes on exactly as it would have.
    for name in ("staggers", "hangs"):
        assert seen["actors"][name]["body"] == undisturbed[seen["tick"]]["actors"][name]["body"]
    assert [(actor["motion"], actor["root"][1]) for actor in last.values()] == [("standing", 0)] * 3
