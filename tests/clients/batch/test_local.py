"""`stickstage batch` on the cluster that it makes for itself."""

import re
import signal

import pytest
from shell import PATIENCE_S, Shell, read_video, wait_until

SCENE = """\
    size: [96, 64]
    fps: 10
    duration: $seconds
    actors:
      $who: {color: $color, figure: "${figure}"}
    """
FIGURE = "examples/patchwork.stk"


@pytest.fixture
def shell(tmp_path):
    with Shell(tmp_path) as own:
        yield own


def test_a_table_is_rendered_past_bad_rows_and_only_changes_are_made_again(shell, pytestconfig):
    figure = shell.write("own.stk", (pytestconfig.rootpath / FIGURE).read_text())
    shell.write("hi.yaml", SCENE)
    rows = [
        "ann;0,3;red;",
        "bob;0,2;blurple;",
        "cy;0,2;blue;own.stk",
        "di;0,2;red;no.stk",
        "ed;0,2;red;hat",
        "fi;0,1;;",
    ]
    shell.write("cast.csv", "\n".join(["Who;Seconds;Color;Figure", *rows]))
    command = "batch", "hi.yaml", "--table", "cast.csv", "--name", "$who", "-o", "new é", "--workers", "1"
    done, out = shell.run(*command, status=2), shell.folder / "new é"
    assert done.stdout == "4 made, 0 already done, 2 failed\n"
    assert "/6] new é/ann.mp4\n" in done.stderr
    assert done.stderr.splitlines()[-2:] == [
        'failed: new é/bob.mp4 (cast.csv:3): hi.yaml:5: actors.bob.color: unknown colour "blurple"; '
        'did you mean "purple"?',
        'failed: new é/di.mp4 (cast.csv:5): hi.yaml:5: actors.di.figure: cannot read the figure "no.stk": '
        "No such file or directory",
    ]
    assert {file.stem: len(read_video(file)[3]) for file in out.glob("*.mp4")} == {"ann": 3, "cy": 2, "ed": 2, "fi": 1}

    # What a warm stack makes after other scenes is what a fresh one does.
    shell.write("ed.yaml", "size: [96, 64]\nfps: 10\nduration: 0.2\nactors: {ed: {color: red, figure: hat}}")
    shell.run("render", "ed.yaml")
    assert (out / "ed.mp4").read_bytes() == (shell.folder / "ed.mp4").read_bytes()

    mended = (shell.folder / "cast.csv").read_text().replace("blurple", "purple").replace("no.stk", "")
    shell.write("cast.csv", mended)
    figure.write_text(figure.read_text() + "\n")
    (out / "ed.mp4").write_bytes(b"cut short")
    done = shell.run(*command)
    assert done.stdout == "4 made, 2 already done, 0 failed\n"
    assert sorted(re.findall(r"\] new é/(\w+)", done.stderr)) == ["bob", "cy", "di", "ed"]
    assert (out / "ed.edited.mp4").read_bytes() == b"cut short"
    assert shell.run(*command).stdout == "0 made, 6 already done, 0 failed\n"


@pytest.mark.rotating
def test_a_row_with_a_fault_is_written_and_reported_every_time(shell):
    shell.write("hi.yaml", SCENE)
    shell.write("cast.csv", "who,seconds,color,figure\nann,0.1,red,troll/01\nbob,0.1,red,hat\n")
    command = "batch", "hi.yaml", "--table", "cast.csv", "--name", "$who", "--format", "png", "--workers", "1"
    assert shell.run(*command, status=3).stdout == "1 made, 0 already done, 1 failed\n"
    assert (shell.folder / "out/ann.png").exists()
    shell.write("cast.csv", "who,seconds,color,figure\nann,0.1,red,troll/01\n")
    gone, fault = shell.run(*command, status=3).stderr.splitlines()
    assert gone.startswith("warning: out/bob.png: its row or its scene is gone")
    assert fault.startswith("fault: out/ann.png (cast.csv:2): hi.yaml:5: actors.ann.figure: ")
    assert shell.run(*command, "--lenient").stdout == "0 made, 1 already done, 0 failed\n"


def test_ctrl_c_keeps_what_is_finished_and_leaves_nothing_behind(shell):
    process = shell.start("batch", "short.yaml", "endless.yaml", "--workers", "2")
    wait_until((shell.folder / "out/short.mp4").exists)
    wait_until(lambda: b"short" in b"".join(file.read_bytes() for file in shell.folder.glob("out/.*.batch")))
    process.send_signal(signal.SIGINT)
    _, stderr = process.communicate(timeout=PATIENCE_S)
    assert process.returncode == -signal.SIGINT
    assert "Traceback" not in stderr
    assert shell.leftovers() == []
    assert shell.run("batch", "short.yaml").stdout == "0 made, 1 already done, 0 failed\n"
