"""Every error in a scene, and then what a dry run of it finds."""

from dataclasses import replace
from typing import Literal

from msgspec import Struct

from stickstage.clients.python.films import Progress
from stickstage.clients.python.pruning import Pruning
from stickstage.clients.python.reporting import collecting
from stickstage.clients.python.stack.player import OpenScene, SceneSource, open_scene
from stickstage.clients.python.stack.warm import WarmStack
from stickstage.protocol.client.recording import Record
from stickstage.protocol.errors import InputError, StageWarning, format_path

Severity = Literal["error", "fault", "warning"]
"""With an error the scene cannot be played, and with a fault it plays, but not as written."""


class Finding(Struct, frozen=True, kw_only=True):
    """`text` is the whole of it, as a line for people."""

    severity: Severity
    code: str
    file: str | None
    line: int | None
    path: str
    message: str
    text: str

    @classmethod
    def of(cls, error: InputError, severity: Severity = "error", code: str = InputError.code) -> "Finding":
        return cls(
            severity=severity,
            code=code,
            file=error.file,
            line=error.line,
            path=format_path(error.path),
            message=error.cause,
            text=str(error),
        )

    @classmethod
    def of_warning(cls, warning: StageWarning, *, lenient: bool = False) -> "Finding":
        return cls.of(warning.about, "fault" if warning.fault and not lenient else "warning", warning.code)


class Checked(Struct, frozen=True):
    """It is `ok` if it has no errors and no faults. `seconds` is how long it plays, if it does."""

    ok: bool
    seconds: float | None
    findings: list[Finding]

    def count(self, severity: Severity) -> int:
        return sum(finding.severity == severity for finding in self.findings)


def check(scene: SceneSource, *, lenient: bool = False, progress: Progress | None = None) -> Checked:
    """Finds a scene's errors, faults and warnings, without OpenGL. If `lenient`, faults count as warnings."""
    with WarmStack() as stack:
        return check_on(stack, scene, lenient=lenient, progress=progress)


def check_on(
    stack: WarmStack, scene: SceneSource | OpenScene, *, lenient: bool = False, progress: Progress | None = None
) -> Checked:
    """`check`, on any stack."""
    try:
        opened = scene if isinstance(scene, OpenScene) else open_scene(scene)
    except InputError as error:
        return Checked(False, None, [Finding.of(error)])
    try:
        with collecting() as warnings:
            seconds = _dry_run(stack, opened, progress)
    except InputError as refusal:
        errors = sorted(_every_error(stack, opened, refusal), key=lambda error: error.line or 0)
        return Checked(False, None, [Finding.of(error) for error in errors])
    findings = [Finding.of_warning(warning, lenient=lenient) for warning in warnings]
    return Checked(all(finding.severity == "warning" for finding in findings), seconds, findings)


def _every_error(stack: WarmStack, opened: OpenScene, refusal: InputError) -> list[InputError]:
    """Those of a refusal, and those that the services find in what is left of the scene without their causes."""
    pruning = Pruning(opened.document.tree)
    while pruning.take_out(refusal):
        left = replace(opened, document=replace(opened.document, tree=pruning.tree))
        try:
            with collecting(), stack.playing(left) as player:
                player.load()
            break
        except InputError as error:
            refusal = error
    return pruning.errors


def _dry_run(stack: WarmStack, opened: OpenScene, progress: Progress | None) -> float:
    """Plays the scene without drawing it, and returns how many seconds it lasts."""
    with stack.playing(opened) as player:
        player.load()
        player.stack.request("record", Record(kind="review", replace=True), object)
        for ran in player.play():
            if progress:
                progress(ran.progress, ran.seconds)
        player.stack.request("finish", None, object)
    return round(ran.seconds, 3)
