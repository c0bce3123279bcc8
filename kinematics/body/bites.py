"""Where a creature's mouth is, and by which point it holds a prop."""

import numpy as np

from stickstage.kinematics.body.layout import Layout
from stickstage.protocol.codec import Floats
from stickstage.protocol.scene.props import Prop

ALONG_JAW = 0.9  # from its hinge
BITES_INTO = 0.3  # of a prop's shorter side: how far behind its middle the mouth is
LONG = 1.8  # a prop that is so many times as tall as it is wide lies level in a mouth


def mouth_of(layout: Layout) -> Floats:
    """In the rest pose, in heights. It goes with the head, and is the head itself for one who has no jaw."""
    jaws = layout.chains("jaw")
    hinge, tip = layout.rest[[jaws[0][0], jaws[0][-1]] if jaws else [layout.neck[-1]] * 2]
    mouth: Floats = hinge + (tip - hinge) * ALONG_JAW
    return mouth


def lies_level(prop: Prop) -> bool:
    """Whether it is turned a quarter in a mouth, as a stick is."""
    return prop.carry != "hanging" and prop.size[1] > LONG * prop.size[0]


def bite_on(prop: Prop, way: float) -> Floats:
    """From an upright prop's middle to where a mouth that faces that way along x takes it, in metres."""
    if prop.carry == "hanging":
        return np.array([way * prop.grip[0], prop.grip[1]])
    into = BITES_INTO * min(prop.size)
    return np.array([-way * into, into / 2])
