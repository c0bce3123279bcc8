"""A pose in the terms that an animator poses a rig by: places for what stands, and angles for what leans or swings.

Gait states a pose in these, and clips are laid over it in them. Any two can be blended number by number.
"""

from stickstage.kinematics.compiling.jit import compiled
from stickstage.kinematics.compiling.records import Pair, Record
from stickstage.kinematics.solver.scalars import QUARTER_TURN
from stickstage.kinematics.solver.vectors import Vec3, ahead_of
from stickstage.kinematics.stance import FRONTAL_BEYOND


class Arm(Record):
    """An arm swings and folds in an upright plane through its shoulder, which is at first that of walking."""

    swing: float  # of the line from the shoulder to the wrist: 0 hangs, and a quarter turn is ahead in the plane
    fold: float  # of the elbow from straight, were the two bones equal; a negative one bends it the other way
    plane: float  # how far the plane is turned outward. At a quarter turn, the arm swings out to the side.
    spread: float  # how far that line is lifted out of the plane, away from the body
    swivel: float  # how far the elbow is turned outward about that line
    wrist: float  # how far the hand bends on from the forearm, the way that the elbow folds
    flop: float  # and how far it bends outwards, as a limp hand does
    roll: float  # of the forearm, from the thumb leading the way that the elbow folds. It turns the palm up.
    shrug: float  # how far the collarbone is raised
    hunch: float  # and brought forward


class Foot(Record):
    ankle: Vec3  # on the stage
    yaw: float  # on the stage. The knee points the same way.
    pitch: float  # toes up
    twist: float  # outwards about the shin, as a limp foot falls on its side
    knee: float  # how far the knee is turned outward from the foot's way, about the line from the hip to the ankle


class Controls(Record):
    """Leans are forward from upright, tilts to the body's left, and turns to its left from `yaw`."""

    hip: Vec3  # on the stage
    yaw: float
    frontal: float  # from 0 in a side view to 1 from the front or back. Flat gestures open to the side by this much.
    lean: float  # of the line from the hip to the neck
    tilt: float
    curl: float  # how far the spine bends forward, from end to end, about that line
    side_curl: float  # and how far to its left, which raises the left hip and drops the left shoulder
    stiffness: float  # from 0 to 1: how far the spine keeps to `curl`, and takes no share of a bend at the hips
    hip_tilt: float  # of the pelvis alone, on top of the spine's
    hip_turn: float
    chest_turn: float
    head_lean: float
    head_tilt: float
    head_turn: float
    face_tip: float  # from -1 to 1: how far a flat face is lifted on its head
    mouth: float  # from 0 to 1: how far a clip opens it
    eyes_shut: float  # likewise
    brows: float  # from -1, a frown, to 1, raised
    smile: float  # from -1 to 1
    arms: Pair[Arm]
    feet: Pair[Foot]


class Drive(Record):
    """What locomotion hands the rig each tick."""

    controls: Controls
    at_ease: float  # from 0 to 1: how far the actor may take its own pose
    breath: float  # how far breathing leans it, which it does in its own pose too
    effort: float  # from 0 to 1: how hard it is running


DRIVE = Drive.column("drive")  # locomotion's


@compiled
def sideways_yaw(yaw: float, frontal: float) -> float:
    """Where a flat pose's x points: ahead in a side view, and to the body's left from the front."""
    return yaw + frontal * QUARTER_TURN


@compiled
def frontal_at(yaw: float) -> float:
    """`Controls.frontal` for one who is not turning."""
    return 1.0 if abs(ahead_of(yaw).z) > FRONTAL_BEYOND else 0.0


@compiled
def side_at(yaw: float) -> float:
    """-1 for one who is turned at all to the screen's left, and otherwise 1."""
    return -1.0 if ahead_of(yaw).x < 0 else 1.0
