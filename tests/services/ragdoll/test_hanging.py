import numpy as np
import pytest

ROUND_TRIP = ["animated", "ragdoll", "recovering", "animated"]
BAY_M = 40
CHILD, HEAVY = {"figure": "child", "height": 1.2}, {"figure": "heavy", "height": 2.0}

# Each has a ledge at (0, 0), with its top to the left.
CLIFF = [{"ground": [[-8, 0], [0, 0], [0, -5], [20, -5]]}]
SHELF = [{"block": {"at": [-3, -0.2], "size": [3, 0.2]}}, {"ground": [[-8, -5], [20, -5]]}]
LOW_WALL = [{"ground": [[-8, 0], [0, 0], [0, -1.5], [20, -1.5]]}]


def shoved(push, at=-0.3, **actor):
    return {"at": [at, 0], "do": [{"wait": 0.1}, {"stumble": [push, 0]}], **actor}


CATCHERS = {
    "forward": (CLIFF, shoved(2.4)),
    "backward": (CLIFF, shoved(2.4, facing="left")),
    "sideways": (CLIFF, shoved(2.4, facing="forward")),
    "child": (CLIFF, {"at": [0.35, 0.5], **CHILD}),
    "heavy": (CLIFF, shoved(2.4, facing="left", **HEAVY)),
    "shelf": (SHELF, shoved(2.4, facing="left")),
    "dropped": (CLIFF, {"at": [0.5, 1.5], "facing": "left"}),
    "trips": (CLIFF, {"at": [-0.5, 0], "do": [{"wait": 0.1}, "trip"]}),
}
OTHERS = {
    "limp": (CLIFF, {"at": [-0.3, 0], "do": {"ragdoll": [2, 0]}}),
    "flung": (CLIFF, shoved(7)),
    "low": (LOW_WALL, shoved(2.4)),
    "far": (CLIFF, {"at": [1.6, 1.5], "facing": "left"}),
    "stays": (CLIFF, shoved(2.4, stay_down=True)),
    "lets_go": (CLIFF, {"at": [0.5, 1.5], "facing": "left"}),
}


def scene(cases):
    terrain, actors = [], {}
    for index, (name, (pieces, actor)) in enumerate(cases.items()):
        x = BAY_M * index
        actors[name] = actor | {"at": [x + actor["at"][0], actor["at"][1]]}
        for piece in pieces:
            if block := piece.get("block"):
                terrain.append({"block": block | {"at": [x + block["at"][0], block["at"][1]]}})
            else:
                terrain.append({"ground": [[x + across, y] for across, y in piece["ground"]]})
    lets_go = {"when": {"time": 1.5}, "do": {"lets_go": "ragdoll"}}
    return {"terrain": terrain, "actors": actors, "rules": [lets_go] * ("lets_go" in cases)}


@pytest.fixture(scope="module")
def take(play):
    return play(scene(CATCHERS | OTHERS))


def corner_of(name):
    return np.array([BAY_M * list(CATCHERS | OTHERS).index(name), 0])


def test_nobody_has_a_fault(take):
    assert take.faults == []


@pytest.mark.parametrize("name", CATCHERS)
def test_it_catches_the_ledge_hangs_by_its_hands_and_ends_standing_on_top(take, name):
    actor, corner, (caught,) = take[name], corner_of(name), take.ticks("caught", actor=name)
    hanging = slice(caught + 6, caught + 75)
    assert actor.spells("state") == ROUND_TRIP
    for side in ("left", "right"):
        assert np.linalg.norm(getattr(actor, f"{side}_wrist")[hanging] - corner, axis=1).max() < 0.02
        assert np.abs(getattr(actor, f"{side}_hand")[hanging, 1]).max() < 0.02
    assert actor.hip[hanging, 1].min() < -0.45 * actor.height[0]
    assert (actor.motion[-1], actor.root[-1, 1], actor.yaw[-1]) == ("standing", 0, actor.yaw[0])
    assert -1 < actor.root[-1, 0] - corner[0] < 0


def test_with_no_wall_to_stop_it_it_swings_under_the_ledge_and_back(take):
    (caught,) = take.ticks("caught", actor="shelf")
    across = take["shelf"].hip[caught : caught + 75, 0] - corner_of("shelf")[0]
    assert across.min() < 0 < 0.1 < across[across.argmin() :].max()


@pytest.mark.parametrize("name", OTHERS)
def test_one_who_is_limp_or_out_of_reach_or_could_land_instead_ends_below(take, name):
    assert len(take.events("caught", actor=name)) == (name == "lets_go")
    assert take[name].root[-1, 1] < -1
    assert take[name].state[-1] == ("ragdoll" if name == "stays" else "animated")
