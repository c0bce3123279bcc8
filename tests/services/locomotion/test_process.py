import numpy as np
import pytest
from first_update import first_update, one
from solo import Solo

from stickstage.kinematics.compiling.records import rows
from stickstage.kinematics.solver.controls import Drive
from stickstage.protocol.bus import Prepare, SetFacing, Tick, Update
from stickstage.protocol.columns import Facing, Motion


def test_alone_it_turns_walks_to_its_goal_and_goes_on_alike_after_a_restart():
    with Solo("locomotion") as solo, Solo("locomotion") as restarted:
        world = first_update(solo.manifest, goal=(-1.5, 0), goal_speed=1.2, goal_facing=Facing.LEFT)
        assert solo.ask(Prepare(world)).columns["root"].tolist() == [[0, 0]]
        replies, news = [], {}
        for tick in range(1, 200):
            replies.append(reply := solo.ask(Tick(Update(tick=tick, columns=news), 1 / 60)))
            if tick == 70:
                again = restarted.ask(
                    Tick(Update(tick=tick, names=["ann"], columns=world.columns, records=world.records), 1 / 60)
                )
                assert all(np.array_equal(again.columns[name], reply.columns[name]) for name in reply.columns)
            news = {"facing": one(reply.asks[0].facing)} if reply.asks else {}
            world.columns |= reply.columns | news

    assert [ask for reply in replies for ask in reply.asks] == [SetFacing("ann", Facing.LEFT)]
    motions = [Motion(reply.columns["motion"][0]) for reply in replies if "motion" in reply.columns]
    assert list(dict.fromkeys(motions)) == [Motion.TURNING, Motion.WALKING, Motion.STANDING]
    assert replies[-1].columns["root"][0] == pytest.approx([-1.5, 0], abs=0.002)
    feet = rows(replies[-1].columns["drive"], Drive)[0].controls.feet
    assert (feet[0].ankle.x + feet[1].ankle.x) / 2 == pytest.approx(-1.5, abs=0.05)
    assert (world.columns["settled"], replies[-1].left) == (1, 0)
