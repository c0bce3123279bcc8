"""Reads the files that a scene names, and cuts them into uploads."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from stickstage.clients.python.output.drafts import real_path
from stickstage.formats.figure.reading import read_figure
from stickstage.formats.model.gltf.buffers import buffer_files, with_buffers_inside
from stickstage.formats.model.kit import storage
from stickstage.formats.picture.reading import read_picture
from stickstage.formats.scene.named_files import NamedFile, Names, file_path
from stickstage.protocol import limits
from stickstage.protocol.client.ops import Upload
from stickstage.protocol.errors import ErrorList, InputError, in_file

# A service reads each file for itself. Reading it here first gives errors and warnings the file's own name and line.
CHECKS: dict[str, Callable[[bytes, str], Iterable[str]]] = {
    "figure": lambda data, file: read_figure(data, file)[1],
    "picture": lambda data, file: read_picture(data, file).warnings,
}


def read_named_files(names: Names, folder: Path, warn: Callable[[str], None]) -> dict[str, bytes]:
    """The content of each file that a scene in `folder` names, by that name."""
    files, errors = {}, ErrorList()
    for name, named in names.files.items():
        with errors.catching():
            files[name] = read_named(file_path(name, folder), named, warn)
    errors.raise_any()
    return files


def named_kits(races: set[str]) -> dict[str, bytes]:
    """The kits of the `races` that a scene names which are installed here, as assets, since the stage may be elsewhere.

    One whose name has been mistyped goes too, so that the stage can say what was meant.
    """
    kits = {race: storage.installed(race) for race in storage.installed_for(races)}
    return {storage.asset_name(race): storage.packed(files) for race, files in kits.items() if files}


def pieces(name: str, data: bytes) -> Iterator[Upload]:
    """The uploads that give a stage a file."""
    for offset in range(0, len(data) or 1, limits.PIECE_BYTES):
        end = offset + limits.PIECE_BYTES
        yield Upload(name, data[offset:end], offset, last=end >= len(data))


def read_named(file: Path, named: NamedFile, warn: Callable[[str], None]) -> bytes:
    """A file's content, with a .gltf's buffers put inside it.

    If it cannot be used, the error has the path at which the scene names it.
    """
    data = _read(file, named)
    if _may_have_buffers(file):
        with in_file(str(file)):
            data = with_buffers_inside(data, lambda name: _read(_beside(file, name), NamedFile("buffer", ())))
    for warning in CHECKS[named.kind](data, str(file)) if named.kind in CHECKS else ():
        warn(warning)
    if len(data) > limits.ASSET_BYTES:
        limit = f"{limits.ASSET_BYTES // limits.MIB} MiB"
        raise InputError(f'the {named.kind} "{file}" is over the limit of {limit} for an asset', named.path)
    return data


def with_its_parts(file: Path) -> list[Path]:
    """The file, and any others that `read_named` reads for it."""
    if _may_have_buffers(file):
        with suppress(InputError):  # it is for whoever reads them to say what is wrong
            return [file, *(file.parent / name for name in buffer_files(_read(file, NamedFile("clip", ()))).values())]
    return [file]


def _may_have_buffers(file: Path) -> bool:
    return file.suffix.lower() == ".gltf"


def _beside(file: Path, name: str) -> Path:
    """A file that another names. It must be in that one's folder, whatever links are on the way."""
    folders = real_path(file.parent), real_path(file).parent
    if "\0" in name or not any(real_path(file.parent / name).is_relative_to(folder) for folder in folders):
        raise InputError(f'it points to "{name[:200]}", which is not a file inside its own folder')
    return file.parent / name


def _read(file: Path, named: NamedFile) -> bytes:
    try:
        with file.open("rb") as opened:
            data = opened.read(limits.ASSET_BYTES + 1)
    except (OSError, ValueError) as error:
        reason = error.strerror if isinstance(error, OSError) else error
        raise InputError(f'cannot read the {named.kind} "{file}": {reason}', named.path) from error
    if not data:  # uploading nothing would remove the asset
        raise InputError(f'the {named.kind} "{file}" is empty', named.path)
    return data
