"""What goes on in each tick of a move, whichever action began it: the root follows, and a blow finds what it meets."""

from typing import NamedTuple

from msgspec import structs

from stickstage.protocol import columns as c
from stickstage.protocol.records.acting import Layer
from stickstage.services.action_runner import tuning as usual
from stickstage.services.action_runner.actions.fighting import footing, impacts, marks, parries, tuning
from stickstage.services.action_runner.actions.fighting.attacks import aim_at
from stickstage.services.action_runner.actions.fighting.fighter import (
    STANCE,
    STINTS,
    Fighter,
    Stint,
    Verdict,
    move_named,
)
from stickstage.services.action_runner.actions.fighting.marks import Mark
from stickstage.services.action_runner.actions.fighting.reach import Reach
from stickstage.services.action_runner.routes.crossings import Spot
from stickstage.services.action_runner.state.blackboard import Blackboard
from stickstage.services.action_runner.state.locations import depth_of, exists, locate
from stickstage.services.action_runner.state.tasks import Queues

_LEAVE_GUARD_UP = ("wait", "wait_for", "speak")  # the actions through which it lingers


class _Contact(NamedTuple):
    reach: Reach
    verdict: Verdict
    at: complex = 0j
    bystander: str = ""  # whom it has hit in place of its target


def advance_moves(board: Blackboard, queues: Queues) -> int:
    """Returns how many actors have their guard up. Two blows that land in one tick both count."""
    contacts: list[_Contact] = []
    names = sorted(board.world.records(STINTS))
    for name in names:
        fighter = Fighter(board, name) if name in board.world.rows else None
        if not (fighter and (stint := fighter.stint)):
            board.put(STINTS, name, None)
        elif stint.attack and stint.attack.blow == stint.move:
            reach = Reach(fighter, stint.attack, Spot(stint.origin[0], stint.depth), stint.way)
            _carry_aim(reach, stint)
            contacts += filter(None, [_follow_blow(reach, stint)] if stint.attack.verdict == "pending" else [])
    for reach, verdict, *_ in contacts:
        if stint := reach.fighter.stint:
            reach.fighter.note(stint, attack=structs.replace(reach.attack, verdict=verdict))
    for reach, verdict, at, bystander in contacts:
        if bystander:
            stray = structs.replace(reach.attack, target=bystander, fells=None if reach.attack.fells is None else False)
            impacts.settle(Reach(reach.fighter, stray, reach.start, reach.way), "hit", at)
        else:
            impacts.settle(reach, verdict, at)
    for name in names:
        if board.get(STINTS, name):
            task = queues.running.get(name)
            _follow_move(Fighter(board, name), is_idle=task is None or task.action in _LEAVE_GUARD_UP)
    return len(names)


def _follow_move(fighter: Fighter, *, is_idle: bool) -> None:
    """After its last move a fighter keeps its guard for a moment, unless it has something else to do."""
    world, stint = fighter.board.world, fighter.stint
    assert stint
    is_wanted = stint.guards_until >= world.tick
    if not stint.is_placed:
        fighter.carry_root(stint)
    elif abs(fighter.root[0] - fighter.spot().x) > tuning.DISPLACED * fighter.height:
        fighter.layers.stop(Layer.BODY)  # a push has set its gait stepping
        return
    duration = move_named(world, stint.move).clip.duration
    has_run_out = not stint.is_held and fighter.played(stint, 1 / c.TICK_RATE) >= duration
    if stint.move == STANCE and not is_wanted:
        fighter.layers.stop(Layer.BODY)
    elif has_run_out and (is_wanted or (is_idle and not _has_pushed(fighter, stint))):
        fighter.take_stance()
    elif has_run_out:
        fighter.layers.stop(Layer.BODY)


def _has_pushed(fighter: Fighter, stint: Stint) -> bool:
    """One who only shoves somebody is not squaring up to them."""
    return getattr(move_named(fighter.board.world, stint.move), "action", "") == "push"


def _aim_of(fighter: Fighter) -> complex:
    return complex(*fighter.layers[Layer.BODY].aim[0])


def _carry_aim(reach: Reach, stint: Stint) -> None:
    """Moves it as the shoulder or the hip moves in this tick, which drives a blow through what it has met."""
    fighter = reach.fighter
    before, now = (reach.carried(stint.lunge, fighter.played(stint, late)) for late in (-1 / c.TICK_RATE, 0.0))
    aim_at(reach, _aim_of(fighter) + now - before)


def _follow_blow(reach: Reach, stint: Stint) -> _Contact | None:
    """Keeps it on its mark until it has met something, or has gone by."""
    fighter, attack, world = reach.fighter, reach.attack, reach.fighter.board.world
    seconds = fighter.seconds_until(stint, reach.blow.clip.moment)
    if not attack.target:
        return _Contact(reach, "missed") if seconds <= 0 else None
    if not exists(world, attack.target) or (attack.weapon and not exists(world, attack.weapon)):
        return _Contact(reach, "missed")
    target, lunge, played = reach.target, stint.lunge, fighter.played(stint)
    is_evaded = bool(target and parries.is_evading(target, attack))
    is_spent = is_evaded and seconds < -tuning.SPENT_AFTER_S
    if seconds < tuning.STRAYS_FROM_S and (contact := _touch_bystander(reach, stint)):
        return contact
    if seconds < tuning.LANDS_EARLY_S and not is_spent and (contact := _touch(reach, stint, -seconds)):
        return contact
    if played > reach.blow.until:
        return _Contact(reach, "dodged" if is_evaded else "missed")
    if seconds > tuning.LAST_REFIT_S and not is_evaded:
        better = reach.lunge_to(_mark_to_come(reach, seconds))
        if abs(better.ahead - lunge.ahead) > tuning.SLACK_LEGS:
            better = reach.allowed(better)
        if abs(better.ahead - lunge.ahead) > tuning.SLACK_LEGS:
            lunge = footing.on_treads(fighter, reach.start, reach.way, better, climbs=False)
            fighter.show(structs.replace(stint, lunge=lunge), seconds)
    wanted = reach.aim(lunge, _mark_now(reach, seconds)) + reach.carried(lunge, played)
    change, most = wanted - (aim := _aim_of(fighter)), tuning.AIM_CHANGE * fighter.height
    aim_at(reach, aim + change * most / max(abs(change), most))
    return None


def _mark_to_come(reach: Reach, seconds: float) -> Mark:
    """A block will be in front of what it covers."""
    target, mark = reach.target, reach.mark(seconds)
    if target and reach.attack.part != "legs" and parries.shield_of(target, reach.fighter, reach.attack, seconds):
        return Mark(mark.centre, mark.radius + tuning.BLOCK_AHEAD * target.height)
    return mark


def _mark_now(reach: Reach, seconds: float) -> Mark:
    """A fist or a foot goes only as far as the limb that will be blocking it."""
    target, mark = reach.target, reach.mark(seconds if seconds > tuning.LAST_REFIT_S else None)
    shield = target and parries.shield_of(target, reach.fighter, reach.attack, max(seconds, 0.0))
    if not (target and shield and target.stint) or target.stint.move == parries.PARRY:
        return mark
    return Mark(shield.nearest(mark.centre - reach.way * (mark.radius + shield.radius)), shield.radius)


def _touch_bystander(reach: Reach, stint: Stint) -> _Contact | None:
    """The blow's meeting with anybody who stands between the fighter and its target."""
    fighter, (x, depth) = reach.fighter, reach.fighter.spot()
    to_target = reach.way * (locate(fighter.board.world, reach.attack.target).base[0] - x)
    for other in footing.neighbours(fighter, to_target):
        is_between = other.name != reach.attack.target and 0 < reach.way * (other.spot().x - x) < to_target
        if is_between and abs(other.spot().depth - depth) < tuning.IN_THE_WAY_IN_DEPTH * other.height:
            meetings = map(
                reach.striker(stint.swap).meeting, marks.body_of(other, with_legs=reach.attack.part == "legs")
            )
            gap, at = min(meetings, key=lambda met: met[0])
            if gap < tuning.TOUCH * fighter.height:
                return _Contact(reach, "missed", at, other.name)
    return None


def _touch(reach: Reach, stint: Stint, late_s: float) -> _Contact | None:
    """What the blow was last seen to be touching. Joints are those of a tick ago."""
    fighter, attack, target, world = reach.fighter, reach.attack, reach.target, reach.fighter.board.world
    if abs(depth_of(world, attack.target) - reach.start.depth) > usual.REACH_IN_DEPTH * fighter.height:
        return None
    shield = parries.shield_of(target, fighter, attack) if target else None
    if target:
        shapes = marks.body_of(target, with_legs=attack.part == "legs" or not target.is_up)
    else:
        shapes = [marks.outline_of(world, attack.target)]
    striker = reach.striker(stint.swap)
    gap, at = min((striker.meeting(shape) for shape in [*shapes, *filter(None, [shield])]), key=lambda met: met[0])
    is_early = late_s < 1 / c.TICK_RATE and not (shield or attack.weapon)
    leeway = -tuning.EARLY_SHARE * reach.sinks_into(reach.mark()) / fighter.height if is_early else tuning.TOUCH
    if not (target and parries.is_evading(target, attack)):
        lateness = (late_s - 1 / c.TICK_RATE) * stint.speed / tuning.GRAZES_AFTER_S
        leeway += (tuning.GRAZE - tuning.TOUCH) * min(max(lateness, 0.0), 1.0) ** 2
    if gap > leeway * fighter.height:
        return None
    return _Contact(reach, "blocked", striker.meeting(shield)[1]) if shield else _Contact(reach, "hit", at)
