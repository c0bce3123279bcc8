"""The records of a `counter` and a `timer`."""

from typing import TypeVar

from stickstage.formats.graphics.lettering.clocks import HOUR_S, MINUTE_S, read_clock
from stickstage.formats.graphics.lettering.numbers import read_format
from stickstage.formats.graphics.props import counters
from stickstage.formats.scene.graphics import sizing
from stickstage.formats.scene.graphics.source import Source, within
from stickstage.protocol import limits
from stickstage.protocol.errors import InputError
from stickstage.protocol.scene import graphics as g

G = TypeVar("G", g.CounterGraphic, g.TimerGraphic)

COUNTER_FONT_M, TIMER_FONT_M = 0.7, 0.48  # by default


def read_counter(source: Source) -> g.Graphic:
    entry, style = source.entry, source.style
    values = _counts(source, "count_to")
    with within(("format",)):
        settled = read_format(entry.format).settled(values)
    graphic = g.CounterGraphic(
        size=(0, 0), text=entry.text.strip(), style=style, fill=entry.fill, value=entry.value, format=entry.format
    )
    return _number(source, graphic, COUNTER_FONT_M, list(map(settled.text, values)))


def read_timer(source: Source) -> g.Graphic:
    entry, style = source.entry, source.style
    if not 0 <= entry.value <= limits.TIMER_SECONDS:
        raise InputError(f"a timer counts down from between 0 and {limits.TIMER_SECONDS:,} seconds", ("value",))
    longest = min(max(_counts(source, "count_to", "start")), limits.TIMER_SECONDS)
    kind: g.TimerKind = "ring" if entry.kind == "ring" or (entry.kind is None and entry.value) else "digits"
    usual = "h:mm:ss" if longest >= HOUR_S else "s" if kind == "ring" and 0 < longest <= MINUTE_S else "m:ss"
    with within(("format",)):
        read_clock(entry.format or usual)
    is_told = any(source.told(action) for action in ("start", "count_to"))
    graphic = g.TimerGraphic(
        size=(0, 0),
        text=entry.text.strip(),
        style=style,
        fill=entry.fill,
        kind=kind,
        value=entry.value,
        format=entry.format or usual,
        running=not is_told if entry.running is None else entry.running,
    )
    return _number(source, graphic, TIMER_FONT_M, [counters.timer_text(graphic, longest or MINUTE_S - 1)])


def _counts(source: Source, *actions: str) -> list[float]:
    """Its value, and those that the script gives it."""
    told = (own.main for action in actions for own in source.told(action, "value"))
    return [source.entry.value, *(own for own in told if isinstance(own, int | float) and abs(own) <= limits.AMOUNT)]


def _number(source: Source, graphic: G, usual_font_m: float, shown: list[str]) -> G:
    """With room for the widest of the texts that are `shown`."""
    font = source.typeface
    width, height = sizing.largest(counters.number_size_em(graphic, text, font) for text in shown)
    return source.measured(
        graphic, usual_font_m, lambda own: (width * own.style.font_size, height * own.style.font_size)
    )
