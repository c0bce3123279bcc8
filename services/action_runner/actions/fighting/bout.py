"""One fight, between a `hero` and its foes, who come at it in turn. It moves all of them, a tick at a time."""

import random

from msgspec import Struct

from stickstage.protocol import columns as c
from stickstage.protocol.tables import Table
from stickstage.protocol.tasks import Task, TaskStatus
from stickstage.services.action_runner.actions.base import ActionContext
from stickstage.services.action_runner.actions.fighting import attacks, choreography, parries, ringcraft, tuning
from stickstage.services.action_runner.actions.fighting.choreography import Cue
from stickstage.services.action_runner.actions.fighting.fighter import Fighter, move_named
from stickstage.services.action_runner.actions.going import travel
from stickstage.services.action_runner.actions.outcomes import Failed
from stickstage.services.action_runner.actions.together import unfinished_parts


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


BOUTS: Table[Bout] = Table("bouts", Bout)  # by the id of the task that began it


class Ring:
    """A bout in this tick. `ctx` is that of any of its callers."""

    def __init__(self, ctx: ActionContext, bout: Bout) -> None:
        self._ctx, self._bout, self._tick = ctx, bout, ctx.world.tick
        self._luck = random.Random(f"{bout.seed} {self._tick - bout.began}")

    def advance(self) -> Failed | None:
        bout, rows = self._bout, self._ctx.world.rows
        if gone := next((name for name in (bout.hero, *bout.foes) if name not in rows), None):
            return Failed("target_gone", f"{gone} has been removed")
        fighters = {name: Fighter(self._ctx.board, name) for name in (bout.hero, *bout.foes)}
        hero = fighters[bout.hero]
        if failure := self._count_out(fighters):
            return failure
        free = [own for own in fighters.values() if own.name not in bout.beaten and self._is_free(own)]
        for fighter in free:
            fighter.keep_guard()
        if bout.over is not None:
            return None
        if self._tick - bout.last_blow > tuning.PATIENCE_S * c.TICK_RATE:
            return Failed("unreachable", f"no blow could be struck for {tuning.PATIENCE_S:g} s")
        foes = [own for own in free if own is not hero]
        if hero not in free or not foes or foes[0].name != bout.foes[0]:
            bout.cues, bout.thrown = [], None
        if hero not in free or not foes:
            return None
        self._give_turn(foes[0].name)
        return self._fight(hero, foes[0]) or self._wait_in_line(hero, foes)

    def stand_down(self) -> None:
        """Stops any who are walking for it. Guards drop by themselves."""
        for name in self._bout.walks.keys() & self._ctx.world.rows.keys():
            if any(goal.status is TaskStatus.RUNNING for goal in self._bout.walks[name].children.values()):
                fighter = Fighter(self._ctx.board, name)
                if not fighter.stint and self._is_free(fighter):
                    travel.halt(self._context(fighter))

    @property
    def _winner(self) -> str:
        """Unless it is told, one beats many, and the seed decides between two."""
        bout = self._bout
        by_luck = random.Random(f"{bout.seed} winner").choice(sorted((bout.hero, bout.foes[0])))
        return bout.winner or (bout.hero if len(bout.foes) > 1 else by_luck)

    @property
    def _losers(self) -> list[str]:
        """Those who have yet to be knocked down."""
        bout = self._bout
        return [name for name in (bout.foes if self._winner == bout.hero else [bout.hero]) if name not in bout.beaten]

    def _count_out(self, fighters: dict[str, Fighter]) -> Failed | None:
        """One who is down is beaten if it is to stay there, or if the end has begun."""
        bout = self._bout
        for name, fighter in fighters.items():
            stays_down = fighter.board[c.RISE][fighter.row] == c.Rise.NEVER
            if fighter.is_up or name in bout.beaten or bout.over is not None:
                continue
            if name == self._winner and stays_down:
                return Failed("unreachable", f"{name} is down, and so cannot win")
            if stays_down or (bout.is_finishing and name in self._losers):
                bout.beaten.append(name)
        if bout.over is None and not self._losers:
            bout.over = self._tick + round(tuning.AFTERMATH_S * c.TICK_RATE)
        return None

    def _is_free(self, fighter: Fighter) -> bool:
        """Whether it is on its feet, and no other action has its legs."""
        ctx, task = self._ctx, self._ctx.queues.running.get(fighter.name)
        if not fighter.is_up or task is None or fighter.name in self._bout.callers:
            return fighter.is_up
        return not any(ctx.registry.action_of(part).takes_legs(ctx.within(part)) for part in unfinished_parts(task))

    def _context(self, fighter: Fighter) -> ActionContext:
        """In which that fighter acts, whether or not it has been told to fight."""
        if fighter.name not in self._bout.walks:
            task = self._bout.walks[fighter.name] = self._ctx.task.new_child("fight", {})
            task.actor = fighter.name
            task.start(self._tick)
        return self._ctx.within(self._bout.walks[fighter.name])

    def _give_turn(self, name: str) -> None:
        self._bout.foes = [name, *(other for other in self._bout.foes if other != name)]

    def _fight(self, hero: Fighter, foe: Fighter) -> Failed | None:
        bout = self._bout
        if bout.cues:
            return self._play_cue(*((hero, foe) if (bout.cues[0].by == "leader") == bout.hero_leads else (foe, hero)))
        if not ringcraft.is_near(hero, foe, tuning.RUNS_FROM if hero.stint and foe.stint else tuning.ENGAGES_WITHIN):
            return self._bring_together(hero, foe)
        pairs = (hero, foe), (foe, hero)
        are_ready = [ringcraft.face(self._context(fighter), other) for fighter, other in pairs]
        if bout.rests_until is None and all(are_ready):
            is_under_way = any(own.stint and own.stint.attack for own in (hero, foe))
            bout.rests_until = self._tick + round(
                (tuning.REST_S[0] if is_under_way else tuning.OPENING_S) * c.TICK_RATE
            )
            bout.home = (hero.root[0] + foe.root[0]) / 2
        if bout.rests_until is None:
            return None
        if self._tick >= bout.rests_until or self._is_time_to_finish():
            self._begin_exchange(hero, foe)
            return None
        for (fighter, other), is_ready in zip(pairs, are_ready, strict=True):
            if is_ready:
                ringcraft.spar(fighter, other, self._luck)
        return None

    def _bring_together(self, hero: Fighter, foe: Fighter) -> Failed | None:
        """Whoever has been told to fight goes to the other. Once it has begun, the hero stands its ground."""
        bout = self._bout
        hero_goes = hero.name in bout.callers and bout.rests_until is None
        pairs = [(hero, foe)] * hero_goes + [(foe, hero)] * (not hero_goes or foe.name in bout.callers)
        bout.last_blow += bool(any(self._ctx.board[c.GOAL_SPEED][walker.row] for walker, _ in pairs))
        outcomes = [ringcraft.come_up_to(self._context(walker), other) for walker, other in pairs]
        return next((outcome for outcome in outcomes if isinstance(outcome, Failed)), None)

    def _finish(self, number: int) -> list[Cue]:
        is_quick = self._winner == self._bout.hero and len(self._bout.foes) > 1
        return choreography.finish(self._bout.seed, number, is_quick=is_quick or self._bout.misses > 0)

    def _is_time_to_finish(self) -> bool:
        """Whether what is left of its time is needed for the knock-downs."""
        bout, board, needs = self._bout, self._ctx.board, tuning.AFTERMATH_S
        for number, loser in enumerate(self._losers, len(bout.beaten)):
            needs += choreography.seconds_of(self._finish(number), Fighter(board, self._winner), Fighter(board, loser))
            needs += tuning.SETTING_UP_S if number == len(bout.beaten) else tuning.TURNING_TO_NEXT_S
        needs += tuning.STEPPING_OUT_OF_LINE_S * (self._winner not in (bout.hero, bout.foes[0]))
        return bout.is_finishing or bout.ends - self._tick <= needs * c.TICK_RATE

    def _begin_exchange(self, hero: Fighter, foe: Fighter) -> None:
        bout = self._bout
        bout.is_finishing = self._is_time_to_finish()
        if bout.is_finishing and self._winner in (hero.name, foe.name):
            bout.cues, bout.hero_leads = self._finish(len(bout.beaten) + bout.misses), self._winner == hero.name
        elif bout.is_finishing:
            self._give_turn(self._winner)
        else:
            bout.cues = choreography.exchange(bout.seed, bout.exchanges)
            bout.hero_leads = self._hero_leads(hero, foe)
            bout.exchanges += 1

    def _hero_leads(self, hero: Fighter, foe: Fighter) -> bool:
        """So that the loser has the better of it for a while, and the fight stays about where it began."""
        bout = self._bout
        drift = (hero.root[0] + foe.root[0]) / 2 - bout.home
        if abs(drift) > tuning.DRIFT * hero.height:
            return drift * (hero.root[0] - foe.root[0]) > 0
        hits = [cue.by for cue in bout.cues if cue.answer == "hit"]
        if not hits:
            return self._luck.random() < 1 / 2
        is_setback = tuning.SETBACK[0] < self._progress() < tuning.SETBACK[1]
        hero_hits = (self._winner == hero.name) != is_setback
        return hero_hits == (hits[-1] == "leader")

    def _progress(self) -> float:
        return min((self._tick - self._bout.began) / max(self._bout.ends - self._bout.began, 1), 1.0)

    def _play_cue(self, attacker: Fighter, defender: Fighter) -> Failed | None:
        bout, cue = self._bout, self._bout.cues[0]
        if bout.thrown is None:
            speed = tuning.PACE[0] + (tuning.PACE[1] - tuning.PACE[0]) * self._progress()
            attack = choreography.attack_for(cue, attacker, defender)
            seconds = move_named(self._ctx.world, attack.blow).clip.moment / speed
            seconds += tuning.CAUGHT_OUT_S if cue.answer in ("hit", "falls") else -tuning.ANSWERS_IN_S
            is_ready = self._is_ready(defender, attacker, seconds)
            outcome = attacks.throw(self._context(attacker), attack, speed, waits=not is_ready)
            if outcome is None:
                bout.thrown = bout.last_blow = self._tick
            return outcome if isinstance(outcome, Failed) else None
        stint = attacker.stint
        thrown = stint.attack if stint and stint.attack and stint.attack.began == bout.thrown else None
        if thrown and thrown.verdict == "pending":
            if answer := choreography.answer_for(cue, thrown, attacker, defender):
                parries.meet(defender, attacker, answer)
            return None
        bout.cues, bout.thrown = bout.cues[1:], None
        if cue.answer == "falls" and not (thrown and thrown.verdict == "hit"):
            bout.misses += 1
        if bout.misses > tuning.MOST_MISSES:
            return Failed("missed", f"{defender.name} was out of reach")
        if not bout.cues or (not bout.is_finishing and self._is_time_to_finish()):
            self._end_exchange(cue)
        return None

    def _is_ready(self, defender: Fighter, attacker: Fighter, within_s: float) -> bool:
        """Whether it faces the attacker in its guard, and will be free by then."""
        ringcraft.face(self._context(defender), attacker)
        stint = defender.stint
        if not stint or stint.way != defender.way_to(attacker.spot().x):
            return False
        return defender.busy_for() <= max(within_s, 0.0)

    def _end_exchange(self, last: Cue) -> None:
        """The next foe is the first in line on the hero's other side, or else the first of all."""
        bout, (foe, *waiting) = self._bout, self._bout.foes
        rest = self._luck.uniform(*(tuning.REST_AMONG_MANY_S if waiting else tuning.REST_S))
        bout.cues, bout.rests_until = [], self._tick + round(rest * c.TICK_RATE)
        if last.answer == "falls" and bout.misses == 0:
            bout.beaten += [name for name in (foe, bout.hero) if name in self._losers]
        hero = Fighter(self._ctx.board, bout.hero)
        fighters = [Fighter(self._ctx.board, name) for name in waiting if name not in bout.beaten]
        at_hand = [own for own in fighters if ringcraft.is_at_station(own, hero, bout.sides.get(own.name, 0.0))]
        behind = [own for own in at_hand if bout.sides[own.name] != bout.sides.get(foe)]
        if following := [*behind, *at_hand][:1]:
            bout.foes = [*waiting, foe]
            self._give_turn(following[0].name)

    def _wait_in_line(self, hero: Fighter, foes: list[Fighter]) -> Failed | None:
        """The others take both sides of the hero, in the order of their turns."""
        bout, (foe, *waiting) = self._bout, foes
        bout.sides[foe.name] = hero.way_to(foe.spot().x)
        places = {bout.sides[foe.name]: 1, -bout.sides[foe.name]: 0}
        for fighter in waiting:
            side = bout.sides[fighter.name] = bout.sides.get(fighter.name) or ringcraft.side_for(fighter, hero, places)
            ctx, place = self._context(fighter), places[side]
            places[side] += 1
            if not ringcraft.is_near(fighter, hero, tuning.RUNS_FROM if fighter.stint else tuning.JOINS_WITHIN):
                if bout.rests_until is not None and isinstance(outcome := ringcraft.come_up_to(ctx, hero), Failed):
                    return outcome
            elif ringcraft.face(ctx, hero):
                others = [other for other in (hero, *foes) if other is not fighter]
                ringcraft.make_for(fighter, ringcraft.station(fighter, hero, side, place), others)
        return None
