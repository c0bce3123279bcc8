"""`send`, `watch` and `status`, and the client that knows only the wire."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from live import free_ports, up
from shell import PATIENCE_S, Shell

EXAMPLES = Path(__file__).parents[3] / "examples"


@pytest.fixture(scope="module")
def shell(tmp_path_factory):
    with Shell(tmp_path_factory.mktemp("remote")) as shell, up(shell) as shell.stage:
        shell.env["STICKSTAGE_URL"] = shell.stage.address
        yield shell


def run(shell, *arguments, status=0, typed=None, **options):
    process = shell.start(*arguments, stdin=subprocess.PIPE, **options)
    out, err = process.communicate(typed, timeout=PATIENCE_S)
    assert process.returncode == status, err
    return err if status else out


@pytest.mark.rotating
def test_a_stage_is_driven_from_the_shell(shell):
    shutil.copy(EXAMPLES / "patchwork.stk", shell.folder)
    run(shell, "send", "load", '{"scene": "short.yaml"}')
    assert json.loads(run(shell, "send", "spawn", "{name: bob, at: 4, figure: patchwork.stk}"))["created"]
    watcher = shell.start("watch", "spoke", "--actor=bob", "--count=1")
    assert watcher.stderr.readline().startswith("watching")
    run(shell, "send", "set_mode", "-", typed='{"mode": "play"}')
    run(shell, "send", "act", '{"actor": "bob", "do": [{"speak": {"text": "1.10", "duration": 0.2}}]}', "--wait")
    assert json.loads(watcher.communicate(timeout=PATIENCE_S)[0])["text"] == "1.10"
    run(shell, "send", "screenshot", "-o", "now.png")
    assert (shell.folder / "now.png").read_bytes().startswith(b"\x89PNG")
    assert "actors: 2 (ann, bob)" in run(shell, "status")
    assert json.loads(run(shell, "status", "--json"))["mode"] == "play"
    assert len(json.loads(run(shell, "watch", "--frames", "--count=1"))["joints"]) == 2


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["send", "spwan"], 'did you mean "spawn"'),
        (["send", "spawn", '{"name": "x"'], "the arguments:1"),
        (["send", "spawn", "[1]"], "must be a map"),
        (["send", "spawn", "@absent.json"], "absent.json"),
        (["watch", "landd"], 'did you mean "landed"'),
        (["status", "--stage", "http://127.0.0.1:1"], "not the address of a stage"),
    ],
)
def test_bad_input_exits_2(shell, arguments, complaint):
    assert complaint in run(shell, *arguments, status=2)


def test_a_stage_that_is_not_there_exits_1(shell):
    assert "stickstage up" in run(shell, "status", f"--stage=127.0.0.1:{free_ports()}", "--timeout=0.2", status=1)


def test_the_raw_client(shell):
    out = run(shell, EXAMPLES / "raw_client.py", shell.stage.address, program=[sys.executable])
    assert "action_started speak\nzed is a person at yaw " in out
    assert (shell.folder / "zed.png").read_bytes().startswith(b"\x89PNG")
