"""Writes a piece's logic as steps, and turns the steps into traits."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping

from vkit.vassal import traits as t
from vkit.vassal.traits.parts import Change, Target, Where
from vkit.vassal.values import Key, expr, named, quote


class Script:
    """Each method adds a step, and gives the command that runs it. All code is BeanShell."""

    def __init__(self) -> None:
        self._traits: list[t.Trait] = []
        self._changes: dict[str, list[Change]] = {}
        self._names: Counter[str] = Counter()
        self._known: dict[tuple[object, ...], Key] = {}

    def traits(self) -> list[t.Trait]:
        setters = [t.SetGlobalProperty(name=name, changes=each) for name, each in self._changes.items()]
        return [*setters, *self._traits]

    def _key(self, name: str) -> Key:
        self._names[name] += 1
        return named(name if self._names[name] == 1 else f"{name} {self._names[name]}")

    def define(self, name: str, code: str) -> None:
        """A property that is worked out whenever this piece reads it."""
        self._traits.append(t.CalculatedProperty(name=name, expression=expr(code)))

    def set(self, name: str, code: object) -> Key:
        """Set a property of the seat or of the module. Its name may be an expression."""
        if (known := ("set", name, code)) not in self._known:
            key = self._known[known] = self._key(f"set {name if name.isidentifier() else 'by name'}")
            self._changes.setdefault(name, []).append(Change(key=key, value=expr(str(code))))
        return self._known[known]

    def ask(self, name: str, question: str, options: Mapping[str, str]) -> Key:
        """Let the player set a property to one of the options, each offered while its condition holds."""
        key = self._key(f"ask {name}")
        shown = [expr(f'{test}?{quote(text)}:""') if test else text for text, test in options.items()]
        self._changes.setdefault(name, []).append(
            Change(key=key, action="select", value=question, options=shown)
        )
        return key

    def update(self, name: str, code: object) -> Key:
        """Set a property unless it has the value already, which keeps logs small."""
        if (known := ("update", name, code)) not in self._known:
            changed = f"{name}!=({code})"
            self._known[known] = self.when(changed, self.set(name, code), key=self._key(f"update {name}"))
        return self._known[known]

    def when(self, condition: str, *steps: Key, key: Key | None = None, menu: str = "") -> Key:
        """Run steps in order if a condition holds, or is empty."""
        key = key or self._key("step")
        test = expr(condition) if condition else ""
        self._traits.append(t.Trigger(menu_text=menu, key=key, condition=test, actions=steps))
        return key

    def run(self, *steps: Key, key: Key | None = None, menu: str = "") -> Key:
        return self.when("", *steps, key=key, menu=menu)

    def say(self, code: str) -> Key:
        """Write in the chat."""
        key = self._key("say")
        self._traits.append(t.Report(keys=[key], message=expr(code), never_suppress=True))
        return key

    def alert(self, condition: str, code: str) -> Key:
        """Show a message to the player alone, if a condition holds."""
        key = self._key("alert")
        test = expr(f'({condition}) && Alert({code})==""')
        self._traits.append(t.Trigger(menu_text="", key=key, condition=test))
        return key

    def tell(
        self, target: Target, send: Key, condition: str = "", deal: Mapping[str, str] | None = None
    ) -> Key:
        """Send a command to other pieces. With `deal`, one card of a deck gets it, and these properties."""
        key = self._key(f"tell {send.name}")
        self._traits.append(
            t.GlobalKeyCommand(
                key=key,
                send=send,
                target=target,
                condition=expr(condition) if condition else "",
                deck_count="1" if deal else "0",
                parameters=deal or {},
                suppress_reports=False,
            )
        )
        return key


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


def pick(code: str, values: Mapping[int, int]) -> str:
    """Look a number up in a table. What is not there gives 0."""
    return total(f"({code}=={key}?{value}:0)" for key, value in values.items() if value)


def is_text(name: str, text: str) -> str:
    """Whether a property is this text, even if that looks like a number."""
    return f'GetString("{name}").equals({quote(text)})'
