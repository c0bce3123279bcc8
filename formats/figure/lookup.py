"""Finds the built-in figures, and says how tall any figure is when a scene does not."""

from collections.abc import Mapping
from functools import cache, lru_cache
from pathlib import Path

from stickstage.formats.figure.creature.entries import CreatureFile
from stickstage.library import catalog
from stickstage.protocol.errors import InputError
from stickstage.protocol.scene.actors import DEFAULT_HEIGHT_M

CREATURE_HEIGHT_M = 1.0  # of one whose file gives none
KEPT_FILES = 32


def built_in_names() -> list[str]:
    """The people, and then the creatures."""
    return [*catalog.names("figures"), *catalog.names("creatures")]


def built_in_path(name: str) -> Path:
    """The file of one of `built_in_names`."""
    return catalog.path_of("creatures" if name in catalog.names("creatures") else "figures", name)


def natural_height(name: str, assets: Mapping[str, bytes]) -> float:
    """In metres."""
    creature = creature_named(name, assets)
    return DEFAULT_HEIGHT_M if creature is None else creature.height or CREATURE_HEIGHT_M


def creature_named(name: str, assets: Mapping[str, bytes]) -> CreatureFile | None:
    """None for a person, and for a figure that cannot be read, which is reported when it is mounted."""
    if name in assets:
        return _creature_in(assets[name], name)
    folded = name.strip().casefold()
    return _built_in_creature(folded) if folded in catalog.names("creatures") else None


@cache
def _built_in_creature(name: str) -> CreatureFile | None:
    return _creature_in(built_in_path(name).read_bytes(), name)


@lru_cache(maxsize=KEPT_FILES)
def _creature_in(data: bytes, name: str) -> CreatureFile | None:
    from stickstage.formats.figure.reading import creature_in  # which most scenes never need

    try:
        return creature_in(data, name)
    except InputError:
        return None
