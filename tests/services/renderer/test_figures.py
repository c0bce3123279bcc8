import numpy as np
import pytest
from tableau import BLACK, BLUE, ENDLESS, GREEN, LENGTHS, RED, STANDING, Tableau, figure_of, on_torso, shape

from stickstage.kinematics.skeleton import Joint
from stickstage.services.renderer.flat.figures import rows_in_view
from stickstage.services.renderer.flat.parts.shading import DARKENING
from stickstage.services.renderer.flat.picture import Picture
from stickstage.services.renderer.gl import device, pliant

LEFT_SHIN, RIGHT_SHIN = (0.12, 0.14), (-0.12, 0.14)


def test_a_part_lies_along_its_bone_with_y_anticlockwise():
    stage = Tableau().add(figure=on_torso(shape([(0.3, 0.2)], RED, width=0.1)))
    assert stage.draw()[stage.pixel(-0.2, 0.8)].tolist() == [255, 0, 0, 255]


def test_facing_left_is_the_mirror_image_of_facing_right():
    right = Tableau(px_per_m=190).add(facing=1, mood=6).draw()
    left = Tableau(px_per_m=190).add(facing=-1, mood=6).draw()
    head = slice(0, 42)
    assert np.abs(left[head, ::-1] - right[head]).max() <= 2
    assert np.abs(left[head] - right[head]).max() > 100


def test_a_foreshortened_bone_shortens_its_part_and_keeps_its_thickness():
    pose = STANDING.copy()
    pose[Joint.NECK] = 0, 0.65
    stage = Tableau().add(figure=on_torso(shape([(0, 0), (LENGTHS[0], 0)], BLACK, width=0.1)), pose=pose)
    dark = 1 - stage.draw()[..., 0] / 255
    assert (dark.sum(axis=0).max(), dark.sum(axis=1).max()) == pytest.approx((25, 10), abs=0.2)


def test_a_figure_folded_to_a_point_is_still_drawn():
    stage = Tableau().add(color=RED, pose=np.zeros((11, 2)), at=(0, 0.5))
    red, *others = stage.draw()[stage.pixel(0, 0.5)]
    assert others == [0, 0, 255]
    assert red >= 255 * (1 - DARKENING)  # its hands are before its head, and so shaded


@pytest.mark.parametrize(("degrees", "on_top"), [(0, GREEN), (-90, GREEN), (180, GREEN), (40, RED), (90, RED)])
def test_an_arm_covers_the_head_unless_it_is_on_the_far_side(degrees, on_top):
    parts = {name: [shape([(0, 0)], color, width=0.2)] for name, color in (("head", RED), ("left_upper_arm", GREEN))}
    stage = Tableau().add(figure=figure_of(parts), yaw=np.radians(degrees))
    assert tuple(stage.draw()[stage.pixel(0, 0.8)] / 255) == on_top


def test_a_thousand_mixed_actors_are_drawn_in_row_order_in_one_call(monkeypatch):
    figures = (
        on_torso(shape([(0, 0)], width=0.2)),
        on_torso(shape([(-0.1, -0.1), (0.1, -0.1), (0.1, 0.1), (-0.1, 0.1)])),
    )
    stage = Tableau(size=(4020, 40), centre=(20, 0.5))
    for row in range(1000):
        stage.add(str(row), (row * 0.04, 0), figures[row % 2], color=(RED, GREEN, BLUE)[row % 3])
    calls, draw = [], device.Quads.draw
    monkeypatch.setattr(
        device.Quads, "draw", lambda self, rows, *rest: (calls.append(len(rows)), draw(self, rows, *rest))
    )
    picture = stage.draw()
    assert [picture[stage.pixel(row * 0.04 - 0.08, 0.5)][:3].argmax() for row in range(1000)] == [
        row % 3 for row in range(1000)
    ]
    assert np.count_nonzero(calls) == 2  # the shadows, then the figures


def test_actors_out_of_view_are_culled_but_not_one_whose_part_reaches_in():
    stage = Tableau().add("far", (5, 0)).add("pole", (5, 0), on_torso(shape([(0, 0), (0, 5)], RED, width=0.1)))
    assert rows_in_view(stage.moment(), stage.moment().view(stage.size)).tolist() == [1]
    assert stage.draw()[stage.pixel(0.5, 0.5)].tolist() == [255, 0, 0, 255]


def test_a_figure_is_tessellated_once(monkeypatch):
    stage = Tableau().add()
    picture, moment = Picture(stage.size, keep_alpha=True), stage.moment()
    first = picture.draw(moment)
    monkeypatch.delattr(pliant, "tessellate")
    assert np.array_equal(picture.draw(moment), first)


@pytest.mark.parametrize(("background", "light"), [(None, False), ((1, 1, 1, 1), False), ((0.1, 0.1, 0.2, 1), True)])
def test_an_actor_without_a_colour_stands_out_from_the_background(background, light):
    stage = Tableau(background=background).add()
    torso = stage.draw()[stage.pixel(0, 0.6)][:3]
    assert torso.min() > 220 if light else torso.max() < 80


def test_far_limbs_are_shaded_as_they_go_round():
    def shins(profile, **keys):
        stage = Tableau().add(yaw=np.arcsin(profile), **keys)
        picture = stage.draw()
        return [picture[stage.pixel(*shin)][0] for shin in (LEFT_SHIN, RIGHT_SHIN)]

    assert [shins(profile, color=RED) for profile in (-1, 0, 0.5, 1)] == [
        [255, 204],
        [255, 255],
        [pytest.approx(229.5, abs=1), 255],
        [204, 255],
    ]
    assert shins(1, color=BLACK) == [51, 0]


def test_an_actor_99_km_out_is_drawn_as_one_at_the_origin():
    near, far = (Tableau(centre=(x, 0.8), terrain=[ENDLESS]).add(at=(x + 0.0123, 0)).draw() for x in (0, 99_000.3))
    above_the_pebbles = slice(0, 192)
    assert np.abs(near - far)[above_the_pebbles].max() <= 2


def test_an_empty_stage_is_only_its_background():
    assert (Tableau(background=BLUE).draw() == (0, 0, 255, 255)).all()
