"""What `vkit new --from` and `vkit terrain` ask of the family of hex games."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Protocol, cast

if TYPE_CHECKING:
    from vkit.vassal.state import Catalogue


class Drafter(Protocol):
    def draft(self, folder: Path, module: Catalogue, map: str | None, setup: str | None) -> list[str]: ...

    def terrain_page(self, folder: Path, module: Catalogue | None) -> str: ...


def drafter() -> Drafter:
    from vkit.core import registry

    return cast(Drafter, registry.load("hex-and-counter"))
