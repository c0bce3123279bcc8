"""Where the places of a clip are on the stage."""

from stickstage.kinematics.compiling.jit import compiled
from stickstage.kinematics.solver.controls import sideways_yaw
from stickstage.kinematics.solver.rigging import outward
from stickstage.kinematics.solver.scalars import lerp, smoothstep
from stickstage.kinematics.solver.vectors import Vec3, ahead_of, at_height, dot, left_of
from stickstage.services.rig.posing.grounding import ground_at, ramped_ground_at
from stickstage.services.rig.posing.keys import Frontal, Performance, Performer

LIFTED = 0.15  # of a leg


@compiled
def sidelong(actor: Performer, performance: Performance) -> float:
    """From -1 to 1: how far a flat clip plays to the body's left, and not ahead."""
    return actor.controls.frontal * outward(performance.swap) if performance.keys.frontal == Frontal.SAME else 0.0


@compiled
def forward_yaw(actor: Performer, performance: Performance) -> float:
    """The way that the clip's "ahead" points on the stage."""
    return sideways_yaw(performance.heading, sidelong(actor, performance))


@compiled
def on_ground(actor: Performer, performance: Performance, place: Vec3, can_be_planted: bool = True) -> Vec3:
    """From (left, up, ahead) in legs, along and above the ground from where the clip began, to the stage.

    A hand or a foot that is planted is on the ground as it is. Anything else passes over its steps as over ramps.
    """
    yaw = forward_yaw(actor, performance)
    point = performance.origin + (ahead_of(yaw) * place.z + left_of(yaw) * place.x) * actor.build.leg
    if performance.keys.is_fitted:
        ground = performance.origin.y
    else:
        lifted = smoothstep(place.y / LIFTED) if can_be_planted else 1.0
        ground = lerp(ground_at(actor, point.x), ramped_ground_at(actor, point.x), lifted)
    return at_height(point, ground + place.y * actor.build.leg)


@compiled
def abreast_of(actor: Performer, performance: Performance, place: Vec3, point: Vec3) -> Vec3:
    """A flat clip's place, moved as far to the left of the clip's line as a point of the stage is."""
    left = dot(point - performance.origin, left_of(forward_yaw(actor, performance))) / actor.build.leg
    return Vec3(left, place.y, place.z)


@compiled
def on_side(place: Vec3, side: int) -> Vec3:
    """From (out, up, ahead) to (left, up, ahead), or back."""
    return Vec3(place.x * outward(side), place.y, place.z)


@compiled
def aim_of(actor: Performer, performance: Performance) -> Vec3:
    return Vec3(performance.aim.x, performance.aim.y, actor.root.z - performance.aim_depth)
