"""Keeps two who hold hands together: their hands, and their walk.

If only one of them is told to walk, the other follows it. If both are, each keeps its own goal. Either way they go at
one pace, and whoever gets ahead slows down.
"""

import math

import numpy as np
from msgspec import Struct, structs

from stickstage.kinematics.clips import BodyClip
from stickstage.kinematics.skeleton import Bone, Joint, Limb, limb_lengths
from stickstage.kinematics.steering.inputs import LEEWAY, Aim, Leeway
from stickstage.protocol import columns as c
from stickstage.protocol.codec import Floats
from stickstage.protocol.records.acting import Layer
from stickstage.protocol.records.holds import Clasp
from stickstage.protocol.scene.actors import DEFAULT_HEIGHT_M
from stickstage.protocol.scene.values import Point
from stickstage.protocol.tables import ROUTES, Table
from stickstage.services.action_runner import tuning as runner_tuning
from stickstage.services.action_runner.actions.base import ActionNames
from stickstage.services.action_runner.actions.contact.positioning import is_occupied
from stickstage.services.action_runner.actions.going.turning import untwist
from stickstage.services.action_runner.actions.partners import tuning
from stickstage.services.action_runner.actions.partners.pairing import hindrance_of, mean_height
from stickstage.services.action_runner.state import hands, holds
from stickstage.services.action_runner.state.blackboard import Blackboard
from stickstage.services.action_runner.state.layers import Layers
from stickstage.services.action_runner.state.tasks import Queues

UNASKED_M_S = runner_tuning.FASTEST_M_S  # stands for a follower's speed, so that the leader's sets the pace


class Couple(Struct, kw_only=True):
    """Pairs are of its two `actors`, in their order. `offset` is the second's x and depth from the first's."""

    actors: tuple[str, str]
    offset: Point
    hands: tuple[int, int] | None = None  # that are joined, unless they have had to let go for a moment
    old_hands: tuple[int, int] | None = None  # that stay so until the tick `changed_by`
    changed_by: int = 0
    follower: str = ""  # who is walking unasked
    asked: Point = (0.0, 0.0)  # the m/s that each was told to go at
    given: Point = (0.0, 0.0)  # and what that was made


COUPLES: Table[Couple] = Table("couples", Couple)  # by both names


def are_joined(board: Blackboard, one: str, other: str) -> bool:
    return board.get(COUPLES, _key(one, other)) is not None


def partners_of(board: Blackboard, actor: str) -> list[str]:
    couples = (couple.actors for couple in board.records(COUPLES).values() if actor in couple.actors)
    return sorted(name for actors in couples for name in actors if name != actor)


def furthest_apart(board: Blackboard, one: str, other: str) -> float:
    """The metres along the ground between two shoulders, at which their hands would only just meet."""
    bones = board[c.BONE_LENGTH][[board.world.rows[one], board.world.rows[other]]]
    limbs = limb_lengths(bones)
    first, second = limbs[:, Limb.RIGHT_LEG] + bones[:, Bone.TORSO]
    return math.sqrt(max(limbs[:, Limb.RIGHT_ARM].sum() ** 2 - (first - second) ** 2, 0.0))


def join(board: Blackboard, one: str, other: str) -> None:
    x, depth = _apart(board, one, other).tolist()
    couple = Couple(actors=(one, other), offset=(x, depth))
    _hold(board, couple, tuning.JOINING_S)
    board.put(COUPLES, _key(one, other), couple)


def part(board: Blackboard, one: str, other: str) -> None:
    if (couple := board.get(COUPLES, _key(one, other))) is None:
        return
    board.put(COUPLES, _key(one, other), None)
    for pair in (couple.hands, couple.old_hands):
        _release(board, couple, pair)
    for actor, asked, given in zip(couple.actors, couple.asked, couple.given, strict=True):
        if (row := board.world.rows.get(actor)) is not None and given and board[c.GOAL_SPEED][row] == given:
            board.edit(c.GOAL_SPEED)[row] = asked * (board.get(ROUTES, actor) is not None)


def keep_up_couples(board: Blackboard, queues: Queues, registry: ActionNames) -> bool:
    """One tick of every couple. Returns whether there is any."""
    for key, before in sorted(board.records(COUPLES).items()):
        if _must_part(board, before):
            part(board, *before.actors)
            continue
        couple = structs.replace(before)
        _hold(board, couple, tuning.CHANGING_HANDS_S)
        is_free = [not is_occupied(board, queues, registry, actor) for actor in couple.actors]
        _lead(board, couple, is_free)
        _keep_pace(board, couple)
        if couple != before:
            board.put(COUPLES, key, couple)
    return bool(board.records(COUPLES))


def _key(one: str, other: str) -> str:
    return "\n".join(sorted((one, other)))


def _rows(board: Blackboard, couple: Couple) -> list[int]:
    return [board.world.rows[actor] for actor in couple.actors]


def _apart(board: Blackboard, one: str, other: str) -> Floats:
    """The other's x and depth, from the one's."""
    rows = [board.world.rows[one], board.world.rows[other]]
    first, second = np.column_stack([board[c.ROOT][rows, 0], board[c.DEPTH][rows]])
    apart: Floats = second - first
    return apart


def _must_part(board: Blackboard, couple: Couple) -> bool:
    if any(actor not in board.world.rows or hindrance_of(board, actor) for actor in couple.actors):
        return True
    is_far = np.hypot(*_apart(board, *couple.actors)) > tuning.PARTS_AT * mean_height(board, *couple.actors)
    return bool(is_far or board[c.LEAPING][_rows(board, couple), 2].any())


def _hold(board: Blackboard, couple: Couple, seconds: float) -> None:
    """Joins the hands that suit how the two stand. When that changes, the new pair meets before the old one parts."""
    tick = board.world.tick
    if couple.old_hands and tick > couple.changed_by:
        _release(board, couple, couple.old_hands)
        couple.old_hands = None
    wanted = _hands_to_join(board, couple)
    if wanted == couple.hands or (couple.old_hands and wanted):
        return
    is_change = wanted and couple.hands and all(new != old for new, old in zip(wanted, couple.hands, strict=True))
    if is_change:
        couple.old_hands, couple.changed_by = couple.hands, tick + round(seconds * c.TICK_RATE)
    else:
        _release(board, couple, couple.hands)
    couple.hands = wanted
    for own in range(2) if wanted else ():
        assert wanted is not None
        clasp = Clasp(couple.actors[1 - own], wanted[1 - own], hang=True)
        holds.take(board, couple.actors[own], wanted[own], clasp, (0.0, seconds))


def _release(board: Blackboard, couple: Couple, pair: tuple[int, int] | None) -> None:
    for own, hand in enumerate(pair or ()):
        holds.let_go(board, couple.actors[own], couple.actors[1 - own], (hand,))


def _hands_to_join(board: Blackboard, couple: Couple) -> tuple[int, int] | None:
    """The inner two, if they can be spared. None while the two are too far apart, or one needs both its hands."""
    rows, (across, deeper) = _rows(board, couple), _apart(board, *couple.actors)
    distance = math.hypot(across, deeper)
    if distance > tuning.LOSES_TOUCH_AT[couple.hands is not None] * mean_height(board, *couple.actors):
        return None
    spare = [_spare_hands(board, actor, other) for actor, other in (couple.actors, couple.actors[::-1])]
    if not all(spare):
        return None
    yaws = board[c.YAW][rows]
    to_left = (1, -1) * (across * np.cos(yaws) + deeper * np.sin(yaws)) / max(distance, 1e-6)
    inner = (int(to_left[0] < 0), int(to_left[1] < 0))
    if couple.hands:
        is_round = all(own != now for own, now in zip(inner, couple.hands, strict=True))
        can_change = all(own in hands for own, hands in zip(inner, spare, strict=True))
        inner = inner if is_round and can_change and np.abs(to_left).min() > tuning.CHANGES_HANDS_AT else couple.hands
    first, second = (own if own in hands else hands[0] for own, hands in zip(inner, spare, strict=True))
    return first, second


def _spare_hands(board: Blackboard, actor: str, partner: str) -> list[int]:
    """Those that hold nothing but the partner's hand, and that no gesture needs."""
    layers, own = Layers(board, board.world.rows[actor]), holds.of(board, actor)
    taken = {*hands.contents(board, actor)}
    taken |= {hand for hand, hold in own.items() if hold.target.other != partner or hold.until is not None}
    for layer in (Layer.BODY, Layer.GESTURE, Layer.SECOND_GESTURE):
        clip, swap = layers.clip(layer), int(layers[layer].swap[0])
        if isinstance(clip, BodyClip) and not clip.is_posture and clip.spares != "both":
            taken |= {side ^ swap for side in holds.BOTH if clip.hands[side] and (side or not clip.spares)}
    return [hand for hand in holds.BOTH if hand not in taken]


def _lead(board: Blackboard, couple: Couple, is_free: list[bool]) -> None:
    """Has one who has nothing else to do go along with the other, until it too has arrived."""
    rows = _rows(board, couple)
    for own, actor in enumerate(couple.actors):
        row, leader = rows[own], rows[1 - own]
        is_led = board[c.GOAL_SPEED][leader] > 0 and couple.follower != couple.actors[1 - own]
        x = board[c.GOAL if is_led else c.ROOT][leader, 0]
        depth = board[c.GOAL_DEPTH if is_led else c.DEPTH][leader]
        can_follow = is_free[own] and not Layers(board, row).clip(Layer.BODY)
        if couple.follower == actor:
            has_arrived = board[c.SETTLED][row] and board.world[c.GOAL_SPEED][row] and not is_led
            if has_arrived or not can_follow:
                couple.follower = ""
                board.edit(c.GOAL_SPEED)[row] *= board.get(ROUTES, actor) is not None
        elif is_led and can_follow and not board[c.GOAL_SPEED][row]:
            left_behind = math.hypot(x - board[c.ROOT][row, 0], depth - board[c.DEPTH][row])
            if left_behind > tuning.LEADS_FROM * mean_height(board, *couple.actors):
                couple.follower = actor
                untwist(board, row)
        if couple.follower == actor:
            across, deeper = np.multiply(couple.offset, 1 if own else -1).tolist()
            _follow(board, row, leader, x + across, depth + deeper)


def _follow(board: Blackboard, row: int, leader: int, x: float, depth: float) -> None:
    """Sends the actor in that row to a place, or as near to it as the ground that it is on goes."""
    root_x, root_y = board[c.ROOT][row].tolist()
    nav_graph = board.nav_graph(row, float(board[c.DEPTH][row]))
    place = nav_graph.beside((root_x, root_y), x - root_x) or (root_x, root_y)
    board.edit(c.GOAL)[row], board.edit(c.GOAL_DEPTH)[row], board.edit(c.GOAL_LEAP)[row] = place, depth, 0
    board.edit(LEEWAY)[row] = (*nav_graph.span_at((root_x, root_y)), leader, Aim.EXACT)
    for column in (c.GOAL_FACING, c.GOAL_RUN):
        board.edit(column)[row] = board[column][leader]
    if not board[c.GOAL_SPEED][row]:
        board.edit(c.GOAL_SPEED)[row] = UNASKED_M_S


def _keep_pace(board: Blackboard, couple: Couple) -> None:
    """While both are going one way, gives them one speed: more for whoever lags, and less for the other."""
    rows = _rows(board, couple)
    speeds, given = board[c.GOAL_SPEED][rows], np.array(couple.given)
    asked = np.where(speeds == given, couple.asked, speeds)
    to_go = board[c.GOAL][rows, 0] - board[c.ROOT][rows, 0]
    has_stopped = (board[c.SETTLED][rows] > 0) & (np.abs(to_go) < runner_tuning.ARRIVED_M)
    both_go = speeds.all() and not has_stopped.any()
    if both_go and to_go.prod() > 0:
        speeds = _abreast(board, couple, float(asked.min()), float(np.sign(to_go[0])))
        Leeway.field_in(board.edit(LEEWAY), "target")[rows[0]] = rows[1]  # so that neither steers round the other
    elif both_go and np.abs(to_go).min() < tuning.WAITS_FOR * mean_height(board, *couple.actors):
        speeds = np.minimum(asked, runner_tuning.STEP_M_S)  # one has all but arrived, and the other is off again
        speeds[np.abs(to_go).argmax()] *= tuning.SLOWEST
    elif not has_stopped.all():
        speeds = np.where(asked == UNASKED_M_S, runner_tuning.WALK_M_S, asked) * (speeds > 0)
        speeds = np.where(has_stopped, board[c.GOAL_SPEED][rows], speeds)
    if (speeds != board[c.GOAL_SPEED][rows]).any():
        board.edit(c.GOAL_SPEED)[rows] = speeds
    couple.asked, couple.given = (float(asked[0]), float(asked[1])), (float(speeds[0]), float(speeds[1]))


def _abreast(board: Blackboard, couple: Couple, asked: float, way: float) -> Floats:
    """The speed of each, when both go that way along x, and the slower was `asked` for so many m/s."""
    rows = _rows(board, couple)
    usual = runner_tuning.RUN_M_S if board[c.GOAL_RUN][rows].all() else runner_tuning.WALK_M_S
    pace = min(asked, tuning.HURRIES_BY * usual * board[c.HEIGHT][rows].min() / DEFAULT_HEIGHT_M)
    first, second = board[c.JOINT_VELOCITY][rows, Joint.HIP, 0]
    apart = _apart(board, *couple.actors)[0] + (second - first) * tuning.FORESIGHT_S
    lead = (apart - couple.offset[0]) * way  # of the second
    speeds: Floats = pace + np.array([1, -1]) * lead * tuning.CATCHES_UP_PER_S
    return speeds.clip(tuning.SLOWEST * pace, tuning.FASTEST * pace)
