"""Poses the mannequin after an actor's body, which has fewer joints.

The rig has the mannequin's own measures, so limbs and feet take their bones' rotations as they are. The spine's three
bones are spread over its six segments, and the head's turn over the neck.
"""

import math
from typing import NamedTuple

import numpy as np

from stickstage.formats.figure.skeletons import built_in_skeleton
from stickstage.kinematics.body.layout import Layout
from stickstage.kinematics.geometry.curves import clamp, smoothstep
from stickstage.kinematics.geometry.space import Y, about, dot, rotation_of, turn, unit
from stickstage.kinematics.skeleton import Bone
from stickstage.protocol.codec import Floats, Ints
from stickstage.protocol.records.bodies import Proportions
from stickstage.protocol.records.skeletons import PERSON
from stickstage.services.mannequin.anatomy import Body
from stickstage.services.mannequin.posing.fingers import hand_joints
from stickstage.services.mannequin.skeleton import INDEX, LUMBAR, PARENTS, SIDES, THORACIC
from stickstage.services.mannequin.stage import hands

LAYOUT = Layout(built_in_skeleton(PERSON))
SPINE = ("pelvis", *LUMBAR, *THORACIC)

NECK_SHARE = 0.65  # of the head's turn from the chest
CHEEK_DOWN = math.radians(55)  # how far a face that lies on the ground turns aside
CHEEK_DOWN_WITHIN = 0.15  # of stature: how near the ground it starts to
SKULL_MIDDLE = np.array((0.0, 0.6, 0.2))  # in radii of the head, from its joint
SKULL_ROOM = 1.25  # likewise: the radius of a ball round the skull and the face
TRUNK_ROOM = 1.14  # times its radii, for its corners and for the hand's own thickness
HIP_CREST = 0.58  # of stature

_PARENTS = np.maximum(PARENTS, 0)
_SKULL = [INDEX["head"], *np.flatnonzero(INDEX["head"] == _PARENTS)]
_FINGERS = np.array([np.arange(len(PARENTS))[hand_joints(side)] for side in SIDES])
_SHOULDERS, _FOREARMS, _WRISTS, _TOES = (
    [INDEX[joint + side] for side in SIDES] for joint in ("shoulder", "forearm", "wrist", "toes")
)


def _lineage() -> Floats:
    """[joint, other] is 1 if the bone that ends at the other lies between the pelvis and the joint."""
    lineage = np.zeros((len(PARENTS), len(PARENTS)))
    for joint, parent in list(enumerate(PARENTS))[1:]:
        lineage[joint] = lineage[parent]
        lineage[joint, joint] = 1
    return lineage


_LINEAGE = _lineage()


class Bodies(NamedTuple):
    """Actors on the stage, with a row for each. Lengths are in the metres of the mannequin as it was built."""

    positions: Floats  # BODY
    rotations: Floats  # ROTATIONS
    above_ground: Floats  # how high each of those joints is
    hand_shapes: Floats  # (actor, side, HandShape): the share of each
    wrists: Floats  # as in Memory, from the last tick
    elapsed: Floats  # likewise


class _Ball(NamedTuple):
    """Stands for a part of the body that hands can lie on. `onward` is the way that they slide over it."""

    middle: Floats
    radius: Floats | float
    onward: Floats


class Follower:
    """Poses mannequins of one build."""

    def __init__(self, body: Body, proportions: Proportions) -> None:
        self.body, self.proportions = body, proportions
        self._bones = body.rest - body.rest[_PARENTS]
        self._fingers = hands.Fingers(body)
        width = float(body.lofts["trunk"].reach(body.build.height(HIP_CREST))[0])
        self._trunk_radii = TRUNK_ROOM * np.array((proportions.bone_radius[Bone.TORSO] * body.height, width))
        self._leaders, self._shares = _leaders(body)
        rise = (body.rest[:, 1] - body.at("pelvis")[1]) / (body.at("chest2")[1] - body.at("pelvis")[1])
        self._up_spine = np.where(_LINEAGE[:, INDEX["chest2"]], 1.0, _LINEAGE[:, INDEX["spine1"]] * rise)

    def follow(self, bodies: Bodies) -> tuple[Floats, Floats, Floats]:
        """The rotations and the positions of each actor's joints, as in Posed, and its `wrists` for the next tick."""
        frames = rotation_of(_between(bodies.rotations[:, self._leaders], self._shares))
        self._turn_cheek_down(frames, bodies)
        wrists = self._pose_hands(frames, self._positions(frames, bodies), bodies)
        return frames, self._positions(frames, bodies), wrists

    def _positions(self, frames: Floats, bodies: Bodies) -> Floats:
        bones = np.matvec(frames[:, _PARENTS], self._bones)
        positions: Floats = bodies.positions[:, LAYOUT.spine[:1]] + _LINEAGE @ bones

        # A smooth spine ends a little way from one of three straight bones. Its segments make that up between them.
        neck = bodies.positions[:, LAYOUT.spine[-1:]]
        positions += self._up_spine[:, None] * (neck - positions[:, _SHOULDERS].mean(axis=1, keepdims=True))
        # Each arm goes with its shoulder, which the body's collarbone may have shrugged or hunched.
        shoulders = bodies.positions[:, [arm.shoulder for arm in LAYOUT.arms]]
        positions += _LINEAGE[:, _SHOULDERS] @ (shoulders - positions[:, _SHOULDERS])
        # The body's toes bend at the sole, and the mannequin's a little above it.
        above_sole = frames[:, _TOES][..., 1] * self.body.at("toesL")[1]
        positions[:, _TOES] = bodies.positions[:, [leg.ball for leg in LAYOUT.legs]] + above_sole
        return positions

    def _turn_cheek_down(self, frames: Floats, bodies: Bodies) -> None:
        """A real face has a nose, so it turns to the viewer as it comes down to the ground."""
        head = frames[:, INDEX["head"]]
        gap = bodies.above_ground[:, LAYOUT.neck[-1]] / self.body.height - self.proportions.bone_radius[Bone.HEAD]
        nearness = smoothstep(1 - gap / CHEEK_DOWN_WITHIN)
        facing_down, left_to_viewer = smoothstep(-2 * head[:, 1, 2]), head[:, 2, 0]
        angle = CHEEK_DOWN * nearness * facing_down * left_to_viewer
        frames[:, _SKULL] = (head @ about(Y, angle))[:, None]
        frames[:, INDEX["neck"]] @= about(Y, NECK_SHARE * angle)

    def _pose_hands(self, frames: Floats, positions: Floats, bodies: Bodies) -> Floats:
        """The body's hands are bones that may pass through its head and trunk. The mannequin's lie on them.

        They turn at a wrist's own speed, so that one which slips off does not snap.
        """
        length, wrists = self.proportions.hand * self.body.height, positions[:, _WRISTS]
        heights = bodies.above_ground[:, [arm.wrist for arm in LAYOUT.arms]] / length
        turned, touch = frames[:, _WRISTS], hands.ground_touch(heights)
        free = hands.free_roll(frames[:, _FOREARMS], turned)
        for ball in (self._skull(frames, positions), self._trunk(frames, positions)):
            turned, own = hands.laid_on(turned, (ball.middle - wrists) / length, ball.radius / length, ball.onward)
            touch += own
        bend = hands.bend_between(frames[:, _WRISTS], turned)
        bend = hands.limited(bodies.wrists[..., :3], bend, hands.BEND_SPEED * bodies.elapsed)
        turned = frames[:, _WRISTS] @ turn(bend)
        roll = hands.touching_roll(turned, touch, free)[..., None]
        roll = hands.limited(bodies.wrists[..., 3:], roll, hands.ROLL_SPEED * bodies.elapsed)[..., 0]
        frames[:, _FOREARMS] @= about(Y, roll)
        frames[:, _WRISTS] = turned @ about(Y, roll)
        frames[:, _FINGERS] = frames[:, _WRISTS, None] @ self._fingers.shaped(bodies.hand_shapes, heights)
        return np.dstack([bend, roll])

    def _skull(self, frames: Floats, positions: Floats) -> _Ball:
        head, radius = frames[:, [INDEX["head"]]], self.proportions.bone_radius[Bone.HEAD] * self.body.height
        return _Ball(positions[:, [INDEX["head"]]] + head @ SKULL_MIDDLE * radius, SKULL_ROOM * radius, head[..., 1])

    def _trunk(self, frames: Floats, positions: Floats) -> _Ball:
        """The part of it that is nearest to each wrist. It is wider than it is deep."""
        hip, waist = positions[:, [INDEX["pelvis"]]], frames[:, [INDEX["spine2"]]]
        spine, wrists = positions[:, [INDEX["chest2"]]] - hip, positions[:, _WRISTS] - hip
        nearest = spine * clamp(dot(wrists, spine) / dot(spine, spine), 0.0, 1.0)[..., None]
        sideways = dot(unit(wrists - nearest), waist[..., 0]) ** 2
        return _Ball(hip + nearest, np.interp(sideways, (0.0, 1.0), self._trunk_radii), waist[..., 2])


def _leaders(body: Body) -> tuple[Ints, Floats]:
    """For each of the mannequin's joints: two of the body's bones, and how far it turns from the first's way to the
    second's. One that is not named here goes with its parent.
    """
    spine, head = LAYOUT.spine, LAYOUT.neck[-1]
    named = {"pelvis": (spine[0], spine[0], 0.0), "neck": (spine[-1], head, NECK_SHARE), "head": (head, head, 0.0)}

    heights = np.array([body.at(joint)[1] for joint in (*SPINE, "shoulderL")])
    places = np.interp(_middles(heights), _middles(LAYOUT.rest[spine, 1]), np.arange(1, len(spine)))
    for joint, place in zip(SPINE[1:-1], places[1:-1].tolist(), strict=True):
        named[joint] = spine[math.floor(place)], spine[math.ceil(place)], place % 1
    named[SPINE[-1]] = spine[-1], spine[-1], 0.0

    for side, arm, leg in zip(SIDES, LAYOUT.arms, LAYOUT.legs, strict=True):
        limbs = {"shoulder": arm.elbow, "elbow": arm.wrist, "wrist": arm.hand}
        limbs |= {"hip": leg.knee, "knee": leg.ankle, "ankle": leg.ball, "toes": leg.toe}
        named |= {joint + side: (bone, bone, 0.0) for joint, bone in limbs.items()}

    rows = np.zeros((len(INDEX), 3))
    for joint, row in INDEX.items():
        rows[row] = named.get(joint, rows[_PARENTS[row]])
    return rows[:, :2].astype(np.intp), rows[:, 2:]


def _middles(heights: Floats) -> Floats:
    """How far up a chain the middle of each of its bones is, from 0 to 1."""
    middles: Floats = ((heights[:-1] + heights[1:]) / 2 - heights[0]) / (heights[-1] - heights[0])
    return middles


def _between(pairs: Floats, shares: Floats) -> Floats:
    """From (..., 2, quaternion), the short way round."""
    first, second = pairs[..., 0, :], pairs[..., 1, :]
    blended: Floats = first * (1 - shares) + second * np.copysign(shares, dot(first, second)[..., None])
    return blended
