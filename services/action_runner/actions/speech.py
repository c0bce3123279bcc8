"""Speaking, thinking and sound effects."""

import hashlib
import unicodedata
from typing import Annotated, ClassVar

import msgspec
import numpy as np
from msgspec import Meta, Struct, structs

from stickstage.protocol import columns as c
from stickstage.protocol import limits
from stickstage.protocol.errors import InputError, Problem
from stickstage.protocol.records.sound import LINES, VOICED, VOICED_EVENT, Sound, VoiceRequest
from stickstage.protocol.scene.values import Seconds
from stickstage.protocol.tables import CAST, EVENTS, SETTINGS, SPEECH, Speech
from stickstage.protocol.world import World
from stickstage.services.action_runner import tuning
from stickstage.services.action_runner.actions.base import Action, ActionContext
from stickstage.services.action_runner.actions.needs import ANY_BODY, Needs
from stickstage.services.action_runner.actions.outcomes import NEXT_TICK, Done, Outcome, Running, done_in
from stickstage.services.action_runner.state import sounds
from stickstage.services.action_runner.state.blackboard import Blackboard

Text = Annotated[str, Meta(max_length=limits.LINE_CHARACTERS, description="split it into several lines")]


class Speak(Action):
    """Says a line, for `duration` or for as long as it takes to read or to say. The voice says `say` instead, if that
    is given. `audio` plays a recording of it, which `subtitles` may give the words and their times.
    """

    text: Text = ""
    duration: Seconds | None = None
    say: Text | None = None
    audio: str | None = None
    subtitles: str | None = None
    needs: ClassVar[Needs] = ANY_BODY

    class Memory(Struct):
        end: int | None = None  # the line's last tick, once it has begun
        sound: str = ""  # its key in SOUNDS

    def check(self, world: World, name: str) -> None:
        if not (self.text or self.audio or self.say):
            raise InputError('say what, as in {speak: "Hello."}')
        if self.audio:
            sounds.ticks_of(world, self.audio.strip())
        if self.subtitles:
            sounds.subtitled(world, self.subtitles.strip())

    def least_seconds(self) -> float:
        return (0.0 if self.audio else tuning.LINE_START_S) if self.duration is None else self.duration

    def step(self, ctx: ActionContext) -> Outcome:
        memory = ctx.memory(self.Memory)
        if memory.end is None:
            if recording := self.recording(ctx.world):
                ends = (end for _, end in sounds.sayings(recording, self.text) if end > ctx.world.tick)
                memory.end = next(ends, ctx.world.tick)
            else:
                key = self._ask_for_voice(ctx)
                if key and key not in ctx.world.records(VOICED):
                    return NEXT_TICK
                memory.end = self._begin(ctx, key)
        if ctx.world.tick < memory.end:
            return Running((memory.end - ctx.world.tick) / c.TICK_RATE)
        ctx.emit("spoke", text=self.text)
        return Done()

    def recording(self, world: World) -> Speech | None:
        """A recording with timed words that is running anyway, and says this line in the performer's place."""
        return None

    def stop(self, ctx: ActionContext) -> None:
        """A line that is interrupted is said again from its start, so that it can be followed."""
        sounds.cut_off(ctx.board, ctx.memory(self.Memory).sound)
        ctx.forget()
        ctx.board.put(SPEECH, ctx.task.actor, None)
        if ctx.task.role == "actor":
            ctx[c.TALKING] = 0

    def _ask_for_voice(self, ctx: ActionContext) -> str | None:
        """The line's key in VOICED, if it is to be heard."""
        world, is_actor = ctx.world, ctx.task.role == "actor"
        voice = (world.records(CAST)[ctx.task.actor] if is_actor else world.record(SETTINGS).narrator).voice
        if not (voice or self.audio):
            return None
        if VOICED_EVENT not in world.records(EVENTS):
            message = "the voice service is not running, so this line is silent"
            ctx.board.changes.warnings.append(Problem("no_voice", message, ctx.task.path, fault=True))
            return None
        line = VoiceRequest(text=self.text, say=self.say or "", voice=voice or "", audio=(self.audio or "").strip())
        key = hashlib.blake2b(msgspec.msgpack.encode(line), digest_size=8).hexdigest()
        if not ctx.board.get(LINES, key):
            ctx.board.put(LINES, key, line)
        return key

    def _begin(self, ctx: ActionContext, key: str | None) -> int:
        """Shows the line and plays its sound. Returns the tick at which it ends."""
        world, memory = ctx.world, ctx.memory(self.Memory)
        line = sounds.subtitled(world, self.subtitles.strip()) if self.subtitles else Speech(self.text, 0, 0)
        ticks = line.end or round(reading_time(self.text) * c.TICK_RATE)
        if voiced := world.records(VOICED).get(key or ""):
            line = structs.replace(line, phonemes=voiced.phonemes, loudness=voiced.loudness, heard=True)
            line = structs.replace(line, words=line.words or voiced.words)
            ticks = voiced.ticks + round(tuning.BREATH_S * c.TICK_RATE) * bool(voiced.wav)
        if self.duration is not None:
            ticks = round(self.duration * c.TICK_RATE)
            if voiced and voiced.ticks > ticks + tuning.BREATH_S * c.TICK_RATE:
                message = f"this duration cuts off the line, which takes {voiced.ticks / c.TICK_RATE:.1f} s"
                ctx.board.changes.warnings.append(Problem("cut_off", message, ctx.task.path, fault=True))
        line = structs.replace(line, start=world.tick, end=world.tick + ticks, path=ctx.task.path)
        memory.sound = f"{ctx.task.id} {world.tick}"
        ctx.board.put(SPEECH, ctx.task.actor, line)
        source = (self.audio.strip() if self.audio else key or "") if voiced else ""
        sounds.play(ctx.board, memory.sound, Sound(source=source, start=line.start, end=line.end, line=line))
        if self.audio and key:
            ctx.board.put(LINES, key, None)
        if ctx.task.role == "actor":
            ctx[c.TALKING] = ticks / c.TICK_RATE
        return line.end


class Narrate(Speak):
    """As `speak`, with a caption. If the narrator has a recording with subtitles, it waits until that has said this."""

    def check(self, world: World, name: str) -> None:
        super().check(world, name)
        if (recording := self.recording(world)) and not sounds.sayings(recording, self.text):
            subtitles = world.record(SETTINGS).narrator.subtitles
            raise InputError(f"the narrator's subtitles do not say this; see {subtitles}")

    def recording(self, world: World) -> Speech | None:
        return line if not self.audio and (line := sounds.narration(world)) and line.words else None


class Think(Action):
    """Shows a thought bubble, for `duration` or for as long as it takes to read."""

    text: Text
    duration: Seconds | None = None
    needs: ClassVar[Needs] = ANY_BODY

    def least_seconds(self) -> float:
        return reading_time(self.text) if self.duration is None else self.duration

    def step(self, ctx: ActionContext) -> Outcome:
        tick, left = ctx.world.tick, ctx.time_left(self.least_seconds())
        if left and not ctx.board.get(SPEECH, ctx.task.actor):
            end = tick + round(left * c.TICK_RATE)
            ctx.board.put(SPEECH, ctx.task.actor, Speech(self.text, tick, end, thought=True, path=ctx.task.path))
        return done_in(left)

    def stop(self, ctx: ActionContext) -> None:
        ctx.board.put(SPEECH, ctx.task.actor, None)


class PlaySound(Action):
    """Plays a sound file or a built-in effect. It is done at once, unless it is to `wait` for the sound's end."""

    file: str
    volume: Annotated[float, Meta(ge=0, le=4)] = 1.0
    wait: bool = False
    attracts_camera: ClassVar[bool] = False

    class Memory(Struct):
        end: int | None = None  # the sound's last tick, once it has begun

    def check(self, world: World, name: str) -> None:
        sounds.ticks_of(world, self.file.strip())

    def step(self, ctx: ActionContext) -> Outcome:
        memory, tick, name = ctx.memory(self.Memory), ctx.world.tick, self.file.strip()
        if memory.end is None:
            memory.end = tick + sounds.ticks_of(ctx.world, name)
            sounds.play(ctx.board, str(ctx.task.id), Sound(source=name, start=tick, end=memory.end, volume=self.volume))
        return done_in(max(memory.end - tick, 0) / c.TICK_RATE) if self.wait else Done()


def reading_time(text: str) -> float:
    """The seconds that a bubble needs to stay up."""
    wide = sum(unicodedata.east_asian_width(character) in "WF" for character in text)
    seconds = tuning.LINE_START_S + wide * tuning.WIDE_CHARACTER_S + (len(text) - wide) * tuning.CHARACTER_S
    return max(seconds, tuning.SHORTEST_LINE_S)


def count_down_talking(board: Blackboard) -> None:
    """Takes a tick off the time for which each actor has yet to talk."""
    if board[c.TALKING].any():
        board.edit(c.TALKING)[:] = np.maximum(board[c.TALKING] - board.world.seconds, 0)
