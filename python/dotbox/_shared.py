"""The table and the memo that calls share.

Keep neither in a variable. A notebook keeps the frames of the last exception, so after Ctrl-C
`clear` could not free it.
"""

import os
from functools import lru_cache

from . import _arguments, _native
from ._arguments import Size, Table

_solver = lru_cache(maxsize=1)(_native.Solver)
_nimstring = lru_cache(maxsize=1)(_native.Nimstring)


def solver(threads: int | None, memory: Size | None, table: Table) -> _native.Solver:
    """The solver of the last call if it had these settings, or else a new one in its place."""
    count, size = _arguments.thread_count(threads), _arguments.size(memory)
    return _solver(count, size, _arguments.is_exact(table))


def nimstring(threads: int | None, memory: Size | None) -> _native.Nimstring:
    return _nimstring(_arguments.thread_count(threads), _arguments.size(memory))


def clear() -> None:
    """Free the table of positions, the memo of Nimstring, and their threads.

    No result depends on them. A call that is running, or a `solve_many` that is unfinished, keeps
    its table until it ends.
    """
    _solver.cache_clear()
    _nimstring.cache_clear()


# A forked child has none of the threads, so it starts afresh.
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=clear)
