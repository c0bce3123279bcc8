"""One tick of getting up.

The pose fades from the fallen one into the staged clip. The terrain and loose props then push it about, and whatever
they have held back catches up later. So nothing is worked out ahead, and every tick costs the same.
"""

import math
from typing import NamedTuple

from stickstage.kinematics.compiling.jit import compiled, kernel
from stickstage.kinematics.compiling.records import Many, Record, numbers_of
from stickstage.kinematics.solver.build import Build
from stickstage.kinematics.solver.controls import Controls
from stickstage.kinematics.solver.ground import Ground, at_depth
from stickstage.kinematics.solver.scalars import clamp, lerp, share_of, smoothstep
from stickstage.kinematics.solver.side_view import FEET, HANDS, SEGMENTS
from stickstage.kinematics.solver.vectors import UP, length, unit
from stickstage.protocol.columns import TICK_RATE
from stickstage.services.ragdoll.poses import tuning
from stickstage.services.ragdoll.poses.clearing import Obstacle, clear_props, clear_terrain
from stickstage.services.ragdoll.poses.linkage import (
    HIP_NUMBERS,
    Frames,
    Linkage,
    Pose,
    Puppet,
    furthest_apart,
    mix_poses,
    nudge,
    place,
    show,
)
from stickstage.services.ragdoll.poses.patch import survey
from stickstage.services.ragdoll.poses.planning import plan
from stickstage.services.ragdoll.poses.records import Recovery, Routine
from stickstage.services.ragdoll.poses.staging import Staged, Staging, pose_at, stage_keys

SHORTENINGS = 3  # a distance is not quite in proportion to the change of pose


class Scratch(Record):
    """Room to work in."""

    staged: Staged
    frames: Frames
    keyed: Pose
    wanted: Pose
    wanted_frames: Frames
    last: Pose
    last_frames: Frames
    coasting: Pose  # where the last step would take it again
    coasting_frames: Frames


class Risers(NamedTuple):
    """A row of each for every actor who is getting up."""

    builds: Many[Build]
    linkages: Many[Linkage]
    footed: Many[Controls]
    recoveries: Many[Recovery]


class Surroundings(NamedTuple):
    ground: Ground
    obstacles: Many[Obstacle]
    routines: Many[Routine]


@kernel
def rise_all(risers: Risers, surroundings: Surroundings, room: Many[Scratch]) -> None:
    """Moves each recovery on by a tick. One that has had none yet is planned, and stays in its fallen pose."""
    for row in range(len(risers.recoveries)):
        recovery, standing, scratch = risers.recoveries[row], risers.footed[row], room[0]
        ground = at_depth(surroundings.ground, -standing.hip.z)
        puppet = Puppet(risers.linkages[row], risers.builds[row], recovery.pose, scratch.frames, ground, recovery.way)
        if recovery.ticks == 0:
            recovery.pose = recovery.fallen
            place(puppet.linkage, puppet.pose, puppet.frames)
            plan(puppet, recovery, surroundings.routines, standing, surroundings.obstacles, scratch.staged.patch)
            place(puppet.linkage, puppet.pose, puppet.frames)
        else:
            _advance(puppet, recovery, standing, surroundings, scratch)
        recovery.ticks += 1
        show(puppet, recovery.side_view)
        feet = (puppet.frames.segments[FEET[0]].start.x + puppet.frames.segments[FEET[1]].start.x) / 2
        risen = smoothstep(recovery.time / surroundings.routines[recovery.routine].duration) * _gathered(recovery)
        recovery.root_x = puppet.way * lerp(feet, puppet.pose.hip.x, risen)


@compiled
def _advance(
    puppet: Puppet, recovery: Recovery, standing: Controls, surroundings: Surroundings, scratch: Scratch
) -> None:
    routine, linkage = surroundings.routines[recovery.routine], puppet.linkage
    scratch.last = puppet.pose
    place(linkage, scratch.last, scratch.last_frames)
    _coast(recovery, scratch.coasting)
    place(linkage, scratch.coasting, scratch.coasting_frames)
    drifting = _drift(recovery, scratch.wanted)
    if recovery.ticks >= tuning.WAITING_TICKS:
        staging = Staging(puppet, routine, recovery, standing, scratch.staged)
        survey(puppet, recovery.support, scratch.staged.patch)
        stage_keys(staging)
        pose_at(staging, recovery.time, scratch.keyed)
        if recovery.gather_s == 0:
            recovery.gather_s = _time_to_gather(recovery, scratch.keyed)
        mix_poses(scratch.wanted, scratch.keyed, _gathered(recovery))
    place(linkage, scratch.wanted, scratch.wanted_frames)

    _catch_up(puppet, recovery.lag, scratch.wanted)
    _pull_ends(puppet, scratch.wanted_frames, _gathered(recovery) ** 2)
    clear_props(puppet, surroundings.obstacles)
    height = puppet.build.height
    _keep_near(puppet, scratch.coasting, scratch.coasting_frames, tuning.SHARPEST_SWERVE * height + drifting)
    _keep_near(puppet, scratch.last, scratch.last_frames, tuning.LONGEST_STEP * height + drifting)
    _meet_terrain(puppet, scratch, tuning.SHARPEST_STOP * height + drifting)
    _subtract(puppet.pose, scratch.wanted, recovery.lag)
    _subtract(puppet.pose, scratch.last, recovery.step)

    if recovery.ticks >= tuning.WAITING_TICKS:
        behind = furthest_apart(linkage, puppet.frames, scratch.wanted_frames) / puppet.build.leg
        _keep_time(recovery, routine, behind > tuning.CAUGHT_UP)


@compiled
def _drift(recovery: Recovery, pose: Pose) -> float:
    """Makes `pose` the fallen one, as it comes to a stop. Returns how far that takes the hip in this tick."""
    left = math.exp(-recovery.ticks / TICK_RATE / tuning.DRIFT_S)
    numbers, fallen, rates = numbers_of(pose), numbers_of(recovery.fallen), numbers_of(recovery.drift)
    for index in range(len(numbers)):
        numbers[index] = fallen[index] + rates[index] * tuning.DRIFT_S * (1 - left)
    return math.hypot(recovery.drift.hip.x, recovery.drift.hip.y) * left / TICK_RATE


@compiled
def _time_to_gather(recovery: Recovery, keyed: Pose) -> float:
    furthest = 0.0
    for segment in range(SEGMENTS):
        furthest = max(furthest, abs(keyed.bends[segment] - recovery.fallen.bends[segment]))
    effort = share_of(furthest, tuning.GATHER_TURNS[0], tuning.GATHER_TURNS[1])
    return lerp(tuning.GATHER_S[0], tuning.GATHER_S[1], effort) / recovery.pace


@compiled
def _gathered(recovery: Recovery) -> float:
    """From 0 in the fallen pose to 1 in the clip's."""
    seconds = (recovery.ticks - tuning.WAITING_TICKS) / TICK_RATE
    return smoothstep(seconds / recovery.gather_s) if recovery.gather_s else 0.0


@compiled
def _catch_up(puppet: Puppet, lag: Pose, wanted: Pose) -> None:
    """Puts the puppet in the wanted pose, but for a little less than its lag."""
    numbers, lags = numbers_of(puppet.pose), numbers_of(lag)
    for index in range(len(numbers)):
        fastest = tuning.CATCHING_UP_PER_S[0] * puppet.build.leg if index < HIP_NUMBERS else tuning.CATCHING_UP_PER_S[1]
        rate = clamp(lags[index] / tuning.CATCHING_UP_S, -fastest, fastest)
        numbers[index] = numbers_of(wanted)[index] + lags[index] - rate / TICK_RATE
    for segment in range(SEGMENTS):
        link, bend = puppet.linkage.links[segment], wanted.bends[segment]
        puppet.pose.bends[segment] = clamp(puppet.pose.bends[segment], min(link.least, bend), max(link.most, bend))
    place(puppet.linkage, puppet.pose, puppet.frames)


@compiled
def _pull_ends(puppet: Puppet, wanted: Frames, firmness: float) -> None:
    """Draws the wrists and the ankles to their places, which keeps them planted when the trunk has had to give way."""
    for segment in (HANDS[0], HANDS[1], FEET[0], FEET[1]):
        joint = puppet.frames.segments[segment].start
        gap = wanted.segments[segment].start - joint
        if length(gap) > tuning.CLEAR_ENOUGH_M:
            pull = firmness * min(length(gap) / 2, tuning.PULL_PER_TICK * puppet.build.leg)
            nudge(puppet, puppet.linkage.links[segment].parent, joint, unit(gap, UP), pull)


@compiled
def _meet_terrain(puppet: Puppet, scratch: Scratch, sharpest: float) -> None:
    """Clears the puppet's pose. If that fails, or would jerk it, as when a limb is hooked, it moves less far."""
    for attempt in range(SHORTENINGS):
        is_clear = clear_terrain(puppet, attempt == 0)
        if is_clear and furthest_apart(puppet.linkage, puppet.frames, scratch.coasting_frames) <= sharpest:
            return
        if attempt < SHORTENINGS - 1:
            mix_poses(puppet.pose, scratch.last, tuning.HOLDING_BACK)
            place(puppet.linkage, puppet.pose, puppet.frames)
    _keep_near(puppet, scratch.coasting, scratch.coasting_frames, sharpest)


@compiled
def _keep_near(puppet: Puppet, pose: Pose, frames: Frames, furthest: float) -> None:
    """Takes the puppet towards a pose, which has those frames, until no point of it is beyond `furthest` from that."""
    for _ in range(SHORTENINGS):
        distance = furthest_apart(puppet.linkage, puppet.frames, frames)
        if distance <= furthest:
            return
        mix_poses(puppet.pose, pose, 1 - furthest / distance)
        place(puppet.linkage, puppet.pose, puppet.frames)


@compiled
def _coast(recovery: Recovery, pose: Pose) -> None:
    numbers = numbers_of(pose)
    for index in range(len(numbers)):
        numbers[index] = numbers_of(recovery.pose)[index] + numbers_of(recovery.step)[index]


@compiled
def _subtract(pose: Pose, other: Pose, difference: Pose) -> None:
    numbers = numbers_of(difference)
    for index in range(len(numbers)):
        numbers[index] = numbers_of(pose)[index] - numbers_of(other)[index]


@compiled
def _keep_time(recovery: Recovery, routine: Routine, is_behind: bool) -> None:
    """Moves the clip on, round its loop or past it, and at its end hands the body back."""
    is_ending = recovery.time >= routine.duration - tuning.LETS_GO_BEFORE_S
    if is_ending and is_behind and recovery.let_go == 0 and recovery.waited_s < tuning.LONGEST_WAIT_S:
        recovery.waited_s += 1 / TICK_RATE
    elif is_ending:
        recovery.let_go = min(recovery.let_go + 1 / TICK_RATE / tuning.LETTING_GO_S, 1.0)

    before, loop_s = recovery.time, routine.loop_end - routine.loop_start
    time = before + recovery.pace * lerp(tuning.SETTING_OFF, 1.0, _gathered(recovery)) / TICK_RATE
    if before <= routine.loop_start < time and recovery.loops == 0:
        time += loop_s
    elif before < routine.loop_end <= time and recovery.loops > 1:
        time, recovery.loops = time - loop_s, recovery.loops - 1
    recovery.time = min(time, routine.duration)
