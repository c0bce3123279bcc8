import math
from typing import Annotated, Any, Literal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import Meta, Struct, field

from stickstage.formats.document.keys import normalise
from stickstage.formats.document.values import coerce
from stickstage.protocol.columns import Facing
from stickstage.protocol.errors import InputError
from stickstage.protocol.scene.values import Coordinate, Position


class Named(Struct):
    actor: str


class Move(Struct):
    start: Position = field(name="from")
    top_speed: Annotated[float, Meta(gt=0, le=12)] | None = 2.0
    note: str = "none"
    then: "Move | None" = None


Target = str | Named | Position | Coordinate | Literal["left", "right"]


@pytest.mark.parametrize(
    "key", ["walk_to", "walk-to", " Walk  To ", "walkTo", "WALK_TO", "walk\xa0to\u200b", "walk–to"]
)
def test_spellings_of_a_key_normalise_alike(key):
    assert normalise(key) == "walk_to"


@pytest.mark.parametrize(
    ("value", "kind", "expected"),
    [
        (" 1.5 ", float, 1.5),
        (2, float, 2.0),
        ("−.5e1", float, -5.0),
        ("\uff0d\uff11\uff0e\uff15", float, -1.5),
        ("3.0", int, 3),
        ("010", int, 10),
        ("9007199254740993", int, 2**53 + 1),
        ("Yes", bool, True),
        ("off", bool, False),
        (1.5, str, "1.5"),
        (True, str, "true"),
        ("null", str, "null"),
        ("null", str | None, None),
        ("~", float | None, None),
        (" LEFT", Facing, Facing.LEFT),
        ("3", list[int], [3]),
        (None, list[int], []),
        (["1", 2], tuple[int, ...], (1, 2)),
        ({" Ann ": "1"}, dict[str, int], {"Ann": 1}),
        ({"a": ["1"]}, Any, {"a": ["1"]}),
        ("Left", Target, "left"),
        ("3", Target, 3.0),
        ("Nan", Target, "Nan"),
        (["3", 4], Target, (3.0, 4.0)),
        ({"actor": "left"}, Target, Named("left")),
    ],
)
def test_a_value_is_read_as_its_type(value, kind, expected):
    read = coerce(value, kind)
    assert (read, type(read)) == (expected, type(expected))


def test_a_struct_takes_keys_in_any_spelling_and_may_contain_itself():
    move = coerce({"FROM ": [0, "1"], "tOP speed": "3", "then": {"from": [2, 2]}}, Move)
    assert move == Move((0.0, 1.0), 3.0, then=Move((2.0, 2.0)))


@pytest.mark.parametrize("empty", [None, "", "  "])
def test_an_empty_value_means_the_default(empty):
    assert coerce({"from": [0, 0], "top_speed": empty, "note": empty}, Move) == Move((0.0, 0.0), 2.0, "none")


def test_extra_keys_can_be_ignored_at_any_depth():
    move = coerce({"from": [0, 0], "x": 1, "then": {"from": [1, 1], "y": 1}}, Move, extra="ignore")
    assert move == Move((0.0, 0.0), then=Move((1.0, 1.0)))


@pytest.mark.parametrize(
    ("value", "kind", "message"),
    [
        (math.nan, float, "v: expected a finite number, not NaN"),
        ("NaN", Target, "v: expected a finite number, not NaN"),
        ("-.inf", float, "v: expected a finite number, not infinity"),
        ("1e999", int, "v: expected a finite number, not infinity"),
        (True, float, "v: expected a number, not true"),
        ("2.5", int, 'v: expected a whole number, not "2.5"'),
        ("1,5", Target, 'v: expected a number, not "1,5"; write decimals with a point'),
        ("2 s", float, 'v: expected a number, not "2 s"; leave the unit out'),
        ([0, "100001"], Target, "v[1]: must be at most 100000, not 100001 (the limit for a coordinate is ±100 km)"),
        ([1, 5, 2], Target, "v: expected a list of 2 numbers, not a list of 3; decimals take a point"),
        ("here", float | Position, 'v: expected a number or a list of 2 numbers, not "here"'),
        ("maybe", bool, 'v: expected true or false, not "maybe"'),
        ("lft", Facing, 'v: unknown value "lft"; did you mean "left"?'),
        (["laughs"], str, "v: expected text, not a list of 1; put it in quotes"),
        ("a\0", str, "v: text cannot hold the control character U+0000"),
        ("abcd", Annotated[str, Meta(max_length=3)], "v: 4 characters are over the limit of 3"),
        ([1], Annotated[list[int], Meta(min_length=2)], "v: needs at least 2 items, not 1"),
        ({"a": 1, "a ": 2}, dict[str, int], 'v.a : duplicate key "a "'),
        ({}, Move, 'v: "from" is missing; it takes a list of 2 numbers'),
        ({"from": [0, 0], "Top-Speed": 0}, Move, "v.Top-Speed: must be more than 0, not 0"),
        ({"form": [0, 0]}, Move, 'v.form: unknown key "form"; did you mean "from"?'),
        ({"note": "a", "Note": "b"}, Move, 'v.Note: duplicate key "Note": it is the same as "note"'),
    ],
)
def test_a_wrong_value_is_refused_in_plain_words(value, kind, message):
    with pytest.raises(InputError) as caught:
        coerce(value, kind, ("v",))
    assert str(caught.value).startswith(message)


def test_a_type_that_no_document_can_hold_is_the_programmers_error():
    with pytest.raises(TypeError, match="bytes"):
        coerce("x", bytes)


@settings(derandomize=True, deadline=None)
@given(st.floats(allow_nan=False, allow_infinity=False))
def test_a_number_in_quotes_is_exactly_that_number(number):
    assert coerce(repr(number), float) == number


def test_an_accent_joins_its_letter_in_prose_but_not_in_a_files_name():
    written = {"speak": "Zoe\u0308", "figure": "Zoe\u0308.svg"}
    assert coerce(written, dict[str, str]) == {"speak": "Zo\xeb", "figure": "Zoe\u0308.svg"}
