"""Actions that a plugin carries out. They are queued, paused and cancelled here like any other."""

from typing import ClassVar

from stickstage.protocol.columns import TICK_RATE
from stickstage.protocol.tables import ACTIONS
from stickstage.protocol.tasks import ERRAND_ENDED, ERRANDS, Errand
from stickstage.services.action_runner.actions.base import Action, ActionContext
from stickstage.services.action_runner.actions.needs import ANY_BODY, Needs
from stickstage.services.action_runner.actions.outcomes import Done, Failed, Outcome, Running

LOOK_AGAIN_S = 0.25  # for whether the plugin is still there


class PluginAction(Action):
    def step(self, ctx: ActionContext) -> Outcome:
        task, world = ctx.task, ctx.world
        for event in ctx.board.events:
            if event["event"] == ERRAND_ENDED and event.get("id") == task.id:
                return Failed(str(event["reason"]), str(event.get("detail"))) if "reason" in event else Done()
        if task.offer not in world.records(ACTIONS):
            return Failed("service_gone", "the plugin that offered it has been dropped")
        if task.since == world.tick:
            start = world.tick - round(ctx.elapsed * TICK_RATE)
            ctx.board.put(ERRANDS, task.actor, Errand(task.id, task.actor, task.offer, task.args, start))
        return Running(LOOK_AGAIN_S, listens=True)

    needs: ClassVar[Needs] = ANY_BODY

    def stop(self, ctx: ActionContext) -> None:
        ctx.board.put(ERRANDS, ctx.task.actor, None)
