"""Gait as plain functions over one actor."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lone_actor import LoneActor

from stickstage.kinematics.solver.vectors import Vec3
from stickstage.services.locomotion import moves
from stickstage.services.locomotion.leaping import flight
from stickstage.services.locomotion.planning import planner
from stickstage.services.locomotion.state import Activity, Place
from stickstage.services.locomotion.stepping import footfalls, stands

SOLES = [f"{side}_{joint}" for side in ("left", "right") for joint in ("heel", "ball", "toe")]


def stillest(paths):
    return np.min([np.linalg.norm(np.diff(paths[joint], axis=0), axis=1) for joint in SOLES], axis=0)


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.floats(-4, 4), st.floats(-2, 4), st.integers(-180, 180), st.integers(-180, 180), st.booleans())
def test_it_reaches_any_place_and_yaw_from_any_yaw_without_sliding(x, depth, first_yaw, last_yaw, runs):
    actor = LoneActor(yaw=first_yaw)
    actor.send(x, depth, speed=4.0 if runs else 1.2, runs=runs)
    actor.orders.quarter_turns = last_yaw / 90
    paths = actor.play(520)
    assert actor.gait.move.activity == Activity.STAND
    assert (actor.gait.hip.x, -actor.gait.hip.z) == pytest.approx((x, depth), abs=0.003)
    assert np.cos(actor.gait.yaw - np.radians(last_yaw)) == pytest.approx(1)
    assert runs or stillest(paths).max() < 1e-4
    assert max(np.abs(np.diff(path, 2, axis=0)).max() for path in paths.values()) < 0.07 * 1.8


def test_a_walker_bends_its_way_to_a_new_goal_without_stopping():
    actor = LoneActor()
    actor.send(20)
    actor.play(100)
    actor.send(4, depth=6)
    hip = actor.play(200)["hip"]
    assert np.linalg.norm(np.diff(hip[:, ::2], axis=0), axis=1).min() * 60 > 0.8
    assert np.degrees(actor.gait.yaw) == pytest.approx(160, abs=10)


@pytest.mark.parametrize(("yaw", "upstage", "angle"), [(90, False, -180), (-90, False, 180), (-90, True, -180)])
def test_a_half_turn_goes_by_the_front_but_for_a_mirror_image(yaw, upstage, angle):
    gait = LoneActor(yaw=yaw).gait
    gait.turns_upstage = upstage
    assert np.degrees(planner.turn_to(gait, np.radians(-yaw))) == pytest.approx(angle)


def test_hips_chest_and_head_turn_apart():
    actor = LoneActor(yaw=0)
    actor.orders.hip_turn, actor.orders.chest_turn, actor.orders.head_turn = np.radians([-15, 30, 70])
    actor.play(90)
    hips, shoulders = (actor.at(f"left_{joint}") - actor.at(f"right_{joint}") for joint in ("hip", "shoulder"))
    assert np.degrees([np.arctan2(-line[2], line[0]) for line in (hips, shoulders)]) == pytest.approx([-15, 30], abs=1)
    assert np.degrees(actor.shown.latest.head_turn) == pytest.approx(70, abs=1)


def test_a_head_turns_towards_what_is_at_another_depth():
    actor = LoneActor()
    actor.orders.gaze, actor.orders.gazing = Place(2, 1.6, -2), True
    actor.play(60)
    assert -45 < np.degrees(actor.shown.latest.head_turn) < -20


def test_a_footfall_keeps_its_toes_out_of_a_riser():
    actor = LoneActor([(-9, 0), (0.78, 0), (0.78, 0.17), (9, 0.17)])
    moves.begin(actor.gait)
    hold = footfalls.choose(actor.walker, 1 - actor.gait.lead, 0.62, np.inf).hold
    assert hold.ankle.x + actor.build.toe < 0.78 or hold.ankle.y > 0.17
    assert hold.pitch == 0


def test_a_footfall_stops_short_of_a_cliff():
    actor = LoneActor([(-9, 0), (0.45, 0)])
    assert 0.25 < footfalls.choose(actor.walker, 1 - actor.gait.lead, 0.62, np.inf).hold.ankle.x <= 0.45


def test_a_standing_foot_lies_along_a_slope():
    actor = LoneActor([(-9, -4.5), (9, 4.5)])
    assert np.tan(stands.home(actor.walker, Vec3(0.0, 0.0, 0.0), 0).pitch) == pytest.approx(0.5, abs=0.01)
    assert [actor.at(joint)[1] - actor.at(joint)[0] / 2 for joint in SOLES] == pytest.approx([0] * 6, abs=0.002)


def test_a_launch_velocity_ends_its_flight_where_it_was_aimed():
    travel, seconds = Vec3(2.0, -1.0, 0.5), flight.flight_time(-1.0, 0.4)
    end = flight.position_at(Vec3(0.0, 0.0, 0.0), flight.launch_velocity(travel, seconds), seconds)
    assert end == pytest.approx(travel)
