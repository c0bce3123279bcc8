"""`stickstage.render`, `sheet` and `simulate`, called in this process."""

import io
import json
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import psutil
import pytest
from PIL import Image
from shell import SHORT, Shell, read_video

import stickstage
from stickstage.protocol import limits

SCENE = {"size": (96, 64), "fps": 10, "duration": np.float64(0.5), "actors": {"ann": {"do": [{"walk_to": 2}]}}}


@pytest.fixture(autouse=True)
def leaves_nothing_behind(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    before = set(psutil.Process().children(recursive=True))
    yield
    assert set(psutil.Process().children(recursive=True)) <= before


@pytest.mark.rotating
def test_a_path_and_a_dict_give_the_same_film_even_from_two_threads_at_once(tmp_path):
    (tmp_path / "scene.yaml").write_text(SHORT)
    with ThreadPoolExecutor() as pool:
        list(pool.map(stickstage.render, ["scene.yaml", SCENE], ["path.mp4", tmp_path / "dict.mp4"]))
    assert len(read_video("path.mp4")[3]) == 5
    assert (tmp_path / "path.mp4").read_bytes() == (tmp_path / "dict.mp4").read_bytes()


def test_a_figure_in_a_dict_is_found_from_the_current_folder_and_sent_in_pieces(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "PIECE_BYTES", 1)
    (tmp_path / "ghost.stk").write_text("{ }")
    with pytest.warns(stickstage.StageWarning, match="ghost.stk: nothing is drawn"):
        stickstage.render(SCENE | {"actors": {"ann": {"figure": "ghost.stk"}}}, "still.png", size=(40, 30))
    with Image.open("still.png") as picture:
        assert picture.size == (40, 30)


def test_progress_rises_to_the_end_of_the_scene():
    trace, reports = io.BytesIO(), []
    stickstage.simulate(SCENE | {"duration": 3}, trace, progress=lambda *report: reports.append(report))
    assert len(reports) >= 3
    assert reports == sorted(reports)
    assert reports[-1] == (1, 3)
    assert json.loads(trace.getvalue().splitlines()[-1])["tick"] == 179


def test_an_exception_from_progress_cancels_the_render(tmp_path):
    def cancel(*_):
        raise TimeoutError("enough")

    with pytest.raises(TimeoutError, match="enough"):
        stickstage.render(SCENE, "out.mp4", progress=cancel)
    assert list(tmp_path.iterdir()) == []


def test_an_error_in_a_dict_has_its_key_path():
    with pytest.raises(stickstage.InputError) as raised:
        stickstage.render(SCENE | {"script": [{"bob": "wait"}]}, "out.mp4")
    assert (raised.value.file, raised.value.line, raised.value.path) == ("scene", None, ("script", 0, "bob"))


@pytest.mark.parametrize(
    ("function", "arguments", "start"),
    [
        (stickstage.render, {"fps": 0}, "fps: "),
        (stickstage.render, {"size": (0, 9)}, "size[0]: "),
        (stickstage.render, {"at": float("nan")}, "at: "),
        (stickstage.render, {"overlay": ["bones", "skin"]}, "overlay[1]: "),
        (stickstage.sheet, {"frames": 0}, "frames: "),
        (stickstage.sheet, {"start": 2, "end": 1}, "end: "),
    ],
)
def test_a_bad_argument_is_refused_by_name(function, arguments, start):
    with pytest.raises(stickstage.InputError) as raised:
        function(SCENE, "out.png", **arguments)
    assert str(raised.value).startswith(start)


def test_importing_the_client_loads_no_service_and_none_of_their_libraries(tmp_path):
    with Shell(tmp_path) as shell:
        source = "import sys; from stickstage import *; import stickstage.clients.cli.app; print(*sys.modules)"
        loaded = set(shell.run(program=(sys.executable, "-c", source)).stdout.split())
    assert "stickstage.clients.python.films" in loaded
    assert loaded.isdisjoint({"pymunk", "moderngl", "av", "stickstage.services"})


@pytest.mark.parametrize("name", stickstage.__all__)
def test_every_exported_name_is_there_and_has_a_docstring(name):
    assert getattr(stickstage, name).__doc__
