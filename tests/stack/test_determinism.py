"""The same scene gives the same bytes, and each process loads only what it needs."""

import json
import sys

import pytest
from shell import NO_OPENGL, Shell

SCENE = """
    size: [96, 64]
    duration: 3
    terrain: [{ground: [[-8, 0], [0, 0], [3, 1], [8, 1]]}]
    actors:
      ann: {at: -2, do: [{walk_to: 2}]}
      bob: {at: 2, do: [{ragdoll: {push: [-3, 1]}}]}
      cy: {at: [-4, 1], do: [{speak: Hello}, {face: left}]}
"""

# Each process of a stack notes its heavy imports under the name of the service that it loaded.
NOTE_IMPORTS = """
    import sys
    def note(event, arguments):
        if event == "import" and arguments[0] in ("pymunk", "moderngl"):
            loaded = [name.split(".")[2] for name in sys.modules if name.endswith(".service") and "stickstage" in name]
            with open("imports", "a") as file:
                print(arguments[0], "in", *loaded, file=file)
    sys.addaudithook(note)
"""


@pytest.fixture
def shell(tmp_path):
    with Shell(tmp_path) as shell:
        shell.write("scene.yaml", SCENE)
        yield shell


def test_a_trace_is_the_same_whatever_the_hash_seed_and_wherever_it_goes(shell):
    trace = shell.run("simulate", "scene.yaml", env={"PYTHONHASHSEED": "1"}).stdout
    shell.run("simulate", "scene.yaml", "-o", "again.jsonl", env={"PYTHONHASHSEED": "2", **NO_OPENGL})
    assert (shell.folder / "again.jsonl").read_text() == trace
    _, *ticks = map(json.loads, trace.splitlines())
    assert [tick["tick"] for tick in ticks] == list(range(180))
    assert {tick["actors"]["bob"]["state"] for tick in ticks} >= {"ragdoll"}
    assert {tick["actors"]["ann"]["motion"] for tick in ticks} >= {"walking"}


@pytest.mark.rotating
def test_a_trace_does_not_depend_on_how_its_ticks_are_batched(shell):
    one_by_one = """if True:
        import sys, stickstage
        from stickstage.clients.python.stack import player
        player.TICKS_PER_REQUEST = 1
        stickstage.simulate("scene.yaml", sys.stdout.buffer)
    """
    assert shell.run(program=(sys.executable, "-c", one_by_one)).stdout == shell.run("simulate", "scene.yaml").stdout


@pytest.mark.rotating
def test_a_video_is_the_same_whatever_the_hash_seed(shell):
    for seed in "12":
        shell.run("render", "scene.yaml", "-o", f"{seed}.mp4", env={"PYTHONHASHSEED": seed})
    assert (shell.folder / "1.mp4").read_bytes() == (shell.folder / "2.mp4").read_bytes()


@pytest.mark.rotating
@pytest.mark.parametrize(
    ("command", "imports"),
    [("simulate", {"pymunk in ragdoll"}), ("render", {"pymunk in ragdoll", "moderngl in renderer"})],
)
def test_only_the_ragdoll_loads_physics_and_only_the_renderer_opengl(shell, command, imports):
    shell.at_startup(NOTE_IMPORTS)
    shell.run(command, "scene.yaml")
    assert set((shell.folder / "imports").read_text().splitlines()) == imports
