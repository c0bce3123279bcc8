"""Lays an actor's clips over its standing pose, and says which of them has each arm and hand."""

from stickstage.kinematics.compiling.jit import compiled
from stickstage.kinematics.compiling.records import numbers_of
from stickstage.kinematics.solver.build import Build
from stickstage.kinematics.solver.controls import Controls
from stickstage.kinematics.solver.rigging import LEFT, RIGHT
from stickstage.kinematics.solver.solve import solve_trunk
from stickstage.protocol.columns import HandShape
from stickstage.services.rig.posing.arms import pose_arm
from stickstage.services.rig.posing.flat_arms import pose_flat_arm
from stickstage.services.rig.posing.keys import (
    ARM_ORDER,
    BODY_LAYER,
    BY_GROUND,
    BY_OTHER_HAND,
    CARRY_LAYER,
    LAYERS,
    TALK_LAYER,
    Frontal,
    Performances,
    Performer,
)
from stickstage.services.rig.posing.legs import aim_knees
from stickstage.services.rig.posing.trunk import pose_trunk

UPRIGHT_HIP = 0.98  # of a leg. A gesture that keeps the hip so high leaves the actor standing, or walking.
STOOPED = 0.04  # of a leg, by which the hip has sunk to reach for something

_RELAXED, _FLAT, _FIST = int(HandShape.RELAXED), int(HandShape.FLAT), int(HandShape.FIST)


@compiled
def perform(actor: Performer, standing: Controls, performances: Performances, is_footloose: bool) -> bool:
    """Makes the actor's controls those of `standing` under these clips. Returns whether they have its hip or legs.

    Every clip poses the trunk before any poses an arm, so it makes no difference which of them a lean is in.
    """
    controls, layers = actor.controls, performances.layers
    for index in range(len(numbers_of(standing))):
        numbers_of(controls)[index] = numbers_of(standing)[index]
    is_playing, is_posed, recline = False, False, max(controls.lean, 0.0)  # leaning back from a load turns no keys
    for layer in range(LAYERS):
        keys = layers[layer].keys
        if keys.is_playing:
            pose_trunk(actor, layers[layer], is_footloose and not layers[BODY_LAYER].keys.is_playing)
            crouches = keys.moves_hip and keys.lowest_hip.y < UPRIGHT_HIP
            is_playing, is_posed = True, is_posed or keys.needs_legs or crouches
        if keys.is_playing and layer == BODY_LAYER:
            recline = controls.lean if keys.reclines else 0.0
    if not is_playing:
        return False
    is_posed = is_posed or standing.hip.y - controls.hip.y > STOOPED * actor.build.leg

    pin_head(actor.build, controls)
    solve_trunk(actor.body, actor.build, controls)
    if layers[BODY_LAYER].keys.is_playing:
        aim_knees(actor, layers[BODY_LAYER])
    first = RIGHT if _follows_other_hand(performances, LEFT) > _follows_other_hand(performances, RIGHT) else LEFT
    for side in (first, 1 - first):
        layer = arm_layer(performances, side)
        if layer >= 0 and layers[layer].keys.frontal == Frontal.WHOLE_BODY:
            pose_arm(actor, layers[layer], side)
        elif layer >= 0:
            pose_flat_arm(actor, layers[layer], side, 0.0 if layers[layer].keys.needs_legs else recline)
    return is_posed


@compiled
def _follows_other_hand(performances: Performances, side: int) -> float:
    """From 0 to 1: how far that hand is placed from the other, which must then be posed first."""
    performance = performances.layers[max(arm_layer(performances, side), 0)]
    return performance.keys.arms[side ^ performance.swap].anchors[BY_OTHER_HAND].weight


@compiled
def arm_layer(performances: Performances, side: int) -> int:
    """The layer whose clip has that arm, or -1. A speaker does not gesture with a hand that is carrying something."""
    found = -1
    for layer in ARM_ORDER:
        performance = performances.layers[layer]
        if performance.keys.arms[side ^ performance.swap].is_keyed and (layer != TALK_LAYER or found != CARRY_LAYER):
            found = layer
    return found


@compiled
def pin_head(build: Build, controls: Controls) -> None:
    if not build.tracks_head:
        controls.head_lean, controls.head_tilt, controls.head_turn = controls.lean, controls.tilt, controls.chest_turn


@compiled
def hand_shape(performances: Performances, side: int, effort: float) -> int:
    shape = _FIST if effort > 0.5 else _RELAXED
    for layer in ARM_ORDER:
        performance = performances.layers[layer]
        own = side ^ performance.swap
        if performance.shapes[own]:
            shape = performance.shapes[own] - 1
        elif performance.keys.arms[own].is_keyed:
            shape = _FLAT if performance.keys.arms[own].anchors[BY_GROUND].weight > 0.5 else _RELAXED
    return shape
