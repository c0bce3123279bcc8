"""Lines as a real voice says them."""

import numpy as np
import pytest

from stickstage.formats.sound.audio import as_wav
from stickstage.formats.speech.lips import lips
from stickstage.formats.speech.stress import stresses
from stickstage.protocol.columns import TICK_RATE
from stickstage.protocol.records.sound import VoiceRequest
from stickstage.protocol.tables import Speech
from stickstage.services.voice.analysis import recorded
from stickstage.services.voice.synthesis import spoken


def said(text):
    return spoken(VoiceRequest(text=text, voice="en_US-john-medium"))


def times(voiced):
    return [(word.start, word.end) for word in voiced.words]


def test_a_line_sounds_as_its_wording_does_and_its_written_words_keep_their_times():
    written = said("🎉 Dr. Lee paid *$3.50* for 👍 tea.")
    in_full = said("Doctor Lee paid three dollars and fifty cents for tea.")
    assert written.wav == in_full.wav
    party, doctor, lee, paid, price, for_, thumb, tea = times(written)
    wanted = times(in_full)
    assert [doctor, lee, paid, for_, tea] == wanted[:3] + wanted[-2:]
    assert price == pytest.approx((wanted[3][0], wanted[7][1]), abs=2)
    assert (party, thumb) == ((doctor[0], doctor[0]), (for_[1], for_[1]))


def test_a_line_with_nothing_to_say_is_silent_for_long_enough_to_be_seen():
    voiced = said("🎉")
    assert voiced.ticks >= TICK_RATE
    assert not any(lips(line_of("🎉", voiced), tick).opening for tick in range(voiced.ticks))


def line_of(text, voiced):
    return Speech(text, 0, voiced.ticks, words=voiced.words, phonemes=voiced.phonemes, loudness=voiced.loudness)


def test_the_lips_close_on_the_voices_own_m_b_and_p_and_open_on_its_stresses():
    text = "Maybe my mother found purple balloons, but I NEVER did."
    line = line_of(text, said(text))
    closures = [round((own.start + own.end) / 2) for own in line.phonemes if own.sound in "mbp"]
    assert [lips(line, tick).opening for tick in closures] == pytest.approx([0] * 8, abs=0.01)
    loudness = np.frombuffer(line.loudness, np.uint8)
    assert min(lips(line, stress.tick + 2).opening for stress in stresses(line)) > 0.3

    by_word = {stress.word: stress for stress in stresses(line)}
    assert max(by_word.values(), key=lambda stress: stress.weight).word == "NEVER"
    assert by_word["balloons,"].tick == round(next(own.start for own in line.phonemes if own.sound == "u"))
    assert loudness[[stress.tick + 3 for stress in by_word.values()]].min() > 100


@pytest.mark.parametrize("text", ["", "Papa, mama!"])
def test_a_recordings_mouth_opens_on_each_swell_of_its_sound(text):
    seconds = np.arange(32000) / 16000
    swells = np.sin(2 * np.pi * 800 * seconds) * np.sin(4 * np.pi * seconds) ** 2 * (seconds % 1 < 0.5)
    line = line_of(text, recorded(VoiceRequest(text=text, audio="a.wav"), {"a.wav": as_wav(swells / 2, 16000)}))
    assert min(lips(line, tick).opening for tick in (7, 22, 67, 82)) > 0.7
    assert max(lips(line, tick).opening for tick in (14, 45, 74, 105)) < 0.45
    assert lips(line, 45).speaking < 0.01
    assert stresses(line)
