"""A creature's skeleton as a record for compiled code. Lengths are in heights, along the axes of the rest pose."""

import math
from enum import IntEnum
from itertools import pairwise
from typing import Annotated

from stickstage.kinematics.body.layout import Layout
from stickstage.kinematics.compiling.records import Many, Record
from stickstage.kinematics.creature.sizes import Size, size_of
from stickstage.kinematics.skeleton import Joint
from stickstage.kinematics.solver.scalars import TINY, share_of, sign
from stickstage.kinematics.solver.vectors import AHEAD, DOWN, LEFTWARD, Vec3, cross, dot, length, level, unit
from stickstage.protocol.records.skeletons import MOST_JOINTS, Role

MOST_LEGS = MOST_JOINTS // 2
DRAWN_BENT = math.radians(2)  # a joint that is straighter than this does not say which way it folds
BEARS_WEIGHT_BENT = math.radians(15)  # a lower joint that is straighter is a wrist, which folds only in the air
MOST_FOLD = math.radians(155)
MOST_ARCH = math.radians(260)  # of all of a leg's joints that fold the same way
WRIST_CURL = math.radians(105)
SPRAWLS = (0.3, 0.6)  # how far a foot is out from its leg's base, over its distance: from upright to sprawled


class Part(IntEnum):
    """The role of the chain that a bone is in. A sole's bones hang from the end of a leg."""

    NONE = 0
    SPINE = 1
    NECK = 2
    ARM = 3
    LEG = 4
    WING = 5
    TAIL = 6
    EAR = 7
    JAW = 8
    SOLE = 9


class Bone(Record):
    """The one that ends at the joint of its row. The root's has no length."""

    parent: int
    offset: Vec3  # from the parent
    part: Part
    chain: int  # which of those of its role
    link: int  # its place in that, from 0
    links: int  # how many bones that has
    next: int  # the row of the next of them, or 0
    side: float  # 1 for a chain on the left, -1 on the right, and 0 on the midline
    bend: float  # a leg's: from the bone before, at rest, about the leg's hinge
    fold: float  # and how much further it can go under weight
    curl: float  # or only in the air


class Leg(Record):
    base: int  # the rows of its first joint, its second and its last
    first: int
    tip: int
    hinge: Vec3  # the axis about which all of its joints bend
    home: Vec3  # where its tip stands, from the ground under the hip
    span: float  # from the base to the tip, at rest
    reach: float  # and when it is straight
    sprawl: float  # from 0 for one that swings under the body to 1 for one that rows beside it
    fore: float  # from 0 for the hindmost to 1 for the foremost
    side: float


class Physique(Record):
    size: Size
    hip_height: float
    joint_count: int
    leg_count: int
    has_wings: bool
    incline: float  # of the spine at rest, from level
    withers: int  # the rows of the spine's end, and of the neck's
    head: int
    side_view: Annotated[Many[int], len(Joint)]
    bones: Annotated[Many[Bone], MOST_JOINTS]
    legs: Annotated[Many[Leg], MOST_LEGS]


def measure(physique: Physique, layout: Layout) -> None:
    """Fills in a blank physique."""
    rest = [Vec3(*at) for at in layout.rest.tolist()]
    physique.size, physique.hip_height, physique.joint_count = size_of(layout), rest[0].y, len(rest)
    physique.withers, physique.head = layout.spine[-1], layout.neck[-1]
    physique.leg_count, physique.has_wings = len(layout.soles), bool(layout.chains("wing"))
    spine = rest[physique.withers] - rest[0]
    physique.incline = math.atan2(spine.y, length(level(spine)))
    for index, row in enumerate(layout.side_view):
        physique.side_view[index] = row
    for row, parent in enumerate(layout.parents.tolist()):
        physique.bones[row].parent, physique.bones[row].offset = parent, rest[row] - rest[parent]
    roles: tuple[Role, ...] = ("spine", "neck", "arm", "leg", "wing", "tail", "ear", "jaw")
    for role in roles:
        for index, rows in enumerate(layout.chains(role)):
            _link(physique, Part[role.upper()], index, rows, sign(rest[rows[0]].x + rest[rows[-1]].x))
    for index, (rows, sole) in enumerate(zip(layout.chains("leg"), layout.soles, strict=True)):
        _measure_leg(physique, index, rows, rest, min(rest[row].y for row in sole))


def _link(physique: Physique, part: Part, chain: int, rows: list[int], side: float) -> None:
    for link, (row, following) in enumerate(pairwise([*rows[1:], 0])):
        bone = physique.bones[row]
        bone.part, bone.chain, bone.side = part, chain, side
        bone.link, bone.links, bone.next = link, len(rows) - 1, following


def _measure_leg(physique: Physique, index: int, rows: list[int], rest: list[Vec3], underside: float) -> None:
    leg, size, tip = physique.legs[index], physique.size, rest[rows[-1]]
    bones, span = [physique.bones[row] for row in rows[1:]], tip - rest[rows[0]]
    leg.base, leg.first, leg.tip, leg.side = rows[0], rows[1], rows[-1], bones[0].side
    leg.home = Vec3(tip.x - rest[0].x, tip.y - underside, tip.z - rest[0].z)
    leg.hinge = _hinge([bone.offset for bone in bones], span)
    flat = [bone.offset - leg.hinge * dot(bone.offset, leg.hinge) for bone in bones]
    leg.span, leg.reach = length(span), math.hypot(sum(map(length, flat)), dot(span, leg.hinge))
    leg.sprawl = share_of(length(level(span)) / (length(span) + TINY), *SPRAWLS)
    leg.fore = share_of(leg.home.z, size.hind_feet - TINY, size.fore_feet + TINY)
    for bone, (before, own) in zip(bones[1:], pairwise(flat), strict=True):
        bone.bend = math.atan2(dot(cross(before, own), leg.hinge), dot(before, own))
    _choose_folds(bones[1:])
    for row in range(physique.joint_count):
        if (bone := physique.bones[row]).parent == leg.tip and bone.part == Part.NONE:
            bone.part, bone.chain = Part.SOLE, index


def _hinge(offsets: list[Vec3], span: Vec3) -> Vec3:
    """Square to the plane of the sharpest bend, and leftward. A straight leg swings fore and aft."""
    sharpest = max((cross(unit(upper, DOWN), unit(lower, DOWN)) for upper, lower in pairwise(offsets)), key=length)
    hinge = unit(sharpest if length(sharpest) > DRAWN_BENT else cross(span, AHEAD), LEFTWARD)
    return hinge if hinge.x >= 0 else hinge * -1.0


def _choose_folds(lower: list[Bone]) -> None:
    """A joint folds the way that it is bent at rest. One that is nearly straight folds against the one above it."""
    way, bearing = -1.0, []
    for index, bone in enumerate(lower):
        is_bent = abs(bone.bend) > (BEARS_WEIGHT_BENT if index else DRAWN_BENT)
        way = sign(bone.bend) if is_bent else -way
        if is_bent or not index:
            bearing.append((bone, way))
        else:
            bone.curl = way * WRIST_CURL
    for bone, way in bearing:
        most = min(MOST_FOLD, MOST_ARCH / sum(other == way for _, other in bearing))
        bone.fold = way * max(most - abs(bone.bend), 0.0)
