"""Puts a page's scene on the live stage, and finds out whether someone else has changed it since."""

import asyncio
import hashlib
from contextlib import suppress
from typing import Any

from msgspec import Struct

from stickstage.clients.python.live.session import Session
from stickstage.clients.python.pruning import Pruning
from stickstage.clients.python.reporting import collecting
from stickstage.clients.web.stage import assets
from stickstage.formats.document.keys import value_at
from stickstage.formats.scene.film import Film
from stickstage.formats.scene.named_files import Names, named_includes
from stickstage.formats.scene.reading import read_scene
from stickstage.protocol import codec
from stickstage.protocol.client.envelopes import Reply
from stickstage.protocol.client.ops import Load
from stickstage.protocol.errors import InputError, KeyPath
from stickstage.protocol.scene.terrain import Solid


class Notice(Struct, frozen=True):
    """An error or a warning, for the page to show at its `path`. A `fault` is a warning that it is not as written."""

    message: str
    path: KeyPath = ()
    fault: bool = False


class Needed(Struct, frozen=True):
    """A file that the scene names."""

    name: str
    kind: str
    missing: bool


class Shown(Struct, kw_only=True):
    """`loaded` is true if the stage has taken the scene, or else what is left of it without the causes of `errors`.

    `filed` has the keys of each actor that is kept in a file of its own, by the file's name.
    """

    loaded: bool = False
    errors: list[Notice] = []
    warnings: list[Notice] = []
    files: list[Needed] = []
    filed: dict[str, Any] = {}
    size: tuple[int, int] | None = None
    solids: list[Solid] = []
    prop_sizes: dict[str, tuple[float, float]] = {}
    stamp: str | None = None


async def show(session: Session, scene: dict[str, Any], number: int, *, in_passing: bool) -> Shown:
    """Loads the scene of that `number`. One that is shown `in_passing`, as during a drag, is not measured."""
    shown, pruning = Shown(), Pruning(scene or {"actors": {}})
    whole: object = None

    def on_reply(reply: Reply) -> None:
        shown.warnings = [Notice(own.message, own.path, own.fault) for own in reply.warnings]

    with collecting():
        while not shown.loaded:
            try:
                tree = (await assets.gathered(session, pruning.tree)).tree
                if whole is None:
                    whole = tree
                    actors = [(name, path) for name, (kind, path) in named_includes(pruning.tree) if kind == "actor"]
                    shown.filed = {name: value_at(tree, path) for name, path in actors}
                await session.upload_kits(Names(tree).races)
                await session.request("load", Load(tree, number=number), object, on_reply=on_reply)
                shown.loaded = True
            except InputError as error:
                if not pruning.take_out(error):
                    break
    shown.errors = [Notice(error.cause, error.path) for error in pruning.errors]
    if not in_passing:
        shown.files = await _needed(session, scene, whole or scene)
    if shown.loaded and not in_passing:
        await _measure(session, Film(tree).scene(number - 1), shown)
        _, shown.stamp = await saved(session)
    return shown


async def saved(session: Session) -> tuple[dict[str, Any], str]:
    """The stage as a scene, and a stamp that changes when that does."""
    with collecting():
        scene = await session.request("save", None, dict[str, Any])
    return scene, hashlib.sha256(codec.encode(scene)).hexdigest()


async def survey(session: Session, scene: dict[str, Any]) -> Shown:
    """What `show` would say of a scene that is on the stage already."""
    shown = Shown(loaded=True, files=await _needed(session, scene, scene))
    await _measure(session, scene, shown)
    return shown


async def _needed(session: Session, scene: object, whole: object) -> list[Needed]:
    kinds = assets.included_kinds(scene)
    kinds |= {name: named.kind for name, named in Names(whole).files.items()}
    return [Needed(name, kind, missing=not await assets.exists(session, name)) for name, kind in kinds.items()]


async def _measure(session: Session, scene: object, shown: Shown) -> None:
    measured = [name for name, named in Names(scene).files.items() if named.kind in ("picture", "font", "table")]
    files = await assets.fetched(session, measured)
    with suppress(InputError):  # another client has just removed a file
        read = await asyncio.to_thread(read_scene, scene, files, may_be_empty=True)
        shown.size, shown.solids = read.settings.size, read.terrain
        shown.prop_sizes = {name: prop.size for name, prop in read.props.items()}
