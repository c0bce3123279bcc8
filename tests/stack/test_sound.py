"""Voices, recordings, music and effects, measured in the video's own soundtrack."""

import av
import numpy as np
import pytest
import sound_files

from stickstage.clients.python.checking import check_on
from stickstage.clients.python.films import render_on
from stickstage.clients.python.stack.warm import WarmStack
from stickstage.formats.sound import audio
from stickstage.formats.sound.audio import RATE
from stickstage.formats.speech.subtitles import read_subtitles
from stickstage.protocol.errors import InputError

VOICE = "en_US-john-medium"
SRT = "1\n00:00:00,500 --> 00:00:01,500\nFirst this.\n\n2\n00:00:02,000 --> 00:00:03,000\nThen coffee.\n"


@pytest.fixture(scope="module")
def stack():
    with WarmStack() as stack:
        yield stack


@pytest.fixture
def tone(tmp_path):
    def tone(seconds, hertz=440, rate=22050, silent=(0, 0)):
        time = np.arange(round(seconds * rate)) / rate
        wave = 0.4 * np.sin(2 * np.pi * hertz * time) * ((time < silent[0]) | (time >= silent[1]))
        (file := tmp_path / f"{hertz} {seconds}.wav").write_bytes(audio.as_wav(wave, rate))
        return str(file)

    return tone


@pytest.fixture
def hear(stack, tmp_path):
    def hear(scene, name="a.mp4", **options):
        render_on(
            stack.playing({"size": [32, 32], "fps": 10, "actors": {"ann": {}}} | scene), tmp_path / name, **options
        )
        return np.concatenate([piece[:, 0] for piece in audio.pieces((tmp_path / name).read_bytes(), name)])

    return hear


def level(samples, start, end, hertz):
    part = samples[round(start * RATE) : round(end * RATE)]
    return 2 * abs(np.mean(part * np.exp(2j * np.pi * hertz * np.arange(len(part)) / RATE)))


def onsets(samples):
    loud = np.flatnonzero(np.abs(samples) > 0.1)
    return loud[np.diff(loud, prepend=-RATE) > RATE / 2] / RATE


def test_a_silent_scene_has_no_soundtrack(stack, tmp_path):
    render_on(stack.playing({"size": [32, 32], "actors": {"ann": {"do": {"speak": "Hi."}}}}), tmp_path / "a.mp4")
    with av.open(tmp_path / "a.mp4") as file:
        assert not file.streams.audio


@pytest.mark.rotating
@pytest.mark.parametrize("name", ["a.mp4", "a.webm", "a.mov"])
def test_a_recording_sets_its_lines_length(hear, tone, name):
    samples = hear({"script": [{"ann": [{"wait": 1}, {"speak": {"text": "Hi.", "audio": tone(3)}}]}]}, name)
    assert onsets(samples) == pytest.approx([1], abs=0.04)
    assert len(samples) / RATE == pytest.approx(5, abs=0.15)
    assert level(samples, 3.5, 3.9, 440) == pytest.approx(0.4, abs=0.04)


@pytest.mark.rotating
@pytest.mark.parametrize("seconds", [30, pytest.param(600, marks=pytest.mark.long)])
def test_sound_keeps_with_the_picture_across_a_silence(hear, tone, tmp_path, seconds):
    flash = {"sound": {"play": tone(0.1)}, "card": [{"move_to": {"target": 0, "duration": 0}}, {"wait": 0.5}]}
    card = {"type": "box", "color": "#f00", "at": 50, "size": 2}
    scene = {"actors": None, "props": {"card": card}, "camera": {"fixed": [-1, 1]}, "background": "black", "fps": 29.97}
    samples = hear(scene | {"script": [{"sound": {"play": tone(0.1)}, "card": {"wait": seconds}}, flash]})
    with av.open(tmp_path / "a.mp4") as file:
        file.seek((seconds - 10) * av.time_base)
        seen = next(
            frame.time for frame in file.decode(video=0) if frame.to_ndarray(format="rgb24")[..., 0].mean() > 60
        )
    assert onsets(samples) == pytest.approx([0, seen], abs=1 / 29.97)


def test_music_runs_across_a_cut_and_ducks_under_speech(hear, tone):
    speaks = [{"wait": 1.5}, {"speak": {"text": "Hi.", "audio": tone(1.5, 880)}}, {"wait": 2}]
    scenes = [{"script": [{"ann": {"wait": 1}}]}, {"script": [{"ann": speaks}]}]
    samples = hear({"music": {"file": tone(2, 220), "volume": 0.5}, "scenes": scenes})
    assert [level(samples, start, start + 0.4, 220) for start in (0.8, 1.8, 5.2)] == pytest.approx([0.2] * 3, abs=0.02)
    assert level(samples, 3, 3.5, 220) < 0.08


@pytest.mark.parametrize("container", ["ipod", "adts"])
def test_music_repeats_without_a_gap(hear, tmp_path, container):
    (tmp_path / "bed.m4a").write_bytes(sound_files.tone(0.5133, container, "aac"))
    samples = hear({"duration": 3, "music": {"file": str(tmp_path / "bed.m4a"), "volume": 1}}, "a.mov")
    assert np.diff(np.flatnonzero(np.abs(samples[: 2 * RATE]) > 0.1)).max() < 0.002 * RATE


def test_an_effect_attaches_to_an_event(hear, play, tone):
    rules = [{"when": {"event": "landed"}, "do": {"sound": {"play": tone(0.1)}}}]
    scene = {"actors": {"ann": {"at": [0, 1.5]}}, "rules": rules}
    assert onsets(hear(scene)) == pytest.approx([play(scene).ticks("landed")[0] / 60], abs=0.04)


def test_a_part_has_its_own_part_of_the_sound(hear, tone):
    scene = {"script": [{"ann": {"wait": 2}}, {"sound": {"play": {"file": tone(0.2), "wait": True}}}]}
    assert onsets(hear(scene, start=1.5)) == pytest.approx([0.5], abs=0.04)


def test_subtitles_time_the_script(play, tone, tmp_path):
    (tmp_path / "a.srt").write_text(SRT)
    script = [{"narrator": {"speak": "First this."}}, {"ann": [{"wait_for": {"word": "coffee"}}, "nod"]}]
    narrator = {"audio": tone(6), "subtitles": str(tmp_path / "a.srt")}
    take = play({"narrator": narrator, "actors": {"ann": {}}, "script": script})
    assert take.ticks("spoke") == [pytest.approx(90, abs=8)]
    assert 130 < take.ticks("action_started", action="nod")[0] < 170
    assert len(take) == pytest.approx(7 * 60, abs=3)


def test_the_mouth_moves_only_while_there_is_sound(stack, tone, tmp_path):
    line = {"speak": {"text": "Ah, ah.", "audio": tone(3, silent=(1, 2))}}
    scene = {"size": [400, 400], "bubbles": False, "background": "white", "camera": {"fixed": [-1, 1]}}
    scene |= {
        "actors": {"ann": {"facing": "forward", "color": "#ccc", "do": line}},
        "script": [{"camera": {"close_up": "ann"}}],
    }

    def mouth(at):
        render_on(stack.playing(scene), tmp_path / "a.png", at=at)
        with av.open(tmp_path / "a.png") as file:
            shade = next(file.decode()).to_ndarray(format="gray")
        return (shade < 80).sum()

    assert min(mouth(0.3), mouth(2.5)) > mouth(1.6) + 15


@pytest.mark.rotating
def test_piper_speaks_a_line_the_same_way_each_time(hear, tmp_path):
    line = {"speak": {"text": "It is 2 km.", "say": "It is two long kilometres away from here."}}
    scene = {"captions": True, "actors": {"ann": {"voice": VOICE, "do": [{"wait": 1}, line]}}}
    samples = hear(scene)
    [(start, end, text)] = read_subtitles((tmp_path / "a.srt").read_bytes(), "a.srt")
    heard = np.flatnonzero(np.abs(samples) > 0.03)[[0, -1]] / RATE
    assert text == "It is 2 km."
    assert end - start > 1.8
    assert heard == pytest.approx([start, end - 0.2], abs=0.3)
    assert np.array_equal(samples, hear(scene))


def test_check_warns_when_the_duration_cuts_off_speech(stack, tone):
    scene = {"duration": 2, "actors": {"ann": {"do": {"speak": {"text": "Hi.", "audio": tone(4)}}}}}
    assert [finding.code for finding in check_on(stack, scene).findings] == ["cut_off"]


def test_a_wrong_voice_or_sound_file_is_refused_by_name(hear, tmp_path):
    (tmp_path / "a.mp3").write_text("#EXTM3U\nother.mp3\n")
    with pytest.raises(InputError, match=r"a\.mp3.*not a sound file"):
        hear({"music": {"file": str(tmp_path / "a.mp3")}})
    with pytest.raises(InputError, match=r'actors\.ann\.voice: "john" is not the name of a Piper voice'):
        hear({"actors": {"ann": {"voice": "john"}}})
