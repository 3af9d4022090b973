"""Certificates, which need no trust in the solver."""

import os
from typing import cast

from . import _arguments, _graph, _native, _shared
from ._arguments import Path, Size, Table, Time
from ._graph import GraphLike
from ._notes import note
from ._results import Limit, Result, Statement


def prove(
    graph: GraphLike,
    path: Path,
    *,
    winner: bool = False,
    at_least: int | None = None,
    at_most: int | None = None,
    timeout: Time | None = None,
    threads: int | None = None,
    memory: Size | None = None,
    table: Table = "fixed",
) -> Result:
    """Write a certificate of a graph's score to a file, for `verify` to check.

    The arguments are those of `solve`. The file is replaced by a whole certificate, or left alone.
    If a limit stops the work, there is a `Note`, and `Result.stopped` names the limit.

    Raises:
        ValueError: If the bound of `at_least` or `at_most` is false.
        OSError: If the file cannot be written.
    """
    question = _arguments.question(timeout, winner, at_least, at_most)
    file, game = _arguments.file_name(path), _graph.in_play(graph)
    is_read = isinstance(graph, str | os.PathLike) and os.path.exists(graph)
    if is_read and os.path.exists(file) and os.path.samefile(graph, file):
        raise ValueError(f"{file} holds the graph; give the certificate another name")
    native, size = game._native, _arguments.size(memory)
    row, holds = _native.prove(_shared.solver(threads, memory, table), native, file, question, size)
    result = Result(**row, holds=holds)
    if holds is False:
        raise ValueError(
            "the bound is false, so no certificate is written; "
            f"the margin lies from {result.lower} to {result.upper}"
        )
    if result.stopped:
        note(f"{file} is not written, since the proof needs a larger {result.stopped}=")
    return result


def verify(
    path: Path,
    *,
    graph: GraphLike | None = None,
    timeout: Time | None = None,
    memory: Size | None = None,
) -> Statement:
    """Check a certificate without the solver, and return what it proves.

    With `graph`, it must also be about that graph, in any numbering. By default the check may take
    a minute, and ten seconds more for each megabyte of the file; `memory` is as for `solve`. If a
    limit stops the check, there is a `Note`, and the statement is false and empty.

    Raises:
        ValueError: If the certificate is flawed, or about another graph.
        OSError: If the file cannot be read.
    """
    file, question = _arguments.file_name(path), _arguments.question(timeout)
    meant = None if graph is None else _graph.graph(graph)._native
    verdict = _native.verify(file, meant, question, _arguments.size(memory))
    if isinstance(verdict, str):
        note(f"{file} is not verified, since the check needs a larger {verdict}=")
        return Statement(stopped=cast(Limit, verdict))
    row, lemmas = verdict
    return Statement(**row, lemmas=lemmas)
