"""What the rig remembers of a change of clip, while the pose catches up with it."""

from msgspec import Struct

from stickstage.protocol.codec import Floats
from stickstage.protocol.tables import Table


class Fade(Struct, frozen=True, eq=False):
    """At the tick at which it `began`, the old channels were `offset` from the new, and parting from them at `rate`.

    That difference dies away over so many `seconds`.
    """

    began: int
    seconds: float
    offset: Floats
    rate: Floats


FADES: Table[Fade] = Table("clip_fades", Fade)  # by actor
