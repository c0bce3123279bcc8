"""Makes a version 2 clip file of a capture's performer, or of its animal."""

import math
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from stickstage.formats.motion.capture.animals.anatomy import Anatomy, find_animal
from stickstage.formats.motion.capture.animals.beast import staged_beast
from stickstage.formats.motion.capture.animals.fitting import fit_beast
from stickstage.formats.motion.capture.fitting.angles import OUTWARD
from stickstage.formats.motion.capture.fitting.arms import fit_arm, hand_shapes
from stickstage.formats.motion.capture.fitting.channels import Channel, Field
from stickstage.formats.motion.capture.fitting.legs import Legs
from stickstage.formats.motion.capture.fitting.reduction import shared_keys
from stickstage.formats.motion.capture.fitting.trunk import fit_trunk
from stickstage.formats.motion.capture.performer import Performer
from stickstage.formats.motion.capture.recording import Capture
from stickstage.formats.motion.capture.staging import looped, staged_performer, started
from stickstage.formats.motion.clip_keys import CLIP_VERSION
from stickstage.protocol.codec import Floats
from stickstage.protocol.errors import InputError
from stickstage.protocol.limits import RENDER_SECONDS

FRAMES_PER_S = 60
MOST_FRAMES = 36_000  # a longer capture is fitted at fewer frames a second
JITTER_S = 0.015  # is smoothed out of a capture, but not of an animation
PLAYING_TOLERANCE_DEG = 1.0
STAYS_WITHIN = 0.15  # in legs: a clip that ends this near to its start does not move the actor
# Other fields are whole degrees.
DECIMALS = {"at": 3, "hip": 3, "elbow": 2, "turn": 1, "toward": 3, "free": 2, "mouth": 2}


@dataclass(frozen=True, kw_only=True)
class Conversion:
    """How to make a clip of a capture. Times are in seconds, and an `end` of None is the capture's own."""

    joints: Mapping[str, str] = field(default_factory=dict)
    start: float = 0.0
    end: float | None = None
    tolerance_deg: float = PLAYING_TOLERANCE_DEG
    in_place: bool = False
    loop: bool = False


def clip_tree(capture: Capture, conversion: Conversion) -> dict[str, Any]:
    """The plain values of the clip file that plays a capture."""
    if not conversion.joints and (anatomy := find_animal(capture)):
        return _animals_tree(capture, anatomy, conversion)
    performer = _prepared(capture, conversion)
    legs = Legs(performer, in_place=conversion.in_place)
    hip, trunk = legs.hip_channel(), fit_trunk(performer, legs.hip_line)
    feet = [channel for side in OUTWARD for channel in legs.foot_channels(side, trunk.yaw)]
    hands = [channel for side in OUTWARD for channel in fit_arm(performer, trunk.torso, side)]
    channels = [hip, *trunk.channels, *hands, *feet]
    shapes = {f"{side}_hand": hand_shapes(performer, side) for side in OUTWARD}
    keys = _keys(channels, shapes, math.radians(conversion.tolerance_deg))
    return _tree(keys, hip.curve, trunk.yaw, performer.frame_s, conversion)


def _animals_tree(capture: Capture, anatomy: Anatomy, conversion: Conversion) -> dict[str, Any]:
    start, end, count = _part(capture.frame_s * (len(capture.positions) - 1), conversion)
    frame_s = (end - start) / (count - 1) if count > 1 else 1 / FRAMES_PER_S
    beast = staged_beast(capture, anatomy, np.linspace(start, end, count), frame_s)
    fitted = fit_beast(beast.looped() if conversion.loop else beast, in_place=conversion.in_place)
    keys = _keys(fitted.channels, {}, math.radians(conversion.tolerance_deg))
    build = {"version": CLIP_VERSION, "legs": len(anatomy.legs)} | ({"needs": fitted.needs} if fitted.needs else {})
    return build | _tree(keys, fitted.hip, fitted.yaw, frame_s, conversion)


def _tree(keys: dict[int, Any], hip: Floats, yaw: Floats, frame_s: float, conversion: Conversion) -> dict[str, Any]:
    """Of a clip with those keys, whose hip and yaw are so in each frame."""
    tree: dict[str, Any] = {"version": CLIP_VERSION}
    gone, turned = hip[-1] - hip[0], round(math.degrees(yaw[-1]))
    if math.hypot(gone[0], gone[2]) > STAYS_WITHIN or turned % 360:
        tree["travels"] = True
    elif conversion.loop and len(keys) > 1 and not turned:
        tree["loop"] = [0, round((len(hip) - 1) * frame_s, 3)]
        _close_loop(keys)
    return tree | {"keys": [{"time": round(frame * frame_s, 3), **keys[frame]} for frame in sorted(keys)]}


def _prepared(capture: Capture, conversion: Conversion) -> Performer:
    """The performer over the time that is wanted, at the rate that a clip is fitted at."""
    performer = staged_performer(capture, conversion.joints)
    start, end, count = _part(performer.duration, conversion)
    if not capture.is_staged:
        performer = performer.smoothed(JITTER_S)
    performer = performer.resampled(start, end, count)
    if len(performer) == 1:
        performer = replace(performer, frame_s=1 / FRAMES_PER_S)
    if start or conversion.end is not None:
        performer = started(performer, is_on_a_set=capture.is_staged)
    return looped(performer) if conversion.loop else performer


def _part(duration: float, conversion: Conversion) -> tuple[float, float, int]:
    """The start and the end of what is wanted of a motion that lasts so long, and the number of frames to fit."""
    start, end = conversion.start, min(duration, math.inf if conversion.end is None else conversion.end)
    if (start or conversion.end is not None) and start >= end:
        raise InputError(f"the part must start before it ends, and the motion lasts {duration:.2f} s")
    if end - start > RENDER_SECONDS:
        raise InputError(f"the motion lasts {end - start:,.0f} s, and a clip at most {RENDER_SECONDS:,}")
    return start, end, min(round((end - start) * FRAMES_PER_S), MOST_FRAMES) + 1


def _keys(channels: list[Channel], shapes: Mapping[str, Mapping[int, Any]], tolerance: float) -> dict[int, Any]:
    """What each key holds, by its frame."""
    keys = defaultdict[int, dict[str, Any]](dict)

    def put(frame: int, path: Field, value: object) -> None:
        owner = keys[frame]
        for name in path[:-1]:
            owner = owner.setdefault(name, {})
        owner[path[-1]] = value

    needed = [channel for channel in channels if not _is_negligible(channel, tolerance)]
    changes = [frame for held in shapes.values() for frame in held]
    for channel, frames in zip(needed, shared_keys(needed, tolerance, changes), strict=True):
        for path, values in channel.fields.items():
            for frame, value in zip(frames.tolist(), _rounded(values[frames], DECIMALS.get(path[-1], 0)), strict=True):
                put(frame, path, value)
    for hand, held in shapes.items():
        for frame, shape in held.items():
            put(frame, (hand, "shape"), shape.name.lower())
    return keys


def _close_loop(keys: dict[int, Any]) -> None:
    """Makes the last key the first again, but for the angles that have gone right round meanwhile."""

    def closed(first: Any, last: Any) -> Any:
        if isinstance(last, dict):
            return {name: closed(first.get(name, own), own) for name, own in last.items()}
        return first + 360 * round((last - first) / 360) if isinstance(last, int | float) else first

    keys[max(keys)] = closed(keys[0], keys[max(keys)])


def _is_negligible(channel: Channel, tolerance: float) -> bool:
    """Whether it is an angle that might as well be 0 throughout. Without a curl, a spine would curl as it saw fit."""
    if len(channel.fields) > 1 or not channel.fields.keys().isdisjoint([("hip",), ("yaw",), ("curl",)]):
        return False
    if any(path[-1] in ("toward", "at") and path[0] == "chains" for path in channel.fields):
        return False
    return bool(channel.errors(np.zeros_like(channel.curve)).max() < tolerance / 3)


def _rounded(values: Floats, decimals: int) -> list[Any]:
    """A number or a list for each row, in which whole numbers are ints. With a third axis, it is a list of lists."""
    if values.ndim > 2:
        return [_rounded(own, decimals) for own in values]
    rows = [[int(own) if own.is_integer() else own for own in row] for row in values.round(decimals).tolist()]
    return rows if values.shape[1] > 1 else [row[0] for row in rows]
