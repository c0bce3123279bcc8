"""Props that are tilted, attached, grouped and animated, measured in the trace."""

import numpy as np
import pytest

from stickstage.protocol.errors import InputError

ANN = {"ann": {"at": -3}}


def series(take, prop, key, otherwise=None):
    return np.array([frame["props"][prop].get(key, otherwise) for frame in take.frames])


def joint(take, actor, name):
    return np.array([frame["actors"][actor]["body"][name][:2] for frame in take.frames])


def test_each_property_gets_to_its_value_in_its_own_time_and_a_prop_grows_from_its_underside(play):
    parts = [
        {"animate": {"at": [2, 1], "duration": 1, "ease": "linear"}},
        {"animate": {"size": 1.5, "angle": 400, "duration": 2}},
        {"animate": {"opacity": 0.25, "color": "red", "duration": 0.5}},
    ]
    take = play({"props": {"crate": {"type": "box"}}, "script": [{"crate": {"together": parts}}]})
    sizes = series(take, "crate", "size", [0.5, 0.5])
    underside = take.prop("crate") - sizes * (0, 0.5)
    assert underside[:61] == pytest.approx(np.linspace((0, 0), (2, 1), 61), abs=1e-6)
    assert sizes[[60, 120]] == pytest.approx(np.array([(1, 1), (1.5, 1.5)]))
    assert series(take, "crate", "opacity", 1)[[15, 30]] == pytest.approx([0.625, 0.25])
    last = {"at": [2, 1.75], "angle": 400, "depth": 0, "size": [1.5, 1.5], "opacity": 0.25, "color": [1, 0, 0, 1]}
    assert take.frames[-1]["props"]["crate"] == last


def test_eases_have_their_shapes_and_an_arc_bows_upwards_whichever_way_it_goes(play):
    eases = ("in", "out", "overshoot", "anticipate", "bounce", "elastic")
    beat = {ease: {"animate": {"at": 1, "duration": 1, "ease": ease}} for ease in eases}
    beat |= {name: {"animate": {"at": x, "duration": 1, "arc": 0.5}} for name, x in (("left", -2), ("right", 2))}
    take = play({"props": {name: {"type": "ball"} for name in beat}, "script": [beat]})
    x = {ease: take.prop(ease)[:61, 0] for ease in eases}
    assert {own[-1] for own in x.values()} == {1}
    assert x["in"][30] < 0.2 < 0.8 < x["out"][30]
    assert (x["overshoot"].max(), x["anticipate"].min()) == pytest.approx((1.1, -0.1), abs=0.01)
    assert x["bounce"].max() <= 1 < x["elastic"].max()
    assert (np.diff(x["bounce"]) < 0).any()
    assert [take.prop(name)[30, 1] for name in ("left", "right")] == pytest.approx([0.65, 0.65])


def test_an_interrupted_animation_stays_where_it_got_to_and_goes_on_from_there(play):
    change = {"at": 4, "size": 2.5, "angle": 80, "opacity": 0.2, "duration": 2, "ease": "linear"}
    rule = {"when": {"time": 0.5}, "do": {"crate": {"wait": 1}}}
    take = play({"props": {"crate": {"type": "box"}}, "script": [{"crate": {"animate": change}}], "rules": [rule]})
    held = {"at": [1, 0.5], "angle": 20, "depth": 0, "size": [1, 1], "opacity": 0.8}
    assert [take.frames[tick]["props"]["crate"] for tick in (30, 60, 90)] == [held] * 3
    assert take.frames[180]["props"]["crate"] == held | {
        "at": [4, 1.25],
        "angle": 80,
        "size": [2.5] * 2,
        "opacity": 0.2,
    }


def test_hands_seats_physics_and_feet_all_meet_a_prop_at_its_new_size(play):
    props = {
        "ball": {"type": "ball", "at": -8, "loose": True},
        "stool": {"type": "box", "at": -2, "size": 0.2},
        "bat": {"type": "bat", "held_by": "cy"},
        "twin": {"type": "bat", "held_by": "di", "size": 1.4},
        "lift": {"type": "box", "at": 12, "size": 1, "solid": True},
        "cup": {"type": "cup", "on": "lift"},
    }
    actors = {"ann": {"at": -3}, "cy": {"at": 3}, "di": {"at": 6}, "ed": {"at": [11.8, 1]}}
    sizes = {"ball": 1, "stool": 0.5, "bat": 1.4, "lift": [1.5, 2]}
    script = [{name: {"animate": {"size": size}} for name, size in sizes.items()}, {"ann": {"sit": "stool"}}]
    take = play({"actors": actors, "props": props, "script": script})
    assert take.prop("ball")[-1] == pytest.approx((-8, 0.5), abs=0.01)
    assert joint(take, "ann", "hip")[-1, 1] == pytest.approx(0.55, abs=0.05)
    reaches = [
        take.prop(prop)[-1] - joint(take, who, "right_wrist")[-1] for prop, who in (("bat", "cy"), ("twin", "di"))
    ]
    assert reaches[0] == pytest.approx(reaches[1], abs=0.03)
    assert take.frames[-1]["actors"]["ed"]["root"] == pytest.approx([11.8, 2], abs=1e-3)
    assert take.prop("cup")[-1, 1] - take.prop("cup")[0, 1] == pytest.approx(1)
    terrain = next(frame["terrain"] for frame in reversed(take.frames) if "terrain" in frame)
    assert np.array(terrain[-1][:2]) == pytest.approx(np.array([(11.25, 2), (12.75, 2)]))


def test_a_solid_prop_does_not_grow_into_somebody(play):
    wall = {"type": "box", "at": -1.5, "size": 1, "solid": True}
    take = play({"actors": ANN, "props": {"wall": wall}, "script": [{"wall": {"animate": {"size": [5, 1]}}}]})
    assert take.events("action_failed", reason="blocked")
    assert take.frames[-1]["props"]["wall"]["size"][0] < 3


def test_what_is_attached_follows_any_skeleton_and_any_prop_until_it_is_moved(play):
    props = {
        "hat": {"type": "cone", "size": 0.3, "attach": {"to": "ann", "joint": "head", "offset": [0, 0.2]}},
        "tag": {"type": "text", "text": "Rex", "attach": {"to": "rex.head", "offset": [0, 0.5]}},
        "flag": {"type": "heart", "attach": {"to": "crate", "offset": [1, 0]}},
        "crate": {"type": "box", "at": 5},
    }
    script = [
        {"ann": "bow", "rex": {"walk_to": 2}, "crate": {"animate": {"angle": 90, "opacity": 0.5}}},
        {"crate": "hide", "hat": {"animate": {"at": [0, 3]}}},
    ]
    take = play({"actors": ANN | {"rex": {"figure": "dog"}}, "props": props, "script": script})
    bowing = slice(take.ticks("action_done", actor="ann")[0])
    up, angles = (
        (take.prop("hat") - joint(take, "ann", "head"))[bowing],
        np.radians(series(take, "hat", "angle")[bowing]),
    )
    assert up == pytest.approx(0.2 * np.column_stack([-np.sin(angles), np.cos(angles)]), abs=1e-5)
    assert angles.min() < -1
    assert take.prop("hat")[-1] == pytest.approx((0, 3.15))
    assert take.prop("tag") == pytest.approx(joint(take, "rex", "head") + np.array([0, 0.5]), abs=1e-6)
    assert take.frames[-1]["props"]["flag"] == {
        "at": [5, 1.25],
        "angle": 90,
        "depth": 0,
        "opacity": 0.5,
        "hidden": True,
    }


def test_a_group_hides_turns_and_grows_as_one_and_a_member_moves_within_it(play):
    props = {name: {"type": "box", "size": 0.5} for name in "abc"}
    props["all"] = {"type": "row", "members": list("abc"), "gap": 0.5, "at": [0, 2], "hidden": True}
    script = [
        {"all": [{"show": "fade"}, {"animate": {"angle": 90, "size": 5}}]},
        {"b": {"animate": {"at": [2, 0]}}},
        {"all": {"animate": {"at": [1, 2]}}},
    ]
    take = play({"props": props, "script": script})
    assert [take.prop(name)[0].tolist() for name in "abc"] == [[-1, 2.25], [0, 2.25], [1, 2.25]]
    assert [series(take, name, "shown", 0)[15] for name in "abc"] == [0.5] * 3
    assert np.array([take.prop(name)[-1] for name in "abc"]) == pytest.approx(np.array([(1, 0.5), (3, 0.5), (1, 4.5)]))
    assert take.frames[-1]["props"]["a"]["size"] == [1, 1]


def test_accents_leave_a_prop_as_it_was_and_a_pulse_keeps_it_on_the_ground(play):
    take = play({"props": {"crate": {"type": "box"}}, "script": [{"crate": ["pulse", "wiggle", "highlight"]}]})
    heights = series(take, "crate", "size", [0.5, 0.5])[:, 1]
    assert heights.max() > 0.55
    assert take.prop("crate")[:, 1] == pytest.approx(heights / 2, abs=1e-6)
    assert series(take, "crate", "angle").min() < -8
    assert take.frames[-1]["props"] == take.frames[0]["props"]


def test_what_is_first_shown_with_an_effect_starts_hidden_and_a_group_is_drawn_in_turn(play):
    props = {"a": {"type": "heart"}, "b": {"type": "heart"}, "both": {"type": "row", "members": ["a", "b"]}}
    script = [{"both": [{"wait": 0.5}, {"show": {"effect": "draw", "duration": 2}}, {"hide": "none"}]}]
    take = play({"props": props, "script": script})
    assert series(take, "a", "hidden", False)[[0, 149, 150]].tolist() == [True, False, True]
    assert [series(take, name, "shown", 0)[[60, 120]].tolist() for name in "ab"] == [[0.5, 0], [0, 0.5]]


BOXES = {name: {"type": "box"} for name in "ab"}


@pytest.mark.parametrize(
    ("props", "action", "said"),
    [
        ({"a": {"type": "box", "attach": "b"}, "b": {"type": "box", "attach": "a"}}, "show", "loop: a → b → a"),
        ({"a": {"type": "row", "members": ["a"]}}, "show", "loop: a → a"),
        ({"a": {"type": "box", "attach": "ann.elbo"}}, "show", 'unknown joint "elbo"'),
        ({"a": {"type": "box", "attach": "ann", "at": 1}}, "show", "attached cannot have `at`"),
        ({"a": {"type": "row", "members": ["c"]}}, "show", 'unknown prop "c"'),
        ({"a": {"type": "row"}}, "show", "say which props"),
        ({"a": {"type": "row", "members": ["b"], "on": "b"}, "b": {"type": "box"}}, "show", "cannot stand on"),
        ({"a": {"type": "row", "members": ["b"]}, "b": {"type": "box", "solid": True}}, {"animate": 2}, "b is solid"),
        ({"a": {"type": "box", "solid": True}}, {"animate": {"angle": 5}}, "cannot be tilted"),
        ({"a": {"type": "box", "screen": "top"}}, {"animate": "top_rite"}, 'did you mean "top_right"'),
        (BOXES, {"animate": {"duration": 1}}, "say what changes"),
        (BOXES, {"animate": {"color": "rde"}}, 'unknown colour "rde"'),
        (BOXES, {"animate": {"at": 1, "ease": "bouncy"}}, 'did you mean "bounce"'),
        (BOXES, {"show": {"side": "left"}}, "only a slide"),
    ],
)
def test_what_cannot_be_done_is_refused_with_its_cause(play, props, action, said):
    with pytest.raises(InputError, match=said):
        play({"actors": ANN, "props": props, "script": [{"a": action}]})
