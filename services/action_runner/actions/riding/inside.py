"""Poses one who rides inside, as in a car.

It flings the door open, steps up to the gap, ducks in with its far foot first, sits, draws the other foot in, and pulls
the door shut. Getting out is the same backwards.
"""

import math

import numpy as np
from msgspec import structs

from stickstage.protocol.codec import Floats
from stickstage.protocol.records.perches import Grasp, Perch, Tread
from stickstage.protocol.records.vehicles import Cover
from stickstage.services.action_runner.actions.riding import limbs, tuning
from stickstage.services.action_runner.actions.riding.limbs import LEFT, OUTWARD, RIGHT, Rider, vector

# Each is from and to which share of getting in something happens.
TAKES_HANDLE, OPENS, LETS_GO = (0.0, 0.11), (0.11, 0.33), (0.17, 0.27)
STEPS_UP, FAR_FOOT_IN, DUCKS, SITS, NEAR_FOOT_IN = (0.2, 0.37), (0.35, 0.62), (0.26, 0.9), (0.24, 0.74), (0.62, 0.84)
FAR_HAND_ON, PULLS, SHUTS, NEAR_HAND_ON = (0.3, 0.55), (0.68, 0.8), (0.8, 0.93), (0.88, 1.0)
BEHIND_THE_DOOR_AT, INSIDE_AT = 0.22, 0.6

# In legs.
STANDS_BACK = 0.26  # from the door's edge, or without one from the seat
FOOT_OUTSIDE = 0.26  # ahead of the seat
STEP_LIFT, OVER_THE_SILL = 0.08, 0.2
HANDLE_IN = 0.12  # of the door's width

WIDE_OPEN = math.radians(62)
DUCK_LEAN, DUCK_CURL, DUCK_NOD = math.radians(24), math.radians(30), math.radians(26)
HEAD_PER_M_S2 = math.radians(-1.6)
ELBOWS_OUT, PALMS_IN = 0.25, math.radians(-15)


def standing_place(rider: Rider) -> Floats:
    """The root of one who is about to get in, or has got out."""
    leg, door = rider.build.leg, rider.rideable.door
    ahead = door.edge if door else rider.fit.hip[0]
    return rider.beside(ahead - STANDS_BACK * leg, tuning.STANDS_BESIDE["inside"] * leg)


def door_angle(rider: Rider) -> float:
    return WIDE_OPEN * rider.phase(*OPENS) * (1 - rider.phase(*SHUTS)) if rider.rideable.door else 0.0


def cover(boarded: float) -> Cover:
    return Cover.NEAR_SIDE if boarded >= INSIDE_AT else Cover.DOOR if boarded >= BEHIND_THE_DOOR_AT else Cover.NOTHING


def pose(rider: Rider) -> Perch:
    vehicle, near, ducking, sitting = rider.vehicle, rider.near, rider.arch(*DUCKS), rider.phase(INSIDE_AT, DUCKS[1])
    outside = limbs.on_the_ground(rider, _outside_spot(rider))
    feet = {near: _near_foot(rider, outside), 1 - near: _far_foot(rider)}
    hands = {near: _near_hand(rider), 1 - near: _far_hand(rider)}
    return Perch(
        trunk=rider.phase(STEPS_UP[0] / 2, FAR_FOOT_IN[1]),
        hip=vector(_hip(rider, outside)),
        yaw=vehicle.yaw,
        lean=(rider.fit.lean - vehicle.pitch - vehicle.rock) * sitting + DUCK_LEAN * ducking,
        curl=DUCK_CURL * ducking,
        head_lean=DUCK_NOD * ducking + (HEAD_PER_M_S2 * rider.ride.push_m_s2 - vehicle.pitch / 2) * sitting,
        feet=(feet[LEFT], feet[RIGHT]),
        hands=(hands[LEFT], hands[RIGHT]),
    )


def _outside_spot(rider: Rider) -> Floats:
    leg = rider.build.leg
    return rider.beside(rider.fit.hip[0] + FOOT_OUTSIDE * leg, tuning.STANDS_BESIDE["inside"] * leg)


def _hip(rider: Rider, outside: Tread) -> Floats:
    """It comes up to the gap before it goes down, and goes down before it goes in."""
    seat, standing = (
        rider.point(*rider.fit.hip),
        outside.ankle + rider.level(-rider.build.leg / 4, rider.build.leg * 0.93),
    )
    down, across = rider.phase(SITS[0], INSIDE_AT + 0.06), rider.phase(FAR_FOOT_IN[0], SITS[1])
    hip: Floats = standing + (seat - standing) * np.array([across, down, across])
    return hip


def _near_foot(rider: Rider, outside: Tread) -> Tread:
    leg, rest = rider.build.leg, limbs.on_footrest(rider, rider.near)
    foot = limbs.between(outside, rest, rider.phase(*NEAR_FOOT_IN), rider.level(0.0, OVER_THE_SILL * leg))
    return structs.replace(
        foot, weight=rider.phase(*STEPS_UP), detour=(0.0, STEP_LIFT * leg * rider.arch(*STEPS_UP), 0.0)
    )


def _far_foot(rider: Rider) -> Tread:
    lift = (0.0, OVER_THE_SILL * rider.build.leg * rider.arch(*FAR_FOOT_IN), 0.0)
    return structs.replace(limbs.on_footrest(rider, 1 - rider.near), weight=rider.phase(*FAR_FOOT_IN), detour=lift)


def _far_hand(rider: Rider) -> Grasp:
    """It opens the door, and then takes the wheel to steady itself."""
    if rider.ride.boarded >= FAR_HAND_ON[0] or not rider.rideable.door:
        return limbs.on_handhold(rider, 1 - rider.near, rider.phase(*FAR_HAND_ON), ELBOWS_OUT, PALMS_IN)
    return Grasp(
        palm=vector(_on_door(rider, HANDLE_IN)), weight=rider.phase(*TAKES_HANDLE) * (1 - rider.phase(*LETS_GO))
    )


def _near_hand(rider: Rider) -> Grasp:
    """It pulls the door shut by its middle, and goes from there to the wheel."""
    on_wheel = limbs.on_handhold(rider, rider.near, rider.phase(*PULLS), ELBOWS_OUT, PALMS_IN)
    if not rider.rideable.door:
        return on_wheel
    door, share = _on_door(rider, 0.6), rider.phase(*NEAR_HAND_ON)
    if not rider.rideable.handholds:
        return Grasp(palm=vector(door), weight=rider.phase(*PULLS) * (1 - share))
    return structs.replace(on_wheel, palm=vector(door + (on_wheel.palm - door) * share))


def _on_door(rider: Rider, share: float) -> Floats:
    """At the height of its handle, so far from its edge to its hinge."""
    door = rider.rideable.door
    assert door
    arm, angle = (door.edge - door.hinge) * (1 - share), rider.vehicle.door
    out = tuning.DOOR_BESIDE * rider.build.leg + abs(arm) * math.sin(angle)
    return rider.point(door.hinge + arm * math.cos(angle), door.handle, OUTWARD[rider.near] * out)
