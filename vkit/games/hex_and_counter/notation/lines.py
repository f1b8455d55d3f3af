"""Lines of play."""

from __future__ import annotations

from vkit.base.errors import InputError, excerpt, unknown
from vkit.core.chance import Outcome
from vkit.games.hex_and_counter.rules.figures import Figures, Hex, hex_name
from vkit.games.hex_and_counter.rules.state import Move

_FORMS = {
    "": "",
    "unit": " UNIT",
    "unit hex": " UNIT HEX",
    "unit path": " UNIT HEX…",
    "units": " UNIT…",
    "attack": " UNIT… vs UNIT… roll DIE…",
}


def read_units(figures: Figures, words: list[str]) -> tuple[str, ...]:
    for word in words:
        if word not in figures.units:
            raise unknown("unit", word, figures.units)
    return tuple(words)


def read_hex(figures: Figures, word: str) -> Hex:
    """A hex's name, which need not be on the map."""
    return word if word in figures.terrain else hex_name(word)


def read_number(word: str) -> int:
    if not (word.isascii() and word.isdigit() and len(word) < 10):
        raise InputError(f"expected a number, not {excerpt(word)}")
    return int(word)


def parse(figures: Figures, words: list[str]) -> tuple[Move, Outcome | None]:
    side, action, rest = words[0], "".join(words[1:2]), words[2:]
    if side not in figures.sides:
        raise unknown("side", side, figures.sides)
    if action not in figures.actions:
        raise unknown("action", action, figures.actions)
    form, outcome, column = figures.actions[action].actions[action].form, None, ""
    if "roll" in rest and form == "attack":
        rest, dice = rest[: rest.index("roll")], rest[rest.index("roll") + 1 :]
        outcome = (tuple(map(read_number, dice)),)
    if form == "attack" and rest[-2:-1] == ["at"]:
        rest, column = rest[:-2], rest[-1]
    if form == "attack" and "vs" in rest[1:-1]:
        attackers, defenders = rest[: rest.index("vs")], rest[rest.index("vs") + 1 :]
        return Move(
            side, action, read_units(figures, attackers), (), read_units(figures, defenders), column
        ), outcome
    if (form == "unit hex" and len(rest) == 2) or (form == "unit path" and len(rest) > 1):
        return Move(
            side, action, read_units(figures, rest[:1]), tuple([read_hex(figures, at) for at in rest[1:]])
        ), None
    if (form == "units" and rest) or (form == "unit" and len(rest) == 1) or not (form or rest):
        return Move(side, action, read_units(figures, rest)), None
    raise InputError(f'write this line as "{side} {action}{_FORMS[form]}"')


def write(move: Move, outcome: Outcome | None = None) -> str:
    words = [move.side, move.action, *move.units, *move.hexes]
    if move.targets:
        words += ["vs", *move.targets, *(("at", move.column) if move.column else ())]
    if outcome:
        words += ["roll", *map(str, outcome[0])]
    return " ".join(words)
