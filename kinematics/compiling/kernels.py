"""The kernels that this process has imported. The host loads them through this, and so needs no numba itself."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from typing import Protocol


class Loadable(Protocol):
    def load_cached(self) -> bool:
        """Takes its machine code from the cache, and says whether that had it."""

    def load(self) -> None:
        """Takes its machine code from the cache, or else compiles it."""


IMPORTED: list[Loadable] = []

while_compiling: Callable[[], AbstractContextManager[object]] = nullcontext
"""Entered while a kernel is compiled, or waited for. The host sets it, so that no time limit runs meanwhile."""


def missing_from_cache() -> list[Callable[[], None]]:
    """Loads those that are cached, and returns for each of the others a function that compiles it."""
    return [kernel.load for kernel in IMPORTED if not kernel.load_cached()]
