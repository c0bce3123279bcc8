"""A scene file on its way to the stage page and back."""

import json
from copy import deepcopy
from pathlib import Path

import pytest

from stickstage.clients.web.stage.routes import EXAMPLE
from stickstage.clients.web.stage.writing import for_the_page, written
from stickstage.formats.document.tree import parse_document
from stickstage.formats.scene.entries import in_usual_form
from stickstage.protocol.manifest import in_full
from stickstage.services.action_runner.service import ActionRunner

EXAMPLES = [Path(__file__).parents[3] / "examples" / f"{name}.yaml" for name in ("dialogue", "cell", "course", "fight")]
OFFERS = {name: in_full(offer) for name, offer in ActionRunner.manifest.actions.items()}

SLOPPY = """
Seed: 12345678901234567
Terrain: {Ground: [[-9, "0"], [9, 0]]}
ACTORS:
  ann: {At: "-2.50", Facing: LEFT, stay-down: yes, color: , Do: walkTo bob, label: ~}
  "2": ~
script:
  - ann: {Walk To: {Target: "3", speed: .5}}
    Sound: {play: thud}
  - ann: [[{speak: 1.10}, {speak: null}], {wave: }, {together: {actions: [NOD, {wait: "1"}]}}]
  - ann: [{wait_for: {Word: 12}}, {pose: {right_hand: [0.7, 1.0]}}]
rules: {when: {Time: "2"}, do: {ann: jump}, once: on}
"""


def opened(text):
    return for_the_page(in_usual_form(parse_document(text.encode(), "scene").tree, OFFERS))


def saved(scene, original=""):
    return written(scene, original, OFFERS, as_json=False).decode()


def test_a_sloppy_file_reaches_the_page_in_one_spelling():
    assert opened(SLOPPY) == {
        "seed": "12345678901234567",  # JavaScript would round it
        "terrain": [{"ground": [[-9, 0], [9, 0]]}],
        "actors": {
            "ann": {"at": -2.5, "facing": "left", "stay_down": True, "do": ["walkTo bob"]},
            " 2": {},  # without the space, JavaScript would move it to the front
        },
        "script": [
            {"ann": [{"walk_to": {"target": 3, "speed": 0.5}}], "sound": [{"play": "thud"}]},
            {"ann": [{"speak": "1.10"}, {"speak": "null"}, "wave", {"together": ["nod", {"wait": 1}]}]},
            {"ann": [{"wait_for": {"word": "12"}}, {"pose": {"right_hand": [0.7, 1]}}]},
        ],
        "rules": [{"when": {"time": 2}, "do": {"ann": ["jump"]}, "once": True}],
    }


def test_what_is_wrong_is_kept_for_the_stage_to_refuse():
    wrong = {"fps": "fast", "colour": "red", "actors": {"ann": {"at": [1], "At": 2, "do": [{"a": 1, "b": 2}]}}}
    assert in_usual_form(wrong, OFFERS) == wrong


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.name)
def test_an_example_is_saved_as_it_was_and_keeps_its_lines_through_an_edit(path):
    text = path.read_text()
    scene = opened(text)
    assert saved(scene, text) == text
    assert opened(saved(scene)) == scene
    assert opened(written(scene, text, OFFERS, as_json=True).decode()) == scene

    edited = saved(scene | {"seed": 77}, text)
    assert opened(edited) == scene | {"seed": 77}
    lines = ["seed: 77" if line.startswith("seed:") else line for line in text.splitlines()]
    assert edited.splitlines() == (lines if "seed" in scene else [*lines, "seed: 77"])


def test_only_the_edited_lines_change():
    text = EXAMPLE.read_text()
    scene = opened(text)
    scene["actors"]["ann"]["at"] = 1.5
    scene["script"].insert(1, {"bob": [{"speak": "We are #1, Ann"}]})
    del scene["props"]["bench"]
    before, after = set(text.splitlines()), set(saved(scene, text).splitlines())
    assert sorted(after - before) == [
        '  - bob: [{speak: "We are #1, Ann"}]',
        "  ann: {at: 1.5, figure: hair, color: tomato}",
    ]
    assert len(before - after) == 2


@pytest.mark.parametrize(
    "text",
    [
        "actors:\n  ann: &same {at: 0, color: red}\n  bob: *same\n",
        "actors:\n  ann: &same {at: 0, color: red}\n  bob: {<<: *same, at: 2}\n",
        "Here it is:\n```yaml\nactors: {ann: {at: 0, color: red}, bob: {color: red}}\n```\n",
        json.dumps({"actors": {"ann": {"color": "red"}, "bob": {"color": "red"}}}),
    ],
    ids=["alias", "merge", "fence", "json"],
)
def test_an_edit_changes_nothing_else_however_the_file_was_written(text):
    scene = deepcopy(opened(text))
    scene["actors"]["ann"]["color"] = "#00f"
    assert opened(saved(scene, text)) == scene
