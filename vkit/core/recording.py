"""Writing a game record."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from itertools import count
from pathlib import Path
from typing import Any

from vkit.base import files
from vkit.base.files import StrPath
from vkit.core import rulesets
from vkit.core.game import AnyGame
from vkit.core.rulesets import Ruleset, Setup

FORMAT = 1


def text(
    game: AnyGame,
    setup: Setup[Any],
    lines: Iterable[str],
    headers: Mapping[str, str] | None = None,
    rules: str | None = None,
    beside: Path = Path(),
) -> str:
    """A record of these lines, to keep in the folder `beside`. `rules` replaces the ruleset's name in its
    header.
    """
    name = rules or setup.rules.name
    name = f'"{name}"' if "#" in name else name
    head = {"game": game.header(beside), "format": FORMAT, "rules": name, **setup.options, **(headers or {})}
    written = (f"{key}: {' '.join(str(value).splitlines())}" for key, value in head.items())
    return "\n".join([*written, "", *lines, ""])


def write(
    path: StrPath,
    game: AnyGame,
    setup: Setup[Any],
    lines: Iterable[str],
    headers: Mapping[str, str] | None = None,
) -> None:
    """Write a record. Rules that are neither built in nor in a file go beside it, under a free name."""
    rules = _rules_header(game, setup.rules, Path(path))
    files.write(path, text(game, setup, lines, headers, rules, Path(path).parent))


def _rules_header(game: AnyGame, rules: Ruleset, record: Path) -> str:
    if rules.path is not None:
        try:
            return Path(os.path.relpath(rules.path, record.parent)).as_posix()
        except ValueError:  # on another drive
            return rules.path.resolve().as_posix()
    if rulesets.is_built_in(game, rules):
        return rules.name
    figures = rules.to_toml().encode()
    names = (f"{record.stem}{f'-{number}' * (number > 1)}.rules.toml" for number in count(1))
    paths = (record.with_name(name) for name in names)
    beside = next(path for path in paths if not path.exists() or files.read_bytes(path) == figures)
    if not beside.exists():
        files.write(beside, figures)
    return beside.name
