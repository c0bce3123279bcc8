"""The columns that only the facade writes: an actor's state, its facing, and what follows from them."""

import hashlib

from stickstage.protocol import columns as c
from stickstage.protocol.bus import Event, SetFacing, SetState
from stickstage.protocol.columns import Column, State
from stickstage.protocol.scene.actors import Actor
from stickstage.services.facade.core.store import Store

COLUMNS = (c.STATE, c.FACING, c.HEIGHT, c.SEED)

TRANSITIONS = {
    (State.ANIMATED, State.RAGDOLL),
    (State.RAGDOLL, State.RECOVERING),
    (State.RECOVERING, State.ANIMATED),
    (State.RECOVERING, State.RAGDOLL),
}


def place(store: Store, arrivals: dict[str, Actor], seed: int) -> None:
    """Fills in the rows of those who are new, or who start anew."""
    _renew(store, *COLUMNS)
    for name, actor in arrivals.items():
        row = store.rows[name]
        store[c.STATE][row] = State.ANIMATED
        store[c.HEIGHT][row] = actor.height
        store[c.SEED][row] = _fraction(f"{seed}/{name}")
        store[c.FACING][row] = actor.facing


def grant(store: Store, asks: list[SetState | SetFacing]) -> list[Event]:
    """Makes, in order, those changes that the actors' states allow, and returns an event for each change of state."""
    events: list[Event] = []
    touched: set[Column] = set()

    def touch(*columns: Column) -> None:
        _renew(store, *(set(columns) - touched))
        touched.update(columns)

    for ask in asks:
        row = store.rows[ask.actor]
        state = State(int(store[c.STATE][row]))
        if isinstance(ask, SetFacing):
            # Facing holds through a fall, so that the actor gets up as it went down.
            if state is State.ANIMATED:
                touch(c.FACING)
                store[c.FACING][row] = ask.facing
        elif (state, ask.state) in TRANSITIONS:
            touch(c.STATE)
            store[c.STATE][row] = ask.state
            names = {"state": ask.state.name.lower(), "previous": state.name.lower()}
            events.append({"event": "state_changed", "actor": ask.actor, **names})
    return events


def _renew(store: Store, *columns: Column) -> None:
    """Puts copies in their place, which may be written to until the next message or snapshot."""
    for column in columns:
        store.set_column(column.name, store[column].copy())


def _fraction(text: str) -> float:
    """The same number in [0, 1) for the same text, on any machine and whoever else is in the cast."""
    return int.from_bytes(hashlib.blake2b(text.encode(), digest_size=6).digest()) / 2**48
