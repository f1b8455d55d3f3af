"""Finding bots, and giving them seats."""

from __future__ import annotations

import copy
import sys
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from importlib import import_module, util
from pathlib import Path
from typing import Any

from vkit.base.errors import InputError, excerpt, suggest
from vkit.core.bots import BotError, RandomBot, describe_failure
from vkit.core.game import AnyGame, Bot
from vkit.core.words import fold, player_named

BotSource = str | Bot | Callable[[], Bot]
"""A built-in bot's name, `module:name`, `file.py:name`, a bot to copy, or a callable that makes one."""


def built_in(game: AnyGame) -> dict[str, Callable[[], Bot]]:
    """The bots that come with a game, the best first."""
    return {**game.bots(), "random": RandomBot}


def best(game: AnyGame) -> str:
    return next(iter(built_in(game)))


def make(game: AnyGame, source: BotSource) -> Bot:
    """A new bot, which shares nothing with any other."""
    found: Any = _find(game, source) if isinstance(source, str) else source
    try:
        bot: Bot = (
            found() if isinstance(found, type) or not hasattr(found, "choose") else copy.deepcopy(found)
        )
    except Exception as error:
        raise BotError(f"cannot make the bot {label(source)}: {describe_failure(error)}") from error
    if not callable(getattr(bot, "choose", None)):
        raise BotError(f"{label(source)} is not a bot: it needs a method choose(game, view, player, rng)")
    return bot


def label(source: BotSource) -> str:
    """A bot's name in a report."""
    return source if isinstance(source, str) else getattr(source, "__name__", type(source).__name__)


def _find(game: AnyGame, name: str) -> object:
    bots = built_in(game)
    if fold(name) in bots:
        return bots[fold(name)]
    home, _, attribute = name.rpartition(":")
    if not home:
        raise InputError(f"unknown bot {excerpt(name)}.{suggest(name, bots)} Name your own as module:Class.")
    try:
        return getattr(_run(Path(home).resolve()) if home.endswith(".py") else import_module(home), attribute)
    except Exception as error:
        raise BotError(f"cannot load the bot {name}: {describe_failure(error)}") from error


@cache
def _run(path: Path) -> object:
    """A Python file as a module."""
    spec = util.spec_from_file_location(f"vkit_bot_{path.stem}", path)
    if spec is None or spec.loader is None:
        raise ImportError(f"{path} is not a Python file")
    module = sys.modules[spec.name] = util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def assign(
    game: AnyGame, players: Sequence[str], sources: Iterable[BotSource | tuple[str, BotSource]]
) -> tuple[dict[str, BotSource], list[BotSource]]:
    """The bots that are given a seat, and those that are not.

    A seat is given by a pair, by the text `PLAYER=BOT`, or by a player's name alone, for the best bot.
    """
    seated: dict[str, BotSource] = {}
    free: list[BotSource] = []
    for source in sources:
        if isinstance(source, tuple):
            seated[player_named(players, source[0])] = source[1]
        elif isinstance(source, str) and fold(source) in map(fold, players):
            seated[player_named(players, source)] = best(game)
        elif isinstance(source, str) and "=" in source:
            player, _, bot = source.rpartition("=")
            seated[player_named(players, player)] = bot.strip()
        else:
            free.append(source)
    if len(seated) + len(free) > len(players):
        raise InputError(f"there are more bots ({len(seated) + len(free)}) than seats ({len(players)})")
    return seated, free
