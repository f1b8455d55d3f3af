"""A simulation's result, and the tally that leads to it."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from attrs import asdict, field, frozen

from vkit.lab.simulation.estimates import Estimate, Ratio
from vkit.lab.simulation.trials import Cell, PlayedGame

Tables = Mapping[str, Mapping[str, Mapping[str, Estimate]]]
"""Estimates by table, row and column."""


@frozen
class Results:
    """The games under one ruleset. `lengths` counts the finished ones by their number of turns."""

    rules: str
    finished: int
    unfinished: int
    lengths: Mapping[int, int] = field(repr=False)
    tables: Tables = field(repr=False)

    def to_json(self) -> dict[str, Any]:
        return {
            "rules": self.rules,
            "finished": self.finished,
            "unfinished": self.unfinished,
            "lengths": {str(turns): count for turns, count in self.lengths.items()},
            "tables": _tables_json(self.tables),
        }


@frozen
class Summary:
    """The figures of a report."""

    game: str
    title: str = field(repr=False)
    games: int
    seed: int
    turn_cap: int = field(repr=False)
    bots: tuple[str, ...]
    options: Mapping[str, str] = field(repr=False)
    results: Results
    against: Results | None = None
    differences: Tables | None = field(default=None, repr=False)
    turn_name: str = field(default="turn", repr=False, kw_only=True)

    def to_json(self) -> dict[str, Any]:
        """The document that `vkit simulate --json` prints."""
        return {
            **{name: getattr(self, name) for name in ("game", "games", "seed", "turn_cap")},
            "bots": list(self.bots),
            "options": dict(self.options),
            **self.results.to_json(),
            "against": None if self.against is None else self.against.to_json(),
            "differences": None if self.differences is None else _tables_json(self.differences),
        }


def _tables_json(tables: Tables) -> dict[str, Any]:
    def cell(estimate: Estimate) -> dict[str, Any]:
        return {key: round(v, 6) if isinstance(v, float) else v for key, v in asdict(estimate).items()}

    return {
        name: {row: {column: cell(e) for column, e in cells.items()} for row, cells in rows.items()}
        for name, rows in tables.items()
    }


class Totals:
    """Adds up games in the order of their numbers, so that even its rounding is the same in every run."""

    def __init__(self, rulesets: Sequence[str]) -> None:
        self.rulesets = rulesets
        self.lengths: list[Counter[int | None]] = [Counter() for _ in rulesets]
        self.ratios: dict[Cell, Ratio] = {}
        self.first_rows: set[tuple[str, str]] = set()
        self.names: list[dict[tuple[str, str], str]] = [{} for _ in rulesets]

    def add(self, games: Sequence[PlayedGame]) -> None:
        """One seed's game under each ruleset."""
        for lengths, names, played in zip(self.lengths, self.names, games, strict=True):
            lengths[played.turns] += 1
            names.update(played.names)
        for cell in dict.fromkeys(cell for played in games for cell in played.cells):
            if cell not in self.ratios:
                self.ratios[cell] = Ratio(len(games), share=cell[3])
            self.ratios[cell].add([x for played in games for x in played.cells.get(cell, (0, 0))])
        self.first_rows = self.first_rows or {cell[:2] for cell in self.ratios}

    def results(self, side: int) -> Results:
        lengths = self.lengths[side]
        finished = {turns: lengths[turns] for turns in sorted(t for t in lengths if t is not None)}
        tables = self.tables(lambda ratio: ratio.estimate(side))
        return Results(self.rulesets[side], sum(finished.values()), lengths[None], finished, tables)

    def tables(self, estimate: Callable[[Ratio], Estimate | None]) -> Tables:
        """Rows keep the game's order if its first game had them all, and are sorted otherwise."""
        tables: dict[str, dict[str, dict[str, Estimate]]] = {}
        for (name, row, column, _), ratio in self.ratios.items():
            if (found := estimate(ratio)) is not None:
                tables.setdefault(name, {}).setdefault(row, {})[column] = found
        for name, rows in tables.items():
            in_order = all((name, row) in self.first_rows for row in rows)
            order = list(rows) if in_order else sorted(rows, key=_natural)
            tables[name] = {self._label(name, row): rows[row] for row in order}
        return tables

    def _label(self, table: str, row: str) -> str:
        """A row's name, or both of them if the rulesets differ."""
        known = dict.fromkeys(names[table, row] for names in self.names if (table, row) in names)
        return " / ".join(known) or row


def _natural(text: str) -> str:
    return re.sub(r"[0-9]+", lambda digits: digits[0].zfill(12), text)
