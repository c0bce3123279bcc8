"""A creature as the renderer draws it, framed for its size: a stride of its walk or its run, a fall, or a full turn."""

import json
import math
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from stickstage.clients.python.stack.player import OpenScene, Player
from stickstage.clients.web.figure.previews import (
    ACTOR,
    FILE,
    GROUND,
    SETTLING_TICKS,
    YAWS,
    Shot,
    Turnaround,
    WalkCycle,
)
from stickstage.formats.document.tree import Document
from stickstage.formats.figure.creature.entries import CreatureFile
from stickstage.formats.figure.creature.mounting import mount_creature
from stickstage.formats.figure.lookup import CREATURE_HEIGHT_M
from stickstage.formats.figure.stk_writer import write_stk
from stickstage.formats.figure.svg.ink import ACTOR_BLUE
from stickstage.kinematics.mounting import lumps
from stickstage.protocol.client.ops import Ran, Run
from stickstage.protocol.client.recording import Preview, Previewed
from stickstage.protocol.columns import TICK_RATE
from stickstage.protocol.tables import Camera

SIZE_PX = (360, 270)
TALLEST_M = 2.5  # A taller one is played at this height, and shown as much slower as its size would make it.
ROOM_ABOVE, ROOM_TO_STRIDE = 0.3, 0.8  # in its heights
ROOM_TO_FALL = 1.25  # times the view
FAR_M = 150
SMOOTH_TICKS = 30  # a stride that takes no more is drawn at every tick, and a longer one at every other
FALL_TICKS_PER_FRAME = 4
STANDS_S = 0.4  # before it falls

# For one that is a metre tall. They go with the root of its height.
UP_TO_SPEED_TICKS, TWO_STRIDES_TICKS, LONGEST_FALL_TICKS = 130, 140, 420
PUSH_M_S = (-1.0, 2.0)
QUICKEST = 0.7  # the least that the ticks are multiplied by


class _Subject:
    """A creature as it is played. Lengths are in metres."""

    def __init__(self, file: CreatureFile) -> None:
        natural, mounted = file.height or CREATURE_HEIGHT_M, mount_creature(file, FILE)
        self.file, self.height = file, min(natural, TALLEST_M)
        self.ticks_per_s = TICK_RATE * math.sqrt(self.height / natural)
        self.has_legs = bool(mounted.layout.soles)
        parts = mounted.figure.creature.parts if mounted.figure.creature else []
        corners = np.concatenate([lumps.box(lump) for part in parts for lump in part.lumps]) * self.height
        self.middle = float(corners[:, 2].max() + corners[:, 2].min()) / 2  # ahead of the hip
        across, _, along = np.ptp(corners, axis=0).tolist()
        wide = max(across, along + ROOM_TO_STRIDE * self.height)
        self.view = max((1 + ROOM_ABOVE) * self.height, wide * SIZE_PX[1] / SIZE_PX[0])  # from bottom to top

    def ticks(self, at_a_metre: int) -> int:
        return round(at_a_metre * max(math.sqrt(self.height), QUICKEST))

    def scene(self, actors: dict[str, dict[str, Any]]) -> OpenScene:
        worn = {"figure": FILE, "height": self.height, "color": None if self.file.color else ACTOR_BLUE}
        tree = {"actors": {name: worn | keys for name, keys in actors.items()}}
        return OpenScene(Document("the preview", tree), Path(), {FILE: write_stk(self.file)})

    def picture(self, player: Player, x: float, room: float = 1.0) -> bytes:
        high = room * self.view
        camera = Camera(centre=(x, (0.5 - GROUND) * high), size=(high * SIZE_PX[0] / SIZE_PX[1], high))
        return player.stack.request("preview", Preview(size=SIZE_PX, camera=camera, transparent=True), Previewed).image

    def cycle(self, frames: list[bytes], ticks_per_frame: int) -> WalkCycle:
        fps = self.ticks_per_s / ticks_per_frame
        return WalkCycle(frames=frames, seconds=len(frames) / fps, fps=fps)


def going(action: str, file: CreatureFile) -> Shot:
    """One stride of `walk_to` or `run_to`. One that has no legs stands."""
    subject = _Subject(file)
    if not subject.has_legs:
        return Shot(subject.scene({ACTOR: {"at": 0, "yaw": 90}}), partial(_standing, subject))
    return Shot(subject.scene({ACTOR: {"at": 0, "yaw": 90, "do": {action: FAR_M}}}), partial(_stride, subject))


def falling(file: CreatureFile) -> Shot:
    """It is thrown off its feet, and gets up."""
    subject = _Subject(file)
    push = [speed * math.sqrt(subject.height) for speed in PUSH_M_S]
    actor = {"at": 0, "yaw": 90, "do": [{"wait": STANDS_S}, {"ragdoll": {"push": push}}]}
    return Shot(subject.scene({ACTOR: actor}), partial(_fall, subject))


def turning(file: CreatureFile) -> Shot:
    """One actor for each yaw, each with the middle of its body in the middle of its own picture."""
    subject = _Subject(file)
    places = [index * 2 * subject.view for index in range(len(YAWS))]
    actors = {
        f"at_{yaw}": {"at": x - subject.middle * math.sin(math.radians(yaw)), "yaw": (yaw + 180) % 360 - 180}
        for x, yaw in zip(places, YAWS, strict=True)
    }

    def draw(player: Player) -> Turnaround:
        player.stack.request("run", Run(SETTLING_TICKS), Ran)
        return Turnaround(frames=[subject.picture(player, x) for x in places])

    return Shot(subject.scene(actors), draw)


def _standing(subject: _Subject, player: Player) -> WalkCycle:
    player.stack.request("run", Run(SETTLING_TICKS), Ran)
    return subject.cycle([subject.picture(player, subject.middle)], 1)


def _stride(subject: _Subject, player: Player) -> WalkCycle:
    for _ in player.play(subject.ticks(UP_TO_SPEED_TICKS)):
        pass
    actors, _ = _run(player, subject.ticks(TWO_STRIDES_TICKS))
    ticks = _stride_ticks(actors)
    step, frames = 1 if ticks <= SMOOTH_TICKS else 2, []
    for _ in range(round(ticks / step)):
        actors, _ = _run(player, step)
        frames.append(subject.picture(player, actors[-1]["root"][0] + subject.middle))
    return subject.cycle(frames, step)


def _stride_ticks(actors: list[dict[str, Any]]) -> int:
    """From an actor at each tick: how long it is between the last two times that a hind foot swings forward."""
    lead = np.array([actor["joints"]["left_ankle"][0] - actor["root"][0] for actor in actors])
    is_ahead = lead > (lead.min() + lead.max()) / 2
    swings = np.flatnonzero(is_ahead[1:] & ~is_ahead[:-1])
    return int(swings[-1] - swings[-2]) if len(swings) > 1 else len(actors)


def _fall(subject: _Subject, player: Player) -> WalkCycle:
    frames, has_ended = list[bytes](), False
    while not has_ended and len(frames) * FALL_TICKS_PER_FRAME < subject.ticks(LONGEST_FALL_TICKS):
        actors, has_ended = _run(player, FALL_TICKS_PER_FRAME)
        along = [x for x, _, _ in actors[-1]["body"].values()]
        frames.append(subject.picture(player, (min(along) + max(along)) / 2, ROOM_TO_FALL))
    return subject.cycle(frames, FALL_TICKS_PER_FRAME)


def _run(player: Player, ticks: int) -> tuple[list[dict[str, Any]], bool]:
    """The actor as the trace has it at each tick, and whether the scene has ended."""
    actors, has_ended = list[dict[str, Any]](), False
    while len(actors) < ticks and not has_ended:  # a busy machine answers before it has run them all
        ran = player.stack.request("run", Run(ticks - len(actors), trace=True), Ran)
        actors += [line["actors"][ACTOR] for line in map(json.loads, ran.trace.splitlines()) if "actors" in line]
        has_ended = ran.ended
    return actors, has_ended
