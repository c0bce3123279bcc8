"""A real scheduler and two workers, as processes that share no folder with the client."""

import json
import sys
from contextlib import suppress
from pathlib import Path

import psutil
import pytest
from live import free_ports
from shell import SHORT, Shell, read_video, wait_until

import stickstage

DASK = (str(Path(sys.executable).with_name("dask")),)
ON_LOOPBACK = "--host=127.0.0.1", "--no-dashboard", "--dashboard-address=127.0.0.1:0"


class Crew:
    def __init__(self, shell):
        self.shell, port = shell, free_ports()
        self.address = f"127.0.0.1:{port}"
        self.scheduler = self._start("scheduler", f"--port={port}")
        self.workers = [self._start("worker", self.address, "--nthreads=1", "--no-nanny") for _ in range(2)]
        wait_until(lambda: (shell.folder / "log").read_text().count("Registered to") == 2)

    def _start(self, *arguments):
        with (self.shell.folder / "log").open("a") as log:
            streams = {"stdout": log, "stderr": log}
            process = self.shell.start(*arguments, *ON_LOOPBACK, program=DASK, env={"PYTHONWARNINGS": ""}, **streams)
        return psutil.Process(process.pid)


@pytest.fixture(scope="module")
def crew(tmp_path_factory):
    with Shell(tmp_path_factory.mktemp("cluster")) as shell:
        yield Crew(shell)


@pytest.fixture(autouse=True)
def _elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("walk.yaml").write_text(SHORT)


def has_ended(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


@pytest.mark.rotating
def test_files_travel_both_ways_and_each_worker_keeps_its_stack(crew, pytestconfig):
    Path("scenes").mkdir()
    Path("own.stk").write_bytes((pytestconfig.rootpath / "examples/patchwork.stk").read_bytes())
    wandering = "actors: {ann: {figure: ../own.stk, do: {wander: {between: [-3, 3]}}}}"
    Path("scenes/own.yaml").write_text(f"size: [96, 64]\nfps: 1\nduration: 3\ncamera: {{fixed: [-4, 4]}}\n{wandering}")
    status = stickstage.batch("scenes", "out", format="coco", seeds=range(4), scheduler=crew.address)
    assert (status.failures, status.workers) == ([], 2)
    ends = [json.loads((folder / "annotations.json").read_text())["annotations"][-1] for folder in status.made]
    assert len({tuple(own["keypoints"]) for own in ends}) == 4

    stacks = [worker.children() for worker in crew.workers]
    assert list(map(len, stacks)) == [1, 1]
    status = stickstage.batch(["walk.yaml", "t-pose"], "out", format="png", size="64x64", scheduler=crew.address)
    assert sorted(map(str, status.made)) == ["out/t-pose.png", "out/walk.png"]
    assert [worker.children() for worker in crew.workers] == stacks


def test_a_shorter_run_takes_its_old_frames_away_and_nothing_else(crew):
    stickstage.batch("walk.yaml", "out", format="frames", scheduler=crew.address)
    Path("out/walk/notes.txt").touch()
    stickstage.batch("walk.yaml", "out", format="frames", end=0.2, scheduler=crew.address)
    assert sorted(file.name for file in Path("out/walk").iterdir()) == ["f000000.png", "f000001.png", "notes.txt"]


def test_a_fault_has_the_scenes_line(crew):
    Path("far.yaml").write_text(SHORT.replace("2}", "50}") + "terrain: {ground: [[-1, 0], [1, 0]]}")
    [failure] = stickstage.batch("far.yaml", "out", format="srt", scheduler=crew.address).failures
    assert isinstance(failure.error, stickstage.SceneFaults)
    assert str(failure.error).startswith("far.yaml:5: actors.ann.do")
    with pytest.warns(stickstage.StageWarning, match=r"^out/far.vtt: far.yaml:5: actors.ann.do"):
        assert stickstage.batch("far.yaml", "out", format="vtt", lenient=True, scheduler=crew.address).made


def test_nothing_is_lost_when_a_worker_and_the_others_stack_are_killed(crew):
    victim, survivor = crew.workers
    orphans = []

    def kill_midway(status):
        if len(status.made) >= 3 and not orphans and victim.children() and survivor.children():
            orphans.extend(victim.children(recursive=True))
            victim.kill()
            survivor.children(recursive=True)[-1].kill()

    status = stickstage.batch("walk.yaml", "out", seeds="1-16", scheduler=crew.address, progress=kill_midway)
    assert (status.failures, status.workers) == ([], 1)
    assert [len(read_video(f"out/walk-{seed}.mp4")[3]) for seed in range(1, 17)] == [5] * 16
    wait_until(lambda: orphans and all(map(has_ended, orphans)))


def test_a_scheduler_that_goes_is_an_error_and_what_was_finished_stays(crew):
    def kill_midway(status):
        if status.made and not has_ended(crew.scheduler):
            crew.scheduler.kill()

    with pytest.raises(stickstage.StickstageError, match="the Dask scheduler has gone"):
        stickstage.batch("walk.yaml", "out", seeds="1-500", scheduler=crew.address, progress=kill_midway)
    seeds = [int(file.stem.removeprefix("walk-")) for file in Path("out").glob("*.mp4")]
    assert len(stickstage.batch("walk.yaml", "out", seeds=seeds).skipped) == len(seeds) > 0
