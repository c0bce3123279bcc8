"""A numba pipeline for functions that only other compiled code calls.

Left to itself, numba optimises every function together with all that it calls, and makes machine code of the result. A
kernel that is ten calls deep then has its innermost functions compiled again and again. Here such a function stops at
LLVM's intermediate form, and the kernel that links them all is optimised once.
"""

# mypy: disable-error-code="no-untyped-call, attr-defined"
from typing import Any

from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler


class SubroutineCompiler(Compiler):
    """The `pipeline_class` of such a function."""

    def compile_extra(self, func: Any) -> Any:
        self.state.library = _LinkOnlyLibrary(self.state.targetctx.codegen(), func.__qualname__)
        return super().compile_extra(func)


class _LinkOnlyLibrary(JITCodeLibrary):
    """Code that other libraries can link, and that is never itself optimised or loaded."""

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True

    def get_pointer_to_function(self, name: str) -> int:
        return 0

    @property
    def codegen(self) -> Any:
        return _WithoutEnvironment(self._codegen)


class _WithoutEnvironment:
    """A code generator that does not tell a function where its Python globals are, since that needs it loaded."""

    def __init__(self, codegen: Any) -> None:
        self._codegen = codegen

    def __getattr__(self, name: str) -> Any:
        return getattr(self._codegen, name)

    def set_env(self, name: str, environment: object) -> None:
        pass
