"""Where the performer's hands and elbows are, how the wrists bend, and what shapes the hands make."""

import math

import numpy as np

from stickstage.formats.motion.capture.fitting.angles import OUTWARD, spells, within
from stickstage.formats.motion.capture.fitting.channels import Channel, Field, angle_channel, as_written
from stickstage.formats.motion.capture.performer import Performer, blurred
from stickstage.kinematics.geometry import space
from stickstage.kinematics.geometry.space import X, Y, Z, norm, unit
from stickstage.protocol.codec import Floats
from stickstage.protocol.columns import HandShape

UPPER_ARM = 0.52  # of an arm
CLEAR_BEND = 0.07  # in arms: an elbow this far from the line of its arm shows which way it points
ELBOW_MEMORY_S = 0.15  # a straight arm's elbow points as it does about this long before and after
ROLL_RANGE = (math.radians(-150), math.radians(110))
MOST_FLEX, MOST_WAG = math.radians(70), math.radians(35)
WRIST_WEIGHT, ROLL_WEIGHT = 0.25, 0.15  # how much an error shows, where one in the direction of the arm has 1
WIDE_SWING = 0.5  # in arms: a hand that goes so far has its farthest point kept

# The sum of a finger's bends, in radians.
STRAIGHT_FINGER, HALF_CLOSED_FINGER, CLOSED_FINGER = 0.7, 2.0, 3.0
SHORTEST_SHAPE_S = 0.1


def fit_arm(performer: Performer, torso: Floats, side: str) -> list[Channel]:
    """`torso` has the axes that the hand is placed in. All here is as for a left arm."""
    mirror, name = np.array([OUTWARD[side], 1, 1]), f"{side}_hand"

    def direction(start: str, end: str) -> Floats:
        return unit(within(torso, performer.bone(side, start, end)) * mirror, -Y)

    elbow = UPPER_ARM * direction("shoulder", "elbow")
    wrist = elbow + (1 - UPPER_ARM) * direction("elbow", "wrist")
    elbow_way = _elbow_way(space.rejected(elbow, unit(wrist, -Y)), unit(wrist, -Y), performer.frame_s)
    line, fold = space.frame(-wrist, -elbow_way), 2 * np.arccos(np.minimum(norm(wrist), 1))
    curve = np.column_stack([_quaternions(line), fold])
    exact = _joints(curve)

    def errors(values: Floats) -> Floats:
        worst: Floats = norm(_joints(values) - exact).max(axis=0)
        return worst

    reach = norm(wrist - wrist[0])
    extremes = (int(reach.argmax()),) if reach.max() > WIDE_SWING else ()
    fields: dict[Field, Floats] = {(name, "at"): as_written(wrist), (name, "elbow"): as_written(elbow_way)}
    forearm = line @ space.about(X, -fold / 2)
    thumb = performer.axes.get(name)
    thumb = forearm[..., 2] if thumb is None else within(torso, thumb[..., 2]) * mirror
    hand = forearm.swapaxes(1, 2) @ space.frame(-direction("wrist", "hand"), thumb)
    return [Channel(fields, curve, errors, extremes=extremes), *_wrist(name, hand)]


def hand_shapes(performer: Performer, side: str) -> dict[int, HandShape]:
    """A hand's shapes by the frames from which they hold. There are none unless its fingers were captured."""
    index, middle = (performer.curls.get(f"{side}_{finger}") for finger in ("index", "middle"))
    if index is None or middle is None or max(index.max(), middle.max()) < STRAIGHT_FINGER:
        return {}
    tests = {
        HandShape.FIST: np.minimum(index, middle) > CLOSED_FINGER,
        HandShape.POINT: (index < HALF_CLOSED_FINGER) & (middle > CLOSED_FINGER),
        HandShape.GRIP: middle > HALF_CLOSED_FINGER,
        HandShape.FLAT: np.maximum(index, middle) < STRAIGHT_FINGER,
    }
    shapes = np.select(list(tests.values()), list(tests), HandShape.RELAXED)
    shortest, held = min(SHORTEST_SHAPE_S / performer.frame_s, len(shapes)), dict[int, HandShape]()
    for spell in sorted((spell for shape in HandShape for spell in spells(shapes == shape)), key=lambda own: own.start):
        shape = HandShape(shapes[spell.start])
        if spell.stop - spell.start >= shortest and (not held or shape != held[max(held)]):
            held[spell.start if held else 0] = shape
    return held


def _elbow_way(bulge: Floats, line: Floats, frame_s: float) -> Floats:
    """The way that the elbow points from the line of its arm, which a straight one takes from the frames around."""
    usual = unit(blurred(bulge, ELBOW_MEMORY_S / frame_s) - Z * CLEAR_BEND / 20)
    doubt = np.maximum(CLEAR_BEND - norm(bulge), 0)[:, None]
    return space.square_to(bulge + doubt * usual, line)


def _quaternions(rotations: Floats) -> Floats:
    """Each signed like the one before."""
    quaternions = np.array([space.quaternion(rotation) for rotation in rotations])
    quaternions[1:] *= np.cumprod(np.where(space.dot(quaternions[1:], quaternions[:-1]) < 0, -1, 1))[:, None]
    return quaternions


def _joints(curve: Floats) -> Floats:
    """The ways of the upper arm and the forearm, from an arm's line and fold."""
    line, half_fold = space.rotation_of(curve[:, :4]), curve[:, 4:] / 2
    wrist = -line[..., 1] * np.cos(half_fold)
    bulge = -line[..., 2] * np.sin(half_fold)
    return np.array([wrist + bulge, wrist - bulge])


def _wrist(name: str, hand: Floats) -> list[Channel]:
    """`hand` is its rotation in the forearm's axes. The forearm rolls, and then the wrist bends and wags."""
    middle = sum(ROLL_RANGE) / 2
    roll = np.unwrap(np.arctan2(-hand[:, 2, 0], hand[:, 0, 0]))
    roll -= math.tau * round((float(np.median(roll)) - middle) / math.tau)
    flex, wag = -np.arcsin(np.clip(hand[:, 1, 0], -1, 1)), np.arctan2(hand[:, 1, 2], hand[:, 1, 1])
    return [
        angle_channel((name, "roll"), np.clip(roll, *ROLL_RANGE), ROLL_WEIGHT),
        angle_channel((name, "wrist"), np.clip(flex, -MOST_FLEX, MOST_FLEX), WRIST_WEIGHT),
        angle_channel((name, "wag"), np.clip(wag, -MOST_WAG, MOST_WAG), WRIST_WEIGHT),
    ]
