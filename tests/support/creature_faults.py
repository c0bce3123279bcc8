"""The rules of motion that hold for a body of any build, as `motion_rules` measures them for a person."""

import numpy as np
from motion_rules import _jerks

QUICK_AS_M = 1.8  # a creature that is smaller may move its paws as quickly as one of this height


def creature_faults(track, ticks=slice(None)):
    """Each as in "pop 6.15 > 3 at tick 85", among those `ticks`."""
    if not np.isfinite(track.body).all():
        return ["a joint is not a number"]
    height, is_counted = track.height[0], np.zeros(len(track.frames), bool)
    is_counted[ticks] = True
    starts, ends = (track.rows(joints) for joints in zip(*track.skeleton["bones"], strict=True))
    bones = np.linalg.norm(track.body[:, ends] - track.body[:, starts], axis=2)
    measures = [
        ("stretch", 1, 100 * np.abs(bones - bones[0]).max(axis=1) / height),
        ("sink", 1, -100 * track.clearance.min(axis=1) / np.where(track.state == "ragdoll", 2, 1)),
        *((name, limit, values * height / max(height, QUICK_AS_M)) for name, limit, values in _jerks(track)),
    ]
    counted = [(name, limit, values * is_counted) for name, limit, values in measures]
    return [
        f"{name} {own.max():.2f} > {limit} at tick {own.argmax()}" for name, limit, own in counted if own.max() > limit
    ]


def while_down(track):
    """The ticks from just before its first fall until it has stood up from its last."""
    down = np.flatnonzero(track.state != "animated")
    return slice(down[0], down[-1] + 2)
