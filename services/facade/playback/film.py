"""Plays a film's scenes one after another, and decides when each ends."""

import math

from msgspec import structs

from stickstage.formats.scene.film import Film
from stickstage.protocol import limits
from stickstage.protocol.client.ops import Load
from stickstage.protocol.columns import TICK_RATE
from stickstage.protocol.errors import ErrorList, InputError, Problem
from stickstage.protocol.scene.settings import SHORTEST_TRANSITION_S
from stickstage.protocol.tables import ONLY, REEL, TERRAIN, Reel, ticks_in_a_scene
from stickstage.services.facade.authoring.show import Show
from stickstage.services.facade.core import trace
from stickstage.services.facade.core.trace import TraceWriter

CLOSING_TICKS = TICK_RATE
IDLE_LOOP_TICKS = 4 * TICK_RATE  # for a loop in which nobody does anything


class FilmPlayback:
    """A scene lasts for its duration, or until no service has work left. Only the last then has a closing second.

    `ticks` counts those of the whole film that have run. A single scene is a film of one.
    """

    def __init__(self, show: Show, order: Load) -> None:
        self._show, self._simulation, self._order = show, show.simulation, order
        self._film = Film(order.scene)
        self._film_ticks = _ticks_in(self._film.duration)
        self._trace, self.ticks = TraceWriter(), 0
        # Opening every scene finds a mistake in any before anything is played. The first is left open.
        errors = ErrorList()
        for index in reversed(range(len(self._film))):
            self._simulation.warnings = []  # each of the others gives its own again when its turn comes
            with errors.catching():
                self._open(index)
        errors.raise_any()
        if self._settings.loop:
            self._open(0, self._measure_loop())
        self.loaded = show.loaded()

    @property
    def ended(self) -> bool:
        return (self._reel.is_last and self._scene_is_over) or self.ticks >= self._film_ticks

    @property
    def progress(self) -> float:
        """From 0 to 1: by the clock if the duration is known, and otherwise by the pieces of work that are done."""
        if self._settings.duration:
            of_scene = self._simulation.ticks / self._scene_ticks
        else:
            done = sum(done for done, _ in self._simulation.work.values())
            closing = self._idle_ticks / CLOSING_TICKS  # the closing second counts as one more piece
            of_scene = (done + closing) / (done + self._work_left() + 1)
        of_film = (self._index + of_scene) / len(self._film)
        return min(1.0, max(of_film, self.ticks / self._film_ticks))

    def tick(self, traced: bool) -> bytes:
        """Runs one tick, of the next scene if this one is over. If `traced`, it returns the trace's line."""
        if self._scene_is_over:
            if self._film.transitions[self._index + 1].shows_both:
                self._simulation.show_latest()
            self._simulation.warnings += self._simulation.draw_queue.catch_up_all()
            self.locate_warnings()
            self._open(self._index + 1)
        self._tick_scene()
        self.ticks += 1
        if self.ended and not self._reel.is_last:
            message = f"the film's duration ends it before scene {self._index + 2} has begun"
            self._simulation.warnings.append(Problem("cut_off", message, ("scenes", self._index + 1), fault=True))
        return self._trace.line(self._simulation, self._trace_keys()) if traced else b""

    def locate_warnings(self) -> None:
        """Turns the paths of the simulation's warnings, which are within the open scene, into paths in the film."""
        self._simulation.warnings = [
            structs.replace(warning, path=self._film.locate(self._index, warning.path)) if warning.path else warning
            for warning in self._simulation.warnings
        ]

    @property
    def _scene_is_over(self) -> bool:
        return self._simulation.ticks >= self._scene_ticks

    def _work_left(self) -> int:
        return sum(left for _, left in self._simulation.work.values())

    def _open(self, index: int, loop_ticks: int = 0) -> None:
        self._index = index
        self._idle_ticks = 0  # in a row, in which no service has had work left
        self._scene_ticks: float = math.inf  # its length, once that is known
        self._reel = Reel(
            number=index,
            first_tick=self.ticks,
            is_last=index == len(self._film) - 1,
            transition=self._film.transitions[index],
            loop_ticks=loop_ticks,
            open_ended=not (self._order.in_part or self._film.duration),
        )
        with self._film.locating(self._index):
            self._settings = self._show.load(Load(self._film.scene(index), self._order.size), self._reel).settings
        duration_ticks = _ticks_in(self._settings.duration)
        transition = self._reel.transition
        if transition.shows_both and duration_ticks < ticks_in_a_scene(transition):  # so that it is over in time
            brief = structs.replace(transition, duration=max(duration_ticks / TICK_RATE, SHORTEST_TRANSITION_S))
            self._reel = structs.replace(self._reel, transition=brief)
        stops_at = min(duration_ticks, self._film_ticks - self.ticks)
        if stops_at < math.inf:
            self._reel = structs.replace(self._reel, stops_at=int(stops_at))
            self._simulation.put(REEL, self._reel)
        if loop_ticks or self._settings.duration:
            self._end_scene_at(loop_ticks or int(duration_ticks))

    def _tick_scene(self) -> None:
        with self._film.locating(self._index):
            if not self._simulation.ticks:
                self._show.set_mode("play")
            self._simulation.tick()
        self._idle_ticks = 0 if self._work_left() else self._idle_ticks + 1
        is_done = self._idle_ticks >= (CLOSING_TICKS if self._reel.is_last else 1)
        if is_done and self._scene_ticks == math.inf:
            self._end_scene_at(self._simulation.ticks + self._fade_out_ticks())

    def _fade_out_ticks(self) -> int:
        following = None if self._reel.is_last else self._film.transitions[self._index + 1]
        return ticks_in_a_scene(following) if following and following.type == "fade" else 0

    def _end_scene_at(self, tick: int) -> None:
        self._scene_ticks = tick
        if ticks := self._fade_out_ticks():
            self._simulation.put(REEL, structs.replace(self._reel, fades_out_at=tick - ticks, fade_out_ticks=ticks))

    def _measure_loop(self) -> int:
        """A loop's length in ticks, which breathing and blinks are to fit. Without a duration it is played unseen."""
        if self._settings.duration:
            return int(_ticks_in(self._settings.duration))
        while not self._idle_ticks:
            check_length(self._simulation.ticks)
            self._tick_scene()
        self._simulation.warnings = []
        return self._simulation.ticks - 1 or IDLE_LOOP_TICKS  # the tick that ends it is the first of the next round

    def _trace_keys(self) -> dict[str, object]:
        """In a film's trace the ticks run on, and the first of each scene brings its terrain."""
        if len(self._film) == 1:
            return {}
        tick, scene = self.ticks - 1, self._index + 1
        keys: dict[str, object] = {"tick": tick, "time": round(tick / TICK_RATE, trace.DECIMALS), "scene": scene}
        if self._simulation.ticks == 1:
            keys["terrain"] = [solid.polygon() for solid in self._simulation.store.records(TERRAIN)[ONLY]]
        return keys


def check_length(ticks: float) -> None:
    if ticks >= limits.RENDER_SECONDS * TICK_RATE:
        raise InputError(f"the scene runs past the limit of {limits.RENDER_SECONDS // 3600} hours")


def _ticks_in(seconds: float | None) -> float:
    """A whole number of at least 1, or for no duration, infinity."""
    return math.inf if seconds is None else max(1, math.ceil(round(seconds * TICK_RATE, 6)))
