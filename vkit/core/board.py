"""A board as a graph: spaces, their neighbours, features on the edges between them, and the path search."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Collection, Container, Hashable, Iterable, Mapping, Sequence
from sys import maxsize
from typing import TYPE_CHECKING, Any, Generic, TypeVar

if TYPE_CHECKING:
    import networkx as nx

Space = TypeVar("Space", bound=Hashable)


class Costs(dict[Space, list[tuple[Space, int]]]):
    """For each space, the steps out of it and their costs. It fills as it is used, so keep it.

    `cost(a, b)` is None for a step that is barred. If no step costs under `least`, saying so makes
    searches quicker.
    """

    def __init__(
        self, board: Board[Space], cost: Callable[[Space, Space], int | None], least: int = 0
    ) -> None:
        self.neighbours, self.cost, self.least = board.neighbours, cost, least

    def __missing__(self, at: Space) -> list[tuple[Space, int]]:
        priced = [(near, self.cost(at, near)) for near in self.neighbours[at]]
        return self.setdefault(at, [(near, cost) for near, cost in priced if cost is not None])


class Reach(dict[Space, int]):
    """What a search found: the cost of the cheapest path to each space."""

    def __init__(self, costs: Mapping[Space, int], previous: Mapping[Space, Space]) -> None:
        super().__init__(costs)
        self.previous = previous

    def path(self, to: Space) -> list[Space]:
        """The cheapest path to a space that was reached, from its start."""
        path = [to]
        while path[-1] in self.previous:
            path.append(self.previous[path[-1]])
        return path[::-1]


class Board(Generic[Space]):
    """Spaces and their neighbours. `features[a, b]` holds what is met on going from `a` to `b`.

    >>> board = Board({"a": "bc", "b": "ac", "c": "ab"}, [("a", "c", "river")])
    >>> reach = board.search(["a"], lambda a, b: 3 if "river" in board.between(a, b) else 1)
    >>> reach["c"], reach.path("c")
    (2, ['a', 'b', 'c'])
    """

    def __init__(
        self, neighbours: Mapping[Space, Sequence[Space]], features: Iterable[tuple[Space, Space, str]] = ()
    ) -> None:
        self.neighbours = neighbours
        self.features: dict[tuple[Space, Space], frozenset[str]] = {}
        for a, b, feature in features:
            self.features[a, b] = self.between(a, b) | {feature}

    def between(self, a: Space, b: Space) -> frozenset[str]:
        """The features that are met on going from one space to its neighbour."""
        return self.features.get((a, b), frozenset())

    def fewest_steps(self, a: Space, b: Space) -> int:
        """A number of steps that no path between two spaces undercuts."""
        return 0

    def search(
        self,
        starts: Collection[Space],
        costs: Costs[Space] | Callable[[Space, Space], int | None] = lambda a, b: 1,
        budget: int = maxsize,
        closed: Container[Space] = (),
        stops: Container[Space] = (),
        goal: Space | None = None,
    ) -> Reach[Space]:
        """The cheapest paths, from any of the starts, that cost at most the budget.

        No path enters a `closed` space, or goes on after entering one of the `stops`. With a goal the
        search heads for it and ends there, and only the goal's cost is sure.
        """
        table = costs if isinstance(costs, Costs) else Costs(self, costs)
        least, fewest_steps = table.least, self.fewest_steps
        found = dict.fromkeys(starts, 0)
        previous: dict[Space, Space] = {}
        waiting = defaultdict(list, {0: list(starts)})  # by the least that a path through them can cost
        while waiting:
            stack = waiting[bound := min(waiting)]
            while stack:
                at = stack.pop()
                if at == goal:
                    return Reach(found, previous)
                spent = found[at]
                if at in stops and at in previous:
                    continue
                for near, step in table[at]:
                    cost = total = spent + step
                    if (near in found and found[near] <= cost) or cost > budget or near in closed:
                        continue
                    if goal is not None and (total := cost + least * fewest_steps(near, goal)) > budget:
                        continue
                    found[near], previous[near] = cost, at
                    if cost + least <= budget or goal is not None:
                        waiting[total].append(near)
            del waiting[bound]
        return Reach(found, previous)

    def graph(self, **attributes: Mapping[Space, Any]) -> nx.Graph[Space]:
        """The board for networkx. Edges carry the `features` of both ways, and nodes these attributes."""
        import networkx as nx

        graph: nx.Graph[Space] = nx.Graph()
        for at in self.neighbours:
            graph.add_nodes_from([(at, {name: table[at] for name, table in attributes.items()})])
        for at, around in self.neighbours.items():
            for near in around:
                graph.add_edge(at, near, features=self.between(at, near) | self.between(near, at))
        return graph
