"""Lifts each foot when the cycle says, and swings it to where the body will be over it. A planted foot never moves."""

import math

from stickstage.kinematics.compiling.jit import compiled
from stickstage.kinematics.solver.ground import surface
from stickstage.kinematics.solver.scalars import TINY, clamp, lerp, share_of, smoothstep
from stickstage.kinematics.solver.vectors import UP, ZERO, Vec3, at_height, dot, length, level, mix
from stickstage.services.locomotion.creatures import tuning
from stickstage.services.locomotion.creatures.easing import limited
from stickstage.services.locomotion.creatures.state import TICK_S, Creature, Foot, Hold, Mode
from stickstage.services.locomotion.creatures.stepping import stance, surroundings

TIDY_WITHIN = 0.06  # of its home, for one who stands
LEAST_STANCE = 0.1  # cycles
SWINGS = (0.6, 1.4)  # the shortest and the longest, as shares of the gait's
QUICKEST_SWING_S = 0.8  # of one that is out of turn
STRAINED = 0.66  # of the sweep: how far behind its home a foot can be left
LOST_FOOTING = 0.04  # between a foot and the ground, as when a platform moves off
AIMS_UNTIL = 0.7  # of a swing
LEAST_NOTICE_S = 0.11  # in seconds: nor is it aimed afresh with less than this to go
PASSED_AT_SPEED = 0.38  # the share of its stance after which the body is over a foot
FULL_LIFT_FROM = 0.7  # the length of a step. A shorter one is lower, down to the next.
LEAST_LIFT = 0.45
LIFT_SKEW = 0.45  # how much sooner than half way a foot is highest
SOFT_LIFT = 0.7  # how gently it leaves the ground and meets it
HIND_LIFT = 0.8  # of a forefoot's
PATH_SAMPLES = 12
CLEARANCE = 0.04  # round the corner of a step
MOST_EXTRA_LIFT = 0.9  # of the height of what it is lifted over
LIFTING_M_S2, MOST_STRETCH = 3.5, 1.5  # a swing takes longer for a high lift, up to so many times
SWINGS_AT = (90.0, 45.0)  # a foot's most m/s² on uneven ground, and how many more for each m/s of the body's
LONGEST_SWING = 0.9  # cycles


@compiled
def step(creature: Creature) -> None:
    """Moves the feet on by a tick of the cycle, and ends that once they are all down where they belong."""
    motor, count, planted = creature.motor, creature.physique.leg_count, 0
    for index in range(count):
        planted += not creature.feet[index].is_up
    is_busy, runs = motor.is_moving, creature.repertoire.gaits[motor.gait].runs
    for index in range(count):
        foot = creature.feet[index]
        foot.is_tidy &= not motor.is_moving
        if not foot.is_up:
            foot.stood += motor.frequency * TICK_S
            wants_to = motor.is_moving or is_misplaced(creature, index)
            is_busy |= wants_to
            if wants_to and (runs or planted > 1) and _is_due(creature, index):
                _lift(creature, foot)
                planted -= 1
        if foot.is_up:
            is_busy = True
            swing(creature, index)
    motor.is_stepping, motor.is_supported = is_busy, planted > 0 or not count


@compiled
def is_misplaced(creature: Creature, index: int) -> bool:
    """Whether a foot of one who is at rest has yet to step to its home, or has lost the ground under it."""
    motor, foot, leg = creature.motor, creature.feet[index], creature.size.leg
    if foot.is_tidy:
        return has_lost_footing(creature, foot)
    spot = stance.home(creature, index, motor.place, motor.yaw)
    hold = surroundings.foothold(creature, spot, motor.rooms[0], motor.rooms[1])
    return length(hold.at - foot.at) > TIDY_WITHIN * leg


@compiled
def has_lost_footing(creature: Creature, foot: Foot) -> bool:
    leg = creature.size.leg
    return abs(surface(creature.ground, foot.at.x, foot.at.y + leg).y - foot.at.y) > LOST_FOOTING * leg


@compiled
def _is_due(creature: Creature, index: int) -> bool:
    """Whether its turn has come, or the body has left it so far behind that it cannot wait."""
    motor, foot = creature.motor, creature.feet[index]
    left = (foot.falls_at - motor.phase) % 1
    if foot.stood > LEAST_STANCE and SWINGS[0] * (1 - motor.duty) < left <= 1 - motor.duty:
        return True
    now = stance.home(creature, index, motor.place, motor.yaw)
    next_place = motor.place + (motor.velocity + Vec3(motor.shove, 0.0, 0.0)) * TICK_S
    going = stance.home(creature, index, next_place, motor.yaw + motor.spin * TICK_S) - now
    behind = level(now - foot.at)
    return dot(behind, going) > 0 and length(behind) > STRAINED * motor.form.sweep * creature.size.leg


@compiled
def _lift(creature: Creature, foot: Foot) -> None:
    motor = creature.motor
    usual, left = 1 - motor.duty, (foot.falls_at - motor.phase) % 1
    quickest = min(QUICKEST_SWING_S * creature.tempo * motor.frequency, usual)
    foot.cycles = clamp(left, max(SWINGS[0] * usual, quickest), SWINGS[1] * usual)
    foot.is_up, foot.is_tidy, foot.start = True, not motor.is_moving, foot.end
    foot.progress = -motor.frequency * TICK_S / foot.cycles / 2
    foot.early_lift = foot.late_lift = 0.0


@compiled
def swing(creature: Creature, index: int) -> None:
    """Moves a foot that is up on by a tick. It is aimed afresh for as long as it can be."""
    motor, foot = creature.motor, creature.feet[index]
    before, foot.progress = max(foot.progress, 0.0), foot.progress + motor.frequency * TICK_S / foot.cycles
    if foot.progress >= 1:
        stance.plant(foot, foot.end)
        return
    left_s = (1 - before) * foot.cycles / motor.frequency
    if motor.mode == Mode.AFOOT and (before == 0 or (before < AIMS_UNTIL and left_s > LEAST_NOTICE_S)):
        x, progress = stance.home(creature, index, motor.place, motor.yaw).x, foot.progress
        foot.progress = before
        was_at, was_level = _on_path(creature, index, before), stance.borne_level(foot, x)
        _aim(creature, index, (1 - progress) * foot.cycles)
        if before == 0 and not creature.is_level and _take_time(creature, foot):
            progress = motor.frequency * TICK_S / foot.cycles / 2
            _aim(creature, index, (1 - progress) * foot.cycles)
        foot.slack += was_at - _on_path(creature, index, before)
        foot.level_slack += was_level - stance.borne_level(foot, x)
        foot.progress = progress
    kept = ((1 - foot.progress) / (1 - before)) ** 2
    foot.slack, foot.level_slack = foot.slack * kept, foot.level_slack * kept
    at = _on_path(creature, index, foot.progress) + foot.slack
    foot.at, foot.velocity = at, (at - foot.at) * (1 / TICK_S)
    foot.yaw = lerp(motor.yaw, foot.yaw, kept)
    foot.curl = smoothstep(share_of(foot.progress, 0.0, 0.35)) * smoothstep(share_of(foot.progress, 1.0, 0.4))


@compiled
def _aim(creature: Creature, index: int, cycles_left: float) -> None:
    """At its home in the middle of its next stance. At speed that is sooner, so that it has room to swing back."""
    motor, foot = creature.motor, creature.feet[index]
    early = lerp(
        0.5, PASSED_AT_SPEED, share_of(length(motor.velocity) / creature.unit, tuning.AT_SPEED[0], tuning.AT_SPEED[1])
    )
    seconds = (cycles_left + motor.duty * early) / motor.frequency
    velocity = motor.velocity + limited(motor.wanted - motor.velocity, motor.thrust * seconds) * 0.5
    way = limited(velocity * seconds, math.inf if _goes_on(creature) else motor.to_go)
    staggered = Vec3(motor.shove * min(seconds, abs(motor.shove) / creature.unit * creature.tempo * 1.6), 0.0, 0.0)
    turned = clamp(motor.to_turn, -1.0, 1.0) if not motor.spin else motor.spin * seconds
    turned = clamp(turned, -abs(motor.to_turn), abs(motor.to_turn))
    spot = stance.home(creature, index, motor.place + way + staggered, motor.yaw + turned)
    ground = foot.start.at.y + max(foot.start.slope * (spot.x - foot.start.at.x), 0.0)
    foot.end = surroundings.foothold(creature, at_height(spot, max(spot.y, ground)), motor.rooms[0], motor.rooms[1])
    if not creature.is_level:
        _clear_the_ground(creature, index)


@compiled
def _goes_on(creature: Creature) -> bool:
    return creature.errand.is_diverted or creature.orders.vault.clearance > 0


@compiled
def _clear_the_ground(creature: Creature, index: int) -> None:
    """Lifts the foot early or late in its swing, by as much as takes it over what lies between."""
    foot, leg = creature.feet[index], creature.size.leg
    foot.early_lift = foot.late_lift = 0.0
    start, end = foot.start.at, foot.end.at
    left, right, lowest = min(start.x, end.x), max(start.x, end.x), min(start.y, end.y)
    ceiling, margin, crest = max(start.y, end.y) + leg, math.copysign(CLEARANCE * leg, end.x - start.x), lowest
    for sample in range(1, PATH_SAMPLES):
        share = sample / PATH_SAMPLES
        at, short = _on_path(creature, index, share), 0.0
        for way in (-1.0, 1.0):
            x = clamp(lerp(start.x, end.x, smoothstep(share + way / (2 * PATH_SAMPLES))) + way * margin, left, right)
            top = surface(creature.ground, x, ceiling)
            short, crest = max(short, top.y + top.slope * (at.x - x) - at.y), max(crest, top.y)
        if share <= 0.5:
            foot.early_lift += short / _early(share)
        else:
            foot.late_lift += short / _early(1 - share)
    most = MOST_EXTRA_LIFT * (crest - lowest)
    foot.early_lift, foot.late_lift = min(foot.early_lift, most), min(foot.late_lift, most)


@compiled
def _take_time(creature: Creature, foot: Foot) -> bool:
    """Draws out a swing that has just been aimed, if it is too high or too long for its time, and says so."""
    motor, usual, lift = creature.motor, foot.cycles, max(foot.early_lift, foot.late_lift)
    for_lift = min(math.sqrt(lift / LIFTING_M_S2) * motor.frequency, MOST_STRETCH * usual)
    way, most_m_s2 = (
        length(foot.end.at - foot.start.at) + 2 * lift,
        SWINGS_AT[0] + SWINGS_AT[1] * length(motor.velocity),
    )
    for_way = math.sqrt(6 * way / most_m_s2) * motor.frequency  # a smoothstep's second derivative peaks at 6
    foot.cycles = max(usual, for_lift, min(for_way, LONGEST_SWING))
    return foot.cycles > usual


@compiled
def _early(share: float) -> float:
    """A hump that starts and ends level, and peaks at 1, two sevenths of the way along."""
    return share**2 * (1 - share) ** 5 * 7**7 / (2**2 * 5**5)


@compiled
def _on_path(creature: Creature, index: int, share: float) -> Vec3:
    foot, leg, form = creature.feet[index], creature.size.leg, creature.motor.form
    start, end = foot.start.at, foot.end.at
    stretch = clamp(length(level(end - start)) / (FULL_LIFT_FROM * leg + TINY), LEAST_LIFT, 1.0)
    lift = form.lift * leg * stretch
    skew = 0.0
    if stance.back_length(creature):
        lift, skew = lift * lerp(HIND_LIFT, 1.0, creature.physique.legs[index].fore), LIFT_SKEW
    hump = math.sin(math.pi * (share + skew * share * (1 - share)))
    hump *= hump * (1 + SOFT_LIFT) / (hump + SOFT_LIFT)
    extra = foot.early_lift * _early(share) + foot.late_lift * _early(1 - share)
    return mix(start, end, smoothstep(share)) + UP * (lift * hump + extra)


@compiled
def carry(creature: Creature, by: Vec3) -> None:
    """Moves every foot, with its plans, as a platform does."""
    for index in range(creature.physique.leg_count if by != ZERO else 0):
        foot = creature.feet[index]
        foot.at += by
        foot.start, foot.end = Hold(foot.start.at + by, foot.start.slope), Hold(foot.end.at + by, foot.end.slope)
