"""Which part of a figure covers which.

A part's rank is its depth, but only depth that is beyond doubt counts. Small differences are ignored, and a fixed order
decides. A stride's swing and twist stay within what is ignored, so nothing flickers.
"""

import numpy as np

from stickstage.protocol.codec import Floats, Ints, Mask
from stickstage.services.renderer.flat.parts.pose import Pose, dead_zone
from stickstage.services.renderer.state import slots
from stickstage.services.renderer.state.figure_meshes import FigureMeshes

# Ranks are in heights towards the viewer, and the torso's is 0.
STEP = 1e-4  # between parts that are level
HEAD_RANK = 0.01
# By how far round a limb's side of the body is, from -1 on the far side to 1 on the near.
ARM_RANKS = ((-1.0, -0.45, -0.3, 1.0), (-0.06, -0.015, 0.03, 0.1))
LEG_RANKS = ((-1.0, 1.0), (-0.04, -0.01))
MIDLINE_LEG_RANKS = ((-1.0, 0.75, 0.85, 1.0), (-0.04, -0.01, 0.02, 0.03))  # such a near leg lies over the torso
STRIDE_TWIST = 0.3  # the sine of as much as the chest or the hips turn from the yaw in a stride
TUCKED_IN = 0.6  # of the way out to the shoulder
TIE = STEP * np.array([0.0, 10.0, 0.0, 10.0])  # a right limb covers a left one

# How far a joint may be before or behind the one that it hangs from, and still be level with it. In bone lengths.
LEVEL_TRUNK = 0.25
LEVEL_HEAD = 0.75
LEVEL_UPPER = np.array([0.55, 0.55, 0.68, 0.68])
LEVEL_FOREARM = 0.92
LEVEL_WRIST = 0.2  # from the shoulder, for a wrist that is before or behind the torso and not beside it
LEVEL_SHIN = 0.85

# In radii of the head, from its middle: a hand this close to it, and this much nearer the viewer, covers it.
AT_THE_FACE, BEFORE_THE_FACE = 2.0, 0.1

# Within the yaw that has this cosine, a prop in both hands covers all of its holder but the forearms and the hands.
HUGS_SQUARE_ON = 0.8
BEFORE_ALL = 10.0


def farness(figures: FigureMeshes, pose: Pose) -> Floats:
    """(actor, limb): 1 where its side of the body is straight away from the viewer, and -1 where it is towards."""
    rest, bases = figures.rest[pose.figure, slots.BASES, 0], pose.nearness[:, slots.BASES]
    exact = (bases[:, [1, 0, 3, 2]] - bases) / np.maximum(np.abs(rest[:, [1, 0, 3, 2]] - rest), 1e-9)
    by_yaw = np.sin(pose.yaw)[:, None] * (1, -1, 1, -1)
    return by_yaw + dead_zone(exact - by_yaw, STRIDE_TWIST)


def ranks(figures: FigureMeshes, pose: Pose, far: Floats) -> Floats:
    """(actor, slot). The higher covers the lower."""
    z, length, ranked = pose.nearness, figures.length[pose.figure], np.zeros(pose.along.shape)
    lean = dead_zone(z[:, slots.NECK], LEVEL_TRUNK * length[:, slots.TORSO])[:, None]
    ranked[:, slots.HEAD] = HEAD_RANK + 1.5 * lean[:, 0] + dead_zone(pose.tilt[:, slots.HEAD], LEVEL_HEAD) / 4

    square_on = np.maximum(
        1 - np.abs(far), 0
    )  # from the side, a lean takes no limb from one side of the torso to the other
    base, has_hips = np.empty_like(far), figures.widths[pose.figure, slots.LEGS] > 0
    base[:, slots.ARMS] = np.interp(-far[:, slots.ARMS], *ARM_RANKS) + np.minimum(lean, 0) * square_on[:, slots.ARMS]
    legs = -far[:, slots.LEGS]
    base[:, slots.LEGS] = np.where(has_hips, np.interp(legs, *LEG_RANKS), np.interp(legs, *MIDLINE_LEG_RANKS))
    base[:, slots.LEGS] -= lean * square_on[:, slots.LEGS]
    base += TIE

    middle, wrist = z[:, slots.MIDDLES] - z[:, slots.BASES], z[:, slots.WRISTS] - z[:, slots.BASES]
    upper = base + dead_zone(middle, LEVEL_UPPER * length[:, slots.UPPERS])
    beside = upper[:, slots.ARMS] + np.minimum(dead_zone(pose.tilt[:, slots.FOREARMS], LEVEL_FOREARM), 0)
    reach = dead_zone(wrist[:, slots.ARMS], LEVEL_WRIST * length[:, slots.FOREARMS])
    across = base[:, slots.ARMS] + 2 * reach * np.sqrt(square_on[:, slots.ARMS])
    across = np.where(across > 0, np.maximum(across, beside), across)
    forearm = np.where(pose.wrists_out < TUCKED_IN, across, beside)
    shin = upper[:, slots.LEGS] + dead_zone((wrist - middle)[:, slots.LEGS], LEVEL_SHIN * length[:, slots.SHINS])
    forearm = np.where(_is_before_face(figures, pose), np.maximum(forearm, ranked[:, slots.HEAD, None]), forearm)
    ranked[:, slots.UPPERS] = upper
    ranked[:, slots.FOREARMS], ranked[:, slots.SHINS] = forearm + 2 * STEP, shin + STEP
    # A hand that comes at the viewer is before its cuff.
    ranked[:, slots.HANDS] = forearm + np.where(pose.tilt[:, slots.FOREARMS] > LEVEL_FOREARM, 3 * STEP, STEP)
    ranked[:, slots.FEET] = shin + 2 * STEP
    return ranked


def make_room_for_props(ranked: Floats, pose: Pose, actors: Ints, hands: Ints, is_hugged: Mask) -> Floats:
    """Returns the rank of a prop in each of those hands, just under its fingers. It may raise arms in `ranked`."""
    both = ranked[actors][:, slots.HANDS]
    near_arm = np.minimum(both.max(axis=1), ranked[actors][:, slots.UPPERS][:, slots.ARMS].max(axis=1))
    props = np.where(is_hugged, near_arm, both[np.arange(len(actors)), hands]) - STEP / 2
    square_on = is_hugged & (np.cos(pose.yaw[actors]) > HUGS_SQUARE_ON)
    for part in (slots.FOREARMS, slots.HANDS):
        ranked[actors[square_on], part] += 2 * BEFORE_ALL
    return np.where(square_on, BEFORE_ALL, props)


def straddled_rank(yaw: float) -> float:
    """Of what an actor sits astride: between its legs, or from the front, before all of it."""
    return BEFORE_ALL if np.cos(yaw) > HUGS_SQUARE_ON else float(np.mean(LEG_RANKS[1]))


def _is_before_face(figures: FigureMeshes, pose: Pose) -> Mask:
    """(actor, hand)"""
    centre, _, radius = figures.skull[pose.figure].T[..., None]
    tilt, head = pose.tilt[:, slots.HEAD, None], pose.skull[:, None]
    ahead = pose.nearness[:, slots.TIPS][:, slots.ARMS] - pose.nearness[:, slots.NECK, None] - centre * tilt
    is_close = np.abs(pose.points[:, slots.TIPS][:, slots.ARMS] - head) < AT_THE_FACE * radius
    covers: Mask = is_close & (ahead > BEFORE_THE_FACE * radius)
    return covers
