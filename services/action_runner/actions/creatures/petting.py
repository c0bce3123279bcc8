"""The `pet` action."""

import math
from typing import ClassVar

import numpy as np
from msgspec import Struct, structs

from stickstage.kinematics.clips import BodyClip
from stickstage.kinematics.skeleton import Bone, Joint
from stickstage.kinematics.steering.inputs import Aim
from stickstage.protocol import columns as c
from stickstage.protocol.codec import Floats
from stickstage.protocol.records.acting import FOR_EVER, ClipSource, Layer
from stickstage.protocol.records.holds import OnBody
from stickstage.protocol.records.mounts import ASTRIDE
from stickstage.protocol.scene.props import WhichHand
from stickstage.protocol.scene.values import Point, Seconds
from stickstage.protocol.tables import CAST
from stickstage.protocol.world import World
from stickstage.services.action_runner import tuning
from stickstage.services.action_runner.actions import needs
from stickstage.services.action_runner.actions.arguments import Named, name_in
from stickstage.services.action_runner.actions.base import Action, ActionContext, StandUp
from stickstage.services.action_runner.actions.contact.positioning import have_stand, wait_until_free
from stickstage.services.action_runner.actions.going import approaching, travel
from stickstage.services.action_runner.actions.going.passing import build_of
from stickstage.services.action_runner.actions.going.travel import Pace, Travel
from stickstage.services.action_runner.actions.going.turning import way_to
from stickstage.services.action_runner.actions.handling.flights import dip_for
from stickstage.services.action_runner.actions.outcomes import NEXT_TICK, Done, Failed, Outcome, Running, done_in
from stickstage.services.action_runner.state import hands, headings, holds
from stickstage.services.action_runner.state.creatures import creature_of, skeleton_of
from stickstage.services.action_runner.state.layers import Layers, clip_of, source_for
from stickstage.services.action_runner.state.ongoing.perches import is_borne_by

PET_S, SHORTEST_S = 2.5, 0.1
EVENTS = {"petted": "An actor has laid its hand on the `other`, a creature"}

# In the person's heights.
BEFORE_NOSE = (0.12, 0.19)  # the least from its root to the creature's nose, and to one that is at its face
CROUCHES = ((0.25, 0.65), (0.95, 0.1))  # by the height of the head, the share of a full crouch
HIGHEST_HEAD, LOWERED_MOUTH = 0.8, 0.62  # a creature whose head is higher brings its mouth down to this
PALM_AHEAD = 0.05  # of the wrist
NOSE_AHEAD = 0.25  # of the root, then
REACHED_WITHIN = 0.04

STROKE_S = 0.85
STROKE = (0.9, -0.3)  # the way from the head's middle to the palm, ahead for each 1 up, at a stroke's two ends
DOWN_THE_FACE = (8.0, 1.3)  # likewise, on a head that is above the person's shoulders
ON_THE_NECK = (0.55, 0.25)  # and a rider's, as shares of the neck
LIFT_OFF_S = 0.35
EASY_REACH = 0.75  # of an arm, level from the shoulder

_PET, _FROM_A_SEAT, _CROUCH = (ClipSource(name=name) for name in ("pet", "reach", "pet_crouch"))


class Pet(Action):
    """Goes to a creature, crouches if it is small, and strokes its head for `duration`. It enjoys that unasked."""

    target: Named | str
    duration: Seconds = PET_S
    hand: WhichHand | None = None
    needs_legs: ClassVar[bool] = True
    stands_first: ClassVar[bool] = False
    name_fields: ClassVar[dict[str, str]] = {"target": "actor"}

    class Memory(Struct):
        way: float | None = None  # that the person will face
        place: Point | None = None  # and where it will stand
        began: int | None = None  # the tick at which the clips did
        hand: int = hands.RIGHT
        layers: list[Layer] = []  # its own that play them
        their_layer: Layer | None = None
        is_tall: bool = False  # it has to bring its head down
        has_touched: bool = False

    def check_body(self, world: World, actor: str, name: str) -> None:
        super().check_body(world, actor, name)
        other = name_in(self.target)
        if skeleton_of(world, other) and not creature_of(world, other):
            raise needs.Unable(f"{actor} can pet only a creature, and {other} is a person")

    def least_seconds(self) -> float:
        return self.duration

    def step(self, ctx: ActionContext) -> Outcome:
        memory, other = ctx.memory(self.Memory), name_in(self.target)
        if not creature_of(ctx.world, other):
            return Failed("unable", f"{other} is no longer a creature")
        if ctx.board[c.STATE][ctx.world.rows[other]] != c.State.ANIMATED:
            return Failed("unreachable", f"{other} is down")
        if memory.began is None:
            return Done() if memory.has_touched else self._get_ready(ctx, other) or self._begin(ctx, other)
        stroking_s = (ctx.world.tick - memory.began) / c.TICK_RATE - clip_of(ctx.world, _PET).moment
        if stroking_s >= max(self.duration, SHORTEST_S) and memory.has_touched:
            self._leave_off(ctx, other)
            return done_in(ctx.layers.seconds_left(memory.layers[0]))
        holds.move(ctx.board, ctx.task.actor, memory.hand, _on_its_coat(ctx, other, max(stroking_s, 0.0)))
        ctx.layers.aim(memory.layers[0], _crown_of(ctx, other), ctx.depth_of(other))
        if stroking_s > 0 and holds.short_by(ctx.board, ctx.task.actor, memory.hand) > REACHED_WITHIN * ctx[c.HEIGHT]:
            return Done() if memory.has_touched else Failed("missed", f"{ctx.task.actor} cannot reach {other}")
        if stroking_s > 0 and not memory.has_touched:
            memory.has_touched = True
            ctx.emit("petted", other=other)
        return NEXT_TICK

    def stop(self, ctx: ActionContext) -> None:
        """Both leave off. It begins again when it resumes, unless the hand had got there."""
        memory, other = ctx.memory(self.Memory), name_in(self.target)
        if memory.began is None and memory.place is not None:
            travel.halt(ctx)
        holds.let_go(ctx.board, ctx.task.actor, other, (memory.hand,) if memory.began is not None else ())
        for layer in memory.layers:
            ctx.layers.stop(layer)
        self._leave_off(ctx, other)
        memory.way, memory.place, memory.began, memory.layers = None, None, None, []

    def _leave_off(self, ctx: ActionContext, other: str) -> None:
        """Has the clips of both go on to their ends."""
        memory = ctx.memory(self.Memory)
        if memory.their_layer is not None and other in ctx.world.rows:
            Layers(ctx.board, ctx.world.rows[other]).leave_loop(memory.their_layer)
        for layer in memory.layers:
            ctx.layers.leave_loop(layer)
        memory.their_layer = None

    def _get_ready(self, ctx: ActionContext, other: str) -> Running | Failed | None:
        """Returns None once the two face each other, or one of them bears the other."""
        actor = ctx.task.actor
        if hands.free_hand(ctx.board, actor, self.hand) is None:
            return Failed("hands_full", f"{actor} has no {self.hand + ' ' if self.hand else ''}hand to spare")
        if is_borne_by(ctx.board, actor, other) or is_borne_by(ctx.board, other, actor):
            return None
        if outcome := wait_until_free(ctx, other):
            ctx.memory(self.Memory).way = None
            return outcome
        turning = self._have_it_turn(ctx, other)
        return (None if self._reaches_from_seat(ctx, other) else self._go_to_its_head(ctx, other)) or turning

    def _have_it_turn(self, ctx: ActionContext, other: str) -> Running | None:
        """One that stands turns to the person. One that sits, lies or perches is gone round."""
        memory, board, row = ctx.memory(self.Memory), ctx.board, ctx.world.rows[other]
        stays = (
            board[c.POSED][row] or board[c.MOTION][row] >= c.Motion.AIRBORNE or ctx.world.records(CAST)[other].scenery
        )
        if memory.way is None:
            its_yaw, coming = board[c.YAW][row] / headings.QUARTER_TURN, way_to(ctx, board[c.ROOT][row, 0])
            memory.way = -headings.side_of(its_yaw) if stays and not headings.is_frontal(its_yaw) else coming
        return None if stays else have_stand(ctx, other, -memory.way)

    def _reaches_from_seat(self, ctx: ActionContext, other: str) -> bool:
        hip, (x, y) = ctx.board[c.JOINTS][ctx.row, Joint.HIP], _crown_of(ctx, other)
        is_near = math.dist((*hip, ctx.depth), (x, y, ctx.depth_of(other))) < tuning.SEATED_REACH * ctx[c.HEIGHT]
        return bool(ctx.layers.clip(Layer.BODY) and is_near and (x - hip[0]) * ctx.side > 0)

    def _go_to_its_head(self, ctx: ActionContext, other: str) -> Running | Failed | None:
        if outcome := ctx.ensure(StandUp()):
            return outcome
        memory, creature, row = ctx.memory(self.Memory), creature_of(ctx.world, other), ctx.world.rows[other]
        assert creature is not None
        assert memory.way is not None
        height, depth, (x, y) = ctx[c.HEIGHT], ctx.depth_of(other), _crown_of(ctx, other).tolist()
        head_ahead = float(creature.rest[creature.layout.neck[-1], 2])
        if not ctx.board[c.SETTLED][row] or ctx.board[c.GOAL_FACING][row] != ctx.world[c.GOAL_FACING][row]:
            x = float(ctx.board[c.ROOT][row, 0]) - memory.way * head_ahead  # as it will be when it has turned
        before_nose = creature.nose - head_ahead + BEFORE_NOSE[y - ctx.root[1] > HIGHEST_HEAD * height] * height
        gap = max(_easy_reach(ctx, (y - ctx.root[1]) / height), before_nose)
        floor = float(ctx.terrain.at_depth(depth).floor(np.array(x), y))
        place = (
            ctx.board.nav_graph(ctx.row, depth).beside((x, floor), -memory.way * gap) if math.isfinite(floor) else None
        )
        if place is None:
            return approaching.out_of_reach(ctx, other, other)
        if memory.place is None or math.dist(place, memory.place) > tuning.REPLAN * height:
            memory.place = place
        if outcome := ctx.ensure(Travel(Pace.of(ctx), *memory.place, memory.way, depth, other, Aim.EXACT)):
            return Running(tuning.REAIM_S, settled=True) if isinstance(outcome, Running) else outcome
        travel.halt(ctx)
        return None

    def _begin(self, ctx: ActionContext, other: str) -> Running:
        """Starts the clips of both, and sends the palm to the creature's head."""
        memory, actor, layers = ctx.memory(self.Memory), ctx.task.actor, ctx.layers
        nearer = hands.RIGHT if ctx.side > 0 else hands.LEFT
        empty = hands.empty(ctx.board, actor)
        memory.hand = hands.NAMES.index(self.hand) if self.hand else nearer if nearer in empty else empty[0]
        memory.began, memory.layers = ctx.world.tick, [layers.free_for_gesture()]
        x, y = _crown_of(ctx, other).tolist()
        layers.play(memory.layers[0], _FROM_A_SEAT if ctx[c.POSED] else _PET, cycles=FOR_EVER, swap=not memory.hand)
        layers.aim(memory.layers[0], np.array([x, y]), ctx.depth_of(other))
        above = (y - ctx.root[1]) / ctx[c.HEIGHT]
        if above < CROUCHES[0][1] and not ctx[c.POSED]:
            needed = dip_for(ctx, clip_of(ctx.world, _CROUCH), (x - ctx.side * PALM_AHEAD * ctx[c.HEIGHT], y), 0.0)
            crouch = structs.replace(_CROUCH, strength=round(max(float(np.interp(above, *CROUCHES)), needed), 2))
            memory.layers.append(layers.free_for_gesture())
            layers.play(memory.layers[1], crouch, cycles=FOR_EVER)
        memory.is_tall, moment = above > HIGHEST_HEAD and memory.place is not None, clip_of(ctx.world, _PET).moment
        coat = _on_its_coat(ctx, other, 0.0)
        holds.take(
            ctx.board,
            actor,
            memory.hand,
            coat,
            (moment / 2, moment),
            moment + max(self.duration, SHORTEST_S),
            LIFT_OFF_S,
        )
        self._have_it_respond(ctx, other)
        return NEXT_TICK

    def _have_it_respond(self, ctx: ActionContext, other: str) -> None:
        memory, row = ctx.memory(self.Memory), ctx.world.rows[other]
        layers, source = Layers(ctx.board, row), ClipSource(name="nuzzle" if memory.is_tall else "petted")
        memory.their_layer = layers.free_for_gesture()
        layers.play(memory.their_layer, source_for(ctx.world, other, source), cycles=FOR_EVER)
        if memory.is_tall:
            before_chest = (ctx.side * NOSE_AHEAD * ctx[c.HEIGHT], LOWERED_MOUTH * ctx[c.HEIGHT])
            layers.aim(memory.their_layer, np.add(ctx.root, before_chest), ctx.depth_of(other))


def _easy_reach(ctx: ActionContext, above: float) -> float:
    """The level metres from a person's root to its palm, in the crouch for a head that is so many heights up."""
    crouch, build = clip_of(ctx.world, _CROUCH), build_of(ctx)
    assert isinstance(crouch, BodyClip)
    moment, strength = np.array([crouch.moment]), float(np.interp(above, *CROUCHES))
    lean, hip = crouch.number_at("lean", moment)[0] * strength, crouch.hip_at(moment)[0, 2] * strength
    return float(hip * build.leg + math.sin(lean) * build.torso + EASY_REACH * build.arm + PALM_AHEAD * build.height)


def _crown_of(ctx: ActionContext, other: str) -> Floats:
    """The top of a creature's head, or for its own rider that of its neck."""
    row = ctx.world.rows[other]
    neck, head = ctx.board[c.JOINTS][row, [Joint.NECK, Joint.HEAD]]
    share = ON_THE_NECK[0] if ctx.board.get(ASTRIDE, ctx.task.actor) == other else 1.0
    crown: Floats = neck + (head - neck) * share + (0.0, ctx.board[c.BONE_RADIUS][row, Bone.HEAD])
    return crown


def _on_its_coat(ctx: ActionContext, other: str, seconds: float) -> OnBody:
    """Where the palm is, so long after the first stroke began."""
    back = (1 - math.cos(math.tau * seconds / STROKE_S)) / 2
    if ctx.board.get(ASTRIDE, ctx.task.actor) == other:
        return OnBody(other, "neck", float(np.interp(back, (0, 1), ON_THE_NECK)), towards=(0.0, 1.0, 1.0))
    stroke = DOWN_THE_FACE if ctx.memory(Pet.Memory).is_tall else STROKE
    ahead, yaw = float(np.interp(back, (0, 1), stroke)), float(ctx.board[c.YAW][ctx.world.rows[other]])
    return OnBody(other, "head", 1.0, towards=(ahead * math.sin(yaw), 1.0, ahead * math.cos(yaw)))
