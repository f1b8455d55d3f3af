"""A position in plain characters."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import zip_longest

from vkit.base.tables import width
from vkit.core.hexes import column_name
from vkit.games.war_of_kingdoms.rules.board import Hex
from vkit.games.war_of_kingdoms.rules.figures import CAPITAL, ENEMY, SIDES
from vkit.games.war_of_kingdoms.rules.state import State

_CODES = {CAPITAL: "kk", "haystack": "hs", "hayball": "hb"}
_CELL = 4
_KEY = (
    "A piece is its kind and its strength: RED in capitals, blue in lower case.",
    "KK Capital, # fortification (hs haystack, hb hayball), ^^ forest, ** fire.",
)
_COLUMN = 39


def text(state: State, player: str | None = None) -> str:
    """The map and each side's forces. For a player, the enemy's come above the map and their own below."""
    parts = [_map(state), *(_forces(state, side) for side in SIDES)]
    if player in SIDES:
        parts = [_forces(state, ENEMY[player]), _map(state), _forces(state, player)]
    return "\n\n".join("\n".join(line.rstrip() for line in part) for part in parts)


def colours(state: State) -> dict[str, str]:
    """Each side's pieces in its colour, and the terrain."""
    inks = {SIDES[0]: "red", SIDES[1]: "blue", None: "magenta"}
    pieces = {_cell(state, at): inks[piece.side] for at, piece in state.pieces.items()}
    return {**pieces, ".": "grey", "^^": "green", "**": "yellow"}


def _map(state: State) -> list[str]:
    """Two lines a row, so that every second column sits lower. The lower line has its number on the right."""
    grid = state.figures.map
    letters = "   " + "".join(f"{column_name(c):^{_CELL}}" for c in range(grid.columns))
    lines = [letters]
    for row in range(grid.rows):
        for lower in (0, 1):
            line = "" if lower else f"{row + 1:>2}"
            for column in range(lower, grid.columns, 2):
                cell = _cell(state, grid.hexes[row * grid.columns + column])
                line = line.ljust(3 + column * _CELL) + f"{cell:^{_CELL}}"
            lines.append(f"{line:<{len(letters)}}{row + 1:>3}" if lower else line)
    lines += [letters, *_KEY]
    if state.fires:
        lines.append(f"Burning: {' '.join(sorted(state.fires, key=grid.place))}")
    return lines


def _cell(state: State, at: Hex) -> str:
    piece = state.pieces.get(at)
    if piece is None:
        return "**" if at in state.fires else "^^" if at in state.forest else "."
    start = piece.kind[:2]  # it tells the sides apart only in a script that has capitals
    code = _CODES.get(piece.kind, start if start.islower() else "un")
    if piece.side is None:
        return f"#{code}{piece.strength}"
    return f"{code.upper() if piece.side == SIDES[0] else code}{piece.strength}"


def _forces(state: State, side: str) -> Iterator[str]:
    figures = state.figures
    faction = f" ({figures.sides[side]})" if figures.sides[side] else ""
    note = ", wins" if state.winner == side else ", to play" * (state.active == side and not state.winner)
    entries = list(_units(state, side))
    key = " (units list ATK/WAR/INT/CHA)" if entries and note else ""
    yield f"{side}{faction}: {state.gold[side]} gold{note}{key}"
    half = -(-len(entries) // 2)
    for left, right in zip_longest(entries[:half], entries[half:], fillvalue=""):
        yield f"{_padded(left, _COLUMN)} {right}"


def _units(state: State, side: str) -> Iterator[str]:
    figures = state.figures
    for at, unit in sorted(state.units(side).items(), key=lambda item: figures.map.place(item[0])):
        marks = {
            "^^": at in state.forest,
            "moved": at in state.moved and at not in state.acted,
            "acted": at in state.acted,
            "confused": unit.confused,
        }
        notes = "".join(f" {word}" for word, holds in marks.items() if holds)
        yield f" {at:<6} {_padded(unit.kind, 8)} {unit.ratings} str {unit.strength}{notes}"
    for name in state.reserve[side]:
        waiting = figures.units[name]
        yield f" {_padded(name, 6)} {_padded(waiting.kind, 8)} {waiting.ratings} in reserve"


def _padded(words: str, columns: int) -> str:
    return words + " " * (columns - width(words))
