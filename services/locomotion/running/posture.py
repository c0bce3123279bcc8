"""What the upper body does in a run."""

import math

from stickstage.kinematics.compiling.jit import compiled
from stickstage.kinematics.solver.rigging import outward
from stickstage.kinematics.solver.scalars import lerp, share_of, smoothstep
from stickstage.protocol.columns import TICK_RATE
from stickstage.services.locomotion import moves
from stickstage.services.locomotion import tuning as gait_tuning
from stickstage.services.locomotion.running import skids, tuning
from stickstage.services.locomotion.running.form import Form, form_of, geared
from stickstage.services.locomotion.state import Activity, Posture, Walker


@compiled
def follow_legs(walker: Walker, target: Posture) -> None:
    """Sets the targets of the arms, the twist and the lean."""
    if walker.gait.move.activity == Activity.SKID:
        _lean_against_skid(walker, target)
    else:
        form = form_of(walker)
        _pump(walker, form, target)
        _lean(walker, form, target)


@compiled
def _pump(walker: Walker, form: Form, target: Posture) -> None:
    """Each arm goes back as the knee on its side drives. The pelvis turns with that knee, and the chest against it."""
    gait, done = walker.gait, moves.share_done(walker.gait.move)
    gear = lerp(form.gear, 2.0, form.driving * tuning.DRIVING_ARMS) * (1 - form.braking)
    size = min(moves.seconds_of(gait.move) / tuning.FULL_ARM_SWING_S, 1.0) * outward(gait.lead)
    swing = size * math.cos(math.pi * (done - tuning.ARMS_WIDEST_AT))
    closing = size * math.cos(math.pi * (done - tuning.ELBOWS_WIDEST_AT))
    bias = geared(tuning.ARM_BIAS, gear) + tuning.BRAKING_ARMS * form.braking
    for side in range(2):
        target.upper_arms[side] = bias - outward(side) * swing * geared(tuning.ARM_SWING, gear)
        target.elbows[side] = geared(tuning.ELBOW, gear) - outward(side) * closing * geared(tuning.ELBOW_SWING, gear)
        target.spreads[side] = geared(tuning.ARM_SPREAD, gear)
        target.swivels[side] = geared(tuning.ELBOW_OUT, gear)
    target.side_sway = -geared(tuning.SWAY, gear) * size * math.cos(math.pi * done)
    target.hip_turn = -geared(tuning.PELVIS_TURN, gear) * closing
    target.chest_turn = geared(tuning.CHEST_TURN, gear) * closing


@compiled
def _lean(walker: Walker, form: Form, target: Posture) -> None:
    """Into speed, a start and the hill, and back against braking. It bows a little as each foot takes the weight."""
    move = walker.gait.move
    going = share_of(walker.gait.pace / walker.tempo, 0.0, tuning.GEARS_M_S[0])
    lean = lerp(geared(tuning.LEAN, form.gear) * going, tuning.DRIVING_LEAN, form.driving)
    lean = lerp(lean, tuning.BRAKING_LEAN, form.braking)
    hill = gait_tuning.LEAN_PER_SLOPE * (move.slope if move.slope > 0 else move.slope / 2)
    bowing = math.cos(math.tau * moves.share_done(move))
    target.lean = lean + hill + tuning.LEAN_WITH_WEIGHT * bowing
    target.curl = geared(tuning.CURL, form.gear) * going * (1 - form.braking) + tuning.CURL_WITH_WEIGHT * bowing
    target.head_lean = tuning.HEAD_THRUST * going + tuning.HEAD_NOD * bowing


@compiled
def _lean_against_skid(walker: Walker, target: Posture) -> None:
    """It leans one way on the stage while it turns: first back, then sideways, and at last into its new start."""
    gait, move = walker.gait, walker.gait.move
    soon = moves.share_done(move) + tuning.SKID_LEAN_LEAD_S * walker.tempo / moves.seconds_of(move)
    turned = (move.yaw_to - move.yaw_from) * skids.share_turned(soon)
    target.lean, target.tilt = -tuning.SKID_LEAN * math.cos(turned), tuning.SKID_LEAN * math.sin(turned)
    braced = smoothstep(move.tick / TICK_RATE / tuning.BRACES_IN_S)
    for side in range(2):
        flung = tuning.SKID_ARMS[0] if side == gait.lead else tuning.SKID_ARMS[1]
        target.upper_arms[side] = lerp(flung, -flung / 2, skids.share_turned(soon)) * braced
        target.elbows[side] = lerp(tuning.ELBOW[1], tuning.SKID_ELBOW, braced)
