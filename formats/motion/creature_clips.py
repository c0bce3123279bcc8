"""Names the library's clips for creatures, and picks the one that suits a skeleton.

A file NAME.yaml serves every build for which there is no NAME-BUILD.yaml, where BUILD goes by the number of legs.
"""

from functools import cache
from pathlib import Path

from stickstage.library import catalog
from stickstage.protocol.records.skeletons import Skeleton

PREFIX = "creature/"  # tells a creature's `sit` from a person's
KINDS: tuple[catalog.Kind, ...] = ("creature_gestures", "creature_moves")
BUILDS = {"no_legs": 0, "two_legs": 2, "four_legs": 4}  # each with the most legs that it has
MANY_LEGS = "many_legs"
STANDS_FOR = {"sit_on": "sit"}  # a creature sits on a prop as it does on the ground


def clip_for(name: str, skeleton: Skeleton) -> str:
    """The name of the clip that a figure with that skeleton plays for a built-in gesture or move."""
    if skeleton.is_humanoid:
        return name
    legs = len(skeleton.chains_of("leg"))
    build = next((build for build, most in BUILDS.items() if legs <= most), MANY_LEGS)
    plain = PREFIX + STANDS_FOR.get(name, name)
    return next((own for own in (f"{plain}-{build}", plain) if own in files()), name)


@cache
def files() -> dict[str, Path]:
    """Each under its name with PREFIX, and a gesture under its bare name too."""
    paths = {PREFIX + name: catalog.path_of(kind, name) for kind in KINDS for name in catalog.names(kind)}
    return paths | {name: paths[PREFIX + name] for name in catalog.names_of_creature_gestures()}
