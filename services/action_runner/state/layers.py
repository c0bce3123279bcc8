"""Starts and stops the clips that the rig plays over an actor."""

import hashlib
from dataclasses import dataclass

import msgspec
import numpy as np

from stickstage.formats.motion import creature_clips
from stickstage.kinematics.clips import Clip
from stickstage.protocol import columns as c
from stickstage.protocol.codec import Floats
from stickstage.protocol.records.acting import (
    AIM_DEPTH,
    BLEND_S,
    CLIPS,
    FOR_EVER,
    PLAYING,
    SET_OUT,
    ClipSource,
    Layer,
    Playing,
)
from stickstage.protocol.scene.values import Point
from stickstage.protocol.tables import ASSETS
from stickstage.protocol.world import World
from stickstage.services.action_runner import tuning
from stickstage.services.action_runner.state.blackboard import Blackboard
from stickstage.services.action_runner.state.creatures import creature_of

SPARE_CLIPS = 256  # those that nobody is playing are forgotten when there are more than this
HALF_TICK_S = 0.5 / c.TICK_RATE


def clip_of(world: World, source: ClipSource) -> Clip:
    from stickstage.formats.motion.lookup import find_clip  # the YAML reader is slow to load

    return find_clip(source, world.records(ASSETS))


def source_for(world: World, actor: str, source: ClipSource) -> ClipSource:
    """The same, unless the actor is a creature and the library has a clip of that name for its build."""
    if not (creature := creature_of(world, actor)) or source.name in world.records(ASSETS):
        return source
    return msgspec.structs.replace(source, name=creature_clips.clip_for(source.name, creature.skeleton))


@dataclass(frozen=True)
class Layers:
    """One actor's clips, a clip to a Layer."""

    board: Blackboard
    row: int

    def __getitem__(self, layer: Layer) -> Playing:
        return Playing(self.board[PLAYING][self.row, layer, None])

    def source(self, layer: Layer) -> ClipSource | None:
        """What the layer is playing, or None if that has run out."""
        source = self.board.get(CLIPS, str(int(self[layer].clip[0]))) if self[layer].clip[0] else None
        return source if source and self._left(layer, clip_of(self.board.world, source)) else None

    def clip(self, layer: Layer) -> Clip | None:
        return clip_of(self.board.world, source) if (source := self.source(layer)) else None

    def played(self, layer: Layer) -> float:
        """How far the layer's clip has got, in the clip's own seconds."""
        return float((self.board.world.tick - self[layer].start[0]) / c.TICK_RATE * self[layer].speed[0])

    def seconds_left(self, layer: Layer) -> float:
        return self._left(layer, clip) if (clip := self.clip(layer)) else 0.0

    def free_for_gesture(self) -> Layer:
        """A gesture layer that is free, or with both taken, the one that began first."""
        return min((Layer.GESTURE, Layer.SECOND_GESTURE), key=lambda own: (bool(self.clip(own)), self[own].start[0]))

    def play(
        self,
        layer: Layer,
        source: ClipSource,
        *,
        cycles: float = 1,
        speed: float = 1,
        at: float = 0,
        swap: bool = False,
        origin: Point | None = None,
        seat: Point | None = None,
        blend_s: float = tuning.BLEND_S,
    ) -> None:
        """Starts a clip from its time `at`. `swap` exchanges its left and right. The rest is as in Playing."""
        playing = self._edit(layer, blend_s)
        playing.array[:] = 0
        playing.clip, playing.cycles, playing.speed = self._enter(source), cycles, speed
        playing.start = self.board.world.tick - at / speed * c.TICK_RATE
        playing.swap = swap
        playing.origin = self.board[c.ROOT][self.row] if origin is None else np.array(origin)
        playing.seat = np.array([*seat, 1]) if seat else 0
        if layer is Layer.BODY:
            depth = self.board[c.GOAL_DEPTH if origin else c.DEPTH][self.row]  # with an origin, it is being moved there
            self.board.edit(SET_OUT)[self.row] = depth, self.board[c.GOAL_FACING][self.row] * np.pi / 2

    def aim(self, layer: Layer, point: Floats, depth: float) -> None:
        self._edit(layer).aim = point
        if (deeper := depth - self.board[c.DEPTH][self.row]) != self.board[AIM_DEPTH][self.row, layer]:
            self.board.edit(AIM_DEPTH)[self.row, layer] = deeper

    def stay_in_loop(self, layer: Layer) -> None:
        """Has a clip that has only just begun go round its loop until it is stopped."""
        self._edit(layer).cycles = FOR_EVER

    def leave_loop(self, layer: Layer) -> None:
        """Leaves the loop for whatever keys come after it. A clip that has not reached its loop first does."""
        clip, playing = self.clip(layer), self[layer]
        if not clip or not clip.loop or clip.loop[1] == clip.duration:
            self.stop(layer)
        elif self.played(layer) < clip.length(playing.cycles[0]) - (clip.duration - clip.loop[1]):
            playing = self._edit(layer, tuning.LEAVE_LOOP_BLEND_S)
            if self.played(layer) >= clip.loop[0] or not clip.needs_legs:
                playing.start = self.board.world.tick - clip.loop[1] / playing.speed * c.TICK_RATE
            playing.cycles = float(self.played(layer) >= clip.loop[0])

    def stop(self, layer: Layer) -> None:
        if self[layer].clip[0]:
            self._edit(layer, tuning.BLEND_S).array[:] = 0

    def _left(self, layer: Layer, clip: Clip) -> float:
        left = float((clip.length(self[layer].cycles[0]) - self.played(layer)) / self[layer].speed[0])
        return left if left > HALF_TICK_S else 0.0

    def _edit(self, layer: Layer, blend_s: float | None = None) -> Playing:
        if blend_s is not None:
            self.board.edit(BLEND_S)[self.row] = blend_s
        return Playing(self.board.edit(PLAYING)[self.row, layer, None])

    def _enter(self, source: ClipSource) -> int:
        """Adds a source to CLIPS, and returns its key there, which a float can hold."""
        board = self.board
        key = int.from_bytes(hashlib.blake2b(msgspec.msgpack.encode(source), digest_size=6).digest()) + 1
        if not board.get(CLIPS, str(key)):
            if len(known := board.world.records(CLIPS)) > SPARE_CLIPS:
                used = {str(int(key)) for key in np.union1d(board[PLAYING][..., 0], board.world[PLAYING][..., 0])}
                for unused in sorted(known.keys() - used):
                    board.put(CLIPS, unused, None)
            board.put(CLIPS, str(key), source)
        return key
