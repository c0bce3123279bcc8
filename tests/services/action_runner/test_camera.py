import numpy as np
import pytest
from live import up
from shell import Shell

from stickstage.kinematics.geometry.perspective import Perspective
from stickstage.kinematics.terrain import Terrain
from stickstage.protocol.scene.terrain import Solid
from stickstage.services.action_runner.camera import framing

SHAPES = [16 / 9, 9 / 16, 1]


def cast(*actors, subjects=(0,), velocity=(0, 0), depths=0.0):
    count = len(actors)
    chosen = np.isin(np.arange(count), subjects)
    return framing.FilmedActors(
        np.array(actors, float),
        chosen[:, None] * velocity,
        np.full(count, depths),
        np.full(count, 1.8),
        np.zeros(count),
        chosen,
        np.empty((0, 2, 2)),
        np.empty(0),
    )


def move_camera(casts, aspect, may_cut=False):
    dolly, pictures = None, []
    for each in casts:
        dolly = framing.follow(dolly, each, aspect, 1 / 60, may_cut)
        pictures.append(framing.picture(dolly.place, aspect))
    return np.array([p.centre for p in pictures]), np.array([p.size for p in pictures])


@pytest.mark.parametrize("aspect", SHAPES)
@pytest.mark.parametrize("speed", [1.2, 4, 8])
def test_it_keeps_one_who_sets_off_in_the_picture_with_room_ahead(aspect, speed):
    speeds = np.clip(np.arange(-30, 400) / 60 * 5, 0, speed)
    x = np.cumsum(speeds) / 60
    centres, sizes = move_camera([cast((at, 0), velocity=(v, 0)) for at, v in zip(x, speeds, strict=True)], aspect)
    place = (x - centres[:, 0]) / sizes[:, 0]
    assert np.abs(place).max() < 0.42
    assert -0.3 < place[-1] < 0
    assert sizes[:, 0] / sizes[:, 1] == pytest.approx(aspect)


@pytest.mark.parametrize("aspect", SHAPES)
@pytest.mark.parametrize("depths", [(0, 6), (-3, 2), (40, 40), (-2, -2), (100, 0)])
def test_it_shows_all_of_those_who_stand_at_a_depth(aspect, depths):
    [centre], [size] = move_camera([cast((-2, 0), (5, 0), subjects=(0, 1), depths=depths)], aspect)
    corners = np.array([[(x - 0.4, 0), (x + 0.4, 1.8)] for x in (-2, 5)])
    seen = Perspective.of(centre, size).project(corners, np.array(depths)[:, None])
    assert (np.abs(seen - centre) / size).max() < 0.48


@pytest.mark.parametrize("depth", [0, -2, 3, 30])
def test_a_close_up_is_the_same_at_any_depth(depth):
    eyes = np.array([2, 1.6])
    camera = framing.picture(tuple(framing.centred(eyes, depth, np.array([1.1, 1.4]), 16 / 9, 0.6)), 16 / 9)
    view = Perspective.of(camera.centre, camera.size)
    assert (view.project(eyes, depth) - camera.centre) / camera.size == pytest.approx([0, 0.1], abs=1e-3)
    assert camera.size[1] / view.scale(depth) == pytest.approx(1.4, rel=0.01)


def test_a_change_of_subject_starts_gently():
    casts = [cast((0, 0), (12, 0), subjects=(tick >= 10,)) for tick in range(400)]
    centres, _ = move_camera(casts, 16 / 9)
    acceleration = np.diff(centres[:, 0], 2)
    assert 0 < acceleration[8] < 0.15 * acceleration.max()
    assert centres[-1, 0] == pytest.approx(12, abs=0.3)


def test_it_cuts_to_a_subject_far_away():
    centres, _ = move_camera([cast((0, 0), (90, 0), subjects=(index,)) for index in (0, 1)], 16 / 9, may_cut=True)
    assert centres[:, 0] == pytest.approx([0, 90])


def test_one_who_stands_near_shares_the_shot_and_one_far_off_does_not():
    (near, near_size), (far, _) = (move_camera([cast((0, 0), (x, 0))], 16 / 9) for x in (4, 30))
    assert (near[0, 0], far[0, 0]) == pytest.approx((2, 0))
    assert near_size[0, 0] > 5


def test_a_fixed_camera_shows_its_span_with_the_ground_low_in_the_picture():
    view = framing.picture(framing.fixed(Terrain([Solid([(-9, 2), (9, 2)], -50)]), (-2, 6), np.zeros((0, 2)), 2.0), 2.0)
    assert (*view.centre, *view.size) == pytest.approx((2, 3.2, 8, 4))


@pytest.fixture(scope="module")
def film(tmp_path_factory):
    """Plays a scene. Gives the picture's size, and how far out each actor is along x and y, with 1 at its edge."""

    def film(scene, seconds):
        stage.load(scene)
        stage.play()
        pixels = scene.get("size", [640, 360])
        sizes, reaches = [], {name: [] for name in scene["actors"]}
        for _ in range(seconds * 10):
            stage.step(6)
            frame, camera = stage.frame(), stage.request("preview", {"size": [side // 10 for side in pixels]})["camera"]
            centre, size = camera["centre"], camera["size"]
            sizes.append(size)
            for name, actor in frame["actors"].items():
                reaches[name].append(2 * np.abs((np.array([*actor["joints"].values()]) - centre) / size).max(axis=0))
        return np.array(sizes), {name: np.array(own) for name, own in reaches.items()}

    with Shell(tmp_path_factory.mktemp("stage")) as shell, up(shell, "--clock=manual") as stage:
        yield film


@pytest.mark.long
@pytest.mark.parametrize("size", [[640, 360], [360, 640]])
def test_it_keeps_a_runner_well_in_the_picture_down_a_drop_up_a_ladder_and_over_an_edge(film, size):
    roofs = [
        {"block": {"at": [x, -9], "size": [width, 9 + y]}} for x, width, y in ((-9, 15, 2.4), (7.6, 8.4, 0), (16, 4, 3))
    ]
    actors = {"ann": {"at": [0, 2.4], "do": [{"run_to": {"target": [19.75, 3], "speed": 4.8}}, "hang"]}}
    props = {"ladder": {"type": "ladder", "at": [15.7, 0], "size": 3.7}}
    _, reaches = film({"size": size, "terrain": roofs, "actors": actors, "props": props}, 15)
    assert reaches["ann"][:, 1].max() < 0.85


@pytest.mark.long
def test_it_lets_go_of_those_who_are_knocked_out(film):
    gang = {name: {"at": x, "stay_down": True} for name, x in (("bob", 2), ("cy", -2))}
    fight = {"fight": {"target": list(gang), "duration": 6, "winner": "ann"}}
    sizes, reaches = film({"actors": {"ann": {"at": 0, "do": [fight, {"wait": 4}, "wave"]}, **gang}}, 12)
    assert reaches["ann"].max() < 0.9
    assert (sizes[:60, 1].max() < 5, sizes[-1, 1]) == (True, pytest.approx(2.25 * 1.8, rel=0.03))
