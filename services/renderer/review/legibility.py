"""Finds the props whose text is cut by the picture's edge, too small, too faint or covered, and those that hide a face.

A camera that moves cuts and shrinks much in passing, and a walker covers it. So a flaw counts only if a text has it for
most of the time for which it is seen, or for a good while on end.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from statistics import median

import numpy as np

from stickstage.formats.document.scalars import show
from stickstage.protocol.codec import Floats, Mask
from stickstage.protocol.columns import TICK_RATE
from stickstage.protocol.errors import KeyPath, Problem
from stickstage.services.renderer.flat.scenery.backdrops import palette_of
from stickstage.services.renderer.review.covering import Bodies, Covers
from stickstage.services.renderer.review.seen_text import SeenRun, seen_runs
from stickstage.services.renderer.state.moment import Moment

SMALLEST_FONT = 0.025  # of the picture's shorter side, which is 10 points on a phone
SMALLEST_ON_A_SIGN = 0.015  # which is scenery, and may be only a detail
LEAST_CONTRAST = 2.5  # as WCAG measures it
CUT_FROM_EM = 0.15  # beyond the picture's edge
READING_S = 1.0  # a text that has been large enough and whole for so long has been read
LEAST_S = 0.6  # for which any flaw must be seen
ON_END_S = {"text_clipped": 4.0, "text_covered": 2.0, "text_faint": 2.0, "face_covered": 2.0}  # but not for a sign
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

    def check(self, moment: Moment) -> None:
        """Notes the flaws of the props that have text, or are on the screen."""
        view, palette, poses, props = moment.view(self._size), palette_of(moment), moment.prop_poses, moment.props
        is_shown = (poses.presence == 1) & ~np.isin(np.maximum(poses.holder, poses.host), moment.off_stage)
        seen = {row: seen_runs(moment, view, palette, row) for row in props.lettered[is_shown[props.lettered]].tolist()}
        bodies, covers = Bodies(moment, view), Covers(moment, view, seen)
        faces, seconds = dict(bodies.faces_under(covers)), (moment.reel.first_tick + moment.tick) / TICK_RATE
        for row in sorted({*seen, *props.on_screen[is_shown[props.on_screen]].tolist()}):
            prop, runs = props.records[row], seen.get(row, [])
            if not (runs or prop.screen):
                continue
            is_sign = bool(runs) and prop.graphic is None and prop.kind != "text"
            watched = self._watched.setdefault(
                props.names[row], _Watched(is_sign, runs[0].text if runs else "", seconds)
            )
            watched.shown_s += self._step_s
            if not runs or any(_inside(run.samples, self._size).any() for run in runs):
                watched.seen_s += self._step_s
                found = dict(self._flaws(runs, (bodies, covers), row, is_sign)) if runs else {}
                found |= {"face_covered": f"this lies over the face of {faces[row]}"} if row in faces else {}
                self._note(watched, found, seconds)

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

    def _flaws(
        self, runs: list[SeenRun], others: tuple[Bodies, Covers], row: int, is_sign: bool
    ) -> Iterator[tuple[str, str]]:
        """The code and the description of each that a prop's text has in this moment."""
        if cut := next(
            (run for run in runs if not _inside(run.corners, self._size, CUT_FROM_EM * run.em_px).all()), None
        ):
            yield "text_clipped", f"{show(cut.text)} is cut off by the edge of the picture"
        share = median(run.em_px for run in runs for _ in run.samples) / min(self._size)
        if share < (SMALLEST_ON_A_SIGN if is_sign else SMALLEST_FONT):
            size = f"its font size is {share:.1%} of the picture's shorter side, and needs {SMALLEST_FONT:.1%}"
            yield "text_small", f"{show(min(runs, key=lambda run: run.em_px).text)} is too small for a phone: {size}"
        ratio, text = min(((run.contrast, run.text) for run in runs if run.contrast), default=(np.inf, ""))
        if ratio < LEAST_CONTRAST:
            yield "text_faint", f"{show(text)} is low in contrast: {ratio:.1f} to 1, and needs {LEAST_CONTRAST:g} to 1"
        bodies, covers = others
        for run in runs:
            if name := bodies.covering(run, row) or covers.covering(run, row):
                yield "text_covered", f"{show(run.text)} is covered by {name}"
                break


def _inside(points: Floats, size: tuple[int, int], slack_px: float = 0.0) -> Mask:
    return np.asarray(((points >= -slack_px) & (points <= np.add(size, slack_px))).all(axis=1))
