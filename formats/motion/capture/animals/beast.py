"""An animal's motion on our floor: in legs, starting over the origin and facing +z, and at a clip's rate."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from stickstage.formats.motion.capture.animals.anatomy import Anatomy
from stickstage.formats.motion.capture.fitting.angles import heading_of
from stickstage.formats.motion.capture.recording import Capture
from stickstage.kinematics.geometry import space
from stickstage.kinematics.geometry.space import X, Y, cross, norm
from stickstage.protocol.codec import Floats

# Lengths are in legs.
FLIES_BELOW = -0.5  # one whose wings go so far under the floor is in the air, and is lifted clear
FLOOR_PERCENTILE = 10  # of the frames, in which a captured foot is under the floor
ON_THE_SPOT = 0.6  # the hip stays within this
ON_THE_BELT = 0.025  # a foot that is this low goes with the ground
SLOWEST_BELT_PER_S = 0.2
ONE_WAY_SHARE = 0.7  # of their frames, in which such feet go back. An animator's are seldom at a steady speed.

LEVEL = np.array([1.0, 0.0, 1.0])


@dataclass(frozen=True, eq=False)
class Beast:
    """As in a Capture. A leg is the height of the hip at rest, when that is over the origin."""

    anatomy: Anatomy
    rest: Floats
    positions: Floats
    rotations: Floats
    frame_s: float

    def __len__(self) -> int:
        return len(self.positions)

    @cached_property
    def trunk(self) -> Floats:
        """In each frame, how the line from the hip to the withers is turned from rest, and rolled about itself."""
        hip, withers = self.anatomy.hip, self.anatomy.withers

        def axes(points: Floats, left: Floats) -> Floats:
            along = points[..., withers, :] - points[..., hip, :]
            return space.frame(along, cross(left, along))

        return (
            axes(self.positions, (self.rotations[:, hip] + self.rotations[:, withers])[..., 0]) @ axes(self.rest, X).T
        )

    def lift_of(self, leg: list[int]) -> Floats:
        """How much higher than at rest its foot is."""
        return np.array(self.positions[:, leg[-1], 1] - self.rest[leg[-1], 1])

    def velocity_of(self, joint: int) -> Floats:
        path = self.positions[:, joint]
        return np.gradient(path, self.frame_s, axis=0) if len(path) > 1 else np.zeros_like(path)

    def shifted(self, shift: Floats) -> "Beast":
        """By one vector, or by one for each frame."""
        return replace(self, positions=self.positions + shift[..., None, :])

    def looped(self) -> "Beast":
        """Changed little by little so as to end in the opening pose, wherever the hip has got to."""
        shares, gone = np.linspace(0, 1, len(self)), (self.positions[-1] - self.positions[0])[self.anatomy.hip] * LEVEL
        positions, rotations = (
            own + np.multiply.outer(shares, own[0] - own[-1]) for own in (self.positions, self.rotations)
        )
        closed = replace(self, positions=positions, rotations=_rigid(rotations))
        return closed.shifted(np.outer(shares, gone) * (norm(gone) > ON_THE_SPOT))


def staged_beast(capture: Capture, anatomy: Anatomy, times: Floats, frame_s: float) -> Beast:
    """The animal at those times in the capture, which are `frame_s` apart."""
    axes, leg = anatomy.axes, capture.rest[anatomy.hip, 1] - anatomy.floor
    origin = capture.rest[anatomy.hip] * LEVEL + anatomy.floor * Y
    frames = np.clip(times / capture.frame_s, 0, len(capture.positions) - 1)
    positions, rotations = _between(capture.positions, frames), _rigid(_between(capture.rotations, frames))
    rest, positions = ((points - origin) @ axes / leg for points in (capture.rest, positions))
    beast = Beast(anatomy, rest, positions, axes.T @ rotations @ axes, frame_s)
    if not capture.is_staged or times[0]:
        beast = _started(beast)
    if not capture.is_staged:
        lowest = np.min([beast.lift_of(own) for own in anatomy.legs], axis=0)
        beast = beast.shifted(-np.percentile(lowest, FLOOR_PERCENTILE) * Y)
    deepest = min((float(beast.positions[:, wing, 1].min()) for wing in anatomy.wings), default=0.0)
    return beast.shifted(-deepest * Y) if deepest < FLIES_BELOW else _travelling(beast)


def _started(beast: Beast) -> Beast:
    back = space.about_y(-float(heading_of(beast.trunk[:1])[0]))
    positions = (beast.positions - beast.positions[0, beast.anatomy.hip] * LEVEL) @ back.T
    return replace(beast, positions=positions, rotations=back @ beast.rotations)


def _travelling(beast: Beast) -> Beast:
    """One who walks or runs on the spot, as in a game's loop, carried along so that its feet stay where they land."""
    if np.ptp(beast.positions[:, beast.anatomy.hip] * LEVEL, axis=0).max() > ON_THE_SPOT:
        return beast
    legs = beast.anatomy.legs
    is_down = np.array([beast.lift_of(leg) < ON_THE_BELT for leg in legs])
    speeds = np.array([beast.velocity_of(leg[-1])[:, 2] for leg in legs])
    if not is_down.any(axis=1).all():
        return beast
    goes_along = speeds[is_down] * np.sign(speeds[is_down].mean()) > SLOWEST_BELT_PER_S
    if goes_along.mean() < ONE_WAY_SHARE:
        return beast
    belt = float(np.median(speeds[is_down][goes_along]))
    return beast.shifted(np.outer(np.arange(len(beast)) * beast.frame_s, -belt * space.Z))


def _between(values: Floats, frames: Floats) -> Floats:
    """At frames that need not be whole."""
    before = frames.astype(np.intp)
    shares = (frames - before).reshape(-1, *[1] * (values.ndim - 1))
    return np.array(values[before] * (1 - shares) + values[np.minimum(before + 1, len(values) - 1)] * shares)


def _rigid(matrices: Floats) -> Floats:
    """Rotations, of matrices that are nearly so."""
    return space.frame(matrices[..., 1], matrices[..., 2])
