"""Riding a bicycle, a car, and a drawing of one's own."""

import re

import numpy as np
import pytest
from live import kill, up
from shell import Shell

from stickstage.formats.scene.props.prop_types import drawing
from stickstage.formats.scene.props.rideables import rideable

HILL = [{"ground": [[-40, 0], [3, 0], [6, 1], [8, 1], [11, 0], [60, 0]]}]
LANE_M = 6
PALM = 0.45  # of the way from the wrist to the fingertips
USUAL_SIZES = {"bicycle": (1.72, 1.08), "car": (3.8, 1.4)}


def ride(target, to=None, **keys):
    return {"ride": {"target": target, "to": to, **keys}}


def lanes(cases, **keys):
    """A scene with a lane for each case: a prop's keys, and those of its rider, who is named as the prop is."""
    props = {f"{name}'s": {"depth": LANE_M * lane, **prop} for lane, (name, (prop, _)) in enumerate(cases.items())}
    actors = {name: {"depth": LANE_M * lane - 0.4, **own} for lane, (name, (_, own)) in enumerate(cases.items())}
    return {"props": props, "actors": actors, **keys}


def seated(take, actor):
    """The ticks from getting on until it arrives for the last time."""
    return np.arange(take.ticks("mounted", actor=actor)[0], take.ticks("arrived", actor=actor)[-1])


def from_vehicle(take, actor, ticks, path):
    """A path as it is seen from the side of the actor's vehicle, over those of the ticks in which that is side-on."""
    ticks = ticks[np.abs(np.abs(take[actor].yaw[ticks]) - 90) < 0.01]
    angles = np.radians([take.frames[tick]["props"][f"{actor}'s"]["angle"] for tick in ticks])
    offsets = ((path[ticks, :2] - take.prop(f"{actor}'s")[ticks]) @ (1, 1j)) * np.exp(-1j * angles)
    return offsets.real * np.sign(take[actor].yaw[ticks]) + 1j * offsets.imag


def check_contacts(take, actor, kind, hands=("left", "right")):
    """Palms are on their holds, and the balls of the feet on their rests or pedals, while it is under way."""
    track, height = take[actor], 2 * (take.prop(f"{actor}'s")[0, 1] - take[actor].root[0, 1])
    offers = rideable(drawing("props", kind), np.multiply(USUAL_SIZES[kind], height / USUAL_SIZES[kind][1]))
    ticks = seated(take, actor)
    speeds = np.abs(np.gradient(take.prop(f"{actor}'s")[:, 0])) * 60
    is_under_way = np.array([speeds[max(tick - 24, 0) : tick + 1].min() > 1 for tick in ticks])
    for side in hands:
        palms = track.at(f"{side}_wrist") * (1 - PALM) + track.at(f"{side}_hand") * PALM
        assert (
            np.abs(from_vehicle(take, actor, ticks[is_under_way], palms) - complex(*offers.handholds.at)).max() < 0.02
        )
    left, right = (
        from_vehicle(take, actor, ticks[is_under_way], track.at(f"{side}_ball")) - complex(*offers.footrests.at)
        for side in ("left", "right")
    )
    assert np.abs(np.abs([left, right]) - offers.crank).max() < 0.02
    assert np.abs(left + right).max() < 0.04
    return np.unwrap(np.angle(right))


def failures(take):
    return {event["actor"]: (event["reason"], event["detail"]) for event in take.events("action_failed")}


@pytest.mark.rotating
def test_a_cyclist_and_a_driver_go_over_a_hill_turn_round_and_get_off(play):
    trips = {name: [ride(f"{name}'s", 13, speed=6), ride(f"{name}'s", 7, speed=6)] for name in ("ann", "bob")}
    cases = {
        "ann": ({"type": "bicycle"}, {"at": -0.2, "do": trips["ann"]}),
        "bob": ({"type": "car"}, {"at": -0.8, "do": trips["bob"]}),
    }
    take = play(lanes(cases, terrain=HILL))
    assert (take.faults, take.warnings) == ([], [])
    for name, (prop, _) in cases.items():
        track, path = take[name], take.prop(f"{name}'s")
        (on,) = take.ticks("mounted", actor=name)
        assert track.is_doing("posed")[seated(take, name)].all()
        assert (track.motion[-1], track.facing[-1], track.root[-1, 1]) == ("standing", "left", pytest.approx(1))
        assert [path[tick, 0] for tick in take.ticks("arrived", actor=name)] == pytest.approx([13, 7], abs=0.01)
        speeds = np.abs(np.diff(path[on : take.ticks("arrived", actor=name)[0], 0])) * 60
        assert np.diff(speeds[speeds > 0][:30]).max() * 60 < 4  # m/s²
        assert np.diff(speeds[speeds > 0][-30:]).min() * 60 > -9
        steepest = max(frame["props"][f"{name}'s"]["angle"] for frame in take.frames)
        on_its_springs = 2.5 * (prop["type"] == "car")
        assert steepest == pytest.approx(np.degrees(np.arctan(1 / 3)), abs=0.5 + on_its_springs)
        cranks = check_contacts(take, name, prop["type"])
        assert name == "bob" or cranks[0] - cranks.min() > 3 * np.pi  # clockwise, from its right
    assert take["bob"].head[seated(take, "bob")[0], 1] > 1  # above the window's sill


RIDERS = [
    {"height": 0.6},
    {"height": 1.15, "figure": "child"},
    {"height": 2.4},
    {"height": 6},
    *({"figure": figure} for figure in ("heavy", "robot", "cat", "old_man", "mannequin/female-athletic")),
]


@pytest.mark.long
@pytest.mark.parametrize("rider", RIDERS, ids=str)
def test_a_vehicle_without_a_size_suits_its_rider(play, rider):
    far = 3.5 * rider.get("height", 1.8) ** 0.8
    scene = lanes(
        {
            "ann": ({"type": "bicycle", "facing": "left"}, {"at": 0.3, "do": [ride("ann's", -far, stay=True)]} | rider),
            "bob": ({"type": "car"}, {"at": -0.6, "do": [ride("bob's", far, stay=True)]} | rider),
        }
    )
    take = play(scene)
    assert (take.faults, take.warnings) == ([], [])
    check_contacts(take, "ann", "bicycle")
    check_contacts(take, "bob", "car")
    assert take["ann"].motion[-1] == take["bob"].motion[-1] == "posed"


@pytest.mark.long
def test_one_bicycle_takes_short_and_tall_riders_and_refuses_those_who_cannot_ride_it(play):
    bike = {"type": "bicycle", "size": 1.72}
    heights = {"tiny": 0.6, "short": 1.25, "small": 1.5, "tall": 2.3, "giant": 5}
    take = play(lanes({name: (bike, {"height": own, "do": [ride(f"{name}'s", 7)]}) for name, own in heights.items()}))
    assert take.faults == []
    assert failures(take) == {
        "tiny": ("does_not_fit", "tiny is too small for tiny's; give that another size"),
        "giant": ("does_not_fit", "giant is too big for giant's; give that another size"),
    }
    for name in ("short", "small", "tall"):
        check_contacts(take, name, "bicycle")


def test_what_cannot_be_ridden_or_cannot_go_there_fails_with_its_reason(play):
    terrain = [
        {"ground": [[-30, 0], [4, 0], [4, -2], [5, -2], [5, 0], [24, 0], [26, 2], [40, 2], [40, 0], [90, 0]]},
        {"stairs": {"from": [54, 0], "to": [56, 1], "steps": 5}},
        {"block": {"at": [74, 1.3], "size": [2, 1]}},
    ]
    starts = {"gap": 0, "steep": 20, "stairs": 50, "low": 70}
    cases = {name: ({"type": "bicycle", "at": x}, {"at": x - 0.2}) for name, x in starts.items()}
    cases["chair"] = ({"type": "chair", "at": -20}, {"at": -21})
    for name, (prop, actor) in cases.items():
        actor["do"] = [ride(f"{name}'s", prop["at"] + 8)]
    scene = lanes(cases, terrain=terrain)
    scene["actors"]["late"] = {"at": -3, "do": [{"wait": 1}, ride("gap's")]}
    take = play(scene)
    assert take.faults == []
    assert {name: (reason, re.sub(r"(?<=\.\d)\d$", "", why)) for name, (reason, why) in failures(take).items()} == {
        "gap": ("unreachable", "gap's cannot get to x = 8.00: the ground drops away at x = 4.0"),
        "steep": ("unreachable", "steep's cannot get to x = 28.00: the ground is too steep at x = 24.1"),
        "stairs": ("unreachable", "stairs's cannot get to x = 58.00: there is a step or a wall at x = 54.0"),
        "low": ("unreachable", "low's cannot get to x = 78.00: there is no headroom at x = 74.0"),
        "chair": ("not_rideable", "chair's is not something to ride, as a bicycle or a horse is"),
        "late": ("occupied", "gap is riding gap's"),
    }


@pytest.mark.long
@pytest.mark.parametrize("kind", ["bicycle", "car"])
def test_it_goes_round_whoever_and_whatever_stands_in_its_lane(play, kind):
    props = {"ann's": {"type": kind}, "crate": {"type": "box", "solid": True, "at": 11}}
    actors = {
        "ann": {"at": -0.6, "depth": -0.4, "do": [ride("ann's", "cat")]},
        "bob": {"at": 8},
        "cat": {"at": 24},
        "dan": {"at": 22, "depth": 2, "do": [{"wait": 4}, {"walk_to": {"target": 17, "depth": 0}}]},
    }
    take = play({"props": props, "actors": actors})
    assert take.warnings == []
    (x, _), depths = take.prop("ann's").T, np.array([frame["props"]["ann's"]["depth"] for frame in take.frames])
    for name in ("bob", "cat", "dan"):
        across = np.maximum(np.abs(x - take[name].root[:, 0]) - USUAL_SIZES[kind][0] / 2, 0)
        assert np.hypot(across, depths - take[name].depth).min() > (0.3 if kind == "bicycle" else 0.69)
    assert np.abs(depths[np.abs(x - 11) < 0.3]).min() > 0.5
    assert x[-1] == pytest.approx(24 - 0.7 - USUAL_SIZES[kind][0] / 2, abs=0.01)


UPSETS = {
    "ragdoll": "ragdoll",
    "stumble": {"stumble": {"push": [0.8, 0]}},
    "floored": {"stumble": {"push": [-5, 0]}},
    "walk": {"step": "back"},
    "wave": "wave",
}


@pytest.mark.long
@pytest.mark.parametrize("upset", UPSETS)
@pytest.mark.parametrize("kind", USUAL_SIZES)
def test_a_ride_goes_on_after_an_interruption_at_any_moment(play, kind, upset):
    """While getting on, under way, in a turn, and getting off."""
    times = [1.3, 1.9, 3.9, 6.3, 9.4] if kind == "bicycle" else [1.4, 2.2, 4.9, 7.2, 11.3]
    names = [f"at_{seconds}" for seconds in times]
    trips = {name: [ride(f"{name}'s", 5), ride(f"{name}'s", -1)] for name in names}
    rules = [{"when": {"time": at}, "do": {name: UPSETS[upset]}} for at, name in zip(times, names, strict=True)]
    take = play(lanes({name: ({"type": kind}, {"at": -0.5, "do": trips[name]}) for name in names}, rules=rules))
    assert (take.faults, take.warnings) == ([], [])
    for name in names:
        assert take.story(name).count("ride paused") == 1
        assert take[name].motion[-1] == "standing"
        assert take.prop(f"{name}'s")[-1] == pytest.approx((-1, USUAL_SIZES[kind][1] / 2), abs=0.11)


@pytest.mark.long
def test_a_bicycle_that_is_hidden_drops_its_rider_and_stays_where_it_has_got_to(play):
    cases = {"ann": ({"type": "bicycle"}, {"at": -0.2, "do": [ride("ann's", 10)]})}
    take = play(lanes(cases, rules=[{"when": {"time": 3.6}, "do": {"ann's": "hide"}}]))
    assert take.faults == []
    assert failures(take) == {"ann": ("unreachable", "ann's is hidden")}
    assert take["ann"].spells("state") == ["animated", "ragdoll", "recovering", "animated"]
    assert take.prop("ann's")[-1, 0] > 2


@pytest.mark.long
def test_a_rider_waves_and_talks_with_its_other_hand_on_the_bars(play):
    trip = {"together": [ride("ann's", 16, stay=True), "wave", {"speak": "Look, only one hand, and no brakes!"}]}
    take = play(lanes({"ann": ({"type": "bicycle"}, {"at": -0.2, "do": [ride("ann's"), trip]})}))
    assert (take.faults, take.warnings) == ([], [])
    check_contacts(take, "ann", "bicycle", hands=["left"])
    assert (take["ann"].right_wrist - take["ann"].neck)[:, 1].max() > 0


@pytest.mark.long
def test_a_lift_takes_a_rider_up_who_then_rides_off(play):
    props = {
        "lift": {"type": "box", "solid": True, "at": [0, -0.2], "size": [3, 0.2]},
        "ann's": {"type": "bicycle", "at": -4},
    }
    terrain = [{"ground": [[-9, 0], [-1.5, 0], [-1.5, -1], [1.5, -1], [1.5, 3], [12, 3]]}]
    up = {"lift": {"move_to": {"target": [0, 2.8], "duration": 2}}, "ann": ride("ann's", 6)}
    scene = {"terrain": terrain, "props": props, "actors": {"ann": {"at": -4.2}}}
    take = play(scene | {"script": [{"ann": ride("ann's", 0)}, up]})
    assert (take.faults, take.warnings) == ([], [])
    assert take.prop("ann's")[-1] == pytest.approx((6, 3.54), abs=0.01)
    assert len(take.events("mounted")) == 1


@pytest.mark.long
def test_a_drawing_of_ones_own_can_be_ridden(play, tmp_path):
    (sledge := tmp_path / "sledge.svg").write_text(
        '<svg viewBox="0 0 120 40" data-ride="astride" data-saddle="20 5" data-footrests="95 25 30" data-speed="3"'
        ' data-riders="180 180"><rect y="5" width="120" height="35"/></svg>'
    )
    take = play(lanes({"ann": ({"type": str(sledge)}, {"at": -0.3, "do": [ride("ann's", 2, stay=True)]})}))
    assert (take.faults, take.warnings) == ([], [])
    assert take.prop("ann's")[-1] == pytest.approx((2, 0.2), abs=0.01)
    assert take["ann"].hip[-1] == pytest.approx((1.6, 0.39), abs=0.05)


@pytest.mark.long
def test_a_ride_and_a_lift_go_on_exactly_when_their_services_are_killed(play, tmp_path):
    scene = lanes({"ann": ({"type": "bicycle"}, {"at": -0.2, "do": [ride("ann's", -3)]})}, size=[96, 64])
    scene["props"]["lift"] = {"type": "box", "solid": True, "at": [9, 0], "size": [2, 0.3]}
    scene["actors"]["bob"] = {"at": 9}
    scene["script"] = [{"lift": {"move_to": {"target": [11, 2], "duration": 5}}}]
    with Shell(tmp_path) as shell, up(shell, "--clock=manual", "--data=data") as stage:
        stage.load(scene)
        stage.play()
        for name in ("action_runner", "locomotion", "rig", "action_runner"):
            stage.step(55)
            kill(stage, name)
        stage.step(20)
        seen = stage.frame()
    undisturbed = play(scene).frames[seen["tick"]]
    assert (seen["actors"], seen["props"]) == (undisturbed["actors"], undisturbed["props"])
