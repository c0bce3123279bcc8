"""Which passages a route takes, for those who have their hands free."""

import pytest
from terrains import read_terrain

from stickstage.formats.scene.reading import read_scene
from stickstage.kinematics.terrain import Terrain
from stickstage.services.action_runner.routes.ladders import Ladder
from stickstage.services.action_runner.routes.nav_graph import NavGraph
from stickstage.services.action_runner.routes.sizes import Size

FLAT = {"ground": [[-10, 0], [20, 0]]}
LADDER = Ladder("ladder", 2.65, 0.0, 3.0, 0.5, 0.0, 12)


def block(x, y, width, height):
    return {"block": {"at": [x, y], "size": [width, height]}}


def graph(*blocks, height=1.8, ladders=()):
    return NavGraph(Terrain(read_terrain([FLAT, *blocks])), Size.of_person(height), ladders)


def manners(route):
    return route and [link.manner.name.lower() if hasattr(link, "manner") else "leap" for link in route.leaps]


@pytest.mark.parametrize(
    ("blocks", "expected"),
    [
        pytest.param([block(3, 0, 3, 1.2)], ["leap", "leap"], id="a ledge to jump onto"),
        pytest.param([block(3, 0, 3, 1.4)], ["climb", "leap"], id="a higher one"),
        pytest.param([block(3, 0, 3, 2.34)], ["climb", "leap"], id="1.3 H"),
        pytest.param([block(3, 0, 3, 2.4)], None, id="higher still"),
        pytest.param([block(3, 0, 3, 2), block(2, 2.6, 5, 9)], None, id="no room on top"),
        pytest.param([block(3, 0, 0.05, 1)], ["vault"], id="a fence"),
        pytest.param([block(3, 0, 1, 0.9)], ["vault"], id="a wide wall"),
        pytest.param([block(3, 0.8, 0.1, 0.1)], ["vault"], id="a rail"),
        pytest.param([block(3, 1.5, 3, 9)], [], id="a ceiling to duck under"),
        pytest.param([block(3, 1.2, 3, 9)], ["crawl"], id="a lower one"),
        pytest.param([block(3, 0.6, 9, 9), block(12, 1.6, 1, 9)], ["crawl"], id="a tunnel that ends under a beam"),
        pytest.param([block(3, 0.5, 3, 9)], None, id="too low to crawl"),
    ],
)
def test_what_each_obstacle_takes_from_either_side(blocks, expected):
    assert manners(graph(*blocks).route((-5, 0), 17, 0, agile=True)) == expected
    assert manners(graph(*blocks).route((17, 0), -5, 0, agile=True)) == expected


def test_a_passage_goes_by_the_actors_height_and_needs_its_hands():
    wall = block(3, 0, 0.3, 1)
    assert manners(graph(wall, height=1).route((0, 0), 9, None, agile=True)) == ["climb", "leap"]
    assert manners(graph(wall, height=6).route((0, 0), 9, None, agile=True)) == []
    assert "vault" not in manners(graph(wall).route((0, 0), 9, None))


def test_a_walker_takes_a_ladder_both_ways_and_a_runner_jumps_down():
    roof = graph(block(3, 0, 5, 3), ladders=(LADDER,))
    assert manners(roof.route((0, 0), 5, 3, agile=True)) == ["ladder_up"]
    assert manners(roof.route((5, 3), 0, 0, agile=True)) == ["ladder_down"]
    assert manners(roof.route((5, 3), 0, 0, 4.0, agile=True)) == ["leap"]


@pytest.mark.parametrize(
    "ladder",
    [LADDER._replace(x=1.5), LADDER._replace(top=2.0), LADDER._replace(bottom=1.0), LADDER._replace(rung_count=4)],
)
def test_a_ladder_that_is_too_far_too_short_out_of_reach_or_too_sparse_is_no_way(ladder):
    assert graph(block(3, 0, 5, 3), ladders=(ladder,)).route((0, 0), 5, 3, agile=True) is None


def test_what_is_in_the_way_is_named_even_beyond_a_wall_that_can_be_vaulted():
    wall = block(1, 0, 0.3, 1)
    assert "x = 5.00 is 3.00 m up, which is too high" in graph(wall, block(5, 0, 3, 3)).obstacle((0, 0), 12)
    assert "x = 5.00 is 0.40 m high, which is too low" in graph(wall, block(5, 0.4, 3, 9)).obstacle((0, 0), 12)


@pytest.mark.parametrize("at", [2.8, 3, 3.2, [3, 0]])
def test_a_ladder_that_is_put_on_a_wall_stands_beside_it_and_keeps_its_width(at):
    props = {"it": {"type": "ladder", "at": at, "size": 5}}
    ladder = read_scene({"terrain": [FLAT, block(3, 0, 5, 4)], "props": props}).props["it"]
    assert (ladder.at, ladder.size, ladder.rungs) == (pytest.approx((2.65, 2.5)), (0.5, 5), 20)
