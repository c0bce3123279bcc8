"""The brush for a moment: how its lines waver, and how fine its halftone is.

The wavering is a smooth field over the stage, so it stays with the scenery as the camera moves. To boil, it jumps a
little, so many times a second, round a few drawings.
"""

import math

import numpy as np

from stickstage.kinematics.geometry.noise import noise
from stickstage.services.renderer.gl.brush import SHADOW_KINDS, Brush
from stickstage.services.renderer.gl.palette import Palette
from stickstage.services.renderer.state.view import View

# In radians a metre, across and up: a long wave for each axis, and then a short one for each.
WAVES = np.array([(3.4, 10.1), (9.3, -3.9), (-12.0, 21.5), (23.1, 9.8)])
LONG_WAVE_SHARE = 0.68  # as in brush.glsl
WAVER_M = 0.012  # at a wobble of 1
BOIL_RADIANS = 1.5
DRAWINGS = 3
SHADOW_LINES_M, SHADOW_DOTS_M = 0.075, 0.04  # apart
FINEST_SPACING = 0.0062  # of the picture's shorter side, so that a wide shot still has its dots
SHADOW_OPACITY = 0.6


def brush_for(palette: Palette, view: View, seconds: float | None) -> Brush | None:
    """Without `seconds` it is for scenery, which does not boil. None stands for a theme that needs no brush."""
    theme = palette.theme
    if not (palette.is_outlined or theme.wobble or theme.halftone or theme.shadow in ("dots", "lines")):
        return None
    phases = WAVES @ (view.centre - view.half_extent_m) + np.arange(len(WAVES))
    if seconds is not None and theme.boil:
        drawing = math.floor(round(seconds * theme.boil, 6)) % DRAWINGS
        phases += BOIL_RADIANS * (2 * noise(drawing, np.arange(len(WAVES))) - 1)
    across, up = (WAVES.T / math.tau / view.px_per_m).tolist()
    shadow_spacing_m = SHADOW_LINES_M if theme.shadow == "lines" else theme.halftone or SHADOW_DOTS_M
    finest_px = FINEST_SPACING * view.short_side_px
    return Brush(
        waver_px=WAVER_M * theme.wobble * view.px_per_m,
        waves_x=tuple(across),
        waves_y=tuple(up),
        phases=tuple((phases / math.tau % 1).tolist()),
        dot_spacing_px=theme.halftone and max(theme.halftone * view.px_per_m, finest_px),
        shadow_kind=SHADOW_KINDS.index(theme.shadow),
        shadow_ink=(*palette.ink[:3], SHADOW_OPACITY),
        shadow_spacing_px=max(shadow_spacing_m * view.px_per_m, finest_px),
    )
