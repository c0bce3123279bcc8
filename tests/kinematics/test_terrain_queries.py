import random

import numpy as np
import pytest
from random_scenes import random_terrain
from terrains import read_terrain

from stickstage.kinematics.terrain import FAR_M, Terrain
from stickstage.protocol.scene.terrain import Solid

# A slope, a step up at x = 4, a gap from 6 to 7, and a shelf over the far side.
TERRAIN = Terrain(
    [
        Solid([(0, 0), (2, 1), (4, 1), (4, 2), (6, 2)], -5),
        Solid([(7, 0), (12, 0)], -5),
        Solid([(9, 3), (11, 3)], 2.5),
    ]
)


@pytest.mark.parametrize(
    ("x", "y", "floor"),
    [(1, 9, 0.5), (4, 9, 2), (6, 9, 2), (6.5, 9, -np.inf), (7, 9, 0), (10, 9, 3), (10, 2, 0), (-1, 9, -np.inf)],
)
def test_floor(x, y, floor):
    assert TERRAIN.floor(np.array([x]), y) == [floor]


def test_a_wall_is_a_surface_and_an_overhang_is_not():
    assert TERRAIN.surface(np.array([5.0, 10.0]), 1.5).tolist() == [2, 0]


def test_a_level_ray_finds_the_first_wall_at_its_height():
    x, y = np.array([3.0, 3.0, 8.0]), np.array([1.5, 2.2, 1.0])
    assert TERRAIN.wall(x, y, 1)[:, 0].tolist() == [4, FAR_M, FAR_M]
    assert TERRAIN.wall(x, y, -1)[2].tolist() == [6, 2]


@pytest.mark.parametrize("seed", range(5))
def test_the_mirror_image_has_the_same_floor(seed):
    solids = read_terrain(random_terrain(random.Random(seed), 1.8, 20)[0])
    terrain = Terrain(solids)
    dice = np.random.default_rng(seed)
    x = np.concatenate([dice.uniform(0, 20, 60), terrain.corners_x[1:-1]])
    mirrored = Terrain([Solid([(-x, y) for x, y in reversed(solid.top)], solid.bottom) for solid in solids])
    assert mirrored.floor(-x, 1.0) == pytest.approx(terrain.floor(x, 1.0), abs=1e-12)
