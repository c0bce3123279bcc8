"""Poses one who rides astride, as on a bicycle.

It takes the bars, steps in, leans over them to swing its far leg over the back wheel, and settles on the saddle. At a
stand it has its near foot down, and comes off the saddle as far as that needs.
"""

import math

import numpy as np
from msgspec import structs

from stickstage.protocol.codec import Floats
from stickstage.protocol.records.perches import Perch, Tread
from stickstage.protocol.records.vehicles import Cover
from stickstage.services.action_runner.actions.riding import limbs, tuning
from stickstage.services.action_runner.actions.riding.limbs import LEFT, OUTWARD, RIGHT, Rider, vector

# Each is from and to which share of getting on something happens.
TAKES_BARS, STEPS_IN, SWINGS, SETTLES = (0.0, 0.26), (0.04, 0.26), (0.24, 0.92), (0.3, 1.0)
ASTRIDE_AT = 0.58  # the share at which the far leg goes behind it
RIGHTS_IT_AT = 0.12  # the share at which one that has fallen is lifted

# In legs.
STANDS_AHEAD = 0.16  # of the saddle
FOOT_DOWN = (0.3, 0.28)  # the ball of the foot that props it: ahead of the saddle, and out from the midline
STEP_LIFT, FOOT_SWINGS_OUT = 0.07, 0.1
SWING = (-0.86, 0.82)  # how far back and up the far foot goes
PROPPING_REACH = 0.97
SLIDES_FORWARD = 1.3  # for each length by which the hip comes down
STOOPS = 0.42  # by which the hip sinks, to lift one that has fallen

TIPTOE = math.radians(-28)
SWING_LEAN, SWING_TOES, SWING_KNEE = math.radians(34), math.radians(-85), math.radians(25)
CURL, HEAD_WITH_LEAN = math.radians(14), 0.2
LEAN_PER_M_S2, LEAN_UPHILL = math.radians(2.5), 0.6
PEDAL_TWIST, PEDAL_NOD = math.radians(3.5), math.radians(1.2)  # of the torso, at full cadence
ELBOWS_OUT, PALMS_DOWN = 0.45, math.radians(-70)


def standing_place(rider: Rider) -> Floats:
    """The root of one who is about to get on, or has got off."""
    leg = rider.build.leg
    return rider.beside(rider.fit.hip[0] + STANDS_AHEAD * leg, tuning.STANDS_BESIDE["astride"] * leg)


def cover(boarded: float) -> Cover:
    return Cover.NEAR_SIDE if boarded >= ASTRIDE_AT else Cover.NOTHING


def pose(rider: Rider) -> Perch:
    ride, vehicle, leg, near = rider.ride, rider.vehicle, rider.build.leg, rider.near
    down = limbs.on_the_ground(rider, _prop_spot(rider), TIPTOE * rider.phase(*SETTLES))
    feet = {near: _near_foot(rider, down), 1 - near: _far_foot(rider)}
    trunk, swinging = rider.phase(0.0, 1.0) ** 0.5, rider.arch(*SWINGS)
    fallen = min(abs(vehicle.roll) / tuning.FALLEN_ROLL, 1.0) if ride.boarded < SWINGS[0] else 0.0
    effort = ride.cadence / tuning.FASTEST_CADENCE_RAD_S
    lean = (
        rider.fit.lean * rider.phase(*SETTLES)
        + SWING_LEAN * swinging
        + PEDAL_NOD * effort * math.sin(2 * vehicle.crank)
    )
    lean += (LEAN_PER_M_S2 * ride.push_m_s2 + (LEAN_UPHILL - 1) * vehicle.pitch) * rider.phase(*SETTLES)
    left, right = (
        limbs.on_handhold(rider, side, rider.phase(*TAKES_BARS), ELBOWS_OUT, PALMS_DOWN) for side in range(2)
    )
    return Perch(
        trunk=trunk,
        hip=vector(_hip(rider, down)),
        detour=(0.0, -STOOPS * leg * fallen * rider.phase(0.0, RIGHTS_IT_AT), 0.0),
        yaw=vehicle.yaw,
        lean=lean,
        tilt=vehicle.roll * (1 - limbs.eased(ride.footing)),
        curl=CURL,
        twist=PEDAL_TWIST * effort * math.cos(vehicle.crank),
        head_lean=HEAD_WITH_LEAN * lean,
        feet=(feet[LEFT], feet[RIGHT]),
        hands=(left, right),
    )


def _prop_spot(rider: Rider) -> Floats:
    leg = rider.build.leg
    return rider.beside(rider.fit.hip[0] + FOOT_DOWN[0] * leg, max(FOOT_DOWN[1] * leg, rider.rideable.width * 0.75))


def _hip(rider: Rider, down: Tread) -> Floats:
    """On the saddle, or as near to it as the foot that is down allows. Before that it is over that foot."""
    build, saddle = rider.build, rider.point(*rider.fit.hip)
    standing = standing_place(rider) + rider.level(0.0, build.leg + build.ankle_height)
    hip = standing + (saddle - standing) * rider.phase(*SETTLES)
    lowered = hip.copy()
    for _ in range(3):
        offset = lowered + rider.level(0, 0, OUTWARD[rider.near] * build.half_hips) - down.ankle
        ceiling = math.sqrt(max((PROPPING_REACH * build.leg) ** 2 - offset[0] ** 2 - offset[2] ** 2, 0.0))
        sinks = max(hip[1] - down.ankle[1] - ceiling, 0.0)
        forward = min(SLIDES_FORWARD * sinks, FOOT_DOWN[0] * build.leg) * rider.phase(*SETTLES)
        lowered = hip + rider.level(forward, -sinks)
    propped: Floats = hip + (lowered - hip) * limbs.eased(rider.ride.footing)
    return propped


def _near_foot(rider: Rider, down: Tread) -> Tread:
    leg, pedal = rider.build.leg, limbs.on_footrest(rider, rider.near)
    lift = rider.level(0.0, STEP_LIFT * leg, OUTWARD[rider.near] * FOOT_SWINGS_OUT * leg)
    foot = limbs.between(pedal, down, limbs.eased(rider.ride.footing), lift)
    return structs.replace(
        foot, weight=rider.phase(*STEPS_IN), detour=(0.0, STEP_LIFT * leg * rider.arch(*STEPS_IN), 0.0)
    )


def _far_foot(rider: Rider) -> Tread:
    pedal, swinging = limbs.on_footrest(rider, 1 - rider.near), rider.arch(*SWINGS)
    high = min((rider.point(*rider.fit.hip)[1] - rider.vehicle.base[1]) / rider.build.leg, 1.0)
    back, up = np.multiply(SWING, rider.build.leg * swinging * high**2).tolist()
    return structs.replace(
        pedal,
        weight=rider.phase(SWINGS[0], SWINGS[1] - 0.1),
        detour=vector(rider.level(back, up)),
        pitch=pedal.pitch + SWING_TOES * swinging * high,
        knee=SWING_KNEE * swinging,
    )
