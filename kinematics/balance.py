"""Whether an actor who is pushed stays on its feet. Every push, blow and collision is decided here.

So is whether one who falls can catch a ledge.
"""

from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from stickstage.kinematics.body.flesh import weight_of
from stickstage.kinematics.body.layout import Layout
from stickstage.kinematics.geometry.arcs import GRAVITY_M_S2
from stickstage.kinematics.geometry.noise import noise
from stickstage.kinematics.geometry.plane import TINY
from stickstage.kinematics.ledges import Ledge, ledges_between
from stickstage.kinematics.skeleton import ANKLES, LEGS, Joint, limb_lengths
from stickstage.kinematics.terrain import Terrain
from stickstage.protocol import columns as c
from stickstage.protocol.bus import Changes, SetState
from stickstage.protocol.codec import Floats
from stickstage.protocol.records.skeletons import ACTORS_SKELETONS, SKELETONS
from stickstage.protocol.tables import CAST
from stickstage.protocol.world import World

READS = (c.STATE, c.HEIGHT, c.SEED, c.YAW, c.JOINTS, c.JOINT_VELOCITY, c.POSED, c.BONE_LENGTH)
EVENTS = {"staggered": "An actor has kept its feet after a push of `speed` m/s, by stepping"}

STAGGERS_FROM_M_S = 0.3  # sideways
KNOCK_OUT_M_S = 3.5  # on the head

# One whom a clip has put anywhere but on its feet cannot step.
LOWEST_HIP_AFOOT = 0.72  # legs above the lower ankle
ANKLE_AFOOT = (-0.15, 0.07)  # heights above the root, from the least to the most

# Catching a ledge.
REACHES_IN_S = 0.2
FASTEST_CAUGHT_M_S = 11.0
LUNGE = 1.12  # times the trunk and the arm: its reach
CAUGHT_BELOW = 0.2  # of its reach: how far the hip must then be under the ledge
CLEAR_OF_WALL = 0.04  # heights, now
HANGING_ROOM = 1.3  # heights under the ledge. From a lower one it would sooner land.
STANDING_ROOM = (0.12, 0.24, 0.36)  # heights from the corner, at which there must be ground with headroom
LEVEL_WITHIN = 0.12  # heights

# What makes an actor steadier than usual, from -1 to 1 in all.
STANCE_STEADIES = 2.0  # for each height by which a foot is beyond the hip, on the side that it is pushed to
FORWARD_STEADIES = 0.25  # it can see where to step
MOMENTUM_STEADIES = 0.1  # for each m/s at which it is going against the push
MOST_SKEW = 2.0

# And a creature.
LEG_STEADIES = 0.35  # for each leg beyond two
SIZE_STEADIES = 0.3  # for each doubling of its hip's height from a person's
PERSONS_HIP_M = 0.95
BLOWS_MOVE_KG = 60.0  # a blow is told by the speed that it gives one of this weight, and a heavier one bears more


class Tolerance(NamedTuple):
    """In m/s: nobody falls from a push up to `safe`, and everybody does from `sure` on."""

    safe: float
    sure: float


SHOVE = Tolerance(1.0, 5.0)  # of the whole body, which the actor rides
BLOW = Tolerance(1.45, 1.75)  # a fist, a foot or two hands, which are aimed to fell it
COLLISION = Tolerance(0.8, 1.6)  # a prop or a body, by the speed that it and the actor would share


class Upset(Enum):
    FLINCH = auto()
    STAGGER = auto()
    FALL = auto()


def steadiness(way: float, yaw: float, joints: Floats, hip_velocity: Floats, height: float) -> float:
    """From -1 to 1: how well placed an actor is to take a push towards `way`, which is ±1 or 0."""
    stance = (way * (joints[ANKLES, 0] - joints[Joint.HIP, 0])).max() / height
    total = STANCE_STEADIES * stance + FORWARD_STEADIES * way * np.sin(yaw) - MOMENTUM_STEADIES * way * hip_velocity[0]
    return float(np.clip(total, -1, 1))


def upset_by(push: Floats, tolerance: Tolerance, steady: float, luck: float) -> Upset:
    """What a push in m/s does to an actor with that `steadiness`. `luck` is from 0 to 1."""
    bears = tolerance.safe + (tolerance.sure - tolerance.safe) * luck ** (MOST_SKEW**-steady)
    speed = float(np.hypot(*push))
    if speed > bears or speed >= tolerance.sure:
        return Upset.FALL
    return Upset.STAGGER if abs(push[0]) > STAGGERS_FROM_M_S else Upset.FLINCH


def judge(world: World, row: int, push: Floats, tolerance: Tolerance) -> Upset:
    """The same for an actor on the stage, in this tick. One who is not animated has no balance to keep."""
    if world[c.STATE][row] != c.State.ANIMATED:
        return Upset.FALL
    joints, hip_velocity = world[c.JOINTS][row], world[c.JOINT_VELOCITY][row, Joint.HIP]
    luck = float(noise(world[c.SEED][row] * 2**48, world.tick)[0])
    skeleton = world.records(SKELETONS).get(world.records(ACTORS_SKELETONS).get(world.names[row], ""))
    if skeleton and not skeleton.is_humanoid:
        return _judge_creature(world, row, Layout(skeleton), push, tolerance, luck)
    steady = steadiness(np.sign(push[0]), world[c.YAW][row], joints, hip_velocity, world[c.HEIGHT][row])
    upset = upset_by(push, tolerance, steady, luck)
    return Upset.FLINCH if upset is Upset.STAGGER and not _can_step(world, row) else upset


def creatures_steadiness(legs: int, hip_height: float, speed_against: float) -> float:
    """From -1 to 1, for one whose hip stands so many metres high, and who is going against the push at that m/s."""
    size = np.log2(max(hip_height, TINY) / PERSONS_HIP_M)
    return float(np.clip(LEG_STEADIES * (legs - 2) + SIZE_STEADIES * size + MOMENTUM_STEADIES * speed_against, -1, 1))


def _judge_creature(world: World, row: int, layout: Layout, push: Floats, tolerance: Tolerance, luck: float) -> Upset:
    height, legs = float(world[c.HEIGHT][row]), len(layout.soles)
    hip_height, against = layout.rest[0, 1] * height, -np.sign(push[0]) * world[c.JOINT_VELOCITY][row, Joint.HIP, 0]
    if tolerance is BLOW:
        push = push / max(weight_of(layout, height) / BLOWS_MOVE_KG, 1.0)
    upset = upset_by(push, tolerance, creatures_steadiness(legs, hip_height, against), luck)
    is_up = world[c.JOINTS][row, Joint.HIP, 1] - world[c.ROOT][row, 1] > LOWEST_HIP_AFOOT * hip_height
    can_step = legs and (is_up or not world[c.POSED][row])
    return Upset.FLINCH if upset is Upset.STAGGER and not can_step else upset


def _can_step(world: World, row: int) -> bool:
    """Whether the actor is on its feet, and not sitting, lying or held up by something else."""
    if not world[c.POSED][row]:
        return True
    joints, leg = world[c.JOINTS][row], limb_lengths(world[c.BONE_LENGTH][row])[LEGS].mean()
    ankle = joints[ANKLES, 1].min()
    (x, y), height = world[c.ROOT][row], world[c.HEIGHT][row]
    is_down = ANKLE_AFOOT[0] < (ankle - y) / height < ANKLE_AFOOT[1] and abs(joints[Joint.HIP, 0] - x) < 2 * leg
    return bool(is_down and joints[Joint.HIP, 1] - ankle > LOWEST_HIP_AFOOT * leg)


def deal(changes: Changes, world: World, row: int, push: Floats, upset: Upset, part: c.BodyPart | None = None) -> None:
    """Adds to `changes` what follows from a push, but for its events. `part` is where it lands, if on any one.

    One who falls fights the fall, unless it is knocked out: by a hard blow on the head, or any if it stays down.
    """

    def add(column: c.Column, value: Floats | float) -> None:
        changes.inputs.setdefault(column.name, np.zeros((len(world), *column.shape)))[row] += value

    if upset is not Upset.FALL:
        add(c.FLINCH, np.outer(np.eye(len(c.BodyPart))[c.BodyPart.TRUNK if part is None else part], push))
        add(c.JOLT, push * (upset is Upset.STAGGER))
        return
    name, speed = world.names[row], float(np.hypot(*push))
    changes.asks.append(SetState(name, c.State.RAGDOLL))
    add(c.PUSH, push)
    is_out = part is c.BodyPart.HEAD and speed >= KNOCK_OUT_M_S
    is_out |= part is not None and world.records(CAST)[name].stay_down
    add(c.BRACE, -1 if is_out else 1)
    if part is not None:
        add(c.STRUCK, np.eye(len(c.BodyPart))[part] * speed)


def velocity_at_catch(velocity: Floats) -> Floats:
    """Of one who begins to reach for a ledge at that velocity."""
    later: Floats = velocity - np.array([0.0, GRAVITY_M_S2 * REACHES_IN_S])
    return later


def ledge_to_catch(terrain: Terrain, hip: Floats, velocity: Floats, reach: float, height: float) -> Ledge | None:
    """The ledge that a falling body's hands would be on, if it reached now. `reach` is its trunk and its arm."""
    later, reach = velocity_at_catch(velocity), reach * LUNGE
    if np.hypot(*later) > FASTEST_CAUGHT_M_S:
        return None
    x, y = (hip + (velocity + later) / 2 * REACHES_IN_S).tolist()
    for ledge in sorted(ledges_between(terrain, x - reach, x + reach), key=lambda ledge: abs(ledge.x - x)):
        is_outside = (ledge.x - hip[0]) * ledge.way > CLEAR_OF_WALL * height
        is_in_reach = ledge.y - y > CAUGHT_BELOW * reach and np.hypot(ledge.x - x, ledge.y - y) < reach
        if is_outside and is_in_reach and _has_room(terrain, ledge, float(hip[0]), height):
            return ledge
    return None


def _has_room(terrain: Terrain, ledge: Ledge, x: float, height: float) -> bool:
    """Whether one could swing in from x to hang from the ledge, and then stand on it."""
    under = np.linspace(x, ledge.x - ledge.way * CLEAR_OF_WALL * height, 4)
    if (terrain.surface(under, ledge.y + height / 2) > ledge.y - HANGING_ROOM * height).any():
        return False
    on_top = terrain.surface(ledge.x + ledge.way * height * np.array(STANDING_ROOM), ledge.y + height)
    return bool((np.abs(on_top - ledge.y) < LEVEL_WITHIN * height).all())
