"""`$name` and `${name}` in a scene, which a table's values replace. `$$` is a dollar sign.

They are replaced in the tree and not in the file's text, so no value can be taken for YAML.
"""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from stickstage.formats.document.keys import TEXT_KEYS, fold
from stickstage.formats.document.scalars import SCALARS, is_blank, show
from stickstage.formats.table.numbers import plain_number
from stickstage.protocol.errors import InputError, KeyPath

RULE_WORDS = ("actor", "other")  # under `rules`, these stand for those in the event

_PLACEHOLDER = re.compile(r"\$(?:\$|([^\W\d]\w*)|\{([^{}:][^{}]*)\})")  # "${:,.0f}" is a format

Values = Mapping[str, object]
"""A row's values, by folded column name."""


def placeholders(node: object, path: KeyPath = ()) -> Iterator[str]:
    """The name of each placeholder in a tree, as it is written."""
    if isinstance(node, str):
        yield from filter(None, (_name(found, path) for found in _PLACEHOLDER.finditer(node)))
    elif isinstance(node, dict | list):
        for key, child in node.items() if isinstance(node, dict) else enumerate(node):
            yield from placeholders(key, path)
            yield from placeholders(child, (*path, key))


def filled(node: object, values: Values, path: KeyPath = ()) -> object:
    """The tree with `values` in place of its placeholders.

    One that stands alone may become a list or a map. If its value is empty, the key has its default. Unless the key
    takes prose, a number loses the spelling that the table gave it.
    """
    if isinstance(node, list):
        return [filled(item, values, (*path, index)) for index, item in enumerate(node)]
    if isinstance(node, dict):
        entries: dict[str, object] = {}
        for written, entry in node.items():
            if (key := filled_text(written, values, path)) in entries:
                raise InputError(f'duplicate key "{key}"', (*path, written))
            entries[key] = filled(entry, values, (*path, written))
        return entries
    if not isinstance(node, str):
        return node
    if not ((alone := _PLACEHOLDER.fullmatch(node.strip())) and (name := _name(alone, path))):
        return filled_text(node, values, path)
    value, is_prose = values[fold(name)], bool(path) and fold(str(path[-1])) in TEXT_KEYS
    if isinstance(value, str):
        value = str(value) if is_prose else plain_number(value)
    return None if is_blank(value) else value


def filled_text(text: str, values: Values, path: KeyPath = ()) -> str:
    """The text with `values` in place of its placeholders. Raises InputError for one that is a list or a map."""

    def spelt(found: re.Match[str]) -> str:
        if not (name := _name(found, path)):
            return "$" if found[0] == "$$" else found[0]
        if not isinstance(value := values[fold(name)], (*SCALARS, type(None))):
            raise InputError(f"${name} is {show(value)}, which cannot be a part of some text", path)
        return "" if value is None else str(value).lower() if isinstance(value, bool) else str(value)

    return _PLACEHOLDER.sub(spelt, text)


def path_as_written(path: KeyPath, tree: Any, written: Any) -> KeyPath:
    """From a place in a filled `tree` to the nearest in the one that was written, whose keys may be placeholders."""
    if path and isinstance(written, dict) and path[0] in tree:
        key = list(written)[list(tree).index(path[0])]
    elif path and isinstance(written, list):
        key = path[0]
    else:
        return ()
    return (key, *path_as_written(path[1:], tree[path[0]], written[key]))


def _name(found: re.Match[str], path: KeyPath) -> str | None:
    """The column that a placeholder names. None for `$$`, and for a rule's own `$actor` and `$other`."""
    name: str | None = found[1] or found[2]
    belongs_to_rule = name and fold(name) in RULE_WORDS and any(fold(str(key)) == "rules" for key in path[:3])
    return None if belongs_to_rule else name
