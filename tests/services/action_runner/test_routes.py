import pytest
from terrains import read_terrain

from stickstage.formats.scene.reading import read_scene
from stickstage.kinematics.terrain import Terrain
from stickstage.services.action_runner.routes import nav_graph
from stickstage.services.action_runner.routes.nav_graph import NavGraph
from stickstage.services.action_runner.routes.sizes import Size


def ground(*points):
    return {"ground": [list(point) for point in points]}


def block(x, y, width, height):
    return {"block": {"at": [x, y], "size": [width, height]}}


FLAT = ground((-5, 0), (15, 0))


def route(pieces, x=10, y=None, height=1.8, start=(0, 0)):
    return NavGraph(Terrain(read_terrain(pieces)), Size.of_person(height)).route(start, x, y)


@pytest.mark.parametrize(
    ("pieces", "leaps"),
    [
        pytest.param([FLAT], 0, id="flat"),
        pytest.param([FLAT, block(3, 0, 2, 0.35)], 0, id="a step of 0.2 H"),
        pytest.param([FLAT, block(3, 0, 2, 0.5)], 2, id="a higher one"),
        pytest.param([FLAT, block(3, 0, 2, 1.6)], None, id="a wall"),
        pytest.param([FLAT, block(3, 0, 0.05, 3)], None, id="a thin wall"),
        pytest.param([FLAT, block(2, 0, 1.5, 1), block(3.5, 0, 2, 2)], 3, id="a wall with a way up"),
        pytest.param([ground((-5, 0), (2, 0), (6, 3.3), (15, 3.3))], 0, id="39.5 degrees"),
        pytest.param([ground((-5, 0), (2, 0), (6, 4), (15, 4))], None, id="45 degrees"),
        pytest.param([ground((-5, 0), (2, 0)), ground((2.2, 0), (15, 0))], 0, id="a crack"),
        pytest.param([ground((-5, 0), (2, 0)), ground((4, 0), (15, 0))], 1, id="a gap"),
        pytest.param([ground((-5, 0), (2, 0)), ground((6, 0), (15, 0))], None, id="a chasm"),
        pytest.param([ground((-5, 0), (2, 0), (2, -3), (15, -3))], 1, id="a drop"),
        pytest.param([ground((-5, 0), (2, 0), (2, -6), (15, -6))], None, id="a cliff"),
        pytest.param([FLAT, block(3, 1.9, 2, 3)], 0, id="an overhang"),
        pytest.param([FLAT, block(3, 1.5, 2, 3)], 0, id="one to duck under"),
        pytest.param([FLAT, block(3, 1.4, 2, 3)], None, id="too low an overhang"),
        pytest.param([ground((-5, 0), (0, 0), (15, 3)), block(4, 0, 3, 1.1)], 0, id="a slope through a block"),
    ],
)
def test_how_many_leaps_a_way_needs(pieces, leaps):
    found = route(pieces)
    assert (found and len(found.leaps)) == leaps


def test_what_stops_one_actor_is_no_obstacle_to_one_of_another_size():
    assert route([FLAT, block(3, 1.3, 2, 3)], height=1.2).leaps == ()
    assert route([FLAT, block(3, 0, 2, 1.6)], height=2.6) is not None


def test_x_alone_means_the_nearest_level_and_a_point_means_its_own():
    pieces = [FLAT, block(2, 0, 1.5, 1), block(4.5, 1.9, 8, 0.2)]
    assert route(pieces, start=(14, 0)).end == (10, 0)
    assert route(pieces, y=2.1).end == (10, 2.1)


def among_boxes(places):
    props = {f"p{index}": {"type": "box", "solid": True, "size": 0.5, "at": at} for index, at in enumerate(places)}
    return NavGraph(Terrain(read_scene({"props": props}).terrain), Size.of_person(1.8))


@pytest.mark.parametrize(
    ("places", "leaps"),
    [
        pytest.param([2 + index / 500 for index in range(5000)], 2, id="overlapping"),
        pytest.param([[3 + index / 9999, 2 + index] for index in range(5000)], 0, id="shelves overhead"),
    ],
)
def test_a_route_among_as_many_solid_props_as_a_scene_may_have(places, leaps):
    assert len(among_boxes(places).route((0, 0), 15, None, agile=True).leaps) == leaps


def test_a_row_of_props_costs_a_few_trials_each_and_none_when_planned_again(monkeypatch):
    trials, leaps_between = [], nav_graph.leaps_between
    monkeypatch.setattr(nav_graph, "leaps_between", lambda *pair: trials.append(pair) or leaps_between(*pair))
    row = among_boxes([4 + 8 * index for index in range(60)])
    whole, planned = row.route((0, 0), 490, None), len(trials)
    assert len(whole.leaps) == 120
    assert planned < 4 * 60
    assert row.route(whole.leaps[9].end, 490, None).leaps == whole.leaps[10:]
    assert len(trials) == planned


def test_a_jump_lands_on_its_target_or_fails_without_leaving_the_ground(play):
    lands = {"level": (2, [2, 0]), "overhead": ([1, 1.5], [1, 0]), "table": ("table", [-1.5, 0.75])}
    fails = {"air": [0, 4], "far": 4, "wall": [3.2, 1], "top": 3.2, "perched": "bob", "floating": "balloon"}
    targets = fails | {name: target for name, (target, _) in lands.items()}
    props = {"table": {"type": "table", "at": -1.5, "solid": True}, "balloon": {"type": "balloon", "at": [1, 3]}}
    actors = {f"to_{name}": {"at": 0, "do": {"jump": {"target": target}}} for name, target in targets.items()}
    take = play({"terrain": [FLAT, block(3, 0, 0.5, 3)], "actors": actors | {"bob": {"at": 3.2}}, "props": props})
    failed = {event["actor"] for event in take.events("action_failed", reason="unreachable")}
    assert failed == {f"to_{name}" for name in fails}
    assert all(take[name].spells("motion") == ["standing"] for name in failed)
    for name, (_, end) in lands.items():
        assert take[f"to_{name}"].root[-1] == pytest.approx(end, abs=0.02)


def test_an_unreachable_target_is_a_warning_and_the_queue_goes_on(play):
    take = play(
        {"terrain": [FLAT, block(3, 0, 1, 4)], "actors": {"ann": {"at": 0, "do": [{"walk_to": 9}, {"walk_to": 3}]}}}
    )
    assert take.events("action_failed")[0]["reason"] == "unreachable"
    assert take.warnings == [
        "scene: actors.ann.do[0]: ann's walk_to failed as unreachable: there is no way from x = 0.00 to x = 9.00;"
        " the ledge at x = 3.00 is 4.00 m up, which is too high: it climbs 2.34 m without a ladder"
    ]
    assert (take.faults, take["ann"].root[-1, 0]) == ([], pytest.approx(2.8, abs=0.02))


def test_after_a_fall_off_its_way_a_walk_plans_again(play):
    terrain = [ground((-9, -1), (0, -1), (0, 0), (9, 0))]
    shove = {"when": {"time": 0.5}, "do": {"ann": {"ragdoll": [-5, 2]}}}
    take = play({"terrain": terrain, "actors": {"ann": {"at": 0.5, "do": {"walk_to": 3}}}, "rules": [shove]})
    assert "airborne" in take["ann"].spells("motion")
    assert (take.faults, take["ann"].root[-1].tolist()) == ([], pytest.approx([3, 0], abs=0.02))
