import numpy as np
import pytest

from stickstage.kinematics.solver.vectors import Vec3
from stickstage.library import catalog
from stickstage.services.ragdoll.poses.clearing import Obstacle, distance_to
from stickstage.services.ragdoll.rises import routines


def rising(take, name):
    return slice(*take.ticks("state_changed", actor=name)[1:3])


def nearest_hand(actor, ticks, joint):
    hands, aim = (
        actor.body[ticks][:, actor.rows(["left_hand", "right_hand"])],
        actor.body[ticks][:, actor.rows([joint])],
    )
    return np.linalg.norm((hands - aim)[..., :2], axis=2).min(axis=1)


def test_every_way_of_getting_up_ends_standing_and_passes_its_loop_without_a_jump():
    found = routines()
    assert len(found) == len(catalog.names("recoveries"))
    for routine in (found[index] for index in range(len(found))):
        keys = {routine.keys[index].time: routine.keys[index] for index in range(routine.key_count)}
        start, end, last = keys[routine.loop_start], keys[routine.loop_end], keys[routine.duration]
        assert (start.hip, start.lean, start.curl, start.nod) == (end.hip, end.lean, end.curl, end.nod)
        assert (last.hip.y, last.lean) == (1, 0)


@pytest.mark.long
def test_a_harder_fall_takes_longer_to_get_up_from_and_the_head_is_held_if_it_was_hit(play):
    actions = {"soft": "trip", "hard": {"ragdoll": [-3, 1]}, "worst": {"ragdoll": [-3, 9]}}
    take = play(
        {"actors": {name: {"at": 20 * i, "do": [{"wait": 0.1}, do]} for i, (name, do) in enumerate(actions.items())}}
    )
    soft, hard, worst = (rising(take, name) for name in actions)
    assert soft.stop - soft.start + 20 < hard.stop - hard.start < worst.stop - worst.start <= 4.3 * 60
    assert (nearest_hand(take["hard"], hard, "head") < 0.28).sum() > 25
    assert (nearest_hand(take["soft"], soft, "head") < 0.28).sum() == 0
    assert take.faults == []


def test_one_who_is_kicked_holds_its_belly(play):
    take = play({"actors": {"ann": {"at": 0, "do": {"kick": "bob"}}, "bob": {"at": 1, "facing": "left"}}})
    assert (nearest_hand(take["bob"], rising(take, "bob"), "waist") < 0.2).sum() > 25


def test_it_stands_up_clear_of_a_loose_box_that_is_where_it_would_have_stood(play):
    def scene(props):
        fall = [{"wait": 0.1}, {"ragdoll": {"push": [-2, 0], "stay": True}}, {"wait": 1.5}, "recover"]
        rules = [{"when": {"time": 2}, "do": {"box": "show"}}] * bool(props)
        return {"actors": {"ann": {"at": 0, "facing": "right", "do": fall}}, "props": props, "rules": rules}

    x = play(scene({}))["ann"].root[-1, 0]
    take = play(scene({"box": {"type": "box", "size": 0.4, "at": [x, 0.3], "loose": True, "hidden": True}}))
    assert np.abs(take["ann"].body[-1, take["ann"].body[-1, :, 1] < 0.4, 0] - take.prop("box")[-1, 0]).min() > 0.2
    assert take.faults == []


@pytest.mark.parametrize("way", [1, -1])
def test_the_way_out_of_a_tilted_box_is_square_to_its_nearest_side(way):
    box = Obstacle(x=2 * way, y=1, angle=way * np.radians(30), half_width=1, half_height=0.2, rounding=0, depth=0)
    up = np.array([-0.5, np.sqrt(0.75), 0])
    for above in (0.5, 0.1):
        distance, away = distance_to(box, way, Vec3(*(np.array([2, 1, 0]) + above * up)))
        assert (distance, *away) == pytest.approx((above - 0.2, *up))
