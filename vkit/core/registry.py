"""Finding games: those that packages offer through the `vkit.games` entry point, and folders of data."""

from __future__ import annotations

import os
import re
import sys
from functools import cache
from importlib import import_module
from pathlib import Path

from vkit.base.errors import InputError, unknown
from vkit.base.files import StrPath, data_path
from vkit.core.game import AnyGame, Game

GROUP = "vkit.games"
GAME_FILE = "game.toml"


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


def shipped() -> list[str]:
    """The names of the game folders that come with vkit."""
    return sorted(path.parent.name for path in data_path("rules").glob(f"*/{GAME_FILE}"))


def is_folder(path: StrPath) -> bool:
    """Whether this is a game folder, or its `game.toml`."""
    return os.path.isfile(path if os.path.basename(path) == GAME_FILE else os.path.join(path, GAME_FILE))


def load(name: StrPath, beside: Path = Path()) -> AnyGame:
    """An installed game by its name or title, or a game folder by its path from `beside` or its name."""
    name = os.fspath(name)
    key = "-".join(name.casefold().replace("_", " ").split())
    plain = re.fullmatch(r"[\w-]+", key)
    if plain and (game := _installed(key)):
        return game
    path = beside / name.replace("\\", "/")
    for folder in (path, data_path("rules", key)) if plain else (path,):
        if is_folder(folder):
            return _open(folder)
    if target := _all_entry_points().get(key):
        return _make(key, target)
    if os.path.isdir(path) or "/" in name or "\\" in name:
        cause = f"it holds no {GAME_FILE}" if os.path.isdir(path) else "there is no such folder"
        raise InputError(f"{os.path.normpath(path)} is no game folder: {cause}")
    raise unknown("game", name, [*names(), *shipped()])


def _open(folder: Path) -> AnyGame:
    """Ask the installed games, by name, until one knows the folder. A broken one must not stop the rest."""
    for quick in (True, False):
        for key, target in sorted((_known(tuple(sys.path)) if quick else _all_entry_points()).items()):
            try:
                family = _make(key, target)
            except InputError:
                continue
            if game := family.open(folder):
                return game
    raise InputError("no installed game reads such a folder; install vkit again", folder)


def _installed(key: str) -> AnyGame | None:
    target = _known(tuple(sys.path)).get(key)
    return None if target is None else _make(key, target)


@cache
def _known(path: tuple[str, ...]) -> dict[str, str]:
    return _entry_points()


@cache
def _make(key: str, target: str) -> AnyGame:
    module, _, attribute = target.partition(":")
    try:
        game = getattr(import_module(module.strip()), attribute.strip())()
    except (ImportError, AttributeError, TypeError) as error:
        raise InputError(f"the game {key} is installed, but {target} does not load: {error}") from error
    if not isinstance(game, Game):
        raise InputError(f"the game {key} is installed, but {target} is not a vkit Game")
    return game
