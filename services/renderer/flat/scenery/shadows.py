"""A soft shadow on the ground under each actor and prop, in upright slices that each lie on their own piece of it."""

from typing import NamedTuple

import numpy as np

from stickstage.kinematics.geometry.curves import clamp
from stickstage.kinematics.geometry.plane import vector
from stickstage.kinematics.skeleton import Joint
from stickstage.kinematics.terrain import Terrain
from stickstage.protocol.codec import Floats, Ints
from stickstage.protocol.columns import DEPTH, HEIGHT, JOINTS
from stickstage.services.renderer.flat.scenery.floor import Floor
from stickstage.services.renderer.gl import device
from stickstage.services.renderer.state.moment import Moment
from stickstage.services.renderer.state.view import View

ATTRIBUTES = {"surface": 4, "span": 2, "opacity": 2, "depth_px": 2}

# In statures.
OVERHANG = 0.2  # past an actor on each side
PROP_OVERHANG = 0.07
THICKNESS = 0.05
ON_A_FLOOR = 0.6  # of that, on each side of the line that its caster stands on
FULL_WITHIN = 0.15  # of the ground
GONE_ABOVE = 1.1

# A shadow's half width, in half widths of what casts it. Its edge is too faint to see.
ACTOR_SPREAD, PROP_SPREAD = 1.24, 1.3
END_ON = 0.4  # of that, for a prop that is turning round
PROP_STATURES_M = (1.1, 2.0)  # the least and the greatest; between them it is twice the prop's height

WALL_FADE_REACHES = (0.9, 1.4)  # in half widths of the shadow
SLICE_PX = 6.0
MOST_SLICES = 32
ABYSS_M = 1000.0  # stands for no ground at all
CLIFF_SLOPE = 2.0
CLIFF_BISECTIONS = 6


class Casters(NamedTuple):
    """In metres."""

    x: Floats
    reach: Floats  # half the shadow's width
    bottom: Floats
    ceiling: Floats  # terrain that starts above this is overhead
    stature: Floats  # an actor's height
    depth: Floats

    @classmethod
    def actors(cls, moment: Moment, rows: Ints) -> "Casters":
        joints, height = moment[JOINTS][rows], moment[HEIGHT][rows]
        (left, bottom), right, (hip_x, hip_y) = joints.min(axis=1).T, joints[..., 0].max(axis=1), joints[:, Joint.HIP].T
        # Half way between the hip and the body's extent, so that a stride only stirs the shadow.
        # A creature's hip is at one end of it.
        x = np.where(moment.cast.creature[rows] < 0, ((left + right) / 2 + hip_x) / 2, (left + right) / 2)
        return cls(
            x,
            np.hypot((right - left) * (ACTOR_SPREAD / 2), OVERHANG * height),
            bottom,
            hip_y,
            height,
            moment[DEPTH][rows],
        )

    @classmethod
    def props(cls, moment: Moment, rows: Ints) -> "Casters":
        x, y = moment.prop_poses.middle[rows].T
        half_width, half_height = moment.props.half_extent(moment.prop_poses)[rows].T
        half_width = half_width * np.maximum(np.abs(moment.prop_poses.side[rows]), END_ON)
        stature = clamp(4 * half_height, *PROP_STATURES_M)
        return cls(
            x,
            PROP_SPREAD * half_width + PROP_OVERHANG * stature,
            y - half_height,
            y,
            stature,
            moment.prop_poses.depth[rows],
        )


def draw_shadows(casters: Casters, terrain: Terrain, view: View, opacity: Floats | float, floor: Floor) -> None:
    middle, reach, bottom, ceiling, stature, depth = casters
    slices = min(max(int(2 * reach.max() * view.px_per_m / SLICE_PX), 1), MOST_SLICES)
    x = middle[:, None] + reach[:, None] * (np.arange(-slices, slices + 1, 2) / slices)
    caster, ends = _pieces(terrain, x, ceiling)
    middle, reach, bottom, stature, depth = np.array([middle, reach, bottom, stature, depth])[:, caster, None]

    above = bottom - ends[..., 1]
    strength = np.interp(above / stature, (FULL_WITHIN, GONE_ABOVE), (1, 0)) ** 2
    strength *= np.broadcast_to(opacity, len(x))[caster, None]
    # Ground that stands well over the body's lowest point is the top of a wall beside it.
    strength *= np.interp(-above / reach, WALL_FADE_REACHES, (1, 0))
    behind = min(floor.back, ON_A_FLOOR)  # a floor that is only beginning to recede has no room for more
    span, thickness_px = (ends[..., 0] - middle) / reach, stature * THICKNESS * view.px_per_m_at(depth)
    depth_px = thickness_px * (behind, 1 - behind * (1 - ON_A_FLOOR) / ON_A_FLOOR)
    rows = np.concatenate([view.to_px(ends, depth).reshape(-1, 4), span, strength, depth_px], axis=1)
    device.quads("shadow", "shadow", **ATTRIBUTES).draw(rows, view.size)


def _pieces(terrain: Terrain, x: Floats, ceiling: Floats) -> tuple[Ints, Floats]:
    """The ground between each caster's neighbouring `x`: whose each piece is, and (piece, end, xy).

    A slice across a cliff becomes two level pieces that meet at its face.
    """
    points = vector(x, np.maximum(terrain.surface(x, ceiling[:, None]), ceiling[:, None] - ABYSS_M))
    ends = np.concatenate([points[:, :-1], points[:, 1:]], axis=2).reshape(-1, 2, 2)
    caster = np.arange(len(x)).repeat(x.shape[1] - 1)
    run, rise = (ends[:, 1] - ends[:, 0]).T
    cliff = np.abs(rise) > CLIFF_SLOPE * run
    if not cliff.any():
        return caster, ends

    before, after = ends[cliff], ends[cliff]
    (left, left_y), (right, right_y) = ends[cliff].transpose(1, 2, 0)
    for _ in range(CLIFF_BISECTIONS):
        face = (left + right) / 2
        past = (terrain.surface(face, ceiling[caster[cliff]]) > (left_y + right_y) / 2) == (right_y > left_y)
        left, right = np.where(past, left, face), np.where(past, face, right)
    before[:, 1], after[:, 0] = vector(left, left_y), vector(right, right_y)
    return np.concatenate([caster[~cliff], caster[cliff], caster[cliff]]), np.concatenate([ends[~cliff], before, after])
