"""What the performers are told to do: actions, beats and rules."""

from typing import Annotated, Any

from msgspec import Struct

from stickstage.protocol.errors import KeyPath
from stickstage.protocol.scene.values import (
    ClipName,
    Extent,
    Line,
    Seconds,
    SoundName,
    StyleName,
    SubtitlesName,
    about,
)
from stickstage.protocol.schemas import keywords, written_as

SPREAD = "x-spread"
"""The schema's keyword for an action's main argument whose own keys may stand among the action's."""


class Cue(Struct, frozen=True, kw_only=True):
    """When an action starts, once its turn has come. Any action takes these arguments, unless it has its own."""

    after: Annotated[Seconds, about("Seconds to wait before it starts")] = 0.0
    at_word: Annotated[Line | None, about("Starts as the narration says this word or phrase")] = None

    def arguments(self) -> dict[str, Any]:
        """As they are written."""
        return {name: value for name in self.__struct_fields__ if (value := getattr(self, name))}


class ActionCall(Struct, frozen=True):
    """One action of a script, with its `args` by name, as its schema has them. `parts` are those of a `together`.

    `is_short` says that the main argument was written without its name, as in {wait: 1}.
    """

    name: str
    args: dict[str, Any]
    path: KeyPath
    parts: tuple["ActionCall", ...] = ()
    is_short: bool = False
    cue: Cue | None = None


Actions = Annotated[list[ActionCall], written_as({"format": "actions"})]
Beat = Annotated[dict[str, Actions], keywords({"format": "beat"})]
"""What each performer does, by its name."""


FOR_EVERY_ROLE = ("wait", "wait_for", "signal", "clear_reactive_actions", "together")
"""The actions that props, the narrator, the camera and the sound have as well as actors."""


class ActionFiles(Struct):
    """The arguments by which any action names a file. A client must find them before it has a stage to ask."""

    clip: ClipName = ""
    file: SoundName = ""
    audio: SoundName = ""
    subtitles: SubtitlesName = ""
    style: StyleName = ""


MAIN_FILE_ARGUMENTS = {"play": "clip", "sound.play": "file"}
"""The actions whose main argument is one of those."""


class EventPattern(Struct, kw_only=True):
    """An event, a signal or a spoken word. Any other field that is given must match too."""

    event: str | None = None
    signal: str | None = None
    word: str | None = None
    actor: str | None = None
    other: str | None = None
    state: str | None = None
    action: str | None = None

    def __str__(self) -> str:
        kind, name = next((kind, name) for kind in ("word", "signal", "event") if (name := getattr(self, kind)))
        subject = f'the {kind} "{name}"'
        return f"{subject} from {self.actor}" if self.actor else subject


class Trigger(EventPattern, kw_only=True):
    """What fires a rule: an event or a signal, a `time`, or two that come `near`, `within` so many metres."""

    time: Seconds | None = None
    near: tuple[str, str] | None = None
    within: Extent = 0.5


class RuleEntry(Struct, frozen=True):
    """A rule as written. A `when` that is text names a signal or an event."""

    when: Trigger | str
    do: Beat
    once: bool = False
    cooldown: Seconds = 0.0


Rules = list[Annotated[RuleEntry, keywords({"format": "rule"})]]


class Script(Struct, frozen=True, kw_only=True):
    """What the performers are to do. `own` has the `do` of each actor who has one."""

    beats: list[Beat] = []
    own: dict[str, Actions] = {}
    rules: Rules = []
