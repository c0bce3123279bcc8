"""Creatures on a real stage, among people, furniture and moving things."""

import json
import random
import re
from pathlib import Path

import numpy as np
import pytest
from lone_creature import HEIGHTS, stairs
from motion_rules import faults
from random_scenes import random_terrain
from shares import share_of

DOCS = Path(__file__).parents[2] / "docs"
FEATURES = ("slope", "slope", "stairs", "step", "bump", "gap", "ledge", "rough")


def nearest(one, other):
    """The least level distance between any joint of each, at any tick."""
    return np.linalg.norm((one.body[:, :, None] - other.body[:, None])[..., ::2], axis=-1).min()


def test_a_six_legged_figure_from_the_docs_walks_up_stairs_falls_and_gets_up(play, tmp_path):
    (tmp_path / "beetle.stk").write_text(
        re.search(r"```json\n(.*?)```", (DOCS / "creature-figures.md").read_text(), re.S)[1]
    )
    beetle = {"figure": str(tmp_path / "beetle.stk"), "at": 0, "do": [{"walk_to": 3.2}, "ragdoll", {"walk_to": 4}]}
    take = play({"terrain": [{"ground": [list(point) for point in stairs(1, 6, 0.1, 0.25)]}], "actors": {"b": beetle}})
    track = take["b"]
    assert len(track.skeleton["soles"]) == 6
    assert track.spells("state") == ["animated", "ragdoll", "recovering", "animated"]
    assert (faults(track), track.root[-1]) == ([], pytest.approx([4, 0.6], abs=0.02))


@pytest.mark.parametrize("case", share_of([(name, seed) for name in HEIGHTS for seed in range(3)], 1))
def test_it_crosses_seeded_terrain_with_gaps_and_ledges_at_every_gait(play, case):
    name, seed = case
    height = HEIGHTS[name]
    terrain, end = random_terrain(random.Random(seed), height, 9 * height, FEATURES)
    actors = {}
    for lane, (action, speed) in enumerate([("walk_to", 0.8), ("run_to", 2.5), ("run_to", 7.0)]):
        trips = [{action: {"target": x, "speed": speed * height**0.5}} for x in (end + height, 0)]
        actors[f"lane_{lane}"] = {"figure": name, "at": 0, "depth": 2 * height * lane, "do": trips}
    take = play({"terrain": terrain, "actors": actors})
    assert not [warning for warning in take.warnings if "there is no way" not in warning]
    assert {actor: own for actor, track in take.tracks.items() if (own := faults(track))} == {}


def test_each_of_a_dogs_feet_is_down_for_as_long_as_a_real_dogs_in_each_gait(play):
    shares = {0.7: (0.65, 0.75), 2.2: (0.4, 0.5), 7.0: (0.2, 0.35)}
    actors = {
        f"dog_{lane}": {"figure": "dog", "at": 0, "depth": lane, "do": {"walk_to": {"target": 99, "speed": m_s}}}
        for lane, m_s in enumerate(shares)
    }
    take = play({"actors": actors, "duration": 8})
    for track, (least, most) in zip(take.tracks.values(), shares.values(), strict=True):
        for (sole,) in track.skeleton["soles"]:
            is_down = np.linalg.norm(np.diff(track.at(sole)[120:], axis=0), axis=1) < 0.001
            landings = np.flatnonzero(is_down[1:] & ~is_down[:-1])
            assert least <= is_down[landings[0] : landings[-1]].mean() <= most, sole
    assert take.faults == []


def test_a_dog_leaves_the_people_on_its_stage_as_they_would_be(play):
    people = {"ann": {"at": 0, "do": [{"run_to": 4}, "wave"]}}
    alone = play({"actors": people, "duration": 3})
    together = play({"actors": {"rex": {"figure": "dog", "at": 30, "do": {"run_to": 35}}} | people, "duration": 3})
    assert np.array_equal(alone["ann"].body, together["ann"].body)


@pytest.mark.rotating
def test_creatures_and_people_go_round_each_other_and_round_furniture(play):
    actors = {
        "horse": {"figure": "horse", "at": 0},
        "ann": {"at": 1.3, "depth": -2, "do": {"walk_to": {"target": 1.3, "depth": 2}}},
        "rex": {"figure": "dog", "at": 20, "do": {"walk_to": 26}},
        "bob": {"at": 26, "facing": "left", "do": {"walk_to": 20}},
        "pony": {"figure": "horse", "at": 40, "do": {"walk_to": 50}},
    }
    take = play({"actors": actors, "props": {"table": {"type": "table", "at": 45.5}}})
    assert not take.events("action_failed")
    assert nearest(take["horse"], take["ann"]) > 0.05
    assert nearest(take["rex"], take["bob"]) > 0.05
    pony = take["pony"].body.reshape(-1, 3)
    assert np.abs(pony[np.abs(pony[:, 0] - 45.5) < 0.5, 2]).min() > 0.3
    assert [fault for name in ("rex", "pony") for fault in faults(take[name])] == []


@pytest.mark.rotating
def test_a_lift_takes_a_dog_along_and_it_walks_off(play):
    lift = {"type": "box", "size": [2, 0.3], "at": 0, "solid": True}
    scene = {
        "terrain": [{"ground": [[-9, 0], [1.02, 0], [1.02, 1.8], [9, 1.8]]}],
        "props": {"lift": lift},
        "actors": {"rex": {"figure": "dog", "at": -0.4}},
        "script": [{"lift": {"move_to": {"target": [0, 1.5], "duration": 1.5}}}, {"rex": {"walk_to": 3}}],
    }
    track = play(scene)["rex"]
    assert np.ptp((track.left_forefoot - track.root)[track.carried], axis=0).max() < 1e-4
    assert (faults(track), track.root[-1]) == ([], pytest.approx([3, 1.8], abs=0.02))


@pytest.mark.rotating
def test_a_bird_lands_on_a_walkers_shoulder_and_goes_along(play):
    actors = {"ann": {"at": 2, "do": {"walk_to": 8}}, "jay": {"figure": "bird", "at": 0, "do": {"fly_to": "ann"}}}
    take = play({"actors": actors})
    jay, landed = take["jay"], take.ticks("landed", actor="jay")[0]
    assert jay.spells("motion")[-2:] == ["airborne", "posed"]
    assert take["ann"].motion[landed] == "walking"
    feet = (jay.at("left_foot") + jay.at("right_foot"))[landed:] / 2
    assert (
        min(
            np.linalg.norm(feet - take["ann"].at(f"{side}_shoulder")[landed:], axis=1).max()
            for side in ("left", "right")
        )
        < 0.16
    )
    assert faults(jay) == []


def test_a_figure_with_no_legs_stands_as_it_was_drawn(play, tmp_path):
    joints = {
        "base": {"at": [0, 0]},
        "arm": {"parent": "base", "at": [-20, -60]},
        "head": {"parent": "arm", "at": [30, -90]},
    }
    (tmp_path / "lamp.stk").write_text(json.dumps({"version": 2, "skeleton": {"joints": joints}}))
    track = play({"actors": {"lamp": {"figure": str(tmp_path / "lamp.stk"), "at": 0}}, "duration": 2})["lamp"]
    assert np.ptp(track.body, axis=0).max() < 1e-6
    run, rise = track.head[0] - track.arm[0]
    assert rise / run == pytest.approx(30 / 50, abs=1e-4)
