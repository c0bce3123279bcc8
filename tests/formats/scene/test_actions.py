from typing import Annotated

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import Meta, Struct

from stickstage.formats.scene.actions import read_actions
from stickstage.formats.scene.reading import read_scene
from stickstage.formats.scene.to_tree import as_tree
from stickstage.protocol.errors import InputError
from stickstage.protocol.limits import QUEUED_ACTIONS
from stickstage.protocol.scene.values import Position
from stickstage.protocol.schemas import schema_of
from stickstage.services.action_runner.actions.registry import offers


class Named(Struct):
    actor: str


class WalkTo(Struct):
    target: float | Position | Named | str
    speed: Annotated[float, Meta(gt=0, le=12)] | None = None


class Speak(Struct):
    text: str
    duration: float | None = None


class Ragdoll(Struct):
    push: tuple[float, float] = (0, 0)
    stay: bool = False


class Recover(Struct):
    pass


KINDS = {"walk_to": WalkTo, "speak": Speak, "ragdoll": Ragdoll, "recover": Recover}
SCHEMAS = {name: schema_of(kind) for name, kind in KINDS.items()}
PATH = ("script", 2, "ann")


@pytest.mark.parametrize(
    ("written", "name", "arguments"),
    [
        (" Recover", "recover", Recover()),
        ({"recover": None}, "recover", Recover()),
        ({"recover": True}, "recover", Recover()),
        ("ragdoll", "ragdoll", Ragdoll()),
        ({"ragdoll": {}}, "ragdoll", Ragdoll()),
        ({"ragdoll": ["4", "2"]}, "ragdoll", Ragdoll((4, 2))),
        ({"ragdoll": {"stay": "yes"}}, "ragdoll", Ragdoll(stay=True)),
        ({"Walk-To": "3"}, "walk_to", WalkTo(3)),
        ({"WALKTO": "Bob"}, "walk_to", WalkTo("Bob")),
        ({"walk_to": {"actor": "left"}}, "walk_to", WalkTo(Named("left"))),
        ({"walk_to": {"target": {"actor": "3"}, "speed": "0.5"}}, "walk_to", WalkTo(Named("3"), 0.5)),
        ({"speak": "null"}, "speak", Speak("null")),
    ],
)
def test_each_form_of_an_action(written, name, arguments):
    [call] = read_actions(written, SCHEMAS, PATH)
    assert (call.name, call.args, call.path) == (name, as_tree(arguments), PATH)


def test_a_list_skips_empty_items_and_splices_inner_lists():
    actions = read_actions(["recover", None, ["ragdoll", {"speak": "Hi"}]], SCHEMAS, ("do",))
    assert [(call.name, call.path) for call in actions] == [
        ("recover", ("do", 0)),
        ("ragdoll", ("do", 2, 0)),
        ("speak", ("do", 2, 1)),
    ]


@pytest.mark.parametrize(
    ("written", "ending"),
    [
        ({"wlak_to": 3}, ': unknown action "wlak_to"; did you mean "walk_to"?'),
        ({"wlak_to": 3, "speed": 1}, ': unknown action "wlak_to"; did you mean "walk_to"?'),
        ({"walk_to": {"targte": 3}}, '.walk_to.targte: unknown key "targte"; did you mean "target"?'),
        ([{"walk_to": {"target": 1, "speed": 13}}], "[0].walk_to.speed: must be at most 12, not 13"),
        ("speak", '.speak: "text" is missing; it takes text'),
        ({"recover": 2}, ".recover: recover takes no arguments"),
        (3, ": expected an action such as {wait: 1}, not 3"),
        ("walk to 3", """: "walk to 3" needs a colon and a space after the action's name: {walk_to: 3}"""),
        ({"speak": "Hi", "walk_to": 1}, ": one map holds 2 actions; write them as a list: [{speak: Hi}, {walk_to: 1}]"),
        ({"speak": "Hi", "duration": 2}, ': "duration" goes inside the action: {speak: {text: Hi, duration: 2}}'),
        ({"speak": "Hi", "durtion": 2}, ': unknown key "durtion"; did you mean "duration"?'),
        ({"speak": "Hi", "Speak": "Ho"}, '.Speak: duplicate key "Speak": it is the same as "speak"'),
        (
            [{"speak": "Morning"}, "Bob"],
            '[1]: unknown action "Bob"; if it is part of the line before it, put that line in quotes',
        ),
    ],
)
def test_a_wrong_action_shows_the_right_way(written, ending):
    with pytest.raises(InputError) as caught:
        read_actions(written, SCHEMAS, PATH)
    assert str(caught.value) == f"script[2].ann{ending}"


def test_a_queue_may_be_as_long_as_the_limit_and_no_longer():
    assert len(read_actions(["recover"] * QUEUED_ACTIONS, SCHEMAS, PATH)) == QUEUED_ACTIONS
    with pytest.raises(InputError, match="limit of 10,000"):
        read_actions(["recover"] * (QUEUED_ACTIONS + 1), SCHEMAS, PATH)


WORDS = st.sampled_from([*KINDS, "target", "actor", "text", "push", "stay", "", "1", "speak 1"])
TREES = st.recursive(
    WORDS | st.none() | st.booleans() | st.floats() | st.text(max_size=4),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=3),
    max_leaves=8,
)


@settings(derandomize=True, deadline=None, max_examples=200)
@given(TREES)
def test_any_tree_gives_actions_or_an_error_under_its_path(tree):
    try:
        paths = [call.path for call in read_actions(tree, SCHEMAS, PATH)]
    except InputError as error:
        paths = [error.path]
    assert all(path[: len(PATH)] == PATH for path in paths)


@pytest.mark.parametrize("is_read", [False, True], ids=["as written", "read by their schemas"])
def test_a_scene_is_as_deep_as_its_actions_go(is_read):
    do = [{"wander": {"between": [0, 2], "depth": [-1, 2]}}, {"together": [{"walk_to": {"target": 1, "depth": 7}}]}]
    assert read_scene({"actors": {"ann": {"do": do}}}, offers=offers() if is_read else None).settings.depths == (-1, 7)
