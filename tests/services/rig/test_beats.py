"""A speaker's head and hands, against the stresses of its line."""

from itertools import pairwise

import numpy as np
import pytest

from stickstage.formats.speech.stress import stresses
from stickstage.protocol.tables import Speech
from stickstage.services.rig.beats import LOWERING, beats_of

TEXT = "But then the balloons NEVER stay, do they? That is the WHOLE problem with it."
LINE = Speech(TEXT, 60, 390)
SPEAK = [{"wait": 1}, {"speak": {"text": TEXT, "duration": 5.5}}]
SHOUTED = [stress.tick for stress in stresses(LINE) if stress.weight == 1]


@pytest.fixture(scope="module")
def take(play):
    actors = {
        "standing": {"at": 0, "do": SPEAK},
        "small": {"at": 20, "height": 0.9, "figure": "child", "facing": "forward", "do": SPEAK},
        "seated": {"at": 40, "posture": {"sit": "chair"}, "do": SPEAK},
        "walking": {"at": 60, "do": [SPEAK[0], {"together": [{"walk_to": 67}, SPEAK[1]]}]},
        "laden": {"at": 80, "do": SPEAK},
        "lying": {"at": 100, "posture": "lie", "do": SPEAK},
        "brief": {"at": 120, "do": {"speak": {"text": "Well now", "duration": 2}}},
    }
    props = {"chair": {"type": "chair", "at": 40}, "cup": {"type": "cup", "held_by": "laden"}}
    return play({"actors": actors, "props": props})


def height_of(track, side):
    """The wrist's, from the hip, in the actor's lengths of arm."""
    shoulder, elbow, wrist = (track.at(f"{side}_{joint}") for joint in ("shoulder", "elbow", "wrist"))
    arm = np.linalg.norm(elbow[0] - shoulder[0]) + np.linalg.norm(wrist[0] - elbow[0])
    return (wrist[:, 1] - track.body[:, 0, 1]) / arm


def test_nothing_jumps(take):
    assert take.faults == []


@pytest.mark.parametrize("name", ["standing", "small", "seated", "walking", "laden"])
def test_a_hand_rises_before_a_shouted_word_and_its_stroke_ends_on_the_stressed_syllable(take, name):
    assert len(SHOUTED) == 2
    for tick in SHOUTED:
        hand = max(
            (height_of(take[name], side) for side in ("left", "right")), key=lambda own: own[tick - 10] - own[tick]
        )
        assert hand[tick - 10] - hand[tick] > 0.15
        assert abs(hand[tick - 10 : tick + 8].argmin() - 10) <= 2


def test_the_head_is_furthest_down_on_the_stressed_syllable(take):
    ahead = take["standing"].head[:, 0] - take["standing"].neck[:, 0]
    for stress in stresses(LINE)[1:]:
        assert abs(ahead[stress.tick - 12 : stress.tick + 12].argmax() - 12) <= 3, stress


def test_a_full_hand_and_the_hands_of_one_who_lies_stay_where_they_are(take):
    assert np.ptp(take.prop("cup")[30:, 1]) < 0.08
    assert np.ptp(height_of(take["lying"], "right")) < 0.1


def test_a_speaker_has_lowered_its_hands_by_the_end_of_the_line(take):
    hand, [end] = take["brief"].right_wrist[:, 1], take.ticks("spoke", actor="brief")
    assert hand[30:90].min() > hand[0] + 0.15
    assert hand[end] == pytest.approx(hand[0], abs=0.02)


def test_beats_vary_with_the_actor_and_never_repeat_straight_away():
    plays = {tuple(beat.names[2] for beat in beats_of(LINE, seed)) for seed in np.linspace(0, 0.99, 12).tolist()}
    assert len(plays) > 6
    assert not any(first == second != "beat_nod" for play in plays for first, second in pairwise(play))


def test_beats_are_over_by_the_seam_of_a_loop():
    assert 300 < max(beat.ends for beat in beats_of(LINE, 0.5, loop_ticks=390)) + LOWERING <= 390
