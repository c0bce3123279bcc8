"""The files that a scene names. They are the stage's assets: a page uploads them, and no name is looked for on disk."""

import asyncio
import io
import posixpath
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from stickstage.clients.python.live.media import download
from stickstage.clients.python.live.session import Session
from stickstage.clients.python.stack.player import OpenScene
from stickstage.clients.python.uploads import named_kits
from stickstage.formats.document.tree import Document, parse_document
from stickstage.formats.scene.includes import with_includes
from stickstage.formats.scene.named_files import Names, file_path, named_includes
from stickstage.protocol.client.recording import Download, Piece
from stickstage.protocol.errors import InputError


async def fetched(session: Session, names: Iterable[str]) -> dict[str, bytes]:
    """Those of them that the stage has."""
    files = {}
    for name in names:
        with suppress(InputError):
            await download(session, name, file := io.BytesIO())
            files[name] = file.getvalue()
    return files


async def exists(session: Session, name: str) -> bool:
    try:
        await session.request("download", Download(name), Piece)
    except InputError:
        return False
    return True


def included_kinds(tree: object) -> dict[str, str]:
    """By its name, whether each file that a scene includes is an actor's or a theme's."""
    return {name: file.kind for name, file in named_includes(tree)}


async def gathered(session: Session, tree: object) -> Document:
    """With each actor or theme that is kept in a file of its own read from the stage's copy of that."""
    files = await fetched(session, included_kinds(tree))
    by_path = {file_path(name, Path()): data for name, data in files.items()}

    def read(path: Path, kind: str) -> Document:
        name = posixpath.normpath(path.as_posix())
        try:
            return parse_document(by_path[path], name, kind)
        except KeyError:
            raise InputError(f'the stage has no file "{name}"') from None
        except InputError as error:
            raise InputError(str(error)) from None  # without a line of its own, it is placed at the actor

    return with_includes(Document("scene", tree), Path(), read)


async def with_its_files(session: Session, tree: object) -> OpenScene:
    """Ready to be played on another stack."""
    whole = Document("scene", (await gathered(session, tree)).tree)
    names = Names(whole.tree)
    files = await fetched(session, names.files)
    return OpenScene(whole, Path(), files | await asyncio.to_thread(named_kits, names.races))
