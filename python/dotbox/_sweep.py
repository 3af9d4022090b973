"""Many graphs through all the threads."""

import os
import time
from collections.abc import Iterable, Iterator, Mapping

from . import _arguments, _foreign, _graph, _native, _shared
from ._arguments import Path, Size, Table, Time
from ._graph import Graph, GraphLike
from ._results import Result

# A batch ends at so many graphs, so many strings and vertices, or so many seconds of reading.
_MOST_GRAPHS = 1024
_MOST_WEIGHT = 1 << 18
_MOST_SECONDS = 0.05


def solve_many(
    graphs: Iterable[GraphLike] | Path,
    *,
    winner: bool = False,
    at_least: int | None = None,
    at_most: int | None = None,
    timeout: Time | None = None,
    threads: int | None = None,
    memory: Size | None = None,
    table: Table = "fixed",
) -> Iterator[Result]:
    """Yield the result of each graph, in order.

    `graphs` is any iterable of graphs, or one GRAPH or file that holds several. It may be endless,
    since at most 1,024 graphs are read ahead. Easy graphs are solved side by side, and a hard one
    has all the threads. A bad graph raises its error after the results of those before it.

    The other arguments are those of `solve`. The timeout is for each graph.

    >>> [result.margin for result in solve_many("wheel:3..6")]
    [-4, 3, -2, 3]
    """
    question = _arguments.question(timeout, winner, at_least, at_most)
    if isinstance(graphs, str | os.PathLike):
        graphs = _graph.graphs(graphs)
    elif isinstance(graphs, Graph) or _foreign.is_graph(graphs):
        raise TypeError("solve_many takes an iterable of graphs; for one graph, use solve")
    elif isinstance(graphs, Mapping | bytes) or len(getattr(graphs, "shape", ())) == 2:
        # A dictionary would give its keys, and a DataFrame the names of its columns.
        raise _arguments.wrong_type("graphs", graphs, "a list, a column or an iterator of graphs")
    batches = _batches(iter(graphs))
    return _results(batches, _shared.solver(threads, memory, table).with_own_threads(), question)


def _results(
    batches: Iterator[list[_native.Graph]], solver: _native.Solver, question: _native.Question
) -> Iterator[Result]:
    try:
        for batch in batches:
            for answers in solver.solve_batch(batch, question):
                for row, holds in answers:
                    yield Result(**row, holds=holds)
    finally:
        # A traceback would keep the table alive.
        del solver


def _batches(sources: Iterator[GraphLike]) -> Iterator[list[_native.Graph]]:
    """Each may be twice as long as the last, so that whoever wants few results reads few graphs."""
    batch: list[_native.Graph] = []
    most, weight, start = 1, 0, time.monotonic()
    try:
        for source in sources:
            graph = _graph.in_play(source)._native
            batch.append(graph)
            weight += graph.vertices + graph.strings
            is_late = time.monotonic() - start > _MOST_SECONDS
            if len(batch) == most or weight > _MOST_WEIGHT or is_late:
                yield batch
                batch, most, weight, start = [], min(2 * most, _MOST_GRAPHS), 0, time.monotonic()
    except Exception:
        yield batch
        raise
    yield batch
