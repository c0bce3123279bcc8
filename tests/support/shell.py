"""The `stickstage` command as a user runs it, with a way to tell its processes and files from any other test's."""

import os
import re
import signal
import subprocess
import sys
import tempfile
import textwrap
import time
from contextlib import ExitStack, suppress
from pathlib import Path

import av
import psutil

STICKSTAGE = str(Path(sys.executable).with_name("stickstage"))
PATIENCE_S = 120

# Mesa is found through this list of drivers, so an empty one is a machine without OpenGL.
NO_OPENGL = {"__EGL_VENDOR_LIBRARY_FILENAMES": os.devnull}

SHORT = "size: [96, 64]\nfps: 10\nduration: 0.5\nactors:\n  ann: {do: [{walk_to: 2}]}\n"
ENDLESS = SHORT.replace("duration: 0.5", "duration: 14000")


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE_S
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return result


def read_video(path):
    """Its codec, pixel format and rate, and its frames as RGB arrays."""
    with av.open(str(path)) as file:
        [stream] = file.streams
        frames = [frame.to_ndarray(format="rgb24") for frame in file.decode(stream)]
        return stream.codec_context.name, stream.codec_context.pix_fmt, stream.base_rate, frames


def without_progress(stderr):
    """How many such lines there are depends on how busy the machine is."""
    return re.sub(r"(?m)^progress: .*\n", "", stderr)


def _heed_signals():
    """Tests that were started with `&` or nohup have these ignored, and would hand that down."""
    for number in (signal.SIGINT, signal.SIGHUP):
        signal.signal(number, signal.SIG_DFL)


class Shell:
    """Commands run in `folder`, which holds short.yaml and endless.yaml. Their temporary files go in `temp`."""

    def __init__(self, tmp_path):
        self.folder, self.site = tmp_path / "work", tmp_path / "site"
        self.user_data = tmp_path / "user-data"
        self.folder.mkdir()
        self.site.mkdir()
        self.write("short.yaml", SHORT)
        self.write("endless.yaml", ENDLESS)

    def __enter__(self):
        self._resources = ExitStack()
        # pytest's own folders have paths too long for a socket.
        self.temp = Path(self._resources.enter_context(tempfile.TemporaryDirectory(dir="/tmp")))
        self.env = {**os.environ, "TMPDIR": str(self.temp), "PYTHONPATH": str(self.site), "PYTHONWARNINGS": "error"}
        # `up` keeps its stage in the user's data folder, which must not be the real one.
        self.env["XDG_DATA_HOME"] = str(self.user_data)
        return self

    def __exit__(self, *_):
        for process in self.processes():
            with suppress(psutil.NoSuchProcess):
                process.kill()
        self._resources.close()

    def write(self, name, text):
        path = self.folder / name
        path.write_text(textwrap.dedent(text), "utf-8")
        return path

    def install_plugin(self, name, source):
        """Installs a distribution whose entry point `name` is the `Plugin` that `source` defines."""
        (self.site / f"{name}_plugin.py").write_text(textwrap.dedent(source))
        info = self.site / f"{name}_plugin-1.0.dist-info"
        info.mkdir()
        (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {name}_plugin\nVersion: 1.0\n")
        (info / "entry_points.txt").write_text(f"[stickstage.services]\n{name} = {name}_plugin:Plugin\n")

    def at_startup(self, source):
        """Has every Python that starts here run `source` first."""
        (self.site / "sitecustomize.py").write_text(textwrap.dedent(source))

    def start(self, *arguments, program=(STICKSTAGE,), env=None, **streams):
        """In a session of its own, like a job in a terminal."""
        streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **streams}
        process = subprocess.Popen(
            [*program, *map(str, arguments)],
            cwd=self.folder,
            env=self.env | (env or {}),
            encoding="utf-8",
            start_new_session=True,
            preexec_fn=_heed_signals,
            **streams,
        )
        return self._resources.enter_context(process)

    def run(self, *arguments, status=0, **options):
        """Every command that ends by itself must also have left nothing behind."""
        process = self.start(*arguments, **options)
        stdout, stderr = process.communicate(timeout=PATIENCE_S)
        assert process.returncode == status, stderr
        assert self.leftovers() == []
        return subprocess.CompletedProcess(process.args, status, stdout, stderr and without_progress(stderr))

    def processes(self):
        found = psutil.process_iter(["environ"])
        return [process for process in found if (process.info["environ"] or {}).get("TMPDIR") == str(self.temp)]

    def leftovers(self):
        return [*self.processes(), *self.temp.iterdir(), *self.folder.rglob(".stickstage-*")]
