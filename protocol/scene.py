"""A scene: each key that a scene file may have, and the records that services are given once it has been read.

A scene, an actor and a prop each have three structs:

- `…Keys` has the keys that reach the services as they are. A new key goes here, and nowhere else: the reader, the
  schema, `save`, the live stage's ops, the uploads and the pages' forms all follow from its type and its annotations.
- `…Entry` adds the keys from which the reader works something out, such as `at`.
- `Settings`, `Actor` and `Prop` add what it has worked out, such as `x` and `y`.
"""

import math
from typing import Annotated, Any, ClassVar, Literal

from msgspec import Meta, Struct, field

from stickstage.protocol import graphics, limits
from stickstage.protocol.columns import Facing
from stickstage.protocol.errors import KeyPath
from stickstage.protocol.moving_parts import MovingPart
from stickstage.protocol.rideables import Rideable
from stickstage.protocol.schemas import NAMES as NAMES
from stickstage.protocol.schemas import Color as Color
from stickstage.protocol.schemas import CssColor as CssColor
from stickstage.protocol.schemas import keywords, schema_of, without_defaults, written_as
from stickstage.protocol.theme import CaptionStyle, FontName, SpeechStyle, SpeechStyleName, Theme, ThemeEntry, ThemeName

VERSION = 1
DEFAULT_HEIGHT_M = 1.8
MAX_FPS = 240
SHORTEST_TRANSITION_S = 0.1
STEPS_IN_A_FLIGHT = 10_000
SIZES = {
    "480p": (854, 480),
    "720p": (1280, 720),
    "1080p": (1920, 1080),
    "4k": (3840, 2160),
    "vertical": (1080, 1920),
    "square": (1080, 1080),
}

FigureName = Annotated[str, keywords({NAMES: "figure"})]
PictureName = Annotated[str, keywords({NAMES: "picture"})]
SoundName = Annotated[str, keywords({NAMES: "sound"})]
ClipName = Annotated[str, keywords({NAMES: "clip"})]
SubtitlesName = Annotated[str, keywords({NAMES: "subtitles"})]
StyleName = Annotated[str, keywords({NAMES: "style"})]
VoiceName = Annotated[str, keywords({NAMES: "voice"})]

SPREAD = "x-spread"
"""The schema's keyword for an action's main argument whose own keys may stand among the action's."""

IN_PLACE = Meta(extra={"in_place": True})
"""Marks an actor's key that a live stage can change while the actor goes on. Any other makes it start afresh."""

Point = tuple[float, float]
Box = tuple[float, float, float, float]
"""Left, bottom, right and top."""
Carry = Literal["hanging", "upright", "raised", "wielded", "hugged"]
WhichHand = Literal["left", "right"]
_Share = Annotated[float, Meta(ge=0, le=1)]
"""How a prop is held: at arm's length, level in a raised hand, turning with the forearm, or in both arms."""
ScreenPlace = Literal[
    "top", "center", "bottom", "left", "right", "top_left", "top_right", "bottom_left", "bottom_right"
]
Screen = (
    ScreenPlace | Annotated[tuple[_Share, _Share], Meta(description="in shares of the picture from its lower left")]
)
GROUPS = ("group", "row", "column", "grid")
"""The types of prop that are made of others."""

COORDINATE_LIMIT = f"the limit for a coordinate is ±{limits.COORDINATE_M / 1000:g} km"
_SIDE_LIMIT = f"the limit for a frame's side is {limits.FRAME_SIDE_PX:,} px"
_TIME_LIMIT = f"the limit is {limits.RENDER_SECONDS // 3600} hours"

Coordinate = Annotated[float, Meta(ge=-limits.COORDINATE_M, le=limits.COORDINATE_M, description=COORDINATE_LIMIT)]
Position = tuple[Coordinate, Coordinate]
Depth = Annotated[float, Meta(ge=-limits.NEAREST_DEPTH_M, le=limits.FURTHEST_DEPTH_M, description="in metres")]
Height = Annotated[float, Meta(ge=0.1, le=100, description="in metres")]
Yaw = Annotated[float, Meta(ge=-360, le=360, description="in degrees")]
Angle = Annotated[float, Meta(ge=-36_000, le=36_000, description="in degrees")]
Side = Annotated[int, Meta(ge=1, le=limits.FRAME_SIDE_PX, description=_SIDE_LIMIT)]
Duration = Annotated[float, Meta(gt=0, le=limits.RENDER_SECONDS, description=f"seconds; {_TIME_LIMIT}")]
Seconds = Annotated[float, Meta(ge=0, le=limits.RENDER_SECONDS, description="the limit for a scene is 4 hours")]
THEME_KEYS = without_defaults(schema_of(ThemeEntry))

_Line = Annotated[str, Meta(max_length=limits.LINE_CHARACTERS)]
_Extent = Annotated[float, Meta(gt=0)]
_PropSide = Annotated[float, Meta(ge=0.05, le=100, description="in metres")]
_Length = Annotated[float, Meta(ge=0.001, le=20)]
_Name = Annotated[str, Meta(max_length=limits.NAME_CHARACTERS)]
_End = Position | _Line | None
_Limb = Literal["left_arm", "right_arm", "left_leg", "right_leg"]
_Marker = Literal["head", "left_hand", "right_hand", "left_foot", "right_foot"]
_SIZE_FORMS = [
    {"enum": list(SIZES)},
    {"type": "string", "pattern": r"^\d+x\d+$"},
    schema_of(tuple[Side, Side]),
    {"type": "null"},
]


def _about(description: str) -> Meta:
    return Meta(description=description)


def _or_null(text: Any) -> Meta:
    """For text in whose place the word "null" asks for the default."""
    return written_as(schema_of(text | None))


class Cue(Struct, frozen=True, kw_only=True):
    """When an action starts, once its turn has come. Any action takes these arguments, unless it has its own."""

    after: Annotated[Seconds, _about("Seconds to wait before it starts")] = 0.0
    at_word: Annotated[_Line | None, _about("Starts as the narration says this word or phrase")] = None

    def arguments(self) -> dict[str, Any]:
        """As they are written."""
        return {name: value for name in self.__struct_fields__ if (value := getattr(self, name))}


class ActionCall(Struct, frozen=True):
    """One action of a script, with its `args` by name, as its schema has them. `parts` are those of a `together`.

    `is_short` says that the main argument was written without its name, as in {wait: 1}.
    """

    name: str
    args: dict[str, Any]
    path: KeyPath
    parts: tuple["ActionCall", ...] = ()
    is_short: bool = False
    cue: Cue | None = None


Actions = Annotated[list[ActionCall], written_as({"format": "actions"})]
Beat = Annotated[dict[str, Actions], keywords({"format": "beat"})]
"""What each performer does, by its name."""

FOR_EVERY_ROLE = ("wait", "wait_for", "signal", "clear_reactive_actions", "together")
"""The actions that props, the narrator, the camera and the sound have as well as actors."""


class ActionFiles(Struct):
    """The arguments by which any action names a file. A client must find them before it has a stage to ask."""

    clip: ClipName = ""
    file: SoundName = ""
    audio: SoundName = ""
    subtitles: SubtitlesName = ""
    style: StyleName = ""


MAIN_FILE_ARGUMENTS = {"play": "clip", "sound.play": "file"}
"""The actions whose main argument is one of those."""


class EventPattern(Struct, kw_only=True):
    """An event, a signal or a spoken word. Any other field that is given must match too."""

    event: str | None = None
    signal: str | None = None
    word: str | None = None
    actor: str | None = None
    other: str | None = None
    state: str | None = None
    action: str | None = None

    def __str__(self) -> str:
        kind, name = next((kind, name) for kind in ("word", "signal", "event") if (name := getattr(self, kind)))
        subject = f'the {kind} "{name}"'
        return f"{subject} from {self.actor}" if self.actor else subject


class Trigger(EventPattern, kw_only=True):
    """What fires a rule: an event or a signal, a `time`, or two that come `near`, `within` so many metres."""

    time: Seconds | None = None
    near: tuple[str, str] | None = None
    within: _Extent = 0.5


class RuleEntry(Struct, frozen=True):
    """A rule as written. A `when` that is text names a signal or an event."""

    when: Trigger | str
    do: Beat
    once: bool = False
    cooldown: Seconds = 0.0


Rules = list[Annotated[RuleEntry, keywords({"format": "rule"})]]


class Script(Struct, frozen=True, kw_only=True):
    """What the performers are to do. `own` has the `do` of each actor who has one."""

    beats: list[Beat] = []
    own: dict[str, Actions] = {}
    rules: Rules = []


class ActorKeys(Struct, frozen=True, kw_only=True):
    """`color` is None for an actor that should stand out from the backdrop. `markers` and `lean` replace those of the
    figure's own pose: metres from the hip with y up, and degrees forward, both as if it faced right.
    """

    facing: Facing = Facing.RIGHT
    yaw: Annotated[Yaw | None, _about("In place of `facing`: 0 faces the viewer, 90 right, -90 left, 180 away")] = None
    depth: Annotated[Depth, _about("Metres behind the front line")] = 0.0
    height: Height = DEFAULT_HEIGHT_M
    figure: Annotated[str, _or_null(FigureName), _about("A figure's name, or an .stk or .svg file")] = "stick"
    color: Annotated[CssColor | None, IN_PLACE, _about("As in CSS")] = None
    label: Annotated[str, _or_null(_Line), IN_PLACE, _about("Shown over its head")] = ""
    posture: Annotated[Any, keywords({"format": "action"}), _about("To start in, such as `{sit: {on: chair}}`")] = None
    voice: Annotated[
        VoiceName | None,
        _about("A Piper voice, such as en_US-john-medium or, with a speaker, en_GB-vctk-medium/p239"),
    ] = None
    scenery: Annotated[bool, _about("A bystander, who only idles and walks")] = False
    dead: Annotated[bool, _about("Lies still from the start")] = False
    items: Annotated[tuple[_Line, ...], Meta(max_length=1000), IN_PLACE] = ()
    tint: Annotated[CssColor | None, IN_PLACE] = None
    hair: Annotated[str | None, IN_PLACE, _about("For a kit's figure, such as human/02")] = None
    wear: Annotated[
        Annotated[tuple[_Line, ...], Meta(max_length=16)] | None, IN_PLACE, _about("For a kit's figure")
    ] = None
    head_tracking: bool = True
    stay_down: Annotated[bool, _about("Does not get up after a fall")] = False
    solid: Annotated[bool, IN_PLACE, _about("Is blocked by others who are solid, where it cannot go round")] = False
    markers: Annotated[dict[_Marker, Position], _about("Its starting pose, as a live stage saves it")] = {}
    lean: Annotated[float, Meta(ge=-180, le=180, description="in degrees forward")] | None = None


class ActorEntry(ActorKeys, frozen=True, kw_only=True):
    height: Annotated[Height | None, _about("In metres. By default its figure's own")] = None  # type: ignore[assignment]
    at: Annotated[Coordinate | Position | None, _about("x, on the ground there")] = None
    do: Annotated[Actions, _about("Its own, whenever no beat needs it")] = []
    bend: Annotated[dict[_Limb, Literal["normal", "flipped"] | None], _about("`flipped` for any limb")] = {}


class Actor(ActorKeys, frozen=True, kw_only=True):
    """`y` is None for an actor on the top surface at `x`. `figure` is the name of an uploaded asset, or else of a
    built-in figure. `bend` has -1 for each limb that bends the other way than its facing says.
    """

    x: float = 0.0
    y: float | None = None
    bend: dict[str, int] = {}

    @property
    def quarter_turns(self) -> float:
        """Its yaw as it starts, in the unit of GOAL_FACING."""
        return float(self.facing) if self.yaw is None else self.yaw / 90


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

    color: Annotated[CssColor | None, _about("As in CSS")] = None
    loose: Annotated[bool, _about("Moved by physics. Otherwise it is scenery.")] = False
    velocity: Point = (0.0, 0.0)
    text: Annotated[_Line, _about("For text, signs and screens")] = ""
    hidden: Annotated[bool, _about("Until `show`")] = False
    held_by: Annotated[str | None, _about("An actor")] = None
    hand: Annotated[WhichHand | None, _about("Of its `held_by`. By default the right, if that is free.")] = None
    screen: Annotated[Screen | None, _about("Fixes it to a place or a point of the picture, as a title")] = None
    angle: Annotated[Angle, _about("Degrees anticlockwise about its middle")] = 0.0
    opacity: Annotated[_Share, _about("From 0, unseen, to 1")] = 1.0
    members: Annotated[
        tuple[str, ...], Meta(max_length=limits.PROPS, description="The props of a group, row, column or grid")
    ] = ()
    solid: Annotated[bool, _about("Can be stood on")] = False
    open: Annotated[bool | str, _about("Starts with its door, lid or first drawer open, or the part of that name")] = (
        False
    )
    depth: Annotated[Depth, _about("Metres behind the front line; if negative, in front of the figures")] = 0.0


class PropEntry(PropKeys, frozen=True, kw_only=True):
    type: Annotated[PictureName, _about("A prop's name, or a .png or .svg file")]
    at: Annotated[Coordinate | Position | None, _about("x on the ground, or the middle of its underside")] = None
    on: Annotated[str | None, _about("Another prop, to stand on")] = None
    attach: Annotated[str | Attachment | None, _about("A prop, an actor, or a joint as in ann.head, to follow")] = None
    gap: Annotated[float, Meta(ge=0, le=100, description="Between the members of a row, column or grid")] | None = None
    columns: Annotated[int, Meta(ge=1, le=limits.PROPS, description="Of a grid")] | None = None
    facing: Literal["left", "right"] | None = None
    size: Annotated[_PropSide | tuple[_PropSide, _PropSide] | None, _about("Its longer side, or both")] = None
    footprint: Annotated[float, Meta(ge=0, le=100, description="in metres of depth, to walk round")] | None = None
    mass: Annotated[float, Meta(ge=0.05, le=5000, description="in kilograms")] | None = None
    carry: Annotated[Carry | None, _about("How it is held")] = None
    grip: Annotated[tuple[_Share, _Share] | None, _about("Where it is held, in shares from its lower left")] = None
    second_grip: Annotated[tuple[_Share, _Share] | None, _about("Likewise, for a second hand")] = None
    handle: Annotated[float, Meta(ge=-180, le=180, description="in degrees clockwise from up")] | None = None

    # Each of the rest is only for some types, as formats/scene/graphics/keys.py says.
    font: Annotated[FontName | None, _about("A built-in font, an installed family, or a file")] = None
    font_size: Annotated[_Length | None, _about("In metres, or on the screen in shares of its shorter side")] = None
    bold: bool | None = None
    italic: bool = False
    align: graphics.Align | None = None
    width: Annotated[_PropSide | None, _about("At which its text wraps")] = None
    markup: Annotated[bool, _about("Reads `**bold**`, `*italic*` and `[coloured]{red}`")] = False
    fill: Annotated[CssColor | None, _about("The colour of a card behind it, or within a shape")] = None
    items: Annotated[tuple[_Line, ...], Meta(max_length=limits.LIST_ITEMS)] = ()
    bullet: graphics.Bullet | None = None
    shown: Annotated[int, Meta(ge=0, description="items at first")] | None = None
    value: Annotated[graphics.Amount, _about("At first; for a timer, in seconds")] = 0.0
    format: Annotated[_Name, _about('Of its numbers, as in "${:,.0f}", or for a timer "m:ss"')] = ""
    running: Annotated[bool | None, _about("Starts as it appears, without waiting for `start`")] = None
    kind: Literal[graphics.ChartKind, graphics.ShapeKind, graphics.TimerKind] | None = None
    data: Annotated[graphics.WrittenValues | graphics.TableName | None, _about("Numbers by label, or a CSV file")] = (
        None
    )
    labels: Annotated[_Name, _about("The file's column of labels; by default the first")] = ""
    series: Annotated[tuple[_Name, ...], Meta(max_length=limits.CHART_SERIES, description="columns of the file")] = ()
    range: Annotated[tuple[graphics.Amount, graphics.Amount] | None, _about("The ends of its axis")] = None
    colors: Annotated[tuple[CssColor, ...], Meta(max_length=limits.CHART_LABELS, description="in turn")] = ()
    values: Annotated[bool, _about("Writes each value, where there is room")] = True
    grows: Annotated[bool, _about("Grows in as it appears")] = True
    start: Annotated[_End, _about("An actor, a joint, a prop, a part or a point")] = field(default=None, name="from")
    to: _End = None
    label: _Line = ""
    arrow: graphics.Arrow | None = None
    bend: Annotated[float, Meta(ge=-1, le=1, description="to the left of its way")] = 0.0
    line_width: _Length | None = None
    dashed: bool = False
    tip: Annotated[Literal["up", "down", "left", "right"] | None, _about("The way that a brace points")] = None
    joint: Annotated[_Name, _about("As in ann.left_knee")] = ""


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


class BlockEntry(Struct, frozen=True):
    """`at` is the lower left corner."""

    at: Position
    size: tuple[_Extent, _Extent]


class StairsEntry(Struct, frozen=True):
    start: Position = field(name="from")
    to: Position
    steps: Annotated[int, Meta(ge=1, le=STEPS_IN_A_FLIGHT)] | None = None


class TerrainEntry(Struct, frozen=True):
    ground: list[Position] | None = None
    block: BlockEntry | None = None
    stairs: StairsEntry | None = None


class Solid(Struct, frozen=True):
    """A piece of terrain: all that lies between a line, whose x never decreases, and a level bottom."""

    top: list[Point]
    bottom: float
    is_prop: bool = False  # it only stands in for one that is `solid`, and is not drawn
    depth: float = 0.0  # of that prop. The land is the same at every depth.

    def polygon(self) -> list[Point]:
        (left, left_y), (right, right_y) = self.top[0], self.top[-1]
        corners = [(x, self.bottom) for x, y in ((right, right_y), (left, left_y)) if y != self.bottom]
        return [*self.top, *corners]


class Narrator(Struct, frozen=True):
    """A `voice`, or a recording that runs through the whole film, with `subtitles` that say when it says what."""

    voice: VoiceName | None = None
    audio: SoundName | None = None
    subtitles: SubtitlesName | None = None


class Music(Struct, frozen=True):
    file: SoundName
    volume: Annotated[float, Meta(ge=0, le=4)] = 0.5


TransitionName = Literal["cut", "fade", "wipe", "slide", "zoom", "iris"]


class Transition(Struct, frozen=True):
    """A fade has half of its `duration` in each scene. The others have all of it in the later one."""

    type: TransitionName
    duration: Annotated[float, Meta(ge=SHORTEST_TRANSITION_S, le=10, description="in seconds")] = 0.8
    direction: Annotated[Literal["left", "right", "up", "down"] | None, _about("Of a wipe or a slide")] = None
    synonyms: ClassVar[dict[str, str]] = {"kind": "type", "effect": "type"}

    @property
    def shows_both(self) -> bool:
        return self.type not in ("cut", "fade")


class CameraEntry(Struct, frozen=True):
    fixed: tuple[Coordinate, Coordinate] | None = None


class SceneKeys(Struct, frozen=True, kw_only=True):
    """`size` is in pixels, and `gestures` and `styles` have the name of each one's asset."""

    size: Annotated[
        tuple[int, int], written_as({"anyOf": _SIZE_FORMS, "format": "size"}), _about("By default 720p")
    ] = SIZES["720p"]
    fps: Annotated[float, Meta(gt=0, le=MAX_FPS)] = 30.0
    duration: Annotated[Duration | None, _about("By default, until all is done and a second more")] = None
    seed: Annotated[int, Meta(ge=-(2**63), le=2**63 - 1, description="For all that is random")] = 0
    gestures: Annotated[dict[str, ClipName], _about("Clip files of your own, by name")] = {}
    styles: Annotated[dict[str, StyleName], _about("Style files of your own, by name")] = {}
    blows: Annotated[dict[str, StyleName], _about("Blow files of your own, by name")] = {}
    loop: Annotated[bool, _about("Makes the film loop without a seam")] = False
    effects: Annotated[bool, _about("Hit-stop, smears, sparks and dust")] = True
    floor: Annotated[bool, _about("Draws the ground")] = True
    shadows: Annotated[bool, _about("Draws shadows on it")] = True


class SceneEntry(SceneKeys, frozen=True, kw_only=True):
    version: Annotated[Any, written_as({"type": "integer", "const": VERSION})] = None
    background: Annotated[
        Annotated[PictureName, keywords({"format": "background"})] | None,
        _about("A set, a CSS colour, transparent, or a picture file"),
    ] = None
    theme: Annotated[
        Any,
        written_as({"anyOf": [schema_of(ThemeName), THEME_KEYS, {"type": "null"}]}),
        _about("The look of the whole picture: a theme's name, or its file"),
    ] = None
    camera: Annotated[CameraEntry | None, _about("`{fixed: [x0, x1]}` holds still on that span")] = None
    terrain: Annotated[list[TerrainEntry], _about("By default, endless flat ground at y = 0")] = []
    actors: Annotated[dict[str, ActorEntry], keywords({"format": "actors"}), _about("By name")] = {}
    props: Annotated[dict[str, PropEntry], keywords({"format": "props"}), _about("By name")] = {}
    script: list[Beat] = []
    rules: Rules = []
    captions: Annotated[
        bool | SpeechStyleName | CaptionStyle, _about("Shows lines as captions instead of bubbles, in that style")
    ] = False
    bubbles: Annotated[bool | SpeechStyleName | SpeechStyle | None, _about("By default, unless there are captions")] = (
        None
    )
    narrator: Annotated[Narrator | VoiceName, _about("A voice for the narrator")] = Narrator()
    music: Annotated[Music | SoundName | None, _about("A sound file")] = None
    scenes: Annotated[
        list[Annotated[Any, keywords({"format": "scene"})]],
        Meta(max_length=1000, description="Makes it a film of several"),
    ] = []
    transition: Annotated[TransitionName | Transition, _about("Into this scene")] = "cut"


class Settings(SceneKeys, frozen=True, kw_only=True):
    """`background` is None for the built-in backdrop. `fixed_camera` is the span of x that a still camera shows.

    `depths` has the least and the greatest at which the scene puts anything or sends anyone. The floor covers them.
    """

    depths: tuple[float, float] = (0.0, 0.0)
    background: Color | None = None
    backdrop: str | None = None  # an asset or a built-in set, instead of `background`
    fixed_camera: tuple[float, float] | None = None
    theme: Theme = Theme()  # with the scene's own styles of captions and bubbles
    captions: bool = False
    bubbles: bool = True
    narrator: Narrator = Narrator()
    music: Music | None = None


class Scene(Struct, frozen=True, kw_only=True):
    """A scene once it has been read: checked, with every default filled in."""

    settings: Settings
    terrain: list[Solid]
    actors: dict[str, Actor]
    script: Script
    props: dict[str, Prop] = {}


def keys_of(entry: Struct, keys: type[Struct]) -> dict[str, Any]:
    """An entry's values for the fields of its `…Keys` struct."""
    return {key: getattr(entry, key) for key in keys.__struct_fields__}
