"""The moves that answer a blow: which one suits it, when to start it, and what it then stops or escapes."""

from typing import Literal

from stickstage.kinematics.skeleton import Bone
from stickstage.protocol import columns as c
from stickstage.services.action_runner.actions.fighting import marks, tuning
from stickstage.services.action_runner.actions.fighting.fighter import Attack, Fighter, Stint, move_named
from stickstage.services.action_runner.actions.fighting.marks import Capsule

Answer = Literal["block", "dodge", "duck"]

PARRY = "parry"  # with a weapon
_BACK_HANDED = "block_across"  # which takes turns with the front hand's, in a flurry
_REELING = "recoil_"  # how the name of each answer to a hit begins
_BY_PART: dict[Answer, dict[str, str]] = {
    "block": {"head": "block_high", "chest": "block_high", "belly": "block_low", "legs": "block_shin"},
    "dodge": {"head": "sway", "chest": "spring_back", "belly": "spring_back", "legs": "hop"},
    "duck": dict.fromkeys(marks.PARTS, "duck"),
}
_COVERS = {
    "block_high": ("head", "chest"),
    _BACK_HANDED: ("head", "chest"),
    "block_low": ("chest", "belly"),
    "block_shin": ("legs",),
    PARRY: ("head", "chest", "belly"),
}
_EVASIONS = frozenset((*_BY_PART["dodge"].values(), "duck"))


def move_for(fighter: Fighter, answer: Answer, attack: Attack | None) -> str:
    """The name of the move. Without an attack, it is for one at the head."""
    part = attack.part if attack else "head"
    if answer == "block" and attack and attack.weapon and part in _COVERS[PARRY] and fighter.is_wielding():
        return PARRY
    name, stint = _BY_PART[answer][part], fighter.stint
    if name == "block_high" and attack and stint and stint.is_cut_short and not fighter.weapon():
        return _BACK_HANDED if stint.move == name else name
    return name


def has_just_evaded(fighter: Fighter) -> bool:
    return bool((stint := fighter.stint) and stint.move in _EVASIONS)


def is_reeling(fighter: Fighter) -> bool:
    return bool((stint := fighter.stint) and stint.move.startswith(_REELING))


def pending_attack(attacker: Fighter, target: str) -> tuple[Attack, float] | None:
    """The blow that is on its way to that target, and the seconds until it lands."""
    stint = attacker.stint
    if not (stint and stint.attack and stint.attack.verdict == "pending" and stint.attack.target == target):
        return None
    return stint.attack, attacker.seconds_until(stint, move_named(attacker.board.world, stint.move).clip.moment)


def meet(fighter: Fighter, attacker: Fighter, answer: Answer, *, holds: bool = False) -> bool:
    """Starts the answer to the attacker's blow, if it is time to. Returns whether the fighter is now making it."""
    if not (coming := pending_attack(attacker, fighter.name)):
        return False
    (attack, seconds), stint = coming, fighter.stint
    name = move_for(fighter, answer, attack)
    is_making_it = stint and (stint.move == name or (stint.move, name) == (_BACK_HANDED, "block_high"))
    if stint and is_making_it and (stint.is_held or stint.began >= attack.began):
        return True
    move = move_named(fighter.board.world, name)
    if seconds > move.clip.moment + tuning.IN_PLACE_S or not (stint or fighter.can_begin()):
        return False
    speed = min(move.clip.moment / max(seconds - tuning.IN_PLACE_S, 1 / c.TICK_RATE), tuning.QUICKEST_DEFENCE)
    away = move.lunge.usual * fighter.way * fighter.way_to(attacker.spot().x)
    fighter.play(name, fighter.lunge(name, away), speed=max(speed, 1.0), is_held=holds and bool(move.clip.loop))
    return True


def is_evading(fighter: Fighter, attack: Attack) -> bool:
    """Whether it is getting out of the way of that attack, and not still coming back from an earlier one."""
    stint = fighter.stint
    if stint and stint.move == "duck" and attack.part != "head":
        return False
    return bool(stint and stint.move in _EVASIONS and (stint.is_held or stint.began >= attack.began))


def shield_of(fighter: Fighter, attacker: Fighter, attack: Attack, after_s: float = 0.0) -> Capsule | None:
    """The arm, shin or weapon that will be in the way of the attack then, where it was last seen."""
    stint = fighter.stint
    if not (stint and attack.part in _COVERS.get(stint.move, ()) and stint.way == fighter.way_to(attacker.spot().x)):
        return None
    if not _is_in_place(fighter, stint, after_s):
        return None
    if stint.move == PARRY and (weapon := fighter.weapon()):
        return marks.outline_of(fighter.board.world, weapon)
    is_shin = attack.part == "legs"
    bones = (Bone.LEFT_LOWER_LEG, Bone.RIGHT_LOWER_LEG) if is_shin else (Bone.LEFT_LOWER_ARM, Bone.RIGHT_LOWER_ARM)
    return marks.bone_of(fighter, bones[stint.swap != (stint.move == _BACK_HANDED)])


def _is_in_place(fighter: Fighter, stint: Stint, after_s: float) -> bool:
    move, played = move_named(fighter.board.world, stint.move), fighter.played(stint, after_s)
    return played >= move.clip.moment - tuning.IN_PLACE_S and (stint.is_held or played <= move.until)
