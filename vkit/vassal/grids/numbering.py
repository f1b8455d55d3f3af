"""The names of the rows and columns of a hex or square grid."""

from __future__ import annotations

import re

from vkit.vassal.components.grids import GridNumbering
from vkit.vassal.expressions import LookUp, evaluate
from vkit.vassal.grids.geometry import format_parts

_MOST_LETTERS = 1000
_LONGEST_NAME = 200


class Axis:
    """How columns or rows are named: 1, 2, 3 or A to Z, AA, BB."""

    def __init__(self, counting: str, zeros: int, offset: int) -> None:
        self.letters, self.digits, self.offset = counting == "letters", min(max(zeros, 0), 20) + 1, offset

    def name(self, index: int) -> str:
        value = index + self.offset
        sign = "-" if value < 0 else ""
        if self.letters:
            rounds, letter = divmod(abs(value), 26)
            return sign + chr(ord("A") + letter) * min(rounds + 1, _MOST_LETTERS)
        return sign + str(abs(value)).zfill(self.digits)

    def pattern(self, group: str) -> str:
        letters = "|".join(f"{chr(code)}+" for code in range(ord("A"), ord("Z") + 1))
        return f"(?P<{group}>-?(?:{letters if self.letters else f'[0-9]{{{self.digits},}}'}))"

    def index(self, name: str) -> int:
        if not self.letters:
            return int(name) - self.offset
        letters = name.lstrip("-")
        value = 26 * (len(letters) - 1) + ord(letters[0]) - ord("A")
        return (-value if name.startswith("-") else value) - self.offset


class Numbering:
    def __init__(self, component: GridNumbering) -> None:
        self.component = component
        self.columns = Axis(component.columns, component.column_zeros, component.first_column)
        self.rows = Axis(component.rows, component.row_zeros, component.first_row)
        self._column_first = component.first == "column"

    def name(self, column: int, row: int, look_up: LookUp) -> str:
        across, down = self.columns.name(column), self.rows.name(row)
        both = self.component.separator.join((across, down) if self._column_first else (down, across))
        own = {"gridLocation": both, "column": across, "row": down}
        return evaluate(
            self.component.location_format, lambda name: own.get(name) or look_up(name), localized=True
        )

    def cell(self, name: str) -> tuple[int, int] | None:
        """The column and row that a name stands for."""
        pattern = ""
        groups: dict[str, str] = {}
        for index, (token, named) in enumerate(format_parts(self.component.location_format)):
            axes = {"gridLocation": "cr" if self._column_first else "rc", "column": "c", "row": "r"}
            if not named:
                pattern += re.escape(token)
            elif token in axes:
                groups.update((axis, f"{axis}{index}") for axis in axes[token])
                parts = ((self.columns if a == "c" else self.rows).pattern(groups[a]) for a in axes[token])
                pattern += re.escape(self.component.separator).join(parts)
        if len(groups) < 2 or len(name) > _LONGEST_NAME or pattern.count("(?P<") > 4:
            return None
        match = re.fullmatch(pattern, name)
        return match and (self.columns.index(match[groups["c"]]), self.rows.index(match[groups["r"]]))
