"""Reading the chat, and the rolls that a step records."""

from __future__ import annotations

import html
import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from vkit.vassal.codec import decode
from vkit.vassal.logs.commands import Other
from vkit.vassal.logs.guide import Dice
from vkit.vassal.logs.table import Changes

_TAGS = "[abiups]|[bh]r|em|strong|font|span|div|img|html|body|table|t[rdh]|h[1-6]|[uo]l|li|su[bp]|small|big"
_TAG = re.compile(rf"</?(?:{_TAGS})(?:\s[^<>]{{0,2000}})?/?>(?! - )", re.IGNORECASE)
_SAID = re.compile(r"<(.{0,200}?)> - (.*)", re.DOTALL)
_NUMBERS = r"-?[0-9]{1,9}(?:, ?-?[0-9]{1,9})*+"
_ROLL = re.compile(
    rf"\*\* (?:(?P<name>[^*=]{{1,100}}) =|\((?P<why>[^*()]{{0,40}}(?:DR|dr))\)) (?P<values>{_NUMBERS}) \*\*\*"
    r"(?: {0,9}<(?P<player>[^<>]{1,200})>)?"
)
_NAMED_DICE = re.compile(r"(?<![^\W_])([0-9]{0,3}) ?[dD]([0-9]{1,3})$")
_RESULT = "_result"
_COMPANIONS = (_RESULT, "_total", "_keep", "_summary")


class Roll(NamedTuple):
    name: str
    values: tuple[int, ...]
    player: str | None
    chat_only: bool
    dice: Dice | None
    line: str | None = None
    """The line of chat that says nothing but this roll."""

    @property
    def properties(self) -> list[str]:
        """The global properties in which its button keeps the result."""
        return [self.name + suffix for suffix in _COMPANIONS]


def plain(text: str) -> str:
    """A line of chat without its HTML."""
    return " ".join(html.unescape(re.sub(r"&#(?=[0-9]{9})", "&amp;#", _TAG.sub(" ", text))).split())


def speech(line: str) -> tuple[str | None, str]:
    """Who typed a line, and what. A report has no speaker."""
    match = _SAID.match(line)
    return (match[1], match[2]) if match else (None, line)


def rolls_in(changes: Changes, lines: list[str], buttons: Mapping[str, Dice | None]) -> Iterator[Roll]:
    """The rolls of one step, each once: from a dice button's property, or else from the chat."""
    reports = [line for line in lines if line.startswith("*")]
    told: dict[tuple[str, tuple[int, ...]], list[Roll]] = {}
    for line in reports:
        for match in _ROLL.finditer(line):
            name, values = match["name"] or match["why"], _numbers(match["values"])
            dice = _dice(name, values, buttons) if match["name"] else Dice(6, assumed=True)
            whole = match.start() <= 1 and match.end() == len(line)
            roll = Roll(name, values, match["player"], True, dice, line if whole else None)
            told.setdefault((name, values), []).append(roll)
    signed = next((m[1] for line in reports if (m := re.search(r"<([^<>]{1,200})>", line))), None)
    player = changes.mover.name if changes.mover else signed
    for change in changes.properties:
        if change.name.endswith(_RESULT) and re.fullmatch(_NUMBERS, change.after):
            name, values = change.name.removesuffix(_RESULT), _numbers(change.after)
            if same := told.get((name, values)):
                yield same.pop()._replace(chat_only=False)
            else:
                yield Roll(name, values, player, False, _dice(name, values, buttons))
    for command in changes.step.commands:
        if isinstance(command, Other) and command.text.startswith("SHOW_RESULTS\t"):
            name, *faces = decode(command.text, "\t")[1:]
            if re.fullmatch(_NUMBERS, ",".join(faces)):
                numbers = tuple(face + 1 for face in _numbers(",".join(faces)))
                told = {key: rolls for key, rolls in told.items() if key[0] != name}
                yield Roll(name, numbers, player, False, buttons.get(name))
    for rolls in told.values():
        yield from rolls


def _numbers(text: str) -> tuple[int, ...]:
    return tuple(map(int, text.split(",")))


def _dice(name: str, values: tuple[int, ...], buttons: Mapping[str, Dice | None]) -> Dice | None:
    if name in buttons:
        return buttons[name]
    match = _NAMED_DICE.search(name[-10:])
    if match is None:
        return None
    count = int(match[1] or 1)
    return Dice(int(match[2]), count if count > 1 and len(values) == 1 else None, assumed=True)
