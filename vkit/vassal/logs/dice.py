"""Each player's rolls, and whether they look fair."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import Any, Literal

import attrs

from vkit.vassal.logs.events import Event
from vkit.vassal.logs.rolls import Dice

_EXPECTED_IN_A_CELL = 5  # below this, the chi-squared distribution says little about the statistic
_ALARM = 0.01
_GLARING = 1e-6
_MOST_OUTCOMES = 1000

Verdict = Literal["consistent", "unusual", "too few", "untestable"]


@attrs.frozen
class Tally:
    """One player's rolls of one kind of dice."""

    player: str | None
    """None if the log does not say who rolled."""
    dice: str
    """Such as `d6` or `2d6 total`; the button's name if its dice are unknown."""
    counts: dict[int, int]
    """How often each number came, without what the button adds."""
    expected: dict[int, float]
    """How often it should; empty if the dice are unknown."""
    chat_only: int
    """How many of the numbers rest on the chat alone."""
    undone: int
    """How many were rolled in a step that was then undone. They are counted too."""
    assumed: bool
    """The number of sides was taken from a name, not from the module."""
    p: float | None
    """The chance that fair dice stray at least this far, by Pearson's chi-squared test."""
    verdict: Verdict
    """`consistent` with fair dice, `unusual`, `too few` to test, or `untestable`."""
    explanation: str
    """The verdict in a sentence or two."""

    @property
    def rolls(self) -> int:
        """How many numbers were rolled."""
        return sum(self.counts.values())

    @property
    def mean(self) -> float:
        """Their average."""
        return sum(value * count for value, count in self.counts.items()) / self.rolls

    def to_json(self) -> dict[str, Any]:
        """Every field, with `rolls` and `mean`."""
        return {**attrs.asdict(self), "rolls": self.rolls, "mean": self.mean}


@attrs.define
class _Sample:
    dice: Dice | None
    counts: Counter[int] = attrs.Factory(Counter)
    chat_only: int = 0
    undone: int = 0
    assumed: bool = False


def audit_dice(events: Iterable[Event]) -> list[Tally]:
    """Count and test the rolls among some events, by player and kind of dice."""
    samples: dict[tuple[str, str], _Sample] = {}
    by_step: dict[tuple[str, int | None], list[tuple[_Sample, int]]] = {}
    undone: set[tuple[str, int]] = set()
    for event in events:
        if event.kind == "roll" and event.values:
            dice = event.dice
            sample = samples.setdefault((event.player or "", str(dice or event.name)), _Sample(dice))
            sample.counts.update(value - (dice.plus if dice else 0) for value in event.values)
            sample.chat_only += len(event.values) * event.chat_only
            sample.assumed |= dice is not None and dice.assumed
            by_step.setdefault((event.file, event.step), []).append((sample, len(event.values)))
        elif event.undoes is not None:
            undone.add((event.file, event.undoes))
        elif event.redoes is not None:
            undone.discard((event.file, event.redoes))
    for step in undone:
        for sample, count in by_step.get(step, ()):
            sample.undone += count
    tallies = [_tally(*key, sample) for key, sample in sorted(samples.items())]
    tests = sum(tally.p is not None for tally in tallies)
    return [tally if tally.p is None else _judged(tally, tally.p, tests) for tally in tallies]


def _tally(player: str, name: str, sample: _Sample) -> Tally:
    rolls = sample.counts.total()
    chances = _chances(sample.dice)
    counts = dict(sorted(sample.counts.items()))
    expected = {}
    p = None
    verdict: Verdict = "untestable"
    if not chances:
        explanation = "Not tested: the dice are unknown. The module names them, if their button never varies."
    elif not counts.keys() <= chances.keys():
        explanation = f"Not tested: some of the numbers cannot come from {name}."
    else:
        counts = {value: sample.counts[value] for value in chances}
        expected = {value: rolls * chance for value, chance in chances.items()}
        needed = _EXPECTED_IN_A_CELL * len(chances)
        verdict = "too few"
        explanation = f"Too few to test: that needs at least {needed}. {_streak(counts, chances)}"
        if rolls >= needed:
            p = _chi_squared(list(counts.values()), list(expected.values()))
    marks = sample.chat_only, sample.undone, sample.assumed
    return Tally(player or None, name, counts, expected, *marks, p, verdict, explanation)


def _streak(counts: dict[int, int], chances: dict[int, float]) -> str:
    """A small sample can still be glaring. The bound on its chance is Chernoff's, summed over the numbers."""
    rolls = sum(counts.values())
    for value, count in counts.items():
        share, chance = count / rolls, chances[value]
        if share > chance > 0:
            rest = (1 - share) * math.log((1 - share) / (1 - chance)) if share < 1 else 0
            if len(chances) * math.exp(-rolls * (share * math.log(share / chance) + rest)) < _GLARING:
                return f"Even so, {value} came {count} times, which fair dice do less than once in a million."
    return "Short runs of luck are normal."


def _judged(tally: Tally, p: float, tests: int) -> Tally:
    """With several tests, one will look odd more often, so the alarm is shared among them."""
    how = f"fair dice stray this far {'in under 0.1%' if p < 0.001 else f'in {p:.1%}'} of such samples"
    if p < _ALARM / tests:
        text = f"Unusual: {how}. That is a reason to look closer, and no proof."
        return attrs.evolve(tally, verdict="unusual", explanation=text)
    among = f", and {tests} samples were tested" if tests > 1 and p < 0.05 else ""
    text = f"No sign of bias: {how}{among}."
    if tally.rolls < 100 * len(tally.counts):
        text += " A sample this small would show only a strong bias."
    return attrs.evolve(tally, verdict="consistent", explanation=text)


def _chances(dice: Dice | None) -> dict[int, float]:
    if dice is None:
        return {}
    count = 1 if dice.count is None else dice.count
    if dice.sides < 2 or not 0 < count * dice.sides <= _MOST_OUTCOMES:
        return {}
    ways = [1]
    for _ in range(count):
        sums = [0] * dice.sides + list(accumulate(ways + [0] * (dice.sides - 1)))
        ways = [high - low for low, high in zip(sums, sums[dice.sides :], strict=False)]
    return {count + index: way / dice.sides**count for index, way in enumerate(ways)}


def _chi_squared(seen: Sequence[int], expected: Sequence[float]) -> float:
    """Pearson's test. Rare totals are pooled with their neighbours."""
    cells: list[list[float]] = []
    for count, mean in zip(seen, expected, strict=True):
        if not cells or cells[-1][1] >= _EXPECTED_IN_A_CELL - 1e-9:
            cells.append([0, 0])
        cells[-1] = [cells[-1][0] + count, cells[-1][1] + mean]
    if cells[-1][1] < _EXPECTED_IN_A_CELL - 1e-9:
        cells[-2:] = [[a + b for a, b in zip(*cells[-2:], strict=True)]]
    half = sum((count - mean) ** 2 / mean for count, mean in cells) / 2
    freedom = len(cells) - 1
    if half == 0:
        return 1.0
    # The upper tail has a closed form for a whole number of degrees of freedom.
    powers = [index + freedom % 2 / 2 for index in range(freedom // 2)]
    series = sum(math.exp(power * math.log(half) - half - math.lgamma(power + 1)) for power in powers)
    return min(1.0, series + (math.erfc(math.sqrt(half)) if freedom % 2 else 0))
