"""The types that many keys share, each with its bounds and its line in the schema."""

from typing import Annotated, Any

from msgspec import Meta, Struct

from stickstage.protocol import limits
from stickstage.protocol.schemas import NAMES, keywords

FigureName = Annotated[str, keywords({NAMES: "figure"})]
PictureName = Annotated[str, keywords({NAMES: "picture"})]
SoundName = Annotated[str, keywords({NAMES: "sound"})]
ClipName = Annotated[str, keywords({NAMES: "clip"})]
SubtitlesName = Annotated[str, keywords({NAMES: "subtitles"})]
StyleName = Annotated[str, keywords({NAMES: "style"})]
VoiceName = Annotated[str, keywords({NAMES: "voice"})]

Point = tuple[float, float]
Box = tuple[float, float, float, float]
"""Left, bottom, right and top."""

Share = Annotated[float, Meta(ge=0, le=1)]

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

Line = Annotated[str, Meta(max_length=limits.LINE_CHARACTERS)]
Extent = Annotated[float, Meta(gt=0)]


def about(description: str) -> Meta:
    """A key's line in the schema, the docs and the pages' forms."""
    return Meta(description=description)


def keys_of(entry: Struct, keys: type[Struct]) -> dict[str, Any]:
    """An entry's values for the fields of its `…Keys` struct."""
    return {key: getattr(entry, key) for key in keys.__struct_fields__}
