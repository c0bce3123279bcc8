"""`render`, `sheet` and `simulate`, from the command line."""

import json
import os
import pty
import re
import shutil
import sys
from contextlib import suppress
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from shell import NO_OPENGL, PATIENCE_S, SHORT, STICKSTAGE, Shell, read_video

from stickstage.protocol.client.video_formats import VIDEO_FORMATS

EXAMPLES = Path(__file__).parents[3] / "examples"
OLDER = "an older film"
FIGHT = """\
# Ann meets Bob.
size: [96, 64]
terrain:
  - ground: [[-8, 0], [8, 0]]
actors:
  ann:
    at: -2
  bob:
    at: 2

script:
  - ann: {wait: 1}
  - bob: {face: left}
  - ann: {wlak_to: bob}
"""


@pytest.fixture
def shell(tmp_path):
    with Shell(tmp_path) as shell:
        yield shell


def pixels(path):
    with Image.open(path) as picture:
        return np.array(picture)


def made(shell):
    return sorted(path.name for path in shell.folder.iterdir() if path.suffix != ".yaml")


def test_a_video_is_h264_that_moves_and_is_named_after_the_scene(shell):
    done = shell.run("render", "short.yaml")
    assert (done.stdout, done.stderr, made(shell)) == ("", "", ["short.mp4"])
    codec, pixel_format, rate, frames = read_video(shell.folder / "short.mp4")
    assert (codec, pixel_format, rate) == ("h264", "yuv420p", 10)
    assert [frame.shape for frame in frames] == [(64, 96, 3)] * 5
    assert np.abs(frames[0].astype(int) - frames[-1]).max() > 50


@pytest.mark.rotating
@pytest.mark.parametrize(
    ("fps", "rate", "count"),
    [(1, 1, 2), (25, 25, 50), (29.97, Fraction(30000, 1001), 60), (60, 60, 120), (144, 144, 288)],
)
def test_a_video_has_its_duration_times_its_rate_in_frames(shell, fps, rate, count):
    shell.write("two.yaml", SHORT.replace("duration: 0.5", "duration: 2"))
    shell.run("render", "two.yaml", "--fps", fps, "--size", "48x32", "-o", "OUT.MP4")
    *_, found, frames = read_video(shell.folder / "OUT.MP4")
    assert (found, len(frames), frames[0].shape) == (rate, count, (32, 48, 3))


@pytest.mark.rotating
def test_a_still_is_that_frame_of_the_numbered_pictures(shell):
    shell.run("render", "short.yaml", "-o", "f%04d.png")
    shell.run("render", "short.yaml", "--at", 0.3)
    assert made(shell) == [*(f"f000{number}.png" for number in range(5)), "short.png"]
    still = pixels(shell.folder / "short.png")
    same = [np.array_equal(pixels(path), still) for path in sorted(shell.folder.glob("f*.png"))]
    assert same == [False, False, False, True, False]


@pytest.mark.rotating
def test_the_overlay_draws_over_the_picture_and_layers_choose_from_it(shell):
    pictures = set()
    for options in ([], ["--overlay"], ["--layers", "bones,root"]):
        shell.run("render", "short.yaml", "--size", "320x180", "-o", "still.png", *options)
        pictures.add(pixels(shell.folder / "still.png").tobytes())
    assert len(pictures) == 3


@pytest.mark.rotating
def test_a_sheet_holds_the_frames_from_its_first_time_to_its_last(shell):
    shell.run("sheet", "short.yaml", "--frames", 3, "--columns", 2, "--from", 0.1, "--to", 0.3)
    shell.run("render", "short.yaml", "-o", "f%d.png")
    sheet = pixels(shell.folder / "sheet.png")
    windows = np.lib.stride_tricks.sliding_window_view(sheet, (64, 96, 3))[:, :, 0]

    def places(number):
        frame = pixels(shell.folder / f"f{number}.png")
        corners = np.argwhere((windows[:, :, [0, -1], [0, -1]] == frame[[0, -1], [0, -1]]).all(axis=(2, 3)))
        return [(y // 64, x // 96) for y, x in corners if np.array_equal(windows[y, x], frame)]

    assert [places(number) for number in range(5)] == [[], [(0, 0)], [(0, 1)], [(1, 0)], []]


def test_a_sheet_needs_no_options(shell):
    shell.run("sheet", "short.yaml")
    height, width, _ = pixels(shell.folder / "sheet.png").shape
    assert (height // 64, width // 96) == (5, 4)  # four rows, and their captions


def test_paths_may_have_spaces_and_accents_and_figures_are_found_beside_the_scene(shell):
    folder = shell.folder / "mes scènes"
    folder.mkdir()
    shutil.copy(EXAMPLES / "patchwork.stk", folder / "rapiécé 1.stk")
    scene = shell.write("mes scènes/été [1].yaml", SHORT.replace("{do:", "{figure: rapiécé 1.stk, do:"))
    shell.run("render", scene.relative_to(shell.folder), "-o", folder / "100% é.mp4", env={"LC_ALL": "C"})
    assert len(read_video(folder / "100% é.mp4")[3]) == 5


def test_a_terminal_is_shown_a_progress_bar(shell):
    ours, theirs = pty.openpty()
    with os.fdopen(ours, "rb", buffering=0) as terminal:
        command = shell.start("render", "short.yaml", stderr=theirs, env={"TERM": "xterm", "COLUMNS": "100"})
        os.close(theirs)
        shown = b""
        with suppress(OSError):  # how Linux says that the other end has closed
            while data := terminal.read(4096):
                shown += data
    assert command.wait(PATIENCE_S) == 0
    assert re.search(r"short\.mp4 .*━.*100%.* 0\.5 s played", shown.decode())


def test_a_render_needs_no_standard_streams(shell):
    shell.run("render", "short.yaml", program=("sh", "-c", '"$@" <&- >&- 2>&-', "sh", STICKSTAGE))
    assert made(shell) == ["short.mp4"]


def test_a_trace_has_a_header_and_a_line_for_each_tick(shell):
    done = shell.run("simulate", "short.yaml", "-o", "-", env=NO_OPENGL)
    header, *ticks = map(json.loads, done.stdout.splitlines())
    assert (header["trace"], header["tick_rate"], done.stderr, made(shell)) == (1, 60, "", [])
    assert [tick["tick"] for tick in ticks] == list(range(30))
    ann = ticks[0]["actors"]["ann"]
    assert list(ann)[:8] == ["state", "motion", "style", "facing", "height", "foot_offset", "root", "joints"]
    assert set(list(ann)[8:]) == {"skeleton", "yaw", "depth", "body"}
    assert ["skeletons" in tick for tick in ticks] == [True] + [False] * 29
    assert (ann["state"], ann["facing"], ann["height"], len(ann["joints"])) == ("animated", "right", 1.8, 11)
    assert ticks[0]["events"][0].items() >= {"event": "action_started", "actor": "ann", "action": "walk_to"}.items()


@pytest.mark.rotating
@pytest.mark.parametrize("options", [[], ["-o", "/dev/stdout"]])
def test_a_trace_ends_quietly_when_its_reader_has_had_enough(shell, options):
    pipeline = ("sh", "-c", '"$@" | head -n 1', "sh", STICKSTAGE)
    done = shell.run("simulate", "endless.yaml", *options, program=pipeline)
    assert (json.loads(done.stdout)["trace"], done.stderr) == (1, "")


def test_dev_stdout_adds_to_the_file_that_standard_output_is(shell):
    log = shell.write("log", "first\n")
    with log.open("a") as stdout:
        shell.run("simulate", "short.yaml", "-o", "/dev/stdout", stdout=stdout)
    lines = log.read_text().splitlines()
    assert (lines[0], len(lines)) == ("first", 32)


@pytest.mark.parametrize(("command", "output"), [("render", "out.mp4"), ("sheet", "out.png"), ("simulate", "out")])
def test_a_bad_scene_is_named_with_its_line_and_leaves_older_output_alone(shell, command, output):
    shell.write("fight.yaml", FIGHT)
    older = shell.write(output, OLDER)
    done = shell.run(command, "fight.yaml", "-o", output, status=2)
    assert done.stderr == 'fight.yaml:14: script[2].ann: unknown action "wlak_to"; did you mean "walk_to"?\n'
    assert (older.read_text(), made(shell)) == (OLDER, [output])


@pytest.mark.rotating
@pytest.mark.parametrize(
    ("actor", "start"),
    [
        ("{at: [1,", "bad.yaml:"),
        ("{hieght: 2}", "bad.yaml:2: actors.ann"),
        ("{figure: robbot}", "bad.yaml:2: actors.ann.figure: "),
        ("{figure: gone.stk}", 'bad.yaml:2: actors.ann.figure: cannot read the figure "gone.stk"'),
        ("{figure: torn.stk}", "torn.stk:3: "),
    ],
    ids=["the parser", "the facade", "the rig", "the client", "a figure's reader"],
)
def test_an_error_has_its_file_and_line_when_it_is_found_by(shell, actor, start):
    shell.write("bad.yaml", f"actors:\n  ann: {actor}\n")
    shell.write("torn.stk", '{\n\n"torso": [')
    done = shell.run("simulate", "bad.yaml", status=2)
    assert (done.stdout, done.stderr[: len(start)], done.stderr.count("\n")) == ("", start, 1)


def test_a_fault_has_its_line_and_is_given_once_though_a_sheet_plays_twice(shell):
    shell.write("far.yaml", SHORT.replace("0.5", "3") + "terrain: [{ground: [[-1, 0], [0.1, 0]]}]\n")
    line, _ = shell.run("sheet", "far.yaml", "--frames", 2, status=3).stderr.splitlines()
    assert line.startswith("fault: far.yaml:5: actors.ann.do[0]")
    assert made(shell) == ["sheet.png"]


def test_a_file_of_the_users_is_replaced_only_when_it_is_named(shell):
    footage = shell.write("short.mp4", OLDER)
    assert "name it with -o" in shell.run("render", "short.yaml", status=2).stderr
    assert footage.read_text() == OLDER
    shell.run("render", "short.yaml", "-o", "short.mp4")
    shell.run("render", "short.yaml", "--fps", 20)
    assert len(read_video(footage)[3]) == 10


@pytest.mark.rotating
@pytest.mark.parametrize(
    ("arguments", "start"),
    [
        ("render --size 5000x10", "--size: must be at most 4096"),
        ("render --size 720", '--size: unknown size "720"; did you mean "720p"?'),
        ("render --fps 0", "--fps: must be more than 0"),
        ("render --at 1 -o a.mp4", "--at: only a single .png"),
        ("render --at 9", "--at: there is no frame at 9 s: the scene ends at 0.50 s"),
        ("render --layers bnes", '--layers: unknown value "bnes"; did you mean "bones"?'),
        ("sheet --from 9", "--from: there is no frame at 9 s"),
        ("sheet --from 2 --to 1", "--to: must be later than the start"),
        ("render -o a.doc", f"a.doc: the output's name must end in .{', .'.join(VIDEO_FORMATS)}, .png, .srt or .vtt"),
        ("render -o nowhere/a.mp4", 'nowhere/a.mp4: the folder "nowhere" does not exist'),
        ("simulate -o ./short.yaml", "short.yaml: this is the scene itself"),
    ],
)
def test_a_bad_option_is_named_as_it_was_typed(shell, arguments, start):
    stderr = shell.run(*arguments.split(), "short.yaml", status=2).stderr
    assert (stderr[: len(start)], stderr.count("\n"), made(shell)) == (start, 1, [])


@pytest.mark.parametrize(
    ("locked", "cause"), [("shelf", "cannot be written: Permission denied"), ("shelf/a.mp4", "this file is read-only")]
)
def test_read_only_output_is_refused_before_any_work(shell, locked, cause):
    # Root may write anywhere, unless it gives that up.
    as_a_user = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-all"] if os.geteuid() == 0 else []
    if as_a_user and not shutil.which("setpriv"):
        pytest.skip("needs setpriv, or not to be root")
    (shell.folder / "shelf").mkdir()
    older = shell.write("shelf/a.mp4", OLDER)
    (shell.folder / locked).chmod(0o555)
    done = shell.run("render", "endless.yaml", "-o", "shelf/a.mp4", program=(*as_a_user, STICKSTAGE), status=2)
    assert (done.stderr, older.read_text()) == (f"shelf/a.mp4: {cause}\n", OLDER)


@pytest.mark.skipif(sys.platform != "linux", reason="hides EGL's drivers")
def test_missing_opengl_comes_with_the_command_that_installs_it(shell):
    older = shell.write("out.mp4", OLDER)
    [line] = shell.run("render", "short.yaml", "-o", older, env=NO_OPENGL, status=1).stderr.splitlines()
    assert re.search(r"cannot draw without OpenGL .* To install it, run: sudo .*mesa", line)
    assert older.read_text() == OLDER
