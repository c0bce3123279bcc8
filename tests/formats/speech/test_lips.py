import numpy as np
import pytest

from stickstage.formats.speech.lips import REST, Lips, lips, viseme_of
from stickstage.formats.speech.phonemes import phonemes_of
from stickstage.formats.speech.speaking import brow_flash
from stickstage.formats.speech.stress import LEAST_GAP_TICKS, stresses
from stickstage.protocol.tables import Phoneme, Speech, Word


def said(sounds, ticks=6):
    phonemes = tuple(Phoneme(sound, 10 + ticks * at, 10 + ticks * (at + 1), 1) for at, sound in enumerate(sounds))
    return Speech("", 0, 30 + ticks * len(sounds), phonemes=phonemes, heard=True)


def track(line):
    return Lips(*np.array([lips(line, tick) for tick in range(line.start, line.end + 1)]).T)


def stressed(text):
    return [stress.word for stress in stresses(Speech(text, 0, 50 + 4 * len(text)))]


def test_the_main_sounds_each_have_a_shape_of_their_own():
    assert len({viseme_of(sound).shape for sound in ["", *"mfsʃltaɛiou"]}) == 12
    assert viseme_of("p") == viseme_of("b") == viseme_of("m")


@pytest.mark.parametrize("offset", np.linspace(0, 2.5, 6))
def test_a_film_of_24_frames_a_second_shows_the_lips_closed_on_the_briefest_m(offset):
    line = Speech("", 0, 40, phonemes=(Phoneme("a", 5, 19.3, 1), Phoneme("m", 19.3, 20.3), Phoneme("a", 20.3, 35, 1)))
    assert min(lips(line, tick).opening for tick in np.arange(15 + offset, 24, 2.5)) < 0.05


def test_the_lips_round_early_for_a_vowel_to_come():
    too, tea = (lips(said(sounds), 13) for sounds in ("tu", "ti"))
    assert too.rounding > 0.5
    assert tea.rounding == pytest.approx(0)


def test_the_mouth_is_open_before_the_sound_is_heard():
    assert lips(said("a"), 9).opening > 0.45


def test_the_mouth_rests_at_both_ends_and_at_a_full_stop():
    line = Speech("Hello. Come on!", 100, 190)
    speaking = track(line).speaking
    assert lips(line, 100) == lips(line, 190) == REST
    assert speaking[20:70].min() < 0.05 < 0.95 < speaking[20:70].max()


def test_a_silent_lines_lips_close_where_its_text_and_word_times_say():
    line = Speech("a map", 0, 90, words=(Word(0, 1, 10, 30), Word(2, 5, 30, 64)))
    assert [(own.sound, own.start) for own in phonemes_of(line)] == [("a", 10), ("m", 30), ("a", 38), ("p", 56)]
    assert [lips(line, tick).opening > 0.5 for tick in (20, 33, 46, 59)] == [True, False, True, False]


@pytest.mark.parametrize("text", ["Привет", "你好", "مرحبا", "नमस्ते", "สวัสดี", "ᏣᎳᎩ", "42", "٤٢", "Hmm", "é"])
def test_any_script_moves_the_lips_and_has_a_stress(text):
    assert track(Speech(text, 0, 60)).opening.max() > 0.4
    assert stressed(text)


@pytest.mark.parametrize(
    "line",
    [
        Speech("…", 0, 60),
        Speech("Hi", 0, 60, thought=True),
        Speech("Hi", 0, 60, loudness=bytes(60)),
        Speech("Hi", 0, 0),
    ],
)
def test_nothing_moves_for_a_line_without_words_a_thought_or_silence(line):
    assert not track(line).speaking.any()
    assert not stresses(line)


def test_a_short_line_that_is_given_a_long_time_is_mouthed_to_its_end():
    assert track(Speech("Blah blah", 0, 600)).opening[-120:].max() > 0.5


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("The cat is in the garden.", ["cat", "garden."]),
        ("It is MY cat.", ["MY"]),
        ("It was *her* cat.", ["*her*"]),
        ("Is it?", ["it?"]),
        ("Der Hund ist in dem Garten.", ["Hund", "Garten."]),
    ],
)
def test_stress_falls_on_content_words_and_on_those_that_are_marked(text, wanted):
    assert stressed(text) == wanted


@pytest.mark.parametrize(("word", "syllable"), [("happy", 0), ("remember", 1), ("information", 2), ("café", 1)])
def test_the_stress_is_on_the_right_syllable(word, syllable):
    vowels = [own for own in phonemes_of(Speech(word, 0, 80)) if own.sound in "aeiou"]
    assert stresses(Speech(word, 0, 80))[0].tick == round(vowels[syllable].start)


def test_stresses_leave_time_to_nod():
    ticks = [stress.tick for stress in stresses(Speech("Big red dogs chase small black cats round town", 0, 170))]
    assert len(ticks) > 2
    assert np.diff(ticks).min() >= LEAST_GAP_TICKS


def test_the_brows_are_up_on_a_shouted_word_and_stay_up_for_a_question():
    shouted, asked = Speech("It is in the GARDEN and so on.", 0, 170), Speech("Is it in the garden? It is.", 0, 170)
    shout, question = stresses(shouted)[0].tick, stresses(asked)[0].tick
    assert [brow_flash(shouted, shout + after, 0.3) for after in (-12, 0, 25)] == [0, 1, 0]
    assert brow_flash(asked, question + 25, 0.3) == 1
