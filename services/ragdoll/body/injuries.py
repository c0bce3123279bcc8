"""How hard a fall has been, and what hurts after it."""

import numpy as np

from stickstage.kinematics.geometry.plane import length
from stickstage.kinematics.solver.side_view import BELLY, CHEST, HEAD, PELVIS, THIGHS
from stickstage.protocol.codec import Floats
from stickstage.protocol.columns import BodyPart
from stickstage.services.ragdoll import tuning
from stickstage.services.ragdoll.poses.records import Hurt
from stickstage.services.ragdoll.space import ANGLE

# The segments that can be hurt, and how much a knock on each counts.
_TENDER = [HEAD, CHEST, PELVIS, *THIGHS]
_TENDERNESS = np.array([1.1, 1.0, 1.0, 0.6, 0.6])
_HURT_IN_FRONT = np.array([Hurt.HEAD, Hurt.BELLY, Hurt.BELLY, Hurt.KNEE, Hurt.KNEE], dtype=float)
_HURT_BEHIND = np.array([Hurt.HEAD, Hurt.BACK, Hurt.BACK, Hurt.BACK, Hurt.BACK], dtype=float)
_HURT_BY_BLOW = {
    BodyPart.HEAD: Hurt.HEAD,
    BodyPart.TRUNK: Hurt.BELLY,
    BodyPart.LEGS: Hurt.KNEE,
    BodyPart.BELLY: Hurt.BELLY,
}


def worst_knocks(states: Floats, knocks: Floats) -> tuple[Floats, Floats]:
    """For each ragdoll, whose segments' velocities have changed by `knocks` in a tick: the worst, and its `Hurt`."""
    pains = length(knocks[:, _TENDER]) * _TENDERNESS
    worst, on_its_back = pains.argmax(axis=1), np.sin(states[:, BELLY, ANGLE]) < 0
    return pains.max(axis=1), np.where(on_its_back, _HURT_BEHIND[worst], _HURT_IN_FRONT[worst])


def worst_blow(struck: Floats) -> tuple[float, Hurt]:
    """The same for one actor's value in STRUCK. A blow counts for more than the ground, or it would be forgotten."""
    return float(np.interp(struck.max(), *tuning.BLOW_AS_KNOCK_M_S)), _HURT_BY_BLOW[BodyPart(int(struck.argmax()))]
