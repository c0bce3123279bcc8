"""Two clouds that roll away along the ground from a landing, and break up into puffs."""

import numpy as np

from stickstage.kinematics.geometry.curves import smoothstep
from stickstage.kinematics.geometry.noise import noise
from stickstage.kinematics.geometry.plane import vector
from stickstage.kinematics.terrain import Terrain
from stickstage.protocol.codec import Floats
from stickstage.protocol.records.effects import Impact
from stickstage.services.renderer.gl import mesh
from stickstage.services.renderer.gl.palette import Palette, blend
from stickstage.services.renderer.state.view import View

SIZE = (0.22, 0.5)  # in heights: how far it rolls, at the weakest and the strongest. Other lengths are in that.
# For each puff of one cloud: how far it gets, its largest radius, how far it rises, and the age at which it goes.
PUFFS = np.array(
    [
        (0.36, 0.06, 0.0, 0.5),
        (0.52, 0.09, 0.02, 0.66),
        (0.7, 0.125, 0.05, 0.85),
        (0.9, 0.15, 0.12, 1.0),
        (1.06, 0.09, 0.02, 0.75),
        (0.8, 0.075, 0.3, 0.9),
    ]
)
UNEVENNESS = 0.25
SETS_OUT = 0.25  # the share of its way at which a puff appears
SWELLS_UNTIL, SHRINKS_FROM = 0.2, 0.3  # of a puff's own life
SUNK = 0.15  # of its radius, into the ground
FOLLOWS_GROUND = 0.5  # ground that is further above or below the landing is a wall or a drop, over which it goes level
OUTLINE, LEAST_OUTLINE_PX = 0.004, 0.6  # in heights
TONE = (0.98, 0.97, 0.94, 1.0)


def dust(impact: Impact, age: float, terrain: Terrain, view: View, palette: Palette) -> Floats:
    """Its mesh in pixels, at an `age` from 0 to 1. `view` is that of its depth."""
    size, (x, y) = float(np.interp(impact.strength, (0, 1), SIZE)) * impact.height, impact.at
    sides, each = np.repeat([-1, 1], len(PUFFS)), np.arange(2 * len(PUFFS))
    reach, largest, rise, life = np.tile(PUFFS, (2, 1)).T
    reach, largest = (
        own * (1 + UNEVENNESS * (noise(impact.tick, each, key) - 0.5)) for key, own in enumerate((reach, largest))
    )

    swelling = np.sqrt(np.minimum((age + 1 / impact.ticks) / life / SWELLS_UNTIL, 1))
    radii = size * largest * swelling * (1 - smoothstep((age / life - SHRINKS_FROM) / (1 - SHRINKS_FROM)))
    across = x + sides * size * reach * (1 - (1 - SETS_OUT) * (1 - age) ** 4)
    ground = terrain.at_depth(impact.depth).floor(across, y + FOLLOWS_GROUND * size)
    ground = np.where(ground > y - FOLLOWS_GROUND * size, ground, y)
    centres = view.to_px(vector(across, ground + size * (largest * swelling * (1 - SUNK) + rise * age)))

    radii_px, outline_px = radii * view.px_per_m, max(OUTLINE * impact.height * view.px_per_m, LEAST_OUTLINE_PX)
    centres, radii_px = centres[radii_px > outline_px], radii_px[radii_px > outline_px]
    outlines = mesh.strokes(centres, centres, radii_px + outline_px / 2, palette.surface)
    fills = mesh.strokes(centres, centres, radii_px - outline_px / 2, blend(palette.ground, TONE, 0.7))
    return mesh.join([outlines, fills])
