"""Clears the side views of ragdolls: the one that physics takes over, and those that it then gives.

Physics lets a hand or a foot sink a little into what it hits, and the rig shows a side view just as it is.
"""

from stickstage.kinematics.compiling.jit import compiled, kernel
from stickstage.kinematics.compiling.records import Many, Record
from stickstage.kinematics.solver.build import Build, Offset
from stickstage.kinematics.solver.ground import Ground, at_depth
from stickstage.kinematics.solver.scalars import clamp
from stickstage.kinematics.solver.side_view import FEET, SHINS, Shown, SideView, flatten
from stickstage.services.ragdoll.poses.clearing import clear_terrain
from stickstage.services.ragdoll.poses.linkage import Frames, Linkage, Pose, Puppet, place, show, take_turns


class Tidied(Record):
    """A side view, the same as a Pose, and room to work in."""

    side_view: SideView
    pose: Pose
    frames: Frames


@kernel
def tidy_all(
    builds: Many[Build],
    linkages: Many[Linkage],
    shown: Many[Shown],
    ground: Ground,
    tidied: Many[Tidied],
    from_shown: bool,
) -> None:
    """Takes each side view out of the terrain. With `from_shown`, it is first made from the pose last shown."""
    for row in range(len(tidied)):
        own, latest = tidied[row], shown[row].latest
        if from_shown:
            flatten(builds[row], latest, own.side_view)
        way, hip, pose = own.side_view.way, own.side_view.hip, own.pose
        puppet = Puppet(linkages[row], builds[row], pose, own.frames, at_depth(ground, -latest.hip.z), way)
        pose.hip = Offset(way * hip.x, hip.y)
        take_turns(puppet.linkage, own.side_view.turns, pose)
        for side in range(2):
            _bring_into_range(puppet, SHINS[side])
            _bring_into_range(puppet, FEET[side])
        place(puppet.linkage, pose, puppet.frames)
        clear_terrain(puppet, False)
        show(puppet, own.side_view)


@compiled
def _bring_into_range(puppet: Puppet, segment: int) -> None:
    """The rig shows no knee or ankle beyond its range."""
    link = puppet.linkage.links[segment]
    puppet.pose.bends[segment] = clamp(puppet.pose.bends[segment], link.least, link.most)
