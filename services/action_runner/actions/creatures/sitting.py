"""A creature's `sit`. It sits `on` a prop by getting up there first."""

from stickstage.kinematics.clips import Clip
from stickstage.protocol.tables import PROPS
from stickstage.services.action_runner.actions.arguments import name_in
from stickstage.services.action_runner.actions.base import ActionContext
from stickstage.services.action_runner.actions.clips import gestures, postures
from stickstage.services.action_runner.actions.creatures.flying import FlyTo
from stickstage.services.action_runner.actions.creatures.mouthing import creature_in
from stickstage.services.action_runner.actions.going.moving import WalkTo
from stickstage.services.action_runner.actions.going.turning import way_to
from stickstage.services.action_runner.actions.needs import has
from stickstage.services.action_runner.actions.outcomes import Failed, Running
from stickstage.services.action_runner.state.locations import pose_of


class SitUpOn(postures.Sit):
    def get_ready(self, ctx: ActionContext, clip: Clip) -> Running | Failed | None:
        if self.on and (outcome := self._get_up_on(ctx, name_in(self.on))):
            return outcome
        return gestures.Gesture.get_ready(self, ctx, clip)

    def _get_up_on(self, ctx: ActionContext, name: str) -> Running | Failed | None:
        assert self.on
        if has(creature_in(ctx).skeleton, "wings"):
            return ctx.do("up", FlyTo(self.on))
        prop = ctx.world.records(PROPS)[name]
        x, y = prop.place(prop.resting_place(), pose_of(ctx.world, name)[:2])
        memory = ctx.memory(self.Memory)
        memory.facing = memory.facing or way_to(ctx, x)
        x -= memory.facing * (ctx.size.fore - ctx.size.hind) / 2  # which puts the middle of its feet there
        return ctx.do("up", WalkTo((x, y), depth=ctx.depth_of(self.on)))
