"""The graphs of other libraries, and lists of pairs, as nodes and numbered edges."""

import reprlib
import sys
from collections.abc import Hashable, Iterable, Mapping, Sequence
from collections.abc import Set as AbstractSet
from itertools import islice
from typing import Any, NamedTuple, TypeAlias

from ._arguments import wrong_type
from ._native import MAX_STRINGS, MAX_VERTICES
from ._notes import note

Pair: TypeAlias = tuple[Hashable, Hashable]

_DIRECTED = (
    "the graph is directed, but a string has no direction; convert it to an undirected graph, "
    "and decide whether two opposite arcs are one string or two"
)


class Numbered(NamedTuple):
    nodes: list[Hashable]
    edges: list[tuple[int, int]]
    """The ends of each edge, as places in `nodes`."""


def _is_instance(value: object, module: str, name: str) -> bool:
    """Imports nothing: a library that is not loaded has made no graph."""
    return isinstance(value, getattr(sys.modules.get(module), name, ()))


def _is_networkx(value: object) -> bool:
    return _is_instance(value, "networkx", "Graph")


def _is_igraph(value: object) -> bool:
    return _is_instance(value, "igraph", "Graph")


def _is_sage(value: object) -> bool:
    return _is_instance(value, "sage.graphs.generic_graph", "GenericGraph")


def is_graph(value: object) -> bool:
    """Whether this is the graph of a library."""
    return _is_networkx(value) or _is_igraph(value) or _is_sage(value)


def read(source: Any) -> Numbered:
    """Stops just past a size limit, which the caller then reports."""
    if not is_graph(source):
        strings = pairs("a graph", source)
        return _numbered(_nodes_of(strings), strings)
    if source.is_directed():
        raise ValueError(_DIRECTED)
    if _is_igraph(source):
        return _of_igraph(source)
    if _is_networkx(source):
        edges = list(islice(source.edges(data="weight"), MAX_STRINGS + 1))
        _note_weights(weight for _, _, weight in edges)
    else:
        edges = list(islice(source.edge_iterator(), MAX_STRINGS + 1))
        _note_weights(label for _, _, label in edges if source.weighted())
    return _numbered(list(islice(source, MAX_VERTICES + 1)), [(a, b) for a, b, _ in edges])


def _of_igraph(source: Any) -> Numbered:
    nodes: list[Hashable] = list(range(min(source.vcount(), MAX_VERTICES + 1)))
    if source.is_named():
        names = source.vs["name"]
        if all(_is_node(name) for name in names) and len(set(names)) == len(names):
            nodes = names
        else:
            note("the names of the vertices do not tell them apart, so they go by their numbers")
    _note_weights(source.es["weight"] if source.is_weighted() else ())
    return Numbered(nodes, [edge.tuple for edge in islice(source.es, MAX_STRINGS + 1)])


def _note_weights(weights: Iterable[Any]) -> None:
    if any(not (it is None or (_is_node(it) and it == 1)) for it in weights):
        note("weights are ignored, so each edge is one string; for more, give parallel edges")


def _numbered(nodes: list[Any], strings: Iterable[Pair]) -> Numbered:
    """Integers are put in order, so that the nodes 0 to n keep their numbers in a certificate."""
    if len(nodes) > MAX_VERTICES:
        return Numbered(nodes, [])
    if all(type(node) is int for node in nodes):
        nodes.sort()
    number = {node: place for place, node in enumerate(nodes)}
    return Numbered(nodes, [(number[a], number[b]) for a, b in strings])


def pairs(name: str, source: Any) -> list[Pair]:
    """The pairs of nodes in an iterable, up to one more than a graph may have."""
    if isinstance(source, bytes | bytearray):
        raise wrong_type(name, source, "a str if it is text (decode it)")
    is_listing = isinstance(source, Iterable) and not isinstance(source, Mapping)
    # A view of NetworkX may be a mapping of edges, or yield pairs that are none, as G.degree does.
    if type(source).__module__ == "networkx.classes.reportviews":
        view = type(source).__name__
        if view.startswith(("In", "Out")) and "Edge" in view:
            raise ValueError(_DIRECTED)
        is_listing = "Edge" in view
    if not is_listing:
        wanted = "a NetworkX, igraph or Sage graph, " if name == "a graph" else ""
        raise wrong_type(name, source, f"{wanted}a str, or a list of pairs of nodes")
    if hasattr(source, "shape"):
        source = _rows(source)
    return [_pair(item) for item in islice(source, MAX_STRINGS + 1)]


def _rows(array: Any) -> Any:
    if len(array.shape) == 1:
        return array
    if array.shape[1:] != (2,) or array.shape[0] == 2 or not hasattr(array, "tolist"):
        raise ValueError(
            f"a table of shape {array.shape} may be a matrix, or hold more than edges; "
            "give a list of pairs, or make a graph of it with NetworkX"
        )
    return array.tolist()


def _pair(item: Any) -> Pair:
    is_array = len(getattr(item, "shape", ())) == 1
    if isinstance(item, str | bytes | bytearray) or not (
        isinstance(item, Sequence | AbstractSet) or is_array
    ):
        raise wrong_type("a string", item, "a pair of nodes")
    if len(item) != 2:
        raise ValueError(
            f"a string has two ends, but {reprlib.repr(item)} has {len(item)} items; give just the "
            "pair, with no key or weight, and write a loop as (a, a)"
        )
    a, b = item
    for node in (a, b):
        if not _is_hashable(node):
            raise wrong_type("a node", node, "hashable")
        if not _is_node(node):
            raise ValueError(
                f"{node!r} marks a missing value, and is no node; a string to the ground is a "
                "loop, (a, a)"
            )
    return a, b


def _is_hashable(value: object) -> bool:
    try:
        hash(value)
    except TypeError:
        return False
    return True


def _is_node(value: Any) -> bool:
    """False for None, NaN, the NA of pandas, and whatever has no hash."""
    try:
        return value is not None and _is_hashable(value) and bool(value == value)
    except TypeError:
        return False


def _nodes_of(strings: Iterable[Pair]) -> list[Hashable]:
    nodes: dict[Hashable, Hashable] = {}
    for string in strings:
        for node in string:
            first = nodes.setdefault(node, node)
            if isinstance(first, bool) != isinstance(node, bool):
                raise ValueError(
                    f"{first!r} and {node!r} are equal in Python, so they may be one node or two; "
                    "rename one"
                )
    return list(nodes)
