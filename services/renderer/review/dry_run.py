"""What a viewer would miss in a moment, found without drawing it."""

from collections.abc import Iterator
from itertools import combinations
from typing import TYPE_CHECKING

import numpy as np

from stickstage.protocol.codec import Floats
from stickstage.protocol.errors import KeyPath, Problem
from stickstage.services.renderer.flat.figures import head_boxes
from stickstage.services.renderer.state.moment import Moment
from stickstage.services.renderer.text import bubbles

if TYPE_CHECKING:
    from stickstage.services.renderer.review.legibility import Legibility

CHECKS_PER_S = 5
CHECKS_BEFORE_REPORTING = 3  # the camera may take a moment to get there
OVERLAP_PX = 2.0


class DryRun:
    """Collects `findings` from the moments that it is shown. Each is reported once for its line of speech."""

    def __init__(self, size: tuple[int, int]) -> None:
        self.findings: list[Problem] = []
        self._size = size
        self._counts: dict[tuple[str, KeyPath], int] = {}
        self._legibility: Legibility | None = None
        self._scene = 0  # its number in the film

    def check(self, moment: Moment) -> None:
        self._check_text(moment)
        for code, message, path in self._faults(moment):
            self._counts[code, path] = count = self._counts.get((code, path), 0) + 1
            if count == CHECKS_BEFORE_REPORTING:
                self.findings.append(Problem(code, message, path))

    def finish(self, scene: KeyPath = ()) -> None:
        """Adds what can be told only once a scene is over. `scene` is its path, if another has been opened since."""
        self.findings += self._legibility.findings(scene) if self._legibility else ()
        self._legibility = None

    def _check_text(self, moment: Moment) -> None:
        if moment.reel.number != self._scene:
            self.finish(("scenes", self._scene))
            self._scene = moment.reel.number
        if len(moment.props.lettered) or len(moment.props.on_screen):
            from stickstage.services.renderer.review.legibility import Legibility  # most scenes have no text

            self._legibility = self._legibility or Legibility(self._size, 1 / CHECKS_PER_S)
            self._legibility.check(moment)

    def _faults(self, moment: Moment) -> Iterator[tuple[str, str, KeyPath]]:
        if not moment.speech:
            return
        heads, names = head_boxes(moment, moment.view(self._size)), list(moment.cast.rows)
        for row, line in moment.speech.items():
            middle = heads[row].mean(axis=0)
            if not (middle > 0).all() or (middle > self._size).any():
                yield "off_screen", f"{names[row]} is off screen while speaking", line.path
        if shown := bubbles.bubbles(moment, self._size, heads):
            for one, other in combinations(range(len(shown.rows)), 2):
                if _overlap(shown.boxes[one], shown.boxes[other]):
                    pair = f"{names[shown.rows[one]]} and {names[shown.rows[other]]}"
                    yield "bubbles_overlap", f"the bubbles of {pair} overlap", moment.speech[shown.rows[one]].path


def _overlap(one: Floats, other: Floats) -> bool:
    return bool((np.minimum(one[1], other[1]) - np.maximum(one[0], other[0]) > OVERLAP_PX).all())
