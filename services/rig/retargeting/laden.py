"""Fits a clip to what an actor holds."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from stickstage.kinematics.clips import BodyClip, HandKey, Origin
from stickstage.protocol.codec import Floats

WIDEST_HOLD = 0.42  # of an arm: how far beyond its shoulder a hand goes round a load
KEPT = 256


def held_span(span: Floats | float, half_shoulders: Floats | float, arm: Floats | float) -> Floats:
    """How far apart two hands are on a prop: its own `span`, unless the arms are too short for that."""
    held: Floats = np.minimum(span, 2 * (half_shoulders + WIDEST_HOLD * arm))
    return held


@lru_cache(maxsize=KEPT)
def with_hands_apart(clip: BodyClip, span: float) -> BodyClip:
    """The clip with its hands `span` arms apart, in the keys that measure them from the neck."""

    def moved(keys: list[HandKey]) -> list[HandKey]:
        return [key._replace(place=(span / 2, *key.place[1:])) if key.origin is Origin.NECK else key for key in keys]

    return replace(clip, hands=(moved(clip.hands[0]), moved(clip.hands[1])))


@lru_cache(maxsize=KEPT)
def with_left_hand_of(clip: BodyClip, other: BodyClip) -> BodyClip:
    """The clip with its left arm doing what the other's right does."""
    left = {name.replace("right_", "left_"): keys for name, keys in other.numbers.items() if name.startswith("right_")}
    return replace(clip, hands=(other.hands[1], clip.hands[1]), numbers=clip.numbers | left)
