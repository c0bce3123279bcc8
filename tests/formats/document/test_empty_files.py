"""A file with nothing in it is called empty, whatever it was meant to hold."""

import pytest

from stickstage import InputError
from stickstage.clients.batch.plan import Plan
from stickstage.clients.python.exporting import open_either
from stickstage.clients.python.stack.player import open_scene
from stickstage.clients.python.uploads import read_named_files
from stickstage.formats.figure.reading import read_figure
from stickstage.formats.motion.capture.reading import read_capture
from stickstage.formats.motion.clip import read_clip
from stickstage.formats.picture.reading import read_picture
from stickstage.formats.scene.named_files import Names

BLANK = [b"", b" \r\n\t\n", b"\xef\xbb\xbf", b"\xff\xfe", "\n".encode("utf-16"), b"```yaml\n```\n"]
NO_VALUE = [*BLANK, b"# to do\n", b"// to do\n", b"/* to do */", b"---\n", b"--- # to do\n...\n", b"null\n"]


@pytest.fixture
def file(tmp_path):
    return tmp_path / "new.yaml"


@pytest.mark.parametrize("data", NO_VALUE)
def test_a_scene_and_an_actors_file(file, data):
    file.write_bytes(data)
    for opened in (open_scene, open_either):
        with pytest.raises(InputError, match=r"new\.yaml: the scene is empty") as caught:
            opened(file)
        assert ("apart from comments" in caught.value.cause) == (b"to do" in data)
    with pytest.raises(InputError, match=r"actors\.ann: .*new\.yaml: the actor's file is empty"):
        open_scene({"actors": {"ann": str(file)}})


@pytest.mark.parametrize("data", [*NO_VALUE, b"{}"])
def test_a_clip(file, data):
    file.write_bytes(data)
    with pytest.raises(InputError, match=r"new\.yaml: the clip is empty"):
        read_clip(file)


@pytest.mark.parametrize("data", NO_VALUE)
def test_a_figure(data):
    for name in ("new.stk", "new.svg"):
        with pytest.raises(InputError, match=rf"{name}: the file is empty"):
            read_figure(data, name)


@pytest.mark.parametrize("data", BLANK)
def test_a_capture(data):
    with pytest.raises(InputError, match=r"new\.bvh: the capture is empty"):
        read_capture(data, "new.bvh")


@pytest.mark.parametrize("key", ["figure", "clip", "play", "audio", "subtitles", "background"])
def test_a_file_of_no_bytes_is_not_uploaded(tmp_path, key):
    (tmp_path / "new.svg").touch()
    with pytest.raises(InputError, match=rf'{key}: the \w+ ".*new\.svg" is empty'):
        read_named_files(Names({"do": {key: "new.svg"}} if key == "play" else {key: "new.svg"}), tmp_path, print)


@pytest.mark.parametrize("data", [b" \n", b"\xef\xbb\xbf", b'<?xml version="1.0"?>\n<!-- to do -->\n'])
def test_a_drawing(data):
    for read in (read_figure, read_picture):
        with pytest.raises(InputError, match=r"new\.svg: the file is empty"):
            read(data, "new.svg")


def test_a_batchs_template(file):
    file.write_text("{}")
    with pytest.raises(InputError, match=r"new\.yaml: the scene is empty"):
        Plan([str(file)], file.with_name("rows.csv"), None, None)
