"""`vkit check`."""

from __future__ import annotations

import os
from collections import Counter
from functools import partial
from typing import Any

import click

from vkit.base.errors import InputError
from vkit.cli._batch import Batch
from vkit.cli._options import insist_option, jobs_option, paths_argument
from vkit.cli._output import emit, json_option, say
from vkit.cli._verdicts import (
    game_option,
    keep_going_option,
    module_option,
    report,
    reservations,
    same_options,
    secrets_option,
)
from vkit.core.verdict import Verdict


@click.command("check")
@paths_argument("FILE...")
@click.option("--explain", is_flag=True, help="Show how every combat or score was worked out.")
@insist_option
@click.option(
    "--strict",
    is_flag=True,
    help="Also exit 1 for a warning, an unsure or accepted finding, or logs that begin in mid-game.",
)
@keep_going_option
@secrets_option
@jobs_option
@json_option
@game_option
@module_option
def command(
    paths: tuple[str, ...], explain: bool, strict: bool, jobs: int | None, as_json: bool, **how: Any
) -> None:
    """Adjudicate game records and Vassal logs.

    Give .game records, .vlog logs, or folders of them. The logs of one game form a chain, in any order.
    With --game and --module they may be of somebody else's module, and each folder holds one game.
    """
    batch = Batch.of(paths, jobs, by_folder=bool(how["game"]))
    summary = len(batch.games) == 1 or not any(map(os.path.isdir, paths))
    show = partial(
        _shown,
        options=same_options(how["game"], how["module"]),
        explain=explain,
        summary=summary,
        strict=strict,
        as_json=as_json,
    )
    counts: Counter[str] = Counter()
    for result in batch.judge(show, **how):
        if isinstance(result, InputError):
            counts["unreadable"] += 1
            if as_json:
                emit({"file": result.file, "legal": None, "line": result.line, "error": result.cause})
        else:
            counts[result[0]] += 1
            (emit if as_json else say)(result[1])
    if counts.total() > 1 and not as_json:
        legal = f"{counts['legal'] + counts['not strictly']} legal"
        legal += f" ({counts['not strictly']} not strictly)" if counts["not strictly"] else ""
        others = f"{counts['illegal']} illegal, {counts['unreadable']} unreadable"
        say(f"{counts.total()} games: {legal}, {others}.")
    failed = counts["illegal"] or counts["not strictly"] or (strict and batch.warnings)
    raise SystemExit(2 if counts["unreadable"] else 1 if failed else 0)


def _shown(
    verdict: Verdict, options: str, explain: bool, summary: bool, strict: bool, as_json: bool
) -> tuple[str, object]:
    """How a game is counted, and what to print."""
    against = reservations(verdict) if strict and verdict.legal else []
    kind = "not strictly" if against else "legal" if verdict.legal else "illegal"
    if as_json:
        return kind, verdict.to_json(explain)
    last = [f"It does not pass --strict: {', '.join(against)}."] if against else []
    return kind, "\n".join([*report(verdict, explain, summary, options), *last])
