"""Which of a creature's lumps covers which, and how deep in shade each is.

A group is over the trunk or under it, and a lump over its host or under it. Each changes sides only once its depth is
beyond doubt, so nothing flickers in a stride.
"""

import numpy as np

from stickstage.kinematics.geometry.curves import clamp, smoothstep
from stickstage.protocol.codec import Floats, Ints, Mask
from stickstage.services.renderer.flat.creatures.pose import CreaturePose
from stickstage.services.renderer.state.creatures.model import Kind

# By Kind, in radii of the trunk: how far before it a group must be, to cover it.
CLEAR_OF_TRUNK = np.array([0.0, -1.35, 0.6, 0.8])
LEAST_TRUNK_RADIUS = 0.08  # heights
HEAD_LEAD = 0.05  # heights by which the head is taken to be nearer than it is, against limbs
FACE_LEAD = 2.0  # and so many of its radii more as it comes to face the viewer, so that no leg hides the face
OUT_OF_LINE = 2.0  # a joint of the spine counts as this much deeper, for each step that it is aside in the picture
CLEAR_OF_HOST = 0.55  # the sine of how far round its host a lump must be, to go against its order in the file
APART = 100.0  # heights: more than any depth within a figure

END_ON = (0.7, 0.97)  # the cosines of its yaw over which a body comes to be seen end on
BELLY_ON = (0.25, 0.65)  # and likewise from below, as one who sits up is seen from the front
# By Kind: the shade of a group on a body that faces the viewer, and on one that faces away.
SHADE_FROM_THE_FRONT, SHADE_FROM_BEHIND = np.array([0.45, 0.0, 0.45, 1.0]), np.array([0.0, 0.0, 0.0, 0.7])
SHADE_FROM_BELOW = np.array([0.65, 0.0, 0.0, 1.0])


def ranks(pose: CreaturePose) -> Ints:
    """(actor, lump): its place from the back."""
    model, middles = pose.model, pose.moved(pose.model.middles)
    groups = middles @ model.group_mean.T
    is_over = _is_over_trunk(pose, groups)
    facing = np.maximum(pose.axes(model.layout.neck[-1])[2, 2, :, None], 0)
    depths = groups[2] + (HEAD_LEAD + FACE_LEAD * model.head_radii[0] * facing) * (model.kinds == Kind.HEAD)
    group_keys = np.where(model.kinds == Kind.TRUNK, 0.0, np.where(is_over, APART, -APART) + depths)

    order, sine = np.arange(len(model.group)), pose.moved(model.bearings)[2]
    doubt = CLEAR_OF_HOST * (1 - model.asideness) * np.sign(model.host - order)
    is_before = np.where(model.is_sleeve, order > model.host, sine > doubt)
    lump_keys = np.where(order == model.host, 0.0, np.where(is_before, 1.0 + order, middles[2] - APART))
    groups_of = np.broadcast_to(model.group, lump_keys.shape)
    return np.lexsort((lump_keys, groups_of, group_keys[:, model.group])).argsort(axis=1)


def shades(pose: CreaturePose) -> Floats:
    """(actor, lump), from 0 to 1. Far limbs are shaded, and so is the far end of a body that is seen end on."""
    model = pose.model
    left, up, ahead = pose.axes(model.trunk_bone)[:, 2, :, None]
    front, back = (smoothstep((way * ahead - END_ON[0]) / (END_ON[1] - END_ON[0])) for way in (1, -1))
    whole = front * SHADE_FROM_THE_FRONT[model.kinds] + back * SHADE_FROM_BEHIND[model.kinds]
    belly = smoothstep((-up - BELLY_ON[0]) / (BELLY_ON[1] - BELLY_ON[0]))
    whole += (SHADE_FROM_BELOW[model.kinds] - whole) * belly
    far_end = (model.kinds == Kind.LIMB) * (back - front) * model.end * (1 - belly)
    return clamp(np.maximum(np.maximum(whole, far_end), -left * model.side), 0, 1)[:, model.group]


def _is_over_trunk(pose: CreaturePose, groups: Floats) -> Mask:
    """(actor, group). Each is compared with the nearest of the spine that lies at its place in the picture."""
    model = pose.model
    x, y, z = pose.joints[:, model.layout.spine].transpose(2, 0, 1)[:, :, None]
    aside = np.hypot(groups[0, ..., None] - x, groups[1, ..., None] - y)
    spine = (z - OUT_OF_LINE * (aside - aside.min(axis=2, keepdims=True))).max(axis=2)
    nearness = pose.axes(model.trunk_bone)[0, 2, :, None] * model.side
    radius = max(model.trunk_radius, LEAST_TRUNK_RADIUS)
    # From the side, a limb's own side of the body counts for more than how it swings.
    is_over: Mask = groups[2] - spine + radius * nearness > radius * CLEAR_OF_TRUNK[model.kinds] * (1 - nearness**2)
    return is_over
