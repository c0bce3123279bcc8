"""A figure's proportions, measured between the joints of its drawing."""

import math
from collections.abc import Iterator, Mapping
from statistics import fmean

from stickstage.formats.figure.svg.joints import Ends
from stickstage.formats.figure.svg.names import SIDES
from stickstage.kinematics.mounting.drawing import HAND_NAMES, proportion_of
from stickstage.kinematics.skeleton import BONE_NAMES, DEFAULT_PROPORTIONS_PX
from stickstage.protocol.scene.values import Point

# Left and right share a length. Beyond this difference the stretch that evens them starts to show.
UNEVEN_LIMBS = 0.1


def measure(
    ends: Mapping[str, Ends], front: Mapping[str, Point], side: Mapping[str, Point], shortest: float
) -> tuple[dict[str, float], list[str]]:
    """The proportions, and a warning for each uneven pair of limbs. Bones that are not drawn are sized to match.

    `ends` are the parts' from the front, and `front` and `side` the joints of those views. A length of `shortest` or
    less counts as not drawn.
    """
    lengths = [(proportion_of(part), math.dist(*ends[part])) for part in (*BONE_NAMES, *HAND_NAMES) if part in ends]
    drawn: dict[str, list[float]] = {}
    for name, length in (*lengths, *_widths(front), *_sole({**front, **side})):
        if length > shortest:
            drawn.setdefault(name, []).append(length)
    uneven = [
        f"left_{name} and right_{name} are drawn {' and '.join(f'{length:.4g}' for length in pair)} long; "
        "both are fitted to the mean"
        for name, pair in drawn.items()
        if min(pair) < max(pair) * (1 - UNEVEN_LIMBS)
    ]
    means = {name: fmean(pair) for name, pair in drawn.items()}
    scale = fmean([means[name] / usual for name, usual in DEFAULT_PROPORTIONS_PX.items() if name in means] or [1.0])
    return {name: usual * scale for name, usual in DEFAULT_PROPORTIONS_PX.items()} | means, uneven


def _widths(joints: Mapping[str, Point]) -> Iterator[tuple[str, float]]:
    for name, joint in (("shoulders", "shoulder"), ("hips", "hip")):
        left, right = (joints.get(f"{side}_{joint}") for side in SIDES)
        if left and right:
            yield name, math.dist(left, right)


def _sole(joints: Mapping[str, Point]) -> Iterator[tuple[str, float]]:
    """From the first foot, toes to the right, whose four joints are all marked."""
    for side in SIDES:
        ankle, heel, ball, toe = (joints.get(f"{side}_{joint}") for joint in ("ankle", "heel", "ball", "toe"))
        if ankle and heel and ball and toe:
            yield "ankle", ball[1] - ankle[1]
            yield "heel", ankle[0] - heel[0]
            yield "ball", ball[0] - ankle[0]
            yield "toe", toe[0] - ankle[0]
            return
