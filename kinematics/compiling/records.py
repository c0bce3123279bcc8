"""Named, typed views of a float64 array, which work alike in Python and in compiled code.

    class Foot(Record):
        ankle: Vec3
        planted: bool

    feet = rows(array, Foot)   # the array has a row of 4 numbers for each foot
    feet[0].ankle += step      # writes into the array

A field is a float, an int, a bool, an IntEnum, a NamedTuple of floats, another Record, or so many of one of those.
"""

import math
from collections.abc import Callable
from functools import cache
from typing import Annotated, Any, ClassVar, Generic, NamedTuple, TypeVar, cast, get_args, get_origin, get_type_hints

import numpy as np

from stickstage.protocol.codec import Floats
from stickstage.protocol.columns import Column

T = TypeVar("T")
R = TypeVar("R", bound="Record")

Numbers = Any  # a flat memoryview of doubles
Kind = Any  # a field's annotation


class Field(NamedTuple):
    kind: Kind
    offset: int


class Record:
    """A view of so many numbers, with an attribute for each annotated field. Assigning one to a field copies it."""

    fields: ClassVar[dict[str, Field]]
    width: ClassVar[int]

    def __init__(self, numbers: Numbers, start: int) -> None:
        self._numbers, self._start = numbers, start

    def __init_subclass__(cls) -> None:
        hints = get_type_hints(cls, include_extras=True)
        cls.fields, cls.width = {}, 0
        for name in cls.__annotations__:
            cls.fields[name] = field = Field(hints[name], cls.width)
            cls.width += width_of(field.kind)
            setattr(cls, name, _attribute(field))

    @classmethod
    def blank(cls: type[R]) -> R:
        """One that is all zeros, with numbers of its own."""
        return blanks(cls)[0]

    @classmethod
    def column(cls, name: str) -> Column:
        return Column(name, (cls.width,))

    @classmethod
    def field_in(cls, array: Floats, *path: str | int) -> Floats:
        """A view of one field in all of an array's rows, by the names and indices that lead to it."""
        return array[..., _place_of_field(cast(Kind, cls), path)]


@cache
def _place_of_field(kind: Kind, path: tuple[str | int, ...]) -> int | slice:
    offset = 0
    for step in path:
        if isinstance(step, int):
            kind = item_of(kind)
            offset += step * width_of(kind)
        else:
            kind, within = kind.fields[step]
            offset += within
    return offset if width_of(kind) == 1 else slice(offset, offset + width_of(kind))


class Many(Generic[T]):
    """A view of `count` items of one kind, each `stride` numbers after the last."""

    def __init__(self, kind: Kind, numbers: Numbers, start: int, count: int, stride: int) -> None:
        self.kind, self.count, self.stride = kind, count, stride
        self._numbers, self._start = numbers, start

    def __len__(self) -> int:
        return self.count

    def __getitem__(self, index: int) -> T:
        item: T = _reader(self.kind)(self._numbers, self._place(index), self.stride)
        return item

    def __setitem__(self, index: int, value: T) -> None:
        _write(self.kind, self._numbers, self._place(index), value)

    def part(self, start: int, stop: int) -> "Many[T]":
        """A view of the items from `start` up to `stop`. Compiled code cannot call this."""
        return Many(self.kind, self._numbers, self._place(start), stop - start, self.stride)

    @property
    def address(self) -> int:
        """Of its first number in memory, which is how compiled code is given it."""
        first: int = self._numbers.obj.ctypes.data
        return first + 8 * self._start

    def _place(self, index: int) -> int:
        if not 0 <= index < self.count:
            raise IndexError(index)
        return self._start + index * self.stride


Pair = Annotated[Many[T], 2]
"""The left one, then the right. `Annotated[Many[T], n]` is a field of any other number."""


def rows(array: Floats, kind: type[T]) -> Many[T]:
    """The array's rows as items of that kind. To be written through, the array must be contiguous."""
    contiguous = np.ascontiguousarray(array, float)
    numbers = (contiguous if contiguous.flags.aligned else contiguous.copy()).reshape(-1).data
    return Many(kind, numbers, 0, len(array), math.prod(array.shape[1:]))


def blanks(kind: type[T], count: int = 1) -> Many[T]:
    """So many items of zeros, as room for compiled code to work in. It cannot allocate any itself."""
    return rows(np.zeros((count, width_of(cast(Kind, kind)))), kind)


def numbers_of(record: Record) -> Many[float]:
    """All of a record's numbers in a row, for arithmetic that treats its fields alike."""
    return Many(float, record._numbers, record._start, record.width, 1)


def item_of(kind: Kind) -> Kind | None:
    """The kind of the items of a Many, or None for any other kind."""
    unsized = get_args(kind)[0] if _is_sized(kind) else kind
    return get_args(unsized)[0] if get_origin(unsized) is Many else None


@cache
def width_of(kind: Kind) -> int:
    """How many numbers a field takes."""
    if _is_sized(kind):
        return int(get_args(kind)[1]) * width_of(item_of(kind))
    if issubclass(kind, Record):
        return int(kind.width)
    return sum(width_of(member.kind) for member in members_of(kind)) if issubclass(kind, tuple) else 1


@cache
def members_of(kind: Kind) -> list[Field]:
    """The fields of a NamedTuple."""
    members, offset = [], 0
    for member in kind.__annotations__.values():
        members.append(Field(member, offset))
        offset += width_of(member)
    return members


def _is_sized(kind: Kind) -> bool:
    """Whether it is a Many of a fixed number, such as a Pair."""
    return hasattr(kind, "__metadata__")


def _attribute(field: Field) -> property:
    read, width = _reader(field.kind), width_of(field.kind)
    return property(
        lambda record: read(record._numbers, record._start + field.offset, width),
        lambda record, value: _write(field.kind, record._numbers, record._start + field.offset, value),
    )


@cache
def _reader(kind: Kind) -> Callable[[Numbers, int, int], Any]:
    """What reads a value of that kind from the numbers, given where it starts and how many of them it has."""
    if item := item_of(kind):
        return lambda numbers, start, width: Many(item, numbers, start, width // width_of(item), width_of(item))
    if issubclass(kind, Record):
        return lambda numbers, start, _: kind(numbers, start)
    if issubclass(kind, tuple):
        members = [(_reader(member), offset) for member, offset in members_of(kind)]
        return lambda numbers, start, _: kind(*[read(numbers, start + offset, 0) for read, offset in members])
    return lambda numbers, start, _: kind(numbers[start])


def _write(kind: Kind, numbers: Numbers, start: int, value: Any) -> None:
    if isinstance(value, Record):
        numbers[start : start + value.width] = value._numbers[value._start : value._start + value.width]
    elif isinstance(value, tuple):
        for (member, offset), part in zip(members_of(kind), value, strict=True):
            _write(member, numbers, start + offset, part)
    else:
        numbers[start] = float(value)
