"""The creatures' share of the rig's tick: the gait's poses, each further step over them, and then their bodies."""

from collections.abc import Callable
from dataclasses import dataclass, field

from stickstage.kinematics.compiling.records import Many, blanks, rows
from stickstage.kinematics.compiling.threads import share_rows
from stickstage.kinematics.creature.herd import Herd, Members, herd_of
from stickstage.kinematics.creature.pose import Paw, Poses, poses_in
from stickstage.kinematics.solver.ground import ground_of
from stickstage.kinematics.solver.rotations import Quat
from stickstage.kinematics.solver.vectors import Vec3
from stickstage.kinematics.terrain import terrain_of
from stickstage.protocol import columns as c
from stickstage.protocol.bus import Records
from stickstage.protocol.codec import Floats
from stickstage.protocol.records.creatures import PAWS, TRAILS, TRUNKS, TURNS, rolled, unrolled
from stickstage.protocol.world import World
from stickstage.services.rig.creatures.bodies import Bodies, report_all, solve_all
from stickstage.services.rig.creatures.clips import play_clips
from stickstage.services.rig.creatures.falls import show_falls
from stickstage.services.rig.creatures.inertia import Trail, Trails, hold_back_all
from stickstage.services.rig.posing.records import Solved


@dataclass
class Posing:
    """What each step is given. It changes `poses` in place, and adds to `records` what it must remember.

    `bodies` are only room to work in, until they are solved.
    """

    world: World
    herd: Herd
    poses: Poses
    bodies: Bodies
    records: Records = field(default_factory=dict)


def _play_clips(posing: Posing) -> None:
    play_clips(posing.world, posing.poses, posing.bodies, posing.records)


def _show_falls(posing: Posing) -> None:
    show_falls(posing.world, posing.poses, posing.bodies)


def _solve(posing: Posing) -> None:
    poses, bodies, ground = posing.poses, posing.bodies, ground_of(terrain_of(posing.world))
    share_rows(lambda some: solve_all(some.members, poses, bodies, ground), Members(posing.herd.members))


def _give_mass(posing: Posing) -> None:
    world, herd = posing.world, posing.herd
    if not world.seconds:
        return
    trails = unrolled(world, TRAILS, Trail.width * herd.most_joints)
    posing.records |= rolled(world, TRAILS, trails)
    states, ground = rows(world[c.STATE][:, None].copy(), float), ground_of(terrain_of(world))

    def hold_back(some: Members) -> None:
        own = Trails(rows(trails, Many[Trail]), states, blanks(Vec3, herd.most_joints))
        hold_back_all(some.members, posing.poses, posing.bodies, own, ground)

    share_rows(hold_back, Members(herd.members))


STEPS: tuple[Callable[[Posing], None], ...] = (_play_clips, _show_falls, _solve, _give_mass)
"""Those before `_solve` change the poses, and any after it the bodies."""


def pose_creatures(world: World, body: Floats, rotations: Floats, solved: Floats) -> Records:
    """Fills in the creatures' rows of this tick's BODY, ROTATIONS and Solved. Returns the records that change."""
    herd = herd_of(world)
    turns = unrolled(world, TURNS, len(Quat._fields) * herd.most_joints)
    paws = unrolled(world, PAWS, Paw.width * herd.most_legs)
    poses = poses_in(world[TRUNKS].copy(), herd.slots, turns, paws)
    bodies = Bodies(herd.physiques, rows(body, Many[Vec3]), rows(rotations, Many[Quat]), rows(solved, Solved))
    posing = Posing(world, herd, poses, bodies)
    for step in STEPS:
        step(posing)
    report_all(herd.members, poses, bodies)
    return posing.records
