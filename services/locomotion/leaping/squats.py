"""Plays a crouch or a landing. The hip goes down slowly and is thrown up, or is caught quickly and rises slowly."""

import math

from stickstage.kinematics.compiling.jit import compiled
from stickstage.kinematics.solver.scalars import lerp
from stickstage.kinematics.solver.vectors import Vec3, at_height, length, level
from stickstage.services.locomotion import moves
from stickstage.services.locomotion.leaping import tuning
from stickstage.services.locomotion.state import Activity, Walker

CUBIC = 2.0  # the least stiffness of `_arrested`


@compiled
def follow(walker: Walker) -> None:
    """Puts an actor where its crouch or its landing has it at the present tick. One is the other played backwards."""
    move, leg, done = walker.gait.move, walker.build.leg, moves.share_done(walker.gait.move)
    if move.activity == Activity.LAND:
        deepest = tuning.DEEPEST_CROUCH * leg
        depth = deepest * math.tanh(abs(move.velocity_from.y) * tuning.LANDING_DEPTH_S * walker.tempo / deepest)
        hip = _arrested(walker, move.hip_from, move.velocity_from, move.hip_to, depth, done)
    else:
        effort = min(length(move.velocity_to) / (tuning.STRONG_LAUNCH_M_S * walker.tempo), 1.0)
        depth = lerp(tuning.CROUCH_DEPTH[0], tuning.CROUCH_DEPTH[1], effort) * leg
        hip = _arrested(walker, move.hip_to, move.velocity_to * -1.0, move.hip_from, depth, 1 - done)
    moves.follow_hip(walker, hip)


@compiled
def _arrested(walker: Walker, start: Vec3, velocity: Vec3, rest: Vec3, depth: float, done: float) -> Vec3:
    """A hip that sets off at `velocity`, sinks to about `depth` below `rest`, and comes to that at the move's end."""
    seconds, offset = moves.seconds_of(walker.gait.move), start - rest
    # On uneven ground, the higher foot's knee is bent already.
    feet = walker.gait.move.feet
    depth = min(depth, tuning.DEEPEST_CROUCH * walker.build.leg - abs(feet[0].start.ankle.y - feet[1].start.ankle.y))
    dip = max(depth + min(offset.y, 0.0), depth / 4, 0.05 * walker.build.leg)
    vertical = max(abs(velocity.y) * seconds / (math.e * dip) - 0.5, CUBIC)
    # Sideways, it goes only a little past its place.
    sideways = max(length(level(velocity)) * seconds / (length(level(offset)) + dip), CUBIC)
    height = _damped(offset, velocity * seconds, vertical, done).y
    return rest + at_height(_damped(offset, velocity * seconds, sideways, done), height)


@compiled
def _damped(offset: Vec3, tangent: Vec3, stiffness: float, done: float) -> Vec3:
    """Like a critically damped spring, but exactly at rest when `done` is 1."""
    return (offset * (1 + stiffness * done) + tangent * done) * math.pow(1 - done, stiffness)
