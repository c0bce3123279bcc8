"""What a scene may say: lists with a line on each entry, and the JSON Schema of the whole."""

from collections.abc import Callable
from typing import Any, Literal, get_args

from stickstage.formats.model.kit.storage import BUILT_IN, installed_races
from stickstage.formats.scene.graphics.keys import own_keys
from stickstage.formats.scene.props import prop_types
from stickstage.formats.scene.schema import scene_schema
from stickstage.formats.sound import effects
from stickstage.formats.studio.bodies import BODY_PRESETS
from stickstage.formats.studio.names import POSE_PRESETS
from stickstage.library import catalog
from stickstage.protocol.client.ops import Description
from stickstage.protocol.columns import Mood
from stickstage.protocol.manifest import Offer
from stickstage.protocol.scene.graphics import BUILT_IN_FONTS
from stickstage.protocol.schemas import Schema

Kind = Literal[
    "actions",
    "gestures",
    "styles",
    "blows",
    "props",
    "sets",
    "themes",
    "fonts",
    "figures",
    "moods",
    "poses",
    "sounds",
    "events",
    "ops",
]
KINDS: tuple[Kind, ...] = get_args(Kind)

Ask = Callable[[str, type[Any]], Any]
"""Sends an op without arguments to a stage, and gives its result as that type."""


def listing(kind: Kind, ask: Ask) -> dict[str, str]:
    """Only the kinds that a plugin may add to are asked of the stage."""
    match kind:
        case "gestures":
            own = ask("describe", Description).actions
            return {
                name: own[name].about
                for name in sorted({*catalog.gesture_summaries(), *catalog.names_of_creature_gestures(), "handshake"})
            }
        case "actions":
            offers = ask("describe", Description).actions
            return {name: _with_arguments(offer) for name, offer in offers.items() if not is_plain_gesture(name)}
        case "events" | "ops":
            return {name: offer.about for name, offer in getattr(ask("describe", Description), kind).items()}
        case "styles" | "blows" | "themes":
            return catalog.summaries(kind)
        case "props":
            return {name: _about_prop(name) for name in catalog.names("props")}
        case "sets":
            return {name: prop_types.set_named(name).summary for name in catalog.names("sets")}
        case "figures":
            drawn: dict[str, str] = ask("figures", dict[str, str])
            drawn |= {
                race: f"A kit's figure, in 3D; {race}/02 has another face." for race in (BUILT_IN, *installed_races())
            }
            return drawn | {f"mannequin/{name}": "The studio's mannequin, in 3D." for name in BODY_PRESETS}
        case "fonts":
            return {name: f"{family}." for name, family in BUILT_IN_FONTS.items()}
        case "moods":
            return {mood.name.lower(): "For `feel`." for mood in Mood}
        case "poses":
            return dict.fromkeys(POSE_PRESETS, "For `pose`.")
        case "sounds":
            return {name: f"{effect.about}." for name, effect in effects.EFFECTS.items()}


def schema(ask: Ask) -> Schema:
    return scene_schema(ask("describe", Description).actions)


def is_plain_gesture(action: str) -> bool:
    """One that has no arguments but those that all have."""
    return action in {*catalog.gesture_summaries(), *catalog.names_of_creature_gestures()} and action != "sit"


def _with_arguments(offer: Offer) -> str:
    names = ", ".join(offer.schema.get("properties", ()))
    return f"{offer.about} ({names})" if names else offer.about


def _about_prop(name: str) -> str:
    kind = prop_types.prop_type(name)
    if own_keys(name) and name != "text":  # whose size follows from those
        return kind.summary
    return f"{kind.summary} {kind.size[0]:g} × {kind.size[1]:g} m."
