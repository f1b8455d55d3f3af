"""A position in plain characters."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import cycle, zip_longest

from vkit.base.wording import counted
from vkit.games.rolling_ranch.rules.figures import ANIMALS, WAREHOUSE_USES, WAREHOUSES
from vkit.games.rolling_ranch.rules.scoring import score
from vkit.games.rolling_ranch.rules.state import Match, Ranch, State

_SHORT = {"chicken": "chkn"}
_PEN_COLOURS = ("green", "yellow", "blue", "red", "magenta", "cyan")


def text(state: State, only: str | None = None) -> str:
    """Every sheet with its buildings, or `only` one player's with what helps them choose; then the dice."""
    match, lines = state.match, []
    ranches = dict(zip(match.players, state.ranches, strict=True))
    if only in ranches and len(ranches) > 1:
        others = (f"{name} {score(match, ranch).total}" for name, ranch in ranches.items() if name != only)
        lines += [f"The others' points: {', '.join(others)}", ""]
        ranches = {only: ranches[only]}
    for player, ranch in ranches.items():
        points = score(match, ranch)
        lines.append(f"{player}: {counted(points.total, 'point')}")
        if ranch.mission is not None:
            goals = "; ".join(f"{g.goal.text} for {g.goal.points} (has {g.count})" for g in points.goals)
            lines.append(f"Mission {ranch.mission}: {goals}")
        pasture = list(_pasture(match, ranch))
        width = max(map(len, pasture))
        rows = zip_longest(pasture, _buildings(match, ranch), fillvalue="")
        lines += [*(f"{left:<{width}} | {right}".rstrip() for left, right in rows), ""]
    if only in ranches:
        lines += [*_score_table(match), ""]
    if state.dice is not None:
        lines.append(f"Round {state.round}: blue shows {state.dice.blue}; yellow shows {state.dice.yellow}.")
    return "\n".join(lines).rstrip()


def colours(match: Match) -> dict[str, str]:
    """A colour for each pen, on the names of its spaces, in place of the fences."""
    pens = dict(zip(match.sheet.pens, cycle(_PEN_COLOURS)))
    return {space.name: pens[space.pen] for space in match.sheet.spaces} | {"...": "grey"}


def _score_table(match: Match) -> Iterator[str]:
    """What a paper sheet has at its foot."""
    yield "A full pen of one kind scores, for 1, 2, 3... animals:"
    yield "  " + "; ".join(f"{kind}s {' '.join(map(str, match.rules.score[kind]))}" for kind in ANIMALS)


def _pasture(match: Match, ranch: Ranch) -> Iterator[str]:
    """Two lines a row, so that every second column sits lower. A space shows its name, then its mark."""
    sheet = match.sheet
    step = max(len(space.name) for space in sheet.spaces) + 5
    lines = [""] * (2 * sheet.rows)
    for space, mark in zip(sheet.spaces, ranch.marks, strict=True):
        shown = (
            "..."
            if mark is None
            else _SHORT.get(mark, mark)
            if mark in ANIMALS
            else f"[{mark[0].upper()}{mark[-1]}]"
        )
        line = 2 * space.row + space.column % 2
        lines[line] = f"{lines[line]:<{space.column * step}}{space.name} {shown:<4}"
    return iter(lines)


def _buildings(match: Match, ranch: Ranch) -> Iterator[str]:
    for name, building in ranch.buildings.items():
        cost = match.rules.costs[name]
        if building.space is None:
            yield f"{name:<11} wood {building.wood}/{cost.wood} nail {building.nail}/{cost.nail}"
        else:
            left = f", {WAREHOUSE_USES - building.used} to use" if name in WAREHOUSES else ""
            bonus = f", {building.bonus}" if building.bonus else left
            yield f"{name:<11} at {match.sheet.spaces[building.space].name}{bonus}"
