"""Shows each perched actor in the pose of its Perch: that is laid over the gait's controls, before any clip is."""

import math
from typing import NamedTuple

import numpy as np

from stickstage.kinematics.compiling.jit import compiled, kernel
from stickstage.kinematics.compiling.records import Many, Pair, Record, blanks, rows
from stickstage.kinematics.solver.build import BUILD, Build
from stickstage.kinematics.solver.controls import DRIVE, Controls, Drive
from stickstage.kinematics.solver.footing import hip_ceiling, hip_joint
from stickstage.kinematics.solver.perched import Back, perches_by_row
from stickstage.kinematics.solver.rigging import Body, Rigging
from stickstage.kinematics.solver.rotations import Quat
from stickstage.kinematics.solver.scalars import clamp, lerp, ramp, wrap
from stickstage.kinematics.solver.side_view import SHOWN, Shown
from stickstage.kinematics.solver.solve import aim_arm, solve_arm, solve_trunk
from stickstage.kinematics.solver.vectors import UP, Vec3, ahead_of, dot, length, mix, unit
from stickstage.protocol import columns as c
from stickstage.protocol.codec import Floats
from stickstage.protocol.columns import HandShape
from stickstage.protocol.records.creatures import creature_rows
from stickstage.protocol.records.mounts import seat_on
from stickstage.protocol.records.perches import PERCHES, Perch
from stickstage.protocol.world import World
from stickstage.services.rig.builds import Riggings
from stickstage.services.rig.gripping import PALM
from stickstage.services.rig.playing import PLAYED
from stickstage.services.rig.posing.blending import BLEND, Blend
from stickstage.services.rig.posing.records import Cue, Solved
from stickstage.services.rig.posing.trunk import HEAD_WITH_STOOP

EASY_REACH = 0.95  # of an arm and its palm: for anything further off, the torso leans
REACH_SOFTNESS = 0.04  # of an arm
MOST_LEAN_TO_REACH = 0.3  # radians in each pass
UNLOCKED_LEG, LEG_SOFTNESS = 0.98, 0.03  # of a leg: how far it reaches, and from how far short of that it slows
UNLOCKS_BY = 0.2  # the weight from which that holds in full
PASSES = 3
BOW = 0.6  # of an arm: how far forward a hand swings on its way to a place overhead
BOWS_FROM = 0.5  # of an arm below the shoulder
POSED_BELOW = 0.02  # of a leg: one whose hip is lowered further is posed, as under a clip
GRIPS_FROM = 0.8  # the weight at which a hand closes


class _Foot(Record):
    """A Tread, with the weight that it has in this tick. Likewise the next two."""

    ankle: Vec3
    yaw: float
    pitch: float
    knee: float
    weight: float
    detour: Vec3


class _Hand(Record):
    palm: Vec3
    swivel: float
    roll: float
    weight: float


class _Pose(Record):
    row: int
    rigging: int
    is_acting: bool  # a clip may be turning its trunk
    trunk: float
    hip: Vec3
    detour: Vec3
    yaw: float
    lean: float
    tilt: float
    curl: float
    twist: float
    head_lean: float
    head_tilt: float
    head_turn: float
    feet: Pair[_Foot]
    hands: Pair[_Hand]


class _Stage(NamedTuple):
    """The first three have a row for every actor. The last three are room to work in."""

    builds: Many[Build]
    drives: Many[Drive]
    shown: Many[Shown]
    riggings: Many[Rigging]
    positions: Many[Vec3]
    rotations: Many[Quat]
    trunks: Many[Controls]


def perched_drives(world: World, riggings: Riggings, cues: Floats, body: Floats, solved: Floats) -> Floats:
    """The DRIVE column with every perch laid over it. The `cues` of those who are off their feet are made to say so.

    `body` and `solved` have the creatures' rows already. A creature that is itself perched is left to its gait.
    """
    if not world.records(PERCHES):
        return world[DRIVE]
    creatures, bearers = set(creature_rows(world)), {world.rows.get(own.on) for own in world.records(PERCHES).values()}
    backs = {row: _back_of(world, riggings, row, body, solved) for row in creatures & bearers}
    perches = {row: own for row, own in perches_by_row(world, world[DRIVE], backs).items() if row not in creatures}
    if not perches:
        return world[DRIVE]
    drives, most = world[DRIVE].copy(), riggings.most_joints
    for row, perch in perches.items():
        stoop = perch.stoop * perch.weight_at(world.tick)
        Drive.field_in(drives, "controls", "lean")[row] += stoop
        Drive.field_in(drives, "controls", "head_lean")[row] += HEAD_WITH_STOOP * stoop
    poses = np.array([_numbers(world, row, int(riggings.of_actors[row]), perch) for row, perch in perches.items()])
    actors = rows(world[BUILD], Build), rows(drives, Drive), rows(world[SHOWN], Shown)
    room = blanks(Vec3, most), blanks(Quat, most), blanks(Controls)
    perch_all(rows(poses, _Pose), _Stage(*actors, riggings.all, *room))
    borne = [row for row, perch in perches.items() if perch.has_legs]
    Cue.field_in(cues, "is_footloose")[borne] = Cue.field_in(cues, "is_footed")[borne] = 0
    return drives


def report_perches(world: World, solved: Floats) -> None:
    """Once the bodies are solved: marks the perched as posed, and closes their hands on what they hold."""
    for name, perch in world.records(PERCHES).items():
        if (row := world.rows.get(name)) is None:
            continue
        if perch.has_legs or -perch.detour[1] > POSED_BELOW * Build.field_in(world[BUILD][row], "leg"):
            Solved.field_in(solved, "posed")[row] = True
        shapes = Solved.field_in(solved, "hand_shapes")[row]
        for side, grasp in enumerate(perch.hands):
            if shapes[side] == HandShape.RELAXED and grasp.weight * perch.weight_at(world.tick) > GRIPS_FROM:
                shapes[side] = HandShape.GRIP


def _back_of(world: World, riggings: Riggings, row: int, body: Floats, solved: Floats) -> Back:
    """It has the seat just where the creature's spine has it, however that is bent."""
    layout, yaw = riggings.layouts[riggings.of_actors[row]], float(Solved.field_in(solved, "yaw")[row])
    rest, now = (layout.rest[layout.spine] - layout.rest[0]) * world[c.HEIGHT][row], body[row, layout.spine]
    ahead = np.array([math.sin(yaw), 0.0, math.cos(yaw)])
    chord = now[-1] - now[0]
    pitch = math.atan2(chord[1], chord @ ahead) - math.atan2(rest[-1, 1], rest[-1, 2])
    seat = (seat_on(rest)[2] + 1j * seat_on(rest)[1]) * np.exp(1j * pitch)
    x, y, z = (seat_on(now) - ahead * seat.real - (0.0, seat.imag, 0.0)).tolist()
    return Back((x, y, z), yaw, pitch)


def _numbers(world: World, row: int, rigging: int, perch: Perch) -> list[float]:
    """Those of its _Pose."""
    weight = perch.weight_at(world.tick)
    is_acting = float(world[PLAYED][row, :, 0].any() or Blend.field_in(world[BLEND][row], "seconds") > 0)
    numbers = [row, rigging, is_acting, perch.trunk * weight, *perch.hip, *np.multiply(perch.detour, weight), perch.yaw]
    numbers += [perch.lean, perch.tilt, perch.curl, perch.twist, perch.head_lean, perch.head_tilt, perch.head_turn]
    for foot in perch.feet:
        numbers += [*foot.ankle, foot.yaw, foot.pitch, foot.knee, foot.weight * weight]
        numbers += list(np.multiply(foot.detour, weight))
    for hand in perch.hands:
        numbers += [*hand.palm, hand.swivel, hand.roll, hand.weight * weight]
    return numbers


@kernel
def perch_all(poses: Many[_Pose], stage: _Stage) -> None:
    for index in range(len(poses)):
        pose = poses[index]
        build, drive, trunk = stage.builds[pose.row], stage.drives[pose.row], stage.trunks[0]
        body = Body(stage.riggings[pose.rigging], build.height, stage.positions, stage.rotations, 0.0)
        drive.at_ease *= 1 - max(pose.trunk, pose.hands[0].weight, pose.hands[1].weight)
        _place_trunk(drive.controls, pose)
        _place_feet(build, drive.controls, pose)
        for _ in range(PASSES):
            solve_trunk(body, build, drive.controls)
            drive.controls.lean += _lean_to_reach(body, build, drive.controls, pose)
        stage.trunks[0] = drive.controls
        if pose.is_acting:
            _turn_as_shown(trunk, stage.shown[pose.row].latest)
        solve_trunk(body, build, trunk)
        for side in range(2):
            if pose.hands[side].weight > 0:
                _place_hand(body, build, trunk, pose.hands[side], side)
                drive.controls.arms[side] = trunk.arms[side]


@compiled
def _place_trunk(controls: Controls, pose: _Pose) -> None:
    weight = pose.trunk
    controls.hip = mix(controls.hip, pose.hip, weight) + pose.detour
    controls.yaw = lerp(controls.yaw, wrap(pose.yaw, controls.yaw), weight)
    controls.lean += pose.lean * weight
    controls.tilt = lerp(controls.tilt, pose.tilt, weight)
    controls.curl += pose.curl * weight
    controls.side_curl *= 1 - weight
    controls.hip_turn *= 1 - weight
    controls.chest_turn += pose.twist * weight
    controls.head_lean += pose.head_lean * weight
    controls.head_tilt += pose.head_tilt * weight
    controls.head_turn += pose.head_turn * weight


@compiled
def _place_feet(build: Build, controls: Controls, pose: _Pose) -> None:
    """The hip waits for a foot that is still the gait's, so that it is not drawn off the ground.

    No leg is let go quite straight, since its knee would snap.
    """
    for side in range(2):
        foot, tread = controls.feet[side], pose.feet[side]
        foot.ankle = mix(foot.ankle, tread.ankle, tread.weight) + tread.detour
        foot.yaw = lerp(foot.yaw, wrap(tread.yaw, foot.yaw), tread.weight)
        foot.pitch, foot.knee = lerp(foot.pitch, tread.pitch, tread.weight), lerp(foot.knee, tread.knee, tread.weight)
    reach = lerp(1.0, UNLOCKED_LEG, min(pose.trunk / UNLOCKS_BY, 1.0)) * build.leg
    for side in range(2 if pose.trunk > 0 else 0):
        joint = hip_joint(build, controls.hip, controls.yaw, side)
        too_high = joint.y - hip_ceiling(joint, controls.feet[side].ankle, reach)
        controls.hip -= UP * (clamp(too_high, 0.0, build.leg / 4) * (1 - pose.feet[side].weight))
    for side in range(2):
        foot, taken = controls.feet[side], min(pose.feet[side].weight / UNLOCKS_BY, 1.0)
        to_hip = hip_joint(build, controls.hip, controls.yaw, side) - foot.ankle
        too_far = ramp(length(to_hip) - UNLOCKED_LEG * build.leg, LEG_SOFTNESS * build.leg)
        foot.ankle += unit(to_hip, UP) * (too_far * taken)


@compiled
def _lean_to_reach(body: Body, build: Build, controls: Controls, pose: _Pose) -> float:
    """How much further the solved torso must lean, for the hand that is shorter of its place to get there."""
    leaning = ahead_of(controls.yaw) * math.cos(controls.lean) - UP * math.sin(controls.lean)
    more = 0.0
    for side in range(2):
        offset = pose.hands[side].palm - body.positions[body.rigging.arms[side].shoulder]
        short = ramp(length(offset) - EASY_REACH * (build.arm + PALM * build.hand), REACH_SOFTNESS * build.arm)
        own = clamp(short / build.torso, 0.0, MOST_LEAN_TO_REACH) * dot(unit(offset, UP), leaning)
        more = max(more, own * pose.hands[side].weight ** 2)
    return more


@compiled
def _turn_as_shown(trunk: Controls, shown: Controls) -> None:
    """Takes the leans and turns of the last tick, which have those of the clips in them."""
    trunk.lean, trunk.tilt, trunk.curl, trunk.side_curl = shown.lean, shown.tilt, shown.curl, shown.side_curl
    trunk.hip_turn, trunk.chest_turn = shown.hip_turn, shown.chest_turn


@compiled
def _place_hand(body: Body, build: Build, controls: Controls, hand: _Hand, side: int) -> None:
    """Once the trunk is solved."""
    arm, joints, at = controls.arms[side], body.rigging.arms[side], body.positions
    solve_arm(body, controls, side, build.elbow_flags[side])
    palm = mix(mix(at[joints.wrist], at[joints.hand], PALM), hand.palm, hand.weight)
    # The straight way to a high place would pass the shoulder, and flip the elbow.
    highness = clamp((hand.palm.y - at[joints.shoulder].y) / build.arm + BOWS_FROM, 0.0, 1.0)
    palm += ahead_of(controls.yaw) * (BOW * build.arm * highness * 4 * hand.weight * (1 - hand.weight))
    arm.swivel, arm.roll = lerp(arm.swivel, hand.swivel, hand.weight), lerp(arm.roll, hand.roll, hand.weight)
    arm.plane *= 1 - hand.weight
    arm.wrist *= 1 - hand.weight
    for _ in range(2 * PASSES):
        wrist = palm - (at[joints.hand] - at[joints.wrist]) * PALM
        aim_arm(controls, side, wrist - at[joints.shoulder], build.arm)
        solve_arm(body, controls, side, build.elbow_flags[side])
