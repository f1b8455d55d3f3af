"""A position as text."""

from __future__ import annotations

from vkit.games.hex_and_counter import report
from vkit.games.hex_and_counter.mechanics.map import Map
from vkit.games.hex_and_counter.rules.state import State

_SIGNS = {
    "clear": ".",
    "sand": ".",
    "woods": "f",
    "rough": "^",
    "wooded-rough": "f^",
    "hills": "n",
    "town": "#",
}
_AROUND = 2  # hexes shown beyond the outermost units


def text(state: State) -> str:
    """The part of the map that has units, and how the game stands. Roads and rivers are not shown."""
    figures, board = state.figures, state.figures.board
    signs: dict[str, str] = {}
    for name, look in figures.the(Map).terrain.items():
        signs[name] = next(
            sign
            for sign in (_SIGNS.get(look), name[0], name[:2], name)
            if sign and sign not in signs.values()
        )
    columns, rows = zip(*[board.places[at] for at in state.units.values() or figures.terrain], strict=True)
    cells: dict[tuple[int, int], str] = {}
    for at, (column, row) in board.places.items():
        if (
            min(columns) - _AROUND <= column <= max(columns) + _AROUND
            and min(rows) - _AROUND <= row <= max(rows) + _AROUND
        ):
            stack, shifted = state.at(at), (row if board.pointy else column) % 2 == board.odd
            cell = (row, 2 * column + shifted) if board.pointy else (2 * row + shifted, column)
            cells[cell] = stack[0] + "+" * (len(stack) > 1) if stack else signs[figures.terrain[at]]
    width = max(2, *map(len, cells.values())) + (not board.pointy)
    down, across = (range(min(axis), max(axis) + 1) for axis in zip(*cells, strict=True))

    def number(index: int, doubled: bool) -> str:
        return "" if doubled and index % 2 else f"{index // 2 if doubled else index:02}"

    lines = ["   " + "".join(number(x, board.pointy).center(width) for x in across)]
    lines += [
        f"{number(y, not board.pointy):3}" + "".join(cells.get((y, x), "").center(width) for x in across)
        for y in down
    ]
    key = "  ".join(f"{sign} {name}" for name, sign in signs.items())
    return "\n".join([*map(str.rstrip, lines), f"{key}  + a stack", report.summary(state)])


def roster(state: State, side: str) -> str:
    """Both sides' units with their hexes and factors, this side's last, and its reinforcements that are
    due.
    """
    lines = []
    for shown in (state.figures.enemy[side], side):
        units = [f"{unit.id} {state.units[unit.id]} {state.factors(unit.id)}" for unit in state.army(shown)]
        lines += [
            f"{shown}:",
            *("  " + " | ".join(units[start : start + 5]) for start in range(0, len(units), 5)),
        ]
    waiting = (unit for unit in state.figures.units.values() if unit.side == side and state.waiting(unit))
    if due := [unit.id for unit in waiting if unit.turn <= state.turn]:
        lines.append(f"  due: {' '.join(due)}")
    return "\n".join([*lines, f"{report.heading(state)}.", *report.owed(state)])
