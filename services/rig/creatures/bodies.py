"""The way in to the compiled code that solves the creatures' poses."""

from typing import NamedTuple

from stickstage.kinematics.compiling.jit import compiled, kernel
from stickstage.kinematics.compiling.records import Many
from stickstage.kinematics.creature.clearing import keep_clear
from stickstage.kinematics.creature.herd import Member
from stickstage.kinematics.creature.physique import Physique
from stickstage.kinematics.creature.pose import Body, Poses, Trunk, pose_at
from stickstage.kinematics.creature.solver import solve
from stickstage.kinematics.skeleton import Joint, Marker
from stickstage.kinematics.solver.build import Offset
from stickstage.kinematics.solver.ground import Ground, at_depth
from stickstage.kinematics.solver.rotations import Quat
from stickstage.kinematics.solver.scalars import wrap
from stickstage.kinematics.solver.vectors import Vec3
from stickstage.services.rig.posing.records import Solved

_MARKED = (Joint.HIP, Joint.HEAD, Joint.LEFT_WRIST, Joint.RIGHT_WRIST, Joint.LEFT_ANKLE, Joint.RIGHT_ANKLE)
_JOINT_OF_MARKER = tuple(int(_MARKED[marker]) for marker in Marker)


class Bodies(NamedTuple):
    """The physiques by kind, and a row of each of the others for every actor."""

    physiques: Many[Physique]
    positions: Many[Many[Vec3]]
    rotations: Many[Many[Quat]]
    solved: Many[Solved]


@compiled
def body_of(bodies: Bodies, member: Member) -> Body:
    row = member.row
    return Body(bodies.physiques[member.kind], member.height, bodies.positions[row], bodies.rotations[row])


@kernel
def solve_all(members: Many[Member], poses: Poses, bodies: Bodies, ground: Ground) -> None:
    for index in range(len(members)):
        member = members[index]
        body, pose = body_of(bodies, member), pose_at(poses, member.row)
        solve(body, pose)
        keep_clear(body, pose, at_depth(ground, -pose.trunk.hip.z))


@kernel
def report_all(members: Many[Member], poses: Poses, bodies: Bodies) -> None:
    """Fills in what follows from each solved body."""
    for index in range(len(members)):
        member = members[index]
        _report(body_of(bodies, member), poses.trunks[member.row], bodies.solved[member.row])


@compiled
def _report(body: Body, trunk: Trunk, solved: Solved) -> None:
    solved.yaw, solved.posed = -wrap(-trunk.yaw, 0.0), trunk.is_posed
    for index in range(len(solved.joints)):
        joint = body.positions[body.physique.side_view[index]]
        solved.joints[index] = Offset(joint.x, joint.y)
    for index in range(len(solved.markers)):
        solved.markers[index] = solved.joints[_JOINT_OF_MARKER[index]]
