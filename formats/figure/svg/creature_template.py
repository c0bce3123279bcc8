"""A guide to draw a creature over: a built-in skeleton from the side, with a layer for each part. It is a figure."""

import numpy as np

from stickstage.formats.figure.creature.bones import built_in
from stickstage.formats.figure.creature.face import EYE_AT, EYE_SIZE
from stickstage.formats.figure.creature.sides import LEFT, PREFIXES, RIGHT
from stickstage.formats.figure.svg.creature_marks import BONES, FACE, JOINT
from stickstage.formats.figure.svg.ink import ACTOR_BLUE
from stickstage.formats.figure.svg.names import GUIDE
from stickstage.formats.figure.svg.template import CHAIN_COLOR, FEATURE_INK, MARK_COLOR, NOTE_COLOR, indented
from stickstage.kinematics.body.layout import Layout
from stickstage.protocol.codec import Floats
from stickstage.protocol.records.skeletons import HEAD

HEIGHT_PX, MARGIN_PX, NOTES_PX, LEAST_WIDTH_PX = 800.0, 160.0, 110.0, 1500.0
WIDTHS_PX = {"body": 190.0, "leg": 48.0}  # of the plain parts
OTHER_WIDTH_PX, HEAD_RADIUS_PX = 40.0, 100.0

_NOTES = (
    f"Draw each part from the side, in its layer. This blue ({ACTOR_BLUE}) is the actor's colour.",
    "A shape is made round, and one that lies on another is painted on it. The green lines are the bones: move, add or",
    "delete them. A name such as bones_front_legs says what one is for, and the plural gives a left and a right.",
)


def creature_template(name: str, height_m: float) -> str:
    """The text of an SVG file, for one of the built-in skeletons."""
    layout = Layout(built_in(name))
    lines, points = _lines(layout), _from_the_side(layout) * HEIGHT_PX
    points += MARGIN_PX - points.min(axis=0)
    ground = points[:, 1].max()
    width, height = max(points[:, 0].max() + MARGIN_PX, LEAST_WIDTH_PX), ground + MARGIN_PX / 2 + NOTES_PX
    head = points[layout.rows[HEAD]]
    plain = {own: [int(layout.parents[rows[0]])] * (own == "tail") + rows for own, rows in lines.items()}
    layers = [line for own, rows in plain.items() for line in _layer(own, [_plain_part(own, points[rows], ground)])]
    layers += _layer(HEAD, [_circle("", head, HEAD_RADIUS_PX, ACTOR_BLUE)])
    eye = head + HEAD_RADIUS_PX * np.array([EYE_AT[1], -EYE_AT[0]])
    layers += _layer(FACE, [_circle(f"{FACE}_eye", eye, EYE_SIZE * HEAD_RADIUS_PX, FEATURE_INK)])

    joints: dict[str, int] = {}  # the trunk's come first, and keep their names
    for row in (row for rows in lines.values() for row in rows):
        joints.setdefault(list(layout.rows)[row].removeprefix(PREFIXES[LEFT]), row)
    size = f"height_{round(100 * height_m)}_cm"
    guide = [
        f'<path {_named(size)} d="M0 {ground:.0f}H{width:.0f}" stroke="{NOTE_COLOR}"/>',
        *(_polyline(f"{BONES}_{own}", points[rows], CHAIN_COLOR, 5) for own, rows in lines.items()),
        *(_circle(f"{JOINT}_{own}", points[row], 7, MARK_COLOR) for own, row in joints.items()),
        *(_note(text, height - NOTES_PX + 30 * number) for number, text in enumerate(_NOTES)),
    ]
    return "\n".join(
        [
            '<svg xmlns="http://www.w3.org/2000/svg" xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape"',
            f'     width="{width:.0f}" height="{height:.0f}" viewBox="0 0 {width:.0f} {height:.0f}">',
            *indented([*layers, *_layer(GUIDE, guide)]),
            "</svg>\n",
        ]
    )


def _lines(layout: Layout) -> dict[str, list[int]]:
    """The rows of each line's joints, by its name. A pair of chains has one line, whose name is in the plural."""
    lines = {"body": layout.spine + layout.neck[1:]}
    for name, chain in layout.skeleton.chains.items():
        if chain.role not in ("spine", "neck") and not name.startswith(PREFIXES[RIGHT]):
            paired = name.removeprefix(PREFIXES[LEFT]).replace(chain.role, f"{chain.role}s")
            lines[paired if name.startswith(PREFIXES[LEFT]) else name] = [layout.rows[own] for own in chain.joints]
    used = {row for rows in lines.values() for row in rows}
    others = {
        name: row for name, row in layout.rows.items() if row not in used and not name.startswith(PREFIXES[RIGHT])
    }
    return lines | {name: [int(layout.parents[row]), row] for name, row in others.items()}


def _from_the_side(layout: Layout) -> Floats:
    """Each joint as it is drawn, in heights: with y down, and the wings raised."""
    x, y, z = layout.rest.T.copy()
    for root, *rows in layout.chains("wing"):
        y[rows] = y[root] + np.abs(x[rows] - x[root])
    return np.column_stack([z, -y])


def _plain_part(name: str, points: Floats, ground: float) -> str:
    width = next((own for kind, own in WIDTHS_PX.items() if kind in name), OTHER_WIDTH_PX)
    return _polyline("", np.minimum(points, (np.inf, ground - width / 2)), ACTOR_BLUE, width)


def _named(name: str) -> str:
    return f'id="{name}" inkscape:label="{name}"' if name else ""


def _layer(name: str, elements: list[str]) -> list[str]:
    return [f'<g {_named(name)} inkscape:groupmode="layer">', *indented(elements), "</g>"]


def _polyline(name: str, points: Floats, color: str, width: float) -> str:
    corners = " ".join(f"{x:.0f},{y:.0f}" for x, y in points)
    pen = f'fill="none" stroke="{color}" stroke-width="{width:g}" stroke-linecap="round" stroke-linejoin="round"'
    return " ".join(filter(None, ("<polyline", _named(name), f'points="{corners}" {pen}/>')))


def _circle(name: str, centre: Floats, radius: float, color: str) -> str:
    place = f'cx="{centre[0]:.0f}" cy="{centre[1]:.0f}" r="{radius:g}" fill="{color}"/>'
    return " ".join(filter(None, ("<circle", _named(name), place)))


def _note(text: str, y: float) -> str:
    return f'<text x="40" y="{y:.0f}" font-family="sans-serif" font-size="22" fill="{NOTE_COLOR}">{text}</text>'
