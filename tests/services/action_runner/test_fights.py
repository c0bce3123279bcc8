"""Whole fights."""

from itertools import combinations

import numpy as np
import pytest
from live import kill, up
from seeded_fights import seeded_fight
from shares import share_of
from shell import Shell

BLOW_EVENTS = ("collided", "blocked", "dodged")
PAIR = {"ann": {"at": -1, "facing": "right"}, "bob": {"at": 1, "facing": "left"}}


def blows(take):
    return [event for event in take.all_events if "style" in event]


def fallen(take):
    return [event["actor"] for event in take.events("state_changed", state="ragdoll")]


def nearest_pass(take, since=0):
    """The least distance over the ground between the hips of two who are on their feet, in their mean height."""
    gaps = []
    for one, other in combinations(take.tracks.values(), 2):
        are_up = (np.array(one.state) == "animated") & (np.array(other.state) == "animated")
        apart = np.linalg.norm((one.at("hip") - other.at("hip"))[:, ::2], axis=1)
        gaps.append(apart[since:][are_up[since:]].min() * 2 / (one.height[0] + other.height[0]))
    return min(gaps)


@pytest.mark.parametrize("seed", share_of(range(50), 1))
def test_a_seeded_fight_is_sound_and_ends_as_it_was_told(play, seed):
    scene, fight = seeded_fight(seed)
    take = play(scene)
    assert (take.warnings, take.faults) == ([], [])
    losers = fight["target"] if fight["winner"] == "ann" else ["ann"]
    assert set(losers) <= set(fallen(take))
    assert fight["winner"] not in fallen(take)
    assert take.ticks("action_done", action="fight")[0] / 60 == pytest.approx(fight["duration"], abs=0.5)
    for name, actor in scene["actors"].items():
        stays_down = actor["stay_down"] and name in fallen(take)
        assert (take[name].state[-1], take[name].motion[-1]) == (
            ("ragdoll", None) if stays_down else ("animated", "standing")
        )
    assert {take[event["actor"]].motion[event["tick"] - 1] for event in blows(take)} == {"posed"}
    assert nearest_pass(take, since=60) > 0.25  # some are placed on top of each other
    if "ann_weapon" in scene["props"] and fight["winner"] == "ann":
        assert take.events("collided", other="ann", action="swing")


@pytest.mark.long
def test_a_fight_has_bursts_pauses_footwork_near_misses_and_one_knock_down(play):
    def fight(seed, duration):
        script = [{"ann": {"fight": {"target": "bob", "duration": 10, "winner": "bob"}}}]
        return play({"actors": PAIR, "script": script, "seed": seed, "duration": duration})

    take = fight(0, 10.5)
    gaps = np.diff([event["tick"] for event in blows(take)]) / 60
    assert (len(gaps) > 10, gaps.min() < 0.4, gaps.max() > 0.8) == (True, True, True)
    assert (len(gaps) > 18, np.convolve(gaps, np.ones(3), "valid").min() < 0.6) == (True, True)  # a flurry of four
    assert {event["event"] for event in blows(take)} == set(BLOW_EVENTS)
    assert {event["other"] for event in blows(take)} == {"ann", "bob"}
    assert len({event["style"] for event in blows(take)}) >= 5
    [knock_down] = take.events("state_changed", state="ragdoll")
    assert (knock_down["actor"], knock_down["tick"] / 60) == ("ann", pytest.approx(9.5, abs=0.6))
    apart = (take["bob"].hip - take["ann"].hip)[: knock_down["tick"], 0]
    assert (apart.min() > 0.45, np.ptp(apart) > 0.8) == (True, True)
    assert set(take["ann"].motion[5 : knock_down["tick"]]) == {"posed"}
    assert fight(0, 2).lines[:120] == take.lines[:120] != fight(1, 2).lines[:120]


def test_the_rest_of_a_scene_does_not_change_a_fight(play):
    def story(beat, **others):
        script = [beat | {"ann": {"fight": {"target": "bob", "duration": 6}}}]
        return blows(play({"actors": others | PAIR, "script": script, "duration": 2.2}))

    assert len(alone := story({})) > 2
    assert story({"camera": ["wide", "shake"]}, abe={"at": -9, "do": ["wave", "nod"]}) == alone


@pytest.mark.long
def test_a_rematch_is_another_fight(play):
    fight = {"ann": {"fight": {"target": "bob", "duration": 6, "winner": "ann"}}}
    take = play({"actors": PAIR, "script": [fight, {"ann": {"wait": 5}}, fight]})
    styles = [[own["style"] for own in blows(take) if (own["tick"] > 400) == is_later] for is_later in (False, True)]
    assert (take.warnings, fallen(take)) == ([], ["bob", "bob"])
    assert styles[0][:3] != styles[1][:3] or styles[0][-3:] != styles[1][-3:]


@pytest.mark.long
def test_three_who_each_fight_one_share_a_bout_and_all_have_a_turn(play):
    gang = {name: {"at": 1.8 + place, "facing": "left"} for place, name in enumerate(("bob", "cy", "dan"))}
    script = [{"everyone": {"fight": {"target": "ann", "duration": 11, "winner": "ann"}}}]
    take = play({"actors": {"ann": {"at": 0}, **gang}, "script": script, "duration": 12.5})
    assert (take.warnings, take.faults) == ([], [])
    assert sorted(set(fallen(take))) == list(gang)
    assert {event["other"] for event in blows(take)} == {"ann", *gang}
    assert all("ann" in (event["actor"], event["other"]) for event in blows(take))
    assert {np.sign(take[name].hip[400, 0] - take["ann"].hip[400, 0]) for name in gang} == {-1, 1}
    assert nearest_pass(take) > 0.33
    assert len(set(take.ticks("action_done", action="fight"))) == 1


@pytest.mark.long
def test_swords_are_parried(play):
    props = {name + "_sword": {"type": "sword", "held_by": name} for name in PAIR}
    script = [{"ann": {"fight": "bob"}, "bob": {"fight": {"target": "ann", "duration": 5}}}]
    take = play({"actors": PAIR, "props": props, "script": script, "duration": 5.8})
    assert (take.warnings, take.faults, len(fallen(take))) == ([], [], 1)
    assert take.events("blocked", action="swing")
    assert not [event for event in blows(take) if event["action"] == "punch"]


@pytest.mark.long
@pytest.mark.parametrize(
    ("who", "upset"),
    [
        ("ann", {"ragdoll": {"push": [-2, 1]}}),
        ("bob", {"ragdoll": {"push": [2, 1]}}),
        ("ann", {"speak": "Wait!"}),
        ("bob", {"walk_to": 5}),
        ("bob", {"stumble": {"push": [1, 0]}}),
    ],
)
def test_a_fight_goes_on_after_an_interruption(play, who, upset):
    script = [{"ann": {"fight": {"target": "bob", "duration": 6, "winner": "ann"}}}]
    take = play({"actors": PAIR, "script": script, "rules": [{"when": {"time": 1.9}, "do": {who: upset}}]})
    assert (take.warnings, take.faults) == ([], [])
    assert (blows(take)[-1]["actor"], fallen(take)[-1]) == ("bob", "bob")
    assert [take[name].motion[-1] for name in PAIR] == ["standing"] * 2


@pytest.mark.long
@pytest.mark.parametrize(
    "setting",
    [
        {"actors": {"ann": {"at": -9}, "bob": {"at": 2, "depth": 3}}},
        {"actors": PAIR | {"bob": {"at": 1, "posture": "sit"}}},
        {"terrain": [{"ground": [[-9, 3], [-2, 3], [-2, 0], [2, 0], [2, 3], [9, 3]]}]},
    ],
    ids=["far", "seated", "pit"],
)
def test_a_fight_is_won_wherever_it_is(play, setting):
    take = play(
        {"actors": PAIR, "script": [{"ann": {"fight": {"target": "bob", "duration": 7, "winner": "ann"}}}]} | setting
    )
    assert (take.warnings, take.faults, fallen(take)[0]) == ([], [], "bob")


@pytest.mark.long
@pytest.mark.parametrize("seed", range(3))
def test_a_fight_is_won_across_stairs(play, seed):
    terrain = [{"ground": [[-9, 0], [0, 0], [0, 0.18], [0.4, 0.18], [0.4, 0.36], [9, 0.36]]}]
    script = [{"ann": {"fight": {"target": "bob", "duration": 7, "winner": "ann"}}}]
    take = play({"actors": PAIR, "terrain": terrain, "script": script, "seed": seed})
    assert (take.warnings, take.faults, fallen(take)[0]) == ([], [], "bob")


@pytest.mark.long
def test_a_fight_is_won_with_an_onlooker_in_the_way(play):
    script = [{"ann": {"fight": {"target": "bob", "duration": 6, "winner": "ann"}}}]
    actors = {"ann": {"at": -1.4}, "cy": {"at": 0}, "bob": {"at": 1.4, "facing": "left"}}
    take = play({"actors": actors, "script": script, "duration": 7})
    assert (take.warnings, take.faults, fallen(take)) == ([], [], ["bob"])
    assert nearest_pass(take) > 0.33
    assert "cy" not in {event["actor"] for event in blows(take)}


def test_a_fight_that_cannot_be_had_fails_with_its_reason(play):
    actors = {
        "ann": {"at": 0, "do": {"fight": "bob"}},
        "bob": {"at": 20},
        "cy": {"at": -9, "do": {"fight": "dan"}},
        "dan": {"at": -7, "dead": True},
    }
    terrain = [{"ground": [[-20, 0], [5, 0]]}, {"ground": [[15, 0], [25, 0]]}]
    take = play({"actors": actors, "terrain": terrain, "duration": 0.3})
    assert {event["actor"]: event["reason"] for event in take.events("action_failed")} == dict.fromkeys(
        ("ann", "cy"), "unreachable"
    )


@pytest.mark.long
def test_a_fight_survives_the_death_of_its_services_and_of_its_caller(tmp_path):
    scene = {"actors": PAIR, "script": [{"ann": {"fight": "bob"}}]}
    with Shell(tmp_path) as shell, up(shell, "--clock=manual") as stage:
        frames = []
        for services in ((), ("action_runner", "rig")):
            stage.load(scene)
            stage.play()
            stage.step(80)
            for name in services:
                kill(stage, name)
            stage.step(30)
            frames.append(stage.frame()["actors"])
        assert frames[0] == frames[1]
        stage.actor("ann").remove()
        stage.step(110)
        assert stage.frame()["actors"]["bob"]["motion"] == "standing"
