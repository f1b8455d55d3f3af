"""Ratios over many games, with 95% confidence intervals.

A game adds a value and a weight to a ratio. Games are independent, but what happens within one is not, so
the error is that of a ratio of two sums over games (the delta method).
"""

from __future__ import annotations

from collections.abc import Sequence
from math import inf, sqrt

from attrs import frozen

_Z = 1.959964
_FEW = (12.706, 4.303, 3.182, 2.776)  # Student's t for one to four degrees of freedom


@frozen
class Estimate:
    """A value and its 95% interval, which is None if too few `games` bear on it. A `share` is from 0 to 1."""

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
    if free <= len(_FEW):
        return _FEW[free - 1]
    return _Z + 2.3723 / free + 2.8225 / free**2 + 2.5558 / free**3


class Ratio:
    """The sums behind one cell of a table, under one ruleset or under two that play the same seeds."""

    def __init__(self, rulesets: int, share: bool) -> None:
        self.share = share
        self.negative = False
        self.games = [0] * rulesets
        self.sums = [0.0] * (2 * rulesets)
        self.products = [[0.0] * (2 * rulesets) for _ in self.sums]

    def add(self, observed: Sequence[float]) -> None:
        """One seed's value and weight under the first ruleset, then under the second."""
        for i, x in enumerate(observed):
            if x:
                self.negative |= x < 0
                self.sums[i] += x
                self.games[i // 2] += i % 2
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
            trials = value * (1 - value) / variance if variance and 0 < value < 1 else games
            spread = _Z**2 / min(trials, max(games, self.sums[2 * side + 1]))
            centre = (value + spread / 2) / (1 + spread)
            half = sqrt(spread * value * (1 - value) + spread**2 / 4) / (1 + spread)
            return Estimate(value, max(centre - half, 0), min(centre + half, 1), games, True)
        return self._around(value, variance, games, -inf if self.negative else 0, inf)

    def difference(self) -> Estimate | None:
        """The second ruleset's ratio less the first's. Luck that the paired games share cancels out."""
        games = min(self.games)
        if not games:
            return None
        value, variance = self._value(1) - self._value(0), self._variance({0: -1, 1: 1}, games)
        bound = max(1, abs(value)) if self.share else inf
        if self.share and not variance and games > 1:
            # Every pair agreed, which does not make the next one sure to: Wilson's bound on how many may not
            half = _Z**2 / (games + _Z**2) * (1 + abs(value))
            return Estimate(value, max(value - half, -bound), min(value + half, bound), games, True)
        return self._around(value, variance, games, -bound, bound)

    def _around(self, value: float, variance: float, games: int, least: float, most: float) -> Estimate:
        if games < 2:
            return Estimate(value, None, None, games, self.share)
        half = _t(games) * sqrt(variance)
        return Estimate(value, max(value - half, least), min(value + half, most), games, self.share)
