"""The pen in the hand of an actor who is drawing. It points at the stroke, and lengthens to reach a high one."""

import numpy as np

from stickstage.kinematics.geometry.plane import length
from stickstage.kinematics.skeleton import Joint
from stickstage.protocol.codec import Floats
from stickstage.protocol.columns import DEPTH, HEIGHT, JOINTS
from stickstage.protocol.records.holds import swell
from stickstage.protocol.records.tweens import LONGEST_PEN, PEN_OUT_S, PEN_REACH, Pen
from stickstage.services.renderer.flat.props.placements import placements
from stickstage.services.renderer.gl import mesh
from stickstage.services.renderer.gl.painter import Painter
from stickstage.services.renderer.gl.palette import Palette
from stickstage.services.renderer.state.moment import Moment
from stickstage.services.renderer.state.view import View

# In the actor's heights.
BUTT, BARREL = 0.04, 0.06  # how far the barrel goes behind the palm, and ahead of it
BARREL_RADIUS, ROD_RADIUS, NIB_RADIUS, NIB = 0.0105, 0.006, 0.0045, 0.018
PALM = 0.03  # beyond the wrist


def draw_pens(painter: Painter, moment: Moment, view: View, palette: Palette) -> None:
    pens = ((row, pen) for row, pen in moment.pens.items() if row not in moment.off_stage)
    if meshes := [_pen(moment, view, palette, row, pen) for row, pen in pens]:
        painter.paint_once(mesh.join(meshes))


def _pen(moment: Moment, view: View, palette: Palette, row: int, pen: Pen) -> Floats:
    out = swell(moment.tick, pen.since, pen.until, PEN_OUT_S)
    if not out:
        return mesh.join([])
    seen, prop = view.at_depth(moment[DEPTH][row]), moment.props.names.index(pen.prop)
    height_px = moment[HEIGHT][row] * seen.px_per_m
    arm = (Joint.RIGHT_ELBOW, Joint.RIGHT_WRIST) if pen.hand else (Joint.LEFT_ELBOW, Joint.LEFT_WRIST)
    elbow, wrist = seen.to_px(moment[JOINTS][row, list(arm)])
    palm = wrist + (wrist - elbow) * PALM * height_px / max(float(length(wrist - elbow)), PALM * height_px)
    to_tip = placements(moment, view, np.array([prop])).to_px(moment, prop, 0, pen.tip) - palm
    distance = max(float(length(to_tip)), 1e-6)

    touching = swell(moment.tick, pen.touches, pen.until, PEN_OUT_S) if pen.touches is not None else 0.0
    usual, unit_px = PEN_REACH * height_px, height_px * out
    reach = (usual + touching * (min(distance, LONGEST_PEN * height_px) - usual)) * out
    barrel_end = min(BARREL * unit_px, reach - 2 * NIB * unit_px)
    spans = np.array(
        [
            (0, reach - NIB_RADIUS * unit_px),
            (0, reach - NIB * unit_px),
            (barrel_end - (BUTT + BARREL) * unit_px, barrel_end),
        ]
    )
    starts, ends = (palm + spans[:, end, None] * to_tip / distance for end in range(2))
    radii = np.multiply((NIB_RADIUS, ROD_RADIUS, BARREL_RADIUS), unit_px)
    return mesh.strokes(
        starts, ends, radii, np.array([palette.ink, palette.muted, palette.accents[1 % len(palette.accents)]])
    )
