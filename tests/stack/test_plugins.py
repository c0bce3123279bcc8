"""Services from other packages: the example, and faulty ones."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from live import kill, service, up
from shell import Shell, wait_until

WIND = Path(__file__).parents[2] / "examples/plugins/wind"

FAULTY = """
    import threading

    import numpy as np

    from stickstage.protocol.bus import Changes
    from stickstage.protocol.columns import ROOT, Column
    from stickstage.protocol.manifest import Manifest, Phase, claims
    from stickstage.protocol.plugin import Service

    class Plugin(Service):
        manifest = Manifest(name="{name}", phase=Phase.DRESS, writes=claims({column}))

        def tick(self, world):
            if world.tick < 5:
                return Changes()
            {fault}
"""
FAULTS = {
    "raises": ("raise ValueError('no such luck')", "no such luck"),
    "hangs": ("threading.Event().wait()", "has not answered"),
    "misshapes": ("return Changes(columns={'misshapes': np.zeros((7, 3))})", "shape"),
    "oversteps": ("return Changes(columns={'root': np.zeros((1, 2))})", "root"),
}


@pytest.fixture
def shell(tmp_path):
    with Shell(tmp_path) as shell:
        yield shell


@pytest.fixture
def windy(shell):
    offline = ("--no-index", "--no-deps", "--no-build-isolation")
    subprocess.run([sys.executable, "-m", "pip", "install", "-q", *offline, "--target", shell.site, WIND], check=True)
    return shell


def test_the_wind_plugin_adds_an_action_to_scenes(windy):
    calm = windy.write("calm.yaml", (WIND / "gale.yaml").read_text().replace("speed: 14", "speed: 0"))
    ends = [json.loads(windy.run("simulate", scene).stdout.splitlines()[-1]) for scene in (calm, WIND / "gale.yaml")]
    still, blown = (end["actors"]["pig"]["root"][0] for end in ends)
    assert blown > still + 3
    assert ends[1]["actors"]["wolf"]["root"] == ends[0]["actors"]["wolf"]["root"]
    late = windy.write("late.yaml", "actors: {ann: {do: {blow: {speed: 1, duration: 0.1, after: 0.5}}}}")
    lines = [json.loads(line) for line in windy.run("simulate", late).stdout.splitlines()[1:]]
    assert [line["tick"] for line in lines for event in line["events"] if event["event"] == "action_started"] == [30]
    typo = windy.write("typo.yaml", "actors:\n  ann:\n    do: {blow: {sped: 3}}\n")
    assert 'typo.yaml:3: actors.ann.do.blow.sped: unknown key "sped"' in windy.run("simulate", typo, status=2).stderr


def test_the_wind_plugin_works_on_a_live_stage_and_survives_a_kill(windy):
    with up(windy, "--clock=manual") as stage:
        assert "speed" in stage.describe().actions["blow"].schema["properties"]
        ann, bob, ended = stage.spawn("ann", at=0), stage.spawn("bob", at=-1), stage.events("gust_ended")
        stage.play()
        bob.ragdoll(push=(0, 2))
        gust = ann.blow(-14, duration=1)
        stage.step(20)
        kill(stage, "wind")
        stage.step(70)
        gust.wait()
        assert next(ended)["actor"] == "ann"
        assert bob.state()["joints"]["hip"][0] < -4


def test_faulty_plugins_are_named_in_status_and_dropped_and_the_stage_goes_on(shell):
    for name, (fault, _) in FAULTS.items():
        shell.install_plugin(name, FAULTY.format(name=name, column=f"Column('{name}')", fault=fault))
    shell.install_plugin("usurps", FAULTY.format(name="usurps", column="ROOT", fault="pass"))
    with up(shell) as stage:
        ann = stage.spawn("ann", at=0)
        wait_until(lambda: all(service(stage, name).alive for name in FAULTS))
        stage.play()
        ann.walk_to(1).wait()
        down = {row.name: row.problem for row in stage.status().services if not row.alive}
    complaints = {name: complaint for name, (_, complaint) in FAULTS.items()} | {"usurps": "locomotion"}
    assert down.keys() == complaints.keys()
    for name, complaint in complaints.items():
        assert complaint in down[name]


KEEPER = """
    import numpy as np

    from stickstage.protocol.bus import Changes
    from stickstage.protocol.columns import Column
    from stickstage.protocol.manifest import Manifest, Phase, claims
    from stickstage.protocol.plugin import Service

    KEPT = Column("kept", (WIDTH,))

    class Plugin(Service):
        manifest = Manifest(name="keeper", phase=Phase.DRESS, required=True, writes=claims(KEPT))

        def prepare(self, world):
            return Changes(columns={"kept": np.ones((len(world), WIDTH))})

        def tick(self, world):
            assert world[KEPT].shape[1] == WIDTH and world[KEPT].all()
            return Changes()
"""


@pytest.mark.rotating
def test_a_plugin_that_now_keeps_something_else_is_prepared_again_and_the_stage_goes_on(shell):
    shell.install_plugin("keeper", KEEPER.replace("WIDTH", "2"))
    with up(shell, "--data=data", "--clock=manual") as stage:
        stage.play()
        stage.spawn("ann", at=0).walk_to(5)
        stage.step(125)
        before = stage.frame()
    shell.write(shell.site / "keeper_plugin.py", KEEPER.replace("WIDTH", "30"))
    with up(shell, "--data=data", "--clock=manual") as stage:
        assert stage.frame()["actors"] == before["actors"]
        stage.step(300)
        assert stage.actor("ann").state()["root"] == pytest.approx([5, 0], abs=0.02)
        stage.edit()
