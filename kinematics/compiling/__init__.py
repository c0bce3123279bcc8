"""What lets a tick's arithmetic be written as plain Python over one actor, and run as machine code through numba.

jit           the decorators `compiled` and `kernel`
subroutines   has numba optimise a kernel once, and not again for every function in it
fingerprints  what a kernel's machine code depends on
cache         the files of machine code, with their lock and their eviction
kernels       lists a process's kernels, for the host to load
threads       shares a kernel's rows among the cores
records       `Record` and `Many`: named, typed views of a column's numbers
lowering      teaches numba those two

Only services import jit, since numba is slow to load. With NUMBA_DISABLE_JIT=1 all runs as Python, for a debugger.
"""
