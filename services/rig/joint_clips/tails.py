"""Sweeps a hanging tail out behind as a clip brings it down to the ground, so that it trails and does not stub."""

import math

from stickstage.kinematics.compiling.jit import compiled
from stickstage.kinematics.creature.physique import Part
from stickstage.kinematics.creature.solver import place_joints
from stickstage.kinematics.solver.rotations import about_x
from stickstage.kinematics.solver.scalars import TINY, clamp, smoothstep
from stickstage.kinematics.solver.vectors import length
from stickstage.services.rig.joint_clips.records import Player
from stickstage.services.rig.joint_clips.trunk import rest_height, rise_of_ground

FEELS_FROM = 0.25  # of the tail's span above the ground, where it starts to give
SWEPT_BY = 0.9  # of that span, further down
FURTHEST_SWEEP = math.radians(115)  # at its tip


@compiled
def trail_tails(player: Player) -> None:
    """The body is in place before and after."""
    body, root = player.body, player.cue.root
    bones, at = body.physique.bones, body.positions
    for tip in range(1, body.physique.joint_count):
        if bones[tip].part != Part.TAIL or bones[tip].next:
            continue
        base = tip
        for _ in range(bones[tip].links):
            base = bones[base].parent
        span, ground = length(at[tip] - at[base]) + TINY, root.y + rise_of_ground(player, root.x, at[base].x, 0.0, 0.0)
        hangs = clamp((at[base].y - at[tip].y) / span, 0.0, 1.0)
        gives_from = min(FEELS_FROM * span, rest_height(player, tip) / 2)
        sweep = FURTHEST_SWEEP * hangs**2 * smoothstep((ground + gives_from - at[tip].y) / (SWEPT_BY * span))
        if sweep > 0:
            row = tip
            while row != base:
                player.pose.turns[row] = player.pose.turns[row] * about_x(sweep / bones[tip].links)
                row = bones[row].parent
            place_joints(body, player.pose)
