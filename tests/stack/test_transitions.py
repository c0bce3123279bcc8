"""Transitions between two scenes' pictures, and a theme's file, through real stacks."""

import numpy as np
import pytest
from font_files import square_font
from live import up
from PIL import Image
from shell import Shell

from stickstage.clients.python.films import render_on
from stickstage.clients.python.stack.warm import WarmStack

RED, BLUE = (255, 0, 0), (0, 0, 255)
BLANK = {"floor": False, "shadows": False}


@pytest.fixture(scope="module")
def stack():
    with WarmStack() as stack:
        yield stack


def film(transition):
    """The walker is in another place in every tick, and the first scene ends between two frames."""
    first = BLANK | {"background": "red", "script": [{"ann": {"walk_to": {"target": 0.7, "speed": 1.3}}}]}
    second = BLANK | {"background": "blue", "theme": "whiteboard", "script": [{"ann": {"speak": "Hi."}}]}
    scenes = [first, second | {"transition": transition}]
    return {"size": [96, 64], "fps": 7, "actors": {"ann": {"color": "lime"}}, "scenes": scenes}


def frames(stack, folder, scene):
    folder.mkdir()
    render_on(stack.playing(scene), folder / "f%03d.png")
    return np.array([Image.open(file).convert("RGB") for file in sorted(folder.iterdir())])


@pytest.mark.rotating
@pytest.mark.parametrize(
    ("transition", "new_at", "old_at"),
    [
        ("wipe", (2, 1), (2, 94)),
        pytest.param("slide", (2, 94), (2, 1), marks=pytest.mark.rotating),
        pytest.param({"type": "wipe", "direction": "up"}, (62, 2), (1, 2), marks=pytest.mark.rotating),
        pytest.param({"type": "slide", "direction": "down"}, (1, 2), (62, 2), marks=pytest.mark.rotating),
        ("iris", (32, 30), (0, 0)),
        ("zoom", None, None),
    ],
)
def test_a_transition_shows_both_scenes_and_a_frame_alone_is_the_films(stack, tmp_path, transition, new_at, old_at):
    shown, cut = frames(stack, tmp_path / "a", film(transition)), frames(stack, tmp_path / "b", film("cut"))
    (differing,) = (shown != cut).any(axis=(1, 2, 3)).nonzero()
    assert 4 <= len(differing) == np.ptp(differing) + 1 <= 6
    assert tuple(cut[differing[0] - 1, 0, 0]) == RED
    middle = differing[len(differing) // 2]
    if new_at:
        assert (tuple(shown[middle][new_at]), tuple(shown[middle][old_at])) == (BLUE, RED)
    else:
        assert shown[middle, 0, 0, ::2].min() > 30
    for index in (differing[1], middle):
        render_on(stack.playing(film(transition)), tmp_path / "still.png", at=index / 7)
        assert np.array_equal(Image.open(tmp_path / "still.png").convert("RGB"), shown[index])


def test_subtitles_have_the_same_times_as_with_a_cut(stack, tmp_path):
    for transition in ("cut", "slide"):
        render_on(stack.playing(film(transition)), tmp_path / f"{transition}.srt")
    assert "Hi." in (tmp_path / "cut.srt").read_text()
    assert (tmp_path / "cut.srt").read_text() == (tmp_path / "slide.srt").read_text()


def branded(folder):
    """A scene whose theme has red paper, and a font in which each letter is a square."""
    (folder / "brand").mkdir()
    square_font(folder / "brand" / "Own.ttf", "i")
    (folder / "brand" / "look.yaml").write_text("like: whiteboard\npaper: red\nink: blue\nfont: Own.ttf\n")
    title = "{type: text, text: i, at: [0, 0], size: [2, 2]}"
    (folder / "a.yaml").write_text(f"theme: brand/look.yaml\nsize: 96x64\nfloor: no\nprops: {{t: {title}}}\n")
    return folder / "a.yaml"


def check_is_branded(file):
    pixels = np.array(Image.open(file).convert("RGB"))
    rows, columns = (pixels == BLUE).all(axis=2).nonzero()
    assert tuple(pixels[0, 0]) == RED
    assert len(rows) > 40
    assert abs(np.ptp(rows) - np.ptp(columns)) <= 2


def test_a_theme_and_its_font_are_found_from_the_scene(stack, tmp_path):
    render_on(stack.playing(branded(tmp_path)), tmp_path / "a.png", at=0.5)
    check_is_branded(tmp_path / "a.png")


@pytest.mark.rotating
def test_a_live_stage_takes_a_theme_and_its_font(tmp_path):
    with Shell(tmp_path) as shell, up(shell) as stage:
        stage.load(branded(shell.folder))
        stage.screenshot(shell.folder / "a.png")
        check_is_branded(shell.folder / "a.png")
        assert stage.save()["theme"]["font"] == "brand/Own.ttf"
