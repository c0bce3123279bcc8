import numpy as np
import pytest

from stickstage.kinematics.geometry.plane import tilt_of

ROUND_TRIP = ["animated", "ragdoll", "recovering", "animated"]


def pushed(push, at=0, **actor):
    return {"at": at, "do": [{"wait": 0.1}, {"ragdoll": {"push": push}}], **actor}


def at_time(seconds, name, action):
    return {"when": {"time": seconds}, "do": {name: action}}


def changes(take, name):
    return take.ticks("state_changed", actor=name)


@pytest.mark.rotating
@pytest.mark.parametrize("action", [pytest.param("walk_to", marks=pytest.mark.long), "run_to"])
def test_nothing_jumps_at_any_phase_of_the_gait_and_the_trip_goes_on(play, action):
    cast = {f"a{i}": {"at": 30 * i, "do": {action: 30 * i + (-1) ** i * 7}} for i in range(14)}
    take = play({"actors": cast, "rules": [at_time(1.2 + i / 15, name, "ragdoll") for i, name in enumerate(cast)]})
    assert take.faults == []
    for name, actor in cast.items():
        fell = changes(take, name)[0]
        before, during = np.diff(take[name].hip[fell - 2 : fell + 1], axis=0)
        assert during[0] / before[0] == pytest.approx(1, abs=0.3)
        assert take[name].root[-1, 0] == pytest.approx(actor["do"][action], abs=0.02)
        assert take.story(name)[:5] == [
            f"{action} started",
            f"{action} paused",
            "ragdoll started",
            "ragdoll done",
            f"{action} resumed",
        ]


@pytest.mark.parametrize(
    ("slope", "phases"),
    [(0, 8), pytest.param(0, 32, marks=pytest.mark.long), pytest.param(0.3, 32, marks=pytest.mark.long)],
)
def test_a_limp_body_lies_still_within_4_s(play, slope, phases):
    limp = {"ragdoll": {"stay": True}}
    cast = {f"a{i}": {"at": 30 * i, "stay_down": True, "do": {"walk_to": 30 * i + 6}} for i in range(phases)}
    rules = [at_time(2 + i / phases, name, limp) for i, name in enumerate(cast)]
    for i, (posture, facing) in enumerate([("sit", "right"), ("kneel", "left"), ("crouch", "forward")]):
        cast[posture] = {"at": -9 * (i + 1), "posture": posture, "facing": facing, "do": [{"wait": 2}, limp]}
    take = play({"terrain": [{"ground": [[-50, -50 * slope], [1000, 1000 * slope]]}], "actors": cast, "rules": rules})
    for name in cast:
        [fell], [lay] = changes(take, name), take.ticks("action_done", actor=name, action="ragdoll")
        trunk = take[name].joints[lay, :2]
        assert lay - fell < 4 * 60, name
        assert (trunk[:, 1] - slope * trunk[:, 0]).max() < 0.3, name


@pytest.mark.long
def test_a_fall_at_any_moment_of_a_turn_has_true_bone_lengths(play):
    cast = {f"a{i}": {"at": 9 * i, "do": {"face": ("left", "forward")[i % 2]}} for i in range(12)}
    take = play({"actors": cast, "rules": [at_time(0.05 + i / 30, name, "ragdoll") for i, name in enumerate(cast)]})
    assert take.faults == []
    assert all(take[name].facing[-1] == actor["do"]["face"] for name, actor in cast.items())


def test_it_gets_up_from_front_and_back_in_every_facing(play):
    ways = [(facing, push) for facing in ("right", "left", "forward") for push in (-2.5, 0, 2.5)]
    cast = {f"a{i}": pushed([push, 0], at=9 * i, facing=facing) for i, (facing, push) in enumerate(ways)}
    take = play({"actors": cast})
    assert take.faults == []
    lying = set()
    for name, (facing, push) in zip(cast, ways, strict=True):
        actor, (fell, rose, stood) = take[name], changes(take, name)
        assert (actor.spells("state"), actor.facing[-1], actor.yaw[stood]) == (ROUND_TRIP, facing, actor.yaw[0])
        assert set(np.abs(actor.yaw[fell + 12 : rose])) == {90}
        assert 60 <= stood - rose <= 240
        assert push or actor.hip[fell:rose, 1].max() <= actor.hip[fell - 1, 1] + 0.001
        assert np.abs(np.diff(actor.joints[rose - 23 : rose + 1], axis=0)).max() * 60 < 0.25
        assert actor.root[rose, 0] == pytest.approx((actor.left_ankle + actor.right_ankle)[rose, 0] / 2, abs=1e-3)
        lying.add((facing, np.sign(tilt_of((actor.neck - actor.hip)[rose]))))
    assert len(lying) == 6


@pytest.mark.rotating
@pytest.mark.parametrize(
    "terrain",
    [
        [{"ground": [[-30, -17], [30, 17]]}],
        [{"ground": [[-30, 0], [30, 0]]}, {"block": {"at": [0.9, 0], "size": [1, 4]}}],
        [{"ground": [[-30, 0], [30, 0]]}, {"stairs": {"from": [-1.6, 0], "to": [3, 2.4], "steps": 15}}],
    ],
    ids=["slope", "wall", "stairs"],
)
def test_it_gets_up_clear_of_the_terrain(play, terrain):
    for facing, push in [("right", 3), ("left", 3), ("right", -2)]:
        take = play({"terrain": terrain, "actors": {"ann": pushed([push, 1], facing=facing)}})
        assert (take.faults, take["ann"].spells("state")) == ([], ROUND_TRIP)


def test_a_lifting_push_sends_it_head_over_heels(play):
    take = play({"actors": {"ann": pushed([-4, 2.5])}})
    ann, fell = take["ann"], changes(take, "ann")[0]
    assert (ann.hip[fell] - ann.hip[fell - 1]) * 60 == pytest.approx([-4, 2.5], abs=0.15)
    assert np.degrees(np.unwrap(tilt_of(ann.neck - ann.hip))).max() > 135


def test_pushed_again_on_the_way_up_it_returns_to_the_first_pose(play):
    again = {"when": {"event": "state_changed", "state": "recovering"}, "once": True}
    take = play(
        {"actors": {"ann": pushed([2, 0])}, "rules": [{**again, "do": {"ann": [{"wait": 1.2}, {"ragdoll": [-2, 1]}]}}]}
    )
    assert take["ann"].spells("state") == ["animated", *["ragdoll", "recovering"] * 2, "animated"]
    assert take.faults == []


def test_a_push_on_a_ragdoll_adds_to_its_velocity(play):
    take = play(
        {
            "actors": {"ann": {"at": [0, 60], "do": {"ragdoll": [0, 0]}}},
            "rules": [at_time(t, "ann", {"ragdoll": [2, 0]}) for t in (0.5, 1)],
        }
    )
    assert np.diff(take["ann"].hip[:, 0])[[20, 50, 80]] * 60 == pytest.approx([0, 2, 4], abs=0.05)


def test_with_stay_it_lies_still_and_can_speak_but_not_walk_until_told_to_recover(play):
    do = [
        {"ragdoll": {"push": [2, 0], "stay": True}},
        {"walk_to": 9},
        {"speak": "Ow"},
        "recover",
        "recover",
        {"walk_to": 3},
    ]
    take = play({"actors": {"ann": {"at": 0, "do": do}}})
    ended = [line for line in take.story("ann") if "started" not in line]
    assert ended == ["ragdoll done", "walk_to cancelled", "speak done", "recover done", "recover done", "walk_to done"]
    [lay], [spoke] = take.ticks("action_done", action="ragdoll"), take.ticks("spoke")
    assert np.ptp(take["ann"].joints[lay:spoke], axis=0).max() < 0.005
    assert take["ann"].spells("state") == ROUND_TRIP[1:]


def test_stay_down_cancels_what_the_fall_interrupted(play):
    scene = {
        "actors": {"ann": {"at": 0, "stay_down": True, "do": {"walk_to": 9}}},
        "rules": [at_time(1, "ann", "ragdoll")],
    }
    take = play(scene)
    assert take.story("ann")[-1] == "walk_to cancelled"
    assert take["ann"].state[-1] == "ragdoll"


@pytest.mark.long
def test_one_that_keeps_sliding_gets_up_after_6_s_on_the_ground(play):
    take = play({"terrain": [{"ground": [[-200, 188], [200, -188]]}], "actors": {"ann": pushed([1, 0])}})
    fell, rose, _ = changes(take, "ann")
    assert 360 <= rose - fell < 720
    assert np.linalg.norm(take["ann"].hip[rose] - take["ann"].hip[rose - 1]) * 60 > 0.2


def test_it_does_not_pass_through_a_5_cm_ledge_at_40_m_s(play):
    terrain = [{"ground": [[-99, -20], [99, -20]]}, {"block": {"at": [-50, -0.05], "size": [100, 0.05]}}]
    cast = {f"a{i}": {"at": [9 * i - 20, 2 + i / 7], "do": {"ragdoll": [0, -40]}} for i in range(5)}
    take = play({"terrain": terrain, "actors": cast})
    assert take.faults == []
    assert min(take[name].joints[..., 1].min() for name in cast) > -0.02


@pytest.mark.long
def test_ragdolls_pile_up_but_those_that_start_overlapped_do_not_burst_apart(play):
    lying = {"do": {"ragdoll": {"stay": True}}}
    twins = play({"actors": {"ann": {"at": 0, **lying}, "bob": {"at": 0.02, **lying}}})
    assert twins["bob"].hip[:, 1].max() <= twins["bob"].hip[0, 1] + 0.01
    alone, pile = (
        play({"actors": {**under, "bob": {"at": [0, 3], **lying}}}) for under in ({}, {"ann": {"at": 0, **lying}})
    )
    assert np.abs(pile["bob"].joints[-1] - alone["bob"].joints[-1]).max() > 0.1


def test_a_ragdoll_that_falls_out_is_frozen_and_the_scene_ends(play):
    take = play({"terrain": [{"ground": [[-1, 0], [1, 0]]}], "actors": {"ann": pushed([6, 2])}})
    [tick] = take.ticks("fell_out")
    assert take["ann"].hip[tick:, 1] == pytest.approx(-50.3, abs=0.3)
