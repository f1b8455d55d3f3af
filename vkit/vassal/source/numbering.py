"""The number that Vassal stores with each named command.

It means nothing, and Vassal's editor changes it at will, so that one name may have several. An exact rebuild
needs them all, but they would litter the source files. So the notes list, for each name, its number in one
component after another. An edit may shift them, which does no harm.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from vkit.vassal.components import Component
from vkit.vassal.fields import leaves
from vkit.vassal.traits.piece import Piece
from vkit.vassal.values import FIRST_COMMAND_NUMBER, Key

_MARK = "name:"


class NumberRecorder:
    """Lists the numbers while a module's tables are written."""

    def __init__(self, root: Component) -> None:
        self.usual = {component: usual_numbers(component) for component in root.walk()}
        """For each component, the number that each name has most often in it."""
        self._lists: dict[str, list[int]] = {name: [] for own in self.usual.values() for name in own}

    def note(self, component: Component, table: Mapping[str, Any]) -> None:
        for name in _names_in(table) & self._lists.keys():
            listed = self._lists[name]
            listed.append(self.usual[component].get(name, listed[-1] if listed else FIRST_COMMAND_NUMBER))

    def lists(self) -> dict[str, list[int]]:
        """The numbers by name. The last of each list stands for all that follow."""
        for listed in self._lists.values():
            while len(listed) > 1 and listed[-1] == listed[-2]:
                listed.pop()
        return {
            name: listed
            for name, listed in sorted(self._lists.items())
            if set(listed) - {FIRST_COMMAND_NUMBER}
        }


class NumberPlayer:
    """Gives the numbers back while the tables are read in the same order."""

    def __init__(self, lists: Mapping[str, Sequence[int]]) -> None:
        self._lists = lists
        self._given: Counter[str] = Counter()

    def next_for(self, table: Mapping[str, Any]) -> dict[str, int]:
        numbers = {}
        for name in _names_in(table) & self._lists.keys() if self._lists else ():
            listed = self._lists[name]
            numbers[name] = listed[min(self._given[name], len(listed) - 1)]
            self._given[name] += 1
        return numbers


def _names_in(table: Mapping[str, Any]) -> set[str]:
    """Every text in a table, as the name of a command. That most are none matters to neither side."""
    names: set[str] = set()
    waiting: list[Any] = [table]
    for value in waiting:
        if isinstance(value, str):
            names.add(value.removeprefix(_MARK))
        elif isinstance(value, dict | list | tuple):
            waiting += value.values() if isinstance(value, dict) else value
    return names


def usual_numbers(component: Component) -> dict[str, int]:
    """The number that each named command has most often in a component."""
    counts = Counter((key.name, key.number) for key in _named_keys(component))
    return dict(sorted(counts, key=counts.__getitem__))


def _named_keys(owner: object) -> Iterator[Key]:
    for _, _, value in leaves(owner):
        if isinstance(value, Key) and value.name:
            yield value
        elif isinstance(value, Piece):
            for trait in value.traits:
                yield from _named_keys(trait)
