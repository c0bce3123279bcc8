"""Gestures, postures, clips and props in hand, measured in the trace."""

import itertools
import json

import numpy as np
import pytest
from captures import capture
from shares import share_of

from stickstage.library import catalog
from stickstage.protocol.errors import InputError

SOLO = sorted(catalog.gesture_summaries())
REQUIRED = [
    "wave",
    "point",
    "nod",
    "shake_head",
    "shrug",
    "ponder",
    "facepalm",
    "clap",
    "cheer",
    "bow",
    "laugh",
    "cry",
    "dance",
    "explain",
    "type",
    "phone",
    "sit",
    "lie",
    "kneel",
    "crouch",
    "sneak",
    "push_up",
    "jumping_jack",
]


def alone(*do, props=None, **actor):
    return {"actors": {"ann": {"at": 0, "do": list(do), **actor}}, "props": props}


def pair(*script, **props):
    return {
        "actors": {"ann": {"at": -1.5}, "bob": {"at": 1.5, "facing": "left"}},
        "props": props,
        "script": list(script),
    }


def nearest_hand(track, tick, point):
    return min(np.linalg.norm(hand[tick] - point) for hand in (track.left_wrist, track.right_wrist))


def test_the_repertoire_is_whole():
    assert len(catalog.gesture_summaries()) >= 120
    assert set(REQUIRED) <= catalog.gesture_summaries().keys()


BODIES = {"stick": 1.8, "child": 1.2, "heavy": 2.2}
SLOPES = {90: 0, -40: 0.15, 0: 0}  # by yaw


@pytest.mark.parametrize("casting", share_of(itertools.product(BODIES, SLOPES), 1), ids=str)
def test_every_gesture_keeps_the_rules_of_motion_and_ends_standing(play, casting):
    figure, yaw = casting
    own, slope = {"figure": figure, "height": BODIES[figure], "yaw": yaw}, SLOPES[yaw]
    actors = {name: own | {"at": 4 * index, "do": [{name: {"repeat": 1}}, "stand"]} for index, name in enumerate(SOLO)}
    take = play({"terrain": [{"ground": [[-10, -10 * slope], [600, 600 * slope]]}], "actors": actors})
    assert (take.faults, take.warnings) == ([], [])
    for name in SOLO:
        track = take[name]
        assert track.root[-1] == pytest.approx(track.root[0], abs=0.03), name
        assert track.hip[-1, 1] == pytest.approx(track.hip[0, 1], abs=0.03), name
        assert np.ptp(track.body, axis=0).max() > 0.03, name


def test_hands_that_bear_weight_stay_put(play):
    ann = play(alone({"push_up": {"repeat": 3}}))["ann"]
    down = slice(100, 300)
    assert np.ptp(ann.neck[down, 1]) > 0.2
    for end in (ann.left_wrist, ann.right_wrist, ann.left_ball, ann.right_ball):
        assert np.ptp(end[down], axis=0).max() < 0.005
        assert end[down, 1].max() < 0.08
    assert ann.knee_bend("left")[down].max() < 30


@pytest.mark.rotating
@pytest.mark.parametrize("seconds", [2, 3.3])
def test_a_gesture_lasts_as_long_as_it_is_told(play, seconds):
    by_duration = play(alone({"wave": {"duration": seconds}}))
    by_beat = play(pair({"ann": {"wave": {"until": "beat"}}, "bob": {"wait": seconds}}))
    assert by_duration.ticks("action_done") == [pytest.approx(60 * seconds, abs=1)]
    assert by_beat.ticks("action_done", actor="ann") == [pytest.approx(60 * seconds + 15, abs=16)]


def test_a_wave_over_a_walk_leaves_the_legs_alone(play):
    plain, waving = (play(alone(do)) for do in ({"walk_to": 4}, {"together": [{"walk_to": 4}, "wave"]}))
    assert waving.faults == []
    assert waving["ann"].left_ankle[:150] == pytest.approx(plain["ann"].left_ankle[:150], abs=1e-3)
    assert waving["ann"].right_wrist[60, 1] > waving["ann"].neck[60, 1]


def test_a_posture_is_there_from_the_start_under_gestures_until_a_walk(play):
    take = play(alone("wave", {"walk_to": 2}, posture={"sit": {"on": "chair"}}, props={"chair": {"type": "chair"}}))
    ann, walks = take["ann"], take.ticks("action_started", action="walk_to")[0]
    assert take.faults == []
    assert ann.hip[:walks, 1] == pytest.approx(0.53, abs=0.06)
    assert set(ann.motion[:walks]) == {"posed"}
    assert ann.right_wrist[60, 1] > ann.neck[60, 1]
    assert ann.root[-1, 0] == pytest.approx(2, abs=0.02)


def test_a_speaker_gestures_unasked(play):
    quiet, speaking = (play(alone(do))["ann"] for do in ({"wait": 3}, {"speak": {"text": "Well now.", "duration": 3}}))
    assert np.abs(speaking.joints - quiet.joints[: len(speaking.joints)]).max() > 0.15


@pytest.mark.parametrize("target", [[0.4, 1.6], [0.4, 0.3]])
def test_reach_puts_a_hand_there(play, target):
    take = play(alone({"reach": {"target": target, "duration": 1}}))
    assert take.faults == []
    assert min(nearest_hand(take["ann"], tick, target) for tick in range(len(take))) < 0.03


@pytest.mark.parametrize("target", [[4, 4], [-3, 0.2]])
def test_point_at_lines_the_arm_up(play, target):
    ann = play(alone({"point_at": {"target": target, "duration": 1}}))["ann"]
    errors = [
        np.abs(np.angle(((hand - ann.neck) @ (1, 1j)) / ((target - ann.neck) @ (1, 1j))))
        for hand in (ann.left_wrist, ann.right_wrist)
    ]
    assert (np.degrees(np.min(errors, axis=0)) < 3).sum() > 30


def test_a_prop_goes_from_the_floor_through_two_hands_onto_a_desk(play):
    take = play(
        pair(
            {"ann": [{"pick_up": "cup"}, {"give": "bob"}]},
            {"bob": {"drop": {"on": "desk"}}},
            cup={"type": "cup", "at": -0.5},
            desk={"type": "desk", "at": 3},
        )
    )
    cup, [taken], [given] = take.prop("cup"), take.ticks("picked_up", actor="ann"), take.ticks("gave", other="bob")
    assert (take.faults, take.warnings) == ([], [])
    assert nearest_hand(take["ann"], taken, cup[taken]) < 0.15
    assert max(nearest_hand(take[name], given, cup[given]) for name in ("ann", "bob")) < 0.15
    fastest = np.max([np.linalg.norm(np.diff(take[name].joints, axis=0), axis=2) for name in ("ann", "bob")], (0, 2))
    assert (np.linalg.norm(np.diff(cup, axis=0), axis=1) < fastest + 0.05).all()
    assert cup[-1, 1] == pytest.approx(0.75 + 0.13 / 2, abs=0.01)
    assert abs(cup[-1, 0] - 3) < 0.6


def test_a_throw_hits_its_target(play):
    take = play(pair({"ann": {"throw": "bob"}}, ball={"type": "ball", "held_by": "ann"}))
    assert take.ticks("threw")[0] < take.ticks("collided", actor="bob", other="ball")[0]


@pytest.mark.rotating
@pytest.mark.parametrize(
    ("blow", "force", "falls"), [("punch", 1, False), ("punch", 2, True), ("kick", 1, True), ("push", 0.3, False)]
)
def test_a_blow_lands_and_has_consequences(play, blow, force, falls):
    take = play(pair({"ann": {blow: {"target": "bob", "force": force}}}))
    ann, bob, tick = take["ann"], take["bob"], take.ticks("collided", actor="bob")[0]
    ends = (ann.left_ankle, ann.right_ankle) if blow == "kick" else (ann.left_wrist, ann.right_wrist)
    spine = np.linspace(bob.hip[tick - 1], bob.head[tick - 1], 20)
    assert take.faults == []
    assert min(np.linalg.norm(spine - end[tick], axis=1).min() for end in ends) < 0.22
    assert ("ragdoll" in bob.state) == falls
    assert bob.hip[:, 0].max() > 1.55


def test_hands_meet_in_a_handshake(play):
    take = play(pair({"ann": {"handshake": "bob"}}))
    gaps = np.array([nearest_hand(take["bob"], tick, hand) for tick, hand in enumerate(take["ann"].right_wrist)])
    assert (gaps < 0.06).sum() > 40


def test_one_cannot_give_what_one_does_not_hold(play):
    take = play(pair({"ann": {"give": {"target": "bob", "prop": "cup"}}}, cup={"type": "cup", "at": 5}))
    assert take.events("action_failed", reason="not_holding")


def test_a_prop_appears_moves_and_vanishes_on_its_beats(play):
    moves = {"move_to": {"target": 2, "duration": 1}}
    take = play(pair({"ann": {"wait": 1}}, {"coin": ["show", moves, "hide"]}, coin={"type": "coin", "hidden": True}))
    hidden = [json.loads(take.lines[tick])["props"]["coin"].get("hidden", False) for tick in (30, 100, -1)]
    assert hidden == [True, False, True]
    assert take.prop("coin")[[0, -1], 0] == pytest.approx([0, 2])


def test_a_scene_brings_its_own_gestures(play, tmp_path):
    (tmp_path / "up.yaml").write_text("keys: [{time: 0, left_hand: [0, 1]}, {time: 1, like: 0}]")
    ann = play(alone("reach_up") | {"gestures": {"reach_up": str(tmp_path / "up.yaml")}})["ann"]
    assert ann.left_wrist[45, 1] > ann.head[45, 1]


def test_a_length_is_given_one_way(play):
    with pytest.raises(InputError, match=r"do\[0\].*only one of"):
        play(alone({"wave": {"duration": 1, "repeat": 2}}))


def test_a_capture_plays_with_its_feet_planted(play, tmp_path):
    (tmp_path / "take.bvh").write_bytes(capture())
    take = play(alone({"play": str(tmp_path / "take.bvh")}, facing="left"))
    assert take.faults == []
    assert (take["ann"].left_wrist - take["ann"].neck)[80] == pytest.approx([-0.58, 0], abs=0.1)


@pytest.mark.rotating
def test_acting_is_mirrored_with_its_scene(play):
    def scene(way):
        left, right = ("left", "right")[::way]
        actors = {"ann": {"at": -way, "facing": right}, "bob": {"at": way, "facing": left}}
        do = ["wave", {"pick_up": "cup"}, {"give": "bob"}, {"point_at": "bob"}]
        props = {"cup": {"type": "cup", "facing": right}}
        return {"actors": actors, "props": props, "script": [{"ann": do, "bob": "bow"}]}

    take, mirror = play(scene(1)), play(scene(-1))
    for name in ("ann", "bob"):
        assert np.abs(take[name].joints - mirror[name].joints * (-1, 1)).max() < 1e-6


def test_a_flipped_elbow_keeps_its_side_through_a_key_at_which_the_arm_is_straight(play):
    take = play({"actors": {"ann": {"figure": "hair", "do": "scratch_head"}}})
    assert take.faults == []
