"""An actor's actions as methods, for the blocking client and the asyncio one alike."""

import os
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from typing import Any, Generic, Literal, NamedTuple, SupportsFloat, TypeVar

from numpy.typing import ArrayLike

H = TypeVar("H")

When = Literal["queue", "now", "replace"]


class Call(NamedTuple):
    """An action whose main argument has a name that only the stage knows."""

    action: str
    main: object
    options: dict[str, Any]


class Actions(ABC, Generic[H]):
    """Each gives a handle. Besides the action's own options, each takes `when`, as `do` does.

    Any other action, such as a gesture or a plugin's, is a method too: `ann.wave()`, `ann.gust(speed=9)`.
    """

    name: str

    @abstractmethod
    def do(self, *actions: object, when: When = "queue") -> H:
        """Gives actions as a scene file writes them: behind the queue, `now`, or to `replace` the queue."""

    def walk_to(self, target: "Actions[Any] | ArrayLike", **options: Any) -> H:
        """To an x, a point, an actor or a prop, at `speed` m/s, to a `depth`, and in a `style`."""
        return self._one("walk_to", target=target, **options)

    def run_to(self, target: "Actions[Any] | ArrayLike", **options: Any) -> H:
        return self._one("run_to", target=target, **options)

    def step(self, direction: str | SupportsFloat | None = None, **options: Any) -> H:
        """Back, forward, or to its own left or right, by a `distance` and without turning."""
        return self._one("step", direction=direction, **options)

    def jump(self, target: "Actions[Any] | ArrayLike | None" = None, **options: Any) -> H:
        return self._one("jump", target=target, **options)

    def face(self, target: "Actions[Any] | ArrayLike", **options: Any) -> H:
        """A target, or left, right, forward or away."""
        return self._one("face", target=target, **options)

    def turn(self, yaw: SupportsFloat | None = None, **options: Any) -> H:
        """To a yaw in degrees. `hips`, `chest` and `head` turn those so many degrees further."""
        return self._one("turn", yaw=yaw, **options)

    def look_at(self, target: "Actions[Any] | ArrayLike | None", **options: Any) -> H:
        return self._one("look_at", target=target, **options)

    def speak(self, text: str, **options: Any) -> H:
        return self._one("speak", text=text, **options)

    def feel(self, mood: str, **options: Any) -> H:
        return self._one("feel", mood=mood, **options)

    def ragdoll(self, push: ArrayLike | None = None, **options: Any) -> H:
        """Falls with a push of (x, y) m/s. Done when it stands again, or with `stay=True` when it lies still."""
        return self._one("ragdoll", push=push, **options)

    def recover(self, **options: Any) -> H:
        return self._one("recover", **options)

    def wait(self, seconds: SupportsFloat, **options: Any) -> H:
        return self._one("wait", seconds=seconds, **options)

    def play(self, clip: str | os.PathLike[str], **options: Any) -> H:
        """A clip file or a motion capture, which is uploaded."""
        return self._one("play", clip=clip, **options)

    def __getattr__(self, action: str) -> Callable[..., H]:
        if action.startswith("_"):
            raise AttributeError(action)
        return lambda *main, **options: self._any(action, main, options)

    def _one(self, action: str, when: When = "queue", **options: Any) -> H:
        given = {key: value for key, value in options.items() if value is not None}
        return self.do({action: given} if given else action, when=when)

    def _any(self, action: str, main: tuple[object, ...], options: dict[str, Any]) -> H:
        if not main:
            return self._one(action, **options)
        if len(main) > 1:
            raise TypeError(f"{action}() takes its main argument first, and any others by name")
        when = options.pop("when", "queue")
        return self.do(Call(action, main[0], options), when=when)


def with_names(value: object) -> object:
    """Actors become targets that cannot be taken for anything else."""
    if isinstance(value, Actions):
        return {"actor": value.name}
    if isinstance(value, Mapping):
        return {key: with_names(entry) for key, entry in value.items()}
    return [with_names(item) for item in value] if isinstance(value, list | tuple) else value
