"""Turns a motion capture or a glTF animation into a clip file with few keys."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta

from stickstage.clients.python.output.drafts import check_writable
from stickstage.clients.python.output.extensions import extension_of
from stickstage.clients.python.output.writer import Inputs, named_file
from stickstage.clients.python.uploads import read_named, with_its_parts
from stickstage.formats.document.json_layout import laid_out
from stickstage.formats.document.values import coerce
from stickstage.formats.motion.capture.reading import read_capture
from stickstage.formats.motion.capture.to_clip import Conversion, clip_tree
from stickstage.formats.motion.clip import ClipFile, build_clip
from stickstage.formats.motion.clip_timing import Time
from stickstage.formats.motion.clip_writing import clip_yaml
from stickstage.formats.scene.named_files import NamedFile
from stickstage.protocol import limits
from stickstage.protocol.errors import InputError, in_file

USUAL_TOLERANCE_DEG = 8.0

_Tolerance = Annotated[float, Meta(ge=0.1, le=45)]


def import_clip(
    file: str | os.PathLike[str],
    output: str | os.PathLike[str] | None = None,
    *,
    name: str = "",
    start: float = 0.0,
    end: float | None = None,
    tolerance: float = USUAL_TOLERANCE_DEG,
    in_place: bool = False,
    loop: bool = False,
    joints: Mapping[str, str] | None = None,
) -> dict[str, Any]:
    """Returns the version 2 clip of a BVH or glTF file, as plain values, and writes it if `output` names a file.

    `name`, `in_place` and `joints` are as in `play`. `start` and `end` are in seconds. No limb strays from the source
    by more than about `tolerance` degrees for want of a key. `loop` makes the clip end in the pose that it begins in.

        stickstage.import_clip("moves.glb", "roll.yaml", name="Roll")
    """
    source, inputs = Path(file), Inputs(with_its_parts(Path(file)))
    if output is not None:
        extension_of(Path(output), [".yaml", ".yml", ".json"])
        check_writable(Path(output))
        inputs.protect(Path(output))
    conversion = Conversion(
        joints=dict(joints or {}),
        start=coerce(start, Time, ("start",)),
        end=None if end is None else coerce(end, Time, ("end",)),
        tolerance_deg=coerce(tolerance, _Tolerance, ("tolerance",)),
        in_place=in_place,
        loop=loop,
    )
    capture = read_capture(read_named(source, NamedFile("capture", ()), print), str(source), name.strip())
    with in_file(str(source)):
        tree = clip_tree(capture, conversion)
        build_clip(coerce(tree, ClipFile))
    if output is not None:
        _write(tree, Path(output), inputs, about=f"{name}, from {source.name}." if name else f"From {source.name}.")
    return tree


def _write(tree: dict[str, Any], path: Path, inputs: Inputs, about: str) -> None:
    text = laid_out(tree) if path.suffix.lower() == ".json" else clip_yaml(tree, about)
    if len(data := text.encode()) > limits.FILE_BYTES:
        limit = f"{limits.FILE_BYTES // limits.MIB} MiB"
        raise InputError(f"the clip would be over the limit of {limit}; take a part of it, or a wider tolerance")
    with named_file(path, inputs) as written:
        written.write(data)
