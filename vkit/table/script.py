"""Statements that become traits, so that a piece's behaviour reads as a program.

Each statement adds the traits that it needs and gives the command that runs it. Expressions are BeanShell.
"""

from __future__ import annotations

from collections.abc import Mapping
from string import Formatter

from vkit.vassal import traits as t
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

    def when(self, condition: str, *body: Key) -> Key:
        return self.add(t.Trigger, condition=expr(condition), actions=body)

    def repeat(self, index: str, first: object, count: object, *body: Key) -> Key:
        """Run the body `count` times, while a property counts up from `first`."""
        return self._loop(index, first, body, loop_count=expr(str(count)))

    def search(self, index: str, condition: str) -> Key:
        """Count a property up from 0 for as long as a condition holds."""
        return self._loop(index, 0, (), loop_type="while", loop_while=expr(condition))

    def let(self, name: str, number: str) -> Key:
        """Name a whole number. It is the index of a loop of one round, which Vassal does not log."""
        return self.repeat(name, number, 1)

    def set(self, name: str, value: object) -> Key:
        """Set a global property. Its name may be an expression in braces."""
        values = self._globals.setdefault(name, {})
        if str(value) not in values:
            values[str(value)] = self._key()
            self._own.append(values[str(value)])
        return values[str(value)]

    def say(self, text: str) -> Key:
        key = self._key()
        self._reports.append(t.Report(keys=[key], message=expr(text)))
        return key

    def tell(self, target: t.Target, command: Key, deck_count: int = 0) -> Key:
        """Send a command to other pieces."""
        return self.add(
            t.GlobalKeyCommand,
            target=target,
            send=command,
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


def lookup(subject: str, cases: Mapping[str, object] | Mapping[int, object], otherwise: object = 0) -> str:
    """The expression that `cases` gives for the subject's value."""
    tests = "".join(
        f"{subject}=={quote(case) if isinstance(case, str) else case}?{value}:"
        for case, value in cases.items()
        if value != otherwise
    )
    return f"({tests}{otherwise})"


def one_of(subject: str, values: list[str] | list[int]) -> str:
    """Whether the subject has one of these values."""
    return lookup(subject, dict.fromkeys(values, "true"), "false")  # type: ignore[arg-type]


def text(template: str, **values: str) -> str:
    """An expression for a sentence: `text("pays {n} gold", n="Cost")`. The rest stays text."""
    parts = ['""'] if template.startswith("{") else []
    for words, name, _, _ in Formatter().parse(template):
        parts += [quote(words)] if words else []
        parts += [f"({values.get(name, name)})"] if name else []
    return "+".join(parts)
