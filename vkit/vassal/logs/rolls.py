"""The rolls that a step records."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

import attrs

from vkit.vassal.codec import decode
from vkit.vassal.logs.commands import Other
from vkit.vassal.state.table import Changes

_NUMBERS = r"-?[0-9]{1,9}(?:, ?-?[0-9]{1,9})*+"
_REPORT = re.compile(
    rf"\*\* (?:(?P<name>[^*=]{{1,100}}) =|\((?P<why>[^*()]{{0,40}}(?:DR|dr))\)) (?P<values>{_NUMBERS}) \*\*\*"
    r"(?: {0,9}<(?P<player>[^<>]{1,200})>)?"
)
_SIGNATURE = re.compile(r"<([^<>]{1,200})>")
_NAMED_DICE = re.compile(r"(?<![^\W_])(?:([0-9]{1,3}) ?)?[dD]([0-9]{1,3})(?![^\W_]|\s*[-+*/]\s*[0-9])")
_SYMBOLS = "SHOW_RESULTS\t"
_RESULT = "_result"
_COMPANIONS = (_RESULT, "_total", "_keep", "_summary")


@attrs.frozen
class Dice:
    """What each number of a roll stands for."""

    sides: int
    """The faces of one die."""
    count: int | None = None
    """How many dice each number is the total of; None if each is one die."""
    plus: int = 0
    """What the button adds to each number."""
    assumed: bool = False
    """Taken from the roll's name, not from the module."""

    def __str__(self) -> str:
        return f"d{self.sides}" if self.count is None else f"{self.count}d{self.sides} total"


DiceByName = Mapping[str, Dice | None]
"""A module's dice buttons by name. None stands for one that does not report plain dice."""


class Roll(NamedTuple):
    name: str
    values: tuple[int, ...]
    player: str | None
    chat_only: bool
    dice: Dice | None
    line: str | None = None
    """The line of chat that reports this roll and nothing else."""
    symbolic: bool = False
    """Its values are the places of faces, which may show anything."""

    @property
    def properties(self) -> list[str]:
        """The global properties in which its button keeps the result."""
        return [self.name + suffix for suffix in _COMPANIONS]


def rolls_in(
    changes: Changes, lines: list[str], buttons: DiceByName | None, names: Iterable[str]
) -> list[Roll]:
    """The rolls of one step, each once: from the state that a dice button leaves, or else from the chat."""
    if not (changes.properties or "**" in "".join(lines) or Other in map(type, changes.step.commands)):
        return []
    reports = [line for line in lines if line.startswith("*")]
    told: dict[tuple[str, tuple[int, ...]], list[Roll]] = {}
    for roll in _reported(reports, buttons or {}):
        told.setdefault((roll.name, roll.values), []).append(roll)
    symbols = list(_symbols(changes))
    symbolic = {name for name, _ in symbols}  # such a button also leaves the sum of its faces' values
    results = [(name, values) for name, values in _results(changes) if name not in symbolic]
    player = _roller(changes, reports, names) if symbols or results else None
    rolls = [
        Roll(name, values, player, False, _dice(name, values, buttons or {}), symbolic=True)
        for name, values in symbols
    ]
    for name, values in results:
        if same := told.get((name, values)):
            rolls.append(same[-1]._replace(chat_only=False, player=same.pop().player or player))
        elif buttons is None or name in buttons:
            rolls.append(Roll(name, values, player, False, _dice(name, values, buttons or {})))
    return rolls + [roll for same in told.values() for roll in same if roll.name not in symbolic]


def _reported(reports: list[str], buttons: DiceByName) -> Iterator[Roll]:
    """Rolls in the format of Vassal's dice button, and in that of VASL's."""
    for line in reports:
        for match in _REPORT.finditer(line):
            name, values = match["name"] or match["why"], _numbers(match["values"])
            dice = _dice(name, values, buttons) if match["name"] else Dice(6, assumed=True)
            whole = match.start() <= 1 and match.end() == len(line)
            yield Roll(name, values, match["player"], True, dice, line if whole else None)


def _results(changes: Changes) -> Iterator[tuple[str, tuple[int, ...]]]:
    for change in changes.properties:
        if change.name.endswith(_RESULT) and re.fullmatch(_NUMBERS, change.after):
            yield change.name.removesuffix(_RESULT), _numbers(change.after)


def _symbols(changes: Changes) -> Iterator[tuple[str, tuple[int, ...]]]:
    """The faces that symbolic dice show, counted from 1."""
    for command in changes.step.commands:
        if isinstance(command, Other) and command.text.startswith(_SYMBOLS):
            _, name, *faces = decode(command.text, "\t")
            if re.fullmatch(_NUMBERS, ",".join(faces)):
                yield name, tuple(face + 1 for face in _numbers(",".join(faces)))


def _roller(changes: Changes, reports: list[str], names: Iterable[str]) -> str | None:
    """Whoever moved in the step, signed its report, or is the only player that the report names."""
    if changes.mover:
        return changes.mover.name
    text = " ".join(reports)
    if signed := _SIGNATURE.search(text):
        return signed[1]
    named = {name for name in names if name and re.search(rf"(?<!\w){re.escape(name)}(?!\w)", text)}
    return named.pop() if len(named) == 1 else None


def _numbers(text: str) -> tuple[int, ...]:
    return tuple(map(int, text.split(",")))


def _dice(name: str, values: tuple[int, ...], buttons: DiceByName) -> Dice | None:
    if name in buttons:
        return buttons[name]
    found = _NAMED_DICE.findall(name)
    if len(found) != 1:
        return None
    count, sides = int(found[0][0] or 1), int(found[0][1])
    return Dice(sides, count if count > 1 and len(values) == 1 else None, assumed=True)
