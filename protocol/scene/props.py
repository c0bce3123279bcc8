"""A prop's keys, its entry in a scene file, and its record."""

import math
from typing import Annotated, ClassVar, Literal

from msgspec import Meta, Struct, field

from stickstage.protocol import limits
from stickstage.protocol.columns import Facing
from stickstage.protocol.scene import graphics
from stickstage.protocol.scene.moving_parts import MovingPart
from stickstage.protocol.scene.rideables import Rideable
from stickstage.protocol.scene.theme import (
    FontName,
)
from stickstage.protocol.scene.values import (
    Angle,
    Box,
    Coordinate,
    Depth,
    Line,
    PictureName,
    Point,
    Position,
    Share,
    about,
)
from stickstage.protocol.schemas import CssColor

Carry = Literal["hanging", "upright", "raised", "wielded", "hugged"]
"""How a prop is held: at arm's length, level in a raised hand, turning with the forearm, or in both arms."""

WhichHand = Literal["left", "right"]
ScreenPlace = Literal[
    "top", "center", "bottom", "left", "right", "top_left", "top_right", "bottom_left", "bottom_right"
]
Screen = ScreenPlace | Annotated[tuple[Share, Share], Meta(description="in shares of the picture from its lower left")]
GROUPS = ("group", "row", "column", "grid")
"""The types of prop that are made of others."""

_PropSide = Annotated[float, Meta(ge=0.05, le=100, description="in metres")]
_Length = Annotated[float, Meta(ge=0.001, le=20)]
_Name = Annotated[str, Meta(max_length=limits.NAME_CHARACTERS)]
_End = Position | Line | None


class Attachment(Struct, frozen=True):
    """What a prop's middle follows: another prop's, or an actor's `joint`. With no joint it floats over the actor.
    The `joint` of a chart or a list is one of its parts.

    One that `turns` goes round with that prop or bone, and so does its `offset`. By default it does, unless it is an
    actor's and is there to be read.
    """

    to: str
    joint: str | None = None
    offset: Position = (0.0, 0.0)
    turns: bool | None = None
    synonyms: ClassVar[dict[str, str]] = {"actor": "to", "prop": "to", "target": "to", "part": "joint"}


class PropKeys(Struct, frozen=True, kw_only=True):
    """`color` is None for a prop that should stand out from the backdrop."""

    color: Annotated[CssColor | None, about("As in CSS")] = None
    loose: Annotated[bool, about("Moved by physics. Otherwise it is scenery.")] = False
    velocity: Point = (0.0, 0.0)
    text: Annotated[Line, about("For text, signs and screens")] = ""
    hidden: Annotated[bool, about("Until `show`")] = False
    held_by: Annotated[str | None, about("An actor")] = None
    hand: Annotated[WhichHand | None, about("Of its `held_by`. By default the right, if that is free.")] = None
    screen: Annotated[Screen | None, about("Fixes it to a place or a point of the picture, as a title")] = None
    angle: Annotated[Angle, about("Degrees anticlockwise about its middle")] = 0.0
    opacity: Annotated[Share, about("From 0, unseen, to 1")] = 1.0
    members: Annotated[
        tuple[str, ...], Meta(max_length=limits.PROPS, description="The props of a group, row, column or grid")
    ] = ()
    solid: Annotated[bool, about("Can be stood on")] = False
    open: Annotated[bool | str, about("Starts with its door, lid or first drawer open, or the part of that name")] = (
        False
    )
    depth: Annotated[Depth, about("Metres behind the front line; if negative, in front of the figures")] = 0.0


class PropEntry(PropKeys, frozen=True, kw_only=True):
    type: Annotated[PictureName, about("A prop's name, or a .png or .svg file")]
    at: Annotated[Coordinate | Position | None, about("x on the ground, or the middle of its underside")] = None
    on: Annotated[str | None, about("Another prop, to stand on")] = None
    attach: Annotated[str | Attachment | None, about("A prop, an actor, or a joint as in ann.head, to follow")] = None
    gap: Annotated[float, Meta(ge=0, le=100, description="Between the members of a row, column or grid")] | None = None
    columns: Annotated[int, Meta(ge=1, le=limits.PROPS, description="Of a grid")] | None = None
    facing: Literal["left", "right"] | None = None
    size: Annotated[_PropSide | tuple[_PropSide, _PropSide] | None, about("Its longer side, or both")] = None
    footprint: Annotated[float, Meta(ge=0, le=100, description="in metres of depth, to walk round")] | None = None
    mass: Annotated[float, Meta(ge=0.05, le=5000, description="in kilograms")] | None = None
    carry: Annotated[Carry | None, about("How it is held")] = None
    grip: Annotated[tuple[Share, Share] | None, about("Where it is held, in shares from its lower left")] = None
    second_grip: Annotated[tuple[Share, Share] | None, about("Likewise, for a second hand")] = None
    handle: Annotated[float, Meta(ge=-180, le=180, description="in degrees clockwise from up")] | None = None

    # Each of the rest is only for some types, as formats/scene/graphics/keys.py says.
    font: Annotated[FontName | None, about("A built-in font, an installed family, or a file")] = None
    font_size: Annotated[_Length | None, about("In metres, or on the screen in shares of its shorter side")] = None
    bold: bool | None = None
    italic: bool = False
    align: graphics.Align | None = None
    width: Annotated[_PropSide | None, about("At which its text wraps")] = None
    markup: Annotated[bool, about("Reads `**bold**`, `*italic*` and `[coloured]{red}`")] = False
    fill: Annotated[CssColor | None, about("The colour of a card behind it, or within a shape")] = None
    items: Annotated[tuple[Line, ...], Meta(max_length=limits.LIST_ITEMS)] = ()
    bullet: graphics.Bullet | None = None
    shown: Annotated[int, Meta(ge=0, description="items at first")] | None = None
    value: Annotated[graphics.Amount, about("At first; for a timer, in seconds")] = 0.0
    format: Annotated[_Name, about('Of its numbers, as in "${:,.0f}", or for a timer "m:ss"')] = ""
    running: Annotated[bool | None, about("Starts as it appears, without waiting for `start`")] = None
    kind: Literal[graphics.ChartKind, graphics.ShapeKind, graphics.TimerKind] | None = None
    data: Annotated[graphics.WrittenValues | graphics.TableName | None, about("Numbers by label, or a CSV file")] = None
    labels: Annotated[_Name, about("The file's column of labels; by default the first")] = ""
    series: Annotated[tuple[_Name, ...], Meta(max_length=limits.CHART_SERIES, description="columns of the file")] = ()
    range: Annotated[tuple[graphics.Amount, graphics.Amount] | None, about("The ends of its axis")] = None
    colors: Annotated[tuple[CssColor, ...], Meta(max_length=limits.CHART_LABELS, description="in turn")] = ()
    values: Annotated[bool, about("Writes each value, where there is room")] = True
    grows: Annotated[bool, about("Grows in as it appears")] = True
    start: Annotated[_End, about("An actor, a joint, a prop, a part or a point")] = field(default=None, name="from")
    to: _End = None
    label: Line = ""
    arrow: graphics.Arrow | None = None
    bend: Annotated[float, Meta(ge=-1, le=1, description="to the left of its way")] = 0.0
    line_width: _Length | None = None
    dashed: bool = False
    tip: Annotated[Literal["up", "down", "left", "right"] | None, about("The way that a brace points")] = None
    joint: Annotated[_Name, about("As in ann.left_knee")] = ""


class Prop(PropKeys, frozen=True, kw_only=True):
    """`kind` is the name of an uploaded image, or else of a built-in prop. `at` is its middle as the scene starts.

    `grip`, `seat`, `top` and `lettering` are in metres from the middle, as if it faced right. `seat` is the point
    under a sitter's hip, who faces as the prop does. `top` is the left and right end and the height of what things
    are put down on. A prop on the `screen` has its `size` in shares of the picture's shorter side. One that `turns` is
    mirrored with whoever holds it. `base` is the left and right end of the floor that it takes up, and its depth.

    Two hands hold one that is hugged, `span` metres apart and either side of its `grip`. `handle` is the way, in
    degrees clockwise from its top, in which the thumb's side of a fist on it points.
    """

    kind: str
    at: Point
    size: tuple[float, float]
    facing: Facing = Facing.RIGHT
    mass: float = 1.0
    turns: bool = True
    round: bool = False
    grip: Point = (0.0, 0.0)
    span: float = 0.0
    handle: float = 0.0
    carry: Carry = "hugged"
    seat: Point | None = None
    top: tuple[float, float, float] | None = None
    lettering: Box | None = None
    base: tuple[float, float, float] | None = None
    parts: tuple[MovingPart, ...] = ()  # those that open
    doorway: Box | None = None  # the gap that people can go through
    bar: Point | None = None  # the middle of the part to hang from
    rungs: int = 0  # of a ladder, whose drawing is repeated upwards to have so many
    rideable: Rideable | None = None
    graphic: graphics.Graphic | None = None  # of one that is drawn from its data. A plain text has none.
    attachment: Attachment | None = None
    group: str | None = None  # of which it is a member
    offset: Point | None = None  # of its middle from that one's, if it follows it until it has an order of its own
    scale: Point = (1.0, 1.0)  # its size over the one that the scene gave it, by its group or in RESIZED

    @property
    def leader(self) -> str | None:
        """The actor or the prop that it is attached to, or else its group."""
        return self.attachment.to if self.attachment else self.group

    @property
    def grows_upwards(self) -> bool:
        """Whether its underside stays put as its size changes. Otherwise its middle does."""
        return not (self.screen or self.attachment)

    @property
    def extent(self) -> Point:
        """The width and the height of the upright box around it, at its `angle`."""
        (width, height), turn = self.size, 0.0 if self.round else math.radians(self.angle)
        cos, sin = abs(math.cos(turn)), abs(math.sin(turn))
        return width * cos + height * sin, width * sin + height * cos

    def place(self, point: Point, middle: Point | None = None) -> Point:
        """Where one of its own points is on the stage while it stands upright: by default, as the scene starts."""
        x, y = middle or self.at
        return x + self.facing * point[0], y + point[1]

    def resting_place(self) -> Point:
        """The one of its own points on which another prop is put."""
        if self.top is not None:
            return (self.top[0] + self.top[1]) / 2, self.top[2]
        return self.seat or (0.0, self.size[1] / 2)
