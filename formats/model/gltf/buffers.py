"""The files beside a glTF file that hold its numbers, and how to do without them. This needs no pygltflib."""

import base64
import json
from collections.abc import Callable
from typing import Any
from urllib.parse import unquote

import msgspec

from stickstage.formats.model.gltf.paths import relative_name

_BYTE_ORDER_MARK = b"\xef\xbb\xbf"


class _Buffer(msgspec.Struct):
    uri: str = "data:"


class _Buffers(msgspec.Struct):
    buffers: list[_Buffer] = []


def is_gltf(data: bytes, name: str) -> bool:
    return name.lower().endswith((".glb", ".gltf", ".vrm")) or data.startswith(b"glTF")


def buffer_files(data: bytes) -> dict[int, str]:
    """By buffer, the names of the files that a .gltf's buffers are in, from its folder.

    There are none for a .glb, nor for what is not glTF at all, which is left for its reader to refuse.
    """
    try:
        buffers = msgspec.json.decode(data.removeprefix(_BYTE_ORDER_MARK), type=_Buffers).buffers
    except (ValueError, RecursionError):
        return {}
    linked = {index: buffer.uri for index, buffer in enumerate(buffers) if not buffer.uri.startswith("data:")}
    return {index: relative_name(unquote(uri)) for index, uri in linked.items()}


def with_buffers_inside(data: bytes, read: Callable[[str], bytes]) -> bytes:
    """A glTF file that needs no other for its numbers. `read` gives the content of one of its `buffer_files`."""
    if not (files := buffer_files(data)):
        return data
    tree: Any = json.loads(data)
    for index, name in files.items():
        tree["buffers"][index]["uri"] = f"data:application/octet-stream;base64,{base64.b64encode(read(name)).decode()}"
    return json.dumps(tree, separators=(",", ":")).encode()
