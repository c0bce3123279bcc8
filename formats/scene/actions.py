"""Reads actions by the schemas that the services offer, with advice for those that are wrongly written.

An action is a bare name, a name with its main argument, or a name with a map of arguments.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any

from msgspec.structs import replace

from stickstage.formats.document.keys import duplicate, lookup, normalise
from stickstage.formats.document.limits import TOO_DEEP
from stickstage.formats.document.reader import FAULTY, Reader, asks_for_default, is_meant_for, members_of
from stickstage.formats.document.scalars import SCALARS, is_empty, show
from stickstage.formats.document.values import coerce
from stickstage.protocol.errors import InputError, KeyPath, unknown
from stickstage.protocol.limits import NESTING, QUEUED_ACTIONS
from stickstage.protocol.manifest import Offer
from stickstage.protocol.scene.graphics import TableName
from stickstage.protocol.scene.script import FOR_EVERY_ROLE, MAIN_FILE_ARGUMENTS, SPREAD, ActionCall, ActionFiles, Cue
from stickstage.protocol.schemas import NAMES, Schema, schema_of

TOGETHER, SET_DATA = "together", "set_data"
PLAIN_GESTURE = "wave"  # a scene's own gestures take the arguments that this one does
SHOWN_ITEMS = 4

_FILE_ARGUMENTS: dict[str, Schema] = schema_of(ActionFiles)["properties"]
CUES: dict[str, Schema] = schema_of(Cue)["properties"]


def offered_to(role: str, offers: Mapping[str, Offer], gestures: Iterable[str] = ()) -> dict[str, Schema]:
    """The schemas of the arguments of each action that a role can be given, by the name that it is written with."""
    schemas = {}
    for offered, offer in offers.items():
        owner, _, name = offered.rpartition(".")
        if (owner or "actor") == role or offered in FOR_EVERY_ROLE:
            schemas[name] = arguments_of(offer)
    for name in gestures if role == "actor" and PLAIN_GESTURE in offers else ():
        schemas.pop(lookup(name, schemas) or name, None)
        schemas[name] = arguments_of(offers[PLAIN_GESTURE])
    return schemas


def arguments_of(offer: Offer) -> Schema:
    """An action's schema, in which the arguments that name files say so."""
    fields = dict(offer.schema.get("properties", {}))
    for name in fields.keys() & _FILE_ARGUMENTS.keys():
        fields[name] = fields[name] | {NAMES: _FILE_ARGUMENTS[name][NAMES]}
    return offer.schema | {"properties": fields}


def cues_of(schema: Schema) -> dict[str, Schema]:
    """The arguments that say when an action starts, but for any whose name an action with that schema has taken."""
    fields = schema.get("properties", {})
    taken = [
        *fields,
        *(key for own in members_of(next(iter(fields.values()), {})) for key in own.get("properties", ())),
    ]
    return {name: cue for name, cue in CUES.items() if not lookup(name, taken)}


def read_actions(value: object, schemas: Mapping[str, Schema], path: KeyPath) -> list[ActionCall]:
    """One action or a list of them, outside any scene. `schemas` are those that are `offered_to` their performer."""
    reader = Reader()
    calls = ActionReader(reader, schemas).read(value, path)
    reader.errors.raise_any()
    return calls


class ActionReader:
    """Reads the actions of one role. Without `schemas` it takes any action, and knows only which files it names."""

    def __init__(self, reader: Reader, schemas: Mapping[str, Schema] | None, role: str = "actor") -> None:
        self._reader, self._role = reader, role
        self._takes_any, self._schemas = schemas is None, schemas or {}

    def read(self, value: object, path: KeyPath) -> list[Any]:
        """One action or a list of them, as ActionCalls. A lenient reader leaves one that is wrong as it is."""
        calls: list[Any] = []
        for item, place in _flattened(value, path):
            if len(calls) == QUEUED_ACTIONS:
                raise InputError(f"more than the limit of {QUEUED_ACTIONS:,} queued actions for one actor", path)
            try:
                calls.append(self._call(item, place, calls[-1] if calls else None))
            except InputError as error:
                calls.append(self._reader.refuse(error, item))
        return [call for call in calls if call is not FAULTY]

    def _call(self, item: object, path: KeyPath, previous: object) -> ActionCall:
        if isinstance(item, dict) and len(item) > 1:
            raise _several_keys({str(key): entry for key, entry in item.items()}, self._schemas, path)
        if not isinstance(item, dict | str):
            raise InputError(f"expected an action such as {{wait: 1}}, not {show(item)}", path)
        key, argument = next(iter(item.items())) if isinstance(item, dict) else (item, None)
        written = str(key)
        name = normalise(written) if self._takes_any else lookup(written, self._schemas)
        if name is None:
            after_text = isinstance(item, str) and isinstance(previous, ActionCall) and "text" in previous.args
            raise InputError(_unknown_action(written, self._schemas, after_text=after_text), path)
        argument, cue = self._without_cue(argument, name, (*path, written))
        if lookup(name, [TOGETHER]):
            return replace(self._together(argument, path, (*path, written)), cue=cue)
        args, is_short = self._arguments(argument, name, (*path, written))
        return ActionCall(name, {} if args is FAULTY else args, path, is_short=is_short, cue=cue)

    def _without_cue(self, argument: object, name: str, path: KeyPath) -> tuple[object, Cue | None]:
        """Takes the cue out of a map of arguments. A map that is the main argument itself may have any keys."""
        is_together = bool(lookup(name, [TOGETHER]))
        if not isinstance(argument, dict) or (self._takes_any and not is_together):
            return argument, None
        schema = {} if is_together else self._schemas[name]
        cues = cues_of(schema)
        given = {key: value for key, value in argument.items() if lookup(str(key), cues)}
        rest = {key: value for key, value in argument.items() if key not in given}
        if not given or (_takes_any_map(schema) and not is_meant_for(rest, schema)):
            return argument, None
        try:
            cue = coerce(given, Cue, path)
        except InputError:
            if self._reader.lenient:
                return argument, None
            raise
        return rest, cue if cue.arguments() else None

    def _together(self, argument: object, path: KeyPath, inside: KeyPath) -> ActionCall:
        if isinstance(argument, dict) and len(argument) == 1 and lookup(str(next(iter(argument))), ["actions"]):
            [argument] = argument.values()
        if not any(_flattened(argument, inside)):
            raise InputError("say which actions, as in {together: [{walk_to: 3}, wave]}", path)
        return ActionCall(TOGETHER, {}, path, parts=tuple(self.read(argument, inside)))

    def _arguments(self, value: Any, name: str, path: KeyPath) -> tuple[Any, bool]:
        """The arguments by name, and whether the main one was written alone."""
        schema = _unchecked(name, self._role) if self._takes_any else self._schemas[name]
        fields = schema["properties"]
        if not fields:
            if is_empty(value) or value == {} or str(value).lower() == "true":
                return {}, False
            raise InputError(f"{name} takes no arguments", path)
        main, main_schema = next(iter(fields.items()))
        if isinstance(value, dict) and value and SPREAD in main_schema:
            named = {key: entry for key, entry in value.items() if lookup(str(key), fields)}
            spread = {key: entry for key, entry in value.items() if key not in named}
            if named:
                return self._reader.read(named | ({main: spread} if spread else {}), schema, path), False
        elif isinstance(value, dict) and (is_meant_for(value, schema) or not is_meant_for(value, main_schema)):
            return self._reader.read(value, schema, path), False
        if value == {} or asks_for_default(value, main_schema) or _only_says_yes(value, main_schema):
            return self._reader.read({}, schema, path), False
        given = self._reader.read(value, main_schema, path)
        self._reader.check_required({main: given}, schema, path)
        return {main: given}, True


def _takes_any_map(schema: Schema) -> bool:
    """Whether an action's main argument may be a map with keys of the user's choosing."""
    mains = members_of(next(iter(schema["properties"].values()))) if schema.get("properties") else []
    return any(is_meant_for({}, main) and SPREAD not in main for main in mains)


def _only_says_yes(value: object, main: Schema) -> bool:
    """As in {show: true}, for an action whose main argument is a choice that it can do without."""
    choices = [member for member in members_of(main) if member.get("type") != "null"]
    return str(value).lower() == "true" and len(choices) == 1 and "enum" in choices[0] and not is_meant_for(value, main)


def _unchecked(name: str, role: str) -> Schema:
    """The schema of an action of which nothing is known but which of its arguments would name files."""
    if lookup(name, [SET_DATA]):  # which a client gives to a prop without knowing that it is one
        return {"properties": {"data": schema_of(TableName)}, "additionalProperties": True}
    offered = lookup(name if role == "actor" else f"{role}.{name}", MAIN_FILE_ARGUMENTS)
    main = MAIN_FILE_ARGUMENTS[offered] if offered else "main"
    return {"properties": {main: {}} | _FILE_ARGUMENTS, "additionalProperties": True}


def _flattened(value: object, path: KeyPath) -> Iterator[tuple[object, KeyPath]]:
    """Each action with its path. A list inside a list is spliced in, so that a YAML alias can stand for several."""
    if len(path) > NESTING:
        raise InputError(TOO_DEEP, path)
    if isinstance(value, list | tuple):
        for index, item in enumerate(value):
            yield from _flattened(item, (*path, index))
    elif not is_empty(value) and value != {}:
        yield value, path


def _unknown_action(written: str, names: Collection[str], *, after_text: bool) -> str:
    words = written.replace(":", " ", 1).replace("(", " ", 1).removesuffix(")").split(maxsplit=2)
    for length in (2, 1):
        name = lookup("".join(words[:length]), names)
        if name and len(words) > length:
            argument = _sketch(" ".join(words[length:]))
            return f"{show(written)} needs a colon and a space after the action's name: {{{name}: {argument}}}"
    complaint = unknown("action", written, names)
    if after_text and not complaint.endswith("?"):
        return f"unknown action {show(written)}; if it is part of the line before it, put that line in quotes"
    return complaint


def _several_keys(item: dict[str, object], schemas: Mapping[str, Schema], path: KeyPath) -> InputError:
    """Works out what a map with more than one key was meant to say, and shows how to say it."""
    actions = {key: name for key in item if (name := lookup(key, schemas))}
    if not actions:
        return InputError(unknown("action", next(iter(item)), schemas), path)
    first, name = next(iter(actions.items()))
    fields = [*schemas[name]["properties"], *cues_of(schemas[name])]
    others = [key for key in item if key != first]
    if all(lookup(key, fields) for key in others):
        main = item[first]
        arguments = main if isinstance(main, dict) else {} if is_empty(main) else {fields[0]: main}
        example = _sketch({name: arguments | {key: item[key] for key in others}})
        return InputError(f'"{others[0]}" goes inside the action: {example}', path)
    if stray := next((key for key in others if key not in actions and not lookup(key, fields)), None):
        complaint = unknown("key", stray, [*schemas, *fields])
        if not complaint.endswith("?"):
            advice = "; if it is part of the line, put the line in quotes" if "text" in fields else ""
            complaint = f"unknown key {show(stray)} beside {name}{advice}"
        return InputError(complaint, path)
    if repeated := next((key for key in others if actions.get(key) == name), None):
        return duplicate(repeated, first, path)
    example = _sketch([{key: item[key]} for key in actions])
    return InputError(f"one map holds {len(actions)} actions; write them as a list: {example}", path)


def _sketch(value: object, depth: int = SHOWN_ITEMS) -> str:
    """The start of a value, as YAML in brackets."""
    if isinstance(value, dict | list) and depth > 0:
        items = list(value)[:SHOWN_ITEMS]
        more = ["…"] * (len(value) > SHOWN_ITEMS)
        if isinstance(value, dict):
            return "{" + ", ".join([f"{key}: {_sketch(value[key], depth - 1)}" for key in items] + more) + "}"
        return "[" + ", ".join([_sketch(item, depth - 1) for item in items] + more) + "]"
    if not isinstance(value, SCALARS):
        return "" if value is None else "…"
    shown = show(value)
    return shown if any(mark in shown for mark in " ,:#") else shown.strip('"')
