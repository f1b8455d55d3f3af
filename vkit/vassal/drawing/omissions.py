"""What was not drawn."""

from __future__ import annotations

from vkit.base.errors import excerpt

DAMAGED = "Images that are damaged or in no known format"
TOO_LARGE = "Images past the limits of size"
_MOST_NAMED = 20


class UnfitError(Exception):
    """An image is not drawn. The message is the cause, as `Omissions` wants it."""


class Omissions:
    """Gathers what was left out, so that each thing is named once."""

    def __init__(self) -> None:
        self._names: dict[str, dict[str, None]] = {}

    def add(self, cause: str, name: str) -> None:
        """`cause` says what such things are, in the plural: "Images that the module lacks"."""
        self._names.setdefault(cause, {})[name] = None

    def sentences(self) -> list[str]:
        """One for each cause."""
        sentences = []
        for cause, names in self._names.items():
            listed = ", ".join(excerpt(name) for name in list(names)[:_MOST_NAMED])
            more = f" and {len(names) - _MOST_NAMED} more" if len(names) > _MOST_NAMED else ""
            sentences.append(f"{cause}: {listed}{more}.")
        return sentences
