"""What draws the eye to a prop for a moment, and leaves it as it was."""

import math
from collections.abc import Callable
from typing import Annotated, ClassVar, Self

import numpy as np
from msgspec import Meta, Struct, structs

from stickstage.formats.picture.color import read_color
from stickstage.formats.scene.graphics.ends import part_named
from stickstage.protocol.records.tweens import Channel
from stickstage.protocol.scene.values import Seconds
from stickstage.protocol.world import World
from stickstage.services.action_runner import tuning
from stickstage.services.action_runner.actions.base import Action, ActionContext
from stickstage.services.action_runner.actions.outcomes import Outcome, done_in
from stickstage.services.action_runner.state import parts, prop_orders, tweens
from stickstage.services.action_runner.state.locations import locate, size_of

PULSE_S, PULSE_SWELL = 0.6, 0.18
WIGGLE_S, WIGGLE_DEGREES, WIGGLES_PER_S = 0.8, 10.0, 4.0
WIDEST_WIGGLE = 2.5  # a prop that is longer than so many times its height swings less, since its ends go far
HIGHLIGHT_S, HIGHLIGHTER = 1.5, "#ffe04a"

Strength = Annotated[float, Meta(ge=0, le=5, description="1 is the usual")]


class _Accent(Action):
    """Each has a `duration` as its main argument. One that is interrupted runs its course."""

    channel: ClassVar[Channel]

    class Memory(Struct):
        has_begun: bool = False

    def ends(self, ctx: ActionContext) -> tuple[tweens.Numbers, tweens.Numbers]:
        """Its channel's numbers as it begins, and as it ends."""
        raise NotImplementedError

    def least_seconds(self) -> float:
        return float(getattr(self, "duration", 0.0))

    def step(self, ctx: ActionContext) -> Outcome:
        memory, left = ctx.memory(self.Memory), ctx.time_left(self.least_seconds())
        if not memory.has_begun:
            memory.has_begun = True
            tweens.begin(ctx.board, self.channel, ctx.task.actor, self.ends(ctx), left)
        return done_in(left)


class Pulse(_Accent):
    """Swells a prop and lets it shrink back, once or so many `times`."""

    duration: Seconds = PULSE_S
    times: Annotated[int, Meta(ge=1, le=1000)] = 1
    strength: Strength = 1.0
    channel: ClassVar[Channel] = Channel.PULSE

    def ends(self, ctx: ActionContext) -> tuple[tweens.Numbers, tweens.Numbers]:
        numbers = PULSE_SWELL * self.strength, self.times, _is_standing(ctx)
        return (0, *numbers), (1, *numbers)


class Wiggle(_Accent):
    """Rocks a prop from side to side."""

    duration: Seconds = WIGGLE_S
    strength: Strength = 1.0
    channel: ClassVar[Channel] = Channel.WIGGLE

    def ends(self, ctx: ActionContext) -> tuple[tweens.Numbers, tweens.Numbers]:
        width, height = size_of(ctx.world, ctx.task.actor)
        reach = math.radians(WIGGLE_DEGREES) * self.strength * min(math.sqrt(WIDEST_WIGGLE * height / width), 1)
        numbers = reach, max(round(self.duration * WIGGLES_PER_S), 1)
        return (0, *numbers), (1, *numbers)


class Highlight(_Accent):
    """Sweeps a highlighter of that `color` behind a prop, or behind one `part` of a chart or a list. It stays for the
    `duration`, and fades.
    """

    duration: Seconds = HIGHLIGHT_S
    color: Annotated[str, Meta(description="As in CSS")] = HIGHLIGHTER
    part: Annotated[str | None, Meta(description="A chart's label, or the number of a list's item")] = None
    synonyms: ClassVar[dict[str, str]] = {"item": "part", "target": "part"}
    channel: ClassVar[Channel] = Channel.HIGHLIGHT

    def check(self, world: World, name: str) -> None:
        read_color(self.color)

    def resolved(self, world: World, actor: str, find_actor: Callable[[str], str]) -> Self:
        return structs.replace(self, part=self.part and part_named(self.part, actor, parts.names_of(world, actor)))

    def ends(self, ctx: ActionContext) -> tuple[tweens.Numbers, tweens.Numbers]:
        known = parts.names_of(ctx.world, ctx.task.actor)
        numbers = *read_color(self.color), known.index(self.part) + 1 if self.part in known else 0
        return numbers, numbers


def _is_standing(ctx: ActionContext) -> bool:
    """Whether the performer is on the ground or on another prop, which it must not swell into."""
    name, prop = ctx.task.actor, tweens.prop_now(ctx.board, ctx.task.actor)
    if not prop.grows_upwards or prop_orders.order_of(ctx.board, name).holder:
        return False
    x, y = locate(ctx.world, name).base
    is_on_ground = y - ctx.terrain.floor(np.array(x), y + tuning.SAME_SEAT_M) < tuning.SAME_SEAT_M
    return bool(is_on_ground or (prop.turns and not prop.group))
