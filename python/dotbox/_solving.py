"""Questions about one graph."""

from . import _arguments, _shared
from ._arguments import Size, Table, Time
from ._graph import GraphLike, Moves, in_play
from ._results import Move, Nimstring, Result


def solve(
    graph: GraphLike,
    *,
    winner: bool = False,
    at_least: int | None = None,
    at_most: int | None = None,
    after: Moves | None = None,
    timeout: Time | None = None,
    threads: int | None = None,
    memory: Size | None = None,
    table: Table = "fixed",
) -> Result:
    """Find the score of a graph under best play.

    Args:
        graph: A graph of NetworkX, igraph or Sage, pairs of nodes, or a GRAPH such as "wheel:5".
        winner: Settle only who wins, which is quicker where the margin is far from 0.
        at_least: Settle only whether the margin is this or more. `Result.holds` is the answer.
        at_most: Settle only whether the margin is this or less.
        after: The moves made so far, as pairs of nodes or as a record such as "0-4 1-2". The
            result is that of the whole game, with the coins already taken. P1 began it.
        timeout: Seconds, a `timedelta`, or a time such as "10m". When it runs out, the result
            has the bounds proven so far.
        threads: By default, the cores that the process may use.
        memory: The most for the table of positions, in bytes or as in "4G". By default it is half
            of what is allowed, up to 8G.
        table: "fixed" has hashed keys, and forgets when it is full. "exact" has lossless keys,
            and the search stops when it is full.

    >>> solve("wheel:5")
    Result('wheel:5', winner='P2', margin=-2, score=(2, 4))
    >>> solve("wheel:5", at_least=0).holds
    False
    """
    question = _arguments.question(timeout, winner, at_least, at_most)
    game = in_play(graph)
    if after is None:
        row, holds = _shared.solver(threads, memory, table).solve(game._native, question)
    else:
        native, record = game._labelled, game._record(after)
        row, holds = _shared.solver(threads, memory, table).solve_after(native, record, question)
    return Result(**row, holds=holds)


def moves(
    graph: GraphLike,
    *,
    after: Moves | None = None,
    timeout: Time | None = None,
    threads: int | None = None,
    memory: Size | None = None,
    table: Table = "fixed",
) -> list[Move]:
    """Find the value of cutting each string that is left, in the order of the graph's edges.

    The arguments are those of `solve`. The timeout is for all the moves together.

    >>> [move.string for move in moves("wheel:4") if move.optimal]
    [(0, 4), (1, 4), (2, 4), (3, 4)]
    """
    question = _arguments.question(timeout)
    game = in_play(graph)
    record = game._record(after)
    rows = _shared.solver(threads, memory, table).moves(game._labelled, record, question)
    return [Move(string=game.edges[number], **row) for number, row in rows]


def nimstring(
    graph: GraphLike,
    *,
    after: Moves | None = None,
    timeout: Time | None = None,
    threads: int | None = None,
    memory: Size | None = None,
) -> Nimstring:
    """Find the value of a graph in Nimstring, which has the same moves and no score.

    The arguments are those of `solve`, but `memory` is for a memo of its own, and by default half
    as large.

    >>> nimstring("icelandic:2x2").value, nimstring("path:4").value
    (2, 'loony')
    """
    question = _arguments.question(timeout)
    game = in_play(graph)
    native, record = game._native if after is None else game._labelled, game._record(after)
    return Nimstring(**_shared.nimstring(threads, memory).value(native, record, question))
