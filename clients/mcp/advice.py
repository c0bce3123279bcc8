"""Errors and warnings as a model can act on them."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from mcp.server.mcpserver.exceptions import ToolError

from stickstage.clients.mcp.workspace import IN_FULL, Written
from stickstage.clients.python.checking import Finding
from stickstage.clients.python.reporting import collecting
from stickstage.protocol.errors import InputError, StageWarning, StickstageError

QUOTED_CHARACTERS = 160
MOST_WARNINGS = 20
NOT_AS_WRITTEN = "It is NOT as written. Mend each fault and try again, or tell the user of it."

# The topic of `learn` that lists what may stand where an unknown name was.
_TOPICS = {
    "action": "actions",
    "figure": "figures",
    "prop": "props",
    "set": "sets",
    "theme": "themes",
    "font": "fonts",
    "sound": "sounds",
    "event": "events",
    "key": "scenes",
}
_UNKNOWN = re.compile(rf"unknown ({'|'.join(_TOPICS)}) \"")


@contextmanager
def explaining(written: Written | None = None, *, topic: str | None = None) -> Iterator[list[StageWarning]]:
    """Makes a tool's error of ours, and gathers warnings. `written` is the scene at hand, and `topic` its guide."""
    try:
        with collecting() as warnings:
            yield warnings
    except InputError as error:
        raise ToolError(advised(Finding.of(error), written, topic)) from error
    except (StickstageError, OSError) as error:
        raise ToolError(f"{error}\nThe scene is not at fault. Try once more, and then tell the user.") from error


def advised(finding: Finding, written: Written | None, topic: str | None = None) -> str:
    """With the line at fault, since a model cannot count to it, and where to look up what is allowed."""
    lines = [finding.text]
    if finding.file == IN_FULL and finding.line and isinstance(written, str):
        for quoted in written.split("\n")[finding.line - 1 : finding.line]:
            lines.append(f"  line {finding.line} is: {quoted.strip()[:QUOTED_CHARACTERS]}")
    if unknown := _UNKNOWN.search(finding.message):
        topic = topic or _TOPICS[unknown[1]]
    if topic and finding.file is not None:
        lines.append(f'  `learn` with the topic "{topic}" lists what is allowed.')
    return "\n".join(lines)


def with_warnings(text: str, warnings: Iterable[StageWarning]) -> str:
    """Adds the faults, which the model is told to mend, and then the other warnings."""
    findings = sorted(map(Finding.of_warning, warnings), key=lambda finding: finding.severity != "fault")
    lines = list(dict.fromkeys(f"{finding.severity}: {finding.text}" for finding in findings))
    verdict = [NOT_AS_WRITTEN] if any(finding.severity == "fault" for finding in findings) else []
    more = [f"and {len(lines) - MOST_WARNINGS} more"] * (len(lines) > MOST_WARNINGS)
    return "\n".join([text, *verdict, *lines[:MOST_WARNINGS], *more])
