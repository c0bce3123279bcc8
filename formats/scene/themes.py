"""From what a scene says of its look, a theme's name, file or keys and the styles of its speech, to one Theme."""

from collections.abc import Mapping
from functools import cache
from typing import Any, TypeVar

from msgspec import Struct, structs

from stickstage.formats.document.keys import lookup
from stickstage.formats.document.tree import Document, parse_document, read_document
from stickstage.formats.scene.entries import SceneReader, names_a_document
from stickstage.library import catalog
from stickstage.protocol.errors import InputError, KeyPath, locating, unknown
from stickstage.protocol.scene.settings import THEME_KEYS, SceneEntry
from stickstage.protocol.scene.theme import SpeechStyle, Theme

S = TypeVar("S", bound=Struct)

NOT_A_THEME = "a theme is a map of keys, as in {like: whiteboard, ink: navy}"


def theme_of(entry: SceneEntry, assets: Mapping[str, bytes]) -> Theme:
    """The scene's theme, with the scene's own styles of captions and bubbles over that one's."""
    theme = find_theme(entry.theme, assets)
    for key, style in (("captions", entry.captions), ("bubbles", entry.bubbles)):
        _check_fonts(structs.asdict(style) if isinstance(style, SpeechStyle) else {}, assets, (key,))
    return structs.replace(
        theme, captions=_restyled(theme.captions, entry.captions), bubbles=_restyled(theme.bubbles, entry.bubbles)
    )


def find_theme(written: str | dict[str, Any] | None, assets: Mapping[str, bytes]) -> Theme:
    """Takes the value of `theme` once it has been read: a built-in theme's name, an uploaded file's, or keys."""
    path = ("theme",)
    if written is None:
        return Theme()
    if isinstance(written, dict):
        _check_fonts(written, assets, path)
        return _built(written, path)
    if written in assets:
        try:
            return _read(parse_document(assets[written], written, "theme"), assets)
        except InputError as error:
            raise InputError(str(error), path) from None
    if names_a_document(written):
        raise InputError(f'the stage has no theme "{written}"; a file must exist, and be uploaded by a client', path)
    return _built_in(written, path)


def _built_in(written: str, path: KeyPath) -> Theme:
    names = catalog.names("themes")
    if name := lookup(written, names):
        return _from_library(name)
    raise InputError(unknown("theme", written, names), path)


@cache
def _from_library(name: str) -> Theme:
    return _read(read_document(catalog.path_of("themes", name), "theme"))


def _read(document: Document, assets: Mapping[str, bytes] | None = None) -> Theme:
    """An error names the file and the line. With `assets`, its fonts are checked too."""
    with locating(document.locate):
        if not isinstance(document.tree, dict):
            raise InputError(NOT_A_THEME)
        reader = SceneReader()
        keys = reader.read(document.tree, THEME_KEYS)
        reader.errors.raise_any()
        if assets is not None:
            _check_fonts(keys, assets, ())
        return _built(keys, ())


def _check_fonts(keys: dict[str, Any], assets: Mapping[str, bytes], path: KeyPath) -> None:
    for key, value in keys.items():
        if isinstance(value, dict):
            _check_fonts(value, assets, (*path, key))
        elif key == "font" and value:
            from stickstage.formats.text.fonts.typefaces import typeface  # slow to load

            with locating(lambda error: InputError(error.cause, (*path, "font"))):
                typeface(value, assets)


def _built(keys: dict[str, Any], path: KeyPath) -> Theme:
    base = _built_in(keys["like"], (*path, "like")) if keys.get("like") else Theme()
    return _with_keys(base, {key: value for key, value in keys.items() if key in Theme.__struct_fields__})


def _with_keys(base: S, keys: dict[str, Any]) -> S:
    """A copy with these keys. A map among them changes only the keys that it has itself."""

    def merged(key: str, value: object) -> object:
        if isinstance(value, dict):
            return _with_keys(getattr(base, key), value)
        return tuple(value) if isinstance(value, list) else value

    return structs.replace(base, **{key: merged(key, value) for key, value in keys.items()})


def _restyled(base: S, written: bool | str | SpeechStyle | None) -> S:
    if isinstance(written, SpeechStyle):
        return _with_keys(base, {key: value for key, value in structs.asdict(written).items() if value is not None})
    return structs.replace(base, style=written) if isinstance(written, str) else base
