import numpy as np
import pytest
from motion_rules import SIDES
from obstacles import Course
from watched_actor import WatchedActor

from stickstage.kinematics.solver.footing import Foothold
from stickstage.kinematics.solver.vectors import ZERO, Vec3
from stickstage.services.locomotion.footwork import swing_path
from stickstage.services.locomotion.state import FootMove


def stairs(rise, tread, first=0.4):
    steps = [(first + (index + beyond) * tread, (index + 1) * rise) for index in range(14) for beyond in (0, 1)]
    return [(-9, 0), (first, 0), *steps]


@pytest.mark.parametrize("rise", [0.18, -0.18], ids=["up", "down"])
def test_stairs_are_walked_on_a_leg_that_is_mostly_straight(rise):
    ann = WatchedActor(stairs(rise, 0.32))
    ann.send(4.5)
    ann.play(170)
    assert np.median(np.min([ann.track().knee_bend(side) for side in SIDES], axis=0)[60:]) < 20
    assert ann.faults() == []


@pytest.mark.parametrize("edge", [0.17, 0.19, 0.21, 0.23, 0.25])
def test_one_who_turns_round_by_an_edge_keeps_the_ball_of_the_pivoting_foot_on_the_tread(edge):
    ann = WatchedActor([(-9, -0.14), (-edge, -0.14), (-edge, 0), (9, 0)])
    ann.send(-3)
    ann.play(160)
    assert ann.faults() == []


def test_a_foot_that_is_a_tread_above_the_other_turns_on_its_ball():
    ann = WatchedActor([(-9, 0), (0.02, 0), (0.02, -0.22), (9, -0.22)])
    for quarter_turns in (0.6, 1.4, 0.6, 1.4):
        ann.orders.quarter_turns = quarter_turns
        ann.play(50)
    track = ann.track()
    soles = track.body[:, track.rows(joint for sole in track.skeleton["soles"] for joint in sole)]
    assert np.linalg.norm(np.diff(soles, axis=0), axis=2).min(axis=1).sum() < 0.005


@pytest.mark.parametrize("rise", [0.5, -0.5])
def test_a_foot_that_is_already_in_the_air_sets_out_on_a_climb_at_the_speed_that_it_has(rise):
    plan = FootMove.blank()
    plan.start, plan.end, plan.tangent = Foothold(ZERO, 0, 0), Foothold(Vec3(1, rise, 0), 0, 0), Vec3(-0.6, 0.5, 0)
    assert np.array(swing_path(plan, 1e-5, 0.9)) / 1e-5 == pytest.approx(plan.tangent, abs=1e-3)


def test_one_who_sets_off_on_tiptoe_round_a_bend_turns_on_the_ball_of_its_foot(play):
    walk = {"walk_to": {"target": -0.9, "style": "tiptoe"}}
    actors = {f"a{yaw}": {"yaw": yaw, "depth": yaw / 10, "do": walk} for yaw in (90, 130, 170)}
    assert play({"duration": 2.2, "actors": actors}).faults == []


@pytest.mark.rotating
def test_the_foot_behind_stays_planted_down_tall_steps_and_a_long_flight(play):
    course = Course()
    for style, rise, run, steps in (("sneak", 0.3, 0.35, 4), (None, 0.34, 0.6, 4), (None, 0.18, 0.28, 14)):
        lane, (x, y) = course.lane(f"down_{rise}", figure="stick" if style else "hat"), (steps * run, steps * rise)
        course.terrain.append({"stairs": {"from": lane.at(0), "to": [lane.origin + x, y], "steps": steps}})
        lane.block(x / lane.height, 0, 1, y / lane.height)
        lane.goes(((x + 0.6) / lane.height, y / lane.height), (-1 / 3,), style=style)
    assert play(course.scene).faults == []
