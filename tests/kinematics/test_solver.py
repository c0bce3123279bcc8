"""The solver's functions, one body at a time."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lone_actor import LoneActor

from stickstage.kinematics.compiling.records import numbers_of
from stickstage.kinematics.solver.clearance import keep_clear
from stickstage.kinematics.solver.controls import Controls
from stickstage.kinematics.solver.feet import relax_ankle
from stickstage.kinematics.solver.side_view import HEAD, UPPER_ARMS, SideView, controls_of, flatten
from stickstage.kinematics.solver.solve import aim_arm, solve
from stickstage.kinematics.solver.vectors import Vec3


@pytest.fixture
def actor():
    return LoneActor()


def solved(actor):
    solve(actor.body, actor.build, actor.shown.latest)
    return actor


def bone_lengths(actor):
    parents = [actor.body.rigging.bones[row].parent for row in range(len(actor.names))]
    return np.linalg.norm(actor.positions[0] - actor.positions[0, parents], axis=1)


def span(actor, start, end):
    return np.linalg.norm(actor.at(end) - actor.at(start))


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.lists(st.floats(-4, 4), min_size=Controls.width, max_size=Controls.width))
def test_any_controls_keep_every_bone_its_length(numbers):
    actor = LoneActor()
    before = bone_lengths(actor)
    for index, number in enumerate(numbers):
        numbers_of(actor.shown.latest)[index] = number
    keep_clear(solved(actor).body, actor.build, actor.ground)
    assert bone_lengths(actor) == pytest.approx(before)


@pytest.mark.parametrize("offset", [(0.2, -0.3, 0.1), (0.0, 0.5, 0.0), (0.0, 0.0, 0.4), (-0.3, 0.0, 0.0)])
def test_a_wrist_goes_where_it_is_aimed_whether_overhead_aside_or_behind(actor, offset):
    aim_arm(actor.shown.latest, 1, Vec3(*offset), actor.build.arm)
    assert solved(actor).at("right_wrist") - actor.at("right_shoulder") == pytest.approx(offset, abs=1e-6)


def test_a_limb_that_cannot_reach_is_straight_and_points_at_its_target(actor):
    actor.shown.latest.feet[0].ankle = Vec3(*(actor.at("left_hip") + np.array([3.0, 0, 0])))
    assert solved(actor).at("left_ankle") - actor.at("left_hip") == pytest.approx([actor.build.leg, 0, 0], abs=1e-6)


def test_a_target_at_the_limbs_own_base_folds_it_to_its_limit(actor):
    actor.shown.latest.feet[0].ankle = Vec3(*actor.at("left_hip"))
    knee = solved(actor).at("left_knee")
    thigh, shin = knee - actor.at("left_hip"), actor.at("left_ankle") - knee
    assert np.degrees(np.arccos(thigh @ shin / np.linalg.norm(thigh) / np.linalg.norm(shin))) == pytest.approx(150)


def test_a_bow_curves_the_back_and_a_plank_does_not(actor):
    controls = actor.shown.latest
    controls.lean = np.radians(70)
    assert span(solved(actor), "hip", "neck") < 0.99 * actor.build.torso
    for side in range(2):
        controls.feet[side].ankle = (
            controls.hip - Vec3(np.sin(controls.lean), np.cos(controls.lean), 0.0) * actor.build.leg
        )
    assert span(solved(actor), "hip", "neck") == pytest.approx(actor.build.torso, rel=1e-3)


def test_a_heel_rises_in_a_deep_squat_while_its_ball_stays(actor):
    ball, controls = actor.at("left_ball"), actor.shown.latest
    controls.hip = Vec3(0.15, 0.35, 0.0)
    relax_ankle(solved(actor).body, actor.build, actor.ground, controls.feet[0], 0, True)
    assert actor.at("left_heel")[1] > 0.02
    assert actor.at("left_ball")[1] == pytest.approx(ball[1], abs=0.002)


def test_a_hand_that_is_pressed_into_the_ground_lies_along_it_without_a_jump(actor):
    controls, tips = actor.shown.latest, []
    controls.hip, controls.lean = Vec3(0.0, 0.3, 0.0), np.radians(70)
    for x in np.linspace(-0.25, 0.25, 101):
        shoulder = solved(actor).at("left_shoulder")
        aim_arm(controls, 0, Vec3(x, 0.02 - shoulder[1], 0.0), actor.build.arm)
        keep_clear(solved(actor).body, actor.build, actor.ground)
        tips.append(actor.at("left_hand"))
    assert np.array(tips)[:, 1].min() > -1e-5
    assert np.linalg.norm(np.diff(tips, axis=0), axis=1).max() < 0.02


@pytest.mark.parametrize("yaw", [90, -90])
def test_a_side_on_pose_comes_back_from_its_side_view(yaw):
    actor, view = LoneActor(yaw=yaw), SideView.blank()
    before = actor.positions[0, :, :2].copy()
    flatten(actor.build, actor.shown.latest, view)
    controls_of(actor.build, view, 0.0, actor.shown.latest)
    assert solved(actor).positions[0, :, :2] == pytest.approx(before, abs=0.015)


def test_physics_can_have_an_arm_and_half_the_head_while_the_legs_walk():
    plain, limp = LoneActor(), LoneActor()
    flatten(limp.build, limp.shown.latest, limp.physics.side_view)
    for bone in (UPPER_ARMS[0], UPPER_ARMS[0] + 1):
        limp.physics.side_view.turns[bone], limp.physics.weights[bone] = 0.0, 1.0
    limp.physics.side_view.turns[HEAD], limp.physics.weights[HEAD] = np.radians(60), 0.5
    plain.send(9)
    limp.send(9)
    walked, hung = plain.play(150), limp.play(150)
    assert np.abs((hung["left_wrist"] - hung["left_shoulder"])[:, 0]).max() < 1e-3
    assert np.degrees(limp.shown.latest.head_lean) == pytest.approx(30, abs=2)
    assert all(
        np.allclose(hung[joint], walked[joint], atol=1e-9) for joint in ("left_ankle", "right_toe", "right_wrist")
    )
