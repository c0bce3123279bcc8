"""Finds the built-in figures, and says how tall any figure is when a scene does not."""

from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path

from stickstage.library import catalog
from stickstage.protocol.errors import InputError
from stickstage.protocol.scene import DEFAULT_HEIGHT_M

CREATURE_HEIGHT_M = 1.0  # of one whose file gives none
KEPT_HEIGHTS = 32


def built_in_names() -> list[str]:
    """The people, and then the creatures."""
    return [*catalog.names("figures"), *catalog.names("creatures")]


def built_in_path(name: str) -> Path:
    """The file of one of `built_in_names`."""
    return catalog.path_of("creatures" if name in catalog.names("creatures") else "figures", name)


def natural_height(name: str, assets: Mapping[str, bytes]) -> float:
    """In metres. A figure that cannot be read has a person's, and is reported when it is mounted."""
    if name in assets:
        return _height_in(assets[name], name)
    folded = name.strip().casefold()
    is_creature = folded in catalog.names("creatures")
    return _built_in_height(folded) if is_creature else DEFAULT_HEIGHT_M


@lru_cache(maxsize=KEPT_HEIGHTS)
def _built_in_height(name: str) -> float:
    return _height_in(built_in_path(name).read_bytes(), name)


@lru_cache(maxsize=KEPT_HEIGHTS)
def _height_in(data: bytes, name: str) -> float:
    from stickstage.formats.figure.reading import creature_in  # which most scenes never need

    try:
        creature = creature_in(data, name)
    except InputError:
        return DEFAULT_HEIGHT_M
    return DEFAULT_HEIGHT_M if creature is None else creature.height or CREATURE_HEIGHT_M
