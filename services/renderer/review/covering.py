"""What hides what in a picture: an actor or another prop over some text, and a prop on the screen over a face."""

from collections.abc import Iterator, Mapping

import numpy as np

from stickstage.formats.graphics.props.contents import graphic_of
from stickstage.protocol.codec import Floats, Ints, Mask
from stickstage.protocol.columns import BODY, DEPTH, HEIGHT
from stickstage.services.renderer.flat.actors import LEVEL_M
from stickstage.services.renderer.flat.figures import head_boxes, rows_in_view
from stickstage.services.renderer.flat.props.placements import opacities, screen_boxes
from stickstage.services.renderer.review.seen_text import SAMPLE_EM, SeenRun
from stickstage.services.renderer.state.moment import Moment
from stickstage.services.renderer.state.view import View

COVERED_FROM_EM, COVERED_SHARE = 1.0, 0.34  # of a run: either is enough
LIMB_RADIUS = 0.035  # in heights
HIDES_FROM_OPACITY = 0.5
FACE_SHARE = 0.6  # of a head's width and height, about its middle


class Bodies:
    """The actors in a picture, each as a head and its bones."""

    def __init__(self, moment: Moment, view: View) -> None:
        self._moment, self._view = moment, view
        self._rows = rows_in_view(moment, view)
        self._heads = head_boxes(moment, view)[self._rows]
        depths = moment[DEPTH][self._rows]
        self._joints = view.to_px(moment[BODY][self._rows, : moment.cast.parents.shape[1], :2], depths[:, None])
        self._radii = LIMB_RADIUS * moment[HEIGHT][self._rows] * view.px_per_m_at(depths)

    def covering(self, run: SeenRun, prop: int) -> str | None:
        """The name of one who hides enough of a run of that prop. Whoever is on a solid chart is meant to be."""
        moment, record = self._moment, self._moment.props.records[prop]
        is_borne = max(moment.prop_poses.holder[prop], moment.prop_poses.host[prop]) >= 0
        if (
            not len(self._rows)
            or record.screen
            or is_borne
            or prop in moment.props.overlaid
            or (record.solid and record.graphic)
        ):
            return None
        depth, reach = moment.prop_poses.depth[prop], run.em_px + 4 * self._radii[:, None]
        is_near = (self._joints.min(axis=1) - reach < run.samples.max(axis=0)).all(axis=1)
        is_near &= (self._joints.max(axis=1) + reach > run.samples.min(axis=0)).all(axis=1)
        is_in_front = moment[DEPTH][self._rows] < depth + (LEVEL_M / 2 if depth >= 0 else -LEVEL_M / 2)
        for index in np.flatnonzero(is_near & is_in_front).tolist():
            if _is_enough(self._hides(index, run.samples)):
                return list(moment.cast.rows)[int(self._rows[index])]
        return None

    def faces_under(self, covers: "Covers") -> Iterator[tuple[int, str]]:
        """The row of each prop on the screen that lies over a face, and the name of its actor."""
        middles, halves = self._heads.mean(axis=1), FACE_SHARE * (self._heads[:, 1] - self._heads[:, 0]) / 2
        for row, low, high in zip(self._rows.tolist(), middles - halves, middles + halves, strict=True):
            for prop in covers.on_screen_over(low, high):
                yield prop, list(self._moment.cast.rows)[row]

    def _hides(self, index: int, points: Floats) -> Mask:
        parents = self._moment.cast.parents[self._rows[index]]
        ends, starts = self._joints[index][parents >= 0], self._joints[index][parents[parents >= 0]]
        bones, offsets = ends - starts, points[:, None] - starts
        along = (np.vecdot(offsets, bones) / np.maximum(np.vecdot(bones, bones), 1e-9)).clip(0, 1)
        on_a_bone = np.linalg.norm(offsets - along[..., None] * bones, axis=-1).min(axis=1) < self._radii[index]
        low, high = self._heads[index]
        on_the_head = np.linalg.norm((2 * points - low - high) / np.maximum(high - low, 1e-9), axis=1) < 1
        return np.asarray(on_a_bone | on_the_head)


class Covers:
    """The boxes that hide what is under them: each run of text, and each picture or card that is on the screen.

    `runs` are by the row of their prop.
    """

    def __init__(self, moment: Moment, view: View, runs: Mapping[int, list[SeenRun]]) -> None:
        self._names, poses, props = moment.props.names, moment.prop_poses, moment.props
        is_there = (poses.presence == 1) & (opacities(poses) >= HIDES_FROM_OPACITY)
        solid = np.array([row for row in props.on_screen.tolist() if is_there[row] and _is_filled(moment, row)], int)
        lettered = [(row, run.corners) for row, own in runs.items() if is_there[row] for run in own]
        corners = np.array([own for _, own in lettered]).reshape(-1, 4, 2)
        self._rows: Ints = np.array([*solid.tolist(), *(row for row, _ in lettered)], int)
        boxes = screen_boxes(moment, view, solid) if len(solid) else np.empty((0, 2, 2))
        self._lows = np.vstack([boxes[:, 0], corners.min(axis=1)])
        self._highs = np.vstack([boxes[:, 1], corners.max(axis=1)])
        self._is_on_screen = np.isin(self._rows, props.on_screen)
        self._layers = np.empty(len(props.names), int)
        self._layers[np.concatenate([props.back_to_front, props.on_screen, props.overlaid])] = range(len(props.names))

    def covering(self, run: SeenRun, prop: int) -> str | None:
        """The name of a prop that is drawn later, and hides enough of a run of that one."""
        is_near = self._meeting(run.samples.min(axis=0), run.samples.max(axis=0))
        for index in np.flatnonzero(is_near & (self._layers[self._rows] > self._layers[prop])).tolist():
            if _is_enough(((run.samples > self._lows[index]) & (run.samples < self._highs[index])).all(axis=1)):
                return self._names[int(self._rows[index])]
        return None

    def on_screen_over(self, low: Floats, high: Floats) -> list[int]:
        """The rows of the props on the screen that reach into a box."""
        return sorted(set(self._rows[self._is_on_screen & self._meeting(low, high)].tolist()))

    def _meeting(self, low: Floats, high: Floats) -> Mask:
        return np.asarray(((self._lows < high) & (self._highs > low)).all(axis=1))


def _is_filled(moment: Moment, row: int) -> bool:
    """Whether a prop hides about all that is in its box, as a picture or a card does, and words or lines do not."""
    prop = moment.props.records[row]
    if (graphic := graphic_of(prop)) is None:
        return not prop.members
    return graphic.fill is not None and graphic.fill[3] >= HIDES_FROM_OPACITY


def _is_enough(hidden: Mask) -> bool:
    """Whether a run is spoilt by having those of its samples hidden."""
    return bool(hidden.sum() * SAMPLE_EM >= COVERED_FROM_EM or hidden.mean() >= COVERED_SHARE)
