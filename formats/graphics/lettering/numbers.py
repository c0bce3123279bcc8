"""Spells a number by a `format`, as in Python, "${:,.2f}", in C, "$%.2f", or in a spreadsheet, "$#,##0.00"."""

import re
from collections.abc import Iterable
from decimal import ROUND_HALF_UP, Decimal
from functools import lru_cache
from typing import NamedTuple

from stickstage.formats.document.scalars import show
from stickstage.protocol.errors import InputError

MINUS = "−"
MOST_DECIMALS = 9
GROUPED_FROM = 10_000  # without a format, so that a year has no comma
USUAL_DIGITS = 4  # the most that are shown of a number with decimals, without a format
SHORT_SCALE = ((1e12, "T"), (1e9, "B"), (1e6, "M"), (1e3, "k"))
EXAMPLES = '"${:,.0f}", "{:.1f} km" or "#,##0.00 €"'

_FIELD = re.compile(r"(?<!\{)\{(?:value|0)?(?::([^{}]*))?\}(?!\})")
_SPECIFICATION = re.compile(
    r"(?P<plus>\+)?(?P<width>0\d{1,2})?(?P<group>[,_])?(?:\.(?P<decimals>\d))?(?P<type>[dfF%])?"
)
_PRINTF = re.compile(r"(?<![\d#%])%([+,.\d]*[df])")
_PATTERN = re.compile(r"(?<![\d%])(?:#[#0]*[.,'’ \xa0\u202f](?=[#0]{3}(?![#0])))?[#0]+(?:[.,][#0]{1,9})?(?!\d)")
_PATTERN_PARTS = re.compile(
    r"(?:#[#0]*(?P<group>[^#0])(?=[#0]{3}(?![#0])))?(?P<whole>[#0]+)(?:(?P<point>.)(?P<rest>.+))?"
)


class NumberFormat(NamedTuple):
    """`decimals` is None where the format leaves it to the numbers, and `group` likewise for the mark of thousands."""

    prefix: str = ""
    suffix: str = ""
    decimals: int | None = None
    group: str | None = None
    point: str = "."
    least_digits: int = 1
    factor: int = 1
    plus: bool = False

    def settled(self, values: Iterable[float]) -> "NumberFormat":
        """With what it leaves open chosen to suit all of these values, so that they are spelt alike."""
        sizes = [abs(value * self.factor) for value in values]
        largest = max(sizes, default=0.0)
        decimals = max(map(decimals_of, sizes), default=0)
        if largest:
            decimals = min(decimals, max(USUAL_DIGITS - 1 - Decimal(largest).adjusted(), 2 * (largest < GROUPED_FROM)))
        group = "," * (largest >= GROUPED_FROM) if self.group is None else self.group
        return self._replace(
            decimals=min(decimals, MOST_DECIMALS) if self.decimals is None else self.decimals, group=group
        )

    def text(self, value: float) -> str:
        own = self.settled([value])
        rounded = (Decimal(repr(abs(value))) * self.factor).quantize(Decimal(10) ** -(own.decimals or 0), ROUND_HALF_UP)
        whole, _, fraction = f"{rounded:f}".partition(".")
        whole = re.sub(r"(?<=\d)(?=(?:\d{3})+$)", lambda _: own.group or "", whole.zfill(self.least_digits))
        sign = "" if not rounded else MINUS if value < 0 else "+" * self.plus
        return f"{sign}{self.prefix}{whole}{self.point * bool(fraction)}{fraction}{self.suffix}"

    def short_text(self, value: float, largest: float) -> str:
        """With three digits and a letter, as in 1.25M. All values up to `largest` get the same letter."""
        size, letter = next((each for each in SHORT_SCALE if abs(largest * self.factor) >= each[0]), (1.0, ""))
        scaled = float(f"{value / size:.3g}")
        decimals = decimals_of(scaled * self.factor)
        return self._replace(decimals=decimals, suffix=letter * bool(scaled) + self.suffix).text(scaled)


def decimals_of(value: float) -> int:
    """How many it takes to write a number, but for the errors of arithmetic."""
    return min(max(-int(Decimal(f"{value:.12g}").normalize().as_tuple().exponent), 0), MOST_DECIMALS)


@lru_cache(maxsize=256)
def read_format(written: str) -> NumberFormat:
    """An empty one leaves all to the numbers. Raises InputError."""
    if not written:
        return NumberFormat()
    if fields := list(_FIELD.finditer(written)):
        if len(fields) > 1:
            raise InputError(f"a format has one place for its number, and this has {len(fields)}")
        around = (text.replace("{{", "{").replace("}}", "}") for text in _FIELD.split(written)[::2])
        return _by_field(fields[0][1] or "", *around)
    if printf := _PRINTF.search(written):
        before, after = (text.replace("%%", "%") for text in (written[: printf.start()], written[printf.end() :]))
        return _by_field(printf[1], before, after)
    if "." in written and written[-1] == "f" and _SPECIFICATION.fullmatch(written):
        return _by_field(written, "", "")
    if "{" in written or not (pattern := _PATTERN.search(written)):
        raise InputError(f"{show(written)} has no place for the number; write it as in {EXAMPLES}")
    parts = _PATTERN_PARTS.fullmatch(pattern[0])
    assert parts  # whatever _PATTERN finds has them
    return NumberFormat(
        prefix=written[: pattern.start()].removeprefix("+"),
        suffix=written[pattern.end() :],
        decimals=len(parts["rest"] or ""),
        group=parts["group"] or "",
        point=parts["point"] or ("," if parts["group"] == "." else "."),
        least_digits=max(parts["whole"].count("0"), 1),
        plus=written.startswith("+"),
    )


def _by_field(specification: str, prefix: str, suffix: str) -> NumberFormat:
    if not (found := _SPECIFICATION.fullmatch(specification)):
        raise InputError(f'"{{:{specification}}}" is not a format that is known here; write it as in {EXAMPLES}')
    decimals = int(found["decimals"]) if found["decimals"] else 0 if found["type"] == "d" else None
    is_share = found["type"] == "%"
    return NumberFormat(
        prefix=prefix,
        suffix="%" * is_share + suffix,
        decimals=decimals,
        group=found["group"] or ("" if specification else None),
        least_digits=int(found["width"] or 1) - (decimals + 1 if decimals else 0),
        factor=100 if is_share else 1,
        plus=bool(found["plus"]),
    )
