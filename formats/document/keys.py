"""How the keys and names that people type are compared."""

import re
import unicodedata
from collections.abc import Collection
from functools import lru_cache, reduce
from operator import getitem
from typing import Any

from stickstage.protocol.errors import InputError, KeyPath
from stickstage.protocol.schemas import SYNONYMS, Schema

TEXT_KEYS = ("speak", "think", "say", "text", "label")
"""Keys whose values are prose, in which a comma, a colon or a # is more likely a part of the line than syntax."""

_HUMP = re.compile(r"(?<=[a-z0-9])(?=[A-Z])")
_GAP = re.compile(r"[\s_\-\u2010-\u2015\u200b-\u200d\u2060]+")  # spaces, dashes and zero-width characters


@lru_cache(maxsize=1024)
def normalise(key: str) -> str:
    """`Walk To`, `walk-to` and `walkTo` are all walk_to."""
    words = _HUMP.sub("_", unicodedata.normalize("NFKC", key))
    return _GAP.sub("_", words).strip("_").casefold()


@lru_cache(maxsize=1024)
def fold(key: str) -> str:
    """What all spellings of a key share. Match on this: `WALKTO` and `sIzE` do not show where their words part."""
    return normalise(key).replace("_", "")


def lookup(written: str, names: Collection[str]) -> str | None:
    """The one of `names` that a user has typed, in whatever case and with whatever between its words; or None."""
    return written if written in names else _by_fold(tuple(names)).get(fold(written))


def name_in(schema: Schema, written: str, names: Collection[str]) -> str | None:
    """As `lookup`, for the keys or the choices of a schema, which may have synonyms for them."""
    synonyms: dict[str, str] | None = schema.get(SYNONYMS)
    if synonyms and (synonym := lookup(written, synonyms)):
        return synonyms[synonym]
    return lookup(written, names)


def respelt(entries: object, keys: Collection[str]) -> dict[str, Any]:
    """A map with those of its keys that are among `keys` in their usual spelling. Anything but a map gives {}.

    If two are spellings of one, all stay as they are, for the reader to refuse.
    """
    if not isinstance(entries, dict):
        return {}
    usual = {lookup(str(key), keys) or str(key): value for key, value in entries.items()}
    return usual if len(usual) == len(entries) else dict(entries)


def follow(tree: Any, path: KeyPath) -> KeyPath:
    """As much of a path as is in a tree, with the keys as they were written."""
    found: list[str | int] = []
    for key in path:
        step: str | int | None = None
        if isinstance(tree, list) and key in range(len(tree)):
            step = key
        elif isinstance(tree, dict) and isinstance(key, str):
            step = lookup(key, tree)
        elif key == 0:
            continue  # one item that stands for a list
        if step is None:
            break
        found.append(step)
        tree = tree[step]
    return tuple(found)


def value_at(tree: Any, path: KeyPath) -> Any:
    """The value at a path that is in the tree, as it was written."""
    return reduce(getitem, path, tree)


def duplicate(key: str, earlier: str, path: KeyPath) -> InputError:
    """The error for a `key`, in the map at `path`, that is another spelling of an `earlier` one."""
    return InputError(f'duplicate key "{key}": it is the same as "{earlier}"', (*path, key))


@lru_cache(maxsize=256)
def _by_fold(names: tuple[str, ...]) -> dict[str, str]:
    return {fold(name): name for name in names}
