"""Describes all that a kernel's machine code depends on, so that it is compiled again just when that changes.

numba alone would notice a change only in the kernel's own file.
"""

from collections.abc import Iterator
from enum import Enum
from types import CodeType, FunctionType, ModuleType
from typing import get_args

import numpy as np

from stickstage.kinematics.compiling.records import Record


def fingerprint(function: FunctionType) -> str:
    """The bytecode of the function and of all that it calls, and the constants and types that those name.

    Comments, line numbers and whatever else their modules hold make no difference.
    """
    return "\n".join(_describe(function, set()))


def _describe(value: object, seen: set[object]) -> Iterator[str]:
    if isinstance(value, FunctionType | type):
        yield f"{value.__module__}.{value.__qualname__}"
        if value not in seen and not _is_foreign(value):
            seen.add(value)
            for part in _parts_of_class(value) if isinstance(value, type) else _parts_of_function(value):
                yield from _describe(part, seen)
    elif isinstance(value, CodeType):
        yield from _describe((value.co_code, value.co_names, value.co_consts), seen)
    elif isinstance(value, tuple | list) or get_args(value):  # the second is an annotation, such as Many[Foot]
        for part in (type(value), *(value if isinstance(value, tuple | list) else get_args(value))):
            yield from _describe(part, seen)
    elif isinstance(value, np.ndarray):
        yield repr(value.tolist())
    elif isinstance(value, int | float | str | bytes | np.generic):
        yield repr(value)
    else:  # compiled code cannot use it, or else it is None or a built-in function
        yield type(value).__name__


def _is_foreign(value: FunctionType | type) -> bool:
    """Whether it is Python's or a library's, so that their versions stand for it."""
    return value.__module__.partition(".")[0] in ("builtins", "typing", "numpy", "numba")


def _parts_of_function(function: FunctionType) -> Iterator[object]:
    yield function.__code__, function.__defaults__, list(function.__annotations__.values())
    yield from _globals_named(function.__code__, function.__globals__)


def _globals_named(code: CodeType, namespace: dict[str, object]) -> Iterator[object]:
    """Each global whose name the code uses, and of those that are modules, each attribute whose name it uses."""
    for value in (namespace[name] for name in code.co_names if name in namespace):
        if isinstance(value, ModuleType):
            yield value.__name__
            yield from (vars(value)[name] for name in code.co_names if name in vars(value))
        else:
            yield value
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _globals_named(constant, namespace)


def _parts_of_class(kind: type) -> Iterator[object]:
    if issubclass(kind, Enum):
        yield [(member.name, member.value) for member in kind]
    elif issubclass(kind, Record) and kind is not Record:
        yield [(name, field.kind) for name, field in kind.fields.items()]
    elif issubclass(kind, tuple):  # its methods are its operators
        yield list(kind.__annotations__.items())
        yield [member for member in vars(kind).values() if getattr(member, "__module__", "") == kind.__module__]
