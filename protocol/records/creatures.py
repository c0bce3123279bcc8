"""What services tell each other about creatures: the actors whose skeleton is not a person's.

Each column here is as wide as the largest creature on the stage needs, and so is empty on a stage of people.
"""

from msgspec import Struct

from stickstage.protocol.columns import PER_JOINT, Column
from stickstage.protocol.records.skeletons import ACTORS_SKELETONS, SKELETONS
from stickstage.protocol.records.solids import Vector
from stickstage.protocol.tables import CAST, Table
from stickstage.protocol.world import World

# Locomotion's: the pose that the gait gives, as the records of `kinematics.creature.pose`.
TRUNKS = Column("creature_trunks", (PER_JOINT,))
TURNS = Column("creature_turns", (PER_JOINT,))
PAWS = Column("creature_paws", (PER_JOINT,))
POSE = (TRUNKS, TURNS, PAWS)
# And what it remembers.
MOTORS = Column("creature_motors", (PER_JOINT,))
FEET = Column("creature_feet", (PER_JOINT,))

TRAILS = Column("creature_trails", (PER_JOINT,))  # the rig's: how each joint has been moving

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


def _creature_rows(world: World) -> list[int]:
    kinds = {name for name, skeleton in world.records(SKELETONS).items() if not skeleton.is_humanoid}
    skeletons = world.records(ACTORS_SKELETONS)
    return [row for row, name in enumerate(world.names) if skeletons.get(name) in kinds] if kinds else []
