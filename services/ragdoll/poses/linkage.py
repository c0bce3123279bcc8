"""A side view as segments that hinge on one another, and how to bend it so that one point of it moves."""

import math
from typing import Annotated, NamedTuple

from stickstage.kinematics.compiling.jit import compiled
from stickstage.kinematics.compiling.records import Many, Record, numbers_of
from stickstage.kinematics.solver.build import Build, Offset
from stickstage.kinematics.solver.ground import Ground
from stickstage.kinematics.solver.scalars import clamp, lerp, wrap
from stickstage.kinematics.solver.side_view import SEGMENTS, SideView
from stickstage.kinematics.solver.vectors import Vec3, dot

MOST_PROBES = 32
LARGEST_NUDGE = 0.3  # radians
HIP_NUMBERS = 2  # those of a Pose that are lengths. The rest are angles.


class Link(Record):
    """One segment at rest, with x ahead. The first is its own parent, and starts at the hip."""

    parent: int
    anchor: Offset  # where it starts, from its parent's start
    least: float  # its bend
    most: float
    mobility: float  # how readily it bends: a radian of it is as easy as so many legs of the hip's travel, squared


class Probe(Record):
    """A ball that must stay out of the terrain."""

    segment: int
    at: Offset  # from the segment's start
    radius: float


class Linkage(Record):
    links: Annotated[Many[Link], SEGMENTS]
    probe_count: int
    probes: Annotated[Many[Probe], MOST_PROBES]


class Pose(Record):
    hip: Offset
    bends: Annotated[Many[float], SEGMENTS]  # each segment's turn less its parent's. The first is the pelvis's turn.


class Frame(Record):
    """Where a pose has a segment."""

    start: Vec3
    turn: float
    cosine: float
    sine: float


class Frames(Record):
    segments: Annotated[Many[Frame], SEGMENTS]


class Puppet(NamedTuple):
    """One actor's linkage in a pose, which `frames` follow. `way` is -1 if its own frame is the stage's mirror."""

    linkage: Linkage
    build: Build
    pose: Pose
    frames: Frames
    ground: Ground
    way: float


@compiled
def place(linkage: Linkage, pose: Pose, frames: Frames) -> None:
    """Forward kinematics."""
    for segment in range(SEGMENTS):
        link, frame = linkage.links[segment], frames.segments[segment]
        if link.parent == segment:
            frame.start, frame.turn = Vec3(pose.hip.x, pose.hip.y, 0.0), pose.bends[segment]
        else:
            frame.start = point_on(frames, link.parent, link.anchor)
            frame.turn = frames.segments[link.parent].turn + pose.bends[segment]
        frame.cosine, frame.sine = math.cos(frame.turn), math.sin(frame.turn)


@compiled
def point_on(frames: Frames, segment: int, at: Offset) -> Vec3:
    frame = frames.segments[segment]
    return frame.start + Vec3(at.x * frame.cosine + at.y * frame.sine, at.y * frame.cosine - at.x * frame.sine, 0.0)


@compiled
def turned(x: float, y: float, turn: float) -> Vec3:
    """An offset at rest, once its segment has that turn."""
    cosine, sine = math.cos(turn), math.sin(turn)
    return Vec3(x * cosine + y * sine, y * cosine - x * sine, 0.0)


@compiled
def furthest_apart(linkage: Linkage, one: Frames, other: Frames) -> float:
    """The greatest distance between a probe's places in two poses."""
    furthest = 0.0
    for index in range(linkage.probe_count):
        probe = linkage.probes[index]
        gap = point_on(one, probe.segment, probe.at) - point_on(other, probe.segment, probe.at)
        furthest = max(furthest, dot(gap, gap))
    return math.sqrt(furthest)


@compiled
def mix_poses(pose: Pose, other: Pose, share: float) -> None:
    """Moves `pose` that share of the way to the other."""
    own, others = numbers_of(pose), numbers_of(other)
    for index in range(len(own)):
        own[index] = lerp(own[index], others[index], share)


@compiled
def take_turns(linkage: Linkage, turns: Many[float], pose: Pose) -> None:
    """Sets the pose's bends from its segments' turns, each as near to the middle of its range as whole turns allow."""
    for segment in range(SEGMENTS):
        link = linkage.links[segment]
        if link.parent == segment:
            pose.bends[segment] = turns[segment]
        else:
            pose.bends[segment] = wrap(turns[segment] - turns[link.parent], (link.least + link.most) / 2)


@compiled
def show(puppet: Puppet, view: SideView) -> None:
    view.way, view.hip = puppet.way, Offset(puppet.way * puppet.pose.hip.x, puppet.pose.hip.y)
    for segment in range(SEGMENTS):
        view.turns[segment] = puppet.frames.segments[segment].turn


@compiled
def nudge(puppet: Puppet, segment: int, point: Vec3, direction: Vec3, distance: float) -> None:
    """Moves a point of a segment about so far in a direction, by the least change of the joints between it and the hip.

    No joint is taken beyond its range, or further beyond it than it is.
    """
    links, pose, hip_mobility = puppet.linkage.links, puppet.pose, puppet.build.leg**2
    ease, joint = hip_mobility, segment
    while joint >= 0:
        ease += links[joint].mobility * _lever(puppet, joint, point, direction) ** 2
        joint = _next_inward(links, joint)
    force, joint = distance / ease, segment
    while joint >= 0:
        link, bend = links[joint], pose.bends[joint]
        change = clamp(force * link.mobility * _lever(puppet, joint, point, direction), -LARGEST_NUDGE, LARGEST_NUDGE)
        pose.bends[joint] = clamp(bend + change, min(link.least, bend), max(link.most, bend))
        joint = _next_inward(links, joint)
    shift = direction * (force * hip_mobility)
    pose.hip = Offset(pose.hip.x + shift.x, pose.hip.y + shift.y)
    place(puppet.linkage, pose, puppet.frames)


@compiled
def _next_inward(links: Many[Link], joint: int) -> int:
    return -1 if links[joint].parent == joint else links[joint].parent


@compiled
def _lever(puppet: Puppet, joint: int, point: Vec3, direction: Vec3) -> float:
    """How far the point goes that way for a radian of a joint's bend, or 0 if the joint can bend no further."""
    link, bend = puppet.linkage.links[joint], puppet.pose.bends[joint]
    arm = point - puppet.frames.segments[joint].start
    lever = arm.y * direction.x - arm.x * direction.y
    is_stopped = bend >= link.most if lever > 0 else bend <= link.least
    return 0.0 if is_stopped else lever
