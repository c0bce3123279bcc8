"""Actions that set where an actor faces and looks, what its hands do, and how it feels."""

from typing import Annotated, ClassVar

import numpy as np
from msgspec import Meta

from stickstage.kinematics.skeleton import Joint
from stickstage.protocol import columns as c
from stickstage.protocol.columns import Column, HandShape, Mood, MoodStrength, Packed, Part
from stickstage.protocol.errors import InputError
from stickstage.protocol.records.acting import ASKED_SHAPES, PROP_POSES, PropPoses
from stickstage.protocol.scene.values import Yaw
from stickstage.protocol.tables import Table
from stickstage.protocol.world import World
from stickstage.services.action_runner import tuning
from stickstage.services.action_runner.actions import needs
from stickstage.services.action_runner.actions.arguments import Target, TargetDepth
from stickstage.services.action_runner.actions.base import Action, ActionContext, StandUp
from stickstage.services.action_runner.actions.going.turning import YAW_IS_SET, bearing_of, turn_to
from stickstage.services.action_runner.actions.needs import ANY_BODY, Needs
from stickstage.services.action_runner.actions.outcomes import UNTIL_SETTLED, Done, Outcome, done_in
from stickstage.services.action_runner.state import headings
from stickstage.services.action_runner.state.blackboard import Blackboard
from stickstage.services.action_runner.state.creatures import creature_of
from stickstage.services.action_runner.state.locations import pose_of, prop_rows, whole_of
from stickstage.services.action_runner.state.parts import any_have_parts, part_of

WATCHING = Column("watching", (), -1.0)  # what GAZE follows: an actor's row, or a prop's after all the actors
WATCHED: Table[str] = Table("watched", str)  # and its name, by watcher, for when rows change
LOOKS_AHEAD = Column("looks_ahead")  # 1 for one who has been told to, and so does not glance at speakers


class Glance(Packed):
    """A look that nobody has asked for. An actor is given as one more than its row, and 0 is nobody, or never."""

    at = Part()
    since = Part()  # a tick, as are the last two
    next = Part()
    turns_at = Part()
    ends_at = Part()


GLANCE = Glance.column("glance")

_FAR_M = 1e6
_UNSEEN_TICKS = 6  # a mood that lasts no longer has not come half way in
_YAWS = {"left": -1.0, "right": 1.0, "forward": 0.0, "away": headings.AWAY}
_DIRECTIONS = {"left": (-1, 0), "right": (1, 0), "up": (0, 1), "down": (0, -1)}


Twist = Annotated[float, Meta(ge=-180, le=180, description="in degrees from the yaw")]


class TurnToFace(Action):
    """Turns to face left, right, forward, away, a place or someone."""

    target: Target
    depth: TargetDepth = None
    needs_legs: ClassVar[bool] = True
    stands_first: ClassVar[bool] = False
    words: ClassVar[tuple[str, ...]] = tuple(_YAWS)
    needs: ClassVar[Needs] = ANY_BODY

    def step(self, ctx: ActionContext) -> Outcome:
        if word := self.word():
            yaw = _YAWS[word]
        else:
            yaw = bearing_of(ctx, ctx.place_of(self.target)[0], ctx.depth_of(self.target, self.depth))
            if any(self.names()) and headings.faces(ctx[c.GOAL_FACING], yaw):
                yaw = ctx[c.GOAL_FACING]
        if not headings.is_same(yaw, ctx[c.GOAL_FACING]) and (outcome := ctx.ensure(StandUp())):
            return outcome
        return turn_to(ctx, yaw) or Done()


class Turn(Action):
    """Steps round to a `yaw` in degrees: 0 faces the viewer, 90 right, -90 left and 180 away. The `hips`, the `chest`
    and the `head` turn so many degrees further, until it next turns or walks. The head goes with the chest unless told.
    """

    yaw: Yaw | None = None
    hips: Twist | None = None
    chest: Twist | None = None
    head: Twist | None = None
    needs_legs: ClassVar[bool] = True
    stands_first: ClassVar[bool] = False
    needs: ClassVar[Needs] = ANY_BODY

    def twist(self) -> tuple[float, float, float]:
        """The degrees from the yaw of the hips, the chest and the head."""
        return self.hips or 0.0, self.chest or 0.0, (self.chest or 0.0) if self.head is None else self.head

    def check(self, world: World, name: str) -> None:
        if self.yaw is self.hips is self.chest is self.head is None:
            raise InputError("say how far, as in {turn: 45} or {turn: {head: 40}}")
        hips, chest, head = self.twist()
        for part, below, degrees, most in (
            ("hips", "feet", hips, tuning.MOST_HIP_TWIST),
            ("chest", "hips", chest - hips, tuning.MOST_CHEST_TWIST),
            ("head", "chest", head - chest, tuning.MOST_HEAD_TWIST),
        ):
            if abs(degrees) > most:
                raise InputError(f"the {part} can turn up to {most:g}° from the {below}, and this is {abs(degrees):g}°")

    def check_body(self, world: World, actor: str, name: str) -> None:
        if any(self.twist()) and (creature := creature_of(world, actor)):
            raise needs.unable(creature.skeleton, actor, "turns as a whole, by a `yaw`; `look_at` turns its head")

    def takes_legs(self, ctx: ActionContext) -> bool:
        return self.yaw is not None

    def step(self, ctx: ActionContext) -> Outcome:
        if self.yaw is not None and not headings.is_same(self.yaw / 90, ctx[c.GOAL_FACING]):
            if outcome := ctx.ensure(StandUp()):
                return outcome
            ctx[c.GOAL_FACING] = self.yaw / 90
        ctx.board.edit(c.TWIST)[ctx.row], ctx[YAW_IS_SET] = np.radians(self.twist()), 1
        if self.yaw is not None and not ctx.is_at_rest():
            return UNTIL_SETTLED
        return done_in(ctx.time_left(tuning.TWIST_S if self.yaw is None or any(self.twist()) else 0.0))


class LookAt(Action):
    """Keeps the eyes and head on someone, a place, a direction or `ahead`. One who looks at `nothing`, as all do at
    first, glances at whoever speaks.
    """

    target: Target
    depth: TargetDepth = None
    attracts_camera: ClassVar[bool] = False
    words: ClassVar[tuple[str, ...]] = (*_DIRECTIONS, "ahead", "forward", "nothing", "none")
    needs: ClassVar[Needs] = ANY_BODY

    def step(self, ctx: ActionContext) -> Outcome:
        word = self.word()
        ctx[c.GAZING] = word is None or word in _DIRECTIONS
        ctx[LOOKS_AHEAD] = word in ("ahead", "forward")
        ctx[GLANCE] = ctx[c.GAZE_BY_EYES] = 0
        name = next(self.names(), None)
        ctx[WATCHING] = _row_of(ctx.board, name)
        ctx.board.put(WATCHED, ctx.task.actor, name)
        if word in _DIRECTIONS:
            ctx[c.GAZE] = (_DIRECTIONS[word][0] * _FAR_M + ctx.root[0], _DIRECTIONS[word][1] * _FAR_M)
            ctx[c.GAZE_DEPTH] = ctx.depth
        elif word is None:
            x, y = ctx.place_of(self.target)
            ctx[c.GAZE] = (x, ctx.root[1] + tuning.EYE_LEVEL * ctx[c.HEIGHT] if y is None else y)
            ctx[c.GAZE_DEPTH] = ctx.depth_of(self.target, self.depth)
        return Done()


class Hands(Action):
    """Gives both hands a `shape`, or the `left` or the `right` its own, whatever it plays, until told `relaxed`."""

    shape: HandShape | None = None
    left: HandShape | None = None
    right: HandShape | None = None
    attracts_camera: ClassVar[bool] = False

    def check(self, world: World, name: str) -> None:
        if self.shape is self.left is self.right is None:
            raise InputError("say which shape, as in {hands: fist} or {hands: {right: thumbs_up}}")

    def step(self, ctx: ActionContext) -> Outcome:
        for hand, own in enumerate((self.left, self.right)):
            if (shape := self.shape if own is None else own) is not None:
                ctx.board.edit(ASKED_SHAPES)[ctx.row, hand] = shape
        return Done()


class Feel(Action):
    """Takes on a mood, in face and bearing, until it is changed. A `strength` of 0.4 hints at it, and 2 overacts."""

    mood: Mood
    strength: MoodStrength = 1.0
    attracts_camera: ClassVar[bool] = False
    needs: ClassVar[Needs] = ANY_BODY

    def step(self, ctx: ActionContext) -> Outcome:
        set_mood(ctx, self.mood, self.strength)
        return Done()


def set_mood(ctx: ActionContext, mood: Mood, strength: float = 1.0) -> None:
    """Starts the change to a mood, from whichever of the actor's last two shows the more."""
    before, changed_at = ctx.board[c.MOOD_BEFORE][ctx.row].tolist()
    strength_now, strength_before = ctx.board[c.MOOD_STRENGTH][ctx.row].tolist()
    if (mood, strength) == (ctx[c.MOOD], strength_now):
        return
    if not ctx.world.tick:  # A mood that is set before anything has been seen is there from the first frame.
        before, strength_before = mood, strength
    elif ctx.world.tick - changed_at > _UNSEEN_TICKS or not changed_at:
        before, strength_before = ctx[c.MOOD], strength_now
    ctx[c.MOOD], ctx[c.MOOD_BEFORE] = mood, (before, ctx.world.tick)
    ctx[c.MOOD_STRENGTH] = (strength, strength_before)


def find_watched_again(board: Blackboard) -> None:
    """Finds the new row of what each actor watches, after a change of cast. If that has gone, it looks ahead."""
    for watcher, name in board.world.records(WATCHED).items():
        row = board.world.rows[watcher]
        board.edit(WATCHING)[row] = _row_of(board, name)
        if board[WATCHING][row] < 0:
            board.edit(c.GAZING)[row] = 0
            board.put(WATCHED, watcher, None)


def _row_of(board: Blackboard, name: str | None) -> int:
    world = board.world
    if name and (whole := whole_of(world, name)) in prop_rows(world):
        return len(world) + prop_rows(world)[whole]
    return world.rows.get(name or "", -1)


def follow_gazes(board: Blackboard) -> None:
    """Moves the gaze of every actor who is watching an actor or a prop."""
    if (rows := board[WATCHING] >= 0).any():
        props, watched = PropPoses(board.world.record(PROP_POSES)), board[WATCHING][rows].astype(np.intp)
        board.edit(c.GAZE)[rows] = np.vstack([board[c.JOINTS][:, Joint.HEAD], props.middle])[watched]
        board.edit(c.GAZE_DEPTH)[rows] = np.concatenate([board[c.DEPTH], props.depth])[watched]
        for watcher, name in board.records(WATCHED).items() if any_have_parts(board.world) else ():
            if part_of(board.world, name) and rows[board.world.rows[watcher]]:
                board.edit(c.GAZE)[board.world.rows[watcher]] = pose_of(board.world, name)[:2]
