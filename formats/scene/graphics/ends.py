"""Names such as sales.March and ann.left_knee, and where a prop that only follows such things starts."""

from collections.abc import Collection, Iterable, Mapping

from msgspec.structs import replace

from stickstage.formats.document.keys import fold, lookup
from stickstage.formats.graphics.props.parts import part_names
from stickstage.kinematics.body.joint_angles import arms_of
from stickstage.protocol.errors import ErrorList, InputError, KeyPath, unknown
from stickstage.protocol.records.skeletons import Skeleton
from stickstage.protocol.scene.actors import Actor
from stickstage.protocol.scene.graphics import PART_SEPARATOR, AngleGraphic, ConnectorGraphic, End
from stickstage.protocol.scene.props import Prop
from stickstage.protocol.scene.values import Point

LEAST_SIDE_M = 0.1
ACTORS_MIDDLE = 0.55  # of its height


def split_name(written: str, names: Collection[str]) -> tuple[str, str] | None:
    """One of the `names`, and whatever part of it follows. The longest name wins, so a prop may be called a.b."""
    owner, parts = written.strip(), list[str]()
    while True:
        alike = [owner] if owner in names else [name for name in names if name.casefold() == owner.strip().casefold()]
        if len(alike) == 1:
            return alike[0], PART_SEPARATOR.join(parts).strip()
        if PART_SEPARATOR not in owner:
            return None
        owner, _, part = owner.rpartition(PART_SEPARATOR)
        parts.insert(0, part)


def part_named(written: str, owner: str, parts: Collection[str], path: KeyPath = ()) -> str:
    """The one of a prop's `parts` that is meant, in any case or spacing. Raises InputError."""
    if written in parts:
        return written
    if not parts:
        raise InputError(f"{owner} has no parts; only a chart and a list have", path)
    alike = [part for part in parts if part.casefold() == written.casefold()]
    alike = alike or [part for part in parts if fold(part) == fold(written)]
    if len(alike) != 1:
        raise InputError(unknown(f"part of {owner}", written, parts), path)
    return alike[0]


def read_end(written: str | Point, names: Collection[str], path: KeyPath) -> End:
    """Its part or joint is as it was written."""
    if isinstance(written, tuple):
        return End(at=written)
    if (found := split_name(written, names)) is None:
        raise InputError(unknown("actor or prop", written, names), path)
    return End(*found)


def ends_of(prop: Prop) -> tuple[End, ...]:
    """What it follows, if it is a connector or an angle."""
    if isinstance(prop.graphic, ConnectorGraphic):
        return prop.graphic.start, prop.graphic.end
    return (prop.graphic.joint,) if isinstance(prop.graphic, AngleGraphic) else ()


def check_joints(name: str, prop: Prop, skeletons: Mapping[str, Skeleton]) -> None:
    """Raises InputError if the prop of that name follows a joint that its actor lacks. `skeletons` are by actor."""
    is_angle = isinstance(prop.graphic, AngleGraphic)
    for end, key in zip(ends_of(prop), ("joint",) if is_angle else ("from", "to"), strict=False):
        if not (end.part and (skeleton := skeletons.get(end.name))):
            continue
        if (joint := lookup(end.part, skeleton.joints)) is None:
            raise InputError(unknown("joint", end.part, skeleton.joints), ("props", name, key))
        if is_angle and arms_of(skeleton, joint) is None:
            raise InputError(f"no bone goes on from {joint}, so it has no angle", ("props", name, key))


def settled(props: Mapping[str, Prop], actors: Mapping[str, Actor], errors: ErrorList) -> dict[str, Prop]:
    """The props, once all are in their places: each follower between its ends, whose parts have their exact names."""
    followers = {name: prop for name, prop in props.items() if ends_of(prop)}
    for name, prop in followers.items():
        with errors.catching():
            followers[name] = _between_ends(_with_parts_named(name, prop, props), props, actors)
    return {**props, **followers}


def _with_parts_named(name: str, prop: Prop, props: Mapping[str, Prop]) -> Prop:
    def exact(end: End, key: str) -> End:
        if end.name not in props:
            return end
        path = ("props", name, key)
        if ends_of(props[end.name]):
            raise InputError(f"{end.name} only follows other things, so nothing can be joined to it", path)
        parts = part_names(props[end.name].graphic, None)
        return replace(end, part=end.part and part_named(end.part, end.name, parts, path))

    if not isinstance(own := prop.graphic, ConnectorGraphic):
        return prop
    return replace(prop, graphic=replace(own, start=exact(own.start, "from"), end=exact(own.end, "to")))


def _between_ends(prop: Prop, props: Mapping[str, Prop], actors: Mapping[str, Actor]) -> Prop:
    """A follower with the box and the depth that its ends span as the scene starts, for whoever goes to it."""
    places = list(_places(ends_of(prop), props, actors))
    if not (places and prop.graphic):
        return prop
    xs, ys, depths = zip(*places, strict=True)
    width, height = (max(max(own) - min(own), LEAST_SIDE_M) for own in (xs, ys))
    size = (width, height) if isinstance(prop.graphic, ConnectorGraphic) else prop.size
    middle = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2
    return replace(prop, at=middle, size=size, depth=min(depths), graphic=replace(prop.graphic, size=size))


def _places(
    ends: Iterable[End], props: Mapping[str, Prop], actors: Mapping[str, Actor]
) -> Iterable[tuple[float, float, float]]:
    for end in ends:
        if actor := actors.get(end.name):
            yield actor.x, (actor.y or 0.0) + ACTORS_MIDDLE * actor.height, actor.depth
        elif not end.name:
            yield *end.at, 0.0
        elif not (props[end.name].screen or props[end.name].held_by):
            yield *props[end.name].at, props[end.name].depth
