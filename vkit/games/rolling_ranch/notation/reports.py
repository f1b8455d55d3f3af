"""Scores and positions, for people and for programs."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from vkit.base.tables import table
from vkit.base.wording import counted
from vkit.games.rolling_ranch.rules import scoring
from vkit.games.rolling_ranch.rules.round import finished
from vkit.games.rolling_ranch.rules.scoring import CATEGORIES, PenScore, Score
from vkit.games.rolling_ranch.rules.state import State


def report(state: State) -> dict[str, Any]:
    """The `scores` and `position` of a verdict's JSON."""
    sheet = state.match.sheet
    pens = {
        player: {pen: [ranch.marks[index] for index in indexes] for pen, indexes in sheet.pens.items()}
        for player, ranch in zip(state.match.players, state.ranches, strict=True)
    }
    roll = None if state.dice is None else list(state.dice.numbers)
    return {
        "scores": {player: score.by_category() for player, score in scoring.scores(state).items()},
        "position": {"sheet": sheet.name, "round": state.round, "roll": roll, "pens": pens},
    }


def summary(state: State, explain: bool) -> str:
    """The score table and, to explain it, every pen, building and goal."""
    scores, columns = scoring.scores(state), (*CATEGORIES, "total")
    rows = [[player, *map(score.by_category().get, columns)] for player, score in scores.items()]
    lines = [table([["", *columns], *rows], right=range(1, len(columns) + 1)), *_tie_break(state)]
    if finished(state) and (secret := [player for player in scores if state.ranch(player).mission is None]):
        lines.append(f"No mission is revealed for {', '.join(secret)}, so their goals score nothing (R5.6).")
    for player, score in scores.items() if explain else ():
        parts = [["", *part] for part in _parts(score, state.ranch(player).mission)]
        lines += ["", player, table([*parts, ["", "total", "", score.total, ""]], right=(3,))]
    return "\n".join(lines)


def _tie_break(state: State) -> Iterator[str]:
    if finished(state):
        ranks = sorted(scoring.ranks(state).values(), reverse=True)
        if len(ranks) > 1 and ranks[0][0] == ranks[1][0]:
            if ranks[0] == ranks[1]:
                yield "The tie stands after full sheets and buildings, so the win is shared (R6.2)."
            else:
                decider = "a full sheet" if ranks[0][1] > ranks[1][1] else "the most buildings"
                yield f"The tie goes to {decider} (R6.2)."


def _parts(score: Score, mission: int | None) -> Iterator[tuple[str, str, int, str]]:
    for pen in score.pens:
        yield f"pen {pen.pen}", _contents(pen), pen.points, pen.rule
    for store in score.warehouses:
        text = f"{counted(store.spaces, 'space')} in pen {store.pen}, {counted(store.unused, 'use')} left"
        yield store.name, text, store.points, "R5.4"
    if score.greenhouses:
        yield "greenhouses", f"{score.greenhouses} built", score.greenhouse_points, "R5.5"
    for part in score.goals:
        text = f"{part.goal.text}: {'met' if part.met else 'not met'}, with {part.count}"
        yield f"mission {mission}", text, part.points, "R5.6"
    if mission is None:
        yield "mission", "not revealed", 0, "R5.6"


def _contents(pen: PenScore) -> str:
    animals = ", ".join(counted(count, kind) for kind, count in pen.animals.items()) or "no animals"
    if pen.empty:
        return f"{animals}; {counted(pen.empty, 'empty space')}"
    return f"{animals}; full{', mixed' if len(pen.animals) > 1 else ''}"
