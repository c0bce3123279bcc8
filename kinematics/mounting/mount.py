"""Mounts a whole figure: fits each part to its bone, measures the body, and converts from pixels to its height."""

import math

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from stickstage.kinematics.body.layout import Layout
from stickstage.kinematics.body.measures import Measures, rest_pose
from stickstage.kinematics.mounting import extremities, silhouette
from stickstage.kinematics.mounting.drawing import (
    FOOT_NAMES,
    HAND_NAMES,
    PART_NAMES,
    Drawing,
    DrawnFace,
    DrawnSpring,
    Part,
    Shape,
    tails_of,
)
from stickstage.kinematics.mounting.placement import (
    HEAD_AXES,
    Placement,
    Views,
    bone_axes,
    mount_part,
    mount_views,
    placement,
    to_bone_space,
    view_placement,
)
from stickstage.kinematics.skeleton import BONE_NAMES, MARKER_NAMES, Bone
from stickstage.protocol.codec import Floats
from stickstage.protocol.figure import Binding, BoneFace, BoneHands, BonePart, BoneShape, BoneSpring, Figure
from stickstage.protocol.records.skeletons import Skeleton
from stickstage.protocol.scene.values import Point
from stickstage.protocol.schemas import Color

# A face that leaves them out, in radii of the head.
EYES_ABOVE_CENTRE = 0.08
MOUTH_BELOW_EYES = 0.5
EYE_SPACING = 0.68
EYE_SIZE = 0.125
SIDE_VIEW_SHIFT = 0.36

# The body of a figure that draws its limbs from the midline, in heights.
HALF_SHOULDERS, HALF_HIPS = 0.05, 0.045
LEAST_HALF_HIPS = 0.025  # of one that gives its own
ARM_SPREAD = math.radians(12)  # of the line from its neck to its wrist, beyond what clears its torso
SHOULDERED_ARM_SPREAD = math.radians(6)  # likewise, from the shoulder of a figure that has them

# The part that a forearm or a shin ends in.
_ENDS = {
    **{name.replace("hand", "lower_arm"): name for name in HAND_NAMES},
    **{name.replace("foot", "lower_leg"): name for name in FOOT_NAMES},
}

DARK_FEATURES: Color = (0.14, 0.12, 0.15, 1.0)
LIGHT_FEATURES: Color = (1.0, 1.0, 1.0, 1.0)
LUMA_WEIGHTS = (0.299, 0.587, 0.114)
DARK_SKIN_LUMA = 0.35


class Mounted(Struct, frozen=True, kw_only=True, eq=False):
    """A figure ready for the stage. The unit is the actor's height, and each field feeds the column of its name.

    `spawn_pose` is (6, 2): markers from the hip, y up, facing right. `spawn_lean` is in radians, anticlockwise. Both
    are NaN where the drawing does not say.
    """

    figure: Figure
    layout: Layout
    arm_spread: float  # radians from hanging straight down, at which an arm is at ease
    bone_length: Floats
    bone_radius: Floats
    head_centre: float
    foot_offset: float
    spawn_pose: Floats
    spawn_lean: float


def mount(drawing: Drawing, skeleton: Skeleton) -> Mounted:
    layout, lengths = Layout(skeleton), np.array([drawing.bone_length(bone) for bone in BONE_NAMES])
    length_of = dict(zip(BONE_NAMES, lengths.tolist(), strict=True)) | dict.fromkeys(FOOT_NAMES, 0.0)
    views = {name: mount_views(drawing.parts.get(name, Part()), name, length) for name, length in length_of.items()}
    radii = np.array([_half_width(views[bone].profile) for bone in BONE_NAMES])

    head_centre, crown = (0.0, -lengths[Bone.HEAD] / 2), lengths[Bone.HEAD]
    if head := views["head"].front:
        head_centre, radii[Bone.HEAD] = silhouette.inner_circle(head)
        hair = [shape for spring in drawing.springs.values() if spring.part == "head" for shape in spring.front.shapes]
        crown = max(-silhouette.vertical_span(head + placement(drawing.parts["head"], "head", 0).of_shapes(hair))[0], 0)
    sole = extremities.measure_sole(drawing, views)
    height = float(sole.ankle + lengths[[Bone.LEFT_LOWER_LEG, Bone.LEFT_UPPER_LEG, Bone.TORSO]].sum() + crown)

    hand = extremities.hand_length(drawing, views["left_lower_arm"].front + views["right_lower_arm"].front)
    measures, arm_spread = _measure(drawing, views, sole, hand, height)
    rest = rest_pose(layout, measures)
    later = dict.fromkeys(HAND_NAMES, hand) | {
        name: height * _chain_length(layout, rest, name) for name in tails_of(skeleton)
    }
    length_of |= later
    views |= {name: mount_views(drawing.parts.get(name, Part()), name, length) for name, length in later.items()}
    views |= {name: extremities.foot_views(views[name], drawing.proportions.get("foot_width")) for name in FOOT_NAMES}

    face = None
    if drawing.face is not None and head:
        onto_head = placement(drawing.parts["head"], "head", lengths[Bone.HEAD])
        face = _mount_face(drawing.face, onto_head, head, head_centre, float(radii[Bone.HEAD]), height)

    pose = np.array([drawing.pose.get(marker, (math.nan, math.nan)) for marker in MARKER_NAMES])
    springs = [
        _mount_spring(spring, drawing.parts[spring.part], length_of[spring.part], height, layout, rest)
        for spring in drawing.springs.values()
        if spring.part in PART_NAMES and views[spring.part].front
    ]
    return Mounted(
        figure=Figure(
            skeleton=skeleton.name,
            rest=rest,
            parts={name: _bone_part(drawing, name, views, height) for name in views if views[name].front},
            face=face,
            hands=BoneHands(color=drawing.hands.color, thickness=drawing.hands.thickness) if drawing.hands else None,
            springs=springs,
            shoulders=drawing.proportions.get("shoulders", 0.0) / height / 2 / measures.half_shoulders,
            hips=drawing.proportions.get("hips", 0.0) / height / 2 / measures.half_hips,
        ),
        layout=layout,
        arm_spread=arm_spread,
        bone_length=lengths / height,
        bone_radius=radii / height,
        head_centre=float(-head_centre[1] / height),
        foot_offset=sole.ankle / height,
        spawn_pose=pose * (1, -1) / height,
        spawn_lean=math.nan if drawing.lean is None else -math.radians(drawing.lean),
    )


def _measure(
    drawing: Drawing, views: dict[str, Views], sole: extremities.Sole, hand: float, height: float
) -> tuple[Measures, float]:
    """The body's measures, and the spread at which its arms clear its torso."""
    given = {key: px / height for key, px in drawing.proportions.items()}
    arm, torso_radius = given["upper_arm"] + given["lower_arm"], _half_width(views["torso"].front) / height
    if given.get("shoulders"):
        half_shoulders = max(given["shoulders"] / 2, HALF_SHOULDERS)
        clear = torso_radius + _half_width(views["left_lower_arm"].front) / height
        wrist_aside = max(half_shoulders, clear) + arm * math.sin(SHOULDERED_ARM_SPREAD)
    else:
        half_shoulders = HALF_SHOULDERS + torso_radius / 2
        wrist_aside = arm * math.sin(ARM_SPREAD + math.atan(torso_radius / arm))
    measures = Measures(
        torso=given["torso"],
        head=given["head"],
        half_shoulders=half_shoulders,
        half_hips=max(given["hips"] / 2, LEAST_HALF_HIPS) if given.get("hips") else HALF_HIPS,
        upper_arm=given["upper_arm"],
        lower_arm=given["lower_arm"],
        hand=hand / height,
        upper_leg=given["upper_leg"],
        lower_leg=given["lower_leg"],
        ankle_height=sole.ankle / height,
        heel=sole.heel / height,
        ball=sole.ball / height,
        toe=sole.toe / height,
    )
    return measures, math.asin(min(max(wrist_aside - half_shoulders, 0.0) / arm, 1.0))


def _half_width(shapes: list[Shape]) -> float:
    return silhouette.typical_half_width(shapes) if shapes else 0.0


def _chain_length(layout: Layout, rest: Floats, name: str) -> float:
    joints = rest[[layout.rows[joint] for joint in layout.skeleton.chains[name].joints]]
    return float(np.linalg.norm(np.diff(joints, axis=0), axis=1).sum())


def _bone_part(drawing: Drawing, name: str, views: dict[str, Views], height: float) -> BonePart:
    end = _ENDS.get(name)
    has_own_end = end is not None and not views[end].front and not (drawing.hands and end in HAND_NAMES)

    def bound(shapes: list[Shape]) -> list[BoneShape]:
        bindings = [Binding.END if name in FOOT_NAMES else Binding.BONE] * len(shapes)
        if has_own_end:
            bindings = extremities.bindings(shapes, drawing.bone_length(name))
        return [replace(to_bone_space(s, name, height), binding=b) for s, b in zip(shapes, bindings, strict=True)]

    front, side, back = (bound(view or []) for view in views[name])
    return BonePart(front, side or None, back or None)


def _mount_spring(
    spring: DrawnSpring, host: Part, length: float, height: float, layout: Layout, rest: Floats
) -> BoneSpring:
    name, axes = spring.part, bone_axes(spring.part) / height
    places = [view_placement(host, view, name, length) for view in (None, host.side, host.back)]
    front, side, back = (
        [to_bone_space(shape, name, height) for shape in place.of_shapes(view.shapes)] if view else None
        for view, place in zip((spring.front, spring.side, spring.back), places, strict=True)
    )
    from_front = places[0](spring.front.points) @ axes
    from_side = places[1](spring.side.points) @ axes if spring.side else from_front
    from_behind = places[2](spring.back.points) @ axes if spring.back else from_front * (1, -1)

    rightwards = -1.0 if name in ("torso", "head") else 1.0  # the sign of y on the screen's right, and of x downwards
    aside = from_front[:, 1] if spring.side else np.zeros(len(from_front))
    points = rightwards * np.column_stack([aside, -(from_front[:, 0] + from_side[:, 0]) / 2, from_side[:, 1]])
    origin, bone = _carrier(layout, rest, name, points[0])
    return BoneSpring(
        host=name,
        origin=origin,
        bone=bone,
        part=BonePart(front or [], side, back),
        chain=np.array([from_front, from_side, from_behind]),
        rest=points,
        stiffness=spring.stiffness,
        wraps=spring.wraps,
    )


def _carrier(layout: Layout, rest: Floats, host: str, root: Floats) -> tuple[int, int]:
    """The rows of a part's first joint, and of the bone that carries a point at `root` from there."""
    if host == "torso":
        hip, *bones = layout.spine
        return hip, next((row for row in bones if rest[row, 1] >= rest[hip, 1] + root[1]), bones[-1])
    if host == "head":
        return layout.neck[0], layout.neck[-1]
    side, _, kind = host.partition("_")
    arm, leg = layout.arms[side == "right"], layout.legs[side == "right"]
    return {
        "upper_arm": (arm.shoulder, arm.elbow),
        "lower_arm": (arm.elbow, arm.wrist),
        "hand": (arm.wrist, arm.hand),
        "upper_leg": (leg.hip, leg.knee),
        "lower_leg": (leg.knee, leg.ankle),
        "foot": (leg.ankle, leg.ball),
    }[kind]


def drawn_face(drawing: Drawing) -> DrawnFace | None:
    """Its face with all that it leaves open worked out, in the head part's drawn coordinates."""
    part, length = drawing.parts.get("head", Part()), drawing.bone_length("head")
    if drawing.face is None or part.is_empty:
        return None
    place, head = placement(part, "head", length), mount_part(part, "head", length)
    if not np.linalg.det(place.matrix):
        return None
    face = _mount_face(drawing.face, place, head, *silhouette.inner_circle(head), height=1.0)
    eyes, mouth = place.anchor + np.linalg.solve(place.matrix, (np.array([face.eyes, face.mouth]) @ HEAD_AXES).T).T
    spacing, size, shift = (
        np.array([face.spacing, face.size, face.shift]) / np.linalg.norm(place.matrix[:, 0])
    ).tolist()
    return DrawnFace(
        eyes=tuple(eyes.tolist()),
        mouth=tuple(mouth.tolist()),
        spacing=spacing,
        size=size,
        shift=shift,
        color=face.color,
    )


def mounted_parts(drawing: Drawing) -> list[list[Shape]]:
    """Each bone's mounted shapes, in px, in the skeleton's order."""
    return [mount_part(drawing.parts.get(bone, Part()), bone, drawing.bone_length(bone)) for bone in BONE_NAMES]


def _mount_face(
    face: DrawnFace, place: Placement, head: list[Shape], centre: Point, radius: float, height: float
) -> BoneFace:
    """`head`, `centre` and `radius` are mounted, in px."""
    eyes = np.array(centre) - (0, EYES_ABOVE_CENTRE * radius) if face.eyes is None else place(face.eyes)
    mouth = eyes + np.array([0, MOUTH_BELOW_EYES * radius]) if face.mouth is None else place(face.mouth)
    widening = float(np.linalg.norm(place.matrix[:, 0]))

    def point(mounted: Floats) -> Point:
        along, across = (mounted @ HEAD_AXES / height).tolist()
        return along, across

    def distance(drawn: float | None, default_radii: float) -> float:
        return (default_radii * radius if drawn is None else drawn * widening) / height

    return BoneFace(
        eyes=point(eyes),
        mouth=point(mouth),
        spacing=distance(face.spacing, EYE_SPACING),
        size=distance(face.size, EYE_SIZE),
        shift=distance(face.shift, SIDE_VIEW_SHIFT),
        color=face.color or _feature_color(head, (eyes[0], eyes[1])),
    )


def _feature_color(head: list[Shape], eyes: Point) -> Color | None:
    """One that shows on what is painted between the eyes. None if that depends on the actor's colour."""
    skin = next((shape.color for shape in reversed(head) if silhouette.covers(shape, eyes)), None)
    if skin is None:
        return None
    return LIGHT_FEATURES if np.dot(skin[:3], LUMA_WEIGHTS) < DARK_SKIN_LUMA else DARK_FEATURES
