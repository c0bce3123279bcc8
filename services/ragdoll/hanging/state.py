"""What is kept between ticks of one who hangs from a ledge."""

from stickstage.kinematics.compiling.records import Record
from stickstage.kinematics.solver.build import Offset


class Hang(Record):
    corner: Offset  # on the stage
    way: float  # that it faces
    wall_bottom: float  # from the corner
    speed: float  # at which it catches the ledge
    seconds: float  # since it began to reach
    hip: Offset  # as it swings
    velocity: Offset
    legs: float  # the angle by which they have swung forward
    legs_rate: float
    numb_until: int  # the tick before which it catches nothing, having lost its grip


HANG = Hang.column("hang")
