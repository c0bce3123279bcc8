"""Whole scenes against the motion report's limits."""

from pathlib import Path

import pytest
from mixed_scenes import mixed_scene
from random_scenes import random_scene, random_steeplechase
from shares import share_of

from stickstage.clients.python.stack.local import LocalStack
from stickstage.clients.python.stack.player import Player

EXAMPLES = Path(__file__).parents[2] / "examples"
OF_MOTION = ("chase", "exercise", "ledge", "moves")
OTHER_EXAMPLES = sorted({path.stem for path in EXAMPLES.glob("*.yaml")} - {"tumble", *OF_MOTION})


@pytest.mark.rotating
@pytest.mark.parametrize("name", [*OF_MOTION, *(pytest.param(name, marks=pytest.mark.long) for name in OTHER_EXAMPLES)])
def test_every_example_plays_cleanly_within_the_limits(play, name):
    take = play(EXAMPLES / f"{name}.yaml")
    assert (take.faults, take.warnings) == ([], [])


def test_every_other_example_loads_without_a_warning():
    with LocalStack() as stack:
        for name in OTHER_EXAMPLES:
            assert Player(stack, EXAMPLES / f"{name}.yaml").load().trace_header, name


@pytest.mark.rotating
def test_the_tumble_goes_up_the_hill_and_down_it(play):
    take = play(EXAMPLES / "tumble.yaml")
    assert (take.faults, take.warnings) == ([], [])
    ann, (fell, rose, stood) = take["ann"], take.ticks("state_changed", actor="ann")
    assert ann.root[fell - 1] == pytest.approx([3.5, 1], abs=0.02)
    assert (ann.hip[fell:rose, 1] > ann.head[fell:rose, 1] + 0.4).any(), "she never goes head over heels"
    assert ann.root[stood, 1] < 0.3
    assert [event["text"] for event in take.events("spoke")] == ["Nice view up here.", "Mind the slope.", "I'm fine!"]


@pytest.mark.rotating
@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.long) for seed in range(1, 16))])
def test_on_random_terrain_with_random_pushes_everyone_ends_standing_or_falls_out(play, seed):
    scene = random_scene(seed)
    take = play(scene)
    assert take.faults == []
    for name in scene["actors"]:
        assert take[name].motion[-1] == "standing" or take.events("fell_out", actor=name)
        if not take.events("state_changed", actor=name):
            assert take.events("arrived", actor=name)


@pytest.mark.parametrize("seed", share_of(range(200), 2))
def test_any_mix_of_terrain_heights_styles_gestures_props_seats_and_falls_is_within_the_limits(play, seed):
    assert play(mixed_scene(seed)).faults == []


@pytest.mark.rotating
@pytest.mark.parametrize("seed", [6, 8])
def test_runners_get_over_random_gaps_and_ledges_within_the_limits(play, seed):
    scene = random_steeplechase(seed)
    take = play(scene)
    assert take.faults == []
    assert len(take.events("landed")) > len(take.events("arrived")) == len(scene["actors"])
