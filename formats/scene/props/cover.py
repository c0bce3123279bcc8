"""What the shapes in front hide of a drawing's lines. Points are in shares of its width and height, from a corner."""

import numpy as np

from stickstage.formats.picture.reading import Picture
from stickstage.protocol.codec import Floats

CELLS = 320  # along each side
BESIDE_INK_CELLS = 3  # the side of the square round a point in which it must be blank
SHORTEST_CELLS = 2.5  # less of a line than this, between shapes that hide it, is not worth a stroke


class Cover:
    """The part of a picture in which no line shows: where it is blank, and what the shapes added so far fill."""

    def __init__(self, picture: Picture) -> None:
        from PIL import ImageFilter  # slow to load, and most scenes draw nothing on

        near_ink = picture.drawn((CELLS, CELLS)).split()[3].filter(ImageFilter.MaxFilter(BESIDE_INK_CELLS))
        self._is_filled = np.asarray(near_ink) == 0

    def add(self, rings: list[Floats]) -> None:
        """One shape. Where its rings overlap, it is taken to have a hole."""
        from PIL import Image, ImageDraw

        is_inside = np.zeros_like(self._is_filled)
        for ring in (own for own in rings if len(own) > 2):
            image = Image.new("1", (CELLS, CELLS))
            ImageDraw.Draw(image).polygon((ring.clip(-10, 10) * CELLS - 0.5).ravel().tolist(), fill=1)
            is_inside ^= np.asarray(image)
        self._is_filled |= is_inside

    def uncovered(self, line: Floats) -> list[Floats]:
        """The parts of a line that are not hidden, nor outside the drawing."""
        along = np.concatenate([[0], np.hypot(*np.diff(line.clip(-10, 10), axis=0).T).cumsum()]) * CELLS
        steps = np.union1d(along, np.arange(0, along[-1]))
        points = np.column_stack([np.interp(steps, along, axis) for axis in line.clip(-10, 10).T])
        column, row = (points * CELLS).astype(int).clip(0, CELLS - 1).T
        is_seen = ~self._is_filled[row, column] & (np.abs(points - 0.5) < 0.5 + 1 / CELLS).all(axis=1)
        if is_seen.all():
            return [line.clip(0, 1)]
        is_kept = np.isin(steps, along)
        runs = np.flatnonzero(np.diff(is_seen, prepend=False, append=False)).reshape(-1, 2)
        is_kept[runs[:, 0]] = is_kept[runs[:, 1] - 1] = True
        long_runs = (
            slice(start, end) for start, end in runs.tolist() if steps[end - 1] - steps[start] > SHORTEST_CELLS
        )
        return [points[run][is_kept[run]].clip(0, 1) for run in long_runs]
