import numpy as np
import pytest
from shell import Shell
from walker import bvh, gltf, perform

from stickstage import InputError, import_clip
from stickstage.formats.document.tree import read_document
from stickstage.formats.motion.capture.fitting.channels import Channel, angle_channel
from stickstage.formats.motion.capture.fitting.reduction import shared_keys
from stickstage.formats.motion.clip import read_clip


@pytest.fixture
def library(tmp_path):
    data, buffer = gltf({"Walk": perform(0)}, buffer="walk.yaml")
    (tmp_path / "walk.yaml").write_bytes(buffer)
    (tmp_path / "all.gltf").write_bytes(data)
    return tmp_path / "all.gltf"


@pytest.mark.parametrize("tolerance", [0.01, 0.1])
def test_keys_keep_every_frame_within_the_tolerance(tolerance):
    frames = np.arange(400)
    waves = [np.sin(frames / 25), np.cumsum(np.random.default_rng(1).normal(0, 0.01, 400)), frames * 0.0]
    channels = [angle_channel(("lean",), wave) for wave in waves]
    channels[0] = Channel(channels[0].fields, channels[0].curve, channels[0].errors, kept=(7,), extremes=(39,))
    keys = shared_keys(channels, tolerance)
    assert all(channel.errors_with(own).max() <= tolerance for channel, own in zip(channels, keys, strict=True))
    assert {7, 39} <= set(keys[0])
    assert len(keys[0]) < 5 / tolerance**0.5
    assert keys[2].tolist() == [0, 399]


def test_the_command_writes_a_clip_of_few_keys(tmp_path):
    with Shell(tmp_path) as shell:
        (shell.folder / "walk.bvh").write_bytes(bvh(perform()))
        shell.run("clip", "import", "walk.bvh", "--from", 1, "--to", 4, "--joint", "left_knee=LeftLeg")
    tree = read_document(shell.folder / "walk.yaml").tree
    assert read_clip(shell.folder / "walk.yaml").duration == 3
    assert len(tree["keys"]) < 30
    assert max(map(len, (shell.folder / "walk.yaml").read_text().splitlines())) <= 120


@pytest.mark.parametrize("output", ["clip.yaml", "clip.json"])
def test_a_loop_in_place_ends_as_it_begins(library, output):
    tree = import_clip(library, library.parent / output, name="Walk", start=0.2, end=1.25, in_place=True, loop=True)
    assert tree["keys"][-1] == tree["keys"][0] | {"time": 1.05}
    clip = read_clip(library.parent / output)
    assert (clip.loop, clip.travels) == ((0, 1.05), False)


def test_a_tighter_tolerance_takes_more_keys(library):
    loose, tight = (import_clip(library, end=1, tolerance=degrees)["keys"] for degrees in (10, 0.5))
    assert len(tight) > 2 * len(loose)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"output": "walk.yaml"}, "a file that the command reads"),
        ({"output": "walk.png"}, "yaml"),
        ({"start": 9}, "all.gltf: the part must start before it ends, and the motion lasts 5.00 s"),
        ({"tolerance": 0}, "tolerance: must be at least 0.1"),
        ({"joints": {"left_knee": "shim.L"}}, 'all.gltf: unknown joint "shim.L"; did you mean "DEF-shin.L"'),
    ],
)
def test_a_mistake_is_refused_with_its_cause(library, monkeypatch, arguments, message):
    monkeypatch.chdir(library.parent)
    with pytest.raises(InputError, match=message):
        import_clip(library, **arguments)


def test_a_buffer_must_be_in_the_folder_of_its_file(library, tmp_path_factory):
    elsewhere = (library.parent / "walk.yaml").rename(tmp_path_factory.mktemp("elsewhere") / "walk.bin")
    with pytest.raises(InputError, match=r"all.gltf: cannot read the buffer .*walk.yaml"):
        import_clip(library)
    (library.parent / "walk.yaml").symlink_to(elsewhere)
    with pytest.raises(InputError, match="not a file inside its own folder"):
        import_clip(library)
