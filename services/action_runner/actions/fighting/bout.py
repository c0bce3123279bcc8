"""One fight, between a `hero` and its foes: who is in it, who is to win, and how much time is left for that."""

import random

from msgspec import Struct

from stickstage.protocol import columns as c
from stickstage.protocol.tables import Table
from stickstage.protocol.tasks import Task
from stickstage.services.action_runner.actions.fighting import attacks, choreography, tuning
from stickstage.services.action_runner.actions.fighting.choreography import Cue
from stickstage.services.action_runner.actions.fighting.fighter import Fighter
from stickstage.services.action_runner.state.blackboard import Blackboard


class Bout(Struct, kw_only=True):
    """Times are ticks. Those who have been told to fight are its `callers`, and the rest join in unasked."""

    hero: str
    foes: list[str]  # in the order of their turns
    callers: list[str] = []
    winner: str = ""  # if one has been named
    seed: float
    home: float  # the x at which it began
    began: int
    ends: int
    is_timed: bool = False  # a caller has said when
    advanced: int = -1
    last_blow: int
    rests_until: int | None = None  # None until the first two have squared up
    exchanges: int = 0  # that have been begun
    cues: list[Cue] = []  # what is left of the latest
    hero_leads: bool = True
    thrown: int | None = None  # the first cue's blow, once it has been
    is_finishing: bool = False
    misses: int = 0
    beaten: list[str] = []
    over: int | None = None
    failure: tuple[str, str] | None = None
    sides: dict[str, float] = {}  # of the hero, on which each foe waits
    walks: dict[str, Task] = {}  # where each keeps the goals that it is walking to

    @property
    def victor(self) -> str:
        """Who is to win. Unless it is told, one beats many, and the seed decides between two."""
        by_luck = self.luck("winner").choice(sorted((self.hero, self.foes[0])))
        return self.winner or (self.hero if len(self.foes) > 1 else by_luck)

    @property
    def losers(self) -> list[str]:
        """Those who have yet to be knocked down."""
        return [name for name in (self.foes if self.victor == self.hero else [self.hero]) if name not in self.beaten]

    def luck(self, purpose: str) -> random.Random:
        return random.Random(f"{self.seed} {purpose}")

    def progress(self, tick: int) -> float:
        """From 0 to 1."""
        return min((tick - self.began) / max(self.ends - self.began, 1), 1.0)


BOUTS: Table[Bout] = Table("bouts", Bout)  # by the id of the task that began it
BOUTS_BEGUN = c.Column("bouts_begun")  # by each actor, so that a rematch is a new fight


class Timetable:
    """Counts back from a bout's end, through the knock-downs that are still to come. Times are seconds from now."""

    def __init__(self, board: Blackboard, bout: Bout) -> None:
        self._board, self._bout = board, bout
        self._victor, self._losers = Fighter(board, bout.victor), [Fighter(board, name) for name in bout.losers]

    def finish(self, place: int = 0) -> list[Cue]:
        """The exchange that knocks down the next loser, or the one so many places after it."""
        bout = self._bout
        is_quick = bout.misses > 0 or (bout.victor == bout.hero and len(bout.foes) > 1)
        cues = choreography.finish(bout.seed, len(bout.beaten) + bout.misses + place, is_quick=is_quick)
        return choreography.suited(cues, self._victor, self._losers[place])

    def until_knock_down(self) -> float:
        """When the next loser must fall, for the last to do so on time."""
        seconds = (self._bout.ends - self._board.world.tick) / c.TICK_RATE - tuning.AFTERMATH_S
        for place, loser in enumerate(self._losers[1:], 1):
            seconds -= tuning.TURNING_TO_NEXT_S + choreography.seconds_of(self.finish(place), self._victor, loser)
        return seconds

    def until_finish(self) -> float:
        """When the next loser's last exchange must begin. It is early, so that the last blow can wait for its time."""
        cues, pair = self.finish(), (self._victor, self._losers[0])
        attacker, defender = choreography.roles(cues[0], *pair)
        closing_in = attacks.seconds_to_close(attacker, choreography.attack_for(cues, attacker, defender))
        needs = min(closing_in, tuning.LONGEST_CLOSING_IN_S) + choreography.seconds_of(cues, *pair) + tuning.WIND_UP_S
        return self.until_knock_down() - needs
