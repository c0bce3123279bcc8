"""Where each part's two ends are in a drawing: from its marks, or failing that from the parts themselves."""

import math
from collections.abc import Mapping

import numpy as np

from stickstage.formats.figure.svg import names, template
from stickstage.formats.figure.svg.layers import ViewLayers
from stickstage.kinematics.mounting.drawing import PART_NAMES, Shape
from stickstage.kinematics.skeleton import BONE_NAMES, BONE_PARENT, Bone
from stickstage.protocol.codec import Floats
from stickstage.protocol.scene.values import Point

Ends = tuple[Floats, Floats]

# A part this near its parent's end, as a share of its own length, was drawn joined to it.
TIE_DECIMALS = 6
JOINED_WITHIN = 0.6
# A limb less elongated than this has no direction of its own, and is taken to hang straight down.
LEAST_ELONGATION = 1.2

# The template of one view had no shoulders, hips, hands or feet. Drawings on it are known by their canvas.
ONE_VIEW_CANVAS = (960.0, 1280.0)
ONE_VIEW_JOINTS: dict[str, Point] = {
    "head": (480, 270),
    "neck": (480, 376),
    "hip": (480, 680),
    "left_elbow": (612, 487),
    "left_wrist": (740, 595),
    "left_knee": (511, 912),
    "left_ankle": (540, 1138),
    "right_elbow": (348, 487),
    "right_wrist": (220, 595),
    "right_knee": (449, 912),
    "right_ankle": (420, 1138),
}


def view_joints(layers: ViewLayers, view: str, canvas: Point) -> dict[str, Point]:
    """The joints that are marked in a view. With none, those of the template, if the drawing is still on it.

    Illustrator and Figma leave a hidden guide out of what they export.
    """
    marks = layers.marks
    if marked := {joint: centre(marks[mark]) for mark, joint in names.JOINT_MARKS.items() if mark in marks}:
        return marked
    usual = {template.CANVAS: template.JOINTS[view], ONE_VIEW_CANVAS: ONE_VIEW_JOINTS}.get(canvas, {})
    return usual if _lies_on(layers.shapes, usual) else {}


def part_ends(shapes: Mapping[str, list[Shape]], marked: Mapping[str, Point]) -> dict[str, Ends]:
    """The near and far end of every part that is drawn, or whose two joints are `marked`."""
    ends = _guess(shapes)
    for part in PART_NAMES:
        near, far = template.joints_of(part, marked)
        if part in ends or (near in marked and far in marked):
            guess = ends.get(part, ((), ()))
            ends[part] = np.array(marked.get(near, guess[0])), np.array(marked.get(far, guess[1]))
    return ends


def centre(mark: Shape) -> Point:
    x, y = (mark.points.min(axis=0) + mark.points.max(axis=0)) / 2
    return x, y


def _lies_on(shapes: Mapping[str, list[Shape]], joints: Mapping[str, Point]) -> bool:
    """Whether every part covers the middle of its bone between these joints."""
    for part in shapes.keys() & set(BONE_NAMES):
        ends = [joints.get(joint, (math.nan, math.nan)) for joint in template.joints_of(part, joints)]
        low, high = _box(shapes[part], painted=True)
        middle = np.mean(ends, axis=0)
        if not ((low <= middle) & (middle <= high)).all():
            return False
    return True


def _guess(shapes: Mapping[str, list[Shape]]) -> dict[str, Ends]:
    """Bone ends from the shapes alone. The torso and head are taken as upright, and limbs may point any way."""
    ends: dict[str, Ends] = {}
    if "torso" in shapes:
        ends["torso"] = _upright(shapes["torso"], painted=False)
    if "head" in shapes:
        chin, crown = _upright(shapes["head"], painted=True)
        neck = ends["torso"][1] if "torso" in ends else chin
        joined = math.dist(neck, chin) <= JOINED_WITHIN * math.dist(chin, crown)
        ends["head"] = neck if joined else chin, (chin + crown) / 2

    for limb in list(Bone)[Bone.HEAD + 1 :]:
        bone, parent = BONE_NAMES[limb], BONE_NAMES[BONE_PARENT[limb]]
        if bone not in shapes:
            continue
        near, far = _long_axis(shapes[bone], bone)
        if parent in ends:
            base = ends[parent][0 if bone.endswith("upper_leg") else 1]
            nearer, farther = (near, far) if math.dist(near, base) <= math.dist(far, base) else (far, near)
            if math.dist(nearer, base) <= JOINED_WITHIN * math.dist(near, far):
                near, far = nearer, farther
                if parent != "torso":
                    # The two overlap, or fall short, about equally at a knee or an elbow.
                    near = (near + base) / 2
                    ends[parent] = ends[parent][0], near
        ends[bone] = near, far

    for side in names.SIDES:
        for part, parent in ((f"{side}_hand", f"{side}_lower_arm"), (f"{side}_foot", f"{side}_lower_leg")):
            if part in shapes:
                near = ends[parent][1] if parent in ends else _upright(shapes[part], painted=False)[1]
                points = np.concatenate([shape.points for shape in shapes[part]])
                # Rounded, so that the choice between a symmetric drawing's two is the same on every processor.
                distances = np.linalg.norm(points - near, axis=1).round(TIE_DECIMALS)
                ends[part] = near, points[distances.argmax()]
    return ends


def _box(shapes: list[Shape], *, painted: bool) -> Ends:
    """The corners of the bounding box, which includes the width of lines if `painted`."""
    return (
        np.min([shape.points.min(axis=0) - painted * shape.margin for shape in shapes], axis=0),
        np.max([shape.points.max(axis=0) + painted * shape.margin for shape in shapes], axis=0),
    )


def _upright(shapes: list[Shape], *, painted: bool) -> Ends:
    (left, top), (right, bottom) = _box(shapes, painted=painted)
    return np.array([(left + right) / 2, bottom]), np.array([(left + right) / 2, top])


def _long_axis(shapes: list[Shape], bone: str) -> Ends:
    """The ends of the outline's principal axis: the upper first, or for a level limb the one nearer the body."""
    chains = [np.concatenate([shape.points, shape.points[:1]]) if shape.closed else shape.points for shape in shapes]
    middles = np.concatenate([(chain[1:] + chain[:-1]) / 2 for chain in chains])
    edges = np.concatenate([np.diff(chain, axis=0) for chain in chains])
    lengths = np.linalg.norm(edges, axis=1)
    if not lengths.any():
        return chains[0][0], chains[0][0]

    # Each edge counts as a rod, so that it does not matter how finely a curve was flattened.
    centre = lengths @ middles / lengths.sum()
    offsets = middles - centre
    moments, axes = np.linalg.eigh((lengths * offsets.T) @ offsets + (lengths * edges.T) @ edges / 12)
    axis = axes[:, 1] if moments[1] > moments[0] * LEAST_ELONGATION**2 else np.array([0.0, 1.0])
    outwards = 1 if bone.startswith("left") else -1
    axis = axis * np.sign(axis[1] if abs(axis[1]) >= abs(axis[0]) else axis[0] * outwards)

    along = (np.concatenate(chains) - centre) @ axis
    return centre + along.min() * axis, centre + along.max() * axis
