"""The way in to the rig's compiled code: from each actor's drivers to all of its joints."""

import math

from stickstage.kinematics.compiling.jit import compiled, kernel
from stickstage.kinematics.skeleton import HEAD_AIM_TORSOS, Marker
from stickstage.kinematics.solver.build import Build, Offset
from stickstage.kinematics.solver.clearance import keep_clear
from stickstage.kinematics.solver.controls import Controls, Drive
from stickstage.kinematics.solver.feet import relax_ankle
from stickstage.kinematics.solver.ground import Ground, at_depth, floor
from stickstage.kinematics.solver.rigging import LEFT, RIGHT, Body
from stickstage.kinematics.solver.scalars import smoothstep, wrap
from stickstage.kinematics.solver.side_view import Physics, Shown, controls_of
from stickstage.kinematics.solver.solve import solve
from stickstage.kinematics.solver.vectors import UP, Vec3, unit
from stickstage.protocol.columns import Motion
from stickstage.services.rig.posing import blending, foot_locks, grounding
from stickstage.services.rig.posing.blending import Blend
from stickstage.services.rig.posing.inertia import (
    forget_legs,
)
from stickstage.services.rig.posing.keys import (
    BODY_LAYER,
    Performer,
)
from stickstage.services.rig.posing.layering import arm_layer, hand_shape, perform, pin_head
from stickstage.services.rig.posing.legs import keep_feet_down, reach_the_feet, soften_knees
from stickstage.services.rig.posing.mass import give_mass, posed_body
from stickstage.services.rig.posing.own_pose import take_own_pose
from stickstage.services.rig.posing.physics import follow_physics, is_left_to_physics
from stickstage.services.rig.posing.records import NOTHING, Actors, Cue, Solved, Stage

SIDE_ON_S = 0.2  # a falling body has turned into the plane of physics by then
AFTER_A_FALL_S = 0.4
KNEE_PASSES = 3
SNAG_KEPT = 0.7  # each tick, so that a foot that a step has held back does not spring over its edge
FREED_M = 1e-4

_HIP_MARKER, _HEAD_MARKER = int(Marker.TORSO), int(Marker.HEAD)
_HANDS, _FEET = int(Marker.LEFT_HAND), int(Marker.LEFT_FOOT)


@kernel
def pose_all(actors: Actors, stage: Stage) -> None:
    for row in range(len(actors.builds)):
        build, cue, shown, solved = actors.builds[row], actors.cues[row], actors.shown[row], actors.solved[row]
        if cue.is_creature:
            continue
        body = Body(stage.riggings[cue.rigging], build.height, actors.positions[row], actors.rotations[row], 0.0)
        ground = at_depth(stage.ground, -actors.drives[row].controls.hip.z)
        actor = Performer(body, build, shown.latest, ground, _root(stage, ground, cue, shown, build))
        drive, physics = actors.drives[row], actors.physics[row]
        blend, inertia = actors.blends[row], actors.inertias[row]
        keys = stage.performances[cue.playing].layers[BODY_LAYER].keys
        if not shown.has_footed and (physics.is_down or shown.is_down or not cue.is_footed):
            actors.footed[row], shown.has_footed = shown.latest, True
        solved.posed = _pose(actor, stage, cue, drive, physics, blend, shown, actors.footed[row])
        if is_left_to_physics(physics) and blend.seconds == 0:
            solve(body, build, shown.latest)
            if not cue.is_limp:
                grounding.lift_clear(actor)
            shown.snags[LEFT] = shown.snags[RIGHT] = 0.0
        else:
            _solve(actor, solved.posed, keys.is_fitted, shown)
        if cue.is_footed:
            shown.has_footed = solved.posed
        if cue.is_footed and solved.posed:  # one who falls out of a chair gets up to stand, and not to sit on the air
            actors.footed[row] = stage.scratch[0].standing
        if stage.seconds > 0 and not actors.physics[row].holds_on:
            give_mass(actor, cue, keys, blend, inertia, solved.posed, shown.is_down)
        else:
            inertia.ticks = 0
            forget_legs(inertia)
        _report(actor, solved)
        solved.in_use.footed, solved.in_use.inertia = shown.has_footed, inertia.ticks != 0
        solved.in_use.blend = blend.seconds != 0 or blend.locks[LEFT].is_on or blend.locks[RIGHT].is_on
        for side in range(2):
            playing = stage.performances[NOTHING if shown.is_down else cue.playing]
            solved.hand_shapes[side] = hand_shape(playing, side, 0.0 if shown.is_down else drive.effort)


@compiled
def _root(stage: Stage, ground: Ground, cue: Cue, shown: Shown, build: Build) -> Vec3:
    """The actor's own, or the ground under the hip of one whom a clip is taking away from that."""
    hip, z = shown.latest.hip, -ground.depth
    is_carried = stage.performances[cue.playing].layers[BODY_LAYER].keys.is_playing and stage.seconds > 0
    if is_carried and abs(hip.x - cue.root.x) > 2 * build.leg and math.isfinite(floor(ground, hip.x, hip.y)):
        return Vec3(hip.x, floor(ground, hip.x, hip.y), z)
    return Vec3(cue.root.x, cue.root.y, z)


@compiled
def _pose(
    actor: Performer,
    stage: Stage,
    cue: Cue,
    drive: Drive,
    physics: Physics,
    blend: Blend,
    shown: Shown,
    footed: Controls,
) -> bool:
    """Works out the actor's controls. Returns whether a clip has its hip or its legs."""
    build, controls, scratch = actor.build, actor.controls, stage.scratch[0]
    was_down, shown.is_down = shown.is_down, physics.is_down
    blending.advance(blend, stage.seconds)
    if physics.hand_offs != shown.hand_offs:
        shown.hand_offs, blend.seconds = physics.hand_offs, 0.0
        shown.fell_at_z = drive.controls.hip.z
        controls_of(build, physics.entry, shown.fell_at_z, scratch.other)
        blending.begin(blend, controls, scratch.other, SIDE_ON_S, False)

    scratch.standing = drive.controls
    take_own_pose(actor.body, build, drive, scratch.standing)
    pin_head(build, scratch.standing)
    if physics.is_down:
        blend.locks[LEFT].is_on = blend.locks[RIGHT].is_on = False
        _remember(shown, footed, drive)
        follow_physics(actor, physics, shown.fell_at_z, scratch.other)
        blending.apply(blend, controls, build.leg)
        return False

    if was_down:
        _remember(shown, footed, drive)
        _show_blend(actor, blend)
        scratch.other = controls
    elif cue.has_changed:
        _recall(actor, stage, cue, blend)
    is_posed = perform(actor, scratch.standing, stage.performances[cue.playing], cue.is_footloose)
    if was_down:
        blending.begin(blend, scratch.other, controls, AFTER_A_FALL_S, True)
    elif cue.has_changed:
        blending.begin(blend, scratch.other, controls, cue.blend_s, True)
        blending.keep_momentum(blend, scratch.earlier_gap)
    has_own_legs = cue.is_footloose and not stage.performances[cue.playing].layers[BODY_LAYER].keys.is_playing
    if has_own_legs and (cue.motion == Motion.WALKING or cue.motion == Motion.TURNING):
        _lock_feet(actor, blend)
    is_stepping = _show_blend(actor, blend)
    is_stepping |= _show_locks(actor, blend, cue.motion == Motion.STANDING, stage.seconds)
    if has_own_legs and (cue.playing != NOTHING or blend.seconds > 0):
        reach_the_feet(actor)
    follow_physics(actor, physics, controls.hip.z, scratch.other)
    return is_posed or is_stepping


@compiled
def _recall(actor: Performer, stage: Stage, cue: Cue, blend: Blend) -> None:
    """At a change of clips, finds what the old ones would show, as `other`, and the gap to the new ones a tick ago."""
    controls, scratch, played = actor.controls, stage.scratch[0], stage.performances[cue.played]
    scratch.last = controls
    perform(actor, scratch.standing, stage.performances[cue.played + 1], cue.was_footloose)
    _show_blend(actor, blend)
    scratch.other = controls
    perform(actor, scratch.standing, stage.performances[cue.played + 2], cue.is_footloose)
    blending.measure(scratch.earlier_gap, scratch.other, controls)

    perform(actor, scratch.standing, played, cue.was_footloose)
    _show_blend(actor, blend)
    for side in range(2 if played.layers[BODY_LAYER].has_left else 0):
        if arm_layer(played, side) < 0:  # locomotion has just stood the actor up afresh, where the clip has left it
            controls.arms[side] = scratch.last.arms[side]
    scratch.other = controls


@compiled
def _show_blend(actor: Performer, blend: Blend) -> bool:
    """Adds what is left of the blend to the actor's controls. Returns whether that moves the legs."""
    blending.apply(blend, actor.controls, actor.build.leg)
    is_stepping = blending.moves_legs(blend, actor.build.leg)
    if is_stepping:  # the hip waits for a foot that has yet to step
        weight = smoothstep(10 * blend.done) * smoothstep(3 * (1 - blend.done))
        keep_feet_down(actor, weight)
        soften_knees(actor, weight)
    return is_stepping


@compiled
def _lock_feet(actor: Performer, blend: Blend) -> None:
    """For one whom the gait is moving: takes its feet over from the blend, if both are standing somewhere."""
    if blend.locks[LEFT].is_on or blend.locks[RIGHT].is_on or not blending.moves_feet(blend, actor.build.leg):
        return
    for side in range(2):
        blending.measure_foot(blend, side, actor.build.leg, blend.locks[side].unsettled)
        if not foot_locks.can_lock(actor, side, blend.locks[side].unsettled):
            return
    for side in range(2):
        foot_locks.lock(actor, side, blend.locks[side])
    blending.let_go_of_feet(blend)


@compiled
def _show_locks(actor: Performer, blend: Blend, is_standing: bool, seconds: float) -> bool:
    """Puts any locked feet in their places. Returns whether that moves one that the gait does not."""
    is_moving = False
    for side in range(2):
        own, other = blend.locks[side], blend.locks[1 - side]
        if own.is_on:
            may_step = is_standing and not (other.is_on and other.released > 0)
            foot_locks.advance(actor, side, own, may_step, seconds)
            foot_locks.apply(actor, side, own)
            is_moving |= foot_locks.is_moving(own, actor.build.leg)
    return is_moving


@compiled
def _remember(shown: Shown, footed: Controls, drive: Drive) -> None:
    """Makes the latest pose the upper body that it had before its fall, on the legs that locomotion has stood up."""
    footed.hip, footed.yaw = drive.controls.hip, drive.controls.yaw
    for side in range(2):
        footed.feet[side] = drive.controls.feet[side]
    shown.latest = footed


@compiled
def _solve(actor: Performer, is_posed: bool, is_fitted: bool, shown: Shown) -> None:
    build, controls, body = actor.build, actor.controls, posed_body(actor, is_posed)
    if is_posed and not is_fitted:
        grounding.lift_out(actor)
    for side in range(2):
        shown.snags[side] = shown.snags[side] * SNAG_KEPT if abs(shown.snags[side]) > FREED_M else 0.0
        controls.feet[side].ankle += Vec3(shown.snags[side], 0.0, 0.0)
    for remaining in range(KNEE_PASSES - 1, -1, -1):
        solve(body, build, controls)
        for side in range(2):
            relax_ankle(body, build, actor.ground, controls.feet[side], side, is_posed or shown.is_down)
        sunk = grounding.knees_sunk(actor) if is_posed and remaining and not is_fitted else 0.0
        if sunk == 0:
            break
        controls.hip += UP * sunk
    ankles = body.rigging.legs[LEFT].ankle, body.rigging.legs[RIGHT].ankle
    free_x = body.positions[ankles[LEFT]].x, body.positions[ankles[RIGHT]].x
    keep_clear(body, build, actor.ground)
    for side in range(2):
        shown.snags[side] += body.positions[ankles[side]].x - free_x[side]


@compiled
def _report(actor: Performer, solved: Solved) -> None:
    rigging, at, controls = actor.body.rigging, actor.body.positions, actor.controls
    solved.yaw, solved.face_tip, solved.mouth = -wrap(-controls.yaw, 0.0), controls.face_tip, controls.mouth
    solved.expression = Vec3(controls.eyes_shut, controls.brows, controls.smile)
    for index in range(len(solved.joints)):
        solved.joints[index] = _on_screen(at[rigging.side_view[index]])
    neck = at[rigging.spine_end]
    solved.markers[_HIP_MARKER] = _on_screen(at[0])
    head_aim = unit(at[rigging.head] - neck, UP) * (HEAD_AIM_TORSOS * actor.build.torso)
    solved.markers[_HEAD_MARKER] = _on_screen(neck + head_aim)
    for side in range(2):
        solved.markers[_HANDS + side] = _on_screen(at[rigging.arms[side].wrist])
        solved.markers[_FEET + side] = _on_screen(at[rigging.legs[side].ankle])


@compiled
def _on_screen(point: Vec3) -> Offset:
    return Offset(point.x, point.y)
