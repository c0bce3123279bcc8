from first_update import first_update, one
from solo import Solo

from stickstage.protocol.bus import Prepare, SetState, Tick, Update
from stickstage.protocol.columns import State
from stickstage.protocol.scene.script import ActionCall, Script

FALL = [ActionCall("wait", {"seconds": 0.05}, ()), ActionCall("ragdoll", {"push": [1, 2]}, ())]
SCRIPT = Script(beats=[{"ann": [ActionCall("walk_to", {"target": 3}, ())]}, {"ann": FALL}])


def names(reply):
    return [event.get("action", event["event"]) for event in reply.events]


def test_alone_it_gives_orders_beat_by_beat_and_a_restarted_one_takes_over():
    with Solo("action_runner") as solo, Solo("action_runner") as restarted:
        world = first_update(solo.manifest, {"script": {"": SCRIPT}})

        def keep(reply):
            world.columns |= reply.columns
            for table, records in reply.records.items():
                merged = world.records.get(table, {}) | records
                world.records[table] = {key: record for key, record in merged.items() if record is not None}
            return reply

        keep(solo.ask(Prepare(world)))
        ordered = keep(solo.ask(Tick(Update(tick=0), 0.0)))
        waiting = keep(solo.ask(Tick(Update(tick=1), 1 / 60)))
        world.tick, world.columns = 2, world.columns | {"root": one((3, 0)), "settled": one(1)}
        arrived = restarted.ask(Tick(world, 1 / 60))
        later = [restarted.ask(Tick(Update(tick=tick), 1 / 60)) for tick in (3, 4, 5)]

    assert (ordered.columns["goal"].tolist(), ordered.columns["goal_speed"], ordered.left) == ([[3, 0]], 1.2, 3)
    assert (waiting.events, waiting.columns) == ([], {})
    assert (names(arrived), arrived.columns["goal_speed"]) == (["arrived", "walk_to", "wait"], 0)
    assert [reply.asks for reply in later] == [[], [], [SetState("ann", State.RAGDOLL)]]
    assert later[-1].inputs["push"].tolist() == [[1, 2]]
