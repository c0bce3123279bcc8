"""Plugins from another distribution, found through real entry points: a sound one, and many faulty ones."""

import json
import sys

import pytest
from shell import Shell

OLDER = "an older film"
PLUGIN = """
import os, signal, sys, threading
from stickstage.protocol import columns as c
from stickstage.protocol.bus import Changes
from stickstage.protocol.errors import InputError, Problem, ServiceError
from stickstage.protocol.manifest import Manifest, Phase, claims
from stickstage.protocol.plugin import Service

class Plugin(Service):
    manifest = Manifest(name="wind", phase=Phase.DRESS, events={{"gust": "A gust"}}, {manifest})

    def tick(self, world):
        if world.tick == 10:
            {tick_10}
        return Changes()
"""


@pytest.fixture
def shell(tmp_path):
    with Shell(tmp_path) as shell:
        yield shell


def wind(tick_10="pass", manifest=""):
    return PLUGIN.format(tick_10=tick_10, manifest=manifest)


def failure(shell, *options):
    older = shell.write("out.jsonl", OLDER)
    stderr = shell.run("simulate", "short.yaml", "-o", older, *options, status=1).stderr
    assert older.read_text() == OLDER
    return stderr


def test_a_plugin_joins_the_tick_and_what_it_prints_stays_out_of_the_trace(shell):
    gust = 'print("noise", flush=True); return Changes(events=[{"event": "gust", "at": world[c.HEIGHT].tolist()}])'
    shell.install_plugin("wind", wind(gust, "reads=(c.HEIGHT,)"))
    done = shell.run("simulate", "short.yaml")
    _, *ticks = map(json.loads, done.stdout.splitlines())
    assert ticks[10]["events"] == [{"event": "gust", "at": [1.8]}]
    assert done.stderr == ""


@pytest.mark.rotating
@pytest.mark.parametrize(
    ("tick_10", "message"),
    [
        ("raise ValueError('no air\\nat all')", "the wind service failed: ValueError: no air\nat all"),
        ("raise ServiceError('no air')", "the wind service failed: no air"),
        ("threading.Timer(9999, print).start(); sys.exit(0)", "the wind service failed: SystemExit: 0"),
        ("os._exit(0)", "the wind service exited with status 0"),
        ("os.kill(os.getpid(), signal.SIGUSR1)", "the wind service was killed by SIGUSR1"),
    ],
    ids=["raises", "gives up", "exits with a thread running", "vanishes", "dies of a signal"],
)
def test_the_command_fails_with_the_error_of_a_plugin_that(shell, tick_10, message):
    shell.install_plugin("wind", wind(tick_10))
    assert failure(shell) == f"{message}\n"


def test_a_plugin_that_raises_fails_a_render_and_debug_shows_where(shell):
    shell.install_plugin("wind", wind("1 / 0"))
    older = shell.write("out.mp4", OLDER)
    stderr = shell.run("render", "short.yaml", "-o", older, "--debug", status=1).stderr
    assert 'wind_plugin.py", line 14, in tick' in stderr
    assert stderr.endswith("the wind service failed: ZeroDivisionError: division by zero\n")
    assert older.read_text() == OLDER


def test_a_plugins_complaints_about_the_scene_gain_their_line(shell):
    shell.install_plugin("wind", wind("raise InputError('too light', ('actors', 'ann'))"))
    assert shell.run("simulate", "short.yaml", status=2).stderr == "short.yaml:5: actors.ann: too light\n"


@pytest.mark.rotating
@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("import no_such_module", "the wind service failed: ModuleNotFoundError: No module named 'no_such_module'"),
        ("Plugin = print", 'the plugin "wind" (wind_plugin:Plugin) is not a subclass of Service'),
        (wind().replace('"wind"', '"rain"'), 'the plugin "wind" (wind_plugin:Plugin) needs a manifest with that name'),
        (
            wind(manifest="writes=claims(c.JOINTS)"),
            'the plugin "wind" is refused: rig already writes the column "joints"',
        ),
    ],
    ids=["cannot be imported", "is no service", "has another name", "claims what is taken"],
)
def test_no_stack_starts_with_a_plugin_that(shell, source, message):
    shell.install_plugin("wind", source)
    [line] = failure(shell).splitlines()
    assert message in line


def test_a_plugin_cannot_silently_replace_another(shell):
    shell.install_plugin("rig", wind())
    assert 'two plugins are named "rig": rig_plugin:Plugin and stickstage.services.rig' in failure(shell)


def test_a_users_file_with_the_name_of_a_module_is_not_imported(shell):
    shell.write("numpy.py", "raise SystemExit('the wrong numpy')")
    shell.run("simulate", "short.yaml")


def test_the_host_suggests_the_nearest_service(shell):
    host = (sys.executable, "-m", "stickstage.services.host")
    stderr = shell.run("service", "ragdol", "--bus", f"ipc://{shell.temp}/bus", program=host, status=2).stderr
    assert stderr == 'unknown service "ragdol"; did you mean "ragdoll"?\n'


ON_DEMAND = """
from pathlib import Path
from stickstage.protocol.bus import Answer, Changes
from stickstage.protocol.manifest import Manifest, Match, Phase
from stickstage.protocol.plugin import Service
from stickstage.protocol.tasks import ERRANDS, errands

class Plugin(Service):
    manifest = Manifest(
        name="ghost",
        phase=Phase.DRESS,
        reads_tables=("cast", ERRANDS.name),
        ops={"rattle": "Rattles"},
        actions={"haunt": "Haunts"},
        on_demand=True,
        starts_on=(Match("cast", "label", pattern="^boo"),),
    )

    def __init__(self, scratch):
        Path(__file__).with_name("created").touch()

    def prepare(self, world):
        self.haunted = sorted(world.arrivals)
        return Changes()

    def tick(self, world):
        return Changes(events=[errand.done() for errand in errands(world, "haunt")], busy=False)

    def call(self, op, args, world):
        return Answer(self.haunted)
"""


@pytest.mark.rotating
@pytest.mark.parametrize(
    ("ann", "is_wanted"),
    [("{label: Ann, do: wave}", False), ("{label: Boo!}", True), ("{do: [{wait: 0.1}, haunt]}", True)],
    ids=["a plain scene", "a record that matches", "its action"],
)
def test_a_plugin_on_demand_is_created_only_when_it_is_wanted(shell, ann, is_wanted):
    shell.install_plugin("ghost", ON_DEMAND)
    done = shell.run("simulate", shell.write("ann.yaml", f"actors: {{ann: {ann}}}"))
    assert (done.stderr, (shell.site / "created").exists()) == ("", is_wanted)


def test_a_plugin_on_demand_is_prepared_before_its_op_is_called(shell):
    shell.install_plugin("ghost", ON_DEMAND)
    source = """if True:
        from stickstage.clients.python.stack.local import LocalStack
        from stickstage.protocol.client.ops import Load
        with LocalStack() as stack:
            stack.request("load", Load({"actors": {"ann": {}}}), object)
            print(stack.request("rattle", None, list))
    """
    assert shell.run(program=(sys.executable, "-c", source)).stdout == "['ann']\n"


@pytest.mark.rotating
def test_a_plain_scene_loads_none_of_the_heavy_services(shell):
    shell.at_startup("""
        import pathlib, sys
        HEAVY = ("moderngl", "piper", "stickstage.services.mannequin.anatomy", "stickstage.services.voice.speakers")
        def note(event, arguments):
            if event == "import" and arguments[0].startswith(HEAVY):
                pathlib.Path(f"loaded-{arguments[0]}").touch()
        sys.addaudithook(note)
    """)
    shell.run("simulate", "short.yaml")
    assert not list(shell.folder.glob("loaded-*"))
    shell.run("render", "short.yaml", "-o", "short.png")
    assert {file.name.split(".")[0] for file in shell.folder.glob("loaded-*")} == {"loaded-moderngl"}
