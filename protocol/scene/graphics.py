"""The props that are drawn from their data and not from a file: text, lists, numbers, formulas, charts and marks.

A prop's `Graphic` has all that its drawing depends on, but for what an action has changed since, which is its `Change`.
Lengths are in metres, or for a prop on the screen in shares of the picture's shorter side.
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from stickstage.protocol import limits
from stickstage.protocol.easing import Ease
from stickstage.protocol.schemas import NAMES, Color, keywords

Align = Literal["left", "center", "right"]
Bullet = Literal["dot", "number", "tick", "dash", "none"]
Arrow = Literal["end", "start", "both", "none"]
ChartKind = Literal["bar", "line", "pie"]
ShapeKind = Literal["circle", "box", "line", "brace", "tick", "cross"]
TimerKind = Literal["ring", "digits"]

TableName = Annotated[str, keywords({NAMES: "table"})]
Amount = Annotated[float, Meta(ge=-limits.AMOUNT, le=limits.AMOUNT)]
_BySeries = Annotated[dict[str, Amount | None], Meta(max_length=limits.CHART_SERIES)]
WrittenValues = Annotated[dict[str, Amount | _BySeries | None], Meta(max_length=limits.CHART_LABELS)]
"""By label: a number, or one for each series."""

BUILT_IN_FONTS = {
    "sans": "FiraGO",
    "serif": "Noto Serif",
    "mono": "Cascadia Mono",
    "hand": "Kalam",
    "marker": "Permanent Marker",
    "comic": "Lilita One",
    "poster": "Anton",
}
"""The family that each built-in name stands for."""

PART_SEPARATOR = "."
"""Between the name of a prop and that of its part, or of an actor and its joint, as in sales.March."""


class TextStyle(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """`font_size` is 0 for text that is as large as fits its prop. It wraps at `width`, unless that is 0."""

    font: str = "sans"
    font_size: float = 0.0
    width: float = 0.0
    align: Align | None = None
    markup: bool = False
    bold: bool | None = None  # by default it is, unless only some of it is marked as bold
    italic: bool = False


class Series(Struct, frozen=True):
    """A value for each of a chart's labels, or None where it has none."""

    name: str
    values: tuple[float | None, ...]


class Axis(Struct, frozen=True):
    """The values that a chart has room for, and how far apart its grid lines are."""

    low: float
    high: float
    step: float


class ChartData(Struct, frozen=True, cache_hash=True, tag="data"):
    """`unit` has what its file wrote before and after each number, such as $ or %."""

    labels: tuple[str, ...]
    series: tuple[Series, ...]
    axis: Axis = Axis(0.0, 1.0, 1.0)
    unit: tuple[str, str] = ("", "")


class _Graphic(Struct, frozen=True, kw_only=True, omit_defaults=True, cache_hash=True):
    """It is drawn within `size`. `text` is its own, or its heading, title or label. `fill` is the colour behind it."""

    size: tuple[float, float]
    text: str = ""
    style: TextStyle = TextStyle()
    fill: Color | None = None
    line_width: float = 0.0


class TextGraphic(_Graphic, frozen=True, kw_only=True, tag="text"):
    pass


class FormulaGraphic(_Graphic, frozen=True, kw_only=True, tag="formula"):
    """Its `text` is LaTeX."""


class ListGraphic(_Graphic, frozen=True, kw_only=True, tag="list"):
    """So many items are `shown` at first. With None all are, and a first `next` starts again from the top."""

    items: tuple[str, ...]
    bullet: Bullet = "dot"
    shown: int | None = None


class CounterGraphic(_Graphic, frozen=True, kw_only=True, tag="counter"):
    value: float = 0.0
    format: str = ""


class TimerGraphic(_Graphic, frozen=True, kw_only=True, tag="timer"):
    """It counts down from `value` seconds, or up if that is 0. One that is not `running` waits for `start`."""

    kind: TimerKind
    value: float = 0.0
    format: str = ""
    running: bool = True


class ChartGraphic(_Graphic, frozen=True, kw_only=True, tag="chart"):
    """`columns` are those that it takes from a file: the labels' and then the series'. Either may be left open.

    It has a `fixed_axis` if the scene gave its range. One that is `solid` is drawn to be stood on.
    `later_parts` are those that the script will give it.
    """

    kind: ChartKind
    data: ChartData
    format: str = ""
    colors: tuple[Color, ...] = ()
    values: bool = True
    grows: bool = True
    solid: bool = False
    fixed_axis: bool = False
    columns: tuple[str, tuple[str, ...]] = ("", ())
    later_parts: tuple[str, ...] = ()


class ShapeGraphic(_Graphic, frozen=True, kw_only=True, tag="shape"):
    """A brace's tip is down or to the right, unless it `is_flipped`."""

    kind: ShapeKind
    dashed: bool = False
    is_flipped: bool = False


class End(Struct, frozen=True, omit_defaults=True):
    """An actor or a prop, with perhaps its joint or `part`; or with no `name`, the point `at`."""

    name: str = ""
    part: str = ""
    at: tuple[float, float] = (0.0, 0.0)


class ConnectorGraphic(_Graphic, frozen=True, kw_only=True, tag="connector"):
    """Its middle is off the straight line by `bend` times half its length, to the left of its way."""

    start: End
    end: End
    arrow: Arrow = "end"
    bend: float = 0.0
    dashed: bool = False


class AngleGraphic(_Graphic, frozen=True, kw_only=True, tag="angle"):
    joint: End
    format: str = ""


Follower = ConnectorGraphic | AngleGraphic
"""These have no place of their own. They are drawn wherever what they follow is."""

Graphic = (
    TextGraphic
    | FormulaGraphic
    | ListGraphic
    | CounterGraphic
    | TimerGraphic
    | ChartGraphic
    | ShapeGraphic
    | ConnectorGraphic
    | AngleGraphic
)

Content = str | float | ChartData | None
"""What a prop shows: a text, a number, a count of items, or data. None is a chart that has yet to grow in."""


class Change(Struct, frozen=True, cache_hash=True):
    """The latest change to what a prop shows. From `tick` it takes so many `ticks` to go from `before` to `after`."""

    tick: int
    ticks: int
    before: Content
    after: Content
    ease: Ease | None = None  # of a number, in place of its usual one

    def share_at(self, tick: float) -> float:
        """Of its time, from 0 to 1."""
        return min(max((tick - self.tick) / self.ticks, 0.0), 1.0) if self.ticks else 1.0
