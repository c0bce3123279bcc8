"""What a sideways push does to an upright body in the moment after it.

Pushed all over alike, a body would fly as stiff and as upright as a statue. A real shove meets the chest while the feet
are still on the ground, so here the body tips over and its limbs trail. The spin is paid for out of its sideways speed:
no energy is added.
"""

import numpy as np

from stickstage.protocol.codec import Floats
from stickstage.protocol.scene.actors import DEFAULT_HEIGHT_M
from stickstage.services.ragdoll import tuning
from stickstage.services.ragdoll.body.anatomy import Anatomy, by_segment, swept
from stickstage.services.ragdoll.space import POSITION, SPIN, VELOCITY

# Each segment's share of the trailing. The sides are uneven, so that no two limbs move as one.
_TRAILING = by_segment(spine=0, head=0, arm=(0, (0.75, 0.5), (0.75, 0.5)), leg=(0, (0.75, 0.5), (0.75, 0.5)))


def strength(push: Floats) -> float:
    """A sideways speed. A push that leaves the feet down needs little, since their friction does the tipping."""
    return float(push[0] * np.interp(push[1], (0, tuning.LIFTING_PUSH_M_S), (tuning.GROUNDED_WHIPLASH, 1)))


def whip(states: Floats, anatomy: Anatomy, push: Floats, share: float) -> Floats:
    """The states of some ragdolls after this `share` of their whiplashes, whose strengths ahead are `push`."""
    tipping = tuning.TIPPING * push / (anatomy.scale * DEFAULT_HEIGHT_M)
    spin = share * np.clip(tipping, -tuning.FASTEST_TIP_RAD_S, tuning.FASTEST_TIP_RAD_S)[:, None]
    whipped = states.copy()
    velocity = whipped[..., VELOCITY]
    velocity[..., 0] -= _TRAILING * share * np.copysign(np.interp(np.abs(push), *tuning.TRAIL_M_S), push)[:, None]
    velocity += swept(states[..., POSITION] - anatomy.mean(states[..., POSITION])[:, None], spin)
    whipped[..., SPIN] += spin

    gained = np.maximum(kinetic_energy(whipped, anatomy) - kinetic_energy(states, anatomy), 0)
    sideways = anatomy.mean(velocity)[:, 0]
    left = sideways**2 - 2 * gained / anatomy.masses.sum(axis=-1)
    velocity[..., 0] += (np.copysign(np.sqrt(np.maximum(left, 0)), sideways) - sideways)[:, None]
    return np.where((left >= 0)[:, None, None], whipped, states)


def kinetic_energy(states: Floats, anatomy: Anatomy) -> Floats:
    twice = anatomy.masses * (states[..., VELOCITY] ** 2).sum(axis=-1) + anatomy.moments * states[..., SPIN] ** 2
    energy: Floats = twice.sum(axis=-1) / 2
    return energy
