"""Blows and defences. Each scene has many pairs, far apart, so that one playing serves many cases."""

import numpy as np
import pytest

from stickstage.protocol.errors import InputError

STYLES = {
    "punch": ["jab", "cross", "hook", "uppercut", "body", "straight", "dig"],
    "kick": ["front", "roundhouse", "sweep", "flying", "spinning", "snap"],
    "swing": ["slash", "chop", "stab"],
}
ACTION_OF = {style: action for action, styles in STYLES.items() for style in styles}
APART_M = 14


def blow(style, **more):
    return {ACTION_OF[style]: {"style": style, **more}}


def pairs(cases, **scene):
    """A scene with an `a_NAME` and a `b_NAME` for each case: what the first does, and the keys of each."""
    actors, props = {}, {}
    for index, (name, (deeds, own, others)) in enumerate(cases.items()):
        x, way = index * APART_M, -1 if index % 2 else 1
        facings = ("right", "left")[::way]
        actors[f"a_{name}"] = {"at": x, "facing": facings[0], "do": deeds, **own}
        actors[f"b_{name}"] = {"facing": facings[1], **others, "at": x + way * others.get("at", 1.5)}
        if "swing" in str(deeds):
            props[f"sword_{name}"] = {"type": "sword", "held_by": f"a_{name}"}
    return {"actors": actors, "props": props, **scene}


def outcomes(take, name):
    """What became of the blows at `b_NAME`."""
    own = (event for event in take.all_events if event.get("actor") == f"b_{name}" and "style" in event)
    return [event["event"] for event in own]


def gap_to_body(take, name, point, tick):
    """From a point to the nearest bone of `b_NAME`, in the side view."""
    track = take[f"b_{name}"]
    bones = [np.linspace(*track.body[tick, track.rows(bone), :2], 12) for bone in track.skeleton["bones"]]
    return np.linalg.norm(np.vstack(bones) - point, axis=1).min()


def strikers(take, name, tick):
    """The points of `a_NAME` that its blow may land with."""
    if prop := take.frames[tick].get("props", {}).get(f"sword_{name}"):
        angle = np.radians(prop["angle"])
        return prop["at"] + np.outer(np.linspace(-0.2, 0.45, 14), (-np.sin(angle), np.cos(angle)))
    ends = ("ankle", "ball") if "kick" in take.story(f"a_{name}")[0] else ("wrist", "hand")
    return np.array([take[f"a_{name}"].at(f"{side}_{end}")[tick, :2] for side in ("left", "right") for end in ends])


@pytest.mark.parametrize(
    ("own", "others"),
    [
        ({}, {}),
        pytest.param({"height": 1.2, "figure": "child"}, {"height": 1.9}, marks=pytest.mark.long),
        pytest.param({"height": 2.0, "figure": "heavy"}, {"height": 1.2, "figure": "suit"}, marks=pytest.mark.long),
    ],
)
def test_every_style_meets_its_target(play, own, others):
    cases = {style: (blow(style, target=f"b_{style}", force=0.2), own, others) for style in ACTION_OF}
    take = play(pairs(cases, duration=1.7))
    assert (take.warnings, take.faults) == ([], [])
    for style, action in ACTION_OF.items():
        [hit] = take.events("collided", actor=f"b_{style}", other=f"a_{style}", action=action, style=style)
        tick, skin = hit["tick"] - 1, 0.115 * take[f"b_{style}"].height[0]
        assert np.linalg.norm(strikers(take, style, tick) - hit["at"], axis=1).min() < 0.11, style
        assert gap_to_body(take, style, hit["at"], tick) < skin, style
        assert take[f"a_{style}"].motion[tick] == "posed"


@pytest.mark.long
def test_the_usual_punch_staggers_and_any_other_blow_fells(play):
    cases = {style: (blow(style, target=f"b_{style}"), {}, {}) for style in ACTION_OF}
    cases |= {f"hard_{style}": (blow(style, target=f"b_hard_{style}", force=2), {}, {}) for style in STYLES["punch"]}
    take = play(pairs(cases, duration=1.7))
    assert [name for name in cases if "ragdoll" not in take[f"b_{name}"].state] == STYLES["punch"]
    assert not [name for name in cases if "ragdoll" in take[f"a_{name}"].state]


def test_a_jab_lands_within_a_quarter_of_a_second_and_blows_flow_into_each_other(play):
    def combination(name):
        return [blow(style, target=f"b_{name}", force=0.5) for style in ("jab", "jab", "cross", "hook", "uppercut")]

    cases = {"guard": ([{"guard": {"repeat": 1}}, *combination("guard")], {}, {"at": 1.1})}
    cases["stand"] = (combination("stand"), {}, {"at": 1.1})
    take = play(pairs(cases))
    assert (take.warnings, take.faults) == ([], [])
    for name in cases:
        ann, hits = take[f"a_{name}"], take.ticks("collided", actor=f"b_{name}")
        start = take.ticks("action_started", actor=f"a_{name}", action="punch")[0]
        assert (len(hits), hits[0] - start <= 15, np.diff(hits).max() < 45) == (5, True, True)
        assert set(ann.motion[start + 1 : hits[-1]]) == {"posed"}
        assert (np.maximum(ann.left_wrist, ann.right_wrist) - ann.hip)[hits[0] : hits[-1], 1].min() > 0.15
        assert ann.motion[-1] == "standing"
    start = take.ticks("action_started", actor="a_guard", action="punch")[0]
    assert (take["a_guard"].left_wrist - take["a_guard"].hip)[start, 1] > 0.3


@pytest.mark.long
def test_a_blow_needs_no_target(play):
    cases = {style: ({action: style}, {"facing": "forward"}, {"at": 5}) for style, action in ACTION_OF.items()}
    take = play(pairs(cases | {"bare": ("punch", {}, {"at": 5})}))
    assert (take.warnings, take.faults, take.events("collided")) == ([], [], [])
    for style in ACTION_OF:
        ann = take[f"a_{style}"]
        ends = ("ankle",) if ACTION_OF[style] == "kick" else ("wrist",)
        furthest = max(
            (ann.at(f"{side}_{end}") - ann.at("hip"))[:, 0].max() for side in ("left", "right") for end in ends
        )
        assert furthest > 0.55, style
        assert ann.motion[-1] == "standing"


@pytest.mark.parametrize(
    ("answer", "event"), [("block", "blocked"), pytest.param("dodge", "dodged", marks=pytest.mark.long)]
)
def test_a_block_or_a_dodge_answers_any_blow(play, answer, event):
    cases = {style: (blow(style, target=f"b_{style}", force=2), {}, {"do": answer}) for style in ACTION_OF}
    cases["far"] = (blow("cross", target="b_far"), {}, {"do": answer, "at": 2.6})
    take = play(pairs(cases, duration=2))
    assert (take.warnings, take.faults) == ([], [])
    assert {name: outcomes(take, name) for name in cases} == {name: [event] for name in cases}
    assert not take.events("state_changed")
    for stopped in take.events("blocked"):
        name, tick = stopped["actor"].removeprefix("b_"), stopped["tick"] - 1
        assert np.linalg.norm(strikers(take, name, tick) - stopped["at"], axis=1).min() < 0.13, name
        assert gap_to_body(take, name, stopped["at"], tick) < 0.06, name


def test_a_defence_fails_if_it_is_too_low_too_late_or_over(play):
    def case(name, style, defence, wait=0.5):
        return [{"wait": wait}, blow(style, target=f"b_{name}", force=0.3)], {}, {"do": defence, "at": 1.3}

    cases = {style: case(style, style, {"duck": 1.5}) for style in ("jab", "hook", "roundhouse", "front", "sweep")}
    cases["late"] = case("late", "cross", [{"wait": 0.82}, "block"])
    cases["early"] = case("early", "cross", "block", wait=1.2)
    cases["held"] = case("held", "cross", {"block": 2}, wait=1.2)
    take = play(pairs(cases, duration=2.2))
    assert take.faults == []
    assert {name: outcomes(take, name)[0] for name in cases} == {
        **dict.fromkeys(("jab", "hook", "roundhouse"), "dodged"),
        **dict.fromkeys(("front", "sweep", "late", "early"), "collided"),
        "held": "blocked",
    }
    assert take.events("dodged", by="duck")


@pytest.mark.long
def test_defences_in_a_list_answer_a_combination(play):
    blows = [blow(style, target="bob") for style in ("jab", "cross", "hook", "sweep")]
    actors = {"ann": {"at": 0}, "bob": {"at": 1.5, "facing": "left"}}
    script = [{"ann": blows, "bob": ["block", "block", "duck", "dodge"]}, {"bob": {"punch": "ann"}}]
    script += [{"ann": blows[:2], "bob": {"block": {"until": "beat"}}}]
    take = play({"actors": actors, "script": script})
    assert (take.warnings, take.faults) == ([], [])
    assert [event["event"] for event in take.all_events if "style" in event] == (
        ["blocked", "blocked", "dodged", "dodged", "collided", "blocked", "blocked"]
    )


def test_a_swing_strikes_with_whatever_is_held_and_fails_without(play):
    held = ["bat", "hammer", "umbrella", "briefcase", "bottle", "box"]
    cases = {kind: ({"swing": f"b_{kind}"}, {}, {}) for kind in [*held, "nothing"]}
    props = {kind: {"type": kind, "held_by": f"a_{kind}"} for kind in held}
    props["hammer"]["hand"] = "left"
    take = play(pairs(cases, duration=1.6) | {"props": props})
    assert take.faults == []
    assert [kind for kind in cases if outcomes(take, kind) == ["collided"]] == held
    assert [(event["actor"], event["reason"]) for event in take.events("action_failed")] == [
        ("a_nothing", "not_holding")
    ]


@pytest.mark.long
def test_blows_reach_props_the_seated_and_the_fallen(play):
    cases = {
        "seated": ({"punch": "b_seated"}, {}, {"posture": "sit"}),
        "fallen": ([{"wait": 2}, {"kick": "b_fallen"}], {}, {"do": {"ragdoll": {"push": [-1, 0], "stay": True}}}),
        "ball": ({"kick": "ball"}, {}, {"at": -5}),
        "box": ({"punch": {"target": "box", "force": 3}}, {}, {"at": -5}),
    }
    props = {"ball": {"type": "ball", "at": 2 * APART_M + 2}, "box": {"type": "box", "at": 3 * APART_M - 1}}
    take = play(pairs(cases, duration=5) | {"props": props})
    assert (take.warnings, take.faults) == ([], [])
    assert [outcomes(take, name) for name in ("seated", "fallen")] == [["collided"]] * 2
    assert take.prop("ball")[-1, 0] > 2 * APART_M + 3
    assert take.prop("box")[-1, 0] < 3 * APART_M - 1.1


def test_one_who_is_felled_in_its_guard_by_a_prop_falls_from_that_pose(play):
    props = {"rock": {"type": "rock", "at": [-6, 1.9], "loose": True, "mass": 30, "velocity": [12, 0]}}
    take = play({"actors": {"ann": {"at": 0, "do": {"duck": 2}}}, "props": props, "duration": 1.5})
    assert "ragdoll" in take["ann"].state
    assert take["ann"].hip[20:, 1].max() < 1


def test_neither_a_blow_nor_a_stagger_goes_through_a_bystander(play):
    cases = {
        "between": ([{"guard": {"repeat": 1}}, blow("cross", target="b_between")], {}, {"at": 1.75}),
        "guarded": (blow("front", target="b_guarded", force=0.3), {}, {"do": {"duck": 2}}),
        "unguarded": (blow("cross", target="b_unguarded"), {}, {}),
    }
    scene = pairs(cases, duration=2.2)
    scene["actors"] |= {"c_between": {"at": 1.05}, "c_guarded": {"at": APART_M - 2.4}}
    scene["actors"] |= {"c_unguarded": {"at": 2 * APART_M + 2.1}}
    take = play(scene)
    assert take.faults == []
    assert {event["actor"] for event in take.events("collided")} == {"c_between", "b_guarded", "b_unguarded"}
    assert [(own["actor"], own["reason"]) for own in take.events("action_failed")] == [("a_between", "missed")]
    for name in cases:
        assert np.abs(take[f"b_{name}"].hip - take[f"c_{name}"].hip)[:, 0].min() > 0.35, name


def test_a_guard_takes_a_stance_unless_its_legs_are_taken(play):
    walking = {"together": [{"guard": {"repeat": 1}}, {"walk_to": 24}]}
    actors = {"stands": {"at": 0, "do": "guard"}, "sits": {"at": 10, "posture": "sit", "do": "guard"}}
    take = play({"actors": actors | {"walks": {"at": 20, "do": walking}}, "duration": 1})
    assert (take.warnings, take.faults) == ([], [])
    assert np.linalg.norm(take["stands"].at("left_ankle")[45] - take["stands"].at("right_ankle")[45]) > 0.6
    assert (take["sits"].hip[45, 1] < 0.6, take["walks"].motion[45]) == (True, "walking")
    for track in take.tracks.values():
        assert (track.left_wrist - track.hip)[45, 1] > 0.3


def test_a_lunge_stops_short_of_an_edge(play):
    actors = {"ann": {"at": -0.6, "do": {"kick": {"style": "flying"}}}}
    take = play({"actors": actors, "terrain": [{"ground": [[-9, 0], [0.5, 0], [0.5, -3], [9, -3]]}]})
    assert (take.faults, take["ann"].root[-1, 1]) == ([], 0)


def test_a_blow_of_ones_own(play, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "haymaker.yaml").write_text("like: hook\npush: [4, 2]\n")
    styles = {"named": "haymaker", "file": "haymaker.yaml"}
    cases = {name: ({"punch": {"target": f"b_{name}", "style": style}}, {}, {}) for name, style in styles.items()}
    take = play(pairs(cases, duration=1, blows={"haymaker": "haymaker.yaml"}))
    assert [take[f"b_{name}"].state[-1] for name in styles] == ["ragdoll"] * 2


@pytest.mark.parametrize(
    ("action", "complaint"),
    [
        ({"punch": {"style": "uppercat"}}, 'did you mean "uppercut"'),
        ({"punch": {"style": "sweep"}}, "is a style of kick"),
        ({"block": {"duration": 1, "until": "beat"}}, "only one of"),
        ({"fight": {"target": "bob", "winner": "cy"}}, "cy is not in this fight"),
        ({"fight": ["bob", "ann"]}, "ann cannot fight itself"),
        ({"fight": {"target": "bobb"}}, 'did you mean "bob"'),
    ],
)
def test_a_mistake_is_refused_with_its_place(play, action, complaint):
    with pytest.raises(InputError, match=rf"actors\.ann\.do.*{complaint}"):
        play({"actors": {"ann": {"do": action}, "bob": {"at": 2}, "cy": {"at": 4}}})
