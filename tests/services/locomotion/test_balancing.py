"""Flinches and staggers. A push that luck might make a fall is given to a lone actor, who always survives it."""

import dataclasses
import itertools

import motion_rules
import numpy as np
import pytest
from lone_actor import LEVEL, LoneActor

from stickstage.protocol.columns import BodyPart, Motion
from stickstage.services.locomotion.state import Point

BAY_M = 40  # each actor has so much of the stage to itself
PUSHED_AT = 0.2
PUSH_TICK = 13


def pushed(push, *, after=PUSHED_AT, on=None, **actor):
    return {"yaw": 90, **actor, "push": {"push": [push, 0], **({"on": on} if on else {})}, "after": after}


def staged(play, cast):
    actors, rules = {}, []
    for index, (name, actor) in enumerate(cast.items()):
        x, own = BAY_M * index, dict(actor)
        stumble = [{"stumble": own.pop("push")}, "clear_reactive_actions"]
        rules.append({"when": {"time": own.pop("after")}, "do": {name: stumble}})
        actors[name] = own | {"at": x}
    return play({"actors": actors, "rules": rules})


def x_of(take, name, joint):
    """Its path from where the actor began."""
    return take[name].at(joint)[:, 0] - take[name].root[0, 0]


def unexcused_faults(take):
    """As if nothing had struck those who kept their feet."""
    tracks = {name: track for name, track in take.tracks.items() if track.spells("state") == ["animated"]}
    return [
        f"{name}: {fault}"
        for name, track in tracks.items()
        for fault in motion_rules.faults(
            dataclasses.replace(track, frames=[frame | {"struck": False} for frame in track.frames])
        )
    ]


@pytest.fixture(scope="module")
def level(play):
    cast = {part: pushed(-0.3, on=part) for part in ("head", "chest", "belly", "legs")}
    cast |= {f"yaw{yaw}": pushed(1, yaw=yaw) for yaw in (0, 40, 90, 180, -90, -130)}
    return staged(play, cast)


def test_a_small_push_bends_the_body_where_it_lands_and_it_springs_back(level):
    def furthest(name, joint):
        path = x_of(level, name, joint)[PUSH_TICK : PUSH_TICK + 25]
        return (path - path[0])[np.abs(path - path[0]).argmax()]

    assert furthest("head", "head") < furthest("head", "neck") - 0.03 < -0.04
    assert furthest("chest", "neck") < -0.04
    assert furthest("belly", "hip") < -0.03 < 0.03 < furthest("belly", "head")
    assert np.ptp(level["legs"].hip[:40, 1]) > 0.05
    for name in ("head", "chest", "belly", "legs"):
        assert level[name].spells("motion") == ["standing"]
        assert level[name].body[70] == pytest.approx(level[name].body[PUSH_TICK - 1], abs=0.05)


def test_from_any_yaw_it_steps_with_the_push_and_faces_as_it_did(level):
    for name in (name for name in level.tracks if name.startswith("yaw")):
        actor = level[name]
        assert actor.spells("motion") == ["standing", "posed", "standing"], name
        assert 0.25 < x_of(level, name, "hip")[-1] < 0.6
        assert (actor.yaw[-1], actor.depth[-1]) == pytest.approx((actor.yaw[0], 0), abs=1e-6)


def test_flinches_and_steps_ease_in(level):
    assert unexcused_faults(level) == []


def wall_at(x):
    return [(-10, 0), (x, 0), (x, 3), (10, 3), (10, 0)]


def edge_at(x):
    return [(-10, 0), (x, 0), (x, -4), (10, -4), (10, 0)]


def jolted(push, top=LEVEL, *, speed=0.0, after=2, ticks=150, **actor):
    """One who has survived that push, however hard: its joints' paths from then on, and its motion in each tick."""
    lone = LoneActor(top, **actor)
    if speed:
        lone.send(40 * np.sign(actor.get("yaw", 90)), speed=speed, runs=speed > 2.3)
    lone.play(after)
    lone.balance.is_upset, lone.balance.jolt, lone.balance.blows[BodyPart.TRUNK] = True, push, Point(push, 0.0)
    poses, motions = [], []
    for _ in range(ticks):
        poses.append(lone.play(1))
        motions.append(Motion(lone.report.motion))
    return {joint: np.concatenate([pose[joint] for pose in poses]) for joint in lone.names}, np.array(motions)


def footfalls(path):
    """The tick, the side and the x of each time that a foot comes to rest."""
    found = []
    for side in ("left", "right"):
        soles = np.array([path[f"{side}_{joint}"] for joint in ("heel", "ball")])
        is_still = np.linalg.norm(np.diff(soles, axis=1), axis=2).min(axis=0) < 0.002
        found += [
            (tick, side, path[f"{side}_ankle"][tick, 0]) for tick in np.flatnonzero(np.diff(1 * is_still) > 0) + 1
        ]
    return sorted(found)


@pytest.mark.parametrize("way", [1, -1])
def test_a_harder_push_takes_more_steps_and_goes_further_with_the_arms_out(way):
    paths = [jolted(way * push)[0] for push in (0.8, 2, 3.2)]
    counts, ends = [len(footfalls(path)) for path in paths], [way * path["hip"][-1, 0] for path in paths]
    assert counts[0] == 2
    assert counts[0] < counts[1] < counts[2]
    assert 0.2 < ends[0] < ends[1] / 2 < ends[2] / 3
    for side in ("left", "right"):
        assert (paths[2][f"{side}_wrist"][:, 1] - paths[2][f"{side}_shoulder"][:, 1]).max() > 0


def test_the_foot_that_stops_it_lands_on_the_capture_point():
    path, _ = jolted(1.2)
    (tick, _, x), hip = footfalls(path)[0], path["hip"]
    speed = 60 * (hip[tick + 1, 0] - hip[tick - 1, 0]) / 2
    assert x == pytest.approx(hip[tick, 0] + speed * np.sqrt(hip[tick, 1] / 9.81), abs=0.06)


@pytest.mark.parametrize(("speed", "gait"), [(1.2, Motion.WALKING), (4, Motion.RUNNING)])
@pytest.mark.parametrize("push", [1.5, -0.4])
def test_one_who_is_on_its_way_breaks_its_stride_and_goes_on_without_stopping(speed, gait, push):
    path, motions = jolted(push, speed=speed, after=100, ticks=120)
    assert [motion for motion, _ in itertools.groupby(motions)][-2:] == [Motion.POSED, gait]
    speeds = 60 * np.diff(path["hip"][:, 0])
    assert (speeds[:25].max() - speed if push > 0 else speeds[:25].min() - speed) / push > 0.6
    assert speeds[-30:].mean() == pytest.approx(speed, rel=0.1)


@pytest.mark.parametrize("yaw", [90, -90, 0, 140])
@pytest.mark.parametrize("body", [{}, {"figure": "child", "height": 1.2}, {"figure": "heavy", "height": 2.0}], ids=str)
def test_at_a_wall_a_hand_goes_out_and_meets_it(yaw, body):
    path, motions = jolted(2.5, wall_at(1), yaw=yaw, **body)
    gap = 1 - np.maximum(path["left_hand"][:, 0], path["right_hand"][:, 0])
    assert (gap < 0.02).sum() > 25
    assert max(own[:, 0].max() for own in path.values()) < 1.005
    assert path["head"][:, 0].max() < 0.95
    assert motions[-1] == Motion.STANDING


@pytest.mark.parametrize("yaw", [90, -90, 0])
def test_at_an_edge_it_teeters_with_wheeling_arms_and_steps_away(yaw):
    path, motions = jolted(2, edge_at(1), yaw=yaw, ticks=200)
    assert (
        0.8 < max(path[f"{side}_{joint}"][:, 0].max() for side in ("left", "right") for joint in ("heel", "ball")) < 1
    )
    assert (motions[-1], path["hip"][-1, 0] < path["hip"][:, 0].max() - 0.1) == (Motion.STANDING, True)
    for side in ("left", "right"):
        across, up, nearer = (path[f"{side}_wrist"] - path[f"{side}_shoulder"]).T
        assert np.ptp(np.unwrap(np.arctan2(across if yaw else nearer, -up))) > 3 * np.pi


def test_what_a_clip_was_doing_with_its_legs_is_begun_again_and_one_who_sits_only_flinches(play):
    cast = {"squats": pushed(-1, after=0.6, do="squat"), "sits": pushed(-1, after=0.6, posture="sit")}
    take = staged(play, cast)
    assert [event["actor"] for event in take.events("staggered")] == ["squats"]
    assert take.story("squats")[-2:] == ["squat resumed", "squat done"]
    assert x_of(take, "squats", "left_ankle")[-1] < -0.2
    assert np.ptp(take["sits"].root[:, 0]) == 0
    assert take.faults == []


def test_a_punch_breaks_off_the_clip_of_one_who_must_step(play):
    actors = {
        "ann": {"at": 0, "do": {"punch": "bob"}},
        "bob": {"at": 0.8, "facing": "left", "do": {"pose": "hands-on-hips"}},
    }
    take = play({"actors": actors})
    assert take.events("staggered", actor="bob")
    assert min(x_of(take, "bob", f"{side}_ankle")[-1] for side in ("left", "right")) > 0.1
    assert take.faults == []


def test_a_rule_s_push_does_not_stop_a_runner(play):
    take = staged(play, {"ann": pushed(0.9, after=1.2, do={"run_to": 9})})
    assert take["ann"].spells("motion")[1:4] == ["running", "posed", "running"]
    assert 60 * np.diff(take["ann"].hip[60:120, 0]).min() > 3
