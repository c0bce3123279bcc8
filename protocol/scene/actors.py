"""An actor's keys, its entry in a scene file, and its record."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from stickstage.protocol.columns import Facing
from stickstage.protocol.scene.script import Actions
from stickstage.protocol.scene.values import (
    Coordinate,
    Depth,
    FigureName,
    Height,
    Line,
    Position,
    VoiceName,
    Yaw,
    about,
)
from stickstage.protocol.schemas import CssColor, keywords, schema_of, written_as

DEFAULT_HEIGHT_M = 1.8

IN_PLACE = Meta(extra={"in_place": True})
"""Marks an actor's key that a live stage can change while the actor goes on. Any other makes it start afresh."""

_Limb = Literal["left_arm", "right_arm", "left_leg", "right_leg"]
_Marker = Literal["head", "left_hand", "right_hand", "left_foot", "right_foot"]


def _or_null(text: Any) -> Meta:
    """For text in whose place the word "null" asks for the default."""
    return written_as(schema_of(text | None))


class ActorKeys(Struct, frozen=True, kw_only=True):
    """`color` is None for an actor that should stand out from the backdrop. `markers` and `lean` replace those of the
    figure's own pose: metres from the hip with y up, and degrees forward, both as if it faced right.
    """

    facing: Facing = Facing.RIGHT
    yaw: Annotated[Yaw | None, about("In place of `facing`: 0 faces the viewer, 90 right, -90 left, 180 away")] = None
    depth: Annotated[Depth, about("Metres behind the front line")] = 0.0
    height: Height = DEFAULT_HEIGHT_M
    figure: Annotated[str, _or_null(FigureName), about("A figure's name, or an .stk or .svg file")] = "stick"
    color: Annotated[CssColor | None, IN_PLACE, about("As in CSS")] = None
    label: Annotated[str, _or_null(Line), IN_PLACE, about("Shown over its head")] = ""
    posture: Annotated[Any, keywords({"format": "action"}), about("To start in, such as `{sit: {on: chair}}`")] = None
    voice: Annotated[
        VoiceName | None,
        about("A Piper voice, such as en_US-john-medium or, with a speaker, en_GB-vctk-medium/p239"),
    ] = None
    scenery: Annotated[bool, about("A bystander, who only idles and walks")] = False
    dead: Annotated[bool, about("Lies still from the start")] = False
    items: Annotated[tuple[Line, ...], Meta(max_length=1000), IN_PLACE] = ()
    tint: Annotated[CssColor | None, IN_PLACE] = None
    hair: Annotated[str | None, IN_PLACE, about("For a kit's figure, such as human/02")] = None
    wear: Annotated[Annotated[tuple[Line, ...], Meta(max_length=16)] | None, IN_PLACE, about("For a kit's figure")] = (
        None
    )
    head_tracking: bool = True
    stay_down: Annotated[bool, about("Does not get up after a fall")] = False
    solid: Annotated[bool, IN_PLACE, about("Is blocked by others who are solid, where it cannot go round")] = False
    markers: Annotated[dict[_Marker, Position], about("Its starting pose, as a live stage saves it")] = {}
    lean: Annotated[float, Meta(ge=-180, le=180, description="in degrees forward")] | None = None


class ActorEntry(ActorKeys, frozen=True, kw_only=True):
    height: Annotated[Height | None, about("In metres. By default its figure's own")] = None  # type: ignore[assignment]
    at: Annotated[Coordinate | Position | None, about("x, on the ground there")] = None
    do: Annotated[Actions, about("Its own, whenever no beat needs it")] = []
    bend: Annotated[dict[_Limb, Literal["normal", "flipped"] | None], about("`flipped` for any limb")] = {}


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
