"""Measures of a walk along x on level ground, each with the range that measured walks lie in."""

from itertools import pairwise

import numpy as np

RANGES = {
    "knee_swing": (55, 75, "the knee's range, °"),
    "toes_up": (10, 35, "the sole's tilt at the heel's strike, °"),
    "heel_up": (40, 85, "its greatest tilt the other way, °"),
    "foot_down": (55, 66, "a foot is down for, % of the cycle"),
    "step": (0.68, 0.95, "a step, in legs"),
    "twist": (6, 28, "the shoulders' turn against the hips, °"),
    "bob": (1, 3.5, "the hip's rise and fall, % of height"),
    "sway": (0.8, 4.5, "its travel from side to side, % of height"),
}
SHAPE_RANGES = {
    "thigh_shape": (0.95, 1, "the thigh's correlation with a measured curve"),
    "knee_shape": (0.92, 1, "the knee's"),
    "ankle_shape": (0.85, 1, "the ankle's"),
}
STILL_M = 0.003  # in a tick
STRIKE_WINDOW = 10  # ticks
MOST_SHIFT = 5  # rows of the measured curves, since the instant of a strike is not sharp


def measure(paths, height, curves=None):
    """Medians over the cycles of a walk to the right, but for its first and last. `paths` has each joint's by name.

    `curves` adds the SHAPE_RANGES. Its columns are the % of the cycle, and the hip's, knee's and ankle's flexion.
    """
    reach, near = (paths["left_heel"] - paths["hip"])[:, 0], STRIKE_WINDOW
    strikes = [t for t in range(near, len(reach) - near) if reach[t] == reach[t - near : t + near + 1].max() > 0.1]
    cycles = [{joint: path[start : end + 1] for joint, path in paths.items()} for start, end in pairwise(strikes)]
    measured = [_of_cycle(cycle, height, curves) for cycle in cycles[1:-1]]
    return {name: float(np.median([own[name] for own in measured])) for name in measured[0]}


def outside(values):
    ranges = RANGES | SHAPE_RANGES
    return {name: value for name, value in values.items() if not ranges[name][0] <= value <= ranges[name][1]}


def _of_cycle(at, height, curves):
    def forward(start, end):
        x, y, _ = (at[f"left_{end}"] - at[f"left_{start}"]).T
        return np.degrees(np.arctan2(x, -y))

    def heading(joint):
        x, _, z = (at[f"right_{joint}"] - at[f"left_{joint}"]).T
        return np.degrees(np.unwrap(np.arctan2(x, z)))

    thigh, shin, sole = forward("hip", "knee"), forward("knee", "ankle"), forward("heel", "ball") - 90
    leg = sum(np.linalg.norm(at[f"left_{joint}"][0] - at["left_knee"][0]) for joint in ("hip", "ankle"))
    wander = at["hip"] - np.linspace(at["hip"][0], at["hip"][-1], len(sole))
    moves = [np.linalg.norm(np.diff(at[f"left_{joint}"], axis=0), axis=1) for joint in ("heel", "ball", "toe")]
    values = {
        "knee_swing": np.ptp(thigh - shin),
        "toes_up": sole.max(),
        "heel_up": -sole.min(),
        "foot_down": 100 * (np.min(moves, axis=0) < STILL_M).mean(),
        "step": np.linalg.norm(at["hip"][-1] - at["hip"][0]) / 2 / leg,
        "twist": np.ptp(heading("shoulder") - heading("hip")),
        "bob": 100 * np.ptp(wander[:, 1]) / height,
        "sway": 100 * np.ptp(wander[:, 2]) / height,
    }
    if curves is not None:
        percent, *theirs = curves[curves[:, 0] < 100].T
        for name, own, other in zip(SHAPE_RANGES, (thigh, thigh - shin, sole - shin), theirs, strict=True):
            cycle = np.interp(percent, np.linspace(0, 100, len(own)), own)
            shifts = range(-MOST_SHIFT, MOST_SHIFT + 1)
            values[name] = max(np.corrcoef(np.roll(cycle, shift), other)[0, 1] for shift in shifts)
    return values
