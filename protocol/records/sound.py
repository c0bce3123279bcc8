"""What is heard: the lines that the action runner asks to have voiced, and the sounds that it plays."""

from msgspec import Struct

from stickstage.protocol.tables import Phoneme, Speech, Table, Word

VOICED_EVENT = "voiced"
NARRATION = " narration"  # its key in SPEECH and SOUNDS, which no name can be


class VoiceRequest(Struct, frozen=True, kw_only=True):
    """Either a Piper `voice` is to `say` it, or `audio` names a recording of it."""

    text: str
    say: str = ""
    voice: str = ""
    audio: str = ""


class Voiced(Struct, frozen=True, kw_only=True):
    """A line that the voice has said. `wav` is empty for a recording. The rest is as in Speech."""

    ticks: int
    words: tuple[Word, ...]
    phonemes: tuple[Phoneme, ...] = ()
    loudness: bytes = b""
    wav: bytes = b""


class Sound(Struct, frozen=True, kw_only=True):
    """From tick `start` until just before `end`. `source` is a key in VOICED, an asset, an effect, or empty.

    A `line` is what it says, for subtitles. Music ducks under one that can be heard.
    """

    source: str
    start: int
    end: int
    volume: float = 1.0
    line: Speech | None = None


LINES: Table[VoiceRequest] = Table("lines", VoiceRequest)
SOUNDS: Table[Sound] = Table("sounds", Sound)  # each stays for a while after its end, for a recording of few frames
VOICED: Table[Voiced] = Table("voiced", Voiced)  # the voice's, by the keys of LINES
