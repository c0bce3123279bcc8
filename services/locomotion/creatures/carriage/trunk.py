"""States the trunk and the paws: the body rides on its girdles, bounces with the gait, and flexes its spine."""

import math

from stickstage.kinematics.compiling.jit import compiled
from stickstage.kinematics.creature.physique import Leg, Part
from stickstage.kinematics.creature.pose import Body, Pose
from stickstage.kinematics.creature.solver import place_joints
from stickstage.kinematics.solver.ground import surface
from stickstage.kinematics.solver.rotations import IDENTITY, about_x, about_y, about_z
from stickstage.kinematics.solver.scalars import arcsin, clamp, lerp, ramp, share_of, smoothstep
from stickstage.kinematics.solver.vectors import DOWN, UP, Vec3, ahead_of, at_height, dot, length, level, unit
from stickstage.services.locomotion.creatures import tuning
from stickstage.services.locomotion.creatures.easing import settle
from stickstage.services.locomotion.creatures.state import FORE, HIND, TICK_S, Creature, Mode, Spring
from stickstage.services.locomotion.creatures.stepping import stance

STRAIGHTEST = 0.965  # of a leg's reach, unless it is straighter at rest. Beyond this a knee would snap.
SPARE = 0.015  # of that, which it means not to use
SPARE_AT_SPEED = 0.085  # as a foot lands, so that its leg has begun to give by then
DEEPEST_SAG = 0.55  # of the hip's height
FOLLOWS_FOOT = 0.14  # the share of a stance by which the shoulder's swing shortens it
COMPRESSES = 0.35  # how far the trunk sinks in a stance, against how far it rises between them
WIDEST = (0.72, 0.97)  # of its reach: the furthest out that an upright leg, and a sprawled one, sags for
STEADY_FROM = 0.03  # the bounce of a gait in which the trunk keeps low throughout, and does not vault over each leg
SAG_STIFFNESS = 5.5  # radians a tempo
SOFT_REACH = 0.06  # of a leg's: from how far short of its limit one in the air slows
BENT_AT_SPEED = 0.05  # and how much shorter it stays as it reaches for the ground, or its elbow would snap on landing
FREE_AFTER, FREE_AT_SPEED = 0.2, 0.1  # the share of a swing, at either end, in which it gives that up for its foothold
NEAREST, SOFT_NEAREST = 0.46, 0.16  # of its reach: how near to its base a foot in the air comes, likewise
CRAMPED = 0.4  # and one that is down
BELLY_ROOM = 0.22  # under the base of a sprawled leg
BELLY_SIGHT = 0.2  # between the places near that at which the ground is looked for
SHOULDER_SWING = math.radians(50)  # of the bone that a leg hangs from, for each leg by which the foot is ahead
HOLLOWS = 0.5  # how far the back hollows, against how far it arches
ROUNDING = 0.12  # of the loading, where one foot takes over from another
CATCHES_UP = 0.014  # in a tick, when a foot that is down is out of reach after all
STRAINS = 0.6  # how far such a foot's leg goes on from its straightest towards straight
TOES_DOWN = math.radians(70)  # of a paw that is curled
SNAKING = 0.12  # radians of the spine's bend to the side, for each leg by which the feet of one side close up


@compiled
def loading(creature: Creature, end: int) -> float:
    """Negative while a girdle's feet bear it, and positive while they are all up. It is 0 as they land and lift."""
    motor, least = creature.motor, 1.0
    for index in range(creature.physique.leg_count if motor.rhythm else 0):
        if abs(creature.physique.legs[index].fore - end) <= 0.5 or not stance.back_length(creature):
            since = (motor.phase - creature.feet[index].falls_at) % 1
            part = -motor.duty if since < motor.duty else 1 - motor.duty
            own = part * math.sin(math.pi * (since / motor.duty if part < 0 else (since - motor.duty) / part))
            least -= ramp(least - own, ROUNDING)
    return lerp(COMPRESSES * least, least, smoothstep(0.5 + least / ROUNDING / 4)) * smoothstep(motor.rhythm)


@compiled
def state(creature: Creature, body: Body, pose: Pose, sway: Vec3, ticks: float) -> float:
    """Returns the withers' pitch, nose down. `sway` is added to the hip, and `body` is only room to work in.

    `ticks` is how far its springs move on: 0, 1, or infinity for one who has just been placed.
    """
    motor, leg = creature.motor, creature.size.leg
    hind, fore = motor.girdles[HIND], motor.girdles[FORE]
    for row in range(creature.physique.joint_count):
        pose.turns[row] = IDENTITY
    flex = _bend_spine(creature, pose)
    crouch = (motor.form.crouch * smoothstep(motor.vigour) + motor.bearing.crouch.value) * leg
    for end in range(2 if ticks else 0):
        motor.girdles[end].give = settle(motor.girdles[end].give, 0.0, tuning.LANDING_STIFFNESS / creature.tempo)
    heights = hind.level + hind.give.value - crouch, fore.level + fore.give.value - crouch

    _carry(creature, body, pose, sway, heights[HIND], heights[FORE])
    wanted = _out_of_reach(creature, body, True)
    for end in range(2 if ticks else 0):
        girdle = motor.girdles[end]
        girdle.sag = (
            settle(girdle.sag, wanted[end], SAG_STIFFNESS / creature.tempo) if ticks == 1 else Spring(wanted[end], 0.0)
        )
    bounce = motor.form.bounce * leg
    heights = heights[HIND] + bounce * loading(creature, HIND), heights[FORE] + bounce * loading(creature, FORE)
    pitch = _carry(creature, body, pose, sway, heights[HIND] - hind.sag.value, heights[FORE] - fore.sag.value)
    short = _out_of_reach(creature, body, False)
    if ticks and max(short) > 0:
        for end in range(2):
            sag, drop = motor.girdles[end].sag, clamp(short[end], 0.0, CATCHES_UP * leg * ticks)
            motor.girdles[end].sag = Spring(
                min(sag.value + drop, _deepest_sag(creature)), sag.rate + drop / 2 / TICK_S / ticks
            )
        pitch = _carry(creature, body, pose, sway, heights[HIND] - hind.sag.value, heights[FORE] - fore.sag.value)
    for index in range(creature.physique.leg_count):
        _state_paw(creature, body, pose, index)
    return pitch + flex


@compiled
def _bend_spine(creature: Creature, pose: Pose) -> float:
    """It arches as the fore and hind feet gather, and snakes as those of one side do. Its ends stay in line.

    The shoulders and the hips swing with their legs. Returns the pitch that the spine's last bone is given.
    """
    motor, physique, gathered, closed = creature.motor, creature.physique, 0.0, 0.0
    for index in range(physique.leg_count):
        leg = physique.legs[index]
        ahead = dot(creature.feet[index].at - stance.home(creature, index, motor.place, motor.yaw), ahead_of(motor.yaw))
        ahead = math.tanh(ahead / creature.size.leg)
        inward = ahead * (1 - 2 * leg.fore) * 2 / physique.leg_count if stance.back_length(creature) else 0.0
        gathered, closed = gathered + inward, closed + inward * leg.side
        if physique.bones[leg.base].part == Part.NONE and physique.bones[leg.base].offset.y < 0:
            pose.turns[leg.base] = about_x(-SHOULDER_SWING * ahead * (1 - leg.sprawl))
    vigour = smoothstep(motor.vigour)
    flex = motor.form.flex * vigour * lerp(HOLLOWS * gathered, gathered, smoothstep(0.5 + gathered))
    bend = motor.bearing.bend.value + SNAKING * closed * vigour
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
def _out_of_reach(creature: Creature, body: Body, looks_ahead: bool) -> tuple[float, float]:
    """How much lower each girdle must be for its feet to reach the ground: now, or with ease and for a little while.

    Astride a tall step, it is no more than leaves the upper leg room to fold. The lower foot then waits in the air.
    """
    motor, height, hind, fore = creature.motor, creature.size.height, 0.0, 0.0
    is_in_step = looks_ahead and motor.mode == Mode.AFOOT and motor.is_stepping
    is_walking = motor.mode == Mode.AFOOT and motor.steepness > 0
    hind_room = fore_room = _deepest_sag(creature)
    sight_s = math.inf if motor.form.bounce > STEADY_FROM else 2 * creature.tempo / SAG_STIFFNESS
    for index in range(creature.physique.leg_count):
        leg, foot = creature.physique.legs[index], creature.feet[index]
        if foot.is_up and not is_in_step:
            continue
        seconds, weight = 0.0, 1.0
        spare = motor.vigour * lerp(SPARE, SPARE_AT_SPEED, _at_speed(creature) if foot.is_up else 0.0)
        if foot.is_up:
            seconds = (1 - foot.progress) * foot.cycles / motor.frequency
            weight = smoothstep(2 - seconds / min(sight_s, 0.4 * foot.cycles / motor.frequency))
        elif is_in_step:
            seconds = clamp((motor.duty - foot.stood) / motor.frequency, 0.0, sight_s)
        reach = _longest(leg) * height * (1 - spare if looks_ahead else 1.0)
        excess = _excess(creature, body, index, reach, seconds) * weight
        if is_in_step and not foot.is_up:
            excess = max(excess, _excess(creature, body, index, reach, 0.0))
        room = _excess(creature, body, index, CRAMPED * leg.reach * height, seconds if foot.is_up else 0.0)
        room += (1 - weight) * leg.reach * height
        bears_both = leg.sprawl > 0.5 or not stance.back_length(creature)
        if is_walking:
            over = _height_over_steps(creature, body.positions[leg.base])
            is_low_slung = leg.sprawl > 0.5
            room = (
                over - BELLY_ROOM * creature.size.leg
                if is_low_slung
                else min(room, over - CRAMPED * leg.reach * height)
            )
        else:
            room = math.inf
        if bears_both or leg.fore <= 0.5:
            hind, hind_room = max(hind, excess), min(hind_room, room)
        if bears_both or leg.fore >= 0.5:
            fore, fore_room = max(fore, excess), min(fore_room, room)
    return min(hind, hind_room), min(fore, fore_room)


@compiled
def _at_speed(creature: Creature) -> float:
    """From 0 to 1: how far its legs land as a sprinter's do."""
    return share_of(length(creature.motor.velocity) / creature.unit, tuning.AT_SPEED[0], tuning.AT_SPEED[1])


@compiled
def _height_over_steps(creature: Creature, joint: Vec3) -> float:
    """How far a joint is above the ground near it, in which a step further off counts for less, and a wall not."""
    leg, highest = creature.size.leg, -math.inf
    for sample in range(-3, 4):
        aside = sample * BELLY_SIGHT * leg
        top = surface(creature.ground, joint.x + aside, joint.y).y
        if top < joint.y + creature.highest_step / 2:
            highest = max(highest, top - tuning.STEEPEST * max(abs(aside) - BELLY_SIGHT * leg, 0.0))
    return joint.y - highest


@compiled
def _deepest_sag(creature: Creature) -> float:
    """It grows no more as it springs: a foot that is left behind leaves the ground."""
    is_springing = creature.motor.mode == Mode.LEAPING and creature.motor.arc.seconds < creature.motor.arc.gather_s
    most = DEEPEST_SAG * creature.physique.hip_height * creature.size.height
    return (
        min(most, max(creature.motor.girdles[HIND].sag.value, creature.motor.girdles[FORE].sag.value))
        if is_springing
        else most
    )


@compiled
def _longest(leg: Leg) -> float:
    return max(STRAIGHTEST * leg.reach, lerp(leg.span, leg.reach, 0.15))


@compiled
def _excess(creature: Creature, body: Body, index: int, reach: float, seconds: float) -> float:
    """How much too high a leg's base will be in so many seconds, for that reach to get to its foothold."""
    motor, leg, foot = creature.motor, creature.physique.legs[index], creature.feet[index]
    onward = (motor.velocity + Vec3(motor.shove, 0.0, 0.0)) * seconds
    onward *= 1.0 if foot.is_up else 1 - FOLLOWS_FOOT
    rise = stance.rise_of(creature, motor.girdles[HIND].level, motor.girdles[FORE].level)
    climb = dot(onward, ahead_of(motor.yaw)) * rise / math.sqrt(1 - rise * rise)
    turning = stance.home(creature, index, motor.place, motor.yaw + motor.spin * seconds) - stance.home(
        creature, index, motor.place, motor.yaw
    )
    base = body.positions[leg.base] + onward + turning + UP * climb
    across = min(length(level(base - foot.end.at)), lerp(WIDEST[0], WIDEST[1], leg.sprawl) * reach)
    return base.y - foot.end.at.y - leg.home.y * body.height - math.sqrt(reach * reach - across * across)


@compiled
def _state_paw(creature: Creature, body: Body, pose: Pose, index: int) -> None:
    """A foot is drawn in before its leg is straight, and gently so in the air."""
    leg, foot, paw = creature.physique.legs[index], creature.feet[index], pose.paws[index]
    paw.at, paw.curl, paw.weight = foot.at + UP * (leg.home.y * body.height), foot.curl, 1.0
    slope = lerp(foot.start.slope, foot.end.slope, smoothstep(foot.progress))
    paw.rotation = about_z(math.atan(slope)) * about_y(foot.yaw) * about_x(TOES_DOWN * foot.curl)
    out, reach = paw.at - body.positions[leg.base], leg.reach * body.height
    beyond, reaching = length(out) - _longest(leg) * body.height, _at_speed(creature) * smoothstep(foot.progress)
    landing = (1 - foot.progress) / lerp(FREE_AFTER, FREE_AT_SPEED, reaching)
    freedom = smoothstep(min(foot.progress / FREE_AFTER, landing))
    gentle = ramp(beyond + BENT_AT_SPEED * reaching * reach, SOFT_REACH * reach)
    gentle -= ramp(NEAREST * reach - length(out), SOFT_NEAREST * reach)
    paw.at -= unit(out, DOWN) * lerp(
        max(beyond - STRAINS * (reach - _longest(leg) * body.height), 0.0), gentle, freedom
    )
