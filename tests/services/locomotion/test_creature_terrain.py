"""Creatures keep to the rules of motion on seeded ground, both ways, at every gait, and as they turn on it."""

import random
from pathlib import Path

import pytest
from lone_creature import HEIGHTS, LoneCreature, stairs
from motion_rules import faults
from own_creatures import GROUND
from random_scenes import random_terrain
from shares import share_of
from terrains import read_terrain

from stickstage.kinematics.terrain import Terrain
from stickstage.protocol.scene.actors import DEFAULT_HEIGHT_M
from stickstage.services.rig.catalog import load_figure

BEETLE = Path(__file__).parents[3] / "examples" / "beetle.stk"
ALL_HEIGHTS = HEIGHTS | {"beetle": 0.5}
FROUDES = (0.15, 1.2, 4.5, 10)  # a walk, a trot, a gallop, and as fast as most can go
KNOWN_POPS = {  # on a person's terrain
    ("dog", 6): "an elbow pops by 3.1 as it runs over uneven ground",
    ("horse", 3): "a forefoot pops by 3.5 as it runs over the corner of a block",
}


def cases(seeds, count):
    """Successive seeds go through the FROUDES."""
    return share_of([(name, seed) for name in ALL_HEIGHTS for seed in range(seeds)], count)


def standing_on(top, name, yaw=90):
    skeleton = name if name in HEIGHTS else load_figure(BEETLE.name, {BEETLE.name: BEETLE.read_bytes()}).layout.skeleton
    return LoneCreature(skeleton, top, yaw, ALL_HEIGHTS[name])


def speed_of(creature, seed):
    return creature.size.speed_at(FROUDES[seed % len(FROUDES)])


def go_to_each(creature, goals, seed):
    """It turns round wherever it has got to. It may stop short of a goal by its own length, before a ledge.

    A person's ground may leave a small creature no way to some of the goals.
    """
    reached = 0
    for goal in goals:
        if creature.travel(goal, speed_of(creature, seed)):
            assert creature.report.root.x == pytest.approx(goal, abs=creature.size.ahead + creature.size.leg)
            reached += 1
    assert reached


@pytest.mark.parametrize("case", cases(12, 3))
@pytest.mark.parametrize("made_for", ["itself", "a person"])
def test_it_goes_to_and_fro_over_seeded_terrain(request, case, made_for):
    name, seed = case
    if made_for == "a person" and case in KNOWN_POPS:
        request.applymarker(pytest.mark.xfail(reason=KNOWN_POPS[case], raises=AssertionError))
    dice, (scale, length) = (
        random.Random(seed),
        (ALL_HEIGHTS[name], 8) if made_for == "itself" else (DEFAULT_HEIGHT_M, 5),
    )
    pieces, end = random_terrain(dice, scale, length * scale, GROUND)
    creature = standing_on(Terrain(read_terrain(pieces)), name)
    go_to_each(creature, (end, dice.uniform(0.4, 0.8) * end, 0.9 * end, 1.5 * scale), seed)
    assert faults(creature.track()) == []


@pytest.mark.parametrize("case", cases(8, 3))
def test_it_goes_up_and_down_a_persons_stairs_and_turns_on_them(case):
    name, seed = case
    dice, height = random.Random(seed), ALL_HEIGHTS[name]
    rise, tread = dice.uniform(0.15, 0.2), dice.uniform(0.24, 0.34)
    creature, top = standing_on(stairs(1.5 * height, 4, rise, tread), name), 4 * tread + 3 * height
    go_to_each(creature, (top, top / 2, top, 0), seed)
    assert faults(creature.track()) == []


@pytest.mark.parametrize("case", cases(4, 2))
def test_it_turns_on_the_steepest_slope_and_goes_across_it(case):
    name, seed = case
    creature, height = standing_on([(-20, -15.6), (20, 15.6)], name, yaw=(90, -90)[seed // 2]), ALL_HEIGHTS[name]
    for quarter_turns in (-1, 1, 0):
        creature.orders.quarter_turns = quarter_turns
        creature.play_until_settled()
    for x, depth in ((0, 2 * height), (2 * height, 0), (-height, height)):
        creature.send(x, speed_of(creature, seed), depth)
        creature.play_until_settled()
    assert faults(creature.track()) == []


def test_one_whose_feet_are_far_apart_rolls_with_a_side_slope():
    spider = standing_on([(-20, -10), (20, 10)], "spider", yaw=0).play(30)
    run, rise, _ = spider["left_hip_1"][-1] - spider["right_hip_1"][-1]
    assert rise / run == pytest.approx(0.5, abs=0.05)
