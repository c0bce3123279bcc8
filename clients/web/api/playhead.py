"""Which moment of the stage a picture should show, so that slow motion is as smooth live as it is in a film."""

import math

from stickstage.protocol.client.recording import Previewed
from stickstage.protocol.columns import TICK_RATE


class Playhead:
    """In slow motion it goes from one tick to the next in the time that the stage waits between them.

    It moves 60 times a second, so that viewers share their pictures. Times are the wall clock's, in seconds.
    """

    def __init__(self) -> None:
        self._speed, self._shown, self._frame_came = 1.0, -math.inf, 0.0

    def note_frame(self, now: float) -> None:
        self._frame_came = now

    def note_picture(self, picture: Previewed) -> None:
        self._speed, self._shown = picture.speed, picture.tick - picture.behind

    def moment(self, tick: int, now: float) -> float | None:
        """For `preview`, while the newest frame is of that tick. It never steps back, and is None at full speed."""
        if self._speed == 1:
            return None
        steps = 1 + math.floor((now - self._frame_came) * TICK_RATE)
        return min(max(tick - 1 + steps * self._speed, self._shown), tick)
