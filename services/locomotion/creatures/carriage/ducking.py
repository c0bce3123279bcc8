"""Lifts the tail and the head over ground that rises behind or ahead, before they would touch it."""

import math

from stickstage.kinematics.compiling.jit import compiled
from stickstage.kinematics.creature.physique import Part
from stickstage.kinematics.creature.pose import Body, Pose
from stickstage.kinematics.creature.solver import place_joints
from stickstage.kinematics.solver.ground import surface
from stickstage.kinematics.solver.rotations import about_x
from stickstage.kinematics.solver.scalars import arcsin
from stickstage.kinematics.solver.vectors import length
from stickstage.services.locomotion.creatures.easing import settle
from stickstage.services.locomotion.creatures.state import Creature

CLEARANCE = 0.1
SIGHT = 0.35  # to either side of a joint
FORESIGHT_S = 0.9
STIFFNESS = 3.5  # radians a tempo
MOST_LIFT = math.radians(70)


@compiled
def lift_clear(creature: Creature, body: Body, pose: Pose, time_passes: bool) -> None:
    """Adds to the turns of the tails' and the neck's first bones. `body` is only room to work in."""
    physique, own, tail, neck = creature.physique, creature.motor.bearing, 0.0, 0.0
    if time_passes and physique.leg_count:
        place_joints(body, pose)
        for row in range(1, physique.joint_count):
            bone = physique.bones[row]
            if bone.part == Part.TAIL:
                tail = max(tail, _lift_for(creature, body, row, 0))
            elif physique.head in (row, bone.parent):
                neck = max(neck, _lift_for(creature, body, row, physique.withers))
        own.tail_room = settle(own.tail_room, tail, STIFFNESS / creature.tempo)
        own.neck_room = settle(own.neck_room, neck, STIFFNESS / creature.tempo)
    for row in range(1, physique.joint_count):
        bone = physique.bones[row]
        if bone.link == 0 and (bone.part == Part.TAIL or bone.part == Part.NECK):
            lift = own.tail_room.value if bone.part == Part.TAIL else -own.neck_room.value
            pose.turns[row] = about_x(lift) * pose.turns[row]


@compiled
def _lift_for(creature: Creature, body: Body, row: int, pivot: int) -> float:
    """The angle about one joint that takes another clear of the ground near it. A wall is not such ground."""
    at, start, leg = body.positions[row], body.positions[pivot], creature.size.leg
    radius, highest = length(at - start), -math.inf
    later = creature.motor.velocity.x * FORESIGHT_S * creature.tempo
    for aside in (-SIGHT * leg, 0.0, SIGHT * leg, later):
        top = surface(creature.ground, at.x + aside, start.y).y
        highest = max(highest, top + CLEARANCE * leg) if top < start.y + radius else highest
    if highest <= at.y or radius == 0:
        return 0.0
    return min(arcsin((highest - start.y) / radius) - arcsin((at.y - start.y) / radius), MOST_LIFT)
