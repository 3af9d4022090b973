"""Pictures of positions."""

from . import _arguments, _graph, _native, _shared
from ._arguments import Size, Table, Time
from ._graph import GraphLike, Moves


class Picture:
    """A drawing of a position, which shows itself in a notebook. `dotbox.draw` makes one."""

    def __init__(self, name: str, svg: str, tikz: str) -> None:
        self._name, self._svg, self._tikz = name, svg, tikz

    def svg(self) -> str:
        """Return an SVG document."""
        return self._svg

    def tikz(self) -> str:
        r"""Return a `tikzpicture`, which needs only `\usepackage{tikz}`."""
        return self._tikz

    def _repr_svg_(self) -> str:
        return self._svg

    def __repr__(self) -> str:
        return f"<dotbox.Picture of {_graph.brief(self._name)}: see .svg() and .tikz()>"


def draw(
    graph: GraphLike,
    *,
    moves: bool = False,
    labels: bool = True,
    after: Moves | None = None,
    timeout: Time | None = None,
    threads: int | None = None,
    memory: Size | None = None,
    table: Table = "fixed",
) -> Picture:
    """Draw a graph, or a board.

    With `moves`, each string is coloured by the margin that its cut gets; one whose margin is not
    proven in time stays plain. Without `labels`, the names of the coins are left out. The other
    arguments are those of `dotbox.moves`.

    >>> draw("wheel:5").svg().count("<circle")
    6
    """
    question, game = _arguments.question(timeout), _graph.graph(graph)
    record, labels, values = game._record(after), _arguments.flag("labels", labels), []
    if _arguments.flag("moves", moves):
        rows = _shared.solver(threads, memory, table).moves(game._labelled, record, question)
        values = [(number, row["margin"]) for number, row in rows if row["margin"] is not None]
    return Picture(game.name, *_native.draw(game._labelled, record, values, labels))
