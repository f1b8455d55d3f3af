"""Phrases that messages share."""

from collections.abc import Sequence


def counted(number: int, one: str, many: str = "") -> str:
    """A number with its noun: `1 hit`, `2 hits`. `many` is an irregular plural."""
    return f"{number} {one if number == 1 else many or one + ('es' if one.endswith('s') else 's')}"


def first_few(texts: Sequence[str], most: int = 5, between: str = ", ") -> str:
    """The start of a list: `a, b and 3 more`, or `a; b; and 3 more`."""
    more = f"{between.lstrip(',')}and {len(texts) - most} more" if len(texts) > most else ""
    return between.join(texts[:most]) + more


def who_wins(winners: Sequence[str]) -> str:
    """`Ann wins`, `Ann and Bob share the win`, or nothing."""
    return f"{' and '.join(winners)} {'share the win' if winners[1:] else 'wins'}" if winners else ""
