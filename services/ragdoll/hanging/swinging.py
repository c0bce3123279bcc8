"""The hip hangs from the hands as a weight on a spring, and bumps off the wall. The legs swing from it in turn."""

import math

from stickstage.kinematics.geometry.arcs import GRAVITY_M_S2
from stickstage.kinematics.solver.build import Build, Offset
from stickstage.services.ragdoll.hanging import tuning
from stickstage.services.ragdoll.hanging.state import Hang


def swing(hang: Hang, build: Build, seconds: float) -> None:
    """Moves it on by so long. Vectors are complex numbers here, with x real."""
    hip, before = complex(*hang.hip), complex(*hang.velocity)
    velocity = before - (1j * GRAVITY_M_S2 + tuning.DRAG_PER_S * before.real) * seconds

    reach, outward = build.torso + build.arm, hip / abs(hip)
    leaving = (velocity / outward).real
    held = _sprung(
        leaving, abs(hip) - tuning.TAUT * reach, reach - abs(hip), tuning.ARMS_RAD_S, tuning.ARMS_DAMPING, seconds
    )
    velocity += (held - leaving) * outward

    if hip.imag > hang.wall_bottom:
        gap = plumb(build)
        room = -hip.real - tuning.NEAREST_TO_WALL * gap
        ahead = _sprung(velocity.real, hip.real + gap, room, tuning.WALL_RAD_S, tuning.WALL_DAMPING, seconds)
    else:
        ahead = _sprung(velocity.real, hip.real, reach, tuning.UNDER_A_SHELF_RAD_S, tuning.WALL_DAMPING, seconds)
    velocity = complex(ahead, velocity.imag)

    hip += velocity * seconds
    hang.hip, hang.velocity = Offset(hip.real, hip.imag), Offset(velocity.real, velocity.imag)
    strain = -tuning.LEGS_FOLLOW * angle_of(hang, build) - hang.legs
    pull = tuning.LEGS_RAD_S * (tuning.LEGS_RAD_S * strain - 2 * tuning.LEGS_DAMPING * hang.legs_rate)
    hang.legs_rate += pull * seconds - tuning.LEGS_FLUNG * (velocity - before).real / build.leg
    hang.legs += hang.legs_rate * seconds


def plumb(build: Build) -> float:
    """In metres from a wall, where a hip hangs beside it."""
    return max(tuning.PLUMB * build.leg, build.head_radius, build.torso_radius)


def angle_of(hang: Hang, build: Build) -> float:
    """How far out the hip has swung from there, about the hands."""
    return math.atan2(-hang.hip.x, -hang.hip.y) - math.asin(plumb(build) / (build.torso + build.arm))


def _sprung(speed: float, squeezed: float, room: float, rad_s: float, damping: float, seconds: float) -> float:
    """The speed, so much later, of what is going into a spring. That is `squeezed` so far, and has `room` for more."""
    if squeezed > 0:
        speed -= max(rad_s * (rad_s * squeezed + 2 * damping * speed), 0.0) * seconds
    return min(speed, room / tuning.STOPS_IN_S)
