"""Reads a capture from a file of any kind that holds one."""

import posixpath
from collections.abc import Mapping
from functools import lru_cache

from stickstage.formats.model.gltf.buffers import buffer_files, is_gltf
from stickstage.formats.motion.capture.bvh import is_bvh, read_bvh
from stickstage.formats.motion.capture.recording import Capture
from stickstage.protocol.errors import InputError, in_file

CAPTURE_EXTENSIONS = (".bvh", ".glb", ".gltf")
FILES_KEPT = 16


def is_capture(data: bytes, name: str) -> bool:
    return is_bvh(data, name) or is_gltf(data, name)


def read_capture(data: bytes, name: str, animation: str = "", buffers: Mapping[str, bytes] | None = None) -> Capture:
    """The motion in a BVH file, or a glTF file's `animation`. `buffers` is as `buffers_among` gives them."""
    if is_gltf(data, name):
        from stickstage.formats.motion.capture.gltf import read_animation  # pygltflib is slow to import

        return read_animation(data, name, animation, buffers or {})
    if animation:
        raise InputError(f'only a glTF file has animations by name, so leave out the name "{animation}"', file=name)
    return read_bvh(data, name)


def buffers_among(assets: Mapping[str, bytes], name: str) -> dict[str, bytes]:
    """Those of the `assets` that hold the numbers of the one called `name`, by what that calls them."""
    folder = posixpath.dirname(name.replace("\\", "/"))
    beside = {own: posixpath.join(folder, own) for own in _buffer_names(assets[name], name)}
    return {own: assets[asset] for own, asset in beside.items() if asset in assets}


@lru_cache(maxsize=FILES_KEPT)
def _buffer_names(data: bytes, name: str) -> list[str]:
    with in_file(name):
        return list(buffer_files(data).values()) if is_gltf(data, name) else []
