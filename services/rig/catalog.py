"""Finds the figure that an actor names: one that was uploaded, or one of the built-in cast."""

from collections.abc import Mapping
from difflib import get_close_matches
from functools import lru_cache

from stickstage.formats.document.scalars import show
from stickstage.formats.document.slips import meant_by
from stickstage.formats.figure.creature.entries import CreatureFile
from stickstage.formats.figure.creature.mounting import mount_creature
from stickstage.formats.figure.lookup import built_in_names, built_in_path
from stickstage.formats.figure.reading import read_figure
from stickstage.formats.figure.skeletons import built_in_skeleton
from stickstage.formats.model.kit import storage
from stickstage.formats.scene.cast import names_a_file
from stickstage.formats.studio.bodies import BODY_PRESETS
from stickstage.kinematics.mounting.mount import Mounted, mount
from stickstage.protocol.errors import InputError, unknown
from stickstage.protocol.records.bodies import MANNEQUIN, names_a_mannequin
from stickstage.protocol.records.skeletons import PERSON

KEPT_FIGURES = 32
USUAL_MANNEQUIN = next(iter(BODY_PRESETS))


def awaits_a_kit(name: str, assets: Mapping[str, bytes]) -> bool:
    """Whether the name is taken for that of a kit, or a face, that is not installed.

    Raises InputError if it is a slip away from a kit's that is, or from a mannequin's.
    """
    if name in assets or names_a_mannequin(name) or not (parts := storage.race_and_face(name)):
        return False
    race, has_face, flat_figures = parts[0], "/" in name, built_in_names()
    if race in flat_figures and not has_face:
        return False
    races = [storage.BUILT_IN, *storage.installed_races(), *storage.uploaded_races(assets)]
    if race in races:
        return True
    mannequin = MANNEQUIN.rstrip("/")
    if meant := mannequin if race == mannequin else meant_by(race, [*races, mannequin]):
        face = parts[1] if has_face else USUAL_MANNEQUIN if meant == mannequin else ""
        raise InputError(f'unknown figure {show(name)}; did you mean "{"/".join(filter(None, (meant, face)))}"?')
    is_near_a_figure = meant_by(race, flat_figures) or get_close_matches(race, [*flat_figures, *races], cutoff=0.65)
    return has_face or not is_near_a_figure


def load_figure(name: str, assets: Mapping[str, bytes]) -> Mounted:
    """An asset hides a built-in of the same name. The file's warnings are left to the client that uploaded it."""
    return _mounted(assets[name] if name in assets else built_in_file(name), name)


@lru_cache(maxsize=KEPT_FIGURES)
def _mounted(data: bytes, name: str) -> Mounted:
    drawing, _ = read_figure(data, name)
    if isinstance(drawing, CreatureFile):
        return mount_creature(drawing, name)
    return mount(drawing, drawing.skeleton or built_in_skeleton(PERSON))


def built_in_file(name: str) -> bytes:
    names = built_in_names()
    if names_a_file(name):
        raise InputError(f"the stage has no figure {show(name)}; a file must exist, and be uploaded by a client")
    if (folded := name.strip().casefold()) not in names:
        raise InputError(unknown("figure", name, [*names, storage.BUILT_IN, *storage.installed_races()]))
    return built_in_path(folded).read_bytes()
