"""A clip as one picture: onion skins, and the paths of its hands and feet. It is played on a stage, as in a film."""

import io
import json
import math
import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

import numpy as np
from msgspec import Meta
from PIL import Image

from stickstage.clients.python.films import record_on
from stickstage.clients.python.onion_skins import PATH_COLORS, TICKS_PER_S, Panel, drawn_sheet
from stickstage.clients.python.output.drafts import check_writable
from stickstage.clients.python.output.extensions import extension_of
from stickstage.clients.python.output.writer import Inputs, named_file
from stickstage.clients.python.stack.player import Player, open_scene
from stickstage.clients.python.stack.warm import WarmStack
from stickstage.formats.document.values import coerce
from stickstage.formats.keypoints.points import BODY_POINTS
from stickstage.protocol.client.recording import Kind, Record
from stickstage.protocol.codec import Floats
from stickstage.protocol.columns import TICK_RATE
from stickstage.protocol.errors import InputError

# The side, between and the front. Of each, the first yaw from which the clip does not turn the actor is shown.
USUAL_VIEWS = ((90.0,), (55.0, 45.0), (0.0,))
PANEL_HEIGHT_PX = 900
WIDEST_PANEL_PX = 1920
HEADROOM = 1.5  # a panel's height over that of all that moves. The camera has the ground a fifth of the way up.
MARGIN = 0.2  # of the actor's height, to either side
GROUND_M = 1000.0  # likewise
LEAST_PATH = 0.02  # heights: the end of a creature's chain that goes no further has no path drawn
PERSONS_PATHS = {"right hand": "wristR", "left hand": "wristL", "right foot": "ankleR", "left foot": "ankleL"}
ACTOR, COLOR = "actor", "#5b7fae"

_Skins = Annotated[int, Meta(ge=1, le=60)]
_Yaws = Annotated[list[Annotated[float, Meta(ge=-360, le=360)]], Meta(max_length=12)]


@dataclass(frozen=True)
class Preview:
    """What to show. `clip` and `name` are as in `play`, and without `yaws` it is seen from the USUAL_VIEWS."""

    clip: str
    name: str = ""
    figure: str = "stick"
    yaws: Sequence[float] = ()
    skins: int = 7

    def scene(self, yaw: float, at: float = 0.0) -> dict[str, Any]:
        play = {"clip": self.clip, "repeat": 1} | ({"name": self.name} if self.name else {})
        actor = {"figure": self.figure, "color": COLOR, "at": at, "yaw": yaw, "do": {"play": play}}
        ground = {"ground": [[-GROUND_M, 0], [GROUND_M, 0]]}
        return {"background": "transparent", "terrain": [ground], "actors": {ACTOR: actor}}


@dataclass(frozen=True)
class _Take:
    """How a clip went from one yaw. `joints` are (tick, joint, xyz) in metres.

    `ends` is None for a person. For a creature it has the rows of the joints that nothing hangs from, by name.
    """

    yaw: float
    joints: Floats
    height: float
    has_turned: bool  # before the clip began
    ends: dict[str, int] | None

    @property
    def seconds(self) -> float:
        return max(len(self.joints) - 1, 1) / TICK_RATE


def preview_clip(
    clip: str | os.PathLike[str],
    output: str | os.PathLike[str],
    *,
    figure: str = "stick",
    yaws: Sequence[float] = (),
    skins: int = 7,
    name: str = "",
) -> None:
    """Writes a PNG of a clip, with `skins` moments drawn over each other and the paths of the hands and feet.

    A creature's paths are those of the ends of its chains that move most.

    `clip` is whatever `play` takes: a clip file, a capture, or a built-in gesture's name. `name` picks one of a glTF
    file's animations. There is a panel for each of `yaws`, and by default for the side, the front and between.
    """
    extension_of(path := Path(output), [".png"])
    check_writable(path)
    preview = Preview(os.fspath(clip), name, figure, yaws, skins)
    inputs = Inputs(open_scene(preview.scene(0)).paths_read())
    inputs.protect(path)
    with WarmStack() as stack:
        png = preview_on(stack, preview)
    with named_file(path, inputs) as file:
        file.write(png)


def preview_on(stack: WarmStack, preview: Preview) -> bytes:
    """The PNG of `preview_clip`, from any stack."""
    skins, yaws = coerce(preview.skins, _Skins, ("skins",)), coerce(list(preview.yaws), _Yaws, ("yaw",))
    try:
        takes = [_rehearse(stack, preview, yaw) for yaw in yaws] or _usual_takes(stack, preview)
        panels = [_panel(stack, preview, take, skins, _busiest_ends(takes[0])) for take in takes]
    except InputError as error:
        if error.path[:1] != ("actors",):
            raise
        raise InputError(error.cause) from None  # The user never saw the scene that the path leads through.
    title = " ".join(filter(None, (Path(preview.clip).name, preview.name)))
    drawn_sheet(title, panels).save(png := io.BytesIO(), "PNG")
    return png.getvalue()


def _usual_takes(stack: WarmStack, preview: Preview) -> list[_Take]:
    takes = []
    for view in USUAL_VIEWS:
        rehearsed = (_rehearse(stack, preview, yaw) for yaw in view)
        takes.append(next((take for take in rehearsed if not take.has_turned), None))
    return [take for take in takes if take]


def _rehearse(stack: WarmStack, preview: Preview, yaw: float) -> _Take:
    """Plays the clip unseen, to its end."""
    states: list[dict[str, Any]] = []
    skeletons: dict[str, Any] = {}
    with stack.playing(preview.scene(yaw)) as player:
        player.load()
        for tick in (json.loads(line) for ran in player.play(trace=True) for line in ran.trace.splitlines()):
            states.append(tick["actors"][ACTOR])
            skeletons |= tick.get("skeletons", {})
            events = {event["event"]: event for event in tick.get("events", ())}
            if "action_failed" in events:
                raise InputError(f"the clip cannot be played: {events['action_failed']['detail']}")
            if "action_done" in events:
                break
    joints = np.array([list(state["body"].values()) for state in states])
    has_turned = any(state["motion"] == "turning" for state in states)
    return _Take(yaw, joints, states[0]["height"], has_turned, _ends_of(skeletons[states[0]["skeleton"]]))


def _ends_of(skeleton: dict[str, Any]) -> dict[str, int] | None:
    """As a take's `ends`, from a skeleton as the trace gives it. Only a person has two soles of three joints."""
    if [len(sole) for sole in skeleton["soles"]] == [3, 3]:
        return None
    parents = {parent for parent, _ in skeleton["bones"]}
    return {name: row for row, name in enumerate(skeleton["joints"]) if name not in parents}


def _panel(stack: WarmStack, preview: Preview, take: _Take, skins: int, ends: dict[str, int]) -> Panel:
    """`ends` are the joints of a creature that have paths."""
    span, size = _framing(take)
    shot = {"size": size, "camera": {"fixed": span}, "duration": take.seconds + 1}
    with stack.playing(preview.scene(take.yaw, at=GROUND_M / 2) | shot) as player:  # out of sight
        [backdrop] = _frames(player, "png", size, 0.0, 1.0, 1)
    ticks = math.floor(take.seconds * TICKS_PER_S) + 1
    with stack.playing(preview.scene(take.yaw) | shot) as player:
        first, skins_per_s = (0.0, (skins - 1) / take.seconds) if skins > 1 else (take.seconds / 2, 1.0)
        pictures = _frames(player, "png", size, first, skins_per_s, skins)
        if take.ends is None:
            points = np.array([_keypoints(pose) for pose in _frames(player, "openpose", size, 0.0, TICKS_PER_S, ticks)])
            paths = {name: points[:, BODY_POINTS.index(point)] for name, point in PERSONS_PATHS.items()}
        else:
            points = _in_pixels(take.joints[:: TICK_RATE // TICKS_PER_S], span, _opened(backdrop))
            paths = {name: points[:, row] for name, row in ends.items()}
    return Panel(
        caption=f"yaw {take.yaw:g}°, {take.seconds:.2f} s",
        backdrop=_opened(backdrop),
        skins=[_opened(picture) for picture in pictures],
        paths=paths,
    )


def _busiest_ends(take: _Take) -> dict[str, int]:
    """Of a creature's `ends`, as many of those that go furthest as there are colours for."""
    gone, ends = np.linalg.norm(np.diff(take.joints, axis=0), axis=2).sum(axis=0), take.ends or {}
    moving = [name for name, row in ends.items() if gone[row] > LEAST_PATH * take.height]
    return {name: ends[name] for name in sorted(moving, key=lambda name: -gone[ends[name]])[: len(PATH_COLORS)]}


def _in_pixels(joints: Floats, span: tuple[float, float], backdrop: Image.Image) -> Floats:
    """Where joints are in a picture of that span of x. The ground is all that its backdrop shows."""
    ground_row = np.asarray(backdrop)[:, backdrop.width // 2, 3].astype(bool).argmax()
    px_per_m = backdrop.width / (span[1] - span[0])
    return np.stack([(joints[..., 0] - span[0]) * px_per_m, ground_row - joints[..., 1] * px_per_m], axis=-1)


def _framing(take: _Take) -> tuple[tuple[float, float], tuple[int, int]]:
    """The span of x in metres, and the size in pixels, of a panel that shows all of a take."""
    (left, _, _), (right, top, nearest) = take.joints.min(axis=(0, 1)), take.joints.max(axis=(0, 1))
    height = HEADROOM * max(top, take.height) + 2 * max(nearest - take.height / 2, 0)  # what comes nearer looks larger
    width = max(right - left + 2 * MARGIN * take.height, height)
    scale, middle = min(PANEL_HEIGHT_PX / height, WIDEST_PANEL_PX / width), (left + right) / 2
    size = round(width * scale), max(round(height * scale), PANEL_HEIGHT_PX // 4)
    return (float(middle - width / 2), float(middle + width / 2)), size


def _frames(player: Player, kind: Kind, size: tuple[int, int], start: float, fps: float, count: int) -> list[bytes]:
    player.load(to_its_end=False)
    recorded = record_on(player, Record(kind=kind, size=size, fps=fps, start=start, count=count, replace=True), None)
    return [player.fetch(name) for name in recorded.files]


def _opened(png: bytes) -> Image.Image:
    return Image.open(io.BytesIO(png)).convert("RGBA")


def _keypoints(openpose: bytes) -> Floats:
    """The actor's BODY_POINTS in pixels, with NaN for any that are not in the picture."""
    people = json.loads(openpose)["people"]
    triplets = np.reshape(people[0]["pose_keypoints_2d"] if people else np.zeros(3 * len(BODY_POINTS)), (-1, 3))
    return np.where(triplets[:, 2:] > 0, triplets[:, :2], np.nan)
