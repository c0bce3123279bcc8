"""Finding the ledges of a terrain."""

import math

from terrains import read_terrain

from stickstage.kinematics.ledges import Ledge, ledge_within, ledges_between
from stickstage.kinematics.terrain import Terrain

PILE = [{"block": {"at": [2, 0], "size": [2, 1]}}, {"block": {"at": [2, 1], "size": [2, 1]}}]
SHELF = {"block": {"at": [6, 2], "size": [1, 0.5]}}
TERRAIN = Terrain(read_terrain([{"ground": [[0, 0], [10, 0]]}, *PILE, SHELF]))


def test_only_open_corners_are_ledges():
    assert [ledge[:3] for ledge in ledges_between(TERRAIN, 0, 10)] == [
        (0, 0, 1),
        (2, 2, 1),
        (4, 2, -1),
        (6, 2.5, 1),
        (7, 2.5, -1),
        (10, 0, -1),
    ]


def test_a_ledge_knows_its_wall_and_its_floor():
    brink, pile, _, shelf, *_ = ledges_between(TERRAIN, 0, 10)
    assert brink.drop == math.inf
    assert pile == Ledge(2, 2, 1, floor=0, wall_bottom=0)
    assert shelf == Ledge(6, 2.5, 1, floor=0, wall_bottom=2)


def test_a_ledge_is_reached_only_from_its_open_side():
    assert ledge_within(TERRAIN, (1.7, 1.6), 0.6)[:2] == (2, 2)
    assert ledge_within(TERRAIN, (1.7, 1.2), 0.6) is None
    assert ledge_within(TERRAIN, (2.2, 2.2), 0.6) is None
    assert ledge_within(TERRAIN, (1.7, 1.6), 0.6, least_drop=2.2) is None
