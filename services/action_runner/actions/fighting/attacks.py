"""Gets a fighter into its guard and into range, and throws its blow."""

import math

import numpy as np
from msgspec import structs

from stickstage.kinematics.skeleton import Limb
from stickstage.protocol import columns as c
from stickstage.protocol.records.acting import Layer, Lunge
from stickstage.protocol.tasks import TaskStatus
from stickstage.services.action_runner import tuning as usual
from stickstage.services.action_runner.actions.base import ActionContext, StandUp
from stickstage.services.action_runner.actions.contact.positioning import StepUpTo
from stickstage.services.action_runner.actions.fighting import footing, tuning
from stickstage.services.action_runner.actions.fighting.fighter import (
    DASH,
    PIVOT,
    STANCE,
    STEP,
    Attack,
    Fighter,
    move_named,
)
from stickstage.services.action_runner.actions.fighting.reach import Reach
from stickstage.services.action_runner.actions.going import travel
from stickstage.services.action_runner.actions.going.turning import untwist
from stickstage.services.action_runner.actions.outcomes import NEXT_TICK, Failed, Running
from stickstage.services.action_runner.state import hands, headings, prop_orders
from stickstage.services.action_runner.state.locations import depth_of, exists, locate


def square_up(ctx: ActionContext, way: float, swap: bool | None = None, *, to_strike: bool = False) -> Running | None:
    """Has the actor face that way in its guard, and returns None once it does. `swap` says which side is to lead.

    One who is about `to_strike` need not raise its guard first.
    """
    fighter = Fighter(ctx.board, ctx.task.actor)
    fighter.keep_guard()
    if (stint := fighter.stint) and stint.way == way and swap in (None, stint.swap):
        return None
    if not stint:
        travel.halt(ctx)
        untwist(ctx.board, ctx.row)
        ctx.ensure(StandUp())
    if not fighter.can_begin():
        return NEXT_TICK
    is_side_on = not headings.is_frontal(ctx[c.YAW] / headings.QUARTER_TURN) and ctx[c.MOTION] != c.Motion.TURNING
    if fighter.weapon() and not (stint or is_side_on):
        # A hand that carries is posed for the view, and only a real turn changes that smoothly.
        ctx[c.GOAL_FACING] = way
        return NEXT_TICK
    turn = abs(headings.turn_between(stint.way if stint else ctx[c.GOAL_FACING], way))
    if turn <= tuning.TURNS_IN_A_BLEND and to_strike and not stint:
        return None
    name = STANCE if turn <= tuning.TURNS_IN_A_BLEND else PIVOT
    fighter.play(name, way=way, swap=swap, blend_s=tuning.CHANGE_OF_STANCE_S)
    fighter.keep_guard()
    return NEXT_TICK


def throw(
    ctx: ActionContext, attack: Attack, speed: float = 1.0, hand: int | None = None, *, waits: bool = False
) -> Running | Failed | None:
    """Returns None in the tick in which the blow begins. One who `waits` only gets ready."""
    fighter = Fighter(ctx.board, ctx.task.actor)
    fighter.keep_guard()
    if fighter.stint and not fighter.can_begin():
        return NEXT_TICK
    way = fighter.way_to(locate(ctx.world, attack.target).base[0]) if attack.target else fighter.way
    attack = structs.replace(attack, began=ctx.world.tick)
    attack = structs.replace(attack, part=Reach(fighter, attack, fighter.spot(), way).reachable_part())
    reach = Reach(fighter, attack, fighter.spot(), way)
    speed *= reach.blow.speed
    if not fighter.stint:
        speed /= 1 + min(tuning.FROM_A_STAND, tuning.FROM_A_STAND_S / reach.blow.clip.moment)
    seconds, swap = reach.blow.clip.moment / speed, _swap_for(reach, hand)
    mark = reach.mark(seconds)
    lunge = reach.lunge_to(mark)
    if attack.target and (outcome := _close_in(ctx, reach, lunge, swap)):
        return outcome
    if outcome := square_up(ctx, way, swap, to_strike=not waits) or (NEXT_TICK if waits else None):
        return outcome
    blend_s = tuning.BLEND_S if fighter.stint else tuning.CHANGE_OF_STANCE_S
    lunge, blend_s = reach.allowed(lunge), min(tuning.BLEND_BEFORE_MOMENT * seconds, blend_s)
    fighter.play(attack.blow, lunge, way=way, swap=swap, speed=speed, blend_s=blend_s, attack=attack)
    ctx.task.children.pop(ctx.registry.name_of(StepUpTo), None)  # so that the next blow may walk up afresh
    aim_at(reach, reach.aim(lunge, mark) + reach.carried(lunge, 0.0))
    return None


def seconds_to_land(fighter: Fighter, attack: Attack, speed: float) -> float:
    """From the start of a blow that is thrown from guard."""
    blow = Reach(fighter, attack, fighter.spot(), fighter.way).blow
    return blow.clip.moment / (speed * blow.speed)


def seconds_to_close(fighter: Fighter, attack: Attack) -> float:
    """About how long the steps take that will bring its target, an actor, into range of that blow."""
    start, there = fighter.resting_spot(), Fighter(fighter.board, attack.target).resting_spot()
    reach = Reach(fighter, attack, start, fighter.way_to(there.x))
    ahead, keys = reach.lunge_to(reach.mark(tuning.AT_REST_S)).ahead, reach.blow.lunge
    legs = math.hypot(max(ahead - keys.most, keys.least - ahead, 0.0), (there.depth - start.depth) / fighter.leg)
    name, longest = (STEP, tuning.LONGEST_STEP_LEGS)
    if legs > longest and not footing.is_on_stairs(fighter):
        name, longest = DASH, tuning.LONGEST_DASH_LEGS
    steps = math.ceil(max(legs - tuning.SLACK_LEGS, 0.0) / longest)
    return fighter.busy_for() + steps * move_named(fighter.board.world, name).link


def aim_at(reach: Reach, point: complex) -> None:
    """Sends the limb that strikes to that point, at its target's depth."""
    fighter, target = reach.fighter, reach.attack.target
    depth = depth_of(fighter.board.world, target) if exists(fighter.board.world, target) else reach.start.depth
    fighter.layers.aim(Layer.BODY, np.array([point.real, point.imag]), depth)


def _swap_for(reach: Reach, hand: int | None) -> bool:
    """Whether the clip is mirrored: for the side that is asked for, for a weapon's, or for a hand that is empty."""
    fighter, limb, stint = reach.fighter, reach.blow.limbs[-1], reach.fighter.stint
    side = limb % 2
    if reach.attack.weapon:
        hand = prop_orders.order_of(fighter.board, reach.attack.weapon).hand
    elif hand is None and limb < Limb.LEFT_LEG and len(full := hands.contents(fighter.board, fighter.name)) == 1:
        hand = 1 - next(iter(full))
    if hand is not None:
        return hand != side
    return stint.swap if stint and stint.way == reach.way else fighter.usual_swap(reach.way)


def _close_in(ctx: ActionContext, reach: Reach, lunge: Lunge, swap: bool) -> Running | Failed | None:
    """By footwork for one who is near and in its guard, or too near, and otherwise on foot. None once it can strike."""
    fighter, keys, there = reach.fighter, reach.blow.lunge, locate(ctx.world, reach.attack.target)
    deeper, height, target = there.depth - reach.start.depth, fighter.height, reach.attack.target
    is_level = abs(there.base[1] - ctx.root[1]) < tuning.SAME_LEVEL * height
    is_in_line = abs(deeper) < (tuning.IN_LINE_M if ctx[c.GOAL_SPEED] else usual.SAME_DEPTH * height)
    allowed = reach.allowed(lunge).ahead
    short = lunge.ahead - allowed
    is_on_stairs = footing.is_on_stairs(fighter)
    slack = tuning.SLACK_ON_STAIRS_LEGS if is_on_stairs else tuning.SLACK_LEGS
    if is_level and is_in_line and abs(short) < slack and (fighter.stint or fighter.can_begin()):
        return None
    left_to_lunge = max(keys.usual, keys.most / 2) if short > 0 else keys.usual
    left_to_lunge = 0.0 if is_on_stairs else min(left_to_lunge, max(allowed, keys.usual))
    across = reach.way * (lunge.ahead - left_to_lunge) * fighter.leg if short else 0.0
    is_near = abs(across) < tuning.FOOTWORK_RANGE * height and abs(deeper) < tuning.FOOTWORK_IN_DEPTH * height
    is_crowded = is_level and is_in_line and short < 0 and fighter.can_begin()
    is_gradual = abs(there.base[1] - ctx.root[1]) < tuning.STEEPEST_FOOTING * abs(there.base[0] - ctx.root[0])
    if is_crowded or (is_near and fighter.stint and (is_level or is_gradual)):
        if turning := square_up(ctx, reach.way, swap):
            return turning
        if fighter.step_by(across, deeper, target):
            return NEXT_TICK
        if is_crowded or (is_in_line and footing.room_among_others(fighter, reach.start, across, 0.0, target) < 1):
            return None  # and one who is in the way gets it
    mark = reach.mark().centre
    gap = abs(mark.real - reach.start.x) - (lunge.ahead - keys.usual) * fighter.leg
    gap = max(gap, tuning.STANCE_LEGS * fighter.leg) / height
    y = min(mark.imag, there.base[1] + height / 2) if there.height else mark.imag
    outcome = _walk_up(ctx, StepUpTo(mark.real, y, gap, False, there.depth, target))
    is_about_to_arrive = math.hypot(across, deeper) < tuning.ARRIVING_WITHIN * height
    return NEXT_TICK if isinstance(outcome, Running) and is_about_to_arrive else outcome


def _walk_up(ctx: ActionContext, goal: StepUpTo) -> Running | Failed | None:
    """One who has walked as near as it can get strikes from there, and does not lower its guard to try again."""
    fighter, arrived = Fighter(ctx.board, ctx.task.actor), ctx.goal(StepUpTo).task
    if fighter.stint and arrived.status is TaskStatus.FINISHED:
        return None
    return ctx.ensure(goal)
