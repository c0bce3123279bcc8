"""The model sheet to draw over: the front, the side and the back, with a layer for each part. It is itself a figure."""

import math
from collections.abc import Container, Mapping

from stickstage.formats.figure.svg.ink import ACTOR_BLUE
from stickstage.formats.figure.svg.names import BACK, FACE_MARKS, FRONT, GUIDE, PALM_MARKS, SIDE, SIDES
from stickstage.kinematics.mounting.drawing import FOOT_NAMES, HAND_NAMES, proportion_of
from stickstage.protocol.scene.values import Point

CANVAS = (1920.0, 1280.0)
MIDLINES = {FRONT: 400.0, SIDE: 960.0, BACK: 1520.0}
GROUND_Y = 1120.0
HEAD_RADIUS = 88.0
PALM_WIDTH = 0.5  # of a hand of the usual thickness, in its lengths

# Eyes that are left this colour turn light or dark to suit the head.
FEATURE_INK = "#241f26"

_HEIGHTS = {"head": 212.0, "neck": 356.0, "hip": 630.0}
_HALF_SHOULDERS, _HALF_HIPS = 80.0, 40.0
_FACE_SHIFT = 34.0
_ARM_REACH = {"elbow": 156.0, "wrist": 296.0, "hand": 380.0}  # from the shoulder
_ARM_SPREAD = math.radians(30)
_LEG_HEIGHTS = {"hip": _HEIGHTS["hip"], "knee": 854.0, "ankle": 1078.0}
_SOLE = {"heel": -28.0, "ball": 62.0, "toe": 96.0}  # ahead of the ankle

# By kind of part: the joints that it runs between, and how wide the plain one is.
_JOINTS_OF = {
    "torso": ("hip", "neck"),
    "head": ("neck", "head"),
    "upper_arm": ("shoulder", "elbow"),
    "lower_arm": ("elbow", "wrist"),
    "hand": ("wrist", "hand"),
    "upper_leg": ("hip", "knee"),
    "lower_leg": ("knee", "ankle"),
    "foot": ("ankle", "toe"),
}
_WIDTHS = {"head": 44, "upper_arm": 46, "lower_arm": 40, "hand": 42, "upper_leg": 66, "lower_leg": 52}
_MIDLINE_JOINTS = {"shoulder": "neck", "hip": "hip"}

# Outlines of the plain parts, from the hip and from the ankle.
_TORSO = (
    "M-73 0C-73 -60 -58 -100 -62 -150L-88 -270Q-90 -304 0 -308Q90 -304 88 -270L62 -150C58 -100 73 -60 73 0Q0 70 -73 0Z"
)
_TORSO_SIDE = "M-52 0C-56 -60 -38 -100 -44 -150C-64 -250 -46 -308 0 -308C50 -308 66 -240 50 -150L44 0Q0 70 -52 0Z"
_FOOT = "M-24 0Q0 -14 24 0L32 28Q34 42 22 42H-22Q-34 42 -32 28Z"
_FOOT_SIDE = "M-24 0Q0 -14 24 -2Q50 12 80 17Q96 21 96 42H-28Z"

MARK_COLOR = "#e8453c"
CHAIN_COLOR = "#2aa876"
NOTE_COLOR = "#7b8494"
_TITLES = {FRONT: "Front", SIDE: "Side (optional)", BACK: "Back (optional)"}
_NOTES = (
    f"Draw each part in its layer, over or instead of the blue one. This blue ({ACTOR_BLUE}) is the actor's colour.",
    "Give a part the same colours in the same order in each view, and it turns smoothly. "
    "Move the red joints to change the proportions.",
    "Hide the layer face or palms to draw your own. The head and the torso have hidden springs to show and restyle.",
)

# Hidden examples by part: the name of the layer and of its chain, then by view the chain's points and an outline.
_PONYTAIL = "M0 -215C36 -200 34 -110 0 -30C-34 -110 -36 -200 0 -215Z"
_SKIRT = "M-62 -100H62L118 170Q0 194 -118 170Z"
_SPRINGS = {
    "head": (
        "spring_ponytail",
        "chain_stiffness_30",
        {
            FRONT: ("0,-200 0,-150 0,-90 0,-30", _PONYTAIL),
            SIDE: (
                "-70,-200 -120,-160 -128,-95 -120,-30",
                "M-66 -215C-170 -230 -160 -100 -120 -30C-90 -90 -110 -170 -70 -180Z",
            ),
            BACK: ("0,-200 0,-150 0,-90 0,-30", _PONYTAIL),
        },
    ),
    "torso": ("spring_skirt", "chain_stiffness_60_wraps", {FRONT: ("0,-90 0,40 0,170", _SKIRT)}),
}


def joints_of(part: str, joints: Container[str]) -> tuple[str, str]:
    """The joints that a part runs between. A limb starts on the midline unless its shoulder or hip is in `joints`."""
    kind = proportion_of(part)
    side = part.removesuffix(kind)
    near, far = _JOINTS_OF[kind]
    return side + near if side + near in joints else _MIDLINE_JOINTS.get(near, side + near), side + far


def _joint_positions(view: str) -> dict[str, Point]:
    """The legs are upright, so that the soles are level. The side view shows the right arm and leg alone."""
    middle = MIDLINES[view]
    joints = {joint: (middle, y) for joint, y in _HEIGHTS.items()}
    outwards = {FRONT: {"left": 1, "right": -1}, SIDE: {"right": 0}, BACK: {"left": -1, "right": 1}}[view]
    for side, sign in outwards.items():
        x, y = joints[f"{side}_shoulder"] = middle + sign * _HALF_SHOULDERS, _HEIGHTS["neck"]
        across, down = math.sin(sign * _ARM_SPREAD), math.cos(sign * _ARM_SPREAD)
        for joint, reach in _ARM_REACH.items():
            joints[f"{side}_{joint}"] = round(x + reach * across, 2), round(y + reach * down, 2)
        joints |= {f"{side}_{joint}": (middle + sign * _HALF_HIPS, y) for joint, y in _LEG_HEIGHTS.items()}
    if view == SIDE:
        joints |= {f"right_{joint}": (middle + ahead, GROUND_Y) for joint, ahead in _SOLE.items()}
    return joints


JOINTS = {view: _joint_positions(view) for view in MIDLINES}


def template() -> str:
    """The model sheet, as the text of an SVG file."""
    width, height = CANVAS
    return "\n".join(
        [
            '<svg xmlns="http://www.w3.org/2000/svg" xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape"',
            f'     width="{width:g}" height="{height:g}" viewBox="0 0 {width:g} {height:g}">',
            *(f"  {line}" for view in MIDLINES for line in _view(view)),
            "</svg>\n",
        ]
    )


def _view(view: str) -> list[str]:
    """From the front each layer has a plain part. The other views start empty but for a foot, under a pale guide."""
    joints = JOINTS[view]
    sides = ["right"] if view == SIDE else SIDES
    legs = [f"{side}_{kind}" for side in sides for kind in ("upper_leg", "lower_leg", "foot")]
    arms = [f"{side}_{kind}" for side in sides for kind in ("upper_arm", "hand", "lower_arm")]
    layers, pale = [], []
    for part in (*legs, "torso", "head", *arms):
        is_drawn = part not in HAND_NAMES if view == FRONT else view == SIDE and part in FOOT_NAMES
        plain = _plain_part(part, view, ACTOR_BLUE) if is_drawn else []
        layers += _layer(part, view, [*_spring(part, view), *plain])
        pale += [] if view == FRONT or is_drawn else _plain_part(part, view, NOTE_COLOR)
    if view == FRONT:
        layers += [*_layer("palms", view, _palm_marks(joints)), *_layer("face", view, _face_marks(view))]
        rules = _rules()
    else:
        layers += _layer("face", view, _face_marks(view)) if view == SIDE else []
        rules = ['<g opacity="0.16">', *indented(pale), "</g>"]
    guide = _layer(GUIDE, view, [*rules, *_captions(view), *_joint_marks(view)])
    return _layer(f"{view}_view", FRONT, [*layers, *guide])


def indented(lines: list[str]) -> list[str]:
    return [f"  {line}" for line in lines]


def _named(name: str, view: str) -> str:
    """Attributes that name an element. An id may be used only once, so those of the later views are numbered."""
    number = "" if view == FRONT else f"_{list(MIDLINES).index(view) + 1}"
    return f'id="{name}{number}" inkscape:label="{name}"'


def _layer(name: str, view: str, elements: list[str], attributes: str = "") -> list[str]:
    return [f'<g {_named(name, view)} inkscape:groupmode="layer"{attributes}>', *indented(elements), "</g>"]


def _plain_part(part: str, view: str, color: str) -> list[str]:
    joints, kind = JOINTS[view], proportion_of(part)
    near, far = joints_of(part, joints)
    x, y = joints[near]
    outlines = {"torso": _TORSO_SIDE, "foot": _FOOT_SIDE} if view == SIDE else {"torso": _TORSO, "foot": _FOOT}
    if kind in outlines:
        return [f'<path d="{outlines[kind]}" transform="translate({x:g} {y:g})" fill="{color}"/>']
    far_x, far_y = joints[far]
    pen = f'fill="none" stroke="{color}" stroke-width="{_WIDTHS[kind]}" stroke-linecap="round"'
    line = f'<path d="M{x:g} {y:g}L{far_x:g} {far_y:g}" {pen}/>'
    skull = f'<circle cx="{far_x:g}" cy="{far_y:g}" r="{HEAD_RADIUS:g}" fill="{color}"/>'
    return [line, skull] if kind == "head" else [line]


def _spring(part: str, view: str) -> list[str]:
    if part not in _SPRINGS or view not in _SPRINGS[part][2]:
        return []
    name, chain, views = _SPRINGS[part]
    points, outline = views[view]
    x, y = JOINTS[view][_JOINTS_OF[part][0]]
    elements = [
        f'<path d="{outline}" fill="{ACTOR_BLUE}"/>',
        f'<polyline {_named(chain, view)} points="{points}" fill="none" stroke="{CHAIN_COLOR}" stroke-width="4"/>',
    ]
    return _layer(name, view, elements, f' transform="translate({x:g} {y:g})" style="display:none"')


def _face_marks(view: str) -> list[str]:
    """In profile a face still shows both eyes, closer together."""
    x, y = JOINTS[view]["head"]
    x, aside = (x + _FACE_SHIFT, 23) if view == SIDE else (x, 30)
    left_eye, right_eye, mouth = (_named(mark, view) for mark in FACE_MARKS)
    return [
        f'<circle {left_eye} cx="{x + aside:g}" cy="{y - 4:g}" r="10" fill="{FEATURE_INK}"/>',
        f'<circle {right_eye} cx="{x - aside:g}" cy="{y - 4:g}" r="10" fill="{FEATURE_INK}"/>',
        f'<ellipse {mouth} cx="{x:g}" cy="{y + 42:g}" rx="20" ry="4" fill="{FEATURE_INK}"/>',
    ]


def _palm_marks(joints: Mapping[str, Point]) -> list[str]:
    marks = []
    for mark, side in PALM_MARKS.items():
        (x, y), (far_x, far_y) = joints[f"{side}_wrist"], joints[f"{side}_hand"]
        half, degrees = math.hypot(far_x - x, far_y - y) / 2, math.degrees(math.atan2(far_y - y, far_x - x))
        place = f'transform="translate({x:g} {y:g}) rotate({degrees:.0f})"'
        size = f'cx="{half:.0f}" rx="{half:.0f}" ry="{half * PALM_WIDTH:.0f}"'
        marks.append(f'<ellipse id="{mark}" {size} {place} fill="{ACTOR_BLUE}"/>')
    return marks


def _joint_marks(view: str) -> list[str]:
    paint = f'r="5" fill="{MARK_COLOR}" stroke="#fff" stroke-width="2"'
    marks = ((_named(f"joint_{joint}", view), x, y) for joint, (x, y) in JOINTS[view].items())
    return [f'<circle {name} cx="{x:g}" cy="{y:g}" {paint}/>' for name, x, y in marks]


def _rules() -> list[str]:
    """Level lines through all three views, and the ground."""
    head = _HEIGHTS["head"]
    levels = {head - HEAD_RADIUS, head + HEAD_RADIUS, *_HEIGHTS.values(), *_LEG_HEIGHTS.values()}
    lines = "".join(f"M40 {y:g}H{CANVAS[0] - 40:g}" for y in sorted(levels))
    return [
        f'<path d="{lines}" stroke="{NOTE_COLOR}" stroke-dasharray="3 9" opacity="0.6"/>',
        f'<path d="M40 {GROUND_Y:g}H{CANVAS[0] - 40:g}" stroke="{NOTE_COLOR}" stroke-width="2"/>',
    ]


def _captions(view: str) -> list[str]:
    def text(words: str, x: float, y: float, size: int = 21) -> str:
        return f'<text x="{x:g}" y="{y:g}" font-size="{size}">{words}</text>'

    captions = [text(_TITLES[view], MIDLINES[view], 56, size=30)]
    if view != SIDE:
        captions += [text(side, JOINTS[view][f"{side}_hand"][0], 770) for side in SIDES]
    if view == FRONT:
        captions += [text(note, CANVAS[0] / 2, GROUND_Y + 54 + 32 * row) for row, note in enumerate(_NOTES)]
    return [f'<g font-family="sans-serif" text-anchor="middle" fill="{NOTE_COLOR}">', *indented(captions), "</g>"]
