"""What the ragdoll and the rig tell each other about creatures that fall."""

from msgspec import Struct

from stickstage.protocol.codec import Floats
from stickstage.protocol.records.creatures import Roll
from stickstage.protocol.records.solids import Vector
from stickstage.protocol.tables import Table

GET_UP = "get_up"  # the name of the library's clip

# The rig's: a creature's hip, and then its row of ROTATIONS. The ragdoll needs neither for people.
LAST_POSE: Table[Roll] = Table("creature_last_pose", Roll)
BONE_RADII: Table[Floats] = Table("bone_radii", Floats)  # the rig's, by figure: of each bone of a creature, in heights


class Fallen(Struct, frozen=True, kw_only=True, eq=False):
    """A creature that is down, with its `rotations` as in that column.

    Once it is getting up, this is the pose that it lay in, and `risen_s` is how far it has got in the clip GET_UP.
    The last two are the ragdoll's own.
    """

    hip: Vector
    yaw: float
    rotations: Floats
    risen_s: float | None = None
    velocities: Floats
    tumble: Floats


FALLEN: Table[Fallen] = Table("fallen_creatures", Fallen)  # the ragdoll's, by actor
