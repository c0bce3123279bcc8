"""Hugs, high fives and holding hands, between people of like and unlike sizes."""

import numpy as np
import pytest
from handling import SIDES, SPINE, WITHIN_M, Lane, between_palms, failures, from_bones, lanes, palm, staged
from shares import share_of

# Each with the height of its partner, a stick figure.
COUPLES = [
    {Lane(0, 1): 1.7, Lane(1, -1, "child", 1.15): 1.9},
    {Lane(0, -1): 1.05, Lane(1, 1, "heavy", 1.95): 1.7},
    {Lane(0, 1, "suit", 1.65): 1.9, Lane(1, -1, "heavy", 1.8): 1.3},
]
STICK_RADIUS = 0.025  # of its trunk, in its height


def partner(lane, height, *do, **keys):
    return lane.actor(0, *do, **{"figure": "stick", "height": height, "turned": bool(lane.index), **keys})


@pytest.mark.parametrize("couples", share_of(COUPLES, 1))
def test_palms_meet_in_a_high_five_and_lie_on_the_back_in_a_hug(play, couples):
    def scene_of(lane):
        greeter = lane.actor(-1.2, {"high_five": lane("b")}, {"hug": lane("b")})
        return {"actors": {"a": greeter, "b": partner(lane, couples[lane])}}

    take = play(staged(couples, scene_of))
    assert (take.faults, failures(take)) == ([], {})
    for lane, height in couples.items():
        one, other = take[lane("a")], take[lane("b")]
        slapped = take.ticks("action_done", actor=lane("a"))[0]
        tick = between_palms(one, other)[:slapped].argmin()
        assert between_palms(one, other)[tick] < WITHIN_M
        assert palm(one, "right")[tick, 1] > min(one.neck[tick, 1], other.neck[tick, 1])
        for side in SIDES:
            on_back = from_bones(other, SPINE, palm(one, side))[slapped:] < STICK_RADIUS * height + WITHIN_M
            assert on_back.sum() > 75
        assert abs(one.root[-1, 0] - other.root[-1, 0]) > 0.4 * min(lane.height, height)


@pytest.mark.parametrize("couples", share_of(COUPLES, 1))
def test_hands_stay_joined_there_and_back_whether_one_or_both_are_told_to_walk(play, couples):
    def scene_of(lane):
        walks = [{"walk_to": lane.x(1.5)}, {"walk_to": lane.x(-0.5)}, "let_go"]
        theirs = [{"wait_for": {"event": "action_done", "actor": lane("a")}}, {"walk_to": lane.x(1.9)}] * lane.index
        return {
            "actors": {
                "a": lane.actor(-1, {"hold_hands": lane("b")}, *walks),
                "b": partner(lane, couples[lane], *theirs),
            }
        }

    take = play(staged(couples, scene_of))
    assert (take.faults, failures(take)) == ([], {})
    for lane in couples:
        one, other = take[lane("a")], take[lane("b")]
        joined, _, back, _ = take.ticks("action_done", actor=lane("a"))
        assert between_palms(one, other)[joined:back].max() < WITHIN_M
        assert between_palms(one, other)[-1] > 0.1
        assert np.ptp(other.root[:, 0]) > 1.8


@pytest.mark.long
def test_two_who_are_both_told_to_do_it_once_and_what_cannot_be_done_fails(play):
    actors = {}
    for index, action in enumerate(("hug", "high_five", "hold_hands")):
        actors[f"{action}_a"] = {"at": 10 * index, "do": [{action: f"{action}_b"}]}
        actors[f"{action}_b"] = {"at": 10 * index + 1.5, "facing": "left", "do": [{action: f"{action}_a"}]}
    actors |= {
        "alone": {"at": 50, "do": ["hug"]},
        "sleeper": {"at": 60, "posture": "lie"},
        "waker": {"at": 62, "do": [{"high_five": "sleeper"}]},
        "porter": {"at": 70, "do": [{"hold_hands": "waker"}]},
    }
    take = play({"actors": actors, "props": {"box": {"type": "box", "held_by": "porter"}}})
    assert (take.faults, failures(take)) == (
        [],
        {"alone": "unreachable", "waker": "unreachable", "porter": "hands_full"},
    )
    for action in ("hug", "high_five"):
        first, second = (take.ticks("action_done", actor=f"{action}_{own}")[0] for own in "ab")
        assert abs(first - second) < 30
    assert between_palms(take["hold_hands_a"], take["hold_hands_b"])[-1] < WITHIN_M


MISHAPS = [(action, who) for action in ("hug", "high_five", "hold_hands") for who in "ab"]


@pytest.mark.long
@pytest.mark.parametrize("mishap", MISHAPS, ids=" ".join)
def test_either_may_be_knocked_down_at_any_stage(play, mishap):
    (action, who), own = mishap, lanes(("stick", 1.8), ("suit", 1.6))

    def scene_of(lane):
        away = lane.way * (2 if who == "b" else -2)
        rule = {"when": {"time": 0.9 + 0.55 * lane.index}, "do": {lane(who): {"ragdoll": {"push": [away, 0.5]}}}}
        asked = {"target": lane("b")} | ({"duration": 2} if action == "hold_hands" else {})
        return {
            "actors": {"a": lane.actor(-0.9, {action: asked}), "b": partner(lane, 1.7, turned=True)},
            "rules": [rule],
        }

    take = play(staged(own, scene_of))
    assert take.faults == []
    assert set(failures(take).values()) <= ({"unreachable"} if who == "b" else set())
    for lane in own:
        assert [take[lane(name)].motion[-1] for name in "ab"] == ["standing", "standing"]
        assert between_palms(take[lane("a")], take[lane("b")])[-1] > 0.05
