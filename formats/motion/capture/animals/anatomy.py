"""Finds an animal in a capture's skeleton, from its shape at rest and from what its joints are called."""

import re
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from stickstage.formats.humanoid.names import parse_names
from stickstage.formats.motion.capture.recording import Capture
from stickstage.kinematics.geometry import space
from stickstage.kinematics.geometry.space import X, Y, Z, norm
from stickstage.protocol.codec import Floats

# Lengths are in the skeleton's height at rest.
MIDLINE = 0.008
MOST_ASYMMETRY = 0.03  # the mean distance from a joint's mirror image to the nearest joint
ON_THE_FLOOR = 0.12  # a limb that comes down to this is a leg
FOOT_BELOW = 0.08  # of the hip's height: the first joint of a leg that is this low is its foot
LEAST_LEG = 0.2
LEAST_DROP = 0.25  # of a leg's length. A person's limbs, in a rest pose that lies, have none.
LEAST_WING = 0.45  # from the midline
LEG_STARTS_OUT = 0.6  # of the way out to an upright leg: the bones before that are the shoulder's or the pelvis's
STEEPEST_BACK = np.radians(50)  # one on two legs who is more upright than this is a person
MOST_LEG_BONES = 3
WITHERS_ALONG = 0.6  # of the way to the head, for one who has no forelimbs
MOST_JOINTS = 1000  # a skeleton with more is not searched

_GIRDLE = re.compile("pelvis|scapula|clavicle|collar")
_HEAD, _JAW, _TAIL = re.compile("head|skull"), re.compile("jaw|chin|mouth(?!upper)|beaklower"), re.compile("tail")
_WING, _EAR = re.compile("wing"), re.compile("^ear")


@dataclass(frozen=True, eq=False)
class Anatomy:
    """By the capture's joints. Chains run outwards, and pairs from the front to the back, the left one first.

    `axes` has its left, its up and its forward in the file's own, as columns. `floor` is the height of that at rest.
    """

    axes: Floats
    floor: float
    hip: int
    withers: int
    head: int
    legs: list[list[int]]
    wings: list[list[int]]
    ears: list[list[int]]
    tail: list[int]
    jaw: list[int]


def find_animal(capture: Capture) -> Anatomy | None:
    """None for a person's skeleton, and for any other that is not a symmetrical animal's with legs."""
    height = float(np.ptp(capture.rest[:, 1]))
    if height < space.TINY or len(capture.rest) > MOST_JOINTS:
        return None
    for left in (X, Z):
        rest = capture.rest @ space.frame(Y, space.cross(left, Y)) / height
        rest -= ((rest[:, 0].min() + rest[:, 0].max()) / 2, rest[:, 1].min(), 0.0)
        is_symmetrical = norm(rest[:, None] * space.ACROSS - rest).min(axis=1).mean() < MOST_ASYMMETRY
        if is_symmetrical and (anatomy := _Search(capture, rest, left).anatomy()):
            return anatomy
    return None


class _Search:
    """`rest` has the midline at x = 0, the floor at y = 0 and a height of 1. The animal faces either way along z."""

    def __init__(self, capture: Capture, rest: Floats, left: Floats) -> None:
        self._capture, self._rest, self._left, self._parents = capture, rest, left, capture.parents
        self._stems = [name.stem for name in parse_names(capture.names)]
        self._is_central = np.abs(rest[:, 0]) < MIDLINE
        self._branches = [
            self._longest_from(joint)
            for joint, parent in enumerate(self._parents)
            if parent >= 0 and self._is_central[parent] and not self._is_central[joint]
        ]

    def anatomy(self) -> Anatomy | None:
        legs = [branch for branch in self._branches if self._is_leg(branch)]
        if not legs or 2 * sum(self._rest[leg[-1], 0] > 0 for leg in legs) != len(legs):
            return None
        head = self._head(legs)
        way = np.sign(self._rest[head, 2] - self._rest[[leg[0] for leg in legs], 2].mean()) or 1.0
        legs = self._in_pairs(legs, way)
        wings = self._in_pairs([own for own in self._branches if own not in legs and self._is_wing(own)], way)[:2]
        hip = self._parents[legs[-1][0]]
        withers = self._withers(hip, head, self._parents[(wings or legs)[0][0]])
        _, up, ahead = self._rest[withers] - self._rest[hip]
        if withers in (hip, head) or (len(legs) == 2 and np.arctan2(up, way * ahead) > STEEPEST_BACK):
            return None
        on_head = [joint for joint in range(len(self._rest)) if head in self._line_to(joint)[:-1]]
        ears = [branch for branch in self._branches if branch[0] in on_head and _EAR.search(self._stems[branch[0]])]
        jaws = [joint for joint in on_head if self._is_central[joint] and _JAW.search(self._stems[joint])]
        return Anatomy(
            axes=space.frame(Y, way * space.cross(self._left, Y)),
            floor=float(self._capture.rest[:, 1].min()),
            hip=hip,
            withers=withers,
            head=head,
            legs=[self._trimmed(leg, float(self._rest[hip, 1])) for leg in legs],
            wings=wings if len(wings) == 2 else [],
            ears=self._in_pairs(ears, way) if len(ears) == 2 else [],
            tail=self._tail(hip, withers, way),
            jaw=self._longest_from(jaws[0]) if jaws else [],
        )

    def _is_leg(self, branch: list[int]) -> bool:
        heights, span = self._rest[branch, 1], self._length(branch)
        drops = heights.max() - heights[-1] > LEAST_DROP * span
        return bool(len(branch) > 2 and heights.min() < ON_THE_FLOOR and span > LEAST_LEG and drops)

    def _is_wing(self, branch: list[int]) -> bool:
        is_named = any(_WING.search(self._stems[joint]) for joint in branch)
        return len(branch) > 1 and (is_named or bool(np.abs(self._rest[branch, 0]).max() > LEAST_WING))

    def _head(self, legs: list[list[int]]) -> int:
        """The joint of that name, or else where the last bone starts at the higher end of the midline."""
        central = np.flatnonzero(self._is_central).tolist()
        if named := [joint for joint in central if _HEAD.search(self._stems[joint])]:
            return int(named[0])
        middle = self._rest[[leg[0] for leg in legs], 2].mean()
        free = [joint for joint in central if not _TAIL.search(self._stems[joint])] or central
        tip = max(free, key=lambda joint: self._rest[joint, 1] + abs(self._rest[joint, 2] - middle) / 4)
        return int(max(self._parents[tip], 0) if tip not in self._parents else tip)

    def _withers(self, hip: int, head: int, bearer: int) -> int:
        """Where the forelimbs hang, if that is on the way from the hip to the head."""
        if bearer != hip:
            return bearer
        between = [joint for joint in self._line_to(head)[:-1] if joint not in self._line_to(hip)] or [hip]
        wanted = self._rest[hip] + WITHERS_ALONG * (self._rest[head] - self._rest[hip])
        return min(between, key=lambda joint: float(norm(self._rest[joint] - wanted)))

    def _tail(self, hip: int, withers: int, way: float) -> list[int]:
        starts = [joint for joint, parent in enumerate(self._parents) if parent == hip and self._is_central[joint]]
        chains = [self._longest_from(joint) for joint in starts if joint not in self._line_to(withers)]
        behind = [own for own in chains if len(own) > 1 and way * (self._rest[own[-1], 2] - self._rest[hip, 2]) < 0]
        return max(behind, key=self._length, default=[])

    def _trimmed(self, leg: list[int], hip_height: float) -> list[int]:
        """From the joint about which it swings to its foot, with the small bones at its end taken as one."""
        out = np.abs(self._rest[leg, 0])
        is_upright = out.max() < hip_height / 2
        while len(leg) > 3 and (
            _GIRDLE.search(self._stems[leg[0]]) or (is_upright and out[0] < LEG_STARTS_OUT * out.max())
        ):
            leg, out = leg[1:], out[1:]
        heights = self._rest[leg, 1] - self._rest[leg, 1].min()
        foot = max(int((heights < FOOT_BELOW * hip_height).argmax()), 2)
        return [*leg[: min(foot, MOST_LEG_BONES)], leg[foot]]

    def _in_pairs(self, chains: list[list[int]], way: float) -> list[list[int]]:
        ordered = sorted(chains, key=lambda chain: -way * self._rest[chain[-1], 2])
        left, right = ([own for own in ordered if side * way * self._rest[own[-1], 0] > 0] for side in (1, -1))
        return [chain for pair in zip(left, right, strict=False) for chain in pair]

    def _longest_from(self, joint: int) -> list[int]:
        """The joints on the way to the farthest of those that hang from it, less any that add no length."""
        ways = {joint: [joint]}
        for other in range(joint + 1, len(self._parents)):
            if (way := ways.get(self._parents[other])) is not None:
                ways[other] = [*way, other] if norm(self._rest[other] - self._rest[way[-1]]) > space.TINY else way
        return max(ways.values(), key=self._length)

    def _length(self, chain: list[int]) -> float:
        return sum(float(norm(self._rest[end] - self._rest[start])) for start, end in pairwise(chain))

    def _line_to(self, joint: int) -> list[int]:
        """The joints from the root to that one."""
        line = [joint]
        while (parent := self._parents[line[-1]]) >= 0:
            line.append(parent)
        return line[::-1]
