import numpy as np
import pytest
from tableau import BLACK, BLUE, ENDLESS, GREEN, RED, WHITE, Tableau

from stickstage.services.renderer.flat.picture import Picture
from stickstage.services.renderer.gl import device

CLEAR = (0.0, 0.0, 0.0, 0.0)


def covered(kind, **prop):
    return Tableau(background=CLEAR).add_prop(kind, **prop).draw()[..., 3] / 255


def test_a_ball_covers_its_circle_where_it_has_got_to():
    cover = covered("ball", at=(0.203, 0.6), size=(0.8, 0.8))
    rows, columns = np.indices(cover.shape) + 0.5
    assert cover.sum() == pytest.approx(np.pi * 40**2, rel=0.002)
    assert [np.average(axis, weights=cover) for axis in (columns, rows)] == pytest.approx((120.3, 90), abs=0.02)


def test_a_box_turns_anticlockwise_and_has_smooth_edges():
    cover = covered("box", size=(1.6, 0.4), angle=np.arctan(0.1))
    assert cover.sum() == pytest.approx(160 * 40, rel=0.002)
    assert np.diff(cover[:100, 50:150].sum(axis=0)) == pytest.approx(0.1, abs=0.02)


def test_a_crate_is_wooden_with_a_brace_over_darker_planks():
    stage = Tableau().add_prop("box")
    frame, brace, planks = (stage.draw()[stage.pixel(*at)][:3] for at in [(0, 0.95), (0.2, 0.7), (-0.2, 0.65)])
    assert frame.tolist() == brace.tolist() == pytest.approx([214, 163, 99], abs=1)
    assert (planks < frame - 10).all()


@pytest.mark.parametrize("color", [None, WHITE, BLACK])
@pytest.mark.parametrize("angle", [0.3, np.pi / 2, np.pi])
def test_a_ball_of_any_colour_shows_its_spin(color, angle):
    still, spun = (Tableau().add_prop("ball", angle=turn, color=color).draw() for turn in (0, angle))
    assert (np.abs(still - spun).max(axis=2) > 80).sum() > 500


def test_a_ball_that_has_rolled_far_is_drawn_at_its_true_angle():
    near, far = (Tableau().add_prop("ball", angle=1 + turns * 2 * np.pi).draw() for turns in (0, 200_000))
    assert np.abs(near - far).max() <= 1


def test_scenery_is_behind_loose_props_and_both_are_behind_actors():
    stage = Tableau().add(color=RED)
    stage.add_prop("box", size=(0.6, 0.6), name="loose", color=GREEN, loose=True)
    stage.add_prop("box", size=(1.5, 1.5), name="scenery", color=BLUE)
    assert [stage.draw()[stage.pixel(x, 0.48)][:3].argmax() for x in (0, 0.25, 0.6)] == [0, 1, 2]


def test_a_prop_glides_and_turns_between_ticks():
    before, half_way, after = (Tableau().add_prop("box", at=(0.2 * n, 0.5), angle=0.4 * n) for n in range(3))
    between = Picture(before.size, keep_alpha=True).draw(before.moment(0).towards(after.moment(1), 0.5))
    assert np.abs(between - half_way.draw()).max() <= 1


@pytest.mark.parametrize("kind", ["box", "ball"])
def test_a_props_shadow_is_soft_and_fades_with_height(kind):
    stage = Tableau(centre=(0, 0), terrain=[ENDLESS])
    bare = stage.draw()
    resting, thrown, high = (
        (bare - stage.add_prop(kind, at=(0, y), size=(0.5, 0.5)).draw())[101, :, 0] for y in (0.25, 0.9, 1.6)
    )
    assert resting.max() > 2 * thrown.max() > high.max() == 0
    assert np.abs(np.diff(resting)).max() < resting.max() / 6


def test_a_long_box_that_is_turned_into_the_picture_is_not_culled():
    assert not covered("box", at=(0, 3), size=(5, 0.2)).any()
    assert covered("box", at=(0, 3), size=(5, 0.2), angle=np.pi / 2)[50, 100] == 1


def test_any_number_of_props_take_one_call_and_their_shadows_another(monkeypatch):
    stage = Tableau(size=(3020, 20), centre=(15, 0))
    for row in range(300):
        stage.add_prop("box", (row * 0.1, 0), (0.1, 0.1), name=str(row), color=(RED, GREEN, BLUE)[row % 3])
    calls, draw = [], device.Quads.draw
    monkeypatch.setattr(
        device.Quads, "draw", lambda self, rows, *rest: (calls.append(len(rows)), draw(self, rows, *rest))
    )
    assert stage.draw()[10, 10:3010:10, :3].argmax(axis=1).tolist() == [row % 3 for row in range(300)]
    assert np.count_nonzero(calls) == 2


@pytest.mark.parametrize(("hand", "covers_torso"), [(0, False), (1, True)])
def test_a_held_prop_is_stacked_with_its_hand(hand, covers_torso):
    stage = Tableau().add(facing=1, color=RED).add_prop("ball", at=(0, 0.65), size=(0.7, 0.7), carry="upright")
    stage.prop_states["thing"] = (0, 0.65, 0, 1, 1, 0, 0, 0, hand)
    wrist = stage.rows["ann"]["joints"][4 + 2 * hand]
    torso, fingers = (stage.draw()[stage.pixel(*at)][:3] for at in [(0, 0.62), wrist])
    assert (torso.tolist() != [255, 0, 0]) == covers_torso
    assert fingers[0] > 150 > fingers[2]
