"""How fighters move between exchanges: coming up to each other, keeping their distance, and waiting their turn."""

import random

from stickstage.protocol import columns as c
from stickstage.services.action_runner import tuning as usual
from stickstage.services.action_runner.actions.base import ActionContext, StandUp
from stickstage.services.action_runner.actions.fighting import attacks, footing, reach, tuning
from stickstage.services.action_runner.actions.fighting.fighter import DASH, STANCE, STEP, Fighter
from stickstage.services.action_runner.actions.going.approaching import approach
from stickstage.services.action_runner.actions.going.travel import Pace
from stickstage.services.action_runner.actions.outcomes import NEXT_TICK, Failed, Running
from stickstage.services.action_runner.routes.crossings import Spot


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
    if not (stint and theirs) or (theirs.move in (STEP, DASH) and other.played(theirs) < tuning.BOUNCES_FOR_S):
        return
    height = (fighter.height + other.height) / 2
    too_far = abs(other.resting_spot().x - fighter.spot().x) - tuning.SPARRING_GAP * height
    too_far -= _weapons_room(fighter, other)
    if abs(too_far) > tuning.SPARRING_SLACK * height:
        fighter.step_by(fighter.way * too_far * (1.0 if theirs.move in (STEP, DASH) else tuning.OWN_SHARE))
    elif stint.move == STANCE and fighter.played(stint) > tuning.BOUNCES_FOR_S and luck.random() < tuning.FEINTS:
        fighter.step_by(luck.choice((-1, 1)) * tuning.FEINT_LEGS * fighter.leg)


def station(fighter: Fighter, hero: Fighter, side: float, line: list[Fighter], *, makes_way: bool) -> Spot:
    """Where to wait on that side, behind those who are in `line` there.

    Only the first is at the depth of the fight, unless it `makes_way`. One who must get past another does so deeper.
    """
    x, depth = hero.resting_spot()
    height = max(own.height for own in (fighter, hero, *line))
    gap = tuning.NEXT_IN_LINE * height + _weapons_room(hero, fighter)
    if line:
        nearest = side * (line[0].resting_spot().x - x)
        gap = min(max(nearest, tuning.SPARRING_GAP * height), gap + tuning.FURTHER_IN_LINE * height / 2)
        gap += len(line) * (tuning.FURTHER_IN_LINE * height + _weapons_room(fighter))
    is_crossing = side * (fighter.spot().x - x) < tuning.NEXT_IN_LINE * height / 2
    lane = tuning.WAITING_LANE * bool(line or makes_way or is_crossing)
    return Spot(x + side * gap, depth + lane * height)


def make_for(fighter: Fighter, goal: Spot, hero: Fighter) -> None:
    """One step, if it is worth taking. It goes along its own lane, so that two who change places pass each other, and
    then into the goal's once the whole way there is clear. To get round the hero it changes lanes first.
    """
    here, slack = fighter.spot(), tuning.STATION_SLACK * fighter.height
    across, deeper = goal.x - here.x, goal.depth - here.depth

    def can_cross(by: float) -> bool:
        is_strewn = deeper < 0 and footing.is_strewn(fighter, (here.x, here.x + by), goal.depth)
        return abs(deeper) > slack / 2 and not is_strewn and footing.room_among_others(fighter, here, by, deeper) == 1

    along, aside = [(across, 0.0)] * (abs(across) > slack), [(0.0, deeper)] * can_cross(0.0)
    if along and deeper < 0 and can_cross(across):
        along = [(across, deeper), *along]
    goes_round = (here.x - hero.spot().x) * (goal.x - hero.spot().x) < 0
    is_nearly_there = deeper > 0 and abs(across) < tuning.NEARLY_AT_STATION * fighter.height
    for step in aside + along if goes_round or is_nearly_there else along + aside:
        if fighter.step_by(*step):
            return


def line_up(hero: Fighter, foe: Fighter, are_ready: list[bool]) -> None:
    """Has a foe come forward for its turn. If a fallen body is in the way there, the hero goes to the foe's lane."""
    goal, depth = station(foe, hero, hero.way_to(foe.spot().x), [], makes_way=False), hero.spot().depth
    hero_is_ready, foe_is_ready = are_ready
    if hero_is_ready and footing.is_strewn(foe, (goal.x, goal.x), depth):
        hero.step_by(0.0, foe.resting_spot().depth - depth)
    if foe_is_ready:
        make_for(foe, goal._replace(depth=hero.resting_spot().depth), hero)


def in_the_way(hero: Fighter, foe: Fighter) -> list[Fighter]:
    """Those who stand between the two, and will stay in the hero's lane."""
    (x, depth), there = hero.resting_spot(), foe.resting_spot()
    others = [own for own in footing.neighbours(hero, abs(there.x - x)) if own.name != foe.name]
    between = [own for own in others if (own.resting_spot().x - x) * (own.resting_spot().x - there.x) < 0]
    return [own for own in between if abs(own.resting_spot().depth - depth) < tuning.BODY_DEPTH * own.height]


def lane_past_onlookers(hero: Fighter, foe: Fighter, fighters: list[str]) -> float | None:
    """The depth at which the two can get at each other, if anybody who is none of those `fighters` stands between."""
    onlookers = [own for own in in_the_way(hero, foe) if own.name not in fighters]
    return min((own.spot().depth - tuning.WAITING_LANE * own.height for own in onlookers), default=None)


def is_in_lane(fighter: Fighter, hero: Fighter) -> bool:
    """Whether it is, or is about to be, at the depth of the fight."""
    return abs(fighter.resting_spot().depth - hero.resting_spot().depth) < tuning.IN_THE_WAY_IN_DEPTH * fighter.height


def side_for(fighter: Fighter, hero: Fighter, lines: dict[float, list[Fighter]]) -> float:
    """The side of the hero with the shorter line, if there is ground there, and otherwise the one that it is on."""
    own = hero.way_to(fighter.spot().x)
    has_room = footing.room_on_ground(hero, hero.spot(), -own * tuning.NEXT_IN_LINE * hero.height) == 1
    return -own if len(lines[-own]) < len(lines[own]) and has_room else own


def _weapons_room(*fighters: Fighter) -> float:
    """The metres that what they hold adds to the gap between them."""
    return tuning.WEAPON_GAP * sum(reach.length_of(own, weapon) for own in fighters if (weapon := own.weapon()))


def is_at_station(fighter: Fighter, hero: Fighter, side: float) -> bool:
    """Whether it is in its guard, well round on that side, and near enough to step in."""
    is_round = side * (fighter.spot().x - hero.spot().x) > tuning.NEXT_IN_LINE * hero.height / 2
    return bool(fighter.stint) and is_round and is_near(fighter, hero, tuning.RUNS_FROM)
