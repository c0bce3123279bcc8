"""Reads single values by their JSON Schemas, however they were typed: numbers, text, switches and choices."""

import math
import re
import unicodedata
from collections.abc import Sequence

from stickstage.formats.document.keys import TEXT_KEYS, lookup, name_in
from stickstage.protocol.errors import InputError, KeyPath, unknown
from stickstage.protocol.schemas import Schema

SHOWN_CHARACTERS = 60
SCALARS = (str, int, float)
LARGEST_EXACT = 2**53  # the whole numbers up to this are all floats too
AS_TYPED = "to keep a backslash, as LaTeX needs, write the text in single quotes, or in JSON double the backslash"

_ESCAPED = "\a\b\x1b\f\v"  # what double quotes make of the start of \alpha, \beta, \epsilon, \frac and \vec
_NULLS = frozenset({"null", "Null", "NULL", "~"})
_SWITCHES = dict.fromkeys(("true", "yes", "on", "1"), True) | dict.fromkeys(("false", "no", "off", "0"), False)
_PLAIN_SIGNS = str.maketrans("−–\uff0d\uff0b\uff0e", "---+.")  # from typographers, and from East Asian keyboards
_DECIMAL = re.compile(r"[+-]?(?:\d++\.?\d*+|\.\d++)(?:[eE][+-]?\d++)?")
_WHOLE = re.compile(r"[+-]?\d{1,30}")
_WITH_COMMA = re.compile(r"[+-]?\d[\d.]*+,\d[\d.,]*+")
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f]")
_NOT_FINITE = re.compile(r"[+-]?(?:(?i:\.nan|\.?inf|infinity)|nan|NaN|NAN)")  # but Nan is somebody's name
_WANTED = {
    "number": "a number",
    "integer": "a whole number",
    "boolean": "true or false",
    "string": "text",
    "array": "a list",
    "object": "a map",
}
_BOUNDS = {
    "minimum": "at least",
    "exclusiveMinimum": "more than",
    "maximum": "at most",
    "exclusiveMaximum": "less than",
}
_LENGTH_UNITS = {"Length": "characters", "Items": "items", "Properties": "entries"}


def is_blank(value: object) -> bool:
    """Whether a value is None, or text with only spaces in it."""
    return value is None or (isinstance(value, str) and not value.strip())


def is_empty(value: object) -> bool:
    """Whether a value is blank, or one of YAML's words for nothing."""
    return value is None or (isinstance(value, str) and (value in _NULLS or not value.strip()))


def show(value: object) -> str:
    """A value as an error message quotes it."""
    if isinstance(value, dict):
        return "a map"
    if isinstance(value, list | tuple):
        return f"a list of {len(value)}"
    if is_blank(value):
        return "nothing"
    if not isinstance(value, SCALARS):
        return f"a value of type {type(value).__name__}"
    text = " ".join(_as_text(value).split())
    if len(text) > SHOWN_CHARACTERS:
        text = f"{text[:SHOWN_CHARACTERS]}…"
    return f'"{text}"' if isinstance(value, str) else text


def wanted(schema: Schema) -> str:
    """What a schema takes, in words that follow "expected"."""
    if "anyOf" in schema:
        return _alternatives([wanted(member) for member in schema["anyOf"] if member.get("type") != "null"])
    if "enum" in schema:
        return _alternatives([str(option) for option in schema["enum"]])
    if "properties" in schema:
        return f"a map of {{{', '.join(schema['properties'])}}}"
    if "prefixItems" in schema:
        are_numbers = all(wanted(item).endswith("number") for item in schema["prefixItems"])
        return f"a list of {len(schema['prefixItems'])}{' numbers' if are_numbers else ''}"
    return _WANTED.get(str(schema.get("type")), "a value")


def mismatch(value: object, schema: Schema, path: KeyPath, advice: str = "") -> InputError:
    """The error for a value that is not of the schema's type."""
    return InputError(f"expected {wanted(schema)}, not {show(value)}{advice}", path)


def is_choice(value: object, schema: Schema) -> bool:
    return isinstance(value, SCALARS) and name_in(schema, _as_text(value), _choices(schema)) is not None


def read_choice(value: object, schema: Schema, path: KeyPath) -> object:
    """The option of the schema's `enum` that the value spells."""
    if isinstance(value, str) and value in schema["enum"]:
        return value
    choices = _choices(schema)
    if isinstance(value, SCALARS) and (name := name_in(schema, _as_text(value), choices)) is not None:
        return choices[name]
    if isinstance(value, str) and not is_blank(value):
        raise InputError(unknown("value", value, choices), path)
    raise mismatch(value, schema, path)


def is_number(value: object) -> bool:
    """Whether a value was meant as a number, even a wrong one such as 1,5."""
    if isinstance(value, str):
        text = value.strip().translate(_PLAIN_SIGNS)
        return any(form.fullmatch(text) for form in (_DECIMAL, _WITH_COMMA, _NOT_FINITE))
    return isinstance(value, int | float) and not isinstance(value, bool)


def read_number(value: object, schema: Schema, path: KeyPath) -> float:
    """A finite number within the schema's bounds. One that is whole is an int."""
    number = value if type(value) is float or type(value) is int else _parse_number(value, schema, path)
    if isinstance(number, float) and not math.isfinite(number):
        raise InputError(f"expected a finite number, not {'NaN' if math.isnan(number) else 'infinity'}", path)
    if broken := _broken_bound(number, schema):
        rule = f"{_BOUNDS[broken]} {schema[broken]:.15g}"
        raise InputError(f"must be {rule}, not {show(number).removesuffix('.0')}{_note(schema)}", path)
    if isinstance(number, int):
        return number
    if schema["type"] == "integer":
        if not number.is_integer():
            raise mismatch(value, schema, path)
        return int(number)
    return int(number) if number.is_integer() and abs(number) < LARGEST_EXACT else number


def is_switch(value: object) -> bool:
    return isinstance(value, SCALARS) and str(value).strip().lower() in _SWITCHES


def read_switch(value: object, schema: Schema, path: KeyPath) -> bool:
    if not is_switch(value):
        raise mismatch(value, schema, path)
    return _SWITCHES[str(value).strip().lower()]


def read_text(value: object, schema: Schema, path: KeyPath) -> str:
    """Any single value as text, without control characters and within the schema's length."""
    if not isinstance(value, SCALARS):
        raise mismatch(value, schema, path, "; put it in quotes" if isinstance(value, list | dict) else "")
    text = _as_text(value)
    if not text.isascii() and path and lookup(str(path[-1]), TEXT_KEYS):
        # An accent may be typed apart from its letter. Only prose is composed: a file's name must stay as it is.
        text = unicodedata.normalize("NFC", text)
    if control := _CONTROL.search(text):
        advice = f"; {AS_TYPED}" if control[0] in _ESCAPED else ""
        raise InputError(f"text cannot hold the control character U+{ord(control[0]):04X}{advice}", path)
    check_length(len(text), "Length", schema, path)
    return text


def check_length(length: int, measure: str, schema: Schema, path: KeyPath) -> None:
    """`measure` is what follows min and max in the schema's keywords: Length, Items or Properties."""
    unit = _LENGTH_UNITS[measure]
    if length > (most := schema.get(f"max{measure}", math.inf)):
        raise InputError(f"{length:,} {unit} are over the limit of {most:,}{_note(schema)}", path)
    if length < (least := schema.get(f"min{measure}", 0)):
        raise InputError(f"needs at least {least:,} {unit}, not {length:,}{_note(schema)}", path)


def _parse_number(value: object, schema: Schema, path: KeyPath) -> float:
    if not isinstance(value, SCALARS):
        raise mismatch(value, schema, path)
    text = str(value).strip().translate(_PLAIN_SIGNS)
    if schema["type"] == "integer" and _WHOLE.fullmatch(text):
        return int(text)  # a float would round a long seed
    if _DECIMAL.fullmatch(text):
        return float(text)
    if _NOT_FINITE.fullmatch(text):
        return float(text.replace(".", ""))
    if _WITH_COMMA.fullmatch(text):
        raise mismatch(value, schema, path, "; write decimals with a point, as in 1.5, and no comma in thousands")
    if (start := _DECIMAL.match(text)) and text[start.end() :].strip().isalpha():
        raise mismatch(value, schema, path, "; leave the unit out (lengths are in metres, times in seconds)")
    raise mismatch(value, schema, path)


def _broken_bound(number: float, schema: Schema) -> str | None:
    if number < schema.get("minimum", -math.inf):
        return "minimum"
    if number > schema.get("maximum", math.inf):
        return "maximum"
    if number <= schema.get("exclusiveMinimum", -math.inf):
        return "exclusiveMinimum"
    return "exclusiveMaximum" if number >= schema.get("exclusiveMaximum", math.inf) else None


def _choices(schema: Schema) -> dict[str, object]:
    return {str(option): option for option in schema["enum"]}


def _alternatives(options: Sequence[str]) -> str:
    return " or ".join(filter(None, (", ".join(options[:-1]), options[-1])))


def _as_text(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


def _note(schema: Schema) -> str:
    return f" ({schema['description']})" if "description" in schema else ""
