"""The lines and lettering that are drawn over a scene to explain it."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from stickstage.kinematics.geometry.space import Y, square_to, unit
from stickstage.protocol.client.studio import Group
from stickstage.protocol.codec import Floats
from stickstage.protocol.records.solids import Label, Lines
from stickstage.protocol.schemas import Color
from stickstage.services.mannequin.anatomy import Capsule, Shape, measure
from stickstage.services.mannequin.groups import shows_joint, shows_segment
from stickstage.services.mannequin.plain_values import as_vector
from stickstage.services.mannequin.skeleton import DIGITS, INDEX, JOINTS, PARENT_OF
from stickstage.services.mannequin.solving import Solved, SolvedFigure

INK: Color = (0.1, 0.12, 0.17, 1.0)
WHITE: Color = (1.0, 1.0, 1.0, 1.0)
CONTACT: Color = (0.92, 0.08, 0.08, 1.0)
SIDE_COLORS: dict[str, Color] = {"L": (0.13, 0.47, 0.93, 1.0), "R": (0.98, 0.58, 0.1, 1.0), "": (0.24, 0.26, 0.32, 1.0)}
TARGET: Color = (0.05, 0.72, 0.36, 1.0)
PROXY: Color = (0.0, 0.5, 0.62, 0.85)
CORE: Color = (0.0, 0.5, 0.62, 0.3)
HEAD_LINE: Color = (0.12, 0.25, 0.55, 0.6)

# In a picture whose shorter side is 1,000 px.
CONTACT_PX, JOINT_PX, FINGER_JOINT_PX, RIM_PX = 15.0, 9.0, 4.0, 3.0

TARGET_M = 0.03  # from the middle of its cross to each end
AIMED = {"handL": "wristL", "handR": "wristR", "footL": "ankleL", "footR": "ankleR", "head": "nose"}
UNJOINTED = ("nose", "eye", "ear", "forearm")  # landmarks, and a joint that shares the elbow's place
RING_SIDES = 32

RULER_GAP_M, TICK_M, LETTERING_M = 0.22, 0.022, 0.2
HEAD_LINE_OVERHANG_M = 0.07
LEVEL_VIEW = 0.8  # the sine of the steepest view in which heights can be read


@dataclass
class AidOverlay:
    """The lines and labels of one shot. The `mark_` functions add to it."""

    lines: list[Lines] = field(default_factory=list)
    labels: list[Label] = field(default_factory=list)
    reach: list[Floats] = field(default_factory=list)  # points that a framed picture must have room for

    def stroke(self, ends: Floats | Sequence[object], color: Color, width_px: float, *, on_top: bool = True) -> None:
        if len(ends):
            self.lines.append(Lines(ends=np.array(ends, float), color=color, width_px=width_px, on_top=on_top))

    def dots(self, points: Sequence[Floats], color: Color, width_px: float) -> None:
        """With a white rim, so that they show on any colour."""
        for paint, width in ((WHITE, width_px + RIM_PX), (color, width_px)):
            self.stroke([(point, point) for point in points], paint, width)

    def write(self, text: str, at: Floats, color: Color, align: float) -> None:
        self.labels.append(Label(text=text, at=as_vector(at), color=color, align=align))


def mark_contacts(marks: AidOverlay, solved: Solved, only: Group) -> None:
    """A red dot on each that is still open, if a part that it is between is shown."""
    shown = {
        f"{figure.figure.name}.{shape.name}"
        for figure in (solved.figures if solved.contacts else ())
        for shape in figure.body.shapes
        if shows_segment(only, shape.joint)
    }
    points = [np.array(contact.at) for contact in solved.contacts if only == "whole" or {contact.a, contact.b} & shown]
    marks.dots(points, CONTACT, CONTACT_PX)


def mark_joints(marks: AidOverlay, figure: SolvedFigure, only: Group) -> None:
    """The rig, in blue on the figure's left and orange on its right, and a green cross at each IK target."""
    at = figure.posed.at
    joints = [name for name in JOINTS if shows_joint(only, name) and not name.startswith(UNJOINTED)]
    for side, color in SIDE_COLORS.items():
        own = [name for name in joints if name[len(name.rstrip("LR")) :] == side]
        bones = [(at(parent), at(name)) for name in own if (parent := PARENT_OF[name]) and shows_segment(only, parent)]
        marks.stroke(bones, color, 2.2)
        marks.dots([at(name) for name in own if name.startswith(DIGITS)], color, FINGER_JOINT_PX)
        marks.dots([at(name) for name in own if not name.startswith(DIGITS)], color, JOINT_PX)
    for key, target in figure.targets.items():
        if shows_joint(only, AIMED[key]):
            point, arms = np.array(target), TARGET_M * np.eye(3)
            marks.stroke([(at(AIMED[key]), point)], (*TARGET[:3], 0.6), 1.5)
            marks.stroke(np.stack([point - arms, point + arms], axis=1), TARGET, 3.5)


def mark_proxies(marks: AidOverlay, figure: SolvedFigure, only: Group, axes: Floats) -> None:
    """The outline of each collision shape, and more faintly that of its hard core."""
    matrices = figure.posed.skinning(figure.body.rest)
    shapes = [shape for shape in figure.body.shapes if shows_segment(only, shape.joint)]
    for color, depth in ((CORE, 1.0), (PROXY, 0.0)):
        rings = [_outline(shape, matrices[INDEX[shape.joint]], depth * shape.soft, axes[2]) for shape in shapes]
        marks.stroke([pair for ring in rings for pair in zip(ring, np.roll(ring, -1, axis=0), strict=True)], color, 1.6)


def mark_ruler(marks: AidOverlay, figures: Sequence[SolvedFigure], extent: Floats, axes: Floats) -> None:
    """Upright, to the left of everything and as far off as the figures, with a tick every 10 cm."""
    if not figures or abs(axes[2, 1]) > LEVEL_VIEW:
        return
    right, middle = axes[0], np.mean([figure.posed.at("pelvis") for figure in figures], axis=0) * (1, 0, 1)
    foot = middle + right * (((extent - middle) @ right).min() - RULER_GAP_M)
    tallest = max(max(figure.body.height, figure.posed.positions[:, 1].max()) for figure in figures)
    decimetres = math.ceil(round(10 * tallest, 6))
    ends = [(foot, foot + Y * decimetres / 10)]
    for tick in range(decimetres + 1):
        point, major = foot + Y * tick / 10, tick % 5 == 0
        ends.append((point, point + right * TICK_M * (2 if major else 1)))
        if major or tick == decimetres:
            marks.write(f"{10 * tick} cm", point - right * TICK_M, INK, align=1.0)
    marks.stroke(ends, INK, 1.6)
    marks.reach += [end - right * LETTERING_M for end in ends[0]]


def mark_heads(marks: AidOverlay, figure: SolvedFigure, axes: Floats) -> None:
    """A line for each head's height down from the crown of the figure as it would stand, and one for the floor."""
    if abs(axes[2, 1]) > LEVEL_VIEW:
        return
    right, middle = axes[0], figure.posed.at("pelvis") * (1, 0, 1)
    half = right * (figure.body.at("shoulderL")[0] * 1.5 + HEAD_LINE_OVERHANG_M)
    ends = []
    for count, height in _head_levels(figure.body.height, measure(figure.body).heads):
        ends.append((middle + Y * height - half, middle + Y * height + half))
        if count:
            marks.write(f"{count:.2g}", ends[-1][1] + right * TICK_M / 2, (*HEAD_LINE[:3], 1.0), align=0.0)
    marks.stroke(ends, HEAD_LINE, 1.4)
    marks.reach += [ends[0][0], ends[-1][1] + right * LETTERING_M / 3]


def mark_ground(marks: AidOverlay, extent: Floats, axes: Floats) -> None:
    """The floor seen edge on, which would otherwise not show at all."""
    middle, half = extent.mean(axis=0) * (1, 0, 1), axes[0] * 100 * (np.ptp(extent, axis=0).max() + 1)
    marks.stroke([(middle - half, middle + half)], (*INK[:3], 0.45), 1.5, on_top=False)


def _head_levels(stature: float, heads: float) -> Iterator[tuple[float, float]]:
    for count in (*range(math.ceil(heads - 0.1)), heads):
        yield count, stature * (1 - count / heads)


def _outline(shape: Shape, matrix: Floats, inset: float, back: Floats) -> Floats:
    """(point, xyz): its silhouette, seen along `back`."""
    turn, shift = matrix[:3, :3], matrix[:3, 3]
    angles = (np.arange(RING_SIDES) + 0.5) * 2 * math.pi / RING_SIDES

    def ring(first: Floats, normal: Floats) -> Floats:
        first = square_to(first, normal)
        return np.outer(np.cos(angles), first) + np.outer(np.sin(angles), np.cross(normal, first))

    if isinstance(shape, Capsule):
        a, b = turn @ shape.a + shift, turn @ shape.b + shift
        ways = ring(b - a, back)
        farther = (ways @ (b - a) + shape.radius_b > shape.radius_a)[:, None]
        return np.where(farther, b + ways * (shape.radius_b - inset), a + ways * (shape.radius_a - inset))
    radii = shape.radii - inset
    outline: Floats = (shape.centre + ring(Y, unit(back @ turn / radii)) * radii) @ turn.T + shift
    return outline
