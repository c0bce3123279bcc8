"""`show` and `hide`, with their effects."""

from collections.abc import Callable
from itertools import accumulate
from typing import Annotated, ClassVar, Literal, Self

from msgspec import Meta, Struct

from stickstage.formats.scene.props import screen
from stickstage.protocol.errors import InputError
from stickstage.protocol.records.tweens import Channel, Entrance
from stickstage.protocol.scene.props import Prop
from stickstage.protocol.scene.values import Point, Seconds
from stickstage.protocol.tables import PROPS
from stickstage.protocol.world import World
from stickstage.services.action_runner import tuning
from stickstage.services.action_runner.actions.base import Action, ActionContext
from stickstage.services.action_runner.actions.outcomes import Outcome, done_in, in_whole_ticks
from stickstage.services.action_runner.actions.props import strokes
from stickstage.services.action_runner.state import graphics, prop_orders, tweens
from stickstage.services.action_runner.state.blackboard import Blackboard
from stickstage.services.action_runner.state.locations import pose_of

Side = Literal["left", "right", "top", "bottom"]

USUAL_S = {Entrance.POP: tuning.APPEAR_S, Entrance.NONE: 0.0, Entrance.FADE: 0.5, Entrance.SLIDE: 0.7}
IN_TURN = {Entrance.DRAW: strokes.seconds_to_draw, Entrance.TYPE: strokes.seconds_to_type}  # for a group's members


class ShowProp(Action):
    """Makes a hidden prop appear, with an `effect` that lasts a `duration`. A slide comes from that `side`."""

    effect: Entrance | None = None
    duration: Seconds | None = None
    side: Annotated[Side | None, Meta(description="Of the picture, for a slide")] = None
    synonyms: ClassVar[dict[str, str]] = {"from": "side", "to": "side"}
    hides: ClassVar[bool] = False
    moves_props: ClassVar[bool] = True

    class Memory(Struct):
        seconds: float | None = None  # that it takes, once it has begun

    def least_seconds(self) -> float:
        return self.duration or 0.0

    def check(self, world: World, name: str) -> None:
        if self.side and self.effect is not Entrance.SLIDE:
            raise InputError("only a slide has a side; add `effect: slide`")

    def resolved(self, world: World, actor: str, find_actor: Callable[[str], str]) -> Self:
        check_can_vanish(world, actor)
        return self

    def step(self, ctx: ActionContext) -> Outcome:
        memory = ctx.memory(self.Memory)
        if memory.seconds is None:
            growing_s = 0.0 if self.hides else self._appear(ctx.board, ctx.task.actor)
            memory.seconds = max(self._begin(ctx.board, ctx.task.actor), growing_s * (self.duration is None))
        return done_in(ctx.time_left(memory.seconds))

    def _appear(self, board: Blackboard, name: str) -> float:
        """Starts any timer, and has any chart grow in, unless it is to be drawn. Returns how long that takes."""
        may_grow = self.effect not in (Entrance.NONE, *IN_TURN)
        hidden = (own for own in tweens.family_of(board, name) if not prop_orders.presence_of(board, own))
        return max((graphics.appear(board, own, may_grow=may_grow) for own in hidden), default=0.0)

    def _begin(self, board: Blackboard, name: str) -> float:
        """Returns how long it takes."""
        props, effect, family = board.world.records(PROPS), self.effect or Entrance.POP, tweens.family_of(board, name)
        is_plain = effect is Entrance.POP and self.duration is None and len(family) == 1
        if is_plain and tweens.tween_of(board, Channel.PRESENCE, name) is None:
            prop_orders.set_hidden(board, name, self.hides)
            return tuning.APPEAR_S

        presences = {own: prop_orders.presence_of(board, own) for own in family}
        changing = [own for own in family if presences[own] != (not self.hides)]
        in_turn = [own for own in changing if effect in IN_TURN and not props[own].members]
        usual = {own: IN_TURN[effect](board, own) for own in (reversed(in_turn) if self.hides else in_turn)}
        seconds = in_whole_ticks(USUAL_S.get(effect, sum(usual.values())) if self.duration is None else self.duration)
        pace = seconds / (sum(usual.values()) or 1)
        starts = dict(zip(usual, accumulate(usual.values(), initial=0.0), strict=False))
        for own in family:
            prop_orders.set_hidden(board, own, self.hides)
        for own in changing:
            numbers = (effect, *self._entry(board, effect, name, own))
            ends = (presences[own], *numbers), (not self.hides, *numbers)
            own_s = usual[own] * pace if own in usual else seconds * (effect is not Entrance.NONE)
            tweens.begin(board, Channel.PRESENCE, own, ends, own_s, delay_s=starts.get(own, 0.0) * pace)
        return seconds

    def _entry(self, board: Blackboard, effect: Entrance, shown: str, member: str) -> Point:
        """As PropPoses has it, for a `member` of the family of the prop that is `shown`."""
        props = board.world.records(PROPS)
        if effect is Entrance.SLIDE:
            return screen.SIDES[self.side] if self.side else _nearest_side(props[shown])
        if effect is Entrance.POP and prop_orders.follows(board, member) and member != shown:
            leader = props[member].group or ""
            (x, y, *_), (own_x, own_y, *_) = pose_of(board.world, leader), pose_of(board.world, member)
            further = self._entry(board, effect, shown, leader)
            return x - own_x + further[0], y - own_y + further[1]
        return 0.0, 0.0


class HideProp(ShowProp):
    """Makes a prop vanish, with an `effect` that lasts a `duration`. A slide goes to that `side`."""

    hides: ClassVar[bool] = True


def check_can_vanish(world: World, name: str) -> None:
    """Raises InputError for a group that has a solid member."""
    for member in world.records(PROPS)[name].members:
        if world.records(PROPS)[member].solid:
            raise InputError(f"its member {member} is solid, which makes it part of the terrain, so it is always seen")
        check_can_vanish(world, member)


def _nearest_side(prop: Prop) -> Point:
    """The way to the edge of the picture that a prop on the screen is by, but not over the rest of its group.

    For any other it is the left.
    """
    across, up = screen.SIDES[prop.screen] if isinstance(prop.screen, str) else (0, 0)
    if isinstance(prop.screen, tuple):
        across = 1 if prop.screen[0] > 0.5 else -1
    return (0.0, up) if up and not (across or prop.group) else (across or -1.0, 0.0)
