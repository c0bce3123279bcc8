"""Begins and breaks off the tweens of props, and says what they have come to."""

from collections.abc import Sequence

import numpy as np

from stickstage.protocol.codec import Floats
from stickstage.protocol.columns import TICK_RATE
from stickstage.protocol.easing import EASES, Ease
from stickstage.protocol.records.tweens import LEAST_SCALE, NUMBERS, TWEENS, Channel, Tweens
from stickstage.protocol.scene.props import Prop
from stickstage.protocol.scene.values import Point
from stickstage.protocol.tables import PROPS, RESIZED
from stickstage.services.action_runner.state.blackboard import Blackboard
from stickstage.services.action_runner.state.locations import prop_rows

Numbers = Sequence[float] | Floats


def prop_now(board: Blackboard, name: str) -> Prop:
    """A prop's record, with any size that it has been given in this very tick."""
    return board.get(RESIZED, name) or board.world.records(PROPS)[name]


def family_of(board: Blackboard, name: str) -> list[str]:
    """A prop and, if it is a group, all that are in it, each group before its members."""
    members = board.world.records(PROPS)[name].members
    return [name, *(own for member in members for own in family_of(board, member))]


def tween_of(board: Blackboard, channel: Channel, name: str) -> Tweens | None:
    """The prop's row, if it is in force."""
    if (array := board.get(TWEENS, channel)) is None:
        return None
    tween = Tweens(array[prop_rows(board.world)[name], None])
    return tween if tween.in_force[0] else None


def value_of(board: Blackboard, channel: Channel, name: str, otherwise: Numbers = ()) -> Floats:
    """Its NUMBERS in this tick. Without a tween they are those given, and then zeros."""
    tween = tween_of(board, channel, name)
    return _padded(otherwise) if tween is None else np.array(tween.values(board.world.tick)[0])


def ticks_left(board: Blackboard, channel: Channel, name: str) -> int:
    tween = tween_of(board, channel, name)
    return 0 if tween is None else max(round(tween.start[0] + tween.ticks[0]) - board.world.tick, 0)


def begin(
    board: Blackboard,
    channel: Channel,
    name: str,
    ends: tuple[Numbers, Numbers],
    seconds: float,
    ease: Ease = "linear",
    *,
    bow: Point = (0.0, 0.0),
    delay_s: float = 0.0,
) -> None:
    """Takes the channel from the first of its `ends` to the second, in place of any tween that it had."""
    tween = _edit(board, channel, name)
    tween.in_force, tween.start, tween.ticks = 1, board.world.tick + delay_s * TICK_RATE, round(seconds * TICK_RATE, 6)
    tween.ease, tween.was, tween.to, tween.bow = EASES.index(ease), _padded(ends[0]), _padded(ends[1]), np.array(bow)


def hold(board: Blackboard, channel: Channel, name: str, values: Numbers) -> None:
    begin(board, channel, name, (values, values), 0.0)


def freeze(board: Blackboard, channel: Channel, name: str, since: int) -> bool:
    """Stops the tween that began at that tick where it has got to. Returns whether it was still under way."""
    tween = tween_of(board, channel, name)
    if tween is None or tween.start[0] != since or not ticks_left(board, channel, name):
        return False
    hold(board, channel, name, value_of(board, channel, name))
    return True


def clear(board: Blackboard, channel: Channel, name: str) -> None:
    if tween_of(board, channel, name) is not None:
        _edit(board, channel, name).array[:] = 0


def group_scale(board: Blackboard, name: str) -> Floats:
    """The scale that the record of a prop's group has, across and up. It is 1 for one that is in none."""
    group = prop_now(board, name).group
    return np.array(prop_now(board, group).scale if group else (1.0, 1.0))


def own_scale(board: Blackboard, name: str) -> Floats:
    """In this tick, before that of any group."""
    recorded = prop_now(board, name).scale / group_scale(board, name)
    return np.maximum(value_of(board, Channel.SCALE, name, recorded)[:2], LEAST_SCALE)


def scale_of(board: Blackboard, name: str) -> Floats:
    """In this tick, with that of its groups, and without any pulse."""
    group = prop_now(board, name).group
    return own_scale(board, name) * (scale_of(board, group) if group else 1.0)


def added_to_order(board: Blackboard, name: str) -> tuple[float, float]:
    """How much higher a prop's middle is than its order says, while it grows, and how much further it is turned."""
    if not (board.world.records(TWEENS) or TWEENS.name in board.changes.records):
        return 0.0, 0.0
    prop = prop_now(board, name)
    lift = (scale_of(board, name)[1] / prop.scale[1] - 1) * prop.size[1] / 2 * prop.grows_upwards
    return float(lift), float(value_of(board, Channel.ANGLE, name)[0])


def _edit(board: Blackboard, channel: Channel, name: str) -> Tweens:
    """The prop's row, to change in place."""
    rows, edited = prop_rows(board.world), board.changes.records.setdefault(TWEENS.name, {})
    if channel not in edited:
        kept = board.world.records(TWEENS).get(channel)
        edited[channel.value] = np.zeros((len(rows), Tweens.width)) if kept is None else kept.copy()
    return Tweens(edited[channel][rows[name], None])


def _padded(values: Numbers) -> Floats:
    return np.concatenate([values, np.zeros(NUMBERS - len(values))])
