"""The creatures on a stage. A kernel loops over `members`, and finds each one's state in the row or slot it names."""

from typing import NamedTuple

import numpy as np

from stickstage.kinematics.body.layout import Layout
from stickstage.kinematics.compiling.records import Many, Record, blanks
from stickstage.kinematics.creature.physique import Physique, measure
from stickstage.kinematics.creature.sizes import Size
from stickstage.protocol import columns as c
from stickstage.protocol.codec import Floats, Ints
from stickstage.protocol.records.creatures import TABLES, creature_rows
from stickstage.protocol.records.skeletons import ACTORS_SKELETONS, SKELETONS
from stickstage.protocol.world import World


class Member(Record):
    row: int  # among all the actors
    slot: int  # among the creatures
    kind: int  # which of the physiques is its own
    height: float
    seed: float
    size: Size  # in metres
    highest_step: float


class Members(NamedTuple):
    """What threads share out."""

    members: Many[Member]


class Herd(NamedTuple):
    """`physiques` and `layouts` have one for each kind of skeleton. `rows` and `members` have one for each creature.

    `slots` has a row for every actor, with that of a creature's member.
    """

    rows: Ints
    slots: Floats
    members: Many[Member]
    physiques: Many[Physique]
    layouts: list[Layout]
    most_joints: int
    most_legs: int


def herd_of(world: World) -> Herd:
    """For a stage that has `creature_rows`. The service must read HEIGHT and SEED too."""
    return world.derived(_gather, *TABLES)


def enrol(member: Member, physique: Physique, height: float) -> None:
    """Fills in the measures of a member who is so tall."""
    member.height, member.size = height, Size(*(height * own for own in physique.size))
    member.highest_step = member.size.highest_step


def _gather(world: World) -> Herd:
    own, kinds = np.array(creature_rows(world), np.intp), dict[str, int]()
    names = [world.records(ACTORS_SKELETONS)[world.names[row]] for row in own.tolist()]
    of_members = [kinds.setdefault(name, len(kinds)) for name in names]
    layouts, physiques = [Layout(world.records(SKELETONS)[name]) for name in kinds], blanks(Physique, len(kinds))
    for kind, layout in enumerate(layouts):
        measure(physiques[kind], layout)
    members, slots = blanks(Member, len(own)), np.zeros((len(world), 1))
    for index, (row, kind) in enumerate(zip(own.tolist(), of_members, strict=True)):
        enrol(members[index], physiques[kind], float(world[c.HEIGHT][row]))
        members[index].row, members[index].kind, members[index].seed = row, kind, world[c.SEED][row]
        members[index].slot = slots[row] = index
    most_joints, most_legs = max(len(each.rows) for each in layouts), max(len(each.soles) for each in layouts)
    return Herd(own, slots, members, physiques, layouts, most_joints, max(most_legs, 1))
