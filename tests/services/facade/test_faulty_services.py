"""Services that break the contract, against the facade as a real process."""

import numpy as np
import pytest
from troupe import Fake, Troupe

from stickstage.protocol import codec
from stickstage.protocol.bus import Answer, Changes, Failure, Hello, Prepare, SetState, Update, Watch
from stickstage.protocol.columns import Column, State
from stickstage.protocol.errors import InputError, Problem, ServiceError, StageTimeout
from stickstage.protocol.manifest import Manifest, Phase, claims
from stickstage.protocol.transport import sockets
from stickstage.services.facade.core import connections

X = Column("x", (2,))


@pytest.fixture(scope="module")
def stage():
    """One facade serves every case, so each also shows that it recovers from the one before."""
    rogue = Fake("rogue", Phase.MOVE, writes=claims(X), events={"bang": ""}, ops={"poke": ""})
    # Its reply comes after the rogue's in the merge, and is left over when that is refused.
    witness = Fake("witness", Phase.MOVE, lambda update: Changes(warnings=[Problem("seen", str(update.tick))]))
    with Troupe(rogue, witness) as troupe:
        yield troupe, rogue


@pytest.mark.parametrize(
    ("reply", "fault"),
    [
        (Changes(columns={"x": np.zeros((3, 2))}), 'wrote the column "x" with shape (3, 2) instead of (2, 2)'),
        (Changes(columns={"x": np.zeros(2)}), 'wrote the column "x" with shape (2,) instead of (2, 2)'),
        (Changes(columns={"height": np.zeros(2)}), 'wrote "height", which is not its to write'),
        (Changes(inputs={"x": np.zeros((2, 2))}), 'wrote "x", which is not its to write'),
        (Changes(records={"cast": {"ann": None}}), 'wrote "cast", which is not its to write'),
        (Changes(events=[{"event": "state_changed"}]), 'raised "state_changed", which is not among its events'),
        (Changes(events=[{"event": []}]), 'raised "[]", which is not among its events'),
        (Changes(events=[{"event": "bang", "at": np.zeros(2)}]), 'raised "bang" with a value that JSON cannot hold'),
        (Changes(asks=[SetState("cy", State.RAGDOLL)]), 'asked for a change to "cy", who is not on the stage'),
        (Answer(), "sent Answer instead of Changes"),
        (b"\xc1", "sent a malformed message: FormatError"),
        (Failure(Problem(ServiceError.code, "no air")), "failed: no air"),
    ],
)
def test_a_faulty_reply_ends_the_scene_and_names_the_service(stage, reply, fault):
    troupe, rogue = stage
    rogue.on_tick = lambda _: reply
    troupe.load()
    with pytest.raises(ServiceError) as raised:
        troupe.run_to(2)
    assert str(raised.value) == f"the rogue service {fault}"
    assert troupe.ask("run", ticks=1).error.message == "no scene is loaded"

    rogue.on_tick = None
    troupe.load()
    assert [troupe.ask("run", ticks=1).warnings for _ in range(2)] == [[], [Problem("seen", "1")]]


def test_an_op_that_fails_leaves_the_scene_loaded(stage):
    troupe, rogue = stage
    rogue.on_call = lambda call: Failure(Problem.of(InputError("too hard", tuple(call.args))))
    troupe.load()
    with pytest.raises(InputError, match=r"^force: too hard$"):
        troupe.do("poke", force=9)
    assert troupe.run_to(1).ticks == 1


def test_a_service_in_the_lockstep_cannot_ask_for_ticks_to_draw(stage):
    troupe, rogue = stage
    rogue.on_call = lambda _: Answer(watch=Watch(0, 1))
    troupe.load()
    with pytest.raises(ServiceError, match="the rogue service asked for ticks to draw"):
        troupe.do("poke")


@pytest.mark.parametrize(
    ("second", "refusal"),
    [
        ({"writes": claims(X)}, 'is refused: a already writes the column "x" while an actor is ANIMATED'),
        ({"reads": (Column("y"),)}, 'reads "y", which no service provides'),
        ({"version": 1}, "speaks bus version 1, not 2"),
    ],
)
def test_the_facade_does_not_start_with_a_service_that_it_refuses(second, refusal):
    with Troupe(Fake("b", Phase.POSE, **second), Fake("a", Phase.MOVE, writes=claims(X))) as troupe:
        assert troupe.last_words() == f'the plugin "b" {refusal}\n'
        assert troupe.process.returncode == 1


def test_a_silent_service_is_a_timeout_that_names_it():
    with sockets.listen("inproc://silent", size_cap=False) as bus, sockets.connect("inproc://silent") as mute:
        mute.send(codec.encode(Hello(Manifest(name="mute", phase=Phase.MOVE), pid=1)))
        linked = connections.Connections(bus)
        linked.wait_until(lambda: "mute" in linked.peers)
        ticket = linked.send("mute", Prepare(Update(tick=0)), Changes, patience_s=0.1)
        with pytest.raises(StageTimeout, match="the mute service has not answered"):
            linked.wait(ticket)
