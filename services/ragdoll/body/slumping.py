"""Brings down a limp body that has come to a stop on its knees, its elbows or its seat.

A real one would roll onto its side. One in a plane cannot, and would stay propped up on its own limbs. So while its
trunk is off the ground it goes slack: it loses its grip, and any bone that stands upright tips over.
"""

from collections.abc import Callable

import numpy as np

from stickstage.kinematics.geometry.arcs import GRAVITY_M_S2
from stickstage.kinematics.geometry.plane import length
from stickstage.kinematics.solver.side_view import BELLY, HEAD, PELVIS, THIGHS
from stickstage.protocol.codec import Floats, Ints, Mask
from stickstage.services.ragdoll import tuning
from stickstage.services.ragdoll.body.anatomy import SPINE, Anatomy, by_segment
from stickstage.services.ragdoll.body.dolls import Tone
from stickstage.services.ragdoll.space import ANGLE, SPIN, VELOCITY

Floor = Callable[[Floats, Floats], Floats]
"""The ground's height under (x, y). Each ragdoll has a row of both, in its own frame."""

_HIP_AND_NECK, _THIGHS = [PELVIS, HEAD], list(THIGHS)
_TIPS = by_segment(spine=1, head=1, arm=(1, 1, 0), leg=(1, 1, 0))


def tones(floor: Floor, states: Floats, anatomy: Anatomy, grounded_s: Floats) -> Ints:
    """Each ragdoll's `Tone`: limp while it falls, slack for as long as it is propped up, and then settling."""
    slow = length(anatomy.mean(states[..., VELOCITY])) < tuning.TUMBLING_M_S
    slack = slow & (grounded_s > tuning.SLUMP_AFTER_S) & (grounded_s < tuning.TIMEOUT_S)
    if slack.any():
        slack &= _is_propped(floor, states, anatomy, grounded_s)
    return np.where(slack, Tone.SLACK, np.where(slow & (grounded_s > tuning.SETTLE_AFTER_S), Tone.SETTLING, Tone.LIMP))


def slumped(states: Floats, anatomy: Anatomy, seconds: float) -> Floats:
    """The states that so many seconds of slumping would give the ragdolls."""
    states, turns = states.copy(), states[..., ANGLE].copy()
    turns[:, SPINE] = turns[:, [BELLY]]
    # A bone tips the way that it leans. Only a thigh that is knelt on is steered: its knee slides away from the head.
    upright, way = np.abs(np.cos(turns)) * _TIPS, np.copysign(1, np.sin(2 * turns))
    knelt_on = np.cos(turns[:, _THIGHS]) > np.cos(tuning.KNEELING)
    way[:, _THIGHS] = np.where(knelt_on, np.copysign(1, np.sin(turns[:, [BELLY]])), way[:, _THIGHS])
    wanting = np.maximum(tuning.TIPPING_OVER_RAD_S - way * states[..., SPIN], 0)
    states[..., SPIN] += way * np.minimum(wanting, tuning.TIPPING_OVER_RAD_S2 * seconds * upright**3)
    # The body as a whole keeps the grip that its parts have lost, or it would skate down any slope.
    grip = tuning.FRICTION * GRAVITY_M_S2 * seconds
    states[..., VELOCITY][..., 0] -= anatomy.mean(states[..., VELOCITY])[:, :1].clip(-grip, grip)
    return states


def _is_propped(floor: Floor, states: Floats, anatomy: Anatomy, grounded_s: Floats) -> Mask:
    allowed, within = (
        np.interp(grounded_s, tuning.PATIENCE_S, metres) * anatomy.scale
        for metres in (tuning.PROPPED_M, tuning.GROUND_WITHIN_M)
    )
    ends = anatomy.starts(states)[:, _HIP_AND_NECK]
    ground = floor(ends[..., :1] + within[:, None, None] * (-1, 0, 1), ends[..., 1:]).max(axis=-1)
    lying = np.maximum.accumulate(anatomy.radii[:, _HIP_AND_NECK], axis=1)
    raised = (ends[..., 1] - ground - lying).max(axis=1)
    propped: Mask = (raised > allowed) | (np.abs(np.cos(states[:, BELLY, ANGLE])) > np.sin(tuning.UPRIGHT))
    return propped
