"""Phrases that messages share."""

from collections.abc import Sequence


def first_few(names: Sequence[str], most: int = 5) -> str:
    """The start of a list: `a, b and 3 more`."""
    return ", ".join(names[:most]) + (f" and {len(names) - most} more" if len(names) > most else "")


def counted(number: int, one: str, many: str = "") -> str:
    """A number with its noun: `1 hit`, `2 hits`. `many` is an irregular plural."""
    return f"{number} {one if number == 1 else many or one + ('es' if one.endswith('s') else 's')}"
