"""What the upper body does in a walk, and in the steps of a turn."""

import math

from stickstage.kinematics.compiling.jit import compiled
from stickstage.kinematics.solver.rigging import LEFT, RIGHT, outward
from stickstage.kinematics.solver.scalars import clamp, lerp, share_of, smoothstep
from stickstage.kinematics.solver.vectors import ahead_of, dot, left_of, length, level
from stickstage.kinematics.stance import STRADDLE
from stickstage.protocol.columns import TICK_RATE
from stickstage.services.locomotion import moves, tuning
from stickstage.services.locomotion.state import Activity, Posture, Springs, Walker
from stickstage.services.locomotion.walking import tuning as walk_tuning


@compiled
def follow_legs(walker: Walker, target: Posture) -> None:
    """Sets the targets of the arms, the twist, the sway and the lean."""
    activity, body = walker.gait.move.activity, walker.style.bearing.body
    if activity != Activity.WALK and activity != Activity.TURN:
        _hang_arms(walker, target)
        return
    apart = _apart(walker, walk_tuning.TWIST_LEAD_S)
    target.hip_turn = -walk_tuning.PELVIS_TURN * body.hip_turn * apart
    target.chest_turn = walk_tuning.CHEST_TURN * body.chest_turn * apart
    for side in range(2):
        _swing_arm(walker, target, side)
        target.spreads[side] += walk_tuning.ARMS_OUT_WITH_FEET * _straddle(walker)
    _bear_weight(walker, target)
    if activity == Activity.WALK:
        _lean_into_stride(walker, target)


@compiled
def trail_hands(walker: Walker, springs: Springs, target: Posture) -> None:
    """A loose hand lags behind its forearm, whatever swings that. A runner's is firmer."""
    for side in range(2):
        swinging = springs.rate.upper_arms[side] + springs.rate.elbows[side]
        looseness = walker.style.bearing.arms[side].wrist_swing * (1 - target.effort) * walker.tempo
        drag = walk_tuning.WRIST_DRAG_S * looseness * swinging
        target.wrists[side] -= clamp(drag, -walk_tuning.MOST_WRIST_DRAG, walk_tuning.MOST_WRIST_DRAG)


@compiled
def _apart(walker: Walker, lead_s: float) -> float:
    """By how many legs the left foot will be ahead of the right in `lead_s`, if the feet swung as a pendulum does."""
    move, ahead = walker.gait.move, ahead_of(walker.gait.yaw)
    first = dot(move.feet[LEFT].start.ankle - move.feet[RIGHT].start.ankle, ahead)
    last = dot(move.feet[LEFT].end.ankle - move.feet[RIGHT].end.ankle, ahead)
    swung = (1 - math.cos(math.pi * _share_in(walker, lead_s))) / 2
    return lerp(first, last, swung) / walker.build.leg


@compiled
def _straddle(walker: Walker) -> float:
    """By how many legs the feet are wider apart than they stand, as in a sidestep."""
    gait, build = walker.gait, walker.build
    wide = dot(gait.feet[LEFT].hold.ankle - gait.feet[RIGHT].hold.ankle, left_of(gait.yaw))
    return 0.0 if gait.pace > 0 else max(wide / build.leg - 2 * STRADDLE, 0.0)


@compiled
def _share_in(walker: Walker, lead_s: float) -> float:
    """The share of the step that will be done in `lead_s`. It goes beyond 1 only if another step is to follow."""
    move = walker.gait.move
    share = moves.share_done(move) + lead_s * walker.tempo * TICK_RATE / max(move.ticks, 1)
    return share if walker.gait.pace > 0 else min(share, 1.0)


@compiled
def _hang_arms(walker: Walker, target: Posture) -> None:
    """A standing figure holds its arms further apart than its feet call for, or from the side it would be one line."""
    gait = walker.gait
    apart = dot(gait.feet[LEFT].hold.ankle - gait.feet[RIGHT].hold.ankle, ahead_of(gait.yaw)) / walker.build.leg
    gain = walk_tuning.STANDING_ARM_SPLIT if gait.move.activity == Activity.STAND else walk_tuning.ARM_SWING
    for side in range(2):
        split = -outward(side) * gain * apart
        target.upper_arms[side] = walk_tuning.STANDING_ARM_BIAS + split
        target.elbows[side] = walk_tuning.ELBOW + max(split, 0.0)


@compiled
def _swing_arm(walker: Walker, target: Posture, side: int) -> None:
    """An arm swings against the leg on its side. The forearm follows a little later, and bends as it comes forward."""
    style, widest = walker.style.bearing.arms[side], walk_tuning.WIDEST_ARM_SWING
    swing = -outward(side) * walk_tuning.ARM_SWING * style.swing * _apart(walker, walk_tuning.ARM_LEAD_S - style.lag)
    target.upper_arms[side] = walk_tuning.ARM_BIAS + widest * math.tanh(swing / widest)

    forearm = -outward(side) * _apart(walker, walk_tuning.ELBOW_LEAD_S - style.lag)
    gain = lerp(walk_tuning.ELBOW_SWING[0], walk_tuning.ELBOW_SWING[1], smoothstep(forearm + 0.5))
    speed = share_of(walker.gait.pace / walker.tempo, 0.0, tuning.NATURAL_WALK_M_S)
    middle = lerp(walk_tuning.ELBOW, walk_tuning.WALKING_ELBOW, speed * min(style.elbow_swing, 1.0))
    target.spreads[side] = walk_tuning.WALKING_ARM_SPREAD * speed
    target.elbows[side] = middle + gain * style.elbow_swing * forearm


@compiled
def _bear_weight(walker: Walker, target: Posture) -> None:
    """The hip sways over the standing foot, the pelvis drops on the other side, and the trunk rocks as the leg says."""
    gait, body = walker.gait, walker.style.bearing.body
    standing = 1 - gait.last_stepped
    soon = _share_in(walker, walk_tuning.TRUNK_LAG_S)
    stride = 1.0 if gait.pace > 0 else 0.6
    to_left = outward(standing) * math.sin(math.pi * soon) * stride
    dropping = outward(standing) * math.sin(math.pi * (soon + walk_tuning.DROP_LEADS * (gait.pace > 0))) * stride
    target.side_sway = walk_tuning.SWAY * body.sway * to_left
    target.side_curl = 2 * walk_tuning.PELVIC_DROP * body.hip_drop * dropping

    leg = walker.style.stepping.legs[standing if soon < 1 else 1 - standing]
    target.tilt = leg.tilt * to_left
    target.lean = leg.lean * to_left**2
    target.head_lean = leg.nod * to_left**2
    if gait.pace > 0:
        target.lean += walk_tuning.STEP_LEAN * (to_left**2 - 0.5)


@compiled
def _lean_into_stride(walker: Walker, target: Posture) -> None:
    """The trunk leans into speed and the hill, falls into a start, and sits back against a stop."""
    gait, move, ahead = walker.gait, walker.gait.move, ahead_of(walker.gait.yaw)
    speed = length(level(gait.velocity)) / walker.tempo
    uphill = -move.slope if gait.backs else move.slope
    target.lean += tuning.WALK_LEAN * share_of(speed, 0.0, tuning.NATURAL_WALK_M_S)
    target.lean += tuning.LEAN_PER_SLOPE * (uphill if uphill > 0 else uphill / 2)

    done, most = moves.share_done(move), walk_tuning.HARDEST_SURGE_M_S2
    gained = clamp(dot(move.velocity_to - move.velocity_from, ahead) / moves.seconds_of(move), -most, most)
    if (gained > 0) != gait.backs:
        early, late = walk_tuning.LEANS_INTO_SURGE
        target.lean += walk_tuning.STARTING_LEAN * gained * lerp(early, late, done)
    else:
        early, late = walk_tuning.LEANS_INTO_BRAKING
        target.lean += walk_tuning.BRAKING_LEAN * gained * lerp(early, late, done)
