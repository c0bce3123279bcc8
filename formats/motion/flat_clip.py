"""Version 1 of the clip file: markers in a side view. The `pose` action and the ways of getting up are written so."""

from typing import Annotated, Literal

import numpy as np
from msgspec import Meta, Struct, structs

from stickstage.formats.motion.clip_timing import Length, Share, Time, Timing, check_timing, clip_timing
from stickstage.kinematics.clips import STILL_S, Ease, FlatClip, Front, Marks, Track
from stickstage.kinematics.skeleton import MARKER_NAMES, Marker
from stickstage.protocol.columns import HandShape
from stickstage.protocol.errors import InputError

_Place = tuple[Length, Length]
_Hand = Literal["left_hand", "right_hand"]
_End = Literal[_Hand, "left_foot", "right_foot"]

_MARKS = ("planted", "aimed", "flipped", "on_head")
_CHANNELS = (*MARKER_NAMES, "lean", "face")


class FlatPose(Struct, kw_only=True):
    """Where the markers are. One that is None is left to other keyframes, or to whatever else moves the actor."""

    torso: _Place | None = None
    lean: Annotated[float, Meta(ge=-3600, le=3600)] | None = None
    head: _Place | None = None
    face: tuple[Share, Share, Share] | None = None
    left_hand: _Place | None = None
    right_hand: _Place | None = None
    left_foot: _Place | None = None
    right_foot: _Place | None = None
    planted: list[_End] = []
    aimed: list[_End] = []
    flipped: list[_Hand] = []
    on_head: list[_Hand] = []
    shapes: dict[_Hand, HandShape] = {}


class FlatKey(FlatPose, kw_only=True):
    """A pose at a `time` in seconds. `like` is the time of an earlier keyframe to copy."""

    time: Time
    ease: Ease = Ease.SMOOTH
    like: Time | None = None


class FlatFile(Timing, kw_only=True):
    """A version 1 clip as it is written."""

    version: int = 1
    keys: list[FlatKey]
    front: Front = Front.OUTWARD
    reclines: bool = False


def build_flat_clip(file: FlatFile) -> FlatClip:
    """Checks the keyframes, and makes a curve through them for each marker."""
    check_timing(file, file.keys)
    keys = _expand_likes(file.keys)
    _check_marks(keys)

    def track(name: str, scale: float = 1.0) -> Track | None:
        own = [key for key in keys if getattr(key, name) is not None]
        if not own:
            return None
        values = scale * np.array([getattr(key, name) for key in own]).reshape(len(own), -1)
        return Track.through(np.array([key.time for key in own]), values, [key.ease for key in own], file.loop)

    def marks(mark: str) -> Marks:
        return {marker: frozenset(key.time for key in keys if name in getattr(key, mark)) for marker, name in named}

    def shapes(hand: str) -> dict[float, HandShape]:
        return {key.time: shape for key in keys for name, shape in key.shapes.items() if name == hand}

    named = list(zip(Marker, MARKER_NAMES, strict=True))
    return FlatClip(
        duration=keys[-1].time or STILL_S,
        markers={marker: found for marker, name in named if (found := track(name))},
        lean=track("lean", -np.pi / 180),  # the file's lean is in degrees forward, which is clockwise
        face=track("face"),
        shapes={marker: held for marker, name in named if (held := shapes(name))},
        planted=marks("planted"),
        aimed=marks("aimed"),
        flipped=marks("flipped"),
        on_head=marks("on_head"),
        front=file.front,
        reclines=file.reclines,
        **clip_timing(file),
    )


def _expand_likes(keys: list[FlatKey]) -> list[FlatKey]:
    """The keyframes, each that is `like` an earlier one filled in from that."""
    done: dict[float, FlatKey] = {}
    for key in keys:
        if key.like is not None:
            model, taken = done[key.like], [name for name in _CHANNELS if getattr(key, name) is None]
            marks = {mark: getattr(key, mark) + [n for n in getattr(model, mark) if n in taken] for mark in _MARKS}
            key = structs.replace(key, **{name: getattr(model, name) for name in taken}, **marks)
            key.shapes = model.shapes | key.shapes
        done[key.time] = key
    return list(done.values())


def _check_marks(keys: list[FlatKey]) -> None:
    for index, key in enumerate(keys):
        for mark in _MARKS:
            for name in getattr(key, mark):
                if getattr(key, name) is None:
                    raise InputError(f"{name} is {mark}, so this key must say where it is", ("keys", index, mark))
