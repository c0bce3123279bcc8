"""What a theme adds to the shaders: lines that waver, and halftone dots. shaders/brush.glsl reads it."""

from typing import NamedTuple

Four = tuple[float, float, float, float]
NO_WAVES: Four = (0.0, 0.0, 0.0, 0.0)


class Brush(NamedTuple):
    """Each field is a uniform. A line is moved by the sum of two waves across, and of two more upwards."""

    waver_px: float = 0.0  # the furthest that they move it
    waves_x: Four = NO_WAVES  # in cycles for each pixel to the right
    waves_y: Four = NO_WAVES  # and for each pixel up
    phases: Four = NO_WAVES
    dot_spacing_px: float = 0.0  # 0 for no halftone
    shadow_kind: int = 0  # the index of a theme's `shadow` among SHADOW_KINDS
    shadow_ink: Four = (0.0, 0.0, 0.0, 1.0)
    shadow_spacing_px: float = 1.0


SHADOW_KINDS = ("soft", "dots", "lines", "none")
