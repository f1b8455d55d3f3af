"""What a simulation counts in a game of Rolling Ranch."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence

from vkit.core.statistics import Sample
from vkit.core.steps import Step
from vkit.games.rolling_ranch.rules.figures import ANIMALS, BARNS, WAREHOUSES
from vkit.games.rolling_ranch.rules.moves import Collect, Rescue, Roll
from vkit.games.rolling_ranch.rules.round import finished
from vkit.games.rolling_ranch.rules.scoring import Score, scores, winners
from vkit.games.rolling_ranch.rules.state import State

_ACTIONS = ("rescue", "collect", "pass", "bonus", "breed")


def samples(history: Sequence[Step]) -> Iterator[Sample]:
    """Each player's scores, mission, pens, buildings and moves, if the game was finished."""
    if not history or not finished(end := history[-1].state):
        return
    moves = [step.move for step in history if not isinstance(step.move, Roll)]
    actions = Counter(move.action for move in moves)
    bonuses = Counter((move.player, move.using) for move in moves if isinstance(move, Rescue | Collect))
    best = winners(end)
    for player, score in scores(end).items():
        for category, points in score.by_category().items():
            yield Sample("Scores by sheet", f"sheet {end.match.sheet.name}", category, points)
        yield from _mission(end, player, score, (player in best) / len(best))
        yield from _animals(score)
        for name, building in end.ranch(player).buildings.items():
            built = building.space is not None
            yield Sample("Buildings", name, "built", built, share=True)
            if name in BARNS or name in WAREHOUSES:
                yield Sample("Buildings", name, "bonuses used, if built", bonuses[player, name], built)
    for action in _ACTIONS:
        yield Sample("Moves", action, "a player a game", actions[action], len(end.ranches))


def _mission(end: State, player: str, score: Score, won: float) -> Iterator[Sample]:
    if not score.goals:
        return
    row = f"{end.ranch(player).mission} {' + '.join(part.goal.name for part in score.goals)}"
    met = [part.met for part in score.goals]
    yield Sample("Missions", row, "a goal met", any(met), share=True)
    yield Sample("Missions", row, "both met", all(met), share=True)
    yield Sample("Missions", row, "points", score.by_category()["mission"])
    yield Sample("Missions", row, "wins", won, share=True)
    for part in score.goals:
        yield Sample("Goals", part.goal.text, "met", part.met, share=True)
        yield Sample("Goals", part.goal.text, "count reached", part.count)


def _animals(score: Score) -> Iterator[Sample]:
    for kind in ANIMALS:
        pure = [pen.points for pen in score.pens if not pen.empty and pen.animals.keys() == {kind}]
        yield Sample("Animals", kind, "drawn", sum(pen.animals.get(kind, 0) for pen in score.pens))
        yield Sample("Animals", kind, "pure full pens", len(pure))
        yield Sample("Animals", kind, "points a pure pen", sum(pure), len(pure))
