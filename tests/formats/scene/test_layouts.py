"""Rows, columns, grids and groups, as a scene is read."""

import numpy as np
import pytest

from stickstage.formats.scene.props.screen import middles_px
from stickstage.formats.scene.reading import read_scene
from stickstage.kinematics.geometry import safe_area


def boxes(*sizes):
    return {f"box{number}": {"type": "box", "size": size} for number, size in enumerate(sizes)}


def laid_out(members, scene=None, **keys):
    return read_scene({"props": members | {"all": {"members": list(members), **keys}}} | (scene or {})).props


def test_a_row_stands_on_the_ground_with_its_gaps_and_what_is_on_a_member_goes_with_it():
    members = boxes(1, 2) | {"box2": {"type": "box", "size": 1, "solid": True}}
    row = {"type": "row", "members": list(members), "at": 10, "gap": 0.5}
    scene = read_scene({"props": members | {"all": row, "top": {"type": "box", "on": "box1"}}})
    assert [prop.at for prop in scene.props.values()] == [(8, 0.5), (10, 1), (12, 0.5), (10, 1), (10, 2.25)]
    assert scene.terrain[-1].top == [(11.5, 1), (12.5, 1)]


def test_a_column_runs_down_and_its_size_scales_its_members():
    props = laid_out(boxes(1, [2, 0.5]), type="column", gap=0.5, size=4, at=[0, 1])
    assert [(prop.at, prop.size) for prop in props.values()] == [((0, 4), (2, 2)), ((0, 1.5), (4, 1)), ((0, 3), (4, 4))]


@pytest.mark.parametrize(("size", "columns"), [("720p", 3), ("vertical", 2)])
def test_a_grid_suits_the_shape_of_the_picture(size, columns):
    props = laid_out(boxes(*[0.2] * 6), {"size": size}, type="grid", screen="center")
    assert len({round(prop.offset[0], 6) for prop in props.values() if prop.group}) == columns
    assert {prop.screen for prop in props.values()} == {"center"}


def test_a_group_leaves_its_members_where_they_are_unless_it_has_a_place_and_it_can_be_in_a_layout():
    members = {"low": {"type": "box", "at": 2}, "high": {"type": "box", "at": [3, 1]}}
    assert [prop.at for prop in laid_out(members, type="group").values()] == [(2, 0.25), (3, 1.25), (2.5, 0.75)]
    pair = {"pair": {"type": "group", "members": list(members)}, "one": {"type": "box"}}
    row = {"type": "row", "members": list(pair), "gap": 1, "hidden": True, "color": "red"}
    props = read_scene({"props": members | pair | {"all": row}}).props
    assert [props[name].at for name in ("low", "high", "one")] == [(-1.25, 0.25), (-0.25, 1.25), (1.25, 0.25)]
    assert (props["high"].hidden, props["high"].color) == (True, (1, 0, 0, 1))


@pytest.mark.parametrize("frame", [(1280, 720), (1080, 1920)])
def test_corners_are_those_of_the_safe_area_and_a_point_is_in_shares_of_the_picture(frame):
    (left, bottom), (right, top) = safe_area.of(frame)
    middles = middles_px(["top_left", "bottom_right", (0.25, 0.5)], np.full((3, 2), 10.0), np.ones(3), frame)
    assert middles == pytest.approx(
        np.array([(left + 10, top - 10), (right - 10, bottom + 10), np.multiply(frame, (0.25, 0.5))])
    )


@pytest.mark.parametrize("size", [(1280, 720), (1080, 1920)])
def test_texts_in_a_layout_have_letters_of_one_height_and_wrap_to_fit_the_picture_that_is_asked_for(size):
    texts = {"short": {"type": "text", "text": "Yes"}, "long": {"type": "text", "text": "Many more words " * 6}}
    row = {"type": "row", "members": ["icon", *texts], "screen": "top"}
    props = read_scene({"props": texts | {"icon": {"type": "bulb", "size": 0.05}, "all": row}}, size=size).props
    assert props["short"].graphic.style.font_size == props["long"].graphic.style.font_size > 0
    assert props["all"].size[0] * min(size) < np.ptp(safe_area.of(size)[:, 0])
