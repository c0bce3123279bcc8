"""Puts each actor's parts on its body, and draws them all in one call."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from stickstage.protocol.codec import Floats, Ints
from stickstage.protocol.columns import BODY, DEPTH, HAND_SHAPES, HEIGHT, JOINTS
from stickstage.services.renderer.flat.face.acting import faces
from stickstage.services.renderer.flat.parts import placing, shading, stacking
from stickstage.services.renderer.flat.parts.pose import Pose, flat, pose_of, unit
from stickstage.services.renderer.flat.parts.trailing import trailing
from stickstage.services.renderer.gl import mesh
from stickstage.services.renderer.gl.bending import PLACEMENT
from stickstage.services.renderer.gl.device import Singles
from stickstage.services.renderer.gl.painter import Painter
from stickstage.services.renderer.gl.palette import Palette
from stickstage.services.renderer.state import slots
from stickstage.services.renderer.state.moment import Moment
from stickstage.services.renderer.state.part_meshes import level_for, phases_of
from stickstage.services.renderer.state.view import View

_IN_PIXELS = ("origin", "span", "along", "bow", "end_x", "end_y")


def head_boxes(moment: Moment, view: View) -> Floats:
    """About each actor's head part, hat and all: (actor, lower left and upper right, xy), in pixels."""
    figures, figure, rows = moment.cast.figures, moment.cast.figure, np.arange(len(moment.cast.figure))
    if not len(rows):
        return np.empty((0, 2, 2))
    along, _, half_length, half_width = figures.head[figure].T * moment[HEIGHT]
    neck, crown = (moment[BODY][rows, figures.landmarks[figure, joint]] for joint in (slots.NECK, slots.CROWN))
    bone = (crown - neck) / np.maximum(np.linalg.norm(crown - neck, axis=1, keepdims=True), 1e-9)
    up = unit(flat(bone))[:, None].view(float)
    reach = np.hypot(up * half_length[:, None], up[:, ::-1] * half_width[:, None])  # of an ellipse, which nods freely
    centre = neck[:, :2] + bone[:, :2] * along[:, None]
    return view.to_px(np.stack([centre - reach, centre + reach], axis=1), moment[DEPTH][:, None])


def rows_in_view(moment: Moment, view: View) -> Ints:
    joints = moment[JOINTS]
    reach = (moment.cast.figures.reach[moment.cast.figure] * moment[HEIGHT])[:, None]
    is_seen = view.sees(joints.min(axis=1) - reach, joints.max(axis=1) + reach, moment[DEPTH])
    is_seen[moment.off_stage] = False
    return is_seen.nonzero()[0]


class Held(NamedTuple):
    """The rows of props that are drawn among their holders' parts, and what draws some of them.

    `between_legs` draws what the first actor sits astride.
    """

    props: Ints
    draw: Callable[[Ints], None]
    between_legs: Callable[[], None] | None = None


def draw_figures(
    painter: Painter, moment: Moment, view: View, palette: Palette, rows: Ints, held: Held | None = None
) -> None:
    """In the order of `rows`."""
    figures, pose = moment.cast.figures, pose_of(moment, view, rows)
    level = level_for((moment[HEIGHT] * view.px_per_m_at(moment[DEPTH])).max())
    store, shelf = figures.shelf(level)
    placed, far = placing.place(figures, pose), stacking.farness(figures, pose)
    phases, placed["change"] = phases_of(placing.shown_angles(figures, pose))
    colors = np.where(np.isnan(moment.cast.color[rows]), palette.actor, moment.cast.color[rows])
    placed["tint"], placed["shade"] = shading.shaded(figures, pose, colors, far)

    shapes = np.zeros(placed.shape, np.intp)
    shapes[:, slots.HANDS] = moment[HAND_SHAPES][rows]
    first, count = shelf.find(figures.part[pose.figure[:, None], np.arange(len(slots.NAMES)), shapes], phases)
    ranks = stacking.ranks(figures, pose, far)
    props, holders = _held_by(moment, rows, held.props if held else rows[:0])
    hands = moment.prop_poses.hand[props].astype(np.intp)
    prop_ranks = stacking.make_room_for_props(ranks, pose, holders, hands, moment.props.hugged[props])
    actors = np.arange(len(rows)).repeat(len(slots.NAMES))
    runs = [(actors, _numbers(placed), ranks.ravel(), first.ravel(), count.ravel())]

    # Faces and ribbons change in every frame. Their runs count from the first of the store's passing primitives.
    features, emblems = faces(moment, pose, placed["tint"][:, slots.HEAD])
    passing, counts, actor = [features.primitives], [features.counts], features.actors
    extra = [(actor, _numbers(placed)[actor * len(slots.NAMES) + slots.HEAD], ranks[actor, slots.HEAD])]
    if len(actor := emblems.actors):
        passing, counts = [*passing, emblems.primitives], [*counts, emblems.counts]
        extra.append((actor, _numbers(_unbent(placed["tint"][actor, slots.HEAD])), np.full(len(actor), np.inf)))
    if figures.ribbons.count[pose.figure].any():
        ribbons = trailing(moment, pose, placed, ranks, level)
        passing, counts = [*passing, ribbons.primitives], [*counts, ribbons.sizes]
        extra.append((ribbons.actor, _numbers(_unbent(placed["tint"][ribbons.actor, slots.TORSO])), ribbons.rank))
    start = store.add_passing(mesh.join(passing))
    for run, own in zip(extra, counts, strict=True):
        runs.append((*run, start + own.cumsum() - own, own))
        start += int(own.sum())

    actor, numbers, ranks, first, count = (np.concatenate(values) for values in zip(*runs, strict=True))
    (shown,) = count.nonzero()
    order = shown[np.lexsort((ranks[shown], actor[shown]))]
    actor, ranks, first, count = actor[order], ranks[order], first[order], count[order]
    placements, done = _in_pixels(numbers.take(order, axis=0), pose, actor), 0
    among: list[Callable[[], None]] = [partial(held.draw, props[[at]]) for at in range(len(props))] if held else []
    if held and held.between_legs:
        among.append(held.between_legs)
        holders, prop_ranks = np.append(holders, 0), np.append(prop_ranks, stacking.straddled_rank(pose.yaw[0]))
    for index in np.lexsort((prop_ranks, holders)):
        under = np.count_nonzero((actor < holders[index]) | ((actor == holders[index]) & (ranks < prop_ranks[index])))
        painter.paint_runs(store, placements[done:under], first[done:under], count[done:under])
        among[index]()
        done = int(under)
    painter.paint_runs(store, placements[done:], first[done:], count[done:])


def _held_by(moment: Moment, rows: Ints, props: Ints) -> tuple[Ints, Ints]:
    """Those of the props that these actors hold, and each one's holder by its place among the `rows`."""
    which, holders = (moment.prop_poses.holder[props, None] == rows).nonzero()
    return props[which], holders


def _numbers(placed: np.ndarray) -> Singles:
    """A row for each placement, which numpy copies many times as fast as it does their fields."""
    return placed.view(np.float32).reshape(placed.size, PLACEMENT.itemsize // 4)


def _unbent(tints: Floats) -> np.ndarray:
    placed = np.zeros(len(tints), PLACEMENT)
    placed["along"], placed["radius"], placed["tint"] = 1, 1, tints
    return placed


def _in_pixels(numbers: Singles, pose: Pose, actor: Ints) -> Singles:
    placed, scale = numbers.view(PLACEMENT)[:, 0], pose.height_px[actor].astype(np.float32)
    for name in _IN_PIXELS:
        placed[name].T[:] *= scale
    placed["origin"] += pose.hip_px[actor]
    return numbers
