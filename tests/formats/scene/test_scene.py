from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from stickstage.formats.document.tree import parse_document
from stickstage.formats.scene.entries import read_size
from stickstage.formats.scene.named_files import Names, file_path
from stickstage.formats.scene.reading import read_scene
from stickstage.formats.scene.to_tree import as_tree
from stickstage.protocol.codec import decode, encode
from stickstage.protocol.columns import Facing
from stickstage.protocol.errors import InputError
from stickstage.protocol.limits import ACTORS
from stickstage.protocol.scene.actors import Actor
from stickstage.protocol.scene.script import Script
from stickstage.protocol.scene.settings import Scene, Settings
from stickstage.protocol.scene.terrain import Solid
from stickstage.services.action_runner.actions.registry import offers

OFFERS = offers()
ANN = "actors: {ann: }\n"
EVERY_KEY = """
version: 1
size: vertical
fps: 29.97
duration: 12
seed: 7
background: transparent
camera: {fixed: [4, -4]}
terrain:
  - ground: [[-8, 0], [8, 0]]
actors:
  Ann: {at: -5, color: red, label: No, figure: Stick}
  bob:
    at: [20, 3]
    facing: left
    height: 1.7
    figure: Art/Bob.STK
    head_tracking: no
    stay_down: yes
    bend: {left-arm: flipped, right_leg: normal}
    do: [{wait: 1}, wave]
script:
  - ann: {walk_to: bob}
  -
  - {Ann: nod, " BOB": nod}
"""


def read(text):
    document = parse_document(text.encode(), "s.yaml")
    try:
        return read_scene(document.tree, offers=OFFERS)
    except InputError as error:
        raise document.locate(error) from None


def test_every_key():
    scene = read(EVERY_KEY)
    assert scene.settings == Settings(
        size=(1080, 1920), fps=29.97, duration=12, seed=7, background=(0, 0, 0, 0), fixed_camera=(-4, 4)
    )
    assert scene.terrain == [Solid([(-8, 0), (8, 0)], -50)]
    assert scene.actors["Ann"] == Actor(x=-5, color=(1, 0, 0, 1), label="No")
    assert scene.actors["bob"] == Actor(
        x=20,
        y=3,
        facing=Facing.LEFT,
        height=1.7,
        figure="Art/Bob.STK",
        head_tracking=False,
        stay_down=True,
        bend={"left_arm": -1, "right_leg": 1},
    )
    assert as_tree(scene.script) == {
        "beats": [{"Ann": [{"walk_to": "bob"}]}, {}, {"Ann": ["nod"], "bob": ["nod"]}],
        "own": {"bob": [{"wait": 1}, "wave"]},
    }


def test_a_scene_crosses_the_bus_unchanged():
    scene = read(EVERY_KEY)
    assert decode(encode(scene), Scene) == scene


@pytest.mark.parametrize("empty", ["", "null", "~", '""'])
def test_empty_values_read_like_absent_keys(empty):
    top = ("version", "size", "fps", "duration", "seed", "background", "camera", "terrain", "script")
    own = ("at", "facing", "height", "figure", "color", "label", "do", "head_tracking", "stay_down", "bend")
    lines = [*(f"{key}: {empty}" for key in top), "actors:\n ann:", *(f"  {key}: {empty}" for key in own)]
    scene = read("\n".join(lines))
    assert scene == read(ANN)
    assert (scene.settings, scene.actors, scene.script) == (Settings(), {"ann": Actor()}, Script())


@pytest.mark.parametrize(
    ("text", "places"),
    [
        ("actors: {a: , b: , c: }", [-1.5, 0, 1.5]),
        ("actors: {a: {at: 0}, b: , c: }", [0, -2.25, -0.75]),
        ("actors: {a: {at: 0.1}, b: }", [0.1, -1.5]),
        ("actors: {a: , b: }\nterrain: {ground: [[10, 0], [20, 0]]}", [10.75, 12.25]),
        ("actors: {a: , b: }\nterrain: {ground: [[-1, 0], [1, 0]]}", [-0.5, 0.5]),
    ],
)
def test_actors_without_a_place_are_spread_over_free_ground(text, places):
    assert [actor.x for actor in read(text).actors.values()] == pytest.approx(places)


def test_the_cast_may_be_as_large_as_the_limit_and_no_larger():
    cast = {f"a{number}": None for number in range(ACTORS)}
    assert len({actor.x for actor in read_scene({"actors": cast}).actors.values()}) == ACTORS
    with pytest.raises(InputError, match="limit of 20,000"):
        read_scene({"actors": cast | {"more": None}})


def test_names_that_differ_in_case_are_two_actors():
    beats = read("actors: {ann: , Ann: }\nscript: {Ann: nod, ann: wave}").script.beats
    assert as_tree(beats) == [{"Ann": ["nod"], "ann": ["wave"]}]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("# nothing", "s.yaml: the scene is empty"),
        ("- ann", "s.yaml: expected a scene"),
        ("fps: 30", "s.yaml: the scene has no actors"),
        ("novelty: 1\nVersion: 2", "s.yaml:2: Version: this scene is version 2, but"),
        (f"{ANN}version: 0", "s.yaml:2: version: there is no version 0"),
        (f"{ANN}scirpt:", 's.yaml:2: scirpt: unknown key "scirpt"; did you mean "script"?'),
        (f"{ANN}fps: 30\nFPS: 60", 's.yaml:3: FPS: duplicate key "FPS"'),
        (f"{ANN}fps: 0", "s.yaml:2: fps: must be more than 0"),
        (
            f"{ANN}duration: 14401",
            "s.yaml:2: duration: must be at most 14400, not 14401 (seconds; the limit is 4 hours)",
        ),
        (f"{ANN}size: [5000, 10]", "s.yaml:2: size[0]: must be at most 4096"),
        (f"{ANN}background: ofice", "s.yaml:2: background: unknown"),
        (f"{ANN}background: gren", 's.yaml:2: background: unknown colour "gren"; did you mean "green"?'),
        (f"{ANN}camera: {{fixed: [1, 1]}}", "s.yaml:2: camera.fixed: the picture's left and right edges must differ"),
        (f"{ANN}Music: {{volume: 1}}", 's.yaml:2: Music: "file" is missing'),
        (
            f"{ANN}script:\n- ann: nod\n- anne: nod",
            's.yaml:4: script[1].anne: unknown actor "anne"; did you mean "ann"?',
        ),
        (f"{ANN}script:\n- ann: nod\n  ANN: nod", 's.yaml:4: script[0].ANN: duplicate key "ANN"'),
        (f"{ANN}script: [wait 1]", "s.yaml:2: script[0]: a beat maps actors to their actions, as in {ann: {wait: 1}}"),
        ("actors: {ann: , Ann: }\nscript: {ANN: nod}", 's.yaml:2: script[0].ANN: "ANN" could be "ann" or "Ann"'),
        ("actors: [ann]", "s.yaml:1: actors: expected a map from names to actors"),
        ("actors: {Narrator: }", 's.yaml:1: actors.Narrator: "Narrator" is a reserved name'),
        ("actors: {ann: {height: 180}}", "s.yaml:1: actors.ann.height: must be at most 100, not 180 (in metres)"),
        (
            "terrain: [{ground: [[-8, 0], [0, 0]]}, {ground: [[0, 1], [8, 1]]}]\nactors:\n ann:\n  at: 9",
            "s.yaml:4: actors.ann.at: there is no terrain under x = 9; the ground runs from -8 to 8",
        ),
    ],
)
def test_a_wrong_scene_is_refused_with_file_line_and_key(text, message):
    with pytest.raises(InputError) as caught:
        read(text)
    assert str(caught.value).startswith(message)


@pytest.mark.parametrize(
    ("value", "size"),
    [("720P", (1280, 720)), ("4K", (3840, 2160)), ("640 × 360", (640, 360)), (["4096", 2], (4096, 2))],
)
def test_sizes(value, size):
    assert read_size(value) == size


@pytest.mark.parametrize(("value", "words"), [(720, 'mean "720p"'), ("0x9", "at least 1"), ([1.5, 2], "whole number")])
def test_wrong_sizes(value, words):
    with pytest.raises(InputError, match=words):
        read_size(value)


def test_figure_files_are_named_as_the_actors_name_them():
    cast = {"a": {"Figure": " art\\B.STK "}, "b": {"figure": "art\\B.STK"}, "c": {"figure": "hat"}}
    assert Names({"Actors": cast}).files == {"art\\B.STK": ("figure", ("Actors", "a", "Figure"))}
    assert read_scene({"Actors": cast}).actors["a"].figure == "art\\B.STK"
    assert file_path("art\\B.STK", Path("film")) == Path("film/art/B.STK")


KEYS = st.sampled_from(
    [
        "version",
        "size",
        "camera",
        "fixed",
        "terrain",
        "block",
        "actors",
        "script",
        "ann",
        "at",
        "figure",
        "color",
        "bend",
    ]
)
TREES = st.recursive(
    KEYS | st.none() | st.booleans() | st.floats() | st.integers() | st.text(max_size=4),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(KEYS, inner, max_size=2),
    max_leaves=6,
)
PARTS = st.dictionaries(KEYS, TREES, max_size=1)


@settings(derandomize=True, deadline=None, max_examples=200)
@given(PARTS, PARTS)
def test_any_tree_gives_a_scene_or_an_input_error(top, actor):
    tree = {"actors": {"ann": actor}} | top
    files = Names(tree).files
    try:
        scene = read_scene(tree)
    except InputError:
        return
    assert files.keys() <= {actor.figure for actor in scene.actors.values()}
