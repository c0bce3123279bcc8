from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from terrains import read_terrain

from stickstage.protocol.errors import InputError
from stickstage.protocol.scene.terrain import Solid


@pytest.mark.parametrize("nothing", [None, "", []])
def test_no_terrain_is_endless_flat_ground(nothing):
    assert read_terrain(nothing) == [Solid([(-100_000, 0), (100_000, 0)], -50)]


def test_a_ground_is_the_polygon_of_the_trace_header():
    [ground] = read_terrain({"ground": [[-8, 0], [8, 0]]})
    assert ground.polygon() == [(-8, 0), (8, 0), (8, -50), (-8, -50)]


def test_grounds_share_a_bottom_under_the_lowest_piece():
    pieces = [{"ground": [[0, 0], [1, 0]]}, {"block": {"at": [5, -3], "size": [1, 2]}}, {"ground": [[2, 9], [3, 9]]}]
    assert read_terrain(pieces) == [
        Solid([(0, 0), (1, 0)], -53),
        Solid([(5, -1), (6, -1)], -3),
        Solid([(2, 9), (3, 9)], -53),
    ]


@pytest.mark.parametrize("order", [1, -1])
def test_a_ground_keeps_its_cliffs_and_drops_its_repeats_in_either_direction(order):
    points = [[0, 0], [2, 0], [2, 0], [2, 1], [2, 3], [4, 3]]
    assert read_terrain({"ground": points[::order]})[0].top == [(0, 0), (2, 0), (2, 1), (2, 3), (4, 3)]


UP_TO_THE_RIGHT = [(8, 1.5), (9, 1.5), (9, 2), (10, 2)]
UP_TO_THE_LEFT = [(8, 2), (9, 2), (9, 1.5), (10, 1.5)]


@pytest.mark.parametrize(
    ("start", "end", "top"),
    [
        ([8, 1], [10, 2], UP_TO_THE_RIGHT),
        ([10, 2], [8, 1], UP_TO_THE_RIGHT),
        ([10, 1], [8, 2], UP_TO_THE_LEFT),
        ([8, 2], [10, 1], UP_TO_THE_LEFT),
    ],
)
def test_stairs_in_each_direction(start, end, top):
    assert read_terrain({"stairs": {"from": start, "to": end, "steps": 2}}) == [Solid(top, 1)]


@pytest.mark.parametrize(("rise", "steps"), [(1.8, 10), (0.01, 1)])
def test_stairs_default_to_a_usual_rise(rise, steps):
    [stairs] = read_terrain({"stairs": {"from": [0, 0], "to": [3, rise]}})
    assert len({y for _, y in stairs.top}) == steps
    assert stairs.top[-1] == (3, rise)


@pytest.mark.parametrize(
    ("piece", "message"),
    [
        ({"ground": [[0, 0], [4, 0], [3, 2], [6, 2]]}, r"ground\[2\]: .* doubles back at \[3, 2\].* use a block"),
        ({"ground": [[0, 0], [4, 0], [4, 2], [4, 1]]}, r"ground\[3\]: .* doubles back at \[4, 1\]"),
        ({"ground": [[0, 0], [0, 1]]}, "ground: a ground needs at least two points"),
        ({"block": {"at": [0, 0], "size": [1, 0]}}, r"block.size\[1\]: must be more than 0"),
        ({"block": {"at": [1, 0], "size": [100_000, 1]}}, "block.size: .*±100 km"),
        ({"stairs": {"from": [0, 0], "to": [2, 0]}}, "stairs: .* must differ in both x and y"),
        ({"stairs": {"from": [0, 0], "to": [2, 1], "steps": 0}}, "stairs.steps: must be at least 1"),
        ({"stair": {}}, 'stair: unknown key "stair"; did you mean "stairs"'),
    ],
)
def test_a_wrong_piece_is_named(piece, message):
    with pytest.raises(InputError, match=rf"^terrain\[0\]\.{message}"):
        read_terrain([piece])


def test_a_small_file_cannot_ask_for_millions_of_steps():
    with pytest.raises(InputError, match="limit of 100,000 steps"):
        read_terrain([{"stairs": {"from": [0, 0], "to": [9, 9], "steps": 10_000}}] * 1000)


POINTS = st.tuples(st.integers(-3, 3) | st.floats(-1e5, 1e5), st.integers(-3, 3)).map(list)
GROUNDS = st.fixed_dictionaries({"ground": st.lists(POINTS, max_size=5)})
STAIRS = st.fixed_dictionaries({"stairs": st.fixed_dictionaries({"from": POINTS, "to": POINTS})})


@settings(derandomize=True, deadline=None)
@given(GROUNDS | STAIRS)
def test_an_accepted_piece_runs_left_to_right_above_its_bottom(piece):
    try:
        [solid] = read_terrain([piece])
    except InputError:
        return
    assert all(left[0] <= right[0] for left, right in pairwise(solid.top))
    assert solid.top[0][0] < solid.top[-1][0]
    assert all(y > solid.bottom for _, y in solid.top)
