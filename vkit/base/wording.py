"""Phrases that messages share."""


def counted(number: int, one: str, many: str = "") -> str:
    """A number with its noun: `1 hit`, `2 hits`. `many` is an irregular plural."""
    return f"{number} {one if number == 1 else many or one + ('es' if one.endswith('s') else 's')}"
