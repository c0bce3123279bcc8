import json

import pytest
from PIL import Image
from shell import NO_OPENGL, Shell


@pytest.fixture
def shell(tmp_path):
    with Shell(tmp_path) as shell:
        yield shell


def test_solve_prints_what_the_docs_say_without_opengl_and_warns_of_what_it_clamps(shell):
    shell.write("pose.json", '{"figures": [{"name": "Ines",\n"params": {"height": 300}}]}')
    done = shell.run("studio", "solve", "pose.json", env=NO_OPENGL)
    [figure] = json.loads(done.stdout)["figures"]
    assert figure["stats"].keys() >= {"height", "span", "inseam", "chest", "waist", "hips", "mass", "heads"}
    assert figure["joints"].keys() >= {"pelvis", "neck", "head", "shoulderL", "elbowR", "wristL", "hipR", "ankleL"}
    assert (figure["name"], figure["stats"]["height"]) == ("Ines", 2.2)
    assert done.stderr.startswith("warning: pose.json:2: figures[0].params.height")


def test_render_takes_a_presets_name(shell):
    shell.run("studio", "render", "palms", "-o", "out.png", "--lod=skeleton", "--view=left", "--size=120x90")
    with Image.open(shell.folder / "out.png") as picture:
        assert picture.size == (120, 90)


def test_fit_finds_the_girths(shell):
    girths = {"height": 170, "chest": 92, "waist": 74, "hips": 99}
    found = json.loads(shell.run("studio", "fit", *(f"--{name}={cm}" for name, cm in girths.items())).stdout)
    assert {name: 100 * found["stats"][name] for name in girths} == pytest.approx(girths, abs=0.5)


@pytest.mark.rotating
@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [(["palm"], 'did you mean "palms"'), (["palms", "--view=fron"], "--view: unknown"), (["no.json"], "no.json")],
)
def test_bad_input_exits_2_and_writes_nothing(shell, arguments, complaint):
    assert complaint in shell.run("studio", "render", *arguments, "-o", "out.png", status=2).stderr
    assert not (shell.folder / "out.png").exists()
