"""Finds a person's limbs in a skeleton by how it branches and how long its bones are."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np

from stickstage.formats.humanoid.names import ARM, LEG, SIDES, JointName
from stickstage.protocol.codec import Floats

LEAST_BRANCH = 0.12  # of the longest path through the skeleton
ALIKE = 0.85  # the shorter of a pair of limbs is at least this share of the longer
NO_BONE = 0.02  # of a limb's length, between two joints that are as good as one
UPPER_ARM_PER_FOREARM = 2.0  # an upper arm is at most this many times as long as its forearm

_Pair = tuple[int, int]


class SkeletonShape:
    """A skeleton in which a parent comes before its children. `positions` is (frame, joint, 3)."""

    def __init__(self, names: Sequence[JointName], parents: Sequence[int], positions: Floats) -> None:
        self.names, self._parents, self._positions = names, parents, positions
        self._length = np.median(np.linalg.norm(positions - positions[:, np.maximum(parents, 0)], axis=2), axis=0)
        self._children: list[list[int]] = [[] for _ in names]
        self._reach = np.zeros(len(names))  # the longest way down from a joint's parent through it
        self._bones = np.zeros(len(names))  # and the most bones on any way down
        for joint in reversed(range(len(names))):
            if not self._children[joint] and self._length[parents[joint]] > 0:  # an End Site may stray any distance
                self._length[joint] = min(self._length[joint], self._length[parents[joint]])
            self._reach[joint] += self._length[joint]
            self._bones[joint] += self._length[joint] > 0
            if (parent := parents[joint]) >= 0:
                self._children[parent].insert(0, joint)
                self._reach[parent] = max(self._reach[parent], self._reach[joint])
                self._bones[parent] = max(self._bones[parent], self._bones[joint])

    def parts(self) -> dict[str, int]:
        """The head, and as many of the limbs' joints as can be told. Two pairs of like branches are the limbs."""
        pairs = self._limb_pairs()
        if len(pairs) < 2:
            return {}
        legs, arms = sorted(pairs[:2], key=self._legs_first)
        parts: dict[str, int] = {}
        for pair, joints in ((legs, LEG), (arms, ARM)):
            chains = [self._limb(branch, is_arm=joints == ARM) for branch in pair]
            for side, chain in zip(self._sides(pair), chains, strict=True):
                parts |= {f"{side}_{joint}": index for joint, index in zip(joints, chain, strict=False)}
        return parts | {"head": self._head(arms, legs)}

    def common_ancestor(self, one: int, other: int) -> int:
        """The last joint that both hang from, or -1."""
        return max(set(self._ancestors(one)) & set(self._ancestors(other)), default=-1)

    def next_along(self, joint: int) -> int | None:
        """The first joint on the way from this one to a tip that is not in the same place, if there is one."""
        least = NO_BONE * self._length[joint]
        return next((own for own in self._chain(joint)[1:] if self._length[own] > least), None)

    def _limb_pairs(self) -> list[_Pair]:
        """Pairs of like branches from one joint, the longest first. Fingers are too short to count."""
        least, found = LEAST_BRANCH * self._reach[1:].max(initial=0), list[_Pair]()
        for children in self._children:
            long_enough = [child for child in children if self._reach[child] > least and self._children[child]]
            paired: set[int] = set()
            for pair in sorted(filter(self._are_alike, combinations(long_enough, 2)), key=self._likeliest_first):
                if paired.isdisjoint(pair):
                    paired.update(pair)
                    found.append(pair)
        return sorted(found, key=lambda pair: -self._reach[pair[0]])

    def _are_alike(self, pair: _Pair) -> bool:
        shorter, longer = sorted(self._reach[list(pair)])
        return bool(self._is_named_pair(pair) or shorter > ALIKE * longer)

    def _is_named_pair(self, pair: _Pair) -> bool:
        return set(map(self._side_of, pair)) == set(SIDES)

    def _likeliest_first(self, pair: _Pair) -> tuple[bool, float]:
        return not self._is_named_pair(pair), abs(self._reach[pair[0]] - self._reach[pair[1]])

    def _legs_first(self, pair: _Pair) -> tuple[bool, int, float]:
        """Unless they are called arms, legs leave the trunk nearer to the root, and are longer."""
        stems = " ".join(self.names[joint].stem for joint in self._chain(pair[0]))
        own_length = self._reach[pair[0]] - self._length[pair[0]]
        return "arm" in stems and "leg" not in stems, len(self._ancestors(pair[0])), -own_length

    def _limb(self, branch: int, *, is_arm: bool) -> list[int]:
        """A leg is the two longest bones in a row. A collarbone may be longer than a forearm, but not than an arm."""
        chain = self._chain(branch)
        total = self._length[chain[1:]].sum()
        chain = [chain[0], *(joint for joint in chain[1:] if self._length[joint] > NO_BONE * total)]
        if len(spans := self._length[chain[1:]]) < 2:
            return []
        scores = np.minimum(spans[:-1], spans[1:] * (UPPER_ARM_PER_FOREARM if is_arm else 1))
        return chain[int(scores.argmax()) :][:3]

    def _chain(self, joint: int) -> list[int]:
        """The joints from this one down to a tip, along the path with the most bones, which avoids helper bones."""
        chain = [joint]
        while children := self._children[chain[-1]]:
            chain.append(max(children, key=lambda child: (self._bones[child], self._reach[child])))
        return chain

    def _head(self, arms: _Pair, legs: _Pair) -> int:
        chest = self._parents[arms[0]]
        others = [child for child in self._children[chest] if child not in (*arms, *legs)]
        if not others:
            return chest
        neck = max(others, key=lambda child: ("neck" in self.names[child].stem, self._reach[child]))
        return self._chain(neck)[-1]

    def _sides(self, pair: _Pair) -> tuple[str, ...]:
        """Without names to go by, the left is taken to lie along +x, as most programs have it."""
        first, second = map(self._side_of, pair)
        if first or second:
            return SIDES if first == "left" or second == "right" else SIDES[::-1]
        ends = [self._chain(branch)[-1] for branch in pair]
        return SIDES if self._positions[0, ends[0], 0] >= self._positions[0, ends[1], 0] else SIDES[::-1]

    def _side_of(self, branch: int) -> str | None:
        sides = {self.names[joint].side for joint in self._chain(branch)[:3]} - {""}
        return sides.pop() if len(sides) == 1 else None

    def _ancestors(self, joint: int) -> list[int]:
        line = []
        while (joint := self._parents[joint]) >= 0:
            line.append(joint)
        return line
