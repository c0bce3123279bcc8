"""States the wings: folded along the body, held out in a glide, or beating with each bone behind the last."""

import math

from stickstage.kinematics.compiling.jit import compiled
from stickstage.kinematics.creature.physique import Bone, Part
from stickstage.kinematics.creature.pose import Pose
from stickstage.kinematics.solver.rotations import about_x, about_y, about_z
from stickstage.kinematics.solver.scalars import clamp, lerp, smoothstep
from stickstage.services.locomotion.creatures.state import Creature

FOLDED_BACK, FOLDED_FORWARD = math.radians(86), math.radians(-68)  # the sweep of its bones, by turns
FOLDED_DOWN = math.radians(80)
STEEPEST_BODY = math.radians(50)
STROKE, OUTER_STROKE = math.radians(54), math.radians(30)  # to either side. The second is shared by the outer bones.
DIHEDRAL, FLARED_DIHEDRAL = math.radians(14), math.radians(26)
GLIDING = math.radians(20)  # added to that, so that a side view shows a glide
GULL = math.radians(-14)  # of the outer bones, in a glide
LAG = 0.16  # cycles, from one bone to the next
TUCKS = 0.3  # how far it folds on the upstroke
ROWS = math.radians(14)  # it goes forward on the downstroke


@compiled
def flying_pitch(creature: Creature) -> float:
    """How far the trunk tips forward to lie level."""
    return clamp(creature.physique.incline, 0.0, STEEPEST_BODY)


@compiled
def state(creature: Creature, pose: Pose) -> None:
    physique, wings = creature.physique, creature.motor.wings
    spread, beat = smoothstep(wings.spread), math.tau * wings.beat
    upstroke = max(-math.sin(beat - LAG * math.pi), 0.0) ** 2
    for row in range(1, physique.joint_count if physique.has_wings else 0):
        bone = physique.bones[row]
        if bone.part != Part.WING:
            continue
        side, stroke = bone.side or 1.0, wings.effort * math.cos(beat - math.tau * LAG * bone.link)
        sweep = _folded_sweep(bone) * lerp(1.0, TUCKS * upstroke * wings.effort, spread)
        if bone.link:
            sweep -= _folded_sweep(physique.bones[bone.parent]) * lerp(1.0, TUCKS * upstroke * wings.effort, spread)
            rise = spread * (OUTER_STROKE * stroke + GULL * (1 - wings.effort)) / (bone.links - 1)
            pose.turns[row] = about_z(side * rise) * about_y(side * sweep)
        else:
            held = lerp(DIHEDRAL, FLARED_DIHEDRAL, wings.flare) + GLIDING * (1 - wings.effort)
            rise = lerp(-FOLDED_DOWN, held + STROKE * stroke, spread)
            sweep += spread * ROWS * stroke
            pose.turns[row] = about_x(-flying_pitch(creature)) * about_z(side * rise) * about_y(side * sweep)


@compiled
def _folded_sweep(bone: Bone) -> float:
    """How far back from rest a bone is swept when the wing is folded, as a Z whose tip points back."""
    is_forearm = bone.link % 2 == 1 and bone.next != 0
    return (FOLDED_FORWARD if is_forearm else FOLDED_BACK) - math.atan2(-bone.offset.z, abs(bone.offset.x))
