"""Writes the queues and the rules as a scene file has them, for `save`."""

from collections.abc import Iterable

from stickstage.formats.scene.graphics.ends import split_name
from stickstage.protocol import codec
from stickstage.protocol.client.ops import SavedScript, SaveScript
from stickstage.protocol.errors import Problem
from stickstage.protocol.tables import ONLY
from stickstage.protocol.tasks import CREW, RULES, TASKS, Lane, Rule, Task


def saved_script(order: SaveScript) -> tuple[SavedScript, list[Problem]]:
    """What names someone who has been removed could not be loaded again, so it is left out with a warning."""
    tasks: list[Task] = codec.convert(list(order.tables.get(TASKS.name, {}).values()), list[Task])
    rules: list[Rule] = codec.convert(order.tables.get(RULES.name, {}).get(ONLY, []), list[Rule])
    saved, known, left_out = SavedScript(), {*order.actors, *order.props}, []
    beats: dict[int, dict[str, list[object]]] = {}
    at_the_start: dict[str, list[object]] = {}  # only an actor has a `do`, so what any other has becomes a rule
    for task in sorted(tasks, key=lambda task: (task.rank, task.id)):
        if task.actor not in known and task.role not in CREW:
            continue
        if gone := _unknown(task.mentions, known):
            left_out.append(f"{task.actor}'s {task.action} is left out, since {min(gone)} has been removed")
        elif task.lane is Lane.BEAT:
            beats.setdefault(task.rank, {}).setdefault(task.actor, []).append(task.written())
        else:
            (saved.own if task.role == "actor" else at_the_start).setdefault(task.actor, []).append(task.written())
    saved.beats.extend(beats.values())
    for number, rule in enumerate(rules, 1):
        if gone := _unknown(rule.mentions, known):
            left_out.append(f"rule {number} is left out, since {min(gone)} has been removed")
        else:
            saved.rules.append(rule.written)
    if at_the_start:
        saved.rules.append({"when": {"time": 0}, "do": at_the_start})
    return saved, [Problem("left_out", why) for why in left_out]


def _unknown(names: Iterable[str], known: set[str]) -> set[str]:
    """Those that are neither known, nor a part of what is."""
    return {name for name in names if name not in known and not ("." in name and split_name(name, known))}
