"""A journal of version 2 whose checkpoint, at tick 119, finds an action of every kind in mid-course."""

import io
import itertools
import json
import lzma

from journals import STORED, lay_out
from live import up
from shell import Shell

import stickstage

STOPPED_AT, PLAYED_TO = 125, 485  # by the release that wrote the journal
TICKS = 450
# Each action's end, as [tick, event, performer, action], when the release that wrote the journal played on. One that
# waits for a fall, a walk or a jump has no tick, since how long those last is up to the physics and the legs.
# The walker who was blocked then now waits, steps round and arrives, which takes it past PLAYED_TO.
# The idler's beat ends at 342 as it did, and its wave now has half a second of lowering the hand after its loop.
ENDINGS = json.loads((STORED / "journal-2-actions.json").read_text())

UNTIMED = {(actor, action) for tick, _, actor, action in ENDINGS if tick is None}


def endings(events):
    ends = (event for event in events if event["event"] in ("action_done", "action_failed", "action_cancelled"))
    later = sorted((end for end in ends if end["tick"] >= STOPPED_AT), key=lambda end: end["actor"])
    return [
        [None if (end["actor"], end["action"]) in UNTIMED else end["tick"], end["event"], end["actor"], end["action"]]
        for end in later
        if end["tick"] <= PLAYED_TO or end["actor"] == "blocked"
    ]


def test_every_action_ends_as_it_would_have_and_replays(tmp_path):
    stored = lzma.decompress((STORED / "journal-2-actions.sqlite.xz").read_bytes())
    with Shell(tmp_path) as shell:
        data = lay_out({"journal.sqlite": stored}, shell.folder / "data")
        with up(shell, "--data=data", "--clock=manual") as stage:
            events = stage.events()
            stage.step(TICKS)
            stage.pause()
            assert endings(itertools.takewhile(lambda event: event["event"] != "paused", events)) == ENDINGS
    trace = io.BytesIO()
    stickstage.replay(data, trace)
    ticks = map(json.loads, trace.getvalue().splitlines()[1:])
    assert endings(event | {"tick": tick["tick"]} for tick in ticks for event in tick["events"]) == ENDINGS
