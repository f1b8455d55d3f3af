"""A position in plain characters."""

from __future__ import annotations

from collections.abc import Iterator

from vkit.core.hexes import column_name
from vkit.games.war_of_kingdoms.rules.board import Hex
from vkit.games.war_of_kingdoms.rules.figures import CAPITAL, SIDES
from vkit.games.war_of_kingdoms.rules.state import State

_CODES = {CAPITAL: "kk", "haystack": "hs", "hayball": "hb"}
_CELL = 4
_KEY = "RED in capitals, blue in lower case, with strength; KK Capital; # fortification; ^^ forest; ** fire"


def text(state: State) -> str:
    """The map, two lines a row so that every second column sits lower, and then each side's forces."""
    grid = state.figures.map
    letters = "   " + "".join(f"{column_name(c):^{_CELL}}" for c in range(grid.columns))
    lines = [letters]
    for row in range(grid.rows):
        for lower in (0, 1):
            line = "" if lower else f"{row + 1:>2}"
            for column in range(lower, grid.columns, 2):
                cell = _cell(state, grid.hexes[row * grid.columns + column])
                line = line.ljust(3 + column * _CELL) + f"{cell:^{_CELL}}"
            lines.append(line)
    lines += [letters, *_KEY.replace("; # ", "\n# ").splitlines()]
    for side in SIDES:
        lines += ["", *_forces(state, side)]
    if state.fires:
        lines += ["", f"Burning: {' '.join(sorted(state.fires, key=grid.place))}"]
    return "\n".join(line.rstrip() for line in lines)


def _cell(state: State, at: Hex) -> str:
    piece = state.pieces.get(at)
    if piece is None:
        return "**" if at in state.fires else "^^" if at in state.forest else "."
    code = _CODES.get(piece.kind, piece.kind[:2] if piece.kind[:2].isascii() else "un")
    if piece.side is None:
        return f"#{code}{piece.strength}"
    return f"{code.upper() if piece.side == SIDES[0] else code}{piece.strength}"


def _forces(state: State, side: str) -> Iterator[str]:
    figures = state.figures
    faction = f" ({figures.sides[side]})" if figures.sides[side] else ""
    note = ", wins" if state.winner == side else ", to play" * (state.active == side and not state.winner)
    yield f"{side}{faction}: {state.gold[side]} gold{note}"
    for at, unit in sorted(state.units(side).items(), key=lambda item: figures.map.place(item[0])):
        marks = {
            "in forest": at in state.forest,
            "moved": at in state.moved and at not in state.acted,
            "acted": at in state.acted,
            "confused": unit.confused,
        }
        notes = "".join(f", {word}" for word, holds in marks.items() if holds)
        yield f"  {at:<8}{unit.kind:<10} {unit.ratings}  strength {unit.strength}{notes}"
    for name in state.reserve[side]:
        yield f"  {name:<7} {figures.units[name].kind:<10} {figures.units[name].ratings}  in reserve"
