"""Clips where the ground is not as their authors had it, and where one thing interrupts another."""

import numpy as np
import pytest
from lone_actor import LoneActor

from stickstage.formats.motion.lookup import built_in_clip
from stickstage.kinematics.solver.side_view import FOREARMS, HANDS, UPPER_ARMS, flatten
from stickstage.library import catalog
from stickstage.services.rig.posing.layering import UPRIGHT_HIP

STAIRS = [[-9, 0], [0, 0], [0, 0.17], [0.35, 0.17], [0.35, 0.34], [0.7, 0.34], [0.7, 0.51], [9, 0.51]]
LEDGE = [[-9, 0], [0, 0], [0, 0.57], [9, 0.57]]
INTERRUPTED = {"bat_swing": 0.5, "jumping_jack": 0.3, "tree_pose": 0.2}


def apart(actors):
    """The same actors, each at a depth of its own."""
    return {name: actor | {"depth": 2 * index} for index, (name, actor) in enumerate(actors.items())}


def soles_of(track):
    return track.body[:, track.rows(joint for sole in track.skeleton["soles"] for joint in sole)]


def test_a_hip_that_a_clip_takes_over_a_riser_does_not_jump(play):
    actors = {
        "bridge": {"at": 0.2, "do": "glute_bridge"},
        "batter": {"at": 0.52, "yaw": 8, "do": "bat_swing"},
        "sitter": {"at": 0.5, "yaw": -90, "do": "sit"},
    }
    take = play({"duration": 2, "terrain": [{"ground": STAIRS}], "actors": apart(actors)})
    assert take.faults == []
    assert np.abs(np.diff(take["bridge"].hip, 2, axis=0)).max() < 0.02


def test_feet_that_a_clip_takes_over_a_ledge_sink_from_it_on_knees_that_bend_their_own_way(play):
    actors = {f"at{x}": {"at": x / 100, "do": "plank"} for x in (45, 61, 80)}
    assert play({"duration": 1.7, "terrain": [{"ground": LEDGE}], "actors": apart(actors)}).faults == []


def test_arms_thrown_up_in_a_jump_seen_from_the_front_do_not_flick_open(play):
    actors = {figure: {"yaw": 0, "figure": figure, "do": "jump"} for figure in ("stick", "child")}
    assert play({"duration": 0.8, "actors": apart(actors)}).faults == []


def test_a_knee_does_not_snap_when_one_clip_takes_the_legs_from_another(play):
    actors = {f"a{tick}": {"do": "jumping_jack"} for tick in range(30, 60, 4)}
    rules = [{"when": {"time": int(name[1:]) / 60}, "do": {name: "stretch"}} for name in actors]
    assert play({"duration": 1.5, "actors": apart(actors), "rules": rules}).faults == []


@pytest.fixture(scope="module")
def set_off(play):
    """Each is told to turn, or to walk back, in the midst of a clip that has its legs."""
    orders = {"turns": {"turn": -90}, "walks": {"walk_to": -0.9}}
    actors = {f"{clip}_{order}": {"do": clip} for clip in INTERRUPTED for order in orders}
    rules = [
        {"when": {"time": seconds}, "do": {f"{clip}_{order}": orders[order]}}
        for clip, seconds in INTERRUPTED.items()
        for order in orders
    ]
    return play({"duration": 1.6, "actors": apart(actors), "rules": rules})


@pytest.mark.parametrize("order", ["turns", "walks"])
@pytest.mark.parametrize("clip", INTERRUPTED)
def test_one_who_sets_off_from_a_clip_always_stands_on_a_still_foot(set_off, clip, order):
    """Whatever the trace calls its motion."""
    track, start = set_off[f"{clip}_{order}"], round(INTERRUPTED[clip] * 60) + 1
    stillest = np.linalg.norm(np.diff(soles_of(track)[start : start + 30], axis=0), axis=2).min(axis=1)
    assert stillest.sum() < 0.01
    assert "turning" in track.motion[start : start + 15]
    assert set_off.faults == []


def test_a_limp_arm_that_is_still_catching_up_is_not_held_back_again():
    ann = LoneActor()
    view = ann.physics.side_view
    flatten(ann.build, ann.shown.latest, view)
    ann.physics.is_down = True
    for segment in range(len(ann.physics.weights)):
        ann.physics.weights[segment] = 1

    def swing_to(turn, ticks):
        for segment in (UPPER_ARMS[0], FOREARMS[0], HANDS[0]):
            view.turns[segment] = turn
        return ann.play(ticks)["left_hand"]

    swing_to(0, 3)
    swing_to(-1, 2)
    ann.cue.is_limp = True
    swing_to(-1, 10)
    path = swing_to(0, 30)
    assert np.linalg.norm(path[0] - path[-1]) < 0.05


def test_no_gesture_that_leaves_an_actor_standing_holds_its_knees_bent():
    for name in catalog.names("gestures"):
        clip = built_in_clip(name)
        heights = clip.hip_at(np.linspace(0, clip.duration, 60))[:, 1]
        if heights.min() >= UPRIGHT_HIP:
            assert (heights < 0.987).mean() < 0.25, name
