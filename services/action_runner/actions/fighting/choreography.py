"""Chooses the blows of a fight, and what becomes of each, from library/sparring/exchanges.toml."""

import random
from functools import cache
from typing import Literal, NamedTuple

import msgspec
from msgspec import Struct

from stickstage.library import catalog
from stickstage.protocol.tables import PROPS
from stickstage.services.action_runner.actions.fighting import tuning
from stickstage.services.action_runner.actions.fighting.fighter import Attack, Fighter, move_named
from stickstage.services.action_runner.actions.fighting.parries import Answer
from stickstage.services.action_runner.actions.fighting.strikes import TWO_HANDED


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


def seconds_of(cues: list[Cue], leader: Fighter, other: Fighter) -> float:
    """About how long an exchange between those two takes, until its last blow lands."""
    attacks = [attack_for(cue, *((leader, other) if cue.by == "leader" else (other, leader))) for cue in cues]
    *earlier, last = (move_named(leader.board.world, attack.blow) for attack in attacks)
    played = sum(move.link for move in earlier) + last.clip.moment + max(last.lunge.least, 0.0) / 2
    return played / tuning.PACE[1] + len(cues) * tuning.CLOSING_IN_S


def attack_for(cue: Cue, attacker: Fighter, defender: Fighter) -> Attack:
    """One who holds something strikes with that in place of a fist, and always for the knock-down."""
    blow, weapon, repertoire = cue.blow, attacker.weapon(), _repertoire()
    fells = cue.answer == "falls"
    if not weapon or not (blow in repertoire.wielding or fells):
        return Attack(blow=blow, target=defender.name, fells=fells)
    carry = attacker.board.world.records(PROPS)[weapon].carry
    swings = repertoire.wielding if carry == "wielded" else repertoire.holding
    blow = TWO_HANDED if carry == "hugged" else swings.get(blow, swings["hook"])
    return Attack(blow=blow, target=defender.name, fells=fells, weapon=weapon)


def answer_for(cue: Cue, attack: Attack, attacker: Fighter, defender: Fighter) -> Answer | None:
    """The cue's, unless that would not work: nobody ducks a low blow, or stops a blade with a bare arm."""
    if cue.answer == "hit" or cue.answer == "falls":
        return None
    is_outmatched = bool(attack.weapon) and attacker.is_wielding() and not defender.is_wielding()
    answer = "duck" if cue.answer == "block" and is_outmatched else cue.answer
    is_high = attack.part == "head" and attacker.height >= tuning.TALL_ENOUGH_TO_DUCK * defender.height
    can_duck = is_high and attack.blow in _repertoire().can_be_ducked
    return "dodge" if answer == "duck" and not can_duck else answer
