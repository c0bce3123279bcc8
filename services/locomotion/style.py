"""A style as compiled code reads it. `protocol.records.styles` says what each number means. Angles are in radians."""

from stickstage.kinematics.compiling.records import Pair, Record


class TrunkStyle(Record):
    crouch: float
    lean: float
    curl: float
    tilt: float
    head: float
    head_tilt: float
    head_turn: float
    glance: float
    sway: float
    hip_turn: float
    hip_drop: float
    chest_turn: float


class ArmStyle(Record):
    forward: float
    out: float
    elbow: float
    elbow_out: float
    wrist: float
    swing: float
    elbow_swing: float
    wrist_swing: float
    lag: float


class LegStyle(Record):
    step: float
    time: float
    support: float
    push_off: float
    lift: float
    knee: float
    reach: float
    swing_out: float
    point: float
    track: float
    toe_out: float
    strike: float
    sink: float
    linger: float
    heel: float
    dip: float
    hop: float
    lean: float
    tilt: float
    nod: float


class Bearing(Record):
    """The part of a style that the upper body follows from tick to tick."""

    takes_over: float  # from 0 to 1: how far it takes the place of the figure's own pose
    body: TrunkStyle
    arms: Pair[ArmStyle]


class Stepping(Record):
    """The part that each step is planned by."""

    backward: bool
    only_walks: bool
    legs: Pair[LegStyle]


class Style(Record):
    stepping: Stepping
    bearing: Bearing


class StyleRow(Record):
    moving: Style
    standing: Bearing
