"""Suits a vehicle to its rider: slides the saddle to the length of its legs, and leans it to the length of its arms."""

import math

import numpy as np

from stickstage.kinematics.solver.build import Build
from stickstage.protocol.codec import Floats
from stickstage.protocol.scene.rideables import Rideable
from stickstage.services.action_runner.actions.riding import limbs, tuning
from stickstage.services.action_runner.state.ongoing.rides import Fit

_SETTINGS_TRIED = np.linspace(0, 1, 21)[:, None]
_ROUND_THE_CRANKS = np.linspace(0, math.tau, 12, endpoint=False)


def fit(rideable: Rideable, build: Build) -> Fit | str:
    """Or else what is wrong with the rider: it is "small" or "big"."""
    first, last = np.array(rideable.settings)
    saddles, reach = first + (last - first) * _SETTINGS_TRIED, tuning.LEG_REACH[rideable.straddle] * build.leg
    hips = np.add(saddles, (0, build.knee_radius))
    best = np.abs(_leg_spans(rideable, build, hips).max(axis=1) - reach).argmin()
    hip = hips[best]
    for _ in range(2):  # one whose legs are too short even so comes forward off the saddle
        if (short := _leg_spans(rideable, build, hip[None]).max() - reach) > 0:
            hip = hip + _unit(rideable.footrests.at - hip + (rideable.crank * 2, 0)) * short
    if math.dist(hip, hips[best]) > tuning.OFF_THE_SADDLE * build.leg:
        return "small"
    if _leg_spans(rideable, build, hip[None]).min() < tuning.TIGHTEST_LEG * build.leg:
        return "small" if 4 * rideable.crank > build.leg else "big"
    if (lean := _lean(rideable, build, hip)) is None:
        return "small"
    sitting_height = (build.torso + build.head_centre) * math.cos(lean)
    if rideable.roof is not None and hip[1] + sitting_height > rideable.roof:
        return "big"
    slid = saddles[best] - rideable.saddle
    return Fit((float(slid[0]), float(slid[1])), (float(hip[0]), float(hip[1])), lean)


def _leg_spans(rideable: Rideable, build: Build, hips: Floats) -> Floats:
    """From each of the `hips` to the ankle, at each of several places round the cranks."""
    balls = rideable.footrests.at + rideable.crank * np.column_stack(
        [np.cos(_ROUND_THE_CRANKS), np.sin(_ROUND_THE_CRANKS)]
    )
    aside = rideable.footrests.apart / 2 - build.half_hips
    ankles = np.array([[limbs.ankle_over(build, hip, ball)[0] for ball in balls] for hip in hips])
    spans: Floats = np.hypot(np.linalg.norm(ankles - hips[:, None], axis=2), aside)
    return spans


def _lean(rideable: Rideable, build: Build, hip: Floats) -> float | None:
    """At which the elbows are a little bent. None if no lean brings the hands to their holds."""
    least, most = tuning.LEANS[rideable.straddle]
    if rideable.handholds is None:
        return max(least, 0.0)
    ahead, up = (rideable.handholds.at - hip).tolist()
    aside, arm = rideable.handholds.apart / 2 - build.half_shoulders, build.arm + build.hand / 2
    distance, torso = math.hypot(ahead, up), build.torso
    if math.hypot(distance - torso, aside) > tuning.FULL_ARM_REACH * arm:
        return None
    in_plane = max((tuning.ARM_REACH * arm) ** 2 - aside**2, 0.0)
    at_hip = math.acos(min(max((torso**2 + distance**2 - in_plane) / (2 * torso * distance), -1.0), 1.0))
    return min(max(math.atan2(ahead, up) - at_hip, least), most)


def _unit(vector: Floats) -> Floats:
    direction: Floats = vector / np.linalg.norm(vector)
    return direction
