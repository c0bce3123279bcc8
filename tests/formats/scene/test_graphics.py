"""Texts, lists, numbers, charts and marks, as a scene's reader makes them."""

import pytest

from stickstage.formats.scene.graphics.keys import OWN_KEYS, STARTERS, keys_for
from stickstage.formats.scene.reading import read_scene
from stickstage.formats.table.placeholders import filled
from stickstage.protocol import codec
from stickstage.protocol.errors import InputError
from stickstage.protocol.scene.props import Prop

CHART = {"type": "chart", "data": {"Jan": 3, "March": 5}}
SVG = b'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10"/>'


def prop(keys, script=(), assets=None, **scene):
    tree = {"actors": {"ann": {}}, "props": {"p": keys, "sales": CHART}, "script": list(script), **scene}
    return read_scene(tree, assets or {}).props["p"]


@pytest.mark.parametrize("kind", STARTERS)
def test_a_new_prop_of_each_type_is_read_and_crosses_the_bus(kind):
    own = prop({"type": kind, **STARTERS[kind], "font_size": 0.3})
    assert codec.decode(codec.encode(own), Prop) == own
    assert set(STARTERS[kind]) <= set(OWN_KEYS[kind]) <= set(keys_for(kind))


def test_with_one_font_size_texts_match_and_their_sizes_follow():
    short, long = (prop({"type": "text", "text": text, "font_size": 0.3}) for text in ("Hi", "Hi there, all"))
    assert short.size[1] == long.size[1] == pytest.approx(0.3 * 1.22)
    assert long.size[0] > 4 * short.size[0]


@pytest.mark.parametrize("room", [{"width": 1.5}, {"size": 1.5}, {"size": [1.5, 0.1]}])
def test_a_text_wraps_in_its_room(room):
    width, height = prop({"type": "text", "text": "one two three four five", "font_size": 0.3, **room}).size
    assert width <= 1.5
    assert height == pytest.approx(3 * 0.3 * 1.22)


def test_on_the_screen_a_text_wraps_within_the_safe_area():
    keys = {"type": "text", "text": "word " * 20, "font_size": 0.06, "screen": "top"}
    assert prop(keys, size="vertical").size[0] <= 0.78 < prop(keys).size[0]


def test_a_text_with_no_style_is_as_it_was():
    plain = prop({"type": "text", "text": "Monday"})
    assert (plain.graphic, plain.size) == (None, (3.0, 0.7))


@pytest.mark.parametrize("kind", ["list", "counter", "timer", "formula"])
def test_without_a_font_size_it_is_fitted_to_a_size(kind):
    small, large = (prop({"type": kind, **STARTERS[kind], "size": size}) for size in (1, [2, 2]))
    assert (max(small.size), large.size) == (pytest.approx(1), (2, 2))
    assert large.graphic.style.font_size == pytest.approx(2 * small.graphic.style.font_size, rel=0.02)


def test_a_prop_has_room_for_what_its_script_gives_it():
    counter = {"type": "counter", "value": 1}
    assert prop(counter, [{"p": {"count_to": 1000}}]).size[0] == pytest.approx(4 * prop(counter).size[0])
    assert prop({"type": "list", "items": ["a"]}, [{"p": "next"}]).graphic.shown == 0


def test_a_picture_or_a_prop_of_the_scenes_own_wins():
    assert prop({"type": "list"}, assets={"list": SVG}).graphic is None
    props = {
        "sales": CHART,
        "sales.March": {"type": "box"},
        "k": {"type": "connector", "from": "sales.jan", "to": "sales.March"},
    }
    joined = read_scene({"props": props}).props["k"].graphic
    assert (joined.start.name, joined.start.part, joined.end.name, joined.end.part) == (
        "sales",
        "Jan",
        "sales.March",
        "",
    )


def test_in_a_batch_a_format_is_no_placeholder_and_a_cell_stays_text():
    keys = filled(
        {"type": "counter", "format": "${:,.0f}", "value": "$n", "text": "$who"}, {"n": "1,200.5", "who": "*a*"}
    )
    own = prop(keys).graphic
    assert (own.format, own.value, own.text, own.style.markup) == ("${:,.0f}", 1200.5, "*a*", False)


@pytest.mark.parametrize(
    ("keys", "place", "message"),
    [
        ({"type": "box", "items": ["a"]}, "items", "a box has no `items`; it is for these types: list"),
        ({"type": "mine.svg", "font": "hand"}, "font", "a picture has no `font`"),
        ({"type": "chrat", "data": {"a": 1}}, "type", 'did you mean "chart"'),
        ({**CHART, "value": 3}, "value", "a chart has no `value`"),
        ({**CHART, "kind": "tick"}, "kind", "expected one of: bar, line, pie"),
        ({"type": "text", "text": "a", "font": "Nonesuch"}, "font", 'unknown font "Nonesuch"'),
        ({"type": "list", "markup": True, "items": ["a", "[b]{rde}"]}, "items[1]", "unknown colour"),
        ({"type": "list"}, "", "say what it lists"),
        ({"type": "counter", "format": "dollars"}, "format", "no place for the number"),
        ({"type": "timer", "value": -1}, "value", "counts down from"),
        ({"type": "formula", "text": r"\frac{1"}, "text", "never closed"),
        ({"type": "chart"}, "", "say what it shows"),
        ({"type": "chart", "data": {"a": 1, "b": "many"}}, "data.b", "expected a number"),
        ({"type": "chart", "data": {"a": None}}, "data", "no numbers"),
        ({"type": "chart", "data": {"a": {"x": 1}, "b": 2}}, "data.b", "a number for each series"),
        ({"type": "chart", "kind": "pie", "data": {"a": 1, "b": -2}}, "data.b", "negative"),
        ({"type": "chart", "data": "bad.csv"}, "data", 'bad.csv:3: expected a number in "Sales", not "x"'),
        ({"type": "shape"}, "", "say which"),
        ({"type": "shape", "kind": "tick", "fill": "red"}, "fill", "can be filled"),
        ({"type": "connector", "from": "ann"}, "", "say what it joins"),
        ({"type": "connector", "from": "ann", "to": "sales.Marsh"}, "to", 'did you mean "March"'),
        ({"type": "connector", "from": "ann", "to": "sales", "at": 1}, "at", "goes with what it follows"),
        ({"type": "angle", "joint": "sales.Jan"}, "joint", "which joint of which actor"),
    ],
)
def test_what_is_wrong_is_an_error_at_its_key(keys, place, message):
    with pytest.raises(InputError) as refusal:
        prop(keys, assets={"mine.svg": SVG, "bad.csv": b"Month,Sales\nJan,1\nFeb,x\nMar,2\n"})
    assert str(refusal.value).startswith(f"props.p{'.' * bool(place)}{place}: ")
    assert message in refusal.value.cause
