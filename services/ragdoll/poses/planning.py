"""Chooses how a fallen actor gets up: by which clip, from which of its keys, and where it will stand."""

import math

from stickstage.kinematics.compiling.jit import compiled
from stickstage.kinematics.compiling.records import Many
from stickstage.kinematics.solver.build import Build
from stickstage.kinematics.solver.controls import Controls
from stickstage.kinematics.solver.rotations import about_y, rotate
from stickstage.kinematics.solver.scalars import wrap
from stickstage.kinematics.solver.side_view import BELLY, PELVIS, SHINS, THIGHS, limb_turns
from stickstage.kinematics.solver.solve import upright, wrist_offset
from stickstage.kinematics.solver.vectors import UP
from stickstage.services.ragdoll.poses import tuning
from stickstage.services.ragdoll.poses.clearing import Obstacle
from stickstage.services.ragdoll.poses.linkage import Puppet
from stickstage.services.ragdoll.poses.patch import Patch, ground_at, place_to_stand, support_of, survey
from stickstage.services.ragdoll.poses.records import Key, Recovery, Routine


@compiled
def plan(
    puppet: Puppet,
    recovery: Recovery,
    routines: Many[Routine],
    standing: Controls,
    obstacles: Many[Obstacle],
    patch: Patch,
) -> None:
    """Fills in the plan of a `recovery`, whose puppet is in the fallen pose. `patch` is room to work in."""
    recovery.support = support_of(puppet)
    survey(puppet, recovery.support, patch)
    recovery.routine, start = _nearest_key(puppet, patch, routines)
    routine, leg = routines[recovery.routine], puppet.build.leg
    key, last = routine.keys[start], routine.keys[routine.key_count - 1]
    recovery.time = key.time
    recovery.origin = puppet.pose.hip.x + recovery.drift.hip.x * tuning.DRIFT_S - key.hip.x * leg
    reaches = _reaches(puppet.build, standing, puppet.way)
    recovery.stands_at = place_to_stand(puppet, patch, recovery.origin + last.hip.x * leg, reaches, obstacles)
    # However often it has rolled, it has no whole turn to undo.
    recovery.fallen.bends[PELVIS] = wrap(recovery.fallen.bends[PELVIS], key.lean)
    recovery.pose = recovery.fallen


@compiled
def _nearest_key(puppet: Puppet, patch: Patch, routines: Many[Routine]) -> tuple[int, int]:
    """The routine, and the key of it, that is most like the puppet's pose."""
    best, least = (0, 0), math.inf
    for which in range(len(routines)):
        routine = routines[which]
        for index in range(routine.key_count):
            key = routine.keys[index]
            if (
                key.time <= tuning.LATEST_START * routine.duration
                and not routine.loop_start < key.time <= routine.loop_end
            ):
                mismatch = _mismatch(puppet, patch, key)
                if mismatch < least:
                    best, least = (which, index), mismatch
    return best


@compiled
def _mismatch(puppet: Puppet, patch: Patch, key: Key) -> float:
    build, hip, frames = puppet.build, puppet.pose.hip, puppet.frames.segments
    ground = ground_at(puppet, patch, hip.x)
    raised = (hip.y - ground.y - build.torso_radius) / build.leg
    lean = frames[BELLY].turn + math.atan(ground.slope) * math.sin(key.lean) ** 2
    cost = tuning.HIP_MISMATCH * (raised - key.hip.y) ** 2 + tuning.TRUNK_MISMATCH * wrap(lean - key.lean, 0.0) ** 2
    cost += tuning.FLOATING_MISMATCH * max(key.hip.y - raised - tuning.FLOATS_FROM, 0.0)
    for side in range(2):
        ahead, up = key.feet[side].place.x - key.hip.x, key.feet[side].place.y - key.hip.y
        span, folds = math.hypot(ahead, up) * build.leg, -build.knee_flags[side]
        thigh, shin = limb_turns(math.atan2(ahead, -up), span, build.thigh, build.leg, folds)
        cost += tuning.LEG_MISMATCH * wrap(frames[THIGHS[side]].turn - thigh, 0.0) ** 2
        cost += tuning.LEG_MISMATCH * wrap(frames[SHINS[side]].turn - shin, 0.0) ** 2
    return cost


@compiled
def _reaches(build: Build, standing: Controls, way: float) -> tuple[float, float]:
    """How far behind its hip and ahead of it the head and the hands of a pose may be."""
    heading = about_y(standing.yaw)
    neck = way * rotate(upright(heading, standing.lean, standing.tilt, 0.0), UP).x * build.torso
    head = neck + way * rotate(upright(heading, standing.head_lean, standing.head_tilt, 0.0), UP).x * build.head_centre
    behind, ahead = build.head_radius - head, build.head_radius + head
    for side in range(2):
        wrist, beyond = neck + way * wrist_offset(standing, side, build.arm).x, build.hand + build.half_shoulders
        behind, ahead = max(behind, beyond - wrist), max(ahead, beyond + wrist)
    return behind, ahead
