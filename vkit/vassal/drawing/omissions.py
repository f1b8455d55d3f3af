"""What was not drawn."""

from __future__ import annotations

from vkit.base.errors import excerpt
from vkit.base.wording import first_few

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
        listed = {cause: [excerpt(name) for name in names] for cause, names in self._names.items()}
        return [f"{cause}: {first_few(names, _MOST_NAMED)}." for cause, names in listed.items()]
