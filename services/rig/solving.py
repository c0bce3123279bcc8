"""One tick of the rig: gathers every actor's drivers, has them solved, and states the result as columns."""

from functools import lru_cache

import numpy as np

from stickstage.kinematics.compiling.records import Many, blanks, rows
from stickstage.kinematics.compiling.threads import share_rows
from stickstage.kinematics.solver.build import BUILD, Build
from stickstage.kinematics.solver.controls import DRIVE, Controls, Drive
from stickstage.kinematics.solver.ground import ground_of
from stickstage.kinematics.solver.rotations import Quat
from stickstage.kinematics.solver.side_view import FOOTED, PHYSICS, SHOWN, Physics, Shown
from stickstage.kinematics.solver.vectors import Vec3
from stickstage.kinematics.terrain import terrain_of
from stickstage.protocol import columns as c
from stickstage.protocol.bus import Records
from stickstage.protocol.codec import Floats
from stickstage.protocol.columns import Column, Motion, State
from stickstage.protocol.records.creatures import TRUNKS, creature_rows
from stickstage.protocol.world import World
from stickstage.services.rig import perching, playing
from stickstage.services.rig.builds import Riggings
from stickstage.services.rig.joint_clips.fades import FADES
from stickstage.services.rig.posing.actors import pose_all
from stickstage.services.rig.posing.blending import BLEND, Blend
from stickstage.services.rig.posing.inertia import INERTIA, Inertia
from stickstage.services.rig.posing.keys import Performances
from stickstage.services.rig.posing.records import Actors, Cue, InUse, Scratch, Solved, Stage

READS = (c.STATE, c.ROOT, DRIVE, PHYSICS, TRUNKS, *playing.READS)
IN_USE = InUse.column("in_use")
_MOSTLY_IDLE = (FOOTED, BLEND, INERTIA)  # in the order of its fields
MEMORY = (SHOWN, IN_USE, *_MOSTLY_IDLE, *playing.WRITES)  # what is carried from one tick to the next
_POSE = (c.BODY, c.ROTATIONS, c.YAW, c.JOINTS, c.JOINT_VELOCITY, c.MARKERS, c.POSED, c.FACE, c.HAND_SHAPES)
WRITES = (*MEMORY, *_POSE, c.EXPRESSION)


def solve_bodies(world: World, riggings: Riggings, records: Records) -> dict[Column, Floats]:
    """Adds to `records` those that this tick changes."""
    count, cues = len(world), _cues(world, riggings)
    shown, solved = world[SHOWN].copy(), np.zeros((count, Solved.width))
    body, rotations = np.zeros((count, riggings.most_joints, 3)), np.zeros((count, riggings.most_joints, 4))
    if own := creature_rows(world):
        from stickstage.services.rig.creature_posing import pose_creatures  # people need not load it

        Cue.field_in(cues, "is_creature")[own] = 1
        records |= pose_creatures(world, body, rotations, solved)
    drives = perching.perched_drives(world, riggings, cues, body, solved)
    performances, columns, turns_joints = playing.sample(world, cues)
    memory = _memory_to_work_in(world)
    actors = Actors(
        builds=rows(world[BUILD], Build),
        drives=rows(drives, Drive),
        physics=rows(world[PHYSICS], Physics),
        cues=rows(cues, Cue),
        blends=rows(memory[BLEND], Blend),
        inertias=rows(memory[INERTIA], Inertia),
        shown=rows(shown, Shown),
        footed=rows(memory[FOOTED], Controls),
        positions=rows(body, Many[Vec3]),
        rotations=rows(rotations, Many[Quat]),
        solved=rows(solved, Solved),
    )
    ground, seconds = ground_of(terrain_of(world)), float(world.seconds)
    clips = rows(performances, Performances)
    share_rows(lambda some: pose_all(some, Stage(riggings.all, clips, blanks(Scratch), ground, seconds)), actors)
    perching.report_perches(world, solved)
    if turns_joints or world.records(FADES):
        from stickstage.services.rig.joint_clips.people import turn_named_joints  # few scenes need it

        turn_named_joints(world, body, rotations, solved, records)

    columns |= _memory_to_keep(world, memory, Solved.field_in(solved, "in_use").copy())
    if Solved.field_in(solved, "expression").any() or world.has_any(c.EXPRESSION):
        columns[c.EXPRESSION] = Solved.field_in(solved, "expression")
    joints, yaw = Solved.field_in(solved, "joints").reshape(-1, *c.JOINTS.shape), Solved.field_in(solved, "yaw")
    return columns | {
        SHOWN: shown,
        c.BODY: body,
        c.ROTATIONS: rotations,
        c.YAW: yaw,
        c.JOINTS: joints,
        c.JOINT_VELOCITY: (joints - world[c.JOINTS]) / seconds if seconds else np.zeros_like(joints),
        c.MARKERS: Solved.field_in(solved, "markers").reshape(-1, *c.MARKERS.shape),
        c.POSED: Solved.field_in(solved, "posed"),
        c.FACE: np.column_stack([Solved.field_in(solved, "face_tip"), Solved.field_in(solved, "mouth")]),
        c.HAND_SHAPES: Solved.field_in(solved, "hand_shapes"),
    }


def _memory_to_work_in(world: World) -> dict[Column, Floats]:
    """A copy of each column that is mostly idle. One that nobody uses is all zeros, so spare zeros stand in for it."""
    used = _used_by_anyone(world[IN_USE])
    return {column: world[column].copy() if used[column] else _spare_zeros(column, len(world)) for column in used}


def _memory_to_keep(world: World, memory: dict[Column, Floats], in_use: Floats) -> dict[Column, Floats]:
    """Those columns that anyone uses, or did until this tick, and IN_USE if it has changed."""
    before, now = _used_by_anyone(world[IN_USE]), _used_by_anyone(in_use)
    if any(now[column] and not before[column] for column in memory):
        _spare_zeros.cache_clear()  # they have been written in, and are the column from now on
    kept = {column: values for column, values in memory.items() if now[column] or before[column]}
    return kept | world.changed({IN_USE: in_use})


def _used_by_anyone(in_use: Floats) -> dict[Column, bool]:
    return {column: bool(np.count_nonzero(own)) for column, own in zip(_MOSTLY_IDLE, in_use.T, strict=True)}


@lru_cache(maxsize=len(_MOSTLY_IDLE))
def _spare_zeros(column: Column, count: int) -> Floats:
    """The same array from tick to tick, which saves a crowd the making of one."""
    return np.zeros((count, *column.shape))


def _cues(world: World, riggings: Riggings) -> Floats:
    cues, is_upright = np.zeros((len(world), Cue.width)), world[c.MOTION] <= float(Motion.TURNING)
    is_animated = world[c.STATE] == float(State.ANIMATED)
    Cue.field_in(cues, "rigging")[:] = riggings.of_actors
    Cue.field_in(cues, "root")[:] = world[c.ROOT]
    Cue.field_in(cues, "motion")[:] = world[c.MOTION]
    Cue.field_in(cues, "is_footloose")[:] = is_upright
    Cue.field_in(cues, "is_footed")[:] = is_animated & (is_upright | (world.seconds == 0))
    Cue.field_in(cues, "is_limp")[:] = world[c.STATE] == float(State.RAGDOLL)
    return cues
