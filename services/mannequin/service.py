"""The mannequin on the bus: bodies in three dimensions for the actors who ask for one.

It loads nothing of its own, and asks for no ticks, while no actor has a body. `studio/service.py` has the ops.
"""

import re

from stickstage.formats.model.kit.storage import ASSET_SUFFIX, BUILT_IN, asset_name, may_be_a_body
from stickstage.protocol import columns as c
from stickstage.protocol.bus import Changes
from stickstage.protocol.manifest import Manifest, Match, Phase, claims
from stickstage.protocol.plugin import Service
from stickstage.protocol.records.bodies import PROPORTIONS, SKIN_POSES, SKINS, names_a_mannequin
from stickstage.protocol.records.effects import HIT_STOPS, STOPPED_SKINS
from stickstage.protocol.records.landmarks import LANDMARKS
from stickstage.protocol.records.platforms import PLATFORMS
from stickstage.protocol.tables import ASSETS, CAST, REEL, SPEECH, TERRAIN
from stickstage.protocol.world import World
from stickstage.services.mannequin.stage.memory import MEMORY

_BODY = (c.BODY, c.ROTATIONS, c.HAND_SHAPES, c.FACE, c.EXPRESSION, c.HEIGHT)
_FOR_KITS = (c.STATE, c.MOTION, c.POSED, c.ROOT, c.DEPTH, c.YAW, c.SEED, c.MOOD, c.MOOD_BEFORE, c.MOOD_STRENGTH)

_BUILT_IN_OR_WITH_A_SLASH = rf"^\s*{BUILT_IN}\s*$|^[^.]*/[^.]*$"  # a figure file in a folder has an extension
_A_KIT = f"{re.escape(ASSET_SUFFIX)}$"


class Mannequin(Service):
    """Gives each such actor a model when it arrives, and poses that after its body on every tick."""

    manifest = Manifest(
        name="mannequin",
        phase=Phase.DRESS,
        reads=(*_BODY, *_FOR_KITS),
        writes=claims(MEMORY),
        reads_tables=(CAST.name, TERRAIN.name, ASSETS.name, SPEECH.name, REEL.name),
        optional_tables=(HIT_STOPS.name, PLATFORMS.name),
        writes_tables=(PROPORTIONS.name, SKINS.name, SKIN_POSES.name, STOPPED_SKINS.name, LANDMARKS.name),
        on_demand=True,
        starts_on=(Match(CAST.name, "figure", _BUILT_IN_OR_WITH_A_SLASH), Match(ASSETS.name, pattern=_A_KIT)),
    )

    def prepare(self, world: World) -> Changes:
        if not (world.derived(_anyone_has_a_body, CAST, ASSETS) or world.records(SKINS)):
            return Changes(busy=False)
        from stickstage.services.mannequin.stage.dressing import dress

        return dress(world)

    def tick(self, world: World) -> Changes:
        if not world.records(SKINS):
            return Changes(busy=False)
        from stickstage.services.mannequin.stage.dressing import pose

        return pose(world)


def _anyone_has_a_body(world: World) -> bool:
    figures, assets = {actor.figure for actor in world.records(CAST).values()}, world.records(ASSETS)
    return any(names_a_mannequin(figure) or may_be_a_body(figure) or asset_name(figure) in assets for figure in figures)
