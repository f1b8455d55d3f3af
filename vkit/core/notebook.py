"""States that draw themselves in a notebook, though a game's rules know nothing of its art."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from vkit.core import registry


def drawn_by(name: str) -> Callable[[Any], str]:
    """A state's `_repr_svg_` method, which asks the installed game of that name for an onlooker's view."""

    def svg(state: Any) -> str:
        game = registry.load(name)
        return game.art().scene(game.view(state, None)).flatten().svg()

    return svg
