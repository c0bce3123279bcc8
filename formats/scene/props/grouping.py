"""Places a scene's props with their groups: sizes each group by its members, and puts followers by their leaders."""

from collections.abc import Callable, Mapping
from graphlib import CycleError, TopologicalSorter
from itertools import groupby

import numpy as np
from msgspec.structs import replace

from stickstage.formats.graphics.props.parts import part_names
from stickstage.formats.scene.graphics.ends import part_named
from stickstage.formats.scene.props import layouts
from stickstage.formats.scene.props.families import Families, group_kind, is_follower
from stickstage.formats.scene.props.placing import AWAY, Placing
from stickstage.formats.scene.props.resizing import resized, scale_for
from stickstage.protocol.codec import Floats
from stickstage.protocol.errors import InputError
from stickstage.protocol.scene.actors import Actor
from stickstage.protocol.scene.props import Prop, PropEntry
from stickstage.protocol.scene.values import Point

EYE_LEVEL_M, LOWEST_WORDS_M = 1.7, 0.3  # for the middle and the underside of a group of texts that has only an x

Arrange = Callable[[Mapping[str, Placing]], dict[str, Prop]]


class Grouping:
    """`entries` have inherited from their leaders. `arrange` places props, and `frame` is the picture's size."""

    def __init__(
        self, entries: Mapping[str, PropEntry], families: Families, arrange: Arrange, frame: tuple[int, int]
    ) -> None:
        self._entries, self._families, self._arrange, self._frame = entries, families, arrange, frame
        self._offsets: dict[str, Point] = {}  # of each member that has a place in its group, from that one's middle

    def place(self, given: Mapping[str, Placing], actors: Mapping[str, Actor]) -> dict[str, Prop]:
        """The props by name, each in its place and with what it follows."""
        families = self._families
        placings = {
            name: placing._replace(at=AWAY, on=None) if name in families.members or self._is_led(name) else placing
            for name, placing in given.items()
        }
        inmost_first = [name for name in reversed(families.leaders_first()) if name in families.members]
        for _, groups in groupby(inmost_first, families.generations.__getitem__):
            standing = self._arrange(placings)
            placings |= {name: self._measured(name, given[name], placings, standing) for name in groups}

        standing = self._arrange(placings)
        props = dict(standing)
        for name in self._supports_first(placings):
            if name in families.group_of:
                props[name] = self._as_member(name, props)
            elif name in families.attachments:
                props[name] = self._as_attached(name, props, actors)
            elif (under := placings[name].on) and props[under] is not standing[under]:
                props[name] = _kept_on(props[name], standing[under], props[under], placings[name].at)
        return props

    def _is_led(self, name: str) -> bool:
        """Whether its place comes from its leader alone, so that it needs no ground meanwhile."""
        group = self._families.group_of.get(name)
        return name in self._families.attachments or (group is not None and group_kind(self._entries[group]) != "group")

    def _measured(
        self, name: str, placing: Placing, placings: Mapping[str, Placing], standing: Mapping[str, Prop]
    ) -> Placing:
        """A group's placing, with the size that its members take up. It notes where each of them is within that."""
        entry, names = self._entries[name], tuple(self._families.members[name])
        placing = placing._replace(prop=replace(placing.prop, members=names, turns=False))
        members = {own: standing[own] for own in names if self._has_place_in(own, entry)}
        if not members:
            return placing._replace(at=AWAY, on=None)
        sizes = np.array([own.extent for own in members.values()])
        floats = all(placings[own].floats_m for own in members)
        middles = self._middles(entry, members, sizes, on_the_ground=not (floats or entry.screen))
        middle, size = layouts.box_around(middles, sizes)
        self._offsets |= {own: (x, y) for own, (x, y) in zip(members, (middles - middle).tolist(), strict=True)}

        (x, y), (width, height) = middle.tolist(), size.tolist()
        prop = replace(placing.prop, size=(width, height))
        prop = prop if entry.size is None else resized(prop, scale_for(entry.size, prop.size))
        placing = placing._replace(prop=prop, floats_m=floats * max(EYE_LEVEL_M - prop.size[1] / 2, LOWEST_WORDS_M))
        if self._is_led(name):
            return placing._replace(at=AWAY)
        stays_put = prop.kind == "group" and placing.at is None and placing.on is None
        return placing._replace(at=(x, y - height / 2)) if stays_put else placing

    def _has_place_in(self, member: str, group: PropEntry) -> bool:
        """Not so for one that is in a hand, on the screen by itself, a connector, or a group of only such."""
        entry, inner = self._entries[member], self._families.members.get(member)
        is_empty = inner is not None and not any(own in self._offsets for own in inner)
        return not (entry.held_by or is_empty or is_follower(entry)) and bool(entry.screen) == bool(group.screen)

    def _middles(self, group: PropEntry, members: Mapping[str, Prop], sizes: Floats, *, on_the_ground: bool) -> Floats:
        """Where a group's members are among each other."""
        kind = group_kind(group)
        if kind == "group" and group.screen:
            return np.array([_on_screen(self._entries[name].at, prop) for name, prop in members.items()])
        if kind == "group":
            return np.array([prop.at for prop in members.values()])
        gap = layouts.usual_gap(sizes, on_screen=bool(group.screen)) if group.gap is None else group.gap
        columns = {"row": len(members), "column": 1}.get(kind or "") or group.columns
        align = layouts.ALIGNMENTS[group.align or "center"], -float(on_the_ground)
        return layouts.in_cells(sizes, columns or layouts.best_columns(sizes, gap, self._frame), gap, align)

    def _supports_first(self, placings: Mapping[str, Placing]) -> list[str]:
        """The names, each after the prop that it follows or stands on."""
        supports = {name: self._families.leader_of(name) or placing.on for name, placing in placings.items()}
        order = TopologicalSorter({name: [own] if own and own in placings else [] for name, own in supports.items()})
        try:
            return list(order.static_order())
        except CycleError as error:
            name = next(name for name in error.args[1] if placings[name].on)
            raise InputError("it cannot stand on what follows it", (*placings[name].path, "on")) from None

    def _as_member(self, name: str, props: Mapping[str, Prop]) -> Prop:
        own, group = props[name], props[self._families.group_of[name]]
        (x, y), (across, up) = self._offsets.get(name, (0.0, 0.0)), group.scale
        prop = replace(resized(own, (own.scale[0] * across, own.scale[1] * up)), group=self._families.group_of[name])
        if name not in self._offsets:
            return prop
        prop = replace(prop, at=(group.at[0] + x * across, group.at[1] + y * up))
        if prop.solid and group.angle:
            raise InputError(f"{name} is solid, so its group cannot be tilted", ("props", prop.group or "", "angle"))
        grown = own.grows_upwards * own.size[1] * (1 - 1 / own.scale[1]) / 2  # which the rig adds again
        return prop if prop.loose or prop.solid else replace(prop, offset=(x, y - grown))

    def _as_attached(self, name: str, props: Mapping[str, Prop], actors: Mapping[str, Actor]) -> Prop:
        """Its `at` is only near where it will be, since nobody has been posed yet."""
        prop, attachment = props[name], self._families.attachments[name]
        if leader := props.get(attachment.to):
            (x, y), turns = leader.at, True
            if attachment.joint is not None:
                known, path = part_names(leader.graphic, None), ("props", name, "attach")
                attachment = replace(attachment, joint=part_named(attachment.joint, attachment.to, known, path))
        else:
            actor, is_read = actors[attachment.to], bool(prop.lettering or prop.graphic or prop.members)
            x, y, turns = actor.x, (actor.y or 0.0) + actor.height, bool(attachment.joint) and not is_read
        attachment = replace(attachment, turns=turns if attachment.turns is None else attachment.turns)
        at = x + attachment.offset[0], y + attachment.offset[1]
        return replace(prop, at=at, attachment=attachment, base=None)


def _on_screen(at: float | Point | None, prop: Prop) -> Point:
    """The middle of a member of a group that is on the screen. Without a point, it is level with the others."""
    return (at[0], at[1] + prop.size[1] / 2) if isinstance(at, tuple) else (at or 0.0, 0.0)


def _kept_on(prop: Prop, was: Prop, under: Prop, x: float | Point | None) -> Prop:
    """A prop that was put on another before that one was in its place, and which may have an `x` of its own."""
    (old_x, old_y), (new_x, new_y) = was.place(was.resting_place()), under.place(under.resting_place())
    return replace(prop, at=(prop.at[0] + (new_x - old_x) * (x is None), prop.at[1] + new_y - old_y))
