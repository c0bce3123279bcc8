"""The first run, tried on a plugin with a tiny kernel: who compiles, who says so, and where the code is kept."""

import json
import os
import sys
import time

import pytest
from live import free_ports
from shell import PATIENCE_S, Shell

import stickstage
from stickstage.clients.python import reporting
from stickstage.clients.python.stack.standby import host_command
from stickstage.kinematics.compiling import cache
from stickstage.protocol.client.envelopes import COMPILING_NOTICE
from stickstage.services.facade.core.dispatcher import PATIENCE_S as FACADES_PATIENCE_S
from stickstage.services.host.watchdog import HUNG_S

NOTICE = f"{COMPILING_NOTICE}\n"

# Each compilation adds a line to the file `compiled`, and lasts for as long as there is a file `hold`.
KERNEL = """
    import time
    from pathlib import Path

    from numba.extending import overload

    from stickstage.kinematics.compiling.jit import kernel
    from stickstage.kinematics.compiling.records import Many

    def twice(value): ...

    @overload(twice)
    def _compile_twice(value):
        if not noted:
            noted.append(True)
            with open("compiled", "a") as file:
                print(file=file)
        while Path("hold").exists():
            time.sleep(0.02)
        return lambda value: 2 * value

    noted = []

    @kernel
    def doubled(values: Many[float], offset: float) -> float:
        return twice(values[0]) + offset
"""
PLUGIN = """
    from stickstage.kinematics.compiling.records import rows
    from stickstage.protocol.bus import Changes
    from stickstage.protocol.columns import HEIGHT
    from stickstage.protocol.manifest import Manifest, Phase
    from stickstage.protocol.plugin import Service
    from tiny import doubled

    class Plugin(Service):
        manifest = Manifest(name="tiny", phase=Phase.DRESS, reads=(HEIGHT,), events={"doubled": "Twice a height"})

        def tick(self, world):
            values = [doubled(rows(world[HEIGHT], float), 0.0)] if len(world) else []
            return Changes(events=[{"event": "doubled", "value": value} for value in values])
"""
CALL = """
    import sys, numpy
    from pathlib import Path
    from stickstage.kinematics.compiling import cache, records
    cache.PACKAGE_FOLDER = Path(sys.argv[1])
    from tiny import doubled
    print(doubled(records.rows(numpy.ones(1), float), 0.5))
"""


@pytest.fixture(scope="module")
def real_code():
    """The files of the built-in services' kernels, which are too slow to compile for each test."""
    with stickstage.launch(timeout=PATIENCE_S):
        folders = [folder for folder in cache.folders() if folder.is_dir()]
        return {file.name: file for folder in reversed(folders) for file in folder.glob("*.nb[ic]")}


@pytest.fixture
def shell(tmp_path):
    with Shell(tmp_path) as shell:
        (shell.site / "tiny").mkdir()
        shell.write(shell.site / "tiny/__init__.py", KERNEL)
        shell.env |= {"NUMBA_CACHE_DIR": "", "XDG_CACHE_HOME": str(tmp_path / "user-cache"), "HOME": str(tmp_path)}
        yield shell


@pytest.fixture
def cold(shell, real_code, tmp_path):
    """A shell in which all is compiled but the plugin."""
    shell.install_plugin("tiny", PLUGIN)
    (folder := tmp_path / "code").mkdir()
    for name, file in real_code.items():
        (folder / name).symlink_to(file)
    shell.env["NUMBA_CACHE_DIR"] = str(folder)
    return shell


def compilations(shell):
    return len(file.read_text()) if (file := shell.folder / "compiled").exists() else 0


def call(shell, package_folder="package"):
    assert shell.run(shell.write("call.py", CALL), package_folder, program=[sys.executable]).stdout == "2.5\n"


@pytest.mark.rotating
def test_stacks_that_start_together_compile_once(cold):
    hold = cold.write("hold", "")
    runs = [cold.start("simulate", "short.yaml", "-o", f"{number}.jsonl") for number in range(2)]
    assert [run.stderr.readline() for run in runs] == [NOTICE] * 2
    hold.unlink()
    for run in runs:
        said = run.communicate(timeout=PATIENCE_S)[1]
        assert (run.returncode, COMPILING_NOTICE in said) == (0, False)
    later = cold.run("simulate", "short.yaml")
    assert json.loads(later.stdout.splitlines()[-1])["events"] == [{"event": "doubled", "value": 3.6}]
    assert (later.stderr, compilations(cold)) == ("", 1)


@pytest.mark.rotating
def test_a_kernel_that_is_imported_late_says_so_too_and_compile_finds_it(cold, tmp_path):
    eager, late = (
        "    from tiny import doubled\n",
        "        late_imports = ('tiny',)\n\n        def tick(self, world):\n",
    )
    plugin = PLUGIN.replace(eager, "").replace("        def tick(self, world):\n", late + "        " + eager)
    cold.write(cold.site / "tiny_plugin.py", plugin)
    assert (cold.run("simulate", "short.yaml").stderr, compilations(cold)) == (NOTICE, 1)
    for file in (tmp_path / "code").glob("*doubled*"):
        file.unlink()
    assert cold.run(program=host_command("compile")).stderr == NOTICE
    assert (cold.run("simulate", "short.yaml").stderr, compilations(cold)) == ("", 2)


@pytest.mark.long
def test_no_time_limit_runs_while_it_compiles(cold):
    hold, run = cold.write("hold", ""), cold.start("simulate", "short.yaml", "-o", "out.jsonl")
    assert run.stderr.readline() == NOTICE
    time.sleep(max(FACADES_PATIENCE_S, HUNG_S) + 5)
    hold.unlink()
    assert run.wait(PATIENCE_S) == 0


@pytest.mark.rotating
def test_a_batch_says_so_once_for_all_its_workers(cold):
    cold.write("other.yaml", (cold.folder / "short.yaml").read_text())
    done = cold.run("batch", "short.yaml", "other.yaml", "-o", "out", "--workers=2")
    assert (done.stderr.count(NOTICE), compilations(cold)) == (1, 1)


def test_up_says_so_once_and_a_client_that_connects_waits(cold, monkeypatch):
    hold, port = cold.write("hold", ""), free_ports()
    process = cold.start("up", "--no-web", "--port", port)
    assert process.stderr.readline() == NOTICE
    waits = []

    def let_go_at_last():
        waits.append(True)
        if len(waits) == 8:
            hold.unlink()

    monkeypatch.setattr("stickstage.clients.python.live.opening.say_compiling", let_go_at_last)
    with stickstage.connect(f"127.0.0.1:{port}", timeout=PATIENCE_S) as stage:
        assert not hold.exists()
        assert all(service.alive for service in stage.status().services if service.name == "tiny")
    process.terminate()
    assert COMPILING_NOTICE not in process.communicate()[1]


def test_launch_says_so_on_standard_error_and_waits(cold):
    script = """
        import stickstage
        from stickstage.clients.python.live import opening
        real = opening._until_open

        async def impatient(connection, supervisor):
            while not supervisor.has_compiled:
                await opening.asyncio.sleep(0.02)
            opening.LAUNCH_PATIENCE_S = 0.2
            await real(connection, supervisor)

        opening._until_open = impatient
        with stickstage.launch(timeout=120) as stage:
            print(stage.spawn("ann").name)
    """
    done = cold.run(cold.write("launch.py", script), program=[sys.executable])
    assert (done.stdout, done.stderr) == ("ann\n", NOTICE)


def test_a_process_with_many_stacks_says_so_once(monkeypatch, capsys):
    monkeypatch.setattr(reporting, "_said_compiling", reporting.threading.Lock())
    reporting.say_compiling()
    reporting.say_compiling()
    assert capsys.readouterr() == ("", NOTICE)


@pytest.mark.rotating
def test_compile_fills_the_cache_ahead_of_the_first_run(cold):
    assert [cold.run(program=host_command("compile")).stderr for _ in range(2)] == [NOTICE, ""]
    assert compilations(cold) == 1


def test_a_package_that_cannot_be_written_to_has_its_code_in_the_users_cache(shell, tmp_path):
    unwritable = shell.write("file", "") / "folder"  # for root too
    call(shell, unwritable)
    call(shell, unwritable)
    assert compilations(shell) == 1
    assert list(tmp_path.rglob("stickstage/compiled/*.nbc"))


def test_with_nowhere_to_write_it_compiles_all_the_same(shell):
    shell.env["XDG_CACHE_HOME"] = shell.env["HOME"] = unwritable = str(shell.write("file", "") / "folder")
    call(shell, unwritable)


@pytest.mark.rotating
def test_damaged_code_and_changed_sources_are_compiled_again(shell):
    call(shell)
    [code] = shell.folder.glob("package/*.nbc")
    os.truncate(code, code.stat().st_size // 2)
    call(shell)
    call(shell)
    assert compilations(shell) == 2
    shell.write(
        shell.site / "tiny/__init__.py", KERNEL.replace("twice(values[0]) + offset", "offset + twice(values[0])")
    )
    call(shell)
    assert compilations(shell) == 3


def test_only_the_versions_that_were_used_last_are_kept(tmp_path):
    entries = [cache.CacheEntry("module.kernel", f"{number:016x}") for number in range(cache.KEPT_VERSIONS + 3)]
    for age, entry in enumerate([cache.CacheEntry("module.other", "0"), *entries]):
        for ending in ("lock", "py311.nbi", "py311.1.nbc"):
            (file := tmp_path / f"{entry.kernel}-{entry.digest}.{ending}").touch()
            os.utime(file, (age, age))
    entries[0].mark_used(tmp_path)
    entries[0].evict_others(tmp_path)
    kept = {file.name.removesuffix(".lock") for file in tmp_path.glob("*.lock")}
    assert kept == {"module.other-0", *(f"module.kernel-{entry.digest}" for entry in [entries[0], *entries[4:]])}
    assert len(list(tmp_path.iterdir())) == 3 * len(kept)
