from dataclasses import replace

import numpy as np
import pytest
from tableau import BLUE, ENDLESS, GREEN, RED, Tableau, on_torso, shape

from stickstage.protocol.scene.settings import Settings
from stickstage.services.renderer.flat.scenery.floor import Floor

WALL = on_torso(shape([(0.1, 0)], width=1.0))


def color_at(stage, x, y):
    return int(stage.draw()[stage.pixel(x, y)][:3].argmax())


def test_a_deeper_actor_is_smaller_and_higher():
    def span(depth):
        rows, _ = np.nonzero(Tableau((300, 300), px_per_m=200).add(depth=depth).draw()[..., 0] < 128)
        return rows.max(), np.ptp(rows)

    (front_feet, front_height), (feet, height) = span(0), span(3)
    assert feet < front_feet - 50
    assert height == pytest.approx(0.7 * front_height, abs=3)


@pytest.mark.parametrize(("depths", "nearest"), [((0, 0), 1), ((0, 0.3), 0), ((0.3, 0), 1), ((0, 1e-6), 1)])
def test_the_nearer_actor_covers_the_other_and_level_ones_keep_their_order(depths, nearest):
    stage = (
        Tableau().add("a", figure=WALL, color=RED, depth=depths[0]).add("b", figure=WALL, color=GREEN, depth=depths[1])
    )
    assert color_at(stage, 0, 0.6) == nearest


@pytest.mark.parametrize(("depth", "seen"), [(0.5, 0), (0, 0), (-0.001, 2), (-0.5, 2)])
def test_only_a_prop_with_a_negative_depth_stands_before_the_figures(depth, seen):
    assert color_at(Tableau().add(figure=WALL, color=RED).add_prop("box", color=BLUE, depth=depth), 0, 0.6) == seen


def test_there_is_a_floor_under_whoever_is_deep_and_none_otherwise():
    def stage(depth):
        return Tableau(terrain=[ENDLESS], background=BLUE).add(figure=on_torso(), depth=depth)

    deep = stage(2)
    _, y = deep.moment().view(deep.size).perspective.project(np.zeros(2), 2)
    assert stage(0).draw()[deep.pixel(0.9, y)].tolist() == [0, 0, 255, 255]
    floor, shadow = deep.draw()[deep.pixel(0.9, y)], deep.draw()[deep.pixel(0, y)]
    assert floor.tolist() != [0, 0, 255, 255]
    assert shadow[2] < floor[2] - 30


def test_the_floor_keeps_still_while_actors_move_about_the_depths_that_the_scene_plans():
    def floor(depth):
        moment = Tableau().add(depth=depth).moment()
        return Floor.of(replace(moment, settings=Settings(depths=(0, 2))), moment.view((200, 200)))

    assert floor(0) == floor(1.3) == floor(2.5) != floor(4)
