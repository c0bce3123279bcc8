"""Folds a leg of any number of bones so that it ends on a target.

One number, the `folding`, bends all of its joints together: -1 is straight, 0 as at rest, and 1 as far as they go. So
each joint keeps the way that it bends, and the leg has only one answer, which changes smoothly with the target.
"""

import math

from stickstage.kinematics.compiling.jit import compiled
from stickstage.kinematics.creature.physique import Bone, Leg, Physique
from stickstage.kinematics.creature.pose import Body, Paw, Pose, blend
from stickstage.kinematics.solver.rotations import about, about_y, arc, inverse, rotate
from stickstage.kinematics.solver.scalars import smoothstep, wrap
from stickstage.kinematics.solver.vectors import DOWN, ZERO, Vec3, length, level, unit, yaw_towards

WRIST_FOLLOWS = math.radians(48)  # a wrist in the air is three quarters curled once the elbow is bent so far
CLOSE_ENOUGH = 1e-7  # heights
MOST_TRIES = 16
ROWS_FROM = 0.3  # of its reach: how far out a sprawled leg's target must be for the knee to follow it round


@compiled
def reach(body: Body, pose: Pose, leg: Leg, paw: Paw) -> None:
    """Sets the turns of a leg's bones. The joint at its base must be in place."""
    physique = body.physique
    target = rotate(inverse(body.rotations[leg.base]), paw.at - body.positions[leg.base]) * (1 / body.height)
    folding = _folding_for(physique, leg, length(target), paw.curl)
    span = _span(physique, leg, folding, paw.curl)

    rowing = leg.sprawl * smoothstep(min(length(level(target)), length(level(span))) / (ROWS_FROM * leg.reach))
    swivel = about_y(rowing * wrap(yaw_towards(target) - yaw_towards(span), 0.0))
    turn, row = arc(unit(rotate(swivel, span), DOWN), unit(target, DOWN)) * swivel, leg.first
    curling = _curling(physique, leg, folding, paw.curl)
    while row:
        pose.turns[row] = blend(pose.turns[row], turn, paw.weight)
        row = physique.bones[row].next
        turn = about(leg.hinge, _turn_at(physique.bones[row], folding, curling))


@compiled
def _curling(physique: Physique, leg: Leg, folding: float, curl: float) -> float:
    """How far any wrist is curled, from 0 to 1. It keeps in step with the joint above, so the two unfold together."""
    elbow = physique.bones[physique.bones[leg.first].next]
    return curl * math.tanh(abs(elbow.bend + _turn_at(elbow, folding, 0.0)) / WRIST_FOLLOWS) if curl else 0.0


@compiled
def _turn_at(bone: Bone, folding: float, curling: float) -> float:
    return (bone.bend if folding < 0 else bone.fold) * folding + bone.curl * curling


@compiled
def _span(physique: Physique, leg: Leg, folding: float, curl: float) -> Vec3:
    """From the leg's base to its tip, if its first bone stays as it is at rest."""
    span, angle, row, curling = ZERO, 0.0, leg.first, _curling(physique, leg, folding, curl)
    while row:
        bone = physique.bones[row]
        angle += _turn_at(bone, folding, curling)
        span += rotate(about(leg.hinge, angle), bone.offset)
        row = bone.next
    return span


@compiled
def _folding_for(physique: Physique, leg: Leg, distance: float, curl: float) -> float:
    """The one that spans that distance, or comes nearest. It is found by the Illinois kind of false position."""
    last, last_error = 0.0, length(_span(physique, leg, 0.0, curl)) - distance
    other = 1.0 if last_error > 0 else -1.0
    other_error = length(_span(physique, leg, other, curl)) - distance
    if other_error * last_error > 0:
        return other
    for _ in range(MOST_TRIES):
        if abs(last_error) < CLOSE_ENOUGH:
            break
        guess = last - last_error * (last - other) / (last_error - other_error)
        error = length(_span(physique, leg, guess, curl)) - distance
        if error * last_error < 0:
            other, other_error = last, last_error
        else:
            other_error /= 2
        last, last_error = guess, error
    return last
