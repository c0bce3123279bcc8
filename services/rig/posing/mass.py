"""Decides which of a solved body's limbs `inertia` holds back in a tick."""

import math

from stickstage.kinematics.compiling.jit import compiled
from stickstage.kinematics.solver.rigging import Body
from stickstage.protocol.columns import Motion
from stickstage.services.rig.posing import grounding
from stickstage.services.rig.posing.blending import Blend
from stickstage.services.rig.posing.inertia import (
    Inertia,
    follow_with_arms,
    follow_with_legs,
    forget_legs,
    is_catching_up,
)
from stickstage.services.rig.posing.keys import (
    Frontal,
    Keys,
    Performer,
)
from stickstage.services.rig.posing.records import NOTHING, Cue

POSED_KNEE_GIVE = math.radians(15)
UNEVEN_WITHIN = 1.5  # in legs, to either side of the root: as far as a clip lays a body out
UNCHECKED = 1e3  # a snap at which inertia holds nothing back


@compiled
def give_mass(
    actor: Performer, cue: Cue, keys: Keys, blend: Blend, inertia: Inertia, is_posed: bool, is_down: bool
) -> None:
    """Lets inertia act on a solved body, wherever it may jump. `keys` are those of the clip that has its legs."""
    is_acting = cue.playing != NOTHING or blend.seconds > 0 or is_catching_up(inertia)
    is_on_the_spot = cue.motion == Motion.STANDING or cue.motion == Motion.TURNING
    if is_acting and not is_down:
        # A clip's own legs are left as sharp as they were keyed or captured, where the ground is as they expect.
        is_version_1 = keys.is_playing and keys.frontal != Frontal.WHOLE_BODY
        may_hold = is_posed and is_on_the_spot and cue.is_footloose and not (keys.is_fitted or is_version_1)
        is_warped = keys.snap > 0 or blend.seconds > 0
        is_held = may_hold and (is_warped or not grounding.is_even(actor, UNEVEN_WITHIN * actor.build.leg))
        follow_with_legs(posed_body(actor, is_posed), actor.build, actor.ground, inertia, is_held, keys.snap)
    else:
        forget_legs(inertia)
    # Seen from the front, an arm opens to the side as it rises, which in a run or a leap takes it only a few ticks.
    throws_arms_open = actor.controls.frontal > 0 and not is_on_the_spot and cue.motion != Motion.WALKING
    if is_acting or cue.motion == Motion.POSED or throws_arms_open or (is_down and not cue.is_limp):
        is_left_limp = cue.is_limp and blend.seconds == 0  # its arms have their mass in physics, and only catch up
        follow_with_arms(actor.body, actor.ground, inertia, UNCHECKED if is_left_limp else keys.snap)
    else:
        inertia.ticks = 0


@compiled
def posed_body(actor: Performer, is_posed: bool) -> Body:
    body = actor.body
    return Body(body.rigging, body.height, body.positions, body.rotations, POSED_KNEE_GIVE if is_posed else 0.0)
