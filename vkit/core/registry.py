"""Finding games, which packages offer through the `vkit.games` entry point."""

from __future__ import annotations

import os
import sys
from functools import cache
from importlib import import_module

from vkit.base.errors import InputError, unknown
from vkit.core.game import AnyGame, Game

GROUP = "vkit.games"


def _entry_points() -> dict[str, str]:
    """Each game's name and `module:Class`.

    Importing importlib.metadata takes longer than judging a game, so the usual layout is read directly.
    """
    found: dict[str, str] = {}
    for folder in reversed(sys.path):
        try:
            names = sorted(os.listdir(folder or "."))
        except OSError:
            continue
        for name in names:
            if name.endswith((".dist-info", ".egg-info")):
                found |= _read_group(os.path.join(folder, name, "entry_points.txt"))
    return found


def _read_group(path: str) -> dict[str, str]:
    try:
        with open(path, encoding="utf-8", errors="replace") as file:
            section = file.read().partition(f"[{GROUP}]")[2].partition("\n[")[0]
    except OSError:
        return {}
    pairs = (line.partition("=") for line in section.splitlines())
    return {name.strip(): target.strip() for name, equals, target in pairs if equals}


def _all_entry_points() -> dict[str, str]:
    from importlib.metadata import entry_points

    return {entry.name: entry.value for entry in entry_points(group=GROUP)}


def names() -> list[str]:
    """The names of the installed games."""
    return sorted(_all_entry_points())


@cache
def load(name: str) -> AnyGame:
    """An installed game, by its name or its title."""
    key = "-".join(name.casefold().replace("_", " ").split())
    target = _entry_points().get(key) or _all_entry_points().get(key)
    if target is None:
        raise unknown("game", name, names())
    module, _, attribute = target.partition(":")
    try:
        game = getattr(import_module(module.strip()), attribute.strip())()
    except (ImportError, AttributeError, TypeError) as error:
        raise InputError(f"the game {key} is installed, but {target} does not load: {error}") from error
    if not isinstance(game, Game):
        raise InputError(f"the game {key} is installed, but {target} is not a vkit Game")
    return game
