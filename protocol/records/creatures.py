"""What services tell each other about creatures: the actors whose skeleton is not a person's.

What is large is kept in a `Roll`, which has no rows for people. So a dog in a crowd costs no more than a dog alone.
"""

from collections.abc import Container

import numpy as np
from msgspec import Struct

from stickstage.protocol.bus import Records
from stickstage.protocol.codec import Floats
from stickstage.protocol.columns import PER_JOINT, Column
from stickstage.protocol.records.skeletons import ACTORS_SKELETONS, SKELETONS
from stickstage.protocol.records.solids import Vector
from stickstage.protocol.tables import CAST, ONLY, Table
from stickstage.protocol.world import World


class Roll(Struct, frozen=True, eq=False):
    """A row of `numbers` for each of the creatures with those `names`. It is the only record of its table."""

    names: list[str]
    numbers: Floats

    def without(self, actors: Container[str]) -> "Roll":
        slots = [slot for slot, name in enumerate(self.names) if name not in actors]
        return Roll([self.names[slot] for slot in slots], self.numbers[slots])


# Locomotion's: the pose that the gait gives, as the records of `kinematics.creature.pose`.
TRUNKS = Column("creature_trunks", (PER_JOINT,))  # it has no width on a stage of people
TURNS: Table[Roll] = Table("creature_turns", Roll)
PAWS: Table[Roll] = Table("creature_paws", Roll)
# And what it remembers.
MOTORS: Table[Roll] = Table("creature_motors", Roll)
FEET: Table[Roll] = Table("creature_feet", Roll)

TRAILS: Table[Roll] = Table("creature_trails", Roll)  # the rig's: how each joint has been moving

TABLES = (CAST, SKELETONS, ACTORS_SKELETONS)  # all that says who is a creature, and how it is built


class Flight(Struct, frozen=True, kw_only=True):
    """Has a creature with wings fly to a place, land there, and stay. It is SETTLED once it has landed.

    `to` is where its soles are to be, as the stage's x, y and z. If it lands `on` an actor, `to` is instead so many
    metres (left, up, ahead) from that one's `joint`, and it goes along. Unless it `perches`, the place is on the
    ground, and it stands there as ever. `yaw` is the way that it faces there: None is the way that it came, or the
    bearer's. One who `hovers` does not land, and is SETTLED once it is there.

    The record may be changed at any time. Without one, a creature that is aloft or perched flies down to the ground.
    """

    to: Vector
    m_s: float
    perches: bool = False
    hovers: bool = False
    on: str = ""
    joint: str = ""
    yaw: float | None = None


FLIGHTS: Table[Flight] = Table("flights", Flight)  # the action runner's, by actor


class Roost(Struct, frozen=True):
    """The place `on` an actor that a flier is to land at: where it is, how far it has just moved, and its yaw."""

    on: str
    at: Vector
    step: Vector
    yaw: float


ROOSTS: Table[Roost] = Table("roosts", Roost)  # the rig's, by flier


def creature_rows(world: World) -> list[int]:
    """The rows of the creatures, in order. The service must read `TABLES`."""
    return world.derived(_creature_rows, *TABLES)


def unrolled(world: World, table: Table[Roll], width: int) -> Floats:
    """A copy of a roll's numbers with so many in a row, for the creatures who are now on the stage. New ones are 0."""
    roll, names = world.records(table).get(ONLY), world.derived(_creature_names, *TABLES)
    if roll and roll.names == names and roll.numbers.shape[1] == width:
        return roll.numbers.copy()
    numbers = np.zeros((len(names), width))
    if roll:
        slots, shared = {name: slot for slot, name in enumerate(roll.names)}, min(width, roll.numbers.shape[1])
        known = [slot for slot, name in enumerate(names) if name in slots]
        numbers[known, :shared] = roll.numbers[[slots[names[slot]] for slot in known], :shared]
    return numbers


def rolled(world: World, table: Table[Roll], numbers: Floats) -> Records:
    """The change that makes those a table's roll. They have a row for each creature."""
    return {table.name: {ONLY: Roll(world.derived(_creature_names, *TABLES), numbers)}}


def _creature_names(world: World) -> list[str]:
    return [world.names[row] for row in creature_rows(world)]


def _creature_rows(world: World) -> list[int]:
    kinds = {name for name, skeleton in world.records(SKELETONS).items() if not skeleton.is_humanoid}
    skeletons = world.records(ACTORS_SKELETONS)
    return [row for row, name in enumerate(world.names) if skeletons.get(name) in kinds] if kinds else []
