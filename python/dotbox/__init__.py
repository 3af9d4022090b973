"""An exact solver for Dots and Boxes on graphs, also called Strings and Coins.

A vertex is a coin and an edge is a string; a loop ties its coin to the ground. Players cut strings
in turn. Whoever cuts a coin's last string takes the coin and must cut again. The *margin* is the
first player's coins minus the second's, when each takes as many as they can.

>>> import dotbox
>>> dotbox.solve("petersen").score
(9, 1)
>>> dotbox.solve([("a", "b"), ("b", "c"), ("c", "a")]).winner
'P2'

Bad input raises `ValueError` or `TypeError`. A timeout raises nothing: what is not proven is None.
"""

from ._certificates import prove, verify
from ._graph import Graph, graph, graphs
from ._native import VERSION as _VERSION
from ._notes import Note
from ._pictures import Picture, draw
from ._results import Move, Nimstring, Result, Statement
from ._shared import clear
from ._solving import moves, nimstring, solve
from ._sweep import solve_many

__version__: str = _VERSION

__all__ = [
    "Graph",
    "Move",
    "Nimstring",
    "Note",
    "Picture",
    "Result",
    "Statement",
    "clear",
    "draw",
    "graph",
    "graphs",
    "moves",
    "nimstring",
    "prove",
    "solve",
    "solve_many",
    "verify",
]
