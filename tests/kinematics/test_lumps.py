"""The solids that creatures are made of."""

import numpy as np
import pytest

from stickstage.kinematics.mounting import lumps
from stickstage.kinematics.mounting.inflating import inflated, is_inside
from stickstage.protocol.creature_looks import Lump


@pytest.mark.parametrize("axis", range(3))
@pytest.mark.parametrize("end", [1, -1])
def test_a_ray_meets_a_cone_where_it_first_meets_any_ball_along_it(axis, end):
    lump = Lump(balls=np.array([(0, 0, 0, 0.5), (0.1, 0.4, 2, 0.2), (0.1, 1.4, 2, 0.2)]), links=[(0, 1), (1, 2)])
    balls, dice = lumps.sampled(lump, 2000), np.random.default_rng(0)
    points = np.delete(balls[dice.integers(len(balls), size=50), :3], axis, axis=1) + dice.uniform(-0.1, 0.1, (50, 2))
    inside = balls[:, 3] ** 2 - ((points[:, None] - np.delete(balls[:, :3], axis, axis=1)) ** 2).sum(axis=2)
    first = np.where(inside > 0, end * balls[:, axis] + np.sqrt(np.abs(inside)), -np.inf).max(axis=1)
    assert lumps.cast_onto(lump, points, axis, end).points == pytest.approx(
        np.insert(points, axis, end * first, axis=1), abs=1e-3
    )


def test_a_ray_that_misses_lands_on_the_rim():
    ball = Lump(balls=np.array([(0, 0, 0, 1.0)]), links=[(0, 0)])
    assert lumps.cast_onto(ball, np.array([(3.0, 4.0)]), 2, 1).points == pytest.approx(np.array([(0.6, 0.8, 0)]))


@pytest.mark.parametrize("way", [1, -1])
def test_circles_fill_a_bent_polygon_and_stay_inside_it(way):
    bent = np.array([(0, 0), (10, 0), (10, 2), (2, 2), (2, 10), (0, 10)], float)[::way]
    circles, links = inflated([bent])
    along = np.concatenate([np.linspace(circles[one], circles[other], 20) for one, other in links])
    assert is_inside([bent], along[:, :2]).all()
    for point in ((9, 1), (5, 1.7), (1, 9), (0.3, 5)):
        assert (np.linalg.norm(along[:, :2] - point, axis=1) < along[:, 2]).any()


def test_a_polygon_with_no_area_has_no_circles():
    assert inflated([np.array([(0, 0), (1, 1), (2, 2)], float)])[1] == []
