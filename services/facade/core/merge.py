"""Takes a service's changes into the store, as far as its manifest allows."""

import msgspec
import numpy as np

from stickstage.protocol.bus import Changes, Event
from stickstage.protocol.codec import Floats, Mask
from stickstage.protocol.columns import STATE, State
from stickstage.protocol.errors import ServiceError
from stickstage.protocol.manifest import Manifest
from stickstage.protocol.tasks import ERRAND_ENDED
from stickstage.services.facade.core.store import Store


class Merger:
    """`check` refuses a reply that breaks the manifest, and `merge` writes one that does not into the store."""

    def __init__(self, store: Store, manifests: list[Manifest]) -> None:
        self._store = store
        self._inputs = {column.name for manifest in manifests for column in manifest.inputs}
        self._written = {claim.column.name: claim.column for manifest in manifests for claim in manifest.writes}
        # For each service and column: whether it is the writer, indexed by an actor's state.
        self._claims = {
            manifest.name: {claim.column.name: np.isin(list(State), claim.states) for claim in manifest.writes}
            for manifest in manifests
        }
        # And the columns that it writes in every state.
        self._outright = {
            service: frozenset(name for name, by_state in claims.items() if by_state.all())
            for service, claims in self._claims.items()
        }

    def merge(self, manifest: Manifest, changes: Changes, only: Mask | None = None) -> None:
        """For changes that have been checked. With `only`, no other rows are taken."""
        store, claims = self._store, self._claims[manifest.name]
        states = store[STATE].astype(np.intp)
        outright = self._outright[manifest.name] if only is None else frozenset()
        for name, values in changes.columns.items():
            rows = None if name in outright else claims[name][states] & (True if only is None else only)
            if rows is None or rows.all():
                store.set_column(name, values, known_to=manifest.name)
            else:
                merged = _resized(store.columns[name], values.shape)
                merged[rows] = values[rows]
                store.set_column(name, merged)
        for name, values in changes.inputs.items():
            if name in self._inputs:
                store.set_column(name, store.columns[name] + values)
        for table, records in changes.records.items():
            store.set_records(table, records, known_to=manifest.name)

    def check(self, manifest: Manifest, changes: Changes) -> None:
        def refuse(fault: str) -> ServiceError:
            return ServiceError(f"the {manifest.name} service {fault}")

        written: dict[str, Floats] = changes.columns | changes.inputs
        unowned = (
            (changes.columns.keys() - self._claims[manifest.name].keys())
            # The input of a service that has been dropped is still a column, and adding to it is no fault.
            | (changes.inputs.keys() - (self._store.columns.keys() - self._written.keys()))
            | (changes.records.keys() - set(manifest.writes_tables))
        )
        if unowned:
            raise refuse(f'wrote "{min(unowned)}", which is not its to write')
        for name, values in written.items():
            shape = self._store.columns[name].shape
            if values.shape != shape and not (values.shape[:1] == shape[:1] and self._fits(name, values)):
                raise refuse(f'wrote the column "{name}" with shape {values.shape} instead of {shape}')
        for name, values in changes.inputs.items():
            if not np.isfinite(values).all():
                raise refuse(f'added something that is not a number to the input "{name}"')
        allowed = manifest.events.keys() | ({ERRAND_ENDED} if manifest.actions else set())
        for event in changes.events:
            kind = event.get("event")
            if not isinstance(kind, str) or kind not in allowed:
                raise refuse(f'raised "{kind}", which is not among its events')
            if not _is_json(event):
                raise refuse(f'raised "{kind}" with a value that JSON cannot hold')
        for ask in changes.asks:
            if ask.actor not in self._store.rows:
                raise refuse(f'asked for a change to "{ask.actor}", who is not on the stage')

    def _fits(self, name: str, values: Floats) -> bool:
        return name in self._written and self._written[name].fits(values.shape[1:])


def _resized(values: Floats, shape: tuple[int, ...]) -> Floats:
    """A copy. Its shape differs only for a column that is as wide as the largest skeleton, when that has changed."""
    if values.shape == shape:
        return values.copy()
    resized, shared = np.zeros(shape), min(shape[1], values.shape[1])
    resized[:, :shared] = values[:, :shared]
    return resized


def _is_json(event: Event) -> bool:
    try:
        msgspec.json.encode(event)
    except TypeError:
        return False
    return True
