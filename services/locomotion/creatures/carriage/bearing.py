"""All that follows the legs on springs: the neck and head, the tail, the ears and any arms."""

import math

from stickstage.kinematics.compiling.jit import compiled
from stickstage.kinematics.compiling.records import Many
from stickstage.kinematics.creature.physique import Bone, Part
from stickstage.kinematics.creature.pose import Pose
from stickstage.kinematics.geometry.arcs import GRAVITY_M_S2
from stickstage.kinematics.solver.rotations import Quat, about, about_x, about_y, about_z, turn_of
from stickstage.kinematics.solver.scalars import clamp, lerp, smoothstep, wrap
from stickstage.kinematics.solver.vectors import (
    LEFTWARD,
    UP,
    Vec3,
    ahead_of,
    cross,
    dot,
    length,
    level,
    unit,
    yaw_towards,
)
from stickstage.services.locomotion.creatures.carriage import trunk
from stickstage.services.locomotion.creatures.carriage.idling import Idle
from stickstage.services.locomotion.creatures.easing import settle, swing
from stickstage.services.locomotion.creatures.state import FORE, HIND, TICK_S, Creature, Manner, Mode, Spring
from stickstage.services.locomotion.creatures.stepping import stance
from stickstage.services.locomotion.state import Clock, point_at

# Stiffnesses, in radians a tempo.
HEAD_STIFFNESS, NECK_STIFFNESS, TRUNK_STIFFNESS, MOOD_STIFFNESS = 2.6, 3.2, 2.2, 1.2
TAIL_STIFFNESS, EAR_STIFFNESS = 2.8, 4.2

MOST_LOOK, MOST_LOOK_UP, MOST_LOOK_DOWN = math.radians(105), math.radians(55), math.radians(60)
NECK_SHARE = 0.55  # of a look up or down
HEAD_WITH_NECK = 0.25  # of the gait's pitch
STAGGERING_CROUCH = 0.14
TAIL_STEADIES = 0.7  # the share of the pelvis's own pitch that it undoes
LOOKS_INTO_TURNS = 0.5  # of the turn that is left
MOST_LEAD = math.radians(55)
BENDS_FOR_S = 1.7  # the spine bends by as much as it turns in this time
MOST_BEND = math.radians(65)
LEANS = 0.3  # of the angle that would balance a turn
NECK_STEADIES, HEAD_STEADIES = 0.45, 0.85  # the share of the withers' pitch that each undoes
WITH_THE_SLOPE = 0.55  # of the ground's, which they do not undo on the move
FLINCH = 2.2  # radians a tempo, for each unit of a blow's speed
MOST_FLINCH = 0.8  # that speed
TAIL_BOUNCE, EAR_BOUNCE = 0.45, 0.6  # radians for each g
TAIL_LAG_S = 1.1
WAG = 0.65  # cycles a tempo
FASTEST_WAG_HZ = 4.0
WAG_DIP = 0.3  # how far a wagging tail also rises and falls, which is all that a side view shows
GAIT_WAG = math.radians(9)
TUCKED, UPRIGHT, STREAMING = math.radians(-105), math.radians(85), math.radians(8)  # a tail's angle above level
SUPPLE_FROM = 3  # bones. A tail with fewer moves that much less.
EARS_STREAM = math.radians(55)
ARM_SWING = 0.8  # radians, for each leg by which the hind foot of its side is ahead


@compiled
def follow(creature: Creature, manner: Manner, idle: Idle, hip: Vec3, clock: Clock) -> None:
    """Moves the springs on by a tick. `hip` is where that was in the last one."""
    motor, own, tempo = creature.motor, creature.motor.bearing, creature.tempo
    look, down = _gaze(creature, hip) if creature.orders.gazing else (idle.look, idle.down)
    look += clamp(LOOKS_INTO_TURNS * motor.to_turn, -MOST_LEAD, MOST_LEAD) + creature.orders.head_turn
    neck = motor.vigour * motor.form.neck - motor.form.nod * trunk.loading(creature, FORE)
    _flinch(creature)
    own.neck = settle(own.neck, neck + manner.neck + NECK_SHARE * down, NECK_STIFFNESS / tempo)
    own.head = settle(own.head, HEAD_WITH_NECK * neck + manner.head + down, HEAD_STIFFNESS / tempo)
    own.look = settle(own.look, clamp(look, -MOST_LOOK, MOST_LOOK), HEAD_STIFFNESS / tempo)
    own.tilt = settle(own.tilt, manner.tilt, MOOD_STIFFNESS / tempo)
    bend = clamp(motor.spin * BENDS_FOR_S * tempo + creature.orders.chest_turn, -MOST_BEND, MOST_BEND)
    own.bend = settle(own.bend, bend, TRUNK_STIFFNESS / tempo)
    crouch = manner.crouch + idle.crouch + (STAGGERING_CROUCH if motor.shove else 0.0)
    own.crouch = settle(own.crouch, crouch, TRUNK_STIFFNESS / tempo)
    own.tail = settle(own.tail, manner.tail, MOOD_STIFFNESS / tempo)
    own.wag = settle(own.wag, manner.wag, MOOD_STIFFNESS / tempo)
    own.ears = settle(own.ears, manner.ears + idle.ears, EAR_STIFFNESS / tempo)
    if motor.mode != Mode.FLYING:
        lean = -LEANS * math.atan(length(motor.velocity) * motor.spin / GRAVITY_M_S2)
        own.roll = settle(own.roll, lean + motor.bank, TRUNK_STIFFNESS / tempo)
        own.pitch = settle(own.pitch, 0.0, TRUNK_STIFFNESS / tempo)

    climb = (hip.y - own.hip_y.value) / TICK_S
    heave = clamp((climb - own.hip_y.rate) / TICK_S / GRAVITY_M_S2, -1.5, 1.5)
    own.hip_y = Spring(hip.y, climb)
    wag_hz = min(WAG / tempo, FASTEST_WAG_HZ)
    wag_hz = math.ceil(wag_hz * clock.loop_s) / clock.loop_s if clock.loop_s else wag_hz
    wagging = own.wag.value * math.sin(math.tau * wag_hz * clock.seconds)
    sway = idle.tail + wagging + GAIT_WAG * motor.vigour * math.sin(math.tau * motor.phase)
    own.tail_lift = swing(own.tail_lift, WAG_DIP * (wagging + idle.tail) - TAIL_BOUNCE * heave, TAIL_STIFFNESS / tempo)
    own.tail_sway = settle(own.tail_sway, 2 * sway - motor.spin * TAIL_LAG_S * tempo / 2, 2 * TAIL_STIFFNESS / tempo)
    own.tip_lift = swing(own.tip_lift, own.tail_lift.value, TAIL_STIFFNESS / tempo)
    own.tip_sway = swing(own.tip_sway, own.tail_sway.value, TAIL_STIFFNESS / tempo)
    own.flop = swing(own.flop, -EAR_BOUNCE * heave, EAR_STIFFNESS / tempo)


@compiled
def feel(creature: Creature, manners: Many[Manner], manner: Manner) -> None:
    """Fills in the manner of its mood, at the strength that it has."""
    whole, strength = manners[creature.orders.mood], min(creature.orders.mood_strength, 1.4)
    manner.neck, manner.head, manner.tilt = whole.neck * strength, whole.head * strength, whole.tilt * strength
    manner.wag, manner.ears, manner.crouch = whole.wag * strength, whole.ears * strength, whole.crouch * strength
    manner.tail = clamp(whole.tail * strength, -1.0, 1.0)


@compiled
def _gaze(creature: Creature, hip: Vec3) -> tuple[float, float]:
    """How far the head turns to the left, and down, for what it looks at."""
    motor, size = creature.motor, creature.size
    eye = hip + ahead_of(motor.yaw) * (0.7 * size.ahead) + UP * ((0.85 - creature.physique.hip_height) * size.height)
    way, share = point_at(creature.orders.gaze) - eye, 1 - creature.orders.gaze_by_eyes
    look = wrap(yaw_towards(point_at(creature.orders.gaze) - hip) - motor.yaw, 0.0)
    if abs(look) > MOST_LOOK:  # over the shoulder that it is already looking over, or else the one that is seen
        side = motor.bearing.look.value if abs(motor.bearing.look.value) > 0.5 else -ahead_of(motor.yaw).x
        look = math.copysign(MOST_LOOK, side if abs(look) > 2.6 else look)
    down = math.atan2(-way.y, max(length(level(way)), size.leg / 2))
    return look * share, clamp(down, -MOST_LOOK_UP, MOST_LOOK_DOWN) * share


@compiled
def _flinch(creature: Creature) -> None:
    """A blow throws the head back or forward, makes it duck, and lays the ears flat."""
    own, blow = creature.motor.bearing, clamp(creature.errand.flinch / creature.unit, -MOST_FLINCH, MOST_FLINCH)
    if blow:
        kick = FLINCH * blow / creature.tempo
        own.neck = Spring(own.neck.value, own.neck.rate - 2 * kick * ahead_of(creature.motor.yaw).x)
        own.crouch = Spring(own.crouch.value, own.crouch.rate + abs(kick) / 2)
        own.ears = Spring(own.ears.value, own.ears.rate + 4 * abs(kick))
        own.tail = Spring(own.tail.value, own.tail.rate - abs(kick))


@compiled
def state(creature: Creature, pose: Pose, withers_pitch: float) -> None:
    """Sets the turns of those chains."""
    physique, own = creature.physique, creature.motor.bearing
    girdles = creature.motor.girdles
    withers_pitch += (
        WITH_THE_SLOPE
        * math.asin(stance.rise_of(creature, girdles[HIND].level, girdles[FORE].level))
        * smoothstep(creature.motor.rhythm)
    )
    stream = creature.motor.form.stream * smoothstep(creature.motor.vigour)
    for row in range(1, physique.joint_count):
        bone = physique.bones[row]
        if bone.part == Part.NECK:
            pose.turns[row] = _neck_turn(creature, bone, withers_pitch)
        elif bone.part == Part.TAIL:
            pelvis = 0.0 if bone.link else own.pitch.value + turn_of(pose.turns[0]).x
            pose.turns[row] = about_x(-TAIL_STEADIES * pelvis) * _tail_turn(creature, bone, stream)
        elif bone.part == Part.EAR:
            back = own.ears.value + EARS_STREAM * stream + own.flop.value * (1.0 if bone.offset.y < 0 else 0.3)
            pose.turns[row] = about_x(math.copysign(1.0, -bone.offset.y) * back / bone.links)
        elif bone.part == Part.ARM and physique.leg_count:
            pose.turns[row] = about_x(ARM_SWING * _foot_ahead(creature, bone.side) / (1 + 2 * bone.link))


@compiled
def _neck_turn(creature: Creature, bone: Bone, withers_pitch: float) -> Quat:
    """The last bone bears the head. The others share what is left."""
    own = creature.motor.bearing
    supple = 1.0 if bone.links > 1 else 0.5
    neck = own.neck.value - NECK_STEADIES * withers_pitch if bone.links > 1 else 0.0
    look = about_y(supple * own.look.value / bone.links)
    if bone.next:
        return look * about_x(neck / (bone.links - 1))
    head = supple * (own.head.value - HEAD_STEADIES * withers_pitch) - neck
    return about_x(-neck) * look * about_x(neck + head) * about_z(own.tilt.value)


@compiled
def _tail_turn(creature: Creature, bone: Bone, stream: float) -> Quat:
    own, supple = creature.motor.bearing, min(bone.links / SUPPLE_FROM, 1.0)
    carried = _tail_carriage(creature, bone, stream)
    if bone.link:
        carried -= _tail_carriage(creature, creature.physique.bones[bone.parent], stream)
    share = (bone.link + 0.5) / bone.links
    lift = lerp(own.tail_lift.value, own.tip_lift.value, share) / bone.links
    sway = lerp(own.tail_sway.value, own.tip_sway.value, share) / bone.links
    sideways = unit(cross(LEFTWARD, bone.offset), UP)
    return about_x(supple * (carried + lift)) * about(sideways, supple * sway)


@compiled
def _tail_carriage(creature: Creature, bone: Bone, stream: float) -> float:
    """How far its mood and its speed raise a tail's bone from rest."""
    rest, mood = math.atan2(bone.offset.y, -bone.offset.z), creature.motor.bearing.tail.value
    held = lerp(rest, UPRIGHT if mood > 0 else TUCKED, min(abs(mood), 1.0) * (1.0 if bone.link else 0.75))
    return lerp(held, STREAMING, stream * 0.85) - rest


@compiled
def _foot_ahead(creature: Creature, side: float) -> float:
    """In legs: how far the hindmost foot of that side is ahead of its home."""
    motor, ahead = creature.motor, 0.0
    for index in range(creature.physique.leg_count):
        if creature.physique.legs[index].side == side:
            home = stance.home(creature, index, motor.place, motor.yaw)
            ahead = dot(creature.feet[index].at - home, ahead_of(motor.yaw)) / creature.size.leg
    return clamp(ahead, -1.0, 1.0)
