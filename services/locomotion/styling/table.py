"""The styles that compiled code chooses among: those that actions have named, the moods' and the loads'."""

import math
from collections.abc import Iterable, Mapping
from functools import cache
from typing import NamedTuple, get_args

from msgspec import Struct, structs

from stickstage.kinematics.compiling.records import Many, Record, blanks
from stickstage.protocol import columns as c
from stickstage.protocol.columns import Mood
from stickstage.protocol.records import styles as written
from stickstage.protocol.records.styles import IN_DEGREES, LOADS, STYLES, Load, NamedStyle
from stickstage.protocol.world import World
from stickstage.services.locomotion.style import Bearing, Style, StyleRow

PLAIN = NamedStyle("")


class Styles(NamedTuple):
    """`named` is by a key of STYLES, and its first row is the plain walk. `mixed` is room for one actor's own."""

    named: Many[StyleRow]
    moods: Many[StyleRow]
    loads: Many[StyleRow]
    mixed: Many[Style]

    def with_room(self) -> "Styles":
        """The same styles for another thread, which must not share `mixed`."""
        return self._replace(mixed=blanks(Style))


def styles_of(world: World) -> Styles:
    """The library's files are not read until somebody has a mood or a load."""
    needs_library = any(map(world.has_any, (c.MOOD, c.MOOD_BEFORE, LOADS)))
    return Styles(world.derived(_named_rows, STYLES), *library_rows(needs_library), blanks(Style))


def named_rows(styles: Mapping[int, NamedStyle]) -> Many[StyleRow]:
    return _rows([styles.get(key, PLAIN) for key in range(max(styles, default=0) + 1)], take_over=True)


@cache
def library_rows(are_needed: bool) -> tuple[Many[StyleRow], Many[StyleRow]]:
    """A row for each Mood, and one for each Load. Unless they `are_needed`, all are plain."""
    if not are_needed:
        return _rows([PLAIN] * len(Mood), take_over=False), _rows([PLAIN] * len(Load), take_over=False)
    from stickstage.formats.motion.style import built_in_style  # the YAML reader is slow to load

    moods = [PLAIN if mood is Mood.NEUTRAL else built_in_style("moods", mood.name.lower()) for mood in Mood]
    loads = [built_in_style("loads", load.name.lower()) for load in Load]
    return _rows(moods, take_over=True), _rows(loads, take_over=False)


def _named_rows(world: World) -> Many[StyleRow]:
    return named_rows({int(key): style for key, style in world.records(STYLES).items()})


def _rows(styles: list[NamedStyle], *, take_over: bool) -> Many[StyleRow]:
    """Those that `take_over` take the place of a figure's own pose."""
    table = blanks(StyleRow, len(styles))
    for index, style in enumerate(styles):
        row, stepping = table[index], table[index].moving.stepping
        stepping.backward, stepping.only_walks = style.moving.backward, style.moving.only_walks
        _fill([stepping.legs[0], stepping.legs[1]], [style.moving.left_leg, style.moving.right_leg])
        _fill_bearing(row.moving.bearing, style.moving)
        _fill_bearing(row.standing, style.standing)
        row.moving.bearing.takes_over = row.standing.takes_over = float(take_over and style is not PLAIN)
    return table


def _fill_bearing(bearing: Bearing, style: written.Style) -> None:
    _fill([bearing.body, bearing.arms[0], bearing.arms[1]], [style.body, style.left_arm, style.right_arm])


def _fill(records: Iterable[Record], parts: Iterable[Struct]) -> None:
    """Copies each part of a style into its record, field by field."""
    for record, part in zip(records, parts, strict=True):
        for name, scale in _scales(type(part)).items():
            setattr(record, name, getattr(part, name) * scale)


@cache
def _scales(kind: type[Struct]) -> dict[str, float]:
    """What takes each field from the file's units to ours."""
    return {own.name: math.pi / 180 if IN_DEGREES in get_args(own.type) else 1.0 for own in structs.fields(kind)}
