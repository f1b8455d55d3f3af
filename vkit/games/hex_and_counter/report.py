"""A position, an attack's odds and the rules, for people and programs."""

from __future__ import annotations

import inspect
import json
import re
from collections.abc import Iterator
from typing import Any

from vkit.core.events import IllegalMove
from vkit.games.hex_and_counter.mechanics.table import Table
from vkit.games.hex_and_counter.rules import engine, standing
from vkit.games.hex_and_counter.rules.figures import OVER, Figures
from vkit.games.hex_and_counter.rules.odds import Odds
from vkit.games.hex_and_counter.rules.state import Move, State


def report(state: State) -> dict[str, Any]:
    order = state.figures.sorted
    position = {
        "turn": state.turn,
        "units": {name: state.units[name] for name in order(list(state.units))},
        "eliminated": list(order(state.eliminated)),
        "exited": list(order(state.exited)),
    }
    if state.lost:
        position["reduced"] = dict(state.lost)
    scores = standing.scores(state)
    return {"position": position, "phase": state.phase, **({"scores": scores} if scores else {})}


def heading(state: State) -> str:
    if state.phase != OVER:
        return f"Turn {state.turn} of {state.figures.turns}: {state.phase}"
    return f"Turn {state.turn}: {' and '.join(state.winners) + ' wins' if state.winners else 'a draw'}"


def owed(state: State) -> list[str]:
    """What must or may be done before play goes on."""
    return [state.figures.creditors[debt.kind].owing(state, debt).message for debt in state.owed[:1]]


def summary(state: State, explain: bool = False) -> str:
    figures, scores, lines = state.figures, standing.scores(state), [f"{heading(state)}.", *owed(state)]
    for side in figures.sides:
        army = state.army(side)
        gone = {"eliminated": state.eliminated, "exited": state.exited}
        counts = {
            fate: sum(figures.units[name].side == side for name in names) for fate, names in gone.items()
        }
        parts = [f"{len(army)} on the map", *(f"{count} {fate}" for fate, count in counts.items() if count)]
        if scores:
            each = ", ".join(
                f"{label} {points}" for label, points in scores[side].items() if label != "total"
            )
            parts.append(f"{scores[side]['total']} points{f' ({each})' if each else ''}")
        lines.append(f"{side}: {', '.join(parts)}")
        if explain:
            lines += [f"  {state.units[unit.id]}  {unit}  {state.factors(unit.id)}" for unit in army]
    return "\n".join(lines)


def preview(state: State, move: Move) -> str:
    """An attack's column, and the chance of each result."""
    try:
        odds = engine.accept(state, move).plan
    except IllegalMove:
        return ""
    if not isinstance(odds, Odds):
        return ""
    table = state.figures.the(Table)
    each = ", ".join(
        f"{code} {chance:.0%} ({table.meaning(code)})" for code, chance in table.spread(odds).items()
    )
    attack, defence = map(float, odds.totals)
    return "\n".join([*odds.effects, f"{attack:g} against {defence:g}, column {odds.column}: {each}."])


def rules(figures: Figures) -> dict[str, list[str]]:
    """By each rule's number, what the mechanics that cite it do."""
    found: dict[str, list[str]] = {}
    for mechanic in figures.mechanics:
        words = " ".join((inspect.getdoc(mechanic) or "").split())
        found.setdefault(mechanic.rule, []).append(" ".join([words, *_settings(mechanic.written)]))
        for part, sentence in mechanic.parts.items():
            if mechanic.uses(part):
                found.setdefault(mechanic.number(part), []).append(sentence)
    in_order = sorted(found, key=lambda number: re.sub(r"[0-9]+", lambda digits: digits[0].zfill(9), number))
    return {number: list(dict.fromkeys(found[number])) for number in in_order}


def _settings(written: dict[str, Any]) -> Iterator[str]:
    for key, value in written.items():
        if key not in ("rule", "rules"):
            shown = json.dumps(value, ensure_ascii=False).translate(dict.fromkeys(map(ord, '"[]{}')))
            yield f"*{key.replace('_', ' ').capitalize()}*: {' '.join(shown.split())}."
