"""The eases of an animation: how far it has got, for each share of its time."""

from collections.abc import Callable
from typing import Annotated, Literal, get_args

import numpy as np

from stickstage.protocol.codec import Floats
from stickstage.protocol.schemas import SYNONYMS, keywords

_OwnName = Literal["smooth", "linear", "in", "out", "in_out", "overshoot", "anticipate", "bounce", "elastic"]
_FROM_OTHER_TOOLS = {
    "ease": "smooth",
    "ease_in": "in",
    "ease_out": "out",
    "ease_in_out": "in_out",
    "back": "overshoot",
    "ease_out_back": "overshoot",
    "ease_in_back": "anticipate",
    "ease_out_bounce": "bounce",
    "ease_out_elastic": "elastic",
    "spring": "elastic",
}
Ease = Annotated[_OwnName, keywords({SYNONYMS: _FROM_OTHER_TOOLS})]

EASES: tuple[Ease, ...] = get_args(_OwnName)
"""Arrays and journals hold an ease as its index here, so a new one goes last."""

BACK = 1.70158  # the usual constant, for going 10% too far
BOUNCE_PULL, BOUNCE_FALLS = 7.5625, 2.75  # the pull of gravity, and the whole time in first falls
BOUNCE_PEAKS = np.array([0.0, 1.5, 2.25, 2.625]) / BOUNCE_FALLS  # when it is furthest from the end
BOUNCE_HEIGHTS = np.array([1.0, 1 / 4, 1 / 16, 1 / 64])
ELASTIC_PERIOD, ELASTIC_HALVINGS = 0.3, 10  # in shares of the time, and over all of it


def _in_out(time: Floats) -> Floats:
    return np.where(time < 0.5, 4 * time**3, 1 - 4 * (1 - time) ** 3)


def _anticipate(time: Floats) -> Floats:
    return time * time * ((BACK + 1) * time - BACK)


def _bounce(time: Floats) -> Floats:
    arcs = BOUNCE_HEIGHTS - BOUNCE_PULL * (time[..., None] - BOUNCE_PEAKS) ** 2
    heights: Floats = np.max(arcs, axis=-1)
    return 1 - heights


def _elastic(time: Floats) -> Floats:
    return 1 - (1 - time**4) * 2 ** (-ELASTIC_HALVINGS * time) * np.cos(2 * np.pi * time / ELASTIC_PERIOD)


_CURVES: dict[Ease, Callable[[Floats], Floats]] = {
    "smooth": lambda time: time * time * (3 - 2 * time),
    "linear": lambda time: time,
    "in": lambda time: time**3,
    "out": lambda time: 1 - (1 - time) ** 3,
    "in_out": _in_out,
    "overshoot": lambda time: 1 - _anticipate(1 - time),
    "anticipate": _anticipate,
    "bounce": _bounce,
    "elastic": _elastic,
}


def progress(eases: Floats, times: Floats) -> Floats:
    """For each index into EASES and share of the time: exactly 0 up to the start, and exactly 1 from the end."""
    shares = (times >= 1).astype(float)
    under_way = (times > 0) & (times < 1)
    for ease in np.unique(eases[under_way]).tolist():
        own = under_way & (eases == ease)
        shares[own] = _CURVES[EASES[int(ease)]](times[own])
    return shares


def progress_of(ease: Ease, time: float) -> float:
    """As `progress`, for one."""
    return float(_CURVES[ease](np.array(time))) if 0 < time < 1 else float(time >= 1)


def bowed(share: Floats | float) -> Floats | float:
    """How much of its bow a path has, so far along it: 0 at either end, and 1 in the middle."""
    return 4 * share * (1 - share)
