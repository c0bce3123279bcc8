"""Which prop follows which, and which follow actors, as arrays."""

import math
from collections import defaultdict
from typing import NamedTuple

import numpy as np

from stickstage.formats.document.keys import lookup
from stickstage.formats.scene.graphics import ends
from stickstage.protocol.codec import Ints
from stickstage.protocol.columns import Packed, Part
from stickstage.protocol.errors import ErrorList, InputError, unknown
from stickstage.protocol.records.skeletons import HEAD, Skeleton
from stickstage.protocol.scene.props import Attachment, Prop
from stickstage.protocol.tables import PROPS
from stickstage.protocol.world import World


class Givens(Packed):
    """What the records of PROPS say, a row for each."""

    size = Part(2)  # as the scene gave it
    scale = Part(2)  # that its record has, and so its order's middle is for
    own_scale = Part(2)  # the part of that which is not its group's
    opacity = Part()
    angle = Part()
    facing = Part()
    mirrors = Part()  # 1 if it turns round with whatever it follows
    stands = Part()  # 1 if it grows from its underside, and 0 from its middle
    is_member = Part()
    follows = Part()  # 1 if it has an `offset` from its leader, until it is given an order
    offset = Part(2)
    deeper = Part()  # than its leader
    turns = Part()  # 1 if it goes round with its leader


class Generation(NamedTuple):
    """The `rows` of props whose leaders are props, and the row of each one's leader."""

    rows: Ints
    leaders: Ints


class Family(NamedTuple):
    """Each of the `generations` has its leaders in earlier ones, or in none. `worn` has what is on actors, by row."""

    givens: Givens
    generations: list[Generation]
    worn: dict[int, Attachment]
    on_parts: dict[int, Attachment]  # and this what is on a part of a chart or a list
    is_plain: bool  # no prop has a key that any of this is for


def family_of(world: World) -> Family:
    return world.derived(_read_family, PROPS)


def check_joints(world: World, skeletons: dict[str, Skeleton]) -> None:
    """Raises InputError for each prop that is attached to a joint that its actor lacks. `skeletons` are by actor."""
    errors, names = ErrorList(), list(world.records(PROPS))
    for row, attachment in family_of(world).worn.items():
        if (skeleton := skeletons.get(attachment.to)) and joint_named(attachment, skeleton) is None:
            cause = unknown("joint", attachment.joint or "", skeleton.joints)
            errors.add(InputError(cause, ("props", names[row], "attach")))
    for name, prop in world.records(PROPS).items():
        with errors.catching():
            ends.check_joints(name, prop, skeletons)
    errors.raise_any()


def joint_named(attachment: Attachment, skeleton: Skeleton) -> str | None:
    return lookup(attachment.joint or HEAD, skeleton.joints)


def _read_family(world: World) -> Family:
    props = world.records(PROPS)
    rows = {name: row for row, name in enumerate(props)}
    leaders = {name: leader for name, prop in props.items() if (leader := prop.leader) and leader in props}
    by_generation: dict[int, list[tuple[int, int]]] = defaultdict(list)
    for name, leader in leaders.items():
        number, elder = 0, leader
        while elder in leaders:
            number, elder = number + 1, leaders[elder]
        by_generation[number].append((rows[name], rows[leader]))
    generations = [Generation(*np.array(pairs, np.intp).T) for _, pairs in sorted(by_generation.items())]
    worn = {rows[name]: own.attachment for name, own in props.items() if own.attachment and name not in leaders}
    givens = np.array(
        [_givens(prop, props[leaders[name]] if name in leaders else None) for name, prop in props.items()]
    )
    is_plain = not (generations or worn or any(prop.angle or prop.opacity < 1 for prop in props.values()))
    on_parts = {rows[name]: own for name in leaders if (own := props[name].attachment) and own.joint}
    return Family(Givens(givens.reshape(len(props), Givens.width)), generations, worn, on_parts, is_plain)


def _givens(prop: Prop, leader: Prop | None) -> tuple[float, ...]:
    """Its row of Givens."""
    (width, height), (across, up), attachment = prop.size, prop.scale, prop.attachment
    inherited = leader.scale if leader and prop.group else (1.0, 1.0)
    offset = attachment.offset if attachment else prop.offset
    return (
        *(width / across, height / up, across, up, across / inherited[0], up / inherited[1]),
        *(prop.opacity, math.radians(prop.angle), prop.facing, prop.turns, prop.grows_upwards),
        *(prop.group is not None, offset is not None, *(offset or (0.0, 0.0))),
        prop.depth - (leader.depth if leader else 0.0),
        bool(attachment.turns) if attachment else True,
    )
