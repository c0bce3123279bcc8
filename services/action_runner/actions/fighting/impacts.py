"""What follows from a blow that has landed, been stopped or been escaped."""

import math

import numpy as np
from msgspec import structs

from stickstage.kinematics import balance
from stickstage.protocol import columns as c
from stickstage.protocol import limits
from stickstage.protocol.codec import Floats
from stickstage.protocol.tables import PROPS
from stickstage.services.action_runner.actions.fighting import footing, tuning
from stickstage.services.action_runner.actions.fighting.fighter import Fighter, Verdict, move_named
from stickstage.services.action_runner.actions.fighting.reach import Reach
from stickstage.services.action_runner.state import prop_orders
from stickstage.services.action_runner.tuning import THROW_SPIN_RAD_S

EVENTS = {
    "blocked": "An actor has stopped the `other`'s blow, an `action`, `at` a point",
    "dodged": "An actor has got out of the way of the `other`'s blow, an `action`, `by` a dodge or a duck",
}
DECIMALS = 3

_BODY_PARTS = {"head": c.BodyPart.HEAD, "chest": c.BodyPart.TRUNK, "belly": c.BodyPart.BELLY, "legs": c.BodyPart.LEGS}
_RECOILS = {"head": "recoil_head", "chest": "recoil_chest", "belly": "recoil_belly", "legs": "recoil_legs"}
_FROM_BELOW, _FROM_BEHIND = "recoil_chin", "recoil_back"
_FLINCHES = {"head": "recoil_light_head", "belly": "recoil_light_belly"}


def settle(reach: Reach, verdict: Verdict, at: complex) -> None:
    """Raises the event, and moves whoever or whatever has been struck."""
    fighter, attack, target = reach.fighter, reach.attack, reach.target
    board, push = fighter.board, _push(reach)
    which = {"action": reach.blow.action, "style": attack.blow}
    how = {"speed": round(math.hypot(*push), DECIMALS), "at": [round(at.real, DECIMALS), round(at.imag, DECIMALS)]}
    if verdict == "hit" and not target:
        board.emit("collided", actor=fighter.name, other=attack.target, **how, **which)
        _strike_prop(reach, push)
    elif verdict == "hit" and target:
        board.emit("collided", actor=target.name, other=fighter.name, **how, **which)
        _strike_actor(reach, target, push)
    elif verdict == "blocked" and target:
        board.emit("blocked", actor=target.name, other=fighter.name, **how, **which)
        _give_ground(target, push)
        if attack.weapon:
            fighter.take_stance(tuning.REBOUND_S)
    elif verdict == "dodged" and target and (stint := target.stint):
        by = "duck" if stint.move == "duck" else "dodge"
        board.emit("dodged", actor=target.name, other=fighter.name, by=by, **which)


def _push(reach: Reach) -> Floats:
    """In m/s. The taller of two hits harder."""
    push: Floats = np.array(reach.blow.push) * reach.attack.force
    if target := reach.target:
        push *= np.clip(reach.fighter.height / target.height, *tuning.HEIGHT_ADVANTAGE)
    if reach.attack.fells:
        push = np.maximum(push, tuning.LEAST_FELLING_M_S)
    push *= limits.PUSH_M_S / max(math.hypot(*push), limits.PUSH_M_S)
    push[0] *= reach.way
    return push


def _strike_actor(reach: Reach, target: Fighter, push: Floats) -> None:
    """One whose guard is up reels in a move of its own. Any other is left to its balance."""
    board, attack, speed = target.board, reach.attack, math.hypot(*push)
    if attack.fells is None or not target.is_up:
        upset = balance.judge(board.world, target.row, push, balance.BLOW)
    else:
        upset = balance.Upset.FALL if attack.fells else balance.Upset.STAGGER
    if upset is balance.Upset.FALL:
        balance.deal(board.changes, board.world, target.row, push, upset, _BODY_PARTS[attack.part])
        return
    if upset is balance.Upset.STAGGER:
        how = {"speed": round(speed, DECIMALS), "in_guard": bool(target.stint)}
        board.emit("staggered", actor=target.name, action=reach.blow.action, **how)
    if not target.stint:
        push = push * min(tuning.HARDEST_STAGGER_M_S / (speed or 1.0), 1.0)
        push[0] *= footing.room_among_others(target, target.spot(), push[0] * tuning.STAGGERS_FOR_S)
        balance.deal(board.changes, board.world, target.row, push, upset, _BODY_PARTS[attack.part])
        return
    name = _FROM_BELOW if attack.part == "head" and push[1] > abs(push[0]) else _RECOILS[attack.part]
    name = _FLINCHES.get(attack.part, name) if speed < tuning.LIGHT_BLOW_M_S else name
    name = _FROM_BEHIND if target.way == reach.way else name
    ahead = move_named(board.world, name).lunge.usual * _recoil_share(push)
    target.play(name, target.lunge(name, ahead), blend_s=tuning.CHANGE_OF_STANCE_S)


def _give_ground(blocker: Fighter, push: Floats) -> None:
    """It skids back behind its block."""
    if not (stint := blocker.stint):
        return
    at = move_named(blocker.board.world, stint.move).clip.moment
    lunge = blocker.lunge(stint.move, -tuning.BLOCK_GIVES_LEGS * _recoil_share(push))
    lunge = structs.replace(lunge, start=at, end=at + tuning.BLOCK_GIVES_S, gait="skid")
    blocker.play(stint.move, lunge, at=at, is_held=stint.is_held)


def _recoil_share(push: Floats) -> float:
    return float(np.clip(math.sqrt(abs(push[0])), *tuning.RECOIL_RANGE))


def _strike_prop(reach: Reach, push: Floats) -> None:
    board, name = reach.fighter.board, reach.attack.target
    prop = board.world.records(PROPS).get(name)  # a part of one stays where it is
    if prop and not (prop.solid or prop.screen or prop.mass > tuning.HEAVIEST_STRUCK_KG):
        velocity = push * math.sqrt(tuning.STRUCK_KG / max(prop.mass, tuning.LIGHTEST_STRUCK_KG))
        x, y = (velocity * limits.PUSH_M_S / max(2 * math.hypot(*velocity), limits.PUSH_M_S)).tolist()
        prop_orders.set_free(board, name, (x, y), -reach.way * THROW_SPIN_RAD_S / 2)
