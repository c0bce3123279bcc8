"""All that a scene may say, for the page to build its forms from."""

import asyncio
from typing import Any

from stickstage.clients.python import vocabulary
from stickstage.clients.python.live.session import Session
from stickstage.formats.figure.lookup import natural_height
from stickstage.formats.scene.actions import arguments_of, cues_of
from stickstage.formats.scene.graphics import keys
from stickstage.formats.scene.props import prop_types
from stickstage.formats.scene.schema import scene_schema
from stickstage.library import catalog
from stickstage.protocol.client.ops import Description
from stickstage.protocol.client.recording import LAYERS
from stickstage.protocol.client.video_formats import VIDEO_FORMATS
from stickstage.protocol.scene.graphics import BUILT_IN_FONTS
from stickstage.protocol.scene.settings import SIZES


async def form_catalog(session: Session) -> dict[str, Any]:
    described = await session.request("describe", None, Description)
    figures = await session.request("figures", None, dict[str, str])
    return await asyncio.to_thread(_catalog, described, figures)


def _catalog(described: Description, figures: dict[str, str]) -> dict[str, Any]:
    def listed(kind: vocabulary.Kind) -> dict[str, str]:
        return vocabulary.listing(kind, lambda op, _: figures if op == "figures" else described)

    schema, families = scene_schema(described.actions), catalog.gesture_families()
    only_creatures = [name for name in catalog.names_of_creature_gestures() if name not in catalog.names("gestures")]
    families["For creatures"] = only_creatures
    family_of = {name: family for family, members in families.items() for name in members}
    kinds = {name: prop_types.prop_type(name) for name in catalog.names("props")}
    return {
        "actions": {
            name: {
                "about": offer.about,
                "schema": arguments_of(offer),
                "cues": cues_of(offer.schema),
                "family": family_of.get(name),
            }
            for name, offer in described.actions.items()
        },
        "families": list(families),
        "keys": {"scene": schema["properties"]}
        | {own: schema["$defs"][own]["properties"] for own in ("actor", "prop", "rule")},
        "props": {
            name: {
                "about": kind.summary,
                "size": kind.size,
                "lettered": kind.lettering is not None,
                **_keys_of(name),
                "svg": catalog.path_of("props", name).read_text("utf-8"),
            }
            for name, kind in kinds.items()
        },
        "creatures": {name: natural_height(name, {}) for name in catalog.names("creatures")},
        "picture": _keys_of(""),
        "fonts": BUILT_IN_FONTS,
        "sizes": SIZES,
        "layers": LAYERS,
        "videos": {name: {"title": video.title, "tag": video.html_tag} for name, video in VIDEO_FORMATS.items()},
        **{kind: listed(kind) for kind in ("events", "figures", "sets", "poses", "sounds", "styles", "themes")},
    }


def _keys_of(kind: str) -> dict[str, Any]:
    """For a type of prop: all its keys, those that are its `own`, any choice of `kind`, and what a new one has."""
    own, kinds, starter = keys.own_keys(kind), keys.KINDS.get(kind), keys.STARTERS.get(kind, {})
    return {"keys": keys.keys_for(kind), "own": own, "kinds": kinds, "starter": starter}
