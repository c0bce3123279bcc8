"""How fighters move between exchanges: coming up to each other, keeping their distance, and waiting their turn."""

import math
import random

from stickstage.protocol import columns as c
from stickstage.services.action_runner import tuning as usual
from stickstage.services.action_runner.actions.base import ActionContext, StandUp
from stickstage.services.action_runner.actions.fighting import attacks, reach, tuning
from stickstage.services.action_runner.actions.fighting.fighter import STANCE, STEP, Fighter
from stickstage.services.action_runner.actions.going.approaching import approach
from stickstage.services.action_runner.actions.going.travel import Pace
from stickstage.services.action_runner.actions.outcomes import NEXT_TICK, Failed, Running
from stickstage.services.action_runner.routes.crossings import Spot

AT_REST_S = 1.0  # by then any move has got to where it is going


def is_near(fighter: Fighter, other: Fighter, within: float = tuning.ENGAGES_WITHIN) -> bool:
    """Whether they are on one level, and footwork will do."""
    height, own, theirs = max(fighter.height, other.height), fighter.spot(), other.spot()
    is_level = abs(fighter.root[1] - other.root[1]) < tuning.SAME_LEVEL * height + abs(own.x - theirs.x) / 2
    in_depth = abs(own.depth - theirs.depth) < within * tuning.FOOTWORK_IN_DEPTH * height / tuning.ENGAGES_WITHIN
    return is_level and in_depth and abs(own.x - theirs.x) < within * height


def come_up_to(ctx: ActionContext, other: Fighter) -> Running | Failed:
    """Has the actor walk towards the other, or run if that is far."""
    fighter = Fighter(ctx.board, ctx.task.actor)
    if fighter.stint and not fighter.can_begin():
        return NEXT_TICK
    runs = not is_near(fighter, other, tuning.RUNS_FROM) or ctx[c.MOTION] == c.Motion.RUNNING
    pace = Pace.of(ctx, usual=usual.RUN_M_S if runs else usual.WALK_M_S, run=runs)
    return ctx.ensure(StandUp()) or approach(ctx, pace, other.name, tuning.ARRIVES_AT) or NEXT_TICK


def face(ctx: ActionContext, other: Fighter) -> bool:
    """Has the actor face the other in its usual guard. Returns whether it does, and is free to move."""
    fighter = Fighter(ctx.board, ctx.task.actor)
    way = fighter.way_to(other.spot().x)
    swap = fighter.usual_swap(way) if fighter.weapon() else None
    return not attacks.square_up(ctx, way, swap) and fighter.can_begin()


def spar(fighter: Fighter, other: Fighter, luck: random.Random) -> None:
    """After a bounce or two it steps to just out of range, or from there feints in or out for the other to answer."""
    stint, theirs = fighter.stint, other.stint
    if not (stint and theirs) or (theirs.move == STEP and other.played(theirs) < tuning.BOUNCES_FOR_S):
        return
    weapons = sum(reach.length_of(own, weapon) for own in (fighter, other) if (weapon := own.weapon()))
    height = (fighter.height + other.height) / 2
    too_far = abs(other.spot(AT_REST_S).x - fighter.spot().x) - tuning.SPARRING_GAP * height
    too_far -= tuning.WEAPON_GAP * weapons
    if abs(too_far) > tuning.SPARRING_SLACK * height:
        fighter.step_by(fighter.way * too_far * (1.0 if theirs.move == STEP else tuning.OWN_SHARE))
    elif stint.move == STANCE and fighter.played(stint) > tuning.BOUNCES_FOR_S and luck.random() < tuning.FEINTS:
        fighter.step_by(luck.choice((-1, 1)) * tuning.FEINT_LEGS * fighter.leg)


def station(fighter: Fighter, hero: Fighter, side: float, place: int) -> Spot:
    """Where to wait, at that place in the line on that side. Only the first is at the depth of the fight."""
    (x, depth), height = hero.spot(), hero.height
    gap = tuning.NEXT_IN_LINE + tuning.FURTHER_IN_LINE * place
    gap += tuning.WEAPON_GAP * reach.length_of(hero, weapon) / height if (weapon := hero.weapon()) else 0.0
    is_crossing = side * (fighter.spot().x - x) < tuning.NEXT_IN_LINE * height / 2
    lane = tuning.CROSSING_LANE if is_crossing else tuning.WAITING_LANE * bool(place)
    return Spot(x + side * gap * height, depth + lane * height)


def make_for(fighter: Fighter, goal: Spot, others: list[Fighter]) -> None:
    """One step, if it is worth taking, and clear of the others. It gets into its lane before it goes along that."""
    here, slack = fighter.spot(), tuning.STATION_SLACK * fighter.height
    across, deeper = goal.x - here.x, goal.depth - here.depth
    steps = [(0.0, deeper)] * (abs(deeper) > slack / 2) + [(across, 0.0)] * (abs(across) > slack)
    for step in steps:
        share = min(tuning.LONGEST_STEP_LEGS * fighter.leg / math.hypot(*step), 1.0)
        end = Spot(here.x + step[0] * share, here.depth + step[1] * share)
        spots = [other.spot(AT_REST_S) for other in others]
        room = tuning.ELBOW_ROOM * fighter.height
        if all(math.dist(end, spot) > min(room, math.dist(here, spot)) for spot in spots) and fighter.step_by(*step):
            return


def side_for(fighter: Fighter, hero: Fighter, lines: dict[float, int]) -> float:
    """The side of the hero with the shorter line, if there is ground there, and otherwise the one that it is on."""
    own = hero.way_to(fighter.spot().x)
    has_room = hero.room(hero.spot(), -own * tuning.NEXT_IN_LINE * hero.height) == 1
    return -own if lines[-own] < lines[own] and has_room else own


def is_at_station(fighter: Fighter, hero: Fighter, side: float) -> bool:
    """Whether it is in its guard, well round on that side, and near enough to step in."""
    is_round = side * (fighter.spot().x - hero.spot().x) > tuning.NEXT_IN_LINE * hero.height / 2
    return bool(fighter.stint) and is_round and is_near(fighter, hero, tuning.RUNS_FROM)
