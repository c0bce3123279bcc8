"""`check`, `list`, `schema` and `render --watch`."""

import json
import signal
from pathlib import Path

import jsonschema
import pytest
from PIL import Image
from ruamel.yaml import YAML
from shell import NO_OPENGL, PATIENCE_S, SHORT, Shell

EXAMPLES = Path(__file__).parents[3] / "examples"
FAULTY = """\
actors:
  ann: {colour_: red}
  bob: {height: tall}
script:
  - ann: {wlak_to: bob}
  - bob: [nod, {walk_to: carl}]
"""
DOUBTFUL = """\
camera: {fixed: [-2, 2]}
terrain: [{ground: [[-20, 0], [20, 0]]}]
actors: {ann: {at: 9}}
script:
  - ann: {speak: "Can you see me?"}
  - ann: {walk_to: [12, 30]}
"""


@pytest.fixture
def shell(tmp_path):
    with Shell(tmp_path) as shell:
        yield shell


def test_check_reports_every_error_with_its_line(shell):
    checked = json.loads(shell.run("check", shell.write("a.yaml", FAULTY), "--json", status=2).stdout)
    assert not checked["ok"]
    assert [(finding["severity"], finding["line"]) for finding in checked["findings"]] == [
        ("error", line) for line in (2, 3, 5, 6)
    ]


def test_check_makes_a_dry_run_without_opengl(shell):
    shell.write("a.yaml", DOUBTFUL)
    report = shell.run("check", "a.yaml", env=NO_OPENGL, status=3).stdout
    assert "warning: a.yaml:5: script[0].ann" in report
    assert "off screen while speaking" in report
    assert "fault: a.yaml:6: script[1].ann" in report


@pytest.mark.rotating
def test_list_has_a_line_on_each(shell):
    assert "\nwave " in shell.run("list", "Gestures").stdout
    assert all(json.loads(shell.run("list", "events", "--json").stdout).values())
    assert 'did you mean "props"' in shell.run("list", "porps", status=2).stderr


def test_the_schema_admits_the_examples_and_not_a_mistake(shell):
    schema = json.loads(shell.run("schema").stdout)
    jsonschema.Draft202012Validator.check_schema(schema)
    validator = jsonschema.Draft202012Validator(schema)
    for file in EXAMPLES.glob("*.yaml"):
        assert [(file.name, error.json_path) for error in validator.iter_errors(YAML(typ="safe").load(file))] == []
    assert not validator.is_valid({"actors": {"ann": {"do": [{"walk_to": {"taget": 1}}]}}})
    assert not validator.is_valid({"actors": {"ann": {"hieght": 1}}})


def test_watch_redraws_on_saving_and_outlives_a_mistake(shell):
    process = shell.start("render", "short.yaml", "-o", "a.png", "--watch")
    assert "drawn" in process.stderr.readline()
    shell.write("short.yaml", SHORT.replace("walk_to", "wlak_to"))
    assert "short.yaml:5" in process.stderr.readline()
    shell.write("short.yaml", SHORT + "background: '#00f'\n")
    assert "drawn" in process.stderr.readline()
    with Image.open(shell.folder / "a.png") as picture:
        assert picture.getpixel((0, 0))[:3] == (0, 0, 255)
    process.send_signal(signal.SIGINT)
    process.wait(PATIENCE_S)
    assert shell.leftovers() == []
