"""Reads a document's tree by a JSON Schema, forgiving how it was typed, and finds every error in one pass."""

from collections.abc import Callable, Iterator
from typing import Any

from stickstage.formats.document import scalars
from stickstage.formats.document.keys import duplicate, name_in
from stickstage.formats.document.scalars import SCALARS, check_length, is_blank, is_empty, mismatch
from stickstage.protocol.errors import ErrorList, InputError, KeyPath, unknown
from stickstage.protocol.schemas import BUILD, Schema

FAULTY: Any = object()
"""What is read in place of a value that has an error."""

Read = Callable[[Any, Schema, KeyPath], Any]

_TEXT: Schema = {"type": "string"}
_RANKS = {"number": 1, "integer": 1, "boolean": 2, "string": 3}  # in a union, the lowest is asked first


class Reader:
    """Gives keys and choices their usual spelling, numbers and switches their types, and one item its list.

    A value with an error is noted in `errors`, and a record goes on without it. A `lenient` reader notes nothing, and
    keeps such a value as it was written. `formats` has the functions that read the schemas with a `format` of theirs.
    """

    def __init__(self, *, lenient: bool = False, ignore_extra: bool = False) -> None:
        self.lenient = lenient
        self.errors = ErrorList()
        self.formats: dict[str, Read] = {}
        self._ignore_extra = ignore_extra

    def read(self, value: object, schema: Schema, path: KeyPath = ()) -> Any:
        """The value, which stands at `path`, in the schema's form; or FAULTY."""
        try:
            if "format" in schema and schema["format"] in self.formats:
                return self.formats[schema["format"]](value, schema, path)
            return self.read_by_type(value, schema, path)
        except InputError as error:
            return self.refuse(error, value)

    def read_by_type(self, value: object, schema: Schema, path: KeyPath) -> Any:
        """As `read`, but it ignores the schema's `format`, and raises an error that is about the value as a whole."""
        plain: object
        match _type_of(schema):
            case "number" | "integer":
                plain = scalars.read_number(value, schema, path)
            case "string":
                return self.read_text(value, schema, path)
            case "union":
                return self._union(value, schema, path)
            case "row":
                plain = self._row(value, schema, path)
            case "record":
                plain = self._record(value, schema, path)
            case "enum":
                plain = scalars.read_choice(value, schema, path)
            case "boolean":
                return scalars.read_switch(value, schema, path)
            case "array":
                plain = self._list(value, schema, path)
            case "object":
                return self._map(value, schema, path)
            case _:
                return value
        return schema[BUILD](plain) if BUILD in schema and plain is not FAULTY else plain

    def read_text(self, value: object, schema: Schema, path: KeyPath) -> str:
        return scalars.read_text(value, schema, path)

    def refuse(self, error: InputError, value: object) -> Any:
        """Notes an error, and returns what is to stand in place of the value."""
        if self.lenient:
            return value
        self.errors.add(error)
        return FAULTY

    def entries(
        self, value: dict[Any, Any], path: KeyPath, name_of: Callable[[str], Any]
    ) -> Iterator[tuple[Any, Any, KeyPath]]:
        """The name, the value and the path of each entry. `name_of` reads a key, and no two may give one name."""
        spellings: dict[object, str] = {}
        for key, entry in value.items():
            written = str(key)
            try:
                name = name_of(written)
                if name in spellings:
                    raise duplicate(written, spellings[name], path)
            except InputError as error:
                if self.refuse(error, written) is FAULTY:
                    continue
                name = f"{written} " if written in spellings else written  # so that it is still a duplicate
            spellings[name] = written
            yield name, entry, (*path, written)

    def check_required(self, record: dict[str, Any], schema: Schema, path: KeyPath) -> None:
        """Raises InputError for the first key that the schema requires and the record lacks."""
        for name in () if self.lenient else schema.get("required", ()):
            if name not in record:
                takes = scalars.wanted(schema["properties"].get(name, {}))
                raise InputError(f'"{name}" is missing; it takes {takes}', path)

    def _union(self, value: object, schema: Schema, path: KeyPath) -> object:
        """The value's shape picks the member, so that an error is about what the user meant."""
        members = [member for member in schema["anyOf"] if member.get("type") != "null"]
        if len(members) < len(schema["anyOf"]) and is_empty(value):
            return None
        if len(members) == 1:
            return self.read(value, members[0], path)
        for member in sorted(members, key=lambda member: _RANKS.get(_type_of(member), 0)):
            if is_meant_for(value, member):
                return self.read(value, member, path)
        alike = [member for member in members if _has_shape(value, member)]
        if len(alike) == 1 and not isinstance(value, str):
            return self.read(value, alike[0], path)
        choices = [str(choice) for member in alike for choice in member.get("enum", ())]
        if isinstance(value, str) and (complaint := unknown("value", value, choices)).endswith("?"):
            raise InputError(complaint, path)
        raise mismatch(value, schema, path)

    def _list(self, value: object, schema: Schema, path: KeyPath) -> object:
        """One item on its own stands for a list of one."""
        item_schema = schema.get("items") or {}
        if isinstance(value, list | tuple):
            placed = [(item, (*path, index)) for index, item in enumerate(value)]
        elif is_empty(value) or "format" in item_schema or _has_shape(value, item_schema):
            placed = [] if is_empty(value) else [(value, path)]
        else:
            raise mismatch(value, schema, path)
        check_length(len(placed), "Items", schema, path)
        items = [self.read(item, item_schema, place) for item, place in placed]
        return _unless_faulty(items)

    def _row(self, value: Any, schema: Schema, path: KeyPath) -> object:
        """A list of a fixed length, such as [x, y]."""
        item_schemas = schema["prefixItems"]
        if not isinstance(value, list | tuple) or len(value) != len(item_schemas):
            # [1,5, 2] is three numbers to YAML.
            is_split = isinstance(value, list) and len(item_schemas) < len(value) <= 2 * len(item_schemas)
            raise mismatch(value, schema, path, "; decimals take a point, not a comma" if is_split else "")
        items = [self.read(value[index], own, (*path, index)) for index, own in enumerate(item_schemas)]
        return _unless_faulty(items)

    def _map(self, value: object, schema: Schema, path: KeyPath) -> dict[object, object]:
        """A map whose keys are the user's own names, or else choices."""
        given = as_map(value, schema, path)
        check_length(len(given), "Properties", schema, path)

        def name_of(key: str) -> object:
            return self.read_by_type(key.strip(), schema.get("propertyNames", _TEXT), (*path, key))

        entry_schema = _other_keys(schema) or {}
        read = {name: self.read(entry, entry_schema, at) for name, entry, at in self.entries(given, path, name_of)}
        return {name: entry for name, entry in read.items() if entry is not FAULTY}

    def _record(self, value: object, schema: Schema, path: KeyPath) -> object:
        """A map with fixed keys. An empty value is left out, so that the key has its default."""
        fields, others = schema["properties"], _other_keys(schema)
        takes_any_key = others is not None or self.lenient

        def name_of(key: str) -> str:
            if (name := name_in(schema, key, fields)) or takes_any_key or self._ignore_extra:
                return name or key
            raise InputError(unknown("key", key, fields), (*path, key))

        given, errors_before = {}, len(self.errors)
        for name, entry, place in self.entries(as_map(value, schema, path), path, name_of):
            if name in fields and not asks_for_default(entry, fields[name]):
                given[name] = self.read(entry, fields[name], place)
            elif name not in fields and takes_any_key:
                given[name] = self.read(entry, others or {}, place)
        record = {name: entry for name, entry in given.items() if entry is not FAULTY}
        if len(self.errors) == errors_before:
            self.check_required(record, schema, path)
        elif any(name not in record for name in schema.get("required", ())):
            return FAULTY  # what is missing has an error of its own, or may only have been mistyped
        return record


def as_map(value: object, schema: Schema, path: KeyPath) -> dict[Any, Any]:
    """The value if it is a map, or an empty one if it is empty."""
    if isinstance(value, dict):
        return value
    if is_empty(value):
        return {}
    raise mismatch(value, schema, path)


def asks_for_default(value: object, schema: Schema) -> bool:
    """Whether a value is empty. Where only text may stand, the word "null" is that word."""
    if not is_empty(value):
        return False
    types = {_type_of(member) for member in members_of(schema)}
    return is_blank(value) or "null" in types or types.isdisjoint({"string", "any"})


def is_meant_for(value: object, schema: Schema) -> bool:
    """Whether a value was written for this schema, even if it then proves wrong."""
    match _type_of(schema):
        case "number" | "integer":
            return scalars.is_number(value)
        case "boolean":
            return scalars.is_switch(value)
        case "enum":
            return scalars.is_choice(value, schema)
        case "row":
            return isinstance(value, list | tuple) and len(value) == len(schema["prefixItems"])
        case "record":
            return isinstance(value, dict) and any(name_in(schema, str(key), schema["properties"]) for key in value)
        case "union":
            return any(is_meant_for(value, member) for member in schema["anyOf"])
    return _has_shape(value, schema)


def members_of(schema: Schema) -> list[Schema]:
    """A union's members, or else the schema alone."""
    members: list[Schema] = schema.get("anyOf", [schema])
    return members


def _type_of(schema: Schema) -> str:
    """Its JSON type, or a finer word. What this reader does not follow is "any", and is left as it was written."""
    if "enum" in schema:
        return "enum"
    if "anyOf" in schema:
        return "union"
    if "properties" in schema:
        return "record"
    if "prefixItems" in schema:
        return "row"
    return own if isinstance(own := schema.get("type"), str) else "any"


def _has_shape(value: object, schema: Schema) -> bool:
    match _type_of(schema):
        case "union":
            return any(_has_shape(value, member) for member in schema["anyOf"])
        case "record" | "object":
            return isinstance(value, dict)
        case "row" | "array":
            return isinstance(value, list | tuple)
        case "any" | "null" as kind:
            return kind == "any"
    return isinstance(value, SCALARS)


def _unless_faulty(items: list[object]) -> object:
    return FAULTY if FAULTY in items else items


def _other_keys(schema: Schema) -> Schema | None:
    """The schema of the entries that `properties` does not name, or None if there may be none."""
    others = schema.get("additionalProperties")
    return others if isinstance(others, dict) else {} if others else None
