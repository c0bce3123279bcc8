"""Where a creature's feet belong, and the level at which they bear each end of its trunk."""

import math

from stickstage.kinematics.compiling.jit import compiled
from stickstage.kinematics.solver.ground import floor
from stickstage.kinematics.solver.scalars import TINY, clamp, lerp, smoothstep
from stickstage.kinematics.solver.vectors import ZERO, Vec3, ahead_of, at_height, left_of
from stickstage.services.locomotion.creatures import surroundings, tuning
from stickstage.services.locomotion.creatures.state import FORE, HIND, TICK_S, Creature, Foot, Hold


@compiled
def back_length(creature: Creature) -> float:
    """From the hindmost feet to the foremost. It is 0 if they bear the trunk as one, as a bird's do."""
    size = creature.size
    back = size.fore_feet - size.hind_feet
    return back if back > tuning.SHORTEST_BACK * size.leg else 0.0


@compiled
def rise_of(creature: Creature, hind: float, fore: float) -> float:
    """The sine of the pitch, nose up, of a trunk whose girdles are at those heights."""
    back = back_length(creature)
    return clamp((fore - hind) / back, -tuning.STEEPEST_TRUNK, tuning.STEEPEST_TRUNK) if back else 0.0


@compiled
def home(creature: Creature, index: int, place: Vec3, yaw: float) -> Vec3:
    """Where a foot would stand, at the present level of its part of the trunk, if the hip were over `place`."""
    leg, girdles = creature.physique.legs[index], creature.motor.girdles
    rise = rise_of(creature, girdles[HIND].level, girdles[FORE].level)
    offset = left_of(yaw) * leg.home.x + ahead_of(yaw) * (leg.home.z * math.sqrt(1 - rise * rise))
    return at_height(place + offset * creature.size.height, lerp(girdles[HIND].level, girdles[FORE].level, leg.fore))


@compiled
def plant(foot: Foot, hold: Hold) -> None:
    foot.at, foot.start, foot.end, foot.is_up, foot.stood = hold.at, hold, hold, False, 0.0
    foot.progress = foot.curl = foot.level_slack = 0.0
    foot.slack = ZERO


@compiled
def stand(creature: Creature) -> None:
    """Plants every foot round the creature's place, and rests the trunk on them."""
    motor, size = creature.motor, creature.size
    for side in range(2):
        sight = max(size.ahead, size.behind) + size.leg
        motor.rooms[side] = surroundings.look(creature, motor.place.x, motor.place.y, 2.0 * side - 1, sight)
        motor.girdles[side].level = motor.place.y
    for _ in range(3):  # the feet come together as the trunk pitches
        for index in range(creature.physique.leg_count):
            spot = home(creature, index, motor.place, motor.yaw)
            plant(creature.feet[index], surroundings.foothold(creature, spot, motor.rooms[0], motor.rooms[1]))
            creature.feet[index].yaw = motor.yaw
        rest_on_feet(creature)
    motor.girdles[HIND].climb = motor.girdles[FORE].climb = 0.0


@compiled
def borne_level(foot: Foot, x: float) -> float:
    """The level at which a foot bears what is over x: that of its ground, carried on at the same slope."""
    start, end = foot.start, foot.end
    before, after = start.at.y + start.slope * (x - start.at.x), end.at.y + end.slope * (x - end.at.x)
    return lerp(before, after, smoothstep(foot.progress)) + foot.level_slack


@compiled
def rest_on_feet(creature: Creature) -> None:
    """Sets the girdles' levels to the line that fits the feet best, and the place to the ground under the hip."""
    motor, count = creature.motor, creature.physique.leg_count
    fores = levels = squares = products = 0.0
    for index in range(count):
        fore = creature.physique.legs[index].fore
        level = borne_level(creature.feet[index], home(creature, index, motor.place, motor.yaw).x)
        fores, levels, squares, products = fores + fore, levels + level, squares + fore * fore, products + fore * level
    rise = (count * products - fores * levels) / (count * squares - fores * fores + TINY)
    rise = rise if back_length(creature) else 0.0
    hind = (levels - rise * fores) / count if count else motor.place.y
    for end in range(2):
        girdle, level = motor.girdles[end], hind + rise * end
        girdle.level, girdle.climb = level, (level - girdle.level) / TICK_S
    level, step = hip_level(creature, hind, hind + rise), creature.highest_step
    under = floor(creature.ground, motor.place.x, level + step)
    motor.place = at_height(motor.place, under if under > level - step else level)


@compiled
def hip_level(creature: Creature, hind: float, fore: float) -> float:
    """Of the line through girdles at those heights."""
    if back_length(creature):
        return hind - rise_of(creature, hind, fore) * creature.size.hind_feet
    return (hind + fore) / 2
