"""Charts, as pure functions of their data and the time."""

import math
from itertools import combinations, pairwise

import pytest

from stickstage.formats.graphics.charts import axes
from stickstage.formats.graphics.charts.data import next_data, read_data
from stickstage.formats.graphics.drawing import Lettering, bounds
from stickstage.formats.graphics.props.drawings import drawing_of
from stickstage.formats.graphics.props.parts import part_box
from stickstage.formats.scene.reading import read_scene
from stickstage.protocol.scene.graphics import Change

DATA = {
    "few": {"Jan": 12, "Feb": 19, "March": 31},
    "one": {"Only": 5},
    "negative": {"a": -3.5, "b": 2.25, "c": -0.01},
    "zeros": {"a": 0, "b": 0, "c": 1e-12},
    "huge": {"a": 1e15, "b": 2.5e14},
    "close": {"a": 1000.1, "b": 1000.4},
    "series": {"Q1": {"North": 5, "South": 3}, "Q2": {"North": 8}, "Q3": {"South": 6, "A much longer name": 1}},
    "many": {str(1900 + year): 2 + math.sin(year / 9) for year in range(120)},
    "long": {f"A rather long label, number {'x' * number}": number + 1 for number in range(9)},
    "scripts": {"שלום": 1, "नमस्ते": 2, "Привет 👋": 3},
}


def chart(data, **keys):
    return read_scene({"props": {"c": {"type": "chart", "data": data, **keys}}}).props["c"].graphic


def changed(own, written, replaces=False):
    return next_data(own, own.data, read_data(written, own.columns, {}), replaces=replaces)


def cases():
    for name in DATA:
        for kind in ("bar", "line", "pie"):
            if kind != "pie" or name not in ("negative", "series"):
                yield name, kind


@pytest.mark.parametrize(("name", "kind"), list(cases()))
def test_a_chart_keeps_within_its_size_and_no_level_words_overlap(name, kind):
    own = chart(DATA[name], kind=kind, text="A title")
    marks = drawing_of(own, None, 0, {}).marks
    (left, bottom, right, top), slack = bounds(marks), 0.4 * own.style.font_size
    assert max(-left, right) < own.size[0] / 2 + slack
    assert max(-bottom, top) < own.size[1] / 2 + slack
    boxes = [(mark.run.text, bounds([mark])) for mark in marks if isinstance(mark, Lettering) and not mark.angle]
    for (text, one), (other_text, other) in combinations(boxes, 2):
        overlap = min(one[2], other[2]) - max(one[0], other[0]), min(one[3], other[3]) - max(one[1], other[1])
        assert min(overlap) < 0.005, (text, other_text)


@pytest.mark.parametrize("kind", ["bar", "line", "pie"])
def test_any_data_can_grow_in_and_give_way_to_any_other(kind):
    sets = [DATA[name] for name, own in cases() if own == kind]
    for before, after in pairwise(sets):
        own = chart(before, kind=kind)
        for change in (Change(0, 10, None, own.data), Change(0, 10, own.data, changed(own, after, True))):
            for tick in (0, 3, 7):
                assert all(map(math.isfinite, bounds(drawing_of(own, change, tick, {}).marks)))


def test_bars_are_in_proportion_and_grow_from_nothing():
    own = chart({"a": 10, "b": 30, "c": -20})
    a, b, c = (part_box(own, label, None, 0, {}) for label in "abc")
    assert (b[3] - b[1], c[3] - c[1]) == pytest.approx((3 * (a[3] - a[1]), 2 * (a[3] - a[1])))
    assert c[3] == pytest.approx(a[1])
    growing = [part_box(own, "b", Change(0, 60, None, own.data), tick, {})[3] for tick in (0, 30, 60)]
    assert growing[0] == pytest.approx(b[1])
    assert growing[0] < growing[1] < growing[2] == b[3]


def test_bars_do_not_overlap_as_labels_come_and_go():
    own = chart(DATA["few"])
    change = Change(0, 10, own.data, changed(own, {"Feb": 3, "March": 4, "April": 5}))
    for tick in range(10):
        boxes = [part_box(own, label, change, tick, {}) for label in ("Jan", "Feb", "March", "April")]
        assert all(one[2] <= other[0] + 1e-3 for one, other in pairwise(boxes))


@pytest.mark.parametrize(
    ("written", "replaces", "expected"),
    [
        ({"Feb": 1}, False, {"Jan": 12, "Feb": 1, "March": 31}),
        ({"April": 1}, False, {"Jan": 12, "Feb": 19, "March": 31, "April": 1}),
        ({"March": 1, "April": 2}, False, {"March": 1, "April": 2}),
        ({"Feb": 1}, True, {"Feb": 1}),
    ],
)
def test_what_set_data_keeps(written, replaces, expected):
    data = changed(chart(DATA["few"]), written, replaces)
    assert dict(zip(data.labels, data.series[0].values, strict=True)) == expected


@pytest.mark.parametrize(
    ("values", "kind", "ticks"),
    [
        ([12, 31], "bar", [0, 10, 20, 30, 40]),
        ([1, 2], "bar", [0, 1, 2]),
        ([-0.3, 0.5], "bar", [-0.4, -0.2, 0, 0.2, 0.4, 0.6]),
        ([101, 109], "line", [100, 102, 104, 106, 108, 110]),
        ([101, 109], "bar", [0, 25, 50, 75, 100, 125]),
    ],
)
def test_an_axis_has_round_numbers(values, kind, ticks):
    assert axes.ticks_of(axes.axis_for(values, kind)) == ticks


def test_a_label_with_no_value_is_its_empty_place_on_the_axis():
    empty, full = (part_box(chart({"a": 10, "b": 30, "c": value}), "c", None, 0, {}) for value in (None, 20))
    assert (empty[0] + empty[2], empty[1], empty[3]) == pytest.approx((full[0] + full[2], full[1], full[1]))
