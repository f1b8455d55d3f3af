"""Tells a slip of the fingers from a name that was meant."""

from __future__ import annotations

import difflib
from collections.abc import Iterable

import attrs


@attrs.define
class Allowance:
    """How many more names may be compared, which keeps a module with thousands of faults quick."""

    left: int = 400_000


class Speller:
    def __init__(self, known: Iterable[str], allowance: Allowance) -> None:
        self._spellings = {name.casefold(): name for name in sorted(known)}
        self._allowance = allowance

    def meant(self, name: str) -> str:
        """The known name that differs by case or by a slip, but not in its numbers; or nothing."""
        typed = name[:100].casefold()
        self._allowance.left -= len(self._spellings)
        choices = self._spellings if self._allowance.left > 0 else self._spellings.keys() & {typed}
        for near in difflib.get_close_matches(typed, choices, 3, 0.74):
            close = _is_one_slip(typed, near) or difflib.SequenceMatcher(None, near, typed).ratio() >= 0.85
            if close and _digits(near) == _digits(typed):
                return self._spellings[near]
        return ""


def _is_one_slip(a: str, b: str) -> bool:
    """Two letters swapped or, in a longer word, one wrong letter."""
    wrong = [(x, y) for x, y in zip(a, b, strict=False) if x != y]
    swapped = len(wrong) == 2 and wrong[0] == wrong[1][::-1]
    return len(a) == len(b) and (swapped or (len(wrong) == 1 and len(a) > 4 and a[0] == b[0]))


def _digits(name: str) -> str:
    return "".join(filter(str.isdigit, name))
