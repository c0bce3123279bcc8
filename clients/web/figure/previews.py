"""A person as the renderer draws it: one stride of its walk with the camera alongside, and a full turn on the spot."""

import json
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from msgspec import Struct

from stickstage.clients.python.stack.player import OpenScene, Player
from stickstage.formats.document.tree import Document
from stickstage.formats.figure.stk_writer import write_stk
from stickstage.formats.figure.svg.ink import ACTOR_BLUE
from stickstage.kinematics.mounting.drawing import Drawing
from stickstage.protocol.client.ops import Ran, Run
from stickstage.protocol.client.recording import Preview, Previewed
from stickstage.protocol.columns import TICK_RATE
from stickstage.protocol.scene.actors import DEFAULT_HEIGHT_M
from stickstage.protocol.tables import Camera

ACTOR, FILE = "walker", "figure.stk"
SIZE_PX = (320, 320)
VIEW_M = 1.2 * DEFAULT_HEIGHT_M
GROUND = 0.08  # as a share of the picture's height, from below
TICKS_PER_FRAME = 2
UP_TO_SPEED_TICKS = 90
LONGEST_STRIDE_TICKS = 150
FAR_M = 100
YAWS = range(0, 360, 15)
APART_M = 2 * VIEW_M
SETTLING_TICKS = 2


class WalkCycle(Struct, frozen=True, kw_only=True):
    """`frames` are PNGs with nothing behind the figure. They repeat after `seconds`."""

    frames: list[bytes]
    seconds: float
    fps: float = TICK_RATE / TICKS_PER_FRAME
    ground: float = GROUND


class Turnaround(Struct, frozen=True, kw_only=True):
    """`frames` are PNGs at even steps of yaw, from 0 through a full circle."""

    frames: list[bytes]
    ground: float = GROUND


class Shot(NamedTuple):
    """A scene, and what makes pictures of it once it is loaded."""

    scene: OpenScene
    draw: Callable[[Player], Struct]


class _Step(NamedTuple):
    x: float
    lead: float  # of the left ankle over the right


def walking(drawing: Drawing) -> Shot:
    return Shot(_scene(drawing, {ACTOR: {"at": 0, "do": {"walk_to": FAR_M}}}), _stride)


def turning(drawing: Drawing) -> Shot:
    actors = {f"at_{yaw}": {"at": index * APART_M, "yaw": (yaw + 180) % 360 - 180} for index, yaw in enumerate(YAWS)}
    return Shot(_scene(drawing, actors), _turnaround)


def _turnaround(player: Player) -> Turnaround:
    player.stack.request("run", Run(SETTLING_TICKS), Ran)
    return Turnaround(frames=[_picture(player, index * APART_M) for index in range(len(YAWS))])


def _stride(player: Player) -> WalkCycle:
    """Once it is up to speed: from when the left foot passes the right, until it does so again."""
    for _ in player.play(UP_TO_SPEED_TICKS):
        pass
    for _ in _until_the_left_foot_passes(player):
        pass
    frames = [_picture(player, step.x) for step in _until_the_left_foot_passes(player)]
    return WalkCycle(frames=frames, seconds=len(frames) * TICKS_PER_FRAME / TICK_RATE)


def _scene(drawing: Drawing, actors: dict[str, dict[str, Any]]) -> OpenScene:
    dressed = {name: {"figure": FILE, "color": ACTOR_BLUE, **keys} for name, keys in actors.items()}
    return OpenScene(Document("the preview", {"actors": dressed}), Path(), {FILE: write_stk(drawing)})


def _until_the_left_foot_passes(player: Player) -> Iterator[_Step]:
    lead = 0.0
    for _ in range(LONGEST_STRIDE_TICKS // TICKS_PER_FRAME):
        trace = player.stack.request("run", Run(TICKS_PER_FRAME, trace=True), Ran).trace
        actor = json.loads(trace.splitlines()[-1])["actors"][ACTOR]
        step = _Step(actor["joints"]["hip"][0], actor["joints"]["left_ankle"][0] - actor["joints"]["right_ankle"][0])
        yield step
        if lead < 0 <= step.lead:
            return
        lead = step.lead


def _picture(player: Player, x: float) -> bytes:
    camera = Camera(centre=(x, (0.5 - GROUND) * VIEW_M), size=(VIEW_M, VIEW_M))
    return player.stack.request("preview", Preview(size=SIZE_PX, camera=camera, transparent=True), Previewed).image
