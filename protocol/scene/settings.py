"""A scene's own keys, its entry in a file, and the whole scene once it has been read."""

from typing import Annotated, Any, ClassVar, Literal

from msgspec import Meta, Struct

from stickstage.protocol.scene.actors import Actor, ActorEntry
from stickstage.protocol.scene.props import Prop, PropEntry
from stickstage.protocol.scene.script import Beat, Rules, Script
from stickstage.protocol.scene.terrain import Solid, TerrainEntry
from stickstage.protocol.scene.theme import CaptionStyle, SpeechStyle, SpeechStyleName, Theme, ThemeEntry, ThemeName
from stickstage.protocol.scene.values import (
    ClipName,
    Coordinate,
    Duration,
    PictureName,
    Side,
    SoundName,
    StyleName,
    SubtitlesName,
    VoiceName,
    about,
)
from stickstage.protocol.schemas import Color, keywords, schema_of, without_defaults, written_as

VERSION = 1
MAX_FPS = 240
SHORTEST_TRANSITION_S = 0.1
SIZES = {
    "480p": (854, 480),
    "720p": (1280, 720),
    "1080p": (1920, 1080),
    "4k": (3840, 2160),
    "vertical": (1080, 1920),
    "square": (1080, 1080),
}
THEME_KEYS = without_defaults(schema_of(ThemeEntry))
_SIZE_FORMS = [
    {"enum": list(SIZES)},
    {"type": "string", "pattern": r"^\d+x\d+$"},
    schema_of(tuple[Side, Side]),
    {"type": "null"},
]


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
    direction: Annotated[Literal["left", "right", "up", "down"] | None, about("Of a wipe or a slide")] = None
    synonyms: ClassVar[dict[str, str]] = {"kind": "type", "effect": "type"}

    @property
    def shows_both(self) -> bool:
        return self.type not in ("cut", "fade")


class CameraEntry(Struct, frozen=True):
    fixed: tuple[Coordinate, Coordinate] | None = None


class SceneKeys(Struct, frozen=True, kw_only=True):
    """`size` is in pixels, and `gestures` and `styles` have the name of each one's asset."""

    size: Annotated[tuple[int, int], written_as({"anyOf": _SIZE_FORMS, "format": "size"}), about("By default 720p")] = (
        SIZES["720p"]
    )
    fps: Annotated[float, Meta(gt=0, le=MAX_FPS)] = 30.0
    duration: Annotated[Duration | None, about("By default, until all is done and a second more")] = None
    seed: Annotated[int, Meta(ge=-(2**63), le=2**63 - 1, description="For all that is random")] = 0
    gestures: Annotated[dict[str, ClipName], about("Clip files of your own, by name")] = {}
    styles: Annotated[dict[str, StyleName], about("Style files of your own, by name")] = {}
    blows: Annotated[dict[str, StyleName], about("Blow files of your own, by name")] = {}
    loop: Annotated[bool, about("Makes the film loop without a seam")] = False
    effects: Annotated[bool, about("Hit-stop, smears, sparks and dust")] = True
    floor: Annotated[bool, about("Draws the ground")] = True
    shadows: Annotated[bool, about("Draws shadows on it")] = True


class SceneEntry(SceneKeys, frozen=True, kw_only=True):
    version: Annotated[Any, written_as({"type": "integer", "const": VERSION})] = None
    background: Annotated[
        Annotated[PictureName, keywords({"format": "background"})] | None,
        about("A set, a CSS colour, transparent, or a picture file"),
    ] = None
    theme: Annotated[
        Any,
        written_as({"anyOf": [schema_of(ThemeName), THEME_KEYS, {"type": "null"}]}),
        about("The look of the whole picture: a theme's name, or its file"),
    ] = None
    camera: Annotated[CameraEntry | None, about("`{fixed: [x0, x1]}` holds still on that span")] = None
    terrain: Annotated[list[TerrainEntry], about("By default, endless flat ground at y = 0")] = []
    actors: Annotated[dict[str, ActorEntry], keywords({"format": "actors"}), about("By name")] = {}
    props: Annotated[dict[str, PropEntry], keywords({"format": "props"}), about("By name")] = {}
    script: list[Beat] = []
    rules: Rules = []
    captions: Annotated[
        bool | SpeechStyleName | CaptionStyle, about("Shows lines as captions instead of bubbles, in that style")
    ] = False
    bubbles: Annotated[bool | SpeechStyleName | SpeechStyle | None, about("By default, unless there are captions")] = (
        None
    )
    narrator: Annotated[Narrator | VoiceName, about("A voice for the narrator")] = Narrator()
    music: Annotated[Music | SoundName | None, about("A sound file")] = None
    scenes: Annotated[
        list[Annotated[Any, keywords({"format": "scene"})]],
        Meta(max_length=1000, description="Makes it a film of several"),
    ] = []
    transition: Annotated[TransitionName | Transition, about("Into this scene")] = "cut"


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
