"""Opens a .glb or .gltf file with pygltflib, and gives its accessors as arrays.

pygltflib checks no index or length, and would open any path that a file names, so those two jobs are done here.
"""

import base64
import json
import posixpath
import struct
import warnings
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any
from urllib.parse import unquote

import msgspec
import numpy as np
import pygltflib as gltf

from stickstage.formats.model.gltf.paths import relative_name
from stickstage.protocol.codec import Floats
from stickstage.protocol.errors import InputError

PACKING_EXTENSIONS = {"EXT_meshopt_compression", "KHR_meshopt_compression"}  # without which no accessor can be read
GLB_HEADERS_BYTES = 20  # the file's and the first chunk's
MOST_ELEMENTS = 10_000_000  # of one accessor
_COMPONENTS = {5120: "i1", 5121: "u1", 5122: "<i2", 5123: "<u2", 5125: "<u4", 5126: "<f4"}
_WIDTHS = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT2": 4, "MAT3": 9, "MAT4": 16}


class _TypedGltf(gltf.GLTF2):  # type: ignore[misc]
    """Has msgspec fill pygltflib's classes. That checks the types, and takes a hundredth of pygltflib's own time."""

    @classmethod
    def from_json(cls, text: str | bytes, **_: object) -> Any:
        def without_extras(entries: dict[str, object]) -> dict[str, object]:
            return {key: value for key, value in entries.items() if key != "extras" and value is not None}

        def attributes(kind: type, entries: object) -> object:
            return kind(**msgspec.convert(entries, dict[str, int]))

        tree = json.loads(text, object_hook=without_extras, parse_constant=str)
        return msgspec.convert(tree, gltf.GLTF2, dec_hook=attributes)


def item(items: Sequence[Any], index: int | None, kind: str) -> Any:
    """`items[index]`, where the index comes from the file. `kind` names the items in the error."""
    if index is None:
        raise InputError(f"this is not valid glTF: it does not say which {kind} it refers to")
    if not 0 <= index < len(items):
        raise InputError(f"it refers to {kind} {index}, and has only {len(items)}")
    return items[index]


@contextmanager
def errors_about(name: str) -> Iterator[None]:
    """Names the file in any error. pygltflib leaves a missing field as None, which fails wherever it is first used."""
    try:
        yield
    except InputError as error:
        raise InputError(error.cause, file=name) from None
    except (ValueError, RecursionError, struct.error) as error:
        raise InputError(f"this is not valid glTF: {error}", file=name) from error
    except (TypeError, AttributeError, OverflowError) as error:
        raise InputError("this is not valid glTF: something that it must have is missing", file=name) from error


class GltfFile:
    """`tree` is the file's pygltflib.GLTF2. `files` is its folder, by relative name, and nothing else is opened."""

    def __init__(self, name: str, files: Mapping[str, bytes]) -> None:
        self._folder, self._files = posixpath.dirname(name), files
        self.tree = tree = _parse(files[name])
        if not tree.asset.version.startswith("2."):
            raise InputError(f"this is glTF {tree.asset.version[:20]}, and only 2.0 is read")
        self.refuse_extensions(PACKING_EXTENSIONS)
        binary_chunk = memoryview(tree.binary_blob() or b"")
        self._buffers = [binary_chunk if buffer.uri is None else self._linked(buffer.uri) for buffer in tree.buffers]

    def refuse_extensions(self, unread: Collection[str]) -> None:
        """Raises InputError if the file requires one of these."""
        if needed := [extension for extension in self.tree.extensionsRequired if extension in unread]:
            raise InputError(f"it needs the extension {needed[0][:80]}; export it without")

    def images(self) -> list[memoryview]:
        return [
            self._view(own.bufferView or 0) if own.uri is None else self._linked(own.uri) for own in self.tree.images
        ]

    def array(self, index: int, *widths: int) -> Floats:
        """An accessor's values as (count, width). Its width must be one of `widths`."""
        accessor = item(self.tree.accessors, index, "accessor")
        if accessor.componentType not in _COMPONENTS or not 1 <= (accessor.count or 0) <= MOST_ELEMENTS:
            raise InputError(f"accessor {index} needs a known component type, and from 1 to {MOST_ELEMENTS:,} elements")
        if (width := _WIDTHS.get(accessor.type, 0)) not in widths:
            raise InputError(f"accessor {index} is a {accessor.type}, which does not suit its use")
        if accessor.bufferView is None or accessor.sparse:
            raise InputError(f"accessor {index} is sparse or empty; export the file without sparse accessors")
        kind, data = np.dtype(_COMPONENTS[accessor.componentType]), self._view(accessor.bufferView)
        size = width * kind.itemsize
        stride = self.tree.bufferViews[accessor.bufferView].byteStride or size
        last = accessor.byteOffset + stride * (accessor.count - 1)
        if not 0 <= accessor.byteOffset <= last <= len(data) - size:
            raise InputError(f"accessor {index} runs past the end of its data")
        stored = np.ndarray((accessor.count, width), kind, data, accessor.byteOffset, (stride, kind.itemsize))
        if not np.isfinite(stored).all():
            raise InputError(f"accessor {index} holds something that is not a number")
        values: Floats = stored.astype(float)
        return np.maximum(values / np.iinfo(kind).max, -1) if accessor.normalized and kind.kind != "f" else values

    def _view(self, index: int) -> memoryview:
        view = item(self.tree.bufferViews, index, "buffer view")
        buffer: memoryview = item(self._buffers, view.buffer, "buffer")
        start, end = view.byteOffset, view.byteOffset + view.byteLength
        if not 0 <= start <= end <= len(buffer):
            raise InputError(f"buffer view {index} runs past the end of its buffer")
        return buffer[start:end]

    def _linked(self, uri: str) -> memoryview:
        """The bytes of a data URI, or of the file in the folder that a URI names."""
        if uri.startswith("data:"):
            try:
                return memoryview(base64.b64decode(uri.partition(",")[2]))
            except ValueError:
                raise InputError("some of its embedded data is damaged") from None
        if (name := relative_name(unquote(uri), self._folder)) not in self._files:
            raise InputError(f'it points to "{uri[:200]}", which is not there')
        return memoryview(self._files[name])


def _parse(data: bytes) -> Any:
    if data.removeprefix(b"\xef\xbb\xbf").lstrip().startswith(b"{"):
        return _TypedGltf.from_json(data)
    if not data.startswith(b"glTF"):
        raise InputError("this is not a glTF file")
    if len(data) < max(int.from_bytes(data[8:12], "little"), GLB_HEADERS_BYTES):
        raise InputError("this glTF file is cut short")
    with warnings.catch_warnings(action="ignore"):  # of chunks that it does not know, which are to be passed over
        return _TypedGltf.load_from_bytes(data)
