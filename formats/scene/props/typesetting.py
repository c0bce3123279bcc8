"""Styles words by where they are: in a group, in a layout on the screen, or at a side or a point of the screen."""

from collections.abc import Mapping

from msgspec.structs import replace

from stickstage.formats.document.keys import lookup
from stickstage.formats.scene.graphics.keys import HANDED_DOWN, OWN_KEYS
from stickstage.formats.scene.props import layouts, screen
from stickstage.formats.scene.props.families import Families, group_kind
from stickstage.kinematics.geometry import safe_area
from stickstage.protocol.scene.graphics import Align
from stickstage.protocol.scene.props import PropEntry

FONT_M, FONT_ON_SCREEN = 0.3, 0.07  # of a text in a layout that has no size; the second in the picture's shorter sides
PICTURE_ON_SCREEN = 0.3  # likewise: the width that is kept for a member that has no size, and does not wrap
NARROWEST_EM = 5.0  # a text is not wrapped in less. The whole layout shrinks instead.
GRID_COLUMNS_WIDE, GRID_COLUMNS_UPRIGHT = 3, 2  # that texts are wrapped for, in a grid that does not say


def typeset(entries: Mapping[str, PropEntry], families: Families, frame: tuple[int, int]) -> dict[str, PropEntry]:
    """The entries, in which members have their group's font, font size and alignment, unless they have their own."""
    (left, _), (right, _) = safe_area.of(frame).tolist()
    styled, rooms = dict(entries), dict[str, float]()
    for name in (name for name in families.leaders_first() if name in families.members):
        group, members = styled[name], families.members[name]
        styled |= {member: _in_style_of(group, styled[member]) for member in members}
        if not group.screen or group_kind(group) == "group":
            continue
        room = _room_for_each(
            group, [styled[own] for own in members], rooms.get(name, (right - left) / min(frame)), frame
        )
        for member in (own for own in members if _wraps(styled[own])):
            entry, rooms[member] = styled[member], room
            if not entry.members:
                styled[member] = replace(entry, width=max(room, NARROWEST_EM * (entry.font_size or FONT_ON_SCREEN)))
    return styled | {
        name: _as_label(own) for name, own in styled.items() if own.screen and name not in families.group_of
    }


def _as_label(entry: PropEntry) -> PropEntry:
    """A text on the screen that is not a title in the middle: only as large as its words, which keep to its side."""
    across = screen.SIDES[entry.screen][0] if isinstance(entry.screen, str) else None
    if across == 0 or not lookup(entry.type, ["text"]):
        return entry
    side: Align | None = None if across is None else "left" if across < 0 else "right"
    font_size = entry.font_size or (FONT_ON_SCREEN if entry.size is None else None)
    return replace(entry, font_size=font_size, align=entry.align or side)


def _keys_of(entry: PropEntry) -> tuple[str, ...]:
    return HANDED_DOWN if group_kind(entry) else OWN_KEYS.get(lookup(entry.type, OWN_KEYS) or "", ())


def _in_style_of(group: PropEntry, member: PropEntry) -> PropEntry:
    usual = {key: getattr(group, key) for key in HANDED_DOWN if key in _keys_of(member)}
    if member.size is not None:
        usual.pop("font_size", None)
    elif lookup(member.type, ["text"]) and group_kind(group) != "group":
        usual["font_size"] = group.font_size or (FONT_ON_SCREEN if group.screen else FONT_M)
    return replace(member, **{key: value for key, value in usual.items() if getattr(member, key) is None})


def _wraps(entry: PropEntry) -> bool:
    """Whether it takes whatever width it is given."""
    return entry.size is None and entry.width is None and (bool(entry.members) or "width" in _keys_of(entry))


def _room_for_each(group: PropEntry, members: list[PropEntry], room: float, frame: tuple[int, int]) -> float:
    """The width for each member that wraps, in a layout that has so much."""
    kind, gap = group_kind(group), layouts.WIDEST_GAP_ON_SCREEN if group.gap is None else group.gap
    if kind == "row":
        fixed = [own.width or own.size or PICTURE_ON_SCREEN for own in members if not _wraps(own)]
        taken = sum(size[0] if isinstance(size, tuple) else size for size in fixed) + gap * (len(members) - 1)
        return (room - taken) / max(len(members) - len(fixed), 1)
    usual = GRID_COLUMNS_WIDE if frame[0] > frame[1] else GRID_COLUMNS_UPRIGHT
    columns = 1 if kind == "column" else min(group.columns or usual, len(members))
    return (room - gap * (columns - 1)) / columns
