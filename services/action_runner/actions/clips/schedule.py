"""How long a gesture lasts, and how its clip is fitted into that time."""

from dataclasses import dataclass

from stickstage.kinematics.clips import Clip
from stickstage.protocol.columns import TICK_RATE
from stickstage.protocol.records.acting import FOR_EVER
from stickstage.services.action_runner import tuning


@dataclass(frozen=True)
class Schedule:
    clip: Clip
    seconds: float | None  # the time to fill, if one is set
    times: int  # otherwise, the passes or cycles to play
    until_beat: bool  # it goes on after that, until its beat ends
    seamless: bool  # the scene is a loop
    by_passes: bool  # it is played from end to end, and goes round neither a loop of its own nor the scene's
    speed: float  # that was asked for

    def cycles_and_speed(self) -> tuple[float, float]:
        """A set time is filled by one pass, or by a whole number of cycles, hurried or drawn out."""
        clip, seconds = self.clip, self.seconds
        if self.by_passes:
            return 1, self.speed if seconds is None else clip.duration / max(seconds, 1 / TICK_RATE)
        if clip.is_posture or self.until_beat:
            return FOR_EVER, self.speed
        if seconds is None:
            return self.times, self.speed
        cycle = clip.cycle[1] - clip.cycle[0]
        lead_in_and_out = 0 if self.seamless else clip.duration - cycle
        cycles = max(round((seconds * self.speed - lead_in_and_out) / cycle), 1)
        return cycles, min((lead_in_and_out + cycles * cycle) / max(seconds, 1e-6), tuning.MOST_HURRY * self.speed)

    def length(self) -> float:
        """The seconds of one pass, or for a clip that goes round a loop, those after which the gesture may end."""
        return self._clip_seconds() / self.speed if self.seconds is None else self.seconds

    def _clip_seconds(self) -> float:
        loop_start, loop_end = self.clip.cycle
        if self.by_passes:
            return self.clip.duration
        if self.seamless:
            return self.times * (loop_end - loop_start)
        if self.clip.is_posture:
            return loop_start
        return loop_end if self.until_beat else float(self.clip.length(self.times))
