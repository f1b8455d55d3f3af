"""The errors that vkit raises on purpose."""

from __future__ import annotations

import os
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any


class VkitError(Exception):
    """The base of every error that vkit raises on purpose."""


class InputError(VkitError, ValueError):
    """Input that cannot be used. It names the cause and, where they are known, the file and line."""

    def __init__(
        self, cause: str, file: str | os.PathLike[str] | None = None, line: int | None = None
    ) -> None:
        super().__init__(cause)
        self.cause = cause
        self.file = None if file is None else os.fspath(file)
        self.line = line

    def at(self, file: str | os.PathLike[str] | None, line: int | None = None) -> InputError:
        """Give this error a place, unless it names a file already."""
        if self.file is None:
            self.file = None if file is None else os.fspath(file)
            if self.line is None:
                self.line = line
        return self

    def __str__(self) -> str:
        if self.file is None:
            return self.cause if self.line is None else f"line {self.line}: {self.cause}"
        place = self.file if self.line is None else f"{self.file}:{self.line}"
        return f"{place}: {self.cause}"


class SeveralGamesError(InputError):
    """Logs that were given as one game are of several."""

    def __init__(self, games: list[tuple[str, ...]]) -> None:
        cause = f"this log and {games[1][-1]} are of two different games; give the logs of one"
        super().__init__(cause, games[0][-1])
        self.games = games

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.games,)


class NoModuleError(InputError):
    """The rules are sound, but no Vassal module can follow them."""


class InputWarning(UserWarning):
    """Input that was skipped, or read by a guess."""


@contextmanager
def reading(file: str | os.PathLike[str] | None, line: int | None = None) -> Iterator[None]:
    """Give an `InputError` of the block this place, unless it names a file already."""
    try:
        yield
    except InputError as error:
        raise error.at(file, line) from None


def warn(cause: str, file: str | os.PathLike[str] | None = None, line: int | None = None) -> None:
    """Issue an `InputWarning`, which the command prints on standard error."""
    warnings.warn(str(InputError(f"warning: {cause}", file, line)), InputWarning, stacklevel=2)


@contextmanager
def warnings_to(show: Callable[[str], object]) -> Iterator[None]:
    """Hand each `InputWarning` of the block to a function, once."""
    usual, seen = warnings.showwarning, set()

    def handle(message: Warning | str, category: type[Warning], *rest: Any, **named: Any) -> None:
        if category is not InputWarning:
            usual(message, category, *rest, **named)
        elif str(message) not in seen:
            seen.add(str(message))
            show(str(message))

    with warnings.catch_warnings(action="always", category=InputWarning):
        warnings.showwarning = handle
        yield


def excerpt(text: str, most: int = 60) -> str:
    """A user's text in quotes, cut to fit in one line of a message."""
    return f'"{text[:most]}{"…" * (len(text) > most)}"'.replace("\n", "\\n")


def guess(word: str, choices: Iterable[str], asking: str = "Did you mean") -> str:
    """A sentence, with a leading space, that offers the nearest choice; nothing if none is near."""
    import difflib

    spelling = {choice.casefold(): choice for choice in choices}
    near = difflib.get_close_matches(word[:100].casefold(), spelling, n=1)
    return f' {asking} "{spelling[near[0]]}"?' if near else ""


def suggest(word: str, choices: Iterable[str]) -> str:
    """The `guess`, or else a sentence that lists the choices if they are few."""
    names = {choice.casefold(): choice for choice in choices}.values()
    return guess(word, names) or (f" Expected one of: {', '.join(names)}." if 0 < len(names) <= 16 else "")


def unknown(what: str, word: str, choices: Iterable[str]) -> InputError:
    """The error for a word that is none of the choices."""
    return InputError(f"unknown {what} {excerpt(word)}.{suggest(word, choices)}")
