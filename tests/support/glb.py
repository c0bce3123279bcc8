"""Edits a .glb, or a kit's manifest."""

import json
import struct

import numpy as np


class Glb:
    def __init__(self, data):
        [length] = struct.unpack_from("<I", data, 12)
        self.tree, self.binary = json.loads(data[20 : 20 + length]), bytearray(data[28 + length :])

    def floats(self, index):
        """An accessor's, to be changed in place."""
        view = self.tree["bufferViews"][self.tree["accessors"][index]["bufferView"]]
        return np.frombuffer(self.binary, "<f4", view["byteLength"] // 4, view.get("byteOffset", 0))

    def __bytes__(self):
        return packed(self.tree, self.binary)


def packed(tree, binary):
    text = json.dumps(tree).encode()
    text += b" " * (-len(text) % 4)
    chunks = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(binary), b"BIN")
    return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks) + len(binary)) + chunks + binary


def with_model(files, name, edit):
    edit(model := Glb(files[name]))
    return files | {name: bytes(model)}


def with_manifest(files, edit):
    edit(manifest := json.loads(files["manifest.json"]))
    return files | {"manifest.json": json.dumps(manifest).encode()}


def with_faces(files, *faces):
    """A smaller kit, which is quicker to check."""
    return with_manifest(files, lambda own: own.update(heads={face: own["heads"][face] for face in faces}))
