"""A competent player. It values each pen, building and goal by its likely score in the time left."""

from __future__ import annotations

from collections.abc import Iterator
from math import exp, sqrt
from random import Random

from vkit.core.game import AnyGame
from vkit.games.rolling_ranch.rules import checks, legal, offers
from vkit.games.rolling_ranch.rules.figures import ANIMALS, BARNS, GREENHOUSES, WAREHOUSE_USES, WAREHOUSES
from vkit.games.rolling_ranch.rules.moves import Breed, Build, Collect, Move, Pass, Rescue
from vkit.games.rolling_ranch.rules.round import ROUND, young_due
from vkit.games.rolling_ranch.rules.scoring import pen_points, score
from vkit.games.rolling_ranch.rules.sheet import Space
from vkit.games.rolling_ranch.rules.state import Dice, Match, State

# The weights were fitted by self-play under the standard rules.
ROUNDS_A_SPACE = 0.55  # the rounds to count on, for each empty space of the fullest sheet
ATTENTION = 0.45  # the share of a pen's lucky rolls that other pens and buildings leave to it
SPARE_CHANCE = 0.06  # a round's chance that a bonus or a building fills a space
STRAY = 0.3  # the points of an empty space in a pen that will not be pure
BONUS_KEPT = 0.11  # what a warehouse's use is worth for each round left, beside its point
BOXES_A_ROUND = 1.7
HEAD_START = 0.25  # the share of its worth that a building has before its last box is crossed
BARN_BONUS = 1.2  # the points that a barn's bonus brings
GOAL_FAITH = 1.4  # the weight of a step towards a goal, beside its share of the goal's points


class Rancher:
    """Takes the move that adds most to the expected score of its own sheet."""

    def __init__(self) -> None:
        self._odds: _Odds | None = None

    def choose(self, game: AnyGame, view: State, player: str, rng: Random) -> Move | None:
        if self._odds is None or self._odds.match is not view.match:
            self._odds = _Odds(view.match)
        options = list(_Plan(self._odds, view, player).options())
        best = max((value for value, _ in options), default=0)
        return rng.choice([move for value, move in options if value == best] or [None])


class _Odds:
    """How often a roll offers each animal in each number, two hearts, or the same number twice."""

    def __init__(self, match: Match) -> None:
        self.match = match
        rolls = match.rolls.values()
        self.rescue = {
            (kind, number): sum(offers.may_draw(dice, None, kind, number) for dice in rolls) / len(rolls)
            for kind in ANIMALS
            for number in match.sheet.numbered
        }
        self.hearts = sum(dice.hearts for dice in rolls) / len(rolls)
        self.double = sum(dice.double for dice in rolls) / len(rolls)


class _Plan:
    """One player's position, and what each move would add to it."""

    def __init__(self, odds: _Odds, state: State, player: str) -> None:
        self.odds, self.state, self.player = odds, state, player
        self.rules, self.sheet = state.match.rules, state.match.sheet
        self.seat, self.ranch = state.match.seats[player], state.ranch(player)
        self.rounds = ROUNDS_A_SPACE * max(min(ranch.marks.count(None) for ranch in state.ranches) - 1, 0)
        self.spaces = legal.empty_spaces(state, self.seat)
        self.steps = self._goal_steps()
        self._pens: dict[str, float] = {}
        self._gains: dict[tuple[str | None, int], float] = {}

    def options(self) -> Iterator[tuple[float, Move | None]]:
        """The moves worth weighing now, each with its gain. Bonuses come first, and breeding last."""
        state, seat, player = self.state, self.seat, self.player
        turn, dice = state.turns[seat], state.dice
        if turn.undrawn:
            name = min(turn.undrawn, key=lambda name: name not in WAREHOUSES)
            for space in self.spaces:
                yield self._site(name, space), Build(player, name, space.name, self._choice(name))
        elif dice is None:
            return
        elif bonuses := [option for option in self._bonuses(dice) if option[0] > 0]:
            yield from bonuses
        elif not turn.acted:
            for using in (None, "barn2", *WAREHOUSES):
                yield from self._rescues(dice, using)
            yield from self._collections(dice, None)
            if legal.instead_of_passing(state, seat, dice) is None:
                yield 0, Pass(player)
        else:
            for pen, kind in young_due(state, seat):
                for space in self.spaces:
                    if space.pen == pen:
                        yield self._gain(kind, space), Breed(player, kind, space.name)

    def _bonuses(self, dice: Dice) -> Iterator[tuple[float, Move]]:
        if dice.double and "bonus" in ROUND.allowed[self.state.turns[self.seat].phase]:
            yield from self._rescues(dice, "barn1")
            for barn in BARNS:
                yield from self._collections(dice, barn)

    # The mission

    def _goal_steps(self) -> dict[tuple[str, str | None], float]:
        """The worth of one more of what each open goal counts. It grows as the goal comes near."""
        steps: dict[tuple[str, str | None], float] = {}
        for part in score(self.state.match, self.ranch).goals:
            goal, lacking = part.goal, part.goal.at_least - part.count
            if 0 < lacking <= min(self.rounds + 1, len(self.spaces)):
                key = (goal.counts, goal.animal)
                steps[key] = steps.get(key, 0) + GOAL_FAITH * goal.points * 2 / (goal.at_least + lacking)
        return steps

    # Pens

    def _rescues(self, dice: Dice, using: str | None) -> Iterator[tuple[float, Rescue]]:
        price = 1 + BONUS_KEPT * self.rounds if using in WAREHOUSES else 0
        for move in legal.rescues(self.state, self.seat, dice, using):
            space = next(space for space in self.spaces if space.name == move.space)
            yield self._gain(move.animal, space) - price, move

    def _gain(self, animal: str | None, space: Space) -> float:
        """What an animal or, for None, a building in this space adds to its pen and to the mission."""
        if (animal, space.index) not in self._gains:
            held = {index: self.ranch.marks[index] for index in self.sheet.pens[space.pen]}
            if space.pen not in self._pens:
                self._pens[space.pen] = self._pen(held)
            gain = self._pen({**held, space.index: animal or "building"}) - self._pens[space.pen]
            self._gains[animal, space.index] = gain + self.steps.get(("animals", animal), 0)
        return self._gains[animal, space.index]

    def _pen(self, held: dict[int, str | None]) -> float:
        """The points that a pen can be expected to score at the end."""
        marks = list(held.values())
        animals = {kind: marks.count(kind) for kind in ANIMALS if kind in marks}
        numbers = [self.sheet.spaces[index].number for index, mark in held.items() if mark is None]
        count = sum(animals.values())
        fallback = pen_points(self.rules, animals, False)[0] + len(numbers) * STRAY * (
            1 - exp(-self.rounds / 4)
        )
        if len(animals) > 1 or not (count or numbers):
            return fallback
        young = self.odds.hearts * min(count + 1, 3) / 3 / max(len(numbers), 1)
        hopes = []
        for kind in animals or ANIMALS:
            pure = self.rules.score[kind][count + len(numbers) - 1] + self.steps.get(("pens", kind), 0)
            chance = 1.0
            for number in numbers:
                rate = ATTENTION * self.odds.rescue[kind, number] + young + SPARE_CHANCE
                chance *= 1 - exp(-rate * self.rounds)
            hopes.append(chance * (pure - fallback))
        return fallback + max(hopes)

    # Buildings

    def _choice(self, name: str) -> str | None:
        """A barn's wood pays while much is left to build; its animal pays to the end."""
        if name == "barn1":
            lacking = sum(offers.open_boxes(self.state, self.ranch, other)[0] for other in self.rules.costs)
            return "wood" if lacking > self.rounds / 2 + 2 else "chicken"
        return "animal" if name == "barn2" else None

    def _site(self, name: str, space: Space) -> float:
        return self._gain(None, space) + (len(self.sheet.pens[space.pen]) if name in WAREHOUSES else 0)

    def _worths(self) -> dict[str, float]:
        """What each building that is not begun or not finished would bring, on its best site."""
        lacking = {name: sum(offers.open_boxes(self.state, self.ranch, name)) for name in self.rules.costs}
        table, built = (0, *self.rules.greenhouses), sum(not lacking[name] for name in GREENHOUSES)
        worths, work = {}, 0
        for name in sorted((name for name in lacking if lacking[name]), key=lacking.__getitem__):
            worth = max((self._site(name, space) for space in self.spaces), default=0)
            if name in GREENHOUSES:
                worth += table[built + 1] - table[built]
                if built + 1 < len(GREENHOUSES) and work + 2 * lacking[name] < BOXES_A_ROUND * self.rounds:
                    worth += 1  # it opens the way to the next, which scores more
                built, work = built + 1, work + lacking[name]
            elif name in WAREHOUSES:
                worth += WAREHOUSE_USES * (1 + BONUS_KEPT * self.rounds)
            else:
                worth += BARN_BONUS * self.odds.double * self.rounds
            worths[name] = worth + self.steps.get(("buildings", None), 0)
        return worths

    def _share(self, name: str, lacking: int) -> float:
        """How much of its worth a building has with so many boxes open."""
        cost = self.rules.costs[name]
        if not lacking:
            return 1
        in_time = 1 - exp(-BOXES_A_ROUND * self.rounds / lacking / 3)
        return HEAD_START * in_time * sqrt(1 - (lacking - 1) / (cost.wood + cost.nail))

    def _collections(self, dice: Dice, using: str | None) -> Iterator[tuple[float, Collect]]:
        """For each building, the boxes that go to it first and then to those that pay most a box."""
        state, ranch = self.state, self.ranch
        simplest = next(legal.collections(state, self.seat, dice, using), None)
        if simplest is None:
            return
        worths = self._worths()
        boxes = {name: offers.open_boxes(state, ranch, name) for name in worths}
        order = sorted(worths, key=lambda name: -worths[name] / sum(boxes[name]))
        crossings = {simplest.boxes: None}
        for first in order:
            (wood, nail), crossing = offers.resources(dice, ranch, using), []
            for name in dict.fromkeys((first, *order)):
                w, n = min(wood, boxes[name][0]), min(nail, boxes[name][1])
                if w or n:
                    crossing.append((name, w, n))
                    wood, nail = wood - w, nail - n
            crossings[tuple(sorted(crossing))] = None
        for chosen in crossings:
            if chosen and not checks.boxes(state, self.seat, chosen):
                gain = 0.0
                for name, w, n in chosen:
                    lacking = sum(boxes[name])
                    gain += worths[name] * (self._share(name, lacking - w - n) - self._share(name, lacking))
                yield gain, Collect(self.player, chosen, using)
