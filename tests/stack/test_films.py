"""Cuts, loops, the camera, captions and the output formats, measured in the files that come out."""

import json

import av
import numpy as np
import pytest
from PIL import Image, ImageSequence

from stickstage.clients.python.films import render_on
from stickstage.clients.python.stack.warm import WarmStack
from stickstage.formats.speech.subtitles import read_subtitles
from stickstage.kinematics.geometry import safe_area
from stickstage.protocol.errors import InputError, StageWarning

RED = {"color": "#f00"}
WALK = {"size": [96, 64], "fps": 10, "duration": 1, "actors": {"ann": RED | {"do": {"walk_to": 3}}}}


@pytest.fixture(scope="module")
def stack():
    with WarmStack() as stack:
        yield stack


@pytest.fixture
def render(stack, tmp_path):
    def render(scene, name, **options):
        render_on(stack.playing(scene), tmp_path / name, **options)
        return tmp_path / name

    return render


@pytest.fixture
def frames(render, tmp_path):
    def frames(scene, **options):
        render({"size": [160, 90], "fps": 10, "background": "white"} | scene, "f%04d.png", **options)
        files = sorted(tmp_path.glob("f*.png"))
        pixels = np.array([next(pictures(file)) for file in files])
        for file in files:
            file.unlink()
        return pixels

    return frames


def pictures(path):
    with Image.open(path) as file:
        yield from [np.array(frame.convert("RGBA")).astype(int) for frame in ImageSequence.Iterator(file)]


def decoded(path):
    if path.suffix in (".gif", ".webp"):
        return list(pictures(path))
    with av.open(path) as file:
        if path.suffix == ".webm":  # FFmpeg's own decoder leaves the alpha out
            decoder = av.CodecContext.create("libvpx-vp9", "r")
            found = [frame for packet in file.demux(video=0) for frame in decoder.decode(packet)]
        else:
            found = list(file.decode(video=0))
        return [frame.to_ndarray(format="rgba").astype(int) for frame in found]


def red(frame):
    return (frame[..., 0] - frame[..., 1] > 100) & (frame[..., 3] > 128)


def box(mask):
    rows, columns = np.nonzero(mask)
    return np.array([columns.min(), rows.min(), columns.max() + 1, rows.max() + 1])


@pytest.mark.rotating
@pytest.mark.parametrize("kind", ["mp4", "webm", "mov", "gif", "webp"])
def test_each_format_has_every_frame_and_keeps_what_alpha_it_can(render, frames, kind):
    scene = WALK | {"background": "transparent", "size": [192, 128]}
    shown, exact = decoded(render(scene, f"a.{kind}")), frames(scene)
    assert len(shown) == len(exact) == 10
    assert red(shown[-1]).sum() == pytest.approx(red(exact[-1]).sum(), rel=0.3)  # and so no trails
    assert shown[-1][0, 0].min() > 200 if kind == "mp4" else shown[-1][0, 0, 3] < 3
    if kind in ("webm", "mov"):
        assert np.abs(shown[-1][..., 3] - exact[-1][..., 3]).mean() < 1


def test_a_gif_shows_the_frames_of_a_film_with_cuts(render, frames):
    scenes = [
        {"duration": 0.2, "background": own, "props": {"it": {"type": "box"}}}
        for own in ("white", "navy", "transparent")
    ]
    film = {"size": [160, 90], "fps": 10, "scenes": scenes}
    shown, exact = np.array(decoded(render(film, "a.gif"))), frames(film)
    assert np.array_equal(shown[..., 3] > 0, exact[..., 3] >= 128)
    assert np.abs(shown - exact)[shown[..., 3] > 0][:, :3].max() < 32


def test_a_part_is_those_frames_of_the_whole(frames):
    assert np.array_equal(frames(WALK, start=0.3, end=0.7), frames(WALK)[3:7])


def test_scenes_share_a_cast_and_only_the_last_has_a_closing_second(frames):
    scenes = [{"background": color, "script": [{"ann": {"wait": 1}}]} for color in ("#0f0", "#00f")]
    shown = frames({"actors": {"ann": RED}, "scenes": scenes})
    assert len(shown) == pytest.approx(30.5, abs=0.5)
    assert [tuple(shown[index, 0, 0, :3]) for index in (0, 9, 11, -1)] == [(0, 255, 0)] * 2 + [(0, 0, 255)] * 2
    assert all(red(frame).any() for frame in shown)


def test_a_fade_goes_through_black(frames):
    scene = {"script": [{"ann": {"wait": 1.5}}]}
    light = frames({"actors": {"ann": {}}, "scenes": [scene, scene | {"transition": "fade"}], "fps": 20})[:, 0, 0, 0]
    darkest = light.argmin()
    assert (light[0], light[-1]) == (255, 255)
    assert light[darkest] < 20
    assert (np.diff(light[: darkest + 1]) <= 0).all()
    assert 2 < (light[darkest:] < 255).sum() < 20


def test_a_mistake_in_a_later_scene_is_found_before_anything_is_drawn(stack, tmp_path):
    (tmp_path / "a.yaml").write_text("actors: {ann: {}}\nscenes:\n- script: [{ann: nod}]\n- script: [{ann: nodd}]\n")
    with stack.playing(tmp_path / "a.yaml") as player, pytest.raises(InputError, match=r"a.yaml:4: scenes\[1\].*nod"):
        player.load()


@pytest.mark.rotating
@pytest.mark.parametrize(("do", "more"), [("jumping_jack", {}), ("squat", {"duration": 3.1}), ("wave", {"fps": 24})])
def test_a_loop_has_no_seam_and_repeats_no_frame(frames, do, more):
    shown = frames(
        {"loop": True, "fps": 30, "actors": {"ann": {"facing": "left" if do == "squat" else "forward", "do": do}}}
        | more
    )
    steps = np.abs(np.roll(shown, -1, axis=0) - shown).sum(axis=(1, 2, 3))
    assert 0 < steps[-1] <= 1.2 * max(steps[0], steps[-2], steps[1])


def test_a_fixed_camera_lets_an_actor_enter_and_leave(frames):
    shown = frames({"camera": {"fixed": [-2, 2]}, "actors": {"ann": RED | {"at": -3, "do": {"run_to": 3}}}})
    assert [red(shown[index]).any() for index in (0, len(shown) // 3, -1)] == [False, True, False]


@pytest.mark.rotating
@pytest.mark.parametrize("size", [[160, 90], [90, 160], [120, 120]])
def test_the_default_camera_keeps_a_walker_whole_and_large(frames, size):
    for frame in frames({"size": size, "fps": 3, "actors": {"ann": RED | {"do": [{"walk_to": 6}, "cheer"]}}}):
        left, top, right, bottom = box(red(frame))
        assert min(left, top, size[0] - right, size[1] - bottom) > 0
        assert bottom - top > 0.2 * size[1]


def test_the_camera_does_as_it_is_told(frames):
    def last(*camera):
        actors = {"ann": RED | {"at": 0}, "bob": {"at": 9, "color": "#00f"}}
        frame = frames({"actors": actors, "script": [{"camera": list(camera)}], "fps": 2})[-1]
        return red(frame), red(frame[..., [2, 1, 0, 3]])

    wide, follow, close = last("wide"), last({"follow": "ann"}), last({"close_up": "ann"})
    assert wide[0].sum() < follow[0].sum() < close[0].sum() / 2
    assert [shot[1].any() for shot in (wide, follow, close)] == [True, False, False]
    assert box(last({"follow": "ann"}, {"pan": 9})[1])[[0, 2]].mean() == pytest.approx(80, abs=4)


def test_a_shake_dies_away(frames):
    scene = {"props": {"it": RED | {"type": "box"}}, "camera": {"fixed": [-1, 1]}, "fps": 30}
    places = [tuple(box(red(frame))) for frame in frames(scene | {"script": [{"camera": {"shake": 0.5}}]})]
    assert len(set(places[:15])) > 3
    assert len(set(places[16:])) == 1


def test_captions_replace_bubbles_and_stay_in_the_safe_area(frames):
    line = {"speak": "Extraordinarily long words, unquestionably, inconveniently."}
    scene = {"size": [180, 320], "fps": 3, "background": "#0f0", "actors": {"ann": {"color": "#000", "do": line}}}
    (left, bottom), (right, top) = safe_area.of((180, 320))
    seen = [frame[..., :3].min(axis=2) > 200 for frame in frames(scene | {"captions": True})]
    boxes = {tuple(box(white)) for white in seen if white[200:].any() and not white[:140].sum() > 40}
    assert len(boxes) >= 3
    assert all(left <= own[0] and own[2] <= right and own[3] <= 320 - bottom < top for own in boxes)


def test_captions_are_also_written_as_subtitles(render):
    script = [{"ann": {"wait": 1}}, {"narrator": {"speak": {"text": "<b>Hi</b> --> you", "duration": 2}}}]
    video = render(WALK | {"captions": True, "duration": None, "script": script}, "a.mp4")
    for file in (video.with_suffix(".srt"), video.with_suffix(".vtt")):
        [(start, end, text)] = read_subtitles(file.read_bytes(), file.name)
        assert ((start, end), text) == (pytest.approx((1, 3), abs=0.04), "<b>Hi</b> --> you")


def test_a_missing_letter_names_a_font_package(render):
    with pytest.warns(StageWarning, match="fonts-"):
        render(WALK | {"actors": {"ann": {"label": "\U0003134a"}}}, "a.png")


def test_a_film_has_one_trace(play):
    scenes = [{"actors": {name: {"do": {"wait": 0.5}}}} for name in ("ann", "bob")]
    ticks = [json.loads(line) for line in play({"scenes": scenes}).lines[1:]]
    assert [tick["tick"] for tick in ticks] == list(range(len(ticks)))
    assert [list(ticks[index]["actors"]) for index in (0, -1)] == [["ann"], ["bob"]]
