"""The arguments and results of the pose studio's ops.

None keeps anything. Each request carries its `scene`: a studio document as written, or the name of a scene preset.
"""

from typing import Annotated, Any, Literal, get_args

from msgspec import Meta, Struct

from stickstage.protocol.limits import FRAME_SIDE_PX
from stickstage.protocol.records.solids import Camera3D, Model, Pass, Shot

Lod = Literal["skeleton", "simplified", "primitives"]
View = Literal["front", "three-quarter", "left", "back", "right", "top"]
Group = Literal["whole", "arms", "hands", "one-arm", "legs", "feet", "torso", "head"]
Colors = Literal["ivory", "tints"]
Aid = Literal["xray", "contours", "joints", "proxies", "grid", "ruler", "heads"]
Format = Literal["png", "mp4", "openpose", "coco"]

LODS: tuple[Lod, ...] = get_args(Lod)
VIEWS: tuple[View, ...] = get_args(View)
GROUPS: tuple[Group, ...] = get_args(Group)
AIDS: tuple[Aid, ...] = get_args(Aid)

FRAMES_PER_REQUEST = 60

Seconds = Annotated[float, Meta(ge=0)]
Girth = Annotated[float, Meta(ge=20, le=300, description="in centimetres")]
Pixels = Annotated[int, Meta(ge=1, le=FRAME_SIDE_PX)]


class Look(Struct, frozen=True, kw_only=True):
    """How to show a scene. What is None is left to the scene, and else to the studio.

    The camera is `camera`; or else the `view`, framed on all that is shown; or else the scene's own. `frame_all` keeps
    a camera's direction, and moves it until all is in the picture. A prop that hides a figure is seen through in a
    `view`, and with `see_through` from any camera.
    """

    lod: Lod | None = None
    view: View | None = None
    only: Group | None = None
    colors: Colors | None = None
    aids: tuple[Aid, ...] = ()
    size: tuple[Pixels, Pixels] | None = None
    camera: Camera3D | None = None
    orthographic: bool = False
    frame_all: bool = False
    see_through: bool = False


class Open(Struct, frozen=True):
    """Checks a studio scene, or unfolds a preset, and says what is in it."""

    scene: Any


class OpenCapture(Struct, frozen=True):
    """Makes a studio sequence of a BVH capture or a glTF `animation`, for a figure with those `params`.

    `joints` is as in `play`.
    """

    data: bytes
    name: str = "capture.bvh"
    params: Any = None
    joints: dict[str, str] = {}
    animation: str = ""


class Opened(Struct, frozen=True, kw_only=True):
    """The result of `studio_open` and of every edit: the document to keep, and what is in it."""

    scene: dict[str, Any]
    ids: list[str]  # of the figures, in order
    names: list[str]
    size: tuple[int, int]
    frames: int  # 1 unless it is a sequence
    fps: float


class ApplyPose(Struct, frozen=True):
    """Gives back a studio scene with another pose for one figure: a preset's name, or a pose as a file has it.
    In every edit, `figure` counts from 0.
    """

    scene: Any
    pose: Any
    figure: int = 0


class Mirror(Struct, frozen=True):
    """Gives back a studio scene with one figure's pose mirrored."""

    scene: Any
    figure: int = 0


class Release(Struct, frozen=True):
    """Gives back a studio scene with the entry `key` of a figure's `pose.ik` dropped, and its angles kept."""

    scene: Any
    key: str
    figure: int = 0


class ShapeHand(Struct, frozen=True):
    """Gives back a studio scene with one hand in a named shape."""

    scene: Any
    hand: str
    shape: str
    figure: int = 0


class Solve(Struct, frozen=True):
    """Solves a studio scene: each figure's angles, joints and statistics, and the contacts left open. A sequence is
    solved `at` that time, or else at its first frame.
    """

    scene: Any
    at: Seconds | None = None


class Solution(Struct, frozen=True):
    """What `studio solve` prints."""

    figures: list[dict[str, Any]]
    contacts: list[dict[str, Any]]


class Render(Struct, frozen=True):
    """Draws a studio scene: the moment `at`, or else `count` frames from number `first`. All frames of a sequence
    have one camera.
    """

    scene: Any
    look: Look = Look()
    render_pass: Pass = "color"
    at: Seconds | None = None
    first: Annotated[int, Meta(ge=0)] = 0
    count: Annotated[int, Meta(ge=1, le=FRAMES_PER_REQUEST)] = 1
    format: Format = "png"


class Rendered(Struct, frozen=True):
    """A PNG or a JSON file for each frame, or one MP4 of them all."""

    files: list[bytes]
    size: tuple[int, int]
    camera: Camera3D


class PreviewScene(Struct, frozen=True):
    """Draws a studio scene for an editor, as a JPEG, with what it takes to lay handles over it. A `draft` has no
    shadows, smooth edges or fine detail, and takes a software renderer a tenth as long.
    """

    scene: Any
    look: Look = Look()
    render_pass: Pass = "color"
    at: Seconds | None = None
    draft: bool = False


class StudioPreview(Struct, frozen=True):
    """`contents` is described in docs/studio.md."""

    picture: bytes
    size: tuple[int, int]
    camera: Camera3D
    contents: dict[str, Any]


class Export(Struct, frozen=True):
    """Gives a posed studio scene as a glTF binary."""

    scene: Any
    lod: Lod | None = None
    only: Group | None = None
    colors: Colors | None = None
    at: Seconds | None = None


class Exported(Struct, frozen=True):
    glb: bytes


class Fit(Struct, frozen=True, kw_only=True):
    """Finds the body parameters that give a height and girths, in centimetres. `params` is a body preset to start
    from, or the parameters that are known.
    """

    height: float | None = None
    chest: Girth | None = None
    waist: Girth | None = None
    hips: Girth | None = None
    params: Any = None


class Fitted(Struct, frozen=True):
    """`params` as a file has them, and the `stats` of the body that they make."""

    params: dict[str, float]
    stats: dict[str, float]


class ListPresets(Struct, frozen=True):
    """Names the body, pose, hand and scene presets."""


class Presets(Struct, frozen=True):
    bodies: list[str]
    poses: list[str]
    hands: list[str]
    scenes: list[str]


class DrawSolids(Struct, frozen=True):
    """Draws shots of posed models. This is the renderer's part of `studio_render`."""

    models: list[Model]
    shots: Annotated[list[Shot], Meta(min_length=1, max_length=FRAMES_PER_REQUEST)]
    render_pass: Pass = "color"
    format: Format = "png"
    fps: Annotated[float, Meta(gt=0, le=1000)] = 30.0


class DrawPreview(Struct, frozen=True):
    """The renderer's part of `studio_preview`. It gives `contents` back as they are."""

    models: list[Model]
    shot: Shot
    render_pass: Pass = "color"
    draft: bool = False
    contents: dict[str, Any] = {}


OPS: dict[str, tuple[type[Struct], type[Struct]]] = {
    "studio_open": (Open, Opened),
    "studio_open_capture": (OpenCapture, Opened),
    "studio_solve": (Solve, Solution),
    "studio_render": (Render, Rendered),
    "studio_preview": (PreviewScene, StudioPreview),
    "studio_export": (Export, Exported),
    "studio_fit": (Fit, Fitted),
    "studio_presets": (ListPresets, Presets),
    "studio_apply_pose": (ApplyPose, Opened),
    "studio_mirror": (Mirror, Opened),
    "studio_release": (Release, Opened),
    "studio_shape_hand": (ShapeHand, Opened),
}
"""The arguments and the result of each."""
