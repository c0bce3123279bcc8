"""Puts each actor's parts on its body, and draws them all in one call."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from stickstage.protocol.codec import Floats, Ints
from stickstage.protocol.columns import BODY, DEPTH, HAND_SHAPES, HEIGHT, JOINTS, YAW
from stickstage.services.renderer.flat.creatures import drawing as creatures
from stickstage.services.renderer.flat.creatures import riders
from stickstage.services.renderer.flat.face.acting import faces
from stickstage.services.renderer.flat.outlined import with_outlines
from stickstage.services.renderer.flat.parts import placing, shading, stacking
from stickstage.services.renderer.flat.parts.pose import Pose, flat, pose_of, unit
from stickstage.services.renderer.flat.parts.trailing import trailing
from stickstage.services.renderer.flat.runs import Runs, in_order, numbers, unbent
from stickstage.services.renderer.gl.bending import PLACEMENT
from stickstage.services.renderer.gl.device import Singles
from stickstage.services.renderer.gl.painter import Painter
from stickstage.services.renderer.gl.palette import Palette
from stickstage.services.renderer.gl.pen import Pen
from stickstage.services.renderer.state import slots
from stickstage.services.renderer.state.moment import Moment
from stickstage.services.renderer.state.part_meshes import Shelf, level_for, phases_of
from stickstage.services.renderer.state.view import View

_IN_PIXELS = ("origin", "span", "along", "bow", "end_x", "end_y")


def head_boxes(moment: Moment, view: View) -> Floats:
    """About each actor's head part, hat and all: (actor, lower left and upper right, xy), in pixels."""
    rows = np.arange(len(moment.cast.figure))
    boxes, people = np.empty((len(rows), 2, 2)), rows[moment.cast.creature < 0]
    if len(people):
        boxes[people] = _head_bounds(moment, people)
    for model, places in creatures.by_figure(moment, rows):
        boxes[places] = creatures.head_bounds(moment, model, places)
    return view.to_px(boxes, moment[DEPTH][:, None])


def _head_bounds(moment: Moment, rows: Ints) -> Floats:
    figures, figure = moment.cast.figures, moment.cast.figure[rows]
    along, _, half_length, half_width = figures.head[figure].T * moment[HEIGHT][rows]
    neck, crown = (moment[BODY][rows, figures.landmarks[figure, joint]] for joint in (slots.NECK, slots.CROWN))
    bone = (crown - neck) / np.maximum(np.linalg.norm(crown - neck, axis=1, keepdims=True), 1e-9)
    up = unit(flat(bone))[:, None].view(float)
    reach = np.hypot(up * half_length[:, None], up[:, ::-1] * half_width[:, None])  # of an ellipse, which nods freely
    centre = neck[:, :2] + bone[:, :2] * along[:, None]
    return np.stack([centre - reach, centre + reach], axis=1)


def rows_in_view(moment: Moment, view: View) -> Ints:
    joints, reach = moment[JOINTS], (moment.cast.reach * moment[HEIGHT])[:, None]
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
    is_person = moment.cast.creature < 0
    level = level_for((moment[HEIGHT] * view.px_per_m_at(moment[DEPTH])).max(where=is_person, initial=0))
    store, shelf = moment.cast.figures.shelf(level)
    props, holders = _held_by(moment, rows, held.props if held else rows[:0])
    (people,), runs, prop_ranks = is_person[rows].nonzero(), list[Runs](), np.zeros(len(props))
    if len(people):
        in_hand = is_person[rows[holders]]
        in_hands = props[in_hand], people.searchsorted(holders[in_hand])
        own, prop_ranks[in_hand] = _people_runs(
            moment, pose_of(moment, view, rows[people]), palette, shelf, level, *in_hands
        )
        runs += [run._replace(actor=people[run.actor]) for run in own]
    layers = None
    if len(people) < len(rows):
        own, layers = creatures.creature_runs(moment, view, palette, rows)
        runs, prop_ranks = runs + own, np.where(is_person[rows[holders]], prop_ranks, layers.bite[holders])

    if pen := Pen.of(palette):
        store, runs = with_outlines(pen, store, runs)
    actor, placements, ranks, first, count, *_ = in_order(runs, store)
    if layers and moment.astride:
        holders, prop_ranks = riders.seated(moment, rows, layers, holders, prop_ranks)
        actor, ranks = riders.seated(moment, rows, layers, actor, ranks)
        order = np.lexsort((ranks, actor))
        actor, ranks = actor[order], ranks[order]
        placements, first, count = placements[order], first[order], count[order]
    among: list[Callable[[], None]] = [partial(held.draw, props[[at]]) for at in range(len(props))] if held else []
    if held and held.between_legs:
        among.append(held.between_legs)
        straddled = stacking.straddled_rank(moment[YAW][rows[0]])
        holders, prop_ranks = np.append(holders, 0), np.append(prop_ranks, straddled)
    done = 0
    for index in np.lexsort((prop_ranks, holders)):
        under = np.count_nonzero((actor < holders[index]) | ((actor == holders[index]) & (ranks < prop_ranks[index])))
        painter.paint_runs(store, placements[done:under], first[done:under], count[done:under])
        among[index]()
        done = int(under)
    painter.paint_runs(store, placements[done:], first[done:], count[done:])


def _people_runs(
    moment: Moment, pose: Pose, palette: Palette, shelf: Shelf, level: int, props: Ints, holders: Ints
) -> tuple[list[Runs], Floats]:
    """Their runs, and the ranks of the props that they hold. Each of the `holders` is a place in the pose."""
    figures, rows = moment.cast.figures, pose.rows
    placed, far = placing.place(figures, pose), stacking.farness(figures, pose)
    phases, placed["change"] = phases_of(placing.shown_angles(figures, pose))
    colors = np.where(np.isnan(moment.cast.color[rows]), palette.actor, moment.cast.color[rows])
    placed["tint"], placed["shade"] = shading.shaded(figures, pose, colors, far)

    shapes = np.zeros(placed.shape, np.intp)
    shapes[:, slots.HANDS] = moment[HAND_SHAPES][rows]
    first, count = shelf.find(figures.part[pose.figure[:, None], np.arange(len(slots.NAMES)), shapes], phases)
    ranks = stacking.ranks(figures, pose, far)
    if moment.astride:
        riders.lower_far_legs(moment, rows, ranks, far)
    hands = moment.prop_poses.hand[props].astype(np.intp)
    prop_ranks = stacking.make_room_for_props(ranks, pose, holders, hands, moment.props.hugged[props])
    actors = np.arange(len(rows)).repeat(len(slots.NAMES))
    runs = [Runs(actors, numbers(placed), ranks.ravel(), first.ravel(), count.ravel())]

    # Faces and ribbons change in every frame.
    features, emblems = faces(moment, pose, placed["tint"][:, slots.HEAD])
    if len(actor := features.actors):
        heads = numbers(placed)[actor * len(slots.NAMES) + slots.HEAD].view(PLACEMENT)
        runs.append(Runs.passing(actor, heads, ranks[actor, slots.HEAD], features.primitives, features.counts))
    if len(actor := emblems.actors):
        upright, on_top = unbent(placed["tint"][actor, slots.HEAD]), np.full(len(actor), np.inf)
        runs.append(Runs.passing(actor, upright, on_top, emblems.primitives, emblems.counts))
    runs[1:] = [run._replace(is_face=True) for run in runs[1:]]
    if figures.ribbons.count[pose.figure].any():
        ribbons = trailing(moment, pose, placed, ranks, level)
        upright = unbent(placed["tint"][ribbons.actor, slots.TORSO])
        runs.append(Runs.passing(ribbons.actor, upright, ribbons.rank, ribbons.primitives, ribbons.sizes))
    for run in runs:
        _into_pixels(run.placements, pose, run.actor)
    return runs, prop_ranks


def _held_by(moment: Moment, rows: Ints, props: Ints) -> tuple[Ints, Ints]:
    """Those of the props that these actors hold, and each one's holder by its place among the `rows`."""
    which, holders = (moment.prop_poses.holder[props, None] == rows).nonzero()
    return props[which], holders


def _into_pixels(placements: Singles, pose: Pose, actor: Ints) -> None:
    placed, scale = placements.view(PLACEMENT)[:, 0], pose.height_px[actor].astype(np.float32)
    for name in _IN_PIXELS:
        placed[name].T[:] *= scale
    placed["origin"] += pose.hip_px[actor]
