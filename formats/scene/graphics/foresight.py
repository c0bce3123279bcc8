"""What a scene's script will tell its props, so that each can be given room for it from the start."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from stickstage.protocol.errors import KeyPath
from stickstage.protocol.scene.script import ActionCall, Beat


class Told(NamedTuple):
    """One action: its main argument, all its arguments by name, and where it is written."""

    main: Any
    args: dict[str, Any]
    path: KeyPath


class Foresight:
    def __init__(self, beats: Iterable[Beat]) -> None:
        self._calls: dict[tuple[str, str], list[ActionCall]] = defaultdict(list)
        for beat in beats:
            for performer, calls in beat.items():
                for call in _flattened(calls):
                    self._calls[performer, call.name].append(call)

    def told(self, prop: str, action: str, main: str = "") -> list[Told]:
        """Each time that a prop is given an action, in order. `main` is the name of that one's main argument.

        A scene that is read without a stage has not had its arguments checked, so they may be of any type.
        """
        calls = self._calls.get((prop, action), [])
        return [
            Told(next(iter(own.args.values())) if own.is_short else own.args.get(main), own.args, own.path)
            for own in calls
        ]


def _flattened(calls: Iterable[ActionCall]) -> Iterator[ActionCall]:
    for call in calls:
        yield from _flattened(call.parts) if call.parts else (call,)
