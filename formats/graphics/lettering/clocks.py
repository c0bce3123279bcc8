"""Spells a time by a `format` such as "m:ss", "h:mm:ss" or "s.s", with any text around it."""

import math
import re
from functools import lru_cache
from typing import NamedTuple

from stickstage.formats.document.scalars import show
from stickstage.protocol.errors import InputError

HOUR_S, MINUTE_S = 3600, 60

_CLOCK = re.compile(r"(?<!\w)(?P<fields>(?:hh?:mm:|mm?:)ss|ss?)(?:\.(?P<decimals>[s0]{1,3}))?(?!\w)", re.IGNORECASE)


class ClockFormat(NamedTuple):
    """`widths` has the least digits of each field, the seconds being the last. The first field may grow."""

    prefix: str
    suffix: str
    widths: tuple[int, ...]
    decimals: int

    def text(self, seconds: float, *, counts_down: bool) -> str:
        """A countdown shows each number until it has quite passed, so that it reaches 0 as it ends."""
        parts = 10**self.decimals
        exact = round(max(seconds, 0.0) * parts, 6)
        rest, fraction = divmod(math.ceil(exact) if counts_down else math.floor(exact), parts)
        fields: list[str] = []
        for width in reversed(self.widths[1:]):
            rest, field = divmod(rest, MINUTE_S)
            fields.insert(0, str(field).zfill(width))
        clock = ":".join([str(rest).zfill(self.widths[0]), *fields])
        return self.prefix + clock + f".{fraction:0{self.decimals}}" * bool(self.decimals) + self.suffix


@lru_cache(maxsize=64)
def read_clock(written: str) -> ClockFormat:
    """Raises InputError."""
    if not (found := _CLOCK.search(written)):
        raise InputError(f'{show(written)} has no place for the time; write it as in "m:ss", "h:mm:ss", "s" or "s.s"')
    widths = tuple(map(len, found["fields"].split(":")))
    return ClockFormat(written[: found.start()], written[found.end() :], widths, len(found["decimals"] or ""))
