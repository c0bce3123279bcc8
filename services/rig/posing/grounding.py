"""The ground under an actor whom a clip has posed, and keeping its trunk and legs out of it."""

import math

from stickstage.kinematics.compiling.jit import compiled
from stickstage.kinematics.solver.bisection import count_below
from stickstage.kinematics.solver.footing import hip_joint
from stickstage.kinematics.solver.ground import BEYOND_A_FACE_M, Surface, surface, way_out
from stickstage.kinematics.solver.scalars import TINY, arccos, clamp, ramp, share_of, smoothstep, wrap
from stickstage.kinematics.solver.vectors import DOWN, UP, Vec3, ahead_of, at_height, left_of, length, unit
from stickstage.services.rig.posing.keys import Performer

STEEPEST = 0.9  # rise over run. Beyond it lies a wall or a drop, which a clip ignores.
STEP = 0.25  # of a leg
FADE = 0.3  # likewise, beyond that
RAMP_RUN = 1.5  # times a riser's height
RAMPS = (0.15, 0.5)  # in legs: the shortest and the longest
HEAD_TIP = 0.4  # the sine of how far a lying head tips up before the neck has to rise
MOST_KNEE_FOLD = math.radians(165)
UPSIDE_DOWN = (math.radians(120), math.radians(170))  # from and to which lean a bone is no longer tipped up
SQUASHED_HEAD = 0.8  # of its radius: how near the ground the middle of a head may be before the whole body rises
SOFTNESS = 0.01  # of a leg


@compiled
def surface_at(actor: Performer, x: float) -> Surface:
    """The ground that goes on from the actor's root. Where that is too steep, it fades into the root's own level."""
    room, fade = STEEPEST * abs(x - actor.root.x) + STEP * actor.build.leg, FADE * actor.build.leg
    found = surface(actor.ground, x, actor.root.y + room)
    rise = found.y - actor.root.y
    if abs(rise) <= room:
        return found
    if abs(rise) >= room + fade:
        return Surface(actor.root.y, 0.0, -math.inf)
    share = 1 - smoothstep((abs(rise) - room) / fade)
    return Surface(actor.root.y + rise * share, found.slope * share, -math.inf)


@compiled
def ground_at(actor: Performer, x: float) -> float:
    return surface_at(actor, x).y


@compiled
def ramped_ground_at(actor: Performer, x: float) -> float:
    """As `ground_at`, with a ramp up to each riser, so that what passes over one does not jump."""
    walls_x, leg, height = actor.ground.walls_x, actor.build.leg, ground_at(actor, x)
    highest = height
    for index in range(count_below(walls_x, x - RAMPS[1] * leg), count_below(walls_x, x + RAMPS[1] * leg)):
        across = math.copysign(BEYOND_A_FACE_M, walls_x[index] - x)
        rise = ground_at(actor, walls_x[index] + across) - ground_at(actor, walls_x[index] - across)
        run = clamp(RAMP_RUN * rise, RAMPS[0] * leg, RAMPS[1] * leg)
        highest = max(highest, height + rise * (1 - smoothstep(abs(walls_x[index] - x) / run)))
    return highest


@compiled
def is_even(actor: Performer, reach: float) -> bool:
    """Whether the ground is one straight line, to so far on either side of the root."""
    x, walls_x = actor.root.x, actor.ground.walls_x
    slope = surface_at(actor, x).slope
    is_straight = surface_at(actor, x - reach).slope == slope == surface_at(actor, x + reach).slope
    return is_straight and count_below(walls_x, x - reach) == count_below(walls_x, x + reach)


@compiled
def lift_out(actor: Performer) -> None:
    """Raises whatever this figure's proportions, a slope or a blend has put under the ground."""
    build, controls = actor.build, actor.controls
    sunk = ramped_ground_at(actor, controls.hip.x) + build.torso_radius - controls.hip.y
    controls.hip += UP * ramp(sunk, SOFTNESS * build.leg)

    shin = build.leg - build.thigh
    shortest = math.sqrt(build.thigh**2 + shin**2 + 2 * build.thigh * shin * math.cos(MOST_KNEE_FOLD))
    for side in range(2):
        foot, joint = controls.feet[side], hip_joint(build, controls.hip, controls.yaw + controls.hip_turn, side)
        offset = at_height(foot.ankle, max(foot.ankle.y, ground_at(actor, foot.ankle.x) + build.ankle_height)) - joint
        foot.ankle = joint + unit(offset, DOWN) * max(length(offset), shortest)

    chin = build.head_radius - HEAD_TIP * build.head_centre
    controls.lean = _tipped_up(
        actor, controls.lean, controls.tilt, controls.hip, build.torso, max(build.torso_radius, chin)
    )
    neck = controls.hip + _leaning(actor, controls.lean, controls.tilt) * build.torso
    reach = build.head_centre + TINY
    controls.head_lean = _tipped_up(actor, controls.head_lean, controls.head_tilt, neck, reach, build.head_radius)
    head = neck + _leaning(actor, controls.head_lean, controls.head_tilt) * reach  # still low if it is upside down
    controls.hip += UP * max(ramped_ground_at(actor, head.x) + SQUASHED_HEAD * build.head_radius - head.y, 0.0)


@compiled
def lift_clear(actor: Performer) -> None:
    """Raises the whole of a solved body by as much as its deepest joint is under the ground."""
    at, count, sunk = actor.body.positions, actor.body.rigging.joint_count, 0.0
    for joint in range(count):
        sunk = max(sunk, way_out(actor.ground, at[joint], at[0]).y)
    for joint in range(count):
        at[joint] += UP * sunk


@compiled
def knees_sunk(actor: Performer) -> float:
    """How far the deeper knee of a solved body is in the ground, or 0."""
    deepest = 0.0
    for side in range(2):
        knee = actor.body.positions[actor.body.rigging.legs[side].knee]
        deepest = max(deepest, ramped_ground_at(actor, knee.x) + actor.build.knee_radius - knee.y)
    return deepest


@compiled
def _leaning(actor: Performer, lean: float, tilt: float) -> Vec3:
    in_plane = UP * math.cos(lean) + ahead_of(actor.controls.yaw) * math.sin(lean)
    return in_plane * math.cos(tilt) + left_of(actor.controls.yaw) * math.sin(tilt)


@compiled
def _tipped_up(actor: Performer, lean: float, tilt: float, base: Vec3, reach: float, clearance: float) -> float:
    """As much of a bone's lean as leaves its end so far above the ground. That cannot help one that is tilted level."""
    end = base + _leaning(actor, lean, tilt) * reach
    most, within_a_turn = arccos((ramped_ground_at(actor, end.x) + clearance - base.y) / reach), wrap(lean, 0.0)
    helps = (1 - smoothstep(share_of(abs(within_a_turn), UPSIDE_DOWN[0], UPSIDE_DOWN[1]))) * max(math.cos(tilt), 0.0)
    return lean + (clamp(within_a_turn, -most, most) - within_a_turn) * helps
