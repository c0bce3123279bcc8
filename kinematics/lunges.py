"""How the hip and each foot cover the ground that a `Lunge` adds to a clip. Times are the clip's seconds played."""

import math
from typing import NamedTuple

import numpy as np

from stickstage.kinematics.geometry.curves import clamp, smoothstep
from stickstage.protocol.codec import Floats
from stickstage.protocol.records.acting import Lunge

# In shares of the hip's time: when each foot of a step leaves the ground, and when it is down again.
LEADING_FOOT, TRAILING_FOOT = (0.0, 0.8), (0.1, 1.15)
STEP_LIFT, HIGHEST_STEP = 0.2, 0.09  # of the step's length, and of a leg
CLIMBING_LIFT = 0.22  # of a leg
STOOP_HOLDS_S, STOOP_RISES_S = 0.08, 0.25


class Stride(NamedTuple):
    """The `share` of the way that a foot has gone, and how far `ahead` and how high that puts it, in legs."""

    share: Floats
    ahead: Floats
    lift: Floats


def hip_share(lunge: Lunge, played: Floats) -> Floats:
    """From 0 to 1. A skid sets off at full speed, as one who is struck does."""
    done = _done(lunge, played)
    return 1 - (1 - clamp(done, 0.0, 1.0)) ** 2 if lunge.gait == "skid" else smoothstep(done)


def stride(lunge: Lunge, played: Floats, *, is_front: bool) -> Stride:
    """Of the front foot or the back one. In a step, the one that is nearer to where it goes moves first."""
    foot = 0 if is_front else 1
    share, lift = hip_share(lunge, played), np.zeros_like(played)
    if lunge.gait == "step":
        leaves, lands = LEADING_FOOT if is_front == (lunge.ahead >= 0) else TRAILING_FOOT
        done = clamp((_done(lunge, played) - leaves) / (lands - leaves), 0.0, 1.0)
        share, arch = smoothstep(done), np.sin(np.pi * done)
        lift = min(STEP_LIFT * math.hypot(lunge.ahead, lunge.left), HIGHEST_STEP) * arch**2
        if lunge.climbing[foot]:  # it is well up before it goes across
            share, lift = smoothstep(share), CLIMBING_LIFT * arch**2
    before, after = (shifts[foot] for shifts in lunge.shifts) if lunge.shifts else (0.0, 0.0)
    return Stride(share, before + (lunge.ahead + after - before) * share, lift)


def stoop_share(played: Floats, moment: float) -> Floats:
    """From 0 to 1, which it is as the blow lands at its `moment`."""
    risen = smoothstep((played - moment - STOOP_HOLDS_S) / STOOP_RISES_S)
    return smoothstep(played / moment) * (1 - risen)


def _done(lunge: Lunge, played: Floats) -> Floats:
    return (played - lunge.start) / (lunge.end - lunge.start)
