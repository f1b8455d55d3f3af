"""Dice and draws. Rules only say what is needed; `roll` is the one place that uses random numbers."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from attrs import frozen

if TYPE_CHECKING:
    from random import Random


@frozen
class Pool:
    """`count` dice with these faces or, if `draw`, that many of these cards without putting any back."""

    values: tuple[Any, ...]
    count: int = 1
    draw: bool = False


Chance = tuple[Pool, ...]
"""What a move needs. It is empty for a move that needs no dice."""

Outcome = tuple[tuple[Any, ...], ...]
"""What came up: one tuple of values for each pool."""


def roll(chance: Chance, rng: Random) -> Outcome:
    """Roll the dice and draw the cards."""
    outcome: Outcome = ()
    for pool in chance:
        values = rng.sample(pool.values, pool.count) if pool.draw else rng.choices(pool.values, k=pool.count)
        outcome += (tuple(values),)
    return outcome
