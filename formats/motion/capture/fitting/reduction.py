"""Chooses few keys, such that the curves through them stay within a tolerance of every frame."""

from collections.abc import Sequence

import numpy as np

from stickstage.formats.motion.capture.fitting.channels import Channel
from stickstage.protocol.codec import Floats, Ints

INFLUENCE = 2  # a key shapes the curve as far as this many keys on either side
NEAR_FRAMES = 2  # a key this near to an extreme stands for it


def shared_keys(channels: Sequence[Channel], tolerance: float, kept: Sequence[int] = ()) -> list[Ints]:
    """For each channel, the frames at which it needs a key. They share as many frames as they can.

    `tolerance` is in radians, as a channel's errors are. The frames that are `kept` are shared in any case.
    """
    shared = fewest_keys(channels, np.arange(len(channels[0].curve)), tolerance, kept)
    return [fewest_keys([channel], shared, tolerance) for channel in channels]


def fewest_keys(channels: Sequence[Channel], frames: Ints, tolerance: float, kept: Sequence[int] = ()) -> Ints:
    """As few of `frames` as keep all the channels within `tolerance`, the first and the last among them."""

    def errors(keys: Ints) -> Floats:
        worst: Floats = np.max([channel.errors_with(keys) for channel in channels], axis=0)
        return worst

    fixed = np.unique([frames[0], frames[-1], *kept, *(frame for channel in channels for frame in channel.kept)])
    for extreme in (frame for channel in channels for frame in channel.extremes):
        if np.abs(fixed - extreme).min() > NEAR_FRAMES:
            fixed = np.union1d(fixed, frames[[np.abs(frames - extreme).argmin()]])

    def refined(keys: Ints) -> Ints:
        while len(more := _worst_frames(errors(keys), keys, np.setdiff1d(frames, keys), tolerance)):
            keys = np.union1d(keys, more)
        return keys

    # A key that was needed early on may not be now. Those that are tried together are too far apart to interact.
    keys = refined(fixed)
    for trial in [keys[first :: 2 * INFLUENCE] for first in range(2 * INFLUENCE)]:
        if len(tried := np.setdiff1d(trial, fixed)):
            is_over = errors(np.setdiff1d(keys, tried)) > tolerance
            over_before, places = np.concatenate([[0], np.cumsum(is_over)]), np.searchsorted(keys, tried)
            starts, stops = (keys[np.clip(places + step, 0, len(keys) - 1)] for step in (-INFLUENCE, INFLUENCE))
            keys = np.setdiff1d(keys, tried[over_before[stops] == over_before[starts]])
    return refined(keys)


def _worst_frames(errors: Floats, keys: Ints, spare: Ints, tolerance: float) -> Ints:
    """For each span between keys that strays too far, the one of the `spare` frames that is nearest to its worst."""
    if not len(spare) or errors.max() <= tolerance:
        return spare[:0]
    spans = np.searchsorted(keys, np.arange(len(errors)))
    by_span_then_error = np.lexsort((errors, spans))
    worst = by_span_then_error[np.diff(spans, append=spans[-1] + 1) > 0]
    worst = worst[errors[worst] > tolerance]
    after = np.minimum(np.searchsorted(spare, worst), len(spare) - 1)
    before = np.maximum(after - 1, 0)
    return np.unique(np.where(worst - spare[before] < np.abs(spare[after] - worst), spare[before], spare[after]))
