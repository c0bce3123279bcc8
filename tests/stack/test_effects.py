"""Hit-stop, smears, sparks and dust, as a film shows them."""

import json

import numpy as np
import pytest
import takes
from PIL import Image

from stickstage.clients.python.exporting import Framing, export_on
from stickstage.clients.python.films import render_on
from stickstage.clients.python.stack.player import open_scene
from stickstage.clients.python.stack.warm import WarmStack

SIZE, SPAN = (160, 120), (-1.2, 2.8)
STAGE = {"size": SIZE, "fps": 60, "duration": 1.2, "background": "white", "camera": {"fixed": SPAN}}
PLAIN = {"effects": False}


def kick(figure="stick", **keys):
    ann = {"at": 0, "color": "black", "do": {"kick": "bob"}}
    return STAGE | {"actors": {"ann": ann, "bob": {"at": 0.95, "facing": "left", "figure": figure}}} | keys


@pytest.fixture(scope="module")
def stack():
    with WarmStack() as stack:
        yield stack


@pytest.fixture(scope="module")
def film(stack, tmp_path_factory):
    def film(scene, **options):
        render_on(stack.playing(scene), (folder := tmp_path_factory.mktemp("film")) / "f%03d.png", **options)
        return np.array([Image.open(file).convert("RGB") for file in sorted(folder.iterdir())], int)

    return film


def take_of(stack, scene):
    with stack.using() as services:
        return takes.record(services, scene)


@pytest.fixture(scope="module")
def kicks(stack, film):
    """With effects and without, and the tick of the blow."""
    return film(kick()), film(kick(**PLAIN)), take_of(stack, kick()).ticks("collided")[0]


def differ(ones, others):
    return np.flatnonzero((ones != others).any(axis=(1, 2, 3)))


def sparks(frames):
    return (frames[..., 0] - frames[..., 2] > 100).sum(axis=(1, 2))


def legs(frames):
    """Below where any spark or smear of a blow to the head reaches."""
    return frames[:, SIZE[1] // 2 + 10 :]


def test_a_blow_has_a_smear_before_it_and_a_spark_after_and_the_film_is_as_long(kicks):
    shown, plain, hit = kicks
    assert len(shown) == len(plain)
    assert hit - 15 < differ(shown, plain)[0] < hit
    assert not sparks(plain).any()
    assert np.flatnonzero(sparks(shown))[0] == hit
    assert not sparks(shown)[hit + 15 :].any()


@pytest.mark.parametrize("figure", ["stick", pytest.param("mannequin/male-average", marks=pytest.mark.long)])
def test_both_stop_for_a_few_frames_and_then_catch_up(stack, film, figure):
    scene = kick(figure)
    scene["actors"]["ann"]["do"] = {"punch": {"target": "bob", "force": 3}}
    hit = take_of(stack, scene).ticks("collided")[0]
    span = {"start": (hit - 1) / 60, "end": (hit + 15) / 60, "fps": 30}
    shown, plain = legs(film(scene, **span)), legs(film(scene | PLAIN, **span))
    assert np.abs(shown[:3] - plain[0]).max() < 8
    assert np.abs(plain[2] - plain[0]).max() > 100
    assert np.array_equal(shown[-1], plain[-1])


def test_a_still_is_that_frame_of_the_film(stack, kicks, tmp_path):
    shown, _, hit = kicks
    for tick in (hit - 3, hit + 2, hit + 9):
        render_on(stack.playing(kick()), tmp_path / "still.png", at=tick / 60)
        assert np.array_equal(Image.open(tmp_path / "still.png").convert("RGB"), shown[tick])


def test_exports_have_none_and_nor_do_their_images(stack, kicks, tmp_path):
    _, plain, hit = kicks
    framing = Framing(at=(hit + 3) / 60)
    points, image = export_on(stack, open_scene(kick()), tmp_path / "a", "openpose", framing, images=True)
    [plain_points] = export_on(stack, open_scene(kick(**PLAIN)), tmp_path / "b", "openpose", framing)
    assert json.loads(points.read_bytes()) == json.loads(plain_points.read_bytes())
    assert np.array_equal(Image.open(image).convert("RGB"), plain[hit + 3])


def test_a_landing_raises_dust_and_a_run_or_a_wave_leaves_nothing(stack, film):
    actors = {"ann": {"at": [2, 1.2]}, "bob": {"at": -1, "do": {"run_to": 9}}, "cat": {"at": 0, "do": "wave"}}
    scene = STAGE | {"actors": actors, "fps": 15, "duration": 1.3}
    landed = take_of(stack, scene).ticks("landed")[0] / 4
    shown, plain = film(scene), film(scene | PLAIN)
    frames, rows, columns, _ = np.nonzero(shown != plain)
    assert landed <= frames.min() < landed + 1
    assert frames.max() < len(shown) - 1
    assert rows.min() > SIZE[1] * 0.6
    assert columns.min() > SIZE[0] / 2
