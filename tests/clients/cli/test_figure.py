import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose
from PIL import Image

from stickstage.kinematics.skeleton import BONE_NAMES

EXAMPLES = Path(__file__).parents[3] / "examples"
MAIN = "from stickstage.clients.cli.main import main; main()"


@pytest.fixture
def figure(tmp_path):
    def run(*arguments, status=0):
        command = [sys.executable, "-c", MAIN, "figure", *map(str, arguments)]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == status, done.stderr
        return done

    return run


def test_mount_prints_bones_and_parts_in_px(figure):
    done = figure("mount", EXAMPLES / "patchwork.stk")
    report = json.loads(done.stdout)
    assert done.stderr == ""
    assert report["bones"] == dict(zip(BONE_NAMES, [391.5, 90, 170, 170, 170, 170, 200, 200, 200, 200], strict=True))
    kinds = [(shape["kind"], shape["width"]) for shape in report["parts"]["torso"]]
    assert kinds == [("polygon", 0), ("polygon", 0), ("line", 4)]
    (thigh,) = report["parts"]["left_upper_leg"]
    assert_allclose(thigh["points"], [(-11.942, 0), (11.942, 0), (11.942, 200), (-11.942, 200)])


def test_mount_keeps_its_one_warning_out_of_the_json(figure, tmp_path):
    (tmp_path / "ghost.stk").write_text("{}")
    done = figure("mount", "ghost.stk")
    assert json.loads(done.stdout)["parts"] == {bone: [] for bone in BONE_NAMES}
    assert done.stderr.startswith("warning: ghost.stk: nothing is drawn for torso")
    assert done.stderr.count("\n") == 1


def test_the_template_imports_to_a_file_that_mounts_the_same(figure, tmp_path):
    figure("template", "-o", "guide.svg")
    assert (tmp_path / "guide.svg").read_text() == figure("template").stdout
    assert figure("import", "guide.svg", "-o", "guide.stk").stderr == ""
    assert figure("mount", "guide.stk").stdout == figure("mount", "guide.svg").stdout


def test_a_failed_import_leaves_the_older_file(figure, tmp_path):
    (tmp_path / "logo.svg").write_text('<svg><circle r="5"/></svg>')
    (tmp_path / "logo.stk").write_text("older")
    assert "left_upper_arm" in figure("import", "logo.svg", "-o", "logo.stk", status=2).stderr
    assert (tmp_path / "logo.stk").read_text() == "older"


def test_import_does_not_write_over_a_drawing(figure):
    assert ".stk" in figure("import", EXAMPLES / "hero.svg", "-o", "hero.svg", status=2).stderr


def test_a_missing_file_is_named(figure):
    assert figure("mount", "nobody.stk", status=2).stderr.startswith("nobody.stk: ")


@pytest.mark.rotating
def test_preview_shows_five_figures_apart(figure, tmp_path):
    figure("template", "-o", "guide.svg")
    guide = tmp_path / "guide.svg"
    guide.write_text(guide.read_text().replace("#5b8fd9", "#ff00ff"))
    assert figure("preview", guide, "-o", "poses.png").stderr == ""
    with Image.open(tmp_path / "poses.png") as picture:
        red, green, _ = np.moveaxis(np.array(picture.convert("RGB"), dtype=int), -1, 0)
    columns = (red - green > 100).any(axis=0)
    assert np.count_nonzero(np.diff(columns)) == 2 * 5


@pytest.mark.rotating
def test_a_creatures_template_imports_mounts_and_previews(figure, tmp_path):
    figure("template", "--skeleton", "dog", "-o", "guide.svg")
    guide = tmp_path / "guide.svg"
    guide.write_text(guide.read_text().replace("#5b8fd9", "#ff00ff"))
    figure("import", guide, "-o", "wolf.stk")
    assert json.loads(figure("mount", "wolf.stk").stdout)["joints"]["left_forefoot"]["at"][1] == 0
    assert figure("preview", "wolf.stk", "-o", "poses.png").stderr == ""
    with Image.open(tmp_path / "poses.png") as picture:
        red, green, _ = np.moveaxis(np.array(picture.convert("RGB"), dtype=int), -1, 0)
    assert np.count_nonzero(np.diff((red - green > 100).any(axis=0))) == 2 * 5


def test_preview_suggests_a_built_in(figure):
    assert (
        figure("preview", "wizzard", "-o", "a.png", status=2).stderr
        == 'unknown figure "wizzard"; did you mean "wizard"?\n'
    )
