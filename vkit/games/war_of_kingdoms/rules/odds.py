"""The exact odds of a roll, found by playing out every way in which its dice can fall."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import combinations_with_replacement, pairwise, product
from math import factorial, prod

from attrs import frozen

from vkit.base.errors import InputError
from vkit.base.wording import counted
from vkit.core.events import IllegalMove
from vkit.games.war_of_kingdoms.rules import moves as m
from vkit.games.war_of_kingdoms.rules.board import Hex
from vkit.games.war_of_kingdoms.rules.checks import check
from vkit.games.war_of_kingdoms.rules.events import Damaged, Moved, Paid, Rolled, at_hex
from vkit.games.war_of_kingdoms.rules.figures import D10
from vkit.games.war_of_kingdoms.rules.legal import chance
from vkit.games.war_of_kingdoms.rules.play import apply
from vkit.games.war_of_kingdoms.rules.state import State

Distribution = Mapping[int, Fraction]


@frozen
class Odds:
    """What an attack, shot, ignition or confusion may do. Pieces are named by where they stand before it."""

    threshold: int
    hits: Distribution
    """The chance of each number of hits on the target."""
    losses: Mapping[Hex, Distribution]
    """For each piece that can be hurt, the chance of each loss of strength, fire included."""
    destroyed: Mapping[Hex, Fraction]
    """For the same pieces, the chance of leaving the game."""

    def expected_loss(self, at: Hex) -> Fraction:
        return sum((loss * share for loss, share in self.losses.get(at, {}).items()), Fraction())


def odds(state: State, move: m.Move) -> Odds:
    """The odds of a legal move that needs dice. An illegal one raises `IllegalMove`."""
    if violations := check(state, move):
        raise IllegalMove(violations)
    pools = chance(state, move)
    if not pools or pools[0].draw:
        raise InputError(f"`{move.action}` needs no dice, so it has no odds")
    _, events = apply(state, move, tuple((1,) * pool.count for pool in pools))
    rolls = [event for event in events if isinstance(event, Rolled)]
    falls = [
        _falls(
            pool.count, {roll.threshold for roll in rolls if (roll.purpose == "strike back") == bool(index)}
        )
        for index, pool in enumerate(pools)
    ]
    hits: Counter[int] = Counter()
    losses: dict[Hex, Counter[int]] = {}
    for fall in product(*falls):
        ways = prod(ways for _, ways in fall)
        _, events = apply(state, move, tuple(dice for dice, _ in fall))
        hits[next(event.hits for event in events if isinstance(event, Rolled))] += ways
        stood: dict[Hex, Hex] = {}
        lost: Counter[Hex] = Counter()
        for event in events:
            if isinstance(event, Moved):
                stood[event.target] = stood.pop(event.origin, event.origin)
            elif isinstance(event, Damaged):
                lost[stood.get(event.at, event.at)] += event.loss
        for at, loss in lost.items():
            losses.setdefault(at, Counter())[loss] += ways
    total = hits.total()
    for ways_by_loss in losses.values():
        ways_by_loss[0] = total - ways_by_loss.total()

    def shares(ways: Counter[int]) -> Distribution:
        return {key: Fraction(ways[key], total) for key in sorted(+ways)}

    return Odds(
        rolls[0].threshold,
        shares(hits),
        {at: shares(ways) for at, ways in losses.items()},
        {at: Fraction(ways[state.pieces[at].strength], total) for at, ways in losses.items()},
    )


def _falls(dice: int, thresholds: set[int]) -> Iterator[tuple[tuple[int, ...], int]]:
    """One roll for each result that the thresholds can tell apart, and how many rolls give that result."""
    faces = {top: top - below for below, top in pairwise(sorted({0, *thresholds, len(D10)}))}
    for roll in combinations_with_replacement(faces, dice):
        orders = factorial(dice) // prod(map(factorial, Counter(roll).values()))
        yield roll, orders * prod(faces[die] for die in roll)


def preview(state: State, move: m.Move) -> str:
    """A move's price and its odds, in words. It is empty for a move that needs neither gold nor dice."""
    pools = chance(state, move)
    if pools and pools[0].draw:
        return ""
    _, events = apply(state, move, tuple((1,) * pool.count for pool in pools))
    paid = (event for event in events if isinstance(event, Paid))
    lines = [f"It costs {event.price} gold, and leaves {event.gold}." for event in paid]
    if pools:
        found, dice = odds(state, move), counted(pools[0].count, "die", "dice")
        lines.append(f"{dice} at threshold {found.threshold}: {_percent(1 - found.hits.get(0, 0))} to hit.")
        lines += (
            f"{at_hex(state.pieces[at], at)}: {float(found.expected_loss(at)):.1f} of "
            f"{state.pieces[at].strength} strength lost on average, {_percent(share)} to be destroyed."
            for at, share in found.destroyed.items()
        )
    return "\n".join(lines)


def _percent(share: Fraction | int) -> str:
    """Rounding never makes a thing look certain, or impossible."""
    words = f"{float(share):.1%}"
    return {"0.0%": "<0.1%", "100.0%": ">99.9%"}.get(words, words) if 0 < share < 1 else words
