"""Makes the runs of primitives that draw the creatures among some actors."""

from collections.abc import Iterator

import numpy as np

from stickstage.protocol.codec import Floats, Ints
from stickstage.protocol.columns import BODY, DEPTH, HEIGHT
from stickstage.services.renderer.flat.creatures import face, shapes, stacking
from stickstage.services.renderer.flat.creatures.pose import CreaturePose, creature_pose, open_jaws
from stickstage.services.renderer.flat.creatures.riders import Layers
from stickstage.services.renderer.flat.parts.shading import OWN_DARKENING, darkened
from stickstage.services.renderer.flat.runs import Runs, unbent
from stickstage.services.renderer.gl.palette import Palette
from stickstage.services.renderer.state.creatures.model import HEAD, TRUNK, CreatureModel
from stickstage.services.renderer.state.moment import Moment
from stickstage.services.renderer.state.part_meshes import level_for
from stickstage.services.renderer.state.view import View
from stickstage.services.renderer.themed.lumps import Lumps

BESIDE_THE_HEAD = 2.0  # what is beside it counts as this much lower, for each step aside
HEAD_COVERS_RIDER, NECK_COVERS_RIDER = 0.4, 0.87  # cosines of a creature's yaw
FACE_STEP, PROP_STEP = 0.25, 0.5  # over the rank of the lump that each lies on


def creature_runs(moment: Moment, view: View, palette: Palette, rows: Ints) -> tuple[list[Runs], Layers]:
    """The runs' actors, and the layers, are by place among the `rows`, which may have people too."""
    runs, layers = [], Layers(*np.zeros((3, len(rows))))
    for model, places in by_figure(moment, rows):
        pose = creature_pose(moment, model, rows[places])
        own, ranks = _runs_of(moment, view, palette, pose)
        runs += [run._replace(actor=places[run.actor]) for run in own]
        layers.bite[places] = ranks[:, model.bite].max(axis=1, initial=0) + PROP_STEP
        top, ahead = len(model.group), pose.axes(model.trunk_bone)[2, 2]
        trunk, head = (ranks[:, model.group == group].min(axis=1, initial=top) - PROP_STEP for group in (TRUNK, HEAD))
        layers.far_side[places] = trunk
        layers.seat[places] = np.select([ahead > NECK_COVERS_RIDER, ahead > HEAD_COVERS_RIDER], [trunk, head], top)
    return runs, layers


def by_figure(moment: Moment, rows: Ints) -> Iterator[tuple[CreatureModel, Ints]]:
    """Each creature's figure that any of the rows wear, with their places among the rows."""
    numbers = moment.cast.creature[rows]
    for number in np.unique(numbers[numbers >= 0]).tolist():
        yield moment.cast.creatures[number], np.flatnonzero(numbers == number)


def head_bounds(moment: Moment, model: CreatureModel, rows: Ints) -> Floats:
    """About each one's head, ears and all: (actor, lower left and upper right, xy), in metres.

    It reaches up past any of the body that is over the head, so that a label or a bubble does not cover that.
    """
    pose = creature_pose(moment, model, rows)
    centres, (x, y, _) = pose.moved(model.head_points)[:2], pose.moved(model.balls[model.is_steady])
    corners = np.array([(centres - model.head_radii).min(axis=2), (centres + model.head_radii).max(axis=2)])
    beside = np.maximum(np.maximum(corners[0, 0, :, None] - x, x - corners[1, 0, :, None]), 0)
    over = (y + model.radii[model.is_steady] - BESIDE_THE_HEAD * beside).max(axis=1, initial=-np.inf)
    corners[1, 1] = np.maximum(corners[1, 1], over)
    bounds: Floats = corners.transpose(2, 0, 1) * moment[HEIGHT][rows, None, None] + moment[BODY][rows, :1, :2]
    return bounds


def creature_relief(moment: Moment, row: int, painted: Floats) -> Floats:
    """The z of each of these points of a creature's paint, all in metres."""
    model, hip, height = moment.cast.creatures[moment.cast.creature[row]], moment[BODY][row, 0], moment[HEIGHT][row]
    balls = creature_pose(moment, model, np.array([row])).moved(model.balls)[:, 0].T * height + hip
    outside, relief = np.full(len(painted), np.inf), np.full(len(painted), -np.inf)
    for centre, radius in zip(balls, model.radii * height, strict=True):
        away = np.hypot(*(painted - centre[:2]).T)
        beyond, surface = np.maximum(away - radius, 0), centre[2] + np.sqrt(np.maximum(radius**2 - away**2, 0))
        own = (beyond < outside) | ((beyond == outside) & (surface > relief))
        outside[own], relief[own] = beyond[own], surface[own]
    return relief


def _runs_of(moment: Moment, view: View, palette: Palette, pose: CreaturePose) -> tuple[list[Runs], Ints]:
    model, rows, depth = pose.model, pose.rows, moment[DEPTH][pose.rows]
    height_px, hip_px = moment[HEIGHT][rows] * view.px_per_m_at(depth), view.to_px(moment[BODY][rows, 0, :2], depth)
    coats = np.where(np.isnan(moment.cast.color[rows]), model.looks.coat or palette.actor, moment.cast.color[rows])
    doing = face.Acting.of(moment, pose)
    open_jaws(pose, doing.jaw)

    def placed(actors: Ints, tints: Floats) -> np.ndarray:
        placements = unbent(tints)
        placements["origin"], placements["along"] = (hip_px @ (1, 1j))[actors], height_px[actors]
        return placements

    ranks, shades = stacking.ranks(pose), stacking.shades(pose)
    primitives, counts = shapes.primitives(pose, model.mesh(level_for(height_px.max())), coats)
    actors = np.arange(len(rows)).repeat(len(model.group))
    placements = placed(actors, darkened(coats, shades).reshape(-1, 4))
    placements["shade"] = OWN_DARKENING * shades.ravel()
    runs = [Runs.passing(actors, placements, ranks.ravel(), primitives, counts.ravel())]
    if palette.is_outlined:
        runs[0] = runs[0]._replace(lumps=_lumps(pose, moment[HEIGHT][rows]))
    if model.face:
        skins = np.broadcast_to(model.face.skin or coats, coats.shape)
        on_head = ranks[:, model.face.lump].astype(float) + FACE_STEP
        for drawn, own_ranks in (
            (face.features(moment, pose, doing, skins, height_px), on_head),
            (face.emblems(moment, pose, doing), np.full(len(rows), np.inf)),
        ):
            placements = placed(drawn.actors, coats[drawn.actors])
            runs.append(Runs.passing(drawn.actors, placements, own_ranks[drawn.actors], drawn.primitives, drawn.counts))
    return [runs[0], *(run._replace(is_face=True) for run in runs[1:])], ranks


def _lumps(pose: CreaturePose, heights: Floats) -> Lumps:
    model, count = pose.model, len(pose.model.group)
    roots = np.where(model.group > HEAD, pose.joints[:, model.roots[model.group], :2] @ (1, 1j), np.nan)
    return Lumps((count * np.arange(len(heights))[:, None] + model.host).ravel(), roots.ravel(), heights.repeat(count))
