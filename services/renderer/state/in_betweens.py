"""The moments between two ticks, which make slow motion smooth on a live stage."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from stickstage.services.renderer.state.moment import Moment

MOST_TICKS_BRIDGED = 3  # for a viewer that has missed some


class InBetweens:
    """Keeps the last two ticks that were previewed in slow motion, so as to show the moments between them."""

    def __init__(self) -> None:
        self._earlier: Moment | None = None
        self._latest: Moment | None = None

    def moment(self, now: "Moment", wanted: float | None) -> "Moment":
        """The nearest to the `wanted` tick that it can give, which is `now` unless that is in slow motion."""
        if now.slow_motion.speed_at(round(now.tick)) == 1:
            self._earlier = self._latest = None
            return now
        if self._latest and self._latest.tick != now.tick:
            self._earlier = self._latest if 0 < now.tick - self._latest.tick <= MOST_TICKS_BRIDGED else None
        self._latest = now
        if self._earlier is None or wanted is None or not wanted < now.tick:
            return now
        return self._earlier.towards(now, max(wanted, self._earlier.tick))
