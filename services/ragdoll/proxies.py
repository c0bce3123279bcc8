"""The capsules that follow an animated actor's bones, for things to hit."""

from dataclasses import dataclass

import numpy as np
import pymunk

from stickstage.kinematics.geometry.plane import TINY, angle_of, length, quarter_turn
from stickstage.kinematics.skeleton import BONE_END, BONE_START, Bone
from stickstage.protocol.codec import Floats
from stickstage.protocol.scene.actors import DEFAULT_HEIGHT_M
from stickstage.services.ragdoll import tuning
from stickstage.services.ragdoll.space import Thing, capsule, place

_SHINS = [Bone.LEFT_LOWER_LEG, Bone.RIGHT_LOWER_LEG]


@dataclass(frozen=True)
class Outline:
    """One actor's values in the columns of these names."""

    height: float
    bone_length: Floats
    bone_radius: Floats
    head_centre: float
    foot_offset: float


def put_on(thing: Thing | None, outline: Outline, joints: Floats, joint_velocity: Floats) -> Thing:
    """A person's proxy, on those joints. `thing` is the one that it has, if any."""
    states = states_on(joints, joint_velocity, outline.bone_length)
    thing = thing or proxy(outline, states)
    for body, state in zip(thing.bodies, states, strict=True):
        place(body, state)
    return thing


def proxy(outline: Outline, states: Floats) -> Thing:
    radii = np.maximum(outline.bone_radius, tuning.THINNEST_RADIUS_M * outline.height / DEFAULT_HEIGHT_M)
    cores = np.zeros((len(Bone), 2, 2))
    cores[:, 1, 0] = outline.bone_length
    cores[Bone.HEAD, :, 0] = outline.head_centre
    cores[_SHINS, 1, 0] += outline.foot_offset - radii[_SHINS]  # it reaches as far as the sole
    bodies = [place(pymunk.Body(body_type=pymunk.Body.KINEMATIC), state) for state in states]
    shapes = [
        capsule(body, core, radius, tuning.PROXY_FRICTION, tuning.PROXY_ELASTICITY)
        for body, core, radius in zip(bodies, cores.tolist(), radii.tolist(), strict=True)
    ]
    return Thing(bodies, shapes)


def states_on(joints: Floats, joint_velocity: Floats, bone_length: Floats) -> Floats:
    """For a body at the start of each bone, which points along it and moves as it does."""
    bones, sweeps = (values[BONE_END] - values[BONE_START] for values in (joints, joint_velocity))
    spin = (quarter_turn(bones) * sweeps).sum(axis=1) / np.maximum(length(bones) * bone_length, TINY)
    return np.column_stack([joints[BONE_START], angle_of(bones), joint_velocity[BONE_START], spin])
