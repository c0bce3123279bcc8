import numpy as np
import pytest
from tableau import BLACK, ENDLESS, STANDING, WHITE, Tableau, on_torso

from stickstage.protocol.scene.terrain import Solid
from stickstage.services.renderer.flat.picture import Picture


def on(*solids, centre=(0, 0), **keys):
    return Tableau(centre=centre, terrain=solids, **keys)


def shade(*solids, **actor):
    """How much an invisible actor darkens each pixel, and the stage."""
    stage = on(*solids)
    bare = stage.draw()
    return (bare - stage.add(figure=on_torso(), **actor).draw())[..., 0], stage


@pytest.mark.parametrize("background", [None, WHITE, BLACK, (0.2, 0.5, 0.8, 1)])
def test_the_surface_and_the_ground_show_on_any_background(background):
    stage = on(ENDLESS, background=background)
    sky, surface, ground = (np.median(stage.draw()[row, :, :3], axis=0) for row in (2, 100, 190))
    assert np.abs(surface - sky).max() > 50
    assert np.abs(ground - sky).max() > 15


def test_overlapping_solids_are_one_mass():
    apart = on(ENDLESS, Solid([(-0.5, 0.1), (0.5, 0.1)], 0), Solid([(0, 0.1), (0.8, 0.1)], -0.4)).draw()
    whole = on(Solid([(-1e5, 0), (-0.5, 0), (-0.5, 0.1), (0.8, 0.1), (0.8, 0), (1e5, 0)], -50)).draw()
    assert np.abs(apart - whole)[:118].max() <= 2


def test_there_is_air_past_the_grounds_end_and_under_a_platform():
    stage = on(Solid([(-9, 0), (0, 0)], -50), Solid([(-9, 0.8), (9, 0.8)], 0.6))
    picture = stage.draw()
    assert [picture[stage.pixel(*at)][0] == 255 for at in [(-0.5, -0.9), (0.5, -0.9), (0, 0.4), (0, 0.65)]] == [
        0,
        1,
        1,
        0,
    ]


def test_a_camera_deep_in_the_ground_sees_only_ground():
    assert on(ENDLESS, centre=(0, -20), background=None).draw()[..., 2].max() < 215


def test_a_surface_of_thousands_of_points_is_drawn_where_it_lies():
    x = np.linspace(-30, 30, 6000)
    picture = on(Solid(list(zip(x.tolist(), (0.4 * np.sin(2 * x)).tolist(), strict=True)), -50)).draw()
    expected = 99.5 - 40 * np.sin(2 * (np.arange(200) - 99.5) / 100)
    assert picture[..., 0].argmin(axis=0) == pytest.approx(expected, abs=1)


def test_more_solids_than_can_be_merged_are_still_drawn():
    stage = on(*(Solid([(x, 0), (x + 0.01, 0)], -5) for x in np.linspace(-0.5, 0.5, 800).tolist()))
    picture = stage.draw()
    assert picture[stage.pixel(0, -0.5)][0] < 240 < picture[stage.pixel(0.7, -0.5)][0]


@pytest.mark.parametrize("x", [0.3, 99_000.3])
def test_flat_ground_moves_with_the_camera_from_one_patch_to_the_next(x):
    here, there = (on(ENDLESS, centre=(x + shift, -0.5)).draw() for shift in (0, 0.5))
    assert np.abs(here[:, 50:] - there[:, :-50]).max() <= 2
    assert np.abs(here - there).max() > 10


def test_a_frame_does_not_depend_on_those_before_it():
    stage = on(Solid([(-9, -1), (9, 1)], -50), background=None).add(label="Ann")
    alone, picture = stage.draw(), Picture(stage.size, keep_alpha=True)
    for stage.centre, stage.px_per_m in [((3, 1), 20), ((0.2, 0), 110), ((0, 0), 100)]:
        last = picture.draw(stage.moment())
    assert np.array_equal(last, alone)


@pytest.mark.parametrize("background", [None, (0, 0, 0, 0)])
@pytest.mark.parametrize("camera_y", [-9, -1, 0, 0.9, 1.5, 9])
def test_nothing_is_left_of_the_frame_before(background, camera_y):
    stage = on(Solid([(-9, 0), (9, 0)], -1.5), centre=(0, camera_y), background=background)
    picture = Picture(stage.size, keep_alpha=True)
    picture.draw(Tableau(background=(1, 0, 1, 1)).moment())
    assert np.array_equal(picture.draw(stage.moment()), stage.draw())


def test_a_small_picture_leaves_no_mark_on_a_larger_one():
    on(ENDLESS, size=(20, 20)).draw()
    assert (Tableau(background=BLACK).draw() == (0, 0, 0, 255)).all()


def test_a_shadow_is_soft_and_fades_with_height():
    standing, jumping, flying = (shade(ENDLESS, at=(0, y))[0] for y in (0, 0.5, 1.2))
    assert standing.max() > 2 * jumping.max() > flying.max() == 0
    assert np.abs(np.diff(standing[101])).max() < standing.max() / 6
    assert not standing[:100].any()


def test_a_shadow_follows_a_slope():
    dark, stage = shade(Solid([(-9, -4.5), (9, 4.5)], -50))
    assert dark[stage.pixel(0.2, 0.085)] > 5
    assert dark[stage.pixel(-0.2, -0.115)] > 5
    assert dark[stage.pixel(-0.2, -0.02)] == 0


def test_a_shadow_spreads_under_a_lying_body():
    lying = STANDING[:, ::-1] * (1, 0.1) + (-0.5, 0.05)
    widths = [np.count_nonzero(shade(ENDLESS, pose=pose)[0][101] > 5) for pose in (STANDING * (0.2, 1), lying)]
    assert widths[1] > 2 * widths[0]


@pytest.mark.parametrize("below", [[], [Solid([(-9, -3), (9, -3)], -50)]])
def test_a_shadow_ends_exactly_at_a_ledge(below):
    dark, _ = shade(Solid([(-9, 0), (0.03, 0)], -50), *below)
    assert dark[101, 102] > 20
    assert not dark[:, 103:].any()


def test_a_shadow_does_not_climb_a_wall():
    dark, _ = shade(ENDLESS, Solid([(0.1, 0.7), (1, 0.7)], 0))
    assert dark[101, 108] > 10
    assert not dark[:, 111:].any()


@pytest.mark.parametrize("camera_y", [0.92, -1.02])
def test_topsoil_shows_when_only_one_of_its_sides_is_in_the_picture(camera_y):
    whole, cut = on(ENDLESS), on(ENDLESS, centre=(0, camera_y))
    assert cut.draw()[cut.pixel(0, -0.06)].tolist() == whole.draw()[whole.pixel(0, -0.06)].tolist()


def test_terrain_and_figures_are_kept_across_a_load_unless_they_differ():
    first, again = (on(ENDLESS).add().moment() for _ in range(2))
    other = on(Solid([(-1, 0), (1, 0)], -1)).add(figure=on_torso()).moment()
    assert first.terrain is again.terrain is not other.terrain
    assert first.cast.figures is again.cast.figures is not other.cast.figures
