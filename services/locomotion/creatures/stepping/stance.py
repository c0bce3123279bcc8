"""Where a creature's feet belong, and the level at which they bear each end of its trunk."""

import math

from stickstage.kinematics.compiling.jit import compiled
from stickstage.kinematics.solver.ground import floor, surface
from stickstage.kinematics.solver.scalars import TINY, clamp, lerp, share_of, smoothstep
from stickstage.kinematics.solver.vectors import ZERO, Vec3, ahead_of, at_height, left_of
from stickstage.services.locomotion.creatures import tuning
from stickstage.services.locomotion.creatures.state import FORE, HIND, Creature, Foot, Hold
from stickstage.services.locomotion.creatures.stepping import surroundings

STAGGER = 0.085  # the feet of a pair stand this far ahead and behind, so that a side view shows both
UPHILL = 0.3  # how far the feet are set towards the top of a slope, for each unit of its sine
SMOOTHS_OVER = 0.8  # to either side of a girdle
SMOOTHS_STEPS = 1.6  # or so many of its highest step, if that is more, up to twice as far
SAMPLES = 7  # likewise
SETTLING_PASSES = 8
BANKS = (0.32, 0.55)  # its half width: from where it begins to roll with a side slope, to where it wholly does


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
    uphill = UPHILL * rise * (1 - leg.sprawl) * creature.physique.size.leg
    stagger = (
        STAGGER
        * (1 - creature.motor.in_line)
        * leg.side
        * (1.0 if leg.fore >= 0.5 else -1.0)
        * creature.physique.size.leg
    )
    aside = leg.home.x * math.cos(creature.motor.bank) if creature.motor.bank else leg.home.x
    offset = left_of(yaw) * aside + ahead_of(yaw) * (leg.home.z * math.sqrt(1 - rise * rise) + uphill + stagger)
    return at_height(place + offset * creature.size.height, lerp(girdles[HIND].level, girdles[FORE].level, leg.fore))


@compiled
def plant(foot: Foot, hold: Hold) -> None:
    foot.at, foot.start, foot.end, foot.is_up, foot.stood = hold.at, hold, hold, False, 0.0
    foot.progress = foot.curl = foot.level_slack = 0.0
    foot.slack = foot.velocity = ZERO


@compiled
def stand(creature: Creature) -> None:
    """Plants every foot round the creature's place, and rests the trunk on them."""
    motor, size = creature.motor, creature.size
    for side in range(2):
        sight = max(size.ahead, size.behind) + size.leg
        motor.rooms[side] = surroundings.look(creature, motor.place.x, motor.place.y, 2.0 * side - 1, sight)
        motor.girdles[side].level = motor.place.y
    motor.steepness = max(motor.rooms[0].steepness, motor.rooms[1].steepness)
    for _ in range(SETTLING_PASSES):  # the feet come together as the trunk pitches
        for index in range(creature.physique.leg_count):
            spot = home(creature, index, motor.place, motor.yaw)
            plant(creature.feet[index], surroundings.foothold(creature, spot, motor.rooms[0], motor.rooms[1]))
            creature.feet[index].yaw = motor.yaw
        rest_on_feet(creature)


@compiled
def borne_level(foot: Foot, x: float) -> float:
    """The level at which a foot bears what is over x: that of its ground, carried on at the same slope."""
    start, end = foot.start, foot.end
    before, after = start.at.y + start.slope * (x - start.at.x), end.at.y + end.slope * (x - end.at.x)
    return lerp(before, after, smoothstep(foot.progress)) + foot.level_slack


@compiled
def rest_on_feet(creature: Creature) -> None:
    """Sets the girdles' levels, and the place to the ground under the hip.

    At a stand they are on the line that fits the feet best. On the move they follow the smoothed ground.
    """
    motor, count = creature.motor, creature.physique.leg_count
    fores = levels = squares = products = 0.0
    for index in range(count):
        fore = creature.physique.legs[index].fore
        level = borne_level(creature.feet[index], home(creature, index, motor.place, motor.yaw).x)
        fores, levels, squares, products = fores + fore, levels + level, squares + fore * fore, products + fore * level
    rise = (count * products - fores * levels) / (count * squares - fores * fores + TINY)
    rise = rise if back_length(creature) else 0.0
    hind = (levels - rise * fores) / count if count else motor.place.y
    cosine = math.sqrt(1 - rise_of(creature, motor.girdles[HIND].level, motor.girdles[FORE].level) ** 2)
    for end in range(2):
        level, along = hind + rise * end, creature.size.fore_feet if end == FORE else creature.size.hind_feet
        if motor.rhythm and not creature.is_level:
            x = motor.place.x + ahead_of(motor.yaw).x * along * cosine
            level = lerp(level, _smoothed_ground(creature, x, level), smoothstep(motor.rhythm))
        motor.girdles[end].level = level
    if back_length(creature):
        _lay_along_the_slope(creature, cosine)
    level, step = hip_level(creature, hind, hind + rise), creature.highest_step
    under = floor(creature.ground, motor.place.x, level + step)
    motor.place = at_height(motor.place, under if under > level - step else level)
    motor.bank = 0.0 if creature.is_level else _bank(creature, hind + rise / 2)


@compiled
def _bank(creature: Creature, level: float) -> float:
    """One whose feet are far apart rolls with the ground across its path. That is near `level` under its middle."""
    motor, size = creature.motor, creature.size
    share, across = share_of(size.half_width / size.leg, BANKS[0], BANKS[1]), left_of(motor.yaw).x
    if share * abs(across) < TINY:
        return 0.0
    x, reach = motor.place.x + ahead_of(motor.yaw).x * (size.fore_feet + size.hind_feet) / 2, size.half_width
    rise = _smoothed_ground(creature, x + reach, level) - _smoothed_ground(creature, x - reach, level)
    slope = clamp(rise / (2 * reach), -tuning.STEEPEST, tuning.STEEPEST)
    return share * math.atan(slope * across / math.hypot(1.0, slope * ahead_of(motor.yaw).x))


@compiled
def _lay_along_the_slope(creature: Creature, cosine: float) -> None:
    """The girdles' levels were found for a pitch with that cosine. Moves them to where their own pitch puts them."""
    hind, fore, size = creature.motor.girdles[HIND], creature.motor.girdles[FORE], creature.size
    slope = (fore.level - hind.level) / (back_length(creature) * cosine)
    further = max(1 / math.hypot(1.0, slope), math.sqrt(1 - tuning.STEEPEST_TRUNK**2)) - cosine
    hind.level += slope * further * size.hind_feet
    fore.level += slope * further * size.fore_feet


@compiled
def hip_level(creature: Creature, hind: float, fore: float) -> float:
    """Of the line through girdles at those heights."""
    if back_length(creature):
        return hind - rise_of(creature, hind, fore) * creature.size.hind_feet
    return (hind + fore) / 2


@compiled
def _smoothed_ground(creature: Creature, x: float, level: float) -> float:
    """The mean height round x, of ground near that level. Its samples are fixed to the stage, so it is smooth."""
    motor, width = creature.motor, SMOOTHS_OVER * creature.size.leg
    width = clamp(SMOOTHS_STEPS * creature.highest_step, width, 2 * width)
    spacing, total, weights = width / SAMPLES, TINY * level, TINY
    for index in range(math.ceil((x - width) / spacing), math.floor((x + width) / spacing) + 1):
        sample = clamp(index * spacing, motor.rooms[0].end, motor.rooms[1].end)
        top = surface(creature.ground, sample, level + surroundings.HEADROOM * creature.size.height).y
        off = abs(top - level) / (creature.highest_step + tuning.STEEPEST * width)
        weight = smoothstep(1 - abs(index * spacing - x) / width) * smoothstep(3 - 2 * off)
        if weight:
            total, weights = total + weight * top, weights + weight
    return total / weights
