"""Slow motion makes the film longer than the stage's time, and all that is made of the film agrees on by how much."""

import time
from itertools import pairwise
from types import SimpleNamespace

import numpy as np
import pytest
from live import up
from PIL import Image
from shell import Shell

from stickstage.clients.python.checking import check_on
from stickstage.clients.python.exporting import Framing, export_on
from stickstage.clients.python.films import render_on, sheet_on
from stickstage.clients.python.stack.player import open_scene
from stickstage.clients.python.stack.warm import WarmStack
from stickstage.clients.web.api.playhead import Playhead
from stickstage.formats.sound import audio
from stickstage.formats.sound.audio import RATE
from stickstage.formats.speech.subtitles import read_subtitles
from stickstage.protocol.errors import InputError
from stickstage.services.facade.core.clock import TICK_S, Pacer

# From 0.2 s to 0.4 s of the stage, which is from 0.2 s to 1 s of the film.
SLOWED = [{"wait": 0.2}, {"slow_motion": {"speed": 0.25, "duration": 0.2}}]
RUN = {"size": [96, 54], "duration": 0.6, "camera": {"fixed": [-2, 2]}, "actors": {"ann": {"do": {"run_to": 9}}}}
SLOW_RUN = RUN | {"script": [{"camera": SLOWED}]}


@pytest.fixture(scope="module")
def stack():
    with WarmStack() as stack:
        yield stack


def frames_of(stack, scene, folder, **options):
    render_on(stack.playing(scene), folder / "f%03d.png", **options)
    return [np.array(Image.open(file)) for file in sorted(folder.iterdir())]


@pytest.fixture(scope="module")
def film(stack, tmp_path_factory):
    return frames_of(stack, SLOW_RUN, tmp_path_factory.mktemp("film"))


def test_the_film_shows_the_same_moments_later_and_new_ones_between_them(stack, film, tmp_path):
    plain = frames_of(stack, RUN, tmp_path)
    assert (len(plain), len(film)) == (18, 36)
    assert np.array_equal(plain, [*film[:6], *film[6:30:4], *film[30:]])
    assert not any(np.array_equal(one, other) for one, other in pairwise(film[6:31]))


def test_a_still_a_part_and_a_sheet_are_in_the_films_time(stack, film, tmp_path):
    assert np.array_equal(frames_of(stack, SLOW_RUN, tmp_path / "part", start=0.3, end=0.5), film[9:15])
    for frame in (21, 33):
        render_on(stack.playing(SLOW_RUN), tmp_path / "still.png", at=frame / 30)
        assert np.array_equal(Image.open(tmp_path / "still.png"), film[frame])
    sheet_on(stack.playing(SLOW_RUN), tmp_path / "sheet.png", frames=2, columns=1, start=0.7, end=1.1, size=(96, 54))
    sheet, gutter = np.array(Image.open(tmp_path / "sheet.png").convert("RGB")), 7
    assert np.array_equal(sheet[gutter : gutter + 54, gutter:-gutter], film[21][..., :3])
    with pytest.raises(InputError, match=r"the scene ends at 1\.20 s"):
        render_on(stack.playing(SLOW_RUN), tmp_path / "still.png", at=1.3)


def test_check_progress_and_exports_have_the_films_length(stack, film, tmp_path):
    told = []
    assert check_on(stack, SLOW_RUN, progress=lambda _, seconds: told.append(seconds)).seconds == 1.2
    assert told[-1] == pytest.approx(1.2)
    assert len(export_on(stack, open_scene(SLOW_RUN), tmp_path, "openpose", Framing())) == len(film)


def test_it_ends_at_a_cut_and_puts_off_the_next_scenes_subtitles(stack, tmp_path):
    first = {"duration": 0.5, "script": [{"camera": {"slow_motion": {"speed": 0.5, "duration": 9}}}]}
    second = {"script": [{"ann": {"speak": {"text": "Hello.", "duration": 1}}, "camera": SLOWED}]}
    render_on(stack.playing({"actors": {"ann": {}}, "scenes": [first, second]}), tmp_path / "a.srt")
    [(start, end, _)] = read_subtitles((tmp_path / "a.srt").read_bytes(), "a.srt")
    assert (start, end) == pytest.approx((1, 2.6), abs=0.002)


def test_sounds_are_slowed_and_music_is_not(stack, tmp_path):
    def tone(hertz, seconds):
        wave = 0.3 * np.sin(2 * np.pi * hertz * np.arange(round(seconds * RATE)) / RATE)
        (file := tmp_path / f"{hertz}.wav").write_bytes(audio.as_wav(wave, RATE))
        return str(file)

    def is_heard(hertz, start, end):
        part = samples[round(start * RATE) : round(end * RATE)]
        return abs(np.mean(part * np.exp(2j * np.pi * hertz * np.arange(len(part)) / RATE))) > 0.03

    script = [{"camera": SLOWED, "sound": {"play": tone(2000, 0.6)}}]
    render_on(stack.playing({"size": [32, 32], "fps": 5, "music": tone(300, 3), "script": script}), tmp_path / "a.mp4")
    samples = np.concatenate([piece[:, 0] for piece in audio.pieces((tmp_path / "a.mp4").read_bytes(), "a.mp4")])
    spans = [(0.03, 0.17), (0.23, 0.97), (1.03, 1.17), (1.25, 1.35)]
    heard = [[hertz for hertz in (75, 300, 500, 2000) if is_heard(hertz, *span)] for span in spans]
    assert heard == [[300, 2000], [300, 500], [300, 2000], [300]]


@pytest.mark.parametrize("speed", [0, 2])
def test_a_speed_that_is_not_slow_is_refused(stack, speed):
    [finding] = check_on(stack, {"script": [{"camera": {"slow_motion": {"speed": speed}}}]}).findings
    assert (finding.severity, finding.path) == ("error", "script[0].camera.slow_motion.speed")


def test_a_live_picture_goes_from_tick_to_tick_in_even_steps_and_never_back():
    playhead, shown = Playhead(), []
    for tick in (12, 13, 14):
        playhead.note_frame(came := tick * 4 * TICK_S)
        for step in range(4):
            moment = playhead.moment(tick, came + (step + 0.5) * TICK_S) or tick
            playhead.note_picture(SimpleNamespace(speed=0.25, tick=tick, behind=tick - moment))
            shown.append(moment)
    assert shown == [12] * 4 + [12 + step / 4 for step in range(1, 9)]


@pytest.mark.rotating
def test_a_live_stage_previews_the_moments_between_two_slowed_ticks(tmp_path):
    with Shell(tmp_path) as shell, up(shell, "--clock=manual") as stage:

        def preview(moment=None):
            return stage.request("preview", {"size": [320, 180], "moment": moment})

        stage.load(SLOW_RUN)
        stage.play()
        stage.step(20)
        before = preview()
        stage.step(1)
        pictures = [preview(before["tick"] + share) for share in (0, 0.5, 1, 7)]
    assert [own["behind"] for own in pictures] == [1, 0.5, 0, 0]
    assert pictures[0]["image"] == before["image"]
    assert len({own["image"] for own in pictures}) == 3


def test_a_live_clock_waits_longer_for_the_next_tick(monkeypatch):
    monkeypatch.setattr(time, "monotonic", lambda: 100.0)
    pacer = Pacer()
    pacer.reset()
    pacer.count_tick()
    pacer.slow_down(0.25)
    assert pacer.seconds_left() == pytest.approx(4 * TICK_S)
