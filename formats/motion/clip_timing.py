"""What clip files of every version share: how they are timed and played, and the checks of that."""

from collections.abc import Sequence
from typing import Annotated, Protocol, TypedDict

from msgspec import Meta, Struct

from stickstage.protocol.columns import Mood, MoodStrength
from stickstage.protocol.errors import InputError
from stickstage.protocol.limits import RENDER_SECONDS

LEAST_GAP_S = 1e-4

Length = Annotated[float, Meta(ge=-1000, le=1000)]
Share = Annotated[float, Meta(ge=-1, le=1)]
Time = Annotated[float, Meta(ge=0, le=RENDER_SECONDS)]


class Timing(Struct, kw_only=True, omit_defaults=True):
    """The keys at the top of a clip file that say how it is played. Times are in seconds."""

    loop: tuple[Time, Time] | None = None
    repeat: Annotated[int, Meta(ge=1, le=10_000)] = 1
    moment: Time = 0.0
    mood: Mood | None = None
    mood_strength: MoodStrength = 1.0
    posture: bool = False
    points: bool = False
    travels: bool = False


class ClipTiming(TypedDict):
    """The arguments of `kinematics.clips.Clip` that a file's `Timing` gives."""

    loop: tuple[float, float] | None
    repeat: int
    moment: float
    mood: Mood | None
    mood_strength: float
    is_posture: bool
    points: bool
    travels: bool


def clip_timing(file: Timing) -> ClipTiming:
    return ClipTiming(
        loop=file.loop,
        repeat=file.repeat,
        moment=file.moment,
        mood=file.mood,
        mood_strength=file.mood_strength,
        is_posture=file.posture,
        points=file.points,
        travels=file.travels,
    )


class _Timed(Protocol):
    time: float
    like: float | None


def check_timing(timing: Timing, keys: Sequence[_Timed]) -> None:
    """Raises InputError unless the keys are in order, and every time that the file refers to is among them."""
    if not keys:
        raise InputError("a clip needs at least one key", ("keys",))
    earlier: set[float] = set()
    for index, key in enumerate(keys):
        if index and key.time < keys[index - 1].time + LEAST_GAP_S:
            raise InputError(f"must be later than the key before, at {keys[index - 1].time:g}", ("keys", index, "time"))
        if key.like is not None and key.like not in earlier:
            raise InputError(f"no earlier key is at {key.like:g}", ("keys", index, "like"))
        earlier.add(key.time)
    if timing.loop and not timing.loop[0] < timing.loop[1] <= keys[-1].time:
        raise InputError(f"must be a start and a later end, up to the last key's {keys[-1].time:g}", ("loop",))
    if timing.moment > keys[-1].time:
        raise InputError(f"must not be after the last key, at {keys[-1].time:g}", ("moment",))
