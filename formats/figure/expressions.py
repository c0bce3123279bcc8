"""What moods do to faces, flat or solid: the entries of library/faces/moods.toml, and the blends between them."""

from functools import cache
from typing import NamedTuple

import numpy as np

from stickstage.kinematics.geometry.curves import lerp, smoothstep
from stickstage.library import catalog
from stickstage.protocol.codec import Floats
from stickstage.protocol.columns import TICK_RATE, Mood

MOOD_CHANGE_S = 0.2
OVERACTING = 1.5  # how far from neutral a mood is at a strength of 2, where it is 1 at a strength of 1


class Expression(NamedTuple):
    """Each field has a value for every face. The library's file explains them."""

    eye_size: Floats
    eye_top: Floats
    eye_bottom: Floats
    eye_slant: Floats
    eye_squint: Floats
    eye_white: Floats
    eye_lid: Floats
    eye_hearts: Floats
    look_ahead: Floats
    look_up: Floats
    brow_height: Floats
    brow_arch: Floats
    brow_slant: Floats
    brow_skew: Floats
    mouth_width: Floats
    mouth_top: Floats
    mouth_bottom: Floats
    mouth_slant: Floats
    mouth_ahead: Floats
    mouth_wave: Floats
    upper_teeth: Floats
    lower_teeth: Floats
    tongue_out: Floats
    dimple: Floats
    blush: Floats
    nausea: Floats
    eye_bags: Floats
    tears: Floats
    sweat: Floats
    vein: Floats
    question: Floats
    hearts: Floats
    snores: Floats


def felt(mood: Floats, mood_before: Floats, strength: Floats, tick: float) -> Floats:
    """(face, field of Expression) at a tick. Takes rows of the columns MOOD, MOOD_BEFORE and MOOD_STRENGTH."""
    now, progress = _at_strength(mood, strength[:, 0]), (tick - mood_before[:, 1]) / (MOOD_CHANGE_S * TICK_RATE)
    if (progress >= 1).all():
        return now
    return lerp(now, _at_strength(mood_before[:, 0], strength[:, 1]), 1 - smoothstep(progress)[:, None])


def acted(faces: Floats, brows: Floats, smile: Floats) -> Floats:
    """The same faces, with what clips do to the brows and the mouth. Each of those is from -1 to 1."""
    amounts = np.clip(np.column_stack([brows, -brows, smile, -smile]), 0, 1)
    changes = np.array([named(name) for name in ("brows_raised", "frowning", "smiling", "glum")]) - named("neutral")
    added: Floats = amounts @ changes
    return faces + added


@cache
def named(name: str) -> Floats:
    """The fields of one entry, such as `neutral` or `wince`."""
    usual: Floats = _entries()[name][0]
    return usual


def _at_strength(mood: Floats, strength: Floats) -> Floats:
    usual, overacted = _moods()[:, mood.astype(np.intp)]
    other = np.where(strength[:, None] > 1, overacted, named("neutral"))
    return lerp(usual, other, np.abs(strength[:, None] - 1))


@cache
def _moods() -> Floats:
    """(usual and overacted, mood, field)"""
    return np.stack([_entries()[mood.name.lower()] for mood in Mood], axis=1)


@cache
def _entries() -> dict[str, Floats]:
    table, entries = catalog.table("faces", "moods"), {}
    for name, entry in table.items():
        overrides = entry.pop("overacted", {})
        usual = table["neutral"] | entry
        overacted = {field: plain + (usual[field] - plain) * OVERACTING for field, plain in table["neutral"].items()}
        entries[name] = np.array([Expression(**usual), Expression(**(overacted | overrides))], float)
    return entries
