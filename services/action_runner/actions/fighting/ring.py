"""Moves all who are in a bout, a tick at a time: the two whose turn it is, and those who wait."""

from itertools import compress

from stickstage.protocol import columns as c
from stickstage.protocol.tasks import TaskStatus
from stickstage.services.action_runner.actions.base import ActionContext
from stickstage.services.action_runner.actions.fighting import attacks, choreography, parries, ringcraft, tuning
from stickstage.services.action_runner.actions.fighting.bout import Bout, Timetable
from stickstage.services.action_runner.actions.fighting.choreography import Cue
from stickstage.services.action_runner.actions.fighting.fighter import DAZED, Fighter
from stickstage.services.action_runner.actions.going import travel
from stickstage.services.action_runner.actions.outcomes import Failed
from stickstage.services.action_runner.actions.together import unfinished_parts
from stickstage.services.action_runner.state.ongoing.knock_outs import KNOCK_OUTS, KnockOut


class Ring:
    """A bout in this tick. `ctx` is that of any of its callers."""

    def __init__(self, ctx: ActionContext, bout: Bout) -> None:
        self._ctx, self._bout, self._tick = ctx, bout, ctx.world.tick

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
    def _timetable(self) -> Timetable:
        return Timetable(self._ctx.board, self._bout)

    def _count_out(self, fighters: dict[str, Fighter]) -> Failed | None:
        """One who is down is beaten if it is to stay there, or if the end has begun."""
        bout = self._bout
        for name, fighter in fighters.items():
            stays_down = fighter.board[c.RISE][fighter.row] == c.Rise.NEVER
            if fighter.is_up or name in bout.beaten or bout.over is not None:
                continue
            if name == bout.victor and stays_down:
                return Failed("unreachable", f"{name} is down, and so cannot win")
            if stays_down or (bout.is_finishing and name in bout.losers):
                self._beat(name)
        if bout.over is None and not bout.losers:
            bout.over = self._tick + round(tuning.AFTERMATH_S * c.TICK_RATE)
        return None

    def _beat(self, name: str) -> None:
        self._bout.beaten.append(name)
        fight_goes_on_until = self._bout.ends if self._bout.losers else self._tick
        self._ctx.board.put(KNOCK_OUTS, name, KnockOut(self._tick, fight_goes_on_until))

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

    def _call_up(self, name: str) -> None:
        self._give_turn(name)
        self._rest(0.0)

    def _fight(self, hero: Fighter, foe: Fighter) -> Failed | None:
        bout = self._bout
        if bout.cues:
            return self._play_cue(*((hero, foe) if bout.hero_leads else (foe, hero)))
        if not ringcraft.is_near(hero, foe, tuning.RUNS_FROM if hero.stint and foe.stint else tuning.ENGAGES_WITHIN):
            return self._bring_together(hero, foe)
        pairs = (hero, foe), (foe, hero)
        are_ready = [ringcraft.face(self._context(fighter), other) for fighter, other in pairs]
        if bout.rests_until is None and all(are_ready):
            is_under_way = any(own.stint and own.stint.attack for own in (hero, foe))
            self._rest(tuning.SHORT_REST_S[0] if is_under_way else tuning.OPENING_S)
            bout.home = (hero.root[0] + foe.root[0]) / 2
        if bout.rests_until is None:
            return None
        rest_left = (bout.rests_until - self._tick) / c.TICK_RATE
        if rest_left > -tuning.STEPS_INTO_LANE_S and self._take_places(hero, foe, are_ready):
            return None
        if foe.name != bout.victor and (nearer := self._foe_in_the_way(hero, foe)):
            self._give_turn(nearer)
            return None
        if (spare := self._timetable.until_finish()) <= 0:
            self._begin_finish(hero, foe)
        elif rest_left <= 0 and not bout.is_finishing:
            self._begin_exchange(hero, foe, spare - tuning.BEFORE_THE_FINISH_S)
        idle_s = spare if rest_left <= 0 or bout.is_finishing else min(rest_left, spare)
        for (fighter, other), is_ready in zip(pairs, are_ready, strict=True):
            if is_ready and idle_s > tuning.SPARS_FOR_S and not bout.cues:
                ringcraft.spar(fighter, other, bout.luck(f"{fighter.name} {self._tick - bout.began}"))
        return None

    def _take_places(self, hero: Fighter, foe: Fighter, are_ready: list[bool]) -> bool:
        """Brings the two into one lane, with nobody between them. Returns whether they have yet to get there."""
        if (lane := ringcraft.lane_past_onlookers(hero, foe, self._bout.foes)) is not None:
            for fighter in compress((hero, foe), are_ready):
                fighter.step_by(0.0, lane - fighter.spot().depth)
            return True
        if is_out_of_line := len(self._bout.foes) > 1 and not ringcraft.is_in_lane(foe, hero):
            ringcraft.line_up(hero, foe, are_ready)
        return is_out_of_line

    def _foe_in_the_way(self, hero: Fighter, foe: Fighter) -> str | None:
        """One who has not got out from between them, and so keeps the turn."""
        names = (own.name for own in ringcraft.in_the_way(hero, foe) if own.stint)
        return next((name for name in names if name in self._bout.foes and name not in self._bout.beaten), None)

    def _rest(self, seconds: float) -> None:
        self._bout.rests_until = self._tick + round(seconds * c.TICK_RATE)

    def _bring_together(self, hero: Fighter, foe: Fighter) -> Failed | None:
        """Whoever has been told to fight goes to the other. Once it has begun, the hero stands its ground."""
        bout = self._bout
        hero_goes = hero.name in bout.callers and bout.rests_until is None
        pairs = [(hero, foe)] * hero_goes + [(foe, hero)] * (not hero_goes or foe.name in bout.callers)
        bout.last_blow += bool(any(self._ctx.board[c.GOAL_SPEED][walker.row] for walker, _ in pairs))
        outcomes = [ringcraft.come_up_to(self._context(walker), other) for walker, other in pairs]
        return next((outcome for outcome in outcomes if isinstance(outcome, Failed)), None)

    def _begin_finish(self, hero: Fighter, foe: Fighter) -> None:
        bout = self._bout
        bout.is_finishing = True
        if bout.victor in (hero.name, foe.name):
            timetable, bout.hero_leads = self._timetable, bout.victor == hero.name
            pair = (hero, foe) if bout.hero_leads else (foe, hero)
            bout.cues = choreography.last_within(timetable.finish(), timetable.until_knock_down(), *pair)
        else:
            self._call_up(bout.victor)

    def _begin_exchange(self, hero: Fighter, foe: Fighter, seconds: float) -> None:
        """As much of the next as fits into that time. With too little for any, they square up for the finish."""
        bout = self._bout
        cues = choreography.exchange(bout.seed, bout.exchanges)
        bout.hero_leads = self._hero_leads(cues, hero, foe)
        pair = (hero, foe) if bout.hero_leads else (foe, hero)
        cues = choreography.suited(cues, *pair)
        seconds -= attacks.seconds_to_close(pair[0], choreography.attack_for(cues, *pair))
        seconds -= tuning.VICTOR_STEPS_UP_S * (bout.victor not in (hero.name, foe.name))
        cues = choreography.last_within(cues, seconds, *pair)
        if choreography.seconds_of(cues, *pair) <= seconds:
            bout.cues, bout.exchanges = cues, bout.exchanges + 1
        elif bout.victor not in (hero.name, foe.name):
            self._call_up(bout.victor)

    def _hero_leads(self, cues: list[Cue], hero: Fighter, foe: Fighter) -> bool:
        """So that the loser has the better of it for a while, and the fight stays about where it began."""
        bout = self._bout
        drift = (hero.root[0] + foe.root[0]) / 2 - bout.home
        if abs(drift) > tuning.DRIFT * hero.height:
            hero_prevails = drift * (hero.root[0] - foe.root[0]) > 0
        else:
            is_setback = tuning.SETBACK[0] < bout.progress(self._tick) < tuning.SETBACK[1]
            hero_prevails = (bout.victor == hero.name) != is_setback
        return hero_prevails == (cues[-1].by == "leader")

    def _play_cue(self, leader: Fighter, other: Fighter) -> Failed | None:
        bout, cue = self._bout, self._bout.cues[0]
        attacker, defender = choreography.roles(cue, leader, other)
        if bout.thrown is None:
            return self._throw(attacker, defender)
        stint = attacker.stint
        thrown = stint.attack if stint and stint.attack and stint.attack.began == bout.thrown else None
        if thrown and thrown.verdict == "pending":
            if answer := choreography.answer_for(cue, thrown, attacker, defender):
                parries.meet(defender, attacker, answer)
            return None
        bout.cues, bout.thrown = bout.cues[1:], None
        has_felled = cue.answer == "falls" and bool(thrown and thrown.verdict == "hit")
        bout.misses += cue.answer == "falls" and not has_felled
        if bout.misses > tuning.MOST_MISSES:
            return Failed("missed", f"{defender.name} was out of reach")
        if has_felled and defender.name in bout.losers:
            self._beat(defender.name)
        if bout.cues:
            bout.cues = choreography.suited(bout.cues, leader, other)  # they may have come to stairs
            bout.cues = self._cues_that_fit(leader, other)
        if not bout.cues:
            self._end_exchange()
        return self._play_cue(leader, other) if bout.cues else None

    def _cues_that_fit(self, leader: Fighter, other: Fighter) -> list[Cue]:
        """A finish that is late skips to its end. One that is far too early breaks off, as a late exchange does."""
        bout = self._bout
        if not bout.is_finishing:
            return bout.cues if self._timetable.until_finish() > 0 else []
        seconds = self._timetable.until_knock_down()
        if (
            len(bout.losers) == 1
            and seconds > choreography.seconds_of(bout.cues, leader, other) + tuning.LONGEST_DAZE_S
        ):
            return []
        return choreography.last_within(bout.cues, seconds - tuning.LEAST_WIND_UP_S, leader, other)

    def _throw(self, attacker: Fighter, defender: Fighter) -> Failed | None:
        """Begins the first cue's blow once both are ready. The one that ends the fight also waits for its time."""
        bout, cue = self._bout, self._bout.cues[0]
        attack = choreography.attack_for(bout.cues, attacker, defender)
        speed = choreography.speed_of(attack, attacker, bout.progress(self._tick))
        speed *= tuning.COUNTER_SPEED if parries.has_just_evaded(attacker) and not attack.fells else 1.0
        seconds = attacks.seconds_to_land(attacker, attack, speed)
        choreography.cut_short(attacker, defender, attack, cue)
        leeway = tuning.CAUGHT_OUT_S if cue.answer in ("hit", "falls") else -tuning.ANSWERS_IN_S
        waits = not self._is_ready(defender, attacker, seconds + leeway)
        if cue.answer == "falls" and len(bout.losers) == 1:
            waits |= self._timetable.until_knock_down() > seconds + 1 / c.TICK_RATE
            if parries.is_reeling(defender) and defender.can_begin():
                defender.play(DAZED)
        outcome = attacks.throw(self._context(attacker), attack, speed, waits=waits)
        if outcome is None:
            bout.thrown = bout.last_blow = self._tick
        return outcome if isinstance(outcome, Failed) else None

    def _is_ready(self, defender: Fighter, attacker: Fighter, within_s: float) -> bool:
        """Whether it faces the attacker in its guard, and will be free by then."""
        ringcraft.face(self._context(defender), attacker)
        stint = defender.stint
        if not stint or stint.way != defender.way_to(attacker.spot().x):
            return False
        return defender.busy_for() <= max(within_s, 0.0)

    def _end_exchange(self) -> None:
        """Two take a long rest and a short one by turns. Among many, the next foe has its turn."""
        bout, (foe, *waiting) = self._bout, self._bout.foes
        is_long = not waiting and bout.exchanges % 2 == 0
        rest = bout.luck(f"rest {bout.exchanges}").uniform(*(tuning.LONG_REST_S if is_long else tuning.SHORT_REST_S))
        bout.cues = []
        if following := self._next_foe():
            bout.foes = [*waiting, foe]
            self._give_turn(following)
        self._rest(rest)

    def _next_foe(self) -> str | None:
        """The first in line on the hero's other side, or of all if none is there. Near the end, a victor steps up."""
        bout, (foe, *waiting) = self._bout, self._bout.foes
        if bout.losers == [bout.hero] and self._timetable.until_finish() < 2 * tuning.VICTOR_STEPS_UP_S:
            return bout.victor if bout.victor != foe else None
        hero = Fighter(self._ctx.board, bout.hero)
        fighters = [Fighter(self._ctx.board, name) for name in waiting if name not in bout.beaten]
        at_hand = [own.name for own in fighters if ringcraft.is_at_station(own, hero, bout.sides.get(own.name, 0.0))]
        behind = [name for name in at_hand if bout.sides[name] != bout.sides.get(foe)]
        is_one_sided = all(bout.sides.get(own.name) == bout.sides.get(foe) for own in fighters)
        return next(iter(at_hand if is_one_sided else behind), None)

    def _wait_in_line(self, hero: Fighter, foes: list[Fighter]) -> Failed | None:
        """The others take both sides of the hero, in the order of their turns. They make way for it to be felled."""
        bout, (foe, *waiting) = self._bout, foes
        side = bout.sides[foe.name] = hero.way_to(foe.spot().x)
        lines: dict[float, list[Fighter]] = {side: [foe], -side: []}
        makes_way = bout.is_finishing and bout.victor != bout.hero
        for fighter in waiting:
            side = bout.sides[fighter.name] = bout.sides.get(fighter.name) or ringcraft.side_for(fighter, hero, lines)
            ctx = self._context(fighter)
            if not ringcraft.is_near(fighter, hero, tuning.LEAVES_LINE_AT if fighter.stint else tuning.JOINS_WITHIN):
                if bout.rests_until is not None and isinstance(outcome := ringcraft.come_up_to(ctx, hero), Failed):
                    return outcome
            elif ringcraft.face(ctx, hero):
                station = ringcraft.station(fighter, hero, side, lines[side], makes_way=makes_way)
                ringcraft.make_for(fighter, station, hero)
            lines[side].append(fighter)
        return None
