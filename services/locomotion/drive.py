"""States an actor's gait and posture as the controls that the rig solves."""

import math

from stickstage.kinematics.compiling.jit import compiled
from stickstage.kinematics.solver.controls import Controls, Drive
from stickstage.kinematics.solver.footing import hip_ceiling, rolled_ankle
from stickstage.kinematics.solver.rigging import LEFT, RIGHT, outward
from stickstage.kinematics.solver.scalars import TINY, arch, clamp, lerp, ramp, share_of, smoothstep
from stickstage.kinematics.solver.solve import aim_arm, to_left_hip, wrist_offset
from stickstage.kinematics.solver.vectors import UP, Vec3, ahead_of, dot, left_of, length, level
from stickstage.services.locomotion import footwork, moves, tuning
from stickstage.services.locomotion.state import Activity, FootMove, Move, Posture, Walker
from stickstage.services.locomotion.walking import tuning as walk_tuning

TIPTOE_PASSES = 3
TIPTOE_SLACK = 0.006  # in legs: what those passes leave over does not lift the ball off the ground
FLOURISH_DELAY = 0.2


@compiled
def fill(walker: Walker, posture: Posture, drive: Drive) -> None:
    gait, controls = walker.gait, drive.controls
    drive.at_ease, drive.breath, drive.effort = posture.at_ease, posture.breath, posture.effort
    controls.yaw, controls.frontal = gait.yaw, gait.frontal
    controls.lean, controls.tilt = posture.lean + posture.breath, posture.tilt
    controls.curl, controls.side_curl = posture.curl, posture.side_curl
    controls.hip_turn, controls.chest_turn = posture.hip_turn, posture.chest_turn
    controls.head_lean, controls.head_tilt, controls.head_turn = posture.head_lean, posture.head_tilt, posture.head_turn
    to_left = to_left_hip(walker.build, controls)
    controls.hip = _hip(walker, posture, to_left)
    for side in range(2):
        _foot(walker, posture, controls, side, controls.hip + to_left * outward(side))
        _arm(walker, posture, controls, side)
        _keep_hand_off_walls(walker, controls, side)


@compiled
def _hip(walker: Walker, posture: Posture, to_left: Vec3) -> Vec3:
    """The gait's, swayed and lowered, and then within reach of the feet that are down. `to_left` is the pelvis."""
    gait, build = walker.gait, walker.build
    sway = ahead_of(gait.yaw) * posture.sway + left_of(gait.yaw) * posture.side_sway
    hip = gait.hip + (sway - UP * posture.drop) * build.leg
    if not math.isnan(build.own.hip_height):
        ankles = (gait.feet[LEFT].hold.ankle.y + gait.feet[RIGHT].hold.ankle.y) / 2
        hip -= UP * (max(gait.hip.y - ankles - build.own.hip_height, 0.0) * posture.at_ease)
    if gait.move.activity >= Activity.FLY or gait.move.activity == Activity.BOUND:
        return hip
    for side in range(2):
        if not gait.move.feet[side].swings:
            joint, ankle = (
                hip + to_left * outward(side),
                rolled_ankle(build, gait.feet[side].hold, gait.feet[side].roll),
            )
            hip -= UP * max(joint.y - hip_ceiling(joint, ankle, tuning.FULL_REACH * build.leg), 0.0)
    return hip


@compiled
def _foot(walker: Walker, posture: Posture, controls: Controls, side: int, joint: Vec3) -> None:
    """A rear foot that its leg cannot reach from `joint` rises onto its toes, and beyond that is drawn in."""
    gait, build, foot = walker.gait, walker.build, controls.feet[side]
    hold, roll, reach = gait.feet[side].hold, gait.feet[side].roll, _reach(gait.move, side, build.leg) * build.leg
    raised = UP * (build.own.raised[side] * posture.at_ease)
    if gait.move.feet[side].swings:
        flourish = _flourish(footwork.share_swung(gait.move, moves.share_done(gait.move)))
        raised, roll = raised + gait.move.detour * flourish, roll - gait.move.pointing * flourish
    behind = share_of(dot(joint - hold.ankle, ahead_of(hold.yaw)), 0.1 * build.leg, 0.3 * build.leg)
    lever = math.hypot(build.ball, build.ankle_height)
    # Once the ankle is nearly over the ball, more roll would hardly raise it, and the heel would snap up.
    upright = -math.atan2(build.ball, build.ankle_height) - hold.pitch
    highest = max(upright + tuning.TIPTOE_SHORTFALL, tuning.HIGHEST_TIPTOE)
    for _ in range(TIPTOE_PASSES):
        short = max(length(rolled_ankle(build, hold, roll) + raised - joint) - reach, 0.0)
        roll = max(roll - behind * short / lever, min(roll, highest))
    offset = _unfolded(walker, side, rolled_ankle(build, hold, roll) + raised - joint)
    reach = min(reach + TIPTOE_SLACK * build.leg, tuning.FULL_REACH * build.leg)
    foot.ankle = joint + offset * min(reach / (length(offset) + TINY), 1.0)
    foot.yaw, foot.pitch = hold.yaw, hold.pitch + roll


@compiled
def _flourish(swung: float) -> float:
    """How much of a style's detour a foot takes: all of it a little after half way, and none at either end."""
    return arch(swung - FLOURISH_DELAY * swung * (1 - swung))


@compiled
def _reach(move: Move, side: int, leg: float) -> float:
    """In legs. A knee unlocks as its foot leaves the ground, since one that left it straight would snap."""
    done, plan, unlocked = moves.share_done(move), move.feet[side], 0.0
    if move.activity >= Activity.BOUND:
        return tuning.FULL_REACH
    if move.activity == Activity.WALK and plan.swings:
        return lerp(tuning.FULL_REACH, walk_tuning.FOLDED_REACH, _folded(move, plan, leg))
    if plan.swings and plan.roll_from < 0:  # it is pushing off, and not only shuffling
        unlocked = smoothstep(done / tuning.UNLOCKS_IN) * (1 - smoothstep(2 * done - 1))
    strain = share_of(move.slope, tuning.FLAT_FOOTED[0], tuning.FLAT_FOOTED[1])
    return lerp(tuning.FULL_REACH, lerp(tuning.UNLOCKED_REACH[0], tuning.UNLOCKED_REACH[1], strain), unlocked)


@compiled
def _folded(move: Move, plan: FootMove, leg: float) -> float:
    """From 0 to 1: how far a walker's knee has folded to push off. Before a high lift it folds at once."""
    done = moves.share_done(move)
    folded_at = lerp(move.lift_off, 1.0, walk_tuning.FOLDED_AT)
    unfolded_at = lerp(move.lift_off, 1.0, walk_tuning.UNFOLDED_AT)
    pushing = clamp(plan.roll_peak / tuning.PUSH_OFF, 0.0, 1.0) ** 2 if plan.roll_from < 0 else 0.0
    lift = plan.early_lift + max(plan.end.ankle.y - plan.start.ankle.y, 0.0) / 2
    lifting = share_of(lift / leg, walk_tuning.FOLDS_FOR_LIFT[0], walk_tuning.FOLDS_FOR_LIFT[1])
    unfolding = smoothstep(share_of(done, folded_at, unfolded_at))
    lifted_at = move.lift_off + walk_tuning.LEAST_SUPPORT
    return max(pushing * smoothstep(done / folded_at), lifting * smoothstep(done / lifted_at)) * (1 - unfolding)


@compiled
def _unfolded(walker: Walker, side: int, offset: Vec3) -> Vec3:
    """A swinging foot that would pass too near under the hip passes lower, or the knee would whip round."""
    move = walker.gait.move
    nearest = tuning.NEAREST_FOOT * walker.build.leg
    if not move.feet[side].swings or move.activity >= Activity.BOUND or walker.gait.backs:
        return offset
    swung = footwork.share_swung(move, moves.share_done(move))
    # One that comes out of a run is under the hip for only a tick or two, so it has to start down from further off.
    haste = length(level(move.feet[side].tangent)) / (tuning.HASTY_FOOT * walker.build.leg)
    aside = level(offset) * (1 / (1 + min(haste, 1.0)))
    ceiling = -math.sqrt(max(nearest**2 - dot(aside, aside), 0.0))
    was_aloft = length(move.feet[side].tangent) > 0  # then it may be near the hip from the start
    weight = smoothstep((5 if was_aloft else 20) * swung * (1 - swung)) * smoothstep(-2 * ceiling / nearest)
    return offset - UP * min(ramp(offset.y - ceiling, nearest / 4) * weight, move.feet[side].spare)


@compiled
def _arm(walker: Walker, posture: Posture, controls: Controls, side: int) -> None:
    """From the front, elbows point outwards and a raised arm opens to the side, or neither would be seen."""
    arm, frontal = controls.arms[side], controls.frontal
    arm.fold = clamp(posture.elbows[side], 0.0, tuning.TIGHTEST_ELBOW)
    arm.swing = posture.upper_arms[side] + arm.fold / 2
    raised = smoothstep(share_of(posture.upper_arms[side], tuning.ARM_OPENS[0], tuning.ARM_OPENS[1]))
    arm.plane = frontal * raised * tuning.OPEN_ARM
    arm.spread = walker.build.arm_spread * (1 - posture.effort) + posture.spreads[side]
    arm.swivel = lerp(tuning.ELBOW_OUT[0], tuning.ELBOW_OUT[1], frontal * (1 - raised) * (1 - posture.effort))
    arm.swivel += posture.swivels[side] * (1 - frontal / 2)
    arm.wrist = clamp(tuning.WRIST_WITH_ELBOW * arm.fold + posture.wrists[side], -tuning.MOST_WRIST, tuning.MOST_WRIST)


@compiled
def _keep_hand_off_walls(walker: Walker, controls: Controls, side: int) -> None:
    """A hand stops at a wall, and slides over its top."""
    build, walls = walker.build, walker.gait.walls
    spine = (UP * math.cos(controls.lean) + ahead_of(controls.yaw) * math.sin(controls.lean)) * build.torso
    shoulder = controls.hip + spine + left_of(controls.yaw) * (outward(side) * build.half_shoulders)
    margin = tuning.WALL_MARGIN * build.leg + build.hand
    if walls[0].x < shoulder.x - build.arm - margin and walls[1].x > shoulder.x + build.arm + margin:
        return
    wrist = shoulder + wrist_offset(controls, side, build.arm)
    least = walls[0].x + margin - _overhang(walker, wrist.y - walls[0].y, margin)
    most = walls[1].x - margin + _overhang(walker, wrist.y - walls[1].y, margin)
    if not least <= wrist.x <= most:
        aim_arm(controls, side, Vec3(clamp(wrist.x, least, most), wrist.y, wrist.z) - shoulder, build.arm)


@compiled
def _overhang(walker: Walker, above: float, margin: float) -> float:
    """How far past a wall a wrist may go that is so far `above` its top. One that is well above it is free."""
    clear = ramp(above - walker.build.hand, margin)
    return clear * (1 + clear / (tuning.HAND_FREED_AT * walker.build.leg))
