"""What the functions return. Each is a dataclass, so `pandas.DataFrame` takes a list of them."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from ._foreign import Pair
from ._graph import brief

Winner: TypeAlias = Literal["P1", "P2", "Tie"]
Limit: TypeAlias = Literal["timeout", "memory"]


def _score(row: "Result | Statement") -> tuple[int, int] | None:
    return None if row.p1 is None or row.p2 is None else (row.p1, row.p2)


def _describe(row: "Result | Statement", *more: str) -> str:
    """The graph, and those fields that say something."""
    bounds = ("lower", "upper") if row.margin is None else ("margin", "score")
    fields = ((name, getattr(row, name)) for name in ("winner", *bounds, *more, "stopped"))
    known = [f"{name}={value!r}" for name, value in fields if value is not None]
    parts = known if row.graph is None else [brief(row.graph), *known]
    return f"{type(row).__name__}({', '.join(parts)})"


@dataclass(frozen=True, slots=True, repr=False)
class Result:
    """What is proven about a game under best play. What is not proven is None.

    It is true, unless a limit stopped the work or the bound that was asked about is false.

    Attributes:
        graph: The graph's name, as `Graph.name` gives it.
        coins: The vertices that have a string.
        strings: The edges.
        winner: "P1", who moves first; "P2"; or "Tie".
        p1: The coins that P1 takes.
        p2: The coins that P2 takes.
        margin: P1's coins less P2's.
        lower: P1 can get at least this margin.
        upper: P1 can get no more than this margin.
        stopped: "timeout" or "memory", if that limit ended the work early.
        holds: Whether the bound of `at_least` or `at_most` is true, if one was given.
    """

    graph: str
    coins: int
    strings: int
    winner: Winner | None
    p1: int | None
    p2: int | None
    margin: int | None
    lower: int
    upper: int
    stopped: Limit | None
    holds: bool | None

    @property
    def score(self) -> tuple[int, int] | None:
        """The coins of P1 and of P2."""
        return _score(self)

    def __bool__(self) -> bool:
        return self.stopped is None and self.holds is not False

    def __repr__(self) -> str:
        return _describe(self, "holds")


@dataclass(frozen=True, slots=True, repr=False)
class Statement:
    """What a certificate proves, in the fields of a `Result`, and with how many `lemmas`.

    It is true, unless a limit stopped the check. Then all but `stopped` is None.
    """

    graph: str | None = None
    coins: int | None = None
    strings: int | None = None
    winner: Winner | None = None
    p1: int | None = None
    p2: int | None = None
    margin: int | None = None
    lower: int | None = None
    upper: int | None = None
    stopped: Limit | None = None
    lemmas: int | None = None

    @property
    def score(self) -> tuple[int, int] | None:
        """The coins of P1 and of P2."""
        return _score(self)

    def __bool__(self) -> bool:
        return self.stopped is None

    def __repr__(self) -> str:
        return _describe(self)


@dataclass(frozen=True, slots=True, repr=False)
class Move:
    """The cut of one string, and what it is worth.

    Attributes:
        string: Its two nodes.
        name: Its name in a record of moves, such as "0-4", or "a1-b1" on a board.
        margin: The margin of the player who makes it, on the coins still in play, if proven.
        optimal: Whether no move is better, if that is proven either way.
        kind: A "capture" takes a coin. A "safe" move leaves none to take. A "sacrifice" leaves
            coins that cannot be declined, and a "loony" move coins that can be.
        orbit: Equal for two moves just when a symmetry of the position exchanges them.
        lower: It gets at least this margin.
        upper: It gets no more than this margin.
    """

    string: Pair
    name: str
    margin: int | None
    optimal: bool | None
    kind: Literal["capture", "safe", "sacrifice", "loony"]
    orbit: int
    lower: int
    upper: int

    def __repr__(self) -> str:
        value = f"margin={self.margin}"
        if self.margin is None:
            value = f"lower={self.lower}, upper={self.upper}"
        return f"Move({self.string!r}, {value}, optimal={self.optimal}, kind={self.kind!r})"


@dataclass(frozen=True, slots=True, repr=False)
class Nimstring:
    """The value of a position of Nimstring, in which whoever cannot complete a move loses.

    Attributes:
        graph: The graph's name, as `Graph.name` gives it.
        value: The Sprague-Grundy value, or "loony", if proven.
        winner: "P1", who began the game, or "P2", if proven.
        stopped: "timeout" or "memory", if that limit ended the search early.
    """

    graph: str
    value: int | Literal["loony"] | None
    winner: Literal["P1", "P2"] | None
    stopped: Limit | None

    def __repr__(self) -> str:
        found = f"value={self.value!r}, winner={self.winner!r}"
        if self.stopped:
            found = f"stopped={self.stopped!r}"
        return f"Nimstring({brief(self.graph)}, {found})"
