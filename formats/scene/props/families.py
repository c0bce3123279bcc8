"""Which props are in groups, and which are attached to something: the names, checked, and what is handed down."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from msgspec.structs import replace

from stickstage.formats.document.keys import lookup
from stickstage.formats.scene.graphics.ends import split_name
from stickstage.formats.scene.graphics.keys import FOLLOWERS
from stickstage.protocol import limits
from stickstage.protocol.errors import ErrorList, InputError, KeyPath, unknown
from stickstage.protocol.scene.actors import Actor
from stickstage.protocol.scene.props import GROUPS, Attachment, PropEntry

NOT_WITH_ATTACH = ("on", "screen", "loose", "held_by", "solid")
NOT_IN_A_LAYOUT = ("at", "on", "screen", "held_by")
NOT_OF_A_GROUP = ("loose", "solid")
NOT_WITH_A_SCREEN_GROUP = ("on", "screen")


@dataclass
class Families:
    """By name: the `members` of each group, the `group_of` each member, and the `attachments` of props."""

    members: dict[str, list[str]] = field(default_factory=dict)
    group_of: dict[str, str] = field(default_factory=dict)
    attachments: dict[str, Attachment] = field(default_factory=dict)
    generations: dict[str, int] = field(default_factory=dict)  # how many props each one follows, one through another

    def leader_of(self, name: str) -> str | None:
        """The prop or the actor that a prop follows."""
        return self.attachments[name].to if name in self.attachments else self.group_of.get(name)

    def leaders_first(self) -> list[str]:
        return sorted(self.generations, key=self.generations.__getitem__)


def group_kind(entry: PropEntry) -> str | None:
    """Which of GROUPS an entry is, if any."""
    return lookup(entry.type, GROUPS)


def is_follower(entry: PropEntry) -> bool:
    """Whether it is a connector or an angle, which goes by its ends and has no place of its own."""
    return lookup(entry.type, FOLLOWERS) is not None


def read_families(entries: Mapping[str, PropEntry], actors: Mapping[str, Actor]) -> Families:
    """Raises InputError with all that is wrong, such as an unknown name or a loop."""
    families, errors = Families(), ErrorList()
    for name, entry in entries.items():
        with errors.catching():
            _read_members(name, entries, families)
        with errors.catching():
            if entry.attach is not None:
                if entry.at is not None:
                    cause = "a prop that is attached cannot have `at`; shift it as in attach: {to: ann, offset: [0, 1]}"
                    raise InputError(cause, ("props", name, "at"))
                _refuse(entry, NOT_WITH_ATTACH, "a prop that is attached", ("props", name))
                families.attachments[name] = _attachment(entry.attach, entries, actors, ("props", name, "attach"))
    errors.raise_any()
    for name in entries:
        families.generations[name] = _generation(name, entries, families)
    return families


def inherited(entries: Mapping[str, PropEntry], families: Families) -> dict[str, PropEntry]:
    """The entries with what each takes from its leader: its screen and depth, and from a group some more."""
    completed = dict(entries)
    for name in families.leaders_first():
        entry, leader = entries[name], completed.get(families.leader_of(name) or "")
        if leader is None:
            continue
        if leader.screen:
            _refuse(entry, NOT_WITH_A_SCREEN_GROUP, "a member of a group that is on the screen", ("props", name))
        if not (entry.screen or is_follower(entry)):
            entry = replace(entry, screen=leader.screen, depth=leader.depth + entry.depth)
        if name in families.group_of:
            color, facing = entry.color or leader.color, entry.facing or leader.facing
            entry = replace(entry, hidden=entry.hidden or leader.hidden, color=color, facing=facing)
        completed[name] = entry
    return completed


def _read_members(name: str, entries: Mapping[str, PropEntry], families: Families) -> None:
    entry, path = entries[name], ("props", name)
    kind = group_kind(entry)
    if entry.members and not kind:
        raise InputError(
            f"a {entry.type} has no members; only these types have: {', '.join(GROUPS)}", (*path, "members")
        )
    if entry.gap is not None and kind in (None, "group"):
        raise InputError("only a row, a column or a grid has a gap", (*path, "gap"))
    if entry.columns and kind != "grid":
        raise InputError("only a grid has columns", (*path, "columns"))
    if not kind:
        return
    if not entry.members:
        raise InputError(f"say which props are in this {kind}, as in members: [first, second]", path)
    _refuse(entry, NOT_OF_A_GROUP, f"a {kind}", path)
    for index, written in enumerate(entry.members):
        place = (*path, "members", index)
        if (member := _known(written, entries)) is None:
            raise InputError(unknown("prop", written, entries), place)
        if member in families.group_of:
            raise InputError(f"{member} is already in {families.group_of[member]}", place)
        _refuse(entries[member], ("attach",), f"a member of {name}", ("props", member))
        _refuse(entries[member], NOT_IN_A_LAYOUT * (kind != "group"), f"a prop in a {kind}", ("props", member))
        families.group_of[member] = name
        families.members.setdefault(name, []).append(member)


def _attachment(
    written: str | Attachment, props: Mapping[str, PropEntry], actors: Mapping[str, Actor], path: KeyPath
) -> Attachment:
    """With the leader's exact name, and the joint or the part apart from it."""
    attachment = Attachment(written) if isinstance(written, str) else written
    leader = _known(attachment.to, props) or _known(attachment.to, actors)
    if leader is None and attachment.joint is None and (found := split_name(attachment.to, [*actors, *props])):
        return _attachment(replace(attachment, to=found[0], joint=found[1]), props, actors, path)
    if leader is None:
        raise InputError(unknown("actor or prop", attachment.to, [*actors, *props]), path)
    if leader in props and is_follower(props[leader]):
        raise InputError(f"{leader} only follows other things, so nothing can be attached to it", path)
    return replace(attachment, to=leader, joint=attachment.joint and attachment.joint.strip())


def _generation(name: str, entries: Mapping[str, PropEntry], families: Families) -> int:
    chain, group = [name], families.group_of.get(name)
    path = ("props", group, "members") if group else ("props", name, "attach")
    while (leader := families.leader_of(chain[-1])) is not None and leader in entries:
        if leader in chain:
            loop = " → ".join([*chain[chain.index(leader) :], leader])
            raise InputError(f"a prop cannot follow itself, as in this loop: {loop}", path)
        if len(chain) > limits.PROP_GENERATIONS:
            cause = f"groups and attached props are nested deeper than the limit of {limits.PROP_GENERATIONS}"
            raise InputError(cause, path)
        chain.append(leader)
    return len(chain) - 1


def _known(written: str, names: Mapping[str, object]) -> str | None:
    """The name itself, or else the only one that differs from it just in case."""
    if (name := written.strip()) in names:
        return name
    alike = [other for other in names if other.casefold() == name.casefold()]
    return alike[0] if len(alike) == 1 else None


def _refuse(entry: PropEntry, keys: tuple[str, ...], subject: str, path: KeyPath) -> None:
    for key in keys:
        if (value := getattr(entry, key)) is not None and value is not False:
            raise InputError(f"{subject} cannot have `{key}`", (*path, key))
