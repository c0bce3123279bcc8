"""The life and death of the processes behind one command."""

import os
import signal
import stat
import subprocess
import sys
from pathlib import Path

import psutil
import pytest
from shell import PATIENCE_S, STICKSTAGE, Shell, read_video, wait_until, without_progress

SERVICES = ["action_runner", "facade", "locomotion", "mannequin", "ragdoll", "renderer", "rig", "studio", "voice"]
OLDER = "an older film"

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="tells services apart through /proc")


@pytest.fixture
def shell(tmp_path):
    with Shell(tmp_path) as shell:
        shell.write("out.mp4", OLDER)
        yield shell


class Render:
    """A render that will not end by itself, once its first frames have been encoded."""

    def __init__(self, shell, output="out.mp4", **options):
        self.shell = shell
        self.command = shell.start("render", "endless.yaml", "-o", output, **options)
        wait_until(lambda: self.files_recorded() or self.command.poll() is not None)
        [self.supervisor] = psutil.Process(self.command.pid).children()
        # Each writes its output to a log named after it.
        self.services = {Path(f"/proc/{child.pid}/fd/2").readlink().stem: child for child in self.supervisor.children()}

    def files_recorded(self):
        return len(list(self.shell.temp.glob("*/renderer.scratch/*")))

    def ending(self):
        _, stderr = self.command.communicate(timeout=PATIENCE_S)
        assert (self.shell.folder / "out.mp4").read_text() == OLDER
        return self.command.returncode, stderr


def test_the_services_run_in_the_commands_session_and_meet_on_private_sockets(shell):
    render = Render(shell)
    assert sorted(render.services) == SERVICES
    assert len(shell.processes()) == len(SERVICES) + 2
    assert {os.getsid(process.pid) for process in shell.processes()} == {render.command.pid}
    [folder] = shell.temp.iterdir()
    assert stat.S_IMODE(folder.stat().st_mode) == 0o700
    assert {path.name for path in folder.iterdir() if path.is_socket()} == {"bus", "clients"}
    assert [process.net_connections("inet") for process in shell.processes()] == [[]] * (len(SERVICES) + 2)


@pytest.mark.rotating
def test_a_render_beside_another_makes_the_same_film_as_alone(shell):
    shell.run("render", "short.yaml", "-o", "alone.mp4")
    other = Render(shell)
    beside = shell.start("render", "short.yaml", "-o", "beside.mp4")
    assert [without_progress(text) for text in beside.communicate(timeout=PATIENCE_S)] == ["", ""]
    assert (shell.folder / "beside.mp4").read_bytes() == (shell.folder / "alone.mp4").read_bytes()
    assert other.command.poll() is None
    assert len(shell.processes()) == len(SERVICES) + 2


def test_a_temporary_folder_too_deep_for_a_socket_is_no_obstacle(shell):
    deep = shell.folder / ("deep" * 40)
    deep.mkdir()
    shell.run("render", "short.yaml", "-o", "out.mp4", env={"TMPDIR": str(deep)})
    assert len(read_video(shell.folder / "out.mp4")[3]) == 5


@pytest.mark.rotating
@pytest.mark.parametrize(
    ("send", "number"),
    [(os.killpg, signal.SIGINT), (os.killpg, signal.SIGHUP), (os.killpg, signal.SIGTERM), (os.kill, signal.SIGTERM)],
    ids=["ctrl-c", "hang-up", "terminating the group", "terminating the command"],
)
def test_a_signal_ends_the_command_silently_and_after_its_services(shell, send, number):
    render = Render(shell)
    send(render.command.pid, number)
    assert render.ending() == (-number, "")
    assert shell.leftovers() == []


def test_a_hang_up_does_not_stop_a_render_under_nohup(shell):
    render = Render(shell, "f%04d.png", program=("nohup", STICKSTAGE))
    os.killpg(render.command.pid, signal.SIGHUP)
    before = render.files_recorded()
    wait_until(lambda: render.command.poll() is not None or render.files_recorded() > before + 20)
    assert render.command.poll() is None
    assert len(shell.processes()) == len(SERVICES) + 2


@pytest.mark.parametrize(
    "module",
    ["msgspec", "typer", "numpy", "stickstage.services.host.supervisor", "stickstage.services.rig.catalog"],
    ids=["the errors", "the command line", "the client", "the supervisor", "a service"],
)
def test_ctrl_c_is_silent_during_the_loading_of(shell, module):
    shell.at_startup(f"""
        import os, signal, sys
        def interrupt(event, arguments):
            if event == "import" and arguments[0] == {module!r}:
                os.killpg(0, signal.SIGINT)
        sys.addaudithook(interrupt)
    """)
    assert shell.run("render", "endless.yaml", "-o", "out.mp4", status=-signal.SIGINT).stderr == ""


def test_ctrl_c_that_lands_in_a_finaliser_still_ends_the_command(shell):
    shell.at_startup("""
        import signal, sys
        class Interrupted:
            def __del__(self):
                signal.raise_signal(signal.SIGINT)
        def interrupt(event, arguments):
            if event == "import" and arguments[0] == "typer":
                Interrupted()
        sys.addaudithook(interrupt)
    """)
    assert shell.run("render", "short.yaml", "-o", "out.mp4", status=-signal.SIGINT).stderr == ""


def test_nothing_outlives_a_command_that_is_killed_outright(shell):
    render = Render(shell)
    render.services["rig"].suspend()  # one that is stuck must go too
    render.command.kill()
    assert render.ending() == (-signal.SIGKILL, "")
    wait_until(lambda: not shell.leftovers())


@pytest.mark.parametrize("command_too", [False, True])
def test_nothing_outlives_a_supervisor_that_is_killed_outright(shell, command_too):
    render = Render(shell)
    if command_too:
        render.supervisor.suspend()
        render.command.kill()
    render.supervisor.kill()
    expected = (-signal.SIGKILL, "") if command_too else (1, "the services' supervisor was killed by SIGKILL\n")
    assert render.ending() == expected
    wait_until(lambda: not shell.leftovers())


@pytest.mark.rotating
@pytest.mark.parametrize(
    "name", ["facade", "locomotion", "ragdoll", "renderer"], ids=["hub", "busy", "idle", "drawing"]
)
def test_a_killed_service_fails_the_render_by_name(shell, name):
    render = Render(shell)
    render.services[name].kill()
    assert render.ending() == (1, f"the {name} service was killed by SIGKILL\n")
    assert shell.leftovers() == []


def test_nothing_outlives_a_python_program_that_is_killed_while_it_renders(shell):
    source = "import stickstage; stickstage.render('endless.yaml', 'out.mp4', progress=lambda *_: print(flush=True))"
    program = shell.start(program=(sys.executable, "-c", source), stderr=subprocess.DEVNULL)
    assert program.stdout.readline() == "\n"
    program.kill()
    wait_until(lambda: not shell.leftovers())
