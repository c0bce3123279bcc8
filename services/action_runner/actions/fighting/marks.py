"""The shapes that strike and are struck, in the side view, and where on its target a blow is to land."""

import math
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from stickstage.kinematics.clips import BodyClip
from stickstage.kinematics.skeleton import ANKLES, BONE_END, BONE_START, Bone, Joint
from stickstage.protocol import columns as c
from stickstage.protocol.records.acting import PROP_POSES, PropPoses
from stickstage.protocol.tables import PROPS
from stickstage.protocol.world import World
from stickstage.services.action_runner.actions.fighting import tuning
from stickstage.services.action_runner.actions.fighting.fighter import STANCE, Fighter, move_named
from stickstage.services.action_runner.state.locations import pose_of, prop_rows, size_of

if TYPE_CHECKING:
    from stickstage.formats.motion.blow import Move

PARTS = ("head", "chest", "belly", "legs")  # from the top down
POSES_KEPT = 1024
TIME_DECIMALS = 4


class Capsule(NamedTuple):
    """All within `radius` of the line between two points. Points are x + yj, in metres."""

    start: complex
    end: complex
    radius: float

    def nearest(self, point: complex) -> complex:
        """The point of its line that is nearest to another."""
        line = self.end - self.start
        share = ((point - self.start) / line).real if line else 0.0
        return self.start + line * min(max(share, 0.0), 1.0)

    def meeting(self, other: "Capsule") -> tuple[float, complex]:
        """The gap between the two, which is negative if they overlap, and the point of the other that is nearest."""
        pairs = [(own, other.nearest(own)) for own in (self.start, self.end)]
        pairs += [(self.nearest(theirs), theirs) for theirs in (other.start, other.end)]
        if (crossing := self._crossing(other)) is not None:
            return -self.radius - other.radius, crossing
        own, theirs = min(pairs, key=lambda pair: abs(pair[0] - pair[1]))
        apart = abs(own - theirs)
        return apart - self.radius - other.radius, theirs + (own - theirs) * other.radius / max(apart, other.radius)

    def _crossing(self, other: "Capsule") -> complex | None:
        if not (line := self.end - self.start):
            return None
        start, end = (other.start - self.start) / line, (other.end - self.start) / line  # its own line is 0 to 1
        if start.imag * end.imag >= 0:
            return None
        along = start.real + (end.real - start.real) * start.imag / (start.imag - end.imag)
        return self.start + line * along if 0 <= along <= 1 else None


class Mark(NamedTuple):
    """A disc for a blow to land on."""

    centre: complex
    radius: float


class Trunk(NamedTuple):
    """A clip's trunk at one time. The hip is ahead + up·j in legs; the rest are in radians, and turns to the left."""

    hip: complex
    lean: float
    nod: float
    hip_turn: float
    twist: float


def trunk_at(move: "Move", played: float, is_held: bool = False) -> Trunk:
    time = move.clip.time_at(np.array(played), np.array(math.inf if is_held else 1.0))
    return _trunk(move.clip, round(float(time), TIME_DECIMALS))


@lru_cache(maxsize=POSES_KEPT)
def _trunk(clip: BodyClip, time: float) -> Trunk:
    times = np.array([time])
    _, up, ahead = clip.hip_at(times)[0].tolist()
    names = ("yaw", "lean", "tilt", "nod", "hip_turn", "twist")
    yaw, lean, tilt, nod, hip_turn, twist = (float(clip.number_at(name, times)[0]) for name in names)
    forward = lean * math.cos(yaw) - tilt * math.sin(yaw)
    return Trunk(complex(ahead, up), forward, nod * math.cos(yaw), yaw + hip_turn, yaw + twist)


def leaning(lean: float, way: float) -> complex:
    """The direction of a bone that leans so far forward from upright, in one who faces that way."""
    return complex(way * math.sin(lean), math.cos(lean))


def hip_of(fighter: Fighter, trunk: Trunk, x: float, way: float) -> complex:
    """Of a fighter whose root is at x."""
    x += way * trunk.hip.real * fighter.leg
    return complex(x, fighter.floor_at(x) + trunk.hip.imag * fighter.leg + fighter.build.ankle_height)


def marks_on(fighter: Fighter, from_x: float) -> dict[str, Mark]:
    """Each part as it was last seen, for a blow from that x."""
    joints = fighter.board[c.JOINTS][fighter.row] @ (1, 1j)
    hip, neck, crown = joints[[Joint.HIP, Joint.NECK, Joint.HEAD]].tolist()
    nearer = int(np.abs(joints[ANKLES].real - from_x).argmin())
    shin = bone_of(fighter, (Bone.LEFT_LOWER_LEG, Bone.RIGHT_LOWER_LEG)[nearer])
    head = neck + (crown - neck) * fighter.build.head_centre / abs(crown - neck or 1)
    return _marks(fighter, hip, neck, head, shin.end + (shin.start - shin.end) * tuning.SHIN)


def marks_after(fighter: Fighter, from_x: float, seconds: float) -> dict[str, Mark]:
    """Each part as it will be, if the fighter goes on as it is going."""
    if stint := fighter.stint:
        trunk = trunk_at(move_named(fighter.board.world, stint.move), fighter.played(stint, seconds), stint.is_held)
        return _marks_in_pose(fighter, trunk, fighter.spot(seconds).x, from_x)
    drift = float(fighter.board[c.JOINT_VELOCITY][fighter.row, Joint.HIP, 0]) * seconds
    return {part: Mark(mark.centre + drift, mark.radius) for part, mark in marks_on(fighter, from_x).items()}


def marks_in_guard(fighter: Fighter, x: float, from_x: float) -> dict[str, Mark]:
    """Each part as it would be, were the fighter in its stance at x."""
    return _marks_in_pose(fighter, trunk_at(move_named(fighter.board.world, STANCE), 0.0), x, from_x)


def _marks_in_pose(fighter: Fighter, trunk: Trunk, x: float, from_x: float) -> dict[str, Mark]:
    way = fighter.way
    hip = hip_of(fighter, trunk, x, way)
    neck = hip + leaning(trunk.lean, way) * fighter.build.torso
    head = neck + leaning(trunk.lean + trunk.nod, way) * fighter.build.head_centre
    ahead, up = tuning.FRONT_SHIN_LEGS
    shin_x = x + math.copysign(ahead * fighter.leg, from_x - x)
    return _marks(fighter, hip, neck, head, complex(shin_x, fighter.floor_at(shin_x) + up * fighter.leg))


def _marks(fighter: Fighter, hip: complex, neck: complex, head: complex, shin: complex) -> dict[str, Mark]:
    build = fighter.build
    return {
        "head": Mark(head, build.head_radius),
        "chest": Mark(hip + (neck - hip) * tuning.CHEST, build.torso_radius),
        "belly": Mark(hip + (neck - hip) * tuning.BELLY, build.torso_radius),
        "legs": Mark(shin, build.knee_radius),
    }


def bone_of(fighter: Fighter, bone: Bone) -> Capsule:
    start, end = (fighter.board[c.JOINTS][fighter.row, [BONE_START[bone], BONE_END[bone]]] @ (1, 1j)).tolist()
    return Capsule(start, end, float(fighter.board[c.BONE_RADIUS][fighter.row, bone]))


def body_of(fighter: Fighter, *, with_legs: bool) -> list[Capsule]:
    """What a blow can hurt. Arms are not among it."""
    head, radius = marks_on(fighter, 0.0)["head"]
    legs = (Bone.LEFT_UPPER_LEG, Bone.LEFT_LOWER_LEG, Bone.RIGHT_UPPER_LEG, Bone.RIGHT_LOWER_LEG) if with_legs else ()
    return [Capsule(head, head, radius), *(bone_of(fighter, bone) for bone in (Bone.TORSO, *legs))]


def outline_of(world: World, name: str) -> Capsule:
    """A prop, along its longer side. What is wielded counts as no thicker than a blade."""
    if name not in prop_rows(world):  # a part of one, such as a bar
        (x, y, *_), (width, height) = pose_of(world, name), size_of(world, name)
        half = 1j * (height - width) / 2 if height >= width else (width - height) / 2
        return Capsule(complex(x, y) - half, complex(x, y) + half, min(width, height) / 2)
    prop, poses, row = world.records(PROPS)[name], PropPoses(world.record(PROP_POSES)), prop_rows(world)[name]
    width, height = prop.size[0], prop.size[1] * (1 - float(poses.shortening[row]))
    radius = min(width / 2, height / 2, tuning.BLADE_RADIUS_M if prop.carry == "wielded" else math.inf)
    half = 1j * (height / 2 - radius) if prop.size[1] >= width else width / 2 - radius
    half *= complex(math.cos(poses.angle[row]), math.sin(poses.angle[row]))
    middle = complex(*poses.middle[row])
    return Capsule(middle - half, middle + half, radius)
