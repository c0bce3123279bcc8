"""Finds the props whose text is hard to read: cut by the picture's edge, too small, too faint, or behind an actor.

A camera that moves cuts and shrinks much in passing, and a walker covers it. So a flaw counts only if a text has it for
most of the time for which it is seen, or for a good while on end.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from statistics import median

import numpy as np

from stickstage.formats.document.scalars import show
from stickstage.formats.graphics.inks import contrast
from stickstage.protocol.codec import Floats, Mask
from stickstage.protocol.columns import BODY, DEPTH, HEIGHT, TICK_RATE
from stickstage.protocol.errors import KeyPath, Problem
from stickstage.services.renderer.flat.actors import LEVEL_M
from stickstage.services.renderer.flat.backdrops import palette_of
from stickstage.services.renderer.flat.figures import head_boxes, rows_in_view
from stickstage.services.renderer.review.seen_text import SAMPLE_EM, SeenRun, seen_runs
from stickstage.services.renderer.state.moment import Moment
from stickstage.services.renderer.state.view import View

SMALLEST_FONT = 0.025  # of the picture's shorter side, which is 10 points on a phone
SMALLEST_ON_A_SIGN = 0.015  # which is scenery, and may be only a detail
LEAST_CONTRAST = 2.5  # as WCAG measures it
CUT_FROM_EM = 0.15  # beyond the picture's edge
COVERED_FROM_EM, COVERED_SHARE = 1.0, 0.34  # of a run: either is enough
LIMB_RADIUS = 0.035  # in heights
READING_S = 1.0  # a text that has been large enough and whole for so long has been read
LEAST_S = 0.6  # for which any flaw must be seen
ON_END_S = {"text_clipped": 4.0, "text_covered": 2.0, "text_faint": 2.0}  # for a sign, which is scenery, none of these
_OF_THE_CAMERA = ("text_clipped", "text_small")  # one good look makes up for these


@dataclass
class _Flaw:
    """One kind of flaw in one prop. `message` is about the moment at which its longest spell began."""

    message: str = ""
    seconds: float = 0.0
    longest_s: float = 0.0
    spell: tuple[str, float] = ("", 0.0)  # the message and the length of the one that is going on


@dataclass
class _Watched:
    is_sign: bool
    text: str
    since: float
    shown_s: float = 0.0
    seen_s: float = 0.0  # with any of its text in the picture
    flaws: dict[str, _Flaw] = field(default_factory=dict)


class Legibility:
    """Is shown the moments of one scene, `step_s` apart."""

    def __init__(self, size: tuple[int, int], step_s: float) -> None:
        self._size, self._step_s = size, step_s
        self._watched: dict[str, _Watched] = {}

    def check(self, moment: Moment, rows: list[int]) -> None:
        """`rows` are those of the props that may have text."""
        view, palette, poses = moment.view(self._size), palette_of(moment), moment.prop_poses
        bodies, seconds = _Bodies(moment, view), (moment.reel.first_tick + moment.tick) / TICK_RATE
        for row in rows:
            is_away = max(poses.holder[row], poses.host[row]) in moment.off_stage
            if poses.presence[row] < 1 or is_away or not (runs := seen_runs(moment, view, palette, row)):
                continue
            prop = moment.props.records[row]
            new = _Watched(prop.graphic is None and prop.kind != "text", runs[0].text, seconds)
            watched = self._watched.setdefault(moment.props.names[row], new)
            watched.shown_s += self._step_s
            if any(_inside(run.samples, self._size).any() for run in runs):
                watched.seen_s += self._step_s
                self._note(watched, dict(self._flaws(runs, bodies, row, watched.is_sign)), seconds)

    def findings(self, scene: KeyPath = ()) -> Iterator[Problem]:
        """Once the scene is over. `scene` is its path in a film."""
        for name, watched in self._watched.items():
            path = (*scene, "props", name)
            if not (watched.seen_s or watched.is_sign) and watched.shown_s >= LEAST_S:
                message = f"from {watched.since:.1f} s, {show(watched.text)} is outside the picture, and is never seen"
                yield Problem("text_clipped", message, path)
            for code, flaw in watched.flaws.items():
                fine_s = watched.seen_s - flaw.seconds
                is_usual = fine_s < min(flaw.seconds, READING_S) if code in _OF_THE_CAMERA else fine_s < flaw.seconds
                is_long = not watched.is_sign and flaw.longest_s >= ON_END_S.get(code, np.inf)
                if is_long or (is_usual and flaw.seconds >= LEAST_S):
                    yield Problem(code, flaw.message, path)

    def _note(self, watched: _Watched, found: dict[str, str], seconds: float) -> None:
        for code in found | watched.flaws:
            flaw = watched.flaws.setdefault(code, _Flaw())
            if code not in found:
                flaw.spell = "", 0.0
                continue
            flaw.spell = flaw.spell[0] or f"at {seconds:.1f} s, {found[code]}", flaw.spell[1] + self._step_s
            flaw.seconds += self._step_s
            if flaw.spell[1] > flaw.longest_s:
                flaw.message, flaw.longest_s = flaw.spell

    def _flaws(self, runs: list[SeenRun], bodies: "_Bodies", row: int, is_sign: bool) -> Iterator[tuple[str, str]]:
        """The code and the description of each that a prop has in this moment."""
        if cut := next(
            (run for run in runs if not _inside(run.corners, self._size, CUT_FROM_EM * run.em_px).all()), None
        ):
            yield "text_clipped", f"{show(cut.text)} is cut off by the edge of the picture"
        share = median(run.em_px for run in runs for _ in run.samples) / min(self._size)
        if share < (SMALLEST_ON_A_SIGN if is_sign else SMALLEST_FONT):
            size = f"its font size is {share:.1%} of the picture's shorter side, and needs {SMALLEST_FONT:.1%}"
            yield "text_small", f"{show(min(runs, key=lambda run: run.em_px).text)} is too small for a phone: {size}"
        ratio, text = min(
            ((contrast(run.ink, run.behind), run.text) for run in runs if run.behind), default=(np.inf, "")
        )
        if ratio < LEAST_CONTRAST:
            yield "text_faint", f"{show(text)} is low in contrast: {ratio:.1f} to 1, and needs {LEAST_CONTRAST:g} to 1"
        for run in runs:
            if actor := bodies.covering(run, row):
                yield "text_covered", f"{show(run.text)} is covered by {actor}"
                break


class _Bodies:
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
            hidden = self._hides(index, run.samples)
            if hidden.sum() * SAMPLE_EM >= COVERED_FROM_EM or hidden.mean() >= COVERED_SHARE:
                return list(moment.cast.rows)[int(self._rows[index])]
        return None

    def _hides(self, index: int, points: Floats) -> Mask:
        parents = self._moment.cast.parents[self._rows[index]]
        ends, starts = self._joints[index][parents >= 0], self._joints[index][parents[parents >= 0]]
        bones, offsets = ends - starts, points[:, None] - starts
        along = (np.vecdot(offsets, bones) / np.maximum(np.vecdot(bones, bones), 1e-9)).clip(0, 1)
        on_a_bone = np.linalg.norm(offsets - along[..., None] * bones, axis=-1).min(axis=1) < self._radii[index]
        low, high = self._heads[index]
        on_the_head = np.linalg.norm((2 * points - low - high) / np.maximum(high - low, 1e-9), axis=1) < 1
        return np.asarray(on_a_bone | on_the_head)


def _inside(points: Floats, size: tuple[int, int], slack_px: float = 0.0) -> Mask:
    return np.asarray(((points >= -slack_px) & (points <= np.add(size, slack_px))).all(axis=1))
