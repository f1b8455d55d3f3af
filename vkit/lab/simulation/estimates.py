"""Ratios over many games, with 95% confidence intervals.

A game adds a value and a weight to a ratio. Games are independent, but what happens within one is not, so
the error is that of a ratio of two sums over games (the delta method). That error is itself estimated from
the games, and a few games, or games that happen to agree, make it look smaller than it is. A mean then gets
no interval, and a share, which has bounds, gets a cautious one.
"""

from __future__ import annotations

from collections.abc import Sequence
from math import inf, sqrt

from attrs import frozen

_Z = 1.959964
ENOUGH_GAMES = 10  # to estimate an error from
_ENOUGH_CASES = 6  # games in which a thing happened, or pairs that differ: five go one way by chance 1 in 16


@frozen
class Estimate:
    """A value and its 95% interval, or None if its `games` cannot give one. A `share` is from 0 to 1."""

    value: float
    low: float | None
    high: float | None
    games: int
    share: bool

    @property
    def excludes_zero(self) -> bool:
        return self.low is not None and self.high is not None and not self.low <= 0 <= self.high


def _t(games: int) -> float:
    """The 97.5th percentile of Student's t, from the first terms of its expansion about the normal one."""
    free = games - 1
    return _Z + 2.3723 / free + 2.8225 / free**2 + 2.5558 / free**3


class Ratio:
    """The sums behind one cell of a table, under one ruleset or under two that play the same seeds."""

    def __init__(self, rulesets: int, share: bool) -> None:
        self.share = share
        self.negative = False
        self.games = [0] * rulesets
        self.cases = [0] * rulesets  # games with a value other than zero
        self.unlike = 0  # seeds whose games differ
        self.sums = [0.0] * (2 * rulesets)
        self.products = [[0.0] * (2 * rulesets) for _ in self.sums]

    def add(self, observed: Sequence[float]) -> None:
        """One seed's value and weight under the first ruleset, then under the second."""
        self.unlike += observed[:2] != observed[-2:]
        for i, x in enumerate(observed):
            if x:
                self.negative |= x < 0
                self.sums[i] += x
                (self.games if i % 2 else self.cases)[i // 2] += 1
                self.products[i] = [old + x * y for old, y in zip(self.products[i], observed, strict=True)]

    def _value(self, side: int) -> float:
        return self.sums[2 * side] / self.sums[2 * side + 1]

    def _variance(self, signs: dict[int, int], games: int) -> float:
        """The variance of the rulesets' ratios added with these signs."""
        slopes = {}
        for side, sign in signs.items():
            slopes[2 * side] = sign / self.sums[2 * side + 1]
            slopes[2 * side + 1] = -slopes[2 * side] * self._value(side)
        terms = [a * b * self.products[i][j] for i, a in slopes.items() for j, b in slopes.items()]
        rounding = 1e-12 * max(map(abs, terms))
        return sum(terms) * games / (games - 1) if games > 1 and sum(terms) > rounding else 0

    def estimate(self, side: int) -> Estimate | None:
        """The ratio under one ruleset, unless nothing was observed."""
        games = self.games[side]
        if not games:
            return None
        value, variance = self._value(side), self._variance({side: 1}, games)
        if self.share and 0 <= value <= 1:
            # Wilson's interval, for as many independent trials as would give this variance
            measured = variance and 0 < value < 1 and games >= ENOUGH_GAMES
            trials = value * (1 - value) / variance if measured else games
            spread = _Z**2 / min(trials, max(games, self.sums[2 * side + 1]))
            centre = (value + spread / 2) / (1 + spread)
            half = sqrt(spread * value * (1 - value) + spread**2 / 4) / (1 + spread)
            return Estimate(value, max(centre - half, 0), min(centre + half, 1), games, True)
        if not (half := _half_width(variance, games, self.cases[side])):
            return Estimate(value, None, None, games, self.share)
        return Estimate(
            value, max(value - half, -inf if self.negative else 0), value + half, games, self.share
        )

    def difference(self) -> Estimate | None:
        """The second ruleset's ratio less the first's. Luck that the paired games share cancels out."""
        games = min(self.games)
        if not games:
            return None
        value, variance = self._value(1) - self._value(0), self._variance({0: -1, 1: 1}, games)
        half = _half_width(variance, games, self.unlike)
        if not self.share or abs(value) > 1:
            low, high = (value - half, value + half) if half else (None, None)
            return Estimate(value, low, high, games, self.share)
        # Pairs that agree do not make the next one sure to: Wilson's bound on how many may not
        unseen = _Z**2 / (games + _Z**2) * (1 + abs(value))
        half = max(half, unseen) if half else unseen + _Z * sqrt(variance)
        if self.unlike < _ENOUGH_CASES:
            half = max(half, abs(value))
        return Estimate(value, max(value - half, -1), min(value + half, 1), games, True)


def _half_width(variance: float, games: int, cases: int) -> float:
    """Half of Student's interval, or 0 if the games are too few or too much alike to give one."""
    return _t(games) * sqrt(variance) if games >= ENOUGH_GAMES and cases >= _ENOUGH_CASES else 0
