"""What a creature weighs, worked out from its skeleton. How thickly it is drawn makes no difference."""

import math

import numpy as np

from stickstage.kinematics.body.layout import Layout
from stickstage.kinematics.geometry.space import norm
from stickstage.protocol.codec import Floats
from stickstage.protocol.records.skeletons import Role

FLESH_KG_M3 = 1000.0
TRUNK_RADIUS = 0.24  # of the spine's length
TRUNK_RADIUS_RANGE = (0.1, 0.2)  # in heights
LEGLESS_RADIUS = 0.04  # of the length of its spine and neck
# The radius of a bone's flesh, by its chain's role, over the trunk's.
GIRTHS: dict[Role, float] = {
    "spine": 1.0,
    "neck": 0.6,
    "leg": 0.3,
    "arm": 0.25,
    "wing": 0.2,
    "tail": 0.18,
    "jaw": 0.15,
    "ear": 0.08,
}
OTHER_GIRTH = 0.3


def mass_shares(layout: Layout) -> Floats:
    """Each bone's share of the body's mass. Bones that the skeleton gives none share what is left, by their bulk."""
    given = np.array([joint.mass for joint in layout.skeleton.joints.values()])
    bulk = np.where(given > 0, 0.0, _volumes(layout))
    shares = given + bulk * max(1 - given.sum(), 0.0) / (bulk.sum() or 1.0)
    return np.array(shares / shares.sum())


def weight_of(layout: Layout, height: float) -> float:
    """In kilograms, for one who is so many metres tall."""
    return FLESH_KG_M3 * float(_volumes(layout).sum()) * height**3


def _volumes(layout: Layout) -> Floats:
    """Of a cylinder round each bone, in heights cubed."""
    lengths, girths = norm(layout.rest - layout.rest[layout.parents]), np.full(len(layout.rest), OTHER_GIRTH)
    for role, girth in GIRTHS.items():
        girths[[row for chain in layout.chains(role) for row in chain[1:]]] = girth
    spine, neck = lengths[layout.spine].sum(), lengths[layout.neck[1:]].sum()
    trunk = np.clip(TRUNK_RADIUS * spine, *TRUNK_RADIUS_RANGE) if layout.soles else LEGLESS_RADIUS * (spine + neck)
    return np.array(math.pi * (trunk * girths) ** 2 * lengths)
