"""A turn or round as a state machine. A game declares one, and asks it what each phase allows."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

from attrs import frozen

if TYPE_CHECKING:
    import networkx as nx


@frozen
class Transition:
    """In phase `source`, any of `actions` leads to `target`. `when` tells apart transitions of one action."""

    source: str
    actions: tuple[str, ...]
    target: str
    when: str = ""


class Machine:
    """Phases, and the actions that lead from one to another.

    >>> door = Machine("shut", [Transition("shut", ("push",), "open")])
    >>> door.after("shut", "push"), "push" in door.allowed["open"]
    ('open', False)
    """

    def __init__(self, initial: str, transitions: Iterable[Transition]) -> None:
        self.initial = initial
        self.transitions = tuple(transitions)
        ends = (phase for step in self.transitions for phase in (step.source, step.target))
        self.phases = tuple(dict.fromkeys((initial, *ends)))
        self._next = {(t.source, action, t.when): t.target for t in self.transitions for action in t.actions}
        self.allowed: Mapping[str, frozenset[str]] = {
            phase: frozenset(action for source, action, _ in self._next if source == phase)
            for phase in self.phases
        }

    def after(self, phase: str, action: str, when: str = "") -> str:
        """The phase that follows. A transition that was not declared is a KeyError."""
        return self._next[phase, action, when]

    def graph(self) -> nx.MultiDiGraph[str]:
        """The machine as a networkx graph whose edges carry `actions` and `when`."""
        import networkx as nx

        graph: nx.MultiDiGraph[str] = nx.MultiDiGraph()
        graph.add_nodes_from(self.phases)
        for step in self.transitions:
            graph.add_edge(step.source, step.target, actions=step.actions, when=step.when)
        return graph
