"""Several actions as one."""

from typing import Any, ClassVar

from stickstage.protocol.tasks import Task, TaskStatus
from stickstage.services.action_runner.actions.base import Action, ActionContext
from stickstage.services.action_runner.actions.cues import until_cued
from stickstage.services.action_runner.actions.needs import ANY_BODY, Needs
from stickstage.services.action_runner.actions.outcomes import Done, Failed, Outcome, Running


class Together(Action):
    """Does a list of actions at once, such as a walk, a wave and a line. Those that need the legs take turns."""

    actions: Any
    stands_first: ClassVar[bool] = False
    needs: ClassVar[Needs] = ANY_BODY

    def step(self, ctx: ActionContext) -> Outcome:
        ctx.task.children = {str(index): part for index, part in enumerate(ctx.task.parts())}
        running: list[Running] = []
        legs_taken = ctx.accompanied = False
        # Those that last until the beat's end come last, when it is known whether the others have finished.
        for key, part in sorted(ctx.task.children.items(), key=lambda child: "until" in child[1].args):
            if part.status is TaskStatus.FINISHED:
                continue
            if wait := until_cued(ctx.within(part)):
                running.append(wait)
                ctx.accompanied = True
                continue
            action = ctx.registry.action_of(part)
            takes_legs = action.takes_legs(ctx.within(part))
            if takes_legs and legs_taken:
                continue
            outcome = ctx.do(key, action)
            if isinstance(outcome, Failed):
                return outcome
            if outcome:
                running.append(outcome)
                legs_taken |= takes_legs
                ctx.accompanied |= not part.idle
        ctx.task.idle = not ctx.accompanied
        if not running:
            return Done()
        seconds = min((own.seconds for own in running if own.seconds is not None), default=None)
        return Running(seconds, any(own.settled for own in running), any(own.listens for own in running))


def parts_of(task: Task) -> list[Task]:
    """The child tasks of a `together`, finished or not. Any other task is its own only part."""
    return task.parts()


def unfinished_parts(task: Task) -> list[Task]:
    return [part for part in parts_of(task) if part.status is not TaskStatus.FINISHED]
