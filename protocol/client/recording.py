"""The arguments and results of the renderer's ops, for screenshots, previews, sounds and recordings."""

import os
from typing import IO, TYPE_CHECKING, Any, Literal, get_args

from msgspec import Struct

from stickstage.protocol import limits
from stickstage.protocol.client.video_formats import VideoKind
from stickstage.protocol.errors import InputError
from stickstage.protocol.tables import Camera

Layer = Literal["bones", "joints", "markers", "root", "probes", "proxies", "capsules", "routes", "state"]
PoseKind = Literal["openpose", "controlnet", "coco", "depth"]
if TYPE_CHECKING:
    Kind = str
else:
    Kind = Literal[VideoKind, "png", "sheet", "review", PoseKind]
POSE_KINDS: tuple[PoseKind, ...] = get_args(PoseKind)
LAYERS: tuple[Layer, ...] = get_args(Layer)


class Screenshot(Struct, frozen=True):
    """The stage as a PNG. `size` is [width, height] or a name such as 720p, and by default the scene's."""

    size: Any = None
    overlay: tuple[Layer, ...] = ()


class Preview(Struct, frozen=True, kw_only=True):
    """The stage as a quick picture for a screen: a JPEG, or a PNG if any of it can be seen through. `camera` replaces
    the scene's own, `transparent` leaves out the background, and `crop` the margins in which nothing is drawn. It also
    tells what is to be heard. In slow motion it can show a `moment` since the tick that it last showed, such as 41.25.
    """

    size: Any = None
    overlay: tuple[Layer, ...] = ()
    camera: Camera | None = None
    transparent: bool = False
    crop: bool = False
    moment: float | None = None


class Heard(Struct, frozen=True):
    """A sound from tick `start` until just before `end`, or without one, music. `sound` gives it by its `source`."""

    source: str
    start: int
    end: int | None
    volume: float
    speech: bool = False


class Previewed(Struct, frozen=True, kw_only=True):
    """`camera` is what the whole picture of `size` shows. `at` is the top left corner of `image` in it, in pixels.
    `speed` is below 1 in slow motion, and the picture may then be so many ticks `behind` the stage's `tick`.
    """

    image: bytes
    media_type: str
    size: tuple[int, int]
    at: tuple[int, int]
    tick: int
    camera: Camera
    sounds: list[Heard] = []
    speed: float = 1.0
    behind: float = 0.0


class FetchSound(Struct, frozen=True):
    """Gives a piece of the audio file behind a `source` that `preview` has named."""

    source: str
    offset: int = 0


class Record(Struct, frozen=True, kw_only=True):
    """Starts a recording, whose frame i shows the stage `start + i / fps` seconds of play from now, for `count` frames,
    or until `end` or `finish`. Those seconds are the film's, which slow motion lengthens. "png" and the kinds of pose
    data make a file for each frame, "sheet" one PNG with the frames in a grid of `columns`, and "review" nothing but
    warnings and subtitles. Any other makes one video. `size` and `fps` are by default the scene's. A stage makes one
    recording at a time, and `replace` abandons the one that is running. Pictures without `effects` agree with pose
    data, which never has any.
    """

    kind: Kind = "mp4"
    size: Any = None
    fps: float | None = None
    start: float = 0.0
    end: float | None = None
    count: int | None = None
    columns: int = 4
    overlay: tuple[Layer, ...] = ()
    replace: bool = False
    effects: bool = True


class Finish(Struct, frozen=True):
    """Ends the recording, and names its files."""


class Recorded(Struct, frozen=True):
    """The result of `finish`: the files to download, in order, how many frames they hold, and what was said when."""

    files: list[str]
    frames: int
    subtitles: list[tuple[float, float, str]] = []


class Download(Struct, frozen=True):
    """Gives a piece of a recorded file, or of an uploaded one. A recording's files last until the next one starts, or
    until they have been fetched and another is asked for.
    """

    name: str
    offset: int = 0


class Piece(Struct, frozen=True):
    data: bytes
    last: bool

    @classmethod
    def read(cls, file: IO[bytes], offset: object) -> "Piece":
        """The piece of an open file that starts at the `offset` which a client asked for."""
        size = file.seek(0, os.SEEK_END)
        if not isinstance(offset, int) or not 0 <= offset <= size:
            raise InputError(f"must be from 0 to the file's size, {size}", ("offset",))
        file.seek(offset)
        return cls(file.read(limits.PIECE_BYTES), last=file.tell() == size)
