"""A ragdoll's segments in pymunk, with a hinge, a stop and a motor at each joint."""

from enum import IntEnum

import numpy as np
import pymunk

from stickstage.kinematics.solver.side_view import BELLY, FEET, HANDS, SEGMENTS, THIGHS, UPPER_ARMS
from stickstage.protocol.codec import Floats
from stickstage.services.ragdoll import tuning
from stickstage.services.ragdoll.body.anatomy import PARENTS, Anatomy, by_segment, own_frame
from stickstage.services.ragdoll.body.reflexes import Skid
from stickstage.services.ragdoll.space import ANGLE, Thing, capsule, place

_JOINTED = np.flatnonzero(np.arange(SEGMENTS) != PARENTS).tolist()
_FRICTION_SHARES = by_segment(spine=2.0, head=1.0, arm=(1.0, 0.7, 0.4), leg=(1.0, 1.0, 0.6))


class Tone(IntEnum):
    """How freely a ragdoll moves."""

    LIMP = 0  # as it is made
    SLACK = 1  # it slides on what it touches, its hips and shoulders turn further, and its feet lie flat
    SETTLING = 2  # its joints are stiff, so that no limb goes on swinging
    BRACED = 3  # its motors are muscles


class _Motor(pymunk.SimpleMotor):
    """pymunk's own `__setattr__` is only for type checkers, and would double the time that setting muscles takes."""

    __setattr__ = object.__setattr__  # type: ignore[assignment]


class _Body(pymunk.Body):
    __setattr__ = object.__setattr__  # type: ignore[assignment]


class Doll(Thing):
    """`states` are in the own frame of a body that faces `way`. `world` is the body that does not move.

    There is a motor for each segment. The pelvis has no joint, so its motor turns the whole trunk against the world.
    """

    def __init__(self, anatomy: Anatomy, states: Floats, way: float, world: pymunk.Body) -> None:
        self._anatomy, self._way, self.tone, self._skid = anatomy, way, Tone.LIMP, int(Skid.NOT)
        inertias = zip(anatomy.masses.tolist(), anatomy.moments.tolist(), own_frame(states, way), strict=True)
        bodies = [place(_Body(mass, moment), state) for mass, moment, state in inertias]
        cores = (anatomy.cores - anatomy.centres[:, None]) * (way, 1)
        shapes = [
            capsule(body, core, radius, tuning.FRICTION, tuning.ELASTICITY)
            for body, core, radius in zip(bodies, cores.tolist(), anatomy.radii.tolist(), strict=True)
        ]
        self._on_parent = ((anatomy.anchors - anatomy.centres[PARENTS]) * (way, 1)).tolist()
        self._on_child = (anatomy.centres * (-way, -1)).tolist()
        # A pose that is already past a limit widens it. Being forced back in would kick the body.
        limits = self._on_stage(anatomy.widened(states[:, ANGLE]))
        pivots, self._stops, self._motors = [], [], [_Motor(world, bodies[BELLY], 0)]
        for segment in _JOINTED:
            parent, child = bodies[PARENTS[segment]], bodies[segment]
            pivots.append(pivot := pymunk.PivotJoint(parent, child, self._on_parent[segment], self._on_child[segment]))
            self._stops.append(stop := pymunk.RotaryLimitJoint(parent, child, *limits[segment]))
            self._motors.append(_Motor(parent, child, 0))
            pivot.error_bias = stop.error_bias = tuning.JOINT_ERROR_KEPT_PER_S
            pivot.max_bias, stop.max_bias = tuning.JOINT_MENDING_M_S * float(anatomy.scale), tuning.LIMIT_MENDING_RAD_S
        self._set_friction(tuning.JOINT_FRICTION_N_M)
        super().__init__(bodies, shapes, [*self._motors, *self._stops, *pivots])

    def drive(self, rates: list[float], torques: list[float], skid: int) -> None:
        """Has each motor bend its joint at that rate, with up to that torque. `skid` is a Skid."""
        if self.tone is not Tone.BRACED or skid != self._skid:
            self.tone, self._skid = Tone.BRACED, skid
            for segment, shape in enumerate(self.shapes):
                skids = skid == Skid.ALL_OVER or (skid == Skid.ON_HANDS and segment in HANDS)
                shape.friction = tuning.SKIDDING_FRICTION if skids else tuning.FRICTION
        for motor, rate, torque in zip(self._motors, rates, torques, strict=True):
            motor.rate, motor.max_force = self._way * rate, torque

    def set_tone(self, tone: Tone, turns: Floats) -> None:
        self.tone = tone
        for shape in self.shapes:
            shape.friction = tuning.SLUMP_FRICTION if tone is Tone.SLACK else tuning.FRICTION
        limits = self._anatomy.limits.copy()
        if tone is Tone.SLACK:
            limits[[*UPPER_ARMS, *THIGHS]] += (-tuning.SLUMP_SLACK, tuning.SLUMP_SLACK)
            limits[list(FEET), 1] += tuning.ANKLE_SLACK
        needed = self._anatomy.widened(turns)
        ranges = self._on_stage(np.column_stack([np.minimum(limits, needed)[:, 0], np.maximum(limits, needed)[:, 1]]))
        for stop, segment in zip(self._stops, _JOINTED, strict=True):
            stop.min, stop.max = ranges[segment]
        self._set_friction(tuning.SETTLING_FRICTION_N_M if tone is Tone.SETTLING else tuning.JOINT_FRICTION_N_M)
        for foot in FEET if tone is Tone.SLACK else ():  # or it would kneel on its toes
            self._motors[foot].rate = self._way * tuning.POINTING_RAD_S
            self._motors[foot].max_force = tuning.POINTING_N_M * float(self._anatomy.scale)

    def straighten(self, segment: int) -> None:
        """Turns a segment about its joint until it is in line with its parent, and turning with it."""
        parent, body = self.bodies[PARENTS[segment]], self.bodies[segment]
        body.angle, body.angular_velocity = parent.angle, parent.angular_velocity
        body.position = parent.local_to_world(tuple(np.subtract(self._on_parent[segment], self._on_child[segment])))

    def _set_friction(self, torque: float) -> None:
        torques = torque * self._anatomy.scale * _FRICTION_SHARES
        for segment, (motor, own) in enumerate(zip(self._motors, torques.tolist(), strict=True)):
            motor.rate, motor.max_force = 0, own if segment in _JOINTED else 0

    def _on_stage(self, limits: Floats) -> list[list[float]]:
        on_stage: list[list[float]] = np.sort(-self._way * limits, axis=1).tolist()
        return on_stage
