"""Takes a vehicle one tick further along its path, and works its pedals and its springs."""

import math

import numpy as np
from msgspec import structs

from stickstage.kinematics.geometry.arcs import GRAVITY_M_S2
from stickstage.kinematics.geometry.curves import spring
from stickstage.protocol.columns import TICK_RATE
from stickstage.protocol.records.vehicles import Vehicle
from stickstage.protocol.scene.props import Prop
from stickstage.protocol.scene.rideables import Rideable
from stickstage.services.action_runner.actions.riding import paths, tuning
from stickstage.services.action_runner.actions.riding.paths import Place
from stickstage.services.action_runner.actions.riding.wheels import rideable_of
from stickstage.services.action_runner.state.ongoing.rides import Arc, Ride

TICK_S = 1 / TICK_RATE


def place_of(vehicle: Vehicle) -> Place:
    return Place(vehicle.base[0], vehicle.base[2], vehicle.yaw)


def braking_distance(ride: Ride, rideable: Rideable) -> float:
    return ride.m_s**2 / (2 * tuning.MANNERS[rideable.straddle].brakes_m_s2)


def drive(ride: Ride, vehicle: Vehicle, prop: Prop) -> Vehicle:
    """Changes the `ride` in place. The vehicle that it returns has yet to be stood on the ground."""
    rideable, before, gear = rideable_of(prop), place_of(vehicle), ride.path[0].gear if ride.path else 1.0
    was_m_s, ride.m_s = ride.m_s, _next_speed(ride, vehicle, prop)
    ride.m_s2 = (ride.m_s - was_m_s) * TICK_RATE
    along_x = abs(math.sin(before.yaw)) if ride.path and not isinstance(ride.path[0], Arc) else 1.0
    place, ride.path = paths.advance(before, ride.path, ride.m_s * TICK_S * math.cos(vehicle.pitch) * along_x)
    if not ride.path or ride.path[0].gear != gear:
        ride.m_s = 0.0
    if ride.stops_short and not ride.m_s and (not is_cornering(ride) or ride.is_held_up or not ride.rider):
        ride.path = []

    went = math.dist(place[:2], before[:2]) / math.cos(vehicle.pitch)
    cornering = gear * ride.m_s * (place.yaw - before.yaw) * TICK_RATE
    return structs.replace(
        vehicle,
        base=(place.x, vehicle.base[1], place.z),
        yaw=place.yaw,
        rolled=vehicle.rolled + gear * went,
        crank=vehicle.crank + _cadence(ride, vehicle, rideable) * TICK_S,
        roll=_roll(ride, vehicle, cornering) if rideable.straddle == "astride" else 0.0,
        rock=_rock(ride, vehicle, gear) if rideable.straddle == "inside" else 0.0,
    )


def is_cornering(ride: Ride) -> bool:
    return bool(ride.path) and isinstance(ride.path[0], Arc)


def _next_speed(ride: Ride, vehicle: Vehicle, prop: Prop) -> float:
    """It builds up gently, and dies away in time for each corner, kerb and stop."""
    rideable = rideable_of(prop)
    manner, is_astride = tuning.MANNERS[rideable.straddle], rideable.straddle == "astride"
    is_ready = ride.boarded == 1 and (not is_astride or ride.footing < tuning.SETS_OFF_AT or ride.m_s > 0)
    gives_up = ride.stops_short and not (is_cornering(ride) and ride.rider)  # a turn that has begun is finished
    if not ride.path or not is_ready or gives_up or ride.is_held_up:
        braking = manner.brakes_m_s2 * (tuning.HARD_BRAKING if ride.is_held_up or not ride.rider else 1.0)
        return max(ride.m_s - braking * TICK_S, 0.0)
    cruise = ride.cruise_m_s * (1 - tuning.SLOWS_UPHILL * vehicle.pitch * bool(rideable.crank))
    wanted = min(max((cruise - ride.m_s) / (2 * tuning.EASES_S), -manner.brakes_m_s2), manner.speeds_up_m_s2)
    pushing = max(ride.m_s2, 0.0)
    m_s = ride.m_s + min(wanted, pushing + (wanted - pushing) * TICK_S / tuning.EASES_S) * TICK_S
    return min(m_s, max(_speed_limit(ride, vehicle, prop), tuning.CREEP_M_S))


def _speed_limit(ride: Ride, vehicle: Vehicle, prop: Prop) -> float:
    """The most from which it can still slow for all that lies ahead."""
    manner, place, gear = tuning.MANNERS[rideable_of(prop).straddle], place_of(vehicle), ride.path[0].gear
    limits = [(max(abs(x - place.x) - prop.size[0] / 2, 0.0), tuning.BUMP_M_S) for x in ride.bumps]
    distance = 0.0
    for leg in ride.path:
        if leg.gear != gear:
            break
        if isinstance(leg, Arc):
            limits.append((distance, math.sqrt(manner.corners_m_s2 * leg.radius)))
        elif curvature := paths.sharpest_bend(leg):
            limits.append((distance, math.sqrt(manner.corners_m_s2 / curvature)))
        distance, place = distance + paths.length_left(place, leg), paths.end_of(place, leg)
    limits += [(distance, 0.0), (0.0, tuning.BACKS_M_S if gear < 0 else math.inf)]
    limit = min(math.sqrt(m_s**2 + 2 * manner.brakes_m_s2 * metres) for metres, m_s in limits)
    return max(limit, ride.m_s - tuning.HARD_BRAKING * manner.brakes_m_s2 * TICK_S)


def _cadence(ride: Ride, vehicle: Vehicle, rideable: Rideable) -> float:
    """The cranks go round with the wheels, unless it is slowing down or rolling downhill."""
    if not rideable.crank:
        return 0.0
    push = ride.m_s2 + GRAVITY_M_S2 * math.sin(vehicle.pitch)
    wanted = ride.m_s * math.tau / (tuning.GEAR_M * rideable.crank / tuning.USUAL_CRANK_M)
    wanted = min(wanted, tuning.FASTEST_CADENCE_RAD_S) * (push > tuning.FREEWHEELS_BELOW_M_S2 and bool(ride.rider))
    ride.cadence += (wanted - ride.cadence) * TICK_S / tuning.CADENCE_EASES_S
    return ride.cadence


def _roll(ride: Ride, vehicle: Vehicle, cornering_m_s2: float) -> float:
    """It leans into a corner, and towards the foot that is down. With nobody on it at speed, it falls on its side."""
    wanted = math.atan(cornering_m_s2 / GRAVITY_M_S2) - vehicle.way * tuning.PROPPED_ROLL * ride.footing * ride.boarded
    frequency = tuning.ROLL_RAD_S
    if ride.has_fallen:
        wanted, frequency = -vehicle.way * tuning.FALLEN_ROLL, tuning.FALL_RAD_S
    roll, rate = spring(np.array(vehicle.roll), np.array(ride.roll_rate), np.array(wanted), frequency, 1.0, TICK_S)
    ride.roll_rate = float(rate)
    return float(roll)


def _rock(ride: Ride, vehicle: Vehicle, gear: float) -> float:
    """It sits back as it pulls away, and dips its nose as it brakes."""
    wanted, frequency = np.array(gear * ride.m_s2 * tuning.ROCK_PER_M_S2), tuning.ROCK_RAD_S
    rock, rate = spring(
        np.array(vehicle.rock), np.array(ride.rock_rate), wanted, frequency, tuning.ROCK_DAMPING, TICK_S
    )
    ride.rock_rate = float(rate)
    return float(rock)
