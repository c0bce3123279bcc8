"""Whatever is done to sound input, the outcome is a result or an InputError that says something."""

import json
import warnings
from pathlib import Path

import msgpack
import pytest
from captures import capture
from hypothesis import given, note
from hypothesis import strategies as st
from live import Wire
from mutations import damaged_bytes, damaged_tree, fuzzing

import stickstage
from stickstage.clients.python.films import render_on
from stickstage.clients.python.stack.warm import WarmStack
from stickstage.formats.document.tree import Document, parse_document
from stickstage.formats.motion.clip import clip_from_document
from stickstage.formats.motion.lookup import find_clip
from stickstage.formats.scene.reading import read_scene
from stickstage.formats.speech.subtitles import read_subtitles
from stickstage.formats.studio.reading import read_studio
from stickstage.library import catalog
from stickstage.protocol.errors import InputError, StageWarning
from stickstage.protocol.records.acting import ClipSource
from stickstage.services.mannequin.studio.sequences import solve_at
from stickstage.services.rig.catalog import load_figure

EXAMPLES = Path(__file__).parents[2] / "examples"
STK, STUDIO = ((EXAMPLES / name).read_bytes() for name in ("patchwork.stk", "studio/pair.json"))
CLIP = catalog.path_of("gestures", "push_up").read_bytes()
READERS = {
    "scene": ((EXAMPLES / "fight.yaml").read_bytes(), lambda data: read_scene(parse_document(data, "a").tree)),
    "stk": (STK, lambda data: load_figure("a.stk", {"a.stk": data})),
    "svg": ((EXAMPLES / "hero.svg").read_bytes(), lambda data: load_figure("a.svg", {"a.svg": data})),
    "clip": (CLIP, lambda data: clip_from_document(parse_document(data, "a"))),
    "bvh": (capture(), lambda data: find_clip(ClipSource(name="a.bvh"), {"a.bvh": data})),
    "studio": (STUDIO, lambda data: solve_at(read_studio(parse_document(data, "a").tree), 0)),
    "srt": (
        b"1\n00:00:01,000 --> 00:00:02,000\n<i>Hi</i>\n\n2\n00:03.0 --> 00:04.0\nYou",
        lambda data: read_subtitles(data, "a"),
    ),
}

ACTIONS = [
    {"walk_to": {"target": "bob", "speed": 1}},
    {"jump": [1, 0]},
    {"wander": {"between": [-1, 1], "duration": 1}},
    {"chase": {"target": "bob", "duration": 1, "speed": 3}},
    {"speak": {"text": "Hi there", "duration": 1}},
    {"together": [{"wave": {"repeat": 2}}, {"look_at": [1, 2]}, {"think": "Hm"}]},
    {"sit": {"on": "chair", "duration": 1}},
    {"pose": {"markers": {"right_hand": [0.5, 0.5], "lean": 10}}},
    {"point_at": {"target": [3, 2], "duration": 1, "hand": "left"}},
    {"reach": [0.3, 1]},
    {"throw": {"target": "bob", "speed": 5}},
    {"give": {"target": "bob", "prop": "cup"}},
    {"drop": {"on": "chair"}},
    {"kick": {"target": "bob", "force": 1}},
    {"handshake": {"target": "bob", "duration": 1}},
    {"ragdoll": {"push": [1, 2], "stay": False}},
    {"wait_for": {"event": "landed", "actor": "bob"}},
]
CREW = {"camera": [{"pan": {"target": 2, "duration": 0.1}}, {"close_up": "cup"}], "chair": {"move_to": [1, 1]}}
SCENE = {
    "terrain": [{"ground": [[-9, 0], [2, 0], [9, 1]]}, {"stairs": {"from": [3, 0], "to": [4, 1], "steps": 3}}],
    "actors": {"ann": {"at": 0, "height": 1.7, "label": "A"}, "bob": {"at": [0.6, 0.1], "facing": "left", "lean": 3}},
    "props": {
        "cup": {"type": "cup", "held_by": "ann", "size": 0.2},
        "chair": {"type": "chair", "at": 0.1},
        "title": {"type": "text", "text": "Hi", "screen": "top"},
        "ball": {"type": "ball", "at": [2, 1], "loose": True, "velocity": [-3, 0], "mass": 1},
    },
    "rules": [{"when": {"near": ["ann", "bob"], "within": 1}, "do": {"bob": "nod"}, "cooldown": 1}],
    "seed": 1,
    "captions": True,
}
OPS = [
    ("spawn", {"name": "bob", "at": [1, 0], "if_exists": "keep", "do": ["nod"], "markers": {"left_hand": [0.1, 0.2]}}),
    ("update", {"name": "ann", "height": 1.5, "color": "red", "posture": "sit"}),
    ("remove", {"name": "bob"}),
    ("act", {"actor": "ann", "do": [{"walk_to": 1}], "when": "now"}),
    ("cancel", {"actor": "ann", "ids": [1]}),
    ("set_marker", {"actor": "ann", "marker": "torso", "at": [0, 0.8], "lean": 5}),
    ("set_mode", {"mode": "play"}),
    ("upload", {"name": "a.stk", "offset": 0, "data": b"{}", "last": True}),
    ("download", {"name": "a", "offset": 0}),
    ("screenshot", {"size": [16, 16], "overlay": ["bones"]}),
    ("load", {"scene": {"actors": {"ann": {"at": 0}}}}),
    ("studio_solve", {"scene": {"figures": [{"pose": {"elbowL": {"bend": 20}}}]}, "at": 0}),
]


def is_clear(attempt, given_input):
    note(repr(given_input))
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", StageWarning)
            attempt(given_input)
    except InputError as error:
        return bool(error.cause.strip())
    return True


@pytest.mark.parametrize("kind", READERS)
@fuzzing(40)
@given(st.data())
def test_a_damaged_file(kind, data):
    sample, read = READERS[kind]
    assert is_clear(read, data.draw(damaged_bytes(sample)))


@pytest.mark.parametrize("kind", ["stk", "clip", "studio"])
@fuzzing(60)
@given(st.data())
def test_a_file_with_odd_values(kind, data):
    sample, read = READERS[kind]
    assert is_clear(read, json.dumps(data.draw(damaged_tree(parse_document(sample, "a").tree))).encode())


@pytest.fixture(scope="module")
def stack():
    with WarmStack() as stack:
        yield stack


@fuzzing(50)
@given(st.data())
def test_a_scene_with_odd_values_is_played_and_drawn(stack, tmp_path_factory, data):
    script = [{"ann": data.draw(st.sampled_from(ACTIONS))}, CREW][:: data.draw(st.sampled_from([1, 1, 1, -1]))]
    parts = [SCENE, {"script": script}][:: data.draw(st.sampled_from([1, -1]))]
    scene, output = (
        parts[0] | data.draw(damaged_tree(parts[1])) | {"duration": 0.5},
        tmp_path_factory.getbasetemp() / "a.png",
    )
    assert is_clear(
        lambda own: render_on(stack.playing(Document.of(own, "a").tree), output, size=[32, 32], at=0.45), scene
    )


@pytest.fixture(scope="module")
def wire():
    with stickstage.launch(clock="manual", timeout=120) as stage, Wire(stage.address) as wire:
        stage.spawn("ann")
        yield wire


@fuzzing(150)
@given(st.data())
def test_any_request_is_answered_and_the_stage_goes_on(wire, data):
    op, args = data.draw(st.sampled_from(OPS))
    message = {"v": 1, "id": data.draw(st.uuids()).hex, "op": op, "args": data.draw(damaged_tree(args))}
    packed = msgpack.packb(message)
    wire.socket.send(data.draw(st.one_of(st.just(packed), st.just(packed), damaged_bytes(packed))))
    for reply in (wire.reply(), wire.ask("step", ticks=2)):
        assert reply["ok"] or reply["error"]["code"] == "bad_input", (message, reply)
