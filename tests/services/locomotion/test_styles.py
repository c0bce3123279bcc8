"""What each style, mood and load makes of the walk, and how an actor stands, as plain functions over one actor."""

from functools import cache

import numpy as np
import pytest
from lone_actor import LoneActor
from msgspec import structs
from watched_actor import WatchedActor

from stickstage.formats.motion.style import built_in_style
from stickstage.protocol.columns import Mood, Motion
from stickstage.protocol.records import styles as written
from stickstage.protocol.records.styles import Load, NamedStyle, Unstyled
from stickstage.services.locomotion import style as records
from stickstage.services.locomotion.state import Clock
from stickstage.services.locomotion.walking.standing import weight_on_left

SIDES = ("left", "right")


@cache
def stride(name=None):
    """Each joint's path through three seconds of the steady walk, from facing right."""
    style, actor = built_in_style("styles", name) if name else NamedStyle(""), LoneActor()
    actor.take_style(style)
    actor.send(-30 if style.moving.backward else 30, speed=1.2 * style.moving.speed)
    return steady(actor)


def steady(actor):
    actor.play(90)
    return actor.play(180)


def forward(paths, start, end):
    """Degrees from hanging straight down."""
    x, y, _ = (paths[end] - paths[start]).T
    return np.degrees(np.arctan2(x, -y))


def bend(paths, *joints):
    upper, lower = (paths[end] - paths[start] for start, end in (joints[:2], joints[1:]))
    return np.degrees(np.arctan2(np.linalg.norm(np.cross(upper, lower), axis=1), (upper * lower).sum(axis=1)))


def knee(paths, side):
    return bend(paths, f"{side}_hip", f"{side}_knee", f"{side}_ankle")


def lean(paths):
    return -forward(paths, "neck", "hip").mean()


def lowest(paths, side):
    return np.min([paths[f"{side}_{joint}"][:, 1] for joint in ("heel", "ball", "toe")], axis=0)


def at_landings(paths, side, joint):
    """That joint's height in the ticks in which the foot has just come down."""
    is_down = lowest(paths, side) < 1e-4
    return paths[f"{side}_{joint}"][1:, 1][is_down[1:] & ~is_down[:-1]]


def tilt_across(paths, joint):
    """Degrees by which the left one is above the right."""
    line = paths[f"left_{joint}"] - paths[f"right_{joint}"]
    return np.degrees(np.arcsin(line[:, 1] / np.linalg.norm(line, axis=1)))


@pytest.mark.parametrize(
    ("record", "struct"),
    [(records.TrunkStyle, written.Trunk), (records.ArmStyle, written.ArmStyle), (records.LegStyle, written.LegStyle)],
)
def test_compiled_code_has_each_number_of_a_style_and_can_tell_a_factor_by_its_plain_value(record, struct):
    assert list(record.fields) == list(struct.__struct_fields__)
    assert set(structs.astuple(struct())) <= {0, 1}


def test_the_plain_walk_drops_the_pelvis_over_the_lifted_foot_trails_its_hands_and_holds_its_head_steady():
    walk = stride()
    assert tilt_across(walk, "hip")[lowest(walk, "left") > 0.03].mean() < -2
    swinging = np.gradient(forward(walk, "left_elbow", "left_wrist"))
    wrist = forward(walk, "left_wrist", "left_hand") - forward(walk, "left_elbow", "left_wrist")
    assert np.corrcoef(swinging, wrist)[0, 1] < -0.6
    assert np.ptp(forward(walk, "head", "neck")) < 2


def test_a_walk_leans_into_its_start_and_back_against_its_stop():
    actor = LoneActor()
    actor.send(4)
    leans = -forward(actor.play(300), "neck", "hip")
    assert leans[:45].max() > leans[90:150].max() + 1.5
    assert leans[150:].min() < -1


def test_a_sneak_crouches_and_lands_on_its_toes():
    assert stride("sneak")["hip"][:, 1].max() < stride()["hip"][:, 1].min()
    assert at_landings(stride("sneak"), "left", "heel").min() > 0.02


def test_a_march_has_level_thighs_and_straight_arms():
    march = stride("march")
    assert forward(march, "left_hip", "left_knee").max() > 80
    assert bend(march, "left_shoulder", "left_elbow", "left_wrist").max() < 8
    assert np.ptp(forward(march, "left_shoulder", "left_elbow")) > 90


def test_a_limp_spares_one_stiff_leg():
    limp = stride("limp")
    on_left, on_right = (np.diff(limp[f"{side}_ankle"][:, 0]).max() for side in reversed(SIDES))
    assert on_right > 1.2 * on_left  # the sound foot hurries through
    assert -forward(limp, "neck", "hip")[limp["left_toe"][:, 1] > 0.02].mean() > lean(limp) + 5
    assert knee(limp, "right").max() < knee(limp, "left").max() - 10


def test_a_skip_leaves_the_ground_and_lands_on_the_same_foot():
    skip = stride("skip")
    is_down = np.array([lowest(skip, side) < 1e-3 for side in SIDES]).T
    is_aloft = ~is_down.any(axis=1)
    landings = np.flatnonzero(is_aloft[:-1] & ~is_aloft[1:])[1:] + 1
    assert 0.3 < is_aloft.mean() < 0.6
    assert len(landings) >= 3
    for tick in landings:
        assert (is_down[tick] == is_down[np.flatnonzero(~is_aloft[:tick])[-1]]).all()


def test_on_tiptoe_no_heel_comes_down():
    assert min(stride("tiptoe")[f"{side}_heel"][:, 1].min() for side in SIDES) > 0.04


def test_the_old_and_the_tired_stoop_and_a_swagger_leans_back_and_rolls_its_shoulders():
    assert lean(stride("old")) > lean(stride("tired")) > lean(stride()) + 10
    assert lean(stride("swagger")) < -5
    swagger, plain = (np.ptp((own["left_shoulder"] - own["neck"])[:, 0]) for own in (stride("swagger"), stride()))
    assert swagger > 2.5 * plain


def test_a_backward_walk_faces_the_other_way_and_lands_on_its_toes():
    backward = stride("backward")
    assert (np.diff(backward["hip"][:, 0]) < 0).all()
    assert (backward["left_ball"] - backward["left_heel"])[:, 0].min() > 0
    assert at_landings(backward, "left", "heel").min() > 0.02


@pytest.mark.parametrize(
    ("load", "held", "free", "way"), [(Load.LEFT_HAND, *SIDES, 1), (Load.RIGHT_HAND, "right", "left", -1)]
)
def test_a_load_in_one_hand_stills_that_arm_and_leans_the_body_away(load, held, free, way):
    actor = LoneActor()
    actor.orders.loads[load] = 1
    actor.send(30, speed=0.9)
    paths = steady(actor)
    swings = [np.ptp(forward(paths, f"{side}_shoulder", f"{side}_elbow")) for side in (held, free)]
    assert swings[0] < swings[1] / 5
    assert way * (paths["neck"] - paths["hip"])[:, 2].mean() > 0.06
    assert actor.report.style == Unstyled.LADEN


def test_a_mood_bows_a_walk_by_its_strength():
    def sad(strength):
        actor = LoneActor()
        actor.orders.mood, actor.orders.mood_strength = Mood.SAD, strength
        actor.send(30)
        return lean(steady(actor)) - lean(stride())

    assert sad(2) == pytest.approx(2 * sad(1), rel=0.1)
    assert sad(1) > 3


def test_one_who_stands_rests_on_a_straight_leg_and_then_on_the_other_with_its_feet_still():
    actor = LoneActor(yaw=0)
    paths = actor.play(900)
    hips, shoulders = tilt_across(paths, "hip"), tilt_across(paths, "shoulder")
    assert np.minimum(*(knee(paths, side) for side in SIDES)).max() < 8
    for side, resting in (("left", hips > 4), ("right", hips < -4)):
        assert knee(paths, side)[resting].max() < 6
        assert (shoulders * hips)[resting].max() < 0
        assert np.ptp(paths[f"{side}_ankle"], axis=0).max() < 1e-6
    assert actor.report.motion == Motion.STANDING


def test_each_actor_shifts_its_weight_seldom_and_at_its_own_times():
    weights = np.array([[weight_on_left(seed, Clock(t / 4, 0.0)) for t in range(240)] for seed in (0.1, 0.4, 0.9)])
    is_shifting = np.diff(weights) != 0
    assert (weights[:, 0] == 0).all()
    assert np.abs(np.diff(weights)).max() < 0.6
    assert 0.1 < is_shifting.mean() < 0.3
    assert is_shifting.all(axis=0).mean() < 0.05


@pytest.mark.parametrize("loop_s", [2.0, 5.0, 12.0])
def test_one_who_stands_in_a_loop_ends_as_it_began(loop_s):
    actor = LoneActor(yaw=0)
    actor.loop_s, first = loop_s, actor.positions[0].copy()
    actor.play(round(60 * loop_s))
    assert np.abs(actor.positions[0] - first).max() < 1e-3


@pytest.mark.parametrize(("name", "way", "tread"), [("old", -1, 0.6), ("tiptoe", -1, 0.35), ("backward", 1, 0.6)])
def test_a_style_takes_tall_steps_with_its_feet_on_the_treads(name, way, tread):
    treads = [(1 + tread * step, way * 0.34 * (step + edge)) for step in range(3) for edge in (0, 1)]
    style = built_in_style("styles", name)
    actor = WatchedActor([(-9, 0), *treads, (9, way * 1.02)], yaw=-90 if style.moving.backward else 90)
    actor.take_style(style)
    actor.send(3, speed=1.2 * style.moving.speed)
    actor.play(520)
    assert actor.report.root.x == pytest.approx(3, abs=0.01)
    assert actor.faults() == []
