"""Judging every game in some files and folders, on all cores."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, TypeVar

from attrs import frozen

from vkit import _api, _inputs
from vkit.base.errors import InputError, SeveralGamesError, warnings_to
from vkit.cli._output import complain, fault, progress, tell
from vkit.core.verdict import Verdict

T = TypeVar("T")
R = TypeVar("R")

_WORTH_A_POOL = 40  # records: starting a worker costs about as much as judging so many


@frozen
class Batch:
    """The games in some files and folders."""

    games: list[tuple[str, ...]]
    jobs: int | None
    warnings: list[str]
    """About the files, so far. Each has been printed."""

    @classmethod
    def of(cls, paths: Sequence[str], jobs: int | None, by_folder: bool = False) -> Batch:
        """Logs of somebody else's module have no game id, so they go `by_folder`."""
        warnings: list[str] = []
        try:
            with warnings_to(warnings.append):
                files = _inputs.expand(paths, records=not by_folder)
        finally:
            tell(*warnings)
        if by_folder:
            return cls(_inputs.group(files, map(os.path.dirname, files)), jobs, warnings)
        logs = [file for file in files if not file.lower().endswith(".game")]
        keys = (
            dict(zip(logs, _each(_inputs.game_key, logs, jobs, "Sorting"), strict=True)) if logs[1:] else {}
        )
        return cls(_inputs.group(files, (keys.get(file, file) for file in files)), jobs, warnings)

    def judge(self, digest: Callable[[Verdict], R], **how: Any) -> Iterator[R | InputError]:
        """What a worker makes of each verdict, or why the game cannot be read, which is printed too."""
        for results, warnings in _each(partial(_judge, digest, how), self.games, self.jobs, "Judging"):
            self.warnings.extend(warnings)
            tell(*warnings)
            for result in results:
                if isinstance(result, InputError):
                    complain(result)
                yield result


def _judge(
    digest: Callable[[Verdict], R], how: dict[str, Any], files: tuple[str, ...]
) -> tuple[list[R | InputError], list[str]]:
    def results(files: tuple[str, ...]) -> list[R | InputError]:
        try:
            return [digest(_api.check(*files, **how))]
        except SeveralGamesError as error:
            return [result for game in error.games for result in results(game)]
        except InputError as error:
            return [error.at(files[0])]
        except Exception as error:  # one game must not stop thousands
            return [InputError(fault(error), files[0])]

    warnings: list[str] = []
    with warnings_to(warnings.append):
        return results(files), warnings


def _each(work: Callable[[T], R], items: Sequence[T], jobs: int | None, label: str) -> Iterator[R]:
    """The results in order, from all cores if there are enough items."""
    if jobs == 1 or (jobs is None and len(items) < _WORTH_A_POOL):
        yield from map(work, items)
        return
    from vkit.base.workers import pool

    with pool(jobs) as workers:
        results = workers.map(work, items, chunksize=max(1, min(32, len(items) // 64)))
        yield from progress(results, len(items), label)
