"""What being off the stage means for the queues: who starts there, and what cannot be done from there."""

from stickstage.formats.scene.entries import EVERYONE
from stickstage.protocol import columns as c
from stickstage.protocol.records.doors import PRESENCES, Whereabouts
from stickstage.protocol.tables import PROPS
from stickstage.protocol.tasks import RULES, Lane, Task
from stickstage.services.action_runner.actions import registry, together
from stickstage.services.action_runner.actions.doors.passing import Enter, Exit
from stickstage.services.action_runner.actions.outcomes import Done, Failed
from stickstage.services.action_runner.actions.props.drawing import Draw
from stickstage.services.action_runner.actions.props.showing import ShowProp
from stickstage.services.action_runner.state import prop_orders, tweens
from stickstage.services.action_runner.state.blackboard import Blackboard
from stickstage.services.action_runner.state.locations import locate
from stickstage.services.action_runner.state.ongoing import doors
from stickstage.services.action_runner.state.tasks import Queues

_NEED_THE_STAGE = ("ragdoll", "stumble", "trip", "fight")  # though they do not wait for the legs


def clear_the_stage(board: Blackboard, queues: Queues) -> None:
    """As play begins, takes off whoever will enter before it exits. Until then it can be seen, and placed."""
    world, settled = board.world, set[str]()
    reactions = [task for rule in world.record(RULES) for task in rule.do]
    for task in (*(task for actor in world.names for task in _in_order(queues, actor)), *reactions):
        if task.actor in world.rows and task.actor not in settled and (kind := _passing_in(task)):
            settled.add(task.actor)
            where = Whereabouts.OFF_STAGE if kind is Enter else Whereabouts.ON_STAGE
            doors.set_presence(board, task.actor, where)


def clear_the_page(board: Blackboard, queues: Queues) -> None:
    """As play begins, hides each prop that the script draws, or shows with an effect, before anything hides it."""
    props, settled = board.world.records(PROPS), set[str]()
    tasks = [task for rule in board.world.record(RULES) for task in rule.do if task.action == "hide"]
    tasks += sorted((task for name in queues.actors() for task in queues.of(name)), key=lambda task: task.id)
    for part in (part for task in tasks for part in task.parts() if part.action in ("show", "hide", "draw")):
        if issubclass(registry.kind_of(part), ShowProp | Draw):
            action = registry.action_of(part)
            family = [name for name in tweens.family_of(board, next(action.names(), part.actor)) if name not in settled]
            settled.update(family)
            if isinstance(action, Draw) or (part.action == "show" and part.args):
                for name in (name for name in family if not props[name].hidden):
                    prop_orders.hide_from_the_start(board, name)


def refusal(board: Blackboard, task: Task) -> Failed | Done | None:
    """The end of a task that needs its actor or its target on the stage, if one is not. `everyone` leaves those out."""
    if not (board.world.records(PRESENCES) or PRESENCES.name in board.changes.records):
        return None
    own = () if _passing_in(task) else (task.actor,)
    away = next((name for name in (*own, *task.mentions) if doors.is_off_stage(board, name)), None)
    if away is None or not (registry.needs_legs(task) or task.action in _NEED_THE_STAGE):
        return None
    is_everyones = away == task.actor and any(str(key).casefold() == EVERYONE for key in task.path)
    return Done() if is_everyones else Failed("off_stage", f"{away} is off the stage")


def release_from_doors(board: Blackboard, queues: Queues) -> None:
    """One who was stopped within a door, and has since gone elsewhere, is drawn as anybody is again."""
    world = board.world
    for actor, presence in world.records(PRESENCES).items():
        if not presence.door or actor not in world.rows or board[c.STATE][world.rows[actor]] != c.State.ANIMATED:
            continue
        if (task := queues.front(actor)) and _passing_in(task):
            continue
        place, door = locate(world, actor), presence.door in world.records(PROPS) and locate(world, presence.door)
        is_within = door and place.depth > door.depth and door.span[0] < place.base[0] < door.span[1]
        if not is_within and doors.presence_of(board, actor) == presence:
            doors.set_presence(board, actor, presence.where)


def _in_order(queues: Queues, actor: str) -> list[Task]:
    """As they will be done: its own come after the first beat's, and before those of the later ones."""
    return sorted(queues.of(actor), key=lambda task: task.lane is Lane.BEAT and task.rank != queues.beat)


def _passing_in(task: Task) -> type[Enter | Exit] | None:
    kinds = (registry.kind_of(part) for part in together.parts_of(task))
    return next((kind for kind in kinds if issubclass(kind, Enter | Exit)), None)
