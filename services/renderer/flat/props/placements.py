"""Where props are in the picture, on the stage or on the screen, with their entrances applied."""

from typing import NamedTuple

import numpy as np

from stickstage.formats.scene.props import screen
from stickstage.kinematics.geometry.plane import direction, quarter_turn
from stickstage.protocol.codec import Floats, Ints
from stickstage.protocol.records.acting import PropPoses
from stickstage.protocol.records.tweens import Entrance
from stickstage.protocol.scene.props import Screen
from stickstage.protocol.scene.values import Point
from stickstage.services.renderer.state.moment import Moment
from stickstage.services.renderer.state.view import View

POP_OVERSHOOT = 1.4
MAKES_ROOM_WITHIN = 0.2  # of the time that it takes to draw or type one, the others in its stack have moved aside


class Placements(NamedTuple):
    """For some rows of the props. Lengths are in pixels."""

    middle: Floats
    px_per_unit: Floats  # for a metre of the stage at its depth, or for the unit of a screen prop's size
    swell: Floats  # the factor by which a pop shrinks or swells it
    slid: Floats  # how far a slide has taken it, which `middle` includes

    def to_px(self, moment: Moment, row: int, index: int, shares: Point) -> Floats:
        """A point, in shares of its width and height from its middle, of the prop that has that row and that index."""
        poses, prop = moment.prop_poses, moment.props.records[row]
        squeeze = poses.side[row] if prop.turns else prop.facing, 1 - poses.shortening[row]
        x, y = np.multiply(shares, prop.size) * poses.scale[row] * squeeze * self.px_per_unit[index] * self.swell[index]
        across = direction(poses.angle[row])
        point: Floats = self.middle[index] + across * x + quarter_turn(across) * y
        return point


def placements(moment: Moment, view: View, rows: Ints) -> Placements:
    """The `rows` are all on the stage, or all on the screen."""
    poses = moment.prop_poses[rows]
    if len(rows) and moment.props.records[rows[0]].screen:
        middle, px_per_unit = _on_screen(moment, view, rows)
    else:
        middle, px_per_unit = view.to_px(poses.middle, poses.depth), view.px_per_m_at(poses.depth)
    to_go, pops = poses.presence - 1, poses.effect == Entrance.POP
    swell = np.maximum(1 + pops * ((POP_OVERSHOOT + 1) * to_go**3 + POP_OVERSHOOT * to_go**2), 1e-3)
    slid = poses.entry * view.size * ((poses.effect == Entrance.SLIDE) * -(to_go**3))[:, None]
    gathered = poses.entry * ((1 - swell) * px_per_unit)[:, None]
    return Placements(middle + slid + gathered, px_per_unit, swell, slid)


def screen_boxes(moment: Moment, view: View, rows: Ints) -> Floats:
    """The lower left and upper right corners of the upright box round each of those on the screen, once it is there."""
    middle, px_per_unit = _on_screen(moment, view, rows)
    half = moment.props.half_extent(moment.prop_poses)[rows] * px_per_unit[:, None]
    return np.stack([middle - half, middle + half], axis=1)


def opacities(poses: PropPoses) -> Floats:
    """Each one's own, with any fade."""
    return poses.opacity * np.where(poses.effect == Entrance.FADE, poses.presence, 1)


def shadow_strengths(poses: PropPoses) -> Floats:
    """From 0 to 1. One that slides in or is drawn has its shadow only as that ends, and one on an actor has none."""
    is_late = (poses.effect != Entrance.FADE) & (poses.effect != Entrance.POP)
    shown = np.where(poses.effect == Entrance.POP, poses.presence > 0.5, np.where(is_late, poses.presence**8, 1))
    strengths: Floats = opacities(poses) * shown * (np.maximum(poses.holder, poses.host) < 0)
    return strengths


def _on_screen(moment: Moment, view: View, rows: Ints) -> tuple[Floats, Floats]:
    """Their middles, and their pixels to a unit. Those that follow another are placed and shrunk with that one."""
    props, poses = moment.props, moment.prop_poses
    roots, root_of = np.unique(props.root[props.on_screen], return_inverse=True)
    is_slow = poses.effect[props.on_screen] >= Entrance.DRAW
    room = np.zeros(len(roots))
    np.maximum.at(
        room, root_of, np.minimum(poses.presence[props.on_screen] / np.where(is_slow, MAKES_ROOM_WITHIN, 1), 1)
    )

    own = poses[roots]
    half = props.half_size[roots] * view.short_side_px * (own.scale / own.pulse[:, None])
    fit = screen.fits(half, view.size)
    places: list[Screen] = [props.records[row].screen or "center" for row in roots.tolist()]
    homes = screen.middles_px(places, half * fit[:, None], room * (1 - own.off_place).clip(0, 1), view.size)
    middles = homes * (1 - own.off_place[:, None]) + own.screen_point * view.size

    index = np.searchsorted(roots, props.root[rows])
    px_per_unit = view.short_side_px * fit[index]
    return middles[index] + (poses.middle[rows] - own.middle[index]) * px_per_unit[:, None], px_per_unit
