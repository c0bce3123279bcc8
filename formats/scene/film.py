"""A file with `scenes`: each is made a whole scene, from its own keys over those that the film shares."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, suppress
from typing import Any

from stickstage.formats.document.keys import follow, lookup, respelt
from stickstage.formats.document.scalars import is_empty
from stickstage.formats.document.values import coerce
from stickstage.formats.scene.cast import overridden
from stickstage.formats.scene.entries import ACTOR_KEYS, EVERYONE, SCENE_KEYS
from stickstage.formats.scene.reading import check_is_scene, check_version
from stickstage.protocol.errors import ErrorList, InputError, KeyPath, locating
from stickstage.protocol.scene.settings import SceneEntry, Transition

FILM_ONLY = ("version", "size", "fps", "music", "narrator", "loop", "scenes")

Tree = dict[str, Any]


class Film:
    """The scenes of a file's tree. A tree without `scenes` is a film of one, which is left as it is.

    `transitions` has the one into each scene, and `duration` is that of the whole film, if it has one.
    """

    def __init__(self, tree: object) -> None:
        self._tree, self._shared = tree, respelt(tree, SCENE_KEYS)
        self._own: list[Tree] = []
        self.duration: float | None = None
        if is_empty(self._shared.get("scenes")):
            self.transitions = [Transition("cut")]
            with suppress(InputError):  # the scene's own reading reports it, along with its other errors
                self.transitions = [_transition_in(self._shared)]
            return
        check_version(tree)
        film = _entry_of(self._shared, ("scenes", "duration", "loop", "transition"))
        if not film.scenes:
            raise InputError("a film needs a scene", ("scenes",))
        if not is_empty(self._shared.get("script")):
            raise InputError("each scene has a script of its own", ("script",))
        if film.loop and len(film.scenes) > 1:
            raise InputError("a loop has one scene", ("loop",))
        self.duration, self.transitions, errors = film.duration, [], ErrorList()
        for index, written in enumerate(film.scenes):
            with errors.catching():
                self._own.append(own := _own_keys(written, ("scenes", index)))
                usual = {"transition": self._shared.get("transition")} if index else {}
                self.transitions.append(_transition_in(usual | own, ("scenes", index)))
        errors.raise_any()

    def __len__(self) -> int:
        return len(self.transitions)

    def scene(self, index: int) -> object:
        """The tree of one whole scene. Of the shared cast it has those whom it lists, or names as `everyone` does."""
        if not self._own:
            return self._tree
        own = self._own[index]
        shared = {key: value for key, value in self._shared.items() if key not in ("scenes", "duration")}
        props = _by_name(shared.get("props")) | _by_name(own.get("props"))
        merged = {"actors": self._cast(own), "props": props}
        # What is not a map stays as it is, to be refused.
        return shared | own | {key: part for key, part in merged.items() if isinstance(own.get(key) or {}, dict)}

    def locating(self, index: int) -> AbstractContextManager[None]:
        """An InputError in the block is about that whole scene, and gets the path at which its cause was written."""
        return locating(lambda error: InputError(error.cause, self.locate(index, error.path), error.file, error.line))

    def locate(self, index: int, path: KeyPath) -> KeyPath:
        """From a place in a whole scene to where that was written."""
        if not self._own or path[:1] == ("scenes",):
            return path
        depth = {"actors": 3, "props": 2}.get(str(path[0]), 1) if path else 0
        is_shared = _has(self._shared, path[:depth]) and not _has(self._own[index], path[:depth])
        return path if path and is_shared else ("scenes", index, *path)

    def _cast(self, own: Tree) -> Tree:
        shared, listed = _by_name(self._shared.get("actors")), _by_name(own.get("actors"))
        named = set(_words([own.get("script"), own.get("rules"), own.get("props")]))
        has_everyone = not listed and any(lookup(word, [EVERYONE]) for word in named)
        cast = {name: entry for name, entry in shared.items() if has_everyone or name in listed or name in named}
        for name, entry in listed.items():
            if isinstance(entry, dict) and isinstance(shared.get(name), dict):
                cast[name] = overridden(respelt(shared[name], ACTOR_KEYS), respelt(entry, ACTOR_KEYS))
            else:
                cast[name] = shared.get(name) if is_empty(entry) else entry
        return cast


def _entry_of(tree: Tree, keys: tuple[str, ...], path: KeyPath = ()) -> SceneEntry:
    """Reads only these keys."""
    return coerce({key: tree.get(key) for key in keys}, SceneEntry, path)


def _transition_in(tree: Tree, path: KeyPath = ()) -> Transition:
    written = _entry_of(tree, ("transition",), path).transition
    return Transition(written) if isinstance(written, str) else written


def _own_keys(tree: Any, path: KeyPath) -> Tree:
    check_is_scene(tree, path)
    for key in tree:
        if lookup(key, FILM_ONLY):
            raise InputError(f'"{key}" is for the whole film; put it at the top', (*path, key))
    return respelt(tree, SCENE_KEYS)


def _by_name(entries: object) -> Tree:
    return {key.strip(): entry for key, entry in entries.items()} if isinstance(entries, dict) else {}


def _words(node: object) -> Iterator[str]:
    """Every key and every text in a tree."""
    if isinstance(node, dict | list):
        for child in [*node, *node.values()] if isinstance(node, dict) else node:
            yield from _words(child)
    elif isinstance(node, str):
        yield node.strip()


def _has(node: object, path: KeyPath) -> bool:
    return len(follow(node, path)) == len(path)
