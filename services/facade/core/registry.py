"""Who has registered, and what each may write."""

import re
from collections.abc import Iterator
from itertools import chain
from typing import Literal

from stickstage.protocol.columns import Column
from stickstage.protocol.errors import InputError, ServiceError, unknown
from stickstage.protocol.manifest import Manifest, Offer, Phase, in_full


class Registry:
    """The manifests of the facade and of the services. One that clashes with another is refused, as a ServiceError."""

    def __init__(self, own: Manifest) -> None:
        self.own = own
        self.services: dict[str, Manifest] = {}  # in name order, which is the order their changes are merged in

    def __iter__(self) -> Iterator[Manifest]:
        """Every manifest, the facade's own first."""
        yield self.own
        yield from self.services.values()

    def add(self, manifest: Manifest) -> None:
        _check(manifest, list(self))
        self.services = dict(sorted({**self.services, manifest.name: manifest}.items()))

    def replace(self, name: str, manifest: Manifest | None) -> None:
        """With None, the service is removed. A manifest that is refused changes nothing."""
        if manifest:
            _check(manifest, [other for other in self if other is not self.services.get(name)])
        self.services.pop(name, None)
        if manifest:
            self.add(manifest)

    def reset(self, manifests: list[Manifest]) -> None:
        self.services = {}
        for manifest in manifests:
            self.add(manifest)

    def unmet(self, manifest: Manifest) -> str | None:
        """The name of a column or table that the manifest reads and nobody writes, if there is one."""
        columns = self.columns() | {column.name: column for column in owned_columns(manifest)}
        tables = {table for writer in (*self, manifest) for table in writer.writes_tables}
        missing = [column.name for column in manifest.reads if columns.get(column.name) != column]
        return next(iter(missing + [table for table in manifest.reads_tables if table not in tables]), None)

    def check_reads(self) -> None:
        """Run once all have registered: whatever a service reads, someone must write."""
        for manifest in self:
            if missing := self.unmet(manifest):
                raise ServiceError(f'the plugin "{manifest.name}" reads "{missing}", which no service provides')

    def columns(self) -> dict[str, Column]:
        return {column.name: column for manifest in self for column in owned_columns(manifest)}

    def in_phase(self, phase: Phase) -> list[Manifest]:
        return [manifest for manifest in self.services.values() if manifest.phase is phase]

    def offering(self, op: str) -> Manifest:
        """The manifest that has the op. An unknown op is an InputError."""
        for manifest in self:
            if op in manifest.ops:
                return manifest
        raise InputError(unknown("op", op, (op for manifest in self for op in manifest.ops)))

    def offer(self, op: str) -> Offer:
        return in_full(self.offering(op).ops[op])

    def offers(self, kind: Literal["ops", "actions", "events"]) -> dict[str, Offer]:
        """All that anyone offers of that kind, by name."""
        offers: dict[str, Offer] = {}
        for name, offer in chain.from_iterable(getattr(manifest, kind).items() for manifest in self):
            if name not in offers or not in_full(offer).gives_way:
                offers[name] = in_full(offer)
        return offers


def owned_columns(manifest: Manifest) -> list[Column]:
    return [*(claim.column for claim in manifest.writes), *manifest.inputs]


def _check(manifest: Manifest, others: list[Manifest]) -> None:
    if fault := next(chain(_contradictions(manifest), *(_clashes(manifest, other) for other in others)), None):
        raise ServiceError(f'the plugin "{manifest.name}" is refused: {fault}')


def _contradictions(manifest: Manifest) -> Iterator[str]:
    owned = [column.name for column in owned_columns(manifest)]
    for name in owned:
        if owned.count(name) > 1:
            yield f'it claims the column "{name}" twice'
    for column in manifest.wakes_on:
        if column not in manifest.reads and column.name not in owned:
            yield f'it wakes on the column "{column.name}", which it does not read'
    if manifest.phase is Phase.DRAW and (owned or manifest.writes_tables):
        yield "a service that draws cannot write"
    if manifest.starts_on and not manifest.on_demand:
        yield "it has `starts_on`, but is not `on_demand`"
    for match in manifest.starts_on:
        try:
            re.compile(match.pattern)
        except re.error as error:
            yield f'it starts on "{match.pattern}", which is no regular expression: {error}'


def _firmly_named(manifest: Manifest) -> list[str]:
    """Its actions that do not give way to another of the same name."""
    return [name for name, offer in manifest.actions.items() if not in_full(offer).gives_way]


def _clashes(new: Manifest, old: Manifest) -> Iterator[str]:
    if new.name == old.name:
        yield "that name is taken"
    old_columns = {column.name: column for column in owned_columns(old)}
    for column in owned_columns(new):
        if column.name not in old_columns:
            continue
        if column != old_columns[column.name]:
            yield f'{old.name} defines the column "{column.name}" differently'
        if column in new.inputs or column in old.inputs:
            yield f'{old.name} already owns the column "{column.name}"'
    for mine in new.writes:
        for theirs in old.writes:
            if mine.column.name == theirs.column.name and (both := set(mine.states) & set(theirs.states)):
                yield f'{old.name} already writes the column "{mine.column.name}" while an actor is {min(both).name}'
    for kind, ours, others in (
        ("table", new.writes_tables, old.writes_tables),
        ("op", new.ops, old.ops),
        ("action", _firmly_named(new), _firmly_named(old)),
    ):
        for name in sorted(set(ours) & set(others)):
            yield f'{old.name} already owns the {kind} "{name}"'
