"""Single words of a line: sides, hexes, numbers and the names of pieces."""

from __future__ import annotations

import re

from vkit.base.errors import InputError, excerpt, unknown
from vkit.games.war_of_kingdoms.rules.board import Hex
from vkit.games.war_of_kingdoms.rules.figures import SIDES, STRUCTURES, Figures

_HEX = re.compile(r"([a-z]{1,2}|([a-z])\2{2,9})0*([0-9]{1,6})")


def is_hex(word: str) -> bool:
    return _HEX.fullmatch(word) is not None


def read_hex(figures: Figures, word: str) -> Hex:
    """A hex's name. It may be off the board, which is a finding (W1.1) and no error of reading."""
    if name := figures.map.spellings.get(word):
        return name
    if found := _HEX.fullmatch(word):
        return found[1].upper() + found[3]
    raise InputError(f"expected a hex, such as C3, not {excerpt(word)}")


def read_side(word: str) -> str:
    if word not in SIDES:
        raise unknown("side", word, SIDES)
    return word


def read_number(word: str, what: str) -> int:
    if not (word.isdecimal() and len(word) <= 15):
        raise InputError(f"expected {what} as a whole number, 0 or more, not {excerpt(word)}")
    return int(word)


def read_kind(figures: Figures, word: str) -> str:
    """A kind of piece. Whether it may be placed or built is for the rules to say."""
    if word not in STRUCTURES and word not in figures.types:
        raise unknown("structure", word, STRUCTURES)
    return word


def read_id(figures: Figures, word: str) -> str:
    """A unit's id. A faction's name with a number that its roster lacks is read, and the rules refuse it."""
    if word in figures.units:
        return word
    if (found := re.fullmatch(r"(.+?)-?([0-9]{1,4})", word)) and found[1] in figures.factions:
        spelt = f"{found[1]}-{int(found[2]):02}"
        if spelt not in figures.units:
            return word
        raise unknown("unit", word, [spelt])
    raise unknown("unit", word, figures.units)


def usage(form: str) -> InputError:
    return InputError(f"this line is written `{form}`")
