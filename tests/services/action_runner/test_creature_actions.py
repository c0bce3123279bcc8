"""Creatures go places, gesture, use their mouths, and are petted, carried and ridden. Each case has a lane in depth."""

import motion_rules
import numpy as np
import pytest
from live import kill, up
from own_creatures import write_figures
from shell import Shell

from stickstage.formats.figure.skeletons import built_in_skeleton
from stickstage.kinematics.skeleton import Bone
from stickstage.protocol.errors import InputError
from stickstage.services.rig.catalog import load_figure

FIGURES = ("dog", "tabby", "horse", "bird", "spider")
LANE_M = 3.0
PALM = 0.45  # of the way from the wrist to the fingertips
BALL = {"type": "ball", "size": 0.12}


def lanes(*casts, **more):
    """A scene in which each cast, of actors and props alike, has a depth of its own."""
    things = {
        name: {"at": 0} | own | {"depth": LANE_M * lane}
        for lane, cast in enumerate(casts)
        for name, own in cast.items()
    }
    props = {name: own for name, own in things.items() if "type" in own}
    for prop in props.values():
        if "held_by" in prop:
            del prop["at"], prop["depth"]
    return {"actors": {name: own for name, own in things.items() if name not in props}, "props": props} | more


def assert_all_done(take):
    assert take.warnings == []
    assert len(take.events("action_done")) == len(take.events("action_started"))


def faults(take, *names):
    return [f"{name}: {fault}" for name in names or take.tracks for fault in motion_rules.faults(take[name])]


def gap_to_jaw(take, actor, prop):
    """From the jaw's tip to the prop's middle, at each tick."""
    return np.linalg.norm(take[actor].jaw - take.prop(prop), axis=1)


@pytest.mark.rotating
@pytest.mark.parametrize(
    "gestures",
    [["wag", "bark", "nod", "sniff"], ["peck", "sit", "shake_head", "stand"]],
)
def test_gestures_play_cleanly_on_every_creature(play, gestures):
    take = play(lanes(*({name: {"figure": name, "do": gestures}} for name in FIGURES), duration=7.6))
    assert_all_done(take)
    assert faults(take) == []
    for name in FIGURES:
        assert take[name].jaw[:, 1].min() < 0.12 * take[name].height[0], "its nose gets to the ground"


@pytest.mark.rotating
def test_the_longer_gestures_play_cleanly_on_all_who_can_and_on_figures_of_like_build(play, tmp_path):
    own = write_figures(tmp_path)
    figures = {name: name for name in FIGURES} | {name: own[name] for name in ("goat", "hexapod")}
    script = [{"everyone": ["stretch", "beg", "rear", "graze", "lie", "stand"]}]
    take = play(lanes(*({name: {"figure": figure}} for name, figure in figures.items()), script=script, duration=21))
    assert_all_done(take)
    assert faults(take) == []
    for name in figures:
        hip, head = take[name].hip[:, 1], take[name].head[:, 1]
        assert hip.min() < (0.85 if name == "spider" else 0.7) * hip[0], "a spider is soon on its belly"
        assert head.max() > 1.02 * head[0]


@pytest.mark.rotating
def test_the_mouth_meets_a_prop_which_then_rides_in_it(play):
    casts = (
        {name: {"figure": name, "do": [{"pick_up": f"{name}s"}, {"walk_to": 1.2}, "drop"]}}
        | {f"{name}s": {"type": "ball", "size": 0.06, "at": 1 + 2 * (name == "horse")}}
        for name in FIGURES
    )
    take = play(lanes(*casts, duration=9))
    assert_all_done(take)
    for name in FIGURES:
        [taken], [dropped] = take.ticks("picked_up", actor=name), take.ticks("dropped", actor=name)
        assert np.ptp(take.prop(f"{name}s")[:taken], axis=0).max() < 1e-6
        assert gap_to_jaw(take, name, f"{name}s")[taken - 1] < 0.04 + 0.06 * take[name].height[0]
        assert gap_to_jaw(take, name, f"{name}s")[taken:dropped].max() < 0.04 + 0.12 * take[name].height[0]


@pytest.mark.rotating
def test_a_prop_is_given_caught_snatched_eaten_and_put_down(play):
    def dog(at, *actions, **keys):
        return {"figure": "dog", "at": at, "do": list(actions)} | keys

    back = [{"wait_for": {"event": "gave", "actor": "a"}}, {"wait": 0.7}, {"give": "a"}]
    take = play(
        lanes(
            {"a": dog(0, {"give": "ann"}), "ann": {"at": 2, "do": back}, "ball_a": BALL | {"held_by": "a"}},
            {"b": dog(4, "catch"), "bob": {"do": {"throw": "b"}}, "ball_b": BALL | {"held_by": "bob"}},
            {
                "c": dog(3, "catch", posture="sit", facing="left"),
                "cy": {"do": {"throw": "c"}},
                "ball_c": BALL | {"held_by": "cy"},
            },
            {"d": dog(0, {"pick_up": "ball_d"}), "ball_d": BALL | {"at": 2, "loose": True, "velocity": [3, 0]}},
            {"e": dog(0, {"eat": {"target": "apple", "bites": 2}}), "apple": {"type": "apple", "at": 1.5}},
            {
                "f": dog(0, {"drop": {"on": "stool"}}),
                "stool": {"type": "stool", "size": 0.35, "at": 2},
                "cup": {"type": "cup", "held_by": "f"},
            },
            {"g": dog(0, {"carry": {"target": "bat", "to": 3}}), "bat": {"type": "bat", "size": 0.4, "at": 1}},
            {
                "pip": {"figure": "bird", "do": [{"fly_to": "di"}, {"give": "di"}]},
                "di": {"at": 2},
                "coin": {"type": "coin", "size": 0.05, "held_by": "pip"},
            },
            {
                "horse": {"figure": "horse"},
                "ed": {"at": 4, "do": {"give": "horse"}},
                "pear": {"type": "apple", "held_by": "ed"},
            },
            duration=8,
        )
    )
    assert_all_done(take)
    last = take.frames[-1]["props"]
    holders = {name: prop["held_by"] for name, prop in last.items() if "held_by" in prop}
    assert holders == {f"ball_{name}": name for name in "abcd"} | {"apple": "e", "coin": "di", "pear": "horse"}
    assert 0 < last["apple"]["left"] < 1
    assert last["cup"]["at"][1] > 0.35
    assert last["bat"]["at"][0] == pytest.approx(3, abs=0.3)


def test_a_mouth_holds_one_prop_that_is_not_too_big_for_it(play):
    take = play(
        lanes(
            {"rex": {"figure": "dog", "do": {"pick_up": "b"}}, "a": BALL | {"held_by": "rex"}, "b": BALL | {"at": 2}},
            {"pip": {"figure": "bird", "do": {"pick_up": "box"}}, "box": {"type": "box", "at": 2}},
            duration=0.1,
        )
    )
    assert {own["actor"]: own["reason"] for own in take.events("action_failed")} == {
        "rex": "hands_full",
        "pip": "unsuitable",
    }


@pytest.mark.rotating
def test_a_petting_hand_is_on_the_head_and_its_owner_crouches_for_a_small_one(play):
    pet = {"duration": 1, "hand": "right"}
    casts = (
        {
            name: {"figure": name, "at": 3 if name == "horse" else 1.5, "facing": "left"}
            | ({"posture": "sit"} if name == "tabby" else {})
        }
        | {f"{name}s": {"do": {"pet": pet | {"target": name}}}}
        for name in FIGURES
    )
    take = play(lanes(*casts, duration=6))
    assert_all_done(take)
    assert faults(take) == []
    for name in FIGURES:
        [tick], person = take.ticks("petted", other=name), take[f"{name}s"]
        stroking, radius = slice(tick, tick + 55), load_figure(name, {}).bone_radius[Bone.HEAD] * take[name].height[0]
        palm = person.at("right_wrist") * (1 - PALM) + person.at("right_hand") * PALM
        assert np.abs(np.linalg.norm(palm - take[name].at("head"), axis=1) - radius)[stroking].max() < 0.02
        assert (person.hip[tick, 1] < 0.8 * person.hip[0, 1]) == (name != "horse")
        tail = built_in_skeleton(name).chains_of("tail")[0].joints[-1]
        assert np.ptp(take[name].at(tail)[stroking], axis=0).max() > 0.05 * take[name].height[0], "it wags"


@pytest.mark.rotating
def test_a_rider_stays_in_its_seat_through_every_gait_and_a_leap_and_gets_off(play):
    terrain = [{"ground": [[-9, 0], [18, 0]]}, {"ground": [[20, 0], [50, 0]]}]
    rides = [{"ride": {"target": "horse", "to": to, "speed": speed}} for to, speed in ((3, 1.4), (9, 3.5), (32, 8))]
    take = play(
        {"terrain": terrain, "actors": {"horse": {"figure": "horse"}, "ann": {"at": -1.5, "do": rides}}, "duration": 19}
    )
    assert_all_done(take)
    [on], [off], [leapt] = take.ticks("mounted"), take.ticks("dismounted"), take.ticks("landed", actor="horse")
    horse, ann, riding = take["horse"], take["ann"], slice(on, take.ticks("arrived", actor="ann")[-1])
    assert on < leapt < off
    from_spine = np.linalg.norm(ann.at("hip") - (horse.at("waist") + horse.at("chest")) / 2, axis=1)[riding]
    assert 0.2 < from_spine.min() <= from_spine.max() < from_spine.min() + 0.1
    assert (ann.at("left_ankle")[riding, 2] < -0.2).all()
    assert (ann.at("right_ankle")[riding, 2] > 0.2).all()
    assert (ann.motion[-1], *ann.root[-1]) == ("standing", pytest.approx(32, abs=0.2), 0)
    assert faults(take, "ann") == []


@pytest.mark.rotating
def test_a_rider_goes_where_its_mount_does_and_falls_with_it(play):
    script = [
        {"ann": {"ride": "horse"}},
        {"horse": ["rear", {"walk_to": -2}], "ann": {"pet": "horse"}},
        {"horse": "ragdoll"},
    ]
    take = play(
        {"actors": {"horse": {"figure": "horse"}, "ann": {"at": 0.5, "depth": -0.7}}, "script": script, "duration": 12}
    )
    assert take.events("action_failed") == []
    assert take.events("petted")
    [thrown] = take.ticks("dismounted")
    assert take["ann"].root[thrown, 0] < -2
    assert take["ann"].state[thrown + 2] == "ragdoll"


@pytest.mark.rotating
def test_a_bird_lands_on_the_ground_a_prop_and_a_shoulder_where_it_stays(play):
    def bird(*actions):
        return {"figure": "bird", "do": list(actions)}

    walk = [{"wait_for": {"event": "arrived", "actor": "c"}}, {"walk_to": 4}]
    take = play(
        lanes(
            {"a": bird({"fly_to": [1.5, 1.5]}, {"fly_to": 3})},
            {"b": bird({"fly_to": "table"}, "sit"), "table": {"type": "table", "at": 2}},
            {"c": bird({"fly_to": "ann"}), "ann": {"at": 2, "do": walk}},
            {"d": bird({"fly_to": "stool"}, {"walk_to": 1.5}), "stool": {"type": "stool", "at": 1}},
            duration=7,
        )
    )
    assert_all_done(take)
    assert [take[name].motion[-1] for name in "abcd"] == ["standing", "posed", "posed", "standing"]
    assert take["a"].root[-1] == pytest.approx([3, 0], abs=0.02)
    assert take["a"].hip[:, 1].max() > 1.1
    assert take["b"].left_foot[-1, 1] == pytest.approx(2 * take.prop("table")[-1, 1], abs=0.03)
    perched = slice(take.ticks("arrived", actor="c")[0] + 10, None)
    assert np.linalg.norm(take["c"].left_foot - take["ann"].right_shoulder, axis=1)[perched].max() < 0.15


@pytest.mark.parametrize(
    "figure",
    ["stick", pytest.param("dog", marks=pytest.mark.rotating), pytest.param("bird", marks=pytest.mark.rotating)],
)
def test_a_follower_keeps_behind_through_a_pause_and_a_run(play, figure):
    leader = {"at": 1.5, "do": [{"walk_to": 3}, {"wait": 0.5}, {"run_to": 9}]}
    take = play({"actors": {"ann": leader, "it": {"figure": figure, "do": {"follow": "ann"}}}, "duration": 9})
    assert_all_done(take)
    behind = take["ann"].root[:, 0] - take["it"].root[:, 0]
    assert 0.3 < behind.min() <= behind.max() < (5.5 if figure == "bird" else 4.5), (
        "a bird takes a second to get into the air"
    )
    assert behind[-1] < 1.9
    assert take.ticks("action_done", action="follow") >= take.ticks("action_done", action="run_to")


def test_two_who_follow_each_other_are_soon_done(play):
    take = play(
        {"actors": {"ann": {"do": {"follow": "bob"}}, "bob": {"at": 3, "do": {"follow": "ann"}}}, "duration": 4}
    )
    assert len(take.events("action_done", action="follow")) == 2


@pytest.mark.rotating
def test_every_creature_crosses_stairs_a_gap_and_a_ledge_and_stops_short_of_a_wall(play):
    stairs = [[-9, 0], [1, 0], [1, 0.18], [1.28, 0.18], [1.28, 0.36], [5, 0.36]]
    terrain = [{"ground": stairs}, {"ground": [[6, 0.36], [9.5, 0.36], [9.5, 0.9], [14, 0.9], [14, 5], [15, 5]]}]
    casts = ({name: {"figure": name, "at": -2 * (name == "horse"), "do": {"run_to": 13.99}}} for name in FIGURES)
    take = play(lanes(*casts, terrain=terrain, duration=16))
    assert_all_done(take)
    for name in FIGURES:
        assert 14 - take[name].height[0] / 2 < take[name].body[-1, :, 0].max() < 14


@pytest.mark.long
def test_people_carry_strike_and_search_creatures_which_enter_exit_and_get_onto_things(play):
    take = play(
        lanes(
            {"tom": {"figure": "tabby", "at": 1}, "ann": {"do": {"carry": {"target": "tom", "to": 2.5}}}},
            {"rex": {"figure": "dog", "at": 2}, "bob": {"do": [{"point_at": "rex"}, {"kick": "rex"}]}},
            {
                "ned": {"figure": "horse", "at": 3, "facing": "left"},
                "cy": {"do": [{"push": {"target": "ned", "force": 0.3}}, {"punch": "ned"}]},
            },
            {"old": {"figure": "dog", "at": 1.5, "dead": True}, "di": {"do": {"search": "old"}}},
            {
                "kit": {"figure": "tabby", "at": 28, "do": {"sit": "crate"}},
                "crate": {"type": "box", "solid": True, "at": 30},
            },
            {
                "in": {
                    "figure": "dog",
                    "do": [{"enter": {"target": "left", "speed": 4}}, {"exit": {"target": "right", "speed": 5}}],
                }
            },
            {
                "wet": {"figure": "dog", "at": 2},
                "ed": {"do": {"pour": "wet"}},
                "can": {"type": "watering_can", "held_by": "ed"},
            },
            {
                "run": {
                    "figure": "dog",
                    "do": [{"chase": "fay"}, {"wander": {"between": [0, 2], "duration": 2}}, "trip"],
                },
                "fay": {"at": 4},
            },
            camera={"fixed": [-2, 4]},
            duration=15,
        )
    )
    assert_all_done(take)
    assert take["tom"].hip[:, 1].max() > 1
    assert take["tom"].root[-1] == pytest.approx([2.5, 0], abs=0.2)
    assert take.events("collided", actor="rex", other="bob")
    assert len(take.events("collided", actor="ned", other="cy")) == 2
    assert take["kit"].root[-1, 1] > 0.3
    assert faults(take, "tom", "in") == []


@pytest.mark.long
def test_a_live_stage_refuses_what_a_body_cannot_do_and_bears_kills_and_changes_of_cast(tmp_path):
    scene = lanes(
        {"horse": {"figure": "horse"}, "ann": {"at": -1, "do": {"ride": {"target": "horse", "to": 30}}}},
        {"pip": {"figure": "bird", "do": {"fly_to": "bob"}}, "bob": {"at": 2}},
        {"rex": {"figure": "dog", "do": [{"pick_up": "ball"}, {"walk_to": 9}]}, "ball": BALL | {"at": 1}},
        {"cy": {"do": {"wave": {"repeat": 99}}}},
        size=[96, 64],
    )
    with Shell(tmp_path) as shell, up(shell, "--clock=manual") as stage:
        frames = []
        for services in ((), ("action_runner", "rig")):
            stage.load(scene)
            stage.play()
            stage.step(330)
            for name in services:
                kill(stage, name)
            stage.step(20)
            frames.append(stage.frame()["actors"])
        assert frames[0] == frames[1]
        with pytest.raises(InputError, match="a horse has no hand to wave"):
            stage.actor("horse").wave()
        stage.actor("horse").remove()
        stage.actor("bob").remove()
        stage.actor("rex").update(figure="stick")
        stage.actor("cy").update(figure="dog")
        stage.step(120)
        actors = stage.frame()["actors"]
        assert actors["ann"]["state"] != "animated"
        assert actors["pip"]["motion"] == "standing"
        assert stage.actor("cy").queue() == []
