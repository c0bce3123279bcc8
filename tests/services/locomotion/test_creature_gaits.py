"""Creatures' gaits, leaps and flight, with no stack around them."""

import json

import numpy as np
import pytest
from lone_creature import HEIGHTS, LoneCreature, stairs
from motion_rules import faults

from stickstage.kinematics.solver.vectors import Vec3
from stickstage.protocol.columns import Mood, Motion
from stickstage.protocol.errors import InputError
from stickstage.services.locomotion.state import NO_LEAP, Leap, Place
from stickstage.services.locomotion.walkers import Touchdown
from stickstage.services.rig.catalog import load_figure

LEFT_FORE, RIGHT_FORE, LEFT_HIND, RIGHT_HIND = range(4)


def feet_down(creature, m_s, ticks=240):
    """(tick, foot): whether each stays still until the next tick, once the creature is up to that speed."""
    creature.send(90, m_s)
    creature.play(150 + ticks)
    soles = np.array(creature.path[-ticks:])[:, [sole[0] for sole in creature.layout.soles]]
    return np.linalg.norm(np.diff(soles, axis=0), axis=2) < 1e-4


def landings(down, foot):
    return np.flatnonzero(down[1:, foot] & ~down[:-1, foot])


def lag(down, foot, behind):
    """The share of a cycle by which one foot lands after another."""
    first, own = landings(down, behind), landings(down, foot)
    cycle = np.diff(first).mean()
    return np.angle(np.exp(2j * np.pi * (own - first[0]) / cycle).mean()) / (2 * np.pi) % 1


def figure(hips_x, *, odd_leg=False, **more):
    """The skeleton of a figure file that has a mirrored leg at each of those places."""
    joints, chains = {"head": {"parent": f"back_{len(hips_x) - 1}", "at": [hips_x[-1] + 30, -95]}}, {}
    for index, x in enumerate(hips_x):
        joints[f"back_{index}"] = {"at": [x, -60]} | ({"parent": f"back_{index - 1}"} if index else {})
        joints[f"knee_{index}"] = {"parent": f"back_{index}", "at": [x + 12, -30]}
        joints[f"foot_{index}"] = {"parent": f"knee_{index}", "at": [x, 0]}
        leg = [f"back_{index}", f"knee_{index}", f"foot_{index}"]
        chains[f"leg_{index}"] = {"role": "leg", "joints": leg, "mirror": bool(index or not odd_leg)}
    text = json.dumps({"version": 2, "skeleton": {"joints": joints, "chains": chains, **more}})
    return load_figure("own.stk", {"own.stk": text.encode()}).layout.skeleton


def test_a_dog_walks_with_each_hind_foot_a_quarter_cycle_before_the_forefoot_of_its_side():
    down = feet_down(dog := LoneCreature("dog"), 0.7)
    assert (down.mean(axis=0) > 0.6).all()
    lags = [lag(down, foot, LEFT_HIND) for foot in (LEFT_FORE, RIGHT_HIND, RIGHT_FORE)]
    assert lags == pytest.approx([0.25, 0.5, 0.75], abs=0.03)
    assert dog.motions[-1] is Motion.WALKING


def test_a_dog_trots_with_diagonal_feet_together():
    down = feet_down(dog := LoneCreature("dog"), 2.2)
    assert (down[:, [LEFT_FORE, RIGHT_FORE]] == down[:, [RIGHT_HIND, LEFT_HIND]]).mean() > 0.97
    assert down.mean(axis=0) == pytest.approx([0.43] * 4, abs=0.05)
    assert dog.motions[-1] is Motion.RUNNING


def test_a_dog_gallops_with_all_four_off_the_ground_in_each_stride_and_flexes_its_back():
    down = feet_down(dog := LoneCreature("dog"), 7.0)
    heights = np.array(dog.path[-240:])[:, [sole[0] for sole in dog.layout.soles], 1]
    strides = np.split(heights.min(axis=1), landings(down, LEFT_HIND))[1:-1]
    assert min(stride.max() for stride in strides) > 0.02
    path = dog.play(60)
    assert np.ptp(path["waist"][:, 1] - (2 * path["hip"][:, 1] + path["withers"][:, 1]) / 3) > 0.02
    assert path["hip"][-1, 0] - path["hip"][0, 0] == pytest.approx(7.0, rel=0.03)


def test_the_same_speed_is_a_trot_for_a_dog_and_a_walk_for_a_horse():
    assert feet_down(LoneCreature("dog"), 2.0).mean() < 0.5 < feet_down(LoneCreature("horse"), 2.0).mean()


@pytest.mark.parametrize("name", HEIGHTS)
def test_it_goes_up_through_its_gaits_and_down_again_without_a_break_and_stops_at_its_goal(name):
    creature = LoneCreature(name)
    creature.send(goal := 70 * creature.size.leg, creature.size.speed_at(11))
    creature.play_until_settled()
    assert (faults(creature.track()), creature.report.root.x) == ([], pytest.approx(goal, abs=0.002))


def test_six_legs_go_in_a_wave_and_then_in_tripods():
    hexapod = figure((0, 45, 90))
    assert feet_down(LoneCreature(hexapod), 0.5).sum(axis=1).min() >= 3
    down = feet_down(LoneCreature(hexapod), 2.2)
    assert (down[:, [0, 1]] == down[:, [3, 2]]).mean() > 0.95
    assert (down[:, [0, 1]] == down[:, [4, 5]]).mean() > 0.95


def test_a_small_bird_hops_and_a_large_one_strides():
    hopping, striding = feet_down(LoneCreature("bird"), 0.4), feet_down(LoneCreature("bird", height=2.0), 1.0)
    assert (hopping[:, 0] == hopping[:, 1]).all()
    assert lag(striding, 1, 0) == pytest.approx(0.5, abs=0.03)


@pytest.mark.parametrize("legs", [1, 2, 3, 6, 10])
@pytest.mark.parametrize("froude", [0.2, 3])
def test_any_number_of_legs_climbs_stairs(legs, froude):
    skeleton = figure([50 * index for index in range((legs + 1) // 2)], odd_leg=legs % 2)
    creature = LoneCreature(skeleton, stairs(4, 5, 0.12, 0.3))
    creature.send(7, creature.size.speed_at(froude))
    creature.play_until_settled()
    assert len(creature.layout.soles) == legs
    assert (faults(creature.track()), creature.report.root) == ([], pytest.approx((7, 0.6), abs=0.002))


def test_a_figure_may_name_its_gaits_or_give_their_tables():
    own = {"footfalls": [0, 0, 0.5, 0.5], "froude": 1.5, "duty": [0.4, 0.3], "bounce": 0.2}
    camel = figure((0, 80), gaits=["walk", "pace", own])
    pacing, bounding = feet_down(LoneCreature(camel), 2.3), feet_down(LoneCreature(camel), 4.5)
    assert (pacing[:, LEFT_FORE] == pacing[:, LEFT_HIND]).mean() > 0.95
    assert (bounding[:, LEFT_FORE] == bounding[:, RIGHT_FORE]).mean() > 0.95


@pytest.mark.parametrize(
    ("gaits", "cause"),
    [
        (["trott"], 'did you mean "trot"'),
        (["hop"], "2 footfalls, but .* has 4 legs"),
        ([{"footfalls": [0, 0.5, 1.5, 0]}], "footfalls"),
        (["walk"] * 7, "6"),
    ],
)
def test_a_gait_that_cannot_be_used_is_an_error(gaits, cause):
    with pytest.raises(InputError, match=f"(?i){cause}"):
        figure((0, 80), gaits=gaits)


def test_its_trunk_pitches_with_a_slope():
    dog = LoneCreature("dog", [(-99, 0), (1, 0), (11, 5), (99, 5)])
    dog.send(4, 1.0)
    dog.play_until_settled()
    run, rise, _ = dog.play(1)["withers"][0] - dog.path[-1][0]
    assert rise / run == pytest.approx(0.5, abs=0.12)


@pytest.mark.parametrize("yaw", [90, -90])
def test_it_turns_round_smoothly_on_the_steepest_slope(yaw):
    horse = LoneCreature("horse", [(-20, -16), (20, 16)], yaw=yaw)
    horse.play(5)
    horse.orders.quarter_turns = -yaw / 90
    horse.play_until_settled()
    assert faults(horse.track()) == []


@pytest.mark.parametrize(("top", "joint"), [([(2, 0), (2, 3), (9, 3)], "nose"), ([(2, 0)], "left_forefoot")])
def test_it_stops_short_of_a_wall_or_an_edge(top, joint):
    dog = LoneCreature("dog", [(-9, 0), *top])
    dog.send(1.95, 3.0)
    dog.play_until_settled()
    assert 1.85 < dog.play(1)[joint][0, 0] < 2
    assert faults(dog.track()) == []


@pytest.mark.parametrize("yaw", [90, -90])
def test_it_turns_round_through_the_front_view_with_its_spine_bent_and_its_head_leading(yaw):
    dog = LoneCreature("dog", yaw=yaw)
    dog.orders.quarter_turns = -yaw / 90
    dog.play_until_settled()
    hip, waist, withers, nose = (dog.track().at(joint) for joint in ("hip", "waist", "withers", "nose"))
    front = np.abs(withers[:, 0] - hip[:, 0]).argmin()
    assert withers[front, 2] - hip[front, 2] > 0.35
    assert (waist[front, 0] - hip[front, 0]) * np.sign(yaw) > 0.02
    assert (nose[front, 0] - hip[front, 0]) * np.sign(yaw) < -0.1
    assert (faults(dog.track()), dog.report.facing, dog.report.root.x) == ([], -np.sign(yaw), 0)


@pytest.mark.parametrize("yaw", [0, 10, -25])
def test_one_who_faces_the_viewer_turns_to_go_straight_upstage(yaw):
    dog = LoneCreature("dog", yaw=yaw)
    dog.send(0, 0.9, depth=1.5)
    dog.play_until_settled(400)
    assert dog.report.depth == pytest.approx(1.5, abs=0.002)


@pytest.mark.parametrize("name", HEIGHTS)
@pytest.mark.parametrize("rise", [0.0, 0.6, -1.5])
def test_it_leaps_a_gap_from_a_stand(name, rise):
    height, edge = HEIGHTS[name], LoneCreature(name).size.ahead + 0.15 * HEIGHTS[name]
    far = edge + 0.5 * height * (rise <= 0)
    creature = LoneCreature(
        name, [(-99, 0), (edge, 0), (edge, -20), (far, -20), (far, rise * height), (99, rise * height)]
    )
    creature.orders.leap = Leap(far + 0.2 * height, rise * height, 0.15 * height)
    creature.play_until_settled()
    track = creature.track()
    assert track.spells("motion")[:4] == ["standing", "posed", "airborne", "landing"]
    assert (faults(track), creature.touchdowns.count(Touchdown.LANDED)) == ([], 1)
    assert creature.report.root.y == pytest.approx(rise * height)


def test_a_horse_takes_a_gap_in_stride_rearing_up_and_landing_on_its_forefeet():
    horse = LoneCreature("horse", [(-99, 0), (16, 0), (16, -20), (19, -20), (19, 0), (99, 0)])
    horse.send(15.9, 8.0)
    horse.orders.vault = Leap(19.1, 0, 0.5)
    while horse.motions[-1] is not Motion.AIRBORNE:
        horse.play(1)
    horse.orders.vault = NO_LEAP
    horse.send(40, 8.0)
    horse.play_until_settled()
    track = horse.track()
    aloft = np.flatnonzero(track.is_doing("airborne"))
    rise = (track.withers - track.hip)[:, 1]
    assert rise[aloft[0]] > 0.15 > -0.05 > rise[aloft[-1]]
    assert np.diff(track.hip[aloft[0] - 20 : aloft[-1] + 30, 0]).min() * 60 > 3.5
    assert faults(track) == []


@pytest.mark.parametrize(("y", "ending"), [(2.0, Touchdown.LANDED), (8.0, Touchdown.CRASHED)])
def test_one_that_starts_in_the_air_lands_or_crashes(y, ending):
    dog = LoneCreature("dog", y=y)
    dog.play(90)
    first = np.flatnonzero(dog.touchdowns)[0]
    assert (dog.touchdowns[first], first / 60) == (ending, pytest.approx((2 * y / 9.81) ** 0.5, abs=0.04))


@pytest.mark.parametrize("m_s", [1.5, -1.5])
def test_a_push_makes_it_stagger_that_way(m_s):
    dog = LoneCreature("dog")
    dog.errand.jolt = dog.errand.flinch = m_s
    dog.play_until_settled()
    assert 0.2 < dog.report.root.x / m_s < 0.4
    assert (dog.motions[1], faults(dog.track())) == (Motion.POSED, [])


def test_one_that_stands_keeps_its_feet_still_but_is_alive_and_shows_its_mood_and_its_gaze():
    dog = LoneCreature("dog")
    idle = dog.play(600)
    assert np.ptp(idle["left_forefoot"], axis=0).max() < 1e-5
    assert np.ptp(idle["nose"], axis=0).max() > 0.05
    dog.orders.mood = Mood.HAPPY
    assert np.ptp(dog.play(120)["tail_end"][60:, 2]) > 0.1
    dog.orders.mood = Mood.SAD
    sad = dog.play(120)
    assert sad["tail_end"][-1, 1] < sad["hip"][-1, 1]
    assert sad["head"][-1, 1] < idle["head"][0, 1] - 0.07
    dog.orders.mood, dog.orders.gazing, dog.orders.gaze = Mood.NEUTRAL, True, Place(1.5, 1.7, 0)
    looking = dog.play(90)
    assert looking["nose"][-1, 1] > looking["head"][-1, 1] + 0.08


@pytest.mark.parametrize("to", [(4, 0, 0), (-2, 0, -1), (1.2, 1.5, 0), (0, 0.8, 0)])
def test_a_bird_flies_over_a_wall_to_its_place_and_folds_its_wings(to):
    bird = LoneCreature("bird", [(-9, 0), (1, 0), (1, 1.2), (1.5, 1.2), (1.5, 0), (9, 0)])
    errand = bird.errand
    errand.flies, errand.to, errand.m_s, errand.perches, errand.yaw = True, Vec3(*to), 3.0, to[1] > 0, np.nan
    bird.play_until_settled(400)
    bird.play(40)
    track = bird.track()
    span = np.linalg.norm(track.at("left_wing_tip") - track.at("right_wing_tip"), axis=1)
    assert max(span[0], span[-1]) < 0.15 < 0.5 < span.max()
    assert track.spells("motion")[:4] == ["standing", "posed", "airborne", "posed" if to[1] else "standing"]
    assert (track.at("left_foot")[-1], faults(track)) == (pytest.approx(to, abs=0.05), [])

    errand.flies = False
    bird.play_until_settled(400)
    assert bird.report.root.y == bird.terrain.floor(np.array(bird.report.root.x), np.inf)
