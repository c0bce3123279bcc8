"""Props as people write them who have not read the docs: other words for keys, and texts at the screen's sides."""

import numpy as np
import pytest

from stickstage.formats.document.values import coerce
from stickstage.formats.graphics.lettering.markup import styled
from stickstage.formats.scene.props.screen import middles_px
from stickstage.formats.scene.reading import read_scene
from stickstage.protocol.easing import Ease
from stickstage.protocol.errors import InputError

DATA = {"Jan": 3, "March": 5}


def prop(keys, **scene):
    tree = {"actors": {"ann": {}}, "props": {"p": keys, "cup": {"type": "cup"}}, **scene}
    return read_scene(tree, {}).props["p"]


@pytest.mark.parametrize(
    ("kind", "written", "usual"),
    [
        ("row", {"items": ["cup"], "Spacing": 1}, {"members": ["cup"], "gap": 1}),
        ("timer", {"duration": 30, "label": "Rest"}, {"value": 30, "text": "Rest"}),
        ("chart", {"data": DATA, "title": "Sales"}, {"data": DATA, "text": "Sales"}),
        ("shape", {"shape": "Rectangle"}, {"kind": "box"}),
        ("angle", {"joint": "left_knee"}, {"joint": "ann.left_knee"}),
        ("cup", {"attach": {"actor": "ann", "joint": "head"}}, {"attach": "ann.head"}),
    ],
)
def test_other_words_mean_the_same(kind, written, usual):
    assert prop({"type": kind, **written}) == prop({"type": kind, **usual})


def test_an_ease_may_have_its_name_from_another_tool():
    assert [coerce(name, Ease) for name in ("ease-in-out", "easeOutBack", "in")] == ["in_out", "overshoot", "in"]


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"type": "timer", "duration": 3, "value": 3}, "duplicate key"),
        ({"type": "counter", "duration": 3}, 'unknown key "duration"'),
        ({"type": "box", "rows": 2}, r'unknown key "rows"(?!.*grows)'),
        ({"type": "shape", "kind": "star"}, "one of: circle, box, line, brace, tick, cross$"),
        ({"type": "circle"}, "type: shape, kind: circle"),
        ({"type": "cup", "attach": "ann", "at": [0, 1]}, "offset"),
        ({"type": "formula", "text": "a \times b"}, r"\\times has been read as a tab.*single quotes"),
        ({"type": "formula", "text": "\frac{a}{b}"}, "single quotes"),
    ],
)
def test_what_is_refused_says_what_to_write(keys, message):
    with pytest.raises(InputError, match=message):
        prop(keys)


def test_markup_may_be_in_tags():
    assert styled('<b>a</b> <span style="color: red"><i>b</i></span>', True) == styled("**a** [*b*]{red}", True)
    assert styled("a <b and <i>c", True).text == "a <b and <i>c"


def test_a_text_in_a_corner_keeps_to_its_side_and_a_title_is_as_it_was():
    corner, title = (prop({"type": "text", "text": "Hi", "screen": place}) for place in ("top_right", "top"))
    assert (corner.graphic.style.align, title.graphic) == ("right", None)
    assert corner.size[0] < 0.1 < title.size[0]


@pytest.mark.parametrize("edge", ["top", "bottom"])
@pytest.mark.parametrize(("frame", "is_crowded"), [((1920, 1080), False), ((1080, 1920), True)])
def test_corners_make_way_for_the_middle_of_their_edge_only_if_they_must(edge, frame, is_crowded):
    halves = np.array([[150.0, 50], [400, 50], [150, 50]])
    left, middle, right = middles_px([f"{edge}_left", edge, f"{edge}_right"], halves, np.ones(3), frame)[:, 1]
    assert left == right
    assert (middle - left) * (1 if edge == "top" else -1) == pytest.approx(116.2 * is_crowded)
