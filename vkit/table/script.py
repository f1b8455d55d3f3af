"""Statements that become traits, so that a piece's behaviour reads as a program.

Each statement adds the traits that it needs and gives the command that runs it. Expressions are BeanShell.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from string import Formatter
from typing import Any

from vkit.vassal import traits as t
from vkit.vassal.traits.parts import Where
from vkit.vassal.values import Key, expr, named, quote


class Script:
    """The behaviour of one piece. `name` starts its commands' names."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._commands = 0
        self._globals: dict[str, dict[str, Key]] = {}
        self._traits: list[t.Trait] = []
        self._reports: list[t.Report] = []
        self._own: list[Key] = []
        self._updates: dict[tuple[str, object], Key] = {}

    def traits(self) -> list[t.Trait]:
        """Reports, layers and properties work on every command that reaches them, even another's.

        So the script's own commands are stopped before they get to its reports, or to the traits within.
        """
        setters = [
            t.SetGlobalProperty(
                name=name, changes=[t.Change(key=key, value=expr(value)) for value, key in values.items()]
            )
            for name, values in self._globals.items()
        ]
        gate = [t.RestrictCommands(condition=expr("true"), keys=self._own)] if self._reports else []
        return [*self._reports, *gate, *setters, *self._traits]

    def add(self, kind: type[t.Trait], key: Key | None = None, **fields: object) -> Key:
        """A trait that has a command of its own and no menu entry."""
        key = key or self._key()
        self._own.append(key)
        self._traits.append(kind(**{"menu_text": "", "key": key, **fields}))  # type: ignore[arg-type]
        return key

    def on(self, command: Key, *body: Key, when: str = "") -> None:
        """Answer a command that comes from outside."""
        self.add(t.Trigger, key=command, actions=body, condition=expr(when) if when else "")

    def do(self, *body: Key) -> Key:
        return self.add(t.Trigger, actions=body)

    def offer(self, menu: str, *body: Key, when: str = "", key: Key | None = None) -> Key:
        """An item of the piece's menu."""
        return self.add(t.Trigger, key, menu_text=menu, actions=body, condition=expr(when) if when else "")

    def when(self, condition: str, *body: Key) -> Key:
        return self.add(t.Trigger, condition=expr(condition), actions=body)

    def repeat(self, index: str, first: object, count: object, *body: Key) -> Key:
        """Run the body `count` times, while a property counts up from `first`."""
        return self._loop(index, first, body, loop_count=expr(str(count)))

    def search(self, index: str, condition: str, *body: Key) -> Key:
        """Count a property up from 0, and run the body, for as long as a condition holds."""
        return self._loop(index, 0, body, loop_type="while", loop_while=expr(condition))

    def let(self, name: str, number: str) -> Key:
        """Name a whole number. It is the index of a loop of one round, which Vassal does not log."""
        return self.repeat(name, number, 1)

    def set(self, name: str, value: object) -> Key:
        """Set a property of the zone, or else of the module. Its name may be an expression in braces."""
        values = self._globals.setdefault(name, {})
        if str(value) not in values:
            values[str(value)] = self._key()
            self._own.append(values[str(value)])
        return values[str(value)]

    def update(self, name: str, code: object) -> Key:
        """Set a property unless it has the value already, which keeps logs small."""
        if (name, code) not in self._updates:
            self._updates[name, code] = self.when(f"{name}!=({code})", self.set(name, code))
        return self._updates[name, code]

    def define(self, name: str, code: str) -> None:
        """A property that is worked out whenever this piece reads it."""
        self._traits.append(t.CalculatedProperty(name=name, expression=expr(code)))

    def ask(self, name: str, question: str, options: Mapping[str, str]) -> Key:
        """Let the player set a property to one of the options, each offered while its condition holds."""
        shown = [expr(f'{test}?{quote(text)}:""') if test else text for text, test in options.items()]
        change = t.Change(key=(key := self._key()), action="select", value=question, options=shown)
        self._traits.append(t.SetGlobalProperty(name=name, changes=[change]))
        return key

    def alert(self, condition: str, code: str) -> Key:
        """Show a message to the player alone, if a condition holds."""
        return self.when(f'({condition}) && Alert({code})==""')

    def say(self, text: str) -> Key:
        key = self._key()
        self._reports.append(t.Report(keys=[key], message=expr(text)))
        return key

    def tell(self, target: t.Target, command: Key, deck_count: int = 0, when: str = "") -> Key:
        """Send a command to other pieces, or to those of them that meet a condition."""
        return self.add(
            t.GlobalKeyCommand,
            target=target,
            send=command,
            condition=expr(when) if when else "",
            suppress_reports=False,
            deck_count=str(deck_count),
        )

    def _loop(self, index: str, first: object, body: tuple[Key, ...], **ending: object) -> Key:
        if any(isinstance(one, t.Trigger) and one.index_property == index for one in self._traits):
            raise ValueError(f"{index} is given a value in two places, and only one would be seen")
        start = expr(str(first))
        return self.add(
            t.Trigger,
            None,
            actions=body,
            loop=True,
            index=True,
            index_property=index,
            index_start=start,
            **ending,
        )

    def _key(self) -> Key:
        self._commands += 1
        return named(f"{self._name} {self._commands}")


def marked(name: str, value: str = "1", where: Where | None = None, **place: str) -> t.Target:
    """The pieces whose property has a value: anywhere, or in a place such as the sender's own zone."""
    fields: dict[str, Any] = {"by_location": bool(where), "where": where or "map", **place}
    return t.Target(by_property=True, property=name, value=value, **fields)


def first(cases: Mapping[str, object], otherwise: object) -> str:
    """The value of the first condition that holds."""
    return f"({''.join(f'{condition}?{value}:' for condition, value in cases.items())}{otherwise})"


def lookup(subject: str, cases: Mapping[str, object] | Mapping[int, object], otherwise: object = 0) -> str:
    """The expression that `cases` gives for the subject's value."""
    tests = {f"{subject}=={quote(case) if isinstance(case, str) else case}": v for case, v in cases.items()}
    return first({test: value for test, value in tests.items() if value != otherwise}, otherwise)


def one_of(subject: str, values: list[str] | list[int]) -> str:
    """Whether the subject has one of these values."""
    return lookup(subject, dict.fromkeys(values, "true"), "false")  # type: ignore[arg-type]


def total(terms: Iterable[object]) -> str:
    return f"({'+'.join(map(str, terms)) or 0})"


def flag(condition: str) -> str:
    return f"({condition}?1:0)"


def count(conditions: Iterable[str]) -> str:
    return total(map(flag, conditions))


def any_of(conditions: Iterable[str]) -> str:
    return f"({'||'.join(conditions) or 'false'})"


def is_text(name: str, text: str) -> str:
    """Whether a property is this text, even if that looks like a number."""
    return f'GetString("{name}").equals({quote(text)})'


def joined(parts: Mapping[str, str]) -> str:
    """The texts, each given as code, whose conditions hold."""
    return total(['""', *(f'({condition}?{text}:"")' for condition, text in parts.items())])


def text(template: str, **values: str) -> str:
    """An expression for a sentence: `text("pays {n} gold", n="Cost")`. The rest stays text."""
    parts = ['""'] if template.startswith("{") else []
    for words, name, _, _ in Formatter().parse(template):
        parts += [quote(words)] if words else []
        parts += [f"({values.get(name, name)})"] if name else []
    return "+".join(parts)
