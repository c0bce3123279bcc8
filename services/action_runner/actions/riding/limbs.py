"""What posing a rider takes, whatever it rides: the vehicle's own axes, and hands and feet on their rests."""

import math
from typing import NamedTuple

import numpy as np

from stickstage.kinematics.solver.build import Build
from stickstage.kinematics.terrain import Terrain
from stickstage.protocol.codec import Floats
from stickstage.protocol.records.perches import FREE_HAND, Grasp, Tread
from stickstage.protocol.records.solids import Vector
from stickstage.protocol.records.vehicles import Vehicle
from stickstage.protocol.scene.rideables import Rideable
from stickstage.services.action_runner.actions.riding import tuning
from stickstage.services.action_runner.state.ongoing.rides import Fit, Ride

LEFT, RIGHT = 0, 1
OUTWARD = (1.0, -1.0)  # along the vehicle's own left, by side


class Rider(NamedTuple):
    """One rider on one vehicle in one tick. `middle` and `axes` are the vehicle's."""

    ride: Ride
    fit: Fit
    vehicle: Vehicle
    rideable: Rideable
    build: Build
    terrain: Terrain
    middle: Floats
    axes: Floats

    @property
    def near(self) -> int:
        """The side that is towards the viewer, from which it gets on and off."""
        return RIGHT if self.vehicle.way > 0 else LEFT

    def point(self, ahead: float, up: float, left: float = 0.0) -> Floats:
        """Where a point of the vehicle is on the stage."""
        point: Floats = self.middle + np.array([ahead, up, left]) @ self.axes
        return point

    def level(self, ahead: float, up: float, left: float = 0.0) -> Floats:
        """A way on the stage, from one in the axes that the vehicle would have on level ground."""
        sine, cosine = math.sin(self.vehicle.yaw), math.cos(self.vehicle.yaw)
        return np.array([ahead * sine + left * cosine, up, ahead * cosine - left * sine])

    def beside(self, ahead: float, out: float) -> Floats:
        """The point of the ground that is so far ahead of the vehicle's base, and out on its near side."""
        x, y, z = self.vehicle.base + self.level(ahead, ahead * math.tan(self.vehicle.pitch), OUTWARD[self.near] * out)
        ground = float(self.terrain.floor(np.array(x), y + self.build.leg / 2))
        return np.array([x, ground if ground > y - self.build.leg / 2 else y, z])

    def phase(self, start: float, end: float) -> float:
        """From 0 to 1, eased, as getting on goes from one share to the other."""
        return eased((self.ride.boarded - start) / (end - start))

    def arch(self, start: float, end: float) -> float:
        """From 0 to 1 and back, over that part of getting on."""
        return math.sin(math.pi * min(max((self.ride.boarded - start) / (end - start), 0.0), 1.0)) ** 2


def eased(share: float) -> float:
    share = min(max(share, 0.0), 1.0)
    return share * share * (3 - 2 * share)


def vector(point: Floats) -> Vector:
    x, y, z = point.tolist()
    return x, y, z


def ankle_over(build: Build, hip: Floats, ball: Floats) -> tuple[Floats, float]:
    """In a side view: the ankle of a foot whose ball is there, and the foot's pitch, which goes with its shin's."""
    ankle, pitch, shin = ball - sole_offset(build, 0.0), 0.0, build.leg - build.thigh
    for _ in range(2):
        ahead, up = (ankle - hip).tolist()
        span = min(math.hypot(ahead, up), build.leg)
        at_ankle = math.acos(min((shin**2 + span**2 - build.thigh**2) / (2 * shin * span), 1.0))
        pitch = tuning.ANKLING[0] * (math.atan2(ahead, -up) - at_ankle) + tuning.ANKLING[1]
        ankle = ball - sole_offset(build, pitch)
    return ankle, pitch


def sole_offset(build: Build, pitch: float) -> Floats:
    """From the ankle to the ball, in a side view."""
    sine, cosine = math.sin(pitch), math.cos(pitch)
    return np.array([build.ball * cosine + build.ankle_height * sine, build.ball * sine - build.ankle_height * cosine])


def on_footrest(rider: Rider, side: int) -> Tread:
    rests, crank, turned = (
        rider.rideable.footrests,
        rider.rideable.crank,
        rider.vehicle.crank + math.pi * (side == LEFT),
    )
    ball = rests.at + crank * np.array([math.cos(turned), -math.sin(turned)])
    ankle, pitch = ankle_over(rider.build, np.array(rider.fit.hip), ball)
    place = rider.point(ankle[0], ankle[1], OUTWARD[side] * rests.apart / 2)
    return Tread(ankle=vector(place), yaw=rider.vehicle.yaw, pitch=pitch + rider.vehicle.pitch + rider.vehicle.rock)


def on_the_ground(rider: Rider, spot: Floats, roll: float = 0.0) -> Tread:
    """A foot that points the vehicle's way, with its ball on that spot. A negative `roll` lifts its heel."""
    pitch = rider.vehicle.pitch + roll
    ahead, up = sole_offset(rider.build, pitch).tolist()
    return Tread(ankle=vector(spot - rider.level(ahead, up)), yaw=rider.vehicle.yaw, pitch=pitch)


def between(start: Tread, end: Tread, share: float, lift: Floats) -> Tread:
    """A foot on its way from one place to another, which at its furthest is `lift` from the straight way."""
    ankle = start.ankle + np.subtract(end.ankle, start.ankle) * share + lift * math.sin(math.pi * share)
    return Tread(ankle=vector(ankle), yaw=end.yaw, pitch=start.pitch + (end.pitch - start.pitch) * share)


def on_handhold(rider: Rider, side: int, weight: float, swivel: float, roll: float) -> Grasp:
    if (holds := rider.rideable.handholds) is None:
        return FREE_HAND
    palm = rider.point(*holds.at, OUTWARD[side] * holds.apart / 2)
    return Grasp(palm=vector(palm), swivel=swivel, roll=roll, weight=weight)
