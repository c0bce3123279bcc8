"""Reads a figure file, telling `.stk` from SVG by its content and not by its name."""

import re
from pathlib import PureWindowsPath

from stickstage.formats.document.decoding import decode
from stickstage.formats.document.limits import TOO_LARGE
from stickstage.formats.figure.creature.entries import CreatureFile
from stickstage.formats.figure.stk import read_stk
from stickstage.kinematics.mounting.drawing import Drawing, Part
from stickstage.kinematics.skeleton import BONE_NAMES
from stickstage.protocol import limits
from stickstage.protocol.errors import InputError, in_file

_NOT_DRAWINGS = {
    b"\x89PNG": "a PNG picture; trace it in a vector editor and save it as SVG",
    b"\xff\xd8\xff": "a JPEG picture; trace it in a vector editor and save it as SVG",
    b"%PDF": "a PDF or Illustrator document; export it as SVG",
    b"\x1f\x8b": "compressed; save it as plain SVG",
}
_PIVOT = (
    "this is a binary file, most likely from Pivot Animator, whose .stk is an unrelated format. "
    "A figure here is a JSON .stk or an SVG; `stickstage figure template` writes a guide to draw one over"
)
_MAY_BE_A_CREATURE = re.compile("skeleton|bones", re.IGNORECASE)
_CONTROL_BYTE = re.compile(rb"[\x00-\x08\x0e-\x1f]")
_WIDE_TEXT = re.compile(rb"\xff\xfe|\xfe\xff|\x00{0,3}[{<\s]\x00")


def read_figure(data: bytes, name: str) -> tuple[Drawing | CreatureFile, list[str]]:
    """The drawing in a file called `name`, and warnings about it, each of which starts with that name."""
    with in_file(name):
        drawing, warnings = _read(data, name)
    parts = drawing.parts if isinstance(drawing, Drawing) else None
    if blank := [bone for bone in BONE_NAMES if parts is not None and parts.get(bone, Part()).is_empty]:
        warnings.append(f"nothing is drawn for {', '.join(blank)}")
    return drawing, [f"{name}: {warning}" for warning in warnings]


def creature_in(data: bytes, name: str) -> CreatureFile | None:
    """The creature in a file, or None for a person. Most people's files are told at a glance, and not read."""
    if not _MAY_BE_A_CREATURE.search(decode(data)):
        return None
    drawing, _ = _read(data, name)
    return drawing if isinstance(drawing, CreatureFile) else None


def _read(data: bytes, name: str) -> tuple[Drawing | CreatureFile, list[str]]:
    if len(data) > limits.FILE_BYTES:
        raise InputError(TOO_LARGE)
    path = PureWindowsPath(name)  # which knows both kinds of slash
    text = _text(data, path.suffix.lower())
    if text.lstrip().startswith("<"):
        from stickstage.formats.figure.svg.reading import read_svg  # svgelements is slow to import

        return read_svg(text, path.stem)
    return read_stk(data, path.stem)


def _text(data: bytes, suffix: str) -> str:
    """The file's text. For a binary file, the error says what it seems to be."""
    for signature, what in _NOT_DRAWINGS.items():
        if data.startswith(signature):
            raise InputError(f"this file is {what}")
    try:
        return decode(data)
    except InputError:
        # Pivot publishes no signature, and its header differs between versions, so any binary .stk is put down to it.
        if suffix != ".svg" and _CONTROL_BYTE.search(data) and not _WIDE_TEXT.match(data):
            raise InputError(_PIVOT) from None
        raise
