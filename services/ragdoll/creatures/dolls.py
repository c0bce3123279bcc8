"""A creature in pymunk: as a ragdoll, with a hinge, a stop and friction at each joint, or as a proxy."""

import numpy as np
import pymunk

from stickstage.kinematics.compiling.records import Many, rows
from stickstage.kinematics.geometry.arcs import GRAVITY_M_S2
from stickstage.kinematics.solver.rotations import Quat
from stickstage.kinematics.solver.scalars import smoothstep
from stickstage.kinematics.solver.vectors import Vec3
from stickstage.protocol.codec import Floats
from stickstage.services.ragdoll import tuning as peoples_tuning
from stickstage.services.ragdoll.creatures import keeling, tuning
from stickstage.services.ragdoll.creatures.anatomy import Anatomy
from stickstage.services.ragdoll.creatures.records import Frame, Span, Tumble
from stickstage.services.ragdoll.space import ANGLE, POSITION, Thing

THINNEST_AT_FIRST = 0.1  # of a capsule's radius


class Doll(Thing):
    """It keeps the pose of its bodies in `positions` and `rotations`, which are as in those columns.

    `velocities` has each segment's along x and y, and its spin.
    """

    def __init__(self, anatomy: Anatomy, hip: Floats, rotations: Floats, velocities: Floats, fallen_s: float) -> None:
        self.anatomy, self.rotations = anatomy, np.array(rotations)
        self.positions = anatomy.positions(hip, self.rotations)
        self._frame = Frame(anatomy.links, rows(self.positions, Vec3), rows(self.rotations, Quat))
        self._angles, self._friction = np.zeros(len(anatomy.leads)), 0.0
        bodies = [pymunk.Body(*own) for own in zip(anatomy.masses.tolist(), anatomy.moments.tolist(), strict=True)]
        carriers = [bodies[segment] for segment in anatomy.segments[anatomy.solid]]
        self._capsules = _capsules(carriers, peoples_tuning.FRICTION, peoples_tuning.ELASTICITY)
        self._starts = anatomy.layout.parents[anatomy.leads[1:]]
        pairs = [
            (bodies[parent], child) for parent, child in zip(anatomy.segments[self._starts], bodies[1:], strict=True)
        ]
        self._pivots = [pymunk.PivotJoint(*pair, (0, 0), (0, 0)) for pair in pairs]
        self._stops = [pymunk.RotaryLimitJoint(*pair, 0, 0) for pair in pairs]
        self._motors = [pymunk.SimpleMotor(*pair, 0) for pair in pairs]
        for pivot, stop in zip(self._pivots, self._stops, strict=True):
            pivot.error_bias = stop.error_bias = peoples_tuning.JOINT_ERROR_KEPT_PER_S
            pivot.max_bias, stop.max_bias = peoples_tuning.JOINT_MENDING_M_S, peoples_tuning.LIMIT_MENDING_RAD_S
        super().__init__(bodies, list(self._capsules), [*self._motors, *self._stops, *self._pivots])
        self._reshape(fallen_s)
        self.set_velocities(velocities)
        self.set_friction(tuning.LIMP_FRICTION)

    def set_velocities(self, velocities: Floats) -> None:
        for body, (x, y, spin) in zip(self.bodies, velocities.tolist(), strict=True):
            body.velocity, body.angular_velocity = (x, y), spin

    def set_friction(self, friction: float) -> None:
        """Of its joints, as a share of its weight times its length."""
        if friction != self._friction:
            self._friction, weight = friction, GRAVITY_M_S2 * float(self.anatomy.masses.sum())
            for motor in self._motors:
                motor.max_force = friction * weight * self.anatomy.length

    def keel_over(self, tumbles: Many[Tumble], seconds: float) -> None:
        """Before a step of so many seconds: eases the pose out of the plane, and gives the bodies its outline."""
        keeling.keel_over(self._frame, tumbles, seconds, rows(np.zeros_like(self.rotations), Quat))
        self._reshape(tumbles[0].fallen_s)

    def follow(self, states: Floats) -> None:
        """After a step: takes the pose on to where its bodies, which have those states, have gone."""
        turns, self._angles = states[:, ANGLE] - self._angles, states[:, ANGLE]
        keeling.follow(self._frame, rows(turns, float), *self.anatomy.mean(states[:, POSITION]).tolist())

    def _reshape(self, fallen_s: float) -> None:
        """Each body is left unturned, so that its own axes are the stage's."""
        anatomy, swings = self.anatomy, np.zeros((len(self.bodies), 2))
        middles, self._angles = anatomy.middles(self.positions), np.zeros(len(self.bodies))
        for body, middle in zip(self.bodies, middles.tolist(), strict=True):
            body.angle, body.position = 0, middle
        radii = anatomy.radii[anatomy.solid] * max(smoothstep(fallen_s / tuning.SWELLS_IN_S), THINNEST_AT_FIRST)
        _fit(
            self._capsules,
            anatomy.cores(self.positions, anatomy.solid, radii) - middles[anatomy.segments[anatomy.solid], None],
            radii,
        )

        keeling.find_swings(self._frame, rows(swings, Span))
        hinges = self.positions[self._starts, :2]
        anchors = np.stack([hinges - middles[anatomy.segments[self._starts]], hinges - middles[1:]], axis=1)
        for pivot, stop, on_each, swing in zip(
            self._pivots, self._stops, anchors.tolist(), swings[1:].tolist(), strict=True
        ):
            pivot.anchor_a, pivot.anchor_b = on_each
            stop.min, stop.max = swing


class Proxy(Thing):
    """A capsule on each bone of one who is on its feet, for things to hit. They all move as its hip does."""

    def __init__(self, anatomy: Anatomy) -> None:
        self._anatomy, body = anatomy, pymunk.Body(body_type=pymunk.Body.KINEMATIC)
        self._bones = np.flatnonzero(anatomy.offsets.any(axis=1))
        surface = peoples_tuning.PROXY_FRICTION, peoples_tuning.PROXY_ELASTICITY
        self._capsules = _capsules([body] * len(self._bones), *surface)
        super().__init__([body], list(self._capsules))

    def put_on(self, hip: Floats, rotations: Floats, velocity: Floats) -> None:
        anatomy, radii = self._anatomy, self._anatomy.radii[self._bones]
        self.bodies[0].position, self.bodies[0].velocity = hip[:2].tolist(), velocity.tolist()
        _fit(self._capsules, anatomy.cores(anatomy.positions(np.zeros(3), rotations), self._bones, radii), radii)


def _capsules(bodies: list[pymunk.Body], friction: float, elasticity: float) -> list[pymunk.Segment]:
    """One on each body, as yet of no size."""
    capsules = [pymunk.Segment(body, (0, 0), (0, 0), 0) for body in bodies]
    for capsule in capsules:
        capsule.friction, capsule.elasticity = friction, elasticity
    return capsules


def _fit(capsules: list[pymunk.Segment], cores: Floats, radii: Floats) -> None:
    """What pymunk calls unsafe in this is that the change pushes things aside without giving them speed."""
    for capsule, (start, end), radius in zip(capsules, cores.tolist(), radii.tolist(), strict=True):
        capsule.unsafe_set_endpoints(start, end)
        capsule.unsafe_set_radius(radius)
