"""Compiles the tick's arithmetic with numba, and keeps the machine code for later runs."""

# mypy: disable-error-code="no-untyped-call, attr-defined"
import hashlib
import inspect
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property, update_wrapper
from pathlib import Path
from types import FunctionType
from typing import Any, ClassVar, TypeVar, cast, get_type_hints

import numba
from numba.core import caching, config
from numba.core.registry import cpu_target
from numba.extending import register_jitable

from stickstage.kinematics.compiling import kernels, lowering
from stickstage.kinematics.compiling.cache import CacheEntry
from stickstage.kinematics.compiling.fingerprints import fingerprint
from stickstage.kinematics.compiling.subroutines import SubroutineCompiler

F = TypeVar("F", bound=Callable[..., Any])

# A division by zero gives infinity, as in numpy. No fast-math, since a run must repeat to the bit.
_OPTIONS: dict[str, Any] = {"error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}
_OWN_SOURCES = [Path(__file__).with_name(name) for name in ("jit.py", "lowering.py", "records.py", "subroutines.py")]

# numba would load its library at the first call. Done on import, processes that are forked afterwards share it.
cpu_target.target_context.refresh()


def compiled(function: F) -> F:
    """Lets compiled code call the function. Called from Python, as by a test, it runs as it is written."""
    return register_jitable(pipeline_class=SubroutineCompiler, **_OPTIONS)(function)


def kernel(function: F) -> F:
    """A way in from Python to compiled code. It is annotated to take numbers, `Many`s and NamedTuples of those.

    It is compiled again after a change to any function, constant or type that it reaches.
    A service's kernels are loaded when it starts, if its module imports them, and any other at its first call.
    """
    if config.DISABLE_JIT:
        return function
    kernels.IMPORTED.append(wrapped := Kernel(function))
    return cast(F, update_wrapper(wrapped, function))


class Kernel:
    """A function, and once it is loaded, its machine code for the types that it is annotated with."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function
        self._dispatcher: Any = None
        self._machine_code: Any = None

    def __call__(self, *arguments: object) -> Any:
        if self._dispatcher is None:
            self.load()
        return self._machine_code(*arguments)

    def load_cached(self) -> bool:
        for folder in self._entry.holders() if self._dispatcher is None else ():
            with suppress(Exception):  # there is no telling what unpickling a damaged file raises
                self._load_through(folder)
                self._entry.mark_used(folder)
                break
        return self._dispatcher is not None

    def load(self) -> None:
        if self.load_cached():
            return
        with self._entry.locked() as folder:
            if self.load_cached():
                return
            if folder:
                self._entry.discard(folder)
                self._entry.evict_others(folder)
            self._load_through(folder)

    def _load_through(self, folder: Path | None) -> None:
        """numba takes the code from that folder if it is there, and otherwise compiles it and saves it there."""
        _Locator.next_place = (str(folder), self._entry.digest)
        usual, config.CACHE_LOCATOR_CLASSES = config.CACHE_LOCATOR_CLASSES, f"{__name__}.{_Locator.__name__}"
        try:
            dispatcher = numba.njit(cache=folder is not None, nogil=True, **_OPTIONS)(self._function)
        finally:
            config.CACHE_LOCATOR_CLASSES = usual
        hints, parameters = get_type_hints(self._function), inspect.signature(self._function).parameters
        try:
            dispatcher.compile(tuple(lowering.type_of(hints[name]) for name in parameters))
        except OSError:
            if not dispatcher.signatures:  # or else it has compiled, and only could not save, as on a full disk
                raise
        # The dispatcher would work out every argument's type at each call, which takes as long as 200 actors do.
        self._machine_code, self._dispatcher = dispatcher.get_overload(dispatcher.signatures[0]), dispatcher

    @cached_property
    def _entry(self) -> CacheEntry:
        file = Path(inspect.getfile(self._function))
        platform = (numba.__version__, sys.implementation.cache_tag, cpu_target.target_context.codegen().magic_tuple())
        digest = hashlib.sha256(repr(platform).encode())
        digest.update(fingerprint(cast(FunctionType, self._function)).encode())
        for source in _OWN_SOURCES:
            digest.update(source.read_bytes())
        return CacheEntry(f"{file.stem}.{self._function.__qualname__}", digest.hexdigest()[:16])


class _Locator(caching.UserWideCacheLocator):
    """Tells numba the folder and the digest of a kernel's files. numba makes it, so they come by `next_place`."""

    next_place: ClassVar[tuple[str, str]]

    def __init__(self, file: str) -> None:
        self._py_file, (self._folder, self._digest) = file, self.next_place

    def get_source_stamp(self) -> str:
        return self._digest

    def get_disambiguator(self) -> str:
        return self._digest

    def get_cache_path(self) -> str:
        return self._folder

    @classmethod
    def from_function(cls, py_func: Callable[..., Any], py_file: str) -> "_Locator":
        return cls(py_file)
