"""How props look as they come, go and change, measured in the frames; and the same on a live stage."""

import io
import json

import numpy as np
import pytest
from live import kill, up
from PIL import Image
from shell import Shell

import stickstage
from stickstage.clients.python.films import render_on
from stickstage.clients.python.stack.warm import WarmStack

PAGE = {"size": [160, 90], "fps": 10, "background": "white", "floor": False, "shadows": False}
TWO_SHAPES = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 200 100">
  <style>.line { stroke: #00f; stroke-width: 8 }</style>
  <defs><circle id="dot" r="36"/><linearGradient id="fire"><stop stop-color="red"/></linearGradient></defs>
  <rect class="line" x="10" y="10" width="80" height="80" fill="red"/>
  <g transform="translate(150 50)"><use href="#dot" class="line" fill="url(#fire)"/></g>
</svg>"""


@pytest.fixture(scope="module")
def stack():
    with WarmStack() as stack:
        yield stack


@pytest.fixture
def frames(stack, tmp_path):
    (tmp_path / "own.svg").write_text(TWO_SHAPES)
    Image.new("RGB", (64, 32), "green").save(tmp_path / "own.png")

    def frames(props, *beats, **options):
        (tmp_path / "scene.json").write_text(json.dumps(PAGE | {"props": props, "script": list(beats)}))
        render_on(stack.playing(tmp_path / "scene.json"), tmp_path / ("f.png" if options else "f%04d.png"), **options)
        files = sorted(tmp_path.glob("f*.png"))
        pixels = np.array([np.array(Image.open(io.BytesIO(file.read_bytes())).convert("RGB"), int) for file in files])
        for file in files:
            file.unlink()
        return pixels

    return frames


def rotating(*kinds):
    return [pytest.param(kind, marks=pytest.mark.rotating) for kind in kinds]


def inked(frames):
    return (frames < 200).any(axis=-1)


def test_an_svg_is_stroked_in_order_then_filled_and_ends_as_its_ordinary_picture(frames):
    props = {"own": {"type": "own.svg", "screen": "center", "size": 1.2}}
    film = frames(props, {"own": {"show": {"effect": "draw", "duration": 2}}})
    blue, red = (((film[..., channel] > 200) & (film[..., 2 - channel] < 80)) for channel in (2, 0))
    left, right = blue[:, :, :80].sum(axis=(1, 2)), blue[:, :, 80:].sum(axis=(1, 2))
    assert 0 == left[0] < left[3] < left[7]
    assert 0 == right[7] < right[12] < right[15]
    assert not red[:15].any()
    assert red[19].sum() > 1500
    assert (film[20] == frames(props, {"own": {"wait": 0.1}})[0]).all()
    assert (film[7] == frames(props, {"own": {"show": {"effect": "draw", "duration": 2}}}, at=0.7)[0]).all()


@pytest.mark.parametrize("kind", ["own.png", *rotating("box", "sign")])
def test_every_effect_takes_any_prop_from_nothing_to_its_ordinary_picture_and_back(frames, kind):
    effects = ("fade", "slide", "draw", "type", "pop")
    steps = [{action: {"effect": effect, "duration": 0.6}} for effect in effects for action in ("hide", "show")]
    film = frames(
        {"own": {"type": kind, "screen": "center", "size": 0.8} | {"text": "Hi you" * (kind == "sign")}}, {"own": steps}
    )
    for start in range(0, 12 * len(effects), 12):
        assert (film[start + 6] == 255).all()
        assert (film[start + 12] == film[0]).all()
        assert 0 < np.abs(film[start + 9] - 255).sum() != np.abs(film[0] - 255).sum() or start == 12


@pytest.mark.parametrize("kind", ["own.png", *rotating("own.svg", "heart", "box")])
def test_an_animation_ends_on_the_picture_that_its_keys_would_give_and_any_picture_takes_a_colour(frames, kind):
    keys = {"size": 0.5, "angle": 30, "opacity": 0.5}
    script = [{"animate": keys | {"at": [0.3, 0.6]}}, {"animate": {"color": "blue", "opacity": 1}}]
    film = frames({"own": {"type": kind, "screen": "bottom_right"}}, {"own": script})
    still = frames({"own": {"type": kind, "screen": [0.3, 0.6]} | keys}, {"own": {"wait": 0.1}})[0]
    assert np.abs(film[10] - still).max() <= 2
    blueness = [(frame[..., 2] - frame[..., :2].mean(axis=-1)).sum() for frame in film[[10, 17, 20]]]
    assert blueness[0] < blueness[1] < blueness[2] > 0


def test_a_layout_on_the_screen_shrinks_to_fit_and_a_highlight_goes_behind_a_member(frames):
    props = {name: {"type": "own.png", "size": 1} for name in "abc"}
    film = frames(props | {"all": {"type": "row", "members": list("abc"), "screen": "top"}}, {"c": "highlight"})
    columns = np.flatnonzero(inked(film[0]).any(axis=0))
    assert (columns[0], columns[-1]) == pytest.approx((8, 151), abs=1)
    changed = (film[8] != film[0]).any(axis=-1)
    assert np.argwhere(changed)[:, 1].min() > 100
    assert not changed[(film[0] == (0, 128, 0)).all(axis=-1)].any()
    assert (film[-1] == film[0]).all()


LIVE = {
    "size": [96, 64],
    "actors": {"ann": {"at": -1}},
    "props": {
        "a": {"type": "ball", "size": 0.4},
        "b": {"type": "heart"},
        "both": {"type": "row", "members": ["a", "b"], "at": [2, 1]},
        "hat": {"type": "cone", "attach": "ann.head"},
        "bulb": {"type": "bulb", "at": [-0.4, 1.1]},
    },
    "script": [
        {
            "narrator": {"speak": "Now it grows."},
            "ann": {"draw": "bulb"},
            "both": {"together": [{"animate": {"size": 2, "at_word": "grows"}}, {"wiggle": {"after": 0.5}}]},
        }
    ],
}


@pytest.mark.rotating
def test_a_live_stage_goes_on_the_same_through_kills_and_saves_its_cues(tmp_path, play):
    with Shell(tmp_path) as shell, up(shell, "--clock=manual", "--data=data") as stage:
        stage.load(LIVE)
        assert stage.save()["script"][0]["both"] == [{"together": LIVE["script"][0]["both"]["together"]}]
        stage.play()
        seen = []
        for name in ("action_runner", "rig", "facade", "action_runner"):
            stage.step(30)
            kill(stage, name)
            stage.step(5)
            seen.append(stage.frame())
        stage.actor("ann").wave(after=1)
    whole, trace = play(LIVE), io.BytesIO()
    stickstage.replay(shell.folder / "data", trace)
    again = [json.loads(line) for line in trace.getvalue().splitlines()[1:]]
    for frame in seen:
        assert frame["props"] == whole.frames[frame["tick"]]["props"] == again[frame["tick"]]["props"]
