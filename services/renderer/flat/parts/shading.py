"""Shades the parts of a figure that would otherwise be lost against the rest of it, since all are one flat colour."""

import numpy as np

from stickstage.kinematics.geometry.curves import clamp, smoothstep
from stickstage.protocol.codec import Floats
from stickstage.services.renderer.flat.parts.pose import Pose
from stickstage.services.renderer.state import slots
from stickstage.services.renderer.state.figure_meshes import FigureMeshes

DARKENING = 0.2  # of the actor's colour, in full shade
LIGHTENING = 0.2  # for a colour too dark to darken
TOO_DARK = 0.4  # in its brightest channel
OWN_DARKENING = 0.14  # of colours that are the figure's own
AT_THE_HEAD = (1.7, 1.1)  # in the head's radii from its middle: where a hand's shade begins, and where it is full
FOREARM_SHARE = 0.75  # of its hand's shade, so that the shade builds up along the arm


def shaded(figures: FigureMeshes, pose: Pose, colors: Floats, far: Floats) -> tuple[Floats, Floats]:
    """By actor and slot: the actor's colour on that part, and how much darker the figure's own colours are there.

    Limbs are shaded as they go round to the `far` side, and hands as they come before the head.
    """
    shade, own_shade = np.zeros((2, len(colors), len(slots.NAMES)))
    limbs, far = slice(slots.UPPERS.start, None), clamp(far, 0, 1)
    shade[:, limbs] = np.tile(far, 3)
    own_shade[:, limbs] = np.tile(far**3 * (figures.widths[pose.figure] > 0), 3)

    at_head = _hands_at_head(figures, pose)
    shade[:, slots.FOREARMS] = np.maximum(shade[:, slots.FOREARMS], FOREARM_SHARE * at_head)
    for shades in (shade, own_shade):
        shades[:, slots.HANDS] = np.maximum(shades[:, slots.HANDS], at_head)

    return darkened(colors, shade), OWN_DARKENING * own_shade


def darkened(colors: Floats, shade: Floats) -> Floats:
    """(actor, part, colour): each actor's colour at the shade of each of its parts, from 0 to 1."""
    too_dark = colors[:, :3].max(axis=1, keepdims=True) < TOO_DARK
    shift = np.where(too_dark, (1 - colors) * LIGHTENING, -colors * DARKENING) * (1, 1, 1, 0)
    return colors[:, None] + shift[:, None] * shade[..., None]


def _hands_at_head(figures: FigureMeshes, pose: Pose) -> Floats:
    """(actor, arm): from 0 to 1, how nearly the hand covers the head in the picture."""
    palms = (pose.points[:, slots.WRISTS] + pose.points[:, slots.TIPS])[:, slots.ARMS] / 2
    radii = np.abs(palms - pose.skull[:, None]) / np.maximum(figures.length[pose.figure, slots.HEAD, None], 1e-9)
    return smoothstep((radii - AT_THE_HEAD[0]) / (AT_THE_HEAD[1] - AT_THE_HEAD[0]))
