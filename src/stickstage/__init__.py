"""A headless stage for stick figures."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from stickstage.clients.batch.running import batch as batch
    from stickstage.clients.python.checking import check as check
    from stickstage.clients.python.clip_import import import_clip as import_clip
    from stickstage.clients.python.clip_preview import preview_clip as preview_clip
    from stickstage.clients.python.exporting import export as export
    from stickstage.clients.python.films import render as render, replay as replay, sheet as sheet, simulate as simulate
    from stickstage.clients.python.live.actor import AsyncActor as AsyncActor
    from stickstage.clients.python.live.blocking import Actor as Actor, Handle as Handle, Stage as Stage
    from stickstage.clients.python.live.blocking import connect as connect, launch as launch
    from stickstage.clients.python.live.handles import AsyncHandle as AsyncHandle
    from stickstage.clients.python.live.opening import connect_async as connect_async, launch_async as launch_async
    from stickstage.clients.python.live.stage import AsyncStage as AsyncStage
    from stickstage.clients.python.studio import Studio as Studio
    from stickstage.protocol.client.frames import Frame as Frame
    from stickstage.protocol.errors import ActionFailed as ActionFailed, CannotSave as CannotSave
    from stickstage.protocol.errors import InputError as InputError, SceneFaults as SceneFaults
    from stickstage.protocol.errors import ServiceError as ServiceError, StageTimeout as StageTimeout
    from stickstage.protocol.errors import StageWarning as StageWarning, StickstageError as StickstageError

# The public names, by the module that has them.
_HOMES = {
    "clients.batch.running": ("batch",),
    "clients.python.checking": ("check",),
    "clients.python.clip_import": ("import_clip",),
    "clients.python.clip_preview": ("preview_clip",),
    "clients.python.exporting": ("export",),
    "clients.python.films": ("render", "replay", "sheet", "simulate"),
    "clients.python.live.actor": ("AsyncActor",),
    "clients.python.live.blocking": ("Actor", "Handle", "Stage", "connect", "launch"),
    "clients.python.live.handles": ("AsyncHandle",),
    "clients.python.live.opening": ("connect_async", "launch_async"),
    "clients.python.live.stage": ("AsyncStage",),
    "clients.python.studio": ("Studio",),
    "protocol.errors": ("ActionFailed", "CannotSave", "InputError", "SceneFaults", "ServiceError", "StageTimeout", "StageWarning", "StickstageError"),
    "protocol.client.frames": ("Frame",),
}
__all__ = sorted(name for names in _HOMES.values() for name in names)


def __getattr__(name: str) -> Any:
    # Services should not pay for loading the client, and the command cannot catch Ctrl-C until this has loaded.
    for home, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"stickstage.{home}"), name)
    if name == "__version__":
        from importlib.metadata import version

        return version("stickstage")
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
