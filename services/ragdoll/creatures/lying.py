"""The pose that a limp creature relaxes to, worked out from its skeleton.

It is seen from the side, with its belly to the viewer. So its neck, tail and legs are stretched along the ground,
where they can be seen, and no two legs lie alike. One that lies on its back curls its legs up instead.
"""

import math

import numpy as np

from stickstage.kinematics.body.bites import mouth_of
from stickstage.kinematics.body.layout import Layout
from stickstage.kinematics.creature.physique import Physique
from stickstage.kinematics.geometry import space
from stickstage.kinematics.geometry.space import X, Y, Z, unit
from stickstage.protocol.codec import Floats

# Of a leg, for the side that is up and for the one underneath.
FORELEGS_AHEAD = (math.radians(18), math.radians(46))
HIND_LEGS_BACK = (math.radians(35), math.radians(65))
LEGS_FOLD = (0.05, 0.0)  # of the way that a joint can
WRISTS_CURL = (0.35, 0.15)
CURLED_FOLD = (0.3, 0.15)  # on its back
CURLED_IN = (math.radians(38), math.radians(48))

NECK_STRETCHES = 0.75  # of the way from its rest to the line of the back
HEAD_STAYS_UP = math.radians(68)  # by which it is rolled less than the trunk, so that its face is seen
MUZZLE_STRETCHES = 0.55  # of the way from its rest to the line of the back
TAIL_STRAIGHTENS = 0.85
FOLDED_WING_SPLAYS = (0.1, 0.4)  # off the line of the back: its bones that point back, and those that point forward
FOLDED_WING_DROOPS = math.radians(75)  # onto the flank


def lying_turns(layout: Layout, physique: Physique, long_axis: Floats, side: float, *, on_its_back: bool) -> Floats:
    """The quaternion of each bone against its parent's. `side` is 1 if the body's left is up, and else -1."""
    turns = np.tile(space.IDENTITY, (len(layout.rest), 1, 1))
    if physique.leg_count:
        for index, rows in enumerate(layout.chains("leg")):
            _lay_leg(turns, physique, index, rows[1:], is_under=physique.legs[index].side != side, curls=on_its_back)
        if not on_its_back:
            _point(turns, layout, layout.neck[1:-1], long_axis, NECK_STRETCHES)
            below = _product(turns[layout.neck[1:-1]])
            muzzle = unit(mouth_of(layout) - layout.rest[layout.neck[-1]], long_axis)
            stretched = space.arc(muzzle, long_axis, MUZZLE_STRETCHES)
            turns[layout.neck[-1]] = below.T @ space.about(long_axis, -side * HEAD_STAYS_UP) @ stretched
        for rows in layout.chains("tail"):
            _point(turns, layout, rows[1:], -long_axis, TAIL_STRAIGHTENS)
    for rows in layout.chains("wing"):
        _fold_wing(turns, layout, rows[1:], long_axis)
    return np.array([space.quaternion(turn) for turn in turns])


def _lay_leg(turns: Floats, physique: Physique, index: int, rows: list[int], *, is_under: bool, curls: bool) -> None:
    leg, bones = physique.legs[index], [physique.bones[row] for row in rows]
    hinge, fold = np.array(leg.hinge), (CURLED_FOLD if curls else LEGS_FOLD)[is_under]
    for row, bone in zip(rows[1:], bones[1:], strict=True):
        turns[row] = space.about(hinge, bone.fold * fold + bone.curl * WRISTS_CURL[is_under])
    at_rest = np.sum([bone.offset for bone in bones], axis=0)
    folded = np.sum([_product(turns[rows[: end + 1]]) @ bone.offset for end, bone in enumerate(bones)], axis=0)
    if curls:
        wanted = space.arc(at_rest, -Y, min(CURLED_IN[is_under] / (space.angle_between(at_rest, -Y) or 1.0), 1.0))
    else:
        fore = leg.fore if physique.leg_count > 2 else 0.0
        wanted = space.about_x(HIND_LEGS_BACK[is_under] * (1 - fore) - FORELEGS_AHEAD[is_under] * fore)
    turns[rows[0]] = wanted @ space.arc(folded, at_rest)


def _point(turns: Floats, layout: Layout, rows: list[int], way: Floats, share: float) -> None:
    """Turns each bone of a chain that share of the way to pointing along `way`."""
    before = space.IDENTITY
    for row in rows:
        own = space.arc(layout.rest[row] - layout.rest[layout.parents[row]], way, share)
        turns[row], before = before.T @ own, own


def _fold_wing(turns: Floats, layout: Layout, rows: list[int], long_axis: Floats) -> None:
    """Back along the body. One of three bones or more folds as a Z, with its second bone forward."""
    before, side = space.IDENTITY, float(np.sign(layout.rest[rows[-1], 0]))
    onto_flank = space.arc(Z, long_axis) @ space.about_z(-side * FOLDED_WING_DROOPS)
    for link, row in enumerate(rows):
        is_forward = link == 1 and len(rows) > 2
        way = (Z if is_forward else -Z) + side * FOLDED_WING_SPLAYS[is_forward] * X
        own = onto_flank @ space.arc(layout.rest[row] - layout.rest[layout.parents[row]], way)
        turns[row], before = before.T @ own, own


def _product(rotations: Floats) -> Floats:
    product = space.IDENTITY
    for rotation in rotations:
        product = product @ rotation
    return product
