"""Stepping round furniture and people. Most cases share one scene, each on its own part of the stage."""

import numpy as np
import pytest

from stickstage.formats.scene.reading import read_scene
from stickstage.protocol.errors import InputError
from stickstage.services.action_runner.actions.registry import offers

APART_M = 40
SWAY_M = 0.08  # of a standing hip from its root
OFFICE = {"desk": {"type": "desk", "at": 1}, "chair": {"type": "office_chair", "at": 2, "facing": "left"}}
DESK = (0.65, 0.35)  # half its width and its depth
GAP = [{"ground": [[-9, 0], [1.7, 0]]}, {"ground": [[2.9, 0], [9, 0]]}]


def goes(start, end, action="walk_to", **keys):
    return {"at": start, "facing": "left" if end < start else "right", "do": {action: {"target": end} | keys}}


def past(**prop):
    return {"ann": goes(-2, 2)}, {"it": {"at": 0} | prop}


CASES = {
    "head on": ({"ann": goes(-3, 3), "bob": goes(3, -3)}, {}),
    "runners": ({"ann": goes(-6, 6, "run_to"), "bob": goes(6, -6, "run_to")}, {}),
    "overtaking": ({"ann": goes(-4, 4, speed=1.7), "bob": goes(-2.5, 2, speed=0.7)}, {}),
    "child": ({"ann": goes(-3, 3) | {"height": 2.6}, "bob": goes(2, -2) | {"height": 0.9}}, {}),
    "speaker": ({"ann": goes(-3, 3), "bob": {"at": 0, "depth": 0.05, "do": {"speak": "La la la. " * 6}}}, {}),
    "fallen": ({"ann": goes(-3, 3), "bob": {"at": 0, "dead": True}}, {}),
    "seated": ({"ann": goes(-2, 4), "bob": {"at": 2, "posture": {"sit": {"on": "chair"}}}}, OFFICE),
    "desk": past(type="desk"),
    "own footprint": past(type="door", footprint=0.7),
    "loose": past(type="desk", loose=True),
    "hidden": past(type="desk", hidden=True),
    "door": past(type="door"),
    "no footprint": past(type="desk", footprint=0),
    "further back": past(type="desk", depth=0.6),
    "on the wall": past(type="shelf", at=[0, 1]),
    "abreast": ({"ann": goes(-2, 2), "bob": goes(-2, 2) | {"depth": 0.5}}, {}),
    "leaves in time": ({"ann": goes(-3, 2), "bob": {"at": 2, "do": [{"wait": 1}, {"walk_to": 5}]}}, {}),
    "taken": ({"ann": goes(-2, 2), "bob": {"at": 2}}, {}),
    "close": ({"ann": goes(-2, 1.6), "bob": {"at": 2}}, {}),
    "in the desk": ({"ann": goes(-2, 1)}, OFFICE),
    "out of the desk": ({"ann": goes(0.8, 4)}, {"desk": OFFICE["desk"]}),
    "one place": ({f"p{n}": goes(x, 0) for n, x in enumerate((-4, -3.2, -2.4, 2.4, 3.2, 4))}, {}),
    "one person": ({f"p{n}": {"at": -3 - n, "do": {"walk_to": "bob"}} for n in range(3)} | {"bob": {"at": 0}}, {}),
    "heap": ({f"p{n}": goes(0, 3) for n in range(3)}, {}),
    "sitting down": ({"ann": {"at": -1, "do": {"sit": "chair"}}}, OFFICE),
    **{
        f"cup at {x}": (
            {"ann": {"at": -2.5, "do": {"pick_up": "cup"}}},
            {"desk": {"type": "desk", "at": 0, "size": [width, 0.75]}, "cup": {"type": "cup", "on": "desk", "at": x}},
        )
        for x, width in ((0, 1.3), (0.5, 1.3), (0.1, 2.6))
    },
}
ORIGINS = {case: APART_M * number for number, case in enumerate(CASES)}


def moved(tree, case, names, key=None):
    """A part of a case, with its names and its values of x made that case's own."""
    if isinstance(tree, dict):
        return {own: moved(value, case, names, own) for own, value in tree.items()}
    if isinstance(tree, list) and key == "at":
        return [tree[0] + ORIGINS[case], tree[1]]
    if isinstance(tree, list):
        return [moved(item, case, names) for item in tree]
    if isinstance(tree, str):
        return f"{case} {tree}" if tree in names and key != "type" else tree
    return tree + ORIGINS[case] if key in ("at", "target", "walk_to") else tree


def hips(take):
    """Each actor's x and depth at each tick, by name."""
    names = take.frames[0]["actors"]
    return {
        name: np.array([frame["actors"][name]["body"]["hip"] for frame in take.frames])[:, ::2] * (1, -1)
        for name in names
    }


def nearest(paths):
    """The least distance between two of these paths, at each tick."""
    paths = np.array(list(paths))
    first, second = np.triu_indices(len(paths), 1)
    return np.linalg.norm(paths[first] - paths[second], axis=-1).min(axis=0)


def is_in_desk(path, x):
    return (np.abs(path - (x, 0)) < DESK).all(axis=-1)


@pytest.fixture(scope="module")
def take(play):
    scene = {"actors": {}, "props": {}}
    for case, (actors, props) in CASES.items():
        for part, own in (("actors", actors), ("props", props)):
            scene[part] |= {f"{case} {name}": moved(keys, case, actors | props) for name, keys in own.items()}
    return play(scene)


@pytest.fixture(scope="module")
def paths(take):
    """By case and by actor."""
    every = hips(take)
    return {case: {name: every[f"{case} {name}"] - (ORIGINS[case], 0) for name in CASES[case][0]} for case in CASES}


def test_everyone_gets_there(take):
    assert take.warnings == []


@pytest.mark.parametrize("case", ["head on", "runners", "overtaking", "child", "speaker", "fallen", "seated"])
def test_one_passes_another_in_a_single_gentle_bend_and_comes_back(paths, case):
    ann = paths[case]["ann"]
    assert nearest(paths[case].values()).min() > 0.45
    assert ann[-1] == pytest.approx([CASES[case][0]["ann"]["do"].copy().popitem()[1]["target"], 0], abs=SWAY_M)
    assert np.abs(np.diff(ann[::30, 1])).sum() < 2 * np.abs(ann[:, 1]).max() + 0.3 < 2.5


def test_two_who_meet_head_on_each_keep_left_well_before_they_meet(paths):
    ann, bob = paths["head on"].values()
    two_metres_apart = np.argmax(bob[:, 0] - ann[:, 0] < 2)
    assert ann[two_metres_apart, 1] > 0.04
    assert bob[two_metres_apart, 1] < -0.04


@pytest.mark.parametrize(("case", "side"), [("speaker", 1), ("seated", 1), ("desk", -1), ("own footprint", -1)])
def test_one_passes_behind_people_and_before_furniture(paths, case, side):
    ann = paths[case]["ann"]
    assert side * ann[np.argmax(ann[:, 0] > (1.5 if case == "seated" else 0)), 1] > 0.45


@pytest.mark.parametrize(
    "case", ["loose", "hidden", "door", "no footprint", "further back", "on the wall", "abreast", "close"]
)
def test_what_is_not_in_the_way_is_not_avoided(take, case):
    assert max(abs(frame["actors"][f"{case} ann"]["depth"]) for frame in take.frames) < 1e-6


def test_a_walk_ends_beside_its_place_only_if_that_is_taken(paths):
    assert paths["leaves in time"]["ann"][-1] == pytest.approx([2, 0], abs=SWAY_M)
    assert paths["close"]["ann"][-1] == pytest.approx([1.6, 0], abs=SWAY_M)
    assert paths["taken"]["ann"][-1] == pytest.approx([2, 0.63], abs=SWAY_M)
    assert paths["in the desk"]["ann"][-1] == pytest.approx([1, -0.7], abs=0.12)


@pytest.mark.parametrize(("case", "x", "within"), [("one place", 0, 1.3), ("one person", 0, 2), ("heap", 3, 0.8)])
def test_a_group_gathers_round(paths, case, x, within):
    gaps = nearest(paths[case].values())
    assert gaps[-1] > 0.45
    assert gaps[0 if case != "heap" else 180 :].min() > 0.3
    assert max(np.hypot(*(path[-1] - (x, 0))) for path in paths[case].values()) < within


def test_nobody_goes_through_a_desk_to_sit_at_it_or_to_take_something_off_it(take, paths):
    assert len(take.events("picked_up")) == 3
    for case, x in (("desk", 0), ("seated", 1), ("cup at 0", 0), ("cup at 0.5", 0)):
        assert not is_in_desk(paths[case]["ann"], x).any(), case
    sitter = paths["sitting down"]["ann"]
    assert not is_in_desk(sitter, 1)[sitter[:, 0] < 1.5].any()
    assert [paths[f"cup at {x}"]["ann"][-1, 1] > 0.3 for x in (0, 0.5, 0.1)] == [False, False, True]


def test_one_who_starts_in_a_desk_leaves_it_sideways(paths):
    ann = paths["out of the desk"]["ann"]
    assert ann[is_in_desk(ann, 1), 0].max() < 1.2


def test_leapers_keep_clear_and_a_target_is_followed_over_a_gap(play):
    cast = {"east": goes(-1, 5), "west": goes(6, -2), "idle": {"at": 3.3}}
    cast |= {"ann": {"at": -3, "do": {"push": "bob"}}, "bob": goes(0, 4.5) | {"height": 1.1}}
    cast |= {"cy": {"at": 0, "do": {"handshake": "brink"}}, "brink": {"at": 3.1}}
    cast |= {"di": {"at": -2, "do": {"walk_to": "ed"}}, "ed": goes(0.5, 6)}
    depths = {"ann": 4, "bob": 4, "cy": 8, "brink": 8, "di": 12, "ed": 12}
    take = play({"terrain": GAP, "actors": {name: own | {"depth": depths.get(name, 0)} for name, own in cast.items()}})
    assert take.warnings == []
    assert take.events("collided", actor="bob", action="push")
    assert nearest(path for name, path in hips(take).items() if name not in ("ann", "bob")).min() > 0.35


def test_a_walker_who_is_walled_in_pushes_through_unless_all_are_solid(play):
    cast = {}
    for x, solid in ((0, False), (20, True)):
        ring = [(x + 0.7 * np.cos(angle), 0.7 * np.sin(angle)) for angle in np.arange(7) * 2 * np.pi / 7]
        cast |= {
            f"ring{x}_{n}": {"at": float(at), "depth": float(depth), "solid": solid}
            for n, (at, depth) in enumerate(ring)
        }
        cast[f"ann{x}"] = goes(x, x + 2) | {"solid": solid}
    take = play({"actors": cast})
    assert [event["actor"] for event in take.events("arrived")] == ["ann0"]
    assert len(take.warnings) == 1
    assert "both are solid" in take.warnings[0]


@pytest.mark.rotating
@pytest.mark.parametrize("seed", [1, *(pytest.param(seed, marks=pytest.mark.long) for seed in range(2, 26))])
def test_twenty_wanderers_spread_out_and_keep_clear_of_each_other_and_of_a_desk(play, seed):
    stroll = {"between": [-6, 6], "duration": 10 if seed == 1 else 30, "depth": [None, None, [0, 1], [-1, 2]][seed % 4]}
    heights = np.random.default_rng(seed).uniform(1.1, 2.2, 20).tolist()
    starts = [side * (0.9 + 0.56 * n) for n in range(10) for side in (-1, 1)]
    cast = {f"p{n}": {"at": starts[n], "height": heights[n], "do": {"wander": stroll}} for n in range(20)}
    take = play({"seed": seed, "actors": cast, "props": {"desk": {"type": "desk", "at": 0}}})
    paths = np.array(list(hips(take).values()))
    assert take.warnings == []
    assert nearest(paths).min() > 0.3
    assert not is_in_desk(paths, 0).any()
    assert (paths[:, -1].std(axis=0) > (2.5, 0.4)).all()
    assert np.median(np.linalg.norm(np.diff(paths[:, ::60], axis=1), axis=-1).sum(axis=1)) > 0.25 * stroll["duration"]


def test_the_floor_has_room_only_where_a_walk_may_pass_something():
    def depths(do, **props):
        cast = {"ann": {"at": 0, "do": do}, "bob": {"at": 3}}
        return read_scene({"actors": cast, "props": props}, offers=offers()).settings.depths

    assert depths({"walk_to": 2}) == depths({"walk_to": "bob"}) == (0, 0)
    assert depths({"walk_to": 4}) == depths({"walk_to": 2}, desk=OFFICE["desk"]) == (-0.5, 0.5)


def test_a_footprint_goes_with_a_props_size_and_can_be_drawn_in_ones_own():
    def base(footprint="", **keys):
        svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="10 0 100 50" data-footprint="{footprint}"/>'
        return read_scene({"props": {"it": keys}}, {"own.svg": svg.encode()}).props["it"].base

    assert base(type="desk", size=2.6) == pytest.approx((-1.3, 1.3, 1.4))
    assert base(type="desk", size=[2.6, 0.75]) == pytest.approx((-1.3, 1.3, 0.7))
    assert base("10, 60, 30", type="own.svg", size=2) == pytest.approx((-1, 0, 0.6))
    assert base(type="own.svg") is None
    with pytest.raises(InputError, match=r"own\.svg: data-footprint must be"):
        base("wide", type="own.svg")
