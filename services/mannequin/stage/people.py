"""Poses a kit's figure for an actor: after the actor's body, or by the figure's own clips."""

import math
from functools import cached_property

import numpy as np

from stickstage.formats.model.kit.anatomy import landmarks
from stickstage.formats.model.kit.figure import KitFigure
from stickstage.formats.model.kit.manifest import DEATH, IDLE, WALK
from stickstage.kinematics.geometry import space
from stickstage.kinematics.terrain import terrain_of
from stickstage.protocol import columns as c
from stickstage.protocol.codec import Floats
from stickstage.protocol.columns import Motion, State
from stickstage.protocol.records.bodies import Skin
from stickstage.protocol.tables import CAST, REEL
from stickstage.protocol.world import World
from stickstage.services.mannequin.kits.face_motion import FACE_BONES, FacePose, face_motion
from stickstage.services.mannequin.skeleton import Posed
from stickstage.services.mannequin.stage.memory import Memory
from stickstage.services.mannequin.stage.retargeting import Retarget

WALKING_SPEEDS = (0.05, 0.4)  # heights a second, between which idling gives way to walking
STANCE = 0.6  # of a stride, for which a foot is down


class Person:
    def __init__(self, figure: KitFigure, retarget: Retarget) -> None:
        self.figure, self._retarget = figure, retarget
        self.follower, self.landmarks = retarget.follower, retarget.landmarks
        face = figure.head or figure.body
        self._face = [figure.kit.bone(face, name) for name in FACE_BONES]
        self._face_rest = face.armature.at_rest
        self._apart = [self._distance(*self._face[first : first + 2]) for first in (2, 4)]  # the brows, and the lips
        self._head_rest = figure.world_matrices({})[1]

    @property
    def skin(self) -> Skin:
        return Skin(self.figure.model, sketched=True)

    def following(self, posed: Posed, face: FacePose) -> Floats:
        return self._with_face(self._retarget.world(posed), self._head_rest.copy(), face)

    def by_itself(self, world: World, row: int, memory: Memory, face: FacePose) -> Floats | None:
        """For scenery. None if it has no clip for what it is doing."""
        if world[c.STATE][row] != State.ANIMATED:
            return None
        actor, yaw = world.records(CAST)[world.names[row]], float(world[c.YAW][row])
        scale, root = actor.height / self.figure.height, np.append(world[c.ROOT][row], -world[c.DEPTH][row])
        if actor.dead:
            return self._lying(world, root, scale, yaw) if self.figure.duration(DEATH) else None
        walking = float(np.interp(memory.speed[row] / actor.height, WALKING_SPEEDS, (0, 1)))
        walking *= world[c.MOTION][row] in (Motion.WALKING, Motion.RUNNING)
        idle_s, walk_s = self.figure.duration(IDLE), self.figure.duration(WALK)
        if world[c.POSED][row] or world[c.MOTION][row] > Motion.TURNING or (walk_s if walking else idle_s) is None:
            return None
        seconds, loop_s = world.tick / c.TICK_RATE, world.record(REEL).loop_ticks / c.TICK_RATE
        if idle_s:  # each starts at its own place in the clip, or a crowd would breathe as one
            seconds = (
                seconds * (max(round(loop_s / idle_s), 1) * idle_s / loop_s if loop_s else 1)
                + world[c.SEED][row] * idle_s
            )
        strides = memory.walked[row] / scale / self._stride if walking else 0.0
        moments = {(IDLE, seconds): 1 - walking, (WALK, strides % 1 * (walk_s or 0)): walking}
        bones = self._with_face(*self.figure.world_matrices(moments, looped=True), face)
        return space.affine(scale * space.about_y(yaw), root) @ bones

    def _lying(self, world: World, root: Floats, scale: float, yaw: float) -> Floats:
        """With its middle over its root, and along the ground. It lies side-on, as any fallen body does."""
        half = scale * self.figure.height / 3
        ends = terrain_of(world).floor(root[0] + np.array((-half, half)), root[1] + half)
        rise = float(ends[1] - ends[0]) if (np.abs(ends - root[1]) < half).all() else 0.0
        turn = scale * space.about_z(math.atan2(rise, 2 * half)) @ space.about_y(math.copysign(math.pi / 2, yaw))
        return space.affine(turn, root + turn[:, 2] * self.figure.fallen_back) @ self._fallen

    def _distance(self, bone: int | None, other: int | None) -> float:
        """Between two of the face's bones at rest, or 0 if it lacks either."""
        if bone is None or other is None:
            return 0.0
        return float(np.linalg.norm(self._face_rest[bone, :3, 3] - self._face_rest[other, :3, 3]))

    def _with_face(self, body: Floats, head: Floats, pose: FacePose) -> Floats:
        face = head if self.figure.head else body
        for bone, motion in zip(self._face, face_motion(pose, *self._apart), strict=True) if any(pose) else ():
            if bone is not None:
                axes = space.affine(self._face_rest[bone, :3, :3], np.zeros(3))
                face[bone] = face[bone] @ np.linalg.solve(axes, motion @ axes)
        return self.figure.skinning_matrices(body, head)

    @cached_property
    def _fallen(self) -> Floats:
        return self.figure.skinning_matrices(*self.figure.world_matrices({(DEATH, np.inf): 1.0}))

    @cached_property
    def _stride(self) -> float:
        """How far its walk would take it in one cycle, going by how far a foot swings."""
        marks, armature = landmarks(self.figure), self.figure.body.armature
        bone = next(
            marks[part].bone for part in ("left_ankle", "left_knee", "left_hip") if marks[part].bone is not None
        )
        foot = np.linalg.solve(armature.at_rest[bone], (*marks["left_ankle"].at, 1))
        times = np.linspace(0, self.figure.duration(WALK) or 0, 24).tolist()
        swing = np.ptp([(self.figure.world_matrices({(WALK, time): 1.0})[0][bone] @ foot)[2] for time in times])
        return max(float(swing) / STANCE, 0.1 * self.figure.height)
