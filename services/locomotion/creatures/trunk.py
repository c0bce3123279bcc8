"""States the trunk and the paws: the body rides on its girdles, bounces with the gait, and flexes its spine."""

import math

from stickstage.kinematics.compiling.jit import compiled
from stickstage.kinematics.creature.physique import Part
from stickstage.kinematics.creature.pose import Body, Pose
from stickstage.kinematics.creature.solver import place_joints
from stickstage.kinematics.solver.rotations import IDENTITY, about_x, about_y, about_z
from stickstage.kinematics.solver.scalars import arcsin, clamp, lerp, ramp, smoothstep
from stickstage.kinematics.solver.vectors import UP, Vec3, ahead_of, at_height, dot, length, level
from stickstage.services.locomotion.creatures import stance, tuning
from stickstage.services.locomotion.creatures.easing import settle
from stickstage.services.locomotion.creatures.state import FORE, HIND, TICK_S, Creature, Mode

STRAIGHTENS = 0.85  # how far a leg that bears weight goes from its rest towards straight
DEEPEST_SAG = 0.6
RISES_IN_S = 0.3  # from a sag
SOFT_REACH = 0.035  # of a leg's: from how far short of straight one in the air slows
TOES_DOWN = math.radians(70)  # of a paw that is curled
SNAKING = 0.12  # radians of the spine's bend to the side, for each leg by which the feet of one side close up


@compiled
def loading(creature: Creature, end: int) -> float:
    """Negative while a girdle's feet bear it, and positive while they are all up. It is 0 as they land and lift."""
    motor, least = creature.motor, math.inf
    for index in range(creature.physique.leg_count if motor.mode == Mode.AFOOT else 0):
        fore, foot = creature.physique.legs[index].fore, creature.feet[index]
        if abs(fore - end) <= 0.5 or not stance.back_length(creature):
            down = -motor.duty * math.sin(math.pi * min(foot.stood / motor.duty, 1.0)) * motor.vigour
            least = min(least, (1 - motor.duty) * math.sin(math.pi * foot.progress) if foot.is_up else down)
    return least if least < math.inf else 0.0


@compiled
def state(creature: Creature, body: Body, pose: Pose, sway: Vec3, time_passes: bool) -> float:
    """`sway` is added to the hip. `body` is only room to work in. Returns the withers' pitch, nose down."""
    motor, leg = creature.motor, creature.size.leg
    for row in range(creature.physique.joint_count):
        pose.turns[row] = IDENTITY
    flex = _bend_spine(creature, pose)
    for end in range(2 if time_passes else 0):
        girdle = motor.girdles[end]
        girdle.give = settle(girdle.give, 0.0, tuning.LANDING_STIFFNESS / creature.tempo)
        girdle.sag *= math.exp(-TICK_S / (RISES_IN_S * creature.tempo))
    crouch = motor.form.crouch * motor.vigour + motor.bearing.crouch.value
    hind = _height(creature, HIND) - crouch * leg
    fore = _height(creature, FORE) - crouch * leg
    for _ in range(2):
        _carry(creature, body, pose, sway, hind - motor.girdles[HIND].sag, fore - motor.girdles[FORE].sag)
        _sag_to_the_feet(creature, body)
    pitch = _carry(creature, body, pose, sway, hind - motor.girdles[HIND].sag, fore - motor.girdles[FORE].sag)
    for index in range(creature.physique.leg_count):
        _state_paw(creature, body, pose, index)
    return pitch + flex


@compiled
def _height(creature: Creature, end: int) -> float:
    girdle = creature.motor.girdles[end]
    return girdle.level + girdle.give.value + creature.motor.form.bounce * creature.size.leg * loading(creature, end)


@compiled
def _bend_spine(creature: Creature, pose: Pose) -> float:
    """It arches as the fore and hind feet gather, and snakes as those of one side do. Its ends stay in line.

    Returns the pitch that this gives its last bone.
    """
    motor, physique, gathered, closed = creature.motor, creature.physique, 0.0, 0.0
    for index in range(physique.leg_count if stance.back_length(creature) else 0):
        leg = physique.legs[index]
        ahead = dot(creature.feet[index].at - stance.home(creature, index, motor.place, motor.yaw), ahead_of(motor.yaw))
        inward = clamp(ahead / creature.size.leg, -1.0, 1.0) * (1 - 2 * leg.fore) * 2 / physique.leg_count
        gathered, closed = gathered + inward, closed + inward * leg.side
    flex = motor.form.flex * motor.vigour * gathered
    bend = motor.bearing.bend.value + SNAKING * closed * motor.vigour
    last = 0.0
    for row in range(1, physique.joint_count):
        bone = physique.bones[row]
        if bone.part == Part.SPINE and bone.links > 1:
            share = (1.0 if bone.link else 0.5) / bone.links
            pose.turns[0] = about_y(-bend / 2) * about_x(-flex / 2)
            pose.turns[row], last = about_y(bend * share) * about_x(flex * share), flex * (0.5 - 0.5 / bone.links)
    return last


@compiled
def _carry(creature: Creature, body: Body, pose: Pose, sway: Vec3, hind: float, fore: float) -> float:
    """Sets the trunk on girdles at those heights. Returns its pitch."""
    motor, trunk = creature.motor, pose.trunk
    pitch = motor.bearing.pitch.value - arcsin(stance.rise_of(creature, hind, fore))
    height = stance.hip_level(creature, hind, fore) + creature.physique.hip_height * creature.size.height
    trunk.hip, trunk.yaw = at_height(motor.place, height) + sway, motor.yaw
    trunk.rotation = about_y(motor.yaw) * about_z(motor.bearing.roll.value) * about_x(pitch)
    place_joints(body, pose)
    return pitch


@compiled
def _sag_to_the_feet(creature: Creature, body: Body) -> None:
    """Lowers each girdle until its feet reach the ground: those that are down, and by degrees those about to land."""
    motor, height, hind, fore = creature.motor, creature.size.height, 0.0, 0.0
    for index in range(creature.physique.leg_count):
        leg, foot = creature.physique.legs[index], creature.feet[index]
        if foot.is_up and motor.mode != Mode.AFOOT:
            continue
        seconds = (1 - foot.progress) * foot.cycles / motor.frequency if foot.is_up else 0.0
        base = body.positions[leg.base] + (motor.velocity + Vec3(motor.shove, 0.0, 0.0)) * seconds
        base += UP * (foot.end.slope * motor.velocity.x * seconds)
        reach = lerp(leg.span, leg.reach, STRAIGHTENS) * height
        across = min(length(level(base - foot.end.at)), lerp(0.75, 0.97, leg.sprawl) * reach)
        excess = base.y - foot.end.at.y - leg.home.y * height - math.sqrt(reach * reach - across * across)
        girdle = motor.girdles[FORE if leg.fore > 0.5 else HIND]
        if foot.is_up:
            excess = (excess + girdle.sag) * smoothstep(2 * foot.progress - 1) - girdle.sag
        bears_both = leg.sprawl > 0.5 or not stance.back_length(creature)
        hind = max(hind, excess) if bears_both or leg.fore <= 0.5 else hind
        fore = max(fore, excess) if bears_both or leg.fore >= 0.5 else fore
    most = DEEPEST_SAG * creature.size.leg
    motor.girdles[HIND].sag = min(motor.girdles[HIND].sag + hind, most)
    motor.girdles[FORE].sag = min(motor.girdles[FORE].sag + fore, most)


@compiled
def _state_paw(creature: Creature, body: Body, pose: Pose, index: int) -> None:
    """One in the air is drawn in before its leg is straight, so that the knee does not snap."""
    leg, foot, paw = creature.physique.legs[index], creature.feet[index], pose.paws[index]
    paw.at, paw.curl, paw.weight = foot.at + UP * (leg.home.y * body.height), foot.curl, 1.0
    slope = lerp(foot.start.slope, foot.end.slope, smoothstep(foot.progress))
    paw.rotation = about_z(math.atan(slope)) * about_y(foot.yaw) * about_x(TOES_DOWN * foot.curl)
    if foot.is_up:
        out, soft = paw.at - body.positions[leg.base], SOFT_REACH * leg.reach * body.height
        over = ramp(length(out) - leg.reach * body.height + soft / 2, soft)
        paw.at -= out * (over / length(out) * smoothstep(min(foot.progress, 1 - foot.progress) / 0.12))
