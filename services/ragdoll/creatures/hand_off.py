"""How a creature's fall begins: its segments' velocities, and the way that it will keel over."""

import math

import numpy as np

from stickstage.kinematics.geometry import space
from stickstage.kinematics.geometry.plane import quarter_turn
from stickstage.kinematics.geometry.space import X, Z, cross
from stickstage.kinematics.skeleton import Joint
from stickstage.kinematics.solver.rotations import Quat
from stickstage.kinematics.solver.vectors import Vec3
from stickstage.protocol.codec import Floats
from stickstage.services.ragdoll.creatures import tuning
from stickstage.services.ragdoll.creatures.anatomy import Anatomy
from stickstage.services.ragdoll.creatures.records import Keel

SHORTEST_SEEN = (
    0.5  # of its length: a bone that looks shorter than this points at the viewer, and seems to turn too fast
)
FACES_THE_VIEWER = 0.05  # the part of its long axis along x, below which a push says which way it turns


def plan_keel(keel: Keel, anatomy: Anatomy, trunk: Floats, yaw: float, push_x: float) -> None:
    """Fills in a blank Keel, for a trunk that has that quaternion. It turns side-on, and its belly to the viewer."""
    rotation, along = space.rotation_of(trunk), anatomy.long_axis
    x, _, z = rotation @ along
    way = math.copysign(1.0, x if abs(x) > FACES_THE_VIEWER else push_x)
    has_heading = math.hypot(x, z) > tuning.LEVEL_FROM
    yaw_turn = math.remainder(way * math.pi / 2 - math.atan2(x, z), math.tau) * has_heading
    shown_now = Z @ space.about_y(yaw_turn) @ rotation
    side = math.copysign(1.0, shown_now[0])
    shown = side * X * math.cos(anatomy.roll) - cross(along, X) * math.sin(anatomy.roll)

    keel.seconds, keel.entry, keel.entry_yaw, keel.yaw_turn = anatomy.keeling_s, Quat(*trunk), yaw, yaw_turn
    keel.long_axis, keel.roll = Vec3(*along), -space.angle_about(along, shown_now, shown)
    keel.shown, keel.side = Vec3(*shown), int(side < 0)


def first_velocities(anatomy: Anatomy, positions: Floats, seen: Floats) -> Floats:
    """Each segment's velocity and spin. `seen` is the actor's JOINT_VELOCITY, which has only some of its joints.

    Any other goes with the trunk, and with those of its chain that are known.
    """
    layout, points = anatomy.layout, positions[:, :2]
    spine = points[layout.spine[-1]] - points[0]
    spin = _spins(spine, seen[Joint.NECK] - seen[Joint.HIP], anatomy.length)
    velocities = seen[Joint.HIP] + quarter_turn(points - points[0]) * spin
    unexplained = {row: own - velocities[row] for row, own in zip(layout.side_view, seen, strict=True)}
    extra = np.zeros_like(velocities)
    for chain in layout.skeleton.chains.values():
        base, *rows = (layout.rows[name] for name in chain.joints)
        known = [(link, unexplained[row]) for link, row in enumerate(rows, 1) if row in unexplained]
        links, values = zip((0, extra[base]), *known, strict=True)
        extra[rows] = np.column_stack([np.interp(range(1, len(rows) + 1), links, own) for own in np.transpose(values)])
    velocities += extra

    ends, starts = anatomy.leads, layout.parents[anatomy.leads]
    spins = _spins(
        points[ends] - points[starts], velocities[ends] - velocities[starts], space.norm(anatomy.offsets[ends])
    )
    return np.column_stack([anatomy.middles(velocities), spins])


def tipped(anatomy: Anatomy, positions: Floats, push_x: float, *, trips: bool) -> Floats:
    """What is added to those velocities for it to tip over. A shove meets the body while the feet are still down."""
    spin = -float(
        np.clip(tuning.TIPPING * push_x / anatomy.length, -tuning.FASTEST_TIP_RAD_S, tuning.FASTEST_TIP_RAD_S)
    )
    forward = -math.copysign(1.0, positions[anatomy.layout.neck[-1], 0] - positions[0, 0])
    spin += forward * (
        tuning.TRIPPING_RAD_S * trips + tuning.COLLAPSING_RAD_S * (not anatomy.layout.soles and not push_x)
    )
    middles = anatomy.middles(positions)
    return np.column_stack([quarter_turn(middles - anatomy.mean(middles)) * spin, np.full(len(middles), spin)])


def _spins(bones: Floats, sweeps: Floats, lengths: Floats | float) -> Floats:
    """Of bones that look like that, and whose ends part at those velocities."""
    seen = np.maximum(np.vecdot(bones, bones), np.square(SHORTEST_SEEN * lengths))
    return np.array(np.vecdot(quarter_turn(bones), sweeps) / seen)
