import numpy as np
import pytest
from first_update import HEIGHT, STICK
from hypothesis import given, settings
from hypothesis import strategies as st
from lone_actor import LoneActor
from msgspec.structs import replace

from stickstage.kinematics.body.layout import Layout
from stickstage.kinematics.geometry.plane import quarter_turn
from stickstage.kinematics.solver.side_view import BELLY, CHEST, FEET, HANDS, HEAD, SEGMENTS, SHINS, THIGHS
from stickstage.kinematics.terrain import Terrain
from stickstage.protocol.scene.terrain import Solid
from stickstage.services.ragdoll.body.anatomy import Anatomy, bends_of, measure, own_frame
from stickstage.services.ragdoll.body.dolls import Doll
from stickstage.services.ragdoll.body.hand_off import hand_off
from stickstage.services.ragdoll.body.whiplash import kinetic_energy, whip
from stickstage.services.ragdoll.contacts import Kind, Owner
from stickstage.services.ragdoll.falls import Falls
from stickstage.services.ragdoll.space import ANGLE, SPIN, VELOCITY, Space
from stickstage.services.ragdoll.state import Fall, FallPhase

ACTOR = LoneActor()
JOINTS = ACTOR.positions[0, STICK.layout.side_view, :2]
STILL = np.zeros_like(JOINTS)
TERRAIN = Terrain([Solid([(-9, -9), (9, -9)], -50)])


def anatomy(layout=STICK.layout, build=ACTOR.build):
    return measure(layout, build, STICK.bone_radius * HEIGHT)


def states(velocity=STILL, body=None, **turns):
    angles = np.zeros(SEGMENTS)
    angles[list(SHINS)], angles[HEAD] = np.radians(turns.get("knees", 0)), np.radians(turns.get("head", 0))
    return hand_off(body or anatomy(), JOINTS[0], angles, JOINTS, velocity)


def knees(own):
    return np.degrees(bends_of(own[:, ANGLE])[list(SHINS)])


def test_masses_and_ranges_are_the_skeletons_own():
    skeleton = STICK.layout.skeleton
    joints = skeleton.joints | {
        "left_knee": replace(skeleton.joints["left_knee"], mass=0.15, bend=(-70, 10)),
        "chest": replace(skeleton.joints["chest"], bend=(0, 0)),
    }
    usual, own = anatomy(), anatomy(Layout(replace(skeleton, joints=joints)))
    assert usual.masses[list(THIGHS)] == pytest.approx([7, 7])
    assert own.masses[THIGHS[0]] / own.masses[THIGHS[1]] == pytest.approx(1.5)
    assert np.degrees(own.limits[list(THIGHS)]) == pytest.approx(np.array([[-70, 10], [-140, 28]]))
    assert np.degrees(own.limits[[BELLY, CHEST]].sum(axis=0)) == pytest.approx([-15, 30])
    assert np.degrees(usual.limits[[HANDS[0], FEET[0]]]) == pytest.approx(np.array([[-70, 70], [-48, 45]]))


def test_each_segment_turns_as_fast_as_its_bone():
    own = states((3, 1) + 2 * quarter_turn(JOINTS - JOINTS[0]))
    assert np.delete(own[:, SPIN], FEET) == pytest.approx(-2, abs=0.05)
    assert own[BELLY, VELOCITY] == pytest.approx((3 - ACTOR.build.torso, 1), abs=0.01)


def test_a_straight_leg_is_bent_3_degrees_the_way_that_it_folds():
    flipped = anatomy(build=LoneActor(bend={"left_leg": -1}).build)
    assert knees(states()) == pytest.approx([3, 3])
    assert knees(states(body=flipped)) == pytest.approx([-3, 3])


def test_a_bent_leg_is_left_as_it_is():
    assert knees(states(knees=10)) == pytest.approx([10, 10])


@pytest.mark.parametrize("way", [1, -1])
@pytest.mark.parametrize(("bend", "after"), [(-20, 0), (-1, -1), (30, 30)])
def test_only_a_knee_that_has_really_crossed_is_put_back(way, bend, after):
    fall, space = Fall.zeros(1), Space(TERRAIN.solids)
    fall.stage, fall.way, fall.states = FallPhase.DOWN, way, states(knees=10)
    fall.states[0, SHINS[0], ANGLE] = np.radians(bend)
    Falls(TERRAIN, space, lambda _: anatomy(), fall).observe(fall, 0.0)
    assert knees(own_frame(space.read(Kind.RAGDOLL)[0], way)) == pytest.approx([after, 10])


def test_a_pose_past_a_limit_is_not_kicked_back_into_it():
    space = Space(TERRAIN.solids)
    doll = Doll(anatomy(), states(head=80), 1, space.engine.static_body)
    space.add(Owner(Kind.RAGDOLL, 0), doll)
    space.step(1 / 60, 0)
    assert np.degrees(doll.bodies[HEAD].angle) == pytest.approx(-80, abs=0.01)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.floats(-60, 60), st.floats(-3, 3))
def test_whiplash_adds_no_energy_and_leaves_the_vertical_speed(push, walking):
    own, body = states(STILL + np.array([push + walking, 2]))[None], Anatomy.stacked([anatomy()])
    for _ in range(9):
        whipped = whip(own, body, np.array([push]), 1 / 9)
        assert kinetic_energy(whipped, body) <= kinetic_energy(own, body) * (1 + 1e-9)
        own = whipped
    assert body.mean(own[..., VELOCITY])[0, 1] == pytest.approx(2)
