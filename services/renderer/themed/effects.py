"""Redraws sparks, dust and streams with a pen. Smears are faint, and are left to the halftone."""

import numpy as np

from stickstage.protocol.codec import Floats
from stickstage.services.renderer.gl import mesh
from stickstage.services.renderer.gl.mesh import PrimitiveKind
from stickstage.services.renderer.gl.pen import Pen

EFFECT_LINE = 0.6  # of the theme's line width


def redrawn(primitives: Floats, pen: Pen, px_per_m: float) -> Floats:
    """`primitives` are in pixels. An opaque area gets a line round it, unless it is a layer within the one before."""
    own, colors, kinds = primitives.copy(), primitives[:, mesh.COLOR], primitives[:, mesh.KIND]
    radius_px = EFFECT_LINE * pen.line_width * px_per_m / 2
    is_opaque, is_inked = colors[:, 3] == 1, (colors == pen.ink).all(axis=1)
    is_puff = (kinds == PrimitiveKind.STROKE) & (primitives[:, mesh.A] == primitives[:, mesh.B]).all(axis=1)
    is_puff &= is_opaque & (primitives[:, mesh.RADIUS] > 3 * radius_px)
    is_area = is_opaque & ~is_inked & (is_puff | (kinds < PrimitiveKind.STROKE))
    own[:, mesh.COLOR] = np.where(is_area[:, None], pen.fill(colors), pen.line(colors, chosen=True))
    own[is_puff & is_inked, mesh.RADIUS] += radius_px  # a puff has one of the ink beneath it already

    starts = primitives[:, mesh.STARTS_SHAPE] > 0
    is_polygon = (is_area & ~is_puff)[starts]
    is_inner = np.append(False, is_polygon[1:] & is_polygon[:-1])[starts.cumsum() - 1]
    own[is_inner, mesh.COLOR] = colors[is_inner]
    is_edge = is_area & ~is_inner & (kinds == PrimitiveKind.FRINGE)
    own[is_edge, mesh.KIND], own[is_edge, mesh.STARTS_SHAPE] = PrimitiveKind.STROKE, 1
    own[is_edge, mesh.DETAIL] = radius_px, 0, 0, 0
    own[is_edge, mesh.COLOR] = (pen.line if pen.is_washed else pen.outline)(colors[is_edge])
    return own
