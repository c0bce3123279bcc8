"""Which gait a creature is in, and how fast its cycle turns."""

import math

from stickstage.kinematics.compiling.jit import compiled
from stickstage.kinematics.compiling.records import numbers_of
from stickstage.kinematics.solver.scalars import TINY, clamp, lerp, wrap
from stickstage.kinematics.solver.vectors import length
from stickstage.services.locomotion.creatures import tuning
from stickstage.services.locomotion.creatures.easing import toward
from stickstage.services.locomotion.creatures.state import TICK_S, Creature, Mode
from stickstage.services.locomotion.creatures.stepping import run_ups, travel

STRIDE_POWER = 0.3  # Alexander's: a stride's length goes with this power of the Froude number
SLOWEST_FROUDE = 0.03  # at less, strides get shorter but no slower
HYSTERESIS = 1.12  # times a gait's Froude number, or over it
JOGS_FROM = 0.2  # the Froude number at which one who is told to run does
EAGERNESS = 0.7  # its first steps are as quick as they will be at this share of the speed that it wants
MOST_EAGER = 0.6
STEEP_SWEEP = 0.42  # how much of its sweep it gives up on the steepest ground
CAREFUL_FROM = 0.3  # the steepness at which it wholly picks its way
TIDYING, STAGGERING = 1.5, 1.5  # times the frequency
FORM_CHANGE = 3.5  # how quickly one gait's numbers give way to the next's, in each cycle
FOOTFALL_DRIFT = 0.4  # cycles, in each cycle
VIGOUR_S = 1.2
LAST_STRIDES = 2.0  # from its goal
MOST_STRETCH = 1.3  # of the strides before a leap, so that the hind feet are down for it


@compiled
def keep_time(creature: Creature) -> None:
    motor, form = creature.motor, creature.motor.form
    if not motor.is_stepping:
        return
    _choose_gait(creature)
    speed = length(motor.velocity) + abs(motor.shove)
    foot_speed = max(speed, math.hypot(speed / 2, motor.spin * travel.turning_radius(creature)))
    froude = max(
        (max(foot_speed, min(EAGERNESS * length(motor.wanted), MOST_EAGER * creature.unit)) / creature.unit) ** 2,
        SLOWEST_FROUDE,
    )
    frequency = froude ** (0.5 - STRIDE_POWER) / (form.stride * creature.tempo)
    frequency *= STAGGERING if motor.shove else 1.0 if motor.is_moving else TIDYING
    sweep_s = sweep(creature) / (foot_speed + TINY)
    motor.duty = clamp(sweep_s * frequency, form.least_duty, form.most_duty)
    motor.frequency = min(max(frequency, motor.duty / sweep_s), tuning.MOST_HZ)
    if run_ups.is_running_up(creature) and speed > 0:
        motor.frequency *= _stretch_for_take_off(creature, run_ups.to_last_footfall(creature) / speed)
    motor.phase = (motor.phase + motor.frequency * TICK_S) % 1
    _blend_form(creature, motor.frequency * TICK_S)


@compiled
def sweep(creature: Creature) -> float:
    """The most metres for which a foot stays down. On steep ground it is less, as a leg cannot reach far downhill."""
    return creature.motor.form.sweep * creature.size.leg * (1 - STEEP_SWEEP * creature.motor.steepness)


@compiled
def care(creature: Creature) -> float:
    """From 0 to 1: how far it is picking its way, over steep ground or beside a wall that its feet may meet."""
    motor, share = creature.motor, min(creature.motor.steepness / CAREFUL_FROM, 1.0)
    for side in range(2):
        gap = abs(motor.rooms[side].end - motor.place.x) - travel.turning_radius(creature)
        share = 1.0 if motor.rooms[side].is_wall and gap < creature.size.leg else share
    return share if motor.mode == Mode.AFOOT else 0.0


@compiled
def warm(creature: Creature) -> None:
    """Has the manner of its stepping follow what it is doing, by a tick."""
    motor, most = creature.motor, TICK_S / (VIGOUR_S * creature.tempo)
    motor.vigour = toward(motor.vigour, 1.0 if motor.is_moving else 0.0, most)
    steepness = max(motor.rooms[0].steepness, motor.rooms[1].steepness)
    motor.steepness = toward(motor.steepness, steepness, most if steepness > motor.steepness else most / 3)
    motor.in_line = toward(motor.in_line, 1.0 if motor.to_go > LAST_STRIDES * creature.size.leg else 0.0, most)
    motor.rhythm = toward(motor.rhythm, 1.0 if motor.is_moving and motor.mode == Mode.AFOOT else 0.0, most)


@compiled
def begin(creature: Creature) -> None:
    """Starts the cycle of one who stands, in its slowest gait, just as a forefoot is due to lift."""
    motor, gait = creature.motor, creature.repertoire.gaits[0]
    motor.gait, motor.form, motor.duty = 0, gait.form, gait.form.most_duty
    for index in range(creature.physique.leg_count):
        creature.feet[index].falls_at, creature.feet[index].stood = gait.footfalls[index], 1.0
    first = 1 if motor.to_turn < 0 and creature.physique.leg_count > 1 else 0
    motor.phase = (gait.footfalls[first] + motor.duty) % 1


@compiled
def _choose_gait(creature: Creature) -> None:
    motor, gaits, count = creature.motor, creature.repertoire.gaits, creature.repertoire.count
    froude = (length(motor.velocity) / creature.unit) ** 2
    gait = min(motor.gait, count - 1)
    while gait + 1 < count and froude > gaits[gait + 1].froude * HYSTERESIS:
        gait += 1
    while gait > 0 and froude < gaits[gait].froude / HYSTERESIS:
        gait -= 1
    while creature.orders.runs and froude > JOGS_FROM and gait + 1 < count and not gaits[gait].runs:
        gait += 1
    motor.gait = gait


@compiled
def _blend_form(creature: Creature, cycles: float) -> None:
    gait = creature.repertoire.gaits[creature.motor.gait]
    own, wanted = numbers_of(creature.motor.form), numbers_of(gait.form)
    for index in range(len(own)):
        own[index] = lerp(own[index], wanted[index], min(FORM_CHANGE * cycles, 1.0))
    for index in range(creature.physique.leg_count):
        foot = creature.feet[index]
        nearest = wrap(math.tau * gait.footfalls[index], math.tau * foot.falls_at) / math.tau
        foot.falls_at = toward(foot.falls_at, nearest, FOOTFALL_DRIFT * cycles)


@compiled
def _stretch_for_take_off(creature: Creature, seconds: float) -> float:
    """What to multiply the frequency by, for the last hind foot to land in so many seconds."""
    motor = creature.motor
    cycles = motor.frequency * seconds
    landing = creature.feet[creature.physique.leg_count - 1].falls_at
    late = wrap(math.tau * (landing - motor.phase - cycles), 0.0) / math.tau
    return clamp(1 + late / (cycles + TINY), 1 / MOST_STRETCH, MOST_STRETCH) if 0 < cycles < 3 else 1.0
