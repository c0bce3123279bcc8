from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from tableau import RED, Tableau

from stickstage.kinematics.blinking import blink
from stickstage.protocol.columns import Mood, State
from stickstage.protocol.tables import Phoneme, Reel, Speech
from stickstage.services.renderer.flat import picture
from stickstage.services.renderer.flat.face import acting

EYES, MOUTH = slice(40, 55), slice(58, 85)


def face(tick=0, speech=None, px_per_m=400, **columns):
    """Where the features are on a red head, 80 px across, in the middle of a black picture."""
    stage = Tableau((100, 100), (0, 0.9), px_per_m, background=(1, 0, 0, 1)).add(color=RED, **columns)
    stage.speech = {"ann": speech} if speech else {}
    pixels = stage.draw(tick)
    return np.maximum(255 - pixels[..., 0], pixels[..., 1]) / 255


def centre_of(marks):
    rows, columns = np.indices(marks.shape)
    return np.average(columns, weights=marks), np.average(rows, weights=marks)


def test_every_mood_differs_from_every_other_on_a_small_head():
    faces = [face(mood=mood, px_per_m=200)[:66] for mood in Mood]
    assert min(np.abs(a - b).sum() for a, b in combinations(faces, 2)) > 15


@pytest.mark.parametrize("degrees", [-130, -110, -90, 0, 45, 90, 105, 120, 135])
def test_features_stay_inside_the_head(monkeypatch, degrees):
    rows, columns = np.indices((88, 100)) - 49.5
    monkeypatch.setattr(acting, "has_emblem", lambda look: np.zeros_like(look.snores))
    for mood in Mood:
        marks = face(mood=mood, yaw=np.radians(degrees), gazing=1, gaze=(np.sign(degrees), 2))[:88]
        assert marks[np.hypot(rows, columns) > 41].max() == 0, mood


def test_the_face_slides_forward_as_the_actor_turns():
    across = [centre_of(face(yaw=np.arcsin(sine))[EYES])[0] for sine in np.linspace(-1, 1, 9)]
    assert np.diff(across) == pytest.approx(0.033 * 400 / 4, abs=0.3)


def test_the_face_goes_round_the_head_bit_by_bit_and_is_gone_from_behind():
    ink = np.array([face(yaw=np.radians(degrees))[:80].sum() for degrees in range(90, 181, 3)])
    assert (np.diff(ink) < 1).all()
    assert np.diff(ink).min() > -ink[0] / 4
    assert not ink[-10:].any()


def test_a_neutral_face_is_the_same_on_both_sides_and_its_mouth_is_level():
    marks = face()[:88]
    assert np.abs(marks - marks[:, ::-1]).max() < 0.02
    mouth = marks[MOUTH, 46:54]
    assert np.ptp(np.average(np.indices(mouth.shape)[0], axis=0, weights=mouth)) < 0.05


@pytest.mark.parametrize("facing", [-1, 0, 1])
def test_the_eyes_follow_the_gaze(facing):
    def eyes(**columns):
        return np.array(centre_of(face(facing=facing, **columns)[39:56]))

    ahead = eyes(gaze=(9, 9))
    assert (eyes(gazing=1, gaze=(9, 0.9)) - ahead)[0] > 2
    assert (eyes(gazing=1, gaze=(-9, 0.9)) - ahead)[0] < -2
    assert (eyes(gazing=1, gaze=(0, 9)) - ahead)[1] < -1.5


def test_blinks_are_brief_irregular_and_each_actors_own():
    closed = np.array([blink(tick / 60, np.array([0.1, 0.7])) for tick in range(3600)]) == 1
    starts = [np.flatnonzero(np.diff(actor.astype(int)) == 1) for actor in closed.T]
    assert 12 <= len(starts[0]) <= 24
    assert np.diff(starts[0]).std() > 30
    assert closed.mean() < 0.03
    assert len(np.intersect1d(*starts)) < 3


def test_a_blink_and_a_fall_both_shut_the_eyes():
    tick = next(tick for tick in range(600) if blink(tick / 60, np.zeros(1))[0] == 1)
    tallest = [marks[41:53].sum(axis=0).max() for marks in (face(), face(tick), face(state=State.RAGDOLL))]
    assert tallest[0] > 8
    assert max(tallest[1:]) < 5


def held(sound):
    return Speech("x", 0, 60, phonemes=(Phoneme(sound, 0, 60, 1),))


@pytest.mark.parametrize("facing", [0, 1])
def test_the_visemes_look_unlike_one_another(monkeypatch, facing):
    monkeypatch.setattr(picture.bubbles, "bubbles", lambda *_: None)
    mouths = [face(50, held(sound), facing=facing)[MOUTH] for sound in "mfslaiou"]
    assert min(np.abs(a - b).sum() for a, b in combinations(mouths, 2)) > 25


@pytest.mark.parametrize("mood", [Mood.HAPPY, Mood.SURPRISED, Mood.SCARED])
def test_a_mouth_that_its_mood_holds_open_closes_on_an_m(monkeypatch, mood):
    monkeypatch.setattr(picture.bubbles, "bubbles", lambda *_: None)
    closed, wide = (np.count_nonzero(face(50, held(sound), mood=mood)[MOUTH, 50] > 0.2) for sound in "ma")
    assert closed <= 5 < 14 < wide


def test_a_face_goes_further_from_neutral_with_its_moods_strength():
    neutral = face()
    for mood in list(Mood)[1:]:
        gone = [np.abs(face(mood=mood, mood_strength=(own, own)) - neutral).sum() for own in (0, 0.1, 0.4, 1, 2)]
        assert gone[0] < 0.1
        assert gone[1] < gone[2] < min(gone[3:])


def test_a_sleepers_zs_drift_over_its_head_from_behind_too_and_close_a_loop():
    def over_the_head(tick, mood=Mood.ASLEEP):
        stage = Tableau((120, 60), (0, 1.1), 200, background=(0, 0, 0, 1)).add(mood=mood, yaw=np.pi)
        moment = replace(stage.moment(tick), reel=Reel(loop_ticks=250))
        return picture.Picture(stage.size, keep_alpha=True).draw(moment)[:45, :, :3].astype(int)

    assert not over_the_head(0, Mood.TIRED).any()
    assert np.abs(over_the_head(0) - over_the_head(20)).max() > 100
    assert np.abs(over_the_head(0) - over_the_head(250)).max() < 3


def test_a_mood_eases_into_the_next_in_a_fifth_of_a_second():
    easing = [face(tick, mood=Mood.HAPPY, mood_before=(Mood.ANGRY, 0)) for tick in (0, 1, 6, 11)]
    angry, happy = face(mood=Mood.ANGRY), face(mood=Mood.HAPPY)
    assert np.array_equal(easing[0], angry)
    gone = [np.abs(marks - angry).sum() / np.abs(happy - angry).sum() for marks in easing[1:]]
    assert 0 < gone[0] < 0.1 < gone[1]
    assert np.abs(easing[2] - happy).sum() > 10 * np.abs(easing[3] - happy).sum() > 0
    assert np.array_equal(face(1, mood=Mood.HAPPY, mood_before=(Mood.ANGRY, -11)), happy)
