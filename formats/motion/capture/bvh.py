"""From a BVH file to where each joint is in each frame."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from stickstage.formats.document.decoding import decode
from stickstage.formats.motion.capture.recording import Capture, tip_name
from stickstage.protocol.codec import Floats
from stickstage.protocol.errors import InputError, in_file

MOST_JOINTS = 2000
MOST_POSITIONS = 20_000_000  # joints times frames
FARTHEST = 1e9
_CHANNELS = tuple(f"{axis}{kind}" for kind in ("position", "rotation", "scale") for axis in "xyz")
_WORD = re.compile(r"[{}]|[^\s{}]+")
_MOTION = re.compile(r"^[ \t]*MOTION\b", re.MULTILINE | re.IGNORECASE)
_TIMING = re.compile(r"\s*Frames\s*:?\s*(\d+)\s*Frame\s*Time\s*:?\s*(\S+)", re.IGNORECASE)


@dataclass(eq=False)
class BvhJoint:
    """A joint of the file's hierarchy. An End Site is one without channels."""

    name: str
    parent: int
    offset: tuple[float, ...] = (0.0, 0.0, 0.0)
    channels: list[int] = field(default_factory=list)  # in _CHANNELS


def is_bvh(data: bytes, name: str) -> bool:
    return name.lower().endswith(".bvh") or data[:64].lstrip(b"\xef\xbb\xbf \t\r\n").upper().startswith(b"HIERARCHY")


def read_bvh(data: bytes, name: str) -> Capture:
    with in_file(name):
        text = decode(data)
        if not text.strip():
            raise InputError("the capture is empty")
        motion = _MOTION.search(text)
        joints = _Hierarchy(text[: motion.start()] if motion else text).joints()
        if not motion or not (timing := _TIMING.match(text, motion.end())):
            raise InputError(
                'after the joints there must be MOTION, "Frames:" and "Frame Time:"',
                line=text.count("\n", 0, motion and motion.end()) + 1,
            )
        line = text.count("\n", 0, timing.end()) + 1
        frame_s = _number(timing[2], line)
        if not 1e-4 <= frame_s <= 60:
            raise InputError(f"a frame time of {frame_s:g} s is not between 0.0001 and 60", line=line)
        values = _frames(text[timing.end() :], joints, int(timing[1]), line)
        names, parents = [joint.name for joint in joints], [joint.parent for joint in joints]
        return Capture(names, parents, _rest_positions(joints), frame_s, *_world_transforms(joints, values))


class _Hierarchy:
    def __init__(self, text: str) -> None:
        self._line = 1
        self._words = self._split(text)

    def joints(self) -> list[BvhJoint]:
        if next(self._words, "").upper() != "HIERARCHY":
            raise InputError("this is not a BVH file, which starts with HIERARCHY", line=1)
        joints: list[BvhJoint] = []
        open_joints: list[int] = []
        for word in self._words:
            key = word.upper()
            if (key in ("JOINT", "END") and open_joints) or (key == "ROOT" and not joints):
                name = " ".join(iter(self._next, "{"))
                parent = open_joints[-1] if open_joints else -1
                joints.append(BvhJoint(tip_name(joints[parent].name) if key == "END" else name, parent))
                open_joints.append(len(joints) - 1)
            elif key == "OFFSET" and open_joints:
                joints[open_joints[-1]].offset = tuple(_number(self._next(), self._line) for _ in "xyz")
            elif key == "CHANNELS" and open_joints:
                count = int(min(_number(self._next(), self._line), len(_CHANNELS)))
                joints[open_joints[-1]].channels = [self._channel() for _ in range(count)]
            elif key == "}" and open_joints:
                open_joints.pop()
            else:
                more = "; a file may have only one skeleton" if key == "ROOT" else ""
                raise InputError(f'"{word[:40]}" does not belong here{more}', line=self._line)
            if len(joints) > MOST_JOINTS:
                raise InputError(f"the skeleton is over the limit of {MOST_JOINTS:,} joints", line=self._line)
        if open_joints or not joints:
            raise InputError("the file ends in the middle of its joints", line=self._line)
        return joints

    def _split(self, text: str) -> Iterator[str]:
        for self._line, line in enumerate(text.split("\n"), 1):
            yield from _WORD.findall(line)

    def _next(self) -> str:
        if (word := next(self._words, None)) is None:
            raise InputError("the file ends in the middle of its joints", line=self._line)
        return word

    def _channel(self) -> int:
        if (word := self._next().lower()) not in _CHANNELS:
            raise InputError(f'"{word[:40]}" is not a channel, such as Xposition or Zrotation', line=self._line)
        return _CHANNELS.index(word)


def _number(word: str, line: int) -> float:
    try:
        value = float(word.replace(",", "."))
    except ValueError:
        value = np.nan
    if not abs(value) < FARTHEST:
        raise InputError(f'expected a number, not "{word[:40]}"', line=line)
    return value


def _frames(text: str, joints: list[BvhJoint], promised: int, first_line: int) -> Floats:
    """The channels' values, as (frame, channel). Every row is read, and too few of those `promised` is an error."""
    width = sum(len(joint.channels) for joint in joints)
    lines = [(number, words) for number, line in enumerate(text.split("\n"), first_line) if (words := line.split())]
    if len(lines) * len(joints) > MOST_POSITIONS:
        raise InputError(
            f"{len(lines):,} frames of {len(joints)} joints are over the limit of {MOST_POSITIONS:,} positions"
        )
    for number, words in lines:
        if len(words) != width:
            raise InputError(f"this frame has {len(words)} numbers, and the joints have {width} channels", line=number)
    if not lines or len(lines) < promised - 1:
        raise InputError(
            f"the file is cut short: it has {len(lines)} of its {promised} frames", line=first_line + len(lines)
        )
    try:
        values = np.array([words for _, words in lines], float)
        if (np.abs(values) < FARTHEST).all():
            return values
    except ValueError:
        pass  # a decimal comma, or a mistake that has yet to be given its line
    return np.array([[_number(word, number) for word in words] for number, words in lines])


def _rest_positions(joints: list[BvhJoint]) -> Floats:
    rest = np.array([joint.offset for joint in joints])
    for index, joint in enumerate(joints[1:], 1):
        rest[index] += rest[joint.parent]
    return rest


def _world_transforms(joints: list[BvhJoint], values: Floats) -> tuple[Floats, Floats]:
    positions, rotations = np.zeros((len(values), len(joints), 3)), np.zeros((len(values), len(joints), 3, 3))
    columns = iter(values.T)
    for index, joint in enumerate(joints):
        shift, turn = np.zeros((len(values), 3)), np.tile(np.eye(3), (len(values), 1, 1))
        for channel in joint.channels:
            if channel < 3:
                shift[:, channel] = next(columns)
            elif channel >= 6:
                next(columns)  # a scale changes no direction
            else:
                turn = turn @ _rotations_about(channel - 3, np.radians(next(columns)))
        local = shift if _replaces_offset(joint, shift) else shift + joint.offset
        if joint.parent < 0:
            positions[:, index], rotations[:, index] = local, turn
        else:
            positions[:, index] = positions[:, joint.parent] + np.matvec(rotations[:, joint.parent], local)
            rotations[:, index] = rotations[:, joint.parent] @ turn
    return positions, rotations


def _replaces_offset(joint: BvhJoint, shift: Floats) -> bool:
    """Programs differ on whether position channels add to the offset or replace it.

    A bone's do whichever keeps its length better. The root's replace it if they are nearer to it than to nothing.
    """
    if joint.parent < 0:
        typical = np.median(shift, axis=0)
        return bool(np.linalg.norm(typical - joint.offset) < np.linalg.norm(typical))
    stretches = np.linalg.norm([shift, shift + joint.offset], axis=2) - np.linalg.norm(joint.offset)
    replacing, adding = np.abs(stretches).mean(axis=1)
    return bool(replacing < adding)


def _rotations_about(axis: int, angle: Floats) -> Floats:
    matrix, (a, b) = np.tile(np.eye(3), (len(angle), 1, 1)), ((axis + 1) % 3, (axis + 2) % 3)
    matrix[:, a, a] = matrix[:, b, b] = np.cos(angle)
    matrix[:, b, a], matrix[:, a, b] = np.sin(angle), -np.sin(angle)
    return matrix
