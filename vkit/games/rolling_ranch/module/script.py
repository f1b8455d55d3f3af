"""What Rolling Ranch adds to the shared scripts, and helpers that write its expressions."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from vkit.table import script
from vkit.vassal import traits as t
from vkit.vassal.traits.parts import Change, Target, Where
from vkit.vassal.values import Key, expr, quote


class Script(script.Script):
    """A property that it sets is the seat's or, if the seat has none of that name, the module's."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self._updates: dict[tuple[str, object], Key] = {}

    def define(self, name: str, code: str) -> None:
        """A property that is worked out whenever this piece reads it."""
        self._traits.append(t.CalculatedProperty(name=name, expression=expr(code)))

    def update(self, name: str, code: object) -> Key:
        """Set a property unless it has the value already, which keeps logs small."""
        if (name, code) not in self._updates:
            self._updates[name, code] = self.when(f"{name}!=({code})", self.set(name, code))
        return self._updates[name, code]

    def ask(self, name: str, question: str, options: Mapping[str, str]) -> Key:
        """Let the player set a property to one of the options, each offered while its condition holds."""
        shown = [expr(f'{test}?{quote(text)}:""') if test else text for text, test in options.items()]
        change = Change(key=(key := self._key()), action="select", value=question, options=shown)
        self._traits.append(t.SetGlobalProperty(name=name, changes=[change]))
        return key

    def alert(self, condition: str, code: str) -> Key:
        """Show a message to the player alone, if a condition holds."""
        return self.when(f'({condition}) && Alert({code})==""')

    def offer(self, menu: str, *body: Key) -> Key:
        """An item of the piece's menu."""
        return self.add(t.Trigger, menu_text=menu, actions=body)

    def tell_some(self, target: Target, command: Key, condition: str) -> Key:
        """Send a command to those pieces that meet a condition."""
        fields = {"condition": expr(condition), "deck_count": "0", "suppress_reports": False}
        return self.add(t.GlobalKeyCommand, None, target=target, send=command, **fields)


def role(name: str, where: Where | None = None) -> Target:
    """The pieces with this role: anywhere, or in a place such as the sender's own zone."""
    return Target(
        by_property=True, property="Role", value=name, by_location=bool(where), where=where or "map"
    )


def total(terms: Iterable[object]) -> str:
    return f"({'+'.join(map(str, terms)) or 0})"


def count(conditions: Iterable[str]) -> str:
    return total(f"({condition}?1:0)" for condition in conditions)


def any_of(conditions: Iterable[str]) -> str:
    return f"({'||'.join(conditions) or 'false'})"


def flag(condition: str) -> str:
    return f"({condition}?1:0)"


def words(parts: Mapping[str, str]) -> str:
    """The texts, each given as code, whose conditions hold, joined."""
    return total(['""', *(f'({condition}?{text}:"")' for condition, text in parts.items())])


def first(cases: Mapping[str, object], otherwise: object) -> str:
    """The value of the first condition that holds."""
    return f"({''.join(f'{condition}?{value}:' for condition, value in cases.items())}{otherwise})"


def is_text(name: str, text: str) -> str:
    """Whether a property is this text, even if that looks like a number."""
    return f'GetString("{name}").equals({quote(text)})'
