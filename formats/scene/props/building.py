"""From the entries of a scene's props to props with a size and a place."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import partial
from itertools import compress
from typing import Any

from stickstage.formats.document.keys import lookup
from stickstage.formats.picture.reading import uploaded_picture
from stickstage.formats.scene.graphics import ends
from stickstage.formats.scene.graphics.foresight import Foresight
from stickstage.formats.scene.graphics.keys import KINDS, OWN_KEYS, check_keys, has_own_keys
from stickstage.formats.scene.props.families import inherited, read_families
from stickstage.formats.scene.props.grips import grip_in, hold_of
from stickstage.formats.scene.props.grouping import Grouping
from stickstage.formats.scene.props.moving_parts import doorway, moving_parts, open_at_first
from stickstage.formats.scene.props.placing import AWAY, Placing, arrange
from stickstage.formats.scene.props.prop_types import PropType, drawing, footprint_in, prop_type
from stickstage.formats.scene.props.provisions import provision_in
from stickstage.formats.scene.props.rideables import first_riders, rideable, size_for
from stickstage.formats.scene.props.typesetting import typeset
from stickstage.kinematics.geometry.blocks import unburied
from stickstage.kinematics.terrain import boxes_of
from stickstage.library import catalog
from stickstage.protocol import limits
from stickstage.protocol.columns import Facing
from stickstage.protocol.errors import ErrorList, InputError, KeyPath, unknown
from stickstage.protocol.scene.actors import Actor
from stickstage.protocol.scene.graphics import Change, ChartGraphic, Graphic
from stickstage.protocol.scene.props import Prop, PropEntry, PropKeys
from stickstage.protocol.scene.script import Beat
from stickstage.protocol.scene.settings import Settings
from stickstage.protocol.scene.terrain import Solid
from stickstage.protocol.scene.values import keys_of

EXCLUSIVE = (
    ("screen", "loose"),
    ("screen", "held_by"),
    ("screen", "solid"),
    ("solid", "held_by"),
    ("solid", "hidden"),
    ("held_by", "on"),
    ("screen", "depth"),
    ("solid", "angle"),
)
PICTURE_M = 1.0  # the longer side of a user's own
PICTURE_KG = 2.0
TITLE_ABOVE_GROUND_M = 2.3
GRAPHIC_MIDDLE_M, GRAPHIC_CLEAR_M = 1.6, 0.25  # above the ground: its middle, unless its underside would be too low
SCREEN_TITLE, SCREEN_PICTURE = (0.86, 0.15), 0.3  # in shorter sides of the picture

HANDS = 2
STAND_IN = PropEntry(type="box")  # for one that has an error, so that what names it has none


def make_props(
    entries: Mapping[str, PropEntry],
    solids: list[Solid],
    actors: Mapping[str, Actor],
    assets: Mapping[str, bytes],
    errors: ErrorList,
    beats: Sequence[Beat],
    settings: Settings,
) -> dict[str, Prop]:
    """The props by name, each in its place. `assets` has the pictures that they may name.

    One that is ridden in the `beats` is sized for its rider, unless it has a size, and a graphic has room for
    what they give it.
    """
    written, families, foresight = entries, read_families(entries, actors), Foresight(beats)
    entries = typeset(inherited(entries, families), families, settings.size)
    riders = first_riders(beats, actors)
    placings: dict[str, Placing] = {}
    hands_in_use: Counter[str] = Counter()
    in_hand: dict[tuple[str, str], str] = {}
    for name, entry in entries.items():
        path = ("props", name)
        try:
            check_keys(written[name], _built_in(entry.type, assets), assets, path)
            graphic = _graphic(name, entries, actors, settings, assets, foresight)
            prop = _prop(entry, assets, path, riders.get(name.casefold()), graphic)
            if prop.held_by is not None:
                if prop.held_by not in actors:
                    raise InputError(unknown("actor", prop.held_by, actors), (*path, "held_by"))
                hands_in_use[prop.held_by] += HANDS if prop.carry == "hugged" else 1
                if hands_in_use[prop.held_by] > HANDS:
                    raise InputError(f"{prop.held_by} has no hand to spare", (*path, "held_by"))
                if prop.hand and (other := in_hand.setdefault((prop.held_by, prop.hand), name)) != name:
                    raise InputError(f"{prop.held_by}'s {prop.hand} hand already holds {other}", (*path, "hand"))
        except InputError as error:
            errors.add(error)
            placings[name] = Placing(_prop(STAND_IN, {}, path), AWAY, None, None, path)
            continue
        at = AWAY if prop.held_by or prop.screen or ends.ends_of(prop) else entry.at
        facing = Facing[entry.facing.upper()] if entry.facing else None
        placings[name] = Placing(prop, at, entry.on and entry.on.strip(), facing, path, _floats_m(prop))
    if families.members or families.attachments:
        grouping = Grouping(entries, families, partial(arrange, solids=solids, actors=actors), settings.size)
        return ends.settled(grouping.place(placings, actors), actors, errors)
    return ends.settled(arrange(placings, solids, actors), actors, errors)


def block_of(prop: Prop) -> Solid:
    """What stands in the terrain for a solid prop. It goes up to the top or the seat."""
    (x, y), (width, height), top = prop.at, prop.size, prop.place(prop.resting_place())[1]
    return Solid([(x - width / 2, top), (x + width / 2, top)], y - height / 2, is_prop=True, depth=prop.depth)


def chart_blocks(prop: Prop, change: Change | None, tick: float, assets: Mapping[str, bytes]) -> dict[str, Solid]:
    """What stands in the terrain for a solid chart at a tick, by keys that last while its data changes."""
    from stickstage.formats.graphics.charts.drawings import solid_boxes  # which loads the fonts

    assert isinstance(prop.graphic, ChartGraphic)
    x, y = prop.at
    return {
        key: Solid([(x + left, y + top), (x + right, y + top)], y + bottom, is_prop=True, depth=prop.depth)
        for key, (left, bottom, right, top) in solid_boxes(prop.graphic, change, tick, assets).items()
    }


def solids_of(props: Mapping[str, Prop], assets: Mapping[str, bytes]) -> list[Solid]:
    """The blocks of those that are solid, but for any that is buried in others."""
    blocks: list[Solid] = []
    for prop in (prop for prop in props.values() if prop.solid):
        is_chart = isinstance(prop.graphic, ChartGraphic)
        blocks += chart_blocks(prop, None, 0, assets).values() if is_chart else [block_of(prop)]
    return list(compress(blocks, unburied(boxes_of(blocks))))


def _built_in(name: str, assets: Mapping[str, bytes]) -> str:
    """The built-in type that an entry names. It is empty for a picture of the user's own, which wins over any."""
    return "" if name in assets else lookup(name, catalog.names("props")) or ""


def _graphic(
    name: str,
    entries: Mapping[str, PropEntry],
    actors: Mapping[str, Actor],
    settings: Settings,
    assets: Mapping[str, bytes],
    foresight: Foresight,
) -> Graphic | None:
    """The record of a prop that is drawn from its data. A text with no style at all is drawn as a sign's is."""
    entry, kind = entries[name], _built_in(entries[name].type, assets)
    if kind not in OWN_KEYS or (kind == "text" and not (settings.theme.font or has_own_keys(entry))):
        return None
    from stickstage.formats.scene.graphics import reading, source  # which load the fonts

    title_size = _size(entry, "text", prop_type("text"), ("props", name, "size"))
    return reading.read_graphic(kind, source.Source(name, entries, actors, settings, assets, foresight, title_size))


def _floats_m(prop: Prop) -> float:
    """How far above the ground it is put, if it is given only an x."""
    if prop.kind == "text":
        return TITLE_ABOVE_GROUND_M
    if prop.graphic is None or prop.solid:
        return 0.0
    return max(GRAPHIC_MIDDLE_M - prop.size[1] / 2, GRAPHIC_CLEAR_M)


def _prop(
    entry: PropEntry,
    assets: Mapping[str, bytes],
    path: KeyPath,
    rider_height: float | None = None,
    graphic: Graphic | None = None,
) -> Prop:
    """The prop that an entry describes, not yet in its place."""
    kind, usual = _type(entry.type, assets, (*path, "type"))
    width, height = graphic.size if graphic else _size(entry, kind, usual, (*path, "size"))
    picture = uploaded_picture(kind, assets, path) if kind in assets else drawing("props", kind)
    try:
        if rider_height and entry.size is None:
            width, height = size_for(picture, (width, height), rider_height)
        parts, gap = moving_parts(picture, (width, height)), doorway(picture, (width, height))
        for_riders = rideable(picture, (width, height))
    except InputError as error:
        raise InputError(f"{kind}: {error}", (*path, "type")) from None
    if entry.text.strip() and not usual.lettering:
        lettered = ", ".join(name for name in catalog.names("props") if prop_type(name).lettering)
        raise InputError(f"a {kind} has no room for text; these have: {lettered}", (*path, "text"))
    if kind == "text" and not entry.text.strip():
        raise InputError('say what it reads, as in text: "Monday"', path)
    for one, other in EXCLUSIVE:
        if getattr(entry, one) and getattr(entry, other):
            raise InputError(f"a prop cannot have both {one} and {other}", (*path, other))
    left, bottom, right, top = usual.lettering or (0, 0, 0, 0)
    if math.hypot(*entry.velocity) > limits.PUSH_M_S:
        raise InputError(f"this is over the limit of {limits.PUSH_M_S:g} m/s", (*path, "velocity"))
    if any(entry.velocity) and not entry.loose:
        raise InputError("only a loose prop moves; add `loose: true`", (*path, "velocity"))
    if entry.hand and not entry.held_by:
        raise InputError("say whose hand, as in held_by: ann", (*path, "hand"))
    try:
        hold = hold_of(entry, usual.grip, (width, height))
    except InputError as error:
        raise InputError(str(error), (*path, "second_grip")) from None
    keys: dict[str, Any] = keys_of(entry, PropKeys)
    keys |= {"open": open_at_first(entry.open, parts, kind, (*path, "open"))}
    keys |= {
        "color": entry.color or usual.color,
        "text": entry.text.strip(),
        "held_by": entry.held_by and entry.held_by.strip(),
        "solid": entry.solid and not (entry.loose or usual.rungs),
    }
    return Prop(
        **keys,
        kind=kind,
        graphic=graphic,
        parts=parts,
        doorway=gap,
        rideable=for_riders,
        at=(0.0, 0.0),
        size=(width, height),
        round=usual.shape == "round",
        grip=hold.grip,
        span=hold.span,
        handle=hold.handle,
        carry=hold.carry,
        seat=usual.seat and (usual.seat[0] * width, usual.seat[1] * height),
        bar=usual.bar and (usual.bar[0] * width, usual.bar[1] * height),
        rungs=usual.rungs and max(round(usual.rungs * height / usual.size[1]), 1),
        top=usual.top and (usual.top[0] * width, usual.top[1] * width, usual.top[2] * height),
        turns=not usual.lettering and (kind not in assets or hold.carry == "wielded" or bool(for_riders)),
        lettering=usual.lettering and (left * width, bottom * height, right * width, top * height),
        base=_base(entry, usual, width, height),
        mass=entry.mass or usual.mass * (width / usual.size[0]) * (height / usual.size[1]),
    )


def _base(entry: PropEntry, usual: PropType, width: float, height: float) -> tuple[float, float, float] | None:
    """The floor that it takes up. One that is only stretched, such as a long table, is no deeper for that."""
    left, right, depth = usual.footprint or (-0.5, 0.5, 0.0)
    depth *= min(width, usual.size[0] * height / usual.size[1])
    depth = depth if entry.footprint is None else entry.footprint
    return (left * width, right * width, depth) if depth and not entry.screen else None


def _type(name: str, assets: Mapping[str, bytes], path: KeyPath) -> tuple[str, PropType]:
    if name in assets or "." in name:
        picture = uploaded_picture(name, assets, path)
        (width, height), scale = picture.size, PICTURE_M / max(picture.size)
        left, upper, across, down = [float(number) for number in picture.view_box.split()] or (0, 0, width, height)
        try:
            footprint = footprint_in(picture.attributes.get("data-footprint", ""), left, across)
            provision_in(picture)
            grip = grip_in(picture.attributes, (left, upper, across, down))
        except InputError as error:
            raise InputError(f"{name}: {error}", path) from None
        size = (width * scale, height * scale)
        return name, PropType(size=size, mass=PICTURE_KG, grip=grip, footprint=footprint)
    kind = lookup(name, catalog.names("props"))
    if kind is None:
        for general, kinds in KINDS.items():
            if own := lookup(name, kinds):
                raise InputError(f"that is a kind of {general}; write type: {general}, kind: {own}", path)
        raise InputError(unknown("prop", name, catalog.names("props")), path)
    return kind, prop_type(kind)


def _size(entry: PropEntry, kind: str, usual: PropType, path: KeyPath) -> tuple[float, float]:
    """The width and the height. An entry's one number is the longer side."""
    if not isinstance(entry.size, tuple):
        shape = SCREEN_TITLE if entry.screen and kind == "text" else usual.size
        longest = max(shape)
        unasked = SCREEN_PICTURE if entry.screen and shape is usual.size else longest
        width, height = (side / longest * (entry.size or unasked) for side in shape)
        return (usual.size[0] if usual.rungs and not entry.screen else width), height
    if usual.shape == "round" and entry.size[0] != entry.size[1]:
        raise InputError(f"a {kind}'s size is one number, its diameter", path)
    return entry.size
