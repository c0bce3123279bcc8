"""Styles, loads and steps, on a whole stack."""

import numpy as np
import pytest

from stickstage.library import catalog
from stickstage.protocol.errors import InputError

STYLES = catalog.names("styles")
STAIRS = [{"ground": [[-3, 0], [9, 0]]}, {"stairs": {"from": [0.6, 0], "to": [1.5, 0.51], "steps": 3}}]
STAIRS += [{"ground": [[1.5, 0.51], [2, 0.51], [3, 0.01]]}]


def in_lanes(cast, **scene):
    """Each actor has a depth to itself, so that none has to avoid another."""
    return {
        "actors": {name: {"at": 0, "depth": 3 * row, **own} for row, (name, own) in enumerate(cast.items())},
        **scene,
    }


def going(style, target, action="walk_to", **arguments):
    return {action: {"target": target, "style": style, **arguments}}


def speed(track):
    return np.abs(np.diff(track.root[60:180, 0])).mean() * 60


def test_every_style_crosses_stairs_and_a_slope_and_is_named_while_it_lasts(play):
    take = play(in_lanes({name: {"do": going(name, 3.2, speed=0.9)} for name in STYLES}, terrain=STAIRS))
    assert (take.faults, take.warnings) == ([], [])
    for name in STYLES:
        assert take[name].spells("style")[-2:] == [name, None]
        assert take[name].root[-1, 0] == pytest.approx(3.2, abs=0.02)
        assert take[name].yaw[-1] == (-90 if name == "backward" else 90)


@pytest.mark.long
@pytest.mark.parametrize(("height", "figure"), [(1.1, "child"), (1.8, "suit"), (2.6, "heavy")])
@pytest.mark.parametrize("degrees", [0, 15, 38])
def test_every_style_goes_up_and_down_a_hill_on_any_body(play, height, figure, degrees):
    top, body = 1.8 * np.tan(np.radians(degrees)), {"height": height, "figure": figure}
    cast = {f"{name}{at}": {"at": at, "do": going(name, 3.6 - at), **body} for name in STYLES for at in (0, 3.6)}
    take = play(in_lanes(cast, terrain=[{"ground": [[-9, 0], [0.8, 0], [2.6, top], [12, top]]}]))
    assert (take.faults, take.warnings) == ([], [])


def test_styles_moods_and_loads_set_the_usual_speed_and_the_traces_names(play, tmp_path):
    (tmp_path / "plod.yaml").write_text("like: march\nspeed: 0.5")
    walk, own = {"walk_to": 9}, str(tmp_path / "plod.yaml")
    cast = {
        "named": {"do": going("Plod", 9)},
        "filed": {"do": going(own, 9)},
        "skips": {"do": going("skip", 9)},
        "hobbles": {"do": going("limp", 9, "run_to")},
        "runs": {"do": going("tired", 12, "run_to")},
        "strolls": {"do": {"wander": {"between": [0, 2], "style": "old"}}},
        "sad": {"do": [{"feel": "sad"}, walk]},
        "scared": {"do": [{"feel": "scared"}, walk]},
        "stoops": {"do": {"together": [walk, {"sneak": 4}]}},
        "porter": {"do": walk},
        "told": {"do": {"walk_to": {"target": 9, "speed": 1.2}}},
        "waiter": {"do": walk},
    }
    props = {
        f"{name}s": {"type": kind, "held_by": name}
        for name, kind in [("porter", "box"), ("told", "box"), ("waiter", "cup")]
    }
    take = play(in_lanes(cast, props=props, styles={"plod": own}, duration=3))
    assert (take.faults, take.warnings) == ([], [])
    assert {name: take[name].style[-1] for name in cast} == {
        **{"named": "plod", "filed": own, "skips": "skip", "hobbles": "limp", "runs": "tired", "strolls": "old"},
        **{"sad": None, "scared": "crouched", "stoops": "crouched", "porter": "laden", "told": "laden", "waiter": None},
    }
    assert [take[name].motion[-1] for name in ("skips", "hobbles", "runs")] == ["running", "walking", "running"]
    speeds = [speed(take[name]) for name in ("named", "filed", "sad", "porter", "told", "waiter")]
    assert speeds == pytest.approx([0.6, 0.6, 0.84, 0.88, 1.2, 1.18], rel=0.05)


def test_a_wrong_style_is_refused_where_it_is_named(play):
    with pytest.raises(InputError, match=r'actors\.ann\.do.*unknown style "snaek"; did you mean "sneak"'):
        play({"actors": {"ann": {"do": going("snaek", 1)}}})


def test_steps_and_short_walks_keep_the_yaw(play):
    trips = {
        "back": (90, "step", (-0.4, 0)),
        "retreats": (90, {"step": {"direction": "back", "distance": 1.5}}, (-1.5, 0)),
        "advances": (-90, {"step": {"direction": "forward", "distance": 1}}, (-1, 0)),
        "sidles": (0, {"step": {"direction": "left", "distance": 1.1}}, (1.1, 0)),
        "comes_near": (90, {"step": "right"}, (0, -0.4)),
        "slants": (45, {"step": {"direction": 135, "distance": 0.8, "style": "tiptoe"}}, (0, 0.8)),
        "adjusts": (90, {"walk_to": -0.3}, (-0.3, 0)),
    }
    take = play(in_lanes({name: {"yaw": yaw, "do": action} for name, (yaw, action, _) in trips.items()}))
    assert (take.faults, take.warnings) == ([], [])
    for name, (yaw, _, moved) in trips.items():
        track = take[name]
        assert (track.root[-1, 0], track.depth[-1] - track.depth[0]) == pytest.approx(moved, abs=0.02)
        assert np.abs(track.yaw - yaw).max() < 1


def test_a_step_does_not_go_over_an_edge(play):
    take = play({"terrain": [{"ground": [[-0.2, 0], [3, 0]]}], "actors": {"ann": {"at": 0, "do": "step"}}})
    assert [event["reason"] for event in take.events("action_failed")] == ["unreachable"]


@pytest.mark.parametrize("name", ["step", "turn", "hands", "fight", "open"])
def test_a_scenes_own_gesture_keeps_a_name_that_an_action_has_taken_since(play, name):
    take = play({"gestures": {name: "wave"}, "actors": {"ann": {"at": 0, "do": {name: {"duration": 0.5}}}}})
    assert take.story("ann") == [f"{name} started", f"{name} done"]
    assert np.ptp(take["ann"].root[:, 0]) == 0
