"""Finds what each actor wears in three dimensions: a mannequin, or a kit's figure."""

import hashlib
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

import numpy as np

from stickstage.formats.model.kit import storage
from stickstage.formats.model.kit.figure import KitFigure, load_figure
from stickstage.formats.model.kit.kit import Kit
from stickstage.formats.studio.bodies import BODY_PRESETS
from stickstage.formats.studio.names import read_name
from stickstage.protocol.codec import Floats
from stickstage.protocol.errors import InputError
from stickstage.protocol.records.bodies import MANNEQUIN, Outfit, Skin, names_a_mannequin, skin_key
from stickstage.protocol.schemas import Color
from stickstage.protocol.tables import ASSETS, CAST
from stickstage.protocol.world import World
from stickstage.services.mannequin.anatomy import build_body
from stickstage.services.mannequin.kits.face_motion import FacePose
from stickstage.services.mannequin.landmarks import landmarks_of
from stickstage.services.mannequin.meshes import figure_model, skin_matrices
from stickstage.services.mannequin.skeleton import Posed
from stickstage.services.mannequin.stage.following import Follower
from stickstage.services.mannequin.stage.memory import Memory
from stickstage.services.mannequin.stage.people import Person
from stickstage.services.mannequin.stage.proportions import proportions
from stickstage.services.mannequin.stage.retargeting import Retarget

BEECH: Color = (0.98, 0.85, 0.67, 1.0)  # ivory would be lost against the stage's sky
BUILT_FROM = (
    "library/mannequin",
    "services/mannequin/anatomy",
    "services/mannequin/kits",
    "services/mannequin/meshes",
    "services/mannequin/posing",
    "formats/model/gltf",
    "formats/model/kit",
    "kinematics",
)
KITS_KEPT, PEOPLE_KEPT = 8, 256


class Dummy:
    """A mannequin, with the same methods as a Person."""

    def __init__(self, preset: str) -> None:
        body = build_body(BODY_PRESETS[preset])
        self.follower, self.landmarks = Follower(body, proportions(body)), landmarks_of(body)

    @property
    def skin(self) -> Skin:
        return Skin(figure_model(self.follower.body, "simplified", "whole"), BEECH)

    def following(self, posed: Posed, face: FacePose) -> Floats:
        return skin_matrices(self.follower.body, posed, mouth=face.jaw)

    def by_itself(self, world: World, row: int, memory: Memory, face: FacePose) -> None:
        return None


def wearers(world: World) -> dict[int, Dummy | Person]:
    """By row. An actor whose kit or face is not installed is left to the rig's stand-in."""
    return world.derived(_read_cast, CAST, ASSETS)


def _read_cast(world: World) -> dict[int, Dummy | Person]:
    found: dict[str, Dummy | Person | None] = {}
    kits: dict[str, Kit | None] = {}
    cast, assets = world.records(CAST), world.records(ASSETS)
    for name, actor in cast.items():
        if (key := skin_key(actor)) in found or actor.figure in assets:
            continue
        try:
            if names_a_mannequin(actor.figure):
                found[key] = _dummy(read_name(actor.figure[len(MANNEQUIN) :], "body preset", BODY_PRESETS, ()))
            elif parts := storage.race_and_face(actor.figure):
                race, face = parts
                kits[race] = kits[race] if race in kits else _kit(race, assets.get(storage.asset_name(race)))
                found[key] = _person(kits[race], face, Outfit.of(actor))
        except InputError as error:
            if error.file is None and error.path:
                raise InputError(error.cause, ("actors", name, *error.path)) from None
            raise InputError(str(error), ("actors", name, "figure")) from None
    return {world.rows[name]: own for name, actor in cast.items() if (own := found.get(skin_key(actor)))}


def _kit(race: str, uploaded: bytes | None) -> Kit | None:
    """A client's own comes first, then one that is installed here, and then the built-in."""
    if uploaded:
        return _unpacked(uploaded)
    if files := storage.installed(race):
        return _unpacked(storage.packed(files))
    return built_in_kit() if race == storage.BUILT_IN else None


@lru_cache(maxsize=KITS_KEPT)
def _unpacked(data: bytes) -> Kit:
    return Kit(storage.unpacked(data))


@lru_cache(maxsize=1)
def built_in_kit() -> Kit:
    """It is kept in the user's cache, under a name that changes with the code and tables that build it."""
    from platformdirs import user_cache_path

    root = Path(__file__).parents[3]
    found = (file for folder in BUILT_FROM for file in (root / folder).rglob("*"))
    sources = sorted(file for file in found if file.suffix in (".py", ".toml"))
    digest = hashlib.blake2b(b"".join([np.__version__.encode(), *map(Path.read_bytes, sources)]), digest_size=8)
    folder = user_cache_path("stickstage") / "kits" / f"{storage.BUILT_IN}-{digest.hexdigest()}"
    with suppress(InputError):
        return Kit(storage.read_folder(folder))
    from stickstage.services.mannequin.kits.human import build_human

    files = build_human()
    with suppress(OSError):  # it is only a cache
        storage.write_folder(files, folder)
    return Kit(files)


@lru_cache(maxsize=PEOPLE_KEPT)
def _person(kit: Kit | None, face: str, outfit: Outfit) -> Person | None:
    figure = load_figure(kit, face, outfit)
    return Person(figure, _retarget(figure.kit)) if figure else None


@lru_cache(maxsize=KITS_KEPT)
def _retarget(kit: Kit) -> Retarget:
    return Retarget(KitFigure(kit, kit.faces[0]))


_dummy = lru_cache(maxsize=len(BODY_PRESETS))(Dummy)
