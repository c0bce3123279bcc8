import numpy as np
import pytest
from first_update import first_update, one
from solo import Solo

from stickstage.kinematics.solver.controls import Controls
from stickstage.kinematics.solver.side_view import Physics
from stickstage.protocol.bus import Prepare, Tick, Update
from stickstage.protocol.columns import State


def play_out(solo, world, first_tick):
    """Stands in for the facade, granting every change of state. Returns the replies and the world before each."""
    replies, worlds, update = (
        [],
        [],
        Update(tick=first_tick, names=["ann"], columns=world.columns, records=world.records),
    )
    columns = dict(world.columns)
    while columns["state"] != State.ANIMATED:
        assert len(replies) < 900
        worlds.append(Update(tick=0, columns=columns, records=world.records))
        replies.append(reply := solo.ask(Tick(update, 1 / 60)))
        news = {"push": one((0, 0)), **({"state": one(reply.asks[0].state)} if reply.asks else {})}
        if "relocate" in reply.inputs:  # and for locomotion and the rig, which stand it up there
            news["footed"] = moved(columns["footed"], reply.inputs["relocate"][0, 1])
        columns, update = columns | reply.columns | news, Update(tick=update.tick + 1, columns=news)
    return replies, worlds


def moved(footed, x):
    footed = footed.copy()
    for path in (("hip",), ("feet", 0, "ankle"), ("feet", 1, "ankle")):
        Controls.field_in(footed, *path)[:, 0] += x
    return footed


def hips(replies):
    return np.array([Physics.field_in(reply.columns["physics"][0], "side_view", "hip") for reply in replies])


@pytest.mark.rotating
@pytest.mark.parametrize("brace", [0, 1], ids=["limp", "braced"])
def test_alone_it_drops_an_actor_and_stands_it_up_and_any_two_restarts_agree(brace):
    with Solo("ragdoll") as solo, Solo("ragdoll") as other:
        assert not solo.ask(Prepare(first_update(solo.manifest))).busy
        pushed = first_update(solo.manifest, state=State.RAGDOLL, push=(-3, 1), brace=brace)
        replies, worlds = play_out(solo, pushed, 1)
        from_mid_fall = [hips(play_out(process, worlds[20], 21)[0]) for process in (solo, other)]
        from_mid_rise = hips(play_out(other, worlds[-70], 0)[0])

    assert [ask.state for reply in replies for ask in reply.asks] == [State.RECOVERING, State.ANIMATED]
    path = hips(replies)
    assert path[:, 1].min() < 0.3
    assert path[-1, 0] < -0.5
    assert path[-1, 1] == pytest.approx(path[0, 1], abs=0.03)
    assert np.array_equal(*from_mid_fall)
    assert np.array_equal(from_mid_rise, path[-70:])
