"""msgpack, with numpy arrays as raw buffers and msgspec records as maps.

An array is extension type 1: a byte for the number of dimensions, each dimension as a little-endian uint32, then the
values as little-endian float64 in C order.

Between services, a message may have several parts. The values of a large array are then a part of their own, so that
nobody copies them, and extension type 2 stands in its place: the part's number as a uint32, and then the same shape.
"""

import itertools
import struct
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import msgpack
import msgspec
import numpy as np
from numpy.typing import NDArray

from stickstage.protocol import limits
from stickstage.protocol.errors import InputError

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Mask = NDArray[np.bool_]

ARRAY_EXTENSION, DETACHED_ARRAY_EXTENSION = 1, 2
DETACH_FROM_BYTES = 16_384  # a smaller array is quicker to copy than to send apart

T = TypeVar("T")
Part = bytes | memoryview

_DOUBLE = np.dtype("<f8")
_PART_NUMBER = struct.Struct("<I")
_SHAPES = [struct.Struct(f"<B{dimensions}I") for dimensions in range(33)]


def encode(value: object) -> bytes:
    return msgpack.packb(value, default=_flatten)


def encode_parts(value: object) -> list[Part]:
    """The message, and after it the values of its large arrays. Those are not copied, and must not change."""
    detached: list[Part] = []

    def flatten(value: object) -> object:
        if not isinstance(value, np.ndarray) or value.nbytes < DETACH_FROM_BYTES:
            return _flatten(value)
        detached.append(np.ascontiguousarray(value, _DOUBLE).data)
        return msgpack.ExtType(DETACHED_ARRAY_EXTENSION, _PART_NUMBER.pack(len(detached)) + _pack_shape(value))

    return [msgpack.packb(value, default=flatten), *detached]


def decode_parts(parts: Sequence[Part], kind: type[T] | Any) -> T:
    """Reads what `encode_parts` gave as a `kind`. Its large arrays are read-only views of the parts."""

    def unpack_array(code: int, data: bytes) -> Floats:
        if code != DETACHED_ARRAY_EXTENSION:
            return _unpack_array(code, data)
        (number,), (shape, _) = _PART_NUMBER.unpack_from(data), _unpack_shape(data[_PART_NUMBER.size :])
        if not 0 < number < len(parts):
            raise ValueError(f"it has no part {number}")
        return np.frombuffer(memoryview(parts[number]).toreadonly(), _DOUBLE).reshape(shape)

    return convert(_unpack(parts[0], ext_hook=unpack_array), kind)


def decode(data: bytes, kind: type[T] | Any, most_containers: int | None = None) -> T:
    """Reads a message as a `kind`. Its arrays are read-only.

    An empty list takes a byte here and 64 in memory, so a stranger's message should have `most_containers`.
    """
    hooks: dict[str, Any] = {}
    if most_containers is not None and len(data) > most_containers:
        hooks = dict.fromkeys(("list_hook", "object_hook"), _counting(most_containers))
        hooks |= {"max_array_len": limits.NODES, "max_map_len": limits.NODES}
    return convert(_unpack(data, ext_hook=_unpack_array, **hooks), kind)


def convert(plain: object, kind: type[T] | Any) -> T:
    """Checks a decoded value against a type, and builds the records in it."""
    try:
        typed: T = msgspec.convert(plain, kind)
    except msgspec.ValidationError as error:
        raise InputError(f"malformed message: {error}") from error
    return typed


def _unpack(data: Part, **options: Any) -> object:
    try:
        return msgpack.unpackb(data, **options)
    except (ValueError, TypeError, struct.error, msgpack.UnpackException) as error:
        raise InputError(f"malformed message: {str(error) or type(error).__name__}") from error


def _counting(most: int) -> Callable[[T], T]:
    seen = itertools.count(1)

    def count(container: T) -> T:
        if next(seen) > most:
            raise ValueError(f"it is over the limit of {most:,} lists and maps")
        return container

    return count


def _flatten(value: object) -> object:
    if isinstance(value, np.ndarray):
        data = _pack_shape(value) + value.astype(_DOUBLE, copy=False).tobytes()
        return msgpack.ExtType._make((ARRAY_EXTENSION, data))  # its own constructor only adds checks
    if isinstance(value, msgspec.Struct):
        fields = msgspec.structs.asdict(value)
        config = value.__struct_config__
        if config.tag_field is not None:
            fields[config.tag_field] = config.tag
        return fields
    if isinstance(value, np.generic):
        return value.item()
    raise TypeError(f"a {type(value).__name__} cannot cross the bus")


def _unpack_array(code: int, data: bytes) -> Floats:
    if code != ARRAY_EXTENSION or not data:
        raise ValueError(f"extension type {code} of {len(data)} bytes is not an array")
    shape, values_start = _unpack_shape(data)
    # Slicing copies the values to a fresh, aligned buffer.
    return np.frombuffer(data[values_start:], _DOUBLE).reshape(shape)


def _pack_shape(array: NDArray[Any]) -> bytes:
    return _SHAPES[array.ndim].pack(array.ndim, *array.shape)


def _unpack_shape(data: bytes) -> tuple[tuple[int, ...], int]:
    """The shape that `data` begins with, and how many bytes that takes."""
    (dimensions,) = _SHAPES[0].unpack_from(data)
    if dimensions >= len(_SHAPES):
        raise ValueError(f"an array cannot have {dimensions} dimensions")
    header = _SHAPES[dimensions]
    return header.unpack_from(data)[1:], header.size
