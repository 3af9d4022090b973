"""The arguments that the functions share, checked and put as the compiled part takes them."""

import math
import operator
import os
import reprlib
from datetime import timedelta
from typing import Any, Literal, SupportsFloat, SupportsIndex, TypeAlias

from . import _native

Path: TypeAlias = str | os.PathLike[str]
Time: TypeAlias = float | str | timedelta
Size: TypeAlias = int | str
Table: TypeAlias = Literal["fixed", "exact"]


def wrong_type(name: str, value: object, wanted: str) -> TypeError:
    return TypeError(f"{name} must be {wanted}, not {reprlib.repr(value)}")


def flag(name: str, value: Any) -> bool:
    """Refuses what is merely truthy, such as winner="P2"."""
    if not isinstance(value, bool):
        raise wrong_type(name, value, "True or False")
    return value


def integer(name: str, value: Any, wanted: str = "an integer") -> int:
    if isinstance(value, bool) or not isinstance(value, SupportsIndex):
        raise wrong_type(name, value, wanted)
    return operator.index(value)


def thread_count(threads: int | None) -> int | None:
    if threads is None:
        return None
    count = integer("threads", threads)
    if not 1 <= count <= _native.MAX_THREADS:
        raise ValueError(f"threads is {count}; give a number from 1 to {_native.MAX_THREADS}")
    return count


def size(memory: Size | None) -> str | None:
    if memory is None or isinstance(memory, str):
        return memory
    return str(integer("memory", memory, 'a number of bytes, or a size such as "4G"'))


def is_exact(table: Table) -> bool:
    if table not in ("fixed", "exact"):
        raise ValueError(f'table is {reprlib.repr(table)}; give "fixed" or "exact"')
    return table == "exact"


def _time(timeout: Time | None) -> str | None:
    if timeout is None or isinstance(timeout, str):
        return timeout
    seconds = timeout.total_seconds() if isinstance(timeout, timedelta) else timeout
    if isinstance(seconds, bool) or not isinstance(seconds, SupportsFloat):
        raise wrong_type("timeout", timeout, 'a number of seconds, or a time such as "10m"')
    try:
        return None if seconds == math.inf else repr(float(seconds))
    except OverflowError:
        raise ValueError("timeout is out of range; give None for no limit") from None


def _margin(name: str, margin: int | None) -> int | None:
    """No game has a margin past the number of vertices, so all such bounds mean the same."""
    beyond = _native.MAX_VERTICES + 1
    return None if margin is None else max(-beyond, min(integer(name, margin), beyond))


def question(
    timeout: Time | None,
    winner: bool = False,
    at_least: int | None = None,
    at_most: int | None = None,
) -> _native.Question:
    if flag("winner", winner) + (at_least is not None) + (at_most is not None) > 1:
        raise ValueError("give only one of winner, at_least and at_most")
    least, most = _margin("at_least", at_least), _margin("at_most", at_most)
    return _native.Question(winner, least, most, _time(timeout))


def file_name(path: Path) -> str:
    if not isinstance(path, str | os.PathLike):
        raise wrong_type("path", path, "the name of a file")
    name = os.fsdecode(path)
    if not name or "\0" in name:
        raise ValueError(f"path is {name!r}; give the name of a file")
    return name
