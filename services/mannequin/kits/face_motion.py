"""How a face in three dimensions talks, blinks and shows its mood, with whichever of the face's bones it has."""

from typing import NamedTuple

import numpy as np

from stickstage.formats.figure import expressions
from stickstage.formats.figure.expressions import Expression
from stickstage.formats.speech.lips import Lips
from stickstage.formats.speech.speaking import speaking_faces
from stickstage.kinematics.blinking import blink
from stickstage.kinematics.geometry import space
from stickstage.protocol import columns as c
from stickstage.protocol.codec import Floats, Ints
from stickstage.protocol.tables import CAST, REEL, SPEECH
from stickstage.protocol.world import World
from stickstage.services.mannequin.meshes.skinning import JAW_OPENING

FACE_BONES = ("jaw", "eyes", "left_brow", "right_brow", "left_lip", "right_lip")
SHUT_EYES = 0.14  # of their height
WIDE_EYES = 0.25  # more of it, for each eye radius of white that a flat face shows

# For each eye radius that a flat face moves by. All but the first are in half the distance between that pair of bones.
JAW_PER_GAPE = 0.3
BROW_TRAVEL, BROW_FLASH = 0.22, 0.14
SMILE_TRAVEL, FROWN_TRAVEL, STRETCH_TRAVEL = 0.6, 0.95, 0.4
SPOKEN_STRETCH = 2.6  # eye radii, for each share of its width that a viseme adds
POUT = 0.7  # lips that draw in come forward by this share of it, or they would sink into the face
BROW_TURN = 0.7  # of a flat brow's slant


class FacePose(NamedTuple):
    """Lengths are in half the distance between a pair of bones. A `skew` raises the left one and lowers the right."""

    jaw: float = 0.0  # from 0 to 1
    shut: float = 0.0  # 1 for eyes that are shut, and below 0 for wide ones
    brow_lift: float = 0.0
    brow_skew: float = 0.0
    brow_slant: float = 0.0  # radians by which the inner ends are raised
    smile: float = 0.0  # how far the lips' corners are raised
    smile_skew: float = 0.0
    stretch: float = 0.0  # and drawn apart


def face_motion(pose: FacePose, brows_apart: float = 0.0, lips_apart: float = 0.0) -> Floats:
    """A 4 by 4 matrix for each of FACE_BONES: its turn about itself and its shift, in the model's axes and units."""
    motions = [
        space.affine(space.about_x(pose.jaw * JAW_OPENING), np.zeros(3)),
        np.diag((1, 1 - pose.shut * (1 - SHUT_EYES), 1, 1)),
    ]
    for side in (1, -1):
        lift = np.array((0, pose.brow_lift + side * pose.brow_skew, 0))
        motions.append(space.affine(space.about_z(-side * pose.brow_slant), lift * brows_apart / 2))
    for side in (1, -1):
        shift = np.array((side * pose.stretch, pose.smile + side * pose.smile_skew, POUT * max(-pose.stretch, 0)))
        motions.append(space.affine(space.IDENTITY, shift * lips_apart / 2))
    return np.array(motions)


def face_poses(world: World, rows: Ints) -> dict[int, FacePose]:
    """What the face of the actor in each of those rows is doing."""
    felt = expressions.felt(world[c.MOOD][rows], world[c.MOOD_BEFORE][rows], world[c.MOOD_STRENGTH][rows], world.tick)
    eyes_shut, brows, smile = world[c.EXPRESSION][rows].T
    felt = expressions.acted(felt, brows, smile)
    is_down = world[c.STATE][rows] == c.State.RAGDOLL
    felt[is_down] = expressions.named("neutral")
    look, plain = Expression(*felt.T), Expression(*expressions.named("neutral"))
    lines = {world.rows[name]: line for name, line in world.records(SPEECH).items() if name in world.rows}
    shapes, flash = speaking_faces(lines, rows, world.tick, world[c.SEED], world[c.FACE][:, 1])
    lips = Lips(*shapes.T)

    blinking = blink(world.tick / c.TICK_RATE, world[c.SEED][rows], world.record(REEL).loop_ticks / c.TICK_RATE)
    is_dead = np.array([world.records(CAST)[world.names[row]].dead for row in rows], bool)
    openness = (look.eye_top - look.eye_bottom) / 2 * (1 + WIDE_EYES * look.eye_white)
    widening = (look.mouth_width - plain.mouth_width) * (1 - lips.rounding)
    gape = (look.mouth_top - look.mouth_bottom) * np.maximum(1 - look.lower_teeth, 0)  # clenched teeth keep it shut
    smile = -(look.mouth_top + look.mouth_bottom) / 2
    poses = np.column_stack([
        JAW_PER_GAPE * gape * (1 - lips.speaking) + lips.opening,
        1 - openness * (1 - np.clip(eyes_shut, blinking, 1)) * ~(is_down | is_dead),
        BROW_TRAVEL * (look.brow_height - plain.brow_height) + BROW_FLASH * flash,
        BROW_TRAVEL * look.brow_skew,
        BROW_TURN * look.brow_slant,
        np.where(smile > 0, SMILE_TRAVEL, FROWN_TRAVEL) * smile * (1 - lips.rounding),
        SMILE_TRAVEL * look.mouth_slant,
        STRETCH_TRAVEL * (widening + SPOKEN_STRETCH * (lips.width - 1)),
    ])  # fmt: skip
    return {row: FacePose(*pose) for row, pose in zip(rows.tolist(), poses.tolist(), strict=True)}
