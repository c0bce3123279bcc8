"""A creature's skeleton from the lines that mark its bones in an SVG."""

import math
import re
from typing import NamedTuple

import numpy as np

from stickstage.formats.figure.creature.entries import ChainEntry, JointEntry, SkeletonEntry
from stickstage.formats.figure.svg import names
from stickstage.formats.picture.svg.tree import Element
from stickstage.protocol.codec import Floats
from stickstage.protocol.errors import InputError
from stickstage.protocol.records.skeletons import HEAD, HIP, MOST_JOINTS, Role

BONES, JOINT, FACE = "bones", "joint", "face"
TRUNK_NAMES = ("body", "spine")
SNAPS_WITHIN = 0.02  # of the skeleton's size: a line that starts this near to a joint starts at it

_ROLE = re.compile(r"(?:^|_)(?:fore|hind|front|back)?(leg|arm|wing|tail|ear|jaw|neck)(s?)(?=_|$)")
_HEIGHT = re.compile(r"height_(\d+)_(cm|mm|m)")
_METRES = {"mm": 0.001, "cm": 0.01, "m": 1.0}


class BoneLine(NamedTuple):
    """`points` are its joints, and `line` is where it is in the file."""

    points: Floats
    line: int


def mark_name(element: Element, kind: str) -> str | None:
    """What follows `kind` in an element's name: `front_legs`, for the kind `bones` and the name `Bones front legs`."""
    return next((own.removeprefix(f"{kind}_") for own in names.in_words(element) if own.startswith(f"{kind}_")), None)


def marked_height(element: Element) -> float | None:
    """In metres, for an element with a name such as `height_75_cm`."""
    found = next(filter(None, map(_HEIGHT.fullmatch, names.in_words(element))), None)
    return found and round(int(found[1][:6]) * _METRES[found[2]], 3)


def chain_name(name: str) -> str:
    """A line's or a layer's name in the singular."""
    return _ROLE.sub(lambda found: found[0].removesuffix(found[2]), name)


def marked_skeleton(lines: dict[str, BoneLine], dots: dict[str, Floats]) -> SkeletonEntry:
    """Each line hangs from the nearest joint of those before it. A dot gives its name to the joint that it lies on."""
    trunk = next((name for name in TRUNK_NAMES if name in lines), None)
    if trunk is None:
        cause = f'a creature needs a line named "{BONES}_body", from its hip to its head'
        raise InputError(cause, line=min(line.line for line in lines.values()))
    for name, line in lines.items():
        if not 2 <= len(line.points) <= MOST_JOINTS:
            cause = f'"{BONES}_{name}" must be 1 to {MOST_JOINTS - 1} straight segments, with a corner at each joint'
            raise InputError(cause, line=line.line)
    builder, waiting = _Builder(lines, dots), {name: line.points for name, line in lines.items()}
    builder.add(trunk, waiting.pop(trunk), head_at_end="neck" not in waiting)
    if "neck" in waiting:
        builder.add("neck", waiting.pop("neck"), head_at_end=True)
    while waiting:
        name = min(waiting, key=lambda own: builder.nearest(waiting[own][0])[0])
        builder.add(name, waiting.pop(name), head_at_end=False)
    return SkeletonEntry(joints=builder.joints, chains=builder.chains)


class _Builder:
    def __init__(self, lines: dict[str, BoneLine], dots: dict[str, Floats]) -> None:
        self.joints: dict[str, JointEntry] = {}
        self.chains: dict[str, ChainEntry] = {}
        self._dots, self._trunk = dict(dots), list[str]()
        self._snap = SNAPS_WITHIN * float(np.ptp(np.concatenate([own.points for own in lines.values()]), axis=0).max())

    def nearest(self, point: Floats) -> tuple[float, str]:
        """The joint of the trunk that is nearest, or the end of another line if the point is on that."""
        ends = [chain.joints[-1] for chain in self.chains.values()]
        others = [name for name in ends if math.dist(self.joints[name].at, point) <= self._snap]
        return min((math.dist(self.joints[name].at, point), name) for name in (*self._trunk, *others))

    def add(self, name: str, points: Floats, *, head_at_end: bool) -> None:
        own, found, is_trunk = chain_name(name), _ROLE.search(name), name in (*TRUNK_NAMES, "neck")
        distance, parent = self.nearest(points[0]) if self.joints else (math.inf, None)
        joints = [parent] if parent and (distance <= self._snap or name == "neck") else []
        for index in range(len(joints), len(points)):
            usual = HEAD if head_at_end and index == len(points) - 1 else f"{own}_{index}" if self.joints else HIP
            joints.append(self._name_at(points[index], usual, is_fixed=usual == HEAD))
            self.joints[joints[-1]] = JointEntry(parent=parent, at=points[index].tolist())
            parent = joints[-1]
        self._trunk += joints if is_trunk else []
        if found:
            role: Role = found[1]  # type: ignore[assignment]
            self.chains[own] = ChainEntry(role=role, joints=joints, mirror=bool(found[2]))

    def _name_at(self, point: Floats, usual: str, *, is_fixed: bool) -> str:
        near = sorted((math.dist(at, point), name) for name, at in self._dots.items() if name not in self.joints)
        name = near[0][1] if near and near[0][0] <= self._snap and not is_fixed else usual
        self._dots.pop(name, None)
        return next(own for count in range(len(self.joints) + 1) if (own := name + "_" * count) not in self.joints)
