"""Chooses the blows of a fight, and what becomes of each, from library/sparring/exchanges.toml."""

import random
from functools import cache
from itertools import pairwise
from typing import TYPE_CHECKING, Literal, NamedTuple, cast

import msgspec
from msgspec import Struct

from stickstage.library import catalog
from stickstage.protocol.tables import PROPS
from stickstage.services.action_runner.actions.fighting import footing, parries, tuning
from stickstage.services.action_runner.actions.fighting.fighter import STANCE, Attack, Fighter, move_named
from stickstage.services.action_runner.actions.fighting.parries import Answer
from stickstage.services.action_runner.actions.fighting.strikes import TWO_HANDED

if TYPE_CHECKING:
    from stickstage.formats.motion.blow import Blow


class Cue(NamedTuple):
    """One blow of an exchange: whose it is, and what the other does about it."""

    by: Literal["leader", "other"]
    blow: str
    answer: Answer | Literal["hit", "falls"]


class _Repertoire(Struct, frozen=True):
    """The keys of exchanges.toml, which explains them."""

    openings: list[list[Cue]]
    exchanges: list[list[Cue]]
    finishes: list[list[Cue]]
    quick_finishes: list[list[Cue]]
    can_be_ducked: list[str]
    bare_handed: list[str]
    on_stairs: dict[str, str]
    wielding: dict[str, str]
    holding: dict[str, str]


@cache
def _repertoire() -> _Repertoire:
    return msgspec.convert(catalog.table("sparring", "exchanges"), _Repertoire)


def exchange(seed: float, number: int) -> list[Cue]:
    """That one of a fight's, counting from 0. None comes again until all have."""
    choices = list(_repertoire().exchanges if number else _repertoire().openings)
    random.Random(f"{seed} exchanges").shuffle(choices)
    return list(choices[number % len(choices)])


def finish(seed: float, number: int, *, is_quick: bool) -> list[Cue]:
    """The exchange in which its leader knocks down that one of the losers."""
    choices = list(_repertoire().quick_finishes if is_quick else _repertoire().finishes)
    random.Random(f"{seed} finishes").shuffle(choices)
    return list(choices[number % len(choices)])


def roles(cue: Cue, leader: Fighter, other: Fighter) -> tuple[Fighter, Fighter]:
    """Its attacker and its defender."""
    return (leader, other) if cue.by == "leader" else (other, leader)


def suited(cues: list[Cue], leader: Fighter, other: Fighter) -> list[Cue]:
    """An exchange without the blows that a weapon has no like of, and on stairs with punches for its kicks."""
    repertoire, is_armed = _repertoire(), {"leader": leader.weapon(), "other": other.weapon()}
    *earlier, last = cues
    cues = [*(cue for cue in earlier if not (is_armed[cue.by] and cue.blow in repertoire.bare_handed)), last]
    if footing.is_on_stairs(leader) or footing.is_on_stairs(other):
        return [cue._replace(blow=repertoire.on_stairs.get(cue.blow, cue.blow)) for cue in cues]
    return cues


def last_within(cues: list[Cue], seconds: float, leader: Fighter, other: Fighter) -> list[Cue]:
    """As much of the end of an exchange as takes no longer than that, and at least its last blow."""
    tails = (cues[first:] for first in range(len(cues)))
    return next((tail for tail in tails if seconds_of(tail, leader, other) <= seconds), cues[-1:])


def seconds_of(cues: list[Cue], leader: Fighter, other: Fighter) -> float:
    """About how long an exchange between those two takes, until its last blow lands."""
    attacks = [attack_for([cue], *roles(cue, leader, other)) for cue in cues]
    moves = [move_named(leader.board.world, attack.blow) for attack in attacks]
    played = [move.link if attack.weapon else move.chain for move, attack in zip(moves, attacks, strict=True)]
    played[-1] = moves[-1].clip.moment
    seconds = sum(own / speed_of(attack, leader, 0.0) for own, attack in zip(played, attacks, strict=True))
    backing_off = sum(tuning.BACKING_OFF_S for move in moves if move.lunge.least > 0)
    backing_off += sum(tuning.MAKING_ROOM_S for one, then in pairwise(attacks) if then.weapon and not one.weapon)
    return seconds + backing_off + (len(cues) - 1) * tuning.BETWEEN_BLOWS_S


def speed_of(attack: Attack, attacker: Fighter, progress: float) -> float:
    """Hands quicken as a fight goes on, as far as they can still be answered. Kicks and knock-downs take their time."""
    blow = cast("Blow", move_named(attacker.board.world, attack.blow))
    speed = tuning.PACE[0] + (tuning.PACE[1] - tuning.PACE[0]) * progress
    quickest = max(blow.clip.moment / tuning.QUICKEST_BLOW_S, 1.0)
    return 1.0 if attack.fells or blow.action == "kick" else min(speed, quickest)


def cut_short(attacker: Fighter, defender: Fighter, attack: Attack, cue: Cue) -> None:
    """Has both break off their moves for that blow. A limb that is to strike again must first come back, though, and
    one who has been hit goes on reeling unless it is hit again.
    """
    world, stint = attacker.board.world, attacker.stint
    limbs = [getattr(move_named(world, name), "limbs", ()) for name in (stint.move if stint else STANCE, attack.blow)]
    if limbs[0] != limbs[1] and not parries.is_reeling(attacker):
        attacker.cut_short()
    if cue.answer == "hit" or not parries.is_reeling(defender):
        defender.cut_short()


def attack_for(cues: list[Cue], attacker: Fighter, defender: Fighter) -> Attack:
    """The first of those. It is light if more follow, so that its target stays in range, and the last is heavy.

    One who holds something strikes with that in place of a fist, and always for the knock-down.
    """
    blow, weapon, repertoire = cues[0].blow, attacker.weapon(), _repertoire()
    fells = cues[0].answer == "falls"
    if not weapon or not (blow in repertoire.wielding or fells):
        force = 1.0 if fells else tuning.FORCE_IN_A_FLURRY if cues[1:] else tuning.FORCE_AT_ITS_END
        return Attack(blow=blow, target=defender.name, force=force, fells=fells)
    carry = attacker.board.world.records(PROPS)[weapon].carry
    swings = repertoire.wielding if carry == "wielded" else repertoire.holding
    blow = TWO_HANDED if carry == "hugged" else swings.get(blow, swings["hook"])
    force = tuning.FORCE_IN_A_FLURRY if cues[1:] else 1.0
    return Attack(blow=blow, target=defender.name, force=force, fells=fells, weapon=weapon)


def answer_for(cue: Cue, attack: Attack, attacker: Fighter, defender: Fighter) -> Answer | None:
    """The cue's, unless that would not work: nobody ducks a low blow, springs away from one on stairs, or stops a blade
    with a bare arm.
    """
    if cue.answer == "hit" or cue.answer == "falls":
        return None
    is_outmatched = bool(attack.weapon) and attacker.is_wielding() and not defender.is_wielding()
    if attack.part != "head" and not is_outmatched and footing.is_on_stairs(defender):
        return "block"
    answer = "duck" if cue.answer == "block" and is_outmatched else cue.answer
    is_high = attack.part == "head" and attacker.height >= tuning.TALL_ENOUGH_TO_DUCK * defender.height
    can_duck = is_high and attack.blow in _repertoire().can_be_ducked
    return "dodge" if answer == "duck" and not can_duck else answer
