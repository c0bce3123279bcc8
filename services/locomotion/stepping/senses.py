"""What an actor makes of its surroundings, each time that it plans a move."""

from stickstage.kinematics.compiling.jit import compiled
from stickstage.kinematics.solver.ground import floor, surface, wall
from stickstage.kinematics.solver.scalars import clamp, lerp
from stickstage.kinematics.solver.vectors import Vec3, ahead_of, at_height
from stickstage.services.locomotion import tuning
from stickstage.services.locomotion.state import Gait, Point, Walker


@compiled
def sole_level(walker: Walker) -> float:
    """The height of the lower foot's sole."""
    feet = walker.gait.feet
    return min(feet[0].hold.ankle.y, feet[1].hold.ankle.y) - walker.build.ankle_height


@compiled
def root_at(walker: Walker, place: Vec3) -> Vec3:
    """The ground under `place`, or the level of the lower foot if there is none within a leg of that."""
    level, leg = sole_level(walker), walker.build.leg
    ground = floor(walker.ground, place.x, level + leg)
    return at_height(place, ground if ground > level - leg else level)


@compiled
def look_around(walker: Walker) -> None:
    """Probes the ground under the hip and in a fan to either side, and finds the nearest walls at the knee's height."""
    gait, leg, level = walker.gait, walker.build.leg, sole_level(walker)
    reach = tuning.FAN_REACH * leg
    for index in range(len(gait.probes)):
        aside = lerp(-reach, reach, index / (len(gait.probes) - 1))
        ground = surface(walker.ground, gait.hip.x + aside, level + leg + abs(aside) / 2).y
        gait.probes[index] = Point(gait.hip.x + aside, clamp(ground, level - reach, level + reach))
    for index in range(2):
        face = wall(walker.ground, gait.hip.x, level + tuning.HIGHEST_STEP * leg, 2 * index - 1)
        gait.walls[index] = Point(face.x, face.top)


@compiled
def wall_ahead(gait: Gait) -> Point:
    """The nearer of `walls` on the side of the screen that the actor faces."""
    return gait.walls[1 if ahead_of(gait.yaw).x > 0 else 0]
