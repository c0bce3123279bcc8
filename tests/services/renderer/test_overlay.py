import numpy as np
import pytest
from tableau import OUT_OF_SIGHT, PERSON, STANDING, Tableau, on_torso

from stickstage.kinematics.geometry import arcs
from stickstage.kinematics.skeleton import Marker
from stickstage.protocol.client.recording import LAYERS
from stickstage.protocol.columns import State
from stickstage.protocol.scene.terrain import Solid

CYAN, ORANGE, BLANK = [0, 230, 255, 255], [255, 115, 0, 255], [255, 255, 255, 255]


def skeleton(**columns):
    markers = STANDING[[0, 2, 4, 6, 8, 10]]
    markers[Marker.HEAD], markers[Marker.LEFT_HAND] = (0, 1.3), (0.8, 0.68)
    return Tableau().add(figure=on_torso(), markers=markers, **columns)


def test_the_heads_segment_ends_at_the_bones_tip_and_not_at_its_marker():
    stage = skeleton()
    picture = stage.draw(overlay=("bones",))
    assert picture[stage.pixel(0, 0.895)] == pytest.approx(CYAN, abs=1)
    assert (picture[: stage.pixel(0, 0.93)[0]] == BLANK).all()
    assert stage.draw(overlay=("markers",))[stage.pixel(0, 1.3)].tolist() != BLANK


@pytest.mark.parametrize("depth", [0, 3])
def test_every_bone_of_the_skeleton_is_shown_at_its_actors_depth(depth):
    stage = Tableau((600, 600), px_per_m=400).add(figure=on_torso(), yaw=1.0, depth=depth)
    body, perspective = stage.rows["ann"]["body"][:, :2], stage.moment().view(stage.size).perspective
    picture = stage.draw(overlay=("bones",))
    for middle in perspective.project((body + body[PERSON.parents]) / 2, depth):
        assert picture[stage.pixel(*middle)] == pytest.approx(CYAN, abs=40)


def test_a_route_recedes_with_its_depth():
    marks = route_marks([Solid([(-9, 0), (9, 0)], -50)], (0, 0, 0, 0), (0, 0, 0, 4))
    assert marks(0, 0.3)
    assert not marks(0, 0.8)


def test_capsules_are_for_ragdolls_and_the_heads_is_a_circle():
    assert (skeleton().draw(overlay=("capsules",)) == BLANK).all()
    stage = skeleton(state=State.RAGDOLL, head_centre=0.3)
    above_the_neck = stage.draw(overlay=("capsules",))[: stage.pixel(0, 0.85)[0], :, 2] < 190
    assert above_the_neck.sum() == pytest.approx(np.pi * 10**2, rel=0.05)
    assert np.mean(np.nonzero(above_the_neck), axis=1) == pytest.approx((39.5, 99.5), abs=0.1)


def test_each_layer_draws_something_of_its_own():
    stage = skeleton(state=State.RAGDOLL).add("bob", (-0.6, 0), on_torso(), proxied=1)
    stage.routes["bob"] = [(-0.6, 0, 0, 0), (0.6, 0, 1, 0)]
    everything = stage.draw(overlay=LAYERS)
    assert (stage.draw() == BLANK).all()
    for layer in LAYERS:
        assert (stage.draw(overlay=tuple(set(LAYERS) - {layer})) != everything).any(), layer


def test_an_empty_stage_has_an_empty_overlay():
    assert (Tableau().draw(overlay=LAYERS) == BLANK).all()


def test_probes_are_rays_from_the_hips_height_to_their_points_for_an_animated_actor():
    probes = np.column_stack([np.linspace(-0.8, 0.8, 9), np.linspace(-0.4, 0.4, 9)])
    stage = skeleton(probes=probes)
    picture = stage.draw(overlay=("probes",))
    for x, y in probes:
        assert picture[stage.pixel(x, y)] == pytest.approx(ORANGE, abs=1)
        (inked,) = np.nonzero(picture[:, stage.pixel(x, y)[1], 2] < 200)
        assert inked.tolist() == list(range(inked[0], inked[-1] + 1))
        assert inked[[0, -1]] == pytest.approx([stage.pixel(x, 0.5)[0], stage.pixel(x, y)[0]], abs=2)
    assert (skeleton(probes=probes, state=State.RAGDOLL).draw(overlay=("probes",)) == BLANK).all()


def test_proxies_are_a_ragdolls_capsules_in_another_colour_and_only_for_the_proxied():
    assert (skeleton().draw(overlay=("proxies",)) == BLANK).all()
    stage = skeleton(proxied=1)
    proxies, capsules = stage.draw(overlay=("proxies",)), skeleton(state=State.RAGDOLL).draw(overlay=("capsules",))
    assert proxies[stage.pixel(0, 0.92)] == pytest.approx([204, 166, 255, 255], abs=1)
    assert (255 - proxies[..., 1]) / 0.7 == pytest.approx(255 - capsules[..., 2], abs=4)


def route_marks(solids, *waypoints):
    """Whether the route passes through a point."""
    stage = Tableau(terrain=solids)
    stage.routes["ann"] = list(waypoints)
    picture = stage.draw(overlay=("routes",))
    return lambda x, y: picture[stage.pixel(x, y)][2] - picture[stage.pixel(x, y)][0] > 100


@pytest.mark.parametrize("way", [1, -1])
def test_a_walked_leg_follows_slopes_and_steps_and_passes_under_an_overhang(way):
    ground = Solid([(-9, 0), (-0.6, 0), (-0.2, 0.4), (0.3, 0.4), (0.3, 0.2), (9, 0.2)], -50)
    marks = route_marks([ground, Solid([(-0.4, 1.3), (0.6, 1.3)], 1.2)], *[(-0.9, 0, 0, 0), (5, 0.2, 0, 0)][::way])
    assert all(marks(*at) for at in [(-0.7, 0), (-0.395, 0.2), (0, 0.4), (0.3, 0.3), (0.9, 0.2)])
    assert not any(marks(*at) for at in [(-0.97, 0), (0, 0.03), (0, 1.3)])


def test_a_leap_follows_the_arc_that_is_flown():
    marks = route_marks([OUT_OF_SIGHT], (-0.8, 0, 0, 0), (0.8, 0.3, 0.9, 0))
    seconds = arcs.flight_time(np.array(0.3), 0.9)
    velocity = arcs.launch_velocity(np.array([1.6, 0.3]), seconds)
    flown = arcs.position_at(np.array([-0.8, 0]), velocity, np.linspace(0, seconds, 15))
    assert flown[:, 1].max() == pytest.approx(1.2, abs=0.01)
    assert sum(marks(*at) for at in flown) == 15
    assert not marks(0, 0.15)
