"""The action that starts a bout, or joins one."""

import math
from collections.abc import Callable, Iterator
from typing import ClassVar, Self

from msgspec import Struct, structs

from stickstage.formats.scene.entries import EVERYONE, PLACEHOLDERS
from stickstage.protocol import columns as c
from stickstage.protocol.errors import InputError
from stickstage.protocol.scene.values import Seconds
from stickstage.protocol.tables import CAST
from stickstage.protocol.world import World
from stickstage.services.action_runner.actions.arguments import Named, name_in
from stickstage.services.action_runner.actions.base import Action, ActionContext
from stickstage.services.action_runner.actions.fighting import tuning
from stickstage.services.action_runner.actions.fighting.bout import BOUTS, BOUTS_BEGUN, Bout
from stickstage.services.action_runner.actions.fighting.ring import Ring
from stickstage.services.action_runner.actions.needs import Needs
from stickstage.services.action_runner.actions.outcomes import NEXT_TICK, Done, Failed, Outcome


class Fight(Action):
    """Fights someone, or a list of them, who fight back unasked. After `duration` the `winner` has knocked the other
    side down. The seed chooses every blow, and the winner unless one is named.
    """

    target: Named | str | list[Named | str]
    duration: Seconds | None = None
    winner: Named | str | None = None
    name_fields: ClassVar[dict[str, str]] = {}  # it resolves its own
    needs: ClassVar[Needs] = ("person's build",)
    is_for_people: ClassVar[bool] = True

    class Memory(Struct):
        bout: str = ""  # its key in BOUTS
        is_decided: bool = False

    def resolved(self, world: World, actor: str, find_actor: Callable[[str], str]) -> Self:
        targets = list(dict.fromkeys(map(find_actor, self.names())))
        winner = find_actor(name_in(self.winner)) if self.winner else None
        if not targets:
            raise InputError("say whom to fight, as in {fight: bob}")
        if actor in targets:
            raise InputError(f"{actor} cannot fight itself")
        are_known = {EVERYONE, *PLACEHOLDERS}.isdisjoint((actor, winner, *targets))
        if winner and are_known and winner not in (actor, *targets):
            raise InputError(f"{winner} is not in this fight; the winner is one of {', '.join((actor, *targets))}")
        return structs.replace(self, target=list(map(Named, targets)), winner=Named(winner) if winner else None)

    def names(self) -> Iterator[str]:
        return map(name_in, self.target if isinstance(self.target, list) else [self.target])

    def takes_legs(self, ctx: ActionContext) -> bool:
        """It does not wait while its actor is down, since the fight goes on."""
        return True

    def least_seconds(self) -> float:
        return self.duration or 0.0

    def step(self, ctx: ActionContext) -> Outcome:
        memory, tick = ctx.memory(self.Memory), ctx.world.tick
        bout = ctx.board.get(BOUTS, memory.bout)
        if bout is None or ctx.task.actor not in bout.callers:
            if outcome := Done() if memory.is_decided else self._join(ctx):
                return outcome
            bout = ctx.board.get(BOUTS, memory.bout)
        assert bout
        if bout.advanced < tick and not bout.failure:
            bout.advanced = tick
            if failure := Ring(ctx, bout).advance():
                bout.failure = failure.reason, failure.detail
        ctx.board.put(BOUTS, memory.bout, bout)
        memory.is_decided = bout.over is not None
        if bout.failure:
            return Failed(*bout.failure)
        return Done() if bout.over is not None and tick >= bout.over else NEXT_TICK

    def stop(self, ctx: ActionContext) -> None:
        """The bout goes on for as long as it has a caller."""
        key = ctx.memory(self.Memory).bout
        if bout := ctx.board.get(BOUTS, key):
            bout.callers = [name for name in bout.callers if name != ctx.task.actor and name in ctx.world.rows]
            if not bout.callers:
                Ring(ctx, bout).stand_down()
            ctx.board.put(BOUTS, key, bout if bout.callers else None)

    def _join(self, ctx: ActionContext) -> Outcome | None:
        """Returns None once it is in a bout: one that any of its fighters is in already, or else a new one."""
        actor, targets, cast = ctx.task.actor, list(self.names()), ctx.world.records(CAST)
        for name in targets:
            if cast[name].scenery or cast[name].dead or name == actor:
                return Failed("unreachable", f"{name} is in no state to fight")
        seconds = ctx.time_left(tuning.FIGHT_S if self.duration is None else self.duration)
        memory, ends = ctx.memory(self.Memory), ctx.world.tick + round(seconds * c.TICK_RATE)
        bouts = _bouts_of(ctx, {actor, *targets})
        if len(bouts) > 1 or not all(_take_in(bout, actor, targets) for bout in bouts.values()):
            return NEXT_TICK
        memory.bout, bout = next(iter(bouts.items())) if bouts else (str(ctx.task.id), _new_bout(ctx, targets, ends))
        bout.callers.append(actor)
        if self.duration is not None:
            bout.ends = max(bout.ends, ends) if bout.is_timed else ends
            bout.is_timed = True
        winner = name_in(self.winner) if self.winner else ""
        bout.winner = bout.winner or (winner if winner in ctx.world.rows else "")
        ctx.board.put(BOUTS, memory.bout, bout)
        return None


def _new_bout(ctx: ActionContext, foes: list[str], ends: int) -> Bout:
    """The nearest foe has the first turn. Its seed comes from who is in it, and how many the actor has begun before."""
    world, tick = ctx.world, ctx.world.tick
    foes = sorted(foes, key=lambda name: abs(world[c.ROOT][world.rows[name], 0] - ctx.root[0]))
    seed = math.fsum(world[c.SEED][world.rows[name]] for name in (ctx.task.actor, *foes)) + ctx[BOUTS_BEGUN]
    ctx[BOUTS_BEGUN] += 1
    return Bout(hero=ctx.task.actor, foes=foes, seed=seed, home=ctx.root[0], began=tick, ends=ends, last_blow=tick)


def _bouts_of(ctx: ActionContext, names: set[str]) -> dict[str, Bout]:
    """Those that are undecided. One whose callers have all left the stage is dropped."""
    found = {}
    for key, bout in sorted(ctx.board.records(BOUTS).items()):
        if not any(name in ctx.queues.running for name in bout.callers):
            ctx.board.put(BOUTS, key, None)
        elif bout.over is None and not bout.failure and not names.isdisjoint((bout.hero, *bout.foes)):
            found[key] = bout
    return found


def _take_in(bout: Bout, actor: str, targets: list[str]) -> bool:
    """Adds to a bout that the actor fights those targets, if that leaves it as one against the rest."""
    pairs = [*({bout.hero, foe} for foe in bout.foes), *({actor, target} for target in targets)]
    everyone = list(dict.fromkeys((bout.hero, *bout.foes, actor, *targets)))
    if hero := next((name for name in everyone if all(name in pair for pair in pairs)), None):
        if hero != bout.hero:
            bout.cues, bout.thrown, bout.sides = [], None, {}
        bout.hero, bout.foes = hero, [name for name in everyone if name != hero]
    return hero is not None
