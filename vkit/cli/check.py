"""`vkit check`."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, TypeVar

import click

from vkit import _api, _inputs
from vkit.base.errors import InputError
from vkit.cli._output import complain, emit, fault, json_option, progress, say
from vkit.cli._verdicts import keep_going_option, report, secrets_option

T = TypeVar("T")
R = TypeVar("R")

_WORTH_A_POOL = 40  # records: starting a worker costs about as much as judging so many


@click.command("check")
@click.argument("paths", metavar="FILE...", nargs=-1, required=True, type=click.Path(readable=False))
@click.option("--explain", is_flag=True, help="Show how every combat or score was worked out.")
@click.option("--rules", metavar="NAME|FILE", help="Insist on this ruleset or rules file.")
@keep_going_option
@secrets_option
@click.option("-j", "--jobs", type=click.IntRange(1), help="Worker processes.  [default: one a core]")
@json_option
def command(paths: tuple[str, ...], explain: bool, jobs: int | None, as_json: bool, **how: Any) -> None:
    """Adjudicate game records and Vassal logs.

    Give .game records, .vlog logs, or folders of them. The logs of one game form a chain, in any order.
    """
    files = _inputs.expand(paths)
    logs = [file for file in files if not file.lower().endswith(".game")]
    keys = dict(zip(logs, _each(_inputs.game_key, logs, jobs, "Sorting"), strict=True)) if logs[1:] else {}
    games = _inputs.group(files, (keys.get(file, file) for file in files))
    summary = len(games) == 1 or not any(map(os.path.isdir, paths))
    judge = partial(_judge, explain=explain, summary=summary, as_json=as_json, **how)
    statuses: Counter[int] = Counter()
    for status, result in _each(judge, games, jobs, "Judging"):
        statuses[status] += 1
        if isinstance(result, InputError):
            complain(result)
            if as_json:
                emit({"file": result.file, "legal": None, "line": result.line, "error": result.cause})
        else:
            (emit if as_json else say)(result)
    if len(games) > 1 and not as_json:
        say(f"{len(games)} games: {statuses[0]} legal, {statuses[1]} illegal, {statuses[2]} unreadable.")
    raise SystemExit(max(statuses))


def _judge(
    files: tuple[str, ...], explain: bool, summary: bool, as_json: bool, **how: Any
) -> tuple[int, object]:
    """One game's exit status, and what to print."""
    try:
        verdict = _api.check(*files, **how)
        shown = verdict.to_json(explain) if as_json else "\n".join(report(verdict, explain, summary))
    except InputError as error:
        return 2, error.at(files[0])
    except Exception as error:  # one game must not stop thousands
        return 2, InputError(fault(error), files[0])
    return (0 if verdict.legal else 1), shown


def _each(work: Callable[[T], R], items: Sequence[T], jobs: int | None, label: str) -> Iterator[R]:
    """The results in order, from all cores if there are enough items."""
    if jobs == 1 or (jobs is None and len(items) < _WORTH_A_POOL):
        yield from map(work, items)
        return
    from vkit.base.workers import pool

    with pool(jobs) as workers:
        results = workers.map(work, items, chunksize=max(1, min(32, len(items) // 64)))
        yield from progress(results, len(items), label)
