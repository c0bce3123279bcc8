"""Rotations, as unit quaternions. `a * b` turns by b and then by a."""

import math
import operator
from typing import NamedTuple

from stickstage.kinematics.compiling.jit import compiled
from stickstage.kinematics.solver.scalars import TINY, clamp, wrap
from stickstage.kinematics.solver.vectors import AHEAD, LEFTWARD, ZERO, Vec3, compile_operator, cross, dot, length, unit


class Quat(NamedTuple):
    x: float
    y: float
    z: float
    w: float

    def __mul__(self, other: "Quat") -> "Quat":  # type: ignore[override]
        return Quat(
            self.w * other.x + self.x * other.w + self.y * other.z - self.z * other.y,
            self.w * other.y - self.x * other.z + self.y * other.w + self.z * other.x,
            self.w * other.z + self.x * other.y - self.y * other.x + self.z * other.w,
            self.w * other.w - self.x * other.x - self.y * other.y - self.z * other.z,
        )


compile_operator(Quat, Quat.__mul__, operator.mul)

IDENTITY = Quat(0.0, 0.0, 0.0, 1.0)


@compiled
def about_x(angle: float) -> Quat:
    """Leans what is upright forward, swings what hangs back, and tips toes down."""
    return Quat(math.sin(angle / 2), 0.0, 0.0, math.cos(angle / 2))


@compiled
def about_y(angle: float) -> Quat:
    """Turns a body to its left, as a yaw does."""
    return Quat(0.0, math.sin(angle / 2), 0.0, math.cos(angle / 2))


@compiled
def about_z(angle: float) -> Quat:
    """Tilts what is upright to the body's right, and swings what hangs to its left."""
    return Quat(0.0, 0.0, math.sin(angle / 2), math.cos(angle / 2))


@compiled
def about(axis: Vec3, angle: float) -> Quat:
    """About a unit vector."""
    half = axis * math.sin(angle / 2)
    return Quat(half.x, half.y, half.z, math.cos(angle / 2))


@compiled
def by_cosine(axis: Vec3, cosine: float, sign: float) -> Quat:
    """As `about`, by the angle that has that cosine and that sign. It needs no trigonometry, which is slow."""
    cosine = clamp(cosine, -1.0, 1.0)
    half = axis * math.copysign(math.sqrt((1 - cosine) / 2), sign)
    return Quat(half.x, half.y, half.z, math.sqrt((1 + cosine) / 2))


@compiled
def inverse(rotation: Quat) -> Quat:
    return Quat(-rotation.x, -rotation.y, -rotation.z, rotation.w)


@compiled
def rotate(rotation: Quat, vector: Vec3) -> Vec3:
    axis = Vec3(rotation.x, rotation.y, rotation.z)
    twice = cross(axis, vector) * 2.0
    return vector + twice * rotation.w + cross(axis, twice)


@compiled
def arc(start: Vec3, end: Vec3) -> Quat:
    """The least rotation that takes one unit vector to another. Between opposites, it is any half turn that does."""
    axis, cosine = cross(start, end), dot(start, end)
    if cosine < TINY - 1:
        axis = unit(cross(start, AHEAD), LEFTWARD)
        return Quat(axis.x, axis.y, axis.z, 0.0)
    return normalised(Quat(axis.x, axis.y, axis.z, 1 + cosine))


@compiled
def turn_of(rotation: Quat) -> Vec3:
    """Its axis, as long as its angle. That is over half a turn if `w` is negative."""
    axis = Vec3(rotation.x, rotation.y, rotation.z)
    return unit(axis, ZERO) * (2 * math.atan2(length(axis), rotation.w))


@compiled
def turn_by(turn: Vec3) -> Quat:
    """The inverse of `turn_of`."""
    return about(unit(turn, AHEAD), length(turn))


@compiled
def likeness(a: Quat, b: Quat) -> float:
    """The cosine of half the angle between two rotations."""
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w


@compiled
def signed_like(rotation: Quat, model: Quat) -> Quat:
    """The same rotation, as the one of its two quaternions that is nearer to `model`."""
    return rotation if likeness(rotation, model) >= 0 else Quat(-rotation.x, -rotation.y, -rotation.z, -rotation.w)


@compiled
def angle_about_y(rotation: Quat) -> float:
    """Of a rotation that is about y only, within half a turn."""
    return wrap(2 * math.atan2(rotation.y, rotation.w), 0.0)


@compiled
def normalised(q: Quat) -> Quat:
    scale = 1 / math.sqrt(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w)
    return Quat(q.x * scale, q.y * scale, q.z * scale, q.w * scale)
