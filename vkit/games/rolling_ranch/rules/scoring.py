"""Scores (R5) and the winners (R6.2)."""

from __future__ import annotations

from vkit.base.values import value
from vkit.games.rolling_ranch.rules.figures import (
    ANIMALS,
    GREENHOUSES,
    WAREHOUSE_USES,
    WAREHOUSES,
    Figures,
    Goal,
)
from vkit.games.rolling_ranch.rules.state import Match, Ranch, State

CATEGORIES = ("pens", "warehouses", "greenhouses", "mission")


@value
class PenScore:
    """`animals` counts each kind that the pen holds; `rule` is the one that scores it."""

    pen: str
    animals: dict[str, int]
    empty: int
    points: int
    rule: str


@value
class WarehouseScore:
    name: str
    pen: str
    spaces: int
    unused: int

    @property
    def points(self) -> int:
        return self.spaces + self.unused  # R5.4


@value
class GoalScore:
    goal: Goal
    count: int

    @property
    def met(self) -> bool:
        return self.count >= self.goal.at_least  # R5.6

    @property
    def points(self) -> int:
        return self.goal.points if self.met else 0


@value
class Score:
    """One player's score if the game ended now, part by part."""

    pens: tuple[PenScore, ...]
    warehouses: tuple[WarehouseScore, ...]
    greenhouses: int
    greenhouse_points: int
    goals: tuple[GoalScore, ...]
    buildings: int

    def by_category(self) -> dict[str, int]:
        """The total, and the points of each of `CATEGORIES`."""
        points = {
            "pens": sum([pen.points for pen in self.pens]),
            "warehouses": sum([warehouse.points for warehouse in self.warehouses]),
            "greenhouses": self.greenhouse_points,
            "mission": sum([goal.points for goal in self.goals]),
        }
        return {"total": sum(points.values()), **points}

    @property
    def total(self) -> int:
        return self.by_category()["total"]


def pen_points(rules: Figures, animals: dict[str, int], full: bool) -> tuple[int, str]:
    """A pen's points, and the rule that gives them."""
    count = sum(animals.values())
    if len(animals) == 1 and (full or rules.unfinished_pens == "table"):
        return rules.score[next(iter(animals))][count - 1], "R5.1" if full else "R5.3"
    return count, "R5.2" if full else "R5.3"


def score(match: Match, ranch: Ranch) -> Score:
    rules, sheet, pens = match.rules, match.sheet, []
    for pen, pick in match.in_pen.items():
        held = pick(ranch.marks)
        animals = {kind: held.count(kind) for kind in ANIMALS if kind in held}
        empty = held.count(None)
        points, rule = pen_points(rules, animals, not empty)
        pens.append(PenScore(pen, animals, empty, points, rule))
    drawn = {name: sheet.spaces[b.space].pen for name, b in ranch.buildings.items() if b.space is not None}
    warehouses = tuple(
        WarehouseScore(name, pen, len(sheet.pens[pen]), WAREHOUSE_USES - ranch.buildings[name].used)
        for name, pen in drawn.items()
        if name in WAREHOUSES
    )
    greenhouses = len(drawn.keys() & GREENHOUSES)
    goals = () if ranch.mission is None else rules.missions[ranch.mission]
    return Score(
        tuple(pens),
        warehouses,
        greenhouses,
        rules.greenhouses[greenhouses - 1] if greenhouses else 0,  # R5.5
        tuple(GoalScore(goal, _progress(goal, pens, len(drawn))) for goal in goals),
        len(drawn),
    )


def _progress(goal: Goal, pens: list[PenScore], buildings: int) -> int:
    """How many a sheet has of what a goal counts (R5.6)."""
    if goal.animal is None:
        return buildings
    if goal.counts == "animals":
        return sum([pen.animals.get(goal.animal, 0) for pen in pens])
    return len(
        [pen for pen in pens if goal.animal in pen.animals and len(pen.animals) == 1 and not pen.empty]
    )


def scores(state: State) -> dict[str, Score]:
    """Each player's score, in seat order."""
    return {player: score(state.match, state.ranch(player)) for player in state.match.players}


def ranks(state: State) -> dict[str, tuple[int, bool, int]]:
    """What decides the win, in order (R6.2): the score, a full sheet, the number of buildings."""
    return {p: (s.total, None not in state.ranch(p).marks, s.buildings) for p, s in scores(state).items()}


def winners(state: State) -> tuple[str, ...]:
    """Who would win if the game ended now."""
    rank = ranks(state)
    best = max(rank.values())
    return tuple(player for player in rank if rank[player] == best)
