"""Carries a ragdoll's pose in three dimensions along with its bodies in the plane, and eases it onto its side."""

import math

from stickstage.kinematics.compiling.jit import compiled, kernel
from stickstage.kinematics.compiling.records import Many
from stickstage.kinematics.solver.rotations import (
    IDENTITY,
    Quat,
    about,
    about_y,
    about_z,
    arc,
    inverse,
    normalised,
    rotate,
    signed_like,
    turn_by,
    turn_of,
)
from stickstage.kinematics.solver.scalars import TINY, smoothstep
from stickstage.kinematics.solver.vectors import AHEAD, ZERO, Vec3, dot, mix, unit
from stickstage.services.ragdoll.creatures import tuning
from stickstage.services.ragdoll.creatures.records import Frame, Keel, Link, Span, Tumble

TOWARDS_THE_VIEWER = AHEAD  # on the stage
WIDEST_SWING = math.pi * 0.8


@kernel
def follow(frame: Frame, turns: Many[float], x: float, y: float) -> None:
    """Turns each segment in the plane by so many radians, and puts the body's centre of mass at (x, y)."""
    for row in range(len(frame.links)):
        frame.rotations[row] = normalised(about_z(turns[frame.links[row].segment]) * frame.rotations[row])
    _place(frame, x, y)


@kernel
def keel_over(frame: Frame, tumbles: Many[Tumble], seconds: float, spare: Many[Quat]) -> None:
    """Takes a body so many seconds further onto its side. Its centre of mass stays. `spare` is room to work in."""
    keel, now = tumbles[0].keel, tumbles[0].fallen_s
    centre, done, later = _centre(frame), now / keel.seconds, (now + seconds) / keel.seconds
    relaxed = smoothstep(later / tuning.RELAXES_FOR) - smoothstep(done / tuning.RELAXES_FOR)
    _relax(frame, keel.side, 1 - math.exp(-tuning.RELAXING * relaxed), spare)
    turn = arc(rotate(frame.rotations[0], _shown_at(keel, later)), TOWARDS_THE_VIEWER)
    for row in range(len(frame.links)):
        frame.rotations[row] = normalised(turn * frame.rotations[row])
    _place(frame, centre.x, centre.y)


@kernel
def find_swings(frame: Frame, swings: Many[Span]) -> None:
    """For each segment, how far it can turn in the plane against its parent before its joint meets a limit.

    A joint that is already past one may stay there. Being forced back in would kick the body.
    """
    for row in range(1, len(frame.links)):
        link = frame.links[row]
        if link.is_hinged:
            from_parent = inverse(frame.rotations[link.parent])
            turn = turn_of(signed_like(from_parent * frame.rotations[row], IDENTITY))
            swings[link.segment] = _swing(link, turn, rotate(from_parent, TOWARDS_THE_VIEWER))


@compiled
def _swing(link: Link, turn: Vec3, about_axis: Vec3) -> Span:
    least, most = -WIDEST_SWING, WIDEST_SWING
    for index in range(len(link.axes)):
        now, rate = dot(turn, link.axes[index]), dot(about_axis, link.axes[index])
        if abs(rate) > TINY:
            back = min(link.limits[index].least - now, 0.0) / rate
            on = max(link.limits[index].most - now, 0.0) / rate
            least, most = max(least, min(back, on)), min(most, max(back, on))
    return Span(least, most)


@compiled
def _shown_at(keel: Keel, done: float) -> Vec3:
    """The direction in the body that is towards the viewer, once that share of the keeling time has gone."""
    rolled = smoothstep(done)
    side_on = about_y(keel.yaw_turn * smoothstep(done / tuning.TURNS_SIDE_ON_IN)) * keel.entry
    planned = rotate(inverse(side_on * about(keel.long_axis, keel.roll * rolled)), TOWARDS_THE_VIEWER)
    return unit(mix(planned, keel.shown, rolled * rolled), keel.shown)


@compiled
def _relax(frame: Frame, side: int, share: float, turns: Many[Quat]) -> None:
    """Takes each joint a share of the way to its lying turn. What turns in the plane is mostly left to pymunk."""
    links, rotations = frame.links, frame.rotations
    for row in range(1, len(links)):
        link, parent = links[row], rotations[links[row].parent]
        gap = turn_of(signed_like(parent * link.lying[side] * inverse(rotations[row]), IDENTITY)) * share
        if link.is_hinged:
            gap = Vec3(gap.x, gap.y, gap.z * tuning.RELAXING_IN_THE_PLANE)
        turns[row] = inverse(parent) * turn_by(gap) * rotations[row]
    for row in range(1, len(links)):
        rotations[row] = rotations[links[row].parent] * turns[row]


@compiled
def _place(frame: Frame, x: float, y: float) -> None:
    for row in range(1, len(frame.links)):
        link = frame.links[row]
        frame.positions[row] = frame.positions[link.parent] + rotate(frame.rotations[row], link.offset)
    centre = _centre(frame)
    for row in range(len(frame.links)):
        frame.positions[row] += Vec3(x - centre.x, y - centre.y, 0.0)


@compiled
def _centre(frame: Frame) -> Vec3:
    centre = ZERO
    for row in range(1, len(frame.links)):
        centre += (frame.positions[row] + frame.positions[frame.links[row].parent]) * (frame.links[row].mass / 2)
    return centre
